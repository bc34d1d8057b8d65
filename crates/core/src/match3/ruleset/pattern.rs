//! A small shape that is drawn in a Rules file.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// Cells drawn as rows of `#` and `.`, up to 7 x 7.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Pattern {
    width: u8,
    height: u8,
    /// A bit for each cell, 8 to a row.
    bits: u64,
}

impl Pattern {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: u8 = 7;

    /// The pattern of this size, at most [`Pattern::MAX_SIDE`], with the cells that `is_drawn` picks by column and row.
    pub fn from_fn(width: u8, height: u8, is_drawn: impl Fn(i32, i32) -> bool) -> Self {
        let width = width.clamp(1, Self::MAX_SIDE);
        let height = height.clamp(1, Self::MAX_SIDE);
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let bits = cells.filter(|&(x, y)| is_drawn(x.into(), y.into())).map(|(x, y)| 1 << (8 * y + x)).sum();
        Self { width, height, bits }
    }

    /// Reads rows of `#` and `.`. Spaces are ignored.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, ParseError> {
        let rows: Vec<Vec<char>> =
            rows.iter().map(|row| row.as_ref().chars().filter(|c| !c.is_whitespace()).collect()).collect();
        let width = rows.first().map_or(0, Vec::len);
        if let Some(other) = rows.iter().flatten().find(|c| !matches!(c, '#' | '.')) {
            return Err(ParseError(format!("a shape is drawn with `#` and `.`, and not `{other}`")));
        }
        if rows.iter().any(|row| row.len() != width) {
            return Err(ParseError("the rows of a shape must be equally long".into()));
        }
        if width == 0 || width.max(rows.len()) > Self::MAX_SIDE.into() {
            return Err(ParseError(format!("a shape is from 1 x 1 to {0} x {0}", Self::MAX_SIDE)));
        }
        Ok(Self::from_fn(width as u8, rows.len() as u8, |x, y| rows[y as usize][x as usize] == '#'))
    }

    /// Its rows of `#` and `.`.
    pub fn rows(self) -> Vec<String> {
        let row = |y| (0..self.width.into()).map(|x| if self.contains(x, y) { '#' } else { '.' }).collect();
        (0..self.height.into()).map(row).collect()
    }

    /// Its columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// Its rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// Whether the cell at this column and row is drawn.
    pub fn contains(self, x: i32, y: i32) -> bool {
        (0..8).contains(&x) && (0..8).contains(&y) && self.bits >> (8 * y + x) & 1 == 1
    }

    /// The column and row of each drawn cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        (0..56).map(|bit| (bit % 8, bit / 8)).filter(move |&(x, y)| self.contains(x, y))
    }

    /// Each drawn cell's offset from the middle cell.
    pub fn offsets(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        self.cells().map(move |(x, y)| (x - i32::from(self.width / 2), y - i32::from(self.height / 2)))
    }

    /// Each different way to turn or mirror it, as offsets from its first cell in reading order.
    pub fn orientations(self) -> Vec<Vec<(i32, i32)>> {
        let oriented = |way: i32| {
            let turned = |(x, y): (i32, i32)| {
                let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
                (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y })
            };
            let mut cells: Vec<_> = self.cells().map(turned).collect();
            cells.sort_by_key(|&(x, y)| (y, x));
            let (first_x, first_y) = cells.first().copied().unwrap_or_default();
            cells.into_iter().map(|(x, y)| (x - first_x, y - first_y)).collect::<Vec<_>>()
        };
        let mut all: Vec<_> = (0..8).map(oriented).collect();
        all.sort();
        all.dedup();
        all
    }

    /// Whether it has three cells in a straight line.
    pub fn has_run(self) -> bool {
        let has = |x, y| self.contains(x, y);
        self.cells().any(|(x, y)| (has(x + 1, y) && has(x + 2, y)) || (has(x, y + 1) && has(x, y + 2)))
    }

    /// Whether its cells are all joined by their sides.
    pub(super) fn is_joined(self) -> bool {
        let mut reached = self.bits & self.bits.wrapping_neg();
        loop {
            let wider = (reached | reached << 1 | reached >> 1 | reached << 8 | reached >> 8) & self.bits;
            if wider == reached {
                return reached == self.bits;
            }
            reached = wider;
        }
    }
}

impl TryFrom<Vec<String>> for Pattern {
    type Error = ParseError;

    fn try_from(rows: Vec<String>) -> Result<Self, ParseError> {
        Self::from_rows(&rows)
    }
}

impl From<Pattern> for Vec<String> {
    fn from(pattern: Pattern) -> Self {
        pattern.rows()
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symmetric_shape_has_fewer_orientations() {
        let count = |rows: &[&str]| Pattern::from_rows(rows).unwrap().orientations().len();
        assert_eq!([count(&["##", "##"]), count(&["##", "#."]), count(&["##", "##", "#."])], [1, 4, 8]);
    }

    #[test]
    fn cells_that_touch_at_a_corner_are_not_joined() {
        let is_joined = |rows: &[&str]| Pattern::from_rows(rows).unwrap().is_joined();
        assert!(is_joined(&["#.#", "###"]));
        assert!(!is_joined(&["......#", "#......"]) && !is_joined(&["#.", ".#"]));
    }
}
