//! Finds which of a level's boards a logged board is, and the level to judge it by.

use cluefall_core::Grid;
use cluefall_core::match3::{Level, LoggedBoard, Thing, Tile};

/// Whether two boards have the same size and holes.
pub(super) fn have_same_shape(a: &Grid<Tile>, b: &Grid<Tile>) -> bool {
    let holes = |tiles: &Grid<Tile>| tiles.map(|tile| tile.thing == Thing::Hole);
    holes(a) == holes(b)
}

/// Returns the index that the log gives a board, or else that of the level's first board from `first` on that has
/// its shape.
pub(super) fn index_of(given: Option<&Level>, board: &LoggedBoard, first: usize) -> Option<usize> {
    board.index.or_else(|| {
        let level = given?;
        let all = [&level.tiles].into_iter().chain(level.later_boards.iter().map(|later| &later.tiles));
        all.enumerate()
            .skip(first)
            .find(|(_, tiles)| have_same_shape(tiles, &board.tiles))
            .map(|(index, _)| index)
    })
}

/// Returns a board of the level that was given if it has the size of `tiles`, and else an open one with the level's
/// definitions.
pub(super) fn level_for(given: Option<&Level>, index: usize, tiles: &Grid<Tile>) -> Level {
    let mut level = Level::new(tiles.width(), tiles.height());
    let Some(given) = given else { return level };
    let board = given.board(index);
    if index < given.board_count()
        && (board.tiles.width(), board.tiles.height()) == (tiles.width(), tiles.height())
    {
        return board;
    }
    level.rules = board.rules;
    level.rules_name = board.rules_name;
    level.customs = board.customs;
    level
}
