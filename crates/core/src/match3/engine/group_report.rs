//! Describes a group that the engine has found.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::CellSet;
use super::matches;
use super::opening::Opening;
use super::plan::Plan;
use super::runs::Runs;
use super::state::State;
use crate::match3::{EarnedSpecial, Group};
use crate::{Area, Cell};

/// Every group of the wave that is about to begin.
#[simd]
pub(super) fn describe_groups<S: Simd>(plan: &Plan<S>, state: &State<S>, opening: Opening) -> Vec<Group> {
    let mut unusable = state.unusable_for_rewards(plan);
    let mut groups = Vec::new();
    for group in state.groups(plan, opening) {
        let described = describe_group(plan, state, &group, opening, unusable);
        unusable |= CellSet::of(plan.simd(), described.earned.as_ref().map(|earned| earned.cell));
        groups.push(described);
    }
    groups
}

#[simd]
pub(super) fn describe_group<S: Simd>(
    plan: &Plan<S>,
    state: &State<S>,
    group: &matches::Group<S>,
    opening: Opening,
    unusable: CellSet<S>,
) -> Group {
    let is_move = opening.is_move();
    let taken = state.taken(opening);
    let runs_of = |threes: CellSet<S>, firsts: CellSet<S>, dx: i32, dy: i32| {
        let run_from = move |first: Cell| {
            let continues = |cell: &Cell| threes.contains(*cell);
            let last_three = std::iter::successors(Some(first), |cell| cell.offset(dx, dy))
                .take_while(continues)
                .last()?;
            Some(Area::new(first, last_three.offset(2 * dx, 2 * dy)?))
        };
        firsts.to_vec().into_iter().filter_map(run_from)
    };
    let Runs { horizontal, vertical, .. } = group.runs;
    let across = runs_of(horizontal, horizontal - horizontal.right(), 1, 0);
    let down = runs_of(vertical, vertical - vertical.down(), 0, 1);
    let square_from = |first: Cell| Some(Area::new(first, first.offset(1, 1)?));
    let earned = group.earned(plan, state.board.moved, is_move, unusable).map(|earned| EarnedSpecial {
        thing: plan.layout.item(earned.placed).into(),
        cell: earned.cell,
        candidates: earned.candidates.to_vec(),
        just_moved: state.board.moved.contains(earned.cell),
    });
    let mut shapes = Vec::new();
    for reward in plan.level.rules.rewards.iter() {
        if reward.wave.includes(is_move) && group.cells_for_shape(plan, reward.shape).any() {
            shapes.push(reward.shape);
        }
    }
    Group {
        color: group.color,
        cells: taken.map_or(group.cells, |taken| taken.cells).to_vec(),
        is_loop: taken.is_some_and(|taken| taken.enclosed.is_some()),
        runs: across.chain(down).collect(),
        squares: group.runs.squares.to_vec().into_iter().filter_map(square_from).collect(),
        shapes,
        earned,
    }
}
