//! A level as a player gets it: without notes, tags, properties, paths, or the mechanics of other levels.

use std::collections::BTreeSet;
use std::sync::Arc;

use cluefall_core::Meta;
use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{Effect, Level, Name};
use cluefall_files::{AnyLevel, level_hash};

use crate::level::Puzzle;
use crate::pack::PackEntry;

/// Returns the copy, which plays the same and always has an id and a name.
pub(super) fn of(entry: &PackEntry, puzzle: &Puzzle) -> Puzzle {
    let mut copy = puzzle.clone();
    let meta = copy.meta_mut();
    *meta = Meta::default();
    meta.id = Some(entry.id().into());
    meta.name = entry.title().into();
    if let Some(level) = copy.match3_mut() {
        level.edit_each_board(|board| board.cell_properties.clear());
        if !level.has_built_in_rules() {
            level.rules_name = "rules.ron".into();
            level.rules.elements.iter_mut().for_each(|element| Arc::make_mut(element).notes.clear());
            remove_unused_elements(level);
        }
    }
    copy
}

/// Leaves the level as it is if that would change how it plays.
fn remove_unused_elements(level: &mut Level) {
    let used = used_elements(level);
    let mut smaller = level.clone();
    smaller.rules.elements.retain(|element| used.contains(&element.name));
    for element in &mut smaller.rules.elements {
        if element.extends.is_some_and(|base| !used.contains(&base)) {
            Arc::make_mut(element).extends = None;
        }
    }
    let is_used = |name| level.rules.elements_called(name).any(|element| used.contains(&element.name));
    smaller.rules.combinations.retain(|it| is_used(it.first) && is_used(it.second));
    let hash = |level: &Level| level_hash(&AnyLevel::Match3(level.clone()));
    if smaller.flaws().is_empty() && hash(&smaller) == hash(level) {
        *level = smaller;
    }
}

/// The built-in elements, those that the level or its boosters have or name, and all that their definitions name.
fn used_elements(level: &Level) -> BTreeSet<Name> {
    let rules = &level.rules;
    let mut names = level.named_elements();
    names.extend(rules.elements.iter().map(|it| it.name).filter(|&name| is_built_in(name)));
    names.extend(level.elements_in_play_with_boosters().iter().map(|it| it.name));
    names.extend(rules.boosters.iter().flat_map(|it| &it.effects).flat_map(Effect::names));
    loop {
        let count = names.len();
        let has = |name| names.iter().filter_map(|&it| rules.element(it)).any(|it| it.is_called(name));
        let combinations = rules.combinations.iter().filter(|it| has(it.first) && has(it.second));
        let mut named: Vec<Name> = combinations.flat_map(|it| &it.effects).flat_map(Effect::names).collect();
        named.extend(names.iter().filter_map(|&name| rules.element(name)).flat_map(|it| it.names()));
        // A group that is named needs a member.
        let members =
            names.iter().filter(|&&name| !has(name)).filter_map(|&it| rules.elements_called(it).next());
        named.extend(members.map(|element| element.name));
        names.extend(named);
        if names.len() == count {
            return names;
        }
    }
}
