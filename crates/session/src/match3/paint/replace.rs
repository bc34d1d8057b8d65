//! Finds a thing on a level's boards, and puts another in its place.

use cluefall_core::Area;
use cluefall_core::match3::{Item, Level, Slot, Thing};

/// What to find, and what to put there. Neither is a large thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Replacement {
    /// The thing to find.
    pub find: Thing,
    /// Whether every thing of its element is found, whatever its layers, colour and timer.
    pub is_any_form: bool,
    /// The thing to put in its place. A random piece in place of a cover or an underlay only removes that.
    pub with: Thing,
}

impl Replacement {
    /// Replaces on every board, or within an area of the board with that index. Returns the number of cells changed.
    pub fn apply(self, level: &mut Level, within: Option<(usize, Area)>) -> usize {
        let boards = (0..level.board_count()).filter(|&index| within.is_none_or(|it| it.0 == index));
        boards
            .map(|index| level.edit_board(index, |board| self.apply_to_board(board, within.map(|it| it.1))))
            .sum()
    }

    fn apply_to_board(self, level: &mut Level, area: Option<Area>) -> usize {
        let is_sought = |item: Item| match self.find.item() {
            Some(sought) if self.is_any_form && self.has_forms() => sought.element == item.element,
            _ => level.complete(item.into()) == level.complete(self.find),
        };
        let slot_of = |thing| level.element_of(thing).map_or(Slot::Middle, |element| element.slot);
        let (old_slot, new_slot) = (slot_of(self.find), slot_of(self.with));
        let mut tiles = level.tiles.clone();
        for cell in level.cells().filter(|&cell| area.is_none_or(|it| it.contains(cell))) {
            let tile = &mut tiles[cell];
            let is_in_large =
                tile.item(new_slot).is_some_and(|it| level.large_at(cell, it.element).is_some());
            if !tile.item(old_slot).is_some_and(is_sought) || is_in_large && self.with != Thing::Random {
                continue;
            }
            tile.set_item(old_slot, Thing::Random.item().filter(|_| old_slot == Slot::Middle));
            if self.with != Thing::Random {
                tile.set_item(new_slot, self.with.item());
            }
        }
        let count = tiles.iter().filter(|&(cell, tile)| level.tiles[cell] != *tile).count();
        level.tiles = tiles;
        count
    }

    /// Whether the thing to find is an item, and not a plain piece, whose colours are things of their own.
    pub fn has_forms(self) -> bool {
        matches!(self.find, Thing::Item(_))
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::Cell;

    use super::*;

    #[test]
    fn one_form_or_every_form_is_replaced_in_its_own_slot() {
        let replaced = |find: &str, is_any_form, with: &str, within| {
            let mut level = Level::new(3, 1);
            for (x, token) in (0..).zip(["x1", "x2", "r"]) {
                level.tiles[Cell::new(x, 0)].thing = token.parse().unwrap();
            }
            level.tiles[Cell::new(2, 0)].set_lock(1);
            let replacement =
                Replacement { find: find.parse().unwrap(), is_any_form, with: with.parse().unwrap() };
            let count = replacement.apply(&mut level, within);
            (count, Vec::from_iter(level.tiles.iter().map(|(_, it)| it.thing.to_string())).join(" "))
        };
        assert_eq!(replaced("x1", false, "s1", None), (1, "s1 x2 r".into()));
        assert_eq!(replaced("x1", true, "s1", None), (2, "s1 s1 r".into()));
        assert_eq!(
            replaced("x1", true, "jelly:1", Some((0, "b1:c1".parse().unwrap()))),
            (1, "x1 . r".into())
        );
        assert_eq!(replaced("lock:1", true, ".", None), (1, "x1 x2 r".into()));
        assert_eq!(replaced("b", true, "s1", None), (0, "x1 x2 r".into()));
    }
}
