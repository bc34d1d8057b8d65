//! Checks for walkers that never get home, and routes that have none.

use super::causes::{missing_means, places, things_at};
use super::reach::Reachability;
use super::source::Source;
use crate::match3::{Level, Slot};
use crate::{Cell, Problem, Severity};

/// The rest of the first route that the walkers of a source can be on, from the first cell that they can have.
fn route_of<'a>(level: &'a Level, walkers: &Source) -> Option<&'a [Cell]> {
    let is_reached = |&cell: &Cell| (walkers.start | walkers.cells).contains(cell);
    level.routes.iter().find_map(|route| Some(&route[route.iter().position(is_reached)?..]))
}

/// The error for the first of some walkers that never get home, and for the others that are stopped in the same way.
pub(super) fn never_home(reach: &Reachability<'_>, stranded: &[&Source]) -> Option<Problem> {
    let level = reach.level;
    let first = *stranded.first()?;
    let name = first.item.element;
    let Some(route) = route_of(level, first) else {
        let is_alike = |it: &&Source| it.item.element == name && route_of(level, it).is_none();
        let cells = places(stranded.iter().copied().filter(is_alike));
        let message = format!("no route passes {}", things_at(level, name, &cells));
        return Some(Problem::error("no-route", message, "draw a route from there to a home").at(cells));
    };
    let cells = places([first]);
    let walker = things_at(level, name, &cells);
    let stays_at = |&cell: &Cell| {
        let stays = |it: &&Source| it.is_permanent() && it.start.contains(cell) && *it != first;
        let things = reach.sources.iter().filter(|it| it.element.slot != Slot::Under).filter(stays);
        Some((cell, things.min_by_key(|it| it.element.slot)?))
    };
    let help = "remove what is in the way, or lead the route round it";
    let Some((cell, blocker)) = route.iter().find_map(stays_at) else {
        return Some(Problem::error("blocked-route", format!("{walker} never gets home"), help).at(cells));
    };
    let place = things_at(level, blocker.item.element, &[cell]);
    let (cause, help) = match missing_means(reach, blocker, &place) {
        Some(missing) => (missing.message, missing.help),
        None => (format!("nothing can remove {place}"), help.into()),
    };
    let cells = cells.into_iter().filter(|&it| it != cell).chain([cell]);
    Some(Problem::error("blocked-route", format!("{walker} never gets home, since {cause}"), help).at(cells))
}

/// Returns the warnings for routes with no walker, and for the walkers that none of `known` is about.
pub(super) fn problems(reach: &Reachability<'_>, known: &[Problem]) -> Vec<Problem> {
    let is_about = |problem: &Problem, walkers: &Source| {
        matches!(problem.code, "no-route" | "blocked-route")
            && problem.cells.iter().any(|&cell| walkers.start.contains(cell))
    };
    let mut stranded: Vec<&Source> =
        reach.sources.iter().filter(|it| it.element.walks && !it.is_delivered).collect();
    stranded.retain(|walkers| !known.iter().any(|problem| is_about(problem, walkers)));
    let mut problems = Vec::new();
    while let Some(problem) = never_home(reach, &stranded) {
        stranded.retain(|walkers| !is_about(&problem, walkers));
        problems.push(Problem { severity: Severity::Warning, ..problem });
    }
    let walked = reach.cells_of(|source| source.element.walks);
    for route in reach.level.routes.iter().filter(|route| !route.iter().any(|&cell| walked.contains(cell))) {
        let message = format!("the route from {} to {} has no walker", route[0], route[route.len() - 1]);
        let help = "paint a walker on its first cell, or remove the route";
        problems.push(Problem::warning("no-walker", message, help).at(route.clone()));
    }
    problems
}
