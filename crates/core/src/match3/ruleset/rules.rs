//! Rule sets: the elements, what shapes earn, what specials do together, and the switches that games differ on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::effect::is_default;
use super::{Booster, Effect, Element, ElementPatch, Input, Name, Reward, Shape};

/// The cells that a bomb hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum BombShape {
    /// Every cell within this many columns and rows.
    Square(u8),
    /// Every cell within this many steps.
    Diamond(u8),
}

impl BombShape {
    /// Whether the bomb hits the cell this many columns and rows away.
    pub const fn reaches(self, dx: i32, dy: i32) -> bool {
        let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
        match self {
            Self::Square(radius) => dx <= radius as u32 && dy <= radius as u32,
            Self::Diamond(radius) => dx.saturating_add(dy) <= radius as u32,
        }
    }

    /// Returns the shape with a greater radius.
    #[must_use]
    pub const fn widened(self, by: u8) -> Self {
        match self {
            Self::Square(radius) => Self::Square(radius.saturating_add(by)),
            Self::Diamond(radius) => Self::Diamond(radius.saturating_add(by)),
        }
    }
}

/// What things score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Scoring {
    /// For a removed piece or special, times the wave's number in its turn.
    pub piece: u32,
    /// For each layer of anything.
    pub layer: u32,
    /// For a delivery.
    pub ingredient: u32,
    /// For each move to spare at a win.
    pub move_left: u32,
}

/// What two specials do when they are swapped together.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Combination {
    /// One special.
    pub first: Name,
    /// The other.
    pub second: Name,
    /// What happens in place of their own effects, from the move's second cell. With none, each does its own.
    pub effects: Vec<Effect>,
    /// Whether the effects replace only the first special's, and start from its cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_fires: bool,
}

impl Combination {
    /// Whether both are for the same two names, in either order.
    pub fn is_for_same_pair(&self, other: &Self) -> bool {
        [(other.first, other.second), (other.second, other.first)].contains(&(self.first, self.second))
    }
}

/// A rule set. The default is `classic`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// How the player makes a move.
    pub input: Input,
    /// The fewest cells in a group or a path, unless the input is `Swap`.
    pub min_group: u8,
    /// Whether groups and paths also join cells that share only a corner, unless the input is `Swap`.
    pub diagonals: bool,
    /// Whether a path may end in a loop, which takes every piece of its colour.
    pub loops: bool,
    /// What the plain pieces inside a loop become.
    pub enclosed: Option<Name>,
    /// Everything that can be on a board. Timers run out in this order.
    pub elements: Vec<Arc<Element>>,
    /// What shapes earn, best first.
    pub rewards: Vec<Reward>,
    /// What specials do together. The first that fits a pair applies.
    pub combinations: Vec<Arc<Combination>>,
    /// What a player can use besides moves.
    pub boosters: Arc<[Booster]>,
    /// Whether a reward whose colour is optional keeps its group's.
    pub colored_specials: bool,
    /// Whether a tap fires a special that cannot match. Unless the input is `Swap`, a tap fires any special.
    pub tap: bool,
    /// The cells of the zone `Bomb`.
    pub bomb: BombShape,
    /// Whether pieces slide diagonally into cells that no fall reaches.
    pub slide: bool,
    /// Whether things fall across holes.
    pub fall_across_holes: bool,
    /// Whether new pieces appear in an empty cell under something that cannot fall.
    pub refill_under_blockers: bool,
    /// Whether the pieces that any blast hits splash their neighbours.
    pub blasts_splash: bool,
    /// Whether each match and blast of a wave takes a layer of its own, where otherwise a wave takes one at most.
    pub repeat_hits: bool,
    /// Whether a special that is removed counts for its colour.
    pub collect_specials: bool,
    /// Whether a swap that puts a deliverable on an exit is legal with no match.
    pub swap_into_exit: bool,
    /// What things score.
    pub score: Scoring,
}

impl Rules {
    /// Whether two by two of one colour is a match.
    pub fn matches_squares(&self) -> bool {
        self.rewards.iter().any(|reward| reward.shape == Shape::Square)
    }

    /// Whether a move can be a loop.
    pub fn has_loops(&self) -> bool {
        self.input == Input::Link && self.loops
    }

    /// The element with this name.
    pub fn element(&self, name: Name) -> Option<&Arc<Element>> {
        self.elements.iter().find(|element| element.name == name)
    }

    /// The booster with this name.
    pub fn booster(&self, name: Name) -> Option<&Booster> {
        self.boosters.iter().find(|booster| booster.name == name)
    }

    /// The elements that a move can earn: the rewards', and what a loop makes of the pieces inside it.
    pub fn earned_elements(&self) -> impl Iterator<Item = Name> {
        let enclosed = self.enclosed.filter(|_| self.has_loops());
        self.rewards.iter().flat_map(|reward| reward.elements()).chain(enclosed)
    }

    /// The elements that have this name or count as it.
    pub fn elements_called(&self, name: Name) -> impl Iterator<Item = &Arc<Element>> {
        self.elements.iter().filter(move |element| element.is_called(name))
    }

    /// The combination that applies when `moved` is swapped onto `other`, and whether `moved` is its first special.
    pub fn combination(&self, moved: &Element, other: &Element) -> Option<(&Combination, bool)> {
        let fit = |combination: &Combination, first: &Element, second: &Element| {
            first.is_called(combination.first) && second.is_called(combination.second)
        };
        let found = self.combinations.iter().find(|it| fit(it, moved, other) || fit(it, other, moved))?;
        (!found.effects.is_empty()).then(|| (&**found, fit(found, moved, other)))
    }

    /// Adds an element, or replaces the one of its name. Elements that extend it follow the change, except in the
    /// traits that they set themselves.
    pub fn set_element(&mut self, element: Element) {
        let Some(index) = self.elements.iter().position(|it| it.name == element.name) else {
            return self.elements.push(Arc::new(element));
        };
        let new = Arc::new(element);
        let old = std::mem::replace(&mut self.elements[index], Arc::clone(&new));
        let later = self.elements[index + 1..].iter().filter(|it| it.extends == Some(old.name));
        for derived in later.cloned().collect::<Vec<_>>() {
            let own_traits = ElementPatch::between(&old.extended(derived.name), &derived);
            self.set_element(own_traits.applied_to(new.extended(derived.name)));
        }
    }
}
