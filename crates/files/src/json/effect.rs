//! The JSON form of effects and their zones.

use cluefall_core::match3::{self as model, Color, Level, NewColor, Onto, Pattern};

use super::enums::{
    ColorName, EffectKind, ModelName, NewColorKind, OntoKind, PlaceName, StepDirection, ZoneKind,
};
use super::fields::object;
use super::name::ElementName;
use super::thing::Thing;

object! {
    /// One thing that an element, a combination or a booster does. It has the fields that its kind has in a Rules file.
    Effect: Trait {
        kind: EffectKind,
    } omitted_if_blank {
        /// The cells that it applies to.
        area: Zone,
        /// How many cells or flights, or how much to `credit`. For a `blast` or a `put`, 0 is every cell.
        count: u8,
        /// Whether the pieces that a `blast` hits splash their neighbours.
        splash: bool,
        /// Whether a flight carries the second special of its combination.
        carry: bool,
        /// The element to `damage` or to `credit`.
        target: ElementName,
        /// Whether `damage` takes every layer.
        all: bool,
        /// The elements to `convert` to.
        into: Vec<ElementName>,
        /// What to `put`. One is drawn for each cell.
        things: Vec<Thing>,
        /// How often each of those is drawn; equally if there are none.
        weights: Vec<u16>,
        /// The cells that a `put` or a `move` may use.
        onto: OntoKind,
        /// The element that those cells have, where `onto` is `element`.
        onto_element: ElementName,
        /// Whether a `put` stops once the board has as many as the goals need.
        only_needed: bool,
        /// The colour to `recolor` to.
        to: NewColorKind,
        /// That colour, where `to` is `fixed`.
        color: ColorName,
        /// The layers to `heal`; 0 for all.
        layers: u8,
        /// The moves or seconds to add, or the rows by which to `raise_liquid`. Below 0 it takes them away.
        amount: i8,
        /// Where the thing must be to `lose` the level.
        at: PlaceName,
    }
}

object! {
    /// Cells, measured from the thing that has the effect.
    Zone: Trait {
        kind: ZoneKind,
    } omitted_if_blank {
        /// Of a `cross`, a `square` or a `diamond`. For a `bomb`, what is added to the rules' radius.
        radius: u8,
        /// Of a `step`.
        direction: StepDirection,
        /// A `drawn` zone, as rows of `#` and `.` with the thing at the middle.
        rows: Vec<String>,
        /// For `element`: the element whose cells it is.
        element: ElementName,
    }
}

/// Reads a drawing. One that is not valid is replaced, which the consistency check then reports.
pub(super) fn pattern(rows: &[String]) -> Pattern {
    Pattern::from_rows(rows).unwrap_or_else(|_| Pattern::from_fn(3, 1, |_, _| true))
}

impl Zone {
    fn of(zone: model::Zone) -> Self {
        use model::Zone as Model;
        let plain = |kind| Self { kind, ..Self::default() };
        match zone {
            Model::Here => plain(ZoneKind::Here),
            Model::Neighbors => plain(ZoneKind::Neighbors),
            Model::Step(way) => Self { direction: ModelName::of(way), ..plain(ZoneKind::Step) },
            Model::Row => plain(ZoneKind::Row),
            Model::Column => plain(ZoneKind::Column),
            Model::Cross(radius) => Self { radius, ..plain(ZoneKind::Cross) },
            Model::Diagonals => plain(ZoneKind::Diagonals),
            Model::Square(radius) => Self { radius, ..plain(ZoneKind::Square) },
            Model::Diamond(radius) => Self { radius, ..plain(ZoneKind::Diamond) },
            Model::Bomb(radius) => Self { radius, ..plain(ZoneKind::Bomb) },
            Model::Drawn(pattern) => Self { rows: pattern.rows(), ..plain(ZoneKind::Drawn) },
            Model::Board => plain(ZoneKind::Board),
            Model::Ahead => plain(ZoneKind::Ahead),
            Model::OwnColor => plain(ZoneKind::OwnColor),
            Model::PartnerColor => plain(ZoneKind::PartnerColor),
            Model::Element(name) => Self { element: ElementName::of(name), ..plain(ZoneKind::Element) },
            Model::Joined => plain(ZoneKind::Joined),
        }
    }

    fn to_model(&self) -> model::Zone {
        use model::Zone as Model;
        match self.kind {
            ZoneKind::None | ZoneKind::Here => Model::Here,
            ZoneKind::Neighbors => Model::Neighbors,
            ZoneKind::Step => Model::Step(self.direction.to_model().unwrap_or_default()),
            ZoneKind::Row => Model::Row,
            ZoneKind::Column => Model::Column,
            ZoneKind::Cross => Model::Cross(self.radius),
            ZoneKind::Diagonals => Model::Diagonals,
            ZoneKind::Square => Model::Square(self.radius),
            ZoneKind::Diamond => Model::Diamond(self.radius),
            ZoneKind::Bomb => Model::Bomb(self.radius),
            ZoneKind::Drawn => Model::Drawn(pattern(&self.rows)),
            ZoneKind::Board => Model::Board,
            ZoneKind::Ahead => Model::Ahead,
            ZoneKind::OwnColor => Model::OwnColor,
            ZoneKind::PartnerColor => Model::PartnerColor,
            ZoneKind::Element => Model::Element(self.element.required()),
            ZoneKind::Joined => Model::Joined,
        }
    }
}

impl Effect {
    /// Converts effects of a level's rules.
    pub(super) fn all(effects: &[model::Effect], level: &Level) -> Vec<Self> {
        effects.iter().map(|effect| Self::of(effect, level)).collect()
    }

    fn of(effect: &model::Effect, level: &Level) -> Self {
        use model::Effect as Model;
        let plain =
            |kind| Self { kind, area: effect.area().map(Zone::of).unwrap_or_default(), ..Self::default() };
        match *effect {
            Model::Blast { count, splash, .. } => Self { count, splash, ..plain(EffectKind::Blast) },
            Model::Fly { count, carry } => Self { count, carry, ..plain(EffectKind::Fly) },
            Model::Damage { target, all, .. } => {
                Self { target: ElementName::of(target), all, ..plain(EffectKind::Damage) }
            }
            Model::Convert { ref into, .. } => Self {
                into: into.iter().copied().map(ElementName::of).collect(),
                ..plain(EffectKind::Convert)
            },
            Model::Put { ref things, ref weights, onto, count, only_needed, .. } => {
                let things = things.iter().map(|&thing| Thing::of(level, thing)).collect();
                Self { things, weights: weights.clone(), count, only_needed, ..plain(EffectKind::Put) }
                    .with_onto(onto)
            }
            Model::Recolor { to, .. } => {
                let (to, color) = match to {
                    NewColor::Own => (NewColorKind::Own, ColorName::None),
                    NewColor::Next => (NewColorKind::Next, ColorName::None),
                    NewColor::Random => (NewColorKind::Random, ColorName::None),
                    NewColor::Fixed(color) => (NewColorKind::Fixed, ModelName::of(color)),
                };
                Self { to, color, ..plain(EffectKind::Recolor) }
            }
            Model::Move { onto, .. } => plain(EffectKind::Move).with_onto(onto),
            Model::Heal { layers } => Self { layers, ..plain(EffectKind::Heal) },
            Model::Credit { target, count } => {
                Self { target: ElementName::of(target), count, ..plain(EffectKind::Credit) }
            }
            Model::AddMoves { amount } => Self { amount, ..plain(EffectKind::AddMoves) },
            Model::RaiseLiquid { rows } => Self { amount: rows, ..plain(EffectKind::RaiseLiquid) },
            Model::Lose { at } => Self { at: ModelName::of(at), ..plain(EffectKind::Lose) },
        }
    }

    fn with_onto(self, onto: Onto) -> Self {
        match onto {
            Onto::Free => Self { onto: OntoKind::Free, ..self },
            Onto::Plain => Self { onto: OntoKind::Plain, ..self },
            Onto::Element(name) => {
                Self { onto: OntoKind::Element, onto_element: ElementName::of(name), ..self }
            }
        }
    }

    pub(super) fn to_model(&self) -> model::Effect {
        use model::Effect as Model;
        let Self { count, splash, carry, all, only_needed, layers, amount, .. } = *self;
        let area = self.area.to_model();
        let target = self.target.required();
        let onto = match self.onto {
            OntoKind::None | OntoKind::Free => Onto::Free,
            OntoKind::Plain => Onto::Plain,
            OntoKind::Element => Onto::Element(self.onto_element.required()),
        };
        match self.kind {
            EffectKind::Blast => Model::Blast { area, count, splash },
            EffectKind::Fly => Model::Fly { count, carry },
            EffectKind::Damage => Model::Damage { target, area, all },
            EffectKind::Convert => {
                Model::Convert { area, into: self.into.iter().map(|it| it.required()).collect() }
            }
            EffectKind::Put => {
                let things = self.things.iter().map(Thing::to_model).collect();
                Model::Put { things, weights: self.weights.clone(), area, onto, count, only_needed }
            }
            EffectKind::Recolor => {
                let to = match self.to {
                    NewColorKind::None | NewColorKind::Own => NewColor::Own,
                    NewColorKind::Next => NewColor::Next,
                    NewColorKind::Random => NewColor::Random,
                    NewColorKind::Fixed => NewColor::Fixed(self.color.to_model().unwrap_or(Color::Red)),
                };
                Model::Recolor { area, to }
            }
            EffectKind::Move => Model::Move { area, onto },
            EffectKind::Heal => Model::Heal { layers },
            EffectKind::Credit => Model::Credit { target, count },
            EffectKind::AddMoves => Model::AddMoves { amount },
            EffectKind::RaiseLiquid => Model::RaiseLiquid { rows: amount },
            EffectKind::Lose => Model::Lose { at: self.at.to_model().unwrap_or_default() },
        }
    }
}
