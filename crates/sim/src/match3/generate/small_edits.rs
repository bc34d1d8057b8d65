//! Finds a few single edits that each bring a level nearer to the target, for the designer to choose from.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Level, Name};

use super::adjustment::Adjustment;
use super::feasibility::problems;
use super::settings::{GeneratorError, GeneratorSettings, LayoutSymmetry};
use super::shape::keeps_shape;
use super::trial::{MeasuredLevel, Trial, TrialRunner};

const MOST_EDITS: usize = 5;
/// For each screening stage: the runs that an edit gets, and how many of each kind go on.
const STAGES: [(u64, usize); 2] = [(48, 6), (192, 1)];
/// The runs behind each figure that is given.
const FINAL_RUNS: u64 = 1024;

/// A level as it is, and as each of some edits would leave it. All are measured on the same seeds.
#[derive(Clone, Debug)]
pub struct SmallEdits {
    /// The level as it is.
    pub before: MeasuredLevel,
    /// The edited levels, the nearest to the target first. There are none if it is on target.
    pub edited: Vec<MeasuredLevel>,
}

/// What an edit does. At most one of each kind is offered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EditKind {
    Goal(usize),
    /// Some things of an element change, and the flag says whether cells gain or lose it.
    Few(Name, bool),
    /// Every thing of one form changes.
    All(Name),
    Other,
}

/// Finds edits of one board that keep its symmetry and its shapes. The limit stays, and no new problem arises.
pub fn small_edits(
    level: &Level,
    settings: &GeneratorSettings,
    cancel: &AtomicBool,
) -> Result<SmallEdits, GeneratorError> {
    settings.check(level)?;
    let mut runner = TrialRunner::new(settings, level);
    runner.penalizes_shuffles = false;
    let mut base = Trial::from(level.board(settings.board));
    let runs = FINAL_RUNS.min(settings.confirming_runs);
    runner.play_up_to(runs, &mut [&mut base], cancel)?;
    let miss = runner.miss(&base.totals);
    let is_harder = base.totals.excess(settings.target) < 0.0;
    let mut kinds = if miss > 1.0 { candidates(&base.level, settings, is_harder) } else { BTreeMap::new() };
    for (stage_runs, places) in STAGES.into_iter().chain([(runs, 1)]) {
        runner.play_up_to(stage_runs.min(runs), &mut Vec::from_iter(kinds.values_mut().flatten()), cancel)?;
        for trials in kinds.values_mut() {
            trials.sort_by(|a, b| runner.rank(&a.totals).total_cmp(&runner.rank(&b.totals)));
            trials.truncate(places);
        }
    }
    let mut trials =
        Vec::from_iter(kinds.into_values().flatten().filter(|it| runner.miss(&it.totals) < miss));
    trials.sort_by(|a, b| runner.miss(&a.totals).total_cmp(&runner.miss(&b.totals)));
    let measured = |trial: &Trial| runner.measured(trial, &trial.totals);
    Ok(SmallEdits { before: measured(&base), edited: trials.iter().take(MOST_EDITS).map(measured).collect() })
}

fn candidates(
    level: &Level,
    settings: &GeneratorSettings,
    is_harder: bool,
) -> BTreeMap<EditKind, Vec<Trial>> {
    let settings =
        &GeneratorSettings { symmetry: own_symmetry(level).unwrap_or(settings.symmetry), ..settings.clone() };
    let mut edits: Vec<(EditKind, Vec<Adjustment>)> = Vec::new();
    let all = Adjustment::all(level, settings, is_harder);
    let forms = Adjustment::by_form(level, &all);
    for adjustment in all {
        let kind = match &adjustment {
            Adjustment::Count(goal, ..) => EditKind::Goal(*goal),
            Adjustment::Item(slot, cells, new) => {
                let old = cells.first().and_then(|&cell| level.tiles[cell].item(*slot));
                let Some(name) = new.or(old).map(|item| item.element) else { continue };
                EditKind::Few(name, adjustment.change_of_form(level).is_none())
            }
            _ => EditKind::Other,
        };
        edits.push((kind, vec![adjustment]));
    }
    edits.extend(forms.into_iter().map(|((old, _), all)| (EditKind::All(old.element), all)));
    let known_problems = problems(level);
    let mut kinds = BTreeMap::<_, Vec<Trial>>::new();
    for (kind, adjustments) in edits {
        let mut edited = level.clone();
        adjustments.iter().for_each(|adjustment| adjustment.apply(&mut edited));
        let is_new = edited != *level && kinds.values().flatten().all(|it| it.level != edited);
        if is_new && keeps_shape(level, &edited, settings) && problems(&edited) <= known_problems {
            kinds.entry(kind).or_default().push(edited.into());
        }
    }
    kinds
}

/// The richest symmetry that a level's cells have.
fn own_symmetry(level: &Level) -> Option<LayoutSymmetry> {
    let pairs = |symmetry: LayoutSymmetry| {
        level
            .tiles
            .cells()
            .flat_map(move |cell| symmetry.images(level, cell).map(move |image| (cell, image)))
            .filter(|(a, b)| a != b)
    };
    let holds = |&symmetry: &LayoutSymmetry| {
        pairs(symmetry).next().is_some() && pairs(symmetry).all(|(a, b)| level.tiles[a] == level.tiles[b])
    };
    LayoutSymmetry::ALL.iter().copied().filter(holds).max_by_key(|&symmetry| pairs(symmetry).count())
}
