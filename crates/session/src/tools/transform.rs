//! Flips, turns and symmetry, as they act on cells and directions.

use cluefall_core::{Area, Cell, Direction};

/// One of the eight ways to flip and turn a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// Rows become columns. This comes before the flips.
    pub(crate) transposes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Transform {
    /// The identity.
    pub(crate) const NONE: Self = Self { transposes: false, flips_x: false, flips_y: false };
    /// Swaps left and right.
    pub const FLIP_X: Self = Self { flips_x: true, ..Self::NONE };
    /// Swaps top and bottom.
    pub const FLIP_Y: Self = Self { flips_y: true, ..Self::NONE };
    /// A quarter turn to the right.
    pub const CLOCKWISE: Self = Self { transposes: true, ..Self::FLIP_X };
    /// A quarter turn to the left.
    pub const ANTICLOCKWISE: Self = Self { transposes: true, ..Self::FLIP_Y };
    const HALF_TURN: Self = Self { flips_y: true, ..Self::FLIP_X };

    pub(super) fn then(self, next: Self) -> Self {
        let (x, y) = next.axes((self.flips_x, self.flips_y));
        Self {
            transposes: self.transposes ^ next.transposes,
            flips_x: x ^ next.flips_x,
            flips_y: y ^ next.flips_y,
        }
    }

    /// Transforms an (x, y) pair such as a size, by swapping the two if rows become columns.
    pub(super) fn axes<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.transposes { (y, x) } else { (x, y) }
    }

    /// Whether it makes a mirror image, in which clockwise becomes anticlockwise.
    pub(crate) fn mirrors(self) -> bool {
        self.transposes ^ self.flips_x ^ self.flips_y
    }

    pub(crate) fn direction(self, direction: Direction) -> Direction {
        let (dx, dy) = self.axes(direction.offset());
        let offset = (if self.flips_x { -dx } else { dx }, if self.flips_y { -dy } else { dy });
        Direction::ALL.into_iter().find(|other| other.offset() == offset).unwrap_or(direction)
    }

    /// The name of its undo step.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::FLIP_X => "flip left to right",
            Self::FLIP_Y => "flip top to bottom",
            Self::ANTICLOCKWISE => "rotate left",
            _ => "rotate right",
        }
    }
}

/// Where the cells of a rectangle go. They may end up off the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub area: Area,
    pub transform: Transform,
    /// The column and row that the top left of the result lands on.
    pub corner: (i32, i32),
    /// Whether the way that things fall turns with the cells.
    pub turns_flow: bool,
    /// A row or a column that is inserted or removed on the way.
    pub line: Option<LineChange>,
}

/// A row or a column of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A row.
    Row,
    /// A column.
    Column,
}

/// A line that is inserted before the one at `index`, or the removal of that one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineChange {
    pub line: Line,
    pub index: u8,
    pub inserts: bool,
}

impl Line {
    /// The way in which lines of this kind follow one another.
    pub(crate) fn onward(self) -> Direction {
        if self == Self::Row { Direction::Down } else { Direction::Right }
    }

    /// The index of the line of this kind that a cell is in.
    pub(crate) fn index_of(self, cell: Cell) -> u8 {
        if self == Self::Row { cell.y } else { cell.x }
    }
}

impl LineChange {
    /// How much it adds to the width and the height.
    fn growth(self) -> (i32, i32) {
        if self.inserts { self.line.onward() } else { self.line.onward().opposite() }.offset()
    }

    /// Where a cell goes, unless it is removed.
    pub(crate) fn cell(self, cell: Cell) -> Option<Cell> {
        let (dx, dy) = self.growth();
        match self.line.index_of(cell) {
            index if index < self.index => Some(cell),
            index => cell.offset(dx, dy).filter(|_| self.inserts || index > self.index),
        }
    }
}

impl Placement {
    pub(super) fn new(area: Area, transform: Transform, corner: (i32, i32)) -> Self {
        Self { area, transform, corner, turns_flow: true, line: None }
    }

    /// Returns the placement that leaves a whole board where it is.
    pub(crate) fn whole(board: (u8, u8)) -> Self {
        Self::new(whole(board), Transform::NONE, (0, 0))
    }

    pub(super) fn size(self) -> (i32, i32) {
        let (dx, dy) = self.line.map_or((0, 0), LineChange::growth);
        self.transform.axes((self.area.width() as i32 + dx, self.area.height() as i32 + dy))
    }

    /// Where a cell of the rectangle goes, unless that is left of the board or above it.
    pub(crate) fn cell(self, cell: Cell) -> Option<Cell> {
        let first = self.area.contains(cell).then(|| self.area.first())?;
        let cell = self.line.map_or(Some(cell), |line| line.cell(cell))?;
        let (width, height) = self.size();
        let (x, y) = self.transform.axes((i32::from(cell.x - first.x), i32::from(cell.y - first.y)));
        let x = if self.transform.flips_x { width - 1 - x } else { x };
        let y = if self.transform.flips_y { height - 1 - y } else { y };
        Cell::new(0, 0).offset(self.corner.0 + x, self.corner.1 + y)
    }

    /// The cells that the result covers on a board of this size.
    pub(crate) fn covered(self, board: (u8, u8)) -> Option<Area> {
        let span = |start: i32, length: i32, side: u8| {
            let (first, last) = (start.max(0), (start + length).min(side.into()) - 1);
            (first <= last).then_some((first as u8, last as u8))
        };
        let (x, y) =
            (span(self.corner.0, self.size().0, board.0)?, span(self.corner.1, self.size().1, board.1)?);
        Some(Area::new(Cell::new(x.0, y.0), Cell::new(x.1, y.1)))
    }
}

/// All the cells of a board of this size.
pub(super) fn whole((width, height): (u8, u8)) -> Area {
    Area::new(Cell::new(0, 0), Cell::new(width.saturating_sub(1), height.saturating_sub(1)))
}

/// How a stroke is mirrored or rotated about the middle of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BrushSymmetry {
    /// No symmetry.
    #[default]
    None,
    /// Mirrored left and right.
    LeftRight,
    /// Mirrored top and bottom.
    TopBottom,
    /// Mirrored both ways.
    BothMirrors,
    /// Turned by half a turn.
    HalfTurn,
    /// Turned by each quarter turn. On a board that is not square, only the half turn fits.
    QuarterTurns,
}

impl BrushSymmetry {
    /// Returns a placement for each copy of a stroke. The original comes last, so that it wins where they
    /// overlap.
    pub(super) fn placements(self, board: (u8, u8)) -> impl Iterator<Item = Placement> {
        let images: &[Transform] = match self {
            Self::None => &[],
            Self::LeftRight => &[Transform::FLIP_X],
            Self::TopBottom => &[Transform::FLIP_Y],
            Self::BothMirrors => &[Transform::HALF_TURN, Transform::FLIP_Y, Transform::FLIP_X],
            Self::QuarterTurns if board.0 == board.1 => {
                &[Transform::CLOCKWISE, Transform::HALF_TURN, Transform::ANTICLOCKWISE]
            }
            Self::HalfTurn | Self::QuarterTurns => &[Transform::HALF_TURN],
        };
        images
            .iter()
            .copied()
            .chain([Transform::NONE])
            .map(move |it| Placement::new(whole(board), it, (0, 0)))
    }

    /// Returns a cell and its symmetric copies on a board of this size, each with its transform.
    pub fn images(self, board: (u8, u8), cell: Cell) -> impl Iterator<Item = (Cell, Transform)> {
        self.placements(board).filter_map(move |placement| Some((placement.cell(cell)?, placement.transform)))
    }

    /// Returns these cells and all their symmetric copies.
    pub fn spread(self, board: (u8, u8), cells: &[Cell]) -> Vec<Cell> {
        self.placements(board).flat_map(|it| cells.iter().filter_map(move |&cell| it.cell(cell))).collect()
    }
}
