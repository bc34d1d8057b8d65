//! The `cluefall` command: arguments and printing, with no logic of its own.

mod args;
mod commands;
mod interruption;
mod output;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use cluefall_project::level::Sample;

use commands::{
    audit, calibrate, check, completions, convert, diff, editor, export, generate, import, play, progression,
    results, rules, sim, solve, table, train,
};
use output::Failure;

const EXAMPLES: &str = "\
Examples:
  cluefall                          open the editor
  cluefall gate.ron                 open a level in it
  cluefall play gate.ron c4-d4      show the position after a swap
  cluefall sim levels --runs 5000   measure every level in a folder
  cluefall check levels             find their problems
  cluefall audit Player.log         check another game against the rules
  cluefall solve dancer.non         prove a nonogram unique
  cluefall convert heart.ron a.svg  a nonogram to print
  cluefall export levels --out a.zip  a pack for a game to load

Exit status: 0 done, 1 a check found a problem, 2 the arguments or an input could not be used.";

/// A level editor and simulator for match-3 and nonogram puzzles.
///
/// With no command it opens the editor. The commands need no display.
#[derive(Parser)]
#[command(name = "cluefall", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    /// A level, a replay or a log to open in the editor
    file: Option<PathBuf>,
    /// Caught only to say that the word before it, taken for a file, is no command.
    #[arg(hide = true, trailing_var_arg = true)]
    surplus: Vec<OsString>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play some moves, and show the position after each
    Play(play::Arguments),
    /// Let a bot play levels many times, and show how often it wins
    Sim(sim::Arguments),
    /// Show how people did in a playtest, beside the bot
    Results(results::Arguments),
    /// Fit the bots' results to real players' wins, and show how well that predicts them
    Calibrate(calibrate::Arguments),
    /// Show the attempts that weak, middling and strong players need for a pack, and where they stall
    Progression(progression::Arguments),
    /// Tune a bot on a pack by self-play, or fit one to people's moves
    Train(train::Arguments),
    /// Make levels that measure as hard as you ask, or tune one
    Generate(generate::Arguments),
    /// Find the problems in levels and packs, each with its cell and how to fix it
    Check(check::Arguments),
    /// Find where another game's log departs from the rules, and the likely cause
    Audit(audit::Arguments),
    /// Solve nonograms, grade them, and prove them unique or not
    Solve(solve::Arguments),
    /// Write a level in another format, or make a nonogram of a picture
    Convert(convert::Arguments),
    /// Write a pack as a game loads it, or as a report
    Export(export::Arguments),
    /// Make a pack from CSV grids in a game's own ids, or from an export
    Import(import::Arguments),
    /// Write a pack's levels as the rows of a CSV file, or take changes from one
    Table(table::Arguments),
    /// Show what changed between two levels or Rules files, and what that does to the win rate
    Diff(diff::Arguments),
    /// Show what a rule set or the library holds, and what each element does
    Rules(rules::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(completions::Arguments),
}

/// Runs the command that the process was started with. The editor offers the `samples`.
pub fn run(samples: &'static [Sample]) -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.command.is_some() {
        interruption::defer_during_saves();
    }
    output::finish(match arguments.command {
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Sim(arguments)) => sim::run(&arguments),
        Some(Command::Results(arguments)) => results::run(&arguments),
        Some(Command::Calibrate(arguments)) => calibrate::run(&arguments),
        Some(Command::Progression(arguments)) => progression::run(&arguments),
        Some(Command::Train(arguments)) => train::run(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Audit(arguments)) => audit::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Arguments::command()),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Table(arguments)) => table::run(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Rules(arguments)) => rules::run(&arguments),
        None if arguments.surplus.is_empty() => editor::run(arguments.file, samples),
        None => Err(Failure::Unusable(format!(
            "`{}` is not a command, and the editor opens one file. See `cluefall --help`.",
            arguments.file.unwrap_or_default().display()
        ))),
    })
}
