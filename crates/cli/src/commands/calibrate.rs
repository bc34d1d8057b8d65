//! `cluefall calibrate`: how players' win rate follows from the results of bots.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use cluefall_files::match3::ColumnMapping;
use cluefall_project::calibration::{CalibrateError, Calibrated, CalibrationData, DataError, DataOptions};
use cluefall_project::format::{Rate, counted, thousands};
use cluefall_project::measure::MeasureOverrides;
use cluefall_project::storage;
use cluefall_sim::Bot;
use serde_json::{Value, json};

use crate::args::batch::{BatchArguments, BotParser};
use crate::output::columns::aligned;
use crate::output::progress::{progress_bar, progress_line};
use crate::output::{Failure, print, print_json, print_message, print_unusable_results};

const EXAMPLES: &str = "\
A CSV file has a row for each level, for each player and level, or for each attempt:
  level,attempts,wins        player_id,level,num_attempts,num_success        user_id,level,result
  01-gate.ron,5210,4433      u17,1,3,1                                       u17,1,fail

Examples:
  cluefall calibrate levels/players.csv                    fit, and show the error
  cluefall calibrate players.csv --levels levels --save    keep it in levels/calibration.ron
  cluefall calibrate log.csv --map level=map --map win=ok  name your own columns and results
  cluefall calibrate levels/results --save                 fit it to a playtest's results
  cluefall sim levels                                      the win rates are now the players'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// CSV files of players' attempts, a playtest's results files, or folders of results
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder or pack of the levels that they name [default: the file's own folder, or the one above `results`]
    #[arg(long, value_name = "FOLDER")]
    levels: Option<PathBuf>,
    /// Name a column (level, player, attempts, wins, losses, result, boosters, count) or a result (win, loss, skip); repeat it
    #[arg(long, value_name = "KEY=NAME")]
    map: Vec<String>,
    /// Leave out the attempts in which a booster was used [default: they count as lost]
    #[arg(long)]
    skip_boosted: bool,
    /// Leave out the rows on levels that are not there
    #[arg(long)]
    skip_unknown_levels: bool,
    /// The bot that is most like the players, whose skill is fitted
    #[arg(long, value_name = "B", default_value = "greedy", value_parser = BotParser)]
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
    let options = DataOptions {
        levels: arguments.levels.clone(),
        mapping: ColumnMapping::parse(arguments.map.iter().map(String::as_str)).map_err(Failure::unusable)?,
        leaves_out_boosted: arguments.skip_boosted,
        skips_unknown_levels: arguments.skip_unknown_levels,
    };
    let pool = arguments.batch.pool()?;
    let never = AtomicBool::new(false);
    let reading = progress_line().with_message("reading the players' results");
    reading.tick();
    let data = pool.install(|| CalibrationData::load(&arguments.files, &options, &never));
    drop(reading);
    let data = data.map_err(|error| match error {
        DataError::Levels(_) => {
            Failure::Unusable(format!("{error}\n  help: name the folder of the levels with --levels FOLDER"))
        }
        DataError::Table(_) => Failure::unusable(error),
    })?;
    print_unusable_results(&data.playtest);
    data.notes.iter().for_each(print_message);

    let overrides = MeasureOverrides { bot: Some(arguments.bot.clone()), ..arguments.batch.overrides() };
    let bar = progress_bar(data.played.len() as u64, "levels");
    let calibrated = pool.install(|| Calibrated::fit(&data, &overrides, &never, || bar.inc(1)));
    drop(bar);
    let calibrated = calibrated.map_err(|error| match (&error, &arguments.files[..]) {
        (CalibrateError::Fit(_), [only]) => Failure::Unusable(format!("{}: {error}", only.display())),
        _ => Failure::unusable(error),
    })?;

    // The warnings compare the fit with the file that a save replaces.
    let warnings: Vec<_> = calibrated.warnings().collect();
    // Saved before printing, which ends early if the reader closes the pipe.
    let saved = arguments.save.clone().map(|file| {
        let file = file.unwrap_or_else(|| calibrated.usual_file.clone());
        storage::save_calibration(&file, &calibrated.for_file(&file), arguments.replace)
            .map(|()| print_message(format_args!("saved {}", file.display())))
    });
    let printed =
        if arguments.json { print_json(&to_json(&calibrated)) } else { print(to_text(&calibrated)) };
    warnings.iter().for_each(print_message);
    saved.transpose().map_err(Failure::unusable)?;
    printed?;
    if data.playtest.unusable.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn to_json(Calibrated { fit, played, .. }: &Calibrated) -> Value {
    let levels = played.iter().zip(&fit.levels).map(|(row, rates)| {
        json!({
            "file": row.level.to_string_lossy(), "attempts": row.attempts, "wins": row.wins,
            "players": rates.players, "predicted": rates.predicted, "interval": rates.interval,
            "uncalibrated": rates.uncalibrated,
        })
    });
    let calibration = &fit.calibration;
    let spread = calibration
        .spread
        .map(|it| json!({"players": it.players, "deviation": it.deviation, "mean": it.mean}));
    json!({
        "bot": calibration.bot.name(), "skill": calibration.skill, "error": calibration.error,
        "uncalibrated_error": fit.uncalibrated_error, "guess_error": fit.guess_error, "model": fit.model.name(),
        "model_errors": Value::from_iter(fit.model_errors.iter().map(|&(kind, error)| (kind.name(), error))),
        "coverage": fit.coverage(), "spread": spread, "levels": Value::from_iter(levels),
    })
}

fn to_text(Calibrated { fit, played, .. }: &Calibrated) -> String {
    let headings = ["level", "attempts", "players", "predicted", "95% interval", "miss", "uncalibrated"];
    let mut rows = vec![headings.map(String::from).into()];
    let whole = |rate: f64| format!("{:.0}%", 100.0 * rate);
    rows.extend(played.iter().zip(&fit.levels).map(|(row, rates)| {
        let (low, high) = rates.interval;
        vec![
            row.level.display().to_string(),
            row.attempts.to_string(),
            Rate::new(rates.players, row.attempts).to_string(),
            whole(rates.predicted),
            format!("{} to {}", whole(low), whole(high)),
            format!("{:+.0}", (100.0 * (rates.predicted - rates.players)).round() + 0.0),
            whole(rates.uncalibrated),
            if (low..=high).contains(&rates.players) { "" } else { "outlier" }.into(),
        ]
    }));
    let calibration = &fit.calibration;
    let mut errors = vec![("calibrated, on levels left out of the fit".to_owned(), calibration.error)];
    errors.extend(
        fit.model_errors
            .iter()
            .filter(|_| fit.model_errors.len() > 1)
            .map(|(kind, error)| (format!("  if it were always {kind}"), *error)),
    );
    errors.push(("uncalibrated".into(), fit.uncalibrated_error));
    errors.push(("with no bot, guessing the players' mean".into(), fit.guess_error));
    let errors =
        errors.iter().map(|(label, error)| vec![format!("  {label}"), format!("{:.1}", 100.0 * error)]);
    let spread = calibration.spread.map(|spread| {
        format!(
            "\nThe spread of skill is {:.2}, from {} players: see `cluefall progression`.",
            spread.deviation,
            thousands(spread.players.into())
        )
    });
    format!(
        "{}\nEach prediction is from a fit without that level.\n\n{} plays most like these players at skill {:.2}. The best model is {}.\nMean error, in points of win rate:\n{}\n\
         The intervals hold the players' win rate on {} of the {}.{}",
        aligned(&rows),
        calibration.bot,
        calibration.skill,
        fit.model,
        aligned(&Vec::from_iter(errors)),
        whole(fit.coverage()),
        counted(played.len(), "level"),
        spread.unwrap_or_default(),
    )
}
