//! The kinds of element and of effect that a designer chooses from, with traits to start from.

use cluefall_core::match3::{
    ColorRule, Effect, Element, Hit, Item, NewColor, Onto, Place, Reset, Role, Rules, Slot, Trigger, Zone,
};

/// A slot and a role together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind {
    /// An obstacle that stands in a cell.
    Blocker,
    /// An obstacle over what stands there.
    Cover,
    /// An obstacle under it.
    Underlay,
    /// A piece that shuffles and effects leave alone.
    Piece,
    /// A piece that they may take.
    Plain,
    /// A piece that a move can fire.
    Special,
    /// A thing that leaves by an exit, or at the end of its route.
    Deliverable,
}

impl ElementKind {
    /// Every kind.
    pub const ALL: [Self; 7] = [
        Self::Blocker,
        Self::Cover,
        Self::Underlay,
        Self::Piece,
        Self::Plain,
        Self::Special,
        Self::Deliverable,
    ];

    /// An element's kind.
    pub const fn of(element: &Element) -> Self {
        match (element.slot, element.role) {
            (Slot::Over, _) => Self::Cover,
            (Slot::Under, _) => Self::Underlay,
            (_, Role::Obstacle) => Self::Blocker,
            (_, Role::Piece) => Self::Piece,
            (_, Role::Plain) => Self::Plain,
            (_, Role::Special) => Self::Special,
            (_, Role::Deliverable) => Self::Deliverable,
        }
    }

    /// Makes an element this kind, with the traits that are usual for it. Its words, picture and effects stay.
    pub fn apply(self, element: &mut Element) {
        let (slot, role) = match self {
            Self::Blocker => (Slot::Middle, Role::Obstacle),
            Self::Cover => (Slot::Over, Role::Obstacle),
            Self::Underlay => (Slot::Under, Role::Obstacle),
            Self::Piece => (Slot::Middle, Role::Piece),
            Self::Plain => (Slot::Middle, Role::Plain),
            Self::Special => (Slot::Middle, Role::Special),
            Self::Deliverable => (Slot::Middle, Role::Deliverable),
        };
        if slot != element.slot {
            element.counts_as.clear();
        }
        element.slot = slot;
        element.role = role;
        element.falls = role != Role::Obstacle;
        element.swaps = role != Role::Obstacle;
        element.matches = role.is_piece();
        element.walks = false;
        element.color = match self {
            Self::Piece | Self::Plain => ColorRule::Random,
            Self::Special => ColorRule::Optional,
            Self::Blocker | Self::Cover | Self::Underlay | Self::Deliverable => ColorRule::None,
        };
        element.hurt_by = match self {
            Self::Blocker | Self::Cover => vec![Hit::Splash, Hit::Blast],
            Self::Underlay | Self::Piece | Self::Plain | Self::Special => vec![Hit::Match, Hit::Blast],
            Self::Deliverable => Vec::new(),
        };
        if role != Role::Obstacle {
            element.large = false;
            element.stops_lines = false;
            element.layers = 1;
            element.max_layers = 1;
        }
        if self == Self::Special && element.on_removed.is_empty() {
            element.on_removed.push(Effect::Blast { area: Zone::Square(1), count: 0, splash: false });
        }
    }
}

/// Whether a thing of an element has at most one colour, and can have one.
pub const fn has_one_color(element: &Element) -> bool {
    matches!(element.color, ColorRule::Optional | ColorRule::Random | ColorRule::Fixed(_))
}

/// Whether an effect or a loop can turn plain pieces into an element.
pub fn is_convertible(element: &Element) -> bool {
    element.role.is_piece() && element.layers == 1 && has_one_color(element)
}

/// Changes the traits of an element that a change to another, since `before`, would contradict.
pub fn reconcile(before: &Element, element: &mut Element) {
    let is_middle = element.slot == Slot::Middle;
    if element.large {
        element.falls = false;
        element.swaps = false;
        element.matches &= !is_middle;
        element.as_one = false;
    }
    if element.walks != before.walks && element.role == Role::Deliverable {
        element.falls = !element.walks;
        element.swaps = !element.walks;
    }
    if element.matches && !element.is_hurt_by(Hit::Match) {
        element.hurt_by.insert(0, Hit::Match);
    }
    if is_middle && before.matches && !element.matches {
        element.hurt_by.retain(|&hit| hit != Hit::Match);
    }
    element.color = match (element.color, is_middle && element.matches) {
        (ColorRule::None | ColorRule::Each(_), true) => ColorRule::Random,
        (ColorRule::Wild | ColorRule::Itself, false) => ColorRule::None,
        (color, _) => color,
    };
    if element.color != before.color && matches!(element.color, ColorRule::Each(_)) {
        element.layers = 1;
        element.max_layers = 1;
    }
    element.merges_into = element.merges_into.filter(|_| element.color == ColorRule::Itself);
    if element.role != Role::Deliverable {
        element.on_delivered.clear();
    }
    if element.on_timer.is_empty() && !before.on_timer.is_empty() {
        element.every = 1;
        element.reset_by = Reset::Nothing;
        element.as_one = false;
    }
    if element.as_one && element.reset_by == Reset::OwnHit {
        element.reset_by = Reset::HitOn(element.name);
    }
}

/// An effect without its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the variant of `Effect` with its name")]
pub enum EffectKind {
    Blast,
    Fly,
    Damage,
    Convert,
    Put,
    Recolor,
    Move,
    Heal,
    Credit,
    AddMoves,
    RaiseLiquid,
    Lose,
}

impl EffectKind {
    /// Every kind.
    pub const ALL: [Self; 12] = [
        Self::Blast,
        Self::Fly,
        Self::Damage,
        Self::Convert,
        Self::Put,
        Self::Recolor,
        Self::Move,
        Self::Heal,
        Self::Credit,
        Self::AddMoves,
        Self::RaiseLiquid,
        Self::Lose,
    ];

    /// An effect's kind.
    pub const fn of(effect: &Effect) -> Self {
        match effect {
            Effect::Blast { .. } => Self::Blast,
            Effect::Fly { .. } => Self::Fly,
            Effect::Damage { .. } => Self::Damage,
            Effect::Convert { .. } => Self::Convert,
            Effect::Put { .. } => Self::Put,
            Effect::Recolor { .. } => Self::Recolor,
            Effect::Move { .. } => Self::Move,
            Effect::Heal { .. } => Self::Heal,
            Effect::Credit { .. } => Self::Credit,
            Effect::AddMoves { .. } => Self::AddMoves,
            Effect::RaiseLiquid { .. } => Self::RaiseLiquid,
            Effect::Lose { .. } => Self::Lose,
        }
    }

    /// An effect of this kind to start from, for an element's trigger or else for a combination. `None` if there can
    /// be no such effect there.
    pub fn usual(self, rules: &Rules, owner: Option<(&Element, Trigger)>) -> Option<Effect> {
        let survivor = owner
            .filter(|&(it, trigger)| trigger == Trigger::Hit || (trigger == Trigger::Timer && !it.as_one));
        let survivor = survivor.map(|(element, _)| element);
        let first = |kind| rules.elements.iter().find(|it| ElementKind::of(it) == kind).map(|it| it.name);
        let own_or_blocker = owner.map(|(element, _)| element.name).or(first(ElementKind::Blocker));
        Some(match self {
            Self::Blast => Effect::Blast { area: Zone::Square(1), count: 0, splash: false },
            Self::Fly => Effect::Fly { count: 1, carry: false },
            Self::Damage => {
                Effect::Damage { target: first(ElementKind::Blocker)?, area: Zone::Board, all: false }
            }
            Self::Convert => {
                Effect::Convert { area: Zone::Neighbors, into: vec![first(ElementKind::Special)?] }
            }
            Self::Put => {
                let spreads = owner.is_some_and(|(_, trigger)| trigger == Trigger::Timer);
                let name = if spreads { own_or_blocker } else { first(ElementKind::Blocker) };
                Effect::Put {
                    things: vec![Item::new(name?).into()],
                    weights: Vec::new(),
                    area: Zone::Neighbors,
                    onto: Onto::Plain,
                    count: 1,
                    only_needed: false,
                }
            }
            Self::Recolor => Effect::Recolor { area: Zone::Neighbors, to: NewColor::Random },
            Self::Move => {
                survivor.filter(|it| it.slot == Slot::Middle && !it.large)?;
                Effect::Move { area: Zone::Neighbors, onto: Onto::Plain }
            }
            Self::Heal => {
                survivor.filter(|it| !matches!(it.color, ColorRule::Each(_)))?;
                Effect::Heal { layers: 1 }
            }
            Self::Credit => Effect::Credit { target: own_or_blocker?, count: 1 },
            Self::AddMoves => Effect::AddMoves { amount: 1 },
            Self::RaiseLiquid => Effect::RaiseLiquid { rows: 1 },
            Self::Lose => Effect::Lose { at: Place::Anywhere },
        })
    }
}
