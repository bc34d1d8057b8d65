//! The state that a log need not show: covers, underlays, timers, and the size and layers of large things.
//!
//! On the audit's boards an item with no timer has an unknown one. A position shows no timer that runs for a single
//! move, though it matters whether a thing was there when the move was made. The sandbox therefore plays those as
//! timers of [`NOT_COUNTING`] moves, and each move sets them to 1.

use std::sync::Arc;

use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{
    ColorRule, Element, Flaw, Item, ItemColor, Large, Level, LoggedBoard, Position, Sandbox, Slot, Thing,
    Tile,
};
use cluefall_core::{Area, Cell, Grid};

use super::traits::Traits;

/// The timer of a thing that acts after every move, if it has appeared or been set back since the last one.
const NOT_COUNTING: u8 = 253;
/// What the sandbox is given for an unknown timer. A move may take 1 off it.
const UNKNOWN: u8 = u8::MAX;

pub(super) fn acts_every_move(element: &Element) -> bool {
    element.has_own_timer() && element.every == 1
}

/// Returns the tiles with every item but the plain pieces changed.
pub(super) fn map_items(
    level: &Level,
    tiles: &Grid<Tile>,
    mut change: impl FnMut(Cell, Item, &Element) -> Item,
) -> Grid<Tile> {
    let mut changed = tiles.clone();
    for (cell, tile) in tiles.iter() {
        for (slot, item) in tile.items() {
            if let Thing::Item(item) = item.into()
                && let Some(element) = level.element(item.element)
            {
                changed[cell].set_item(slot, Some(change(cell, item, &element)));
            }
        }
    }
    changed
}

pub(super) fn sandbox_for(level: &Level) -> Result<Sandbox, Flaw> {
    let mut level = level.clone();
    for element in level.rules.elements.iter_mut().filter(|element| acts_every_move(element)) {
        Arc::make_mut(element).every = NOT_COUNTING;
    }
    Sandbox::new(&level)
}

/// Fills in the layers and colours that a log's tokens leave to their elements. A custom thing becomes what it acts as.
pub(super) fn completed(level: &Level, tiles: &Grid<Tile>) -> Grid<Tile> {
    let mut tiles = tiles.clone();
    for cell in tiles.cells() {
        tiles[cell].thing = level.without_custom(tiles[cell].thing);
    }
    map_items(level, &tiles, |_, item, element| {
        let timer = item.timer.filter(|&moves| moves > 1 || !acts_every_move(element));
        match element.large {
            true if element.most_layers() > 1 => Item { timer, ..item },
            true => Item { timer, layers: 0, ..item },
            false => Item { timer, ..element.complete(item) },
        }
    })
}

/// Starts the timers that run for a single move. An unknown one stays so if the level `has_delayed_things`.
pub(super) fn at_move(level: &Level, tiles: &Grid<Tile>, has_delayed_things: bool) -> Grid<Tile> {
    map_items(level, tiles, |_, item, element| match item.timer {
        None if has_delayed_things => item,
        None | Some(0 | NOT_COUNTING) if acts_every_move(element) => Item { timer: Some(1), ..item },
        _ => item,
    })
}

/// Returns the tiles as a position has them.
pub(super) fn shown(level: &Level, tiles: &Grid<Tile>) -> Grid<Tile> {
    map_items(
        level,
        tiles,
        |_, item, element| {
            if element.large { Item::new(item.element) } else { shown_item(item, element) }
        },
    )
}

pub(super) fn shown_item(item: Item, element: &Element) -> Item {
    let is_shown = |&moves: &u8| !acts_every_move(element) || (2..NOT_COUNTING).contains(&moves);
    Item { timer: item.timer.filter(is_shown), ..item }
}

pub(super) fn without_timer(thing: Thing) -> Thing {
    thing.item().map_or(thing, |item| Item { timer: None, ..item }.into())
}

pub(super) fn for_sandbox(item: Item, element: &Element) -> Item {
    Item { timer: element.has_own_timer().then(|| item.timer.unwrap_or(UNKNOWN)), ..item }
}

/// Returns a sandbox's position, with as much of each large thing's state as was known of it `before`.
pub(super) fn from_sandbox(level: &Level, position: &Position, before: &Grid<Tile>) -> Grid<Tile> {
    map_items(level, &position.tiles, |cell, mut item, element| {
        let is_here = |large: &&Large| large.item.element == item.element && large.area.contains(cell);
        if let Some(large) = position.large.iter().find(is_here) {
            let known = before[cell].item(element.slot).filter(|known| known.element == item.element);
            item = large.item;
            if let Some(known) = known {
                item.layers = if known.layers == 0 { 0 } else { item.layers };
                item.color = if known.color == ItemColor::None { known.color } else { item.color };
            }
        }
        Item { timer: item.timer.filter(|&moves| moves <= NOT_COUNTING), ..item }
    })
}

/// Adds the covers and the underlays that are expected and that a board does not show.
pub(super) fn carry_layers(board: &mut LoggedBoard, expected: &Grid<Tile>) {
    for (cell, known) in expected.iter() {
        for (slot, item) in known.items() {
            let tile = board.tiles[cell];
            if !board.shows(slot, item.element) && tile.item(slot).is_none() && tile.thing != Thing::Hole {
                board.tiles[cell].set_item(slot, Some(item));
            }
        }
    }
}

/// Adds the single-move timers of the things that are where they were expected.
pub(super) fn carry_timers(level: &Level, board: &mut LoggedBoard, expected: &Grid<Tile>) {
    board.tiles =
        map_items(level, &board.tiles, |cell, item, element| match expected[cell].item(element.slot) {
            Some(known) if known.element == item.element && acts_every_move(element) => {
                Item { timer: item.timer.or(known.timer), ..item }
            }
            _ => item,
        });
}

/// Returns the large things on `tiles`, each with the most layers that it can have if its cells do not say.
///
/// The level's own keep their rectangles. Other cells are joined into the largest rectangles that go or stay together
/// in `later`.
pub(super) fn large_things(level: &Level, tiles: &Grid<Tile>, later: &Grid<Tile>) -> Vec<Large> {
    let mut things: Vec<Large> = Vec::new();
    let is_large = |item: &Item| item.element != PIECE && level.is((*item).into(), |element| element.large);
    for slot in Slot::ALL {
        if !tiles.iter().any(|(_, tile)| tile.item(slot).as_ref().is_some_and(is_large)) {
            continue;
        }
        let mut left = tiles.map(|tile| tile.item(slot).filter(is_large));
        let listed = level.large.iter().map(|large| (large.area.first(), Some(large)));
        for (first, listed) in listed.chain(tiles.cells().map(|cell| (cell, None))) {
            let Some(&Some(item)) = left.get(first) else { continue };
            let stays = |cell: Cell| later[cell].item(slot).is_some_and(|it| it.element == item.element);
            let is_part = |cell: Cell| left.get(cell) == Some(&Some(item));
            let area = match listed {
                Some(large) if large.item.element == item.element && large.area.cells().all(is_part) => {
                    large.area
                }
                Some(_) => continue,
                None => largest_rectangle(first, |cell| is_part(cell) && stays(cell) == stays(first)),
            };
            area.cells().for_each(|cell| left[cell] = None);
            things.push(Large::new(area, strongest(level, item, listed)));
        }
    }
    things
}

fn largest_rectangle(first: Cell, is_part: impl Fn(Cell) -> bool) -> Area {
    let mut area = Area::new(first, first);
    for (dx, dy) in [(1, 0), (0, 1)] {
        while let Some(grown) = area.last().offset(dx, dy).map(|last| Area::new(first, last))
            && grown.cells().all(&is_part)
        {
            area = grown;
        }
    }
    area
}

fn strongest(level: &Level, mut item: Item, listed: Option<&Large>) -> Item {
    let Some(element) = level.element(item.element) else { return item };
    if item.color == ItemColor::None {
        item.color = listed.map_or(item.color, |large| large.item.color);
    }
    if item.layers == 0 && !matches!(element.color, ColorRule::Each(_)) {
        item.layers = element.most_layers();
    }
    item
}
