//! What an element, a reward, a combination or a booster does, in plain sentences that follow from its traits.

use super::{
    BombShape, Booster, BoosterUse, ColorRule, Combination, Effect, Element, Hit, Input, Item, Name,
    NewColor, Onto, Place, Reset, Reward, RewardWave, Role, Rules, Shape, Slot, Thing, Trigger, Zone,
};
use crate::Direction;

impl Rules {
    /// What an element is and does. It need not be one of these rules', which give the titles of those that it names.
    ///
    /// ```
    /// use cluefall_core::match3::Rules;
    ///
    /// let rules = Rules::library();
    /// assert_eq!(
    ///     rules.explain_element(rules.element("pot".parse()?).unwrap()),
    ///     "A fixed blocker with 3 layers. A match beside it or a blast takes one. When it is removed, it puts 4 gourds \
    ///      on random plain pieces while a goal needs more, and comes back."
    /// );
    /// # Ok::<(), cluefall_core::ParseError>(())
    /// ```
    pub fn explain_element(&self, element: &Element) -> String {
        let words = Words { rules: self, owner: Some(element) };
        let mut sentences = vec![identity(element)];
        sentences.extend(coloring(element));
        sentences.extend(holding(element));
        sentences.extend(words.firing(element));
        if element.walks {
            sentences.push(
                "it follows its route as the cells ahead of it are cleared, and leaves at the end".into(),
            );
        } else if element.role == Role::Deliverable {
            sentences.push("it leaves by an exit".into());
        }
        sentences.push(hurting(element));
        if element.stops_lines {
            sentences.push("a blast along a line stops at it".into());
        }
        if let Some(name) = element.merges_into {
            sentences.push(format!("a match of them makes {}", words.one(name)));
        }
        sentences.extend(Trigger::ALL.into_iter().flat_map(|trigger| words.acting(element, trigger)));
        if !element.counts_as.is_empty() {
            let names = element.counts_as.iter().map(|&name| words.one(name));
            sentences.push(format!("it counts as {}", listed(names, "and")));
        }
        sentences.iter().map(|it| sentence(it)).collect::<Vec<_>>().join(" ")
    }

    /// What a reward gives, and for what.
    pub fn explain_reward(&self, reward: Reward) -> String {
        let words = Words { rules: self, owner: None };
        let shape = match reward.shape {
            Shape::Five => "five in a line".into(),
            Shape::Cross => "an L, a T or a plus".into(),
            Shape::Square => "a square of four".into(),
            Shape::Four => "four in a line".into(),
            Shape::Size(size) => {
                format!("a {} of {size} or more", ["match", "group", "path"][self.input as usize])
            }
            Shape::Drawn(pattern) => {
                format!("a match in the drawn shape of {}", counted(pattern.cells().count(), "cell"))
            }
        };
        let wave = match reward.wave {
            RewardWave::Any => "",
            RewardWave::Move => "when a move makes it, ",
            RewardWave::Cascade => "in a cascade, ",
        };
        let vertical = reward.if_vertical.map(|name| format!(", or {} if it is vertical", words.one(name)));
        sentence(&format!("{wave}{shape} earns {}{}", words.one(reward.gives), vertical.unwrap_or_default()))
    }

    /// What two specials do when they are swapped together.
    pub fn explain_combination(&self, combination: &Combination) -> String {
        let words = Words { rules: self, owner: None };
        let Combination { first, second, effects, second_fires } = combination;
        let partner = if first == second { "another".into() } else { words.one(*second) };
        let meeting = if self.input == Input::Swap { "swapped with" } else { "tapped beside" };
        let pair = format!("{} {meeting} {partner}", words.one(*first));
        if effects.is_empty() {
            return sentence(&format!("{pair} does nothing more: each fires as it does alone"));
        }
        let together = sentence(&format!("{pair} {}", words.effects(effects)));
        let other = if first == second { "other".into() } else { words.title(*second) };
        if *second_fires { format!("{together} The {other} fires too.") } else { together }
    }

    /// How a booster is used, and what it does.
    pub fn explain_booster(&self, booster: &Booster) -> String {
        let effects = Words { rules: self, owner: None }.effects(&booster.effects);
        sentence(&match booster.used {
            BoosterUse::OnCell => format!("put on any cell, it {effects}"),
            BoosterUse::AsSwap => "it swaps two neighbours, which need not match".into(),
            BoosterUse::AsShuffle => "it shuffles the plain pieces".into(),
            BoosterUse::AnyTime => format!("it {effects}"),
            BoosterUse::AtStart => format!("before the first move, it {effects}"),
        })
    }
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

pub(in crate::match3) fn counted(count: impl Into<usize>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

pub(in crate::match3) fn with_article(noun: &str) -> String {
    let lower_case = noun.to_lowercase();
    let starts_with = |starts: &[&str]| starts.iter().any(|start| lower_case.starts_with(start));
    let has_vowel_sound = starts_with(&["a", "e", "i", "o", "u", "hour"]) && !starts_with(&["uni", "ufo"]);
    format!("{} {noun}", if has_vowel_sound { "an" } else { "a" })
}

/// Joins phrases as "a, b and c".
fn listed(phrases: impl IntoIterator<Item = impl Into<String>>, last_link: &str) -> String {
    let phrases: Vec<String> = phrases.into_iter().map(Into::into).collect();
    match phrases.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_link} {last}", rest.join(", ")),
        _ => phrases.concat(),
    }
}

fn identity(element: &Element) -> String {
    let is_blocker = element.slot == Slot::Middle && element.role == Role::Obstacle;
    let noun = match (element.slot, element.role) {
        (Slot::Over, _) => "cover",
        (Slot::Under, _) => "underlay",
        (_, Role::Plain) => "plain piece",
        (_, Role::Piece) => "piece",
        (_, Role::Special) => "special",
        (_, Role::Obstacle) => "blocker",
        (_, Role::Deliverable) => "deliverable",
    };
    let moves_itself =
        element.walks || element.all_effects().any(|effect| matches!(effect, Effect::Move { .. }));
    let adjective = match element.slot {
        _ if element.large => "large ",
        Slot::Middle if !element.is_movable() && !moves_itself => "fixed ",
        _ => "",
    };
    let layers = match (element.color, element.layers, element.most_layers()) {
        (ColorRule::Each(colors), ..) => {
            format!(" with a layer each of {}", listed(colors.iter().map(|color| color.name()), "and"))
        }
        (_, _, 0 | 1) => String::new(),
        (_, 1, most) => format!(" with 1 to {most} layers"),
        (_, layers, most) if layers == most => format!(" with {layers} layers"),
        (_, layers, most) => format!(" with {layers} layers (up to {most})"),
    };
    let motion = match (element.slot, element.falls, element.swaps) {
        (Slot::Middle, true, true) if is_blocker => ", which falls and can be swapped",
        (Slot::Middle, true, false) => ", which falls but cannot be swapped",
        (Slot::Middle, false, true) => ", which can be swapped but does not fall",
        _ => "",
    };
    with_article(&format!("{adjective}{noun}{layers}{motion}"))
}

fn coloring(element: &Element) -> Option<String> {
    let matches = element.matches && element.slot == Slot::Middle;
    Some(match element.color {
        ColorRule::None | ColorRule::Each(_) => return None,
        ColorRule::Optional if matches => "it matches by its colour, if it has one".into(),
        ColorRule::Optional => "it may have a colour".into(),
        ColorRule::Random if matches => "it matches by its colour".into(),
        ColorRule::Random if element.role.is_piece() => "it has a colour, but does not match".into(),
        ColorRule::Random => "it has a colour".into(),
        ColorRule::Fixed(color) if matches => format!("it matches as {}", color.name()),
        ColorRule::Fixed(color) => format!("it is {}, unless it is painted another colour", color.name()),
        ColorRule::Wild => "it matches with any colour".into(),
        ColorRule::Itself => "it matches only with its own kind".into(),
    })
}

/// What a cover leaves the thing under it free to do.
fn holding(element: &Element) -> Option<String> {
    let abilities = [(element.falls, "fall"), (element.swaps, "swap"), (element.matches, "match")];
    let those = |can: bool, link| listed(abilities.iter().filter(|it| it.0 == can).map(|it| it.1), link);
    let (can, cannot) = (those(true, "and"), those(false, "or"));
    (element.slot == Slot::Over).then(|| match (can.is_empty(), cannot.is_empty()) {
        (true, _) => format!("what it covers cannot {cannot}"),
        (_, true) => format!("what it covers can still {can}"),
        _ => format!("what it covers can {can}, but not {cannot}"),
    })
}

fn hurting(element: &Element) -> String {
    let has_each = matches!(element.color, ColorRule::Each(_));
    let has_color = element.color.allows_color();
    let way = |hit: Hit| {
        Some(match hit {
            Hit::Match if element.slot == Slot::Middle => element.matches.then_some("a match")?,
            Hit::Match => "a match on its cell",
            Hit::OwnSplash if element.is_hurt_by(Hit::Splash) => return None,
            Hit::OwnSplash if has_each => "a match of one of those colours beside it",
            Hit::OwnSplash if element.color == ColorRule::Optional => {
                "a match beside it (of its colour, if it has one)"
            }
            Hit::OwnSplash if has_color => "a match of its colour beside it",
            Hit::Splash | Hit::OwnSplash => "a match beside it",
            Hit::Blast => "a blast",
            Hit::Collected if element.color == ColorRule::Optional => {
                "each piece collected (of its colour, if it has one)"
            }
            Hit::Collected if has_color && !has_each => "each piece of its colour that is collected",
            Hit::Collected => "each piece that is collected",
            Hit::NextWave => "the next wave",
        })
    };
    let ways = listed(Hit::ALL.into_iter().filter(|&hit| element.is_hurt_by(hit)).filter_map(way), "or");
    // "One" is clear only straight after the sentence that gives the layers.
    let follows_layers =
        coloring(element).or(holding(element)).is_none() && element.role != Role::Deliverable;
    let has_layers = has_each || element.most_layers() > 1;
    let verb = match element.role {
        _ if ways.is_empty() => return "no match or blast hurts it".into(),
        Role::Special => "sets it off",
        _ if has_layers && follows_layers => "takes one",
        _ if has_layers => "takes a layer",
        _ => "removes it",
    };
    format!("{ways} {verb}")
}

/// Puts effects into words, for their element or else for a combination.
struct Words<'a> {
    rules: &'a Rules,
    owner: Option<&'a Element>,
}

impl Words<'_> {
    fn element(&self, name: Name) -> Element {
        let known = self.owner.filter(|it| it.name == name).or(self.rules.element(name).map(|it| &**it));
        known.cloned().unwrap_or_else(|| Element::new(name))
    }

    fn title(&self, name: Name) -> String {
        self.element(name).shown_title()
    }

    fn plural(&self, name: Name) -> String {
        self.element(name).shown_plural()
    }

    /// "A gourd", or "ink" for what is not counted.
    fn one(&self, name: Name) -> String {
        let title = self.title(name);
        if title == self.plural(name) { title } else { with_article(&title) }
    }

    /// A thing with the colour, layers and timer that it sets itself: "a red crate", or "3 red crates".
    fn thing(&self, thing: Thing, count: u8) -> String {
        let Some(item) = thing.item() else { return "nothing".into() };
        let element = self.element(item.element);
        let layers =
            (item.layers > 0 && item.layers != element.layers).then(|| format!("{}-layer ", item.layers));
        let color = item.color.single().map(|color| format!("{} ", color.name()));
        let adjectives = layers.unwrap_or_default() + &color.unwrap_or_default();
        let (title, plural) = (element.shown_title(), element.shown_plural());
        let noun = match count {
            _ if title == plural => format!("{adjectives}{title}"),
            0 | 1 => with_article(&format!("{adjectives}{title}")),
            _ => format!("{count} {adjectives}{plural}"),
        };
        item.timer
            .map_or_else(|| noun.clone(), |moves| format!("{noun} with {} to go", counted(moves, "move")))
    }

    /// How a move fires a special with no match.
    fn firing(&self, element: &Element) -> Option<String> {
        if self.rules.input != Input::Swap {
            return (element.role == Role::Special).then(|| "a tap fires it".into());
        }
        let is_optional = element.color == ColorRule::Optional && element.matches;
        let fires_alone = !element.matches || (is_optional && !self.rules.colored_specials);
        let moves = [(element.swaps, "any swap"), (self.rules.tap && element.taps, "a tap")];
        let moves = listed(moves.iter().filter(|it| it.0).map(|it| it.1), "or");
        let condition = if is_optional { "with no colour, " } else { "" };
        (element.role == Role::Special && fires_alone && !moves.is_empty())
            .then(|| format!("{condition}{moves} fires it"))
    }

    fn acting(&self, element: &Element, trigger: Trigger) -> Vec<String> {
        let effects = element.effects(trigger);
        if effects.is_empty() {
            return Vec::new();
        }
        let is_final = effects.contains(&Effect::Lose { at: Place::Anywhere });
        let when = match (trigger, element.every, element.reset_by) {
            (Trigger::Hit, ..) => "each time that it is hit".into(),
            (Trigger::Removed, ..) if element.role == Role::Special => "when it fires".into(),
            (Trigger::Removed, ..) => "when it is removed".into(),
            (Trigger::Delivered, ..) => "when it is delivered".into(),
            (Trigger::Timer, 1, Reset::Nothing) => "after each move".into(),
            (Trigger::Timer, 1, Reset::OwnHit) => "after each move that does not hit it".into(),
            (Trigger::Timer, 1, Reset::HitOn(name)) => {
                format!("after each move that hits no {}", self.title(name))
            }
            (Trigger::Timer, moves, _) if is_final => format!("after {moves} moves"),
            (Trigger::Timer, moves, _) => format!("every {moves} moves"),
        };
        let mut sentences = vec![format!("{when}, it {}", self.effects(effects))];
        if trigger == Trigger::Timer {
            match element.reset_by {
                Reset::OwnHit if element.every > 1 => sentences.push("a hit restarts its timer".into()),
                Reset::HitOn(name) if element.every > 1 => {
                    sentences.push(format!("a hit on any {} restarts its timer", self.title(name)));
                }
                _ => {}
            }
            if element.as_one {
                sentences.push(format!("all the {} act once between them", element.shown_plural()));
            }
        }
        sentences
    }

    /// "Blasts its row, and comes back".
    fn effects(&self, effects: &[Effect]) -> String {
        let phrases: Vec<String> = effects.iter().map(|effect| self.effect(effect)).collect();
        match phrases.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
            _ => phrases.concat(),
        }
    }

    fn effect(&self, effect: &Effect) -> String {
        match *effect {
            Effect::Blast { area, count, splash } => {
                let cells = match count {
                    0 => self.cells(area),
                    _ => self.located(&random(count, "cell", "cells"), area),
                };
                format!("blasts {cells}{}", if splash { " as a match would" } else { "" })
            }
            Effect::Fly { count, carry } => {
                let verb = if carry { "carries its partner" } else { "flies" };
                match count {
                    1 => format!("{verb} to a cell that serves a goal"),
                    _ => format!("{verb} to {count} cells that serve a goal"),
                }
            }
            Effect::Damage { target, area, all } => {
                let verb = if all { "removes" } else { "takes a layer off" };
                self.located(&format!("{verb} every {}", self.title(target)), area)
            }
            Effect::Convert { area, ref into } => {
                let made = listed(into.iter().map(|&name| self.plural(name)), "and");
                format!("turns {} into {made}", self.located("the plain pieces", area))
            }
            Effect::Put { ref things, area, onto, count, only_needed, .. } => {
                let limit = if only_needed { " while a goal needs more" } else { "" };
                self.put(things, area, onto, count) + limit
            }
            Effect::Recolor { area, to } => {
                let what =
                    if area == Zone::Here { "itself".into() } else { self.located("the plain pieces", area) };
                let color = match to {
                    NewColor::Own => "its own colour",
                    NewColor::Next => "the next colour",
                    NewColor::Random => "a random colour",
                    NewColor::Fixed(color) => color.name(),
                };
                format!("changes {what} to {color}")
            }
            Effect::Move { area, onto } => {
                let (one, several) = self.targets(onto, Slot::Middle);
                let other = match (area, onto) {
                    (Zone::Step(_), Onto::Free) => "what is".into(),
                    (Zone::Step(_), _) => with_article(&one),
                    (_, Onto::Free) => "a random thing".into(),
                    _ => random(1, &one, &several),
                };
                format!("changes places with {}", self.located(&other, area))
            }
            Effect::Heal { layers: 0 } => "regains all its layers".into(),
            Effect::Heal { layers } => format!("regains {}", counted(layers, "layer")),
            Effect::Credit { target, count } => {
                let noun = if count == 1 { self.title(target) } else { self.plural(target) };
                format!("counts {count} {noun} toward the goals")
            }
            Effect::AddMoves { amount } => {
                let verb = if amount < 0 { "costs" } else { "gives" };
                format!("{verb} the player {}", counted(amount.unsigned_abs(), "move"))
            }
            Effect::RaiseLiquid { rows } => {
                let verb = if rows < 0 { "lowers" } else { "raises" };
                format!("{verb} the liquid by {}", counted(rows.unsigned_abs(), "row"))
            }
            Effect::Lose { at: Place::Anywhere } => "loses the level".into(),
            Effect::Lose { at: Place::Spawner } => "loses the level if it is on a spawner".into(),
            Effect::Lose { at: Place::Exit } => "loses the level if it is on an exit".into(),
        }
    }

    fn put(&self, things: &[Thing], area: Zone, onto: Onto, count: u8) -> String {
        let first = things.first().and_then(|thing| thing.element());
        let slot = first.map_or(Slot::Middle, |name| self.element(name).slot);
        let any_of = |count| listed(things.iter().map(|&thing| self.thing(thing, count)), "or");
        let is_itself = |thing: &Thing| self.owner.is_some_and(|it| *thing == Item::new(it.name).into());
        if area == Zone::Here && onto == Onto::Free && things != [Thing::Empty] {
            return match things {
                [thing] if is_itself(thing) => "comes back".into(),
                _ => format!("leaves {} on its cell", any_of(1)),
            };
        }
        let (one, several) = self.targets(onto, slot);
        let is_single = matches!(area, Zone::Step(_) | Zone::Here);
        let cells = match count {
            _ if is_single => with_article(&one),
            0 => format!("every {one}"),
            _ => random(count, &one, &several),
        };
        let preposition = if slot == Slot::Under && onto != Onto::Free { "under" } else { "on" };
        let phrase = match things {
            [Thing::Empty] if onto == Onto::Plain => format!("removes {cells}"),
            [Thing::Empty] => format!("empties {cells}"),
            [thing] if count > 1 && !is_single && self.thing(*thing, count) != self.thing(*thing, 1) => {
                format!("puts {} {preposition} random {several}", any_of(count))
            }
            _ => format!("puts {} {preposition} {cells}", any_of(1)),
        };
        self.located(&phrase, area)
    }

    /// What one of the cells that may be used is called, and what several are.
    fn targets(&self, onto: Onto, slot: Slot) -> (String, String) {
        match onto {
            Onto::Free if slot == Slot::Over => ("uncovered thing".into(), "uncovered things".into()),
            Onto::Free => ("free cell".into(), "free cells".into()),
            Onto::Plain => ("plain piece".into(), "plain pieces".into()),
            Onto::Element(name) => (self.title(name), self.plural(name)),
        }
    }

    /// A zone that needs no rules to be understood.
    const fn resolved(&self, zone: Zone) -> Zone {
        let Zone::Bomb(wider) = zone else { return zone };
        match self.rules.bomb.widened(wider) {
            BombShape::Square(radius) => Zone::Square(radius),
            BombShape::Diamond(radius) => Zone::Diamond(radius),
        }
    }

    /// All the cells of a zone: "its row".
    fn cells(&self, zone: Zone) -> String {
        match self.resolved(zone) {
            Zone::Here | Zone::Square(0) | Zone::Diamond(0) => "its own cell".into(),
            Zone::Row => "its row".into(),
            Zone::Column => "its column".into(),
            Zone::Cross(0) => "its row and column".into(),
            Zone::Cross(radius) => format!("the {0} rows and {0} columns around it", side(radius)),
            Zone::Diagonals => "its diagonals".into(),
            Zone::Square(radius) if !self.owner.is_some_and(|it| it.large) => {
                format!("the {0} x {0} cells around it", side(radius))
            }
            Zone::Drawn(pattern) => format!("a drawn shape of {}", counted(pattern.cells().count(), "cell")),
            Zone::Board => "the whole board".into(),
            Zone::Step(_) => self.located("the cell", zone),
            Zone::OwnColor | Zone::PartnerColor => self.located("every piece", zone),
            Zone::Element(name) => format!("every cell with {}", self.one(name)),
            _ => self.located("the cells", zone),
        }
    }

    /// Adds to a phrase where it applies: "a plain piece" and "in its row".
    fn located(&self, phrase: &str, zone: Zone) -> String {
        let place = match self.resolved(zone) {
            Zone::Board => return phrase.into(),
            Zone::Here | Zone::Square(0) | Zone::Diamond(0) => "on its cell".into(),
            Zone::Neighbors => "beside it".into(),
            Zone::Step(Direction::Up) => "above it".into(),
            Zone::Step(Direction::Down) => "below it".into(),
            Zone::Step(Direction::Left) => "to its left".into(),
            Zone::Step(Direction::Right) => "to its right".into(),
            Zone::Row | Zone::Column | Zone::Cross(_) | Zone::Drawn(_) => format!("in {}", self.cells(zone)),
            Zone::Diagonals => "on its diagonals".into(),
            Zone::Square(1) => "around it".into(),
            Zone::Square(radius) | Zone::Bomb(radius) => format!("within {radius} cells of it"),
            Zone::Diamond(radius) => format!("within {} of it", counted(radius, "step")),
            Zone::Ahead if self.rules.input == Input::Swap => "ahead of its swap".into(),
            Zone::Ahead => "that it would fall through".into(),
            Zone::OwnColor => "of its colour".into(),
            Zone::PartnerColor if self.rules.input == Input::Swap => "of its partner's colour".into(),
            Zone::PartnerColor => "of the most common colour".into(),
            Zone::Element(name) => format!("on a cell with {}", self.one(name)),
            Zone::Joined => "joined to it".into(),
        };
        format!("{phrase} {place}")
    }
}

fn random(count: u8, one: &str, several: &str) -> String {
    if count == 1 { format!("a random {one}") } else { format!("{count} random {several}") }
}

/// The side of a square of this radius.
fn side(radius: u8) -> u32 {
    2 * u32::from(radius) + 1
}
