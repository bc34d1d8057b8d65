//! Plays a nonogram: the player's strokes on a timeline, with undo and hints.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use cluefall_core::nonogram::{Feedback, Flaw, Game, Level, Mark, Outcome};
use cluefall_core::{Area, Cell};
use cluefall_project::format::{counted, ink_name};
use cluefall_project::ids::Revision;
use cluefall_sim::nonogram::{Hint, hint};

use super::live_solver::is_same_puzzle;
use crate::jobs::{Job, Wake};
use crate::playback::{Playback, RecordedGame, Seek, TimelineFrame};

/// One drag by the player. It displays as its cells: `c4` or `c4:f4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerStroke {
    from: Cell,
    to: Cell,
    mark: Mark,
    /// What the first cell held. Other decided cells are left alone.
    replaces: Mark,
}

impl PlayerStroke {
    /// Starts a stroke on a cell. If the cell already has the mark, the stroke erases that mark instead.
    pub fn new(game: &Game, cell: Cell, mark: Mark) -> Self {
        let replaces = game.marks().get(cell).copied().filter(|_| !game.is_fixed(cell)).unwrap_or_default();
        Self { from: cell, to: cell, mark: if replaces == mark { Mark::Undecided } else { mark }, replaces }
    }

    /// Extends the stroke toward a cell, along the row or the column of its first cell, whichever is nearer.
    pub fn extend_to(&mut self, cell: Cell) {
        let is_horizontal = cell.x.abs_diff(self.from.x) >= cell.y.abs_diff(self.from.y);
        self.to = if is_horizontal { Cell::new(cell.x, self.from.y) } else { Cell::new(self.from.x, cell.y) };
    }

    /// The cells that it passes over.
    pub fn area(self) -> Area {
        Area::new(self.from, self.to)
    }

    /// Returns the mark that the stroke would put in a cell, or `None` if it leaves the cell alone.
    pub fn mark_at(self, game: &Game, cell: Cell) -> Option<Mark> {
        let held = *game.marks().get(cell).filter(|_| self.area().contains(cell))?;
        let is_open = held == self.replaces || (held.ink().is_none() && self.mark != Mark::Undecided);
        (is_open && held != self.mark && !game.is_fixed(cell)).then_some(self.mark)
    }
}

impl fmt::Display for PlayerStroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.from == self.to { self.from.fmt(f) } else { self.area().fmt(f) }
    }
}

/// A game after a stroke, or at its start.
#[derive(Clone, Debug)]
pub struct PlayFrame {
    game: Arc<Game>,
    verb: &'static str,
    summary: String,
}

impl PlayFrame {
    /// The game at this position.
    pub fn game(&self) -> &Game {
        &self.game
    }
}

impl TimelineFrame for PlayFrame {
    const HEADINGS: [&str; 4] = ["Frame", "Cells", "Mark", "What happened"];

    fn label(&self) -> String {
        self.verb.into()
    }

    fn seconds(&self) -> f32 {
        0.3
    }

    fn ends_turn(&self) -> bool {
        true
    }
}

impl RecordedGame for PlayFrame {
    type Move = PlayerStroke;
    type Frame = Self;

    /// A stroke ends at its first mistake, so that it costs one life at most.
    fn summary(&self, frame: &Self) -> String {
        frame.summary.clone()
    }

    fn record(&mut self, stroke: PlayerStroke) -> Vec<Self> {
        let before = &*self.game;
        let mut game = (*self.game).clone();
        let mut marked = 0;
        let mut mistake = None;
        for cell in crate::tools::line(stroke.from, stroke.to) {
            marked += usize::from(stroke.mark_at(before, cell).is_some_and(|mark| game.mark(cell, mark)));
            if game.mistakes().len() > before.mistakes().len() {
                mistake = Some(cell);
                break;
            }
        }
        if marked == 0 {
            return Vec::new();
        }
        let (verb, result) = match stroke.mark {
            Mark::Filled(ink) => ("fill", format!("filled with {}", ink_name(&game.level().palette, ink))),
            Mark::Crossed => ("cross", "crossed".into()),
            Mark::Unsure => ("not sure", "marked as not sure".into()),
            Mark::Undecided => ("clear", "cleared".into()),
        };
        let mut summary = match mistake {
            Some(cell) => format!("{cell} was a mistake, and cost a life"),
            None => format!("{} {result}", counted(marked, "cell")),
        };
        if game.outcome() != Outcome::Playing {
            summary += &format!(": the game is {}", game.outcome());
        }
        *self = Self { game: Arc::new(game), verb, summary };
        vec![self.clone()]
    }
}

/// One game of a nonogram, with every position so far.
pub struct NonogramPlay {
    /// The positions and the cursor. A step back is an undo.
    pub playback: Playback<PlayFrame>,
    /// The hint job, and the position that it is for.
    hint: Option<(Arc<Game>, Job<Option<Hint>>)>,
}

/// Why a nonogram game cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    /// The level cannot be played with this feedback.
    #[error(transparent)]
    Flaw(#[from] Flaw),
    /// The timeline has no frame.
    #[error("the game has no start")]
    NoFrame,
}

impl NonogramPlay {
    /// Starts a game. Fails if the level cannot be played with this feedback.
    pub fn new(level: &Level, feedback: Feedback) -> Result<Self, StartError> {
        let game = Arc::new(Game::new(level, feedback)?);
        let start = PlayFrame { game, verb: "start", summary: "only the given cells are marked".into() };
        let mut playback = Playback::new(start.clone(), vec![start]).ok_or(StartError::NoFrame)?;
        playback.seek(Seek::Start);
        Ok(Self { playback, hint: None })
    }

    /// The game at the cursor.
    pub fn game(&self) -> &Game {
        self.playback.timeline().current().game()
    }

    /// Whether this is still a game of `level`. A new name, a new RGB value or a picture solved from the
    /// clues does not make it another level.
    pub fn is_game_of(&self, level: &Level) -> bool {
        let played = self.game().level();
        is_same_puzzle(played, level)
            || (played.picture().is_none()
                && level.givens.is_empty()
                && *level.clues() == *self.game().clues())
    }

    /// Plays a stroke at the cursor, replacing any undone strokes.
    pub fn play(&mut self, stroke: PlayerStroke) {
        let rest = |playback: &mut Playback<_>| playback.seek(Seek::Frame(playback.timeline().cursor()));
        rest(&mut self.playback);
        self.playback.submit(stroke);
        rest(&mut self.playback);
    }

    /// The names of the strokes that an undo would take back, and that a redo would play.
    pub fn undo_and_redo_names(&self) -> [Option<String>; 2] {
        let timeline = self.playback.timeline();
        [timeline.cursor(), timeline.cursor() + 1].map(|index| {
            Some(format!("{} {}", timeline.frames().get(index)?.verb, self.playback.move_at(index)?))
        })
    }

    /// Starts looking for a hint in the background.
    pub fn ask_for_hint(&mut self, wake: &Wake) {
        let game = self.playback.timeline().current().game.clone();
        let asked = game.clone();
        let job = Job::spawn(Revision::fresh(), wake.clone(), move |progress| {
            Ok(hint(asked.level(), asked.marks(), &|| progress.cancel_flag().load(Ordering::Relaxed)))
        });
        self.hint = Some((game, job));
    }

    /// Collects a hint that is ready, and drops one that is for another position.
    pub fn poll(&mut self) {
        self.hint.take_if(|(game, _)| !Arc::ptr_eq(game, &self.playback.timeline().current().game));
        self.hint.iter_mut().for_each(|(_, job)| job.poll());
    }

    /// The search for a hint, if one was asked for in this position.
    pub fn hint(&self) -> Option<&Job<Option<Hint>>> {
        self.hint.as_ref().map(|(_, job)| job)
    }
}
