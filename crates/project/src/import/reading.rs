//! What came of reading a game's levels, before anything is written.

use std::fmt;
use std::path::PathBuf;

use cluefall_core::Cell;
use cluefall_core::match3::Level;
use cluefall_files::mapping::SectionKind;

use crate::level::Puzzle;
use crate::storage::LoadError;

/// The most files that a message lists for one id.
const FILES_SHOWN: usize = 10;

/// A game's levels as they were read.
#[derive(Debug, Default)]
pub struct ImportReading {
    /// The levels that have no mistake, each with its id.
    pub levels: Vec<(String, Puzzle)>,
    /// The level to show, even if it has ids that are not mapped.
    pub shown: Option<ShownLevel>,
    /// Every id that the levels have. For grids, only those that are not mapped.
    pub ids: Vec<FoundId>,
    /// The ids that are not mapped.
    pub unmapped: Vec<UnknownId>,
    /// The first other error of each level.
    pub mistakes: Vec<LoadError>,
    /// Notes on what was skipped or filled in.
    pub notes: Vec<String>,
}

/// A level beside its source.
#[derive(Clone, Debug)]
pub struct ShownLevel {
    /// Its file.
    pub file: PathBuf,
    /// It as its file has it, or in its plain form if it is Tiled's or LDtk's.
    pub source: String,
    /// It, without what is not mapped.
    pub level: Level,
}

/// An id of one layer or list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundId {
    /// The index of its section in the mapping, or for grids that of its layer.
    pub section: usize,
    /// What its section is about.
    pub kind: SectionKind,
    /// Its section's title.
    pub layer: String,
    /// The id; empty if the section has one meaning for all its entries.
    pub id: String,
    /// How often it comes in all levels.
    pub count: usize,
    /// The first level that has it: the index of its file, and its index in that.
    pub first_level: (usize, usize),
    /// Its cells in the level to show.
    pub shown_cells: Vec<Cell>,
}

/// An id that is not mapped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownId {
    /// The layer or the list that it is on.
    pub layer: String,
    /// The id.
    pub id: String,
    /// How often it comes.
    pub count: usize,
    /// Each file that has it, with the cells.
    pub places: Vec<(PathBuf, Vec<Cell>)>,
}

impl fmt::Display for UnknownId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the id {:?} on `{}` is not mapped ({} in all)", self.id, self.layer, self.count)?;
        for (file, cells) in self.places.iter().take(FILES_SHOWN) {
            write!(f, "\n  {}{}", file.display(), if cells.is_empty() { "" } else { ":" })?;
            cells.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        }
        match self.places.len().saturating_sub(FILES_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and in {more} more"),
        }
    }
}
