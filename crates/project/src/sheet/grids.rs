//! One level from its row of a sheet and its CSV grids, which are in a game's own ids.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use cluefall_core::Cell;
use cluefall_core::match3::{Color, Level, Rules, Thing, Weights};
use cluefall_files::csv::{IdGrid, Row, Table};
use cluefall_files::game::{GameFile, LAYERS, Subject};

use super::column::Column;
use super::entering::mistake_in;
use super::property::{property_text, set_property};
use super::table::{columns_of, require_playable};
use crate::Puzzle;
use crate::disk::{self, LoadError, invalid, unusable};
use crate::paths::{named_in, real};

/// An id that the Game file does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmapped {
    /// The layer that it is on.
    pub layer: &'static str,
    /// The id; empty for an empty cell of a board.
    pub id: String,
    /// Each grid that has it, with the cells.
    pub places: Vec<(PathBuf, Vec<Cell>)>,
}

impl fmt::Display for Unmapped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count: usize = self.places.iter().map(|(_, cells)| cells.len()).sum();
        let id = if self.id.is_empty() { "an empty cell".into() } else { format!("the id {:?}", self.id) };
        write!(f, "{id} on `{}` is not mapped ({count} in all)", self.layer)?;
        for (file, cells) in &self.places {
            write!(f, "\n  {}:", file.display())?;
            cells.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        }
        Ok(())
    }
}

type Places = Vec<(PathBuf, Vec<Cell>)>;

pub(super) struct Reader<'a> {
    game: &'a GameFile,
    sheet: &'a Path,
    /// The level properties that the game declares.
    declared: Vec<Column>,
    columns: Vec<(usize, Column)>,
    id_column: Option<usize>,
    /// The folder's CSV files, by their stems in lower case.
    grids: BTreeMap<String, PathBuf>,
    used: HashSet<String>,
    unmapped: BTreeMap<(&'static str, String), Places>,
}

impl<'a> Reader<'a> {
    /// A reader of the grids in `folder`, for the rows of `table`, which is in the file `sheet`.
    pub(super) fn new(
        game: &'a GameFile,
        sheet: &'a Path,
        table: &Table,
        folder: &Path,
    ) -> Result<Self, LoadError> {
        let declared: Vec<_> =
            game.level_properties.iter().map(|it| Column::Property(it.name.clone())).collect();
        Ok(Self {
            game,
            sheet,
            columns: columns_of(table, &declared).map_err(invalid(sheet))?,
            declared,
            id_column: table.column(&["id"]).map_err(invalid(sheet))?,
            grids: csv_files(folder)?,
            used: HashSet::new(),
            unmapped: BTreeMap::new(),
        })
    }

    /// The ids of all the levels so far that the game lacks.
    pub(super) fn into_unmapped(self) -> Vec<Unmapped> {
        self.unmapped.into_iter().map(|((layer, id), places)| Unmapped { layer, id, places }).collect()
    }

    /// The level of a row. It means nothing once an id is unmapped.
    pub(super) fn level(&mut self, row: Row<'_>) -> Result<Puzzle, LoadError> {
        let (field, name, sheet) = (row.field(0), row.field(0).text(), self.sheet);
        let in_sheet = invalid(sheet);
        let missing = || {
            let cure =
                format!("give each level one row, and its board as `{name}.csv` or `{name}.board.csv`");
            in_sheet(field.error(format!("no board is left for the level `{name}`"), cure))
        };
        let file =
            self.take_grid(name, "board").or_else(|| self.take(&name.to_lowercase())).ok_or_else(missing)?;
        let board = load_grid(&file, None)?;
        let size = (board.ids.width(), board.ids.height());
        let mut level = Level::new(size.0, size.1);
        let mut is_mapped = self.lay(&mut level, LAYERS[0], &file, &board);
        for &layer in &LAYERS[1..] {
            if let Some(file) = self.take_grid(name, layer) {
                is_mapped &= self.lay(&mut level, layer, &file, &load_grid(&file, Some(size))?);
            }
        }
        for declared in &self.game.cell_properties {
            let Some(file) = self.take_grid(name, &declared.name) else { continue };
            let grid = load_grid(&file, Some(size))?;
            for (cell, _) in grid.ids.iter().filter(|(_, text)| !text.is_empty()) {
                let (field, properties) =
                    (grid.field(cell, &declared.name), level.cell_properties.entry(cell).or_default());
                let set = |text: String| {
                    set_property(properties, &declared.name, Some(declared), &text)
                        .map_err(|reason| mistake_in(field, &reason, &declared.name))
                };
                property_text(field, Some(declared), None).and_then(set).map_err(invalid(&file))?;
            }
        }
        level.colors = self.usual_colors();
        level.meta.id = self.id_column.map(|at| row.at(at).text().to_owned()).filter(|id| !id.is_empty());
        let mut puzzle = Puzzle::Match3(level);
        for (at, column) in &self.columns {
            let (field, text) = (row.at(*at), row.at(*at).text());
            match (column, puzzle.match3_mut()) {
                (Column::Rules | Column::Colors, _) if text.is_empty() => {}
                (Column::Rules, Some(level)) if Rules::built_in(text).is_none() && text.contains('.') => {
                    let cure = "give a Rules file's path from the sheet's folder";
                    let rules = disk::load_rules(&named_in(sheet, text));
                    (level.rules, level.rules_name) =
                        (rules.map_err(|cause| in_sheet(field.error(cause, cure)))?, text.into());
                }
                _ => column.read(&mut puzzle, field, self.game).map_err(in_sheet)?,
            }
        }
        if is_mapped {
            require_playable(&puzzle, row, &self.columns, "correct its row or its grids")
                .map_err(in_sheet)?;
        }
        Ok(puzzle)
    }

    /// Puts a grid on a level, and says whether all its ids are mapped.
    fn lay(&mut self, level: &mut Level, layer: &'static str, file: &Path, grid: &IdGrid) -> bool {
        match layer {
            "spawners" => level.spawners = Some(Default::default()),
            "exits" => level.exits = Some(Default::default()),
            _ => {}
        }
        let (is_board, mut strangers) = (layer == LAYERS[0], BTreeMap::<_, Vec<_>>::new());
        let ids = grid.ids.iter().map(|(cell, id)| (cell, self.as_spelt(layer, id)));
        for (cell, id) in ids.filter(|(_, id)| is_board || !(id.is_empty() || *id == self.game.blank)) {
            let custom =
                self.game.custom.iter().find(|custom| is_board && !id.is_empty() && custom.face.id == id);
            match (self.game.subject_with(layer, id), custom) {
                (Some(subject), _) => subject.put(level, cell),
                (_, Some(custom)) => level.put_custom(cell, custom.thing.clone()),
                _ => strangers.entry(id).or_default().push(cell),
            }
        }
        let is_mapped = strangers.is_empty();
        for (id, cells) in strangers {
            self.unmapped.entry((layer, id.into())).or_default().push((file.into(), cells));
        }
        is_mapped
    }

    /// An id without the `.0` that some tools give every whole number, unless the game has it so.
    fn as_spelt<'id>(&self, layer: &str, id: &'id str) -> &'id str {
        let is_known = || {
            self.game.subject_with(layer, id).is_some()
                || self.game.custom.iter().any(|custom| custom.face.id == id)
        };
        id.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok() && !is_known()).unwrap_or(id)
    }

    fn take_grid(&mut self, level: &str, layer: &str) -> Option<PathBuf> {
        ['.', '_', '-']
            .into_iter()
            .find_map(|between| self.take(&format!("{level}{between}{layer}").to_lowercase()))
    }

    fn take(&mut self, stem: &str) -> Option<PathBuf> {
        self.grids.get(stem).filter(|_| self.used.insert(stem.into())).cloned()
    }

    /// The colours that the game has ids for, or else those of a new level.
    fn usual_colors(&self) -> Weights {
        let mut weights = Weights::default();
        for color in Color::ALL {
            weights[color] = (!self.game.id_of(Subject::Thing(Thing::Piece(color))).is_empty()).into();
        }
        if weights == Weights::default() { Level::new(1, 1).colors } else { weights }
    }

    /// What was passed over or filled in.
    pub(super) fn notes(&self) -> Vec<String> {
        let has = |wanted: Column| self.columns.iter().any(|(_, column)| *column == wanted);
        let unused = self
            .grids
            .iter()
            .filter(|(stem, file)| !self.used.contains(*stem) && real(file) != real(self.sheet));
        let mut notes: Vec<_> = unused
            .map(|(_, file)| {
                format!("{} was passed over: it is no layer of a level in the sheet", file.display())
            })
            .collect();
        for (_, column) in self
            .columns
            .iter()
            .filter(|(_, it)| matches!(it, Column::Property(_)) && !self.declared.contains(it))
        {
            notes.push(format!(
                "the column {:?} is kept as a property, which the Game file does not declare",
                column.heading()
            ));
        }
        if !has(Column::Colors) {
            let colors: Vec<_> = self.usual_colors().iter().map(|(color, _)| color.name()).collect();
            notes.push(format!("the sheet has no `colors`, so every level deals {}", colors.join(", ")));
        }
        notes.extend(
            (!has(Column::Rules)).then(|| "the sheet has no `rules`, so every level has `classic`".into()),
        );
        notes
    }
}

fn load_grid(path: &Path, size: Option<(u8, u8)>) -> Result<IdGrid, LoadError> {
    IdGrid::read(&disk::read_within(path, cluefall_files::MAX_FILE_BYTES)?, size).map_err(invalid(path))
}

fn csv_files(folder: &Path) -> Result<BTreeMap<String, PathBuf>, LoadError> {
    let unreadable = |reason| LoadError::Unreadable { path: folder.into(), reason };
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(stem) = name.strip_suffix(".csv").filter(|stem| !stem.starts_with('.')) else { continue };
        if let Some(twin) = files.insert(stem.to_owned(), path) {
            return Err(unusable(&twin, "another file has its name but for case: remove one"));
        }
    }
    Ok(files)
}
