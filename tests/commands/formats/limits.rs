//! Input past a limit is refused, and the message names that limit.

use std::fs::{self, File};

use super::{assert_none, copy_into, text_of};

const MIB: usize = 1 << 20;

/// Each case is a sample, the bytes to put in its place, a command, and words of the refusal.
#[track_caller]
fn check(cases: Vec<(&str, Vec<u8>, &str, &str)>) {
    let (dir, folder) = copy_into("");
    let mut failures = Vec::new();
    for (file, bytes, command, words) in cases {
        let clean = fs::read(folder.join(file)).unwrap();
        fs::write(folder.join(file), bytes).unwrap();
        let run = dir.run(&command.replace("{}", file));
        let is_refused = run.status == Some(2) && run.stderr.contains(words) && run.stderr.len() < 2000;
        failures.extend((!is_refused).then(|| format!("{file}, {words}: {:.500}", format!("{run:?}"))));
        fs::write(folder.join(file), clean).unwrap();
    }
    assert_none(&failures);
}

const IMPORT: &str = "import grids --game game.ron --out out";

#[test]
fn the_size_of_a_file() {
    for (mebibytes, command, files) in [
        (1, "check {}", &["gate.ron", "boat.ron", "house.ron", "calibration.ron", "game.ron"][..]),
        (1, IMPORT, &["grids/bay.csv"]),
        (8, "check {}", &["boat.non", "boat.xml", "boat.g", "stairs.nin", "stairs.mk", "stairs.txt"]),
        (16, "table pack.ron --from {}", &["edited.csv"]),
        (16, IMPORT, &["grids/levels.csv"]),
        (32, "check {}", &["gate.json", "replay.ron", "boat.png", "boat.jpg"]),
        (64, "audit {}", &["audit.log"]),
        (512, "check {}", &["pack.ron", "export.json"]),
    ] {
        for file in files {
            let (dir, folder) = copy_into("");
            let grown = File::options().write(true).open(folder.join(file)).unwrap();
            grown.set_len((mebibytes * MIB + 1) as u64).unwrap();
            let run = dir.run(&command.replace("{}", file));
            let is_named =
                run.stderr.contains(file) && run.stderr.contains(&format!("limit of {mebibytes} MiB"));
            assert!(run.status == Some(2) && is_named, "{file}: {run:?}");
        }
    }
}

fn with(
    file: &'static str,
    old: &str,
    new: &str,
    words: &'static str,
) -> (&'static str, Vec<u8>, &'static str, &'static str) {
    assert!(text_of(file).contains(old), "{file} has no {old}");
    let command = match file {
        "audit.log" => "audit {}",
        "attempts.csv" => "calibrate {}",
        "grids/bay.csv" | "grids/levels.csv" => IMPORT,
        _ => "check {}",
    };
    (file, text_of(file).replacen(old, new, 1).into(), command, words)
}

#[test]
fn nesting() {
    let lists = "[".repeat(500_000);
    let objects = "{\"a\":".repeat(500_000);
    let ron = ["gate.ron", "boat.ron", "house.ron", "replay.ron", "calibration.ron", "game.ron", "pack.ron"];
    let mut cases =
        Vec::from(ron.map(|file| with(file, "format: 1", &format!("format: {lists}"), "16 deep")));
    cases.extend([
        with("export.ron", "format: 1", &format!("format: {}", lists.repeat(4)), "16 deep"),
        with("gate.json", "[1000", &lists, "expected a whole number"),
        with("export.json", "\"First\"", &objects, "expected a string"),
        with("boat.xml", "<source>", &"<a>".repeat(500_000), "32 deep"),
    ]);
    check(cases);
}

#[test]
fn the_size_of_a_board() {
    check(vec![
        with("gate.ron", "board: [", &format!("board: [{}", "\".\",".repeat(10_000)), "16 x 16"),
        with("boat.ron", "picture: [", &format!("picture: [{}", "\".\",".repeat(10_000)), "1 to 200"),
        with("gate.json", "\"width\": 7", "\"width\": 255", "255 x 7"),
        with("audit.log", "b y 7\n", &"b y 7\n".repeat(100_000), "more than 16 rows"),
        with("grids/bay.csv", "0,2,3\n", &"0\n".repeat(400_000), "16 x 16"),
        with("grids/bay.csv", "0,2,3", &"0,".repeat(400_000), "16 x 16"),
        with("boat.non", "width 5", "width 4000000000", "1 to 200"),
        with("boat.xml", "|.....|", &"|.....|".repeat(100_000), "1 to 200"),
        with("boat.g", "\n\n", &"\n".repeat(90_000), "1 to 200"),
        with("stairs.nin", "4 4", "4 201", "1 to 200"),
        with("stairs.mk", "4 4", "201 4", "1 to 200"),
        with("stairs.txt", "4x4", "65536x65536", "1 to 200"),
    ]);
}

#[test]
fn lines_columns_and_tags() {
    check(vec![
        with("grids/levels.csv", "\n", &"\na".repeat(4 * MIB), "limit of 250000"),
        with("attempts.csv", "wins", &",a".repeat(4 * MIB), "line is longer than the limit of 1 MiB"),
        with("attempts.csv", "wins", &format!("wins{}", ",a".repeat(1000)), "limit of 1000"),
        with("boat.g", "\n\n", &"\n".repeat(7 * MIB), "limit of 100000"),
        with("stairs.nin", "1 2", &"1 ".repeat(3 * MIB), "line is longer than the limit of 1 MiB"),
        with("boat.xml", "<source>", &"<a/>".repeat(MIB), "1000000 tags"),
    ]);
}

#[test]
fn the_size_of_a_picture_is_taken_from_its_header() {
    let [mut png, mut jpeg] =
        ["boat.png", "boat.jpg"].map(|file| fs::read(super::released().join(file)).unwrap());
    png[16..24].copy_from_slice([60_000_u32.to_be_bytes(); 2].as_flattened());
    let sum = super::crc(&png[12..29]);
    png[29..33].copy_from_slice(&sum.to_be_bytes());
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice([60_000_u16.to_be_bytes(); 2].as_flattened());
    let (dir, folder) = copy_into("");
    fs::write(folder.join("boat.png"), &png).unwrap();
    assert!(dir.output("check game.ron").contains("up to 4096 pixels a side"));
    let words = "is 60000 x 60000, and the limit is 50 million pixels";
    check(vec![("boat.png", png, "check {}", words), ("boat.jpg", jpeg, "check {}", words)]);
}

#[test]
fn runs_and_moves() {
    check(vec![
        with("pack.ron", "runs: 20", "runs: 1000000001", "1 to 1000000000"),
        with("export.json", "\"runs\": 20", "\"runs\": 1000000001", "1 to 1000000000"),
        with("gate.ron", "Moves(14)", "Moves(100001)", "100000"),
        ("gate.ron", text_of("gate.ron").into(), "sim {} --runs 1000000001", "1000000000"),
    ]);
}

/// Opening a named pipe would wait for ever.
#[test]
#[cfg(unix)]
fn a_pipe_a_device_or_the_file_itself_is_never_followed() {
    let (dir, folder) = copy_into("");
    let pipes = ["pipe.ron", "pipe.json", "pipe.xml", "pipe.png", "pipe.csv", "pipe.log"];
    assert!(
        std::process::Command::new("mkfifo").args(pipes).current_dir(&folder).status().unwrap().success()
    );
    let says = |command: &str, words: &str| {
        let run = dir.run(command);
        assert!(format!("{}{}", run.stdout, run.stderr).contains(words), "{command}: {run:?}");
    };
    let refusal = "a device or a pipe";
    for command in ["check", "sim", "solve", "play", "audit", "calibrate", "table"] {
        pipes.iter().for_each(|pipe| says(&format!("{command} {pipe}"), refusal));
    }
    for (file, command, named, itself) in [
        ("pack.ron", "check", "gate.ron", "is a Pack file"),
        ("pack.ron", "check", "game.ron", "is a Pack file"),
        ("split/pack.json", "check", "k3x9q2mf.json", "is a pack"),
        ("gate.ron", "check", "house.ron", "is a Match3 file"),
        ("game.ron", "check", "boat.png", "not a PNG"),
        ("audit.log", "audit", "gate.ron", "not a Match3 file"),
    ] {
        let [pipe, own] = ["pipe.ron", file].map(|name| folder.join(name).display().to_string());
        for (other, words) in [(&*pipe, refusal), ("/dev/zero", refusal), (&own, itself)] {
            dir.put(file, &text_of(file).replacen(named, other, 1));
            says(&format!("{command} {file}"), words);
        }
        dir.put(file, &text_of(file));
    }
    let doctype = "<!DOCTYPE puzzleset SYSTEM \"pipe.xml\"><puzzleset>";
    dir.put("boat.xml", &text_of("boat.xml").replace("<puzzleset>", doctype));
    says("solve boat.xml", "unique");
}
