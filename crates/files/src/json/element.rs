//! The JSON form of an element's definition.

use cluefall_core::match3::{self as model, Color, ColorRule, ColorSet, Level, Reset};

use super::effect::Effect;
use super::enums::{ColorName, ColorRuleKind, HitName, ModelName, ResetKind, RoleName, SlotName};
use super::fields::object;
use super::name::ElementName;

object! {
    /// The definition of something that can be on a board, with every trait, inherited or not.
    Element: ElementTrait(lacking) {
        name: ElementName,
        /// A cover lies `over` what stands in the `middle`, and an underlay `under` it.
        slot: SlotName,
        role: RoleName,
        /// The hits that remove it, unless a thing has another number.
        layers: u8,
        /// The most layers that a thing may have, if that is more than `layers`.
        max_layers: u8,
        /// The colours that it can have.
        color: ColorRuleKind,
        /// The moves that its timer runs for.
        every: u8,
        /// What sets its timer back.
        reset_by: ResetKind,
    } omitted_if_blank {
        /// The element that its traits started from. Play does not depend on it.
        extends: ElementName,
        title: String,
        plural: String,
        notes: String,
        /// The name of Cluefall's picture for it.
        picture: String,
        /// A colour for that picture, as `#rrggbb`.
        tint: String,
        /// Other names that goals, effects and combinations know it by.
        counts_as: Vec<ElementName>,
        /// Whether it covers a rectangle, with one set of layers.
        large: bool,
        /// The one colour that is `fixed`, or those that it has a layer of `each`.
        colors: Vec<ColorName>,
        falls: bool,
        swaps: bool,
        matches: bool,
        /// For a special that cannot match: whether a tap fires it, where the rules have `tap`.
        taps: bool,
        /// For a deliverable: whether it follows a route, and leaves at its end.
        walks: bool,
        /// Whether a row, column or diagonal blast ends at it.
        stops_lines: bool,
        /// The ways in which it loses a layer.
        hurt_by: Vec<HitName>,
        /// What any group of it earns.
        merges_into: ElementName,
        on_hit: Vec<Effect>,
        on_removed: Vec<Effect>,
        on_delivered: Vec<Effect>,
        on_timer: Vec<Effect>,
        /// The element whose hits set the timer back, where `reset_by` is `hit_on`.
        reset_element: ElementName,
        /// Whether all of its things share one timer.
        as_one: bool,
    }
}

impl Element {
    pub(super) fn of(element: &model::Element, level: &Level) -> Self {
        let none = ColorSet::default();
        let (color, colors) = match element.color {
            ColorRule::None => (ColorRuleKind::None, none),
            ColorRule::Optional => (ColorRuleKind::Optional, none),
            ColorRule::Random => (ColorRuleKind::Random, none),
            ColorRule::Fixed(color) => (ColorRuleKind::Fixed, ColorSet::from_iter([color])),
            ColorRule::Each(colors) => (ColorRuleKind::Each, colors),
            ColorRule::Wild => (ColorRuleKind::Wild, none),
            ColorRule::Itself => (ColorRuleKind::Itself, none),
        };
        let (reset_by, reset_element) = match element.reset_by {
            Reset::Nothing => (ResetKind::Nothing, None),
            Reset::OwnHit => (ResetKind::OwnHit, None),
            Reset::HitOn(name) => (ResetKind::HitOn, Some(name)),
        };
        Self {
            name: ElementName::of(element.name),
            slot: ModelName::of(element.slot),
            role: ModelName::of(element.role),
            layers: element.layers,
            max_layers: element.max_layers,
            color,
            every: element.every,
            reset_by,
            extends: ElementName(element.extends),
            title: element.title.clone(),
            plural: element.plural.clone(),
            notes: element.notes.clone(),
            picture: element.picture.clone(),
            tint: element.tint.clone(),
            counts_as: element.counts_as.iter().copied().map(ElementName::of).collect(),
            large: element.large,
            colors: colors.iter().map(ModelName::of).collect(),
            falls: element.falls,
            swaps: element.swaps,
            matches: element.matches,
            taps: element.taps,
            walks: element.walks,
            stops_lines: element.stops_lines,
            hurt_by: element.hurt_by.iter().copied().map(ModelName::of).collect(),
            merges_into: ElementName(element.merges_into),
            on_hit: Effect::all(&element.on_hit, level),
            on_removed: Effect::all(&element.on_removed, level),
            on_delivered: Effect::all(&element.on_delivered, level),
            on_timer: Effect::all(&element.on_timer, level),
            reset_element: ElementName(reset_element),
            as_one: element.as_one,
            lacking: None,
        }
    }

    /// Takes away all that it does, and keeps what it is.
    pub(super) fn remove_effects(&mut self) {
        for effects in [&mut self.on_hit, &mut self.on_removed, &mut self.on_delivered, &mut self.on_timer] {
            effects.clear();
        }
        self.every = 0;
        self.reset_by = ResetKind::Nothing;
        self.reset_element = ElementName(None);
        self.as_one = false;
    }

    /// Takes away all but its names.
    pub(super) fn remove_traits(&mut self) {
        let plain = Self::of(&model::Element::new(self.name.required()), &Level::new(1, 1));
        *self = Self { counts_as: std::mem::take(&mut self.counts_as), ..plain };
    }

    pub(super) fn to_model(&self) -> model::Element {
        let effects = |effects: &[Effect]| effects.iter().map(Effect::to_model).collect();
        let colors: ColorSet = self.colors.iter().filter_map(|color| color.to_model()).collect();
        let mut element = model::Element::new(self.name.required());
        element.slot = self.slot.to_model().unwrap_or(element.slot);
        element.role = self.role.to_model().unwrap_or(element.role);
        element.layers = self.layers;
        element.max_layers = self.max_layers;
        element.color = match self.color {
            ColorRuleKind::None => ColorRule::None,
            ColorRuleKind::Optional => ColorRule::Optional,
            ColorRuleKind::Random => ColorRule::Random,
            ColorRuleKind::Fixed => ColorRule::Fixed(colors.iter().next().unwrap_or(Color::Red)),
            ColorRuleKind::Each => ColorRule::Each(colors),
            ColorRuleKind::Wild => ColorRule::Wild,
            ColorRuleKind::Itself => ColorRule::Itself,
        };
        element.every = self.every;
        element.reset_by = match self.reset_by {
            ResetKind::Nothing => Reset::Nothing,
            ResetKind::OwnHit => Reset::OwnHit,
            ResetKind::HitOn => Reset::HitOn(self.reset_element.required()),
        };
        element.extends = self.extends.0;
        element.title.clone_from(&self.title);
        element.plural.clone_from(&self.plural);
        element.notes.clone_from(&self.notes);
        element.picture.clone_from(&self.picture);
        element.tint.clone_from(&self.tint);
        element.counts_as = self.counts_as.iter().map(|name| name.required()).collect();
        element.large = self.large;
        element.falls = self.falls;
        element.swaps = self.swaps;
        element.matches = self.matches;
        element.taps = self.taps;
        element.walks = self.walks;
        element.stops_lines = self.stops_lines;
        element.hurt_by = self.hurt_by.iter().filter_map(|hit| hit.to_model()).collect();
        element.merges_into = self.merges_into.0;
        element.on_hit = effects(&self.on_hit);
        element.on_removed = effects(&self.on_removed);
        element.on_delivered = effects(&self.on_delivered);
        element.on_timer = effects(&self.on_timer);
        element.as_one = self.as_one;
        element
    }
}
