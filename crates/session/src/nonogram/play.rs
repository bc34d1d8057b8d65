//! Plays a nonogram: the player's strokes on a timeline, with undo and hints.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use cluefall_core::nonogram::{Feedback, Flaw, Game, Level, Mark, Outcome, Stroke};
use cluefall_core::{Area, Cell};
use cluefall_project::format::{counted, ink_name};
use cluefall_project::ids::Revision;
use cluefall_sim::nonogram::{Hint, hint};

use super::live_solver::is_same_puzzle;
use crate::jobs::{Job, Wake};
use crate::playback::{Playback, RecordedGame, Seek, TimelineFrame};

/// One move of a game. It prints as the cells that it spans: `c4` or `c4:f4`.
#[derive(Clone, Debug)]
pub enum PlayMove {
    /// A drag of the pointer.
    Stroke(Stroke),
    /// The marks that a playtest recorded, which differ from each other where they undo a stroke.
    Marks(Vec<(Cell, Mark)>),
}

impl fmt::Display for PlayMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stroke(stroke) => stroke.fmt(f),
            Self::Marks(marks) => match marks[..] {
                [] => Ok(()),
                [(cell, _)] => cell.fmt(f),
                [(first, _), .., (last, _)] => Area::new(first, last).fmt(f),
            },
        }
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
    type Move = PlayMove;
    type Frame = Self;

    fn summary(&self, frame: &Self) -> String {
        frame.summary.clone()
    }

    fn record(&mut self, action: PlayMove) -> Vec<Self> {
        let marks = match action {
            PlayMove::Stroke(stroke) => stroke.marks(&self.game),
            PlayMove::Marks(marks) => marks,
        };
        let Some(&(_, first)) = marks.first() else { return Vec::new() };
        let mut game = (*self.game).clone();
        for &(cell, mark) in &marks {
            game.mark(cell, mark);
        }
        let mistake = game.mistakes().get(self.game.mistakes().len());
        let (verb, result) = match first {
            _ if marks.iter().any(|&(_, mark)| mark != first) => ("undo", "restored".into()),
            Mark::Filled(ink) => ("fill", format!("filled with {}", ink_name(&game.level().palette, ink))),
            Mark::Crossed => ("cross", "crossed".into()),
            Mark::Unsure => ("not sure", "marked as not sure".into()),
            Mark::Undecided => ("clear", "cleared".into()),
        };
        let mut summary = match mistake {
            Some(cell) => format!("{cell} was a mistake, and cost a life"),
            None => format!("{} {result}", counted(marks.len(), "cell")),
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

    /// Plays a recorded game, and puts the cursor after the first `count` of its strokes.
    pub fn of_strokes(
        level: &Level,
        feedback: Feedback,
        strokes: &[Vec<(Cell, Mark)>],
        count: usize,
    ) -> Result<Self, StartError> {
        let mut play = Self::new(level, feedback)?;
        for marks in strokes {
            play.playback.submit(PlayMove::Marks(marks.clone()));
            play.playback.seek(Seek::End);
        }
        play.playback.seek(Seek::Frame(count));
        Ok(play)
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
    pub fn play(&mut self, stroke: Stroke) {
        let rest = |playback: &mut Playback<_>| playback.seek(Seek::Frame(playback.timeline().cursor()));
        rest(&mut self.playback);
        self.playback.submit(PlayMove::Stroke(stroke));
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
