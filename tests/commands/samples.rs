//! The levels that are built into the editor.

use std::path::Path;

use cluefall_project::level::Sample;
use cluefall_project::pack::Pack;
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

#[test]
fn a_sample_opens_in_the_pack_of_its_folder() {
    const SAMPLES: &[Sample] = &[
        Sample::new("a.ron", crate::ONE_MOVE),
        Sample::new("pack.ron", r#"Pack(name: "Main", levels: [(file: "a.ron")])"#),
        Sample::new("link/a.ron", crate::OPEN_BOARD),
        Sample::new("link/b.ron", crate::ONE_MOVE),
        Sample::new("link/pack.ron", r#"Pack(name: "Link", levels: [(file: "b.ron"), (file: "a.ron")])"#),
        Sample::new("mechanics/a.ron", crate::ONE_MOVE),
    ];
    let (pack, place) = Pack::of_sample(SAMPLES, "link/a.ron").unwrap();
    let width = pack.entries[place].puzzle().unwrap().match3().unwrap().tiles.width();
    assert_eq!((pack.name.as_str(), place, width), ("Link", 1, 6));
    assert_eq!(pack.place_of_sample("a.ron"), None);
    assert_eq!(Pack::of_sample(SAMPLES, "a.ron").unwrap().0.name, "Main");
    assert!(Pack::of_sample(SAMPLES, "mechanics/a.ron").is_none());
}
