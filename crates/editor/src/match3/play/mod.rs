//! Play mode: the game in progress on a level, with its board, its boosters and its hint.

mod boosters;
pub(crate) mod export;
mod gestures;
mod guides;
mod status;
pub(crate) mod watch_bar;

use cluefall_core::match3::{Frame, Game, Level, Move, Outcome, Position, hint};
use cluefall_project::ids::random_seed;
use cluefall_session::match3::{Bookmark, StartError};
use cluefall_session::playback::{Playback, ShownFrame, TimelineFrame};
use egui::{Context, Label, Panel, RichText, ScrollArea, TextEdit, Ui, Vec2};

use super::debug::Debugger;
use super::render::board::{self, BoardPainter};
use super::render::{animation, board_change, moves};
use crate::canvas::{Canvas, GridView};
use crate::commands::puzzle::Match3Command;
use crate::commands::{Command, Mode};
use crate::context::UiContext;
use crate::document_view::timeline::{self, PlaybackCommand};
use crate::widgets::{note_ui, section_ui};
use boosters::{BoosterRow, SMALL_BUTTON, TITLED_BUTTON};
use gestures::{MoveInput, takes_moves};
use guides::Guides;
pub(super) use guides::instructions;
use status::Ending;

/// The game in progress, its seed, and the gesture under way. Debug mode shows the same game.
#[derive(Default)]
pub(super) struct PlayMode {
    seed: u64,
    /// The seed's field, while it is being typed in.
    typed_seed: Option<String>,
    game: Option<StartedGame>,
    mode: Option<Mode>,
    /// What the board's guides last showed, in words.
    note: Option<String>,
    /// For each game of this version of the level that the designer has finished, whether it was won.
    results: Vec<bool>,
    /// The version that those are of.
    results_level: Option<Level>,
}

/// A game, or the reason that it could not start, with the level that it was started from.
struct StartedGame {
    level: Level,
    /// Each of the level's boards, as a level with that board alone.
    boards: Vec<Level>,
    playback: Result<Playback<Game>, StartError>,
    input: MoveInput,
    /// The hint, with the position that it is for.
    hint: Option<(Position, Move)>,
    /// Whether it is left out of the results, since it is in them, a bot has played, or it is a saved game.
    is_settled: bool,
}

impl StartedGame {
    fn new(level: &Level, playback: Result<Playback<Game>, StartError>) -> Self {
        let boards = level.boards().collect();
        Self {
            level: level.clone(),
            boards,
            playback,
            input: MoveInput::default(),
            hint: None,
            is_settled: false,
        }
    }

    fn board_of(&self, shown: &ShownFrame<Frame>) -> &Level {
        &self.boards[shown.current().position.board]
    }
}

impl PlayMode {
    pub(super) fn playback(&self) -> Option<&Playback<Game>> {
        self.game.as_ref()?.playback.as_ref().ok()
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    pub(super) fn playback_mut(&mut self) -> Option<&mut Playback<Game>> {
        self.game.as_mut()?.playback.as_mut().ok()
    }

    /// Replaces the game in progress.
    pub(super) fn open(&mut self, game: &Bookmark) {
        self.game = Some(StartedGame { is_settled: true, ..StartedGame::new(&game.level, game.open()) });
        self.seed = game.seed;
        self.typed_seed = None;
    }

    /// Starts a new game if the level has changed, and advances the playback.
    pub(super) fn advance(&mut self, ctx: &Context, level: &Level, mode: Mode, speed: f32) {
        let mode_changed = self.mode.replace(mode) != Some(mode);
        if mode == Mode::Paint {
            return;
        }
        let is_new = !self.game.as_mut().is_some_and(|started| {
            started.level.meta.clone_from(&level.meta);
            started.level == *level
        });
        if is_new {
            let playback = cluefall_session::match3::start_game(level, self.seed);
            self.game = Some(StartedGame::new(level, playback));
        }
        if let Some(started) = self.game.as_mut().filter(|_| mode_changed) {
            started.input = MoveInput::default();
        }
        if let Some(playback) = self.playback_mut() {
            if mode_changed || is_new {
                playback.set_paused(mode == Mode::Debug);
            }
            timeline::advance(ctx, playback, speed);
        }
        self.record_result(level);
    }

    /// Counts a game's first ending, so playing on with more moves does not change its result.
    fn record_result(&mut self, level: &Level) {
        let Some(StartedGame { playback: Ok(playback), is_settled, .. }) = &mut self.game else { return };
        self.results_level.iter_mut().for_each(|known| known.meta.clone_from(&level.meta));
        if self.results_level.as_ref() != Some(level) {
            self.results_level = Some(level.clone());
            self.results.clear();
        }
        *is_settled |= playback.is_watching();
        let outcome = playback.timeline().shown(None).current().position.outcome;
        if outcome != Outcome::Playing && !std::mem::replace(is_settled, true) {
            self.results.push(outcome == Outcome::Won);
        }
    }

    pub(super) fn apply(&mut self, command: PlaybackCommand) {
        if command == PlaybackCommand::Restart {
            self.game = None;
        } else if let Some(playback) = self.playback_mut() {
            timeline::apply(command, playback);
        }
    }

    pub(super) fn choose_new_seed(&mut self) {
        self.seed = random_seed() % 1_000_000;
        self.game = None;
    }

    /// Finds a hint for the move after the current turn.
    pub(super) fn show_hint(&mut self) {
        if let Some(StartedGame { playback: Ok(playback), hint: shown, input, .. }) = &mut self.game {
            let turn = playback.current_turn();
            *shown = turn.remaining.last().map(|frame| frame.position.clone()).zip(hint(turn.game_after));
            *input = MoveInput::default();
        }
    }

    /// Chooses the booster with this index in the rules, if it can be used.
    pub(super) fn choose_booster(&mut self, index: usize) {
        if let Some(StartedGame { level, playback: Ok(playback), input, .. }) = &mut self.game
            && let Some(booster) = level.rules.boosters.get(index)
        {
            input.choose_booster(playback, booster.name);
        }
    }

    /// The title of each booster, in order.
    pub(super) fn booster_titles(&self) -> impl Iterator<Item = String> {
        let levels = self.game.iter().map(|started| &started.level);
        levels.flat_map(|level| level.rules.boosters.iter().map(|booster| level.booster_title(booster)))
    }

    fn seed_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        section_ui(ui, "Seed");
        ui.horizontal(|ui| {
            // A number field would round a large seed.
            let mut text = self.typed_seed.take().unwrap_or_else(|| self.seed.to_string());
            // A batch's seeds have up to 16 digits, and one that is cut short would read as another.
            let style = if text.len() > 13 { egui::TextStyle::Small } else { egui::TextStyle::Body };
            let field = ui
                .add(TextEdit::singleline(&mut text).font(style).desired_width(118.0).margin(4))
                .accessible_name("Seed");
            if let Some(seed) = text.trim().parse().ok().filter(|&seed| seed != self.seed) {
                self.seed = seed;
                cx.commands.push(Command::Restart);
            }
            self.typed_seed = field.has_focus().then_some(text);
            field.on_hover_text("The same seed and the same moves always give the same game.");
            cx.icon_button_ui(ui, Command::Match3(Match3Command::NewSeed));
        });
        ui.horizontal(|ui| [Command::Restart, Command::Hint].map(|command| cx.button_ui(ui, command)));
    }

    /// Draws the side panel: the state of the game, and the controls that start it again.
    pub(super) fn side_ui(&mut self, ui: &mut Ui, preview: Option<usize>, cx: &mut UiContext) {
        if let Some(started) = &self.game
            && let Ok(playback) = &started.playback
        {
            let shown = board_change::on_screen(&playback.timeline().shown(preview));
            let title =
                (started.boards.len() > 1).then(|| board_change::title(&started.level, shown.current()));
            status::ui(ui, started.board_of(&shown), title, &shown, cx);
        }
        self.seed_ui(ui, cx);
        if !self.results.is_empty() && cx.mode == Mode::Play {
            let wins = self.results.iter().filter(|&&is_won| is_won).count();
            note_ui(ui, format!("You have won {wins} of {} since the last edit", self.results.len()));
        }
        // The debugger needs the room under the board.
        if cx.mode == Mode::Debug {
            if self.booster_count() > 0 {
                section_ui(ui, "Boosters");
            }
            ui.horizontal_wrapped(|ui| self.boosters_ui(ui, SMALL_BUTTON, preview, cx));
            note_ui(ui, self.note.clone().unwrap_or_default());
        }
    }

    fn booster_count(&self) -> usize {
        self.playback().map_or(0, |playback| playback.latest_game().level().rules.boosters.len())
    }

    /// Draws the boosters, and returns the sentence of the one that is pointed at.
    fn boosters_ui(
        &mut self,
        ui: &mut Ui,
        button_size: Vec2,
        preview: Option<usize>,
        cx: &mut UiContext,
    ) -> Option<String> {
        let playback = self.playback()?;
        let frame = playback.timeline().shown(preview).index;
        let chosen = self.game.as_ref()?.input.gesture.booster();
        ui.spacing_mut().item_spacing.x = 0.0;
        let row = BoosterRow { playback, frame, chosen, button_size }.ui(ui, cx);
        if let Some(index) = row.clicked {
            self.choose_booster(index);
        }
        row.sentence.filter(|_| chosen.is_none())
    }

    /// Draws the boosters under the board, with a line that says what can be done, or else the card at the end of the game.
    fn bar_ui(&mut self, ui: &mut Ui, preview: Option<usize>, cx: &mut UiContext) {
        let Some(playback) = self.playback() else { return };
        let usual =
            if takes_moves(playback) { instructions(playback.latest_game().level()) } else { String::new() };
        let width = TITLED_BUTTON.x * self.booster_count() as f32;

        let bar = Panel::bottom("boosters").resizable(false).show_separator_line(false);
        bar.exact_size(TITLED_BUTTON.y + 26.0).frame(egui::Frame::NONE).show(ui, |ui| {
            if self.end_card_ui(ui, preview, cx) {
                return;
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 0.0;
            let margin = ((ui.available_width() - width) / 2.0).max(0.0);
            let row_ui = |ui: &mut Ui| {
                ui.add_space(margin);
                self.boosters_ui(ui, TITLED_BUTTON, preview, cx)
            };
            let sentence = ScrollArea::horizontal().show(ui, |ui| ui.horizontal(row_ui).inner).inner;
            let text = sentence.or(self.note.clone()).map_or(RichText::new(usual).weak(), RichText::new);
            ui.vertical_centered(|ui| ui.add(Label::new(text.size(13.0)).truncate()));
        });
    }

    /// Draws the card if the game has ended, and returns whether it has.
    fn end_card_ui(&mut self, ui: &mut Ui, preview: Option<usize>, cx: &mut UiContext) -> bool {
        let Some((started, playback)) = self.game.as_ref().zip(self.playback()) else { return false };
        let shown = playback.timeline().shown(preview);
        let level = started.board_of(&shown);
        let Some(ending) = Ending::of(ui, level, &shown).filter(|_| !shown.is_paused) else { return false };
        let game = playback.turn_at(shown.index).game_after;
        if let Some(index) = ending.card_ui(ui, level, &shown.current().position, game, cx) {
            self.choose_booster(index);
        }
        true
    }

    pub(super) fn board_ui(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        debugger: &mut Debugger,
        preview: Option<usize>,
        cx: &mut UiContext,
    ) {
        if let Some(StartedGame { playback: Err(cause), .. }) = &self.game {
            ui.centered_and_justified(|ui| ui.label(format!("This level cannot be played: {cause}")));
            return;
        }
        let debugger = (cx.mode == Mode::Debug).then_some(debugger);
        match &debugger {
            Some(debugger) => ui.add_space(debugger.headroom()),
            None => self.bar_ui(ui, preview, cx),
        }
        let Some(view) = self.canvas_ui(ui, canvas, debugger, preview, cx) else { return };
        view.rulers_ui(ui);
        let Some(started) = &self.game else { return };
        let Ok(playback) = &started.playback else { return };
        let shown = playback.timeline().shown(preview);
        board_change::title_ui(ui, &view, &started.level, &shown);
        if let Some(ending) = Ending::of(ui, started.board_of(&shown), &shown) {
            ending.caption_ui(ui, &view);
        }
    }

    /// Draws the board in play, and plays the moves that are made on it.
    pub(super) fn canvas_ui(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        debugger: Option<&mut Debugger>,
        preview: Option<usize>,
        cx: &mut UiContext,
    ) -> Option<GridView> {
        let started = self.game.as_mut()?;
        let playback = started.playback.as_ref().ok()?;
        let latest = playback.timeline().shown(preview);
        let shown = board_change::on_screen(&latest);
        let level = started.board_of(&shown);
        let position = &shown.current().position;
        let mut view = board::canvas_of_position_ui(ui, canvas, level, position, cx.textures.config.game());
        board_change::slide(&mut view, &latest);
        let pointed = view.clone();
        // A click that aims a booster does not also ask why.
        if started.input.gesture.booster().is_some() {
            view.inputs.clear();
        }
        let mut board = BoardPainter::new(ui, &view, level, &mut cx.textures);
        animation::paint(&mut board, &shown);
        let turn = playback.turn_at(shown.index);
        moves::paint_played(&mut board, &turn, shown.progress);
        let hint =
            started.hint.as_ref().filter(|(asked_in, _)| shown.current().ends_turn() && asked_in == position);
        let guides = Guides {
            playback,
            frame: shown.index,
            turn,
            position,
            input: &started.input,
            hint: hint.map(|(_, hint)| hint),
        };
        let note = guides.ui(ui, &mut board);
        if self.note != note {
            self.note = note;
            ui.ctx().request_repaint();
        }
        let is_debugging = debugger.is_some();
        if let Some(debugger) = debugger {
            debugger.board_ui(ui, &mut board, &shown);
        }
        started.input.read(ui, &pointed, started.playback.as_mut().ok()?, is_debugging);
        Some(view)
    }
}
