//! A rectangle of cells to move, turn, copy and paste.

use cluefall_core::{Area, Cell, Direction};
use cluefall_project::level::Puzzle;

use super::board::{board, board_mut, on_new_board, replace, size_to_edit, transform_level};
use super::transform::{Placement, Transform, whole};
use crate::document::Document;

/// The selected cells of one document, if it has any.
///
/// Cells that were moved, rotated or pasted float: what they cover, and any part of them off the board, comes
/// back when they move again. The document always holds the result, so there is nothing to confirm.
#[derive(Debug, Default)]
pub struct Selection {
    area: Option<Area>,
    float: Option<FloatingCells>,
}

/// Selected cells that have been moved, rotated or pasted, and can still be moved without loss.
#[derive(Debug)]
struct FloatingCells {
    /// The level from before the cells began to float.
    base: Puzzle,
    /// The pasted cells; `None` if the cells were lifted from the level itself.
    clip: Option<Puzzle>,
    placement: Placement,
    /// How far the cells were pushed to keep them on the board. The next rotation undoes the push.
    nudge: (i32, i32),
    /// The level after the last move, for detecting other edits.
    result: Puzzle,
}

impl Selection {
    /// The selected cells.
    pub fn area(&self) -> Option<Area> {
        self.area
    }

    /// The columns and rows of the floating cells, if some of them are off the board.
    pub fn uncropped_size(&self) -> Option<(usize, usize)> {
        let (width, height) = self.float.as_ref()?.placement.size();
        let area = self.area?;
        Some((width as usize, height as usize)).filter(|&size| size != (area.width(), area.height()))
    }

    /// Selects these cells, or none. Any that floated stay where they are.
    pub fn select(&mut self, area: Option<Area>) {
        *self = Self { area, float: None };
    }

    /// Selects every cell.
    pub fn select_all(&mut self, puzzle: &Puzzle) {
        self.select(board(puzzle).size().map(whole));
    }

    /// Clears the selection if an undo or another edit has invalidated it.
    pub fn clear_if_stale(&mut self, puzzle: &Puzzle) {
        let is_off = |area: Area| board(puzzle).size().is_some_and(|size| !whole(size).contains(area.last()));
        if self.area.is_some_and(is_off) || self.float.as_ref().is_some_and(|float| float.result != *puzzle) {
            self.select(None);
        }
    }

    /// Returns the selected cells, or else all cells, as text: plain rows if those lose nothing, and
    /// otherwise a level file.
    pub fn copy(&self, puzzle: &Puzzle) -> Option<String> {
        let area = self.area.unwrap_or(whole(board(puzzle).size()?));
        let size = (area.width() as u8, area.height() as u8);
        Some(board(&on_new_board(puzzle, size, Placement::new(area, Transform::NONE, (0, 0)))).to_clipboard())
    }

    /// Empties the selected cells, as an undo step of this name.
    pub fn clear(&mut self, document: &mut Document, name: &str) {
        self.clear_if_stale(document.board());
        let Some((area, _)) = self.area.zip(size_to_edit(document)) else { return };
        let mut result = document.board().clone();
        board_mut(&mut result).clear(area);
        board_mut(&mut result).finish_edit(document.board());
        let loss = board(&result).loss(document.board(), None);
        replace(document, name, result);
        document.set_loss(loss);
        self.float = None;
    }

    /// The cells that a paste of this text would put into a level.
    pub fn preview(puzzle: &Puzzle, text: &str) -> Result<Puzzle, String> {
        board(puzzle).parse_clipboard(text).map_err(|cause| cause.to_string())
    }

    /// Pastes text with its top left at a cell, or as near as it fits, and selects it. Text that holds no cells
    /// for this level is refused: see [`Document::take_refusal`].
    pub fn paste(&mut self, document: &mut Document, text: &str, at: Cell) {
        let Some(size) = size_to_edit(document) else { return };
        let clip = match board(document.board()).parse_clipboard(text) {
            Ok(clip) => clip,
            Err(cause) => return document.refuse(format!("the clipboard cannot be pasted here: {cause}")),
        };
        let Some(area) = board(&clip).size().map(whole) else { return };
        let mut float = FloatingCells::new(document.board(), Some(clip), area, at);
        float.keep_within(size);
        document.finish_step();
        self.put_down(document, "paste", float, size);
        document.finish_step();
    }

    /// Moves the selected cells, keeping at least one on the board. Moves merge into one undo step until
    /// [`Document::finish_step`].
    pub fn shift(&mut self, document: &mut Document, dx: i32, dy: i32) {
        let Some((mut float, size)) = self.lift(document) else { return };
        let (x, y) = float.placement.corner;
        let (width, height) = float.placement.size();
        let moved = |to: i32, length: i32, side: u8| to.clamp(1 - length, i32::from(side) - 1);
        float.placement.corner = (moved(x + dx, width, size.0), moved(y + dy, height, size.1));
        float.nudge = (0, 0);
        self.put_down(document, "move", float, size);
    }

    /// Flips or turns the selected cells about their middle, or else the whole level, as one undo step.
    pub fn transform(&mut self, document: &mut Document, transform: Transform) {
        let Some((mut float, size)) = self.lift(document) else {
            return transform_level(document, transform);
        };
        let placement = &mut float.placement;
        let (x, y) = placement.corner;
        let (width, height) = placement.size();
        placement.transform = placement.transform.then(transform);
        if transform.transposes {
            let slack = (width - height) / 2;
            placement.corner = (x - float.nudge.0 + slack, y - float.nudge.1 - slack);
            float.keep_within(size);
        }
        document.finish_step();
        self.put_down(document, transform.name(), float, size);
        document.finish_step();
    }

    /// Takes the floating cells, or makes the selection float. Also returns the board's size.
    fn lift(&mut self, document: &mut Document) -> Option<(FloatingCells, (u8, u8))> {
        self.clear_if_stale(document.board());
        let area = self.area?;
        let size = size_to_edit(document)?;
        Some((
            self.float
                .take()
                .unwrap_or_else(|| FloatingCells::new(document.board(), None, area, area.first())),
            size,
        ))
    }

    /// Writes the floating cells into the document, and selects them.
    fn put_down(&mut self, document: &mut Document, name: &str, mut float: FloatingCells, size: (u8, u8)) {
        let mut result = float.base.clone();
        let placement = float.placement;
        let target = board_mut(&mut result);
        if let Some(clip) = &float.clip {
            target.copy_cells(clip, placement);
        } else {
            target.clear(placement.area);
            target.copy_cells(&float.base, placement);
            target.relink(&float.base, placement);
        }
        target.finish_edit(&float.base);
        // Moving the cells back to their start restores the level exactly, even a chest that the selection
        // cut through.
        let is_at_origin =
            placement.transform == Transform::NONE && placement.corner == corner(placement.area.first());
        float.result = if is_at_origin && float.clip.is_none() { float.base.clone() } else { result };
        if document.edit_board(name, |puzzle| puzzle.clone_from(&float.result)) {
            // The document keeps the custom things that other boards use.
            float.result.clone_from(document.board());
        }
        document.set_loss(board(&float.result).loss(&float.base, float.clip.is_none().then_some(placement)));
        *self = Self { area: placement.covered(size), float: Some(float) };
    }
}

impl FloatingCells {
    fn new(base: &Puzzle, clip: Option<Puzzle>, area: Area, at: Cell) -> Self {
        let has_flow = |puzzle: &Puzzle| {
            puzzle
                .match3()
                .is_some_and(|level| level.tiles.iter().any(|(_, tile)| tile.flow != Direction::Down))
        };
        // If everything falls down, rotated cells keep doing so: sideways flow would not be intended.
        let turns_flow = has_flow(base) || clip.as_ref().is_some_and(has_flow);
        let placement = Placement { turns_flow, ..Placement::new(area, Transform::NONE, corner(at)) };
        Self { base: base.clone(), clip, placement, nudge: (0, 0), result: base.clone() }
    }

    fn keep_within(&mut self, board: (u8, u8)) {
        let (x, y) = self.placement.corner;
        let (width, height) = self.placement.size();
        let within = |start: i32, length: i32, side: u8| start.min(i32::from(side) - length).max(0);
        self.placement.corner = (within(x, width, board.0), within(y, height, board.1));
        self.nudge = (self.placement.corner.0 - x, self.placement.corner.1 - y);
    }
}

fn corner(cell: Cell) -> (i32, i32) {
    (cell.x.into(), cell.y.into())
}
