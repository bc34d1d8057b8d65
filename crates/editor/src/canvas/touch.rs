//! What is done to a grid, by the pointer or by the cell cursor.

use egui::Pos2;

/// A place is in cells: (0.5, 0.5) is the middle of `a1`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Touch {
    Press { at: Pos2, is_secondary: bool, is_alt: bool },
    Drag(Pos2),
    Release,
}
