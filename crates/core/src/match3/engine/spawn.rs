//! The spawners' queues: a script, then random pieces with the level's drops mixed in.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::{CellNumbers, CellSet};
use super::layout::{PIECE_KIND, Placed};
use super::plan::Plan;
use super::state::{State, StreamId};
use super::supply::DropPlan;
use crate::match3::{Color, ItemColor, Slot};
use crate::{Cell, Random};

/// The parts of the spawn stream for colours drawn again, and for pieces that come from no queue.
const REDRAWS: u64 = u64::MAX;
const UNQUEUED: u64 = u64::MAX - 1;

/// The next thing of a spawner.
#[derive(Clone, Copy)]
pub(super) struct Upcoming {
    /// The thing, with any random colour drawn.
    pub(super) placed: Placed,
    /// The colour that a random piece would have.
    drawn_color: ItemColor,
    is_random: bool,
    /// The drop that it comes from.
    drop: Option<usize>,
    /// Whether it comes from the cell's queue, which waits while the liquid's height makes the cell no spawner.
    is_queued: bool,
}

/// The things that each spawner will receive, computed on demand from the seed and a count.
#[derive(Clone)]
pub(super) struct SpawnQueues {
    stream: Random,
    /// Whether the level's scripted queues apply. They do not in a bot's copy of the game.
    pub(super) scripted: bool,
    /// How many things have been drawn for each spawner, those in `ahead` included.
    drawn: [u32; 256],
    /// For each column, the colours that are drawn ahead for its buffered spawner, as three planes with the next in
    /// the top bit. Most spawns are then a few vector operations, with no loop to mispredict.
    ahead: [[u16; 16]; 3],
    /// For each column, a bit for each colour in `ahead`.
    ahead_left: [u16; 16],
    /// How many pieces have refilled cells whose queues were waiting.
    unqueued: u32,
}

#[inline(always)]
fn slot(cell: Cell) -> usize {
    usize::from((cell.x << 4) | (cell.y & 15))
}

/// Returns the `index`th number of a cell's own part of a stream.
#[inline(always)]
pub(super) fn roll(stream: Random, cell: Cell, index: u32) -> u64 {
    stream.at((slot(cell) as u64) << 32 | u64::from(index))
}

impl SpawnQueues {
    #[inline(always)]
    pub(super) fn new(seed: u64, scripted: bool) -> Self {
        let stream = StreamId::Spawn.stream(seed);
        Self { stream, scripted, drawn: [0; 256], ahead: [[0; 16]; 3], ahead_left: [0; 16], unqueued: 0 }
    }

    /// How many things a spawner has received.
    #[inline(always)]
    pub(super) fn received<S: Simd>(&self, plan: &Plan<S>, cell: Cell) -> u32 {
        let left =
            if plan.supply.buffered.contains(cell) { self.ahead_left[usize::from(cell.x & 15)] } else { 0 };
        self.drawn[slot(cell)].wrapping_sub(left.count_ones())
    }

    /// Gives each of these empty spawners its next thing. While `dealing`, random colours are marked.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn fill<S: Simd>(
        &mut self,
        plan: &Plan<S>,
        state: &mut State<S>,
        spawners: CellSet<S>,
        dealing: bool,
    ) {
        let simd = plan.simd();
        let buffered = spawners & plan.supply.buffered;
        let exhausted = buffered - CellSet::from_columns(simd, self.ahead_left).whole_columns();
        if exhausted.any() {
            self.draw_ahead(plan, exhausted);
        }
        let columns = buffered.whole_columns();
        let advanced = |lanes: CellSet<S>| ((lanes - columns) | (lanes & columns).up()).to_columns();
        let pieces = &mut state.board.pieces;
        for (plane, ahead) in pieces.colors.value.0.iter_mut().zip(&mut self.ahead) {
            let lanes = CellSet::from_columns(simd, *ahead);
            *plane |= buffered & lanes.columns_with_top_cell();
            *ahead = advanced(lanes);
        }
        self.ahead_left = advanced(CellSet::from_columns(simd, self.ahead_left));
        pieces.present |= buffered;
        pieces.colors.cells |= buffered;
        if dealing {
            pieces.marked |= buffered;
        }
        if (spawners - buffered).any() {
            self.fill_unbuffered(plan, state, spawners - buffered, dealing, None);
        }
    }

    /// As [`SpawnQueues::fill`], and then draws again for each random colour that came out as `color`.
    #[simd]
    #[inline(never)]
    pub(super) fn fill_without<S: Simd>(
        &mut self,
        plan: &Plan<S>,
        state: &mut State<S>,
        spawners: CellSet<S>,
        color: Color,
    ) {
        let configured = spawners & plan.supply.configured;
        self.fill(plan, state, spawners - configured, false);
        let pieces = &mut state.board.pieces;
        for cell in ((spawners - configured) & pieces.colors.of(color)).bits() {
            let other = self.redrawn(plan, cell, self.received(plan, cell), color);
            pieces.colors.value.set(plan.single(cell), other as u8);
        }
        self.fill_unbuffered(plan, state, configured, false, Some(color));
    }

    /// The colour of a spawner's `number`th thing, if it was first drawn as `kept_out`.
    #[inline(always)]
    fn redrawn<S: Simd>(&self, plan: &Plan<S>, cell: Cell, number: u32, kept_out: Color) -> Color {
        plan.sampler_at(cell).color_other_than(kept_out, roll(self.stream.stream(REDRAWS), cell, number))
    }

    /// Draws the next 16 colours of each of these buffered spawners.
    #[simd]
    fn draw_ahead<S: Simd>(&mut self, plan: &Plan<S>, spawners: CellSet<S>) {
        for cell in spawners.bits() {
            let first = self.drawn[slot(cell)];
            // Each colour's three bits go 16 apart, so that one shift makes room in all three planes.
            let mut planes = 0_u64;
            for index in 0..16 {
                let color =
                    u64::from(plan.color_sampler.index(roll(self.stream, cell, first.wrapping_add(index))));
                planes = planes << 1 | ((color * 0x4000_8001) & 0x1_0001_0001);
            }
            let column = usize::from(cell.x & 15);
            for (bit, ahead) in self.ahead.iter_mut().enumerate() {
                ahead[column] = (planes >> (16 * bit)) as u16;
            }
            self.ahead_left[column] = u16::MAX;
            self.drawn[slot(cell)] = first.wrapping_add(16);
        }
    }

    #[simd]
    fn fill_unbuffered<S: Simd>(
        &mut self,
        plan: &Plan<S>,
        state: &mut State<S>,
        spawners: CellSet<S>,
        dealing: bool,
        kept_out: Option<Color>,
    ) {
        let layout = &plan.layout;
        let ordinary = spawners - plan.supply.configured;
        if ordinary.any() {
            let colors = CellNumbers(ordinary.numbered(
                #[inline(always)]
                |cell| {
                    let drawn = &mut self.drawn[slot(cell)];
                    *drawn = drawn.wrapping_add(1);
                    plan.color_sampler.index(roll(self.stream, cell, drawn.wrapping_sub(1)))
                },
            ));
            let pieces = &mut state.board.pieces;
            pieces.present |= ordinary;
            pieces.colors.cells |= ordinary;
            pieces.colors.value.replace(ordinary, &colors);
            pieces.marked |= ordinary & CellSet::all_if(plan.simd(), dealing);
        }
        for cell in (spawners - ordinary).bits() {
            let Upcoming { mut placed, drawn_color, mut is_random, drop, is_queued } =
                self.upcoming(plan, state, cell, 0, kept_out);
            let count = if is_queued { &mut self.drawn[slot(cell)] } else { &mut self.unqueued };
            *count = count.wrapping_add(1);
            if let Some(drop) = drop {
                state.counters[plan.counters.drops + drop] = state.totals.moves as u32;
            }
            let board = &mut state.board;
            if placed.slot != Slot::Middle {
                board.put(layout, plan.single(cell) - board.occupied(layout, placed.slot), placed);
                placed = Placed { color: drawn_color, ..Placed::RANDOM_PIECE };
                is_random = true;
            }
            board.put(layout, plan.single(cell), placed);
            if dealing && is_random {
                board.pieces.marked |= plan.single(cell);
            }
        }
    }

    /// Returns what a spawner will receive after `skip` other things, as the board stands.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn upcoming<S: Simd>(
        &self,
        plan: &Plan<S>,
        state: &State<S>,
        cell: Cell,
        skip: u32,
        kept_out: Option<Color>,
    ) -> Upcoming {
        let script =
            plan.supply.scripts.iter().find(|(spawner, _)| *spawner == cell).filter(|_| self.scripted);
        // A cell that is refilled under a blocker may be a spawner only at another height of the liquid.
        let is_spawner = plan.gravity(&state.board).spawners.contains(cell);
        let is_queued = is_spawner || script.is_none();
        let (stream, index) = match is_queued {
            true => (self.stream, self.received(plan, cell).wrapping_add(skip)),
            false => (self.stream.stream(UNQUEUED), self.unqueued),
        };
        let roll = roll(stream, cell, index);
        let (placed, drop) = match script.and_then(|(_, script)| script.get(index as usize)) {
            _ if !is_spawner => (Placed::RANDOM_PIECE, None),
            Some(&placed) => (placed, None),
            None => match dropped(plan, state, cell, roll as u32, skip == 0) {
                Some(drop) => (plan.supply.drops[drop].placed, Some(drop)),
                None => (Placed::RANDOM_PIECE, None),
            },
        };
        let drawn_color = ItemColor::Of(match plan.sampler_at(cell).color(roll) {
            color if Some(color) == kept_out => self.redrawn(plan, cell, index.wrapping_add(1), color),
            color => color,
        });
        let is_random = placed.color == ItemColor::Random;
        let color = if is_random { drawn_color } else { placed.color };
        Upcoming { placed: Placed { color, ..placed }, drawn_color, is_random, drop, is_queued }
    }
}

/// Returns the first drop that is owed at a spawner, or else the one that `roll` selects. Each has its own range of
/// rolls.
#[inline(always)]
fn dropped<S: Simd>(plan: &Plan<S>, state: &State<S>, cell: Cell, roll: u32, is_next: bool) -> Option<usize> {
    let mut chosen = None;
    let mut start = 0;
    for (index, drop) in plan.supply.drops.iter().enumerate() {
        if !drop.at.contains(cell) {
            continue;
        }
        let end = start + drop.rolls;
        let is_owed = is_next && is_owed(plan, state, index);
        if (is_owed || (start..end).contains(&roll.into())) && is_under_cap(plan, state, drop) {
            chosen = Some(index);
            if is_owed {
                break;
            }
        }
        start = end;
    }
    chosen
}

/// Whether a drop's number of moves has passed, or a goal needs it delivered and the board has none.
#[inline(always)]
fn is_owed<S: Simd>(plan: &Plan<S>, state: &State<S>, index: usize) -> bool {
    let drop = &plan.supply.drops[index];
    for &goal in &drop.goals {
        if state.remaining(plan, goal) > 0
            && state.board.selected(&plan.layout, plan.goals[goal].things).is_empty()
        {
            return true;
        }
    }
    drop.every
        .is_some_and(|every| state.totals.moves as u32 - state.counters[plan.counters.drops + index] >= every)
}

#[inline(always)]
fn is_under_cap<S: Simd>(plan: &Plan<S>, state: &State<S>, drop: &DropPlan<S>) -> bool {
    let Some(cap) = drop.cap else { return true };
    let board = &state.board;
    let count = match drop.placed {
        Placed { kind: PIECE_KIND, color: ItemColor::Of(color), .. } => {
            (board.selected(&plan.layout, drop.alike) & board.pieces.colors.of(color)).len()
        }
        _ => board.count(&plan.layout, drop.alike),
    };
    count < cap
}
