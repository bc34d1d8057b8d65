//! The spawners' queues: a script, then random pieces with the level's drops mixed in.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::{CellNumbers, CellSet};
use super::layout::{Kinds, Layout, PIECE_KIND, Placed, Selection};
use super::plan::Plan;
use super::state::{State, StreamId};
use crate::match3::built_in::PIECE;
use crate::match3::{Goal, ItemColor, Level, Paths, Slot};
use crate::{Cell, Random};

/// A drop, compiled.
#[derive(Clone)]
pub(super) struct DropPlan<S: Simd> {
    at: CellSet<S>,
    pub(super) placed: Placed,
    /// How many of the 2^32 rolls select it.
    rolls: u64,
    every: Option<u32>,
    cap: Option<u32>,
    /// The things that count toward its cap.
    alike: Selection,
    /// The goals to deliver it.
    goals: Vec<usize>,
}

/// What a level's spawners give besides random pieces.
#[derive(Clone)]
pub(super) struct Supply<S: Simd> {
    /// The cells that have a script, a drop or colours of their own.
    configured: CellSet<S>,
    scripts: Vec<(Cell, Vec<Placed>)>,
    pub(super) drops: Vec<DropPlan<S>>,
    /// Every kind in the scripts and the drops.
    pub(super) kinds: Kinds,
}

impl<S: Simd> Supply<S> {
    pub(super) fn new(simd: S, level: &Level, layout: &Layout, paths: &Paths) -> Self {
        let placed = |&thing| layout.placed(level, thing).unwrap_or(Placed::RANDOM_PIECE);
        let queues = level.queues.iter().filter(|(cell, _)| paths.spawners.contains(cell));
        let scripts: Vec<(Cell, Vec<Placed>)> =
            queues.map(|(&cell, things)| (cell, things.iter().map(placed).collect())).collect();
        let compiled = level.drops.iter().map(|drop| {
            let element = level.element_of(drop.thing);
            let is_delivered = |&goal: &usize| {
                matches!(level.goals[goal], Goal::Deliver(name, _) if element.as_ref().is_some_and(|it| it.is_called(name)))
            };
            DropPlan {
                at: CellSet::of(simd, drop.at.intersection(&paths.spawners).copied()),
                placed: placed(&drop.thing),
                rolls: (drop.chance * 4_294_967_296.0) as u64,
                every: drop.every,
                cap: drop.cap,
                alike: layout.select(drop.thing.element().unwrap_or(PIECE)),
                goals: (0..level.goals.len()).filter(is_delivered).collect(),
            }
        });
        let drops: Vec<_> = compiled.collect();
        let spawners = paths.spawners.iter().filter(|&&cell| level.has_queue_or_drop(cell));
        let given =
            scripts.iter().flat_map(|(_, script)| script).chain(drops.iter().map(|drop| &drop.placed));
        Self {
            configured: CellSet::of(
                simd,
                spawners.chain(level.regions.iter().flat_map(|it| &it.cells)).copied(),
            ),
            kinds: given.fold(0, |kinds, placed| kinds | 1 << placed.kind),
            scripts,
            drops,
        }
    }
}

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
}

/// The things that each spawner will receive, computed on demand from the seed and a count.
#[derive(Clone)]
pub(super) struct SpawnQueues {
    stream: Random,
    /// Whether the level's scripted queues apply. They do not in a bot's copy of the game.
    pub(super) scripted: bool,
    /// How many things each spawner has received.
    drawn: [u32; 256],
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
        Self { stream: StreamId::Spawn.stream(seed), scripted, drawn: [0; 256] }
    }

    pub(super) fn drawn(&self, cell: Cell) -> u32 {
        self.drawn[slot(cell)]
    }

    /// Gives each of these empty spawners its next thing. While `dealing`, random colours are marked.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        plan: &Plan<S>,
        state: &mut State<S>,
        spawners: CellSet<S>,
        dealing: bool,
    ) {
        let ordinary = spawners - plan.supply.configured;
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
        if dealing {
            pieces.marked |= ordinary;
        }
        if (spawners & plan.supply.configured).any() {
            self.fill_configured(plan, state, spawners & plan.supply.configured, dealing);
        }
    }

    #[simd]
    fn fill_configured<S: Simd>(
        &mut self,
        plan: &Plan<S>,
        state: &mut State<S>,
        spawners: CellSet<S>,
        dealing: bool,
    ) {
        let layout = &plan.layout;
        for cell in spawners.bits() {
            let Upcoming { mut placed, drawn_color, mut is_random, drop } =
                self.upcoming(plan, state, cell, 0);
            self.drawn[slot(cell)] = self.drawn[slot(cell)].wrapping_add(1);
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
    #[inline(always)]
    pub(super) fn upcoming<S: Simd>(
        &self,
        plan: &Plan<S>,
        state: &State<S>,
        cell: Cell,
        skip: u32,
    ) -> Upcoming {
        let index = self.drawn[slot(cell)].wrapping_add(skip);
        let roll = roll(self.stream, cell, index);
        let script =
            plan.supply.scripts.iter().find(|(spawner, _)| *spawner == cell).filter(|_| self.scripted);
        let (placed, drop) = match script.and_then(|(_, script)| script.get(index as usize)) {
            Some(&placed) => (placed, None),
            None => match dropped(plan, state, cell, roll as u32, skip == 0) {
                Some(drop) => (plan.supply.drops[drop].placed, Some(drop)),
                None => (Placed::RANDOM_PIECE, None),
            },
        };
        let drawn_color = ItemColor::Of(plan.sampler_at(cell).color(roll));
        let is_random = placed.color == ItemColor::Random;
        let color = if is_random { drawn_color } else { placed.color };
        Upcoming { placed: Placed { color, ..placed }, drawn_color, is_random, drop }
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
