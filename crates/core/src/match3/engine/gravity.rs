//! A level's paths, compiled to a few shifts of the whole board.

use std::collections::BTreeMap;

use fearless_simd::Simd;

use super::cell_set::CellSet;
use crate::Cell;
use crate::match3::{Link, Motion, Paths};

/// All the links that have one offset.
#[derive(Clone, Copy)]
pub(super) struct Step<S: Simd> {
    pub(super) sources: CellSet<S>,
    pub(super) dx: i32,
    pub(super) dy: i32,
}

impl<S: Simd> Step<S> {
    /// Where the sources among `cells` lead.
    #[inline(always)]
    pub(super) fn from(&self, cells: CellSet<S>) -> CellSet<S> {
        (cells & self.sources).shifted(self.dx, self.dy)
    }

    /// The sources that lead to `cells`.
    #[inline(always)]
    pub(super) fn to(&self, cells: CellSet<S>) -> CellSet<S> {
        cells.shifted(-self.dx, -self.dy) & self.sources
    }
}

#[derive(Clone)]
pub(super) struct Gravity<S: Simd> {
    pub(super) spawners: CellSet<S>,
    pub(super) exits: CellSet<S>,
    /// Where several lead to one cell, the first wins: the one from the earliest cell in reading order.
    pub(super) falls: Vec<Step<S>>,
    /// In the same order.
    pub(super) slides: Vec<Step<S>>,
    pub(super) portals: CellSet<S>,
    /// Set when every fall and slide leads down, as in most levels: a whole column is then one addition.
    pub(super) upright: Option<Upright<S>>,
}

#[derive(Clone, Copy)]
pub(super) struct Upright<S: Simd> {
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

fn steps<S: Simd>(simd: S, links: &[Link]) -> Vec<Step<S>> {
    let mut sources: BTreeMap<(i32, i32), Vec<Cell>> = BTreeMap::new();
    for link in links {
        let (dx, dy) = offset(link);
        sources.entry((-dy, -dx)).or_default().push(link.from);
    }
    sources
        .into_iter()
        .map(|((up, left), cells)| Step { sources: CellSet::of(simd, cells), dx: -left, dy: -up })
        .collect()
}

impl<S: Simd> Gravity<S> {
    pub(super) fn new(simd: S, paths: &Paths) -> Self {
        let sources = |links: &[Link], keep: &dyn Fn(&Link) -> bool| {
            CellSet::of(simd, links.iter().filter(|link| keep(link)).map(|link| link.from))
        };
        let falls_down = |link: &Link| link.motion == Motion::Fall && matches!(offset(link), (0, 1..));
        let is_upright =
            paths.falls.iter().all(falls_down) && paths.slides.iter().all(|link| offset(link).1 == 1);
        let crossed = |link: &Link| {
            (link.from.y + 1..link.to.y).map({
                let x = link.from.x;
                move |y| Cell::new(x, y)
            })
        };
        Self {
            spawners: CellSet::of(simd, paths.spawners.iter().copied()),
            exits: CellSet::of(simd, paths.exits.iter().copied()),
            falls: steps(simd, &paths.falls),
            slides: steps(simd, &paths.slides),
            portals: sources(&paths.falls, &|link| link.motion == Motion::Portal),
            upright: is_upright.then(|| Upright {
                open: sources(&paths.falls, &|_| true),
                entered: CellSet::of(simd, paths.falls.iter().map(|link| link.to)),
                bridges: CellSet::of(simd, paths.falls.iter().flat_map(crossed)),
                slide_right: sources(&paths.slides, &|link| offset(link).0 == 1),
                slide_left: sources(&paths.slides, &|link| offset(link).0 == -1),
            }),
        }
    }

    /// The things among `loose` that fall in this tick: each into an empty cell, or one that is being left.
    #[inline(always)]
    pub(super) fn falling(&self, loose: CellSet<S>, empty: CellSet<S>) -> CellSet<S> {
        if let Some(upright) = &self.upright {
            return ((loose & upright.open) | upright.bridges).stacked_on(empty) - upright.bridges;
        }
        let none = CellSet::none(loose.simd());
        let (mut first_in_line, mut claimed) = (none, none);
        for step in &self.falls {
            first_in_line |= loose & step.to(!claimed);
            claimed |= step.from(loose);
        }
        let (mut falling, mut vacated) = (none, empty);
        while vacated.any() {
            let mut next = none;
            for step in &self.falls {
                next |= step.to(vacated);
            }
            vacated = next & first_in_line;
            falling |= vacated;
        }
        falling
    }

    /// The cells of `through` that falls from `starts` reach without leaving `through`.
    #[inline(always)]
    pub(super) fn downstream(&self, starts: CellSet<S>, through: CellSet<S>) -> CellSet<S> {
        if let Some(upright) = &self.upright {
            return ((through & upright.entered) | upright.bridges).hanging_from(starts) - upright.bridges;
        }
        let none = CellSet::none(starts.simd());
        let (mut reached, mut front) = (none, starts);
        while front.any() {
            let mut next = none;
            for step in &self.falls {
                next |= step.from(front);
            }
            front = (next & through) - reached;
            reached |= front;
        }
        reached
    }
}
