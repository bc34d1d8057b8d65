//! What a screen reader is told that a cell holds.

use cluefall_art::match3::route_steps;
use cluefall_core::match3::{Large, Level, Thing, Tile};
use cluefall_core::{Cell, Direction};
use cluefall_files::game::{ElementKey, GameConfig, property_display_text};
use cluefall_project::format::counted;
use cluefall_session::match3::next_on_conveyor;

use crate::match3::mechanics::key_of;

pub(crate) const fn direction_name(direction: Direction) -> &'static str {
    ["right", "down", "left", "up"][direction as usize]
}

/// Describes a tile of a level, or of one of its games unless `is_painted`.
pub(super) fn describe(
    level: &Level,
    game: &GameConfig,
    cell: Cell,
    tile: Tile,
    liquid: u8,
    is_painted: bool,
) -> String {
    let things = [tile.thing].into_iter().chain(tile.over.into_iter().chain(tile.under).map(Thing::from));
    let mut parts: Vec<String> = things.map(|thing| game.name_of(key_of(level, thing), level)).collect();
    parts.extend(tile.carpet.then(|| game.name_of(ElementKey::Carpet, level)));
    // In a game, the level no longer says which large things and treasures are left.
    if is_painted {
        parts.extend(level.large.iter().filter(|it| it.area.contains(cell)).map(|it| large_name(level, it)));
        parts.extend(
            level.treasures.iter().find(|area| area.contains(cell)).map(|area| format!("treasure {area}")),
        );
    }
    let wall =
        |way, name: &str| cell.step(way).filter(|&next| level.has_wall(cell, next)).map(|_| name.into());
    let region = level.regions.iter().position(|region| region.cells.contains(&cell));
    let route = level.routes.iter().flat_map(|route| route_steps(route)).find(|step| step.0 == cell);
    let onward = |way: Option<Direction>| cell.step(way?).map(|to| format!("route to {to}"));
    let others = [
        (level.has_cell(cell) && level.is_submerged(cell, liquid)).then(|| "under liquid".into()),
        route.map(|(.., after)| onward(after).unwrap_or("home".into())),
        (tile.flow != Direction::Down).then(|| format!("flow {}", direction_name(tile.flow))),
        level.portals.get(&cell).map(|to| format!("portal to {to}")),
        level.portals.iter().find(|(_, to)| **to == cell).map(|(from, _)| format!("portal from {from}")),
        next_on_conveyor(level, cell).map(|to| format!("conveyor to {to}")),
        region.map(|index| format!("region {}", index + 1)),
        level.spawners.as_ref().filter(|cells| cells.contains(&cell)).map(|_| "spawner".into()),
        level.exits.as_ref().filter(|cells| cells.contains(&cell)).map(|_| "exit".into()),
        level.queues.get(&cell).map(|queue| format!("queue of {}", queue.len())),
        level.drops.iter().any(|drop| drop.at.contains(&cell)).then(|| "drops".into()),
        wall(Direction::Right, "wall to the right"),
        wall(Direction::Down, "wall below"),
    ];
    parts.extend(others.into_iter().flatten());
    let properties = level.cell_properties.get(&cell).into_iter().flatten();
    parts.extend(properties.map(|(name, value)| format!("{name} = {}", property_display_text(value))));
    parts.join(", ")
}

/// A large thing's rectangle and state: "b3:c4 with 3 layers, red".
fn large_name(level: &Level, large: &Large) -> String {
    let item = level.complete(large.item.into()).item().unwrap_or(large.item);
    let mut name = format!("{} with {}", large.area, counted(item.layer_count().into(), "layer"));
    item.color.colors().iter().for_each(|color| name += &format!(", {}", color.name()));
    name.extend(item.timer.map(|moves| format!(", timer {moves}")));
    name
}
