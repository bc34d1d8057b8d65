//! A nonogram as a player has it: strokes, marks with their events, and its save.

use cluefall_core::Grid;
use cluefall_core::nonogram::{Feedback, Game, Ink, Level, Line, Mark, NextMark, Outcome, Stroke, next_mark};
use cluefall_files::nonogram::{move_text, read_move};
use cluefall_files::{Save, write_save};

use crate::{Cell, Error, LevelHash};

/// Why a cell's mark changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkCause {
    /// The grid begins with it.
    Start,
    /// The player marked it.
    Move,
    /// The player's mark was wrong, and has been put right.
    Mistake,
    /// Its line is finished, so it is crossed out.
    FinishedLine,
}

/// One change to what the player of a nonogram sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's comment names its fields")]
pub enum NonogramEvent {
    /// The grid begins with no marks and no clue done, and all that it has is then stated anew.
    Start,
    /// A cell that held `before` has another mark.
    Marked { cell: Cell, mark: Mark, before: Mark, cause: MarkCause },
    /// A line's clue with this index shows as done, or no longer does. An empty line has one clue, which is 0.
    Clue { line: Line, index: usize, is_done: bool },
    /// This many lives are left.
    Lives(usize),
    /// The game has ended.
    Outcome(Outcome),
}

/// A game of a nonogram. Points are in cells: (0.5, 0.5) is the middle of the top left one.
#[derive(Clone, Debug)]
pub struct NonogramGame {
    game: Game,
    hash: LevelHash,
    moves: Vec<(Cell, Mark)>,
    chosen_mark: Mark,
    stroke: Option<Stroke>,
    events: Vec<NonogramEvent>,
    /// The marks, as far as the events have told them.
    marks: Grid<Mark>,
    /// Likewise which clues are done, for each row and then each column.
    done: Vec<Vec<bool>>,
}

impl NonogramGame {
    pub(crate) fn new(level: &Level, hash: LevelHash, feedback: Feedback) -> Result<Self, Error> {
        let game = Game::new(level, feedback).map_err(|flaw| Error::CannotStart(flaw.message))?;
        let clues = game.clues().rows.iter().flatten();
        let mut started = Self {
            chosen_mark: Mark::Filled(clues.map(|clue| clue.ink).min().unwrap_or(Ink::BLACK)),
            marks: game.marks().clone(),
            game,
            hash,
            moves: Vec::new(),
            stroke: None,
            events: Vec::new(),
            done: Vec::new(),
        };
        started.restate();
        Ok(started)
    }

    /// The game as it stands, with its level, clues, marks and lives.
    pub const fn state(&self) -> &Game {
        &self.game
    }

    /// The events of the start, or of the latest move.
    pub fn events(&self) -> &[NonogramEvent] {
        &self.events
    }

    /// As [`Game::restate`](crate::Game::restate).
    pub fn restate(&mut self) {
        let clues = self.game.clues().clone();
        self.marks = self.marks.map(|_| Mark::Undecided);
        self.done = clues.lines().map(|line| vec![false; clues.line(line).len().max(1)]).collect();
        self.events = vec![NonogramEvent::Start];
        self.marks.cells().for_each(|cell| _ = self.report_mark(cell, MarkCause::Start));
        clues.lines().for_each(|line| self.report_clues(line));
        self.events.extend(self.game.lives_left().map(NonogramEvent::Lives));
        self.events.push(NonogramEvent::Outcome(self.game.outcome()));
    }

    /// Makes some marks in turn, and returns whether any was legal. An illegal one changes nothing.
    pub fn play(&mut self, marks: &[(Cell, Mark)]) -> bool {
        self.events.clear();
        let count = self.moves.len();
        marks.iter().for_each(|&(cell, mark)| self.mark(cell, mark));
        let is_legal = self.moves.len() > count;
        if is_legal && self.game.outcome() != Outcome::Playing {
            self.events.push(NonogramEvent::Outcome(self.game.outcome()));
        }
        is_legal
    }

    pub(crate) fn play_text(&mut self, text: &str) -> Result<bool, Error> {
        self.events.clear();
        let palette = &self.game.level().palette;
        let mut marks = Vec::new();
        let is_blank = text.trim_ascii().is_empty();
        for word in text.split_ascii_whitespace().chain(is_blank.then_some(text)) {
            let (cell, mark) =
                read_move(word, palette).map_err(|error| Error::NotAMove(error.to_string()))?;
            marks.extend(mark.map(|mark| (cell, mark)));
        }
        Ok(self.play(&marks))
    }

    fn mark(&mut self, cell: Cell, mark: Mark) {
        let mistakes = self.game.mistakes().len();
        if !self.game.mark(cell, mark) {
            return;
        }
        self.moves.push((cell, mark));
        let is_mistake = self.game.mistakes().len() > mistakes;
        self.report_mark(cell, if is_mistake { MarkCause::Mistake } else { MarkCause::Move });
        let lines = |cell: Cell| [Line::Row(cell.y), Line::Column(cell.x)];
        for line in lines(cell) {
            for other in line.cells(self.marks.width(), self.marks.height()) {
                if self.report_mark(other, MarkCause::FinishedLine) {
                    lines(other).into_iter().filter(|&it| it != line).for_each(|it| self.report_clues(it));
                }
            }
            self.report_clues(line);
        }
        self.events.extend(self.game.lives_left().filter(|_| is_mistake).map(NonogramEvent::Lives));
    }

    /// Adds an event if a cell's mark has changed or was a mistake, and returns whether it did.
    fn report_mark(&mut self, cell: Cell, cause: MarkCause) -> bool {
        let mark = self.game.marks()[cell];
        let before = std::mem::replace(&mut self.marks[cell], mark);
        let is_new = mark != before || cause == MarkCause::Mistake;
        self.events.extend(is_new.then_some(NonogramEvent::Marked { cell, mark, before, cause }));
        is_new
    }

    fn report_clues(&mut self, line: Line) {
        let number = match line {
            Line::Row(y) => usize::from(y),
            Line::Column(x) => usize::from(self.marks.height()) + usize::from(x),
        };
        for (index, (shown, is_done)) in self.done[number].iter_mut().zip(self.game.done(line)).enumerate() {
            if std::mem::replace(shown, is_done) != is_done {
                self.events.push(NonogramEvent::Clue { line, index, is_done });
            }
        }
    }

    /// The legal marks that were made, in order.
    pub fn moves_made(&self) -> &[(Cell, Mark)] {
        &self.moves
    }

    /// A mark that puts a mistake right, or else one that the clues decide.
    pub fn hint(&self) -> Option<NextMark> {
        next_mark(&self.game)
    }

    /// Chooses the mark that strokes make. At first it is the first ink that the clues use.
    pub const fn choose_mark(&mut self, mark: Mark) {
        self.chosen_mark = mark;
    }

    /// Puts the pointer down, which starts a stroke if it is on the grid.
    pub fn press(&mut self, (x, y): (f32, f32)) {
        let is_on_grid =
            (0.0..self.marks.width().into()).contains(&x) && (0.0..self.marks.height().into()).contains(&y);
        self.stroke =
            is_on_grid.then(|| Stroke::new(&self.game, Cell::new(x as u8, y as u8), self.chosen_mark));
    }

    /// Moves the pointer while it is down. The stroke keeps to the row or the column of its first cell.
    pub fn drag(&mut self, (x, y): (f32, f32)) {
        let nearest =
            Cell::new((x as u8).min(self.marks.width() - 1), (y as u8).min(self.marks.height() - 1));
        if let Some(stroke) = &mut self.stroke {
            stroke.extend_to(nearest);
        }
    }

    /// Lifts the pointer. Returns the stroke's marks, for the caller to play.
    pub fn release(&mut self) -> Vec<(Cell, Mark)> {
        self.stroke.take().map(|stroke| stroke.marks(&self.game)).unwrap_or_default()
    }

    /// Drops the stroke.
    pub const fn cancel(&mut self) {
        self.stroke = None;
    }

    /// The cells that the stroke so far would mark.
    pub fn selection(&self) -> impl Iterator<Item = Cell> {
        let cells = move |stroke: Stroke| {
            stroke.area().cells().filter(move |&it| stroke.mark_at(&self.game, it).is_some())
        };
        self.stroke.into_iter().flat_map(cells)
    }

    /// The mark that a colour's key, `x`, `?` or `.` stands for.
    pub fn read_mark(&self, key: &str) -> Option<Mark> {
        read_move(&format!("a1={key}"), &self.game.level().palette).ok()?.1
    }

    /// A mark as `cluefall play` spells it.
    pub fn move_text(&self, cell: Cell, mark: Mark) -> String {
        move_text(cell, mark, &self.game.level().palette)
    }

    /// As [`Game::save`](crate::Game::save).
    pub fn save(&self) -> String {
        let moves = self.moves.iter().map(|&(cell, mark)| self.move_text(cell, mark)).collect();
        write_save(&Save { level: self.hash, seed: 0, feedback: Some(self.game.feedback()), moves })
    }
}
