//! The naive engine's board, and the things on it.

use std::collections::BTreeSet;
use std::sync::Arc;

use cluefall_core::match3::{
    Color, ColorRule, Element, Item, ItemColor, Large, Level, Name, Role, Slot, Thing, Tile,
};
use cluefall_core::{Area, Cell, Grid};

pub(crate) type Cells = BTreeSet<Cell>;

/// Where a thing is: its cell, or the first of a large one, and its slot.
pub(crate) type Spot = (Cell, Slot);

/// One thing on the board. A large one has a copy in each of its cells.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub id: usize,
    pub element: Arc<Element>,
    pub layers: u8,
    pub color: ItemColor,
    pub timer: u8,
    /// Its cells, if it has more than one.
    pub area: Option<Area>,
    pub has_moved: bool,
    /// Whether the hazard has marked it.
    pub is_marked: bool,
}

impl Object {
    pub(crate) fn item(&self) -> Item {
        let timer = Some(self.timer);
        self.element.complete(Item {
            element: self.element.name,
            layers: self.layers,
            color: self.color,
            timer,
        })
    }

    pub(crate) fn is(&self, role: Role) -> bool {
        self.element.role == role
    }

    pub(crate) fn has_color_layers(&self) -> bool {
        matches!(self.element.color, ColorRule::Each(_))
    }

    /// Its colour, unless it has none or a layer of each.
    pub(crate) fn one_color(&self) -> Option<Color> {
        self.color.single().filter(|_| !self.has_color_layers())
    }

    /// Its cells, given one of them.
    pub(crate) fn area_at(&self, cell: Cell) -> Area {
        self.area.unwrap_or(Area::new(cell, cell))
    }

    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        (self.area_at(cell).first(), self.element.slot)
    }
}

/// What a thing matches by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Color(Color),
    Element(Name),
    Wild,
}

/// The things in each slot of each cell, and the carpet.
#[derive(Clone)]
pub(crate) struct Board {
    slots: Grid<[Option<Object>; 3]>,
    /// The holes, the carpet and the flow.
    pub ground: Grid<Tile>,
    next_id: usize,
}

/// Formats tiles for a failure message: a cover comes before `/`, an underlay after `~`, and `=` is carpet.
pub(crate) fn tiles_text(tiles: &Grid<Tile>) -> String {
    let token = |tile: &Tile| {
        let over = tile.over.map(|item| format!("{item}/")).unwrap_or_default();
        let under = tile.under.map(|item| format!("~{item}")).unwrap_or_default();
        format!("{over}{}{under}{}", tile.thing, if tile.carpet { "=" } else { "" })
    };
    let tokens = tiles.map(token);
    let width = tokens.iter().map(|(_, token)| token.len() + 1).max().unwrap_or(0);
    tokens.rows().map(|row| row.iter().map(|it| format!("{it:width$}")).collect::<String>() + "\n").collect()
}

impl Board {
    pub(crate) fn new(level: &Level, tiles: &Grid<Tile>, large: &[Large]) -> Self {
        let bare = |tile: &Tile| {
            let mut bare = *tile;
            bare.over = None;
            bare.under = None;
            bare.thing = if tile.thing == Thing::Hole { Thing::Hole } else { Thing::Empty };
            bare
        };
        let mut board =
            Self { slots: tiles.map(|_| [None, None, None]), ground: tiles.map(bare), next_id: 0 };
        for (cell, tile) in tiles.iter() {
            for (_, item) in tile.items() {
                board.put(level, Area::new(cell, cell), item.into());
            }
        }
        for large in large {
            board.put(level, large.area, large.item.into());
        }
        board
    }

    /// Puts a new thing in its slot. `Empty` empties the middle one.
    pub(crate) fn put(&mut self, level: &Level, area: Area, thing: Thing) {
        self.next_id += 1;
        let object = level.complete(thing).item().map(|item| {
            let element = level.element(item.element).unwrap();
            Object {
                id: self.next_id,
                layers: item.layer_count(),
                color: item.color,
                timer: item.timer.unwrap_or(1),
                area: (area.first() != area.last()).then_some(area),
                has_moved: false,
                is_marked: false,
                element,
            }
        });
        let slot = object.as_ref().map_or(Slot::Middle, |object| object.element.slot);
        area.cells().for_each(|cell| self.slots[cell][slot as usize].clone_from(&object));
    }

    pub(crate) fn get(&self, cell: Cell, slot: Slot) -> Option<&Object> {
        self.slots.get(cell)?[slot as usize].as_ref()
    }

    pub(crate) fn middle(&self, cell: Cell) -> Option<&Object> {
        self.get(cell, Slot::Middle)
    }

    pub(crate) fn cover(&self, cell: Cell) -> Option<&Object> {
        self.get(cell, Slot::Over)
    }

    /// What stands on a cell, if no cover is over it.
    pub(crate) fn uncovered(&self, cell: Cell) -> Option<&Object> {
        self.middle(cell).filter(|_| self.cover(cell).is_none())
    }

    /// The things on a cell, from the top down.
    pub(crate) fn at(&self, cell: Cell) -> impl Iterator<Item = &Object> {
        self.slots[cell].iter().flatten()
    }

    /// Every thing once, in reading order.
    pub(crate) fn things(&self) -> impl Iterator<Item = (Cell, &Object)> {
        let all = self.cells().flat_map(|cell| self.at(cell).map(move |thing| (cell, thing)));
        all.filter(|&(cell, thing)| thing.area_at(cell).first() == cell)
    }

    /// Changes the thing in a slot, in all of its cells.
    pub(crate) fn change(&mut self, (cell, slot): Spot, change: impl Fn(&mut Object)) {
        let Some(area) = self.get(cell, slot).map(|thing| thing.area_at(cell)) else { return };
        area.cells().for_each(|part| change(self.slots[part][slot as usize].as_mut().unwrap()));
    }

    pub(crate) fn remove(&mut self, (cell, slot): Spot) {
        let Some(area) = self.get(cell, slot).map(|thing| thing.area_at(cell)) else { return };
        area.cells().for_each(|part| self.slots[part][slot as usize] = None);
    }

    /// Takes what stands on each first cell, with its cover, to the second, all at once.
    pub(crate) fn carry(&mut self, steps: &[(Cell, Cell)]) {
        let lift = |&(from, _): &(Cell, Cell)| [0, 1].map(|slot| self.slots[from][slot].take());
        let lifted: Vec<_> = steps.iter().map(lift).collect();
        for (&(_, to), [cover, thing]) in steps.iter().zip(lifted) {
            assert!(self.is_open(to), "two things at {to}");
            self.slots[to][0] = cover;
            self.slots[to][1] = thing.map(|thing| Object { has_moved: true, ..thing });
        }
    }

    /// Makes what stands on a cell count as a new thing, and returns its id.
    pub(crate) fn renumber(&mut self, cell: Cell) -> usize {
        self.next_id += 1;
        let id = self.next_id;
        self.change((cell, Slot::Middle), |thing| thing.id = id);
        id
    }

    pub(crate) fn forget_moves(&mut self) {
        self.ground
            .cells()
            .for_each(|cell| self.change((cell, Slot::Middle), |thing| thing.has_moved = false));
    }

    pub(crate) fn has_cell(&self, cell: Cell) -> bool {
        self.ground.get(cell).is_some_and(|tile| tile.thing != Thing::Hole)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.ground.cells().filter(|&cell| self.has_cell(cell))
    }

    pub(crate) fn select(&self, is_wanted: impl Fn(Cell) -> bool) -> Cells {
        self.cells().filter(|&cell| is_wanted(cell)).collect()
    }

    pub(crate) fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.neighbors().filter(|&next| self.has_cell(next))
    }

    /// Whether a cell is empty and has no cover.
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.middle(cell).is_none() && self.cover(cell).is_none()
    }

    /// Whether a cell has no blocker and no cover.
    pub(crate) fn is_bare(&self, cell: Cell) -> bool {
        self.cover(cell).is_none() && self.middle(cell).is_none_or(|thing| !thing.is(Role::Obstacle))
    }

    pub(crate) fn has_uncovered(&self, cell: Cell, role: Role) -> bool {
        self.uncovered(cell).is_some_and(|thing| thing.is(role))
    }

    pub(crate) fn plain_pieces(&self) -> Cells {
        self.select(|cell| self.has_uncovered(cell, Role::Plain))
    }

    pub(crate) fn has_element(&self, cell: Cell, name: Name) -> bool {
        self.at(cell).any(|thing| thing.element.is_called(name))
    }

    pub(crate) fn count(&self, name: Name) -> u32 {
        self.things().filter(|(_, thing)| thing.element.is_called(name)).count() as u32
    }

    /// Whether what stands on a cell has a trait, and so has its cover.
    pub(crate) fn can(&self, cell: Cell, has_trait: fn(&Element) -> bool) -> bool {
        self.middle(cell).is_some_and(|thing| has_trait(&thing.element))
            && self.cover(cell).is_none_or(|cover| has_trait(&cover.element))
    }

    /// What the thing on a cell matches by, if it can match.
    pub(crate) fn key(&self, cell: Cell) -> Option<Key> {
        let thing = self.middle(cell).filter(|_| self.can(cell, |element| element.matches))?;
        match thing.element.color {
            ColorRule::Wild => Some(Key::Wild),
            ColorRule::Itself => Some(Key::Element(thing.element.name)),
            _ => thing.color.single().map(Key::Color),
        }
    }

    pub(crate) fn of_color(&self, color: Color) -> Cells {
        self.select(|cell| self.key(cell) == Some(Key::Color(color)))
    }

    /// The tiles, as a position has them.
    pub(crate) fn tiles(&self) -> Grid<Tile> {
        Grid::from_fn(self.ground.width(), self.ground.height(), |cell| {
            let mut tile = self.ground[cell];
            for thing in self.at(cell) {
                let item = if thing.element.large { Item::new(thing.element.name) } else { thing.item() };
                tile.set_item(thing.element.slot, Some(item));
            }
            tile
        })
    }

    pub(crate) fn large(&self) -> Vec<Large> {
        let large = self.things().filter(|(_, thing)| thing.element.large);
        large.map(|(cell, thing)| Large::new(thing.area_at(cell), thing.item())).collect()
    }

    pub(crate) fn text(&self) -> String {
        let large = self.large().into_iter().map(|large| format!("{} {}\n", large.area, large.item));
        tiles_text(&self.tiles()) + &large.collect::<String>()
    }
}
