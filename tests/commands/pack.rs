//! Packs: in `check` and the other commands, their cache, and the limits that fit their bands.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::Limit;
use cluefall_project::level::Puzzle;
use cluefall_project::measure::{Difficulty, DifficultyCache, LevelMeasurer, fit_limit};
use cluefall_project::pack::{Pack, PackEntry};
use cluefall_project::storage;
use serde_json::{Value, json};

use crate::{ONE_MOVE, OPEN_BOARD, TestDir};

pub(crate) const STAIRS: &str = r####"Nonogram(picture: ["#..", "##.", "###"])"####;
const DIAGONAL: &str = r##"Nonogram(picture: ["#.", ".#"])"##;
/// It has one solution, which line logic does not find.
const PROBED: &str = r####"Nonogram(picture: ["..##", ".#..", ".#..", "..##"])"####;

fn dir(entries: &str) -> TestDir {
    TestDir::with(&[
        ("pack.ron", &format!("Pack(format: 1, runs: 100, levels: [{entries}])")),
        ("one.ron", ONE_MOVE),
        ("open.ron", OPEN_BOARD),
        ("twin.ron", &ONE_MOVE.replace("format: 1", r#"id: "one""#)),
        ("broken.ron", "Match3(bord: [])"),
        ("stairs.ron", STAIRS),
        ("diagonal.ron", DIAGONAL),
        ("probed.ron", PROBED),
        ("blank.ron", r#"Nonogram(picture: ["..", ".."])"#),
    ])
}

/// The exit status of `check`, and the codes of each level's errors.
fn check(entries: &str) -> (i32, Vec<String>) {
    let run = dir(entries).run("check pack.ron --json");
    let codes = |line: &str| {
        let report: Value = serde_json::from_str(line).unwrap();
        let errors = report["problems"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
        errors.map(|problem| problem["code"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    (run.status.unwrap(), run.stdout.lines().map(codes).collect())
}

#[test]
fn each_fault_fails_the_check_and_hides_no_other() {
    let cases = [
        (r#"(file: "none.ron")"#, "missing-file"),
        (r#"(file: "broken.ron")"#, "broken-file"),
        (r#"(file: "pack.ron")"#, "broken-file"),
        (r#"(file: "twin.ron")"#, "same-id"),
        (r#"(file: "open.ron", win_rate: (0.99, 1))"#, "too-hard"),
        (r#"(file: "diagonal.ron")"#, "not-unique"),
        (r#"(file: "stairs.ron", grade: (Hard, Expert))"#, "too-easy"),
        (r#"(file: "probed.ron")"#, "too-hard"),
        (r#"(file: "blank.ron", grade: (Easy, Hard))"#, "blank-picture"),
    ];
    let good = r#"(file: "one.ron", win_rate: (0.9, 1))"#;
    for (entry, code) in cases {
        assert_eq!(check(&format!("{good}, {entry}")), (1, vec![String::new(), code.into()]));
    }
    let (entries, codes): (Vec<_>, Vec<_>) = [(good, "")].into_iter().chain(cases).unzip();
    assert_eq!(check(&entries.join(", ")).1, codes);
}

#[test]
fn a_blank_nonogram_has_no_grade_anywhere() {
    let dir = dir(r#"(file: "blank.ron")"#);
    // The second time, its figures come from the cache.
    for _ in 0..2 {
        let report: Value = serde_json::from_str(&dir.run("check pack.ron --json").stdout).unwrap();
        assert_eq!(
            json!([report["standing"], report["grade"], report["warnings"]]),
            json!(["blank", null, 0])
        );
    }
    assert_eq!(dir.json("solve blank.ron")[0].get("grade"), None);
    dir.output("convert blank.ron blank.json");
    assert!(dir.text("blank.json").contains(r#""grade": "none""#));
}

#[test]
fn a_level_of_an_export_goes_by_its_own_files_stem() {
    let dir = dir(r#"(file: "one.ron")"#);
    dir.output("export pack.ron --out out.json");
    dir.output("convert out.json#one.ron copy.json");
    assert!(dir.text("copy.json").contains(r#""id": "one","#), "{}", dir.text("copy.json"));
}

#[test]
#[cfg(unix)]
fn unpacking_replaces_nothing_that_it_cannot_read() {
    let dir = dir(r#"(file: "one.ron")"#);
    let link = dir.0.path().join("out/one.ron");
    fs::create_dir(dir.0.path().join("out")).unwrap();
    std::os::unix::fs::symlink("on-a-drive-that-is-away", &link).unwrap();
    assert_eq!(dir.run("import pack.ron --out out").status, Some(2));
    assert!(link.is_symlink());
}

#[test]
fn a_level_fails_only_when_its_whole_interval_is_outside_its_band() {
    // It is won in all 100 games, so its interval starts at 96.3%.
    let dir = dir(r#"(file: "one.ron", win_rate: (0.5, 0.97))"#);
    let report = &dir.json("check pack.ron")[0];
    assert_eq!(
        json!([report["standing"], report["wins"], report["band"]]),
        json!(["borderline", 100, [0.5, 0.97]])
    );
    assert_eq!(check(r#"(file: "one.ron", win_rate: (0.5, 0.96))"#), (1, vec!["too-easy".into()]));
    assert_eq!(
        check(r#"(file: "probed.ron", reasoning: Probing), (file: "stairs.ron", grade: (1, 2))"#).0,
        0
    );
}

#[test]
fn a_band_of_the_other_kind_is_pointed_out_and_a_broken_pack_cannot_be_used() {
    let text = dir(r#"(file: "stairs.ron", win_rate: (0, 1)), (file: "one.ron", grade: (1, 1))"#)
        .output("check pack.ron");
    assert_eq!(text.matches("[wrong-band]").count(), 2, "{text}");
    assert_eq!(check("(flie: 1)"), (2, vec![String::new()]));
}

#[test]
fn the_check_plays_the_same_games_as_sim() {
    let text = r#"Pack(bot: "random", runs: 150, seed: 9, levels: [(file: "open.ron", win_rate: (0, 1))])"#;
    let dir = TestDir::with(&[("pack.ron", text), ("open.ron", OPEN_BOARD)]);
    let sim = &dir.json("sim open.ron --bot random --runs 150 --seed 9")[0];
    assert_eq!(dir.json("check pack.ron --all-runs")[0]["interval"], sim["interval"]);

    let stopped = &dir.json("check pack.ron")[0];
    assert_eq!(stopped["runs"], 32);
    assert_eq!(stopped["wins"], dir.json("sim open.ron --bot random --runs 32 --seed 9")[0]["wins"]);
}

#[test]
fn a_pack_and_its_exports_stand_for_their_levels() {
    let dir = dir(r#"(file: "open.ron"), (file: "stairs.ron"), (file: "one.ron")"#);
    let field =
        |command: &str, name: &str| dir.json(command).iter().map(|row| row[name].clone()).collect::<Vec<_>>();
    assert_eq!(field("sim pack.ron --runs 20", "file"), ["open.ron", "one.ron"]);
    assert_eq!(field("solve pack.ron", "file"), ["stairs.ron"]);
    let moves = field("sim pack.ron --runs 20", "moves");
    for out in ["out.ron", "out.json", "split --split --format json"] {
        dir.output(&format!("export pack.ron --out {out}"));
        let out = out.split(' ').next().unwrap();
        assert_eq!(field(&format!("sim {out} --runs 20"), "moves"), moves, "{out}");
        assert_eq!(field(&format!("solve {out}"), "verdict"), ["unique"], "{out}");
        assert_eq!(field(&format!("check {out}"), "id"), ["open", "stairs", "one"], "{out}");
    }
    assert_eq!(field("play out.json#one.ron c1-c2", "outcome"), ["playing", "won"]);
}

#[test]
fn a_folder_is_checked_as_its_pack_and_then_its_other_files() {
    let pack = r#"Pack(levels: [(file: "z.ron")])"#;
    let dir = TestDir::with(&[("pack.ron", pack), ("a.ron", ONE_MOVE), ("z.ron", ONE_MOVE)]);
    assert_eq!(
        dir.json("check .").iter().map(|row| row["id"].clone()).collect::<Vec<_>>(),
        [json!("z"), json!(null)]
    );
    assert_eq!(dir.json("sim . --runs 1").len(), 2);
}

fn open_board(dir: &TestDir) -> (Puzzle, LevelMeasurer) {
    let pack = Pack::open(&dir.0.path().join("pack.ron")).unwrap();
    let measurer =
        LevelMeasurer::new(pack.batch(), DifficultyCache::in_folder(&dir.0.path().join("figures")));
    (storage::load_puzzle(&dir.0.path().join("open.ron")).unwrap(), measurer)
}

#[test]
fn figures_are_kept_for_whatever_plays_the_same() {
    let dir = dir("");
    let (mut puzzle, measurer) = open_board(&dir);
    assert_eq!(
        (measurer.measure(&puzzle, &AtomicBool::new(true)), measurer.cached(&puzzle, None)),
        (Ok(None), None)
    );
    let difficulty = measurer.measure(&puzzle, &AtomicBool::new(false)).unwrap();
    let stairs = storage::load_puzzle(&dir.0.path().join("stairs.ron")).unwrap();
    let solved = measurer.measure(&stairs, &AtomicBool::new(false)).unwrap();
    assert!(difficulty.is_some() && solved.is_some());

    let (_, mut later) = open_board(&dir);
    puzzle.meta_mut().name = "Renamed".into();
    assert_eq!((later.cached(&puzzle, None), later.cached(&stairs, None)), (difficulty, solved));
    let mut edited = puzzle.clone();
    edited.match3_mut().unwrap().rules.slide = false;
    assert_eq!(later.cached(&edited, None), None);
    later.batch.seed = 1;
    assert_eq!(later.cached(&puzzle, None), None);

    let file = fs::read_dir(dir.0.path().join("figures")).unwrap().next().unwrap().unwrap().path();
    let bytes = fs::read(&file).unwrap();
    fs::write(file, &bytes[..bytes.len() - 2]).unwrap();
    let (_, after_a_crash) = open_board(&dir);
    assert_eq!(
        (after_a_crash.cached(&puzzle, None), after_a_crash.cached(&stairs, None)),
        (difficulty, None)
    );
}

#[test]
fn the_fitted_limit_brings_a_level_into_its_band() {
    let (mut puzzle, measurer) = open_board(&dir(""));
    let go_on = AtomicBool::new(false);
    for (own, band) in
        [(Limit::Moves(1), (0.7, 0.95)), (Limit::Moves(30), (0.1, 0.4)), (Limit::Seconds(5), (0.4, 0.7))]
    {
        let level = puzzle.match3_mut().unwrap();
        level.limit = own;
        let fit = fit_limit(level, band, &(1..=u32::MAX), &measurer.batch, &go_on).unwrap().unwrap();
        assert!((band.0..=band.1).contains(&fit.win_rate.share()), "{fit:?}");
        level.limit = fit.limit;
        assert_eq!(measurer.measure(&puzzle, &go_on), Ok(Some(Difficulty::Match3(fit.win_rate))));
    }
    let certain = storage::load_level(&dir("").0.path().join("one.ron")).unwrap();
    assert_eq!(fit_limit(&certain, (0.4, 0.6), &(1..=u32::MAX), &measurer.batch, &go_on), Ok(None));
}

#[test]
fn a_saved_pack_opens_again_and_replaces_no_level() {
    let dir = dir(
        r#"(file: "none.ron", win_rate: (0.1, 0.2)), (file: "stairs.ron", grade: (1, 3), reasoning: Search)"#,
    );
    let mut pack = Pack::open(&dir.0.path().join("pack.ron")).unwrap();
    let level = dir.0.path().join("one.ron");
    pack.entries.insert(0, PackEntry::new(pack.file_for(&level), storage::load_puzzle(&level).unwrap()));
    pack.save().unwrap();
    assert_eq!((pack.entries[0].file.as_str(), &Pack::open(pack.path()).unwrap()), ("one.ron", &pack));
    assert!(Pack::new(&level).save().is_err());
    pack.entries[0].band.win_rate = Some((0.9, 0.1));
    assert!(pack.save().is_err());
}

#[test]
fn the_samples_are_a_pack_whose_levels_are_all_in_their_bands() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let output = TestDir::with(&[]).command("check --json").arg(&folder).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && text.lines().count() >= 24, "{text}");
    for line in text.lines() {
        let report: Value = serde_json::from_str(line).unwrap();
        assert!(report["standing"] == "in-band" && report["band"].is_array(), "{line}");
    }
    let firsts = Pack::open(&folder).unwrap().first_appearances();
    assert_eq!((&firsts[0][..], &firsts[3][..]), (&[][..], &["jelly".to_owned()][..]));
}
