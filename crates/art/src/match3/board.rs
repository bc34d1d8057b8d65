//! Draws whole boards: a level's thumbnail, or a position in a game.

use std::collections::HashMap;

use cluefall_core::match3::{Color, Large, Level, Position, Role, Slot, Thing, Tile};
use cluefall_core::{Area, Cell, Direction, Grid, Random};

use super::backdrop::backdrop;
use super::conveyor::conveyor_steps;
use super::region;
use super::route::route_steps;
use super::skin::Skin;
use super::sprite::{Sprite, size_of};
use crate::Theme;
use crate::drawing::Drawing;

/// Draws the first board of a level with everything on it, using the pictures in `skin` where it has any. Random pieces show colours
/// from the level's palette, the same each time.
pub fn thumbnail(level: &Level, theme: Theme, skin: &Skin) -> Drawing {
    board(level, &with_sample_colors(level), &level.large, &level.treasures, level.liquid, theme, skin)
}

/// As [`thumbnail`], with the random pieces left faint so that the layout stands out.
pub fn layout(level: &Level, theme: Theme, skin: &Skin) -> Drawing {
    board(level, &level.tiles, &level.large, &level.treasures, level.liquid, theme, skin)
}

/// Draws a position in a game of `level`, which has that board alone.
pub(super) fn position(level: &Level, position: &Position, theme: Theme, skin: &Skin) -> Drawing {
    let mut board =
        board(level, &position.tiles, &position.large, &position.treasures, position.liquid, theme, skin);
    if let Some(cell) = position.hazard.and_then(|warning| warning.target) {
        board.place(&Sprite::HazardMark.drawing(), cell.x.into(), cell.y.into());
    }
    board
}

/// The level's tiles with random pieces coloured in, avoiding runs where the palette allows.
pub(super) fn with_sample_colors(level: &Level) -> Grid<Tile> {
    let mut tiles = level.tiles.clone();
    for cell in tiles.cells().filter(|&cell| level.tiles[cell].thing == Thing::Random) {
        let mut colors: Vec<Color> = level.colors_at(cell).iter().map(|(color, _)| color).collect();
        Random::new(cell.x.into()).stream(cell.y.into()).shuffle(&mut colors);
        let color_at = |dx, dy| {
            let thing = tiles.get(cell.offset(dx, dy)?)?.thing;
            thing.color().filter(|_| level.element_of(thing).is_some_and(|element| element.matches))
        };
        let ends_run = |&color: &Color| {
            [(-1, 0), (0, -1)]
                .iter()
                .any(|&(dx, dy)| (1..=2).all(|far| color_at(dx * far, dy * far) == Some(color)))
        };
        if let Some(color) = colors.into_iter().min_by_key(ends_run) {
            tiles[cell].thing = Thing::Piece(color);
        }
    }
    tiles
}

fn board(
    level: &Level,
    tiles: &Grid<Tile>,
    large: &[Large],
    treasures: &[Area],
    liquid: u8,
    theme: Theme,
    skin: &Skin,
) -> Drawing {
    let mut board = backdrop(tiles, theme);
    for (index, region) in level.regions.iter().enumerate() {
        let tint = region::cell(index);
        for cell in region.cells.iter().filter(|&&cell| level.has_cell(cell)) {
            board.place(&tint, cell.x.into(), cell.y.into());
        }
    }
    let mut drawings = HashMap::new();
    for (sprite, x, y) in sprites(level, tiles, large, treasures, liquid) {
        board.place(drawings.entry(sprite).or_insert_with(|| skin.drawing(sprite)), x, y);
    }
    board
}

/// Everything on a board from the bottom up, each with its left and top in cells.
pub(super) fn sprites(
    level: &Level,
    tiles: &Grid<Tile>,
    large: &[Large],
    treasures: &[Area],
    liquid: u8,
) -> Vec<(Sprite, f32, f32)> {
    let mut sprites = Vec::new();
    let mut put = |sprite: Sprite, cell: Cell| {
        let (dx, dy) = match sprite {
            Sprite::Wall { upright: true } => (0.5, 0.0),
            Sprite::Wall { upright: false } => (0.0, 0.5),
            _ => (0.0, 0.0),
        };
        sprites.push((sprite, f32::from(cell.x) + dx, f32::from(cell.y) + dy));
    };
    let cells = || tiles.iter().filter(|(_, tile)| tile.thing != Thing::Hole);
    let in_slot = |slot: Slot| {
        let is_large =
            move |cell, name| large.iter().any(|it| it.item.element == name && it.area.contains(cell));
        let items = cells().filter_map(move |(cell, tile)| Some((cell, tile.item(slot)?)));
        let small = items.filter(move |&(cell, item)| !is_large(cell, item.element));
        let slot_of =
            |it: &Large| level.element(it.item.element).map_or(Slot::Middle, |element| element.slot);
        let whole = large.iter().filter(move |it| slot_of(it) == slot);
        (small.map(|(cell, item)| (Sprite::thing(level, item), cell)))
            .chain(whole.map(|it| (Sprite::large(level, it), it.area.first())))
    };
    let belts = || level.conveyors.iter().flat_map(|track| conveyor_steps(track));
    let routes = || level.routes.iter().flat_map(|route| route_steps(route));
    let submerged = || cells().map(|(cell, _)| cell).filter(|&cell| level.is_submerged(cell, liquid));

    for (cell, _) in cells().filter(|(_, tile)| tile.carpet) {
        put(Sprite::Carpet, cell);
    }
    belts().for_each(|(cell, enters, leaves)| put(Sprite::Conveyor(enters, leaves), cell));
    routes().for_each(|(cell, before, after)| put(Sprite::Route(before, after), cell));
    submerged().for_each(|cell| put(Sprite::Liquid, cell));
    for &area in treasures {
        let (width, height) = size_of(area);
        put(Sprite::Treasure { width, height }, area.first());
    }
    in_slot(Slot::Under).for_each(|(sprite, cell)| put(sprite, cell));
    for &area in treasures {
        let (width, height) = size_of(area);
        put(Sprite::TreasureRim { width, height }, area.first());
    }
    in_slot(Slot::Middle).chain(in_slot(Slot::Over)).for_each(|(sprite, cell)| put(sprite, cell));
    for (cell, tile) in
        cells().filter(|&(cell, tile)| tile.flow != Direction::Down && !level.is_submerged(cell, liquid))
    {
        put(Sprite::Flow(tile.flow), cell);
    }
    belts().for_each(|(cell, _, leaves)| put(Sprite::ConveyorArrow(leaves), cell));
    routes().for_each(|(cell, _, after)| put(after.map_or(Sprite::Home, Sprite::RouteArrow), cell));
    for cell in submerged().filter(|cell| cell.y.saturating_add(liquid) == tiles.height()) {
        put(Sprite::LiquidSurface, cell);
    }
    for (a, b) in level.walls.iter().map(|wall| wall.cells()) {
        put(Sprite::Wall { upright: a.y == b.y }, a);
    }
    let flow = |cell| level.tiles.get(cell).map_or(Direction::Down, |tile| tile.flow);
    for (pair, (&from, &to)) in (1..=u8::MAX).zip(&level.portals) {
        put(Sprite::PortalIn(pair, flow(from)), from);
        put(Sprite::PortalOut(pair, flow(to)), to);
    }
    // Default spawners are not drawn, since they are where anyone expects them. Default exits are drawn only if
    // something leaves by them.
    level.spawners.iter().flatten().for_each(|&cell| put(Sprite::Spawner, cell));
    let has_deliverables =
        level.elements_in_play().iter().any(|it| it.role == Role::Deliverable && !it.walks);
    if has_deliverables || level.exits.is_some() {
        level.paths_with_liquid(liquid).exits.into_iter().for_each(|cell| put(Sprite::Exit, cell));
    }
    sprites
}
