//! Finds the cells where the rules leave open which piece ends up where.

use cluefall_core::match3::{Fall, Link, Role, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::evidence::StepEvidence;
use super::traits::Traits;

/// Returns the cells that another permitted way of falling could fill differently: those that a slide could fill
/// or empty, and those where two flows meet. `fall` is our engine's fall from `cleared`.
pub(super) fn ambiguous_cells(
    evidence: &StepEvidence<'_>,
    cleared: &Grid<Tile>,
    liquid: u8,
    fall: &Fall,
) -> Grid<bool> {
    let level = evidence.level;
    let paths = evidence.paths_at(liquid);
    let mut ambiguous = cleared.map(|_| false);
    let mut is_passable = cleared.map(|tile| level.lets_fall(tile));
    let mut is_stop = ambiguous.clone();
    for &exit in &paths.exits {
        is_passable[exit] &= !level.has_role(cleared[exit].thing, Role::Deliverable);
        is_stop[exit] = level.has_role(evidence.after.tiles[exit].thing, Role::Deliverable);
    }
    let open = |links: &[Link]| -> Vec<Link> {
        links.iter().copied().filter(|link| is_passable[link.from] && is_passable[link.to]).collect()
    };
    let falls = open(&paths.falls);
    let mut inflows = cleared.map(|_| 0);
    falls.iter().for_each(|link| inflows[link.to] += 1);
    // Our fall brings only plain pieces, so it does not see a new deliverable stop in an exit on the way.
    let is_choice = |link: &Link| inflows[link.to] > 1 || is_stop[link.from];
    let is_stopped = paths.slides.iter().any(|link| is_stop[link.from]);
    if fall.slid.is_empty() && !is_stopped && !falls.iter().any(is_choice) {
        return ambiguous;
    }

    let mut is_fed = ambiguous.clone();
    paths.spawners.iter().for_each(|&spawner| is_fed[spawner] = is_passable[spawner]);
    spread(&mut is_fed, falls.iter().filter(|link| !is_stop[link.from]).map(|link| (link.from, link.to)));
    let mut slides = open(&paths.slides);
    slides.retain(|link| !is_fed[link.to]);
    let mut may_empty = cleared.map(|tile| tile.thing == Thing::Empty);
    spread(&mut may_empty, falls.iter().chain(&slides).rev().map(|link| (link.to, link.from)));

    let is_used = |link: &&Link| may_empty[link.to];
    for link in slides.iter().chain(falls.iter().filter(|link| is_choice(link))).filter(is_used) {
        ambiguous[link.from] = true;
        ambiguous[link.to] = true;
    }
    spread(
        &mut ambiguous,
        falls.iter().filter(is_used).flat_map(|link| [(link.from, link.to), (link.to, link.from)]),
    );
    ambiguous
}

/// Marks every cell that `links` lead to from a marked cell.
fn spread(marks: &mut Grid<bool>, links: impl Iterator<Item = (Cell, Cell)> + Clone) {
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (from, to) in links.clone() {
            has_grown |= marks[from] && !std::mem::replace(&mut marks[to], true);
        }
    }
}
