//! Calibration files: how players' win rate follows from the results of bots.

use std::collections::BTreeMap;

use cluefall_core::match3::{Bot, BotTerm, Calibration, FittedLevel, Regression, SkillSpread};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::bot::{bot_file, format_naming, read_bot};
use crate::ron_file::write::{RonWriter, quoted, record};
use crate::ron_file::{Examples, RonPlace, RonSource};
use crate::{FileKind, ReadError};

/// No number on the logit scale is larger.
const LARGEST_LOGIT: f64 = 1000.0;
/// The most bots in a regression, each of which plays every batch.
const MAX_BOTS: usize = 16;

/// The fields of a Calibration file.
#[derive(Deserialize)]
#[serde(rename = "Calibration", deny_unknown_fields)]
struct CalibrationFields {
    #[serde(default, rename = "format")]
    _format: IgnoredAny,
    bot: String,
    bot_inside: Option<IgnoredAny>,
    skill: f64,
    levels: u32,
    error: f64,
    regression: Option<RegressionFields>,
    spread: Option<SpreadFields>,
    #[serde(default)]
    fitted: Vec<FittedFields>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RegressionFields {
    intercept: f64,
    bots: Vec<TermFields>,
    mechanics: Option<BTreeMap<String, f64>>,
    range: (f64, f64),
    deviation: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TermFields {
    bot: String,
    skill: f64,
    win_rate: f64,
    #[serde(default)]
    best_runs: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpreadFields {
    players: u32,
    deviation: f64,
    mean: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FittedFields {
    file: String,
    version: String,
    attempts: u64,
    wins: u64,
    predicted: f64,
    interval: (f64, f64),
}

const EXAMPLES: Examples = &[("bot", "\"greedy\""), ("skill", "0.62"), ("levels", "40"), ("error", "0.05")];

/// Reads a Calibration file, or returns its first error.
pub fn read_calibration(bytes: &[u8]) -> Result<Calibration, ReadError> {
    let source = RonSource::open(bytes, FileKind::Calibration)?;
    let fields: CalibrationFields = source.read(EXAMPLES)?;
    let root = source.root();
    require_shares(root, &[("skill", fields.skill), ("error", fields.error)])?;
    let bot = match (Bot::is_file_name(&fields.bot), fields.bot_inside) {
        (true, Some(_)) => Bot::own(fields.bot, root.field("bot_inside").read_as_file(read_bot)?),
        (false, None) => root.field("bot").parse(&fields.bot)?,
        _ => {
            let cause = "a calibration has `bot_inside` if, and only if, its bot is from a file";
            return Err(root.field("bot").error(cause, "fit it again, with `cluefall calibrate --bot`"));
        }
    };
    let mut calibration = Calibration::of_skill(bot, fields.skill, fields.levels, fields.error);
    if let Some(regression) = fields.regression {
        calibration.regression = read_regression(regression, &calibration.bot, root.field("regression"))?;
    }
    if let Some(SpreadFields { players, deviation, mean }) = fields.spread {
        require_logits(root.field("spread"), 0.0, &[("deviation", deviation)])?;
        require_logits(root.field("spread"), -LARGEST_LOGIT, &[("mean", mean)])?;
        calibration.spread = Some(SkillSpread { players, deviation, mean });
    }
    calibration.fitted = root.field("fitted").read_each(fields.fitted, |level, place| {
        let FittedFields { file, version, attempts, wins, predicted, interval } = level;
        place.field("wins").require_within("wins", wins, 0..=attempts)?;
        require_shares(
            place,
            &[("predicted", predicted), ("interval", interval.0), ("interval", interval.1)],
        )?;
        Ok(FittedLevel { file, version, attempts, wins, predicted, interval })
    })?;
    Ok(calibration)
}

fn read_regression(
    fields: RegressionFields,
    own_bot: &Bot,
    place: RonPlace<'_>,
) -> Result<Regression, ReadError> {
    let RegressionFields { intercept, bots, mechanics, range, deviation } = fields;
    require_logits(place, -LARGEST_LOGIT, &[("intercept", intercept)])?;
    require_logits(place, 0.0, &[("deviation", deviation)])?;
    require_shares(place, &[("range", range.0), ("range", range.1)])?;
    for (name, &weight) in mechanics.iter().flatten() {
        place.field("mechanics").require_within(name, weight, -LARGEST_LOGIT..=LARGEST_LOGIT)?;
    }
    if !(1..=MAX_BOTS).contains(&bots.len()) {
        return Err(place
            .field("bots")
            .error(format!("it has {} bots", bots.len()), format!("list 1 to {MAX_BOTS}")));
    }
    let bots =
        place.field("bots").read_each(bots, |TermFields { bot, skill, win_rate, best_runs }, place| {
            require_shares(place, &[("skill", skill)])?;
            require_logits(place, 0.0, &[("win_rate", win_rate), ("best_runs", best_runs)])?;
            let bot = if bot == own_bot.name() { own_bot.clone() } else { place.field("bot").parse(&bot)? };
            Ok(BotTerm { bot, skill, win_rate, best_runs })
        })?;
    Ok(Regression { intercept, bots, mechanics, range, deviation })
}

fn require_shares(place: RonPlace<'_>, fields: &[(&str, f64)]) -> Result<(), ReadError> {
    fields.iter().try_for_each(|&(name, share)| place.field(name).require_within(name, share, 0.0..=1.0))
}

fn require_logits(place: RonPlace<'_>, least: f64, fields: &[(&str, f64)]) -> Result<(), ReadError> {
    fields
        .iter()
        .try_for_each(|&(name, number)| place.field(name).require_within(name, number, least..=LARGEST_LOGIT))
}

/// The text of a Calibration file. It has format 1 if it is only the skill of one of that format's bots.
pub fn write_calibration(calibration: &Calibration) -> String {
    calibration_file(calibration).finish()
}

pub(crate) fn calibration_file(calibration: &Calibration) -> RonWriter {
    let mut file = RonWriter::new(FileKind::Calibration);
    file.require_format(format_naming(calibration.bot.name()));
    file.field("bot", quoted(&calibration.bot));
    if let Some(strategy) = calibration.bot.own_strategy() {
        file.nested("bot_inside", bot_file(strategy));
    }
    file.field("skill", calibration.skill);
    file.field("levels", calibration.levels);
    file.field("error", format_args!("{:.4}", calibration.error));
    if calibration.is_only_a_skill() {
        return file;
    }
    file.require_format(2);
    file.structure("regression", |file| write_regression(file, &calibration.regression));
    if let Some(SkillSpread { players, deviation, mean }) = calibration.spread {
        file.field("spread", format_args!("(players: {players}, deviation: {deviation}, mean: {mean})"));
    }
    let level =
        |FittedLevel { file, version, attempts, wins, predicted, interval: (low, high) }: &FittedLevel| {
            let [file, version] = [file, version].map(quoted);
            format!(
                "(file: {file}, version: {version}, attempts: {attempts}, wins: {wins}, predicted: {predicted}, interval: ({low}, {high}))"
            )
        };
    if !calibration.fitted.is_empty() {
        file.lines("fitted", calibration.fitted.iter().map(level));
    }
    file
}

fn write_regression(file: &mut RonWriter, regression: &Regression) {
    let term = |term: &BotTerm| {
        record([
            ("bot", Some(quoted(&term.bot))),
            ("skill", Some(term.skill.to_string())),
            ("win_rate", Some(term.win_rate.to_string())),
            ("best_runs", (term.best_runs != 0.0).then(|| term.best_runs.to_string())),
        ])
    };
    file.field("intercept", regression.intercept);
    file.lines("bots", regression.bots.iter().map(term));
    match &regression.mechanics {
        Some(mechanics) if mechanics.is_empty() => file.field("mechanics", "{}"),
        mechanics => {
            file.map("mechanics", mechanics.iter().flatten().map(|(name, weight)| (quoted(name), weight)))
        }
    }
    file.field("range", format_args!("({}, {})", regression.range.0, regression.range.1));
    file.field("deviation", regression.deviation);
}
