//! The effects that follow a wave's damage.

use std::collections::VecDeque;

use cluefall_core::Area;
use cluefall_core::match3::{Color, Effect, Event, NewColor, Onto, Phase, Place, Slot, Thing, Trigger, Zone};

use super::board::{Cells, Spot};
use super::routes::Routes;
use super::state::{Naive, variant};
use super::zones::{Source, share_a_timer};

/// The real engine's events that are yet to be checked.
pub(crate) type Choices = VecDeque<Event>;

impl Naive {
    pub(crate) fn later_effects(&mut self, fired: Vec<(Source, Vec<Effect>)>) {
        if fired.is_empty() {
            return;
        }
        // Effects that change nothing have no frame, so the next one may be a later timer's.
        let frame = self.frames.front().filter(|frame| frame.phase == Phase::Effect);
        let events = frame.iter().flat_map(|frame| frame.events.iter().copied());
        let mut choices: Choices = events.filter(|event| !matches!(event, Event::Timer { .. })).collect();
        let count = choices.len();
        for (mut source, effects) in fired {
            if self.is_overworked() {
                break;
            }
            for effect in effects.iter().filter(|effect| !effect.is_hit()) {
                self.work += 1;
                if self.apply(&mut source, effect, &mut choices) {
                    self.count_effect(&source, effect);
                }
            }
        }
        if choices.len() < count {
            assert_eq!(choices.front(), None, "a change with no effect, on\n{}", self.board.text());
            let frame = self.next_frame(Phase::Effect);
            self.compare(&frame);
        }
    }

    /// Where the thing is, unless it has been removed or replaced, or another has moved it.
    pub(crate) fn spot_of(&self, source: &Source) -> Option<Spot> {
        let spot = (*source.cells.first()?, source.thing.element.slot);
        self.board.get(spot.0, spot.1).filter(|thing| source.is(thing)).map(|_| spot)
    }

    /// Returns whether the effect did something.
    fn apply(&mut self, source: &mut Source, effect: &Effect, choices: &mut Choices) -> bool {
        match *effect {
            Effect::Put { .. } => self.put_effect(source, effect, choices),
            Effect::Recolor { area, to } => self.recolor(source, area, to, choices),
            Effect::Move { area, onto } => self.move_source(source, area, onto, choices),
            Effect::Heal { layers } => {
                let Some(spot) = self.spot_of(source) else { return false };
                let thing = self.board.get(spot.0, spot.1).unwrap();
                let healed = if layers == 0 { u8::MAX } else { thing.layers.saturating_add(layers) };
                let healed = healed.min(thing.element.layers);
                self.work += source.cells.len();
                let gains = healed > thing.layers;
                if gains {
                    self.take_change(thing.area_at(spot.0), choices);
                    self.board.change(spot, |thing| thing.layers = healed);
                }
                gains
            }
            Effect::Credit { target, count } => {
                let element = self.level.element(target).unwrap();
                let event = choices.pop_front();
                assert!(
                    matches!(event, Some(Event::Credited { target: it, count: n, .. }) if (it, n) == (target, count)),
                    "{event:?}"
                );
                let before = self.remaining();
                self.credit(count.into(), |goal| goal.target().is_some_and(|name| element.is_called(name)));
                self.remaining() != before
            }
            Effect::AddMoves { amount } => {
                let event = choices.pop_front();
                assert!(
                    matches!(event, Some(Event::MovesAdded { amount: it, .. }) if it == amount),
                    "{event:?}"
                );
                self.time += 1000 * i64::from(amount);
                self.given += i64::from(amount.max(0));
                true
            }
            Effect::RaiseLiquid { rows } => {
                let event = choices.pop_front();
                assert!(
                    matches!(event, Some(Event::LiquidRaised { rows: it, .. }) if it == rows),
                    "{event:?}"
                );
                let before = self.liquid;
                self.liquid = before.saturating_add_signed(rows).min(self.level.tiles.height());
                self.routes = Routes::of(&self.level, self.liquid);
                self.count_mechanic_if(self.liquid < before, "the liquid falls");
                self.liquid != before
            }
            Effect::Lose { at } => {
                let loses = match at {
                    Place::Anywhere => true,
                    Place::Spawner => !self.routes.spawners.is_disjoint(&source.cells),
                    Place::Exit => !self.routes.exits.is_disjoint(&source.cells),
                };
                if loses && self.lost_to.is_empty() {
                    assert!(matches!(choices.pop_front(), Some(Event::Lost { .. })));
                    let element = &source.thing.element;
                    let sharing = self
                        .in_play
                        .iter()
                        .filter(|it| source.trigger == Trigger::Timer && share_a_timer(it, element));
                    self.lost_to = sharing.chain([element]).map(|it| it.name).collect();
                }
                self.count_mechanic_if(loses, &format!("Lose at {at:?}"));
                loses
            }
            Effect::Blast { .. } | Effect::Fly { .. } | Effect::Damage { .. } | Effect::Convert { .. } => {
                false
            }
        }
    }

    /// Takes the events of a change to one thing, and returns what the real engine made of it.
    pub(crate) fn take_change(&self, area: Area, choices: &mut Choices) -> Thing {
        let take = |cell| match choices.pop_front() {
            Some(Event::Changed { cell: at, after, .. }) if at == cell => after.into(),
            other => panic!("{other:?} for a change at {cell}, on\n{}", self.board.text()),
        };
        area.cells().map(take).collect::<Vec<_>>()[0]
    }

    fn recolor(&mut self, source: &mut Source, zone: Zone, to: NewColor, choices: &mut Choices) -> bool {
        let spots: Vec<Spot> = match zone {
            Zone::Here => self.spot_of(source).into_iter().collect(),
            _ => (&self.zone(source, zone) & &self.board.plain_pieces())
                .iter()
                .map(|&it| (it, Slot::Middle))
                .collect(),
        };
        for &(cell, slot) in &spots {
            let thing = self.board.get(cell, slot).unwrap();
            let is_dealt = |color: &Color| self.level.colors_at(cell)[*color] > 0.0;
            let area = thing.area_at(cell);
            let old = thing.one_color();
            let new = match to {
                NewColor::Own => source.color().or(old),
                NewColor::Next => {
                    let after = old.map_or(0, |color| color as usize + 1);
                    Color::ALL.into_iter().cycle().skip(after).find(is_dealt)
                }
                NewColor::Random => Some(self.take_change(area, choices).color().filter(is_dealt).unwrap()),
                NewColor::Fixed(color) => Some(color),
            };
            if to != NewColor::Random && new != old {
                self.take_change(area, choices);
            }
            self.work += area.cells().count();
            self.board.change((cell, slot), |thing| thing.color = new.into());
            if zone == Zone::Here {
                source.thing.color = new.into();
            }
            self.count_mechanic(&format!("Recolor to {}", variant(&to)));
        }
        !spots.is_empty()
    }

    fn move_source(&mut self, source: &mut Source, zone: Zone, onto: Onto, choices: &mut Choices) -> bool {
        let board = &self.board;
        let Some((from, _)) = self.spot_of(source).filter(|spot| board.cover(spot.0).is_none()) else {
            return false;
        };
        let mut allowed = self.zone(source, zone);
        allowed.retain(|&cell| {
            let there = board.middle(cell).map(|thing| &thing.element);
            board.cover(cell).is_none()
                && there.is_none_or(|element| element.name != source.thing.element.name)
                && (self.may_use(cell, Slot::Middle, onto)
                    || (onto == Onto::Free && there.is_some_and(|it| it.swaps)))
        });
        if allowed.is_empty() {
            return false;
        }
        let to = match choices.pop_front() {
            Some(Event::Moved { from: start, to, .. }) if start == from && allowed.contains(&to) => to,
            other => panic!("{other:?} for a move from {from} to one of {allowed:?}, on\n{}", board.text()),
        };
        if board.middle(to).is_some() {
            choices.pop_front();
        }
        self.board.carry(&[(from, to), (to, from)]);
        self.board.renumber(from);
        source.thing.id = self.board.renumber(to);
        source.cells = Cells::from([to]);
        self.work += 2;
        self.count_mechanic(&format!("Move onto {}", variant(&onto)));
        true
    }
}
