//! Runs, squares and drawn shapes, and the groups that they form.

use std::collections::BTreeSet;

use cluefall_core::match3::{Color, Level, Shape};
use cluefall_core::{Cell, Grid};

use super::board::{Board, Cells, Key};
use super::joined::Taken;

/// How the cells of a match lie.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Horizontal,
    Vertical,
    Shape(Shape),
}

/// Matches of one colour that share cells, or the cells of a tap or a path.
pub(crate) struct Group {
    pub key: Key,
    pub cells: Cells,
    matches: Vec<(Form, Cells)>,
}

impl Group {
    pub(crate) fn color(&self) -> Option<Color> {
        if let Key::Color(color) = self.key { Some(color) } else { None }
    }

    /// Where the shape's reward may stand; nowhere if the group lacks the shape.
    pub(crate) fn places(&self, shape: Shape) -> Cells {
        let union = |is_wanted: &dyn Fn(Form, usize) -> bool| -> Cells {
            let wanted = self.matches.iter().filter(|(form, cells)| is_wanted(*form, cells.len()));
            wanted.flat_map(|(_, cells)| cells).copied().collect()
        };
        let is_run = |form| matches!(form, Form::Horizontal | Form::Vertical);
        match shape {
            Shape::Five => union(&|form, length| is_run(form) && length >= 5),
            Shape::Four => union(&|form, length| is_run(form) && length == 4),
            Shape::Cross => {
                &union(&|form, _| form == Form::Horizontal) & &union(&|form, _| form == Form::Vertical)
            }
            Shape::Size(size) if self.cells.len() >= size.into() => self.cells.clone(),
            Shape::Size(_) => Cells::new(),
            Shape::Square | Shape::Drawn(_) => union(&|form, _| form == Form::Shape(shape)),
        }
    }

    pub(crate) fn is_vertical(&self) -> bool {
        let longest = |way| self.matches.iter().filter(|it| it.0 == way).map(|it| it.1.len()).max();
        longest(Form::Vertical) > longest(Form::Horizontal)
    }
}

/// Finds the matches of a rule set.
pub(crate) struct Matcher {
    /// Each shape but a run that is a match, in each way that it can lie.
    shapes: Vec<(Shape, Vec<(i32, i32)>)>,
}

fn fits(keys: &Grid<Option<Key>>, cell: Option<Cell>, key: Key) -> bool {
    let found = cell.and_then(|cell| *keys.get(cell)?);
    found == Some(key) || (found == Some(Key::Wild) && matches!(key, Key::Color(_)))
}

pub(crate) fn keys(board: &Board) -> Grid<Option<Key>> {
    Grid::from_fn(board.ground.width(), board.ground.height(), |cell| board.key(cell))
}

impl Matcher {
    pub(crate) fn new(level: &Level) -> Self {
        let mut shapes = Vec::new();
        for reward in &level.rules.rewards {
            let mut cells = match reward.shape {
                Shape::Square => vec![(0, 0), (1, 0), (0, 1), (1, 1)],
                Shape::Drawn(pattern) => pattern.cells().collect(),
                _ => continue,
            };
            for way in 0..8 {
                cells = cells.iter().map(|&(x, y)| if way == 4 { (y, x) } else { (-y, x) }).collect();
                cells.sort();
                let offsets = cells.iter().map(|&(x, y)| (x - cells[0].0, y - cells[0].1)).collect();
                let entry = (reward.shape, offsets);
                if !shapes.contains(&entry) {
                    shapes.push(entry);
                }
            }
        }
        Self { shapes }
    }

    /// Whether a cell is in a match.
    pub(crate) fn is_matched(&self, keys: &Grid<Option<Key>>, cell: Cell) -> bool {
        let has = |key, offsets: &[(i32, i32)]| {
            offsets
                .iter()
                .any(|&(x, y)| offsets.iter().all(|&(dx, dy)| fits(keys, cell.offset(dx - x, dy - y), key)))
        };
        let is_matched_as = |key| {
            has(key, &[(0, 0), (1, 0), (2, 0)])
                || has(key, &[(0, 0), (0, 1), (0, 2)])
                || self.shapes.iter().any(|(_, offsets)| has(key, offsets))
        };
        match keys[cell] {
            Some(Key::Wild) => Color::ALL.into_iter().map(Key::Color).any(is_matched_as),
            key => key.is_some_and(is_matched_as),
        }
    }

    /// The matches that start at a cell.
    fn matches_from(&self, keys: &Grid<Option<Key>>, cell: Cell, key: Key) -> Vec<(Form, Cells)> {
        let mut matches = Vec::new();
        for (form, dx, dy) in [(Form::Horizontal, 1, 0), (Form::Vertical, 0, 1)] {
            let run = (0..).map(|n| cell.offset(n * dx, n * dy)).take_while(|&at| fits(keys, at, key));
            if run.clone().count() >= 3 && !fits(keys, cell.offset(-dx, -dy), key) {
                matches.push((form, run.flatten().collect()));
            }
        }
        for (shape, offsets) in &self.shapes {
            let cells = offsets.iter().map(|&(dx, dy)| cell.offset(dx, dy));
            if cells.clone().all(|at| fits(keys, at, key)) {
                matches.push((Form::Shape(*shape), cells.flatten().collect()));
            }
        }
        matches
    }

    /// The tapped group or the path alone, with the runs and shapes in it.
    pub(crate) fn group_of(&self, board: &Board, taken: &Taken) -> Group {
        let key = taken.key;
        let key_at = |cell| taken.own.contains(&cell).then_some(key);
        let keys = Grid::from_fn(board.ground.width(), board.ground.height(), key_at);
        let matches = taken.own.iter().flat_map(|&cell| self.matches_from(&keys, cell, key)).collect();
        Group { key, cells: taken.own.clone(), matches }
    }

    /// The groups, in reading order.
    pub(crate) fn groups(&self, board: &Board) -> Vec<Group> {
        let keys = keys(board);
        let present: BTreeSet<Key> = keys.iter().filter_map(|(_, &key)| key).collect();
        let mut all: Vec<Group> = Vec::new();
        for key in present {
            let mut groups: Vec<Group> = Vec::new();
            let starts = keys.cells().filter(|&cell| fits(&keys, Some(cell), key));
            for found in starts.flat_map(|cell| self.matches_from(&keys, cell, key)) {
                let mut group = Group { key, cells: found.1.clone(), matches: vec![found] };
                while let Some(index) = groups.iter().position(|other| !other.cells.is_disjoint(&group.cells))
                {
                    let other = groups.remove(index);
                    group.cells.extend(other.cells);
                    group.matches.extend(other.matches);
                }
                groups.push(group);
            }
            groups.retain(|group| match key {
                Key::Wild => all.iter().all(|other| other.cells.is_disjoint(&group.cells)),
                _ => group.cells.iter().any(|&cell| keys[cell] == Some(key)),
            });
            all.append(&mut groups);
        }
        all.sort_by_key(|group| group.cells.first().copied());
        all
    }
}
