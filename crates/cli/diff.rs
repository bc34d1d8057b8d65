//! `cluefall diff`: what changed between two levels.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use cluefall_project::disk::load_version;
use cluefall_project::studio::Studio;
use cluefall_project::{Alteration, Difference, Puzzle, RateChange};
use cluefall_sim::Bot;
use serde_json::{Value, json};

use crate::batch::{BatchArguments, bot_parser};
use crate::output::{Failure, ignore_closed_pipe, print, print_json, tell};
use crate::words::{changed, rate};

const EXAMPLES: &str = "\
Examples:
  cluefall diff gate-old.ron gate.ron
  git difftool -y -x 'cluefall diff' -- gate.ron
  git config diff.cluefall.command 'cluefall diff --git'    with `*.ron diff=cluefall` in .gitattributes

Exit status: 0 the same, 1 they differ, 2 an input could not be used. With --git it is 0, as git needs.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The earlier version of a level
    old: OsString,
    /// The later one
    #[arg(required_unless_present = "git")]
    new: Option<OsString>,
    #[arg(hide = true, requires = "git", allow_hyphen_values = true)]
    from_git: Vec<OsString>,
    /// Take the arguments that git gives a diff driver
    #[arg(long)]
    git: bool,
    /// Who plays both
    #[arg(long, default_value = "greedy", ignore_case = true, value_parser = bot_parser())]
    bot: Bot,
    #[command(flatten)]
    batch: BatchArguments,
    /// Play no games
    #[arg(long)]
    no_sim: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (first, second) =
        (Path::new(&arguments.old), Path::new(arguments.new.as_deref().unwrap_or_default()));
    if arguments.git {
        return run_for_git(first, second, arguments);
    }
    // `git difftool` gives copies of the level, and its own path in this variable.
    let home = std::env::var_os("BASE").filter(|base| Path::new(base).file_name() == second.file_name());
    let home = home.as_deref().map_or(second, Path::new);
    let [old, new] = [first, second].map(|path| load_version(path, home).map_err(Failure::unusable));
    if compare(&old?, &new?, home, arguments)? { Err(Failure::ProblemFound) } else { Ok(()) }
}

/// Git gives the path alone for a conflict. Else it gives each side's file, hash and mode, and any new path.
fn run_for_git(path: &Path, old_file: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let [_, _, new_file, _, _, renamed @ ..] = &arguments.from_git[..] else {
        return Ok(print(format_args!("{} is not merged", path.display()))?);
    };
    let home = renamed.first().map_or(path, Path::new);
    if !arguments.json {
        let renamed = if home == path { String::new() } else { format!(" -> {}", home.display()) };
        print(format_args!("diff --cluefall {}{renamed}", path.display()))?;
    }
    if let [Ok(old), Ok(new)] = [old_file, Path::new(new_file)].map(|file| load_version(file, home)) {
        return compare(&old, &new, home, arguments).map(drop);
    }
    // A new, deleted or broken level, or a RON file of another kind.
    let mut lines = Command::new("git");
    lines
        .args(["--no-pager", "diff", "--no-index", "--no-ext-diff", "--"])
        .arg(old_file)
        .arg(new_file)
        .stdin(Stdio::null());
    lines.status().map(drop).map_err(|error| Failure::Unusable(format!("git cannot be run: {error}")))
}

/// Prints the differences, and says whether there are any.
fn compare(old: &Puzzle, new: &Puzzle, home: &Path, arguments: &Arguments) -> Result<bool, Failure> {
    let studio = Studio::of_level(home).unwrap_or_else(|error| {
        tell(error);
        None
    });
    let difference =
        Difference::between(old, new, &studio.map(|studio| studio.game().clone()).unwrap_or_default());
    let batch = arguments.batch.batch(arguments.bot);
    let measured =
        match old.match3().zip(new.match3()).filter(|_| !arguments.no_sim && !difference.is_empty()) {
            Some((old, new)) => (arguments.batch.pool()?)
                .install(|| RateChange::measure(old, new, &batch, &AtomicBool::new(false)))
                .map_err(Failure::unusable)?,
            None => None,
        };
    let printed = if arguments.json {
        let win_rate = measured.map(|RateChange { old, new, change, is_approximate, .. }| {
            json!({"bot": batch.bot.name(), "runs": batch.runs, "seed": batch.seed, "old": old, "new": new,
                   "change": change.difference, "interval": change.interval, "clear": change.is_clear(),
                   "approximate": is_approximate})
        });
        let (fields, cells) = (listed("field", &difference.fields), listed("cell", &difference.cells));
        let (file, same) = (home.display().to_string(), difference.is_empty());
        print_json(
            &json!({"file": file, "same": same, "fields": fields, "cells": cells, "win_rate": win_rate}),
        )
    } else {
        let fields = difference.fields.iter().map(|it| changed(&it.part, &it.old, &it.new));
        let cells = difference.cells.iter().map(|it| changed(it.part, &it.old, &it.new));
        fields.chain(cells).chain(measured.map(|it| rate_text(it, batch.bot))).try_for_each(print)
    };
    ignore_closed_pipe(printed)?;
    Ok(!difference.is_empty())
}

fn listed(key: &str, alterations: &[Alteration<impl Display>]) -> Value {
    alterations.iter().map(|it| json!({key: it.part.to_string(), "old": it.old, "new": it.new})).collect()
}

fn rate_text(rates: RateChange, bot: Bot) -> String {
    let RateChange { old, new, change, is_approximate, .. } = rates;
    let verdict = rates.verdict();
    let [points, low, high] =
        [change.difference, change.interval.0, change.interval.1].map(|share| share * 100.0);
    format!(
        "win rate: {} -> {}, {verdict}: {points:+.1} points (95%: {low:+.1} to {high:+.1}; {bot}, {} paired runs{})",
        rate(old, is_approximate),
        rate(new, is_approximate),
        change.pairs,
        if is_approximate { "; approximate" } else { "" },
    )
}
