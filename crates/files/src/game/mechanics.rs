//! The words that a Game file's `hidden` has for the built-in mechanics.

use cluefall_core::match3::Name;
use cluefall_core::match3::built_in::is_built_in;

use crate::format_1::classic_element;

/// The match-3 mechanics that a game can hide, besides any element by its name.
pub const MECHANICS: &[&str] = &[
    "lines",
    "bombs",
    "rainbows",
    "munchkins",
    "flyers",
    "squares",
    "jelly",
    "locks",
    "eggs",
    "crates",
    "stones",
    "vines",
    "chests",
    "ingredients",
    "treasures",
    "carpet",
    "walls",
    "flow",
    "portals",
    "drops",
    "hazard",
    "time limit",
    "conveyors",
    "regions",
    "routes",
    "liquid",
];

/// Whether format 1 has this word for `hidden`.
pub(super) fn is_in_format_1(word: &str) -> bool {
    MECHANICS.contains(&word) && !matches!(word, "conveyors" | "regions" | "routes" | "liquid")
}

/// The one of the [`MECHANICS`] that a built-in element or group belongs to.
pub fn mechanic_of(name: Name) -> Option<&'static str> {
    let element = classic_element(name);
    let group = element.and_then(|element| element.counts_as.first());
    let plural = match (group, element) {
        (None, Some(element)) => element.shown_plural(),
        _ => format!("{}s", group.unwrap_or(&name)),
    };
    MECHANICS.iter().copied().find(|&word| word == plural && is_built_in(name))
}
