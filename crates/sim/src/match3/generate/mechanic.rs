//! What the generator can put on a board.

use std::fmt;
use std::sync::Arc;

use cluefall_core::Cell;
use cluefall_core::match3::built_in::{PIECE, is_built_in};
use cluefall_core::match3::{Element, Item, Level, Name, Role, Rules, Slot};

use super::traits::{self, Style};

/// Something that the generator can place. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mechanic {
    /// An element of the template's rules. Its traits decide where it goes, what comes with it, and its goal.
    Element(Name),
    /// A layer under the pieces, which matches spread.
    Carpet,
    /// Rectangles to uncover, with an underlay over them.
    Treasure,
    /// Walls between cells.
    Wall,
    /// Rows and rings that move after each move.
    Conveyor,
}

/// How much of a mechanic a level may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MechanicAmount {
    /// The most of the board's cells that it may cover, from 0 to 1.
    pub share: f64,
    /// The most layers in one place.
    pub layers: u8,
}

/// A name that is no mechanic of a template.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownMechanic {
    /// The library has it, and the template's rules do not.
    #[error("its rules do not have `{0}`: add it to the `library` of its Rules file")]
    OnlyInLibrary(Name),
    /// Nothing has this name.
    #[error("`{name}` is not a mechanic of its rules: choose from {}", .choices.join(", "))]
    Other {
        /// The name that was given.
        name: String,
        /// The template's mechanics.
        choices: Vec<String>,
    },
}

impl Mechanic {
    /// Every mechanic for a template: the elements that its rules add, the built-in obstacles and deliverables, the
    /// parts that are no element, and the built-in specials.
    pub fn all(template: &Level) -> Vec<Self> {
        let elements = template.rules.elements.iter().filter(|element| element.name != PIECE);
        let parts = [Self::Carpet, Self::Treasure, Self::Wall, Self::Conveyor];
        let mut all: Vec<Self> = elements.map(|element| Self::Element(element.name)).chain(parts).collect();
        all.sort_by_cached_key(|mechanic| match mechanic.element(template) {
            Some(element) if !is_built_in(element.name) => 0,
            Some(element) if element.role.is_piece() => 2,
            _ => 1,
        });
        all
    }

    /// The template's mechanic with this name or title, in any case, singular or plural.
    pub fn named(template: &Level, text: &str) -> Result<Self, UnknownMechanic> {
        let plain = |text: &str| text.trim().to_lowercase().replace([' ', '-'], "_");
        let wanted = plain(text);
        let find = |level: &Level| {
            let all = Self::all(level);
            let is_spelt = |mechanic: &Self| {
                let plural = mechanic.element(level).map(|element| element.shown_plural());
                let mut spellings = [format!("{mechanic}s"), mechanic.title(level)].into_iter().chain(plural);
                spellings.any(|spelling| plain(&spelling) == wanted)
            };
            all.iter()
                .copied()
                .find(|it| it.to_string() == wanted)
                .or_else(|| all.iter().copied().find(is_spelt))
        };
        find(template).ok_or_else(|| {
            let mut with_library = Level::new(1, 1);
            with_library.rules = Rules::library().clone();
            match find(&with_library) {
                Some(Self::Element(name)) => UnknownMechanic::OnlyInLibrary(name),
                _ => UnknownMechanic::Other {
                    name: text.into(),
                    choices: Self::all(template).iter().map(Self::to_string).collect(),
                },
            }
        })
    }

    /// What people call it.
    pub fn title(self, level: &Level) -> String {
        self.element(level).map_or_else(|| self.to_string(), |element| element.shown_title())
    }

    /// Its definition, if it is an element of the level's rules.
    pub fn element(self, level: &Level) -> Option<&Arc<Element>> {
        if let Self::Element(name) = self { level.rules.element(name) } else { None }
    }

    /// The element whose layers it has: its own or, for a treasure, an underlay that the level has if it can be.
    pub(super) fn layered(self, level: &Level) -> Option<&Arc<Element>> {
        if self != Self::Treasure {
            return self.element(level);
        }
        let underlays = level.rules.elements.iter().filter(|element| {
            element.slot == Slot::Under && !element.large && traits::is_removable(level, element)
        });
        underlays.min_by_key(|element| Self::Element(element.name).cells(level).next().is_none())
    }

    /// The most layers that it can have in a level.
    pub fn max_layers(self, level: &Level) -> u8 {
        self.layered(level).map_or(1, |element| traits::max_layers(element))
    }

    /// Returns the amount that published levels commonly have of such a thing.
    pub fn usual_amount(self, level: &Level) -> MechanicAmount {
        let (share, layers) = match (self, self.element(level)) {
            (_, Some(element)) => {
                let (share, layers) = match (traits::style(element), element.slot) {
                    (Style::Rectangles, _) => (0.25, 8),
                    (Style::Route, _) => (0.4, 1),
                    (Style::Top, _) => (0.1, 1),
                    (Style::Spots, _) => (0.15, 2),
                    (Style::SmallShapes, _) if element.on_timer.is_empty() => (0.2, 2),
                    (Style::SmallShapes, _) => (0.25, 2),
                    (_, Slot::Over) => (0.35, 2),
                    (_, Slot::Under) => (0.85, 2),
                    (_, Slot::Middle) if element.is_movable() => (0.35, 3),
                    (_, Slot::Middle) => (0.45, 3),
                };
                // One that is defined with several layers gets room on both sides of that number.
                (
                    share,
                    if element.layers > 1 { element.layers.saturating_mul(2).max(layers) } else { layers },
                )
            }
            (Self::Treasure, _) => (0.45, 2),
            (Self::Wall | Self::Conveyor, _) => (0.4, 1),
            (Self::Carpet | Self::Element(_), _) => (0.25, 1),
        };
        MechanicAmount { share, layers: layers.min(self.max_layers(level)) }
    }

    /// How much of it a level made from `template` may have: as many layers as the template has at most, and the
    /// template's share of the board or the usual one, whichever is more. `None` if the template has none.
    pub fn amount_in(self, template: &Level) -> Option<MechanicAmount> {
        let layers_at = |cell| self.layered(template).and_then(|it| item_at(template, cell, it.name));
        let layers = self.cells(template).map(|cell| layers_at(cell).map_or(1, Item::layer_count)).max()?;
        let share = self.cells(template).count() as f64 / template.cells().count().max(1) as f64;
        Some(MechanicAmount {
            share: share.max(self.usual_amount(template).share),
            layers: layers.min(self.max_layers(template)),
        })
    }

    /// As [`Self::amount_in`], with room for more layers, since adding one is often tuning's smallest change. It
    /// also counts what the level only drops.
    pub fn amount_for_tuning(self, level: &Level) -> Option<MechanicAmount> {
        let usual = self.usual_amount(level);
        let is_dropped = level.drops.iter().any(|drop| drop.thing.element().map(Self::Element) == Some(self));
        let amount = self.amount_in(level).or(is_dropped.then_some(usual))?;
        let room =
            if self.element(level).is_some_and(|element| element.large) { amount.layers / 2 } else { 0 };
        let layers = amount.layers.saturating_add(room).max(usual.layers);
        Some(MechanicAmount { layers: layers.min(self.max_layers(level)), ..amount })
    }

    /// Whether the generator clears a template of it. Conveyors, walkers, pieces and specials stay.
    pub(super) fn is_drawn_anew(self, level: &Level) -> bool {
        self != Self::Conveyor && !self.element(level).is_some_and(|it| it.role.is_piece() || it.walks)
    }

    pub(super) fn is_obstacle(self, level: &Level) -> bool {
        self.layered(level).is_some_and(|element| element.role == Role::Obstacle)
    }

    /// Whether a board with this alone still looks bare.
    pub(super) fn is_sparse(self, level: &Level) -> bool {
        !self.is_obstacle(level) || self.element(level).is_some_and(|element| traits::acts_on_others(element))
    }

    pub(super) fn style(self, level: &Level) -> Style {
        match self {
            Self::Element(_) => self.element(level).map_or(Style::Shapes, |element| traits::style(element)),
            Self::Carpet => Style::SmallShapes,
            Self::Treasure => Style::Rectangles,
            Self::Wall => Style::Walls,
            Self::Conveyor => Style::Track,
        }
    }

    /// Whether it is on a cell. A wall counts at its left or upper cell, and a walker on all of its route.
    pub(super) fn is_at(self, level: &Level, cell: Cell) -> bool {
        let Some(tile) = level.tiles.get(cell) else { return false };
        match self {
            Self::Element(name) => {
                let is_walked = |route: &Vec<Cell>| {
                    let has_it =
                        |&cell: &Cell| level.tiles.get(cell).and_then(|it| it.thing.element()) == Some(name);
                    route.contains(&cell) && route.iter().any(has_it) && self.style(level) == Style::Route
                };
                tile.items().any(|(_, item)| item.element == name) || level.routes.iter().any(is_walked)
            }
            Self::Carpet => tile.carpet,
            Self::Treasure => level.treasures.iter().any(|area| area.contains(cell)),
            Self::Wall => level.walls.iter().any(|wall| wall.cells().0 == cell),
            Self::Conveyor => level.conveyors.iter().any(|track| track.contains(&cell)),
        }
    }

    pub(super) fn cells(self, level: &Level) -> impl Iterator<Item = Cell> {
        level.tiles.cells().filter(move |&cell| self.is_at(level, cell))
    }
}

/// The thing of an element that is on a cell, with all that it leaves to its element filled in.
pub(super) fn item_at(level: &Level, cell: Cell, name: Name) -> Option<Item> {
    let (_, item) = level.tiles.get(cell)?.items().find(|(_, item)| item.element == name)?;
    level.complete(level.large_at(cell, name).map_or(item, |large| large.item).into()).item()
}

impl fmt::Display for Mechanic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Element(name) => name.as_str(),
            Self::Carpet => "carpet",
            Self::Treasure => "treasure",
            Self::Wall => "wall",
            Self::Conveyor => "conveyor",
        })
    }
}
