//! A player's move, and its notation.

use std::fmt;
use std::str::FromStr;

use super::Name;
use crate::{Cell, ParseError};

/// What a player does, written `c4`, `c4-d4`, `c4-d4-d5` or `+hammer:c4`. It need not be legal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Exchanges two neighbours, and a combination is centred on the second. Where the input is `Link`, the same
    /// notation is a path of two cells.
    Swap(Cell, Cell),
    /// Fires a special where it stands or, where the input is `Collapse`, removes the group that has the cell.
    Tap(Cell),
    /// Links three or more cells. A loop ends on one of its earlier cells. [`Move::through`] makes a path of any length.
    Path(Box<[Cell]>),
    /// Uses the booster of this name, at no cost.
    Booster(Name, Aim),
}

/// Where a booster is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aim {
    /// On no cell in particular.
    None,
    /// On one cell.
    Cell(Cell),
    /// On two neighbours, which change places.
    Swap(Cell, Cell),
}

impl Move {
    /// The fewest cells that a loop goes round.
    pub const SHORTEST_LOOP: usize = 4;

    /// The move that is written as these cells.
    pub fn through(cells: &[Cell]) -> Self {
        match *cells {
            [cell] => Self::Tap(cell),
            [a, b] => Self::Swap(a, b),
            _ => Self::Path(cells.into()),
        }
    }

    /// The cells that it names, in order.
    pub fn cells(&self) -> Vec<Cell> {
        match *self {
            Self::Booster(_, Aim::None) => Vec::new(),
            Self::Tap(cell) | Self::Booster(_, Aim::Cell(cell)) => vec![cell],
            Self::Swap(a, b) | Self::Booster(_, Aim::Swap(a, b)) => vec![a, b],
            Self::Path(ref cells) => cells.to_vec(),
        }
    }

    /// The first and the last of the cells that it names.
    #[inline]
    pub fn ends(&self) -> Option<(Cell, Cell)> {
        match *self {
            Self::Booster(_, Aim::None) => None,
            Self::Tap(cell) | Self::Booster(_, Aim::Cell(cell)) => Some((cell, cell)),
            Self::Swap(a, b) | Self::Booster(_, Aim::Swap(a, b)) => Some((a, b)),
            Self::Path(ref cells) => cells.first().copied().zip(cells.last().copied()),
        }
    }

    /// Whether it is a path that ends on one of its earlier cells.
    #[inline]
    pub fn is_loop(&self) -> bool {
        matches!(self, Self::Path(cells) if ends_on_itself(cells))
    }

    /// If `condition` holds, makes a swap or a path start from its other end. A tap, a loop and a booster stay as they are.
    #[inline]
    pub fn reverse_if(&mut self, condition: bool) {
        match self {
            // The bots toss a coin for this, which a branch would mispredict.
            Self::Swap(a, b) => (*a, *b) = std::hint::select_unpredictable(condition, (*b, *a), (*a, *b)),
            Self::Path(cells) if condition && !ends_on_itself(cells) => cells.reverse(),
            Self::Path(_) | Self::Tap(_) | Self::Booster(..) => {}
        }
    }

    /// Returns the move [from its other end](Move::reverse_if).
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.reverse_if(true);
        reversed
    }
}

fn ends_on_itself(path: &[Cell]) -> bool {
    path.split_last().is_some_and(|(last, earlier)| earlier.contains(last))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.cells().iter().map(Cell::to_string).collect::<Vec<_>>().join("-");
        match self {
            Self::Booster(name, Aim::None) => write!(f, "+{name}"),
            Self::Booster(name, _) => write!(f, "+{name}:{cells}"),
            Self::Swap(..) | Self::Tap(_) | Self::Path(_) => f.write_str(&cells),
        }
    }
}

fn read_cells(text: &str) -> Option<Vec<Cell>> {
    text.split('-').map(|cell| cell.parse().ok()).collect()
}

fn read_booster(text: &str) -> Option<Move> {
    let Some((name, cells)) = text.split_once(':') else {
        return Some(Move::Booster(text.parse().ok()?, Aim::None));
    };
    let aim = match read_cells(cells)?[..] {
        [cell] => Aim::Cell(cell),
        [a, b] => Aim::Swap(a, b),
        _ => return None,
    };
    Some(Move::Booster(name.parse().ok()?, aim))
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (read, help) = match text.trim_start().strip_prefix('+') {
            Some(booster) => {
                (read_booster(booster), "a booster as `+shuffle`, `+hammer:c4` or `+free_swap:c4-d4`")
            }
            None => (
                read_cells(text).map(|cells| Self::through(&cells)),
                "a swap as `c4-d4`, a tap as `c4`, a path as `c4-d4-d5`, or a booster as `+hammer:c4`",
            ),
        };
        read.ok_or_else(|| ParseError(format!("`{text}` is not a move: write {help}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_move_reads_back_from_its_notation_however_it_is_typed() {
        for text in
            ["c4", "c4-d4", "c4-d4-d5", "a1-b1-b2-a2-a1", "+shuffle", "+hammer:c4", "+free_swap:c4-d4"]
        {
            let typed = format!(" {} ", text.to_uppercase().replace('-', " - ").replace(':', ": "));
            assert_eq!(typed.parse::<Move>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn malformed_moves_are_rejected() {
        for text in
            ["", "-", "c4-", "c4--d4", "c4-d4-", "+", "+:c4", "+hammer:", "+hammer:a1-a2-a3", "hammer"]
        {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_loop_is_not_reversed() {
        let reversed = |text: &str| text.parse::<Move>().unwrap().reversed().to_string();
        assert_eq!(["a1-b1-c1", "c1-b1-b2-a2-a1-b1"].map(reversed), ["c1-b1-a1", "c1-b1-b2-a2-a1-b1"]);
    }
}
