//! The commands that the manual and `--help` show.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::TestDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_command_has_examples_in_its_help_a_place_in_the_manual_and_a_completion() {
    let dir = TestDir::with(&[]);
    let help = dir.output("--help");
    let script = dir.output("completions bash");
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
    assert!(names.len() >= 10, "{help}");
    let manual = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for name in names {
        assert!(dir.output(&format!("{name} --help")).contains(&format!("  cluefall {name} ")), "{name}");
        assert!(manual.contains(&format!("| `cluefall {name} ")), "{name}");
        assert!(script.contains(&format!("cluefall,{name})")), "{name}");
    }
}

#[test]
fn the_powershell_completion_can_stand_anywhere_in_a_profile() {
    let dir = TestDir::with(&[]);
    let script = dir.output("completions powershell");
    assert!(script.contains("Register-ArgumentCompleter") && !script.contains("using namespace"));
    for short_name in ["[CompletionResult", "[StringConstant"] {
        assert!(!script.contains(short_name), "{short_name}");
    }
    assert!(!dir.output("completions --help").contains(">> $PROFILE"));
}

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let files = docs
        .filter(|path| path.is_file())
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root().join(name)));
    files.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn the_games_in_the_manual_are_the_examples_and_have_at_most_30_lines() {
    let read = |path| fs::read_to_string(root().join(path)).unwrap();
    let manual = read("docs/games.md");
    let examples = [
        "sdk/unity/Samples~/Minimal/Minimal.cs",
        "sdk/js/game.html",
        "sdk/c/game.c",
        "crates/runtime/examples/game.rs",
    ];
    for path in examples {
        assert!(manual.contains(&read(path)) && read(path).lines().count() <= 30, "{path}");
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = fs::read_to_string(&target).unwrap_or_default();
            let has_place =
                place.is_empty() || text.lines().any(|line| line.starts_with('#') && anchor(line) == place);
            broken.extend((!target.exists() || !has_place).then(|| format!("{}: {link}", page.display())));
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// Each page's commands run in order, in a copy of the samples. A command that finds a problem may exit with 1
/// only where its comment says so.
#[test]
#[cfg(unix)]
#[ignore = "it plays some hundred thousand games"]
fn the_commands_in_the_manual_run() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_cluefall")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    let mut failures = Vec::new();
    for (page, text) in pages() {
        let players = text.split_once("```csv\n").and_then(|(_, rest)| rest.split_once("```"));
        let dir = TestDir::with(&[("players.csv", players.unwrap_or_default().0)]);
        let copied = Command::new("cp")
            .arg("-R")
            .args(["levels", "assets"])
            .arg(dir.0.path())
            .current_dir(root())
            .status();
        assert!(copied.unwrap().success());
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| Some(rest.split_once("```")?.0));
        for line in blocks.flat_map(str::lines).filter(|line| line.starts_with("cluefall ")) {
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).current_dir(dir.0.path()).env("PATH", &path).env("HOME", dir.0.path());
            let output = shell.env_remove("DISPLAY").env_remove("XDG_CACHE_HOME").output().unwrap();
            count += 1;
            if output.status.code() != Some(line.contains("exits with 1").into()) {
                failures.push(format!(
                    "{}: {line}: {}",
                    page.display(),
                    String::from_utf8_lossy(&output.stderr)
                ));
            }
        }
    }
    assert!(failures.is_empty() && count > 20, "{count} commands: {failures:#?}");
}
