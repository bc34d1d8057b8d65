//! A nonogram in play: the player's marks, feedback and lives.

use std::sync::Arc;

use super::{Clue, Clues, Flaw, Ink, Level, Line, LineReading, Mark};
use crate::{Cell, Grid};

/// How much a game tells its player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Feedback {
    /// Nothing, until the puzzle is won.
    None,
    /// Clues show as done.
    #[default]
    Clues,
    /// Clues show as done, and the rest of a finished line is crossed out.
    CrossOut,
    /// Clues show as done, and a mark that differs from the picture costs a life and is corrected.
    Mistakes {
        /// The mistakes that lose the game.
        lives: u8,
    },
}

/// Whether a game is still being played, or how it ended. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The game is not over.
    Playing,
    /// Every line shows its clues, whether or not that is the picture that was painted.
    Won,
    /// The lives ran out.
    Lost,
}

impl From<Outcome> for crate::match3::Outcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Playing => Self::Playing,
            Outcome::Won => Self::Won,
            Outcome::Lost => Self::Lost,
        }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

/// A nonogram in play. A clone shares the level, and so is cheap enough to keep for undo.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    level: Arc<Level>,
    clues: Arc<Clues>,
    feedback: Feedback,
    marks: Grid<Mark>,
    mistakes: Vec<Cell>,
    wrong_lines: usize,
}

impl Game {
    /// A game with only the given cells marked. [`Feedback::Mistakes`] needs a level with a picture.
    pub fn new(level: &Level, feedback: Feedback) -> Result<Self, Flaw> {
        if let Some(flaw) = level.flaw() {
            return Err(flaw);
        }
        if matches!(feedback, Feedback::Mistakes { .. }) && level.picture().is_none() {
            let message = "mistakes are told by the picture, and this puzzle has only clues".into();
            return Err(Flaw { field: "picture", message });
        }
        let mut marks = Grid::filled(level.width(), level.height(), Mark::Undecided);
        for (cell, ink) in level.given_inks() {
            marks[cell] = ink.into();
        }
        let clues = Arc::new(level.clues().into_owned());
        let level = Arc::new(level.clone());
        let mut game = Self { level, clues, feedback, marks, mistakes: Vec::new(), wrong_lines: 0 };
        for line in game.clues.lines() {
            game.wrong_lines += usize::from(!game.shows_its_clues(line));
            game.cross_out_if_finished(line);
        }
        Ok(game)
    }

    /// Marks a cell, and returns whether that was legal: the game is not over, the cell is on the grid and not
    /// fixed, and the colour is in the palette.
    pub fn mark(&mut self, cell: Cell, mark: Mark) -> bool {
        let is_known = mark.ink().is_none_or(|ink| self.level.palette.swatch(ink).is_some());
        if self.outcome() != Outcome::Playing
            || !self.marks.contains(cell)
            || self.is_fixed(cell)
            || !is_known
        {
            return false;
        }
        let mut ink = mark.ink();
        if let (Feedback::Mistakes { .. }, Some(picture)) = (self.feedback, self.level.picture())
            && ink.is_some_and(|ink| ink != picture[cell])
        {
            self.mistakes.push(cell);
            ink = Some(picture[cell]);
        }
        let lines = [Line::Row(cell.y), Line::Column(cell.x)];
        let were_right = lines.map(|line| self.shows_its_clues(line));
        self.marks[cell] = ink.map_or(mark, Mark::from);
        for (line, was_right) in lines.into_iter().zip(were_right) {
            self.wrong_lines += usize::from(was_right);
            self.wrong_lines -= usize::from(self.shows_its_clues(line));
            // Cross out only at the moment that the line is finished, or the player could never remove a cross.
            if !was_right {
                self.cross_out_if_finished(line);
            }
        }
        true
    }

    fn shows_its_clues(&self, line: Line) -> bool {
        Clue::of_line(line.of(&self.marks).map(|mark| mark.ink().unwrap_or(Ink::BLANK)))
            == self.clues.line(line)
    }

    fn cross_out_if_finished(&mut self, line: Line) {
        if self.feedback == Feedback::CrossOut && self.shows_its_clues(line) {
            for cell in line.cells(self.marks.width(), self.marks.height()) {
                self.marks[cell] = self.marks[cell].ink().map_or(Mark::Crossed, Mark::from);
            }
        }
    }

    /// The level that is played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level's clues.
    pub fn clues(&self) -> &Clues {
        &self.clues
    }

    /// How much the game tells its player.
    pub fn feedback(&self) -> Feedback {
        self.feedback
    }

    /// What is in each cell.
    pub fn marks(&self) -> &Grid<Mark> {
        &self.marks
    }

    /// Whether a cell cannot be changed: it is given, or it was a mistake and has been corrected.
    pub fn is_fixed(&self, cell: Cell) -> bool {
        self.level.givens.contains(&cell) || self.mistakes.contains(&cell)
    }

    /// The cells that cost a life, in order.
    pub fn mistakes(&self) -> &[Cell] {
        &self.mistakes
    }

    /// The lives that remain, under [`Feedback::Mistakes`]. A game starts with at least one.
    pub fn lives_left(&self) -> Option<usize> {
        let Feedback::Mistakes { lives } = self.feedback else { return None };
        Some(usize::from(lives.max(1)) - self.mistakes.len())
    }

    /// Whether the game is still being played, or how it ended.
    pub fn outcome(&self) -> Outcome {
        match (self.lives_left(), self.wrong_lines) {
            (Some(0), _) => Outcome::Lost,
            (_, 0) => Outcome::Won,
            _ => Outcome::Playing,
        }
    }

    /// A line's marks read against its clues, whatever the feedback. A line off the grid reads as an empty one.
    pub fn reading(&self, line: Line) -> LineReading {
        LineReading::of(self.clues.line(line), &line.of(&self.marks).collect::<Vec<_>>())
    }

    /// Which of a line's clues the player sees as done. A line off the grid reads as an empty one.
    pub fn done(&self, line: Line) -> Vec<bool> {
        let mut done = self.reading(line).done;
        if self.feedback == Feedback::None {
            done.fill(false);
        }
        done
    }
}
