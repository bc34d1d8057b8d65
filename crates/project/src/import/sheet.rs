//! Reads all the levels that a sheet lists from their grids.

use cluefall_core::match3::Level;
use cluefall_files::MAX_FILE_BYTES;
use cluefall_files::csv::CsvTable;
use cluefall_files::game::{GameConfig, LAYERS};
use cluefall_files::mapping::SectionKind;

use super::grid_files::GridFiles;
use super::grids::GridReader;
use super::reading::{FoundId, ImportReading, ShownLevel};
use crate::storage::{LoadError, invalid};

/// `blank` has the rules of a level whose row names none.
pub(super) fn read_sheet(
    files: &GridFiles,
    game: &GameConfig,
    blank: &Level,
) -> Result<ImportReading, LoadError> {
    let invalid = invalid(&files.sheet);
    let needed: [&[&str]; 3] = [&["level", "file", "id"], &["limit", "moves"], &["goals", "goal"]];
    let table = CsvTable::read(&files.sheet_bytes, &needed).map_err(invalid)?;
    if table.rows().len() == 0 {
        return Err(invalid(table.error("the sheet has no level", "add a row for each")));
    }
    let mut reader = GridReader::new(game, files, &table, blank)?;
    let mut reading = ImportReading::default();
    for row in table.rows() {
        let name = reader.name(row);
        match reader.level(row) {
            Ok(puzzle) => reading.levels.push((name, puzzle)),
            Err(mistake) => reading.mistakes.push(mistake),
        }
    }
    reading.shown = reader.first.take().map(|(board, level)| ShownLevel {
        source: String::from_utf8_lossy(&board.bytes(MAX_FILE_BYTES).unwrap_or_default()).into(),
        file: board.path,
        level,
    });
    reading.notes = reader.notes();
    reading.unmapped = reader.into_unmapped();
    for unknown in &reading.unmapped {
        let in_first =
            unknown.places.iter().find(|(file, _)| reading.shown.as_ref().is_some_and(|it| it.file == *file));
        reading.ids.push(FoundId {
            section: LAYERS.iter().position(|layer| *layer == unknown.layer).unwrap_or(0),
            kind: SectionKind::Layers,
            layer: unknown.layer.clone(),
            id: unknown.id.clone(),
            count: unknown.count,
            first_level: (0, 0),
            shown_cells: in_first.map(|(_, cells)| cells.clone()).unwrap_or_default(),
        });
    }
    Ok(reading)
}
