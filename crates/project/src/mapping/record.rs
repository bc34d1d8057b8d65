//! An entry of a grid or a list in a studio's file, in Cluefall's terms.

use cluefall_core::match3::{Level, Thing};
use cluefall_core::{Area, Cell};

use super::marks::Mark;

/// One entry. Which fields it uses depends on its section.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Record {
    /// Its cell; for a rectangle, the top left one.
    pub cell: Option<Cell>,
    pub to: Option<Cell>,
    pub size: Option<(u8, u8)>,
    /// The game's id. In a record to write, `None` leaves the choice to the writer.
    pub id: Option<String>,
    pub marks: Vec<Mark>,
    /// Its count, its weight, or its chance from 0 to 1.
    pub amount: Option<f64>,
    pub every: Option<u32>,
    pub cap: Option<u32>,
    /// The key of a spawner table.
    pub table: String,
    pub cells: Vec<Record>,
    pub things: Vec<Record>,
    /// Whether it is at a cell that a smaller board no longer has.
    pub is_cut_off: bool,
}

impl Record {
    pub(super) fn at(cell: Cell) -> Self {
        Self { cell: Some(cell), ..Self::default() }
    }

    pub(super) fn of_thing(level: &Level, thing: Thing, amount: Option<f64>) -> Self {
        Self { marks: vec![Mark::of_thing(level, thing)], amount, ..Self::default() }
    }

    pub(super) fn of_cells<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        Self { cells: cells.into_iter().copied().map(Self::at).collect(), ..Self::default() }
    }

    pub(super) fn thing(&self) -> Option<Thing> {
        self.marks.first()?.thing()
    }

    /// Its own cell and those that it lists.
    pub(super) fn all_cells(&self) -> impl Iterator<Item = Cell> {
        self.cell.into_iter().chain(self.cells.iter().filter_map(|it| it.cell))
    }

    pub(super) fn area(&self) -> Option<Area> {
        let (width, height) = self.size?;
        Some(Area::new(self.cell?, self.cell?.offset(i32::from(width) - 1, i32::from(height) - 1)?))
    }

    /// Whether it says the same as another, whatever their ids.
    pub(super) fn means_the_same(&self, other: &Self) -> bool {
        let are_alike = |ours: &[Self], theirs: &[Self]| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.means_the_same(b))
        };
        let values = |it: &Self| (it.cell, it.to, it.size, it.amount, it.every, it.cap);
        values(self) == values(other)
            && (&self.marks, &self.table) == (&other.marks, &other.table)
            && are_alike(&self.cells, &other.cells)
            && are_alike(&self.things, &other.things)
    }

    /// Moves its cells. Where `moved` gives none for one, that is cut off.
    pub(super) fn shift(&mut self, moved: &impl Fn(Cell) -> Option<Cell>) {
        for cell in [&mut self.cell, &mut self.to] {
            self.is_cut_off |= cell.is_some_and(|cell| moved(cell).is_none());
            *cell = cell.and_then(moved);
        }
        self.cells.iter_mut().for_each(|it| it.shift(moved));
    }
}
