//! Generates a level for each of a run of bands, in the background.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::Level;
use cluefall_project::ids::Revision;
use cluefall_project::pack::are_alike;
use cluefall_sim::Batch;
use cluefall_sim::match3::generate::{
    DifficultyTarget, Evolution, GeneratorError, GeneratorSettings, MeasuredLevel,
};

use super::level_search::GeneratedLevel;
use crate::jobs::{Job, Wake, on_spare_cores};

/// How many searches a band gets, for a level that is unlike the one before it.
const TRIES: u64 = 3;
/// The runs that confirm a level. A band is far wider than their interval.
const CONFIRMING_RUNS: u64 = 2000;

/// A band, and the level that came nearest to its middle, if any was sound.
pub type SeriesLevel = ((f64, f64), Option<GeneratedLevel>);

/// Starts the job, which reports the levels so far after each one. `batch` says who plays.
pub fn generate_series(
    template: Level,
    bands: Vec<(f64, f64)>,
    batch: Batch,
    seed: u32,
    wake: &Wake,
) -> Job<Vec<SeriesLevel>> {
    Job::spawn(Revision::fresh(), wake.clone(), move |progress| {
        let mut series: Vec<SeriesLevel> = Vec::new();
        for (index, band) in (0..).zip(bands) {
            let mut settings =
                GeneratorSettings::new(&template, DifficultyTarget::WinRate(band.0.midpoint(band.1)));
            (settings.bot, settings.skill) = (batch.bot.clone(), batch.skill);
            settings.calibration.clone_from(&batch.calibration);
            (settings.count, settings.confirming_runs) = (1, CONFIRMING_RUNS);
            let before = series
                .iter()
                .rev()
                .find_map(|(_, it)| it.as_ref())
                .map_or(&template, |it| &it.measured.level);
            let mut found = None;
            for attempt in 0..TRIES {
                settings.seed = (u64::from(seed) << 32) + index * TRIES + attempt;
                found = search(&template, &settings, progress.cancel_flag())?.or(found);
                if found.as_ref().is_none_or(|it| !are_alike(before, &it.level)) {
                    break;
                }
            }
            series.push((
                band,
                found.map(|measured| GeneratedLevel { measured, board: 0, revision: Revision::fresh() }),
            ));
            progress.report(series.clone());
        }
        Ok(series)
    })
}

fn search(
    template: &Level,
    settings: &GeneratorSettings,
    cancel: &AtomicBool,
) -> Result<Option<MeasuredLevel>, GeneratorError> {
    let mut evolution = Evolution::new(template, settings.clone())?;
    while !evolution.is_over() {
        on_spare_cores(|| evolution.step(cancel))?;
    }
    Ok(evolution.results().first().or(evolution.closest()).cloned())
}
