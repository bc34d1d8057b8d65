//! End to end, through the binary.

mod audit;
mod boards;
mod bots;
mod calibrate;
mod cases;
mod check;
mod diff;
mod elements;
mod export;
#[cfg(unix)]
mod external_bot;
mod formats;
mod game_config;
mod generate;
mod import;
mod inputs;
mod letter_case;
mod manual;
mod nonograms;
mod pack;
mod play;
mod playtest;
mod replay;
mod results;
mod rules_files;
mod samples;
mod settings;
mod shared;
mod sim;
mod start;
mod table;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Its only legal move, c1-c2, removes three red pieces and wins.
const ONE_MOVE: &str = r#"Match3(
    format: 1,
    rules: "plain",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1},
    limit: Moves(3),
    goals: [Collect(Red, 3)],
    board: [
        "r r g",
        "b y r",
    ],
    queues: {"a1": "p", "b1": "o", "c1": "w"},
)"#;

/// A level that is won on some seeds and lost on others.
const OPEN_BOARD: &str = r#"Match3(
    rules: "classic",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1},
    limit: Moves(6),
    goals: [Collect(Red, 12)],
    board: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . ."],
)"#;

/// A folder of files to run commands in, with no display, and another for their cache.
struct TestDir(TempDir, TempDir);

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl TestDir {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        Self(folder, tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cluefall"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("CLUEFALL_CACHE", self.1.path()).env("CLUEFALL_STATE", self.1.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(0), "{run:?}");
        run.stdout
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Vec<Value> {
        let output = self.output(&format!("{arguments} --json"));
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
