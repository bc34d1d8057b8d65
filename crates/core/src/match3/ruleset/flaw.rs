//! Validation: the flaws that make a rule set unplayable.

use std::ops::RangeInclusive;

use super::built_in::PIECE;
use super::token::read_short;
use super::{
    Booster, BoosterUse, ColorRule, Effect, Element, Hit, Input, Name, NewColor, Onto, Reset, Role, Rules,
    Shape, Slot, Thing, Trigger, Zone,
};

/// A reason why a rule set cannot be played. A Rules file with one does not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct RuleFlaw {
    /// The element at fault, if `field` is one of its traits.
    pub element: Option<Name>,
    /// The field at fault, as a Rules file names it.
    pub field: &'static str,
    /// Which entry of that field is at fault, from 0.
    pub entry: Option<usize>,
    /// The name that is not defined, if that is the cause.
    pub unknown: Option<Name>,
    /// The cause, in plain words.
    pub message: String,
}

impl RuleFlaw {
    pub(super) fn new(field: &'static str, entry: Option<usize>, message: impl Into<String>) -> Self {
        Self { element: None, field, entry, unknown: None, message: message.into() }
    }

    pub(super) fn about(self, unknown: Name) -> Self {
        Self { unknown: Some(unknown), ..self }
    }

    pub(super) fn in_element(self, element: Name) -> Self {
        Self { element: Some(element), ..self }
    }

    pub(super) fn too_many_elements(count: usize) -> Self {
        let message = format!("the rules have {count} elements, and may have {}", Rules::MAX_ELEMENTS);
        Self::new("elements", None, message)
    }
}

/// Why one name or effect is wrong, before its place is known.
enum Fault {
    Unknown(Name),
    Other(String),
}

impl Fault {
    fn at(self, field: &'static str, entry: Option<usize>) -> RuleFlaw {
        match self {
            Self::Unknown(name) => {
                RuleFlaw::new(field, entry, format!("no element is called `{name}`")).about(name)
            }
            Self::Other(message) => RuleFlaw::new(field, entry, message),
        }
    }
}

fn require(holds: bool, message: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Other(message.into())) }
}

impl Rules {
    /// The most elements in a rule set.
    pub const MAX_ELEMENTS: usize = 1000;
    /// The most effects for one trigger or combination, the most rewards or boosters, and the most things in one `Put`.
    pub const MAX_LIST: usize = 32;
    /// The values that `min_group` may have. The search for a path of that length grows quickly with it.
    pub const MIN_GROUPS: RangeInclusive<u8> = 2..=8;

    /// Returns every reason why these rules cannot be played; none if they can.
    pub fn flaws(&self) -> Vec<RuleFlaw> {
        if self.elements.len() > Self::MAX_ELEMENTS {
            return vec![RuleFlaw::too_many_elements(self.elements.len())];
        }
        let mut flaws = Vec::new();
        for (index, element) in self.elements.iter().enumerate() {
            if self.elements[..index].iter().any(|earlier| earlier.name == element.name) {
                flaws.push(RuleFlaw::new(
                    "elements",
                    Some(index),
                    format!("`{}` is defined twice", element.name),
                ));
            }
            for flaw in trait_flaws(element).chain(self.behaviour_flaws(element)) {
                let message = format!("`{}`: {}", element.name, flaw.message);
                flaws.push(RuleFlaw { message, ..flaw }.in_element(element.name));
            }
        }
        if !self.element(PIECE).is_some_and(|piece| is_standard_piece(piece)) {
            let message = "`piece` cannot be changed: define an element that extends it";
            flaws.push(RuleFlaw::new("role", None, message).in_element(PIECE));
        }
        for (entry, reward) in self.rewards.iter().enumerate() {
            let checked = require(entry < Self::MAX_LIST, "there are more than 32 rewards")
                .and_then(|()| check_shape(reward.shape, self.input))
                .and_then(|()| reward.elements().try_for_each(|name| self.check_reward(name)));
            flaws.extend(checked.err().map(|fault| fault.at("rewards", Some(entry))));
        }
        for (entry, combination) in self.combinations.iter().enumerate() {
            let checked = [combination.first, combination.second]
                .into_iter()
                .try_for_each(|name| self.check_special(name))
                .and_then(|()| require(combination.effects.len() <= Self::MAX_LIST, TOO_MANY_EFFECTS))
                .and_then(|()| {
                    combination.effects.iter().try_for_each(|effect| self.check_effect(effect, None))
                });
            flaws.extend(checked.err().map(|fault| fault.at("combinations", Some(entry))));
        }
        for (entry, booster) in self.boosters.iter().enumerate() {
            let Err(fault) = self.check_booster(entry, booster) else { continue };
            let flaw = fault.at("boosters", Some(entry));
            flaws.push(RuleFlaw {
                message: format!("the booster `{}`: {}", booster.name, flaw.message),
                ..flaw
            });
        }
        if !Self::MIN_GROUPS.contains(&self.min_group) {
            let (least, most) = Self::MIN_GROUPS.into_inner();
            let message = format!("`min_group` is {}, and must be from {least} to {most}", self.min_group);
            flaws.push(RuleFlaw::new("min_group", None, message));
        }
        let enclosed = self.enclosed.and_then(|name| self.check_converted(name, "a loop").err());
        flaws.extend(enclosed.map(|fault| fault.at("enclosed", None)));
        flaws
    }

    fn check_booster(&self, entry: usize, booster: &Booster) -> Result<(), Fault> {
        require(entry < Self::MAX_LIST, "there are more than 32 boosters")?;
        require(self.boosters[..entry].iter().all(|it| it.name != booster.name), "it is defined twice")?;
        require(booster.effects.len() <= Self::MAX_LIST, TOO_MANY_EFFECTS)?;
        if !booster.used.has_effects() {
            return require(booster.effects.is_empty(), "a swap or a shuffle has no `effects`");
        }
        require(!booster.effects.is_empty(), "it has no `effects`, so it would do nothing")?;
        booster.effects.iter().try_for_each(|effect| {
            require(!matches!(effect, Effect::Lose { .. }), "a booster cannot lose the level")?;
            require(!matches!(effect, Effect::Fly { carry: true, .. }), NOTHING_TO_CARRY)?;
            require(
                booster.used == BoosterUse::OnCell || !effect.needs_cell(),
                "the effect starts from a cell, so it needs `used: OnCell`, or the area `Board`",
            )?;
            self.check_effect(effect, None)
        })
    }

    /// Checks an element that plain pieces are turned into, by what `maker` names.
    fn check_converted(&self, name: Name, maker: &str) -> Result<(), Fault> {
        let element = self.defined(name)?;
        if element.role.is_piece() && element.layers == 1 && has_one_color(element) {
            return Ok(());
        }
        Err(Fault::Other(format!("{maker} makes only pieces and specials that have a colour and one layer")))
    }

    /// The flaws in what an element names and does.
    fn behaviour_flaws(&self, element: &Element) -> Vec<RuleFlaw> {
        let mut flaws = Vec::new();
        let mut report = |field, entry, checked: Result<(), Fault>| {
            flaws.extend(checked.err().map(|fault| fault.at(field, entry)));
        };
        for (entry, &name) in element.counts_as.iter().enumerate() {
            let is_in_one_slot = self.elements_called(name).all(|other| other.slot == element.slot);
            report(
                "counts_as",
                Some(entry),
                require(is_in_one_slot, "all that count as one name must be in one slot"),
            );
        }
        if let Some(name) = element.merges_into {
            report("merges_into", None, self.check_reward(name));
        }
        if let Reset::HitOn(name) = element.reset_by {
            report("reset_by", None, self.check_group(name));
        }
        for trigger in Trigger::ALL {
            let effects = element.effects(trigger);
            report(trigger.field(), None, require(effects.len() <= Self::MAX_LIST, TOO_MANY_EFFECTS));
            for (entry, effect) in effects.iter().enumerate() {
                report(trigger.field(), Some(entry), self.check_effect(effect, Some((element, trigger))));
            }
        }
        flaws
    }

    fn defined(&self, name: Name) -> Result<&Element, Fault> {
        self.element(name).map(|element| &**element).ok_or(Fault::Unknown(name))
    }

    fn check_group(&self, name: Name) -> Result<(), Fault> {
        self.elements_called(name).next().map(|_| ()).ok_or(Fault::Unknown(name))
    }

    fn check_special(&self, name: Name) -> Result<(), Fault> {
        self.check_group(name)?;
        if self.elements_called(name).any(|element| element.role == Role::Special) {
            return Ok(());
        }
        Err(Fault::Other(format!("only specials combine, and `{name}` does not have `role: Special`")))
    }

    fn check_reward(&self, name: Name) -> Result<(), Fault> {
        require(self.defined(name)?.slot == Slot::Middle, "a group cannot earn a cover or an underlay")
    }

    /// Checks an effect of an element's trigger, or with no `owner` of a combination or a booster.
    fn check_effect(&self, effect: &Effect, owner: Option<(&Element, Trigger)>) -> Result<(), Fault> {
        match effect.area() {
            Some(Zone::Element(name)) => self.check_group(name)?,
            Some(Zone::Drawn(pattern)) => {
                let has_middle = pattern.width() % 2 == 1 && pattern.height() % 2 == 1;
                require(
                    has_middle,
                    "a drawn area needs a middle cell, so an odd number of rows and of columns",
                )?;
            }
            _ => {}
        }
        if let Effect::Put { onto: Onto::Element(name), .. }
        | Effect::Move { onto: Onto::Element(name), .. } = effect
        {
            self.check_group(*name)?;
        }
        let is_single = !owner.is_some_and(|(element, trigger)| element.as_one && trigger == Trigger::Timer);
        let survivor =
            owner.filter(|&(_, trigger)| matches!(trigger, Trigger::Hit | Trigger::Timer) && is_single);
        let survivor = |effect: &str| {
            survivor.map(|(element, _)| element).ok_or_else(|| {
                Fault::Other(format!(
                    "{effect} changes the thing itself, so it belongs in `on_hit`, or in `on_timer` without `as_one`"
                ))
            })
        };
        if effect.area() == Some(Zone::OwnColor)
            || matches!(effect, Effect::Recolor { to: NewColor::Own, .. })
        {
            let has_color = is_single && owner.is_none_or(|(element, _)| has_one_color(element));
            require(has_color, "the effect uses its own colour, and it has none")?;
        }
        match effect {
            Effect::Blast { .. }
            | Effect::AddMoves { .. }
            | Effect::RaiseLiquid { .. }
            | Effect::Lose { .. } => Ok(()),
            Effect::Fly { count, carry } => {
                require(*count > 0, "`Fly` needs a count of 1 or more")?;
                require(!carry || owner.is_none(), NOTHING_TO_CARRY)
            }
            Effect::Damage { target, .. } => self.check_group(*target),
            Effect::Credit { target, .. } => self.defined(*target).map(|_| ()),
            Effect::Convert { into, .. } => {
                require(
                    (1..=Self::MAX_LIST).contains(&into.len()),
                    "`Convert` needs 1 to 32 elements in `into`",
                )?;
                into.iter().try_for_each(|&name| self.check_converted(name, "`Convert`"))
            }
            Effect::Put { things, weights, .. } => self.check_put(things, weights),
            Effect::Recolor { area: Zone::Here, .. } => {
                require(has_one_color(survivor("`Recolor` of `Here`")?), "it has no colour to change")
            }
            Effect::Recolor { .. } => Ok(()),
            Effect::Move { .. } => {
                let element = survivor("`Move`")?;
                require(
                    element.slot == Slot::Middle && !element.large,
                    "a cover, an underlay or a large thing cannot move",
                )
            }
            Effect::Heal { .. } => {
                let element = survivor("`Heal`")?;
                require(!matches!(element.color, ColorRule::Each(_)), "layers that are colours cannot heal")
            }
        }
    }

    fn check_put(&self, things: &[Thing], weights: &[u16]) -> Result<(), Fault> {
        require((1..=Self::MAX_LIST).contains(&things.len()), "`Put` needs 1 to 32 things")?;
        let is_weighted = weights.len() == things.len() && weights.iter().any(|&weight| weight > 0);
        require(
            weights.is_empty() || is_weighted,
            "`weights` needs a number for each thing, and one above 0",
        )?;
        let mut slot = None;
        for thing in things {
            require(*thing != Thing::Hole, "`Put` cannot make a hole")?;
            let mut its_slot = Slot::Middle;
            if let Some(item) = thing.item() {
                let element = self.defined(item.element)?;
                element.item_flaw(item).map_or(Ok(()), |flaw| Err(Fault::Other(flaw)))?;
                its_slot = element.slot;
            }
            require(
                *slot.get_or_insert(its_slot) == its_slot,
                "the things of one `Put` must all be for one slot",
            )?;
        }
        Ok(())
    }
}

const TOO_MANY_EFFECTS: &str = "there are more than 32 effects";
const NOTHING_TO_CARRY: &str = "only a combination has a second special to `carry`";

const fn has_one_color(element: &Element) -> bool {
    matches!(element.color, ColorRule::Optional | ColorRule::Random | ColorRule::Fixed(_))
}

fn check_shape(shape: Shape, input: Input) -> Result<(), Fault> {
    match shape {
        Shape::Size(size) if input != Input::Swap => require(size >= 2, "a group has at least 2 cells"),
        Shape::Five | Shape::Cross | Shape::Square | Shape::Four => Ok(()),
        Shape::Size(size) => require(size >= 3, "a group has at least 3 cells"),
        Shape::Drawn(pattern) => {
            let is_valid = (3..=12).contains(&pattern.cells().count()) && pattern.is_joined();
            require(is_valid, "a match shape is 3 to 12 cells that are joined by their sides")
        }
    }
}

/// Whether it behaves as the engine assumes that a piece from a spawner does.
fn is_standard_piece(piece: &Element) -> bool {
    piece.role == Role::Plain
        && piece.color == ColorRule::Random
        && piece.counts_as.is_empty()
        && piece.all_effects().next().is_none()
}

/// The traits of an element that contradict each other.
fn trait_flaws(element: &Element) -> impl Iterator<Item = RuleFlaw> {
    let Element { slot, role, color, large, falls, swaps, matches, .. } = *element;
    let is_middle = slot == Slot::Middle;
    let has_each = matches!(color, ColorRule::Each(_));
    let is_plain = falls
        && swaps
        && matches
        && !element.stops_lines
        && element.most_layers() == 1
        && matches!(color, ColorRule::Random | ColorRule::Fixed(_))
        && element.hurt_by.iter().all(|hit| matches!(hit, Hit::Match | Hit::Blast))
        && element.is_hurt_by(Hit::Blast);
    let tint = element
        .tint
        .strip_prefix('#')
        .filter(|hex| hex.len() == 6 && hex.bytes().all(|it| it.is_ascii_hexdigit()));
    let faults = [
        (
            read_short(element.name.as_str().as_bytes()).is_some(),
            "name",
            "this name is the token of a built-in thing",
        ),
        (!element.tint.is_empty() && tint.is_none(), "tint", "a tint is written `#rrggbb`"),
        (
            element.layers == 0,
            "layers",
            "it needs at least 1 layer; to make it last for ever, write `hurt_by: []`",
        ),
        (element.every == 0, "every", "a timer runs for at least 1 move"),
        (!is_middle && role != Role::Obstacle, "role", "a cover or an underlay has `role: Obstacle`"),
        (large && role != Role::Obstacle, "large", "only an obstacle can be large"),
        (large && (falls || swaps), "large", "a large thing neither falls nor swaps"),
        (large && is_middle && matches, "large", "a large thing does not match"),
        (
            element.walks && (role != Role::Deliverable || falls || swaps),
            "walks",
            "what walks has `role: Deliverable`, and neither falls nor swaps",
        ),
        (large && element.as_one, "as_one", "large things cannot share a timer"),
        (
            slot == Slot::Under && (falls || swaps || matches),
            "slot",
            "an underlay does not fall, swap or match",
        ),
        (
            role == Role::Plain && !is_plain,
            "role",
            "a plain piece falls, swaps and matches, has a colour and one layer, and is hurt by `Match` and `Blast` alone; write `role: Piece` for any other",
        ),
        (
            role == Role::Special && (element.most_layers() > 1 || has_each),
            "layers",
            "a special has one layer",
        ),
        (
            matches && !element.is_hurt_by(Hit::Match),
            "hurt_by",
            "it has `matches: true`, so it must be hurt by `Match`, or its match would never end",
        ),
        (
            is_middle && matches && (color == ColorRule::None || has_each),
            "color",
            "it has `matches: true`, so it needs one colour, or `Wild` or `Itself`",
        ),
        (
            matches!(color, ColorRule::Wild | ColorRule::Itself) && !(is_middle && matches),
            "color",
            "`Wild` and `Itself` are ways to match, so it needs `matches: true`, and cannot be a cover",
        ),
        (
            matches!(color, ColorRule::Each(colors) if colors.is_empty()),
            "color",
            "`Each` needs at least one colour",
        ),
        (has_each && role != Role::Obstacle, "color", "only an obstacle has a layer of each colour"),
        (
            element.merges_into.is_some() && color != ColorRule::Itself,
            "merges_into",
            "only an element with `color: Itself` merges",
        ),
        (
            !element.on_delivered.is_empty() && role != Role::Deliverable,
            "on_delivered",
            "only an element with `role: Deliverable` is delivered",
        ),
        (
            element.as_one && element.reset_by == Reset::OwnHit,
            "reset_by",
            "things that share a timer are reset by `HitOn`, and not by `OwnHit`",
        ),
    ];
    faults.into_iter().filter(|fault| fault.0).map(|(_, field, message)| RuleFlaw::new(field, None, message))
}
