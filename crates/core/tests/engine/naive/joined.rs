//! The groups that taps and paths take, and the specials that touch.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Color, Input, Move, Role};

use super::board::{Cells, Key};
use super::state::Naive;

/// What a tap or a path takes.
pub(crate) struct Taken {
    pub key: Key,
    /// The cells whose shapes count: all of a tapped group, or the path.
    pub own: Cells,
    /// Those, and what a loop adds.
    pub cells: Cells,
    /// The tapped cell, or the path's last.
    pub last: Cell,
    /// The closed part of a loop, in order.
    pub ring: Vec<Cell>,
}

impl Taken {
    /// Whether a ray to the right from a cell crosses the ring an odd number of times.
    pub(crate) fn encloses(&self, cell: Cell) -> bool {
        let sides = self.ring.iter().zip(self.ring.iter().cycle().skip(1));
        let crosses = |&(a, b): &(&Cell, &Cell)| a.y != b.y && a.min(b).y == cell.y && a.min(b).x > cell.x;
        !self.ring.contains(&cell) && sides.filter(crosses).count() % 2 == 1
    }
}

impl Naive {
    /// The cells that could be joined to one, whatever they hold.
    pub(crate) fn touching(&self, cell: Cell) -> Vec<Cell> {
        let level = &self.level;
        let is_free = |a, corner, b| !level.has_wall(a, corner) && !level.has_wall(corner, b);
        let touches = |&other: &Cell| match cell.direction_to(other) {
            Some(_) => !level.has_wall(cell, other),
            None => {
                let corners = [Cell::new(cell.x, other.y), Cell::new(other.x, cell.y)];
                level.rules.diagonals && corners.into_iter().any(|corner| is_free(cell, corner, other))
            }
        };
        let around = (0..9).filter_map(|index| cell.offset(index % 3 - 1, index / 3 - 1));
        around.filter(|&other| other != cell && self.board.has_cell(other)).filter(touches).collect()
    }

    /// A cell, and all that can be reached from it through wanted cells that touch.
    fn spread(&self, start: Cell, is_wanted: impl Fn(Cell) -> bool) -> Cells {
        let mut cells = Cells::from([start]);
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            pending.extend(self.touching(cell).into_iter().filter(|&it| is_wanted(it) && cells.insert(it)));
        }
        cells
    }

    fn matches_as(&self, cell: Cell, key: Key) -> bool {
        let found = self.board.key(cell);
        found == Some(key) || (found == Some(Key::Wild) && matches!(key, Key::Color(_)))
    }

    /// The largest group that has a cell, however small that is.
    pub(crate) fn group_at(&self, cell: Cell) -> Option<(Key, Cells)> {
        let group = |key| (key, self.spread(cell, |other| self.matches_as(other, key)));
        let own = group(self.board.key(cell)?);
        if own.0 != Key::Wild {
            return Some(own);
        }
        let colored = Color::ALL.into_iter().map(|color| group(Key::Color(color)));
        colored.filter(|it| it.1 != own.1).rev().max_by_key(|it| it.1.len()).or(Some(own))
    }

    /// Each group once, with the cell at which it is listed.
    pub(crate) fn joined_groups(&self) -> Vec<(Cell, Cells)> {
        let mut listed = Cells::new();
        let mut groups = Vec::new();
        for cell in self.board.cells() {
            if listed.contains(&cell) {
                continue;
            }
            let Some((key, cells)) = self.group_at(cell) else { continue };
            if self.board.key(cell) == Some(key) {
                listed.extend(cells.iter().filter(|&&it| self.board.key(it) == Some(key)));
                groups.push((cell, cells));
            }
        }
        groups.retain(|group| group.1.len() >= self.level.rules.min_group.into());
        groups
    }

    /// What some cells would take if they were long enough to be a path.
    pub(crate) fn linked(&self, path: &[Cell]) -> Option<Taken> {
        let (&last, rest) = path.split_last()?;
        let keys: BTreeSet<Key> = path.iter().map(|&cell| self.board.key(cell)).collect::<Option<_>>()?;
        let key = *keys.first()?;
        let ring = rest.iter().position(|&cell| cell == last).map_or(&[][..], |index| &rest[index..]);
        let is_path = Cells::from_iter(rest.iter().copied()).len() == rest.len()
            && path.windows(2).all(|step| self.touching(step[0]).contains(&step[1]))
            && path.iter().all(|&cell| self.matches_as(cell, key))
            && (ring.is_empty() || (self.level.rules.loops && ring.len() >= 4));
        let own = Cells::from_iter(path.iter().copied());
        let mut cells = own.clone();
        if is_path && !ring.is_empty() && key != Key::Wild {
            cells.extend(self.board.select(|cell| self.board.key(cell) == Some(key)));
        }
        is_path.then(|| Taken { key, own, cells, last, ring: ring.into() })
    }

    /// What a move takes, if it is a legal tap on a group or a legal path.
    pub(crate) fn taken_by(&self, chosen: &Move) -> Option<Taken> {
        let taken = match (self.level.rules.input, chosen) {
            (Input::Collapse, &Move::Tap(last)) => {
                let (key, cells) = self.group_at(last)?;
                Taken { key, own: cells.clone(), cells, last, ring: Vec::new() }
            }
            (Input::Link, Move::Swap(..) | Move::Path(_)) => self.linked(&chosen.cells())?,
            _ => return None,
        };
        (taken.own.len() >= self.level.rules.min_group.into()).then_some(taken)
    }

    /// Calls `visit` with each path of up to `longest` cells that starts with `path`, until it returns true.
    pub(crate) fn any_path(
        &self,
        path: &mut Vec<Cell>,
        longest: usize,
        visit: &mut dyn FnMut(&Taken) -> bool,
    ) -> bool {
        let Some(taken) = self.linked(path) else { return false };
        if visit(&taken) {
            return true;
        }
        let goes_on = taken.ring.is_empty() && path.len() < longest;
        goes_on
            && self.touching(taken.last).into_iter().any(|next| {
                path.push(next);
                let is_found = self.any_path(path, longest, visit);
                path.pop();
                is_found
            })
    }

    /// Whether a group has a path that is long enough.
    pub(crate) fn has_path(&self, group: &Cells) -> bool {
        let least = self.level.rules.min_group.into();
        let mut is_enough = |taken: &Taken| taken.own.len() == least && taken.own.is_subset(group);
        group.iter().any(|&start| self.any_path(&mut vec![start], least, &mut is_enough))
    }

    /// The specials that a tap on one plays.
    pub(crate) fn touching_specials(&self, tapped: Cell) -> Cells {
        self.spread(tapped, |cell| self.board.has_uncovered(cell, Role::Special))
    }
}
