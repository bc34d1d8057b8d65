//! The generator's accuracy and speed, and what a random search finds with as many simulated moves.
//!
//! `cargo bench -p cluefall-sim --bench generate`

use std::error::Error;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use cluefall_core::match3::Level;
use cluefall_sim::Batch;
use cluefall_sim::match3::generate::{DifficultyTarget, Evolution, GeneratorSettings};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TEMPLATES: [&str; 3] = ["03-jam-jar", "04-market-stall", "05-lock-and-key"];
const TARGETS: [DifficultyTarget; 4] = [
    DifficultyTarget::WinRate(0.2),
    DifficultyTarget::WinRate(0.5),
    DifficultyTarget::WinRate(0.8),
    DifficultyTarget::Moves(14.0),
];
const LEVELS_PER_SEARCH: usize = 2;

/// Runs a search until it is over or has played `max_moves`. Returns it, the moves played, and its longest wait
/// for a level.
fn search(template: &Level, settings: &GeneratorSettings, max_moves: u64) -> Result<(Evolution, u64, f64)> {
    let mut evolution = Evolution::new(template, settings.clone())?;
    let mut moves = 0;
    let mut found = 0;
    let mut since = Instant::now();
    let mut longest = 0f64;
    while !evolution.is_over() && moves < max_moves {
        let generation = evolution.step(&AtomicBool::new(false))?;
        moves = generation.moves;
        longest = longest.max(since.elapsed().as_secs_f64());
        if generation.found > found {
            found = generation.found;
            since = Instant::now();
        }
    }
    Ok((evolution, moves, longest))
}

/// How far a level is from the target, in points or moves, on 10,000 runs that the generator never played.
fn miss(level: &Level, settings: &GeneratorSettings) -> Result<f64> {
    let mut batch = Batch::new(settings.bot.clone());
    batch.runs = 10_000;
    Ok(match settings.target {
        DifficultyTarget::WinRate(rate) => {
            batch.horizon = Some(level.limit.amount());
            100.0 * (batch.run(level)?.win_rate() - rate).abs()
        }
        DifficultyTarget::Moves(moves) => (batch.run(level)?.needed.mean().ok_or("never won")? - moves).abs(),
    })
}

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels");
    println!(
        "{:16} {:13} {:>5} {:>10} {:>9} {:>10} {:>12}",
        "template", "target", "found", "worst miss", "slowest s", "moves", "random found"
    );
    let mut totals = [0, 0];
    for name in TEMPLATES {
        let bytes = std::fs::read(folder.join(name).with_extension("ron"))?;
        let template = cluefall_files::match3::read_level(&bytes, |rules| {
            Err(format!("`{rules}` is not built in").into())
        })?;
        for target in TARGETS {
            let mut settings = GeneratorSettings::new(&template, target);
            settings.count = LEVELS_PER_SEARCH;
            let (evolved, moves, slowest) = search(&template, &settings, u64::MAX)?;
            let misses = evolved.results().iter().map(|result| miss(&result.level, &settings));
            let worst = misses.collect::<Result<Vec<_>>>()?.into_iter().fold(0.0, f64::max);

            settings.random_share = 1.0;
            settings.patience = 1000;
            settings.count = GeneratorSettings::MAX_COUNT;
            let found = evolved.results().len();
            let by_chance = search(&template, &settings, moves)?.0.results().len();
            totals = [totals[0] + found, totals[1] + by_chance];
            let target = format!("{target:?}");
            println!("{name:16} {target:13} {found:5} {worst:10.2} {slowest:9.1} {moves:10} {by_chance:12}");
        }
    }
    println!("\nlevels found: {} by evolution, {} by random search", totals[0], totals[1]);
    Ok(())
}
