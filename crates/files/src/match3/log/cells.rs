//! Cells as a game names them: `c4`, or `x,y` from a stated origin.

use cluefall_core::Cell;
use cluefall_core::match3::{Aim, LogPlace, Move, Rules};

use super::blocks::BoardSize;
use super::lines::LogLine;
use crate::ReadError;
use crate::error::suggest;

/// Where a game's `x,y` count from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    is_bottom: bool,
    /// The number of the first row and column: 0 or 1.
    first: i64,
    /// Whether the top is that of the hidden rows.
    counts_hidden: bool,
}

impl Origin {
    pub(super) fn read(line: LogLine<'_>, words: &str) -> Result<Self, ReadError> {
        let mut origin = Self { is_bottom: false, first: 0, counts_hidden: false };
        let mut corners = 0;
        for word in words.split_whitespace() {
            match word.to_ascii_lowercase().as_str() {
                "top-left" => corners += 1,
                "bottom-left" => {
                    origin.is_bottom = true;
                    corners += 1;
                }
                "0" => origin.first = 0,
                "1" => origin.first = 1,
                "hidden" => origin.counts_hidden = true,
                _ => {
                    let help = suggest(word, &["top-left", "bottom-left", "0", "1", "hidden"]);
                    return Err(line.error(word, format!("`{word}` is no part of an origin"), help));
                }
            }
        }
        let help = "write `origin top-left 0` or `origin bottom-left 0`";
        (corners == 1).then_some(origin).ok_or_else(|| line.error(words, "an origin has one corner", help))
    }

    /// The column and row from the board's top left cell. Hidden rows are negative.
    fn locate(self, x: i32, y: i32, size: BoardSize) -> (i64, i64) {
        let (x, y) = (i64::from(x) - self.first, i64::from(y) - self.first);
        match (self.is_bottom, self.counts_hidden) {
            (true, _) => (x, i64::from(size.height) - 1 - y),
            (false, true) => (x, y - i64::from(size.hidden)),
            (false, false) => (x, y),
        }
    }
}

/// Reads the cells of one statement.
pub(super) struct CellParser<'a> {
    pub(super) line: LogLine<'a>,
    pub(super) origin: Option<Origin>,
    pub(super) size: BoardSize,
}

impl CellParser<'_> {
    fn place(&self, word: &str) -> Result<LogPlace, ReadError> {
        let BoardSize { width, height, .. } = self.size;
        let malformed = || {
            let help = "write a cell as `c4`, or as `2,3` with no space";
            self.line.error(word, format!("`{word}` is not a cell"), help)
        };
        let (x, y) = match word.trim_start_matches('(').trim_end_matches(')').split_once(',') {
            Some((x, y)) => {
                let (x, y) = x.parse().ok().zip(y.parse().ok()).ok_or_else(malformed)?;
                let help = "log `origin top-left 0` or `origin bottom-left 0` first";
                let unstated =
                    || self.line.error(word, format!("`{word}` has no origin to count from"), help);
                self.origin.ok_or_else(unstated)?.locate(x, y, self.size)
            }
            None => word.parse().map(|cell: Cell| (cell.x.into(), cell.y.into())).map_err(|_| malformed())?,
        };
        match (u8::try_from(x).ok().filter(|&x| x < width), u8::try_from(y), u8::try_from(-y)) {
            (Some(x), Ok(y), _) if y < height => Ok(LogPlace::Board(Cell::new(x, y))),
            (Some(x), _, Ok(above)) => Ok(LogPlace::Hidden { x, above }),
            _ => Err(self.outside(word)),
        }
    }

    /// The places of a `clear`. Where the log ends within it, a last word that may be cut short is left out.
    pub(super) fn places(&self, words: &str) -> Result<Vec<LogPlace>, ReadError> {
        let mut words: Vec<&str> = words.split_whitespace().collect();
        if self.line.is_unfinished() {
            // With ten rows or more, `a1` may be the start of `a12`.
            let rows = usize::from(self.size.height) + usize::from(self.size.hidden);
            let could_go_on = |word: &str| rows >= 10 && word.trim_end_matches('1').len() + 1 == word.len();
            words.pop_if(|word| self.place(word).is_err() || could_go_on(word));
        }
        words.into_iter().map(|word| self.place(word)).collect()
    }

    pub(super) fn swap(&self, words: &str) -> Result<Move, ReadError> {
        let is_gap = |c: char| c.is_whitespace() || c == '-';
        match words.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            [a, b] if !words.starts_with('-') && !words.contains(&format!(" -{b}")) => {
                Ok(Move::Swap(self.cell(a)?, self.cell(b)?))
            }
            _ => {
                let help = "write `swap c4-d4` or `swap 2,3 3,3`";
                Err(self.line.error(words, "a swap has two cells of the board", help))
            }
        }
    }

    /// A move in the usual notation, whose cells may also be `x,y` and have spaces between them.
    pub(super) fn any_move(&self, words: &str, rules: &Rules) -> Result<Move, ReadError> {
        let Some(booster) = words.strip_prefix('+').map(str::trim_start) else {
            let cells = self.cells(words)?;
            let help = "write `move c4`, `move c4-d4-d5`, `move 2,3 3,3` or `move +hammer:c4`";
            let no_cell = || self.line.error(words, "`move` names no cell and no booster", help);
            return (!cells.is_empty()).then(|| Move::through(&cells)).ok_or_else(no_cell);
        };
        let is_gap = |c: char| c == ':' || c.is_whitespace();
        let (name, rest) = booster.split_at(booster.find(is_gap).unwrap_or(booster.len()));
        let Some(booster) = name.parse().ok().and_then(|name| rules.booster(name)) else {
            let names: Vec<String> = rules.boosters.iter().map(|booster| booster.name.to_string()).collect();
            let help = match names.is_empty() {
                true => "define it in the Rules file, or log `reset` in its place".into(),
                false => suggest(name, &Vec::from_iter(names.iter().map(String::as_str))),
            };
            return Err(self.line.error(name, format!("the rules have no booster `{name}`"), help));
        };
        let aim = match self.cells(rest.trim_start_matches(is_gap))?[..] {
            [] => Aim::None,
            [cell] => Aim::Cell(cell),
            [a, b] => Aim::Swap(a, b),
            _ => {
                let help = "write `move +shuffle`, `move +hammer:c4` or `move +free_swap:c4-d4`";
                return Err(self.line.error(rest.trim_start(), "a booster has two cells at most", help));
            }
        };
        Ok(Move::Booster(booster.name, aim))
    }

    /// Cells with `-` or spaces between them. A `-` that starts a number is its sign.
    fn cells(&self, words: &str) -> Result<Vec<Cell>, ReadError> {
        let is_negative = |word: &str| {
            word.contains(",-") || word.contains(',') && word.trim_start_matches('(').starts_with('-')
        };
        let parts =
            words.split_whitespace().flat_map(|word| word.split(move |c| c == '-' && !is_negative(word)));
        parts.filter(|word| !word.is_empty()).map(|word| self.cell(word)).collect()
    }

    pub(super) fn cell(&self, word: &str) -> Result<Cell, ReadError> {
        match self.place(word)? {
            LogPlace::Board(cell) => Ok(cell),
            LogPlace::Hidden { .. } => Err(self.outside(word)),
        }
    }

    fn outside(&self, word: &str) -> ReadError {
        let BoardSize { width, height, .. } = self.size;
        let cause = format!("`{word}` is outside the {width} x {height} board");
        self.line.error(word, cause, "check the cell, and the `origin` that `x,y` counts from")
    }
}
