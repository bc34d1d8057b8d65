//! Cells and grids, for every kind of puzzle.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// A place on a grid, named as in a spreadsheet: `a1` is top left. Cells sort in reading order.
///
/// ```
/// use cluefall_core::Cell;
///
/// assert_eq!("c4".parse(), Ok(Cell::new(2, 3)));
/// assert_eq!(Cell::new(26, 0).to_string(), "aa1");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub y: u8,
    /// The column, from 0 at the left.
    pub x: u8,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// Returns the cell `dx` columns right and `dy` rows down, or `None` if a coordinate would leave 0 to 255.
    #[inline]
    pub fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        let moved = |at: u8, by: i32| u8::try_from(i32::from(at).checked_add(by)?).ok();
        Some(Self::new(moved(self.x, dx)?, moved(self.y, dy)?))
    }

    /// Returns the next cell in a direction, or `None` if a coordinate would leave 0 to 255.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (dx, dy) = direction.offset();
        self.offset(dx, dy)
    }

    /// Returns the four adjacent cells, or fewer at the top and left edges. They may be off a given grid.
    #[inline]
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(direction))
    }

    /// How many columns right and rows down `other` lies.
    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> (i32, i32) {
        (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y))
    }

    /// Which way `other` lies, if it is one of the four neighbours.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        match self.offset_to(other) {
            (1, 0) => Some(Direction::Right),
            (0, 1) => Some(Direction::Down),
            (-1, 0) => Some(Direction::Left),
            (0, -1) => Some(Direction::Up),
            _ => None,
        }
    }

    /// The letters of column `x`: `a` to `z`, then `aa`, `ab` and so on.
    pub fn column_name(x: u8) -> String {
        let letter = |index: u8| char::from(b'a' + index);
        (x / 26).checked_sub(1).map(letter).into_iter().chain([letter(x % 26)]).collect()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.x), u32::from(self.y) + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().to_ascii_lowercase();
        let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_lowercase).count());
        let column =
            letters.bytes().try_fold(0u32, |n, c| n.checked_mul(26)?.checked_add((c - b'a' + 1).into()));
        let row = digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
        let from_zero = |n: Option<u32>| u8::try_from(n?.checked_sub(1)?).ok();
        from_zero(column).zip(from_zero(row)).map(|(x, y)| Self::new(x, y)).ok_or_else(|| {
            ParseError(format!(
                "`{text}` is not a cell: write a column letter and a row number, such as `c4`"
            ))
        })
    }
}

/// One of the four orthogonal directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Direction {
    /// Toward later columns.
    Right,
    /// Toward later rows.
    #[default]
    Down,
    /// Toward column `a`.
    Left,
    /// Toward row 1.
    Up,
}

impl Direction {
    /// All four, clockwise from the right.
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// One step, as columns right and rows down.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Right => (1, 0),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Up => (0, -1),
        }
    }

    /// A quarter turn clockwise.
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The opposite direction.
    pub const fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }
}

/// A rectangle of cells, written `b2:c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Area {
    first: Cell,
    last: Cell,
}

impl Area {
    /// The rectangle with these two opposite corners.
    pub fn new(a: Cell, b: Cell) -> Self {
        Self { first: Cell::new(a.x.min(b.x), a.y.min(b.y)), last: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The top left cell.
    pub const fn first(self) -> Cell {
        self.first
    }

    /// The bottom right cell.
    pub const fn last(self) -> Cell {
        self.last
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        (self.last.x - self.first.x) as usize + 1
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        (self.last.y - self.first.y) as usize + 1
    }

    /// Whether the cell is inside.
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x) && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// The cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        Cells { area: self, next: Some(self.first) }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.first, self.last)
    }
}

impl FromStr for Area {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (a, b) = text.split_once(':').unwrap_or((text, text));
        let corners = a.parse().and_then(|a| Ok(Self::new(a, b.parse()?)));
        corners.map_err(|_| {
            ParseError(format!("`{text}` is not a rectangle: write two corners, such as `b2:c3`"))
        })
    }
}

/// A value for each cell of a rectangle that starts at `a1`.
///
/// Indexing with a cell that is off the grid panics, as with a slice; [`Grid::get`] does not.
///
/// ```
/// use cluefall_core::{Cell, Grid};
///
/// let mut grid = Grid::filled(3, 2, '.');
/// grid[Cell::new(2, 0)] = '#';
/// assert_eq!(Vec::from_iter(grid.rows().map(String::from_iter)), ["..#", "..."]);
/// assert_eq!(grid.get(Cell::new(3, 0)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: u8,
    height: u8,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with one value everywhere.
    pub fn filled(width: u8, height: u8, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(width, height, |_| value.clone())
    }

    /// Builds a grid by calling `value_at` for each cell in reading order.
    pub fn from_fn(width: u8, height: u8, value_at: impl FnMut(Cell) -> T) -> Self {
        Self { width, height, values: cells(width, height).map(value_at).collect() }
    }

    /// The number of columns.
    pub const fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> u8 {
        self.height
    }

    /// Whether the cell is on the grid.
    pub const fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Returns the value at a cell, or `None` if the cell is off the grid.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.contains(cell).then(|| &self[cell])
    }

    /// Returns the value at a cell mutably, or `None` if the cell is off the grid.
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        self.contains(cell).then(|| &mut self[cell])
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<T> {
        cells(self.width, self.height)
    }

    /// The cells and their values in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> + Clone {
        self.cells().zip(&self.values)
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.values.chunks(usize::from(self.width.max(1)))
    }

    /// A grid of the same size with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, values: self.values.iter().map(convert).collect() }
    }

    fn index_of(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell} is off a grid of {} x {}", self.width, self.height);
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }
}

fn cells(width: u8, height: u8) -> impl Iterator<Item = Cell> + Clone {
    let first = Cell::new(0, 0);
    let last = Cell::new(width.saturating_sub(1), height.saturating_sub(1));
    Cells { area: Area { first, last }, next: (width > 0 && height > 0).then_some(first) }
}

/// The cells of an area in reading order. It compiles to far less code than two nested ranges.
#[derive(Clone)]
struct Cells {
    area: Area,
    next: Option<Cell>,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.next?;
        self.next = if cell.x < self.area.last.x {
            Some(Cell::new(cell.x + 1, cell.y))
        } else {
            (cell.y < self.area.last.y).then(|| Cell::new(self.area.first.x, cell.y + 1))
        };
        Some(cell)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.index_of(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.index_of(cell);
        &mut self.values[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_reads_back_from_its_name_in_either_case() {
        for cell in Area::new(Cell::new(0, 0), Cell::new(255, 255)).cells() {
            assert_eq!(cell.to_string().to_uppercase().parse(), Ok(cell));
        }
    }

    #[test]
    fn malformed_cell_names_are_rejected() {
        for text in ["", "a", "4", "a0", "4a", "a+1", "a-1", "a1b", "a257", "zzzzzzzzzzzz1", "é1"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }

    #[test]
    fn an_area_takes_any_two_opposite_corners() {
        assert_eq!("c2:b3".parse::<Area>().unwrap().to_string(), "b2:c3");
    }
}
