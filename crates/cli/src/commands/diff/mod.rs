//! `cluefall diff`: what changed between two levels, or two Rules files.

mod git;
mod history;

use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use cluefall_project::diff::{FieldChange, LevelDiff, RateChange};
use cluefall_project::format::Rate;
use cluefall_project::level::Puzzle;
use cluefall_project::measure::{MeasureOverrides, MeasureSettings};
use cluefall_project::storage::{LevelContext, LoadError, is_rules_file, load_rules_version, load_version};
use cluefall_sim::Bot;
use serde_json::{Value, json};

use self::history::Version;
use crate::args::batch::{BatchArguments, BotParser, PlayerArguments};
use crate::output::format::changed;
use crate::output::{Failure, ignore_closed_pipe, print, print_json};

const EXAMPLES: &str = "\
Examples:
  cluefall diff gate-old.ron gate.ron
  cluefall diff house-old.ron house.ron                     two Rules files
  git difftool -y -x 'cluefall diff' -- gate.ron
  git config diff.cluefall.command 'cluefall diff --git'    with `*.ron diff=cluefall` in .gitattributes

Exit status: 0 the same, 1 they differ, 2 an input could not be used. With --git it is 0, as git needs.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The earlier version of a level or a Rules file
    #[arg(allow_hyphen_values = true)]
    old: OsString,
    /// The later one
    #[arg(required_unless_present = "git", allow_hyphen_values = true)]
    new: Option<OsString>,
    #[arg(hide = true, allow_hyphen_values = true)]
    from_git: Vec<OsString>,
    /// Take the arguments that git gives a diff driver
    #[arg(long)]
    git: bool,
    /// Who plays both [default: as the later level's calibration or pack says, or greedy]
    #[arg(long, value_name = "B", value_parser = BotParser)]
    bot: Option<Bot>,
    #[command(flatten)]
    player: PlayerArguments,
    #[command(flatten)]
    batch: BatchArguments,
    /// Play no games
    #[arg(long)]
    no_sim: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn positional(&self) -> impl Iterator<Item = &OsString> {
        [&self.old].into_iter().chain(&self.new).chain(&self.from_git)
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.git {
        return git::run_as_driver(arguments);
    }
    let files: Vec<&Path> = arguments.positional().map(Path::new).collect();
    // A file's name may start with a hyphen, so clap lets a misspelt option through.
    if let Some(option) = files.iter().find(|file| file.to_string_lossy().starts_with('-') && !file.exists())
    {
        let option = option.display();
        return Err(Failure::Unusable(format!(
            "`{option}` is not an option or a file. See `cluefall diff --help`."
        )));
    }
    let [old_file, new_file] = files[..] else {
        return Err(Failure::Unusable(format!("diff compares two files, and was given {}", files.len())));
    };
    // `git difftool` gives copies of the level, and its own path in this variable.
    let base = std::env::var_os("BASE").map(PathBuf::from);
    let base = base.filter(|base| files.iter().any(|file| file.file_name() == base.file_name()));
    let level_file = base.as_deref().unwrap_or(if git::is_absent(new_file) { old_file } else { new_file });
    if git::is_absent(old_file) || git::is_absent(new_file) {
        git::FileChange::new(level_file, old_file, new_file).show(arguments)?;
        return Err(Failure::ProblemFound);
    }
    let comparison = if is_rules_file(old_file) && is_rules_file(new_file) {
        Comparison::of_rules_files([old_file, new_file], level_file).map_err(Failure::unusable)?
    } else {
        compare_levels([old_file, new_file], level_file, base.is_some(), arguments)?
    };
    ignore_closed_pipe(if arguments.json {
        print_json(&comparison.to_json(level_file))
    } else {
        comparison.print()
    })?;
    if comparison.difference.is_empty() { Ok(()) } else { Err(Failure::ProblemFound) }
}

fn compare_levels(
    files: [&Path; 2],
    level_file: &Path,
    is_in_git: bool,
    arguments: &Arguments,
) -> Result<Comparison, Failure> {
    let [old, new] = files.map(|file| load_version(file, level_file).map_err(Failure::unusable));
    let (mut old, mut new) = (old?, new?);
    let comparison = if is_in_git {
        Comparison::in_git(&mut old, &mut new, files.map(|file| Version { path: level_file, file }))
    } else {
        Comparison::new(&old, &new, level_file)
    };
    let mut comparison = comparison.map_err(Failure::unusable)?;
    comparison.measure(&old, &new, level_file, arguments)?;
    Ok(comparison)
}

/// What differs between two levels, and the games that were played on both.
#[derive(Default)]
struct Comparison {
    difference: LevelDiff,
    win_rate: Option<(RateChange, MeasureSettings)>,
    /// The working tree's files that were used in place of the versions' own, which git could not tell.
    assumed_files: Vec<String>,
}

impl Comparison {
    /// Compares two levels. `level_file` is the later one's own path, by which its Game file is found.
    fn new(old: &Puzzle, new: &Puzzle, level_file: &Path) -> Result<Self, LoadError> {
        let game = LevelContext::find(level_file)?.load_game()?.unwrap_or_default();
        Ok(Self { difference: LevelDiff::between(old, new, &game), ..Self::default() })
    }

    /// Compares two versions of the Rules file at `origin`.
    fn of_rules_files(files: [&Path; 2], origin: &Path) -> Result<Self, LoadError> {
        let [old, new] = files.map(|file| load_rules_version(file, origin));
        Ok(Self { difference: LevelDiff::between_rules(&old?, &new?), ..Self::default() })
    }

    /// Compares two versions from git, after giving each the rules that it had if those can be known.
    fn in_git(old: &mut Puzzle, new: &mut Puzzle, versions: [Version<'_>; 2]) -> Result<Self, LoadError> {
        let assumed = history::restore_rules([old, new], versions)?;
        let assumed_files = assumed.iter().map(|file| file.display().to_string()).collect();
        Ok(Self { assumed_files, ..Self::new(old, new, versions[1].path)? })
    }

    /// Plays both levels, if they are match-3 levels that differ.
    fn measure(
        &mut self,
        old: &Puzzle,
        new: &Puzzle,
        level_file: &Path,
        arguments: &Arguments,
    ) -> Result<(), Failure> {
        let is_wanted = !arguments.no_sim && !self.difference.is_empty();
        let Some((old, new)) = old.match3().zip(new.match3()).filter(|_| is_wanted) else { return Ok(()) };
        let overrides = arguments
            .player
            .apply_to(MeasureOverrides { bot: arguments.bot.clone(), ..arguments.batch.overrides() })?;
        let context = LevelContext::find(level_file).map_err(Failure::unusable)?;
        let settings = MeasureSettings::of_level(&context, &overrides).map_err(Failure::unusable)?;
        let rates = arguments
            .batch
            .pool()?
            .install(|| RateChange::measure(old, new, settings.batch(), &AtomicBool::new(false)))
            .map_err(Failure::unusable)?;
        self.win_rate = rates.map(|rates| (rates, settings));
        Ok(())
    }

    fn print(&self) -> io::Result<()> {
        let fields = self.difference.fields.iter().map(|it| changed(&it.part, &it.old, &it.new));
        let cells =
            self.difference.cells.iter().map(|it| changed(self.difference.cell_label(it), &it.old, &it.new));
        let win_rate =
            self.win_rate.as_ref().map(|(rates, settings)| rate_text(*rates, settings, &self.assumed_files));
        fields.chain(cells).chain(win_rate).try_for_each(print)
    }

    fn to_json(&self, file: &Path) -> Value {
        let win_rate = self.win_rate.as_ref().map(|(rates, settings)| {
            let batch = settings.batch();
            let RateChange { old, new, change, is_approximate, .. } = *rates;
            json!({"bot": batch.bot.name(), "skill": batch.skill, "runs": batch.runs, "seed": batch.seed,
                   "calibrated": settings.calibration().is_some(), "old": old.rate, "new": new.rate,
                   "change": change.difference, "interval": change.interval, "clear": change.is_significant(),
                   "approximate": is_approximate, "assumed_files": self.assumed_files})
        });
        json!({
            "file": file.display().to_string(),
            "same": self.difference.is_empty(),
            "fields": listed("field", &self.difference.fields),
            "cells": listed("cell", &self.difference.cells),
            "win_rate": win_rate,
        })
    }
}

fn listed(key: &str, changes: &[FieldChange<impl Display>]) -> Value {
    changes
        .iter()
        .map(|it| json!({key: it.part.to_string(), "board_index": it.board, "old": it.old, "new": it.new}))
        .collect()
}

fn rate_text(rates: RateChange, settings: &MeasureSettings, assumed_files: &[String]) -> String {
    let condition = if assumed_files.is_empty() {
        String::new()
    } else {
        format!(" if both had the working tree's {} (their own may differ)", assumed_files.join(" and "))
    };
    let RateChange { old, new, change, is_approximate, .. } = rates;
    let verdict = rates.verdict();
    let [points, low, high] =
        [change.difference, change.interval.0, change.interval.1].map(|share| share * 100.0);
    format!(
        "win rate{condition}: {} -> {}, {verdict}: {points:+.1} points (95%: {low:+.1} to {high:+.1}; {settings}{})",
        Rate::from(old).marked(is_approximate),
        Rate::from(new).marked(is_approximate),
        if is_approximate { "; approximate" } else { "" },
    )
}
