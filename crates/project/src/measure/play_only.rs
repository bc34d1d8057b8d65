//! Reduces a match-3 level to what its wins and losses can depend on.

use std::sync::Arc;

use cluefall_core::match3::{Element, Level};

use crate::level::{can_combine, elements_that_matter};

/// Takes out what cannot change a win rate. Only fields known not to matter go, so a field that is added later stays.
pub(super) fn keep_only_play(level: &mut Level) {
    level.rules_name.clear();
    level.stars.clear();
    level.edit_each_board(|board| board.cell_properties.clear());
    level.move_bonus = 0;
    // The bots that measure a level use no boosters.
    level.rules.boosters = Arc::default();

    let in_play = level.elements_in_play();
    let used = elements_that_matter(level);
    level.rules.combinations.retain(|combination| can_combine(combination, &in_play));
    level.customs.retain(|name, _| used.contains(name));
    level.rules.elements.retain(|element| used.contains(&element.name));
    for element in &mut level.rules.elements {
        clear_presentation(Arc::make_mut(element));
    }
}

fn clear_presentation(element: &mut Element) {
    let Element { title, plural, notes, picture, tint, .. } = element;
    [title, plural, notes, picture, tint].into_iter().for_each(String::clear);
    element.extends = None;
    element.max_layers = 0;
}
