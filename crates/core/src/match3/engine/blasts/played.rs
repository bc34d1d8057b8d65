//! The move's own part of its first wave: the specials that it plays and combines, and what its loop does.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Blasts;
use crate::match3::engine::cell_set::CellSet;
use crate::match3::engine::joined::Taken;
use crate::match3::engine::layout::{Kind, Selection};
use crate::match3::engine::observer::Observer;
use crate::match3::engine::plan::Plan;
use crate::match3::engine::zones::{Source, Swap};
use crate::match3::{Role, Slot, Trigger};
use crate::{Cell, Direction};

/// A special that a move plays.
#[derive(Clone, Copy)]
struct Played {
    cell: Cell,
    /// The cell whose colour is its `PartnerColor`.
    partner: Option<Cell>,
    /// The way that `Ahead` goes for it.
    direction: Direction,
}

impl<S: Simd, O: Observer<S> + ?Sized> Blasts<'_, S, O> {
    /// Hits the cells of the specials that a move uses.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn play(&mut self, plan: &Plan<S>, cells: CellSet<S>) {
        self.observer.played(cells);
        let board = &mut self.state.board;
        // A special that is also in a match has had its hit.
        let unhit = cells - self.damage.gone[Slot::Middle as usize];
        self.damage.blast(plan, board, unhit);
        self.damage.use_up(cells & board.uncovered(&plan.layout, Role::Special));
    }

    /// Fires the specials of a swap from `a` to `b`, singly or as a combination. The two things have already changed
    /// places.
    #[simd]
    pub(super) fn resolve_swap(&mut self, plan: &Plan<S>, a: Cell, b: Cell) {
        let board = &self.state.board;
        let both = plan.single(a) | plan.single(b);
        let specials = both & board.uncovered(&plan.layout, Role::Special);
        let is_pair = (both - specials).is_empty();
        let played = if is_pair { both } else { board.unable_to_match(&plan.layout, specials) };
        let Some(direction) = a.direction_to(b).filter(|_| played.any()) else { return };
        self.play(plan, played);
        let at_a = Played { cell: a, partner: Some(b), direction: direction.opposite() };
        let at_b = Played { cell: b, partner: Some(a), direction };
        if is_pair {
            self.combine(plan, [at_b, at_a], at_b);
        }
        for special in [at_a, at_b] {
            if played.contains(special.cell) {
                self.fire_if_directed(plan, special);
            }
        }
    }

    /// Fires a tapped special and all that touch it, directly or not. The two that rank best combine.
    #[simd]
    pub(super) fn resolve_touching(&mut self, plan: &Plan<S>, tapped: Cell) {
        let board = &self.state.board;
        let specials = board.uncovered(&plan.layout, Role::Special);
        let played = plan.adjacency.within(specials).reached_from(plan.single(tapped));
        let liquid = board.liquid;
        let at = |cell, partner| Played { cell, partner, direction: plan.level.flow_at(cell, liquid) };
        self.play(plan, played);
        if played.len() > 1 {
            let mut cells = played.to_vec();
            cells.sort_by_key(|&cell| {
                (self.special_at(plan, cell).map(|kind| plan.rewards.rank(kind)), cell != tapped)
            });
            self.combine(
                plan,
                [at(cells[0], Some(cells[1])), at(cells[1], Some(cells[0]))],
                at(tapped, None),
            );
        }
        let mut left = played;
        while let Some(cell) = left.top_left() {
            left -= plan.single(cell);
            self.fire_if_directed(plan, at(cell, None));
        }
    }

    /// If the path is a loop, keeps its colour out of the refill, and converts the plain pieces that it leaves inside it.
    #[simd]
    pub(super) fn resolve_loop(&mut self, plan: &Plan<S>) {
        let Some(Taken { group, cells, enclosed: Some(enclosed), .. }) = self.state.waiting.taken else {
            return;
        };
        self.state.waiting.kept_out = group.color;
        if plan.rewards.enclosed.is_some() {
            self.convert(plan, enclosed - cells, &[plan.rewards.enclosed]);
        }
    }

    /// Fires a played special now, if it has not fired and its effects depend on how it was played.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn fire_if_directed(&mut self, plan: &Plan<S>, special: Played) {
        if !self.fired[Trigger::Removed as usize][Slot::Middle as usize].contains(special.cell)
            && let Some(kind) = self.special_at(plan, special.cell)
            && let Some(effects) = plan.behavior.on_removed(kind)
            && plan.behavior.lists[effects].uses_swap
        {
            self.fired[Trigger::Removed as usize][Slot::Middle as usize] |= plan.single(special.cell);
            self.fire(plan, self.source_of(plan, kind, effects, special));
        }
    }

    #[inline(always)]
    fn source_of(&self, plan: &Plan<S>, kind: Kind, effects: usize, special: Played) -> Source<S> {
        let board = &self.state.board;
        let thing = Selection { slot: Slot::Middle, kinds: 1 << kind };
        let partner_color = special.partner.and_then(|partner| board.pieces.colors.at(partner));
        let swap = Some(Swap { partner_color, direction: special.direction });
        Source { swap, ..Source::of(plan, board, thing, special.cell, Trigger::Removed, effects) }
    }

    /// Fires the first combination that fits two specials, if it has effects. Where either could be its first, `a` is.
    #[simd]
    fn combine(&mut self, plan: &Plan<S>, [a, b]: [Played; 2], center: Played) {
        let (Some(at_a), Some(at_b)) = (self.special_at(plan, a.cell), self.special_at(plan, b.cell)) else {
            return;
        };
        for pairing in &plan.behavior.pairings {
            for (kind, first, other, second) in [(at_a, a, at_b, b.cell), (at_b, b, at_a, a.cell)] {
                if pairing.first >> kind & 1 == 0 || pairing.second >> other & 1 == 0 {
                    continue;
                }
                let Some(effects) = pairing.effects else { return };
                let mut source =
                    Source { pair: Some((first.cell, second)), ..self.source_of(plan, kind, effects, first) };
                let mut spent = source.cells;
                if !pairing.second_fires {
                    spent |= plan.single(second);
                    source.cells = plan.single(center.cell);
                    source.origin = center.cell;
                    source.on_carpet = (spent & self.state.board.carpet).any();
                    source.swap = source.swap.map(|swap| Swap { direction: center.direction, ..swap });
                }
                self.fired[Trigger::Removed as usize][Slot::Middle as usize] |= spent;
                return self.fire(plan, source);
            }
        }
    }
}
