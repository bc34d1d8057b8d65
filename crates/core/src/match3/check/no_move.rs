//! Checks whether any deal or shuffle of a board that is dealt with no legal move could have one.

use std::rc::Rc;

use crate::match3::engine::arrange::{Arrangement, ColorPool};
use crate::match3::{Color, ColorRule, Element, Item, ItemColor, Level, Position, Role, Thing, Tile};
use crate::{Cell, Grid, Problem};

pub(super) fn no_move(level: &Level, dealt: &Position) -> Problem {
    let help = "leave room for four loose pieces, three of them in a line";
    let is_wild = |thing| level.element_of(thing).is_some_and(|element| element.color == ColorRule::Wild);
    // A drop can change what stands where, and a wild piece can match by any colour. Either may open a move that
    // these deals lack.
    let is_certain = level.drops.is_empty() && !dealt.tiles.iter().any(|(_, tile)| is_wild(tile.thing));
    if is_certain && any_coloring(level, dealt).possible_moves().is_empty() {
        Problem::error("no-move", "no deal or shuffle of this board has a legal move", help)
    } else {
        Problem::warning("no-move", "the trial deals of this board had no legal move", help)
    }
}

/// Returns an arrangement that allows every colouring that a deal or a shuffle could give this board, and some more.
fn any_coloring(level: &Level, dealt: &Position) -> Arrangement {
    let tiles = &dealt.tiles;
    let has = |item: Option<Item>, test: fn(&Element) -> bool| {
        item.and_then(|item| level.element(item.element)).is_some_and(|element| test(&element))
    };
    let can = |cell: Cell, test: fn(&Element) -> bool| {
        tiles
            .get(cell)
            .is_some_and(|tile| has(tile.thing.item(), test) && (tile.over.is_none() || has(tile.over, test)))
    };
    let color_at = |cell: Cell| tiles[cell].thing.color().filter(|_| can(cell, |it| it.matches));
    let is_random =
        |thing: Thing| level.complete(thing).item().is_some_and(|it| it.color == ItemColor::Random);
    let things = |tiles: &Grid<Tile>| tiles.iter().filter(|(_, tile)| tile.thing.item().is_some()).count();
    let has_random_pieces =
        level.tiles.iter().any(|(_, tile)| is_random(tile.thing)) || things(tiles) > things(&level.tiles);
    let is_free = |&cell: &Cell| match tiles[cell] {
        _ if color_at(cell).is_none() => false,
        Tile { over: None, thing, .. } if has(thing.item(), |it| it.role == Role::Plain) => true,
        // What cannot fall is where it was painted, unless it was spawned there.
        _ if !can(cell, |it| it.falls)
            && level.tiles[cell].thing != Thing::Empty
            && level.queues.is_empty() =>
        {
            is_random(level.tiles[cell].thing)
        }
        _ => has_random_pieces,
    };
    let free: Vec<Cell> = tiles.cells().filter(is_free).collect();
    let count = |color| free.iter().filter(|&&cell| color_at(cell) == Some(color)).count() as u64;
    let is_dealt = |color: Color| level.cells().any(|cell| level.colors_at(cell)[color] > 0.0);
    let pool = match has_random_pieces {
        true => ColorPool::Endless(Color::ALL.map(|color| count(color) + u64::from(is_dealt(color)))),
        false => ColorPool::Counted(Color::ALL.map(count)),
    };
    let is_loose = |cell: Cell| can(cell, |it| it.swaps);
    let pairs = tiles.cells().flat_map(|from| from.neighbors().map(move |to| (from, to)));
    Arrangement {
        colors: Grid::from_fn(tiles.width(), tiles.height(), |cell| {
            color_at(cell).filter(|_| !is_free(&cell))
        }),
        swaps: pairs
            .filter(|&(from, to)| is_loose(from) && is_loose(to) && !level.has_wall(from, to))
            .collect(),
        patterns: Arrangement::patterns_of(level),
        wild: Vec::new(),
        free,
        pools: vec![pool],
        pool_of: Rc::new(tiles.map(|_| 0)),
    }
}
