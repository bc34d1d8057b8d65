//! The samples in `levels/mechanics`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cluefall_core::match3::{Goal, Level, Name, Rules, built_in};
use cluefall_files::match3::{read_level, read_rules, write_level};

/// The numbers up to 60 that have no sample, since their mechanics need more than traits, or another kind of move.
const NOT_PLAYED: [u32; 4] = [15, 36, 59, 60];

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels/mechanics")
}

/// Each sample's file name, text and level, in order.
fn samples() -> Vec<(String, String, Level)> {
    let paths: BTreeSet<PathBuf> =
        fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).collect();
    let load = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        let text = fs::read_to_string(path).unwrap();
        let level = read_level(text.as_bytes(), |rules| Ok(read_rules(&fs::read(folder().join(rules))?)?));
        let level = level.unwrap_or_else(|error| panic!("{name}: {error}"));
        (name, text, level)
    };
    paths.iter().filter(|path| path.is_file()).map(load).collect()
}

#[test]
fn each_row_has_one_sample_that_loads() {
    let rows: Vec<u32> = samples().iter().map(|(name, ..)| name[..2].parse().unwrap()).collect();
    assert_eq!(rows, Vec::from_iter((1..=60).filter(|row| !NOT_PLAYED.contains(row))));
}

#[test]
fn each_sample_is_described_has_no_problem_and_saves_as_it_is() {
    for (name, text, level) in samples() {
        assert!(!level.meta.name.is_empty() && !level.meta.notes.is_empty(), "{name}");
        assert_eq!(level.problems(), [], "{name}");
        assert_eq!(write_level(&level), text, "{name}");
    }
}

#[test]
fn every_element_of_the_library_is_in_a_sample() {
    let mut unused: BTreeSet<Name> = Rules::library().elements.iter().map(|element| element.name).collect();
    unused.retain(|&name| !built_in::is_built_in(name));
    for (_, _, level) in samples() {
        let named = level.goals.iter().copied().filter_map(Goal::target);
        for name in level.elements_in_play().iter().map(|element| element.name).chain(named) {
            unused.remove(&name);
        }
    }
    assert_eq!(unused, BTreeSet::new());
}
