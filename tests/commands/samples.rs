//! The levels that are built into the editor.

use std::path::Path;

use cluefall_project::level::Sample;
use cluefall_project::storage;
use cluefall_sim::nonogram::{Reasoning, Verdict, solve};
use cluefall_sim::{Batch, Bot};

#[test]
fn every_sample_is_as_the_editor_would_save_it_has_no_problem_and_can_be_won() {
    let files = storage::level_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")).unwrap();
    assert!(files.len() >= 20);
    for file in files {
        let level = storage::load_level(&file).unwrap();
        assert_eq!(cluefall_files::match3::write_level(&level), std::fs::read_to_string(&file).unwrap());
        assert_eq!(level.problems(), [], "{}", file.display());
        let mut batch = Batch::new(Bot::Greedy);
        batch.runs = 50;
        assert!(batch.run(&level).unwrap().wins >= 10, "{}", file.display());
    }
}

#[test]
fn every_sample_nonogram_is_as_the_editor_would_save_it_and_line_logic_proves_it_unique() {
    let files = storage::nonogram_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")).unwrap();
    assert!(files.len() >= 12);
    for file in files {
        let puzzle = storage::load_puzzle(&file).unwrap();
        let level = puzzle.nonogram().unwrap();
        assert_eq!(cluefall_files::nonogram::write_level(level), std::fs::read_to_string(&file).unwrap());
        assert_eq!(solve(level, Reasoning::Lines, &|| false).verdict, Verdict::Unique, "{}", file.display());
        assert_eq!(puzzle.problems(), [], "{}", file.display());
    }
}

#[test]
fn every_built_in_sample_has_the_rules_of_its_file() {
    let samples: &[Sample] = include!(concat!(env!("OUT_DIR"), "/samples.rs"));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let levels = samples.iter().filter(|sample| sample.file_name().ends_with(".ron") && !sample.is_pack());
    for sample in levels {
        let on_disk = storage::load_puzzle(&folder.join(sample.file_name())).unwrap();
        assert_eq!(sample.puzzle().unwrap(), on_disk, "{}", sample.file_name());
    }
    assert!(samples.iter().any(|sample| sample.file_name().starts_with("mechanics/")));
}
