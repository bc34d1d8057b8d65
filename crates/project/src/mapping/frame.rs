//! A game's coordinates on one board.

use cluefall_core::Cell;
use cluefall_files::mapping::{Corner, Mapping, Order};

/// A board's size, and how a game numbers its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub width: u8,
    pub height: u8,
    /// The game's `x` and `y` at its corner.
    pub first: (i64, i64),
    /// Whether the size is that of the positions, for lack of another.
    pub is_around_positions: bool,
    corner: Corner,
    order: Order,
}

impl Frame {
    pub(super) fn new(mapping: &Mapping, width: u8, height: u8) -> Self {
        let Mapping { first, corner, order, .. } = *mapping;
        Self { width, height, first: (first, first), is_around_positions: false, corner, order }
    }

    /// Turns our column and row into steps from the game's corner, or back.
    fn flipped(&self, (x, y): (i64, i64)) -> (i64, i64) {
        let from_right = matches!(self.corner, Corner::TopRight | Corner::BottomRight);
        let from_bottom = matches!(self.corner, Corner::BottomLeft | Corner::BottomRight);
        (
            if from_right { i64::from(self.width) - 1 - x } else { x },
            if from_bottom { i64::from(self.height) - 1 - y } else { y },
        )
    }

    /// The cell at a game's `x` and `y`, if that is on the board.
    pub(super) fn cell_at(&self, (x, y): (i64, i64)) -> Option<Cell> {
        let (x, y) = self.flipped((x - self.first.0, y - self.first.1));
        Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&cell| self.contains(cell))
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The game's `x` and `y` of a cell.
    pub(super) fn position(&self, cell: Cell) -> (i64, i64) {
        let (x, y) = self.flipped((cell.x.into(), cell.y.into()));
        (x + self.first.0, y + self.first.1)
    }

    /// How many rows a grid has and how long each is, or its columns if it runs along those.
    pub(super) fn lines(&self) -> (usize, usize) {
        let (across, along) = self.in_order((self.width.into(), self.height.into()));
        (across as usize, along as usize)
    }

    /// Turns `x` and `y` into a line of a grid and the place in it.
    fn in_order(&self, (x, y): (i64, i64)) -> (i64, i64) {
        if self.order == Order::Rows { (y, x) } else { (x, y) }
    }

    /// The cell of a flat grid's entry, from 0.
    pub(super) fn cell_of_index(&self, index: i64) -> Option<Cell> {
        let length = self.lines().1 as i64;
        let (x, y) = self.in_order((index.div_euclid(length), index.rem_euclid(length)));
        self.cell_at((x + self.first.0, y + self.first.1))
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        let (line, place) = self.in_order(self.flipped((cell.x.into(), cell.y.into())));
        line as usize * self.lines().1 + place as usize
    }

    /// Every cell, in the order of a grid.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..i64::from(self.width) * i64::from(self.height)).filter_map(move |index| self.cell_of_index(index))
    }

    /// The frame of a board of another size, on which each cell has moved by `shift`. Where the game gives no size,
    /// its coordinates stay with the cells.
    pub(super) fn resized(&self, width: u8, height: u8, shift: (i32, i32)) -> Self {
        let mut frame = Self { width, height, ..*self };
        if self.is_around_positions {
            let (x, y) = self.position(Cell::new(0, 0));
            let steps = frame.flipped((shift.0.into(), shift.1.into()));
            frame.first = (x - steps.0, y - steps.1);
        }
        frame
    }
}
