//! Random rule sets, which mix every trait, effect, zone, reward and switch.

use std::sync::Arc;

use cluefall_core::match3::built_in::{
    BOMB, CRATE, EGG, FLYER, INGREDIENT, JELLY, LINE, LOCK, PIECE, RAINBOW, ROW_LINE, VINE,
};
use cluefall_core::match3::{
    BombShape, Color, ColorRule, ColorSet, Combination, Effect, Element, Hit, Item, ItemColor, Name,
    NewColor, Onto, Pattern, Place, Reset, Reward, RewardWave, Role, Rules, Shape, Slot, Thing, Trigger,
    Zone,
};
use cluefall_core::{Direction, Random};

use crate::generator::{Dice, SWAP_RULES};

/// The names that elements count as: one for each slot, and two built-in ones.
const GROUPS: [Name; 5] = [Name::new("covers"), Name::new("things"), Name::new("underlays"), BOMB, LINE];

/// Builds a rule set by random changes.
pub(crate) struct Builder {
    pub dice: Dice,
    pub rules: Rules,
    /// The elements that effects name, and that a level should use.
    pub cast: Vec<Name>,
    /// The chance that a change is kept even though it brings a flaw.
    pub wildness: f64,
}

impl Dice {
    fn colors(&mut self) -> ColorSet {
        (0..self.between(1, 5)).map(|_| self.color()).collect()
    }

    /// An item with any layers, colour and timer that its element allows.
    pub(crate) fn item(&mut self, element: &Element) -> Item {
        let mut item = Item::new(element.name);
        let colors = [ItemColor::Random, ItemColor::Of(self.color()), self.colors().into()];
        let layers = self.between(1, element.most_layers().max(1));
        let color = self.pick(&colors);
        let timer = Some(self.between(0, 4));
        let changes: [&dyn Fn(Item) -> Item; 3] =
            [&|it| it.with_layers(layers), &|it| it.with_color(color), &|it| Item { timer, ..it }];
        for change in changes {
            if element.name != PIECE && self.chance(0.5) && element.item_flaw(change(item)).is_none() {
                item = change(item);
            }
        }
        if element.name == PIECE { item.with_color(self.pick(&colors[..2])) } else { item }
    }

    fn pattern(&mut self, sides: &[u8]) -> Pattern {
        let bits = self.0.next_u64() | self.0.next_u64();
        Pattern::from_fn(self.pick(sides), self.pick(sides), |x, y| bits >> (8 * y + x) & 1 == 1)
    }
}

impl Builder {
    /// Makes a change, drawing it again for as long as it brings a flaw.
    pub(crate) fn change(&mut self, change: impl Fn(&mut Self)) {
        let before = self.rules.clone();
        for _ in 0..20 {
            change(self);
            if self.dice.chance(self.wildness) || self.rules.flaws().is_empty() {
                return;
            }
            self.rules = before.clone();
        }
    }

    pub(crate) fn element_mut(&mut self, name: Name) -> Option<&mut Element> {
        self.rules.elements.iter_mut().find(|element| element.name == name).map(Arc::make_mut)
    }

    pub(crate) fn name(&mut self) -> Name {
        self.dice.pick(if self.cast.is_empty() { &GROUPS } else { &self.cast })
    }

    fn name_or_group(&mut self) -> Name {
        if self.dice.chance(0.2) { self.dice.pick(&GROUPS) } else { self.name() }
    }

    fn thing(&mut self) -> Thing {
        let name = self.name();
        match self.rules.element(name) {
            Some(element) if self.dice.chance(0.85) => self.dice.item(element).into(),
            _ => self.dice.pick(&[Thing::Empty, Thing::Random, Thing::Hole, Thing::Piece(Color::Red)]),
        }
    }

    fn traits(&mut self, name: Name, slot: Slot, role: Role) -> Element {
        let dice = &mut self.dice;
        let mut element = Element::new(name);
        let colors = [
            ColorRule::None,
            ColorRule::None,
            ColorRule::Optional,
            ColorRule::Random,
            ColorRule::Fixed(dice.color()),
            ColorRule::Each(dice.colors()),
            ColorRule::Wild,
            ColorRule::Itself,
        ];
        element.slot = slot;
        element.role = role;
        element.color = dice.pick(&colors);
        element.large = role == Role::Obstacle && dice.chance(0.25);
        let moves = !element.large && slot != Slot::Under;
        element.falls = moves && dice.chance(0.7);
        element.swaps = moves && dice.chance(0.7);
        element.matches = slot != Slot::Under && dice.chance(0.5);
        element.taps = dice.chance(0.8);
        element.stops_lines = dice.chance(0.2);
        if role != Role::Special {
            element.layers = dice.pick(&[1, 1, 1, 1, 2, 2, 3, 3, 5, 9, 40, 255]);
            element.max_layers = dice.pick(&[1, 1, 4]);
        }
        let chances = [0.5, 0.4, 0.3, 0.7, 0.12, 0.06];
        element.hurt_by =
            Hit::ALL.into_iter().zip(chances).filter(|it| dice.chance(it.1)).map(|it| it.0).collect();
        if element.matches && !element.is_hurt_by(Hit::Match) {
            element.hurt_by.push(Hit::Match);
        }
        if role == Role::Plain {
            let color = dice.pick(&colors[3..5]);
            element = self.rules.element(PIECE).unwrap().extended(name);
            element.color = color;
        }
        if dice.chance(0.3) {
            let group =
                if dice.chance(0.7) { GROUPS[slot as usize] } else { dice.pick(&[BOMB, LINE, CRATE, JELLY]) };
            element.counts_as.push(group);
        }
        element
    }

    fn zone(&mut self) -> Zone {
        let radius = self.dice.pick(&[0, 1, 1, 1, 2, 2, 3, 9, 255]);
        let zones = [
            Zone::Here,
            Zone::Here,
            Zone::Neighbors,
            Zone::Step(self.dice.pick(&Direction::ALL)),
            Zone::Row,
            Zone::Column,
            Zone::Cross(radius),
            Zone::Diagonals,
            Zone::Square(radius),
            Zone::Diamond(radius),
            Zone::Bomb(radius),
            Zone::Drawn(self.dice.pattern(&[1, 3, 3, 5, 7, 2])),
            Zone::Board,
            Zone::Ahead,
            Zone::OwnColor,
            Zone::PartnerColor,
            Zone::Element(self.name_or_group()),
            Zone::Joined,
        ];
        self.dice.pick(&zones)
    }

    pub(crate) fn effect(&mut self) -> Effect {
        let area = self.zone();
        let count = self.dice.pick(&[0, 0, 1, 2, 3]);
        let flag = self.dice.chance(0.3);
        let target = self.name_or_group();
        let onto = self.dice.pick(&[Onto::Free, Onto::Free, Onto::Plain, Onto::Element(target)]);
        let length = self.dice.pick(&[1, 1, 2, 3]);
        match self.dice.between(0, 18) {
            0..=2 => Effect::Blast { area, count, splash: flag },
            3 => Effect::Fly { count, carry: flag },
            4 | 5 => Effect::Damage { target, area, all: flag },
            6 | 7 => Effect::Convert { area, into: (0..length).map(|_| self.name()).collect() },
            8..=11 => {
                let things = (0..length).map(|_| self.thing()).collect();
                let weights = (0..length * u8::from(flag)).map(|_| self.dice.between(0, 3).into()).collect();
                Effect::Put { things, weights, area, onto, count, only_needed: self.dice.chance(0.15) }
            }
            12 | 13 => {
                let colors =
                    [NewColor::Own, NewColor::Next, NewColor::Random, NewColor::Fixed(self.dice.color())];
                Effect::Recolor { area, to: self.dice.pick(&colors) }
            }
            14 | 15 => Effect::Move { area, onto },
            16 => Effect::Heal { layers: count },
            17 => Effect::Credit { target, count },
            _ if flag => Effect::Lose { at: self.dice.pick(&[Place::Anywhere, Place::Spawner, Place::Exit]) },
            _ => Effect::AddMoves { amount: self.dice.pick(&[-3, -1, 1, 1, 2, 127]) },
        }
    }

    fn add_element(&mut self, name: Name) {
        let slot = self.dice.pick(&[
            Slot::Over,
            Slot::Under,
            Slot::Middle,
            Slot::Middle,
            Slot::Middle,
            Slot::Middle,
        ]);
        let roles = [Role::Obstacle, Role::Special, self.dice.pick(&Role::ALL), self.dice.pick(&Role::ALL)];
        let role = if slot == Slot::Middle { self.dice.pick(&roles) } else { Role::Obstacle };
        self.change(|builder| {
            let element = builder.traits(name, slot, role);
            builder.rules.elements.push(Arc::new(element));
        });
        self.cast.extend(self.rules.element(name).map(|element| element.name));
    }

    fn add_behavior(&mut self, name: Name) {
        let Some(element) = self.rules.element(name).cloned() else { return };
        self.change(|builder| {
            let resets =
                [Reset::Nothing, Reset::Nothing, Reset::OwnHit, Reset::HitOn(builder.name_or_group())];
            let merges_into = Some(builder.name()).filter(|_| element.color == ColorRule::Itself);
            let every = builder.dice.pick(&[1, 1, 2, 3, 0]);
            let reset_by = builder.dice.pick(&resets);
            let as_one = builder.dice.chance(0.3);
            let merges = builder.dice.chance(0.7);
            let element = builder.element_mut(name).unwrap();
            element.every = every;
            element.reset_by = reset_by;
            element.as_one = as_one;
            element.merges_into = merges_into.filter(|_| merges);
        });
        let delivers = if element.role == Role::Deliverable { 0.8 } else { self.wildness };
        let removed = if element.role == Role::Special { 0.9 } else { 0.4 };
        for (trigger, chance) in Trigger::ALL.into_iter().zip([0.3, removed, delivers, 0.35]) {
            for _ in 0..u8::from(self.dice.chance(chance)) * self.dice.pick(&[1, 1, 2, 3]) {
                self.change(|builder| {
                    let effect = builder.effect();
                    builder.element_mut(name).unwrap().effects_mut(trigger).push(effect);
                });
            }
        }
    }

    /// Adds a copy of an element, which shares its timer if it has `as_one`.
    fn add_twin(&mut self) {
        let name = Name::new("twin");
        let original = self.name();
        let Some(mut twin) = self.rules.element(original).map(|element| (**element).clone()) else { return };
        twin.name = name;
        twin.plural.clear();
        self.change(|builder| builder.rules.elements.push(Arc::new(twin.clone())));
        self.cast.extend(self.rules.element(name).map(|element| element.name));
    }

    fn add_reward(&mut self) {
        let drawn = Shape::Drawn(self.dice.pattern(&[1, 2, 2, 2, 3, 3, 4]));
        let shapes =
            [self.dice.pick(Shape::NAMED), Shape::Four, Shape::Size(self.dice.between(2, 6)), drawn, drawn];
        let mut reward = Reward::new(self.dice.pick(&shapes), self.name());
        reward.if_vertical = Some(self.name()).filter(|_| self.dice.chance(0.3));
        reward.wave =
            self.dice.pick(&[RewardWave::Any, RewardWave::Any, RewardWave::Move, RewardWave::Cascade]);
        let index = self.dice.0.below(self.rules.rewards.len() + 1);
        self.rules.rewards.insert(index, reward);
    }

    fn add_combination(&mut self) {
        self.change(|builder| {
            let [first, second] = [(); 2].map(|()| builder.name_or_group());
            let combination =
                Combination { first, second, effects: Vec::new(), second_fires: builder.dice.chance(0.3) };
            builder.rules.combinations.insert(0, Arc::new(combination));
        });
        for _ in 0..self.dice.between(0, 3) {
            self.change(|builder| {
                let carry = Effect::Fly { count: 2, carry: true };
                let effect = if builder.dice.chance(0.15) { carry } else { builder.effect() };
                Arc::make_mut(&mut builder.rules.combinations[0]).effects.push(effect);
            });
        }
    }

    fn set_switches(&mut self) {
        let Self { dice, rules, .. } = self;
        for switch in [
            &mut rules.colored_specials,
            &mut rules.tap,
            &mut rules.slide,
            &mut rules.fall_across_holes,
            &mut rules.refill_under_blockers,
            &mut rules.blasts_splash,
            &mut rules.repeat_hits,
            &mut rules.collect_specials,
            &mut rules.swap_into_exit,
        ] {
            *switch ^= dice.chance(0.3);
        }
        let radius = dice.between(0, 2);
        rules.bomb = dice.pick(&[BombShape::Square(radius), BombShape::Diamond(radius)]);
        rules.score.move_left = dice.pick(&[0, 70]);
    }

    fn new(seed: u64, wildness: f64) -> Self {
        let mut dice = Dice(Random::new(seed).stream(3));
        let rules = Rules::built_in(dice.pick(&SWAP_RULES)).unwrap();
        let built_in = [ROW_LINE, BOMB, RAINBOW, FLYER, INGREDIENT, JELLY, LOCK, EGG, CRATE, VINE];
        let cast = built_in.into_iter().filter(|_| dice.chance(0.15)).collect();
        let mut builder = Self { dice, rules, cast, wildness };
        builder.set_switches();
        builder
    }

    fn build(mut self) -> (Rules, Vec<Name>) {
        let built_in = self.cast.len();
        let count = if self.dice.chance(0.01) { 44 } else { self.dice.between(1, 6) };
        for index in 0..count {
            self.add_element(format!("n{index}").parse().unwrap());
        }
        for (index, name) in self.cast.clone().into_iter().enumerate() {
            if index >= built_in || self.dice.chance(0.2) {
                self.add_behavior(name);
            }
        }
        if self.dice.chance(0.2) {
            self.add_twin();
        }
        self.cast.push(PIECE);
        for _ in 0..self.dice.pick(&[0, 0, 1, 2, 3]) {
            self.change(Self::add_reward);
        }
        for _ in 0..self.dice.between(0, 2) {
            self.add_combination();
        }
        (self.rules, self.cast)
    }
}

/// A rule set with no flaws, and the elements that a level for it should use.
pub(crate) fn rules(seed: u64) -> (Rules, Vec<Name>) {
    Builder::new(seed, 0.0).build()
}

/// The same, but most have flaws.
pub(crate) fn wild_rules(seed: u64) -> (Rules, Vec<Name>) {
    Builder::new(seed, [0.05, 1.0][seed as usize % 2]).build()
}

/// The library with random switches, and a few of its elements with those that they name.
pub(crate) fn library_rules(seed: u64) -> (Rules, Vec<Name>) {
    let Builder { mut dice, mut rules, mut cast, .. } = Builder::new(seed, 0.0);
    let library = &Rules::library().elements;
    rules.elements.clone_from(library);
    for _ in 0..dice.between(1, 6) {
        let element = &library[dice.0.below(library.len())];
        cast.push(element.name);
        cast.extend(element.names().into_iter().filter(|&name| rules.element(name).is_some()));
    }
    (rules, cast)
}
