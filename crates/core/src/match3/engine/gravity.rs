//! A level's paths, compiled to a few shifts of the whole board.

use fearless_simd::Simd;

use super::cell_set::CellSet;
use crate::match3::{Goal, Input, Level, Link, Motion, Paths};
use crate::{Cell, Grid};

/// All the links that share one offset, which one shift of the board can follow together.
#[derive(Clone, Copy)]
pub(super) struct Shift<S: Simd> {
    pub(super) sources: CellSet<S>,
    pub(super) dx: i32,
    pub(super) dy: i32,
}

impl<S: Simd> Shift<S> {
    /// Returns the destinations of the sources among `cells`.
    #[inline(always)]
    pub(super) fn destinations_of(&self, cells: CellSet<S>) -> CellSet<S> {
        (cells & self.sources).shifted(self.dx, self.dy)
    }

    /// The sources that lead to `cells`.
    #[inline(always)]
    pub(super) fn sources_of(&self, cells: CellSet<S>) -> CellSet<S> {
        cells.shifted(-self.dx, -self.dy) & self.sources
    }
}

/// A level's spawners, exits, falls and slides, as cell sets.
#[derive(Clone)]
pub(super) struct Gravity<S: Simd> {
    pub(super) spawners: CellSet<S>,
    pub(super) exits: CellSet<S>,
    /// The falls. Where several lead to one cell, the first wins: the one from the earliest cell in reading order.
    pub(super) falls: Vec<Shift<S>>,
    /// The slides, ordered like `falls`.
    pub(super) slides: Vec<Shift<S>>,
    pub(super) portals: CellSet<S>,
    /// The cells whose fall leads to the cell below. A stack of them is followed at once, and not a cell at a time.
    one_down: CellSet<S>,
    /// Set when every fall and slide leads down, as in most levels: a whole column is then one addition.
    pub(super) straight_down: Option<StraightDown<S>>,
    /// Whether anything can ever slide.
    pub(super) has_slides: bool,
    /// How many hits it takes to bring a deliverable from each cell to an exit.
    pub(super) steps_to_exit: Grid<u8>,
}

/// The masks for the fast path, in which every fall and slide leads down.
#[derive(Clone, Copy)]
pub(super) struct StraightDown<S: Simd> {
    /// The cells that have a fall.
    pub(super) open: CellSet<S>,
    /// The cells that a fall leads to.
    pub(super) entered: CellSet<S>,
    /// The holes that a fall crosses.
    pub(super) bridges: CellSet<S>,
    pub(super) slide_right: CellSet<S>,
    pub(super) slide_left: CellSet<S>,
}

fn offset(link: &Link) -> (i32, i32) {
    link.from.offset_to(link.to)
}

fn shifts<S: Simd>(simd: S, links: &[Link]) -> Vec<Shift<S>> {
    let mut shifts: Vec<Shift<S>> = Vec::new();
    for link in links {
        let (dx, dy) = offset(link);
        let source = CellSet::single(simd, link.from);
        match shifts.binary_search_by(|shift| (dy, dx).cmp(&(shift.dy, shift.dx))) {
            Ok(index) => shifts[index].sources |= source,
            Err(index) => shifts.insert(index, Shift { sources: source, dx, dy }),
        }
    }
    shifts
}

fn steps_to_exit(level: &Level, paths: &Paths) -> Grid<u8> {
    // The cost of a swap, against 1 for a fall: a fall needs any hit below it, and a swap needs a suitable match.
    const SWAP: u8 = 4;
    let mut steps = level.tiles.map(|_| u8::MAX);
    if !level.goals.iter().any(|goal| matches!(goal, Goal::Deliver(..))) {
        return steps;
    }
    let mut edges: Vec<(Cell, Cell, u8)> = paths.falls.iter().map(|link| (link.from, link.to, 1)).collect();
    for from in level.cells().filter(|_| level.rules.input == Input::Swap) {
        edges.extend(
            from.neighbors()
                .filter(|&to| level.has_cell(to) && !level.has_wall(from, to))
                .map(|to| (from, to, SWAP)),
        );
    }
    for &exit in &paths.exits {
        steps[exit] = 0;
    }
    loop {
        let mut has_changed = false;
        for &(from, to, cost) in edges.iter().rev() {
            let via_edge = steps[to].saturating_add(cost);
            has_changed |= via_edge < steps[from];
            steps[from] = steps[from].min(via_edge);
        }
        if !has_changed {
            return steps;
        }
    }
}

impl<S: Simd> Gravity<S> {
    /// `may_block` says whether the level has anything that can stop a fall.
    pub(super) fn new(simd: S, level: &Level, paths: &Paths, may_block: bool) -> Self {
        let sources = |links: &[Link], keep: &dyn Fn(&Link) -> bool| {
            CellSet::of(simd, links.iter().filter(|link| keep(link)).map(|link| link.from))
        };
        let falls_down = |link: &Link| link.motion == Motion::Fall && matches!(offset(link), (0, 1..));
        let is_straight_down =
            paths.falls.iter().all(falls_down) && paths.slides.iter().all(|link| offset(link).1 == 1);
        let crossed = |link: &Link| {
            (link.from.y + 1..link.to.y).map({
                let x = link.from.x;
                move |y| Cell::new(x, y)
            })
        };
        let mut gravity = Self {
            has_slides: false,
            steps_to_exit: steps_to_exit(level, paths),
            spawners: CellSet::of(simd, paths.spawners.iter().copied()),
            exits: CellSet::of(simd, paths.exits.iter().copied()),
            falls: shifts(simd, &paths.falls),
            slides: shifts(simd, &paths.slides),
            portals: sources(&paths.falls, &|link| link.motion == Motion::Portal),
            one_down: sources(&paths.falls, &|link| offset(link) == (0, 1)),
            straight_down: is_straight_down.then(|| StraightDown {
                open: sources(&paths.falls, &|_| true),
                entered: CellSet::of(simd, paths.falls.iter().map(|link| link.to)),
                bridges: CellSet::of(simd, paths.falls.iter().flat_map(crossed)),
                slide_right: sources(&paths.slides, &|link| offset(link).0 == 1),
                slide_left: sources(&paths.slides, &|link| offset(link).0 == -1),
            }),
        };
        let cells = CellSet::of(simd, level.cells());
        let unreached = cells - gravity.spawners - gravity.downstream(gravity.spawners, cells);
        gravity.has_slides = !gravity.slides.is_empty() && (may_block || unreached.any());
        gravity
    }

    /// Returns the things among `loose` that fall in this tick, each into a cell that is empty or being vacated.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn falling(&self, loose: CellSet<S>, empty: CellSet<S>) -> CellSet<S> {
        if let Some(straight_down) = &self.straight_down {
            return ((loose & straight_down.open) | straight_down.bridges).stacked_on(empty)
                - straight_down.bridges;
        }
        let none = CellSet::none(loose.simd());
        let mut first_in_line = none;
        let mut claimed = none;
        for shift in &self.falls {
            first_in_line |= loose & shift.sources_of(!claimed);
            claimed |= shift.destinations_of(loose);
        }
        let mut falling = none;
        let mut vacated = empty;
        while vacated.any() {
            let stacked = ((first_in_line & self.one_down) - falling).stacked_on(vacated);
            falling |= stacked;
            vacated |= stacked;
            let mut next = none;
            for shift in &self.falls {
                next |= shift.sources_of(vacated);
            }
            vacated = (next & first_in_line) - falling;
            falling |= vacated;
        }
        falling
    }

    /// The cells that the falls of `cells` lead to.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn next_cells(&self, cells: CellSet<S>) -> CellSet<S> {
        let mut next = CellSet::none(cells.simd());
        for shift in &self.falls {
            next |= shift.destinations_of(cells);
        }
        next
    }

    /// The cells of `through` that falls from `starts` reach without leaving `through`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn downstream(&self, starts: CellSet<S>, through: CellSet<S>) -> CellSet<S> {
        if let Some(straight_down) = &self.straight_down {
            return ((through & straight_down.entered) | straight_down.bridges).hanging_from(starts)
                - straight_down.bridges;
        }
        let none = CellSet::none(starts.simd());
        let mut reached = none;
        let mut front = starts;
        while front.any() {
            let hanging = (through & self.one_down.down()).hanging_from(front);
            reached |= hanging;
            front = (self.next_cells(front | hanging) & through) - reached;
            reached |= front;
        }
        reached
    }
}
