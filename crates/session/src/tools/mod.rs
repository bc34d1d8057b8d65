//! The painting tools, written once for every kind of level: strokes, symmetry, the selection, flips and turns.

mod board;
mod cells;
mod clipboard;
mod selection;
mod stroke;
mod transform;

pub(crate) use board::{Board, board_mut, with_edge_moved};
pub use board::{add_edge, insert_line, remove_edge, remove_line, resize};
pub use cells::line;
pub(crate) use cells::{flood, steps_between};
pub(crate) use clipboard::{PasteError, pasted_rows};
pub use selection::Selection;
pub use stroke::{Paint, Stroke, StrokeShape, StrokeTarget};
pub use transform::{BrushSymmetry, Line, Transform};
pub(crate) use transform::{LineChange, Placement};
