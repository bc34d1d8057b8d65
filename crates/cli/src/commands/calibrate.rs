//! `cluefall calibrate`: the skill at which a bot wins as often as players do.

use std::path::PathBuf;

use cluefall_files::match3::LevelAttempts;
use cluefall_project::format::{Rate, counted};
use cluefall_project::measure::{MeasureOverrides, MeasureSettings};
use cluefall_project::results::{CalibrationData, CalibrationDataError};
use cluefall_project::storage::{self, Calibration, LevelContext};
use cluefall_sim::Bot;
use cluefall_sim::match3::{LevelRates, SkillFit};
use serde_json::{Value, json};

use crate::args::batch::{BatchArguments, bot_parser};
use crate::output::columns::aligned;
use crate::output::progress::progress_bar;
use crate::output::{Failure, print, print_json, print_message, print_unusable_results};

const EXAMPLES: &str = "\
The CSV file has the columns level, attempts and wins:
  level,attempts,wins
  01-gate.ron,5210,4433

Examples:
  cluefall calibrate levels/players.csv                    fit the skill, and show its error
  cluefall calibrate players.csv --levels levels --save    keep it in levels/calibration.ron
  cluefall calibrate levels/results --save                 fit it to a playtest's results
  cluefall sim levels                                      the fitted bot now plays";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// CSV files of players' attempts and wins on each level, a playtest's results files, or folders of those
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder of the levels that they name [default: the file's own, or the one above a `results` folder]
    #[arg(long, value_name = "FOLDER")]
    levels: Option<PathBuf>,
    /// Whose skill is fitted
    #[arg(long, value_name = "B", default_value = Bot::default().name(), ignore_case = true, value_parser = bot_parser())]
    bot: Bot,
    #[command(flatten)]
    batch: BatchArguments,
    /// Save the result [default: calibration.ron with the first level's pack, or beside that level]
    #[arg(long, value_name = "FILE")]
    save: Option<Option<PathBuf>>,
    /// Let --save write over a file that is no calibration
    #[arg(long, requires = "save")]
    replace: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { files, bot, .. } = arguments;
    if *bot == Bot::Random {
        return Err(Failure::unusable("`random` has no skill to fit: choose another --bot"));
    }
    let pool = arguments.batch.pool()?;
    let load = || CalibrationData::load(files, arguments.levels.as_deref());
    let CalibrationData { played, playtest, on_other_levels } =
        pool.install(load).map_err(|error| match error {
            CalibrationDataError::Levels(_) => Failure::Unusable(format!(
                "{error}\n  help: name the folder of the levels with --levels FOLDER"
            )),
            CalibrationDataError::Table(_) => Failure::unusable(error),
        })?;
    print_unusable_results(&playtest);
    if on_other_levels > 0 {
        let attempts = counted(on_other_levels, "attempt");
        print_message(format_args!(
            "left out: {attempts} on older versions, or on levels that are not in --levels"
        ));
    }
    let contexts = played.iter().map(|row| LevelContext::find(&row.level));
    let contexts = contexts.collect::<Result<Vec<_>, _>>().map_err(Failure::unusable)?;
    let overrides = MeasureOverrides { bot: Some(*bot), ..arguments.batch.overrides() };
    let settings = contexts.iter().map(|context| MeasureSettings::of_level(context, &overrides));
    let settings = settings.collect::<Result<Vec<_>, _>>().map_err(Failure::unusable)?;
    let level_rates = pool.install(|| gather(&played, &contexts, &settings))?;
    let fit = SkillFit::fit(&level_rates).map_err(|error| match &files[..] {
        [only] => Failure::Unusable(format!("{}: {error}", only.display())),
        _ => Failure::unusable(error),
    })?;

    // Saved before printing, which ends early if the reader closes the pipe.
    let saved = arguments.save.clone().map(|file| {
        let file = file.unwrap_or_else(|| contexts[0].calibration_file());
        let calibration = Calibration::new(*bot, fit.skill, played.len() as u32, fit.error);
        storage::save_calibration(&file, &calibration, arguments.replace)
            .map(|()| print_message(format_args!("saved {}", file.display())))
    });
    let printed = if arguments.json {
        print_json(&to_json(*bot, &played, &fit))
    } else {
        print(to_text(*bot, &played, &settings, &fit))
    };
    warn(&fit);
    saved.transpose().map_err(Failure::unusable)?;
    printed?;
    if playtest.unusable.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn gather(
    played: &[LevelAttempts<PathBuf>],
    contexts: &[LevelContext],
    settings: &[MeasureSettings],
) -> Result<Vec<LevelRates>, Failure> {
    let levels = contexts.iter().map(LevelContext::load_level);
    let levels = levels.collect::<Result<Vec<_>, _>>().map_err(Failure::unusable)?;
    let bar = progress_bar(played.len() as u64, "levels");
    let mut level_rates = Vec::new();
    for ((row, settings), level) in bar.wrap_iter(played.iter().zip(settings).zip(&levels)) {
        let gathered = LevelRates::measure(settings.batch(), level, row.wins, row.attempts);
        level_rates
            .push(gathered.map_err(|error| Failure::Unusable(format!("{}: {error}", row.level.display())))?);
    }
    Ok(level_rates)
}

fn warn(fit: &SkillFit) {
    if fit.skill == 1.0 {
        print_message(
            "the skill is at its top, so players may be better than this bot can be: try a stronger --bot",
        );
    }
    if fit.skill == 0.0 {
        print_message(
            "the skill is at its bottom: players win no more often than random moves do. Are these the levels that they played?",
        );
    }
    if fit.error >= fit.guess_error {
        print_message(
            "the bot predicts these levels no better than the players' mean does, so do not rely on it",
        );
    }
}

fn to_json(bot: Bot, played: &[LevelAttempts<PathBuf>], fit: &SkillFit) -> Value {
    let levels = played.iter().zip(&fit.levels).map(|(row, rates)| {
        json!({
            "file": row.level.to_string_lossy(), "attempts": row.attempts, "wins": row.wins,
            "players": rates.players, "predicted": rates.predicted, "uncalibrated": rates.uncalibrated,
        })
    });
    json!({
        "bot": bot.name(), "skill": fit.skill, "error": fit.error, "uncalibrated_error": fit.uncalibrated_error,
        "guess_error": fit.guess_error, "levels": Value::from_iter(levels),
    })
}

fn to_text(
    bot: Bot,
    played: &[LevelAttempts<PathBuf>],
    settings: &[MeasureSettings],
    fit: &SkillFit,
) -> String {
    let mut rows =
        vec![["level", "attempts", "players", "predicted", "miss", "uncalibrated"].map(String::from).into()];
    rows.extend(played.iter().zip(settings).zip(&fit.levels).map(|((row, settings), rates)| {
        let runs = settings.batch().runs;
        vec![
            row.level.display().to_string(),
            row.attempts.to_string(),
            Rate::new(rates.players, row.attempts).to_string(),
            Rate::new(rates.predicted, runs).to_string(),
            format!("{:+.0}", 100.0 * (rates.predicted - rates.players)),
            Rate::new(rates.uncalibrated, runs).to_string(),
        ]
    }));
    let errors = [
        ("calibrated, on levels left out of the fit", fit.error),
        ("uncalibrated", fit.uncalibrated_error),
        ("with no bot, guessing the players' mean", fit.guess_error),
    ];
    let errors = errors.map(|(label, error)| vec![format!("  {label}"), format!("{:.1}", 100.0 * error)]);
    format!(
        "{}\n\n{bot} plays most like these players at skill {:.2}. Mean error, in points of win rate:\n{}",
        aligned(&rows),
        fit.skill,
        aligned(&errors)
    )
}
