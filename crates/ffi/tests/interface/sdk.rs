//! Runs the programs of the SDK in `CLUEFALL_SDK`, which `scripts/sdk.sh` has built.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::cases::{self, Case};
use crate::{repository, transcript};

pub(crate) fn sdk(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("CLUEFALL_SDK").expect("CLUEFALL_SDK names the folder of scripts/sdk.sh"))
        .join(path)
}

fn output(command: &mut Command) -> Output {
    command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

/// Runs a command that must succeed, and returns what it printed.
pub(crate) fn run(command: &mut Command) -> String {
    let output = output(command);
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub(crate) fn with(program: &str, first: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.arg(first);
    command
}

/// Writes each case's level into a new folder, with `cases.txt`, which has `FILE SEED FEEDBACK MOVE...` for each.
pub(crate) fn write_cases(cases: &[Case]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut list = String::new();
    for Case { name, json, seed, feedback, moves, .. } in cases {
        fs::write(folder.path().join(format!("{name}.json")), json).unwrap();
        list += format!("{name}.json {seed} {feedback} {}", moves.join(" ")).trim_end();
        list.push('\n');
    }
    fs::write(folder.path().join("cases.txt"), list).unwrap();
    folder
}

/// Checks that a program, which reads `cases.txt` in its working folder, writes the transcript of the cases.
pub(crate) fn assert_conforms(cases: &[Case], mut program: Command) {
    let folder = write_cases(cases);
    let given = run(program.current_dir(folder.path()));
    let expected = transcript::of(cases);
    for (number, (given, expected)) in (1..).zip(given.lines().zip(expected.lines())) {
        assert_eq!(given, expected, "line {number}");
    }
    assert!(given == expected, "the transcripts have {} and {} bytes", given.len(), expected.len());
}

/// Compiles a program of `sdk/conformance` against the shared library.
fn compile_c(name: &str, folder: &TempDir) -> PathBuf {
    let program = folder.path().join(name);
    let library = sdk("c").display().to_string();
    run(with("cc", repository(&format!("sdk/conformance/{name}.c")))
        .args(["-std=c99", "-g", "-O1", "-Wall", "-Wextra", "-pedantic", "-Werror"])
        .args([format!("-I{library}"), format!("-L{library}"), format!("-Wl,-rpath,{library}")])
        .args(["-lcluefall_ffi", "-lm", "-o"])
        .arg(&program));
    program
}

fn under_valgrind(program: &Path) -> Command {
    let mut command = Command::new("valgrind");
    command.args([
        "--quiet",
        "--error-exitcode=1",
        "--leak-check=full",
        "--errors-for-leak-kinds=definite,indirect",
    ]);
    command.arg(program);
    command
}

/// One case of each input, with boosters, boards and a nonogram among them.
pub(crate) fn few_cases() -> Vec<Case> {
    let names = ["replay-boosters", "replay-boards", "replay-collapse", "replay-link", "boat-3"];
    let cases: Vec<Case> = cases::all().into_iter().filter(|case| names.contains(&&*case.name)).collect();
    assert_eq!(cases.len(), names.len());
    cases
}

#[test]
#[ignore = "needs the SDK"]
fn c_conforms() {
    let folder = TempDir::new().unwrap();
    assert_conforms(&cases::all(), Command::new(compile_c("transcript", &folder)));
}

#[test]
#[ignore = "needs the SDK and valgrind"]
fn c_games_make_no_memory_error_and_leak_nothing() {
    let folder = TempDir::new().unwrap();
    assert_conforms(&few_cases(), under_valgrind(&compile_c("transcript", &folder)));
}

#[test]
#[ignore = "needs the SDK and valgrind"]
fn each_misuse_in_c_gives_a_code_and_a_message() {
    let folder = write_cases(&few_cases());
    let printed = run(under_valgrind(&compile_c("misuse", &folder))
        .current_dir(folder.path())
        .args(["replay-boosters.json", "boat-3.json"]));
    assert!(printed.ends_with("checks passed\n"), "{printed}");
}

#[test]
#[ignore = "needs the SDK"]
fn each_example_prints_the_score_and_the_outcome_or_an_error() {
    let cases = few_cases();
    let folder = write_cases(&cases);
    fs::write(folder.path().join("cut.json"), &cases[0].json[..500]).unwrap();
    let examples: [fn() -> Command; 3] = [
        || Command::new(sdk("c/play")),
        || with("mono", sdk("csharp/play.exe")),
        || with("node", sdk("js/play.mjs")),
    ];
    for example in examples {
        for case in &cases {
            let mut game = cluefall_runtime::Level::read(&case.json).unwrap().start(case.seed).unwrap();
            case.moves.iter().for_each(|chosen| _ = game.play(chosen).unwrap());
            let arguments = [format!("{}.json", case.name), case.seed.to_string()];
            let printed = run(example().current_dir(folder.path()).args(arguments).args(&case.moves));
            assert_eq!(
                printed,
                format!("{{\"score\":{},\"outcome\":\"{}\"}}\n", game.score(), game.outcome())
            );
        }
        let mistakes = [
            ("cut.json 0", "ends too soon"),
            ("missing.json 0", "missing.json"),
            ("boat-3.json -1", "seed"),
            ("boat-3.json 18446744073709551616", "seed"),
            ("replay-link.json 0 up", "`up` is not a move"),
            ("", "LEVEL.json SEED"),
        ];
        for (arguments, cause) in mistakes {
            let failed = output(example().current_dir(folder.path()).args(arguments.split_whitespace()));
            let message = String::from_utf8_lossy(&failed.stderr);
            assert!(failed.status.code() == Some(2) && message.contains(cause), "{arguments}: {message}");
        }
    }
}

#[test]
#[ignore = "needs the SDK"]
fn the_c_game_can_be_played_to_its_end() {
    let mut game = cluefall_runtime::Level::read(&few_cases()[0].json).unwrap().start(7).unwrap();
    while let cluefall_runtime::Game::Match3(game) = &mut game
        && let Some(hint) = game.hint()
    {
        game.play(&hint);
    }
    let folder = TempDir::new().unwrap();
    let moves = cluefall_files::read_save(&game.save()).unwrap().moves;
    fs::write(folder.path().join("pack.json"), &few_cases()[0].json).unwrap();
    fs::write(folder.path().join("moves"), format!("nonsense {}", moves.join("\n"))).unwrap();
    let program = folder.path().join("game");
    let arguments = ["-Wall", "-Wextra", "-Werror", "libcluefall_ffi.a", "-lm", "-lpthread", "-ldl", "-o"];
    run(with("cc", "game.c").current_dir(sdk("c")).args(arguments).arg(&program));
    let input = fs::File::open(folder.path().join("moves")).unwrap();
    let printed = run(Command::new(program).current_dir(folder.path()).stdin(input));
    assert_eq!(printed.matches("Your move").count(), moves.len() + 1);
    assert_eq!(printed.ends_with("Won!\n"), game.outcome().to_string() == "won", "{printed}");
}
