//! Play mode: the game, its marks and hints, and the pointer's strokes in it.

use std::borrow::Cow;

use cluefall_core::nonogram::{Feedback, Game, Ink, Level, Line, Mark, Outcome, Stroke};
use cluefall_core::{Cell, Grid};
use cluefall_project::ids::Revision;
use cluefall_session::jobs::JobStatus;
use cluefall_session::nonogram::{NonogramPlay, PlayFrame, StartError};
use cluefall_session::playback::Playback;
use cluefall_sim::nonogram::Hint;
use egui::{Context, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::clues::ClueRenderer;
use super::grid::{GridRenderer, mark_name};
use super::ink_colors::InkColors;
use super::overlay::{self, FOCUS, MISTAKE, lines_through, paint_frame};
use super::paint::{icon_card_ui, swatches_ui};
use super::reading;
use crate::canvas::{Canvas, GridInput, GridView};
use crate::commands::Command;
use crate::context::UiContext;
use crate::document_view::timeline::{self, PlaybackCommand};
use crate::style::theme::{self, colors};
use crate::widgets::{described_label, number_field, outcome_ui, section_ui};

/// The state of a nonogram's Play mode.
pub(super) struct PlayMode {
    /// The game, or the reason that it could not start, and the level's revision that it was last checked
    /// against.
    session: Option<(Result<NonogramPlay, StartError>, Option<Revision>)>,
    feedback: Feedback,
    lives: u8,
    pub mark: Mark,
    stroke: Option<Stroke>,
    shows_blocks: bool,
}

impl Default for PlayMode {
    fn default() -> Self {
        Self {
            session: None,
            feedback: Feedback::default(),
            lives: 3,
            mark: Mark::Filled(Ink::BLACK),
            stroke: None,
            shows_blocks: false,
        }
    }
}

impl PlayMode {
    pub(super) fn session(&self) -> Option<&NonogramPlay> {
        self.session.as_ref()?.0.as_ref().ok()
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut NonogramPlay> {
        self.session.as_mut()?.0.as_mut().ok()
    }

    pub(super) fn playback(&self) -> Option<&Playback<PlayFrame>> {
        self.session().map(|session| &session.playback)
    }

    fn game(&self, preview: Option<usize>) -> Option<&Game> {
        Some(self.playback()?.timeline().shown(preview).current().game())
    }

    /// Replaces the game in progress with one that has this feedback.
    pub(super) fn open(&mut self, feedback: Feedback, session: Result<NonogramPlay, StartError>) {
        self.feedback = feedback;
        if let Feedback::Mistakes { lives } = feedback {
            self.lives = lives;
        }
        self.session = Some((session, None));
        self.stroke = None;
    }

    /// Starts a new game if the level or the feedback has changed, and advances the playback.
    pub(super) fn advance(&mut self, ctx: &Context, level: &Level, revision: Option<Revision>, speed: f32) {
        self.session.take_if(|(session, compared)| {
            let is_edited = std::mem::replace(compared, revision) != revision;
            !session
                .as_ref()
                .is_ok_and(|it| it.game().feedback() == self.feedback && (!is_edited || it.is_game_of(level)))
        });
        if self.session.is_none() {
            self.session = Some((NonogramPlay::new(level, self.feedback), revision));
            self.stroke = None;
        }
        if let Some(session) = self.session_mut() {
            timeline::advance(ctx, &mut session.playback, speed);
            session.poll();
        }
    }

    pub(super) fn apply(&mut self, command: PlaybackCommand) {
        if command == PlaybackCommand::Restart {
            self.session = None;
        } else if let Some(session) = self.session_mut() {
            timeline::apply(command, &mut session.playback);
        }
    }

    fn hint(&self) -> Option<&Hint> {
        self.session()?.hint()?.value()?.as_ref()
    }

    pub(super) fn side_ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        renderer: &GridRenderer,
        preview: Option<usize>,
        cx: &mut UiContext,
    ) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        section_ui(ui, "Marks");
        ui.horizontal_wrapped(|ui| {
            swatches_ui(ui, &level.palette, self.mark.ink(), cx);
            for (mark, icon, name, how) in [
                (Mark::Crossed, Icon::X, "Cross", "right-drag"),
                (Mark::Unsure, Icon::CircleQuestionMark, "Not sure", "Alt-drag"),
            ] {
                if icon_card_ui(ui, icon, name, self.mark == mark)
                    .on_hover_text(format!("{name} (or {how})"))
                    .clicked()
                {
                    self.mark = mark;
                }
            }
        });
        let Some(game) = self.game(preview) else { return };
        if let Some(left) = game.lives_left() {
            section_ui(ui, "Lives");
            let hearts = Icon::Heart.unicode().to_string().repeat(left)
                + &Icon::X.unicode().to_string().repeat(game.mistakes().len());
            let text = RichText::new(hearts).font(theme::icon_font(18.0)).color(colors(ui).bad);
            described_label(ui, text, format!("Lives left: {left}"));
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            cx.button_ui(ui, Command::Hint);
            cx.button_ui(ui, Command::Restart);
        });
        let clues =
            ClueRenderer { clues: game.clues(), palette: &level.palette, done: &|line| game.done(line) };
        clues.lines_ui(ui, &lines_through(renderer.pointed.filter(|&cell| game.marks().contains(cell))));
    }

    pub(super) fn inspector_ui(&mut self, ui: &mut Ui, renderer: &GridRenderer, preview: Option<usize>) {
        ui.spacing_mut().item_spacing.y = 2.0;
        section_ui(ui, "Feedback");
        for (feedback, name) in [
            (Feedback::None, "None"),
            (Feedback::Clues, "Clues show as done"),
            (Feedback::CrossOut, "Done lines are crossed out too"),
            (Feedback::Mistakes { lives: self.lives }, "Mistakes show at once"),
        ] {
            ui.radio_value(&mut self.feedback, feedback, name)
                .on_hover_text("A change starts the game again.");
        }
        if let Feedback::Mistakes { lives } = &mut self.feedback {
            ui.horizontal(|ui| {
                ui.add_space(20.0);
                ui.add(number_field(lives, 1..=9)).accessible_name("Number of lives");
                ui.weak("lives");
            });
            self.lives = *lives;
        }
        if let Some(job) = self.session().and_then(NonogramPlay::hint) {
            section_ui(ui, "Hint");
            ui.label(match (job.status(), self.hint()) {
                (JobStatus::Running, _) => "Thinking…".into(),
                (JobStatus::Failed(cause), _) => cause.clone(),
                (_, Some(Hint::Mistake(cell))) => format!("The mark on {cell} is a mistake."),
                (_, Some(Hint::Next(step))) => step.reason.clone(),
                _ => "There is no step to take from here.".into(),
            });
        }
        section_ui(ui, "Overlay");
        ui.checkbox(&mut self.shows_blocks, "Blocks and anchors")
            .on_hover_text("How the row and the column under the pointer are read against their clues");
        if let Some(game) = self.game(preview).filter(|_| self.shows_blocks) {
            reading::explanation_ui(ui, game, renderer.pointed.filter(|&cell| game.marks().contains(cell)));
        }
    }

    pub(super) fn board_ui(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        renderer: &mut GridRenderer,
        level: &Level,
        preview: Option<usize>,
    ) {
        let Some(game) = self.game(preview) else {
            if let Some((Err(cause), _)) = &self.session {
                ui.centered_and_justified(|ui| ui.label(format!("This level cannot be played: {cause}")));
            }
            return;
        };
        let view = renderer.place(ui, canvas, game.clues(), |cell| {
            let given = if level.givens.contains(&cell) { ", given" } else { "" };
            mark_name(&level.palette, game.marks()[cell]) + given
        });
        for &input in &view.inputs {
            self.handle_input(input, &view);
            ui.ctx().request_repaint();
        }
        let Some(game) = self.game(preview) else { return };
        let ink_colors = InkColors::of(&level.palette);
        let marks = self.marks(game);
        let is_won = game.outcome() == Outcome::Won;
        let undecided = if is_won { ink_colors.ink(Ink::BLANK) } else { ink_colors.mark(Mark::Undecided) };
        renderer.paint(&view, |cell| marks[cell].ink().map_or(undecided, |ink| ink_colors.ink(ink)));
        if !is_won {
            let is_given = |cell| level.givens.contains(&cell);
            overlay::paint_marks(&view, &ink_colors, |cell| {
                if is_given(cell) { Mark::Undecided } else { marks[cell] }
            });
            if overlay::fits_icons(&view) {
                overlay::paint_givens(&view, level, |cell| ink_colors.mark(marks[cell]));
            }
            game.mistakes().iter().for_each(|&cell| paint_frame(&view, view.cell_rect(cell), MISTAKE));
        }
        let mut lit = lines_through(view.hovered());
        lit.extend(self.hint_ui(&view, &ink_colors));
        if self.shows_blocks {
            lines_through(renderer.pointed)
                .into_iter()
                .for_each(|line| reading::marks_ui(ui, &view, game, line));
        }
        self.pointer_ui(ui, &view);
        let clues =
            ClueRenderer { clues: game.clues(), palette: &level.palette, done: &|line| game.done(line) };
        clues.gutters_ui(ui, &view, &lit);
        match game.outcome() {
            Outcome::Playing => {}
            Outcome::Won => outcome_ui(ui, &view.painter, "Solved", colors(ui).good),
            Outcome::Lost => outcome_ui(ui, &view.painter, "Lost: out of lives", colors(ui).bad),
        }
    }

    /// Returns the game's marks, with the stroke in progress applied.
    fn marks<'a>(&self, game: &'a Game) -> Cow<'a, Grid<Mark>> {
        let mut marks = Cow::Borrowed(game.marks());
        for (cell, stroke) in self.stroke.iter().flat_map(|&it| it.area().cells().map(move |cell| (cell, it)))
        {
            if let Some(mark) = stroke.mark_at(game, cell) {
                marks.to_mut()[cell] = mark;
            }
        }
        marks
    }

    fn handle_input(&mut self, input: GridInput, view: &GridView) {
        match input {
            GridInput::Press { at, is_secondary, is_alt, .. } => {
                let mark = match (is_alt, is_secondary) {
                    (true, _) => Mark::Unsure,
                    (_, true) => Mark::Crossed,
                    _ => self.mark,
                };
                let game = self.game(None).filter(|game| game.outcome() == Outcome::Playing);
                self.stroke = game.zip(view.cell_at(at)).map(|(game, cell)| Stroke::new(game, cell, mark));
            }
            GridInput::Drag(at) => {
                self.stroke.iter_mut().for_each(|stroke| stroke.extend_to(view.nearest_cell(at)))
            }
            GridInput::Release => {
                if let Some((stroke, session)) = self.stroke.take().zip(self.session_mut()) {
                    session.play(stroke);
                }
            }
        }
    }

    /// Frames the cell under the pointer, or the stroke with its length.
    fn pointer_ui(&self, ui: &Ui, view: &GridView) {
        let Some(area) = self.stroke.map(Stroke::area) else {
            return view
                .hovered()
                .into_iter()
                .for_each(|cell| paint_frame(view, view.cell_rect(cell), FOCUS));
        };
        let rect = view.area_rect(area);
        let length = area.width() * area.height();
        paint_frame(view, rect, FOCUS);
        if length > 1 {
            overlay::paint_tag(ui, view, rect.center(), length.to_string(), FOCUS);
        }
    }

    /// Marks the hint's cells, and returns its line.
    fn hint_ui(&self, view: &GridView, ink_colors: &InkColors) -> Option<Line> {
        match self.hint()? {
            Hint::Mistake(cell) => {
                paint_frame(view, view.cell_rect(*cell), MISTAKE);
                None
            }
            Hint::Next(step) => {
                let is_crossed = |cell| step.decided.contains(&(cell, Ink::BLANK));
                overlay::paint_icons(view, Icon::X, 0.5, |cell| is_crossed(cell).then_some(FOCUS));
                for &(cell, ink) in step.decided.iter().filter(|(_, ink)| *ink != Ink::BLANK) {
                    view.painter.rect_filled(
                        view.cell_rect(cell).scale_from_center(0.4),
                        1,
                        ink_colors.ink(ink),
                    );
                }
                super::debugger::paint_deduction(view, step);
                step.line
            }
        }
    }

    /// Returns the cells that the hint refers to.
    pub(super) fn hinted_cells(&self) -> Vec<Cell> {
        match self.hint() {
            Some(Hint::Mistake(cell)) => vec![*cell],
            Some(Hint::Next(step)) => step.decided.iter().map(|&(cell, _)| cell).collect(),
            None => Vec::new(),
        }
    }
}
