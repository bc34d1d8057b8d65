//! The arguments that every command which plays batches has.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command, value_parser};
use cluefall_core::BoxError;
use cluefall_files::pack::MAX_RUNS;
use cluefall_project::measure::{CalibrationChoice, MeasureOverrides};
use cluefall_project::storage::{CalibrationFile, load_bot};
use cluefall_sim::Bot;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::output::Failure;

pub(crate) const MAX_THREADS: i64 = 256;

#[derive(clap::Args)]
pub(crate) struct BatchArguments {
    /// Games in each batch [default: as the level's pack says, or 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_RUNS))]
    runs: Option<u64>,
    /// The same seed gives the same results [default: as the level's pack says, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads to play on, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl BatchArguments {
    pub(crate) fn overrides(&self) -> MeasureOverrides {
        MeasureOverrides { runs: self.runs, seed: self.seed, ..MeasureOverrides::default() }
    }

    pub(crate) fn pool(&self) -> Result<ThreadPool, Failure> {
        pool(self.threads)
    }
}

/// The flags that go with a command's `--bot`.
#[derive(clap::Args)]
pub(crate) struct PlayerArguments {
    /// From 0, which plays at random, to 1, which overlooks no move [default: 1 with --bot; else as the level's
    /// calibration or pack says, or 1]
    #[arg(long, value_name = "S", value_parser = share)]
    skill: Option<f64>,
    /// Estimate the players' win rate by this file [default: the level's calibration.ron, if it has one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bot", "skill"])]
    pub(crate) calibration: Option<PathBuf>,
    /// Leave the level's calibration.ron unread
    #[arg(long, conflicts_with = "calibration")]
    no_calibration: bool,
}

impl PlayerArguments {
    pub(crate) fn apply_to(&self, overrides: MeasureOverrides) -> Result<MeasureOverrides, Failure> {
        let calibration = match &self.calibration {
            Some(file) => CalibrationChoice::Given(CalibrationFile::load(file).map_err(Failure::unusable)?),
            None if self.no_calibration => CalibrationChoice::Off,
            None => CalibrationChoice::Found,
        };
        Ok(MeasureOverrides { skill: self.skill, calibration, ..overrides })
    }
}

/// This many threads, or one for each core.
pub(crate) fn pool(threads: Option<u16>) -> Result<ThreadPool, Failure> {
    let threads = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    threads.build().map_err(|error| Failure::Unusable(format!("threads cannot be started: {error}")))
}

/// Reads a built-in bot's name, or loads a Bot file.
#[derive(Clone)]
pub(crate) struct BotParser;

impl TypedValueParser for BotParser {
    type Value = Bot;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Bot, clap::Error> {
        let parse = |name: &str| match Bot::is_file_name(name) {
            true => Ok::<_, BoxError>(load_bot(Path::new(name), name)?),
            false => Ok(name.parse()?),
        };
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Bot::ALL.iter().map(Bot::name).chain(["FILE.ron"]).map(PossibleValue::new)))
    }
}

/// A number from 0 to 1, which may be written as a percentage.
pub(crate) fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1, such as 0.4 or 40%")
}
