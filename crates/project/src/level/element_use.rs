//! The elements that a level's play depends on.

use std::collections::BTreeSet;

use cluefall_core::match3::{Combination, Custom, Effect, Element, Item, Level, Name, Role};

/// Whether a change to an element can change a level: the level uses it, or an element that extends it.
pub fn uses_element(level: &Level, name: Name) -> bool {
    let elements = level.elements();
    let base_of = |name: &Name| elements.iter().find(|it| it.name == *name)?.extends;
    // The limit ends a circle, which a file can make by changing what an earlier element extends.
    let with_bases = |used| std::iter::successors(Some(used), base_of).take(elements.len() + 1);
    elements_that_matter(level).into_iter().flat_map(with_bases).any(|used| used == name)
}

/// The elements that a level gives, has in play, credits or names in a goal, and those that its custom things act as.
pub(crate) fn elements_that_matter(level: &Level) -> BTreeSet<Name> {
    let in_play = level.elements_in_play();
    let combinations = level.rules.combinations.iter().filter(|it| can_combine(it, &in_play));
    let effects =
        in_play.iter().flat_map(|it| it.all_effects()).chain(combinations.flat_map(|it| &it.effects));
    // What is credited need not be in play, but its `counts_as` decides which goals it serves.
    let credited = effects.filter_map(|effect| match effect {
        Effect::Credit { target, .. } => Some(*target),
        _ => None,
    });
    let acted = customs_in_use(level).into_iter().filter_map(|(_, custom)| custom.acts_as.element());
    in_play
        .iter()
        .map(|element| element.name)
        .chain(credited)
        .chain(acted)
        .chain(level.named_elements())
        .collect()
}

/// Whether both specials of a combination are among these elements.
pub(crate) fn can_combine(combination: &Combination, elements: &[impl AsRef<Element>]) -> bool {
    let specials = || elements.iter().map(AsRef::as_ref).filter(|element| element.role == Role::Special);
    [combination.first, combination.second].into_iter().all(|name| specials().any(|it| it.is_called(name)))
}

/// The custom things that a level gives or names in a goal, each with the name of its element.
pub(crate) fn customs_in_use(level: &Level) -> Vec<(Name, &Custom)> {
    level
        .named_elements()
        .into_iter()
        .filter_map(|name| Some((name, level.custom_of(Item::new(name).into())?)))
        .collect()
}
