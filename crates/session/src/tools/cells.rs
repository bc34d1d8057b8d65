//! Which cells a tool touches. Nothing here knows what a cell holds.

use cluefall_core::{Cell, Direction, Grid};

/// The cells on a straight line, both ends included.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    (0..=steps).map(move |step| {
        let share = f32::from(step) / f32::from(steps.max(1));
        let between = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
        Cell::new(between(from.x, to.x), between(from.y, to.y))
    })
}

/// The cells that lead from one cell to another by steps between neighbours, without the first.
pub(crate) fn steps_between(from: Cell, to: Cell) -> Vec<Cell> {
    let mut steps = vec![from];
    for next in line(from, to) {
        // A diagonal step is two straight ones.
        steps.extend([Cell::new(next.x, steps[steps.len() - 1].y), next]);
    }
    steps.dedup();
    steps.split_off(1)
}

/// The cells joined to `start`, side by side, that have its value.
pub(crate) fn flood<T: PartialEq>(grid: &Grid<T>, start: Cell) -> Vec<Cell> {
    let Some(value) = grid.get(start) else { return Vec::new() };
    let mut is_open = grid.map(|other| other == value);
    let mut found = Vec::new();
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        if is_open.get_mut(cell).is_some_and(std::mem::take) {
            found.push(cell);
            pending.extend(Direction::ALL.into_iter().filter_map(|direction| cell.step(direction)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_no_gaps() {
        let cells: Vec<_> = line(Cell::new(3, 1), Cell::new(0, 0)).map(|cell| cell.to_string()).collect();
        assert_eq!(cells, ["d2", "c2", "b1", "a1"]);
    }

    #[test]
    fn a_flood_does_not_cross_a_diagonal() {
        let grid = Grid::from_fn(200, 200, |cell| cell.x == cell.y);
        assert_eq!(flood(&grid, Cell::new(1, 0)).len(), 199 * 200 / 2);
    }
}
