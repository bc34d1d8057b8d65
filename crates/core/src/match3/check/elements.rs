//! Checks for painted things that never go though they are meant to, whatever the goals are.

use std::collections::BTreeMap;

use super::causes::{missing_means, places, things_at};
use super::reach::Reachability;
use super::source::{Origin, Source};
use crate::match3::{Effect, Name, Place, Reset, Slot};
use crate::{Problem, Severity};

/// Returns the warnings, but for those about cells that one of `known` has already.
pub(super) fn problems(reach: &Reachability<'_>, known: &[Problem]) -> Vec<Problem> {
    let mut stuck = BTreeMap::<Name, Vec<&Source>>::new();
    for source in reach.sources.iter().filter(|it| it.origin == Origin::Painted && !it.can_go()) {
        stuck.entry(source.item.element).or_default().push(source);
    }
    let mut problems = Vec::new();
    for (name, sources) in stuck {
        let cells = places(sources.iter().copied());
        let place = things_at(reach.level, name, &cells);
        let is_known = known.iter().any(|problem| problem.cells.iter().any(|cell| cells.contains(cell)));
        let missing = missing_means(reach, sources[0], &place).filter(|_| !is_known);
        problems.extend(missing.map(|problem| Problem { severity: Severity::Warning, ..problem.at(cells) }));
        problems.extend(countdown(reach, name, &sources));
    }
    problems
}

/// The warning for things that cannot be removed, and whose timers lose the level.
fn countdown(reach: &Reachability<'_>, name: Name, stuck: &[&Source]) -> Option<Problem> {
    let runs_out = |source: &&Source| {
        let is_reset = match source.element.reset_by {
            Reset::Nothing => false,
            Reset::OwnHit => source.hits.any(),
            Reset::HitOn(name) => reach.called(name).any(|other| other.hits.any()),
        };
        source.element.on_timer.contains(&Effect::Lose { at: Place::Anywhere }) && !is_reset
    };
    let hidden = reach.covered - reach.holds;
    let is_running = |source: &&Source| source.element.slot == Slot::Over || !source.cells.overlaps(hidden);
    let losing = || stuck.iter().copied().filter(runs_out).filter(is_running);
    let moves = losing().map(|source| source.item.timer.unwrap_or(source.element.every).max(1)).min()?;
    let cells = places(losing());
    let place = things_at(reach.level, name, &cells);
    let message = format!("nothing can remove {place}, so the level is lost after move {moves}");
    Some(
        Problem::warning("countdown", message, "open a way for pieces to match there, or remove it")
            .at(cells),
    )
}
