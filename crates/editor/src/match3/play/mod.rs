//! Play mode: the game in progress on a level, and the gestures that make its moves.

pub(crate) mod export;
pub(crate) mod status;
pub(crate) mod watch_bar;

use cluefall_core::Cell;
use cluefall_core::match3::{Frame, Game, Level, Move, Outcome, Role};
use cluefall_project::ids::random_seed;
use cluefall_session::match3::{Bookmark, StartError};
use cluefall_session::playback::{Playback, Timeline, TimelineFrame};
use egui::{Context, PointerButton, Pos2, Stroke, TextEdit, Ui};

use super::debug::Debugger;
use super::render::animation;
use super::render::board::{self, BoardPainter, SWAP_DISTANCE};
use crate::canvas::{Canvas, GridInput, GridView};
use crate::commands::puzzle::Match3Command;
use crate::commands::{Command, Mode};
use crate::context::UiContext;
use crate::document_view::timeline::{self, PlaybackCommand};
use crate::style::theme::colors;
use crate::widgets::section_ui;

/// The game in progress, its seed, and the gesture under way. Debug mode shows the same game.
#[derive(Default)]
pub(super) struct PlayMode {
    seed: u64,
    /// The seed's field, while it is being typed in.
    typed_seed: Option<String>,
    game: Option<StartedGame>,
    mode: Option<Mode>,
    selected: Option<Cell>,
    pressed: Option<(Cell, Pos2)>,
}

/// A game, or the reason that it could not start, with the level that it was started from.
struct StartedGame {
    level: Level,
    playback: Result<Playback<Game>, StartError>,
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
        self.game = Some(StartedGame { level: game.level.clone(), playback: game.open() });
        self.seed = game.seed;
        self.typed_seed = None;
        self.selected = None;
        self.pressed = None;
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
            self.game = Some(StartedGame { level: level.clone(), playback });
            self.selected = None;
            self.pressed = None;
        }
        if let Some(playback) = self.playback_mut() {
            if mode_changed || is_new {
                playback.set_paused(mode == Mode::Debug);
            }
            timeline::advance(ctx, playback, speed);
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

    pub(super) fn seed_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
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
        cx.button_ui(ui, Command::Restart);
    }

    pub(super) fn board_ui(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        level: &Level,
        debugger: &mut Debugger,
        preview: Option<usize>,
        cx: &mut UiContext,
    ) {
        let Some(playback) = self.playback() else {
            if let Some(StartedGame { playback: Err(cause), .. }) = &self.game {
                ui.centered_and_justified(|ui| ui.label(format!("This level cannot be played: {cause}")));
            }
            return;
        };
        let timeline = playback.timeline();
        let shown = timeline.shown(preview);
        let is_debugging = cx.mode == Mode::Debug;
        if is_debugging {
            ui.add_space(debugger.headroom());
        }
        let view = board::canvas_in_game_ui(
            ui,
            canvas,
            level,
            &shown.current().position.tiles,
            cx.textures.config.game(),
        );
        let mut board = BoardPainter::new(ui, &view, level, &mut cx.textures);
        animation::paint(&mut board, &shown);
        if is_debugging {
            debugger.board_ui(ui, &mut board, &shown);
        }
        view.rulers_ui(ui);
        status::banner_ui(ui, &view, level, &shown, cx);
        self.moves_ui(ui, &view, level, is_debugging);
    }

    /// Turns the gestures on a board into moves, and marks the cells that they are on.
    pub(super) fn moves_ui(&mut self, ui: &Ui, view: &GridView, level: &Level, is_debugging: bool) {
        if !self.playback().is_some_and(|it| it.accepts_moves() && !is_over(it.timeline())) {
            self.selected = None;
            return;
        }
        if let Some(cell) = view.hovered().filter(|&cell| level.has_cell(cell)) {
            view.frame_cell(cell, Stroke::new(1.5, colors(ui).accent.gamma_multiply(0.6)));
        }
        for &input in &view.inputs {
            // In Debug a single click asks "why?", so only a double click, or Enter twice, can make a tap.
            if is_debugging && matches!(input, GridInput::Release) {
                let is_double = view.is_keyboard
                    || ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary));
                self.selected = self
                    .pressed
                    .map(|(cell, _)| cell)
                    .filter(|&cell| is_double && self.selected == Some(cell));
            }
            if let Some(action) = self.interpret(input, view, level)
                && let Some(playback) = self.playback_mut()
            {
                playback.submit(action);
            }
            ui.ctx().request_repaint();
        }
        if let Some(cell) = self.selected.filter(|_| !is_debugging) {
            view.frame_cell(cell, Stroke::new(3.0, colors(ui).accent));
        }
    }

    /// Turns a gesture into a move. A drag toward a neighbour is a swap, and so are clicks on two neighbours.
    /// Two clicks on a special tap it.
    fn interpret(&mut self, input: GridInput, view: &GridView, level: &Level) -> Option<Move> {
        match input {
            GridInput::Press { at, is_secondary, .. } => {
                let cell = view.cell_at(at).filter(|&cell| level.has_cell(cell) && !is_secondary);
                self.pressed = cell.map(|cell| (cell, at));
                self.selected = cell.and(self.selected);
                None
            }
            GridInput::Drag(at) => {
                let (cell, start) = self.pressed.filter(|(_, start)| start.distance(at) >= SWAP_DISTANCE)?;
                self.pressed = None;
                self.selected = None;
                let way = at - start;
                let (dx, dy) =
                    if way.x.abs() > way.y.abs() { (way.x.signum(), 0.0) } else { (0.0, way.y.signum()) };
                cell.offset(dx as i32, dy as i32)
                    .filter(|&to| level.has_cell(to))
                    .map(|to| Move::Swap(cell, to))
            }
            GridInput::Release => {
                let (cell, _) = self.pressed.take()?;
                let thing = self.playback()?.timeline().current().position.tiles[cell].thing;
                let element = level.element_of(thing);
                match self.selected.take() {
                    Some(first) if first == cell => {
                        element.is_some_and(|it| it.role == Role::Special).then_some(Move::Tap(cell))
                    }
                    Some(first) if first.direction_to(cell).is_some() => Some(Move::Swap(first, cell)),
                    _ => {
                        self.selected = element.is_some_and(|it| it.swaps).then_some(cell);
                        None
                    }
                }
            }
        }
    }
}

fn is_over(timeline: &Timeline<Frame>) -> bool {
    timeline.current().ends_turn() && timeline.current().position.outcome != Outcome::Playing
}
