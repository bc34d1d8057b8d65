//! A level's large things, conveyors, routes and regions as text.

use std::collections::BTreeSet;

use cluefall_core::match3::built_in::CHEST;
use cluefall_core::match3::{Item, Large, Level, MAX_SIDE, Region};
use cluefall_core::{Area, Cell};
use cluefall_files::csv::whole_number;
use cluefall_files::game::GameConfig;
use cluefall_files::match3::{chest_layers, conveyor_text, parse_conveyor, rectangles};

use super::colors::{colors_text, parse_colors};
use super::value_error::ValueError;
use super::words::{entries, joined, pair, parsed, unreadable, words};

const LARGE_EXAMPLE: &str = "b2:c3=ogre:30";
const REGION_EXAMPLE: &str = "a1:c9 = red green; d1:f9 = blue yellow";

/// Whether a large thing is in the column `chests`, and not in `large`.
fn is_chest(large: &Large) -> bool {
    chest_layers(large).is_some()
}

pub(super) fn chests_text(level: &Level) -> String {
    joined(level.large.iter().filter_map(|it| Some(format!("{}={}", it.area, chest_layers(it)?))), " ")
}

pub(super) fn large_text(level: &Level) -> String {
    joined(level.large.iter().filter(|it| !is_chest(it)).map(|it| format!("{}={}", it.area, it.item)), " ")
}

/// The level's large things, with the chests of `text` in place of its own.
pub(super) fn with_chests(text: &str, level: &Level) -> Result<Vec<Large>, ValueError> {
    let chest = |word| match pair(word, "b2:c3=4")? {
        (_, 0) => Err(ValueError::new(format!("`{word}` has no layers"), "give it 1 or more")),
        (area, layers) => Ok(Large::new(area, Item::new(CHEST).with_layers(layers))),
    };
    words(text).map(chest).chain(level.large.iter().filter(|it| !is_chest(it)).copied().map(Ok)).collect()
}

/// The level's chests, and the large things of `text`.
pub(super) fn with_large(text: &str, level: &Level) -> Result<Vec<Large>, ValueError> {
    let large = |word: &str| {
        let (area, token) = word.split_once('=').ok_or_else(|| unreadable(word, LARGE_EXAMPLE))?;
        let help = format!("name a large element of the level's rules, like `{LARGE_EXAMPLE}`");
        let thing = level.read_thing(token).map_err(|error| ValueError::new(error.to_string(), help))?;
        let item = thing.item().ok_or_else(|| unreadable(word, LARGE_EXAMPLE))?;
        Ok(Large::new(parsed(area, LARGE_EXAMPLE)?, item))
    };
    level.large.iter().copied().filter(is_chest).map(Ok).chain(words(text).map(large)).collect()
}

/// The text of conveyors or routes.
pub(super) fn tracks_text(tracks: &[Vec<Cell>]) -> String {
    joined(tracks.iter().map(|track| conveyor_text(track)), "; ")
}

pub(super) fn parse_tracks(text: &str) -> Result<Vec<Vec<Cell>>, ValueError> {
    let track = |entry| {
        let help = "write cells and straight stretches in the order of travel, like `a3:e3 e4:a4; a7 a8`";
        parse_conveyor(&joined(words(entry), " ")).map_err(|error| ValueError::new(error.to_string(), help))
    };
    entries(text).map(track).collect()
}

pub(super) fn parse_liquid(text: &str) -> Result<u8, ValueError> {
    let rows = if text.is_empty() { Some(0) } else { whole_number(text).and_then(|it| it.try_into().ok()) };
    let help = "write the number of rows that start under liquid, like `2`";
    rows.ok_or_else(|| ValueError::new(format!("`{text}` is no number of rows"), help))
}

pub(super) fn regions_text(level: &Level) -> String {
    let text = |it: &Region| format!("{} = {}", joined(rectangles(&it.cells), " "), colors_text(&it.colors));
    joined(level.regions.iter().map(text), "; ")
}

pub(super) fn parse_regions(text: &str, game: &GameConfig) -> Result<Vec<Region>, ValueError> {
    let region = |entry: &str| {
        let (areas, colors) = entry.split_once('=').ok_or_else(|| unreadable(entry, REGION_EXAMPLE))?;
        let mut cells = BTreeSet::new();
        for word in words(areas) {
            let area: Area = parsed(word, REGION_EXAMPLE)?;
            if area.last().x.max(area.last().y) >= MAX_SIDE {
                return Err(ValueError::new(format!("`{word}` is off the board"), "name cells of the level"));
            }
            cells.extend(area.cells());
        }
        Ok(Region::new(cells, parse_colors(colors, game)?))
    };
    entries(text).map(region).collect()
}
