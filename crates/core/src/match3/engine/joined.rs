//! Joined groups of one colour, which the inputs `Collapse` and `Link` play, and what a tap or a path takes.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{Board, Colors};
use super::cell_set::CellSet;
use super::matches::{Class, Group, classes};
use super::path_search::enclosed_by;
use super::plan::Plan;
use super::runs::Runs;
use crate::Cell;
use crate::match3::Input;

/// What a tap on a group, or a path, takes.
#[derive(Clone, Copy)]
pub(super) struct Taken<S: Simd> {
    /// The tapped group or the path, which earns the reward.
    pub(super) group: Group<S>,
    /// Its cells and, for a loop, the rest of its class.
    pub(super) cells: CellSet<S>,
    /// The tapped cell, or the path's last.
    pub(super) end: Cell,
    /// For a loop, the places inside it.
    pub(super) enclosed: Option<CellSet<S>>,
}

impl<S: Simd> Taken<S> {
    /// What a tap on a cell takes, which must be in one of the [`joined_groups`]. A wild piece may be in several, and
    /// takes the first of the largest.
    #[inline(always)]
    pub(super) fn by_tap(plan: &Plan<S>, board: &Board<S>, cell: Cell) -> Option<Self> {
        if plan.has_colorless_matches {
            let groups = joined_groups(plan, board).into_iter().filter(|group| group.cells.contains(cell));
            return Some(Self::new(plan, groups.rev().max_by_key(|group| group.cells.len())?, cell));
        }
        let class = Class::of_color_at(plan, board, cell)?;
        let cells = plan.adjacency.within(class.cells).reached_from(plan.single(cell));
        Some(Self::new(plan, Class { cells, ..class }, cell))
    }

    /// What a path takes, if it is unbroken and of one class. It may be too short.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn by_path(plan: &Plan<S>, board: &Board<S>, path: &[Cell]) -> Option<Self> {
        let cells = CellSet::from_bits(plan.simd(), plan.path_rules.cells_of(path)?);
        let end = *path.last()?;
        let class = match plan.has_colorless_matches {
            true => classes(plan, board)
                .into_iter()
                .find(|it| (cells - it.cells).is_empty() && it.can_form(board, cells))?,
            false => Class::of_color_at(plan, board, end)?,
        };
        if (cells - class.cells).any() {
            return None;
        }
        let mut taken = Self::new(plan, Class { cells, ..class }, end);
        if let Some(enclosed) = enclosed_by(path) {
            taken.enclosed = Some(CellSet::from_bits(plan.simd(), enclosed));
            taken.cells |= class.cells - board.cells(plan.layout.wild);
        }
        Some(taken)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn new(plan: &Plan<S>, Class { cells, color, kind }: Class<S>, end: Cell) -> Self {
        let runs = Runs::find(&Colors::uniform(cells), plan.squares);
        Self { group: Group { cells, runs, color, kind }, cells, end, enclosed: None }
    }
}

/// Every joined group in which a move can be made, each as the part of its class that it is.
#[simd]
pub(super) fn joined_groups<S: Simd>(plan: &Plan<S>, board: &Board<S>) -> Vec<Class<S>> {
    let mut groups = Vec::with_capacity(32);
    let mut grouped = plan.none();
    for class in classes(plan, board) {
        let joins = plan.adjacency.within(class.cells);
        let mut left = joins.shown_cells();
        while let Some(seed) = left.top_left() {
            let cells = joins.reached_from(plan.single(seed));
            left -= cells;
            // Wild pieces alone are a group once, unless they are part of a colour's.
            let counts =
                class.can_form(board, cells) && (class.color.is_some() || (cells & grouped).is_empty());
            if counts
                && cells.len() >= plan.level.rules.min_group.into()
                && (plan.input == Input::Collapse || plan.path_rules.has_path(cells.bits()))
            {
                grouped |= cells;
                groups.push(Class { cells, ..class });
            }
        }
    }
    groups
}
