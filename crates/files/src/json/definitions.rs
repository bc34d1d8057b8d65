//! The JSON form of the part of a rule set that format 1 takes for granted.

use std::sync::Arc;

use cluefall_core::match3::{self as model, Level, Name, Rules, Shape};
use serde_json::Value;

use super::consistency::require_same;
use super::effect::{Effect, pattern};
use super::element::Element;
use super::enums::{InputName, ModelName, ShapeKind, UseName, WaveName};
use super::fields::object;
use super::name::ElementName;
use crate::error::FieldError;

object! {
    /// The input, elements, rewards, combinations, boosters and switches of a rule set. A level of format 1 is played by
    /// `swap`, and has the built-in ones.
    Definitions {
        /// How the player makes a move.
        input: InputName,
        /// The built-in elements first. Timers run out in this order.
        elements: Vec<Element>,
        /// What shapes earn, best first.
        rewards: Vec<Reward>,
        /// What specials do together. The first that fits a pair applies.
        combinations: Vec<Combination>,
        /// What a player can use besides moves.
        boosters: Vec<Booster>,
        /// Whether things fall across holes.
        fall_across_holes: bool,
        /// Whether new pieces appear in an empty cell under something that cannot fall.
        refill_under_blockers: bool,
        /// Whether the pieces that any blast hits splash their neighbours.
        blasts_splash: bool,
        /// Whether a thing can lose several layers in a wave.
        repeat_hits: bool,
        /// Whether a special that is removed counts for its colour.
        collect_specials: bool,
        /// Whether a swap that puts a deliverable on an exit is legal with no match.
        swap_into_exit: bool,
        /// The fewest cells in a group or a path, unless the input is `swap`.
        min_group: u8,
        /// Whether groups and paths also join cells that share only a corner.
        diagonals: bool,
        /// Whether a path may end in a loop, which takes every piece of its colour.
        loops: bool,
    } omitted_if_blank {
        /// What the plain pieces inside a loop become.
        enclosed: ElementName,
    }
}

object! {
    /// Something that a player can use at no cost in moves or time. The game decides how many the player has.
    Booster: Trait {
        name: ElementName,
        /// How the player uses it.
        used: UseName,
        /// What it does. A swap and a shuffle have none.
        effects: Vec<Effect>,
    } omitted_if_blank {
        title: String,
        /// The name of Cluefall's picture for it.
        picture: String,
    }
}

object! {
    /// What a group of some shape earns.
    Reward: Trait {
        shape: ShapeKind,
        gives: ElementName,
        /// The waves in which it applies.
        wave: WaveName,
    } omitted_if_blank {
        /// The fewest cells, for the shape `size`.
        size: u8,
        /// A `drawn` shape, as rows of `#` and `.`.
        rows: Vec<String>,
        /// What it earns in place of `gives`, if its longest run is vertical.
        if_vertical: ElementName,
    }
}

object! {
    /// What two specials do when they are played together.
    Combination: Trait {
        first: ElementName,
        second: ElementName,
        /// With none, each does its own.
        effects: Vec<Effect>,
        /// Whether the effects replace only the first special's.
        second_fires: bool,
    }
}

/// The rules that a file's definitions give.
#[derive(Clone)]
pub(super) struct DefinedRules {
    pub rules: Rules,
    /// The elements that no level can be played with, each with the name of what this release lacks.
    pub unsupported: Vec<(Name, String)>,
}

/// A level's definitions, with only the elements that can be in play and are not as they are built in.
pub(crate) fn definitions_in_play(level: &Level) -> Value {
    let classic = Rules::default();
    let mut elements = level.elements_in_play();
    elements.retain(|it| level.rules.element(it.name).is_some() && classic.element(it.name) != Some(it));
    serde_json::to_value(Definitions::with_elements(level, &elements)).unwrap_or_default()
}

impl Definitions {
    pub(super) fn of(rules: &Rules) -> Self {
        let mut level = Level::new(1, 1);
        level.rules = rules.clone();
        Self::with_elements(&level, &rules.elements)
    }

    pub(super) fn with_elements(level: &Level, elements: &[Arc<model::Element>]) -> Self {
        let rules = &level.rules;
        let combination = |it: &Arc<model::Combination>| Combination {
            first: ElementName::of(it.first),
            second: ElementName::of(it.second),
            effects: Effect::all(&it.effects, level),
            second_fires: it.second_fires,
        };
        Self {
            input: ModelName::of(rules.input),
            elements: elements.iter().map(|element| Element::of(element, level)).collect(),
            rewards: rules.rewards.iter().map(Reward::of).collect(),
            combinations: rules.combinations.iter().map(combination).collect(),
            boosters: rules.boosters.iter().map(|booster| Booster::of(booster, level)).collect(),
            fall_across_holes: rules.fall_across_holes,
            refill_under_blockers: rules.refill_under_blockers,
            blasts_splash: rules.blasts_splash,
            repeat_hits: rules.repeat_hits,
            collect_specials: rules.collect_specials,
            swap_into_exit: rules.swap_into_exit,
            min_group: rules.min_group,
            diagonals: rules.diagonals,
            loops: rules.loops,
            enclosed: ElementName(rules.enclosed),
        }
    }

    /// Converts to rules that are otherwise `classic`, or returns the first flaw or what would be lost.
    pub(super) fn into_rules(mut self) -> Result<DefinedRules, FieldError> {
        let lacking = |it: &mut Element| Some((it.name.required(), it.lacking.take()?));
        let unsupported: Vec<_> = self.elements.iter_mut().filter_map(lacking).collect();
        let mut rules = self.to_model();
        // What is known of an unsupported element may have a flaw without the rest. It is never played, so it only
        // has to suit the definitions that name it.
        for simplify in [Element::remove_effects, Element::remove_traits] {
            if rules.is_err() && !unsupported.is_empty() {
                let is_unsupported = |name| unsupported.iter().any(|(it, _)| ElementName::of(*it) == name);
                self.elements.iter_mut().filter(|it| is_unsupported(it.name)).for_each(simplify);
                rules = self.to_model();
            }
        }
        match (rules, unsupported.first()) {
            (Ok(rules), _) => Ok(DefinedRules { rules, unsupported }),
            (Err(_), Some((_, needs))) => Err(FieldError::unsupported("elements", needs)),
            (Err(error), None) => Err(error),
        }
    }

    fn to_model(&self) -> Result<Rules, FieldError> {
        let combination = |it: &Combination| model::Combination {
            first: it.first.required(),
            second: it.second.required(),
            effects: it.effects.iter().map(Effect::to_model).collect(),
            second_fires: it.second_fires,
        };
        let mut rules = Rules::default();
        for (index, built_in) in rules.elements.iter().enumerate() {
            if self.elements.get(index).is_none_or(|it| it.name != ElementName::of(built_in.name)) {
                let cause = format!("the built-in element `{}` is missing here", built_in.name);
                let help = "keep the built-in elements first, in their order";
                return Err(FieldError::new(format!("elements/{index}"), cause, help));
            }
        }
        rules.input = self.input.to_model().unwrap_or_default();
        rules.elements = self.elements.iter().map(Element::to_model).map(Arc::new).collect();
        rules.rewards = self.rewards.iter().map(Reward::to_model).collect();
        rules.combinations = self.combinations.iter().map(combination).map(Arc::new).collect();
        rules.boosters = self.boosters.iter().map(Booster::to_model).collect();
        rules.fall_across_holes = self.fall_across_holes;
        rules.refill_under_blockers = self.refill_under_blockers;
        rules.blasts_splash = self.blasts_splash;
        rules.repeat_hits = self.repeat_hits;
        rules.collect_specials = self.collect_specials;
        rules.swap_into_exit = self.swap_into_exit;
        rules.min_group = self.min_group;
        rules.diagonals = self.diagonals;
        rules.loops = self.loops;
        rules.enclosed = self.enclosed.0;
        if let Some(flaw) = rules.flaws().first() {
            let element = rules.elements.iter().position(|it| Some(it.name) == flaw.element);
            let element = element.map(|index| format!("elements/{index}/")).unwrap_or_default();
            let entry = flaw.entry.map(|index| format!("/{index}")).unwrap_or_default();
            let path = format!("{element}{}{entry}", flaw.field);
            return Err(FieldError::new(path, &flaw.message, format!("correct `{}`", flaw.field)));
        }
        require_same(self, &Self::of(&rules))?;
        Ok(rules)
    }
}

impl Booster {
    fn of(booster: &model::Booster, level: &Level) -> Self {
        Self {
            name: ElementName::of(booster.name),
            used: ModelName::of(booster.used),
            effects: Effect::all(&booster.effects, level),
            title: booster.title.clone(),
            picture: booster.picture.clone(),
        }
    }

    fn to_model(&self) -> model::Booster {
        let used = self.used.to_model().unwrap_or(model::BoosterUse::OnCell);
        let effects = self.effects.iter().map(Effect::to_model).collect();
        let mut booster = model::Booster::new(self.name.required(), used, effects);
        booster.title.clone_from(&self.title);
        booster.picture.clone_from(&self.picture);
        booster
    }
}

impl Reward {
    fn of(reward: &model::Reward) -> Self {
        let plain = |shape| Self {
            shape,
            gives: ElementName::of(reward.gives),
            wave: ModelName::of(reward.wave),
            if_vertical: ElementName(reward.if_vertical),
            ..Self::default()
        };
        match reward.shape {
            Shape::Five => plain(ShapeKind::Five),
            Shape::Cross => plain(ShapeKind::Cross),
            Shape::Square => plain(ShapeKind::Square),
            Shape::Four => plain(ShapeKind::Four),
            Shape::Size(size) => Self { size, ..plain(ShapeKind::Size) },
            Shape::Drawn(pattern) => Self { rows: pattern.rows(), ..plain(ShapeKind::Drawn) },
        }
    }

    fn to_model(&self) -> model::Reward {
        let shape = match self.shape {
            ShapeKind::Five => Shape::Five,
            ShapeKind::Cross => Shape::Cross,
            ShapeKind::Square => Shape::Square,
            ShapeKind::Four => Shape::Four,
            ShapeKind::Size => Shape::Size(self.size),
            ShapeKind::Drawn => Shape::Drawn(pattern(&self.rows)),
        };
        let wave = self.wave.to_model().unwrap_or_default();
        model::Reward { shape, gives: self.gives.required(), if_vertical: self.if_vertical.0, wave }
    }
}
