//! Bounded searches for paths through one joined group, for the input `Link`.

use super::adjacency::can_join;
use super::cell_set::Bits;
use crate::match3::{Input, Level};
use crate::{Cell, Grid, Random};

/// The fewest cells that a loop goes round.
const SHORTEST_LOOP: usize = 4;
/// Every path of a group is tried if there are no more than this many.
const MAX_PATHS_TRIED: usize = 256;
/// In a group that has more, long paths and loops are sought from about this many cells.
const STARTS: usize = 8;

/// The steps that a path can take on a level's board, and the rules for its ends.
#[derive(Clone)]
pub(super) struct PathRules {
    /// The cells that a path can go on to from each cell. It is empty unless the input is `Link`.
    next: Grid<Vec<Cell>>,
    min: usize,
    loops: bool,
}

/// A path that is being built, and the cells of its group that it has not used.
struct Search<'a> {
    rules: &'a PathRules,
    path: Vec<Cell>,
    unused: Bits,
}

/// The paths found so far, each with the cells that tell it from the others: those that it takes or, for a loop,
/// those that it encloses.
#[derive(Default)]
struct Found(Vec<((bool, Bits), Vec<Cell>)>);

impl PathRules {
    pub(super) fn new(level: &Level) -> Self {
        let (width, height) = if level.rules.input == Input::Link {
            (level.tiles.width(), level.tiles.height())
        } else {
            (0, 0)
        };
        let next = |from: Cell| {
            let around = (-1..=1).flat_map(|dy| (-1..=1).filter_map(move |dx| from.offset(dx, dy)));
            around.filter(|&to| can_join(level, from, to)).collect()
        };
        Self {
            next: Grid::from_fn(width, height, next),
            min: level.rules.min_group.into(),
            loops: level.rules.loops,
        }
    }

    /// The cells of a path, if each step is possible and no cell comes twice but to close a loop. It may be too short.
    pub(super) fn cells_of(&self, path: &[Cell]) -> Option<Bits> {
        let (&last, earlier) = path.split_last()?;
        let can_step = |pair: &[Cell]| self.next.get(pair[0]).is_some_and(|next| next.contains(&pair[1]));
        if !self.next.contains(last) || !path.windows(2).all(can_step) {
            return None;
        }
        let cells: Bits = path.iter().copied().collect();
        let expected = match earlier.iter().position(|&cell| cell == last) {
            None => path.len(),
            Some(start) if self.loops && earlier.len() - start >= SHORTEST_LOOP => earlier.len(),
            Some(_) => return None,
        };
        (cells.size() == expected).then_some(cells)
    }

    /// A path of the least legal length from `start` through `cells`, if there is one.
    pub(super) fn shortest_from(&self, cells: Bits, start: Cell) -> Option<Vec<Cell>> {
        let mut search = Search::new(self, cells, start);
        search.reach_minimum().then_some(search.path)
    }

    /// Whether a joined group of at least the least length has a path of that length.
    pub(super) fn has_path(&self, group: Bits) -> bool {
        // Any three joined cells are a path, and four may be a T.
        self.min <= 3 || group.into_iter().any(|start| self.shortest_from(group, start).is_some())
    }

    /// A random path through a group that has one. At each cell, stopping is as likely as each step.
    pub(super) fn random_path(&self, group: Bits, random: &mut Random) -> Option<Vec<Cell>> {
        let mut search = Search::new(self, group, group.nth_cell(random.below(group.size()) as u32));
        loop {
            let steps = search.steps().count();
            let endings = usize::from(search.is_long_enough()) + search.closings().count();
            let choice = random.below(steps + endings);
            let step = search.steps().nth(choice);
            if let Some(cell) = step {
                search.push(cell);
            } else if endings > 0 {
                let closing = search.closings().nth(choice - steps);
                search.path.extend(closing);
                return Some(search.path);
            } else {
                let mut starts: Vec<Cell> = group.collect();
                random.shuffle(&mut starts);
                return starts.into_iter().find_map(|start| self.shortest_from(group, start));
            }
        }
    }

    /// One path for each set of a small group's cells that a path can take. For a large group: a shortest path from
    /// each cell, and a few long paths and loops.
    pub(super) fn candidates(&self, group: Bits) -> impl Iterator<Item = Vec<Cell>> + use<> {
        let mut found = Found::default();
        let mut budget = MAX_PATHS_TRIED;
        if !group.into_iter().all(|start| Search::new(self, group, start).try_all(&mut found, &mut budget)) {
            found.0.clear();
            for path in group.filter_map(|start| self.shortest_from(group, start)) {
                found.add(&path);
            }
            for cells in [group, self.without_dead_ends(group)] {
                for start in cells.step_by(cells.size().div_ceil(STARTS).max(1)) {
                    Search::new(self, cells, start).go_far(&mut found);
                }
            }
        }
        found.0.into_iter().map(|(_, path)| path)
    }

    /// The part of a group in which a path that cannot go on is beside itself, and so may close a loop.
    fn without_dead_ends(&self, mut cells: Bits) -> Bits {
        let is_dead_end =
            |cells: Bits, cell: Cell| self.next[cell].iter().filter(|&&it| cells.has(it)).count() < 2;
        while let Some(cell) = cells.into_iter().find(|&cell| is_dead_end(cells, cell)) {
            cells.toggle(cell);
        }
        cells
    }
}

impl<'a> Search<'a> {
    fn new(rules: &'a PathRules, cells: Bits, start: Cell) -> Self {
        let mut search = Self { rules, path: Vec::with_capacity(16), unused: cells };
        search.push(start);
        search
    }

    fn push(&mut self, cell: Cell) {
        self.path.push(cell);
        self.unused.toggle(cell);
    }

    fn pop(&mut self) {
        self.path.pop().into_iter().for_each(|cell| self.unused.toggle(cell));
    }

    fn is_long_enough(&self) -> bool {
        self.path.len() >= self.rules.min
    }

    fn beside_end(&self) -> &'a [Cell] {
        &self.rules.next[self.path[self.path.len() - 1]]
    }

    /// The cells that the path can go on to.
    fn steps(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let unused = self.unused;
        self.beside_end().iter().copied().filter(move |&cell| unused.has(cell))
    }

    /// The cells of the path on which it can end as a loop, the earliest first.
    fn closings(&self) -> impl Iterator<Item = Cell> {
        let can_close = self.rules.loops && self.is_long_enough();
        let count = if can_close { self.path.len().saturating_sub(SHORTEST_LOOP - 1) } else { 0 };
        self.path[..count].iter().copied().filter(|cell| self.beside_end().contains(cell))
    }

    fn reach_minimum(&mut self) -> bool {
        self.is_long_enough()
            || self.steps().any(|cell| {
                self.push(cell);
                let has_reached = self.reach_minimum();
                if !has_reached {
                    self.pop();
                }
                has_reached
            })
    }

    /// Adds this path and all that continue it. Returns false if the budget runs out first.
    fn try_all(&mut self, found: &mut Found, budget: &mut usize) -> bool {
        let Some(rest) = budget.checked_sub(1) else { return false };
        *budget = rest;
        self.add_to(found);
        self.steps().all(|cell| {
            self.push(cell);
            let is_complete = self.try_all(found, budget);
            self.pop();
            is_complete
        })
    }

    /// Adds one long path. It takes the step with the fewest ways on, which leaves few cells cut off, but a dead end last.
    fn go_far(&mut self, found: &mut Found) {
        let ways_on = |search: &Self, cell: Cell| {
            search.rules.next[cell].iter().filter(|&&it| search.unused.has(it)).count()
        };
        while let Some(cell) = self.steps().min_by_key(|&cell| ways_on(self, cell).wrapping_sub(1)) {
            self.push(cell);
        }
        self.add_to(found);
    }

    fn add_to(&self, found: &mut Found) {
        if self.is_long_enough() {
            found.add(&self.path);
        }
        for closing in self.closings() {
            found.add(&[&self.path[..], &[closing]].concat());
        }
    }
}

impl Found {
    /// Adds a path, unless one does the same. Of two loops that do, the longer stays, since it may earn more.
    fn add(&mut self, path: &[Cell]) {
        let key =
            enclosed_by(path).map_or_else(|| (false, path.iter().copied().collect()), |cells| (true, cells));
        match self.0.iter_mut().find(|(other, _)| *other == key) {
            Some((_, other)) if other.len() < path.len() => *other = path.to_vec(),
            Some(_) => {}
            None => self.0.push((key, path.to_vec())),
        }
    }
}

/// The places inside a path's loop, if it has one: those with an odd number of the loop's steps above them.
pub(super) fn enclosed_by(path: &[Cell]) -> Option<Bits> {
    let (last, earlier) = path.split_last()?;
    let ring = &path[earlier.iter().position(|cell| cell == last)?..];
    let bottom = ring.iter().map(|cell| cell.y).max()?;
    let mut inside = Bits::default();
    for step in ring.windows(2).filter(|step| step[0].x != step[1].x) {
        let left = if step[0].x < step[1].x { step[0] } else { step[1] };
        (left.y..=bottom).for_each(|y| inside.toggle(Cell::new(left.x, y)));
    }
    Some(inside.filter(|cell| !path.contains(cell)).collect())
}
