//! The questions that the audit asks of a level's definitions.

use cluefall_core::match3::{Color, ColorRule, Element, Item, ItemColor, Level, Role, Slot, Thing, Tile};

/// What a level's elements say about a thing.
pub(super) trait Traits {
    /// Whether it has an element, and that passes the test.
    fn is(&self, thing: Thing, test: impl FnOnce(&Element) -> bool) -> bool;

    /// Whether a script or a drop gives things of this element.
    fn supplies(&self, item: Item) -> bool;

    fn has_role(&self, thing: Thing, role: Role) -> bool {
        self.is(thing, |element| element.role == role)
    }

    fn is_piece(&self, thing: Thing) -> bool {
        self.is(thing, |element| element.role.is_piece())
    }

    /// Whether it is an uncovered plain piece.
    fn is_plain(&self, tile: &Tile) -> bool {
        tile.over.is_none() && self.has_role(tile.thing, Role::Plain)
    }

    fn is_movable(&self, thing: Thing) -> bool {
        self.is(thing, Element::is_movable)
    }

    /// Whether it neither falls nor swaps.
    fn is_fixed(&self, thing: Thing) -> bool {
        self.is(thing, |element| !element.is_movable())
    }

    /// Whether nothing in the cell keeps its content from falling.
    fn lets_fall(&self, tile: &Tile) -> bool {
        let falls = |item: Item| self.is(item.into(), |element| element.falls);
        tile.thing.item().map_or(tile.thing == Thing::Empty && tile.over.is_none(), falls)
            && tile.over.is_none_or(falls)
    }

    /// The colour that it matches by.
    fn match_color(&self, thing: Thing) -> Option<Color> {
        thing.color().filter(|_| self.is(thing, |element| element.matches))
    }

    /// Whether a logged item can be the expected one, whatever its layers and timer.
    fn is_same_thing(&self, expected: Item, logged: Item) -> bool {
        let is_open = |element: &Element| {
            let is_unstated = element.large && [expected.color, logged.color].contains(&ItemColor::None);
            is_unstated || expected.color == ItemColor::Random || matches!(element.color, ColorRule::Each(_))
        };
        expected.element == logged.element
            && (expected.color == logged.color || self.is(logged.into(), is_open))
    }

    /// Whether an item says how many layers it has. A large one need not.
    fn states_layers(&self, item: Item) -> bool {
        self.is(item.into(), |element| match element.color {
            ColorRule::Each(_) => item.color != ItemColor::None,
            _ => item.layers > 0 || element.most_layers() == 1,
        })
    }

    /// Whether two items of one element have the same layers, as far as both say.
    fn has_same_layers(&self, expected: Item, logged: Item) -> bool {
        let has_each = |element: &Element| matches!(element.color, ColorRule::Each(_));
        !self.states_layers(expected)
            || !self.states_layers(logged)
            || (expected.layers == logged.layers
                && (expected.color == logged.color || !self.is(logged.into(), has_each)))
    }
}

impl Traits for Level {
    fn is(&self, thing: Thing, test: impl FnOnce(&Element) -> bool) -> bool {
        let Some(name) = thing.element() else { return false };
        match self.rules.element(name) {
            Some(element) => test(element),
            None => self.element(name).is_some_and(|element| test(&element)),
        }
    }

    fn supplies(&self, item: Item) -> bool {
        let mut given = self.queues.values().flatten().chain(self.drops.iter().map(|drop| &drop.thing));
        given.any(|&thing| self.without_custom(thing).element() == Some(item.element))
    }
}

/// Gives one tile what stands on another, with its cover.
pub(super) fn take_content(tile: &mut Tile, from: Tile) {
    tile.thing = from.thing;
    tile.set_item(Slot::Over, from.over);
}
