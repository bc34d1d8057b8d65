//! Takes layers off what a wave hits. Nothing leaves the board until the wave ends.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::Board;
use super::cell_set::CellSet;
use super::plan::Plan;
use crate::Direction;
use crate::match3::{Color, Hit, Role, Slot};

/// One match or blast, or several that make no difference to each other.
#[derive(Clone, Copy)]
pub(super) struct Strike<S: Simd> {
    /// `Match` or `Blast`.
    pub(super) hit: Hit,
    pub(super) cells: CellSet<S>,
    /// The pieces that splash their neighbours.
    pub(super) splashing: CellSet<S>,
    /// The cells that this splash leaves out.
    pub(super) unsplashed: CellSet<S>,
}

impl<S: Simd> Strike<S> {
    #[inline(always)]
    pub(super) fn new(hit: Hit, cells: CellSet<S>, splashing: CellSet<S>) -> Self {
        Self { hit, cells, splashing, unsplashed: splashing }
    }
}

/// What one wave has done so far. The sets have every cell of a large thing.
#[derive(Clone, Copy)]
pub(super) struct Damage<S: Simd> {
    /// The cells that a match or a blast covered, and those where a splash found something to hurt.
    pub(super) hit: CellSet<S>,
    /// For each slot, the things that have lost a layer or been delivered.
    pub(super) damaged: [CellSet<S>; 3],
    /// Of those, the ones that will leave the board.
    pub(super) gone: [CellSet<S>; 3],
    pub(super) delivered: CellSet<S>,
    /// The layers that things have lost after their first of this wave.
    pub(super) further_layers: u32,
}

const MIDDLE: usize = Slot::Middle as usize;

impl<S: Simd> Damage<S> {
    #[inline(always)]
    pub(super) fn new(delivered: CellSet<S>) -> Self {
        let none = CellSet::none(delivered.simd());
        let in_middle = [none, delivered, none];
        Self { hit: none, damaged: in_middle, gone: in_middle, delivered, further_layers: 0 }
    }

    /// The things that lost their last layer.
    #[inline(always)]
    pub(super) fn destroyed(&self, slot: Slot) -> CellSet<S> {
        if slot == Slot::Middle { self.gone[MIDDLE] - self.delivered } else { self.gone[slot as usize] }
    }

    /// The things that lost any layer.
    #[inline(always)]
    pub(super) fn hurt(&self, slot: Slot) -> CellSet<S> {
        if slot == Slot::Middle { self.damaged[MIDDLE] - self.delivered } else { self.damaged[slot as usize] }
    }

    /// The pieces and specials that are removed.
    #[inline(always)]
    pub(super) fn removed_pieces(&self, plan: &Plan<S>, board: &Board<S>) -> CellSet<S> {
        self.gone[MIDDLE] - board.cells(plan.layout.non_pieces())
    }

    /// Of `removed` pieces, those that count for a colour.
    #[inline(always)]
    pub(super) fn collected(plan: &Plan<S>, board: &Board<S>, removed: CellSet<S>) -> CellSet<S> {
        (removed & board.pieces.colors.cells) - board.cells(plan.uncollected)
    }

    /// Removes things in the middle slot that have one layer, whatever hurts them.
    #[inline(always)]
    pub(super) fn use_up(&mut self, cells: CellSet<S>) {
        self.damaged[MIDDLE] |= cells;
        self.gone[MIDDLE] |= cells;
    }

    /// Passes a strike down through each cell: to its cover, or else to what stands there and its underlay.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn strike(&mut self, plan: &Plan<S>, board: &mut Board<S>, strike: Strike<S>) {
        self.hit |= strike.cells;
        if !plan.has_obstacles {
            return self.use_up(strike.cells & board.pieces.present);
        }
        let layout = &plan.layout;
        let mut open = plan.cells;
        let covers = layout.slot(Slot::Over).kinds;
        if covers != 0 {
            open -= self.still_shielding(plan, Slot::Over, board.cells(covers));
            self.strike_slot(plan, board, Slot::Over, strike, plan.cells);
        }
        let has_underlays = layout.slot(Slot::Under).kinds != 0;
        let mut under = open;
        if has_underlays {
            under -= self.still_shielding(plan, Slot::Middle, board.cells(layout.with_role(Role::Obstacle)));
        }
        self.strike_slot(plan, board, Slot::Middle, strike, open);
        if has_underlays {
            self.strike_slot(plan, board, Slot::Under, strike, under);
        }
    }

    /// As [`Damage::strike`], but compiled once, for the places that do not need it inlined.
    #[simd]
    pub(super) fn add(&mut self, plan: &Plan<S>, board: &mut Board<S>, strike: Strike<S>) {
        self.strike(plan, board, strike);
    }

    /// The same for a blast that does not splash.
    #[simd]
    #[inline(never)]
    pub(super) fn blast(&mut self, plan: &Plan<S>, board: &mut Board<S>, cells: CellSet<S>) {
        self.strike(plan, board, Strike::new(Hit::Blast, cells, plan.none()));
    }

    #[inline(always)]
    fn still_shielding(&self, plan: &Plan<S>, slot: Slot, shields: CellSet<S>) -> CellSet<S> {
        if plan.repeat_hits { shields - self.gone[slot as usize] } else { shields }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn strike_slot(
        &mut self,
        plan: &Plan<S>,
        board: &mut Board<S>,
        slot: Slot,
        strike: Strike<S>,
        open: CellSet<S>,
    ) {
        let layout = &plan.layout;
        let kinds = layout.slot(slot);
        let mut struck = strike.cells & board.hurt_by(layout, slot, strike.hit);
        let by_color = kinds.hurt_by[Hit::OwnSplash as usize] & !kinds.hurt_by[Hit::Splash as usize];
        let by_any = kinds.hurt_by[Hit::Splash as usize] | (by_color & !kinds.colored & !kinds.each_color);
        let splashable = open - strike.unsplashed;
        if by_any | by_color != 0 {
            let beside = strike.splashing.neighbors() & splashable;
            struck |= beside & board.cells(by_any);
            if by_color & kinds.colored != 0 {
                let choosy = beside & board.cells(by_color & kinds.colored);
                struck |= splashed_by_own_color(plan, board, slot, choosy, strike.splashing);
            }
        }
        struck &= open;
        self.hit |= struck;
        if plan.repeat_hits || kinds.each_color != 0 {
            let spent = if plan.repeat_hits { self.gone } else { self.damaged };
            self.take_layer(plan, board, slot, struck - spent[slot as usize], None);
            self.splash_color_layers(plan, board, slot, strike.splashing, splashable & board.cells(by_color));
        } else {
            let things = board.whole_things(layout, slot, struck - self.damaged[slot as usize]);
            self.damaged[slot as usize] |= things;
            self.gone[slot as usize] |= board.decrement(kinds.spare, things);
        }
    }

    /// Takes from each of `things` the layer of each colour that splashes it.
    #[simd]
    fn splash_color_layers(
        &mut self,
        plan: &Plan<S>,
        board: &mut Board<S>,
        slot: Slot,
        splashing: CellSet<S>,
        things: CellSet<S>,
    ) {
        let planes = plan.layout.slot(slot).color_layers.range();
        for (color, plane) in Color::ALL.into_iter().zip(planes) {
            let struck =
                (splashing & board.pieces.colors.of(color)).neighbors() & things & board.planes[plane];
            if struck.any() {
                self.hit |= struck;
                self.take_layer(plan, board, slot, struck, Some(color));
            }
        }
    }

    /// Takes one more layer off the things at `cells`. One whose layers are colours loses `color`, or else its first.
    #[simd]
    pub(super) fn take_layer(
        &mut self,
        plan: &Plan<S>,
        board: &mut Board<S>,
        slot: Slot,
        cells: CellSet<S>,
        color: Option<Color>,
    ) {
        let layout = &plan.layout;
        let things = board.whole_things(layout, slot, cells - self.gone[slot as usize]);
        let mut unchanged = things;
        for (layer, plane) in
            Color::ALL.into_iter().zip(&mut board.planes[layout.slot(slot).color_layers.range()])
        {
            if color.is_none_or(|color| color == layer) {
                let losing = unchanged & *plane;
                *plane -= losing;
                unchanged -= losing;
            }
        }
        self.further_layers += board.corners(layout, slot, things & self.damaged[slot as usize]).len();
        self.damaged[slot as usize] |= things;
        self.gone[slot as usize] |= board.decrement(layout.slot(slot).spare, things);
    }
}

/// Of `things`, those that have no colour, or that lie beside a splashing piece of their own.
#[inline(always)]
fn splashed_by_own_color<S: Simd>(
    plan: &Plan<S>,
    board: &Board<S>,
    slot: Slot,
    things: CellSet<S>,
    splashing: CellSet<S>,
) -> CellSet<S> {
    let own = board.colors(&plan.layout, slot);
    let pieces = &board.pieces.colors;
    let mut splashed = things - own.cells;
    for direction in Direction::ALL {
        let (dx, dy) = direction.offset();
        let beside = things & (splashing & pieces.cells).shifted(-dx, -dy);
        splashed |= beside - own.value.differing_from(&pieces.value, dx, dy);
    }
    splashed
}
