//! Where the rules leave open which piece ends up where.

use cluefall_core::match3::{Fall, Link, Paths, Thing, Tile};
use cluefall_core::{Cell, Grid};

/// The cells that another permitted way of falling could fill differently: those that a slide could reach or
/// draw on, and those where two flows meet. `fall` is our own way from `cleared`.
pub(super) fn loose_cells(
    paths: &Paths,
    cleared: &Grid<Tile>,
    fall: &Fall,
    logged: &Grid<Tile>,
) -> Grid<bool> {
    let mut loose = cleared.map(|_| false);
    let mut is_room =
        cleared.map(|tile| tile.lock == 0 && (tile.thing.is_movable() || tile.thing == Thing::Empty));
    let mut is_stop = loose.clone();
    for &exit in &paths.exits {
        is_room[exit] &= cleared[exit].thing != Thing::Ingredient;
        is_stop[exit] = logged[exit].thing == Thing::Ingredient;
    }
    let open = |links: &[Link]| -> Vec<Link> {
        links.iter().copied().filter(|link| is_room[link.from] && is_room[link.to]).collect()
    };
    let falls = open(&paths.falls);
    let mut inflows = cleared.map(|_| 0);
    falls.iter().for_each(|link| inflows[link.to] += 1);
    // Our fall brings only plain pieces, so it does not see a new ingredient stop in an exit on the way.
    let is_choice = |link: &Link| inflows[link.to] > 1 || is_stop[link.from];
    let is_stopped = paths.slides.iter().any(|link| is_stop[link.from]);
    if fall.slid.is_empty() && !is_stopped && !falls.iter().any(is_choice) {
        return loose;
    }

    let mut is_fed = loose.clone();
    paths.spawners.iter().for_each(|&spawner| is_fed[spawner] = is_room[spawner]);
    spread(&mut is_fed, falls.iter().filter(|link| !is_stop[link.from]).map(|link| (link.from, link.to)));
    let mut slides = open(&paths.slides);
    slides.retain(|link| !is_fed[link.to]);
    let mut may_empty = cleared.map(|tile| tile.thing == Thing::Empty);
    spread(&mut may_empty, falls.iter().chain(&slides).rev().map(|link| (link.to, link.from)));

    let is_used = |link: &&Link| may_empty[link.to];
    for link in slides.iter().chain(falls.iter().filter(|link| is_choice(link))).filter(is_used) {
        (loose[link.from], loose[link.to]) = (true, true);
    }
    spread(
        &mut loose,
        falls.iter().filter(is_used).flat_map(|link| [(link.from, link.to), (link.to, link.from)]),
    );
    loose
}

/// Marks all that can be reached from the marked cells.
fn spread(marks: &mut Grid<bool>, ways: impl Iterator<Item = (Cell, Cell)> + Clone) {
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (from, to) in ways.clone() {
            has_grown |= marks[from] && !std::mem::replace(&mut marks[to], true);
        }
    }
}
