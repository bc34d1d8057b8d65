//! The effects `Blast`, `Damage` and `Convert`.

use std::collections::BTreeSet;

use cluefall_core::Area;
use cluefall_core::match3::{Blast, BlastKind, Item, Name, Slot, Trigger, Zone};

use super::board::{Cells, Object};
use super::damage::Touch;
use super::hits::Hits;
use super::state::Naive;
use super::zones::Source;

impl Naive {
    /// Takes the real engine's next such blast of a source, and returns its cells, which are `count` of `allowed`.
    pub(crate) fn recorded_cells(
        &self,
        hits: &mut Hits,
        source: &Source,
        count: usize,
        allowed: &Cells,
        is_its_kind: impl Fn(BlastKind) -> bool,
    ) -> Cells {
        // The real engine lists first the blasts whose order makes no difference.
        let is_it = |blast: &Blast| {
            let is_from_the_thing = || {
                source.cells.first() == Some(&blast.actor.cell)
                    && self.level.element(blast.actor.item.element).unwrap().slot == source.thing.element.slot
            };
            is_its_kind(blast.kind)
                && source.booster == blast.actor.booster
                && (source.booster.is_some() || is_from_the_thing())
                && blast.cells.len() == count.min(allowed.len())
                && blast.cells.iter().all(|cell| allowed.contains(cell))
        };
        let Some(index) = hits.recorded.iter().position(is_it) else {
            let item = source.thing.item();
            panic!(
                "{item} at {:?} hits {count} of {allowed:?}, on\n{}{:?}",
                source.cells,
                self.board.text(),
                hits.recorded
            )
        };
        hits.recorded.remove(index).unwrap().cells.into_iter().collect()
    }

    pub(crate) fn blast_effect(
        &mut self,
        hits: &mut Hits,
        source: &Source,
        zone: Zone,
        count: u8,
        splash: bool,
    ) -> bool {
        let allowed = self.blast_zone(source, zone);
        if allowed.is_empty() {
            return false;
        }
        let is_its_kind = |kind| match kind {
            BlastKind::Area(area) => area == zone,
            BlastKind::Color(_) => matches!(zone, Zone::OwnColor | Zone::PartnerColor),
            BlastKind::Roll(direction) => zone == Zone::Ahead && source.direction == Some(direction),
            BlastKind::Flight(_) | BlastKind::Damage(_) => false,
        };
        let count = if count == 0 { usize::MAX } else { count.into() };
        let cells = self.recorded_cells(hits, source, count, &allowed, is_its_kind);
        self.blast(hits, source, &cells, splash);
        true
    }

    pub(crate) fn blast(&mut self, hits: &mut Hits, source: &Source, cells: &Cells, splash: bool) {
        let spares_its_own = self.level.rules.repeat_hits && source.trigger != Trigger::Timer;
        let struck = cells.iter().filter(|cell| !(spares_its_own && source.cells.contains(cell)));
        let mut touches: Vec<_> = struck.map(|&cell| (cell, Touch::Blast)).collect();
        hits.damage.reached.extend(cells);
        if splash || self.level.rules.blasts_splash {
            let splashing = cells.iter().copied().filter(|&cell| self.board.key(cell).is_some()).collect();
            touches.extend(self.splash(&splashing, &splashing));
        }
        hits.damage.hit(&self.board, &touches);
        hits.carpeted.extend(cells.iter().filter(|&&cell| source.is_on_carpet && self.board.is_bare(cell)));
    }

    pub(crate) fn damage_effect(
        &mut self,
        hits: &mut Hits,
        source: &Source,
        target: Name,
        zone: Zone,
        all: bool,
    ) -> bool {
        let mut cells = self.zone(source, zone);
        let is_target = |cell, thing: &Object| {
            let is_delivered = thing.element.slot == Slot::Middle && hits.damage.delivered.contains(&cell);
            thing.element.is_called(target) && !hits.damage.is_gone(thing.spot(cell)) && !is_delivered
        };
        cells.retain(|&cell| self.board.at(cell).any(|thing| is_target(cell, thing)));
        if cells.is_empty() {
            return false;
        }
        self.recorded_cells(hits, source, usize::MAX, &cells, |kind| kind == BlastKind::Damage(target));
        let things = cells.iter().flat_map(|&cell| self.board.at(cell).map(move |thing| (cell, thing)));
        let targets = things.filter(|(_, thing)| thing.element.is_called(target));
        for spot in BTreeSet::from_iter(targets.map(|(cell, thing)| thing.spot(cell))) {
            hits.damage.take(&self.board, spot, if all { usize::MAX } else { 1 });
        }
        true
    }

    pub(crate) fn convert(&mut self, hits: &mut Hits, zone: &Cells, into: &[Name]) -> bool {
        let cells = zone & &self.board.plain_pieces();
        for &cell in &cells {
            let spot = (cell, Slot::Middle);
            let old = self.board.middle(cell).unwrap().clone();
            let item = Item::new(into[usize::from(cell.x + cell.y) % into.len()]).with_color(old.color);
            self.board.put(&self.level, Area::new(cell, cell), item.into());
            if hits.damage.hurt.remove(&spot).is_some() {
                hits.damage.take(&self.board, spot, 1);
            }
        }
        !cells.is_empty()
    }
}
