//! The engine's speed on one thread and on two, as a ratio to `yardstick.rs limit` in the same run.
//!
//! `cargo bench -p cluefall-sim --bench speed -- [FOLDER OF LEVELS]`
//!
//! It fails if the engine has lost over 15% of its speed against the ratios in `recorded.tsv`, if a kind of level
//! is slower than its aim, or if `expert` has under half the speed of `greedy`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use cluefall_core::match3::{Level, Limit, Rules, Weights};
use cluefall_files::match3::{read_level, read_replay, read_rules};
use cluefall_sim::{Batch, Bot};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Other work on the machine only ever slows a run, so a speed is the fastest of this many, spread over the benchmark.
const SPEED_ROUNDS: usize = 21;
/// The gain from a second thread is the median of this many.
const ROUNDS: usize = 7;
const YARDSTICK_MOVES: u64 = 2_000_000;
const ALLOWED_LOSS: f64 = 0.15;
const SAMPLES: &str = "levels/mechanics";

/// How many times slower than the yardstick this work was when it was recorded. A folder of your own has no record.
fn recorded_ratio(workload: &Workload) -> Result<Option<f64>> {
    let mut rows = include_str!("recorded.tsv").lines().filter_map(|line| line.split_once('\t'));
    let row = rows.find(|(name, _)| *name == workload.name);
    Ok(row.map(|(_, ratio)| ratio.parse()).transpose()?)
}

/// One row of the benchmark: a batch to play on some levels.
struct Workload {
    name: String,
    levels: Vec<Level>,
    batch: Batch,
    /// How many times slower than the yardstick it may be, on any processor.
    aim: Option<f64>,
}

impl Workload {
    fn new(name: &str, levels: Vec<Level>, bot: Bot, runs: u64) -> Self {
        let mut batch = Batch::new(bot.clone());
        batch.runs = runs;
        Self { name: format!("{name}, {bot}"), levels, batch, aim: None }
    }

    fn aiming_at(self, times_slower: f64) -> Self {
        Self { aim: Some(times_slower), ..self }
    }

    fn open_board(rules: &str, side: u8, colors: usize, bot: Bot, runs: u64) -> Result<Self> {
        let mut level = Level::new(side, side);
        level.rules = Rules::built_in(rules).ok_or("no such rules")?;
        level.colors = Weights::even(colors);
        level.limit = Limit::Moves(30);
        let mut workload =
            Self::new(&format!("{rules}, {side} x {side}, {colors} colours"), vec![level], bot, runs);
        workload.batch.horizon = Some(30);
        Ok(workload)
    }

    fn moves_per_second(&self, threads: usize) -> Result<f64> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let began = Instant::now();
        let mut moves = 0;
        for level in &self.levels {
            moves += pool.install(|| self.batch.run(level))?.moves;
        }
        Ok(moves as f64 / began.elapsed().as_secs_f64())
    }
}

/// The compiled `yardstick.rs`: a minimal engine whose speed is the baseline.
struct Yardstick(PathBuf);

impl Yardstick {
    /// Compiles the yardstick on its own, for this processor, as its header asks.
    fn build() -> Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed/yardstick.rs");
        let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("yardstick");
        let flags = ["--edition", "2024", "-O", "-C", "target-cpu=native", "-o"];
        let built = Command::new("rustc").args(flags).args([&binary, &source]).status()?;
        if built.success() { Ok(Self(binary)) } else { Err("the yardstick needs an x86-64 processor".into()) }
    }

    fn moves_per_second(&self) -> Result<f64> {
        let output = Command::new(&self.0).args(["limit", "6", &YARDSTICK_MOVES.to_string()]).output()?;
        let text = String::from_utf8(output.stdout)?;
        Ok(text.split([' ', ',']).nth(1).ok_or("the yardstick printed no speed")?.parse()?)
    }

    /// The sum of the speeds of two processes.
    fn two_at_once(&self) -> Result<f64> {
        let speed = || self.moves_per_second().map_err(|error| error.to_string());
        let (first, second) = std::thread::scope(|scope| {
            let second = scope.spawn(speed);
            (speed(), second.join())
        });
        Ok(first? + second.map_err(|_| "the second yardstick failed")??)
    }
}

/// The bytes of each RON file in a folder.
fn files_in(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "ron") {
            files.push(std::fs::read(path)?);
        }
    }
    Ok(files)
}

fn levels_in(folder: &Path) -> Result<Vec<Level>> {
    let load_rules = |name: &str| Ok(read_rules(&std::fs::read(folder.join(name))?)?);
    files_in(folder)?.iter().map(|bytes| Ok(read_level(bytes, load_rules)?)).collect()
}

/// Levels with every mechanic, in files that never change.
fn playthrough_levels(folder: &Path) -> Result<Vec<Level>> {
    files_in(folder)?.iter().map(|bytes| Ok(read_replay(bytes)?.level)).collect()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<()> {
    let mut workloads = vec![
        Workload::open_board("plain", 8, 6, Bot::Random, 30_000)?.aiming_at(3.5),
        Workload::open_board("classic", 8, 6, Bot::Random, 30_000)?,
        Workload::open_board("collapse", 9, 5, Bot::Random, 20_000)?.aiming_at(6.0),
        Workload::open_board("link", 9, 5, Bot::Random, 10_000)?.aiming_at(20.0),
        Workload::open_board("collapse", 9, 5, Bot::Greedy, 1000)?,
        Workload::open_board("link", 9, 5, Bot::Greedy, 300)?,
    ];
    // Cargo runs a benchmark in its package's folder, and adds `--bench` to the arguments.
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let playthroughs = playthrough_levels(&workspace.join("tests/playthroughs"))?;
    workloads.push(Workload::new("playthroughs", playthroughs.clone(), Bot::Random, 300));
    workloads.push(Workload::new("playthroughs", playthroughs, Bot::Greedy, 50));
    let built_in_count = workloads.len();
    let samples = levels_in(&workspace.join(SAMPLES))?;
    workloads.push(Workload::new(SAMPLES, samples.clone(), Bot::Random, 200).aiming_at(20.0));
    workloads.push(Workload::new(SAMPLES, samples.clone(), Bot::Greedy, 50));
    workloads.push(Workload::new(SAMPLES, samples, Bot::Expert, 30));
    if let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        let levels = levels_in(&workspace.join(&folder))?;
        workloads.push(Workload::new(&folder, levels.clone(), Bot::Random, 200));
        workloads.push(Workload::new(&folder, levels.clone(), Bot::Greedy, 100));
        workloads.push(Workload::new(&folder, levels, Bot::Expert, 50));
    }
    let yardstick = Yardstick::build()?;
    let mut yardstick_speed = 0.0_f64;
    let mut speeds = vec![0.0_f64; workloads.len()];
    for _ in 0..SPEED_ROUNDS {
        for (workload, fastest) in workloads.iter().zip(&mut speeds) {
            yardstick_speed = yardstick_speed.max(yardstick.moves_per_second()?);
            *fastest = fastest.max(workload.moves_per_second(1)?);
        }
    }
    let mut failures = Vec::new();
    println!("{:<40} {:>12} {:>8} {:>8}", "work", "moves/s", "ratio", "recorded");
    println!("{:<40} {yardstick_speed:>12.0}", "yardstick");
    for (index, (workload, &speed)) in workloads.iter().zip(&speeds).enumerate() {
        // Each row of `expert` follows that of `greedy` on the same levels.
        if workload.batch.bot == Bot::Expert && speed < speeds[index - 1] / 2.0 {
            failures.push(format!("{} is under half the speed of greedy", workload.name));
        }
        let times_slower = yardstick_speed / speed;
        let recorded = recorded_ratio(workload)?;
        let [ratio, record] =
            [Some(times_slower), recorded].map(|it| it.map_or(String::new(), |it| format!("1/{it:.2}")));
        println!("{:<40} {speed:>12.0} {ratio:>8} {record:>8}", workload.name);
        if let Some(aim) = workload.aim.filter(|&aim| times_slower > aim) {
            failures.push(format!("{} is under 1/{aim} of the yardstick", workload.name));
        }
        match recorded.map(|recorded| 1.0 - recorded / times_slower) {
            Some(loss) if loss > ALLOWED_LOSS => {
                failures.push(format!("{} lost {:.0}%", workload.name, 100.0 * loss))
            }
            None if index < built_in_count => {
                failures.push(format!("{} has no recorded ratio", workload.name))
            }
            _ => {}
        }
    }
    println!("\n{:<40} {:>12} {:>12} {:>8}", "gain from a second thread", "ours", "yardstick", "ratio");
    for workload in &workloads {
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..ROUNDS {
            theirs.push(yardstick.two_at_once()? / yardstick.moves_per_second()?);
            ours.push(workload.moves_per_second(2)? / workload.moves_per_second(1)?);
        }
        let ours = median(ours);
        let theirs = median(theirs);
        println!("{:<40} {ours:>12.2} {theirs:>12.2} {:>7.0}%", workload.name, 100.0 * ours / theirs);
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("; ").into()) }
}
