//! `cluefall sim`: how often a bot wins each of some levels.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use cluefall_core::match3::Limit;
use cluefall_project::disk;
use cluefall_sim::{Batch, Bot, Report};
use serde::Serialize;

use crate::csv;
use crate::output::{Failure, print, print_json, tell};
use crate::progress::Progress;

const MAX_RUNS: u64 = 1_000_000_000;
const MAX_THREADS: i64 = 256;

const EXAMPLES: &str = "\
Examples:
  cluefall sim gate.ron                            one level
  cluefall sim levels --bot random --runs 10000    every level in a folder
  cluefall sim levels --csv > rates.csv            for a spreadsheet
  cluefall sim gate.ron --horizon 60 --json        with the win rate at every limit up to 60";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Level files, or folders of them
    #[arg(value_name = "LEVEL", required = true)]
    levels: Vec<PathBuf>,
    /// Who plays
    #[arg(long, value_name = "B", default_value = Bot::default().name(), ignore_case = true, value_parser = bot_parser())]
    bot: Bot,
    /// Games to play on each level
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MAX_RUNS))]
    runs: u64,
    /// The same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to play on, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// The move (on a timed level, the second) at which a run stops [default: twice the limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=2 * i64::from(Limit::MAX)))]
    horizon: Option<u32>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    /// Print a header, and one row of CSV for each level
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

fn bot_parser() -> impl TypedValueParser<Value = Bot> {
    PossibleValuesParser::new(Bot::ALL.iter().map(|bot| bot.name()))
        .try_map(|name| name.to_lowercase().parse::<Bot>())
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0).into());
    let pool =
        threads.build().map_err(|error| Failure::Unusable(format!("threads cannot be started: {error}")))?;
    let mut batch = Batch::new(arguments.bot);
    (batch.runs, batch.seed, batch.horizon) = (arguments.runs, arguments.seed, arguments.horizon);

    let mut result = Ok(());
    let mut refuse = |reason: String| {
        tell(reason);
        result = Err(Failure::Reported);
    };
    let mut files = Vec::new();
    for path in &arguments.levels {
        disk::level_files(path).map_or_else(|error| refuse(error.to_string()), |found| files.extend(found));
    }
    let format = Format::new(arguments, &files);
    let (started, mut runs, mut moves) = (Instant::now(), 0, 0);
    for (index, file) in files.iter().enumerate() {
        match pool.install(|| measure(file, &batch, &format!("level {} of {}", index + 1, files.len()))) {
            Ok(report) => {
                format.print(&Row::new(file, arguments, &report), runs == 0)?;
                (runs, moves) = (runs + report.runs, moves + report.moves);
            }
            Err(reason) => refuse(reason),
        }
    }
    if runs > 0 {
        tell(format_args!("{runs} runs, {moves} moves, {:.2} s", started.elapsed().as_secs_f64()));
    }
    result
}

fn measure(file: &Path, batch: &Batch, label: &str) -> Result<Report, String> {
    let level = disk::load_level(file).map_err(|error| error.to_string())?;
    let limit = level.limit.amount();
    if let Some(horizon) = batch.horizon.filter(|&horizon| horizon < limit) {
        tell(format_args!(
            "{}: runs stop at {horizon}, before the limit of {limit}, so later wins are not counted",
            file.display()
        ));
    }
    let mut progress = Progress::new();
    let show = |so_far: &Report| progress.show(|| format!("{label}: {} of {} runs", so_far.runs, batch.runs));
    batch
        .run_with(&level, &AtomicBool::new(false), show)
        .map_err(|flaw| format!("{}: {flaw}", file.display()))
}

/// One level's results, and one line of `sim --json`.
#[derive(Serialize)]
struct Row {
    file: String,
    bot: &'static str,
    seed: u64,
    runs: u64,
    wins: u64,
    win_rate: f64,
    interval: (f64, f64),
    win_rate_by_limit: Vec<f64>,
    stuck: u64,
    runaway: u64,
    shuffles: u64,
    moves: u64,
    waves: u64,
    pieces: u64,
}

impl Row {
    const CSV_HEADER: &str = "file,bot,seed,runs,wins,win_rate,interval_low,interval_high,stuck,runaway,shuffles,moves,waves,pieces";

    fn new(file: &Path, arguments: &Arguments, report: &Report) -> Self {
        Self {
            file: file.display().to_string(),
            bot: arguments.bot.name(),
            seed: arguments.seed,
            runs: report.runs,
            wins: report.wins,
            win_rate: report.win_rate(),
            interval: report.interval(),
            win_rate_by_limit: report.win_rate_by_limit(),
            stuck: report.stuck,
            runaway: report.runaway,
            shuffles: report.shuffles,
            moves: report.moves,
            waves: report.waves,
            pieces: report.pieces,
        }
    }

    fn csv(&self) -> String {
        let Self { bot, seed, runs, wins, win_rate, interval: (low, high), .. } = self;
        let totals = [self.stuck, self.runaway, self.shuffles, self.moves, self.waves, self.pieces];
        let (file, totals) = (csv::text_cell(&self.file), totals.map(|total| total.to_string()).join(","));
        format!("{file},{bot},{seed},{runs},{wins},{win_rate},{low},{high},{totals}")
    }

    /// The table's cells after the level's name, each with its heading.
    fn cells(&self) -> [(&'static str, String); 8] {
        let per_move = |total: u64| match self.moves {
            0 => "-".into(),
            moves => format!("{:.2}", total as f64 / moves as f64),
        };
        [
            ("      bot", self.bot.into()),
            ("      runs", self.runs.to_string()),
            ("win rate", format!("{:.1}%", 100.0 * self.win_rate)),
            ("95% interval", format!("{:.1}-{:.1}%", 100.0 * self.interval.0, 100.0 * self.interval.1)),
            ("  stuck", self.stuck.to_string()),
            ("runaway", self.runaway.to_string()),
            ("waves/move", per_move(self.waves)),
            ("pieces/move", per_move(self.pieces)),
        ]
    }
}

enum Format {
    Json,
    Csv,
    Table { name_width: usize },
}

impl Format {
    fn new(arguments: &Arguments, files: &[PathBuf]) -> Self {
        let widths = files.iter().map(|file| file.to_string_lossy().chars().count());
        match (arguments.json, arguments.csv) {
            (true, _) => Self::Json,
            (_, true) => Self::Csv,
            _ => Self::Table { name_width: widths.fold("level".len(), usize::max) },
        }
    }

    fn print(&self, row: &Row, is_first: bool) -> io::Result<()> {
        let (header, line) = match *self {
            Self::Json => return print_json(row),
            Self::Csv => (Row::CSV_HEADER.into(), row.csv()),
            Self::Table { name_width } => {
                let (mut header, mut line) =
                    (format!("{:name_width$}", "level"), format!("{:name_width$}", row.file));
                for (heading, cell) in row.cells() {
                    header += &format!("  {heading}");
                    line += &format!("  {cell:>0$}", heading.len());
                }
                (header, line)
            }
        };
        if is_first {
            print(header)?;
        }
        print(line)
    }
}
