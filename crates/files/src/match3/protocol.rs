//! The requests to an external bot: a line of JSON for each move.

use cluefall_core::match3::built_in::INGREDIENT;
use cluefall_core::match3::{Goal, Large, Level, Move, Region, View};
use serde_json::{Value, json};

use super::rows::{RowLayer, played_rows, rows};
use crate::format_1::chest_layers;
use crate::ron_file::write::spelling;

const PROTOCOL: u32 = 1;

/// Returns the line that asks for a move in a game of `level`, without its line end. The first on each board also has
/// what a player can see of that board and the rules. `seed` is for the bot's own random numbers.
pub fn write_request(view: View<'_>, level: &Level, is_new_board: bool, seed: u32) -> String {
    let position = view.position();
    let layer = |layer| single_spaced(played_rows(level, &position.tiles, layer));
    let goals = view.goals().iter().zip(&position.goals);
    let chests = position.large.iter().filter_map(|it| Some((it.area.to_string(), chest_layers(it)?)));
    let large = position.large.iter().filter(|it| chest_layers(it).is_none());
    let large =
        large.map(|Large { area, item, .. }| json!({"area": area.to_string(), "thing": item.to_string()}));
    let hazard = position.hazard.map(
        |warning| json!({"target": warning.target.map(|cell| cell.to_string()), "moves": warning.moves}),
    );
    let mut moves = view.legal_moves();
    moves.sort();
    let mut request = json!({
        "protocol": PROTOCOL,
        "seed": seed,
        "input": view.input().name(),
        "board_index": position.board,
        "liquid": position.liquid,
        "board": layer(RowLayer::Board),
        "jelly": layer(RowLayer::Jelly),
        "locks": layer(RowLayer::Locks),
        "under": layer(RowLayer::Under),
        "over": layer(RowLayer::Over),
        "carpet": layer(RowLayer::Carpet),
        "chests": Value::from_iter(chests),
        "large": Value::from_iter(large),
        "treasures": texts(&position.treasures),
        "hazard": hazard,
        "score": position.score,
        "goals": Value::from_iter(goals.map(|(&wanted, &left)| goal(wanted, left))),
        "legal_moves": Value::from_iter(moves.iter().map(Move::to_string)),
    });
    if is_new_board {
        request["level"] = fixed_parts(&level.board(position.board));
        request["level"]["board_count"] = level.board_count().into();
    }
    let later_board = position.board.checked_sub(1).and_then(|index| level.later_boards.get(index));
    if position.liquid != later_board.map_or(level.liquid, |board| board.liquid) {
        let paths = level.board(position.board).paths_with_liquid(position.liquid);
        request["spawners"] = texts(&paths.spawners);
        request["exits"] = texts(&paths.exits);
    }
    request.to_string()
}

/// Describes the rules, and the parts of a board that only the liquid changes.
fn fixed_parts(level: &Level) -> Value {
    let rules = &level.rules;
    let paths = level.paths();
    let shapes = rules.rewards.iter();
    let shapes = shapes.filter_map(|it| Some(json!([spelling(&it.shape), spelling(&it.short_name()?)])));
    json!({
        "rules": {
            "shapes": Value::from_iter(shapes),
            "colored_specials": rules.colored_specials,
            "tap": rules.tap,
            "bomb": spelling(&rules.bomb),
            "slide": rules.slide,
        },
        "definitions": crate::json::definitions_in_play(level),
        "flow": single_spaced(rows(&level.tiles, RowLayer::Flow)),
        "walls": texts(&level.walls),
        "portals": Value::from_iter(level.portals.iter().map(|(from, to)| (from.to_string(), to.to_string()))),
        "spawners": texts(&paths.spawners),
        "exits": texts(&paths.exits),
        "conveyors": Value::from_iter(level.conveyors.iter().map(texts)),
        "routes": Value::from_iter(level.routes.iter().map(texts)),
        "regions": Value::from_iter(level.regions.iter().map(region)),
    })
}

fn region(region: &Region) -> Value {
    let colors = region.colors.iter().map(|(color, _)| color.name());
    json!({"cells": texts(&region.cells), "colors": Value::from_iter(colors)})
}

fn goal(goal: Goal, left: u32) -> Value {
    let (kind, what) = match &goal {
        Goal::Collect(color, _) => ("collect", Some(color.name())),
        Goal::Clear(name) => ("clear", Some(name.as_str())),
        Goal::Treasures => ("clear", Some("treasure")),
        Goal::Deliver(name, _) => ("deliver", (*name != INGREDIENT).then(|| name.as_str())),
        Goal::Score(_) => ("score", None),
        Goal::Break(name, _) => ("break", Some(name.as_str())),
        Goal::Cover(_) => ("cover", None),
        Goal::Fire(name, _) => ("fire", Some(name.as_str())),
    };
    json!({"kind": kind, "what": what, "left": left})
}

fn texts(items: impl IntoIterator<Item = impl ToString>) -> Value {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn single_spaced(rows: Vec<String>) -> Vec<String> {
    rows.iter().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}
