//! The effect `Put`.

use cluefall_core::match3::{ColorRule, Effect, Event, Goal, ItemColor, Name, Onto, Role, Slot, Thing, Zone};
use cluefall_core::{Area, Cell};

use super::later_effects::Choices;
use super::state::{Naive, variant};
use super::zones::Source;

impl Naive {
    /// Whether a new thing for a slot may use a cell.
    pub(crate) fn may_use(&self, cell: Cell, slot: Slot, onto: Onto) -> bool {
        let board = &self.board;
        let is_free = match slot {
            Slot::Over => board.middle(cell).is_some() && board.cover(cell).is_none(),
            Slot::Middle => board.is_open(cell) || board.has_uncovered(cell, Role::Plain),
            Slot::Under => board.get(cell, slot).is_none(),
        };
        match onto {
            Onto::Free => is_free,
            Onto::Plain => is_free && board.has_uncovered(cell, Role::Plain),
            Onto::Element(name) => {
                match board.get(cell, slot).filter(|thing| thing.element.is_called(name)) {
                    Some(thing) => {
                        !thing.element.large && (slot != Slot::Middle || board.cover(cell).is_none())
                    }
                    None => is_free && board.has_element(cell, name),
                }
            }
        }
    }

    /// How many more of an element the goals ask for than the board has.
    fn needed(&self, element: Option<Name>) -> usize {
        let Some(element) = element else { return 0 };
        let is_for_it = |goal: &Goal| {
            goal.count().is_some() && goal.target().is_some_and(|it| self.is_called(element, it))
        };
        let present = self.board.things().filter(|(_, thing)| thing.element.name == element).count();
        let asked = self.level.goals.iter().zip(self.remaining()).filter(|(goal, _)| is_for_it(goal));
        asked.map(|(_, remaining)| remaining).max().unwrap_or(0).saturating_sub(present as u32) as usize
    }

    /// A thing as a booster puts it.
    fn boosted(&self, given: Thing) -> Thing {
        let is_optional = self.level.element_of(given).is_some_and(|it| it.color == ColorRule::Optional);
        match given.item() {
            Some(item)
                if is_optional && item.color == ItemColor::Random && !self.level.rules.colored_specials =>
            {
                item.with_color(ItemColor::None).into()
            }
            _ => given,
        }
    }

    /// Returns whether it put anything.
    pub(crate) fn put_effect(&mut self, source: &Source, effect: &Effect, choices: &mut Choices) -> bool {
        let Effect::Put { ref things, ref weights, area, onto, count, only_needed } = *effect else {
            unreachable!()
        };
        let level = &*self.level.clone();
        let slot = level.element_of(things[0]).map_or(Slot::Middle, |element| element.slot);
        let is_itself = |cell| self.board.get(cell, slot).is_some_and(|thing| source.is(thing));
        let mut allowed = self.zone(source, area);
        allowed.retain(|&cell| self.may_use(cell, slot, onto) || (area == Zone::Here && is_itself(cell)));
        let mut count = if count == 0 { allowed.len() } else { allowed.len().min(count.into()) };
        if only_needed && things[0] != Thing::Empty {
            count = count.min(self.needed(things[0].element()));
        }
        if count == 0 {
            return false;
        }

        // A large thing goes as a whole, so each of its cells is reported, even if only some are filled.
        let is_large_place =
            area == Zone::Here && source.thing.element.large && source.thing.element.slot == slot;
        let leaving = self.spot_of(source).filter(|_| is_large_place);
        let mut take = |_| match choices.pop_front() {
            Some(Event::Changed { cell, after, .. }) if allowed.remove(&cell) => (cell, Thing::from(after)),
            other => panic!("{other:?} for {effect:?} on {allowed:?} of\n{}", self.board.text()),
        };
        let mut changes: Vec<_> = (0..leaving.map_or(count, |_| source.cells.len())).map(&mut take).collect();
        self.work += changes.len();
        while changes.len() > count {
            changes.remove(
                changes.iter().position(|change| change.1 == Thing::Empty).expect("too many are put"),
            );
        }
        leaving.into_iter().for_each(|spot| self.board.remove(spot));
        let mut places: Vec<_> = changes.iter().map(|&(cell, new)| (Area::new(cell, cell), new)).collect();
        let (first, new) = changes[0];
        if is_large_place && count == source.cells.len() && level.element_of(new).is_some_and(|it| it.large) {
            places = vec![(Area::new(first, changes[count - 1].0), new)];
        }

        for (place, new) in places {
            let cell = place.first();
            let color = self.board.get(cell, slot).and_then(|thing| thing.one_color()).or(source.color());
            let is_possible = |(index, &given): (usize, &Thing)| {
                let given = if source.booster.is_some() { self.boosted(given) } else { given };
                weights.get(index) != Some(&0) && self.may_become(cell, self.inheriting(given, color), new)
            };
            assert!(things.iter().enumerate().any(is_possible), "{new} at {cell} for {effect:?}");
            self.board.put(level, place, new);
        }
        self.count_mechanic(&format!("Put in {slot:?} onto {}", variant(&onto)));
        true
    }
}
