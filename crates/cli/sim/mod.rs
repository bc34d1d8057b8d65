//! `cluefall sim`: how often some bots win each of some levels.

mod arguments;
mod details;
mod entrant;
mod figures;
mod measured;
mod printer;
mod record;

use std::path::Path;
use std::time::Instant;

use cluefall_project::disk;
use cluefall_project::words::percent;
use cluefall_sim::match3::BatchError;

use crate::output::{Failure, tell};
pub(crate) use arguments::Arguments;
use entrant::Entrant;
use measured::Results;
use printer::Printer;

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let tables = [arguments.target.is_some(), arguments.curve, arguments.heat, arguments.what_if];
    if arguments.csv && tables.into_iter().filter(|&is_wanted| is_wanted).count() > 1 {
        return Err(Failure::unusable(
            "a CSV file holds one table: choose one of --target, --curve, --heat and --what-if, or use --json",
        ));
    }
    let pool = arguments.batch.pool()?;
    let mut entrants = Entrant::all(arguments, pool.current_num_threads())?;

    let mut result = Ok(());
    let mut refuse = |reason: String| {
        tell(reason);
        result = Err(Failure::Reported);
    };
    let mut files = Vec::new();
    for path in &arguments.levels {
        disk::level_files(path).map_or_else(|error| refuse(error.to_string()), |found| files.extend(found));
    }
    if !arguments.names_a_player()
        && let Some(unused) =
            files.iter().map(|file| disk::calibration_beside(file)).find(|file| file.is_file())
    {
        tell(format_args!(
            "these figures are uncalibrated: for the editor's, add --calibration {}",
            unused.display()
        ));
    }
    let names: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
    let bots: Vec<_> = entrants.iter().map(|entrant| entrant.who.label()).collect();
    let mut printer = Printer::new(arguments, &names, &bots);
    let (started, mut runs, mut moves) = (Instant::now(), 0, 0);
    for (index, file) in files.iter().enumerate() {
        let label = format!("level {} of {}", index + 1, files.len());
        match pool.install(|| measure(file, &mut entrants, arguments, &label)) {
            Ok(results) => {
                printer.print(&results)?;
                warn(&results, arguments.target);
                runs += results.by_bot.iter().map(|bot| bot.report.runs).sum::<u64>();
                moves += results.by_bot.iter().map(|bot| bot.report.moves).sum::<u64>();
            }
            Err(Setback::Level(reason)) => refuse(reason),
            Err(Setback::Bot(reason)) => return Err(Failure::Unusable(reason)),
        }
    }
    if runs > 0 {
        tell(format_args!("{runs} runs, {moves} moves, {:.2} s", started.elapsed().as_secs_f64()));
    }
    result
}

enum Setback {
    /// The other levels can still be measured.
    Level(String),
    /// An outside bot failed, and would most likely do so on every level.
    Bot(String),
}

fn measure(
    file: &Path,
    entrants: &mut [Entrant],
    arguments: &Arguments,
    label: &str,
) -> Result<Results, Setback> {
    let level = disk::load_level(file).map_err(|error| Setback::Level(error.to_string()))?;
    let file = file.display().to_string();
    let by_bot = entrants.iter_mut().map(|entrant| entrant.measure(&level, arguments.what_if, label));
    let by_bot = by_bot.collect::<Result<_, _>>().map_err(|error| match error {
        BatchError::Bot { .. } => Setback::Bot(format!("{file}: {error}")),
        _ => Setback::Level(format!("{file}: {error}")),
    })?;
    Ok(Results { file, level, by_bot })
}

fn warn(Results { file, level, by_bot }: &Results, target: Option<f64>) {
    let (limit, horizon) = (level.limit.amount(), by_bot.first().map_or(0, |bot| bot.report.horizon));
    if level.is_approximate() {
        tell(format_args!(
            "{file}: the figures are approximate, since its custom things play as built-in ones"
        ));
    }
    if horizon < limit {
        tell(format_args!(
            "{file}: runs stop at {horizon}, before the limit of {limit}, so later wins are not counted"
        ));
    }
    for bot in by_bot {
        if let Some(target) = target.filter(|&target| !bot.reaches(target)) {
            let (who, target) = (bot.who.label(), percent(target));
            tell(format_args!(
                "{file}: {who} wins less than {target} at every limit up to {horizon}: try a later --horizon"
            ));
        }
    }
}
