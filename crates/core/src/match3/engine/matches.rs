//! A board's matches, and the groups that they form.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{Board, Colors};
use super::cell_set::{CellSet, Joins};
use super::layout::{Kind, each_kind};
use super::plan::Plan;
use super::runs::Runs;
use crate::Cell;
use crate::match3::{Color, Input};

/// The cells whose things all match each other. A wild piece is in the class of every colour, and in one of its own.
#[derive(Clone, Copy)]
pub(super) struct Class<S: Simd> {
    pub(super) cells: CellSet<S>,
    pub(super) color: Option<Color>,
    /// The element, if it matches only itself.
    pub(super) kind: Option<Kind>,
}

/// Runs, squares and drawn shapes of one class that share cells.
#[derive(Clone, Copy)]
pub(super) struct Group<S: Simd> {
    pub(super) cells: CellSet<S>,
    pub(super) runs: Runs<S>,
    pub(super) color: Option<Color>,
    /// The element, if it matches only itself.
    pub(super) kind: Option<Kind>,
}

/// A board's matches.
#[derive(Clone, Copy)]
pub(super) struct Matches<S: Simd> {
    pub(super) cells: CellSet<S>,
    /// The runs of all colours at once. There are none in a level that matches by class, or has no swaps.
    pub(super) runs: Runs<S>,
}

/// The classes that have any cell: the colours in order, then the wild pieces, then those that match only themselves.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) fn classes<S: Simd>(plan: &Plan<S>, board: &Board<S>) -> Vec<Class<S>> {
    let layout = &plan.layout;
    let colors = board.matchable(layout);
    let hidden = board.cells(layout.hiding);
    let wild = board.cells(layout.wild) - hidden;
    let mut classes = Vec::with_capacity(12);
    for color in Color::ALL {
        if colors.of(color).any() {
            classes.push(Class { cells: colors.of(color) | wild, color: Some(color), kind: None });
        }
    }
    if wild.any() {
        classes.push(Class { cells: wild, color: None, kind: None });
    }
    for kind in each_kind(layout.self_matching) {
        classes.push(Class { cells: board.cells(1 << kind) - hidden, color: None, kind: Some(kind) });
    }
    classes
}

impl<S: Simd> Class<S> {
    /// The class of the piece at a cell, in a level where only colours match.
    #[inline(always)]
    pub(super) fn of_color_at(plan: &Plan<S>, board: &Board<S>, cell: Cell) -> Option<Self> {
        let colors = board.matchable(&plan.layout);
        let color = colors.at(cell)?;
        Some(Self { cells: colors.of(color), color: Some(color), kind: None })
    }

    /// Whether some of its cells can be a group of it. A colour's group needs a piece that is not wild.
    #[inline(always)]
    pub(super) fn can_form(&self, board: &Board<S>, cells: CellSet<S>) -> bool {
        self.color.is_none() || (cells & board.pieces.colors.cells).any()
    }

    /// Its runs, its matched cells, and which of those are in one match.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn matches(&self, plan: &Plan<S>) -> (Runs<S>, CellSet<S>, Joins<S>) {
        let runs = Runs::find(&Colors::uniform(self.cells), plan.squares);
        let mut cells = runs.cells();
        let mut joins = runs.joins();
        for shape in &plan.drawn_shapes {
            if !shape.has_run || cells.any() {
                let (drawn, drawn_joins) = shape.within(self.cells);
                cells |= drawn;
                joins.right |= drawn_joins.right;
                joins.down |= drawn_joins.down;
            }
        }
        (runs, cells, joins)
    }
}

impl<S: Simd> Matches<S> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn find(plan: &Plan<S>, board: &Board<S>) -> Self {
        if plan.matches_by_class {
            return Self::without_runs(matched_by_class(plan, board));
        }
        let runs = Runs::find(&board.matchable(&plan.layout), plan.squares);
        Self { cells: runs.cells(), runs }
    }

    #[inline(always)]
    pub(super) fn without_runs(cells: CellSet<S>) -> Self {
        let none = CellSet::none(cells.simd());
        Self { cells, runs: Runs { horizontal: none, vertical: none, squares: none } }
    }

    /// The group that has `seed`, in a level that does not match by class.
    #[inline(always)]
    pub(super) fn group_at(&self, plan: &Plan<S>, board: &Board<S>, seed: Cell) -> Group<S> {
        let cells = self.runs.joins().reached_from(plan.single(seed));
        Group { cells, runs: self.runs.within(cells), color: board.pieces.colors.at(seed), kind: None }
    }

    /// Every group, in reading order of its first cell and then by colour. It allocates, so most waves do without.
    #[simd]
    pub(super) fn groups(plan: &Plan<S>, board: &Board<S>) -> Vec<Group<S>> {
        let mut groups = Vec::new();
        let mut grouped = plan.none();
        for class in classes(plan, board) {
            let (runs, mut left, joins) = class.matches(plan);
            while let Some(seed) = left.top_right() {
                let cells = joins.reached_from(plan.single(seed));
                left -= cells;
                // Wild pieces alone are a group once, unless they are part of a colour's.
                if class.can_form(board, cells) && (class.color.is_some() || (cells & grouped).is_empty()) {
                    grouped |= cells;
                    groups.push(Group {
                        cells,
                        runs: runs.within(cells),
                        color: class.color,
                        kind: class.kind,
                    });
                }
            }
        }
        groups.sort_by_key(|group| group.cells.bits().min());
        groups
    }

    /// The cells of the groups that have any of `seeds`.
    #[inline(always)]
    pub(super) fn groups_with(&self, plan: &Plan<S>, board: &Board<S>, seeds: CellSet<S>) -> CellSet<S> {
        if plan.input != Input::Swap {
            return self.cells & CellSet::all_if(plan.simd(), (self.cells & seeds).any());
        }
        if !plan.matches_by_class {
            return self.runs.joins().reached_from(seeds & self.cells);
        }
        let mut cells = plan.none();
        for group in Self::groups(plan, board) {
            cells |= group.cells & CellSet::all_if(plan.simd(), (group.cells & seeds).any());
        }
        cells
    }
}

#[simd]
fn matched_by_class<S: Simd>(plan: &Plan<S>, board: &Board<S>) -> CellSet<S> {
    let mut cells = plan.none();
    for class in classes(plan, board) {
        cells |= class.matches(plan).1;
    }
    cells
}
