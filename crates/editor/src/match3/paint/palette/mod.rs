//! The palette's model: everything that can be painted, and which entry is selected.

mod entries;
mod panel;

use std::collections::{BTreeMap, BTreeSet};

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Color, ColorRule, Custom, Element, Item, Level, Name, Role, Slot, Thing};
use cluefall_core::{Cell, Direction};
use cluefall_session::match3::{
    Brush, RegionBrush, next_on_conveyor, next_on_route, usual_item, with_layers,
};

use crate::match3::mechanics::{self, offers, with_game_customs};
use crate::match3::render::board::supply_at;
use crate::style::game_config::ActiveGameConfig;
use entries::{Entry, Section};

/// The layers that a large thing is first offered with, if its element has just one.
const LARGE_LAYERS: u8 = 3;

/// The selected entry, and the layers, colours and timers that the entries are offered with.
pub(crate) struct BrushPalette {
    chosen: Entry,
    /// The entry that was selected in the last frame. Any other is scrolled into view.
    shown: Option<Entry>,
    config: ActiveGameConfig,
    /// The level that is being painted, with every custom thing of the Game file and the elements of `missing`.
    level: Level,
    /// The elements of the library that are offered although the rules lack them. Painting one adds it.
    missing: Vec<Name>,
    sections: Vec<Section>,
    /// The item that was last chosen for each element.
    items: BTreeMap<Name, Item>,
    flow: Direction,
    /// The index of the region to paint. One past the last starts a new region.
    region: usize,
    /// The height of the selected entry's options in the last frame.
    options_height: f32,
}

impl Default for BrushPalette {
    fn default() -> Self {
        let level = Level::new(1, 1);
        let config = ActiveGameConfig::default();
        Self {
            chosen: Entry::Thing(Thing::Piece(Color::Red)),
            sections: entries::sections(&level, config.game()),
            shown: None,
            config,
            level,
            missing: Vec::new(),
            items: BTreeMap::new(),
            flow: Direction::Right,
            region: 0,
            options_height: 0.0,
        }
    }
}

/// Returns the picture of what a brush paints. A region has none.
pub(crate) fn sprite_of(level: &Level, brush: Brush) -> Option<Sprite> {
    Some(match brush {
        Brush::Thing(_) | Brush::Layer(..) | Brush::Large(..) => Sprite::thing(level, brush.thing()?),
        Brush::Treasure(_) => Sprite::Treasure { width: 1, height: 1 },
        Brush::Carpet(_) => Sprite::Carpet,
        Brush::Flow(way) => Sprite::Flow(way),
        Brush::Portal(_) => Sprite::PortalIn(1, Direction::Down),
        Brush::Spawner(_) | Brush::Supply(_) => Sprite::Spawner,
        Brush::Exit(_) => Sprite::Exit,
        Brush::Wall(_) => Sprite::Wall { upright: true },
        Brush::Conveyor(_) => Sprite::Conveyor(Direction::Right, Direction::Right),
        Brush::Route(_) => Sprite::Route(Some(Direction::Left), None),
        Brush::Region(_) => return None,
    })
}

impl BrushPalette {
    /// Offers the entries of a level and its Game file, and deselects an entry that they lack.
    pub(crate) fn follow(&mut self, level: &Level, config: &ActiveGameConfig) {
        self.config = config.clone();
        self.level = with_game_customs(config, level);
        self.missing = entries::missing_from(&level.rules);
        self.missing.retain(|name| !self.level.customs.contains_key(name));
        self.level.rules.add_from_library(&self.missing);
        self.sections = entries::sections(&self.level, config.game());
        self.region = self.region.min(level.regions.len());
        if self.offered().all(|(_, entry)| entry != self.chosen) {
            self.choose(0);
        }
    }

    /// The level that the brushes are for. It declares every custom thing that they can paint.
    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    fn all(&self) -> impl Iterator<Item = Entry> {
        self.sections.iter().flat_map(|(_, entries)| entries).copied()
    }

    /// Returns the entries that the Game file does not hide, each with its index among all.
    fn offered(&self) -> impl Iterator<Item = (usize, Entry)> {
        self.all().enumerate().filter(|&(_, entry)| offers(&self.config, &self.level, self.brush_of(entry)))
    }

    fn item_of(&self, element: &Element) -> Item {
        let chosen = self.items.get(&element.name).copied().filter(|&item| element.item_flaw(item).is_none());
        chosen.unwrap_or_else(|| match usual_item(element) {
            _ if self.level.rules.element(element.name).is_none() => Item::new(element.name),
            item if element.large && element.layers == 1 => with_layers(element, item, LARGE_LAYERS),
            item => item,
        })
    }

    /// Offers an element as this item from now on. The specials whose colour is optional share one.
    fn set_item(&mut self, item: Item) {
        let shares_color = |it: &Element| it.role == Role::Special && it.color == ColorRule::Optional;
        if self.level.rules.element(item.element).is_some_and(|element| shares_color(element)) {
            let specials = self.level.rules.elements.iter().filter(|element| shares_color(element));
            let recolored: Vec<_> =
                specials.map(|it| (it.name, self.item_of(it).with_color(item.color))).collect();
            self.items.extend(recolored);
        }
        self.items.insert(item.element, item);
    }

    fn brush_of(&self, entry: Entry) -> Brush {
        match entry {
            Entry::Thing(thing) => Brush::Thing(thing),
            Entry::Element(name) => {
                let item = self.level.element(name).map_or(Item::new(name), |element| self.item_of(&element));
                Brush::of(&self.level, item.into())
            }
            Entry::Wall => Brush::Wall(true),
            Entry::Carpet => Brush::Carpet(true),
            Entry::Treasure => Brush::Treasure(true),
            Entry::Region => Brush::Region(Some(RegionBrush::new(&self.level, self.region))),
            Entry::Flow => Brush::Flow(self.flow),
            Entry::Portal => Brush::Portal(true),
            Entry::Spawner => Brush::Spawner(true),
            Entry::Exit => Brush::Exit(true),
            Entry::Supply => Brush::Supply(true),
            Entry::Conveyor => Brush::Conveyor(true),
            Entry::Route => Brush::Route(true),
            Entry::CellProperties => Brush::Thing(Thing::Random),
        }
    }

    pub(crate) fn brush(&self) -> Brush {
        self.brush_of(self.chosen)
    }

    /// The selected entry's declaration, if it is a custom thing.
    pub(crate) fn custom(&self) -> Option<&Custom> {
        self.level.custom_of(self.brush().thing()?)
    }

    /// The selected entry's element, if it must first be taken from the library.
    pub(crate) fn missing_element(&self) -> Option<Name> {
        self.brush().thing()?.element().filter(|name| self.missing.contains(name))
    }

    pub(crate) fn chooses_cells(&self) -> bool {
        self.chosen == Entry::CellProperties
    }

    /// Returns the name of what a brush paints.
    pub(crate) fn name_of(&self, brush: Brush) -> String {
        mechanics::name_of(&self.config, &self.level, brush)
    }

    fn name_of_entry(&self, entry: Entry) -> String {
        if entry == Entry::CellProperties {
            "cell properties".into()
        } else {
            self.name_of(self.brush_of(entry))
        }
    }

    /// Returns a hint for the selected entry, if it needs one besides the tool's.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        Some(match self.brush() {
            Brush::Large(..) | Brush::Treasure(_) => "Drag a rectangle.",
            Brush::Flow(_) => "Drag the way that things should fall.",
            Brush::Portal(_) => "Drag from the entrance to the far end.",
            Brush::Spawner(_) | Brush::Exit(_) => "Paint to add one, right-drag to remove it.",
            Brush::Supply(_) => "Click a spawner to set its queue and drops.",
            Brush::Conveyor(_) => "Drag along its track. Click one to reverse it.",
            Brush::Route(_) => "Drag from the start to the home. Drag an end to extend or shorten it.",
            Brush::Thing(thing) if self.level.element_of(thing).is_some_and(|element| element.walks) => {
                "Paint it on the first cell of a route."
            }
            Brush::Region(_) => "Paint its cells, and set its colours in the inspector.",
            _ => return None,
        })
    }

    /// Returns the index and the name of each entry that is offered.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, String)> {
        self.offered().map(|(index, entry)| (index, self.name_of_entry(entry)))
    }

    pub(crate) fn choose(&mut self, index: usize) {
        let entry = self.all().nth(index);
        self.chosen = entry.unwrap_or(self.chosen);
    }

    /// Moves the selection by this many entries, wrapping round at the ends.
    pub(crate) fn step(&mut self, by: isize) {
        let entries: Vec<_> = self.offered().map(|(_, entry)| entry).collect();
        let place = entries.iter().position(|&entry| entry == self.chosen).unwrap_or(0);
        self.chosen = entries[(place as isize + by).rem_euclid(entries.len() as isize) as usize];
    }

    /// Selects the entry for a cell's most distinctive layer, as an eyedropper does. With a cover, an underlay, flow or a
    /// region selected, it picks what the cell has on that layer.
    pub(crate) fn pick(&mut self, level: &Level, cell: Cell) {
        let tile = level.tiles[cell];
        let region = level.regions.iter().position(|region| region.cells.contains(&cell));
        let is_among = |cells: &Option<BTreeSet<Cell>>| cells.as_ref().is_some_and(|it| it.contains(&cell));
        let on_own_layer = match self.brush() {
            Brush::Layer(slot, _) | Brush::Large(slot, _) if slot != Slot::Middle => tile.item(slot),
            _ => None,
        };
        let painted = if let Thing::Item(item) = tile.thing { Some(item) } else { None };
        let is_random = tile.thing == Thing::Random;
        let has_portal = level.portals.iter().any(|(&from, &to)| cell == from || cell == to);
        let has_treasure = level.treasures.iter().any(|area| area.contains(cell));
        let item = (on_own_layer.or(painted))
            .or(tile.over.filter(|_| is_random))
            .or(tile.under.filter(|_| is_random && !has_portal && !has_treasure));
        self.chosen = match item {
            _ if self.chosen == Entry::Flow => Entry::Flow,
            _ if self.chosen == Entry::Region && region.is_some() => Entry::Region,
            Some(item) => {
                self.set_item(level.large_at(cell, item.element).map_or(item, |large| large.item));
                Entry::Element(item.element)
            }
            None if !is_random => Entry::Thing(tile.thing),
            None if has_portal => Entry::Portal,
            None if has_treasure => Entry::Treasure,
            None if tile.carpet => Entry::Carpet,
            None if next_on_conveyor(level, cell).is_some() => Entry::Conveyor,
            None if next_on_route(level, cell).is_some() => Entry::Route,
            None if !supply_at(level, cell).is_empty() => Entry::Supply,
            None if is_among(&level.spawners) => Entry::Spawner,
            None if is_among(&level.exits) => Entry::Exit,
            None if tile.flow != Direction::Down => Entry::Flow,
            None if region.is_some() => Entry::Region,
            None => Entry::Thing(Thing::Random),
        };
        match self.chosen {
            Entry::Flow => self.flow = tile.flow,
            Entry::Region => self.region = region.unwrap_or(self.region),
            _ => {}
        }
    }
}
