//! The arguments that every command which plays batches has.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use cluefall_files::pack::MAX_RUNS;
use cluefall_sim::{Batch, Bot};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::output::Failure;

pub(crate) const MAX_THREADS: i64 = 256;

#[derive(clap::Args)]
pub(crate) struct BatchArguments {
    /// Games in each batch
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MAX_RUNS))]
    runs: u64,
    /// The same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to play on, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl BatchArguments {
    pub(crate) fn batch(&self, bot: Bot) -> Batch {
        let mut batch = Batch::new(bot);
        (batch.runs, batch.seed) = (self.runs, self.seed);
        batch
    }

    pub(crate) fn pool(&self) -> Result<ThreadPool, Failure> {
        pool(self.threads)
    }
}

/// This many threads, or one for each core.
pub(crate) fn pool(threads: Option<u16>) -> Result<ThreadPool, Failure> {
    let threads = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    threads.build().map_err(|error| Failure::Unusable(format!("threads cannot be started: {error}")))
}

pub(crate) fn bot_parser() -> impl TypedValueParser<Value = Bot> {
    PossibleValuesParser::new(Bot::ALL.iter().map(|bot| bot.name()))
        .try_map(|name| name.to_lowercase().parse::<Bot>())
}

/// A number from 0 to 1, which may be written as a percentage.
pub(crate) fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1, such as 0.4 or 40%")
}
