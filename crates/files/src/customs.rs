//! The custom things that a level's file must declare.

use cluefall_core::match3::{Custom, Item, Level, Name};

/// The custom things that a level paints, spawns or names in a goal on any board, in the order of their tokens.
pub(crate) fn used_customs(level: &Level) -> Vec<&Custom> {
    let is_used = |name: Name| {
        let mut goals = level.goals.iter().chain(level.later_boards.iter().flat_map(|board| &board.goals));
        goals.any(|goal| goal.target() == Some(name)) || level.given_items().any(|item| item.element == name)
    };
    let names = level.customs.keys().copied().filter(|&name| is_used(name));
    let mut used: Vec<&Custom> = names.filter_map(|name| level.custom_of(Item::new(name).into())).collect();
    used.sort_by_key(|custom| &custom.token);
    used
}
