//! Checks a level against its Game file.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{Custom, Item, Level, Name};
use cluefall_core::{Problem, Property};
use cluefall_files::game::{ElementKey, GameConfig, MECHANICS, PropertyDeclaration, property_display_text};

use crate::level::{Mechanic, Puzzle, customs_in_use, of_board};

/// Finds hidden mechanics, mistyped properties, unknown custom things and elements without an id, errors first.
pub(crate) fn problems_in(game: &GameConfig, puzzle: &Puzzle) -> Vec<Problem> {
    let mut problems = mistyped_properties(&game.level_properties, &puzzle.meta().properties);
    if let Some(level) = puzzle.match3() {
        problems.extend(problems_of_match3(game, level));
    }
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn problems_of_match3(game: &GameConfig, level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, board) in level.boards().enumerate() {
        let located = |mut problem: Problem| {
            problem.board = index;
            problem.message = level.about_board(index, &problem.message);
            problem
        };
        problems.extend(mistyped_cell_properties(game, &board).map(located));
        for mechanic in hidden_on_board(game, &board) {
            if !is_in_rules(&mechanic, level) && mechanic.name != "time limit" {
                problems.push(located(hidden_mechanic(mechanic, level)));
            } else if index == 0 {
                problems.push(hidden_mechanic(mechanic, level));
            }
        }
        problems
            .extend(unknown_customs(game, &board).into_iter().chain(without_id(game, &board)).map(located));
    }
    let help = "give each thing of a layer its own id in the Game file";
    problems.extend(game.id_clash(level).map(|message| Problem::error("id-clash", message, help)));
    problems
}

fn mistyped_cell_properties(game: &GameConfig, board: &Level) -> impl Iterator<Item = Problem> {
    board.cell_properties.iter().flat_map(|(&cell, properties)| {
        mistyped_properties(&game.cell_properties, properties).into_iter().map(move |it| it.at([cell]))
    })
}

fn mistyped_properties(
    declared: &[PropertyDeclaration],
    properties: &BTreeMap<String, Property>,
) -> Vec<Problem> {
    let problem = |declaration: &PropertyDeclaration| {
        let name = &declaration.name;
        let value = properties.get(&declaration.name)?;
        let shown = if let Property::Text(text) = value {
            format!("the text {text:?}")
        } else {
            property_display_text(value)
        };
        let message =
            format!("the property {name:?} is {shown}, and must be {}", declaration.allowed_values_text());
        (!declaration.allows(value))
            .then(|| Problem::error("wrong-property", message, "change it, or its kind in the Game file"))
    };
    declared.iter().filter_map(problem).collect()
}

fn hidden_on_board(game: &GameConfig, board: &Level) -> Vec<Mechanic> {
    if game.hidden.is_empty() {
        return Vec::new();
    }
    // A custom thing may act as a hidden built-in one, so custom things are left undefined.
    let mut board = board.clone();
    board.customs.clear();
    let mut elements = board.elements_met();
    elements.extend(board.rules.earned_elements());
    elements.retain(|&name| game.hides_element(name));
    let is_hidden = |mechanic: &Mechanic| !mechanic.elements.is_empty() || game.hides(&mechanic.name);
    of_board(&board, &elements).into_iter().filter(is_hidden).collect()
}

/// Whether the rules bring a mechanic, whatever is on the board.
fn is_in_rules(Mechanic { name, elements, .. }: &Mechanic, level: &Level) -> bool {
    name == "squares" || level.rules.earned_elements().any(|earned| elements.contains(&earned))
}

fn hidden_mechanic(mechanic: Mechanic, level: &Level) -> Problem {
    let (owner, help) = if is_in_rules(&mechanic, level) {
        ("its rules have", "choose other rules")
    } else {
        ("it has", "take that out")
    };
    let message = format!("{owner} {}, which the Game file hides", mechanic.name);
    Problem::error("hidden-mechanic", message, format!("{help}, or show the mechanic")).at(mechanic.cells)
}

fn unknown_customs(game: &GameConfig, level: &Level) -> Vec<Problem> {
    let problem = |(name, custom): (Name, &Custom)| {
        let message = format!("the Game file has no custom thing `{}`", custom.token);
        let cells = level.tiles.cells().filter(|&cell| level.tiles[cell].thing.element() == Some(name));
        Problem::error("unknown-thing", message, "add it there, or paint over it").at(cells)
    };
    let customs = customs_in_use(level).into_iter();
    customs.filter(|(_, custom)| game.custom_thing(&custom.token).is_none()).map(problem).collect()
}

/// Warns of things that have no id. Layers on which the Game file has no ids at all are skipped.
fn without_id(game: &GameConfig, level: &Level) -> Vec<Problem> {
    let with_ids = game.things.iter().filter(|(_, appearance)| !appearance.id.is_empty());
    let is_defined = |key: &ElementKey| key.element().is_none_or(|name| level.element(name).is_some());
    let layers: BTreeSet<_> =
        with_ids.map(|(key, _)| *key).filter(is_defined).map(|it| it.layer(level)).collect();
    let mut lacking = BTreeMap::<_, Vec<_>>::new();
    for cell in level.tiles.cells() {
        let keys = ElementKey::all_at(level, cell).into_iter();
        for key in keys.filter(|&key| layers.contains(key.layer(level)) && game.id_of(key).is_empty()) {
            let name = match key.element().and_then(|name| level.custom_of(Item::new(name).into())) {
                // One that the Game file lacks has an error of its own.
                Some(custom) => game.custom_thing(&custom.token).map(|_| custom.token.clone()),
                None => Some(key.to_string()),
            };
            if let Some(name) = name {
                lacking.entry(name).or_default().push(cell);
            }
        }
    }
    let problem = |(key, cells)| {
        let message = format!("the Game file has no id for `{key}`, so it is exported without one");
        Problem::warning("no-id", message, "give it an id there").at(cells)
    };
    lacking.into_iter().map(problem).collect()
}

/// Warns of each element that a Game file names and none of its levels' rules have, which is most likely a typo.
pub(crate) fn unknown_elements<'a>(
    game: &GameConfig,
    levels: impl Iterator<Item = &'a Level> + Clone,
) -> Vec<Problem> {
    let hidden = game.hidden.iter().filter(|word| !MECHANICS.contains(&word.as_str()));
    let in_things = game.things.iter().filter_map(|(key, _)| key.element());
    let names: BTreeSet<Name> = in_things.chain(hidden.filter_map(|word| word.parse().ok())).collect();
    let is_unknown = |&name: &Name| {
        !is_built_in(name) && levels.clone().all(|level| level.rules.elements_called(name).next().is_none())
    };
    let problem = |name| {
        let message = format!("it names `{name}`, which is in the rules of none of the pack's levels");
        Problem::warning("unknown-element", message, "correct the name, or define it in a Rules file")
    };
    names.into_iter().filter(is_unknown).map(problem).collect()
}
