//! `cluefall export --format playtest`.

mod browser;
mod looks;
mod runtime;
mod size;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use base64::prelude::{BASE64_STANDARD, Engine};
use cluefall_core::Cell;
use cluefall_core::match3::{Color, Goal, Level, Thing};
use cluefall_project::export::format::ExportFormat;
use cluefall_project::export::playtest::pack_of_level;
use cluefall_project::export::{Export, ExportError};
use cluefall_project::level::Puzzle;
use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
use cluefall_project::pack::Pack;
use flate2::read::GzDecoder;
use serde_json::Value;

use crate::{ONE_MOVE, OPEN_BOARD, TestDir};

const SAMPLE_FOLDERS: [&str; 5] =
    ["levels", "levels/mechanics", "levels/collapse", "levels/link", "levels/tide-pools"];

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Exports a pack as the editor does, and returns the page.
fn export(pack: &Pack, force: bool) -> Result<String, ExportError> {
    let folder = tempfile::tempdir().unwrap();
    let export = Export { force, ..Export::new(ExportFormat::Playtest, folder.path().join("page.html")) };
    let measurer = LevelMeasurer::new(pack.batch(), DifficultyCache::default());
    export.run(pack, &measurer, &AtomicBool::new(false), |_, _| {})?;
    Ok(fs::read_to_string(export.out).unwrap())
}

fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"<script id="data" type="text/plain">"#).unwrap();
    let gzipped = BASE64_STANDARD.decode(rest.split_once('<').unwrap().0).unwrap();
    let mut json = String::new();
    GzDecoder::new(&gzipped[..]).read_to_string(&mut json).unwrap();
    serde_json::from_str(&json).unwrap()
}

fn ids_in(page: &str) -> Vec<String> {
    let data = data_of(page);
    data["levels"].as_array().unwrap().iter().map(|level| level["id"].as_str().unwrap().into()).collect()
}

#[test]
fn the_same_pack_gives_the_same_page_which_allows_no_request_and_may_be_replaced() {
    let dir =
        TestDir::with(&[("p/a.ron", ONE_MOVE), ("p/b.ron", OPEN_BOARD), ("mine.html", "<!DOCTYPE html>")]);
    let printed = &dir.json("export p --format playtest --out page.html")[0];
    assert_eq!((&printed["format"], &printed["levels"]), (&"playtest".into(), &2.into()));
    assert_eq!(dir.json("export p --format playtest --out page.html")[0]["unchanged"], 1);
    let page = dir.text("page.html");
    assert!(
        page.contains("content=\"default-src 'none'; script-src 'sha256-") && !page.contains("connect-src")
    );
    assert_eq!((page.matches("</script").count(), page.matches("<!--").count()), (3, 0));

    dir.output("export p/b.ron --format playtest --out page.html");
    assert_eq!(ids_in(&dir.text("page.html")), ["b"]);
    assert_eq!(dir.run("export p --format playtest --out mine.html").status, Some(2));
    assert_eq!(dir.run("export p/a.ron --format playtest --out p/a.ron --replace").status, Some(2));
    assert_eq!(dir.run("export p --format playtest --split --out split").status, Some(2));
    dir.output("export p --out page.html");
    assert!(dir.text("page.html").contains("Pack report"));
}

#[test]
fn levels_share_a_storage_key_only_by_a_random_id_or_in_one_folder() {
    let ids =
        [("", false), ("id: \"gate\",", false), ("id: \"level001\",", false), ("id: \"k3x9q2mf\",", true)];
    for (field, is_shared) in ids {
        let level = format!("Nonogram({field} picture: [\"#\"])");
        let dir = TestDir::with(&[("first/levels/1.ron", &level), ("second/levels/1.ron", &level)]);
        let [pack, alone, other] =
            ["first/levels", "second/../first/levels/1.ron", "second/levels"].map(|path| {
                dir.output(&format!("export {path} --format playtest --out page.html"));
                let data = data_of(&dir.text("page.html"));
                assert!(!data.to_string().contains("first/"));
                data["levels"][0]["key"].as_str().unwrap().to_owned()
            });
        assert_eq!((pack == alone, pack == other), (true, is_shared), "{field}");
    }
}

#[test]
fn only_a_level_that_cannot_be_played_or_won_is_an_error() {
    let pack = r#"Pack(runs: 1000000, levels: [(file: "a.ron", win_rate: (0.0, 0.1)), (file: "two.ron")])"#;
    let two_solutions = r##"Nonogram(picture: ["#.", ".#"])"##;
    let dir = TestDir::with(&[("pack.ron", pack), ("a.ron", ONE_MOVE), ("two.ron", two_solutions)]);
    dir.output("export pack.ron --format playtest --out page.html");

    let unwinnable = OPEN_BOARD.replace("Collect(Red", "Collect(White");
    for (level, forced) in [(&*unwinnable, &["a", "two"][..]), ("Match3(", &["two"])] {
        dir.put("a.ron", level);
        let refused = dir.run("export pack.ron --format playtest --out page.html");
        assert!(refused.status == Some(1) && refused.stderr.contains("a.ron"), "{refused:?}");
        dir.output("export pack.ron --format playtest --out page.html --force");
        assert_eq!(ids_in(&dir.text("page.html")), forced);
    }
    let broken = dir.run("export a.ron --format playtest --out page.html");
    assert!(broken.status == Some(2) && broken.stderr.contains("a.ron"), "{broken:?}");
}

#[test]
fn a_level_that_was_never_saved_is_exported_unless_it_has_a_flaw() {
    let mut level = Level::new(6, 6);
    level.goals.push(Goal::Collect(Color::Red, 5));
    let pack = |level: &Level| pack_of_level(Path::new("draft.ron"), Puzzle::Match3(level.clone()), None);
    assert_eq!(ids_in(&export(&pack(&level), false).unwrap()), ["draft"]);

    level.tiles[Cell::new(0, 0)].thing = Thing::Hole;
    level.tiles[Cell::new(0, 0)].under = Some("jelly".parse().unwrap());
    assert!(matches!(export(&pack(&level), false), Err(ExportError::Errors(_))));
    assert!(matches!(export(&pack(&level), true), Err(ExportError::NothingToPlay)));
}

#[test]
fn the_page_holds_nothing_that_is_only_for_the_studio() {
    let rules = r#"Rules(format: 2, elements: {
        "secret_base": (layers: 2),
        "barrel": (extends: "secret_base", notes: "secret of the rules"),
        "secret_boss": (layers: 5),
    })"#;
    let level = r#"Match3(
        format: 2, notes: "secret note", tags: ["secret_tag"], rules: "secret_folder/rules.ron",
        colors: {Red: 1, Green: 1, Blue: 1}, limit: Moves(9), goals: [Clear("barrel")],
        board: [". . . .", ". barrel . .", ". . . .", ". . . ."],
        properties: {"secret_price": 3}, cell_properties: {"a1": {"secret_prize": true}},
    )"#;
    let pack = r#"Pack(name: "P", notes: "secret plan", levels: [(file: "a.ron"), (file: "b.ron")])"#;
    let nonogram = r##"Nonogram(notes: "secret trick", tags: ["secret_tag"], picture: ["#"])"##;
    let files =
        [("pack.ron", pack), ("a.ron", level), ("b.ron", nonogram), ("secret_folder/rules.ron", rules)];
    let dir = TestDir::with(&files);
    dir.output("export pack.ron --format playtest --out page.html");
    let page = dir.text("page.html");
    let data = data_of(&page).to_string();
    assert_eq!(data.find("secret").map(|at| &data[at..at + 30]), None);
    assert!(data.contains("Match pieces beside it, or blast it, once for each layer."));
}

#[test]
fn one_level_has_the_pictures_and_names_of_its_game_file() {
    let dir = TestDir::with(&[]);
    let mut command = dir.command("export --format playtest --out page.html");
    assert!(command.arg(repository("levels/tide-pools/01-low-tide.ron")).output().unwrap().status.success());
    let data = data_of(&dir.text("page.html"));
    let goal = &data["levels"][0]["boards"][0]["goals"][0];
    assert_eq!(goal["text"], "Collect 18 × Starfish");
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let mut fragments = data["sprites"]["pictures"][index(&goal["sprite"])].as_array().unwrap().iter();
    assert!(
        fragments.any(|it| data["sprites"]["fragments"][index(it)].to_string().contains("data:image/png"))
    );
}
