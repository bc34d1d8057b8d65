//! Imports a pack from an export, or from a game's own files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_files::json;

use super::draft::ImportDraft;
use super::grid_files::is_workbook;
use super::reading::{ImportReading, UnknownId};
use crate::game_config::LoadedGameConfig;
use crate::mapping::{GuessStyle, MAPPING_FILE, SourceFormat};
use crate::pack::Pack;
use crate::paths::has_extension;
use crate::storage::{self, GAME_FILE, LoadError, SaveError, unusable};

/// What to make a pack from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// A game's folder or file, or a `ron`, `json` or `zip` export.
    pub from: PathBuf,
    /// The sheet of limits and goals; by default `levels.csv` in the folder.
    pub sheet: Option<PathBuf>,
    /// The Mapping file; by default `mapping.ron` in the folder.
    pub mapping: Option<PathBuf>,
    /// The Game file with the ids; by default `game.ron` in the folder, or the one inside the export.
    pub game: Option<PathBuf>,
    /// Whether the user has asked to write over the files that are in the way.
    pub replace: bool,
}

/// What an import made.
#[derive(Clone, Debug)]
pub struct ImportSummary {
    /// The new pack.
    pub pack: Pack,
    /// Notes on what was skipped or filled in.
    pub notes: Vec<String>,
}

/// Why nothing was imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// All that is wrong with the game's files.
    #[error("nothing was imported: {} ids are not mapped, and there are {} other mistakes", unmapped.len(), mistakes.len())]
    Mistakes {
        /// The ids that are not mapped.
        unmapped: Vec<UnknownId>,
        /// The first other error of each level.
        mistakes: Vec<LoadError>,
    },
    /// The folder, the sheet or the Game file cannot be used.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The pack could not be written.
    #[error(transparent)]
    Save(#[from] SaveError),
}

impl Import {
    /// An import with the usual sheet and Game file.
    pub fn new(from: impl Into<PathBuf>) -> Self {
        Self { from: from.into(), sheet: None, mapping: None, game: None, replace: false }
    }

    /// Writes the pack into a folder as [`Pack::unpack`] does: all of it or nothing.
    ///
    /// JSON needs a Mapping file. Tiled's and LDtk's files do not, if their ids are the Game file's or Cluefall's names.
    pub fn run(&self, out: &Path) -> Result<ImportSummary, ImportError> {
        if self.is_of_export() {
            // Kept until the pack is written, since its pictures are copied from there.
            let unzipped =
                storage::is_zip_file(&self.from).then(|| storage::extract_archive(&self.from)).transpose()?;
            let ImportSummary { pack, notes } =
                self.read_export(unzipped.as_ref().map_or(&*self.from, |it| it.path()))?;
            return Ok(ImportSummary { pack: pack.unpack_over(out, self.replace, Vec::new())?, notes });
        }
        let draft = ImportDraft::open(self, GuessStyle::OwnNames)?;
        let cause = match draft.format() {
            None if self.game.is_none() && self.usual_file(GAME_FILE).is_none() => {
                format!("this folder has no {GAME_FILE}: add one, or name the Game file")
            }
            Some(SourceFormat::Json) if draft.is_proposed() => {
                "a game's own JSON needs a Mapping file: get one to start from with --propose, or use the editor's import".into()
            }
            _ => return draft.save(out, self.replace),
        };
        Err(unusable(&self.from, cause).into())
    }

    /// Writes a proposed Mapping file, and returns what reading the levels by it gives.
    pub fn propose(&self, path: &Path) -> Result<ImportReading, ImportError> {
        let draft = ImportDraft::open_with(self, None, GuessStyle::UsualWords)?;
        if draft.mapping().is_none() {
            return Err(
                unusable(&self.from, "grids need no Mapping file: their ids go in the Game file").into()
            );
        }
        draft.save_mapping(path, self.replace)?;
        Ok(draft.read()?)
    }

    /// Whether it is of one of Cluefall's own exports.
    pub fn is_of_export(&self) -> bool {
        let from = &self.from;
        let is_other_program = is_workbook(from) || SourceFormat::of(from) != SourceFormat::Json;
        let is_own = || {
            storage::is_zip_file(from)
                || storage::is_pack_file(from)
                || !has_extension(from, &["json", "txt"])
        };
        self.mapping.is_none()
            && if from.is_dir() {
                storage::is_pack_file(&storage::standard_file(from, json::INDEX))
            } else {
                !is_other_program && is_own()
            }
    }

    pub(super) fn is_of_grids(&self) -> bool {
        let has_sheet =
            ["csv", "xlsx", "ods"].iter().any(|end| self.usual_file(&format!("levels.{end}")).is_some());
        is_workbook(&self.from) || self.sheet.is_some() || self.from.is_dir() && has_sheet
    }

    /// The Mapping file to read by.
    pub(super) fn mapping_file(&self) -> Option<PathBuf> {
        let usual = || self.usual_file(MAPPING_FILE).filter(|_| !is_workbook(&self.from));
        self.mapping.clone().or_else(usual)
    }

    /// The file of a usual name in the folder, or beside the file.
    pub(super) fn usual_file(&self, name: &str) -> Option<PathBuf> {
        let folder = if self.from.is_dir() { self.from.clone() } else { self.from.with_file_name("") };
        Some(storage::standard_file(&folder, name)).filter(|file| file.exists())
    }

    fn read_export(&self, export: &Path) -> Result<ImportSummary, LoadError> {
        let mut pack = Pack::open(export)?;
        if let Some(error) = pack.entries.iter().find_map(|entry| entry.level.as_ref().err()) {
            return Err(unusable(&self.from, format!("a level of it does not load. {error}")));
        }
        pack.game_config =
            self.game.as_deref().map(LoadedGameConfig::open).transpose()?.map(Arc::new).or(pack.game_config);
        let problems = pack.game_config.iter().flat_map(|config| config.problems());
        let mut notes: Vec<_> = problems.map(|problem| problem.message.clone()).collect();
        if !notes.is_empty() && self.game.is_none() {
            notes.push(
                "to get the pictures, import a new zip export, or name the Game file with --game".into(),
            );
        }
        Ok(ImportSummary { pack, notes })
    }
}
