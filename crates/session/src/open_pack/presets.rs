//! The level templates and the stamps in a pack's folder, which all who have the pack share.

use std::path::{Path, PathBuf};

use cluefall_files::{FileKind, FileNames, MAX_FILE_BYTES};
use cluefall_project::level::Puzzle;
use cluefall_project::paths::{compare_names, has_extension};
use cluefall_project::storage::{self, LoadError, SaveError};

use super::state::OpenPack;
use crate::document::Document;

/// The name of the template that a new level starts from.
pub const DEFAULT_TEMPLATE: &str = "default";

/// What a preset is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresetKind {
    /// A level that new ones start as copies of.
    Template,
    /// Cells to paste, in the clipboard's form.
    Stamp,
}

impl PresetKind {
    /// Its folder in the pack's, and its files' extension.
    fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::Template => ("templates", "ron"),
            Self::Stamp => ("stamps", "txt"),
        }
    }
}

/// A template's or a stamp's file.
#[derive(Clone, Debug)]
pub struct Preset {
    /// Its file's stem.
    pub name: String,
    path: PathBuf,
}

impl Preset {
    /// A new level that is a copy of this template, with no name.
    pub fn new_level(&self) -> Result<Document, LoadError> {
        let template = Document::open(&self.path)?;
        let mut puzzle: Puzzle = template.puzzle().clone();
        puzzle.meta_mut().name.clear();
        Ok(template.new_derived(puzzle))
    }

    /// This stamp's cells, as text to paste.
    pub fn cells(&self) -> Result<String, LoadError> {
        Ok(String::from_utf8_lossy(&storage::read_within(&self.path, MAX_FILE_BYTES)?).into())
    }
}

impl OpenPack {
    fn preset_folder(&self, kind: PresetKind) -> PathBuf {
        self.pack().path().with_file_name(kind.place().0)
    }

    /// The pack's presets of one kind, by name, with the default first.
    pub fn presets(&self, kind: PresetKind) -> Vec<Preset> {
        let entries = self.has_folder().then(|| self.preset_folder(kind).read_dir().ok()).flatten();
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        let preset = |path: PathBuf| Some(Preset { name: path.file_stem()?.to_string_lossy().into(), path });
        let mut presets =
            Vec::from_iter(paths.filter(|path| has_extension(path, &[kind.place().1])).filter_map(preset));
        presets.retain(|it| !it.name.starts_with('.'));
        let is_other = |it: &Preset| !it.name.eq_ignore_ascii_case(DEFAULT_TEMPLATE);
        presets.sort_by(|a, b| is_other(a).cmp(&is_other(b)).then_with(|| compare_names(&a.name, &b.name)));
        presets
    }

    /// The file that a preset of this name has, or would have.
    pub fn preset_path(&self, kind: PresetKind, name: &str) -> PathBuf {
        self.preset_folder(kind).join(format!(
            "{}.{}",
            FileNames::default().take(name.trim()),
            kind.place().1
        ))
    }
}

/// Saves a copy of a level at a template's path, over any that is there.
pub fn save_template(path: &Path, document: &Document) -> Result<(), SaveError> {
    make_folder(path)?;
    storage::require_kind_at(path, &[FileKind::Match3, FileKind::Nonogram])?;
    document.new_derived(document.puzzle().clone()).save_to(path)
}

/// Saves copied cells at a stamp's path, over any that is there.
pub fn save_stamp(path: &Path, cells: &str) -> Result<(), SaveError> {
    make_folder(path)?;
    storage::save(path, cells.as_bytes())
}

fn make_folder(file: &Path) -> Result<(), SaveError> {
    std::fs::create_dir_all(file.with_file_name("")).map_err(|reason| SaveError { path: file.into(), reason })
}
