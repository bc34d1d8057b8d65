//! What a wave did, as blasts and events, with the cause of each hit.

use std::sync::Arc;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::Board;
use super::cell_set::CellSet;
use super::damage::Damage;
use super::plan::Plan;
use super::zones::Source;
use crate::Cell;
use crate::match3::built_in::PIECE;
use crate::match3::{Actor, Blast, BlastKind, Cause, Element, Event, Group, Hit, Item, Name, Slot, Trigger};

/// The wave that is being recorded.
pub(super) struct WaveReport<S: Simd> {
    pub(super) groups: Vec<Group>,
    pub(super) blasts: Vec<Blast>,
    /// The cells that the move itself hits.
    pub(super) played: Vec<Cell>,
    /// The booster that the turn began with.
    pub(super) booster: Option<Name>,
    /// The slot and the trigger of each blast's source.
    blast_sources: Vec<(Slot, Trigger)>,
    /// The things as they were when they were set off. The engine takes layers off its own board as it goes.
    before: Option<Board<S>>,
    /// What has been converted since, which may have been hit while it was a plain piece.
    converted: Vec<(Cell, Option<Item>)>,
}

impl<S: Simd> Default for WaveReport<S> {
    fn default() -> Self {
        Self {
            groups: Vec::new(),
            blasts: Vec::new(),
            played: Vec::new(),
            booster: None,
            blast_sources: Vec::new(),
            before: None,
            converted: Vec::new(),
        }
    }
}

fn element_named<S: Simd>(plan: &Plan<S>, name: Name) -> Option<&Arc<Element>> {
    if name == PIECE {
        return plan.level.rules.element(PIECE);
    }
    plan.layout.in_order.iter().filter_map(|&kind| plan.layout.element(kind)).find(|it| it.name == name)
}

impl<S: Simd> WaveReport<S> {
    /// Notes the things that are about to be hit, or to act.
    pub(super) fn begin(&mut self, board: &Board<S>) {
        self.before = Some(board.clone());
        self.converted.clear();
    }

    pub(super) fn convert(&mut self, cell: Cell, item: Option<Item>) {
        self.converted.push((cell, item));
    }

    /// Forgets the groups and the blasts. The things are kept, since their later effects are yet to come.
    pub(super) fn end(&mut self) {
        self.groups.clear();
        self.blasts.clear();
        self.blast_sources.clear();
        self.played.clear();
    }

    fn item_at(&self, plan: &Plan<S>, slot: Slot, cell: Cell) -> Option<Item> {
        match self.converted.iter().rfind(|&&(at, _)| at == cell && slot == Slot::Middle) {
            Some(&(_, item)) => item,
            None => self.before.as_ref()?.item_at(&plan.layout, slot, cell),
        }
    }

    pub(super) fn actor(&self, plan: &Plan<S>, source: &Source<S>, cell: Cell) -> Actor {
        let item_at = |cell| self.item_at(plan, source.slot, cell);
        let item = item_at(source.pair.map_or(cell, |(first, _)| first)).unwrap_or(Item::new(PIECE));
        let booster = self.booster.filter(|_| source.is_booster());
        Actor {
            cell,
            item: booster.map_or(item, Item::new),
            booster,
            partner: source.pair.and_then(|(_, second)| item_at(second)),
            trigger: source.trigger,
        }
    }

    pub(super) fn add_blast(
        &mut self,
        plan: &Plan<S>,
        source: &Source<S>,
        kind: BlastKind,
        cells: CellSet<S>,
        splashes: bool,
    ) {
        let actor = self.actor(plan, source, source.origin);
        let is_same = |&index: &usize| {
            (self.blasts[index].actor, self.blast_sources[index]) == (actor, (source.slot, source.trigger))
        };
        // Only a flight comes apart from the other blasts of its source.
        let count = self.blasts.len();
        let from = if matches!(kind, BlastKind::Flight(_)) { 0 } else { count.saturating_sub(1) };
        let cause = match ((from..count).find(is_same), source.trigger) {
            (Some(earlier), _) => self.blasts[earlier].cause,
            (None, _) if source.is_booster() => Cause::Booster,
            (None, Trigger::Timer) => Cause::Timer,
            (None, Trigger::Delivered) => Cause::Delivery,
            (None, Trigger::Hit | Trigger::Removed) => {
                self.cause(plan, &source.cells.to_vec(), source.slot, actor.item).1
            }
        };
        self.blast_sources.push((source.slot, source.trigger));
        self.blasts.push(Blast { actor, kind, cells: cells.to_vec(), splashes, cause });
    }

    /// Returns what hurt the thing on `cells`, and at which of them.
    fn cause(&self, plan: &Plan<S>, cells: &[Cell], slot: Slot, item: Item) -> (Cell, Cause) {
        let element = element_named(plan, item.element);
        let was_plain = slot == Slot::Middle && self.converted.iter().any(|&(cell, _)| cell == cells[0]);
        let is_hurt_by = |hit| {
            element.is_some_and(|element| element.is_hurt_by(hit))
                || (was_plain && matches!(hit, Hit::Match | Hit::Blast))
        };
        let blasts = &self.blasts;
        let splashes = |splashing: &[Cell], cell: Cell| {
            let fits = |other: Cell| {
                let piece = self.item_at(plan, Slot::Middle, other);
                let color = piece.and_then(|piece| piece.color.single());
                let own = item.color.colors();
                is_hurt_by(Hit::Splash)
                    || (is_hurt_by(Hit::OwnSplash)
                        && (own.is_empty() || color.is_some_and(|it| own.contains(it))))
            };
            splashing.iter().any(|&other| other.direction_to(cell).is_some() && fits(other))
        };
        let reaches = |blast: &Blast, cell| {
            let hurts = match blast.kind {
                BlastKind::Damage(name) => {
                    was_plain || element.is_some_and(|element| element.is_called(name))
                }
                _ => is_hurt_by(Hit::Blast),
            };
            hurts && blast.cells.contains(&cell)
        };
        let in_group =
            |cell| self.groups.iter().position(|it| is_hurt_by(Hit::Match) && it.cells.contains(&cell));
        let cause_at = |cell: Cell| {
            (self.played.contains(&cell) && slot != Slot::Over)
                .then_some(Cause::Move)
                .or_else(|| is_hurt_by(Hit::NextWave).then_some(Cause::NextWave))
                .or_else(|| in_group(cell).map(Cause::Group))
                .or_else(|| blasts.iter().position(|blast| reaches(blast, cell)).map(Cause::Blast))
                .or_else(|| {
                    self.groups.iter().position(|it| splashes(&it.cells, cell)).map(Cause::GroupSplash)
                })
                .or_else(|| {
                    blasts
                        .iter()
                        .position(|it| it.splashes && splashes(&it.cells, cell))
                        .map(Cause::BlastSplash)
                })
        };
        let found = cells.iter().find_map(|&cell| Some((cell, cause_at(cell)?)));
        found.unwrap_or((cells[0], if is_hurt_by(Hit::Collected) { Cause::Collected } else { Cause::Move }))
    }

    /// Adds an event for each thing that the wave hurt or delivered. `after` is the board once the wave has ended.
    #[simd]
    pub(super) fn report_damage(
        &self,
        plan: &Plan<S>,
        after: &Board<S>,
        damage: &Damage<S>,
        events: &mut Vec<Event>,
    ) {
        let Some(before) = &self.before else { return };
        let layout = &plan.layout;
        let hurt = [damage.hurt(Slot::Over), damage.hurt(Slot::Middle), damage.hurt(Slot::Under)];
        for first in (hurt[0] | hurt[1] | hurt[2]).to_vec() {
            for slot in [Slot::Over, Slot::Under, Slot::Middle] {
                if !hurt[slot as usize].contains(first) {
                    continue;
                }
                let Some(item) = self.item_at(plan, slot, first) else { continue };
                let (cell, cause) = if before.kind_at(layout.slot(slot).large, first).is_some() {
                    let cells = before.whole_things(layout, slot, plan.single(first)).to_vec();
                    if cells[0] != first {
                        continue;
                    }
                    self.cause(plan, &cells, slot, item)
                } else {
                    self.cause(plan, &[first], slot, item)
                };
                let is_gone = damage.gone[slot as usize].contains(cell);
                if is_gone && element_named(plan, item.element).is_some_and(|it| it.role.is_piece()) {
                    events.push(Event::Removed { cell, thing: item.into(), cause });
                } else {
                    let after = after.item_at(layout, slot, cell).filter(|_| !is_gone);
                    events.push(Event::Damaged { cell, slot, before: item, after, cause });
                }
            }
        }
        for cell in damage.delivered.to_vec() {
            events.extend(self.item_at(plan, Slot::Middle, cell).map(|item| Event::Delivered { cell, item }));
        }
    }

    /// Adds the events for new carpet, treasures and rewards.
    #[simd]
    pub(super) fn report_results(&mut self, plan: &Plan<S>, after: &Board<S>, events: &mut Vec<Event>) {
        let Some(before) = &self.before else { return };
        events
            .extend((after.carpet - before.carpet).to_vec().into_iter().map(|cell| Event::Carpeted { cell }));
        let found = before.buried - after.buried;
        let unearthed = plan.level.treasures.iter().filter(|area| found.contains(area.first()));
        events.extend(unearthed.map(|&area| Event::Unearthed { area }));
        for (group, earned) in self.groups.iter_mut().map(|group| &mut group.earned).enumerate() {
            let Some(earned) = earned else { continue };
            earned.thing = after.thing_at(&plan.layout, earned.cell);
            events.push(Event::Made { cell: earned.cell, thing: earned.thing, group });
        }
    }
}
