//! The things that a game can have its own name, id and picture for.

use std::fmt;
use std::str::FromStr;

use cluefall_core::match3::built_in::{JELLY, LOCK};
use cluefall_core::match3::{Goal, Item, ItemColor, Level, Name, Slot, Thing};
use cluefall_core::{Cell, Direction};

use crate::format_1::{self, classic_element, has_short_token};

/// The layers of a board. No two things of one layer have the same id.
pub const LAYERS: &[&str] =
    &["board", "jelly", "locks", "carpet", "flow", "spawners", "exits", "under", "over"];

/// The elements that have a layer of their own, and keys such as `jelly2`.
const OWN_LAYERS: [(Name, &str); 2] = [(JELLY, "jelly"), (LOCK, "locks")];

const DIRECTION_NAMES: [&str; 4] = ["right", "down", "left", "up"];

/// A thing on any layer. It reads and prints as its key in a Game file: `x2`, `pot`, `jelly1`, `flow_up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ElementKey {
    /// What stands in a cell, or a cover or an underlay.
    Thing(Thing),
    /// Carpet.
    Carpet,
    /// The way that things fall.
    Flow(Direction),
    /// A cell where pieces enter.
    Spawner,
    /// A cell where deliverables leave.
    Exit,
}

impl From<Item> for ElementKey {
    fn from(item: Item) -> Self {
        Self::Thing(item.into())
    }
}

impl ElementKey {
    /// Returns every built-in key that is not on the layer `board`.
    pub fn non_board_keys() -> impl Iterator<Item = Self> {
        let layered =
            OWN_LAYERS.into_iter().filter_map(|(name, _)| classic_element(name)).flat_map(|element| {
                (1..=element.most_layers()).map(|layers| Item::new(element.name).with_layers(layers).into())
            });
        layered.chain([Self::Carpet]).chain(Direction::ALL.map(Self::Flow)).chain([Self::Spawner, Self::Exit])
    }

    /// The keys that may stand for what a goal asks for, the best first.
    pub(crate) fn targets_of(goal: Goal) -> Vec<Self> {
        match (goal, goal.target().map(Item::new)) {
            (Goal::Collect(color, _), _) => vec![Self::Thing(Thing::Piece(color))],
            (_, Some(item)) => vec![item.into(), item.with_layers(1).into()],
            (_, None) => Vec::new(),
        }
    }

    /// The name of its element, if it has one.
    pub fn element(self) -> Option<Name> {
        if let Self::Thing(thing) = self { thing.element() } else { None }
    }

    pub(super) const fn item(self) -> Option<Item> {
        match self {
            Self::Thing(Thing::Item(item)) => Some(item),
            _ => None,
        }
    }

    /// Its item, if its key is an element's name with a number, as `jelly2` is.
    fn numbered_item(self) -> Option<Item> {
        self.item().filter(|&item| OWN_LAYERS.iter().any(|&(name, _)| format_1::holds_layers(item, name)))
    }

    pub(super) fn is_in_format_1(self) -> bool {
        self.numbered_item().is_some() || self.item().is_none_or(|item| format_1::holds_thing(item.into()))
    }

    /// Whether this key of a Game file applies to a thing.
    ///
    /// A key such as `pot` or `key:r` serves every thing of its element that has the layers, colour and timer that
    /// it gives. A short token such as `x2`, and any other key, serves only itself.
    pub fn serves(self, other: Self) -> bool {
        let (Some(own), Some(item)) = (self.item(), other.item()) else { return self == other };
        own == item
            || own.element == item.element
                && [0, item.layers].contains(&own.layers)
                && [ItemColor::None, item.color].contains(&own.color)
                && [None, item.timer].contains(&own.timer)
                && !has_short_token(own.into())
    }

    /// How many of layers, colour and timer it gives.
    pub(super) fn detail(self) -> usize {
        let given = |item: Item| [item.layers > 0, item.color != ItemColor::None, item.timer.is_some()];
        self.item().into_iter().flat_map(given).filter(|&is_given| is_given).count()
    }

    /// Which of [`LAYERS`] it is on in a level; `board` if the level has no such element.
    pub fn layer(self, level: &Level) -> &'static str {
        self.known_layer(level).unwrap_or("board")
    }

    pub(super) fn known_layer(self, level: &Level) -> Option<&'static str> {
        Some(match self {
            Self::Thing(Thing::Item(item)) => {
                let own = OWN_LAYERS.iter().find(|(name, _)| *name == item.element);
                match (own, level.element(item.element)?.slot) {
                    (Some((_, layer)), _) => layer,
                    (None, Slot::Over) => "over",
                    (None, Slot::Middle) => "board",
                    (None, Slot::Under) => "under",
                }
            }
            Self::Thing(_) => "board",
            Self::Carpet => "carpet",
            Self::Flow(_) => "flow",
            Self::Spawner => "spawners",
            Self::Exit => "exits",
        })
    }

    /// Our name for it in a level, with its layers, colours and timer: "crate 2".
    pub fn name(self, level: &Level) -> String {
        let Self::Thing(thing) = self else { return self.to_string().replace('_', " ") };
        let mut name = level.describe(thing);
        let Some(item) = self.item() else { return name };
        if item.layers > 0 {
            name += &format!(" {}", item.layers);
        }
        if let ItemColor::Each(colors) = item.color {
            name += &format!(" ({})", Vec::from_iter(colors.iter().map(|color| color.name())).join(" "));
        }
        if let Some(moves) = item.timer {
            name += &format!(" (timer {moves})");
        }
        name
    }

    /// What a cell of the board has on each layer, its thing first. Defaults are left out of the other layers, and
    /// each thing that is not custom or large is [complete](Level::complete).
    pub fn all_at(level: &Level, cell: Cell) -> Vec<Self> {
        let Some(tile) = level.tiles.get(cell) else { return Vec::new() };
        let key = |thing: Thing| {
            let is_bare =
                level.custom_of(thing).is_some() || level.element_of(thing).is_some_and(|it| it.large);
            Self::Thing(if is_bare { thing } else { level.complete(thing) })
        };
        let things = [tile.thing].into_iter().chain(tile.under.into_iter().chain(tile.over).map(Thing::from));
        let others = [
            (tile.carpet, Self::Carpet),
            (tile.flow != Direction::Down, Self::Flow(tile.flow)),
            (level.spawners.as_ref().is_some_and(|cells| cells.contains(&cell)), Self::Spawner),
            (level.exits.as_ref().is_some_and(|cells| cells.contains(&cell)), Self::Exit),
        ];
        things
            .map(key)
            .chain(others.into_iter().filter_map(|(is_there, key)| is_there.then_some(key)))
            .collect()
    }

    /// Puts it on a cell, if that is on the board. A large thing still needs its rectangle.
    pub fn put(self, level: &mut Level, cell: Cell) {
        let element = self.item().and_then(|item| level.element(item.element));
        let Some(tile) = level.tiles.get_mut(cell) else { return };
        match (self, element) {
            (_, Some(element)) if element.large => tile.set_item(element.slot, Some(Item::new(element.name))),
            (_, Some(element)) => tile.set_item(element.slot, self.item()),
            (Self::Thing(thing), _) => tile.thing = thing,
            (Self::Carpet, _) => tile.carpet = true,
            (Self::Flow(direction), _) => tile.flow = direction,
            (Self::Spawner, _) => _ = level.spawners.get_or_insert_default().insert(cell),
            (Self::Exit, _) => _ = level.exits.get_or_insert_default().insert(cell),
        }
    }
}

impl fmt::Display for ElementKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self, self.numbered_item()) {
            (_, Some(item)) => write!(f, "{}{}", item.element, item.layers),
            (Self::Thing(thing), _) => write!(f, "{thing}"),
            (Self::Carpet, _) => f.write_str("carpet"),
            (Self::Flow(direction), _) => write!(f, "flow_{}", DIRECTION_NAMES[direction as usize]),
            (Self::Spawner, _) => f.write_str("spawner"),
            (Self::Exit, _) => f.write_str("exit"),
        }
    }
}

/// Text that is no [`ElementKey`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is no token: use one such as r, x2 or an element's name, or jelly1, lock1, carpet, flow_up, spawner or exit"
)]
pub struct UnknownElementKey(String);

impl FromStr for ElementKey {
    type Err = UnknownElementKey;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let layer = Self::non_board_keys().find(|key| key.to_string().eq_ignore_ascii_case(text.trim()));
        layer.or_else(|| text.parse().ok().map(Self::Thing)).ok_or_else(|| UnknownElementKey(text.into()))
    }
}
