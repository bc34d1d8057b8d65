//! `cluefall results`: how people did in a playtest, beside the bot.

mod json;
mod report;
mod text;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use cluefall_project::export::playtest::pack_of_level;
use cluefall_project::format::printable;
use cluefall_project::measure::{CalibrationChoice, MeasureOverrides, MeasureSettings};
use cluefall_project::pack::Pack;
use cluefall_project::results::{Attempt, Playtest};
use cluefall_project::storage::{self, LevelContext, LoadError};

use crate::args::batch::BatchArguments;
use crate::output::{Failure, ignore_closed_pipe, print, print_json, print_message, print_unusable_results};
use report::Report;

const EXAMPLES: &str = "\
Examples:
  cluefall results levels ~/Downloads/orchard-results-*.json   people's figures beside the bot's
  cluefall results levels                                      those kept in levels/results
  cluefall results levels/03-jam-jar.ron inbox --attempts      one level, with each attempt
  cluefall results levels inbox --attempt 3fa9c2 --save-replay stuck.ron

Exit status: 0 done, 1 an attempt was set aside, 2 a file could not be used. The other files still count.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A Pack file, a folder, or one level
    pack: PathBuf,
    /// The files that players sent, or folders of them [default: the `results` folder beside the pack]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List each attempt too
    #[arg(long)]
    attempts: bool,
    /// The attempt to save, by its id or the start of that
    #[arg(long, value_name = "ID", requires = "save_replay")]
    attempt: Option<String>,
    /// Write that attempt as a replay, in place of printing the figures
    #[arg(long, value_name = "FILE", requires = "attempt", conflicts_with_all = ["json", "attempts"])]
    save_replay: Option<PathBuf>,
    /// Let --save-replay write over a file that is no replay
    #[arg(long, requires = "save_replay")]
    replace: bool,
    #[command(flatten)]
    batch: BatchArguments,
    /// Play with the pack's own bot and skill, and not with those of its calibration.ron
    #[arg(long)]
    no_calibration: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (pack, settings, folder) = open(arguments).map_err(Failure::unusable)?;
    let files = match &arguments.files[..] {
        [] if !folder.is_dir() => {
            return Err(Failure::Unusable(format!(
                "name the results files: there is no {}",
                folder.display()
            )));
        }
        [] => vec![folder],
        files => files.into(),
    };
    let pool = arguments.batch.pool()?;
    let playtest = pool.install(|| Playtest::load(&files, &AtomicBool::new(false)));
    print_unusable_results(&playtest);
    if playtest.files.is_empty() {
        return Err(Failure::Reported);
    }
    let broken: Vec<_> = pack.entries.iter().filter_map(|entry| entry.level.as_ref().err()).collect();
    broken.iter().for_each(print_message);
    if let Some((id, file)) = arguments.attempt.as_ref().zip(arguments.save_replay.as_ref()) {
        find_attempt(&playtest, id)?.save_replay(file, arguments.replace).map_err(Failure::unusable)?;
        print_message(format_args!("saved {}", file.display()));
    } else {
        let report = pool.install(|| Report::new(&playtest, &pack, &settings))?;
        ignore_closed_pipe(if arguments.json {
            print_json(&json::report(&report, arguments.attempts))
        } else {
            print(text::report(&report, arguments.attempts))
        })?;
    }
    match (playtest.unusable.len() + broken.len(), playtest.set_aside.len()) {
        (0, 0) => Ok(()),
        (0, _) => Err(Failure::ProblemFound),
        _ => Err(Failure::Reported),
    }
}

/// Returns the levels, how the bot measures them, and the folder that keeps their results.
fn open(arguments: &Arguments) -> Result<(Pack, MeasureSettings, PathBuf), LoadError> {
    let path: &Path = &arguments.pack;
    let calibration =
        if arguments.no_calibration { CalibrationChoice::Off } else { CalibrationChoice::Found };
    let overrides = MeasureOverrides { calibration, ..arguments.batch.overrides() };
    if path.is_dir() || storage::is_pack_file(path) {
        let pack = if arguments.no_calibration { Pack::open_uncalibrated(path) } else { Pack::open(path) }?;
        let settings = pack.measure_sources().resolve(&overrides);
        let folder = storage::results_folder(pack.path());
        return Ok((pack, settings, folder));
    }
    let pack = pack_of_level(path, storage::load_puzzle(path)?, None);
    let context = LevelContext::find(path)?;
    Ok((pack, MeasureSettings::of_level(&context, &overrides)?, context.results_folder()))
}

fn find_attempt<'a>(playtest: &'a Playtest, id: &str) -> Result<&'a Attempt, Failure> {
    let found: Vec<_> = playtest.attempts().filter(|attempt| attempt.record.id.starts_with(id)).collect();
    let id = printable(id);
    match found[..] {
        [only] => Ok(only),
        [] => {
            Err(Failure::Unusable(format!("no attempt that counts has the id `{id}`: --attempts lists them")))
        }
        _ => Err(Failure::Unusable(format!(
            "{} attempts have an id that starts `{id}`: give more of it",
            found.len()
        ))),
    }
}
