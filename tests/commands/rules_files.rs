//! Rules files that extend each other, and `cluefall rules`.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Element, Name, Rules};
use cluefall_project::level::uses_element;
use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
use cluefall_project::pack::Pack;
use cluefall_project::paths::canonical;
use cluefall_project::storage;
use cluefall_sim::{Batch, Bot};
use serde_json::json;

use crate::{OPEN_BOARD, TestDir};

const BASE: &str = r#"Rules(
    extends: "modern",
    elements: {
        "keg": (layers: 2, on_removed: [Put(things: ["soot"], area: Neighbors)]),
        "soot": (slot: Under, hurt_by: [Match]),
        "spare": (layers: 4),
    },
)"#;
const WORLD: &str = r#"Rules(
    // Shared by every world.
    extends: "../shared/base.ron",
    elements: {"big_keg": (extends: "keg", layers: 3)},
)"#;

/// `world/a.ron` has a keg, by `world/rules.ron`, which extends `shared/base.ron`.
fn dir() -> TestDir {
    let level = OPEN_BOARD.replace("classic", "rules.ron").replacen("[\". ", "[\"keg ", 1);
    TestDir::with(&[
        ("shared/base.ron", BASE),
        ("world/rules.ron", WORLD),
        ("world/a.ron", &level),
        ("world/b.ron", &level.replace("keg", "big_keg")),
        ("world/c.ron", &level.replace("keg", ".")),
        ("world/pack.ron", r#"Pack(runs: 10, levels: [(file: "a.ron"), (file: "b.ron"), (file: "c.ron")])"#),
    ])
}

fn path(dir: &TestDir, file: &str) -> PathBuf {
    canonical(&dir.0.path().join(file))
}

#[test]
fn a_mistake_in_a_chain_is_named_with_its_own_file_and_line() {
    for (file, old, new, expected) in [
        ("shared/base.ron", r#"["soot"]"#, r#"["sot"]"#, ["base.ron:4:", "no element is called `sot`"]),
        ("shared/base.ron", "layers: 4", "layres: 4", ["base.ron:6:19:", "did you mean `layers`?"]),
        ("world/rules.ron", "base.ron", "gone.ron", ["rules.ron:3:14:", "gone.ron"]),
        ("world/rules.ron", "../shared/base.ron", "./rules.ron", ["rules.ron:3:14:", "circle"]),
        (
            "shared/base.ron",
            "modern",
            "../world/rules.ron",
            ["base.ron:2:14:", "circle: rules.ron extends base.ron extends rules.ron"],
        ),
    ] {
        let dir = dir();
        dir.amend(file, old, new);
        for command in ["check world/rules.ron", "rules world/rules.ron", "play world/a.ron"] {
            let run = dir.run(command);
            assert!(run.status == Some(2) && expected.iter().all(|it| run.stderr.contains(it)), "{run:?}");
        }
    }
}

#[test]
fn a_chain_has_a_greatest_length() {
    let dir = TestDir::with(&[("0.ron", "Rules(tap: true)")]);
    for number in 1..=16 {
        dir.put(&format!("{number}.ron"), &format!(r#"Rules(extends: "{}.ron")"#, number - 1));
    }
    assert!(storage::load_rules(&path(&dir, "15.ron")).unwrap().tap);
    assert!(dir.run("check 16.ron").stderr.contains("more than 16 Rules files"));
}

#[test]
fn the_files_to_watch_include_one_that_is_missing() {
    let dir = dir();
    let chain = ["world/rules.ron", "shared/base.ron"].map(|file| path(&dir, file));
    assert_eq!(storage::rules_chain(&chain[0]), chain);
    fs::remove_file(&chain[1]).unwrap();
    assert_eq!(storage::rules_chain(&chain[0]), chain);
}

#[test]
fn a_save_keeps_extends_and_writes_only_the_differences() {
    let dir = dir();
    let file = path(&dir, "world/rules.ron");
    let mut rules = storage::load_rules(&file).unwrap();
    storage::save_rules(&file, &rules).unwrap();
    assert_eq!(dir.text("world/rules.ron"), WORLD);

    rules.repeat_hits = true;
    let mut soot = Element::clone(rules.element(Name::new("soot")).unwrap());
    soot.layers = 2;
    rules.set_element(soot);
    storage::save_rules(&file, &rules).unwrap();
    let saved = dir.text("world/rules.ron");
    assert!(saved.contains("// Shared by every world.\n    extends: \"../shared/base.ron\""), "{saved}");
    assert!(saved.contains(r#""soot": (layers: 2)"#) && !saved.contains("spare") && !saved.contains("tap"));
    assert_eq!(storage::load_rules(&file).unwrap(), rules);

    let mut fewer = rules.clone();
    fewer.elements.retain(|element| element.name.as_str() != "spare");
    assert!(storage::save_rules(&file, &fewer).unwrap_err().to_string().contains("`spare`"));
    dir.put("shared/base.ron", "Rules(");
    assert!(storage::save_rules(&file, &rules).unwrap_err().to_string().contains("base.ron:1:"));
    assert_eq!(dir.text("world/rules.ron"), saved);

    let copy = path(&dir, "copy.ron");
    storage::save_rules(&copy, &fewer).unwrap();
    assert_eq!(storage::load_rules(&copy).unwrap(), fewer);
}

#[test]
fn the_cache_holds_until_the_play_can_change() {
    let combination = r#"combinations: [(first: "munchkin", second: "bomb", effects: [Lose()])], elements"#;
    for (old, new, is_kept) in [
        ("layers: 4", "layers: 5", true),
        ("layers: 2,", r#"layers: 2, title: "Barrel", picture: "pot", notes: "new", max_layers: 9,"#, true),
        ("elements", r#"library: ["fuse"], elements"#, true),
        ("elements", combination, true),
        ("elements", &combination.replace("munchkin", "flyer"), false),
        ("layers: 2", "layers: 3", false),
        ("[Match]", "[Blast]", false),
        ("modern", "classic", false),
    ] {
        let dir = dir();
        let level = || storage::load_puzzle(&path(&dir, "world/a.ron")).unwrap();
        let mut batch = Batch::new(Bot::Random);
        batch.runs = 2;
        let measurer = LevelMeasurer::new(batch, DifficultyCache::default());
        measurer.measure(&level(), &AtomicBool::new(false)).unwrap();
        dir.amend("shared/base.ron", old, new);
        assert_eq!(measurer.cached(&level(), None).is_some(), is_kept, "{new}");
    }
}

#[test]
fn a_level_uses_what_it_holds_what_that_makes_and_what_those_extend() {
    let dir = dir();
    let pack = Pack::open(&path(&dir, "world")).unwrap();
    let levels: Vec<_> = pack.entries.iter().map(|entry| entry.puzzle().unwrap().match3().unwrap()).collect();
    let users = |name| [0, 1].map(|index| uses_element(levels[index], Name::new(name)));
    assert_eq!(
        ["keg", "soot", "big_keg", "spare"].map(users),
        [[true; 2], [true; 2], [false, true], [false; 2]]
    );
}

#[test]
fn exports_and_replays_need_no_other_file_and_a_copy_finds_the_chain() {
    let dir = dir();
    let played = |level: &str| dir.json(&format!("play {level} --seed 4"));
    let expected = played("world/b.ron");
    dir.output("convert world/b.ron copy.ron");
    assert_eq!(played("copy.ron"), expected);
    dir.output("play world/b.ron --seed 4 --save-replay replay.ron");
    let exports = ["e.json", "e.ron", "e.zip", "j --format json --split", "r --format ron --split"];
    exports.iter().for_each(|export| _ = dir.output(&format!("export world --out {export}")));
    let rules = storage::load_rules(&path(&dir, "world/rules.ron")).unwrap();
    ["world", "shared"].iter().for_each(|folder| fs::remove_dir_all(path(&dir, folder)).unwrap());

    assert_eq!([dir.json("play replay.ron"), played("r/b.ron")], [expected.clone(), expected.clone()]);
    for export in ["e.json", "e.ron", "e.zip", "j"] {
        dir.output(&format!("import {export} --out back-{export}"));
        assert_eq!(played(&format!("back-{export}/b.ron")), expected, "{export}");
        assert_eq!(storage::load_rules(&path(&dir, &format!("back-{export}/rules.ron"))).unwrap(), rules);
    }
    dir.output("convert e.json#b.ron alone.ron");
    assert_eq!(played("alone.ron"), expected);
}

#[test]
fn an_export_never_replaces_a_file_that_its_rules_extend() {
    let dir = dir();
    fs::rename(path(&dir, "shared/base.ron"), path(&dir, "shared/rules.ron")).unwrap();
    dir.amend("world/rules.ron", "base.ron", "rules.ron");
    let run = dir.run("export world --format ron --split --out shared --replace");
    assert!(run.status == Some(2) && run.stderr.contains("part of the pack"), "{run:?}");
    assert_eq!(dir.text("shared/rules.ron"), BASE);
}

#[test]
fn two_rules_files_are_compared_by_what_they_define() {
    let dir = dir();
    dir.put("flat.ron", &dir.output("rules world/rules.ron --source"));
    assert_eq!(dir.output("diff flat.ron world/rules.ron"), "");
    dir.amend("shared/base.ron", r#""spare": (layers: 4)"#, r#""spare": (layers: 5), "extra": ()"#);
    dir.amend("world/rules.ron", "elements", "slide: false, elements");
    let run = dir.run("diff flat.ron world/rules.ron");
    let parts: Vec<_> = run.stdout.lines().map(|line| line.split_once(": ").unwrap().0).collect();
    assert_eq!(parts, ["slide", "elements.spare.traits", "elements.spare", "elements.extra"]);
    assert!(run.status == Some(1) && run.stdout.contains("(layers: 4) -> (layers: 5)"), "{run:?}");
}

#[test]
fn the_rules_command_shows_each_element_with_its_sentence() {
    let dir = dir();
    let rules = storage::load_rules(&path(&dir, "world/rules.ron")).unwrap();
    let sentence = rules.explain_element(rules.elements.last().unwrap());
    let shown = &dir.json("rules world/a.ron")[0];
    assert_eq!(
        shown["elements"].as_array().unwrap().last().unwrap(),
        &json!({"name": "big_keg", "title": "big keg", "plural": "big kegs", "slot": "Middle", "role": "Obstacle",
                "sentence": sentence})
    );
    assert_eq!(shown["settings"]["tap"], "true");
    assert!(dir.output("rules world/rules.ron").contains(&sentence));

    let library = dir.output("rules Library");
    assert!(library.contains("\n  fuse ") && !library.contains("\n  crate "), "{library}");
    dir.put("mine.ron", &dir.output("rules library --source"));
    assert_eq!(&storage::load_rules(&path(&dir, "mine.ron")).unwrap(), Rules::library());
    assert!(dir.run("rules modren").stderr.contains("modern"));
}

#[test]
fn an_unknown_picture_is_a_warning_with_a_suggestion() {
    let dir = dir();
    dir.amend("shared/base.ron", "slot: Under", r#"picture: "gras", slot: Under"#);
    dir.amend("shared/base.ron", "layers: 4", r#"picture: " Barrel", layers: 4"#);
    let warning = "warning: there is no picture \"gras\", so `soot` gets a default one [missing-picture]\n  = did you mean `grass`?";
    for (file, count) in [
        ("shared/base.ron", 1),
        ("world/rules.ron", 1),
        ("world/a.ron", 1),
        ("world/c.ron", 0),
        ("world/pack.ron", 2),
    ] {
        let shown = dir.output(&format!("check {file}"));
        assert_eq!([warning, "[missing-picture]"].map(|it| shown.matches(it).count()), [count; 2], "{shown}");
    }
    let run = dir.run("rules world/rules.ron --json");
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), &*format!("world/rules.ron: {warning}\n")));
    assert!(serde_json::from_str::<serde_json::Value>(&run.stdout).is_ok());
    assert_eq!(dir.run("rules library").stderr, "");
}

#[test]
fn changing_a_library_element_without_taking_it_is_a_warning() {
    let dir = dir();
    for (library, count) in [("", 1), (r#"library: ["fuse"],"#, 0)] {
        dir.put("short.ron", &format!(r#"Rules({library} elements: {{"fuse": (every: 3)}})"#));
        assert_eq!(dir.output("check short.ron").matches("[not-from-library]").count(), count);
    }
}
