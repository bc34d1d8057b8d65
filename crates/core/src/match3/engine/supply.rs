//! A level's scripts, drops and regions, compiled for its spawners.

use std::collections::BTreeSet;

use fearless_simd::Simd;

use super::cell_set::CellSet;
use super::layout::{Kinds, Layout, Placed, Selection};
use crate::Cell;
use crate::match3::built_in::PIECE;
use crate::match3::{Goal, Level};

/// A drop, compiled.
#[derive(Clone)]
pub(super) struct DropPlan<S: Simd> {
    pub(super) at: CellSet<S>,
    pub(super) placed: Placed,
    /// How many of the 2^32 rolls select it.
    pub(super) rolls: u64,
    pub(super) every: Option<u32>,
    pub(super) cap: Option<u32>,
    /// The things that count toward its cap.
    pub(super) alike: Selection,
    /// The goals to deliver it.
    pub(super) goals: Vec<usize>,
}

/// What a level's spawners give besides random pieces.
#[derive(Clone)]
pub(super) struct Supply<S: Simd> {
    /// The cells that have a script, a drop or colours of their own.
    pub(super) configured: CellSet<S>,
    /// Of the other spawners, the first in each column.
    pub(super) buffered: CellSet<S>,
    pub(super) scripts: Vec<(Cell, Vec<Placed>)>,
    pub(super) drops: Vec<DropPlan<S>>,
    /// Every kind in the scripts and the drops.
    pub(super) kinds: Kinds,
}

impl<S: Simd> Supply<S> {
    /// `spawners` has every cell that is ever one.
    pub(super) fn new(simd: S, level: &Level, layout: &Layout, spawners: &BTreeSet<Cell>) -> Self {
        let placed = |&thing| layout.placed(level, thing).unwrap_or(Placed::RANDOM_PIECE);
        let queues = level.queues.iter().filter(|(cell, _)| spawners.contains(cell));
        let scripts: Vec<(Cell, Vec<Placed>)> =
            queues.map(|(&cell, things)| (cell, things.iter().map(placed).collect())).collect();
        let compiled = level.drops.iter().map(|drop| {
            let element = level.element_of(drop.thing);
            let is_delivered = |&goal: &usize| {
                matches!(level.goals[goal], Goal::Deliver(name, _) if element.as_ref().is_some_and(|it| it.is_called(name)))
            };
            DropPlan {
                at: CellSet::of(simd, drop.at.iter().copied().filter(|cell| spawners.contains(cell))),
                placed: placed(&drop.thing),
                rolls: (drop.chance * 4_294_967_296.0) as u64,
                every: drop.every,
                cap: drop.cap,
                alike: layout.select(drop.thing.element().unwrap_or(PIECE)),
                goals: (0..level.goals.len()).filter(is_delivered).collect(),
            }
        });
        let drops: Vec<_> = compiled.collect();
        let supplied = spawners.iter().filter(|&&cell| level.has_queue_or_drop(cell));
        let given =
            scripts.iter().flat_map(|(_, script)| script).chain(drops.iter().map(|drop| &drop.placed));
        let configured =
            CellSet::of(simd, supplied.chain(level.regions.iter().flat_map(|it| &it.cells)).copied());
        let first_in_column =
            |x| spawners.iter().copied().find(|&cell| cell.x == x && !configured.contains(cell));
        Self {
            configured,
            buffered: CellSet::of(simd, (0..level.tiles.width()).filter_map(first_in_column)),
            kinds: given.fold(0, |kinds, placed| kinds | 1 << placed.kind),
            scripts,
            drops,
        }
    }
}
