//! The hits of a wave: its matches, the move, and the effects that they set off.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use cluefall_core::Cell;
use cluefall_core::match3::{Blast, Color, ColorSet, Effect, Hit, Role, Slot, Trigger, Zone};

use super::board::{Cells, Object, Spot};
use super::damage::{Damage, Touch};
use super::groups::Group;
use super::state::{Naive, variant};
use super::zones::Source;

/// A wave, while its hits are worked out.
#[derive(Default)]
pub(crate) struct Hits {
    pub damage: Damage,
    pub carpeted: Cells,
    /// The things that have fired and have later effects, in order.
    pub later: Vec<(Source, Vec<Effect>)>,
    /// The flights that wait, each with whether it carries the second special.
    pub flights: Vec<(Source, bool)>,
    /// The real engine's blasts that are yet to be checked.
    pub recorded: VecDeque<Blast>,
    pub fired: BTreeSet<(Spot, Trigger)>,
    pub taken: ColorSet,
    /// The removed pieces that have hurt what `Collected` hurts.
    collected: BTreeSet<Spot>,
}

impl Hits {
    pub(crate) fn new(repeat_hits: bool, recorded: &[Blast]) -> Self {
        let recorded = recorded.iter().filter(|blast| !blast.cells.is_empty()).cloned().collect();
        Self { damage: Damage { repeat_hits, ..Damage::default() }, recorded, ..Self::default() }
    }
}

pub(crate) fn uses(effects: &[Effect], zone: Zone) -> bool {
    effects.iter().any(|effect| effect.area() == Some(zone))
}

impl Naive {
    /// The things that a kind of hit hurts, and that are not all under a cover.
    pub(crate) fn exposed(&self, hit: Hit) -> Vec<Spot> {
        let board = &self.board;
        let is_exposed = |&(first, thing): &(Cell, &Object)| {
            thing.element.is_hurt_by(hit)
                && (thing.element.slot == Slot::Over
                    || thing.area_at(first).cells().any(|it| board.cover(it).is_none()))
        };
        board.things().filter(is_exposed).map(|(cell, thing)| thing.spot(cell)).collect()
    }

    pub(crate) fn deliveries(&self) -> Cells {
        self.board.select(|cell| match self.board.uncovered(cell) {
            Some(thing) if thing.element.walks => self.is_home(cell),
            Some(thing) => thing.is(Role::Deliverable) && self.routes.exits.contains(&cell),
            None => false,
        })
    }

    /// Steps 2 and 3 of a wave.
    pub(crate) fn open_wave(&mut self, hits: &mut Hits, groups: &[Group]) {
        hits.damage.delivered = self.deliveries();
        for spot in self.exposed(Hit::NextWave) {
            hits.damage.take(&self.board, spot, 1);
            hits.damage.ways.push(Hit::NextWave);
        }
        let grouped: Cells = groups.iter().flat_map(|group| &group.cells).copied().collect();
        let mut batches = vec![Vec::from_iter(grouped.iter().map(|&cell| (cell, Touch::Match)))];
        for group in groups {
            batches.push(self.splash(&group.cells, &grouped));
            if group.cells.iter().any(|&cell| self.board.ground[cell].carpet) {
                hits.carpeted.extend(&group.cells);
            }
        }
        if !self.level.rules.repeat_hits {
            batches = vec![batches.concat()];
        }
        batches.iter().for_each(|touches| hits.damage.hit(&self.board, touches));
    }

    pub(crate) fn splash(&self, cells: &Cells, spared: &Cells) -> Vec<(Cell, Touch)> {
        let mut touches = Vec::new();
        for &cell in cells {
            let splash = Touch::Splash(self.board.middle(cell).unwrap().one_color());
            touches.extend(
                self.board.neighbors(cell).filter(|next| !spared.contains(next)).map(|next| (next, splash)),
            );
        }
        touches
    }

    /// Step 5 of a wave.
    pub(crate) fn chain(&mut self, hits: &mut Hits) {
        while self.fire_round(hits) || self.land_flights(hits) || self.collect(hits) {}
        assert_eq!(hits.recorded.front(), None, "a blast that nothing fired, on\n{}", self.board.text());
    }

    fn fire_round(&mut self, hits: &mut Hits) -> bool {
        let damage = &hits.damage;
        let hurt = damage.hurt.keys().map(|&spot| (spot, Trigger::Hit));
        let removed =
            damage.hurt.keys().filter(|&&spot| damage.is_gone(spot)).map(|&spot| (spot, Trigger::Removed));
        let delivered = damage.delivered.iter().map(|&cell| ((cell, Slot::Middle), Trigger::Delivered));
        let mut round = Vec::new();
        for ((cell, slot), trigger) in hurt.chain(removed).chain(delivered) {
            let thing = self.board.get(cell, slot).unwrap();
            if !thing.element.effects(trigger).is_empty() && hits.fired.insert(((cell, slot), trigger)) {
                let source = Source::new(&self.board, cell, thing, trigger);
                round.push(((!source.is_on_carpet, cell.x, Reverse(cell.y), slot, trigger), source));
            }
        }
        round.sort_by_key(|it| it.0);
        let has_fired = !round.is_empty();
        for (_, source) in round {
            let element = source.thing.element.clone();
            self.count_mechanic(&element.name.words());
            self.fire(hits, source.clone(), element.effects(source.trigger));
        }
        has_fired
    }

    /// The colour that a removed thing counts for.
    pub(crate) fn collected_color(&self, thing: &Object) -> Option<Color> {
        let counts =
            thing.element.role.is_piece() && (self.level.rules.collect_specials || !thing.is(Role::Special));
        thing.color.single().filter(|_| counts)
    }

    fn collect(&mut self, hits: &mut Hits) -> bool {
        let removed = hits
            .damage
            .hurt
            .iter()
            .filter(|&(&spot, thing)| thing.layers == 0 && hits.collected.insert(spot));
        let colors: Vec<Color> = removed.filter_map(|(_, thing)| self.collected_color(thing)).collect();
        for spot in self.exposed(Hit::Collected) {
            let own = self.board.get(spot.0, spot.1).unwrap().one_color();
            let count = colors.iter().filter(|&&color| own.is_none_or(|own| own == color)).count();
            hits.damage.take(&self.board, spot, count);
            hits.damage.ways.extend((count > 0).then_some(Hit::Collected));
        }
        !colors.is_empty()
    }

    /// Chooses the colour of `PartnerColor`, if any of `effects` uses it.
    pub(crate) fn take_color(&self, source: &mut Source, effects: &[Effect], taken: &mut ColorSet) {
        if uses(effects, Zone::PartnerColor) {
            let count = |&color: &Color| self.board.of_color(color).len();
            let free = Color::ALL.into_iter().filter(|color| !taken.contains(*color) && count(color) > 0);
            source.partner_color = source.partner_color.or(free.rev().max_by_key(count));
            source.partner_color.into_iter().for_each(|color| taken.insert(color));
        }
    }

    /// Applies the hits among `effects`, and keeps the others for later.
    pub(crate) fn fire(&mut self, hits: &mut Hits, mut source: Source, effects: &[Effect]) {
        self.take_color(&mut source, effects, &mut hits.taken);
        self.work += effects.iter().filter(|effect| effect.is_hit()).count();
        for effect in effects {
            let did_something = match *effect {
                Effect::Blast { area, count, splash } => {
                    self.blast_effect(hits, &source, area, count, splash)
                }
                Effect::Fly { count, carry } => {
                    hits.flights.extend(vec![(source.clone(), carry); count.into()]);
                    true
                }
                Effect::Damage { target, area, all } => self.damage_effect(hits, &source, target, area, all),
                Effect::Convert { area, ref into } => self.convert(hits, &self.zone(&source, area), into),
                _ => false,
            };
            if did_something {
                self.count_effect(&source, effect);
            }
        }
        if effects.iter().any(|effect| !effect.is_hit()) {
            hits.later.push((source, effects.to_vec()));
        }
    }

    pub(crate) fn count_effect(&mut self, source: &Source, effect: &Effect) {
        let name = variant(effect);
        let trigger = match source {
            Source { second: Some(_), .. } => "a combination",
            Source { booster: Some(_), .. } => "a booster",
            _ => source.trigger.field(),
        };
        self.count_mechanic(&format!("{name} in {trigger}"));
        self.count_mechanic(&format!("{name} from {:?}", source.thing.element.slot));
        if let Some(zone) = effect.area() {
            self.count_mechanic(&format!("{name} of {}", variant(&zone)));
        }
        self.count_mechanic_if(effect.area() == Some(Zone::Ahead), "roll");
    }
}
