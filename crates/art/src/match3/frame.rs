//! Draws one frame of a recorded turn.

use cluefall_core::Cell;
use cluefall_core::match3::{Actor, Event, Frame, Level, Phase};

use super::board::position;
use super::skin::Skin;
use crate::Theme;
use crate::color::{GOLD, WHITE};
use crate::drawing::Drawing;
use crate::shape::inset;

/// Draws a frame's position, and highlights the cells about to be cleared: matches in white, and blasts in gold.
/// What an effect has just changed is in gold too.
pub fn draw_frame(level: &Level, frame: &Frame, theme: Theme, skin: &Skin) -> Drawing {
    let level = &level.board(frame.position.board);
    let mut board = position(level, &frame.position, theme, skin);
    if matches!(frame.phase, Phase::Match | Phase::Blast | Phase::Effect) {
        let matched: Vec<Cell> = frame.groups.iter().flat_map(|group| group.cells.clone()).collect();
        let blasted =
            frame.blasts.iter().flat_map(|blast| blast.cells.iter().copied().chain(cell_of(blast.actor)));
        let changed = frame.events.iter().filter_map(|event| match *event {
            Event::Changed { cell, .. } | Event::Moved { to: cell, .. } => Some(cell),
            Event::Credited { actor, .. }
            | Event::MovesAdded { actor, .. }
            | Event::LiquidRaised { actor, .. }
            | Event::Lost { actor } => cell_of(actor),
            _ => None,
        });
        for (mut cells, color) in [(blasted.chain(changed).collect(), GOLD.base), (matched, WHITE)] {
            let mut mark = Drawing::cell();
            mark.fill(&inset(4.0, 14.0), color.alpha(0.25)).stroke(&inset(4.0, 14.0), 5.0, color);
            cells.sort();
            cells.dedup();
            for cell in cells.into_iter().filter(|&cell| level.has_cell(cell)) {
                board.place(&mark, cell.x.into(), cell.y.into());
            }
        }
    }
    board
}

/// The cell of a thing that acts. A booster stands on none.
fn cell_of(actor: Actor) -> Option<Cell> {
    actor.booster.is_none().then_some(actor.cell)
}
