//! The geometry of joined groups and loops, for the inputs `Collapse` and `Link`.

use super::cells::Cells;
use crate::Grid;
use crate::match3::{BombShape, Color, Level, Move};

/// For each cell, those that a group or a path can go on to.
pub(super) struct Joins(Grid<Cells>);

impl Joins {
    pub(super) fn of(level: &Level) -> Self {
        Self(Grid::from_fn(level.tiles.width(), level.tiles.height(), |from| {
            let around = Cells::of(from).grown(BombShape::Square(1));
            around.iter().filter(|&to| level.can_join(from, to)).collect()
        }))
    }

    /// Splits cells into the groups that they would form if they all had one colour.
    pub(super) fn groups(&self, mut cells: Cells) -> Vec<Cells> {
        let mut groups = Vec::new();
        while let Some(first) = cells.iter().next() {
            let mut group = Cells::default();
            let mut front = Cells::of(first);
            while front.any() {
                group |= front;
                front = (front.iter().map(|cell| self.0[cell]).collect::<Cells>() & cells) - group;
            }
            cells = cells - group;
            groups.push(group);
        }
        groups
    }

    /// Whether a group may have a loop: it has as many joins as cells, so it is no tree.
    pub(super) fn may_have_loop(&self, group: Cells) -> bool {
        let join_ends: u32 = group.iter().map(|cell| (self.0[cell] & group).count()).sum();
        group.count() as usize >= Move::SHORTEST_LOOP && join_ends >= 2 * group.count()
    }

    /// The places that a loop through painted pieces of one colour may enclose.
    pub(super) fn inside_painted_loops(&self, level: &Level) -> Cells {
        let painted =
            |color| level.cells().filter(|&cell| level.tiles[cell].thing.color() == Some(color)).collect();
        let groups = Color::ALL.into_iter().flat_map(|color| self.groups(painted(color)));
        groups.filter(|&group| self.may_have_loop(group)).map(inside).collect()
    }
}

/// The places that a loop within a group may enclose: those that have a cell of it on all four sides.
pub(super) fn inside(group: Cells) -> Cells {
    let beyond = |step| group.shifted(step).rays(step);
    beyond((1, 0)) & beyond((-1, 0)) & beyond((0, 1)) & beyond((0, -1))
}
