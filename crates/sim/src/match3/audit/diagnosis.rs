//! Names the ways that a game's wave differs from the rules' wave.

use std::collections::BTreeSet;

use cluefall_core::match3::{Blast, Cause, Group, Input, Level, LogPlace, Shape, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::evidence::StepEvidence;
use super::fault::{Departure, Fault, booster_in_words, cell_list, with_article};
use super::traits::Traits;
use super::wave::Wave;

/// Returns the cells at the top of each column that make a run with the hidden pieces above them. If no hidden
/// rows are logged, any top cell might; `needs_two_visible` then asks for at least two visible pieces.
pub(super) fn hidden_runs(
    evidence: &StepEvidence<'_>,
    tiles: &Grid<Tile>,
    needs_two_visible: bool,
) -> Vec<Vec<Cell>> {
    let board = evidence.before;
    let color_of = |thing: Thing| evidence.level.match_color(thing);
    let run_at = |x: u8| {
        let color = color_of(tiles.get(Cell::new(x, 0))?.thing)?;
        let column = (0..tiles.height()).map(|y| Cell::new(x, y));
        let shown: Vec<Cell> =
            column.take_while(|&cell| color_of(tiles[cell].thing) == Some(color)).collect();
        let is_alike =
            |row: &&Vec<Thing>| row.get(usize::from(x)).and_then(|&thing| color_of(thing)) == Some(color);
        let hidden = board.queued.iter().rev().take_while(is_alike).count();
        let is_plausible = board.queued.is_empty() && (shown.len() >= 2 || !needs_two_visible);
        ((hidden > 0 && shown.len() + hidden >= 3) || is_plausible).then_some(shown)
    };
    (0..tiles.width()).filter(|_| evidence.level.rules.input == Input::Swap).filter_map(run_at).collect()
}

/// Returns the faults of a game that removed `removed`, where the rules play `wave`. `new_specials` has, for each
/// group, the cell where the game made a special, and which one if that is known.
pub(super) fn of_wave(
    evidence: &StepEvidence<'_>,
    wave: &Wave,
    removed: &BTreeSet<Cell>,
    new_specials: &[Option<(Cell, Option<Thing>)>],
) -> Vec<Fault> {
    let line = evidence.clear.map_or(evidence.line, |(line, _)| line);
    let mut extra: BTreeSet<Cell> =
        removed.iter().copied().filter(|cell| !wave.removed.contains_key(cell)).collect();
    let mut faults = hidden_matches(evidence, line, wave, removed, &mut extra);
    let joined_hidden: BTreeSet<Cell> = faults.iter().flat_map(|fault| fault.cells.iter().copied()).collect();

    let is_spared = |cell: &Cell| wave.removed.contains_key(cell) && !removed.contains(cell);
    let mut has_spared_group = false;
    for (group, special) in wave.groups.iter().zip(new_specials) {
        let spared: Vec<Cell> = group.cells.iter().copied().filter(is_spared).collect();
        if !spared.is_empty() {
            has_spared_group = true;
            faults.push(spared_group_fault(evidence.level, line, group, &wave.blasts, removed, &spared));
        } else if !group.cells.iter().any(|cell| joined_hidden.contains(cell)) {
            faults.extend(special_fault(evidence, group, *special));
        }
    }

    let unhit: Vec<Cell> =
        wave.removed.keys().copied().filter(|cell| is_spared(cell) && !wave.is_grouped(*cell)).collect();
    let extra: Vec<Cell> = extra.into_iter().collect();
    match wave.blasts.first() {
        // A special in a match that was spared was never hit.
        Some(_) if has_spared_group && extra.is_empty() => {}
        Some(first) if !unhit.is_empty() || !extra.is_empty() => {
            let has_fired =
                |(cell, cause): (&Cell, &Cause)| matches!(cause, Cause::Blast(_)) && removed.contains(cell);
            let actor = first.actor;
            let (special, set_off) = match actor.booster {
                Some(name) => (booster_in_words(evidence.level, name), "used"),
                None => {
                    (format!("the {} at {}", evidence.level.describe(actor.item.into()), actor.cell), "hit")
                }
            };
            faults.push(if extra.is_empty() && !wave.removed.iter().any(has_fired) {
                Fault::new(
                    line,
                    Departure::NoBlast,
                    unhit,
                    format!("{special} was {set_off} and did not fire"),
                )
            } else {
                let parts = [("spared", &unhit), ("also took", &extra)];
                let parts = parts
                    .iter()
                    .filter(|(_, cells)| !cells.is_empty())
                    .map(|(verb, cells)| format!("{verb} {}", cell_list(cells)));
                let message = format!(
                    "the blasts that began with {special} {}",
                    parts.collect::<Vec<_>>().join(", and ")
                );
                Fault::new(line, Departure::WrongBlast, [unhit, extra].concat(), message)
            });
        }
        _ if !extra.is_empty() && evidence.level.rules.input != Input::Swap && evidence.played.is_none() => {
            let message = format!("the game cleared {} with no move", cell_list(&extra));
            faults.push(Fault::new(line, Departure::ExtraCascade, extra, message));
        }
        _ if !extra.is_empty() => {
            let message = format!("the game cleared {}, which no match or blast hits", cell_list(&extra));
            faults.push(Fault::new(line, Departure::PieceLost, extra, message));
        }
        None if !unhit.is_empty() => {
            let name = evidence.level.describe(wave.swapped[unhit[0]].thing);
            let message = format!("the {name} at {} stayed, and this wave removes it", unhit[0]);
            faults.push(Fault::new(line, Departure::WrongEffect, unhit, message));
        }
        _ => {}
    }
    faults
}

/// Returns the faults for matches with hidden pieces, and removes from `extra` the cells that they explain.
fn hidden_matches(
    evidence: &StepEvidence<'_>,
    line: usize,
    wave: &Wave,
    removed: &BTreeSet<Cell>,
    extra: &mut BTreeSet<Cell>,
) -> Vec<Fault> {
    let stated = evidence.clear.map_or(&[][..], |(_, places)| places);
    let mut faults = Vec::new();
    let is_stated = |x: u8| stated.contains(&LogPlace::Hidden { x, above: 1 });
    let mut runs = hidden_runs(evidence, &wave.swapped, false);
    let tops = (0..wave.swapped.width()).filter(|&x| is_stated(x)).map(|x| vec![Cell::new(x, 0)]);
    runs.extend(tops.filter(|top| !runs.iter().any(|run| run[0] == top[0])).collect::<Vec<_>>());
    for run in runs.into_iter().filter(|run| run.iter().all(|cell| removed.contains(cell))) {
        // If the hidden rows are not logged, a piece gone from the top during a blast is more likely due to the
        // blast.
        let is_guess = evidence.before.queued.is_empty() && !is_stated(run[0].x);
        let is_unexplained =
            run.iter().any(|cell| extra.contains(cell)) && (!is_guess || wave.blasts.is_empty());
        if is_unexplained || is_stated(run[0].x) {
            extra.retain(|cell| !run.contains(cell));
            let color = wave.swapped[run[0]].thing.color().map_or("", |color| color.name());
            let verb = if is_guess { "seems to have been" } else { "was" };
            let message = format!(
                "{color} at {} {verb} cleared together with hidden pieces above {}",
                cell_list(&run),
                run[0]
            );
            faults.push(Fault::new(line, Departure::HiddenMatch, run, message));
        }
    }
    let hidden = stated.iter().filter(|place| matches!(place, LogPlace::Hidden { .. })).count();
    if faults.is_empty() && hidden > 0 {
        let message = format!("the game cleared {hidden} of the hidden pieces, which never match");
        faults.push(Fault::new(line, Departure::HiddenMatch, Vec::new(), message));
    }
    faults
}

/// Returns the fault for a match that the game did not clear in full.
fn spared_group_fault(
    level: &Level,
    line: usize,
    group: &Group,
    blasts: &[Blast],
    removed: &BTreeSet<Cell>,
    spared: &[Cell],
) -> Fault {
    if group.is_loop {
        let what = format!("left {} on the board", cell_list(spared));
        return Fault {
            cells: spared.into(),
            ..Fault::of_group(level, line, Departure::LoopLeft, group, &what)
        };
    }
    let partly = format!("was cleared but for {}", cell_list(spared));
    if level.rules.input != Input::Swap {
        return Fault::of_group(level, line, Departure::PartialMatch, group, &partly);
    }
    let gone: Vec<Cell> = group.cells.iter().copied().filter(|cell| removed.contains(cell)).collect();
    // A blast from outside the group takes its cells whether or not the game saw the match.
    let is_blasted = |cell: &Cell| {
        blasts.iter().any(|blast| !group.cells.contains(&blast.actor.cell) && blast.cells.contains(cell))
    };
    let is_left = gone.len() < 3 && gone.iter().all(is_blasted);
    let is_cross = group.shapes.contains(&Shape::Cross) || group.runs.len() > 1;
    match group.runs.iter().find(|run| is_cross && gone.iter().all(|&cell| run.contains(cell))) {
        _ if is_left => Fault::of_group(level, line, Departure::MatchLeft, group, "was left standing"),
        Some(run) => Fault::of_group(
            level,
            line,
            Departure::CrossAsRun,
            group,
            &format!("was cleared as the single run {run}"),
        ),
        None => Fault::of_group(level, line, Departure::PartialMatch, group, &partly),
    }
}

/// Returns a fault if the special that the game made is not the one that the match earns.
fn special_fault(
    evidence: &StepEvidence<'_>,
    group: &Group,
    made: Option<(Cell, Option<Thing>)>,
) -> Option<Fault> {
    let StepEvidence { level, line, .. } = *evidence;
    let fault = |cause, what: String| Some(Fault::of_group(level, line, cause, group, &what));
    match (&group.earned, made) {
        (None, None | Some((_, None))) => None,
        (None, Some((_, Some(thing)))) => fault(
            Departure::SpecialKind,
            format!("made {}, and earns no special", with_article(level, thing)),
        ),
        (Some(special), None) => fault(
            Departure::SpecialMissing,
            format!("made no special, and earns {}", with_article(level, special.thing)),
        ),
        (Some(special), Some((_, Some(thing)))) if !is_earned(level, group, special.thing, thing) => fault(
            Departure::SpecialKind,
            format!("made {}, and earns {}", with_article(level, thing), with_article(level, special.thing)),
        ),
        (Some(special), Some((cell, _)))
            if cell == special.cell || (!evidence.knows_moved() && special.candidates.contains(&cell)) =>
        {
            None
        }
        (Some(special), Some((cell, _))) => fault(
            Departure::SpecialCell,
            format!(
                "made its {} at {cell}, and it belongs at {}",
                level.describe(special.thing),
                special.cell
            ),
        ),
    }
}

/// Whether `made` is the reward `earned`. A group with no colour draws one for its reward.
fn is_earned(level: &Level, group: &Group, earned: Thing, made: Thing) -> bool {
    earned.item().zip(made.item()).is_some_and(|(earned, made)| match group.color {
        Some(_) => level.is_same_thing(earned, made) && level.has_same_layers(earned, made),
        None => earned.element == made.element,
    })
}
