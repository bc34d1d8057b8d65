//! What `sim` can be asked for.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use cluefall_core::match3::Limit;
use cluefall_sim::Bot;

use crate::args::batch::{BatchArguments, BotParser, PlayerArguments, share};

const EXAMPLES: &str = "\
Examples:
  cluefall sim gate.ron                                one level
  cluefall sim levels --bot random,greedy              every level in a folder, with two bots
  cluefall sim gate.ron --target 40%                   the limit at which the bot wins 40%
  cluefall sim gate.ron --heat --what-if               every figure, and what each obstacle costs
  cluefall sim gate.ron --boosters                     what each booster is worth
  cluefall sim levels --csv > rates.csv                for a spreadsheet
  cluefall sim gate.ron --bot-command \"python3 bot.py\"  with a bot of your own";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Level files, or folders of them
    #[arg(value_name = "LEVEL", required = true)]
    pub(super) levels: Vec<PathBuf>,
    /// Who plays; repeat it, or use commas, for several [default: as the level's calibration or pack says, or greedy]
    #[arg(long, value_name = "B", value_delimiter = ',', value_parser = BotParser)]
    pub(super) bot: Vec<Bot>,
    #[command(flatten)]
    pub(super) player: PlayerArguments,
    /// Let this program, or shell command, play over its standard input and output
    #[arg(long, value_name = "PROGRAM")]
    pub(super) bot_command: Option<String>,
    /// The time that the program has for each move, and to start before its first
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "bot_command", value_parser = seconds)]
    pub(super) bot_timeout: Duration,
    #[command(flatten)]
    pub(super) batch: BatchArguments,
    /// The move (on a timed level, the second) at which a run stops [default: twice the limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=2 * i64::from(Limit::MAX)))]
    pub(super) horizon: Option<u32>,
    /// Find the limit that comes nearest to this win rate, such as 0.4 or 40%
    #[arg(long, value_name = "P", value_parser = share)]
    pub(super) target: Option<f64>,
    /// Show every figure, with the bots side by side; JSON and CSV always have them
    #[arg(long)]
    pub(super) details: bool,
    /// Add the win rate at every limit, and how many runs needed just that many moves
    #[arg(long)]
    pub(super) curve: bool,
    /// Add heat maps: where matches happen, and what still stands when the bot loses
    #[arg(long)]
    pub(super) heat: bool,
    /// Add how the win rate moves without each obstacle, which takes a batch for each
    #[arg(long)]
    pub(super) what_if: bool,
    /// Add how the win rate moves with one use of each booster, which takes a batch for each
    #[arg(long)]
    pub(super) boosters: bool,
    /// Print a row for each run, in place of each level's figures
    #[arg(long, conflicts_with_all = ["target", "details", "curve", "heat", "what_if", "boosters"])]
    pub(super) each_run: bool,
    /// Print one JSON object for each level and bot
    #[arg(long)]
    pub(super) json: bool,
    /// Print CSV: a row for each level and bot, or for each limit, cell, obstacle, booster or run if those are asked for
    #[arg(long, conflicts_with = "json")]
    pub(super) csv: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write seconds from 0.001 to 86400")
}
