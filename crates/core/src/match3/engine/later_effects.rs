//! The effects that change the board once a wave's damage is done, or when a timer runs out.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::behavior::{EffectList, Step};
use super::cell_set::CellSet;
use super::layout::{PIECE_KIND, Placed, Selection};
use super::observer::Observer;
use super::plan::{Plan, UNIT};
use super::scripted;
use super::state::State;
use super::zones::Source;
use crate::Cell;
use crate::match3::{Color, Draws, Effect, ItemColor, NewColor, Onto, Phase, Place, Slot, Zone};

impl<S: Simd> State<S> {
    /// Has the effects of each source in `waiting.later`, in order, until the turn has had too many.
    #[simd]
    pub(super) fn apply_later_effects<O: Observer<S> + ?Sized>(&mut self, plan: &Plan<S>, observer: &mut O) {
        observer.before_change(self);
        // What stands on these cells now is not the thing that fired there.
        let mut replaced = [plan.none(); 3];
        for index in 0..self.waiting.later.len() {
            if self.has_too_many_actions() {
                break;
            }
            let mut source = self.waiting.later[index];
            let fired_at = source.origin;
            source.survivors -= replaced[source.slot as usize];
            for step in &plan.behavior.lists[source.effects].later {
                let (slot, cells) = self.apply(plan, &mut source, step, observer.draws());
                if matches!(step.effect, Effect::Put { .. } | Effect::Move { .. }) {
                    replaced[slot as usize] |= cells;
                }
                self.actions += 1 + cells.len();
                observer.effect_applied(plan, self, &source, fired_at, &step.effect, (slot, cells));
            }
        }
        self.waiting.later.clear();
        observer.frame(Phase::Effect, plan, self);
    }

    /// Has the effects of what is in `waiting.firing`, where none of those is a hit.
    #[inline(always)]
    pub(super) fn act_without_wave<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        effects: &EffectList,
        observer: &mut O,
    ) {
        std::mem::swap(&mut self.waiting.firing, &mut self.waiting.later);
        let mut taken_colors = 0;
        for source in self.waiting.later.iter_mut().filter(|_| effects.takes_color) {
            source.take_color(plan, &self.board, &mut taken_colors);
        }
        observer.things_act(self);
        self.apply_later_effects(plan, observer);
    }

    /// Has one effect. Returns the slot and the cells that it applied to.
    #[simd]
    fn apply(
        &mut self,
        plan: &Plan<S>,
        source: &mut Source<S>,
        step: &Step,
        draws: Option<&mut Draws>,
    ) -> (Slot, CellSet<S>) {
        match step.effect {
            Effect::Put { .. } => return self.put(plan, source, step, draws),
            Effect::Recolor { area, to } => return self.recolor_zone(plan, source, step, area, to, draws),
            Effect::Move { area, onto } => {
                let cells = self.move_thing(plan, source, step, area, onto, draws);
                return (Slot::Middle, cells.unwrap_or(plan.none()));
            }
            Effect::Heal { layers } => {
                self.heal(plan, source, layers);
                return (source.slot, self.still_there(source));
            }
            Effect::Credit { count, .. } => {
                for &goal in &step.goals {
                    self.counters[goal] = self.counters[goal].saturating_add(count.into());
                }
            }
            Effect::AddMoves { amount } => {
                self.clock.spent -= i64::from(amount) * UNIT;
                self.clock.given += u32::from(amount.max(0).unsigned_abs());
            }
            Effect::RaiseLiquid { rows } => {
                self.board.liquid =
                    self.board.liquid.saturating_add_signed(rows).min(plan.level.tiles.height());
            }
            Effect::Lose { at } => {
                let place = match at {
                    Place::Anywhere => plan.cells,
                    Place::Spawner => plan.gravity(&self.board).spawners,
                    Place::Exit => plan.gravity(&self.board).exits,
                };
                if (source.cells & place).any() && self.lost_to.is_none() {
                    self.lost_to = Some(source.kinds.trailing_zeros() as u8);
                }
            }
            Effect::Blast { .. } | Effect::Fly { .. } | Effect::Damage { .. } | Effect::Convert { .. } => {}
        }
        (source.slot, plan.none())
    }

    /// The cells where a source is still on the board.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn still_there(&self, source: &Source<S>) -> CellSet<S> {
        source.survivors & self.board.cells(source.kinds)
    }

    /// The cells where a thing for `slot` may be put. `named` is what `onto` names.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn open_cells(&self, plan: &Plan<S>, slot: Slot, onto: Onto, named: Selection) -> CellSet<S> {
        let layout = &plan.layout;
        let board = &self.board;
        let plain = board.plain(layout);
        let free = match slot {
            Slot::Over => board.pieces.present - board.covered(layout),
            Slot::Middle => plain | (plan.cells - board.pieces.present - board.covered(layout)),
            Slot::Under => plan.cells - board.occupied(layout, slot),
        };
        match onto {
            Onto::Free => free,
            Onto::Plain => free & plain,
            Onto::Element(_) if named.slot != slot => free & board.selected(layout, named),
            Onto::Element(_) => {
                let covers = if slot == Slot::Middle { layout.slot(Slot::Over).kinds } else { 0 };
                board.selected(layout, named) - board.cells(covers | layout.slot(slot).large)
            }
        }
    }

    #[simd]
    fn put(
        &mut self,
        plan: &Plan<S>,
        source: &mut Source<S>,
        step: &Step,
        mut draws: Option<&mut Draws>,
    ) -> (Slot, CellSet<S>) {
        let Effect::Put { ref weights, area, onto, count, only_needed, .. } = step.effect else {
            return (source.slot, plan.none());
        };
        let layout = &plan.layout;
        let slot = step.things[0].map_or(Slot::Middle, |placed| placed.slot);
        let mut limit = if count == 0 { u32::MAX } else { count.into() };
        if only_needed
            && draws.is_none()
            && let Some(placed) = step.things[0]
        {
            let needed = step.goals.iter().map(|&goal| self.remaining(plan, goal)).max().unwrap_or(0);
            limit = limit.min(
                needed.saturating_sub(self.board.count(layout, Selection { slot, kinds: 1 << placed.kind })),
            );
        }
        if limit == 0 {
            return (slot, plan.none());
        }
        let is_own_place = area == Zone::Here && slot == source.slot;
        let own = if is_own_place { self.still_there(source) } else { plan.none() };
        let open = (source.zone(plan, &self.board, area, step.area, 0)
            & self.open_cells(plan, slot, onto, step.target))
            | own;
        let cells = match &mut draws {
            Some(draws) => scripted::cells(draws, open, limit, only_needed),
            None if limit == u32::MAX => open,
            None => open.sample(limit, &mut self.streams.effects),
        };

        // A large thing is replaced as a whole, and a large thing that takes all of its place is one thing.
        let replaces_large = is_own_place && source.kinds & layout.slot(slot).large != 0;
        let changed = if replaces_large { cells | own } else { cells };
        if slot == source.slot {
            source.survivors -= changed;
        }
        if slot == Slot::Middle {
            self.board.moved -= changed;
        }
        let mut drawn = None;
        if replaces_large {
            self.board.remove(layout, slot, own);
            drawn = (cells ^ source.cells).is_empty().then(|| self.draw_thing(step, weights, &mut draws));
        }
        if let Some(Some(placed)) = drawn
            && layout.slot(slot).large >> placed.kind & 1 == 1
        {
            let placed = self.with_color_chosen(plan, placed, source.origin, source.color, draws);
            self.board.remove(layout, slot, cells);
            self.board.put(layout, cells, placed);
            self.board.join(layout, slot, cells);
            return (slot, changed);
        }
        for cell in cells.bits() {
            let thing = drawn.unwrap_or_else(|| self.draw_thing(step, weights, &mut draws));
            let color = self.board.colors(layout, slot).at(cell).or(source.color);
            self.board.remove(layout, slot, plan.single(cell));
            if let Some(placed) = thing {
                let placed = self.with_color_chosen(plan, placed, cell, color, draws.as_deref_mut());
                self.board.put(layout, plan.single(cell), placed);
            }
        }
        (slot, changed)
    }

    fn draw_thing(&mut self, step: &Step, weights: &[u16], draws: &mut Option<&mut Draws>) -> Option<Placed> {
        if let Some(draws) = draws {
            return step.things[scripted::thing(draws, step.things.len(), weights)];
        }
        let weight = |&index: &usize| weights.get(index).map_or(1, |&weight| u64::from(weight));
        let count = step.things.len();
        let chosen = if count == 1 { None } else { self.streams.effects.weighted(0..count, weight) };
        step.things[chosen.unwrap_or(0)]
    }

    /// Settles a random colour: as `inherited`, unless that is none or the thing is a plain piece, and else by a draw.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn with_color_chosen(
        &mut self,
        plan: &Plan<S>,
        placed: Placed,
        cell: Cell,
        inherited: Option<Color>,
        draws: Option<&mut Draws>,
    ) -> Placed {
        if placed.color != ItemColor::Random {
            return placed;
        }
        let inherited = inherited.filter(|_| placed.kind != PIECE_KIND);
        let color = inherited.unwrap_or_else(|| self.draw_color(plan, cell, draws));
        Placed { color: ItemColor::Of(color), ..placed }
    }

    #[inline(always)]
    fn draw_color(&mut self, plan: &Plan<S>, cell: Cell, draws: Option<&mut Draws>) -> Color {
        match draws {
            Some(draws) => scripted::color(draws),
            None => plan.sampler_at(cell).color(self.streams.effects.next_u64()),
        }
    }

    #[inline(always)]
    fn recolor_zone(
        &mut self,
        plan: &Plan<S>,
        source: &mut Source<S>,
        step: &Step,
        area: Zone,
        to: NewColor,
        mut draws: Option<&mut Draws>,
    ) -> (Slot, CellSet<S>) {
        let layout = &plan.layout;
        let (slot, cells) = match area {
            Zone::Here => (source.slot, self.still_there(source)),
            _ => {
                (Slot::Middle, source.zone(plan, &self.board, area, step.area, 0) & self.board.plain(layout))
            }
        };
        for cell in self.board.corners(layout, slot, cells).bits() {
            let sampler = plan.sampler_at(cell);
            let color = match to {
                NewColor::Own => source.color,
                NewColor::Fixed(color) => Some(color),
                NewColor::Random => Some(self.draw_color(plan, cell, draws.as_deref_mut())),
                NewColor::Next => Some(sampler.color_after(self.board.colors(layout, slot).at(cell))),
            };
            if let Some(color) = color {
                self.board.set_color(
                    layout,
                    slot,
                    if area == Zone::Here { cells } else { plan.single(cell) },
                    color,
                );
                source.color = if area == Zone::Here { Some(color) } else { source.color };
            }
        }
        (slot, cells)
    }

    /// Returns the two cells whose contents changed places, if the source moved.
    #[inline(always)]
    fn move_thing(
        &mut self,
        plan: &Plan<S>,
        source: &mut Source<S>,
        step: &Step,
        area: Zone,
        onto: Onto,
        draws: Option<&mut Draws>,
    ) -> Option<CellSet<S>> {
        let layout = &plan.layout;
        let board = &self.board;
        let from = (self.still_there(source) - board.covered(layout)).top_right()?;
        let mut open = self.open_cells(plan, Slot::Middle, onto, step.target);
        if onto == Onto::Free {
            open |= board.pieces.present - board.cells(layout.unswappable) - board.covered(layout);
        }
        open &= source.zone(plan, board, area, step.area, 0) - board.cells(source.kinds);
        let to = match draws {
            Some(draws) => scripted::cells(draws, open, 1, false).top_left()?,
            None => open.pick(&mut self.streams.effects)?,
        };
        self.board.rearrange(layout, &[(from, to), (to, from)]);
        let both = source.cells | plan.single(to);
        self.board.moved = (self.board.moved | both) & self.board.pieces.present;
        source.cells = plan.single(to);
        source.survivors = source.cells;
        source.origin = to;
        Some(both)
    }

    #[inline(always)]
    fn heal(&mut self, plan: &Plan<S>, source: &Source<S>, layers: u8) {
        let Some(element) = plan.layout.element(source.kinds.trailing_zeros() as u8) else { return };
        let planes = plan.layout.slot(source.slot).spare;
        let spare = self.board.number_at(planes, source.origin);
        let healed = spare.saturating_add(if layers == 0 { u8::MAX } else { layers }).min(element.layers - 1);
        self.board.set_number(planes, self.still_there(source), healed.max(spare));
    }
}
