//! The short ways to write many cells: straight stretches for a conveyor or a route, and rectangles for a region.

use std::collections::BTreeSet;

use cluefall_core::match3::MAX_SIDE;
use cluefall_core::{Area, Cell, ParseError};

/// The most cells of a board.
pub(super) const MAX_CELLS: usize = MAX_SIDE as usize * MAX_SIDE as usize;

/// Why text is not the track of a conveyor or a route.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConveyorError {
    /// A word, or one end of a stretch, is not a cell.
    #[error(transparent)]
    Cell(#[from] ParseError),
    /// The ends of this stretch share no row or column.
    #[error("`{0}` is not straight: give a stretch two ends in one row or column, such as `a3:e3`")]
    Bent(String),
    /// It has more cells than a board.
    #[error("the track has more than {MAX_CELLS} cells: name each cell once")]
    TooLong,
}

/// Reads a track: cells and straight stretches in the order of travel, as in `a3:e3 e4:a4`.
pub fn parse_conveyor(text: &str) -> Result<Vec<Cell>, ConveyorError> {
    let mut track = Vec::new();
    for word in text.split_whitespace() {
        let (from, to) = word.split_once(':').unwrap_or((word, word));
        let from: Cell = from.parse()?;
        let to: Cell = to.parse()?;
        if from.x != to.x && from.y != to.y {
            return Err(ConveyorError::Bent(word.into()));
        }
        let start = track.len();
        track.extend(Area::new(from, to).cells());
        if to < from {
            track[start..].reverse();
        }
        if track.len() > MAX_CELLS {
            return Err(ConveyorError::TooLong);
        }
    }
    Ok(track)
}

/// A track as [`parse_conveyor`] reads it, with each straight stretch of three cells or more as its two ends.
pub fn conveyor_text(track: &[Cell]) -> String {
    let mut words = Vec::new();
    let mut rest = track;
    while let [first, later @ ..] = rest {
        let way = later.first().and_then(|&next| first.direction_to(next));
        let goes_on = |pair: &&[Cell]| way.is_some() && pair[0].direction_to(pair[1]) == way;
        let steps = Some(rest.windows(2).take_while(goes_on).count()).filter(|&steps| steps > 1);
        words.push(steps.map_or_else(|| first.to_string(), |steps| format!("{first}:{}", rest[steps])));
        rest = &later[steps.unwrap_or(0)..];
    }
    words.join(" ")
}

/// Rectangles that cover each of the cells once, each as wide and then as tall as it can be.
pub fn rectangles(cells: &BTreeSet<Cell>) -> Vec<Area> {
    let mut left = cells.clone();
    let mut areas = Vec::new();
    while let Some(&first) = left.first() {
        let mut last = first;
        for (dx, dy) in [(1, 0), (0, 1)] {
            let is_left = |&corner: &Cell| Area::new(first, corner).cells().all(|cell| left.contains(&cell));
            while let Some(corner) = last.offset(dx, dy).filter(is_left) {
                last = corner;
            }
        }
        let area = Area::new(first, last);
        left.retain(|&cell| !area.contains(cell));
        areas.push(area);
    }
    areas
}
