//! `cluefall sim`: how often some bots win each of some levels.

mod arguments;
mod bot_runner;
mod details;
mod measured;
mod printer;
mod record;
mod row;

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use cluefall_project::format::percent;
use cluefall_project::format::unfamiliar;
use cluefall_project::storage::{self, LevelContext, LoadError};
use cluefall_sim::match3::BatchError;

use crate::output::{Failure, print_message};
pub(crate) use arguments::Arguments;
use bot_runner::BotRunner;
use measured::{BotLabel, LevelResults};
use printer::Printer;

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let tables =
        [arguments.target.is_some(), arguments.curve, arguments.heat, arguments.what_if, arguments.boosters];
    if arguments.csv && tables.into_iter().filter(|&is_wanted| is_wanted).count() > 1 {
        return Err(Failure::unusable(
            "a CSV file holds one table: choose one of --target, --curve, --heat, --what-if and --boosters, or use --json",
        ));
    }
    let pool = arguments.batch.pool()?;
    let mut runners = BotRunner::all(arguments, pool.current_num_threads())?;

    let mut result = Ok(());
    let mut reported = HashSet::new();
    // A broken pack or Game file is the same mistake for each of its levels.
    let mut refuse = |reason: String| {
        if reported.insert(reason.clone()) {
            print_message(reason);
        }
        result = Err(Failure::Reported);
    };
    let mut jobs = Vec::new();
    for job in arguments.levels.iter().flat_map(|path| jobs_for(path, &runners)) {
        job.map_or_else(|error| refuse(error.to_string()), |job| jobs.push(job));
    }
    let names: Vec<_> = jobs.iter().map(|job| job.context.level().display().to_string()).collect();
    let bots: Vec<_> = jobs.iter().flat_map(|job| &job.players).map(BotLabel::label).collect();
    let mut printer = Printer::new(arguments, &names, &bots);
    let started = Instant::now();
    let mut runs = 0;
    let mut moves = 0;
    let mut descriptions = Vec::new();
    for (index, job) in jobs.into_iter().enumerate() {
        let label = format!("level {} of {}", index + 1, names.len());
        match pool.install(|| measure(job, &mut runners, arguments, &label)) {
            Ok(results) => {
                printer.print(&results)?;
                warn(&results, arguments.target);
                for description in results.by_bot.iter().map(|bot| bot.player.description()) {
                    if !descriptions.contains(&description) {
                        descriptions.push(description);
                    }
                }
                runs += results.by_bot.iter().map(|bot| bot.report.runs).sum::<u64>();
                moves += results.by_bot.iter().map(|bot| bot.report.moves).sum::<u64>();
            }
            Err(SimError::Level(reason)) => refuse(reason),
            Err(SimError::Bot(reason)) => return Err(Failure::Unusable(reason)),
        }
    }
    descriptions.iter().for_each(|description| print_message(format_args!("measured by {description}")));
    if runs > 0 {
        print_message(format_args!("{runs} runs, {moves} moves, {:.2} s", started.elapsed().as_secs_f64()));
    }
    result
}

/// A level to measure, with each bot's settings for it.
struct LevelJob {
    context: LevelContext,
    players: Vec<BotLabel>,
}

/// Makes a job for each level that a path stands for. A pack's levels use that pack's settings, even if other packs
/// list them.
fn jobs_for(path: &Path, runners: &[BotRunner]) -> Vec<Result<LevelJob, LoadError>> {
    let is_pack = storage::is_pack_file(path);
    let job = |file: &Path| {
        let context = if is_pack { LevelContext::in_pack(path, file) } else { LevelContext::find(file) }?;
        let players = runners.iter().map(|runner| runner.on_level(&context)).collect::<Result<_, _>>()?;
        Ok(LevelJob { context, players })
    };
    match storage::level_files(path) {
        Ok(files) => files.iter().map(|file| job(file)).collect(),
        Err(error) => vec![Err(error)],
    }
}

/// Why a level was not measured.
enum SimError {
    /// The other levels can still be measured.
    Level(String),
    /// An external bot failed, and would most likely do so on every level.
    Bot(String),
}

fn measure(
    LevelJob { context, players }: LevelJob,
    runners: &mut [BotRunner],
    arguments: &Arguments,
    label: &str,
) -> Result<LevelResults, SimError> {
    let level = context.load_level().map_err(|error| SimError::Level(error.to_string()))?;
    let file = context.level().display().to_string();
    let by_bot = runners
        .iter_mut()
        .zip(players)
        .map(|(runner, player)| runner.measure(&level, player, arguments, label));
    let by_bot = by_bot.collect::<Result<_, _>>().map_err(|error| match error {
        BatchError::Bot { .. } => SimError::Bot(format!("{file}: {error}")),
        _ => SimError::Level(format!("{file}: {error}")),
    })?;
    Ok(LevelResults { file, level, by_bot })
}

fn warn(LevelResults { file, level, by_bot }: &LevelResults, target: Option<f64>) {
    if let Some(how) = by_bot.iter().find_map(|bot| unfamiliar(&bot.report)) {
        print_message(format_args!("{file}: {how}, so the players' win rate is a rough guess"));
    }
    let limit = level.limit.amount();
    let horizon = by_bot.first().map_or(0, |bot| bot.report.horizon);
    if level.is_approximate() {
        print_message(format_args!(
            "{file}: the figures are approximate, since its custom things play as built-in ones"
        ));
    }
    if horizon < limit {
        print_message(format_args!(
            "{file}: runs stop at {horizon}, before the limit of {limit}, so later wins are not counted"
        ));
    }
    for bot in by_bot {
        if let Some(target) = target.filter(|&target| bot.limit_for(target).is_none()) {
            let player = bot.player.label();
            let target = percent(target);
            print_message(format_args!(
                "{file}: {player} wins less than {target} at every limit up to {horizon}: try a later --horizon"
            ));
        }
    }
}
