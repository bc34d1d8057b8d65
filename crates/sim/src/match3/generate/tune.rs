//! Brings a finished level to the target by as few changes as a bounded search finds.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Element, Level};

use super::adjustment::{Adjustment, count_changes};
use super::feasibility::problems;
use super::mechanic::Mechanic;
use super::settings::{DifficultyTarget, GeneratorError, GeneratorSettings};
use super::shape::keeps_shape;
use super::trial::{MeasuredLevel, Trial, TrialRunner};

const MAX_ROUNDS: usize = 12;
/// The runs that measure the level from which a round starts.
const BASE_RUNS: u64 = 2048;
/// For each screening stage: the runs that each single change gets, and how many of the strongest go on.
const SCREENING_STAGES: [(u64, usize); 2] = [(48, 32), (192, 24)];
/// How many of the strongest changes are tried together.
const BUNDLES: [usize; 8] = [2, 3, 4, 6, 8, 12, 16, 24];

impl GeneratorSettings {
    /// As [`GeneratorSettings::new`], for [`tune`]: it has room for more layers than the level has, and for the
    /// timers and layers of its pieces and drops, and for where its walkers start.
    pub fn for_tuning(level: &Level, target: DifficultyTarget) -> Self {
        let mut settings = Self::new(level, target);
        let can_vary = |it: &Arc<Element>| it.has_own_timer() || it.most_layers() > 1 || it.walks;
        for mechanic in Mechanic::all(level) {
            if settings.mechanics.contains_key(&mechanic) || mechanic.element(level).is_some_and(can_vary) {
                settings.mechanics.extend(mechanic.amount_for_tuning(level).map(|amount| (mechanic, amount)));
            }
        }
        settings
    }
}

/// Changes one board's layers, timers, edges of obstacles, starts of walkers and counts of goals until the level is on
/// target, or nothing brings it nearer. The limit, the outline and the routes stay, no shape is cut or hollowed, and no new problem arises.
/// `progress` gets the level after each round. The result is measured on fresh seeds, and is the level itself if that
/// is on target.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use cluefall_core::match3::{Color, Goal, Level};
/// use cluefall_sim::match3::generate::{GeneratorSettings, DifficultyTarget, tune};
///
/// let mut easy = Level::new(6, 6);
/// easy.goals.push(Goal::Collect(Color::Red, 25));
/// let mut settings = GeneratorSettings::new(&easy, DifficultyTarget::WinRate(0.5));
/// settings.confirming_runs = 200;
/// let tuned = tune(&easy, &settings, &AtomicBool::new(false), |_| {})?;
/// assert!(tuned.is_on_target && matches!(tuned.level.goals[0], Goal::Collect(_, 26..)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tune(
    level: &Level,
    settings: &GeneratorSettings,
    cancel: &AtomicBool,
    mut progress: impl FnMut(&MeasuredLevel),
) -> Result<MeasuredLevel, GeneratorError> {
    settings.check(level)?;
    let mut runner = TrialRunner::new(settings, level);
    runner.penalizes_shuffles = false;
    let level = &level.board(settings.board);
    let mut base = Trial::from(level.clone());
    runner.play_up_to(BASE_RUNS.min(settings.confirming_runs), &mut [&mut base], cancel)?;
    if runner.miss(&base.totals) <= 1.0
        && let (result, _) = runner.confirm(&mut base, cancel)?
        && result.is_on_target
    {
        return Ok(result);
    }
    let mut visited: Vec<Trial> = Vec::new();
    for _ in 0..MAX_ROUNDS {
        progress(&runner.measured(&base, &base.totals));
        let mut trials = neighbors(&base, settings, &mut runner, cancel)?;
        // Two levels on either side of the target would otherwise take turns.
        trials.retain(|trial| visited.iter().all(|it| it.level != trial.level));
        trials.sort_by_key(|trial| count_changes(level, &trial.level));
        for peers in
            trials.chunk_by_mut(|a, b| count_changes(level, &a.level) == count_changes(level, &b.level))
        {
            runner.race(&mut peers.iter_mut().collect::<Vec<_>>(), cancel)?;
            if let Some(finalist) = peers.iter_mut().find(|trial| runner.is_finalist(trial))
                && let (result, true) = runner.confirm(finalist, cancel)?
            {
                return Ok(result);
            }
        }
        let best =
            trials.into_iter().min_by(|a, b| runner.rank(&a.totals).total_cmp(&runner.rank(&b.totals)));
        let Some(mut best) = best else { break };
        runner.play_up_to(BASE_RUNS.min(settings.confirming_runs), &mut [&mut best], cancel)?;
        let is_nearer = runner.rank(&best.totals) < runner.rank(&base.totals);
        // Within two tolerances, accept a level that is no nearer, since it gives new changes to try.
        if !is_nearer && runner.miss(&best.totals) > 2.0 {
            break;
        }
        visited.push(std::mem::replace(&mut base, best));
    }
    let nearer = |a: Trial, b: Trial| if runner.rank(&b.totals) < runner.rank(&a.totals) { b } else { a };
    let mut nearest = visited.into_iter().fold(base, nearer);
    Ok(runner.confirm(&mut nearest, cancel)?.0)
}

/// Returns a trial for each single change toward the target, for each change to every thing of a form, and for bundles of the strongest.
fn neighbors(
    base: &Trial,
    settings: &GeneratorSettings,
    runner: &mut TrialRunner,
    cancel: &AtomicBool,
) -> Result<Vec<Trial>, GeneratorError> {
    let is_harder = base.totals.excess(settings.target) < 0.0;
    let known_problems = problems(&base.level);
    let mut seen = vec![base.level.clone()];
    let mut changed_by = |adjustments: &[Adjustment]| {
        let mut level = base.level.clone();
        adjustments.iter().for_each(|adjustment| adjustment.apply(&mut level));
        let is_new = !seen.contains(&level)
            && keeps_shape(&base.level, &level, settings)
            && problems(&level) <= known_problems;
        seen.extend(is_new.then(|| level.clone()));
        is_new.then(|| Trial::from(level))
    };
    let adjustments = Adjustment::all(&base.level, settings, is_harder);
    let forms = Adjustment::by_form(&base.level, &adjustments);
    let mut singles: Vec<_> = adjustments
        .into_iter()
        .filter_map(|adjustment| Some((changed_by(std::slice::from_ref(&adjustment))?, adjustment)))
        .collect();

    let mut in_play = singles.len();
    for (runs, places) in SCREENING_STAGES {
        let mut trials: Vec<_> = singles[..in_play].iter_mut().map(|(trial, _)| trial).collect();
        runner.play_up_to(runs.min(settings.confirming_runs), &mut trials, cancel)?;
        let weakness =
            |trial: &Trial| if is_harder { -trial.totals.mean_cost() } else { trial.totals.mean_cost() };
        singles[..in_play].sort_by(|a, b| weakness(&a.0).total_cmp(&weakness(&b.0)));
        in_play = in_play.min(places);
    }
    let (mut trials, mut strongest): (Vec<_>, Vec<_>) = singles.into_iter().unzip();
    strongest.retain(|adjustment| !matches!(adjustment, Adjustment::Count(..)));
    let bundles = BUNDLES.into_iter().map(|size| &strongest[..size.min(strongest.len())]);
    let bundles = forms.values().map(Vec::as_slice).chain(bundles).filter_map(changed_by);
    let singles = trials.len();
    trials.extend(bundles);
    runner.play_up_to(
        SCREENING_STAGES[1].0.min(settings.confirming_runs),
        &mut trials[singles..].iter_mut().collect::<Vec<_>>(),
        cancel,
    )?;
    Ok(trials)
}
