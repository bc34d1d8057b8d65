//! Snapshots of a pack's unsaved order, bands and settings, for crash recovery.

use std::path::PathBuf;

use cluefall_files::pack::{PackFile, Stored};
use cluefall_project::level::Puzzle;
use cluefall_project::measure::DifficultyCache;
use cluefall_project::pack::Pack;
use cluefall_project::storage::{self, LoadError, PACK_FILE, TrackedFile};

use super::pack_level::{LevelSource, PackLevel};
use super::state::{OpenPack, PackFileLink};
use crate::document::Documents;

/// Where a pack was opened from.
#[derive(Debug)]
pub(crate) enum PackOrigin {
    Samples,
    Export(PathBuf),
    File(TrackedFile),
}

/// The state needed to restore an open pack in a later run of the editor.
#[derive(Debug)]
pub(crate) struct PackSnapshot {
    pub pack: Pack,
    /// For each level, whether it has no file, so that only the snapshot holds it.
    in_memory: Vec<bool>,
    pub origin: PackOrigin,
}

impl PackSnapshot {
    pub(crate) fn load(contents: PackFile<String>, origin: PackOrigin) -> Result<Self, LoadError> {
        let in_memory = contents.entries.iter().map(|entry| entry.level != Stored::InItsFile).collect();
        let path = match &origin {
            PackOrigin::Samples => PACK_FILE.into(),
            PackOrigin::Export(path) => path.clone(),
            PackOrigin::File(file) => file.path().into(),
        };
        let mut pack =
            Pack { is_export: matches!(origin, PackOrigin::Export(_)), ..Pack::load(path, contents)? };
        if matches!(origin, PackOrigin::File(_)) {
            // A broken calibration must not block recovery. The next reload of the pack reports it.
            _ = pack.load_calibration();
        }
        Ok(Self { pack, in_memory, origin })
    }

    /// Returns the Pack file to write, with the levels that have no file embedded in it.
    pub(crate) fn contents(&self) -> PackFile<String> {
        let pack = &self.pack;
        let mut contents = if pack.is_export { pack.contents_with_files() } else { pack.contents() };
        for (index, entry) in contents.entries.iter_mut().enumerate() {
            if let Some(puzzle) = pack.entries[index].puzzle().filter(|_| self.in_memory[index]) {
                entry.level = Stored::Inside(Box::new(puzzle.clone().into()));
            }
        }
        contents
    }

    /// What the pack's file holds now.
    fn on_disk(&self) -> Option<PackFile<String>> {
        let PackOrigin::File(file) = &self.origin else { return None };
        storage::load_pack(file.path()).ok().map(|(_, contents)| contents)
    }

    /// Whether the Pack file on disk now has the same contents.
    pub(crate) fn is_saved(&self) -> bool {
        self.on_disk() == Some(self.contents())
    }
}

impl OpenPack {
    pub(crate) fn recovery_snapshot(&self) -> PackSnapshot {
        let pack = self.pack().clone();
        let origin = match &self.file_link {
            Some(file_link) => PackOrigin::File(file_link.file.clone()),
            None if pack.is_export => PackOrigin::Export(pack.path.clone()),
            None => PackOrigin::Samples,
        };
        let in_memory = self.rows().map(|row| self.levels[row.key.0].path().is_none()).collect();
        PackSnapshot { pack, in_memory, origin }
    }

    /// Restores a pack. A level with no file is linked to its document, if that was restored too.
    pub(crate) fn from_snapshot(
        snapshot: PackSnapshot,
        documents: &Documents,
        cache: DifficultyCache,
    ) -> Self {
        let saved_contents = snapshot.on_disk().unwrap_or_default();
        let PackSnapshot { pack, in_memory, origin } = snapshot;
        let file_link =
            if let PackOrigin::File(file) = origin { Some(PackFileLink::new(file)) } else { None };
        let mut open = Self::from_pack(pack, file_link, cache);
        open.saved_contents = saved_contents;
        let mut free: Vec<_> = documents.all().iter().filter(|document| document.is_dirty()).collect();
        for (pack_level, _) in open.levels.iter_mut().zip(in_memory).filter(|&(_, is_in_memory)| is_in_memory)
        {
            pack_level.is_new = open.file_link.is_some();
            pack_level.source = LevelSource::InMemory(pack_level.entry.level.clone());
            let holder = free.iter().position(|document| is_same_level(pack_level, document.puzzle()));
            pack_level.document = holder.map(|index| free.swap_remove(index).id());
        }
        open.copy_document_changes(documents);
        open.rebuild();
        open
    }
}

fn is_same_level(pack_level: &PackLevel, other: &Puzzle) -> bool {
    pack_level.entry.puzzle().is_some_and(|level| match &level.meta().id {
        Some(id) => other.meta().id.as_ref() == Some(id),
        None => level == other,
    })
}
