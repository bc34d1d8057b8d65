//! `cluefall export`, and levels as JSON in `convert`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use cluefall_project::pack::Pack;
use cluefall_project::storage;
use serde_json::{Value, json};

use crate::pack::STAIRS;
use crate::{ONE_MOVE, OPEN_BOARD, TestDir};

mod archive;
mod names;
mod replacing;

const PACK: &str = r#"Pack(name: "Orchard", notes: "All of it", bot: "priority", skill: 0.9, runs: 30,
    seed: 18446744073709551615, levels: [
    (file: "one.ron", win_rate: (0.5, 1)),
    (file: "world/busy.ron"),
    (file: "flag.ron", grade: (Easy, Hard), reasoning: Probing),
])"#;
const FLAG: &str =
    r###"Nonogram(palette: {"r": "#d03030"}, picture: ["#rr", "#rr", "#.."], givens: ["a1"])"###;
const SERIES: &str = r#"Match3(rules: "walks.ron", colors: {Red: 1, Blue: 1, Green: 1}, limit: Moves(9),
    goals: [Collect(Red, 3)], board: [". . .", ". . .", ". . ."], liquid: 1, later_boards: [
    (goals: [Deliver("walker", 1)], board: [". . . .", "walker . . .", ". . . .", ". . . ."], routes: ["a2:d2"], liquid: 2),
])"#;
const FORMS: [&str; 6] =
    ["a.json", "a.ron", "a.zip", "a.html", "a --format json --split", "b --format ron --split"];

fn dir() -> TestDir {
    let dir = TestDir::with(&[
        ("pack.ron", PACK),
        ("one.ron", ONE_MOVE),
        ("flag.ron", FLAG),
        ("house.ron", "Rules(tap: true)"),
    ]);
    let extras =
        r#""../house.ron", properties: {"big": 9007199254740993, "hard": true, "speed": 2.0, "tip": "é"}"#;
    fs::create_dir(dir.0.path().join("world")).unwrap();
    write(&dir, "world/busy.ron", &OPEN_BOARD.replace("\"classic\"", extras));
    dir
}

fn write(dir: &TestDir, name: &str, text: &str) {
    fs::write(dir.0.path().join(name), text).unwrap();
}

fn read(dir: &TestDir, name: &str) -> String {
    fs::read_to_string(dir.0.path().join(name)).unwrap()
}

/// Every file under a folder, by its path from there.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let within = |entry: fs::DirEntry| match fs::read(entry.path()) {
        Ok(bytes) => vec![(entry.file_name().into(), bytes)],
        Err(_) => files(&entry.path())
            .into_iter()
            .map(|(path, bytes)| (Path::new(&entry.file_name()).join(path), bytes))
            .collect(),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().flat_map(within).collect()
}

/// All that a pack holds but where it lies.
fn contents(path: &Path) -> impl PartialEq + std::fmt::Debug + use<> {
    let pack = Pack::open(path).unwrap();
    assert!(pack.entries.iter().all(|entry| entry.level.is_ok()));
    (pack.batch(), pack.title(), pack.notes, pack.entries)
}

#[test]
fn the_same_pack_gives_the_same_bytes_anywhere() {
    let [first, second] = [("1", ""), ("3", "--no-cache")].map(|(threads, flag)| {
        let dir = dir();
        for form in FORMS {
            let mut command = dir.command(&format!("export pack.ron {flag} --out out/{form}"));
            assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success(), "{form}");
        }
        files(&dir.0.path().join("out"))
    });
    assert_eq!(first.len(), 4 + 4 + 5);
    assert!(first == second);
}

/// Sends a pack through each export that can be read, and from there into files again.
pub(crate) fn assert_nothing_is_lost(pack: &Path) {
    let dir = TestDir::with(&[]);
    let original = contents(pack);
    for form in ["a.json", "a.ron", "a --format json --split"] {
        assert!(dir.command(&format!("export --out {form}")).arg(pack).output().unwrap().status.success());
        let export = dir.0.path().join(form.split(' ').next().unwrap());
        assert!(contents(&export) == original, "{form}");
        let opened = Pack::open(&export).unwrap();
        let folder = tempfile::tempdir().unwrap();
        assert!(opened.is_export() && opened.save().is_err());
        assert!(contents(opened.unpack(folder.path()).unwrap().path()) == original, "{form}");
    }
}

#[test]
fn ron_and_json_exports_open_again_with_nothing_lost() {
    assert_nothing_is_lost(dir().0.path());
    assert_nothing_is_lost(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels"));
}

#[test]
fn a_pack_with_errors_is_refused_unless_forced() {
    let dir = dir();
    write(&dir, "flag.ron", "Nonogram(");
    for form in FORMS {
        let run = dir.run(&format!("export pack.ron --out out/{form}"));
        assert!(run.status == Some(1) && run.stderr.contains("flag.ron: error"), "{run:?}");
        assert!(!dir.0.path().join("out").exists());
    }
    for form in FORMS {
        let summary = &dir.json(&format!("export pack.ron --force --out out/{form}"))[0];
        assert_eq!(json!([summary["levels"], summary["left_out"], summary["errors"]]), json!([2, 1, 1]));
    }
    assert_eq!(dir.json("check out/a.json").len(), 2);
}

#[test]
fn a_split_export_touches_only_what_changed() {
    let dir = dir();
    let export = || {
        let summary = &dir.json("export pack.ron --format json --split --out out")[0];
        ["written", "unchanged", "removed"].map(|field| summary[field].as_u64().unwrap())
    };
    assert_eq!(export(), [4, 0, 0]);
    let flag = dir.0.path().join("out/flag.json");
    fs::File::options().write(true).open(&flag).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    write(&dir, "out/busy.json.meta", "Unity's own");
    write(&dir, "one.ron", &ONE_MOVE.replace("Moves(3)", "Moves(4)"));
    write(&dir, "pack.ron", &PACK.replace(r#"(file: "world/busy.ron"),"#, ""));
    assert_eq!(export(), [2, 1, 1]);
    assert_eq!(flag.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
    let names: Vec<_> = files(&dir.0.path().join("out")).into_keys().collect();
    assert_eq!(names, ["busy.json.meta", "flag.json", "one.json", "pack.json"].map(PathBuf::from));

    // The last level cannot be written, so the first is not.
    write(&dir, "one.ron", ONE_MOVE);
    fs::remove_file(&flag).and_then(|()| fs::create_dir(&flag)).unwrap();
    let before = files(&dir.0.path().join("out"));
    assert_eq!(dir.run("export pack.ron --format json --split --out out").status, Some(2));
    assert!(files(&dir.0.path().join("out")) == before);
}

#[test]
fn an_export_never_replaces_a_designers_file() {
    let dir = dir();
    write(&dir, "spare.ron", STAIRS);
    write(&dir, "world/one.json", r#"{"theirs": 1}"#);
    dir.output("check pack.ron");
    let before = files(dir.0.path());
    for out in [
        "pack.ron",
        "one.ron",
        "house.ron",
        "spare.ron",
        ". --format ron --split",
        "world --format json --split",
    ] {
        assert_eq!(dir.run(&format!("export pack.ron --force --out {out}")).status, Some(2), "{out}");
    }
    assert_eq!(dir.run("export pack.ron --split --out a.zip").status, Some(2));
    assert!(files(dir.0.path()) == before);
    dir.output("export pack.ron --out again.ron");
    dir.output("export pack.ron --out again.ron");
}

#[test]
fn names_stay_text_in_html_and_in_file_names() {
    let dir = dir();
    let named = |id: &str| format!(r#"id: {id:?}, name: "<b>\"A&B\"", notes: "</p><i>", tags: ["<u>"]"#);
    write(&dir, "one.ron", &ONE_MOVE.replace("format: 1", &named("../up")));
    write(&dir, "flag.ron", &FLAG.replacen('(', &format!("({},", named("PACK")), 1));
    write(&dir, "pack.ron", &PACK.replace("Orchard", "</title><s>"));
    dir.output("export pack.ron --out a.html");
    let html = read(&dir, "a.html");
    assert!(
        html.contains("&lt;b&gt;&quot;A&amp;B&quot;")
            && html.matches("data:image/png;base64,iVBOR").count() == 3
    );
    assert!(["<b>\"", "<i>", "<u>", "<s>", "<script"].iter().all(|markup| !html.contains(markup)));
    dir.output("export pack.ron --format json --split --out out");
    let names: Vec<_> = files(&dir.0.path().join("out")).into_keys().collect();
    assert_eq!(names, ["PACK-2.json", "___up.json", "busy.json", "pack.json"].map(PathBuf::from));
}

#[test]
fn unpacking_keeps_every_file_inside_its_folder() {
    let dir = dir();
    write(&dir, "world/inner.ron", r#"Pack(levels: [(file: "../one.ron"), (file: "busy.ron")])"#);
    dir.output("export world/inner.ron --out a.json");
    dir.output("export a.json --format ron --split --out out/in");
    let names: Vec<_> = files(&dir.0.path().join("out")).into_keys().collect();
    assert_eq!(names, ["in/busy.ron", "in/one.ron", "in/pack.ron", "in/rules.ron"].map(PathBuf::from));
    assert!(storage::load_level(&dir.0.path().join("out/in/busy.ron")).unwrap().rules.tap);
}

#[test]
fn convert_writes_a_level_as_a_split_export_does_and_reads_it_back() {
    let dir = dir();
    dir.output("export pack.ron --format json --split --out out");
    let load = |name: &str| storage::load_puzzle(&dir.0.path().join(name)).unwrap();
    for name in ["one", "flag", "world/busy"] {
        dir.output(&format!("convert {name}.ron {name}.json"));
        assert_eq!(
            read(&dir, &format!("{name}.json")),
            read(&dir, &format!("out/{}.json", name.replace("world/", "")))
        );
        dir.output(&format!("convert {name}.json {name}-again.ron"));
        assert_eq!(load(&format!("{name}-again.ron")), load(&format!("{name}.ron")));
    }
    let flag: Value = serde_json::from_str(&read(&dir, "flag.json")).unwrap();
    assert_eq!(
        json!([flag["nonogram"]["grade"], flag["nonogram"]["givens"]]),
        json!(["easy", [{"x": 0, "y": 0, "ink": 1}]])
    );

    // Away from its Rules file, it gets one of its own.
    dir.output("convert world/busy.json far.ron");
    assert!(load("far.ron").match3().unwrap().rules.tap && read(&dir, "far.rules.ron").contains("tap: true"));
}

/// `CLUEFALL_UPDATE=1` writes them afresh.
#[test]
fn the_schemas_in_assets_are_the_generated_ones() {
    for (name, text) in cluefall_files::json::schemas() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/schema").join(name);
        if std::env::var_os("CLUEFALL_UPDATE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap().replace('\r', "") == text, "{}", path.display());
    }
}

/// A test folder with the samples, the levels of [`PACK`] and [`SERIES`] in one pack.
fn dir_with_samples() -> (TestDir, Pack) {
    let dir = dir();
    let mut pack = Pack::open(dir.0.path()).unwrap();
    let samples = Pack::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")).unwrap();
    for mut entry in samples.entries.clone() {
        entry.file = pack.file_for(&samples.path_of(&entry));
        entry.band.win_rate = None;
        pack.entries.push(entry);
    }
    pack.save().unwrap();
    write(&dir, "series.ron", SERIES);
    write(&dir, "walks.ron", r#"Rules(extends: "link", library: ["walker"])"#);
    write(&dir, "pack.ron", &read(&dir, "pack.ron").replace("\n    ],", "\n(file: \"series.ron\")],"));
    let pack = Pack::open(dir.0.path()).unwrap();
    (dir, pack)
}

fn run_program(dir: &TestDir, program: &str, arguments: &str) -> String {
    let output = Command::new(program).args(arguments.split(' ')).current_dir(dir.0.path()).output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap().replace('\r', "")
}

/// Has Python check a pack's JSON export and its archive, and gives the number of documents that it validated.
pub(crate) fn validate(pack: &Path) -> usize {
    let dir = TestDir::with(&[("validate.py", include_str!("validate.py"))]);
    for out in ["a.json", "a.zip"] {
        assert!(dir.command(&format!("export --out {out}")).arg(pack).output().unwrap().status.success());
    }
    run_program(&dir, "python3", "validate.py a.zip a.json").trim().parse().unwrap()
}

#[test]
#[ignore = "needs Python's jsonschema"]
fn exports_satisfy_jsonschema_and_the_archive_its_checksums() {
    let (_dir, pack) = dir_with_samples();
    assert_eq!(validate(pack.path()), pack.entries.len() + 3);
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_loader_compiles_with_mono_and_reads_both_kinds_of_json_export() {
    let (dir, pack) = dir_with_samples();
    write(&dir, "CluefallPack.cs", include_str!("../../../assets/unity/CluefallPack.cs"));
    write(&dir, "PackedGame.cs", include_str!("PackedGame.cs"));
    dir.output("export pack.ron --out whole.json");
    dir.output("export pack.ron --format json --split --out split");
    run_program(&dir, "mcs", "-warnaserror -out:game.exe CluefallPack.cs PackedGame.cs");
    let printed = run_program(&dir, "mono", "game.exe");
    let count = pack.entries.len();
    let start = format!(
        "{count} levels, seed {}\none 3x2 piece\nbusy 6x6 piece\nflag 3x3 easy\nr6u683rr 7x7 hole\n",
        u64::MAX
    );
    assert_eq!((printed.matches(&start).count(), printed.lines().count()), (2, 2 * count + 5), "{printed}");
    assert!(printed.ends_with("\n9007199254740993\n2\nswap link 2 walker 4 2\n"), "{printed}");
}
