//! Mends a level after a row or a column inside it was inserted or removed.

use cluefall_core::Cell;
use cluefall_core::match3::{Level, Thing, Wall};

use crate::tools::{Line, LineChange};

/// What ran across an inserted line runs through it, and what ran through a removed one closes up.
pub(super) fn mend(level: &mut Level, before: &Level, change: LineChange) {
    let onward = change.line.onward();
    let track = |cells: &Vec<Cell>| {
        let mut track: Vec<Cell> = Vec::new();
        for cell in cells.iter().filter_map(|&cell| change.cell(cell)) {
            let is_between = |&gap: &Cell| {
                change.inserts
                    && change.line.index_of(gap) == change.index
                    && track.last().is_some_and(|last| last.direction_to(gap) == gap.direction_to(cell))
            };
            let gap =
                [onward, onward.opposite()].into_iter().filter_map(|way| cell.step(way)).find(is_between);
            track.extend(gap.into_iter().chain([cell]));
        }
        track
    };
    level.conveyors = before.conveyors.iter().map(track).collect();
    let routes: Vec<_> = before.routes.iter().map(track).collect();
    let stretches = routes.iter().flat_map(|route| route.chunk_by(|a, b| a.direction_to(*b).is_some()));
    level.routes = stretches.filter(|it| it.len() > 1).map(Vec::from).collect();
    if change.line == Line::Row
        && change.index + u8::from(!change.inserts) > before.tiles.height() - before.liquid
    {
        level.liquid = if change.inserts { before.liquid + 1 } else { before.liquid - 1 };
    }
    if change.inserts {
        fill_line(level, before, change);
    }
}

fn fill_line(level: &mut Level, before: &Level, change: LineChange) {
    let onward = change.line.onward();
    for cell in level.tiles.cells().filter(|&cell| change.line.index_of(cell) == change.index) {
        let Some((last, next)) = cell.step(onward.opposite()).zip(cell.step(onward)) else { continue };
        level.tiles[cell].flow = level.tiles[last].flow;
        if !level.has_cell(last) && !level.has_cell(next) {
            level.tiles[cell].thing = Thing::Hole;
        }
        if level.treasures.iter().any(|area| area.contains(cell)) {
            level.tiles[cell].under = level.tiles[last].under;
        }
        level.walls.extend(Wall::between(last, cell).filter(|wall| before.walls.contains(wall)));
        let around =
            level.regions.iter_mut().filter(|it| it.cells.contains(&last) && it.cells.contains(&next));
        around.for_each(|region| _ = region.cells.insert(cell));
    }
    for large in std::mem::take(&mut level.large) {
        level.put_large(large.area, large.item);
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::match3::Rules;
    use cluefall_project::level::Puzzle;

    use super::*;
    use crate::document::Document;
    use crate::tools::{insert_line, remove_line};

    const LEVEL: &str = r##"Match3(format: 2, rules: "classic", colors: {Red: 1, Blue: 1, Green: 1}, limit: Moves(9),
        board: [". . . # .", ". k k # .", ". k k # x1", ". . . . .", ". . . . ."], chests: {"b2:c3": 4},
        walls: ["a2-a3"], portals: {"a5": "e1"}, conveyors: ["e2 e3 e4"], routes: ["a3 a4 a5 b5"], liquid: 2)"##;

    #[test]
    fn removing_an_inserted_line_gives_the_level_again() {
        let level =
            cluefall_files::match3::read_level(LEVEL.as_bytes(), |_| Ok(Rules::library().clone())).unwrap();
        for (line, index) in
            [Line::Row, Line::Column].into_iter().flat_map(|line| (1..5).map(move |it| (line, it)))
        {
            let mut document = Document::without_file(Puzzle::Match3(level.clone()));
            insert_line(&mut document, line, Some(Cell::new(index, index)));
            let grown = document.puzzle().match3().unwrap().clone();
            assert_eq!(grown.tiles.cells().count(), 30);
            assert_eq!(grown.large[0].area.cells().count(), if index == 2 { 6 } else { 4 });
            assert_eq!((grown.routes.len(), grown.walls.len()), (1, 1));
            remove_line(&mut document, line, Some(Cell::new(index, index)));
            let mut expected = level.clone();
            // The wall stood on the edge of the removed row.
            expected.walls.retain(|_| (line, index) != (Line::Row, 2));
            let shrunk = document.puzzle().match3().unwrap();
            assert_eq!(shrunk, &expected, "{line:?} {index}");
        }
    }
}
