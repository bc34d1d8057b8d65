//! Reads a level from its row of a sheet and its CSV grids, which use a game's own ids.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use cluefall_core::match3::{Board, Color, Custom, Level, Rules, Slot, Thing, Tile, Weights};
use cluefall_core::{Cell, Grid};
use cluefall_files::csv::{CsvRow, CsvTable, NameIndex};
use cluefall_files::game::{ElementKey, GameConfig, LAYERS};

use super::grid_files::{GridFiles, GridSource};
use super::layer_ids::{LayerIds, Meaning};
use super::layers::{GridFile, board_size};
use super::reading::UnknownId;
use crate::level::Puzzle;
use crate::paths::named_in;
use crate::spreadsheet::{
    Column, YIELDING_COLUMNS, columns_of, property_text, require_playable, set_property,
};
use crate::storage::{self, LoadError, invalid};

/// What may stand between a level's name and a layer's in the name of a grid's file.
const SEPARATORS: [char; 3] = ['.', '_', '-'];

/// Grid files, each with some of its cells.
type Places = Vec<(PathBuf, Vec<Cell>)>;

/// Reads the levels of one sheet, and collects notes and unknown ids along the way.
pub(super) struct GridReader<'a> {
    game: &'a GameConfig,
    sheet: &'a Path,
    /// The level properties that the game declares.
    declared: Vec<Column>,
    columns: Vec<(usize, Column)>,
    id_column: Option<usize>,
    grids: &'a BTreeMap<String, GridSource>,
    /// A level with the rules of a row that names none.
    blank: &'a Level,
    /// The first level's board, and the level as far as its grids go.
    pub first: Option<(GridSource, Level)>,
    /// The names of the levels that the folder has boards for.
    boards: NameIndex<String>,
    /// The names of the sheet's rows, in lower case.
    rows: HashSet<String>,
    used: HashSet<String>,
    /// Notes on what was skipped or filled in within the grids.
    grid_notes: Vec<String>,
    unmapped: BTreeMap<(&'static str, String), Places>,
}

impl<'a> GridReader<'a> {
    /// A reader of the grids for the rows of `table`, which is the files' sheet.
    pub(super) fn new(
        game: &'a GameConfig,
        files: &'a GridFiles,
        table: &CsvTable,
        blank: &'a Level,
    ) -> Result<Self, LoadError> {
        let GridFiles { grids, sheet, .. } = files;
        let declared: Vec<_> =
            game.level_properties.iter().map(|it| Column::Property(it.name.clone())).collect();
        Ok(Self {
            game,
            sheet,
            columns: columns_of(table, &declared).map_err(invalid(sheet))?,
            declared,
            id_column: table.column(&["id"]).map_err(invalid(sheet))?,
            boards: grids
                .values()
                .map(|file| board_name(&file.stem))
                .map(|name| (name.clone(), name))
                .collect(),
            grids,
            blank,
            first: None,
            grid_notes: files.notes.clone(),
            rows: table.rows().map(|row| row.field(0).text().to_lowercase()).collect(),
            used: HashSet::new(),
            unmapped: BTreeMap::new(),
        })
    }

    /// Returns the ids, from all levels read so far, that the Game file lacks.
    pub(super) fn into_unmapped(self) -> Vec<UnknownId> {
        let unknown = |((layer, id), places): ((&str, String), Places)| UnknownId {
            layer: layer.into(),
            id,
            count: places.iter().map(|(_, cells)| cells.len()).sum(),
            places,
        };
        self.unmapped.into_iter().map(unknown).collect()
    }

    /// Returns the name of a row's level, spelt as its board's file is, since a spreadsheet turns `001` into `1`.
    pub(super) fn name(&self, row: CsvRow<'_>) -> String {
        let typed = row.field(0).text();
        match self.boards.find(typed) {
            [only] if only.to_lowercase() != typed.to_lowercase() => only.clone(),
            _ => typed.into(),
        }
    }

    /// Reads the level of a row. The result is incomplete if any of its ids is unknown.
    pub(super) fn level(&mut self, row: CsvRow<'_>) -> Result<Puzzle, LoadError> {
        let name = self.name(row);
        let sheet = self.sheet;
        let in_sheet = invalid(sheet);
        let missing = || {
            let help =
                format!("give each level one row, and its board as `{name}.csv` or `{name}.board.csv`");
            in_sheet(row.field(0).error(format!("no board is left for the level `{name}`"), help))
        };
        let board = self.take_board(&name).ok_or_else(missing)?;
        // The rules come first, since they say which layer each element is on, and what a goal may name.
        let mut level = self.empty_level(row)?;
        let mut is_mapped = self.read_grids(&mut level, &name, board)?;
        self.first.get_or_insert_with(|| (board.clone(), level.clone()));
        while let Some((name, file)) = self.take_later_board(&name, level.board_count() + 1) {
            level.later_boards.push(Board::of(&Level::new(1, 1)));
            is_mapped &=
                level.edit_board(level.later_boards.len(), |board| self.read_grids(board, &name, file))?;
        }
        level.edit_each_board(|board| board.colors = self.default_colors());
        let id = self.id_column.map(|at| row.at(at).text());
        level.meta.id = id.filter(|id| !id.is_empty() && *id != row.field(0).text()).map(Into::into);
        let mut puzzle = Puzzle::Match3(level);
        for (at, column) in &self.columns {
            let field = row.at(*at);
            match column {
                Column::Rules => {}
                Column::Colors if field.text().is_empty() => {}
                _ => column.read(&mut puzzle, field, self.game).map_err(in_sheet)?,
            }
        }
        if is_mapped {
            require_playable(&puzzle, row, &self.columns, "correct its row or its grids")
                .map_err(in_sheet)?;
        }
        Ok(puzzle)
    }

    /// Makes a level with a row's rules, and no board yet.
    fn empty_level(&self, row: CsvRow<'_>) -> Result<Level, LoadError> {
        let mut level = self.blank.clone();
        let column = self.columns.iter().find(|(_, column)| *column == Column::Rules);
        let Some(field) = column.map(|&(at, _)| row.at(at)).filter(|field| !field.text().is_empty()) else {
            return Ok(level);
        };
        let text = field.text();
        let unusable = |cause: String| {
            let help = format!(
                "use one of {}, or a Rules file's path from the sheet's folder",
                Rules::BUILT_IN.join(", ")
            );
            invalid(self.sheet)(field.error(cause, help))
        };
        (level.rules, level.rules_name) = match Rules::built_in(text) {
            Some(rules) => (rules, text.to_lowercase()),
            None if text.contains('.') => {
                let rules = storage::load_rules(&named_in(self.sheet, text));
                (rules.map_err(|error| unusable(error.to_string()))?, text.into())
            }
            None => return Err(unusable(format!("`{text}` is no built-in rule set"))),
        };
        Ok(level)
    }

    /// Reads all of a board's layers and cell properties, and returns whether every id is known.
    fn read_grids(&mut self, level: &mut Level, name: &str, board: &GridSource) -> Result<bool, LoadError> {
        let game = self.game;
        let mut board = self.load_layer(&LayerIds::new(game, level, LAYERS[0]), board)?;
        let space_under_title = board.grid.title().map(|_| board.grid.empty_top_rows());
        board.skip_space_under_title(space_under_title, 0);
        let mut layers = Vec::new();
        for &layer in &LAYERS[1..] {
            // Format 1 has no such layers, so a cell property may have the name of one.
            if ["under", "over"].contains(&layer) && game.cell_properties.iter().any(|it| it.name == layer) {
                continue;
            }
            let Some(path) = self.take_grid(name, layer) else { continue };
            let known = LayerIds::new(game, level, layer);
            let mut file = self.load_layer(&known, path)?;
            file.skip_space_under_title(space_under_title, board.grid.written_size().1);
            let is_blank = |id: &str| !id.is_empty() && known.find(id) == Some(&Meaning::Blank);
            let is_complete = file.grid.texts().any(is_blank) && !file.has_gaps();
            layers.push((known, file, is_complete));
        }
        let complete = layers.iter().find(|(.., is_complete)| *is_complete).map(|(_, file, _)| file);
        let size = board_size(&board, complete);
        let ids = board.grid.ids(size, board.has_gaps()).map_err(invalid(&board.path))?;
        if ids.iter().any(|(_, id)| id.is_empty()) {
            let (width, height) = size;
            let file = board.path.display();
            self.grid_notes
                .push(format!("the empty cells of {file} are holes in a board of {width} x {height}"));
        }
        level.tiles = Grid::filled(ids.width(), ids.height(), Tile::default());
        let mut is_mapped = self.apply_layer(level, &LayerIds::new(game, level, LAYERS[0]), &board, &ids)?;
        for (known, file, is_complete) in &layers {
            let ids = file.grid.ids(size, !is_complete).map_err(invalid(&file.path))?;
            is_mapped &= self.apply_layer(level, known, file, &ids)?;
        }
        for declared in &self.game.cell_properties {
            let Some(path) = self.take_grid(name, &declared.name) else { continue };
            let mut file = self.load_grid(path, |text| declared.parse(text).is_some())?;
            file.skip_space_under_title(space_under_title, size.1);
            let in_grid = invalid(&file.path);
            let texts = file.grid.ids(size, true).map_err(in_grid)?;
            for (cell, _) in texts.iter().filter(|(_, text)| !text.is_empty()) {
                let field = file.grid.field(cell, &declared.name);
                let properties = level.cell_properties.entry(cell).or_default();
                let set = |text: String| {
                    set_property(properties, &declared.name, Some(declared), &text)
                        .map_err(|error| error.at(field))
                };
                property_text(field, Some(declared), None).and_then(set).map_err(in_grid)?;
            }
        }
        Ok(is_mapped)
    }

    fn load_layer(&mut self, known: &LayerIds<'_>, path: &GridSource) -> Result<GridFile, LoadError> {
        self.load_grid(path, |id| !id.is_empty() && known.find(id).is_some())
    }

    fn load_grid(&mut self, path: &GridSource, is_id: impl Fn(&str) -> bool) -> Result<GridFile, LoadError> {
        let file = GridFile::load(path, is_id)?;
        let name = file.path.display();
        if let Some(title) = file.grid.title() {
            self.grid_notes.push(format!("{title:?} at the top of {name} is taken for a title"));
        }
        if file.grid.written_size() == (0, 0) {
            self.grid_notes.push(format!("{name} is empty"));
        }
        Ok(file)
    }

    /// Applies one layer's grid to a level, and returns whether every id is known.
    fn apply_layer(
        &mut self,
        level: &mut Level,
        known: &LayerIds<'_>,
        file: &GridFile,
        ids: &Grid<&str>,
    ) -> Result<bool, LoadError> {
        let layer = known.layer;
        match layer {
            "spawners" => level.spawners = Some(Default::default()),
            "exits" => level.exits = Some(Default::default()),
            _ => {}
        }
        let mut unknown = BTreeMap::<_, Vec<_>>::new();
        for (cell, &id) in ids.iter() {
            let key = match known.find(id) {
                _ if id.is_empty() => (layer == LAYERS[0]).then_some(ElementKey::Thing(Thing::Hole)),
                Some(Meaning::Blank) => None,
                Some(Meaning::Key(key)) => Some(*key),
                Some(Meaning::Custom(custom)) => {
                    level.add_custom(Custom::clone(custom)).map(ElementKey::Thing)
                }
                None => {
                    unknown.entry(id).or_default().push(cell);
                    None
                }
            };
            let Some(key) = key else { continue };
            let slot = key.element().and_then(|name| level.element(name)).map(|element| element.slot);
            if let Some(taken) =
                slot.filter(|&it| it != Slot::Middle).and_then(|it| level.tiles[cell].item(it))
            {
                let cause = format!("{cell} has {} from another grid", level.describe(taken.into()));
                let help = "a cell has room for one underlay and one cover: empty it in one of the grids";
                return Err(invalid(&file.path)(file.grid.field(cell, layer).error(cause, help)));
            }
            key.put(level, cell);
        }
        let is_mapped = unknown.is_empty();
        for (id, cells) in unknown {
            self.unmapped.entry((layer, id.into())).or_default().push((file.path.clone(), cells));
        }
        Ok(is_mapped)
    }

    fn take_board(&mut self, name: &str) -> Option<&'a GridSource> {
        self.take_grid(name, "board").or_else(|| self.take(&name.to_lowercase()))
    }

    /// Takes the grid of the board with this number, and returns it with the name that its layers start with. A
    /// name that has a row of its own is a level.
    fn take_later_board(&mut self, level: &str, number: usize) -> Option<(String, &'a GridSource)> {
        let names = SEPARATORS.map(|between| format!("{level}{between}board{number}"));
        let names: Vec<_> =
            names.into_iter().filter(|name| !self.rows.contains(&name.to_lowercase())).collect();
        names.into_iter().find_map(|name| self.take_board(&name).map(|file| (name, file)))
    }

    fn take_grid(&mut self, level: &str, layer: &str) -> Option<&'a GridSource> {
        SEPARATORS
            .into_iter()
            .find_map(|between| self.take(&format!("{level}{between}{layer}").to_lowercase()))
    }

    fn take(&mut self, stem: &str) -> Option<&'a GridSource> {
        self.grids.get(stem).filter(|_| self.used.insert(stem.into()))
    }

    /// The colours that the game has ids for, or else those of a new level.
    fn default_colors(&self) -> Weights {
        let mut weights = Weights::default();
        for color in Color::ALL {
            weights[color] = (!self.game.id_of(ElementKey::Thing(Thing::Piece(color))).is_empty()).into();
        }
        if weights == Weights::default() { Level::new(1, 1).colors } else { weights }
    }

    /// Returns notes on what was skipped or filled in.
    pub(super) fn notes(&self) -> Vec<String> {
        let has = |wanted: Column| self.columns.iter().any(|(_, column)| *column == wanted);
        let unused = self.grids.iter().filter(|(stem, _)| !self.used.contains(*stem));
        let mut notes: Vec<_> = unused
            .map(|(_, file)| {
                format!("{} was passed over: it is no layer of a level in the sheet", file.path.display())
            })
            .collect();
        notes.extend(self.grid_notes.iter().cloned());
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
        for heading in
            YIELDING_COLUMNS.into_iter().filter(|column| has(column.clone())).map(|it| it.heading())
        {
            notes.push(format!("the column {heading:?} sets that part of the board; for a property, call it \"property:{heading}\""));
        }
        if !has(Column::Colors) {
            let colors: Vec<_> = self.default_colors().iter().map(|(color, _)| color.name()).collect();
            notes.push(format!("the sheet has no `colors`, so every level deals {}", colors.join(", ")));
        }
        notes
            .extend((!has(Column::Rules)).then(|| {
                format!("the sheet has no `rules`, so every level has `{}`", self.blank.rules_name)
            }));
        notes
    }
}

/// Returns the level name that a board file's name implies.
fn board_name(stem: &str) -> String {
    let marked = stem.rsplit_once(SEPARATORS).filter(|(_, layer)| layer.eq_ignore_ascii_case("board"));
    marked.map_or(stem, |(name, _)| name).into()
}
