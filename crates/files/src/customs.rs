//! The custom things that a level's file must declare.

use cluefall_core::match3::{Custom, Item, Level};

/// The custom things that a level paints, spawns or names in a goal on any board, in the order of their tokens.
pub(crate) fn used_customs(level: &Level) -> Vec<&Custom> {
    let named = level.named_elements();
    let names = level.customs.keys().copied().filter(|name| named.contains(name));
    let mut used: Vec<&Custom> = names.filter_map(|name| level.custom_of(Item::new(name).into())).collect();
    used.sort_by_key(|custom| &custom.token);
    used
}
