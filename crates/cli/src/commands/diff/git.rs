//! `cluefall diff` as git calls it: as a diff driver, and from `git difftool`.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io};

use cluefall_project::diff::LevelDiff;
use cluefall_project::storage::load_version;
use serde_json::json;

use super::history::Version;
use super::{Arguments, Comparison};
use crate::output::{Failure, ignore_closed_pipe, print, print_json, print_message};

/// Whether this is git's name for the missing side of a new or deleted file.
pub(super) fn is_absent(file: &Path) -> bool {
    file == Path::new("/dev/null") || cfg!(windows) && file == Path::new("nul")
}

/// Runs as git's diff driver. For a conflict git passes only the path; otherwise it adds each side's file, hash and
/// mode, and any new path.
pub(super) fn run_as_driver(arguments: &Arguments) -> Result<(), Failure> {
    let given: Vec<&OsString> = arguments.positional().collect();
    let change = match given[..] {
        [path] => return Ok(print_unmerged(Path::new(path), arguments.json)?),
        [old_path, old_file, _, old_mode, new_file, _, new_mode, ref renamed @ ..] => FileChange {
            old_path: Path::new(old_path),
            path: Path::new(renamed.first().copied().unwrap_or(old_path)),
            old_file: Path::new(old_file),
            new_file: Path::new(new_file),
            old_mode,
            new_mode,
        },
        _ => {
            return Err(Failure::unusable(
                "--git takes the arguments that git gives: leave it out for two files",
            ));
        }
    };
    // Git prefers a driver to the program that `git difftool` puts in this variable.
    if env::var_os("GIT_EXTERNAL_DIFF").is_some_and(|program| program == "git-difftool--helper") {
        let status = Command::new("git").arg("difftool--helper").args(given).status().map_err(no_git)?;
        return if status.success() { Ok(()) } else { Err(Failure::ProblemFound) };
    }
    change.show(arguments)
}

fn print_unmerged(path: &Path, is_json: bool) -> io::Result<()> {
    let file = path.display().to_string();
    if is_json {
        print_json(&json!({"file": file, "same": false, "unmerged": true}))
    } else {
        print(format_args!("{file} is not merged"))
    }
}

/// Two versions of a file, which need not be levels.
pub(super) struct FileChange<'a> {
    old_path: &'a Path,
    /// Where the later version belongs in the working tree.
    path: &'a Path,
    old_file: &'a Path,
    new_file: &'a Path,
    old_mode: &'a OsStr,
    new_mode: &'a OsStr,
}

impl<'a> FileChange<'a> {
    /// A change as `git difftool` gives it, with no modes and no earlier path.
    pub(super) fn new(path: &'a Path, old_file: &'a Path, new_file: &'a Path) -> Self {
        Self { old_path: path, path, old_file, new_file, old_mode: OsStr::new(""), new_mode: OsStr::new("") }
    }

    /// Prints what changed in the level or the rules, and the changed lines if that does not cover everything.
    pub(super) fn show(&self, arguments: &Arguments) -> Result<(), Failure> {
        let of_rules =
            || Comparison::of_rules_files([self.old_file, self.new_file], self.path).unwrap_or_default();
        let (comparison, needs_lines) = self.compare_levels(arguments).unwrap_or_else(|| (of_rules(), true));
        let lines = if needs_lines { self.changed_lines(arguments.json)? } else { String::new() };
        let printed = if arguments.json {
            self.print_json(&comparison, &lines)
        } else {
            self.print(&comparison, &lines)
        };
        Ok(ignore_closed_pipe(printed)?)
    }

    /// Compares the two sides if both are levels, and says whether their lines show more.
    ///
    /// Errors are only printed, since a failure would stop git before the other files.
    fn compare_levels(&self, arguments: &Arguments) -> Option<(Comparison, bool)> {
        let mut old = load_version(self.old_file, self.path).ok()?;
        let mut new = load_version(self.new_file, self.path).ok()?;
        let versions = [
            Version { path: self.old_path, file: self.old_file },
            Version { path: self.path, file: self.new_file },
        ];
        let mut comparison = Comparison::in_git(&mut old, &mut new, versions).map_err(print_message).ok()?;
        if let Err(Failure::Unusable(reason)) = comparison.measure(&old, &new, self.path, arguments) {
            print_message(format_args!("{}: no win rate: {reason}", self.path.display()));
        }
        let has_same_comments =
            LevelDiff::has_same_comments(self.old_file, self.new_file, &new).unwrap_or(false);
        let needs_lines = comparison.difference.is_empty() || !has_same_comments;
        Some((comparison, needs_lines))
    }

    /// The two modes, if the file is on both sides and they differ.
    fn modes(&self) -> Option<[String; 2]> {
        let is_changed =
            self.old_mode != self.new_mode && !is_absent(self.old_file) && !is_absent(self.new_file);
        is_changed.then(|| [self.old_mode, self.new_mode].map(|mode| mode.display().to_string()))
    }

    fn print(&self, comparison: &Comparison, lines: &str) -> io::Result<()> {
        let renamed =
            if self.old_path == self.path { String::new() } else { format!(" -> {}", self.path.display()) };
        print(format_args!("diff --cluefall {}{renamed}", self.old_path.display()))?;
        if is_absent(self.old_file) {
            print("new file")?;
        } else if is_absent(self.new_file) {
            print("deleted file")?;
        } else if let Some([old, new]) = self.modes() {
            print(format_args!("mode: {old} -> {new}"))?;
        }
        comparison.print()?;
        lines.split_terminator('\n').try_for_each(print)
    }

    fn print_json(&self, comparison: &Comparison, lines: &str) -> io::Result<()> {
        let mut report = comparison.to_json(self.path);
        let modes = self.modes();
        let has_both_sides = !is_absent(self.old_file) && !is_absent(self.new_file);
        report["same"] =
            json!(comparison.difference.is_empty() && lines.is_empty() && modes.is_none() && has_both_sides);
        report["mode"] = json!(modes.map(|[old, new]| json!({"old": old, "new": new})));
        report["lines"] = json!(lines);
        print_json(&report)
    }

    /// Git's own comparison of the lines, without its heading, which names temporary files.
    fn changed_lines(&self, is_plain: bool) -> Result<String, Failure> {
        let mut git = Command::new("git");
        git.args(["diff", "--no-index", "--no-ext-diff"]).args(is_plain.then_some("--no-color")).arg("--");
        git.arg(self.old_file).arg(self.new_file).stdin(Stdio::null()).stderr(Stdio::inherit());
        let output = git.output().map_err(no_git)?;
        let text = String::from_utf8_lossy(&output.stdout);
        if text.contains("\nBinary files ") {
            return Ok("binary files differ\n".into());
        }
        Ok(text.split_inclusive('\n').skip_while(|line| !line.contains("@@ -")).collect())
    }
}

fn no_git(error: io::Error) -> Failure {
    Failure::Unusable(format!("git cannot be run: {error}"))
}
