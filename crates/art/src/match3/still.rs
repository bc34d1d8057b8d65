//! One frame of a recorded turn.

use cluefall_core::Cell;
use cluefall_core::match3::{Frame, Level, Phase};

use super::board::position;
use super::skin::Skin;
use crate::Theme;
use crate::drawing::Drawing;
use crate::ink::{GOLD, WHITE};
use crate::shape::inset;

/// A frame's position, with what is about to go marked: matches in white, and blasts in gold.
pub fn still(level: &Level, frame: &Frame, theme: Theme, skin: &Skin) -> Drawing {
    let mut board = position(level, &frame.position, theme, skin);
    if matches!(frame.phase, Phase::Match | Phase::Blast) {
        let matched: Vec<Cell> = frame.groups.iter().flat_map(|group| group.cells.clone()).collect();
        let blasted = frame.blasts.iter().flat_map(|blast| blast.cells.iter().copied().chain([blast.origin]));
        for (mut cells, tint) in [(blasted.collect(), GOLD.base), (matched, WHITE)] {
            let mut mark = Drawing::cell();
            mark.fill(&inset(4.0, 14.0), tint.alpha(0.25)).stroke(&inset(4.0, 14.0), 5.0, tint);
            cells.sort();
            cells.dedup();
            for cell in cells.into_iter().filter(|&cell| level.has_cell(cell)) {
                board.place(&mark, cell.x.into(), cell.y.into());
            }
        }
    }
    board
}
