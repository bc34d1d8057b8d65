//! Finds where in its file a level's flaw was typed.

use cluefall_core::match3::{Color, Flaw, Level, Slot};
use cluefall_core::{Area, Cell};

use super::rows::RowLayer;
use super::schema::EXAMPLES;
use crate::ReadError;
use crate::ron_file::RonPlace;
use crate::ron_file::write::spelling;

const LARGE_HELP: &str = "write its bare name on each of its cells, and its rectangle in `large`, as in \
    {\"b2:c3\": \"rack:rgb\"}, or in `chests`";

/// Turns a flaw into an error that points at the text which caused it.
pub(super) fn locate(flaw: &Flaw, level: &Level, root: RonPlace<'_>) -> ReadError {
    let root = flaw.board.checked_sub(1).map_or(root, |index| root.field("later_boards").entry(index));
    let field = root.field(flaw.field);
    let entry = flaw.entry.map_or(field, |index| field.entry(index));
    let weight_in = |colors: RonPlace<'_>| {
        let is_at_fault = |color: &Color| flaw.message.contains(&format!(" {} ", color.name()));
        let color = Color::ALL.into_iter().find(is_at_fault)?;
        colors.entries().position(|entry| entry.key_text() == spelling(&color))
    };
    let place = match (flaw.field, flaw.cell) {
        ("board" | "under" | "over" | "carpet" | "flow", Some(cell)) => token_of(field, cell).map(|it| it.1),
        ("jelly", Some(cell)) => painted_token(root, [RowLayer::Under, RowLayer::Jelly], cell),
        ("locks", Some(cell)) => painted_token(root, [RowLayer::Over, RowLayer::Locks], cell),
        ("chests" | "large", _) => {
            let listed = ["chests", "large"].into_iter().filter_map(|name| root.find(name));
            listed.flat_map(RonPlace::entries).nth(flaw.entry.unwrap_or(0)).map(RonPlace::key)
        }
        ("treasures", _) => Some(entry.key()),
        ("conveyors" | "routes", Some(cell)) => last_word_over(entry, cell),
        ("regions", Some(cell)) => {
            entry.field("cells").entries().find(|&area| last_word_over(area, cell).is_some())
        }
        (_, Some(cell)) => mention_of(entry, cell),
        ("colors", None) => weight_in(field).map(|index| field.entry(index)),
        ("regions", None) => entry.find("colors").and_then(|it| weight_in(it).map(|index| it.entry(index))),
        _ => None,
    };
    place.unwrap_or(entry).error(&flaw.message, help(flaw, &level.board(flaw.board)))
}

/// The token of a cell in the first of these layers that has anything there.
fn painted_token(root: RonPlace<'_>, layers: [RowLayer; 2], cell: Cell) -> Option<RonPlace<'_>> {
    let mut tokens = layers.into_iter().filter_map(|layer| token_of(root.find(layer.name())?, cell));
    tokens.find(|(token, _)| token != "." && token != "0").map(|(_, place)| place)
}

/// The last word of a string that is the cell, or a rectangle around it.
fn last_word_over(string: RonPlace<'_>, cell: Cell) -> Option<RonPlace<'_>> {
    let text: String = ron::from_str(string.head()).ok()?;
    let over = string.words(&text).filter(|(word, _)| word.parse::<Area>().is_ok_and(|it| it.contains(cell)));
    over.last().map(|(_, place)| place)
}

fn token_of(rows: RonPlace<'_>, cell: Cell) -> Option<(String, RonPlace<'_>)> {
    let row = rows.entry(cell.y.into());
    let tokens: String = ron::from_str(row.head()).ok()?;
    row.words(&tokens).nth(cell.x.into()).map(|(token, place)| (token.into(), place))
}

/// The first key or string, at any depth, that names the cell.
fn mention_of(place: RonPlace<'_>, cell: Cell) -> Option<RonPlace<'_>> {
    let names_it = |typed: &str| typed.split(['"', '-']).any(|word| word.parse() == Ok(cell));
    if names_it(place.key_text()) {
        Some(place.key())
    } else if names_it(place.head()) {
        Some(place)
    } else {
        place.entries().find_map(|entry| mention_of(entry, cell))
    }
}

fn help(flaw: &Flaw, level: &Level) -> String {
    let last = Cell::new(level.tiles.width() - 1, level.tiles.height() - 1);
    match (flaw.field, flaw.cell) {
        (_, Some(cell)) if !level.tiles.contains(cell) => format!("name a cell from a1 to {last}"),
        (_, Some(cell)) if !level.has_cell(cell) => {
            format!("take it off {cell}, or replace that `#` in `board`")
        }
        ("chests", _) => "let `chests`, as in {\"b2:c3\": 4}, cover each `k` of the board once".into(),
        ("large", _) => LARGE_HELP.into(),
        ("board" | "under" | "over", Some(cell)) if is_large_at(level, flaw.field, cell) => LARGE_HELP.into(),
        ("board" | "under" | "over", Some(_)) => "move it there, and write `.` here".into(),
        ("jelly" | "locks" | "carpet", Some(_)) => "change this token; `.` is none".into(),
        ("liquid", _) => format!("write a number from 0 to {}", level.tiles.height()),
        ("board", None) => "use fewer elements in this level".into(),
        (field, _) => match EXAMPLES.iter().find(|(name, _)| *name == field) {
            Some((_, example)) => format!("write it like `{field}: {example},`"),
            None => format!("change `{field}`"),
        },
    }
}

/// Whether the rows of `field` have a large element of their own slot at a cell.
fn is_large_at(level: &Level, field: &str, cell: Cell) -> bool {
    let slot = match field {
        "under" => Slot::Under,
        "over" => Slot::Over,
        _ => Slot::Middle,
    };
    let element = level.tiles[cell].item(slot).and_then(|item| level.element(item.element));
    element.is_some_and(|element| element.large && element.slot == slot)
}
