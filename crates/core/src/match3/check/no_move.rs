//! Checks whether any deal or shuffle of a board that is dealt with no legal move could have one.

use std::sync::Arc;

use super::cells::Cells;
use super::groups::Joins;
use crate::match3::engine::arrange::{Arrangement, ColorPool};
use crate::match3::{Color, ColorRule, Element, Input, Item, ItemColor, Level, Position, Role, Thing, Tile};
use crate::{Cell, Grid, Problem};

pub(super) fn no_move(level: &Level, dealt: &Position) -> Problem {
    let least = level.rules.min_group;
    let (legal_move, help): (String, String) = match level.rules.input {
        Input::Swap => {
            ("legal move".into(), "leave room for four loose pieces, three of them in a line".into())
        }
        Input::Collapse => (
            format!("group of {least} to tap"),
            format!("leave room for {least} joined pieces of one colour"),
        ),
        Input::Link => (
            format!("path of {least} to draw"),
            format!("leave room for a path through {least} pieces of one colour"),
        ),
    };
    let is_wild = |thing| level.element_of(thing).is_some_and(|element| element.color == ColorRule::Wild);
    // A drop can change what stands where, and a wild piece can match by any colour. Either may open a move that
    // these deals lack.
    let is_certain = level.drops.is_empty() && !dealt.tiles.iter().any(|(_, tile)| is_wild(tile.thing));
    if is_certain && !may_have_move(level, &any_coloring(level, dealt)) {
        Problem::error("no-move", format!("no deal or shuffle of this board has a {legal_move}"), help)
    } else {
        Problem::warning("no-move", format!("the trial deals of this board had no {legal_move}"), help)
    }
}

fn may_have_move(level: &Level, coloring: &Arrangement) -> bool {
    if level.rules.input == Input::Swap {
        return !coloring.possible_moves().is_empty();
    }
    let joins = Joins::of(level);
    let free: Cells = coloring.free.iter().copied().collect();
    Color::ALL.into_iter().any(|color| {
        let spare = match coloring.pools[0] {
            ColorPool::Endless(weights) if weights[color as usize] > 0 => free.count(),
            ColorPool::Endless(_) => 0,
            ColorPool::Counted(counts) => counts[color as usize] as u32,
        };
        let fixed: Cells = level.cells().filter(|&cell| coloring.colors[cell] == Some(color)).collect();
        let most = |group: Cells| (group & fixed).count() + (group & free).count().min(spare);
        let groups = joins.groups(if spare > 0 { fixed | free } else { fixed });
        groups.into_iter().any(|group| most(group) >= level.rules.min_group.into())
    })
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
        pool_of: Arc::new(tiles.map(|_| 0)),
    }
}
