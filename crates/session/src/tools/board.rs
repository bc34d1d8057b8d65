//! The trait that lets the tools edit any kind of level, and the edits of a whole board.

use cluefall_core::{Area, Cell, Direction};
use cluefall_files::game::GameConfig;
use cluefall_project::format::counted;
use cluefall_project::level::Puzzle;

use super::clipboard::PasteError;
use super::transform::{Line, LineChange, Placement, Transform, whole};
use crate::document::Document;

/// A level's grid, with everything attached to its cells, as the tools edit it.
pub(crate) trait Board {
    /// Returns the width and height, or `None` if the level has no cells to edit.
    fn size(&self) -> Option<(u8, u8)>;

    /// The greatest width or height allowed.
    fn max_side(&self) -> u8;

    /// Replaces the grid with an empty one of this size, and keeps the level's settings.
    fn reset(&mut self, size: (u8, u8));

    /// Crops or extends the grid at its right and bottom edges.
    fn resize(&mut self, width: u8, height: u8);

    fn clear(&mut self, area: Area);

    /// Copies cells from a level of the same kind, replacing those that they land on.
    fn copy_cells(&mut self, source: &Puzzle, placement: Placement);

    /// After a move within the level, mends the links between cells that moved and cells that did not.
    fn relink(&mut self, _before: &Puzzle, _placement: Placement) {}

    /// Adjusts what is counted from an edge, before that moves by a row or a column.
    fn prepare_edge_move(&mut self, _edge: Direction, _outward: i32) {}

    /// Moves what belongs on the board's edge, such as a spawner, from one cell to the neighbour that will
    /// now be on that edge.
    fn move_edge_objects(&mut self, _from: Cell, _to: Cell, _edge: Direction) {}

    /// After a line inside the board is inserted or removed, mends what ran across it.
    fn mend_across(&mut self, _before: &Puzzle, _change: LineChange) {}

    /// Ends an edit, by removing what it has made invalid.
    fn finish_edit(&mut self, _before: &Puzzle) {}

    /// Says what a finished edit broke or left behind, if anything. `moved` is where it put cells of the level itself.
    fn loss(&self, _before: &Puzzle, _moved: Option<Placement>) -> Option<String> {
        None
    }

    /// Makes each custom thing act as the Game file now says, as loading the level would.
    fn apply_game_config(&mut self, _game: &GameConfig) {}

    /// Counts each kind of object that cropping can remove, in a fixed order.
    fn object_counts(&self) -> Vec<(&'static str, usize)>;

    /// Returns the cells as text for the clipboard.
    fn to_clipboard(&self) -> String;

    /// Parses clipboard text into cells that can be pasted into this level.
    fn parse_clipboard(&self, text: &str) -> Result<Puzzle, PasteError>;
}

pub(super) fn board(puzzle: &Puzzle) -> &dyn Board {
    match puzzle {
        Puzzle::Match3(level) => level,
        Puzzle::Nonogram(level) => level,
    }
}

pub(crate) fn board_mut(puzzle: &mut Puzzle) -> &mut dyn Board {
    match puzzle {
        Puzzle::Match3(level) => level,
        Puzzle::Nonogram(level) => level,
    }
}

/// The size of a document's board. If it has no cells to change, the edit is refused.
pub(super) fn size_to_edit(document: &mut Document) -> Option<(u8, u8)> {
    let size = board(document.board()).size();
    if size.is_none() {
        document.refuse("the nonogram has only clues, and no picture to change".into());
    }
    size
}

/// Returns the level on a new board of `size`, holding only the cells that `placement` puts there.
pub(super) fn on_new_board(puzzle: &Puzzle, size: (u8, u8), placement: Placement) -> Puzzle {
    let mut result = puzzle.clone();
    let target = board_mut(&mut result);
    target.reset(size);
    target.copy_cells(puzzle, placement);
    target.finish_edit(puzzle);
    result
}

/// Replaces the document's shown board, as one undo step.
pub(super) fn replace(document: &mut Document, name: &str, result: Puzzle) {
    document.finish_step();
    document.edit_board(name, |puzzle| *puzzle = result);
    document.finish_step();
}

pub(super) fn transform_level(document: &mut Document, transform: Transform) {
    let Some(size) = size_to_edit(document) else { return };
    let placement = Placement::new(whole(size), transform, (0, 0));
    let result = on_new_board(document.board(), transform.axes(size), placement);
    let loss = board(&result).loss(document.board(), Some(placement));
    replace(document, transform.name(), result);
    document.set_loss(loss);
}

/// Adds a row or a column at an edge of the board, as one undo step.
pub fn add_edge(document: &mut Document, edge: Direction) {
    move_edge(document, edge, 1);
}

/// Removes the row or the column at an edge of the board, as one undo step.
pub fn remove_edge(document: &mut Document, edge: Direction) {
    move_edge(document, edge, -1);
}

fn move_edge(document: &mut Document, edge: Direction, outward: i32) {
    if size_to_edit(document).is_none() {
        return;
    }
    let line = if edge.offset().0 == 0 { "row" } else { "column" };
    let Some(result) = with_edge_moved(document.board(), edge, outward) else {
        let most = board(document.board()).max_side();
        return document.refuse(format!("a board has from 1 to {most} {line}s"));
    };
    let verb = if outward > 0 { "add" } else { "remove" };
    let place = ["right", "bottom", "left", "top"][edge as usize];
    let crop_summary = crop_summary_between(document.board(), &result);
    replace(document, &format!("{verb} a {line} at the {place}"), result);
    document.set_loss(crop_summary);
}

/// Inserts a row above a cell, or a column to its left, as one undo step. With no cell it is refused.
pub fn insert_line(document: &mut Document, line: Line, cell: Option<Cell>) {
    change_line(document, line, cell, true);
}

/// Removes a cell's row or column, as one undo step. With no cell it is refused.
pub fn remove_line(document: &mut Document, line: Line, cell: Option<Cell>) {
    change_line(document, line, cell, false);
}

fn change_line(document: &mut Document, line: Line, cell: Option<Cell>, inserts: bool) {
    let Some(size) = size_to_edit(document) else { return };
    let Some(index) = cell.map(|cell| line.index_of(cell)) else {
        return document.refuse("point at a cell, or select one, to say where".into());
    };
    let change = LineChange { line, index, inserts };
    let outward = if inserts { 1 } else { -1 };
    let count = line.index_of(Cell::new(size.0, size.1));
    // An edge has its spawners and exits to move, and a full board refuses there.
    if index == 0 || inserts && count == board(document.board()).max_side() {
        return move_edge(document, line.onward().opposite(), outward);
    } else if index + 1 >= count && !inserts {
        return move_edge(document, line.onward(), outward);
    }
    let before = document.board();
    let placement = Placement { line: Some(change), ..Placement::whole(size) };
    let mut result = before.clone();
    let target = board_mut(&mut result);
    target.reset((placement.size().0 as u8, placement.size().1 as u8));
    target.copy_cells(before, placement);
    target.mend_across(before, change);
    target.finish_edit(before);
    let crop_summary = crop_summary_between(before, &result).filter(|_| !inserts);
    let name = format!(
        "{} a {}",
        if inserts { "insert" } else { "remove" },
        if line == Line::Row { "row" } else { "column" }
    );
    replace(document, &name, result);
    document.set_loss(crop_summary);
}

/// Adds or removes columns at the right and rows at the bottom, as [`add_edge`] and [`remove_edge`] do.
///
/// Until [`Document::finish_step`] each call starts from the same level, so a size that is passed on the way
/// crops nothing.
pub fn resize(document: &mut Document, (width, height): (u8, u8)) {
    let mut crop_summary = None;
    document.edit_board_from_step_start("resize", |puzzle| {
        let before = puzzle.clone();
        board_mut(puzzle).resize(width, height);
        crop_summary = crop_summary_between(&before, puzzle);
    });
    document.set_loss(crop_summary);
}

/// Returns the level with a row or column added (`outward` is 1) or removed (-1) at an edge, or `None` if
/// that size is not allowed.
pub(crate) fn with_edge_moved(puzzle: &Puzzle, edge: Direction, outward: i32) -> Option<Puzzle> {
    let before = board(puzzle).size()?;
    let (dx, dy) = edge.offset();
    let sides = 1..=board(puzzle).max_side();
    let side = |side: u8, step: i32| {
        u8::try_from(i32::from(side) + step.abs() * outward).ok().filter(|side| sides.contains(side))
    };
    let after = side(before.0, dx).zip(side(before.1, dy))?;
    // Each cell on the edge of a board, with its inner neighbour.
    let rim = |size| {
        let outer = whole(size)
            .cells()
            .filter(move |cell| cell.step(edge).is_none_or(|it| !whole(size).contains(it)));
        outer.filter_map(move |cell| Some((cell, cell.step(edge.opposite())?)))
    };
    let mut source = puzzle.clone();
    board_mut(&mut source).prepare_edge_move(edge, outward);
    if outward < 0 {
        rim(before).for_each(|(outer, inner)| board_mut(&mut source).move_edge_objects(outer, inner, edge));
    }
    let corner = (-dx.min(0) * outward, -dy.min(0) * outward);
    let mut result = on_new_board(&source, after, Placement::new(whole(before), Transform::NONE, corner));
    if outward > 0 {
        rim(after).for_each(|(outer, inner)| board_mut(&mut result).move_edge_objects(inner, outer, edge));
    }
    Some(result)
}

/// Says what the cells that an edit removed held.
fn crop_summary_between(before: &Puzzle, after: &Puzzle) -> Option<String> {
    let counts = board(before).object_counts().into_iter().zip(board(after).object_counts());
    let lost = counts.filter(|((_, had), (_, has))| had > has);
    let lost: Vec<_> = lost.map(|((noun, had), (_, has))| counted(had - has, noun)).collect();
    (!lost.is_empty()).then(|| format!("The removed cells held {}. Undo brings them back.", lost.join(", ")))
}
