//! Checks flow, spawners, portals, treasures and the hazard, whatever the goals are.

use super::liquid;
use super::reach::Reachability;
use crate::match3::{Level, Slot, Thing};
use crate::problem::cell_list;
use crate::{Area, Cell, Problem};

pub(super) fn problems(reach: &Reachability<'_>) -> Vec<Problem> {
    let level = reach.level;
    let paths = &reach.paths;
    let mut problems = Vec::new();
    for cells in &paths.loops {
        let message = format!("the flow goes round in a loop through {}", cell_list(cells));
        problems.push(
            Problem::error("flow-loop", message, "turn one of the arrows, or move a portal")
                .at(cells.clone()),
        );
    }
    problems.extend(liquid::later_loop(reach));
    let unfilled = liquid::unfilled(reach);
    let is_unfilled = |cell| unfilled.as_ref().is_some_and(|problem| problem.cells.contains(&cell));

    let mut warn = |code, cells: Vec<Cell>, what: &str, help: &str| {
        if !cells.is_empty() {
            problems.push(Problem::warning(code, format!("{what} {}", cell_list(&cells)), help).at(cells));
        }
    };
    let cells_where = |keep: &dyn Fn(Cell, Thing) -> bool| {
        level.tiles.cells().filter(|&cell| keep(cell, level.tiles[cell].thing)).collect()
    };
    let help = "add a spawner upstream, or open a way for pieces to fall or slide in";
    let filled = reach.cells_of(|source| source.element.slot == Slot::Middle) | reach.covered;
    let never_filled = cells_where(&|cell, thing| thing == Thing::Empty && !filled.contains(cell));
    warn("never-fills", never_filled, "no piece ever reaches", help);
    let supplied = reach.supplied(paths);
    let is_piece = |thing| level.element_of(thing).is_some_and(|element| element.role.is_piece());
    let never_refilled = cells_where(&|cell, thing| {
        (reach.matched - supplied).contains(cell) && is_piece(thing) && !is_unfilled(cell)
    });
    if paths.loops.is_empty() {
        warn("never-refills", never_refilled, "once their pieces are gone, no new ones reach", help);
    }

    let without_spawner =
        cells_where(&|cell, _| level.has_queue_or_drop(cell) && !paths.spawners.contains(&cell));
    warn(
        "not-a-spawner",
        without_spawner,
        "there is a queue or a drop, but no spawner, at",
        "make it a spawner, or move the queue or drop",
    );
    let always_spawns = |cell| reach.paths_by_height.iter().all(|(_, paths)| paths.spawners.contains(cell));
    let blocked_portals = cells_where(&|cell, _| level.portals.get(&cell).is_some_and(always_spawns));
    warn(
        "shut-portal",
        blocked_portals,
        "nothing falls into a spawner, so nothing passes the portal at",
        "remove the spawner at the portal's far end",
    );
    let is_bare = |area: &&Area| area.cells().all(|cell| level.tiles[cell].under.is_none());
    let bare_treasures = level.treasures.iter().filter(is_bare).map(|area| area.first()).collect();
    warn("bare-treasure", bare_treasures, "no underlay hides the treasure at", "paint an underlay over it");

    problems.extend(unfilled);
    problems.extend(hazard_mean(level));
    problems
}

fn hazard_mean(level: &Level) -> Option<Problem> {
    let hazard = level.hazard.filter(|hazard| !(1.0..=hazard.every.into()).contains(&hazard.mean))?;
    let message =
        format!("the hazard's mean move, {}, is outside its window of {}", hazard.mean, hazard.every);
    Some(Problem::warning("hazard-mean", message, "put the mean inside the window"))
}
