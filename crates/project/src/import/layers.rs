//! Fits a level's CSV grids to one size, since spreadsheets add and drop empty cells at the edges.

use std::path::PathBuf;

use cluefall_files::MAX_FILE_BYTES;
use cluefall_files::csv::IdGrid;

use super::grid_files::GridSource;
use crate::storage::{LoadError, invalid};

/// One grid and its file.
pub(crate) struct GridFile {
    pub path: PathBuf,
    pub grid: IdGrid,
}

impl GridFile {
    pub(super) fn load(source: &GridSource, is_id: impl Fn(&str) -> bool) -> Result<Self, LoadError> {
        let grid = IdGrid::read(&source.bytes(MAX_FILE_BYTES)?, &source.stem, is_id)
            .map_err(invalid(&source.path))?;
        Ok(Self { path: source.path.clone(), grid })
    }

    /// Whether a cell is empty within its filled rows and columns.
    pub(crate) fn has_gaps(&self) -> bool {
        self.grid.texts().any(str::is_empty)
    }

    /// Skips the empty rows between the title and the first row. `like_board` is how many the board had, if it has a
    /// title too.
    pub(crate) fn skip_space_under_title(&mut self, like_board: Option<usize>, height: usize) {
        if self.grid.title().is_some() {
            let surplus = self.grid.written_size().1.saturating_sub(height);
            self.grid.skip_empty_top_rows(like_board.unwrap_or(surplus));
        }
    }
}

/// The board's width and height.
///
/// Empty cells at its edges are holes. But a layer that is `complete`, with an id even where it has nothing, shows
/// whether they are only padding, and whether a spreadsheet has dropped any.
pub(crate) fn board_size(board: &GridFile, complete: Option<&GridFile>) -> (usize, usize) {
    let Some(layer) = complete else { return board.grid.written_size() };
    let sizes = [board, layer].map(|file| [file.grid.filled_size(), file.grid.written_size()]);
    let side = |of: fn((usize, usize)) -> usize| {
        let [[filled, written], [layer_filled, layer_written]] = sizes.map(|sizes| sizes.map(of));
        let unpadded = filled.max(written.min(layer_written));
        if board.has_gaps() { unpadded.max(layer_filled) } else { unpadded }
    };
    (side(|(width, _)| width), side(|(_, height)| height))
}
