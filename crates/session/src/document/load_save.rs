//! Opening a document, and saving it.

use std::path::{Path, PathBuf};

use cluefall_project::level::Puzzle;
use cluefall_project::paths::{absolute, canonical};
use cluefall_project::storage::{self, LEVEL_KINDS, LoadError, SaveError, TrackedFile, refused};

use super::Document;
use super::import_source::ImportSource;
use super::rules::missing_elements;

impl Document {
    /// Opens the level in a file. A picture or another program's file is imported as a new level with no
    /// file. A file of several levels is an error: see [`Document::open_all`].
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        if storage::is_foreign(path) {
            let source = ImportSource::at(path);
            return Ok(Self::imported(storage::load_puzzle(path)?, source));
        }
        let file = TrackedFile::read(path);
        Ok(Self::with_file(storage::load_puzzle(path)?, Some(file)))
    }

    /// Opens every level in a file, which has at least one. If there are several, unnamed ones are numbered.
    pub fn open_all(path: &Path) -> Result<Vec<Self>, LoadError> {
        if !storage::is_foreign(path) {
            return Ok(vec![Self::open(path)?]);
        }
        let mut source = ImportSource::at(path);
        let storage::PuzzleFile { puzzles, notes } = storage::load_puzzle_file(path)?;
        source.notes = notes.into();
        let count = puzzles.len();
        let documents = (1..).zip(puzzles).map(|(number, mut puzzle)| {
            let name = &mut puzzle.meta_mut().name;
            if name.is_empty() && count > 1 {
                *name = format!("{} ({number} of {count})", source.stem());
            }
            Self::imported(puzzle, source.clone())
        });
        Ok(documents.collect())
    }

    /// Returns the importer's notes for the user, such as a puzzle that was left out.
    pub fn import_notes(&self) -> &[String] {
        self.source.as_ref().map_or(&[], |source| &source.notes)
    }

    fn imported(mut puzzle: Puzzle, source: ImportSource) -> Self {
        if puzzle.meta().name.is_empty() {
            puzzle.meta_mut().name = source.stem();
        }
        Self { source: Some(source), ..Self::new(puzzle) }
    }

    /// The file name to offer when saving.
    pub fn file_name(&self) -> String {
        if let Some(name) = self.path().and_then(Path::file_name) {
            return name.to_string_lossy().into();
        }
        let title = self.title().to_lowercase();
        let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
        if words.is_empty() { "level.ron".into() } else { format!("{}.ron", words.join("-")) }
    }

    /// Writes the level and its comments to `path`, which becomes its file. A failure keeps every edit.
    ///
    /// Fails if the file would not load again, would lose the rules (see [`Document::must_save_rules`]), or
    /// would overwrite an [external change](Document::external_change).
    pub fn save_to(&mut self, path: &Path) -> Result<(), SaveError> {
        let own = self.path().filter(|own| canonical(own) == canonical(path));
        let is_own = own.is_some();
        let path = absolute(own.unwrap_or(path));
        if is_own {
            self.sync_with_disk();
        }
        if let Some(problem) = self.puzzle().match3().and_then(|it| missing_elements(it).into_iter().next()) {
            return Err(refused(&path, &format!("{}: {}", problem.message, problem.help)));
        }
        if self.must_save_rules() {
            return Err(refused(&path, "its rules are in no file yet: save them as a Rules file first"));
        }
        storage::require_kind_at(&path, LEVEL_KINDS)?;
        if storage::is_foreign(&path) {
            return Err(refused(&path, "that name is for another format, and a level is saved as .ron"));
        }
        let from = self.path().map(PathBuf::from);
        let relocate = |puzzle: &mut Puzzle| {
            if let Some(level) = puzzle.match3_mut() {
                storage::relocate_rules(level, from.as_deref(), &path);
            }
        };
        let mut saved = self.puzzle().clone();
        relocate(&mut saved);
        let text = saved.to_text().map_err(|error| refused(&path, &error.to_string()))?;
        let mut file = self.file.clone().unwrap_or_else(|| TrackedFile::holding(&path, &[]));
        if !is_own {
            file = file.save_as(&path, &text)?;
        } else if file.unchanged_bytes().is_none()
            || storage::load_puzzle(&path).ok().as_ref() != Some(&saved)
        {
            file.save(&text)?;
        }
        self.history.rewrite(relocate);
        self.history.finish_step();
        self.show_board(self.board_index());
        self.saved_puzzle = Some(saved);
        self.file = Some(file);
        self.source = None;
        self.is_dirty = false;
        self.sync_with_disk();
        Ok(())
    }
}
