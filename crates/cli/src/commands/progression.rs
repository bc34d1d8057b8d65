//! `cluefall progression`: the attempts that players of each skill need for a pack, and where they stall.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use clap::value_parser;
use cluefall_project::format::{attempts, capitalized, stall};
use cluefall_project::measure::{Difficulty, WinRate};
use cluefall_project::pack::{LevelCheck, MeasureScope};
use cluefall_sim::match3::{PlayerTier, Progression, Unfamiliar};
use serde_json::{Value, json};

use crate::args::measure::{MeasureArguments, level_counter};
use crate::output::columns::aligned;
use crate::output::{Failure, print, print_json, print_message};

const EXAMPLES: &str = "\
The pack needs a calibration from results that name their players.

Examples:
  cluefall progression levels               attempts for each level, and the stalls
  cluefall progression levels --stall 50    only the stalls of 50 attempts or more";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A Pack file, or a folder of levels
    #[arg(value_name = "PACK")]
    pack: PathBuf,
    /// Hard levels in a row are a stall if they take this many attempts together
    #[arg(long, value_name = "N", default_value_t = Progression::STALL_ATTEMPTS, value_parser = value_parser!(u32).range(1..))]
    stall: u32,
    #[command(flatten)]
    measure: MeasureArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let pack = arguments.measure.open(&arguments.pack).map_err(Failure::unusable)?;
    let settings = pack.measure_settings();
    let Some(spread) = settings.calibration().and_then(|calibration| calibration.spread) else {
        let cause = match settings.calibration() {
            Some(_) => "its calibration has no spread of skill",
            None => "it has no calibration in use",
        };
        let help = "run `cluefall calibrate --save` on results that name at least ten players";
        return Err(Failure::Unusable(format!("{}: {cause}\n  help: {help}", arguments.pack.display())));
    };
    let measurer = arguments.measure.measurer(&pack);
    let checks = pack.check_levels(&measurer, MeasureScope::Every, &AtomicBool::new(false), level_counter());
    let rate_of = |check: &LevelCheck| match check.difficulty? {
        Difficulty::Match3(rate) => Some(rate),
        Difficulty::Nonogram(_) => None,
    };
    let rates: Vec<Option<WinRate>> = checks.iter().map(rate_of).collect();
    let progression = Progression::new(
        spread,
        &Vec::from_iter(rates.iter().map(|it| it.map(WinRate::share))),
        arguments.stall,
    );
    let levels = (1..).zip(&pack.entries).zip(rates.iter().zip(&progression.attempts));
    let levels = levels
        .filter_map(|((place, entry), (rate, attempts))| Some((place, &entry.file, (*rate)?, (*attempts)?)));

    if arguments.json {
        let level = |(place, file, rate, [weak, middling, strong]): (usize, _, WinRate, [f64; 3])| {
            json!({
                "place": place, "file": file, "win_rate": rate.share(), "interval": rate.interval(),
                "unfamiliar": rate.estimate.unfamiliar.map(Unfamiliar::name), "weak": weak, "middling": middling, "strong": strong,
            })
        };
        let stalls = progression.stalls.iter().map(|it| {
            json!({"players": it.tier.to_string(), "first": it.levels.start + 1, "last": it.levels.end, "attempts": it.attempts})
        });
        print_json(
            &json!({"levels": Value::from_iter(levels.map(level)), "stalls": Value::from_iter(stalls)}),
        )?;
    } else {
        let headings = ["level", "win rate"]
            .map(String::from)
            .into_iter()
            .chain(PlayerTier::ALL.map(|it| it.to_string()));
        let mut rows = vec![Vec::from_iter(headings)];
        for (place, file, rate, needed) in levels {
            let mut row = vec![format!("{place}. {file}"), rate.rate().to_string()];
            row.extend(needed.map(attempts));
            row.extend(rate.estimate.unfamiliar.map(|_| "unfamiliar".into()));
            rows.push(row);
        }
        print(format_args!("Attempts to pass each level, on average:\n{}\n", aligned(&rows)))?;
        progression.stalls.iter().try_for_each(|it| print(format_args!("{}.", capitalized(&stall(it)))))?;
        if progression.stalls.is_empty() {
            print(format_args!("No run of hard levels takes {} attempts.", arguments.stall))?;
        }
    }
    let unusable = pack.entries.iter().filter_map(|entry| entry.level.as_ref().err());
    if unusable.inspect(|error| print_message(error)).count() > 0 { Err(Failure::Reported) } else { Ok(()) }
}
