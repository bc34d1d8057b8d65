//! Finds the levels of a pack that a change to an element would reach.

use std::collections::HashMap;
use std::path::Path;

use cluefall_core::match3::Name;

use super::model::Pack;
use crate::level::{Puzzle, uses_element};
use crate::paths::canonical;
use crate::storage;

impl Pack {
    /// The places, from 0, of the levels that [use an element](uses_element).
    ///
    /// With a `rules_file`, only the levels that name that file, or one that extends it, count. That reads the disk.
    pub fn levels_using(&self, element: Name, rules_file: Option<&Path>) -> Vec<usize> {
        let wanted = rules_file.map(canonical);
        let mut chains = HashMap::new();
        let is_user = |&index: &usize| {
            let entry = &self.entries[index];
            let has_file = |wanted| {
                self.rules_file_of(entry).is_some_and(|file| {
                    chains.entry(file).or_insert_with_key(|file| storage::rules_chain(file)).contains(wanted)
                })
            };
            entry.puzzle().and_then(Puzzle::match3).is_some_and(|level| uses_element(level, element))
                && wanted.as_ref().is_none_or(has_file)
        };
        (0..self.entries.len()).filter(is_user).collect()
    }
}
