//! One cell of a board.

use crate::Direction;
use crate::match3::built_in::{JELLY, LOCK};
use crate::match3::{Item, Name, Slot, Thing};

/// One cell of a level or a position, with all that is in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// What stands here.
    pub thing: Thing,
    /// The underlay under it.
    pub under: Option<Item>,
    /// The cover over it.
    pub over: Option<Item>,
    /// Whether carpet lies under it.
    pub carpet: bool,
    /// The way that things fall from here.
    pub flow: Direction,
}

impl Tile {
    /// What is in a slot.
    pub const fn item(&self, slot: Slot) -> Option<Item> {
        match slot {
            Slot::Over => self.over,
            Slot::Middle => self.thing.item(),
            Slot::Under => self.under,
        }
    }

    /// Fills or empties a slot.
    pub fn set_item(&mut self, slot: Slot, item: Option<Item>) {
        match slot {
            Slot::Over => self.over = item,
            Slot::Middle => self.thing = item.into(),
            Slot::Under => self.under = item,
        }
    }

    /// What is in each slot that is not empty, from the top down.
    pub fn items(&self) -> impl Iterator<Item = (Slot, Item)> + use<> {
        let tile = *self;
        Slot::ALL.into_iter().filter_map(move |slot| Some((slot, tile.item(slot)?)))
    }

    /// The layers of built-in jelly, for the formats that have a field for it; 0 under any other underlay.
    pub fn jelly(&self) -> u8 {
        layers_of(self.under, JELLY)
    }

    /// The layers of built-in lock, likewise.
    pub fn lock(&self) -> u8 {
        layers_of(self.over, LOCK)
    }

    /// Replaces the underlay with this many layers of jelly, or with none.
    pub fn set_jelly(&mut self, layers: u8) {
        self.under = (layers > 0).then_some(Item::new(JELLY).with_layers(layers));
    }

    /// Replaces the cover with this many layers of lock, or with none.
    pub fn set_lock(&mut self, layers: u8) {
        self.over = (layers > 0).then_some(Item::new(LOCK).with_layers(layers));
    }
}

fn layers_of(item: Option<Item>, element: Name) -> u8 {
    item.filter(|item| item.element == element).map_or(0, Item::layer_count)
}

impl From<Thing> for Tile {
    fn from(thing: Thing) -> Self {
        Self { thing, ..Self::default() }
    }
}
