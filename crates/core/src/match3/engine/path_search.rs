//! Bounded searches for paths through one joined group, for the input `Link`.

use super::cell_set::Bits;
use crate::match3::{Input, Level, Move};
use crate::{Cell, Grid, Random};

/// Every path of a group is tried if there are no more than this many.
const MAX_PATHS_TRIED: usize = 256;
/// In a group that has more, long paths and loops are sought from about this many cells.
const STARTS: usize = 8;

/// The steps that a path can take on a level's board, and the rules for its ends.
#[derive(Clone)]
pub(super) struct PathRules {
    /// The cells that a path can go on to from each cell, as a list and as a set. It is empty unless the input is `Link`.
    next: Grid<(Vec<Cell>, Bits)>,
    min: usize,
    loops: bool,
}

/// A path that is being built, and the cells of its group that it has not used.
struct Search<'a> {
    rules: &'a PathRules,
    path: Vec<Cell>,
    group: Bits,
    unused: Bits,
}

/// The list of moves to which a group's paths are added.
struct Found<'a> {
    moves: &'a mut Vec<Move>,
    /// For each of this group's open paths, the cells that it takes.
    open: Vec<Bits>,
    /// For each of its loops: the cells that it encloses, its length, and its index in `moves`.
    loops: Vec<(Bits, usize, usize)>,
}

impl PathRules {
    pub(super) fn new(level: &Level) -> Self {
        let (width, height) = if level.rules.input == Input::Link {
            (level.tiles.width(), level.tiles.height())
        } else {
            (0, 0)
        };
        let next = |from: Cell| {
            let around = (-1..=1).flat_map(|dy| (-1..=1).filter_map(move |dx| from.offset(dx, dy)));
            let cells: Vec<Cell> = around.filter(|&to| level.can_join(from, to)).collect();
            (cells.clone(), cells.into_iter().collect())
        };
        Self {
            next: Grid::from_fn(width, height, next),
            min: level.rules.min_group.into(),
            loops: level.rules.loops,
        }
    }

    /// The cells of a path, if each step is possible and no cell comes twice but to close a loop. It may be too short.
    pub(super) fn cells_of(&self, path: &[Cell]) -> Option<Bits> {
        let mut cells = Bits::default();
        let mut allowed = None;
        for (index, &cell) in path.iter().enumerate() {
            let (_, next) = self.next.get(cell)?;
            if !allowed.replace(next).is_none_or(|allowed| allowed.has(cell)) {
                return None;
            }
            if cells.has(cell) {
                let closes = index + 1 == path.len()
                    && path[..index.saturating_sub(Move::SHORTEST_LOOP - 1)].contains(&cell);
                return (self.loops && closes).then_some(cells);
            }
            cells.toggle(cell);
        }
        (!path.is_empty()).then_some(cells)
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
                let closing = search.closings().nth(choice - steps).map(|index| search.path[index]);
                search.path.extend(closing);
                return Some(search.path);
            } else {
                let mut starts: Vec<Cell> = group.collect();
                random.shuffle(&mut starts);
                return starts.into_iter().find_map(|start| self.shortest_from(group, start));
            }
        }
    }

    /// Adds one path for each set of a small group's cells that a path can take. For a large group: a shortest path from
    /// each cell, and a few long paths and loops.
    pub(super) fn list_candidates(&self, groups: impl Iterator<Item = Bits>, moves: &mut Vec<Move>) {
        let mut found = Found { moves, open: Vec::with_capacity(64), loops: Vec::new() };
        let mut search = Search::new(self, Bits::default(), Cell::new(0, 0));
        for group in groups {
            let listed = found.moves.len();
            found.forget_from(listed);
            if search.add_all(group, &mut found) {
                continue;
            }
            found.forget_from(listed);
            for start in group {
                search.restart(group, start);
                if search.reach_minimum() {
                    found.add_open(&search);
                }
            }
            for cells in [group, self.without_dead_ends(group)] {
                for start in cells.step_by(cells.size().div_ceil(STARTS).max(1)) {
                    search.restart(cells, start);
                    search.go_far(&mut found);
                }
            }
        }
    }

    /// The part of a group in which a path that cannot go on is beside itself, and so may close a loop.
    fn without_dead_ends(&self, mut cells: Bits) -> Bits {
        let is_dead_end = |cells: Bits, cell: Cell| self.next[cell].1.shared_with(cells).size() < 2;
        while let Some(cell) = cells.into_iter().find(|&cell| is_dead_end(cells, cell)) {
            cells.toggle(cell);
        }
        cells
    }
}

impl<'a> Search<'a> {
    fn new(rules: &'a PathRules, cells: Bits, start: Cell) -> Self {
        let mut search = Self { rules, path: Vec::with_capacity(16), group: cells, unused: cells };
        search.push(start);
        search
    }

    fn restart(&mut self, cells: Bits, start: Cell) {
        self.path.clear();
        self.group = cells;
        self.unused = cells;
        self.push(start);
    }

    fn used(&self) -> Bits {
        self.group.without(self.unused)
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
        &self.rules.next[self.path[self.path.len() - 1]].0
    }

    /// The cells that the path can go on to.
    fn steps(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let unused = self.unused;
        self.beside_end().iter().copied().filter(move |&cell| unused.has(cell))
    }

    /// The indexes of the cells of the path on which it can end as a loop, the earliest first.
    fn closings(&self) -> impl Iterator<Item = usize> {
        let can_close = self.rules.loops && self.is_long_enough();
        let count = if can_close { self.path.len().saturating_sub(Move::SHORTEST_LOOP - 1) } else { 0 };
        let (_, beside_end) = &self.rules.next[self.path[self.path.len() - 1]];
        (0..count).filter(|&index| beside_end.has(self.path[index]))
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

    /// Calls `visit` with this path and each that continues it, until it returns false. Returns whether it never did.
    fn visit_onward(&mut self, visit: &mut impl FnMut(&Self) -> bool) -> bool {
        if !visit(self) {
            return false;
        }
        for &cell in self.beside_end() {
            if self.unused.has(cell) {
                self.push(cell);
                if !self.visit_onward(visit) {
                    return false;
                }
                self.pop();
            }
        }
        true
    }

    /// Adds every path of a joined group. Returns false, having added only some, if there are over [`MAX_PATHS_TRIED`].
    fn add_all(&mut self, group: Bits, found: &mut Found<'_>) -> bool {
        let mut count = 0;
        let mut earlier_starts = Bits::default();
        // A group has a path from each cell to each, so a large one has too many.
        group.size().pow(2) <= MAX_PATHS_TRIED
            && group.into_iter().all(|start| {
                self.restart(group, start);
                earlier_starts.toggle(start);
                self.visit_onward(&mut |search| {
                    if search.is_long_enough() {
                        // A path that ends on an earlier start has been found from that end.
                        if !earlier_starts.has(search.path[search.path.len() - 1]) {
                            found.add_open(search);
                        }
                        found.add_loops(search);
                    }
                    count += 1;
                    count <= MAX_PATHS_TRIED
                })
            })
    }

    /// Adds one long path. It takes the step with the fewest ways on, which leaves few cells cut off, but a dead end last.
    fn go_far(&mut self, found: &mut Found<'_>) {
        let ways_on = |search: &Self, cell: Cell| search.rules.next[cell].1.shared_with(search.unused).size();
        while let Some(cell) = self.steps().min_by_key(|&cell| ways_on(self, cell).wrapping_sub(1)) {
            self.push(cell);
        }
        if self.is_long_enough() {
            found.add_open(self);
            found.add_loops(self);
        }
    }
}

impl Found<'_> {
    /// Drops the moves from this index on, and starts a group afresh.
    fn forget_from(&mut self, index: usize) {
        self.moves.truncate(index);
        self.open.clear();
        self.loops.clear();
    }

    /// Adds a path as it is, unless another takes the same cells.
    fn add_open(&mut self, search: &Search<'_>) {
        let cells = search.used();
        if !self.open.contains(&cells) {
            self.open.push(cells);
            self.moves.push(Move::through(&search.path));
        }
    }

    /// Adds each loop that a path can close. Of two that enclose the same cells the longer stays, since it may earn more.
    fn add_loops(&mut self, search: &Search<'_>) {
        let path = &search.path[..];
        for start in search.closings() {
            let enclosed = inside_ring(&path[start..]).without(search.used());
            let closed = || Move::Path(path.iter().chain([&path[start]]).copied().collect());
            match self.loops.iter_mut().find(|(other, ..)| *other == enclosed) {
                Some((_, length, index)) if *length < path.len() => {
                    *length = path.len();
                    self.moves[*index] = closed();
                }
                Some(_) => {}
                None => {
                    self.loops.push((enclosed, path.len(), self.moves.len()));
                    self.moves.push(closed());
                }
            }
        }
    }
}

/// The places inside a path's loop, if it has one, other than the path's own.
pub(super) fn enclosed_by(path: &[Cell]) -> Option<Bits> {
    let (last, earlier) = path.split_last()?;
    let ring = &earlier[earlier.iter().position(|cell| cell == last)?..];
    Some(inside_ring(ring).without(earlier.iter().copied().collect()))
}

/// The places with an odd number of a ring's steps above them. Some of the ring's own cells are among them.
fn inside_ring(ring: &[Cell]) -> Bits {
    let mut inside = Bits::default();
    let Some(mut from) = ring.last() else { return inside };
    for to in ring {
        if from.x != to.x {
            inside.toggle_downward(if from.x < to.x { *from } else { *to });
        }
        from = to;
    }
    inside
}
