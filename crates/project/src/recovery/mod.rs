//! Copies of unsaved work, kept away from the real files and offered back after a crash.

mod copy;
mod locker;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::preferences::state_folder;
use crate::{Document, DocumentId, Documents, Revision, Wake};
use locker::Locker;
use writer::Writer;

/// Unsaved work that an editor left behind.
#[derive(Debug)]
#[non_exhaustive]
pub struct LostWork {
    /// The work, or why its copy cannot be read.
    pub document: Result<Document, String>,
    /// When it was last copied.
    pub time: SystemTime,
    folder: PathBuf,
}

/// Keeps a copy of each unsaved document. Dropping it leaves the copies, as a crash does.
pub struct Recovery {
    // It ends before the locker is given up.
    writer: Writer,
    locker: Locker,
    copies: BTreeMap<DocumentId, (Revision, PathBuf)>,
    lost: Vec<LostWork>,
}

impl Recovery {
    /// Where the copies go: under the folder that `CLUEFALL_STATE` names, or else the user's state folder.
    pub fn usual_folder() -> Option<PathBuf> {
        Some(state_folder()?.join("recovery"))
    }

    /// Starts to keep copies in a folder, and takes over those of editors that are no longer running.
    pub fn open(folder: &Path, wake: Wake) -> io::Result<Self> {
        let locker = Locker::new(folder)?;
        let mut lost = Vec::new();
        for folder in locker.take_abandoned() {
            let document = copy::read(&folder).map(Document::from_snapshot);
            let is_saved = document.as_ref().is_ok_and(|document| !document.is_dirty());
            match copy::written(&folder).filter(|_| !is_saved) {
                Some(time) => lost.push(LostWork { document, time, folder }),
                None => copy::remove(&folder),
            }
        }
        lost.sort_by_key(|work| std::cmp::Reverse(work.time));
        Ok(Self { writer: Writer::start(wake)?, locker, copies: BTreeMap::new(), lost })
    }

    /// The work that was found, latest first. What is neither restored nor discarded is found again next time.
    pub fn lost(&self) -> &[LostWork] {
        &self.lost
    }

    /// Opens all the lost work that can be read, as unsaved documents.
    pub fn restore(&mut self, documents: &mut Documents) {
        for work in self.lost.extract_if(.., |work| work.document.is_ok()) {
            if let Ok(document) = work.document {
                self.copies.insert(documents.restore(document), (Revision::fresh(), work.folder));
            }
        }
    }

    /// Deletes the lost work.
    pub fn discard(&mut self) {
        self.lost.drain(..).for_each(|work| copy::remove(&work.folder));
    }

    /// Has the unsaved ones among these documents copied, and every other copy removed. It never waits.
    pub fn follow(&mut self, documents: &[Document]) {
        let mut earlier = std::mem::take(&mut self.copies);
        for document in documents.iter().filter(|document| document.is_dirty()) {
            let (copied, folder) = earlier.remove(&document.id()).unzip();
            let folder = folder.unwrap_or_else(|| self.locker.vacancy());
            if copied != Some(document.revision()) {
                self.writer.order(folder.clone(), Some(document.snapshot()));
            }
            self.copies.insert(document.id(), (document.revision(), folder));
        }
        earlier.into_values().for_each(|(_, folder)| self.writer.order(folder, None));
    }

    /// Why copies have stopped being written, if they have. It is told once.
    pub fn take_failure(&mut self) -> Option<String> {
        self.writer.take_failure()
    }
}
