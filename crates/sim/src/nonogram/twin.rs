//! A second solution that is a small step from a known one. Most puzzles with several have one.

use std::collections::BTreeSet;

use cluefall_core::nonogram::{Clue, Clues, Ink, Line};
use cluefall_core::{Area, Cell, Grid};

/// The picture with one chequered square of four cells turned round, if that leaves the clues as they are.
pub(super) fn twin_of(picture: &Grid<Ink>, clues: &Clues, givens: &BTreeSet<Cell>) -> Option<Grid<Ink>> {
    let mut twin = picture.clone();
    let corners = picture.cells().filter(|cell| cell.x > 0 && cell.y > 0);
    for square in corners.map(|cell| Area::new(Cell::new(cell.x - 1, cell.y - 1), cell)) {
        let (first, last) = (square.first(), square.last());
        let (one, other) = (picture[first], picture[Cell::new(last.x, first.y)]);
        let is_chequered =
            one != other && picture[last] == one && picture[Cell::new(first.x, last.y)] == other;
        if !is_chequered || square.cells().any(|cell| givens.contains(&cell)) {
            continue;
        }
        let turn = |twin: &mut Grid<Ink>| {
            square.cells().for_each(|cell| twin[cell] = if twin[cell] == one { other } else { one });
        };
        turn(&mut twin);
        let lines = [Line::Row(first.y), Line::Row(last.y), Line::Column(first.x), Line::Column(last.x)];
        if lines.into_iter().all(|line| Clue::of_line(line.of(&twin)) == clues.line(line)) {
            return Some(twin);
        }
        turn(&mut twin);
    }
    None
}
