//! Converts the engine's bit planes to a [`Position`].

use fearless_simd::Simd;

use super::board::Board;
use super::plan::{Plan, UNIT};
use super::spawn::SpawnQueues;
use super::state::State;
use crate::match3::{HazardWarning, Item, Large, Limit, Outcome, Position, Slot, Thing, Tile};
use crate::{Area, Cell, Grid};

/// Each spawner with its next three things.
pub(super) type Queued = Vec<(Cell, [Thing; 3])>;

pub(super) fn queued<S: Simd>(plan: &Plan<S>, state: &State<S>, queues: &SpawnQueues) -> Queued {
    let thing = |cell, skip| plan.layout.item(queues.upcoming(plan, state, cell, skip, None).placed).into();
    plan.gravity(&state.board)
        .spawners
        .to_vec()
        .into_iter()
        .map(|cell| (cell, [0, 1, 2].map(|skip| thing(cell, skip))))
        .collect()
}

pub(super) fn hazard<S: Simd>(plan: &Plan<S>, state: &State<S>) -> Option<HazardWarning> {
    plan.level.hazard.filter(|_| state.outcome == Outcome::Playing).map(|_| HazardWarning {
        target: state.board.pieces.marked.top_right(),
        moves: state.strike_after.saturating_sub(state.totals.moves) as u32,
    })
}

/// The cells of the thing that a slot has at `cell`.
pub(super) fn area_at<S: Simd>(plan: &Plan<S>, board: &Board<S>, slot: Slot, cell: Cell) -> Area {
    let cells = board.whole_things(&plan.layout, slot, plan.single(cell));
    Area::new(cells.bits().min().unwrap_or(cell), cells.bits().max().unwrap_or(cell))
}

/// The large things: first those that the level lists, in its order.
fn large_things<S: Simd>(plan: &Plan<S>, state: &State<S>) -> Vec<Large> {
    let layout = &plan.layout;
    let board = &state.board;
    let mut things = Vec::new();
    for slot in Slot::ALL.into_iter().filter(|&slot| layout.slot(slot).large != 0) {
        for first in board.corners(layout, slot, board.cells(layout.slot(slot).large)).to_vec() {
            let area = area_at(plan, board, slot, first);
            things.extend(board.item_at(layout, slot, first).map(|item| Large::new(area, item)));
        }
    }
    let listed = &plan.level.large;
    things.sort_by_key(|thing| listed.iter().position(|it| it.area == thing.area).unwrap_or(listed.len()));
    things
}

pub(super) fn position<S: Simd>(plan: &Plan<S>, state: &State<S>, queued: Queued) -> Position {
    let level = &plan.level;
    let board = &state.board;
    let large = Slot::ALL.map(|slot| board.cells(plan.layout.slot(slot).large));
    let tile_at = |cell: Cell| {
        let [over, middle, under] = Slot::ALL.map(|slot| {
            let item = board.item_at(&plan.layout, slot, cell)?;
            Some(if large[slot as usize].contains(cell) { Item::new(item.element) } else { item })
        });
        let thing = if level.has_cell(cell) { middle.into() } else { Thing::Hole };
        Tile { thing, under, over, carpet: board.carpet.contains(cell), flow: level.tiles[cell].flow }
    };
    let left = state.clock.left();
    let is_timed = matches!(level.limit, Limit::Seconds(_));
    Position {
        board: plan.board_index,
        liquid: board.liquid,
        tiles: Grid::from_fn(level.tiles.width(), level.tiles.height(), tile_at),
        large: large_things(plan, state),
        treasures: level
            .treasures
            .iter()
            .copied()
            .filter(|area| board.buried.contains(area.first()))
            .collect(),
        moved: board.moved.to_vec(),
        queued,
        hazard: hazard(plan, state),
        score: state.score,
        goals: (0..level.goals.len()).map(|goal| state.remaining(plan, goal)).collect(),
        moves_left: left.filter(|_| !is_timed).map(|left| (left / UNIT as u64) as u32),
        seconds_left: left.filter(|_| is_timed).map(|left| left as f64 / UNIT as f64),
        outcome: state.outcome,
    }
}
