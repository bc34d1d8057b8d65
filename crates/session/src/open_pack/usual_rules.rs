//! The rules that a new level of a pack starts on.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use cluefall_core::match3::{Input, Level, Rules};
use cluefall_project::storage;

use super::state::OpenPack;

/// Where a level's rules come from.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum RulesSource {
    BuiltIn(String),
    File(PathBuf),
}

impl OpenPack {
    /// The kind of game that most of the pack's levels are, if it has any match-3 level.
    pub fn usual_input(&self) -> Option<Input> {
        by_frequency(self.match3_rows().map(|(_, level)| level.rules.input)).next()
    }

    /// Gives a level that has no file the rules that most of the pack's levels of its kind of game name, as they are
    /// saved. It keeps its own if there are none that load.
    pub fn give_usual_rules(&self, level: &mut Level) {
        let input = level.rules.input;
        let sources =
            self.match3_rows().filter(|(_, other)| other.rules.input == input).map(|(row, other)| {
                let file = self.rules_file_of(row.key, other);
                file.map_or_else(|| RulesSource::BuiltIn(other.rules_name.clone()), RulesSource::File)
            });
        let load = |source: RulesSource| {
            let rules = match &source {
                RulesSource::BuiltIn(name) => Rules::built_in(name),
                RulesSource::File(file) => storage::load_rules(file).ok(),
            };
            Some((source, rules.filter(|rules| rules.input == input)?))
        };
        let Some((source, rules)) = by_frequency(sources).find_map(load) else { return };
        level.rules = rules;
        match source {
            RulesSource::BuiltIn(name) => level.rules_name = name,
            RulesSource::File(file) => storage::point_at_rules(level, &file, None),
        }
    }
}

/// Returns each value once, the commonest first. Of two that are as common, the one that came first leads.
fn by_frequency<T: Ord>(values: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut tally: BTreeMap<T, (usize, usize)> = BTreeMap::new();
    for (index, value) in values.enumerate() {
        tally.entry(value).or_insert((0, index)).0 += 1;
    }
    let mut ranked = Vec::from_iter(tally);
    ranked.sort_by_key(|&(_, (count, first))| (Reverse(count), first));
    ranked.into_iter().map(|(value, _)| value)
}
