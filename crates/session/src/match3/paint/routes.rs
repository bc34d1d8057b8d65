//! Lays, extends, shortens and cuts the routes that walkers follow.

use cluefall_core::Cell;
use cluefall_core::match3::Level;

use super::tracks;

/// Lays a route through these cells as far as the first hole, in place of the routes in its way.
///
/// A drag that starts on a route carries it on from there, and one that ends on the start of another joins the two.
/// A single cell reverses the route that it is on.
pub(super) fn lay(level: &mut Level, path: &[Cell]) {
    let from_first_cell = tracks::cells_along(path).skip_while(|&cell| !level.has_cell(cell));
    let drag: Vec<Cell> = from_first_cell.take_while(|&cell| level.has_cell(cell)).collect();
    let (start, second) = match drag[..] {
        [only] if path.len() == 1 => return tracks::reverse_at(&mut level.routes, only),
        [start, second, ..] => (start, second),
        _ => return,
    };
    let old = level.routes.extract_if(.., |route| route.contains(&start)).next().unwrap_or_default();
    let extends_start = old.first() == Some(&start) && old.get(1) != Some(&second);
    let mut route: Vec<Cell> = if extends_start {
        old.into_iter().rev().collect()
    } else {
        old.into_iter().take_while(|&cell| cell != start).chain([start]).collect()
    };
    for &cell in &drag[1..] {
        match route[..] {
            [.., previous, _] if previous == cell => _ = route.pop(),
            _ if route.contains(&cell) => break,
            _ => route.push(cell),
        }
    }
    if extends_start {
        route.reverse();
    }
    let follows = |other: &mut Vec<Cell>| {
        other.first() == route.last() && other[1..].iter().all(|cell| !route.contains(cell))
    };
    let next = level.routes.extract_if(.., follows).next().unwrap_or_default();
    route.extend(next.into_iter().skip(1));
    if route.len() >= 2 {
        tracks::replace(&mut level.routes, route);
    }
}

/// Returns the cell that a route leads to from this one, or the cell itself if it is a home.
pub fn next_on_route(level: &Level, cell: Cell) -> Option<Cell> {
    let next = |route: &Vec<Cell>| {
        let index = route.iter().position(|&other| other == cell)?;
        Some(route.get(index + 1).copied().unwrap_or(cell))
    };
    level.routes.iter().find_map(next)
}

/// Returns the routes with each cell where `place` puts it. One is cut in two where it loses a cell or is torn apart.
pub(super) fn placed(routes: &[Vec<Cell>], place: impl Fn(Cell) -> Option<Cell>) -> Vec<Vec<Cell>> {
    let are_joined =
        |a: &Option<Cell>, b: &Option<Cell>| a.zip(*b).is_some_and(|(a, b)| a.direction_to(b).is_some());
    let mut parts = Vec::new();
    for route in routes {
        let cells: Vec<Option<Cell>> = route.iter().map(|&cell| place(cell)).collect();
        let runs = cells.chunk_by(are_joined).filter(|run| run.len() >= 2);
        parts.extend(runs.map(|run| run.iter().flatten().copied().collect()));
    }
    parts
}

/// Says which routes of `before` are no longer whole, either where they were or where `place` puts them.
pub(super) fn loss(before: &Level, after: &Level, place: impl Fn(Cell) -> Option<Cell>) -> Option<String> {
    let is_whole = |route: &&Vec<Cell>| {
        let moved: Option<Vec<Cell>> = route.iter().map(|&cell| place(cell)).collect();
        after.routes.iter().any(|other| other == *route || Some(other) == moved.as_ref())
    };
    let broken: Vec<&Vec<Cell>> = before.routes.iter().filter(|route| !is_whole(route)).collect();
    match broken[..] {
        [] => None,
        [route] => {
            let mut cells = route.iter().copied().chain(route.iter().filter_map(|&cell| place(cell)));
            let is_cut = cells.any(|cell| next_on_route(after, cell).is_some());
            let fate = if is_cut { "cut, and each part ends at a home" } else { "removed" };
            Some(format!(
                "The route from {} to {} was {fate}. Undo brings it back.",
                route.first()?,
                route.last()?
            ))
        }
        _ => Some(format!("{} routes were cut or removed. Undo brings them back.", broken.len())),
    }
}
