//! Writes match-3 level files.

use std::collections::BTreeMap;

use cluefall_core::Property;
use cluefall_core::match3::{Costs, Hazard, Level, Region, SpawnerDrop, Thing, Weights};

use super::cell_lists::{conveyor_text, rectangles};
use super::enums::{goal_text, limit_text};
use super::rows::{RowLayer, board_rows, rows};
use super::tokens::token_of;
use crate::customs::used_customs;
use crate::format_1::{self, lowest_format, split_chests};
use crate::ron_file::write::{FileFields, RonWriter, inline_list, quoted, record, spelling, unless_default};
use crate::{FileKind, meta};

/// The text of a level's file: the same for the same level, with defaults left out.
///
/// The rules go in by [`Level::rules_name`] alone. A level with [flaws](Level::flaws) is written as it is,
/// and [`read_level`](super::read_level) will name them.
pub fn write_level(level: &Level) -> String {
    level_file(level).finish()
}

impl FileFields for Level {
    fn file_fields(&self) -> Vec<(String, String)> {
        level_file(self).into_fields()
    }
}

pub(crate) fn level_file(level: &Level) -> RonWriter {
    let mut file = RonWriter::new(FileKind::Match3);
    file.require_format(lowest_format(format_1::holds_level(level)));
    meta::write_heading(&mut file, &level.meta);
    file.field("rules", quoted(&level.rules_name));
    write_colors(&mut file, level, None);
    file.field("limit", limit_text(level.limit));
    write_goals_and_board(&mut file, level);
    file.map("custom", used_customs(level).iter().map(|it| (quoted(&it.token), quoted(it.acts_as))));
    write_layers_and_parts(&mut file, level);
    file.list("stars", level.stars.iter().map(u32::to_string));
    if level.move_bonus > 0 {
        file.field("move_bonus", level.move_bonus);
    }
    if level.costs != Costs::default() {
        file.field("costs", costs(level.costs));
    }
    meta::write_properties(&mut file, &level.meta);
    write_cell_properties(&mut file, level);
    file.structs("later_boards", (1..level.board_count()).map(|index| level.board(index)), |entry, board| {
        write_colors(entry, &board, Some(level.colors));
        write_goals_and_board(entry, &board);
        write_layers_and_parts(entry, &board);
        write_cell_properties(entry, &board);
    });
    file
}

/// Writes `colors`, unless they are those that the board has with no such field, and `regions`.
fn write_colors(file: &mut RonWriter, level: &Level, inherited: Option<Weights>) {
    match level.colors.iter().next() {
        _ if inherited == Some(level.colors) => {}
        Some(_) => file.map("colors", level.colors.iter().map(|(color, weight)| (spelling(&color), weight))),
        None => file.field("colors", "{}"),
    }
    file.wrapped("regions", ['[', ']'], level.regions.iter().map(region));
}

fn write_goals_and_board(file: &mut RonWriter, level: &Level) {
    file.list("goals", level.goals.iter().map(|&goal| goal_text(level, goal)));
    file.rows("board", &board_rows(level));
}

fn write_layers_and_parts(file: &mut RonWriter, level: &Level) {
    for layer in RowLayer::ALL.into_iter().filter(|&layer| layer != RowLayer::Board) {
        if !layer.is_blank(&level.tiles) {
            file.rows(layer.name(), &rows(&level.tiles, layer));
        }
    }
    if level.liquid > 0 {
        file.field("liquid", level.liquid);
    }
    file.list("walls", level.walls.iter().map(quoted));
    for (name, cells) in [("spawners", &level.spawners), ("exits", &level.exits)] {
        if let Some(cells) = cells {
            file.list_or_empty(name, cells.iter().map(quoted));
        }
    }
    file.map("portals", level.portals.iter().map(|(from, to)| (quoted(from), quoted(to))));
    file.list("conveyors", level.conveyors.iter().map(|track| quoted(conveyor_text(track))));
    file.list("routes", level.routes.iter().map(|track| quoted(conveyor_text(track))));
    file.map("queues", level.queues.iter().map(|(cell, things)| (quoted(cell), queue(level, things))));
    let (chests, large) = split_chests(&level.large);
    file.map("chests", chests.iter().map(|chest| (quoted(chest.area), chest.item.layers)));
    file.map("large", large.iter().map(|large| (quoted(large.area), quoted(large.item))));
    file.list("treasures", level.treasures.iter().map(quoted));
    file.list("drops", level.drops.iter().map(|given| drop(level, given)));
    if let Some(given) = level.hazard {
        file.field("hazard", hazard(level, given));
    }
}

fn write_cell_properties(file: &mut RonWriter, level: &Level) {
    let cells = level.cell_properties.iter().filter(|(_, properties)| !properties.is_empty());
    file.map_lines("cell_properties", cells.map(|(cell, of_cell)| (quoted(cell), properties(of_cell))));
}

fn properties(properties: &BTreeMap<String, Property>) -> String {
    let entry = |(name, value)| format!("{}: {}", quoted(name), meta::property_text(value));
    format!("{{{}}}", properties.iter().map(entry).collect::<Vec<_>>().join(", "))
}

fn region(region: &Region) -> String {
    let areas = rectangles(&region.cells).into_iter();
    let cells =
        areas.map(|area| if area.first() == area.last() { quoted(area.first()) } else { quoted(area) });
    let weights = region.colors.iter().map(|(color, weight)| format!("{}: {weight}", spelling(&color)));
    format!("(cells: {}, colors: {{{}}})", inline_list(cells), weights.collect::<Vec<_>>().join(", "))
}

fn queue(level: &Level, things: &[Thing]) -> String {
    quoted(things.iter().map(|&thing| token_of(level, thing)).collect::<Vec<_>>().join(" "))
}

fn drop(level: &Level, drop: &SpawnerDrop) -> String {
    record([
        ("at", Some(inline_list(drop.at.iter().map(quoted)))),
        ("thing", Some(quoted(token_of(level, drop.thing)))),
        ("chance", (drop.chance != 0.0 || drop.every.is_none()).then(|| drop.chance.to_string())),
        ("every", drop.every.map(|moves| moves.to_string())),
        ("cap", drop.cap.map(|cap| cap.to_string())),
    ])
}

fn hazard(level: &Level, hazard: Hazard) -> String {
    let default = Hazard::default();
    record([
        ("every", unless_default(hazard.every, default.every)),
        ("mean", unless_default(hazard.mean, default.mean)),
        ("deviation", unless_default(hazard.deviation, default.deviation)),
        ("leaves", hazard.leaves.map(|thing| quoted(token_of(level, thing)))),
    ])
}

fn costs(costs: Costs) -> String {
    let default = Costs::default();
    record([
        ("move", unless_default(costs.per_move, default.per_move)),
        ("wave", unless_default(costs.per_wave, default.per_wave)),
    ])
}
