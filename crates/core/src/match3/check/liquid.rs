//! Checks for the problems that only some heights of the liquid bring.

use super::reach::Reachability;
use crate::match3::ruleset::sentence::counted;
use crate::problem::cell_list;
use crate::{Cell, Problem};

fn with_liquid(rows: u8) -> String {
    if rows == 0 { "with no liquid".into() } else { format!("with {} of liquid", counted(rows, "row")) }
}

/// The warning for the lowest liquid that keeps new pieces from cells that get them on the dry board.
pub(super) fn unfilled(reach: &Reachability<'_>) -> Option<Problem> {
    let mut flooded = reach.paths_by_height.iter().filter(|(rows, _)| *rows > 0).peekable();
    flooded.peek()?;
    let refilled = reach.matched & reach.supplied(&reach.level.paths_with_liquid(0));
    flooded.filter(|(_, paths)| paths.loops.is_empty()).find_map(|(rows, paths)| {
        let cells: Vec<Cell> = (refilled - reach.supplied(paths)).iter().collect();
        let message = format!("{}, no new piece reaches {}", with_liquid(*rows), cell_list(&cells));
        let help = "pieces rise under the liquid, so open a way from below, or keep the liquid lower";
        (!cells.is_empty()).then(|| Problem::warning("liquid-unfilled", message, help).at(cells))
    })
}

/// The warning for the first flow loop that the level does not start with.
pub(super) fn later_loop(reach: &Reachability<'_>) -> Option<Problem> {
    reach.paths_by_height.iter().find_map(|(rows, paths)| {
        let cells = paths.loops.iter().find(|cells| !reach.paths.loops.contains(cells))?;
        let message =
            format!("{}, the flow goes round in a loop through {}", with_liquid(*rows), cell_list(cells));
        Some(Problem::warning("flow-loop", message, "move a portal").at(cells.clone()))
    })
}
