//! One drag of a brush, in any shape and with any symmetry.

use cluefall_core::{Area, Cell};
use cluefall_project::ids::Revision;
use cluefall_project::level::Puzzle;

use super::board::board;
use super::cells::{line, steps_between};
use super::transform::{BrushSymmetry, Placement, Transform};
use crate::document::Document;

/// A brush, for some kind of level.
pub trait Paint: Clone {
    /// Paints `target`, which is the drawn one after the symmetry transform `transform`.
    fn apply(self, puzzle: &mut Puzzle, target: &StrokeTarget, transform: Transform);

    /// Says what a stroke of it broke besides what it was meant to change, if anything.
    fn loss(&self, _before: &Puzzle, _after: &Puzzle) -> Option<String> {
        None
    }
}

/// The cells or edges that a brush paints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StrokeTarget {
    /// Cells in the order that a drag went through them.
    Path(Vec<Cell>),
    /// Cells in no order.
    Patch(Vec<Cell>),
    /// The edges between pairs of neighbours.
    Edges(Vec<(Cell, Cell)>),
}

impl StrokeTarget {
    fn placed(&self, placement: Placement) -> Self {
        let place = |cells: &[Cell]| cells.iter().filter_map(|&cell| placement.cell(cell)).collect();
        match self {
            Self::Path(cells) => Self::Path(place(cells)),
            Self::Patch(cells) => Self::Patch(place(cells)),
            Self::Edges(pairs) => Self::Edges(
                pairs.iter().filter_map(|&(a, b)| placement.cell(a).zip(placement.cell(b))).collect(),
            ),
        }
    }
}

/// The shape that a drag draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeShape {
    /// The path of the pointer.
    Freehand,
    /// The path of the pointer as a whole, from neighbour to neighbour and through no cell twice. Going back
    /// shortens it, and reaching its start ends it.
    Track,
    /// A straight line between its ends.
    Line,
    /// A filled rectangle.
    Rectangle,
    /// The outline of a rectangle.
    Outline,
}

/// A drag under way, which is one undo step. The document shows it as it grows.
#[derive(Debug)]
pub struct Stroke<B> {
    /// The brush to paint with.
    pub brush: B,
    /// The shape to draw.
    pub shape: StrokeShape,
    /// Whether the brush is an eraser, which ignores the direction of the drag.
    pub erases: bool,
    name: String,
    symmetry: BrushSymmetry,
    base: Puzzle,
    /// The document's revision and shown board after the stroke's last edit.
    last_seen: Option<(Revision, usize)>,
    start: Option<Cell>,
    last: Option<Cell>,
    /// The cells of a track. If it is closed, the first is also the last.
    track: Vec<Cell>,
}

impl<B: Paint> Stroke<B> {
    /// A stroke that will paint over `base`, in an undo step of this name.
    pub fn new(name: String, brush: B, shape: StrokeShape, symmetry: BrushSymmetry, base: Puzzle) -> Self {
        Self {
            brush,
            shape,
            erases: false,
            name,
            symmetry,
            base,
            last_seen: None,
            start: None,
            last: None,
            track: Vec::new(),
        }
    }

    /// Extends the stroke to the pointer's cell. If the pointer is off the board, `cell` is the nearest one.
    pub fn extend_to(&mut self, document: &mut Document, cell: Cell, is_on_board: bool) {
        if !is_on_board && (self.shape == StrokeShape::Freehand || self.start.is_none()) {
            self.last = None;
            return;
        }
        let start = *self.start.get_or_insert(cell);
        let last = self.last.replace(cell);
        if last == Some(cell) {
            return;
        }
        let area = Area::new(start, cell);
        let is_on_rim = |it: &Cell| [start.x, cell.x].contains(&it.x) || [start.y, cell.y].contains(&it.y);
        let path = if self.erases { StrokeTarget::Patch } else { StrokeTarget::Path };
        let target = match self.shape {
            StrokeShape::Freehand => path(line(last.unwrap_or(cell), cell).collect()),
            StrokeShape::Track => path(self.extend_track(cell)),
            StrokeShape::Line => path(line(start, cell).collect()),
            StrokeShape::Rectangle => StrokeTarget::Patch(area.cells().collect()),
            StrokeShape::Outline => StrokeTarget::Patch(area.cells().filter(is_on_rim).collect()),
        };
        self.paint(document, &target);
    }

    fn extend_track(&mut self, to: Cell) -> Vec<Cell> {
        let steps = self.track.last().map_or(vec![to], |&last| steps_between(last, to));
        for next in steps {
            match self.track[..] {
                [first, .., last] if first == last => break,
                [.., previous, _] if previous == next => _ = self.track.pop(),
                [_, ref rest @ ..] if rest.contains(&next) => break,
                _ => self.track.push(next),
            }
        }
        self.track.clone()
    }

    /// Paints `target` and its symmetric copies. Unless the shape is freehand, it replaces what the stroke
    /// painted before.
    pub fn paint(&mut self, document: &mut Document, target: &StrokeTarget) {
        // A reload, an undo or another board in mid-drag must not be painted over with what was there before.
        if self.last_seen.take_if(|seen| *seen != (document.revision(), document.board_index())).is_some() {
            self.base = document.board().clone();
        }
        let Some(size) = board(&self.base).size() else { return };
        let is_first = self.last_seen.is_none();
        if is_first {
            document.finish_step();
        }
        document.edit_board(&self.name, |puzzle| {
            if is_first || self.shape != StrokeShape::Freehand {
                puzzle.clone_from(&self.base);
            }
            // A click reverses a track, so its mirror image on the same track would undo it.
            let symmetry = if self.track.len() == 1 { BrushSymmetry::None } else { self.symmetry };
            for placement in symmetry.placements(size) {
                let transform = if self.erases { Transform::NONE } else { placement.transform };
                self.brush.clone().apply(puzzle, &target.placed(placement), transform);
            }
        });
        document.set_loss(self.brush.loss(&self.base, document.board()));
        self.last_seen = Some((document.revision(), document.board_index()));
    }
}
