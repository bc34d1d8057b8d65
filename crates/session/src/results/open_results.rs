//! The results that go with the open pack or level: read from their folder, added to, and replayed in the background.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_files::LevelHash;
use cluefall_project::ids::Revision;
use cluefall_project::level::Puzzle;
use cluefall_project::pack::PackEntry;
use cluefall_project::results::{Playtest, VersionResults, version_of};
use cluefall_project::storage::{self, LevelContext};

use crate::document::Document;
use crate::jobs::{Job, Wake, on_spare_cores};
use crate::open_pack::{LevelSummary, OpenPack};

/// The levels' versions are forgotten when there are this many, since each edit adds one.
const MAX_KNOWN_VERSIONS: usize = 20_000;

/// The results of the open pack or, if there is none, of the current level.
#[derive(Default)]
pub struct OpenResults {
    owner: Option<Owner>,
    /// The folder that keeps them, unless their levels are in none yet.
    folder: Option<PathBuf>,
    playtest: Arc<Playtest>,
    /// The files that were added but not copied, and so are read where they lie.
    unkept: Vec<PathBuf>,
    /// The files and folders that are still to be added.
    waiting: Vec<PathBuf>,
    needs_reload: bool,
    job: Option<Job<Loaded>>,
    known_versions: RefCell<HashMap<Revision, LevelHash>>,
}

/// Whose results they are.
#[derive(PartialEq)]
enum Owner {
    Pack(PathBuf),
    /// A pack that is in no folder, such as the samples.
    UnsavedPack(PathBuf),
    Level(PathBuf),
}

struct Loaded {
    playtest: Playtest,
    unkept: Vec<PathBuf>,
    added: Option<AddedResults>,
}

/// What came of adding some files.
#[derive(Debug, Default)]
pub struct AddedResults {
    /// The files that could be read.
    pub files: usize,
    /// The attempts that no earlier file had.
    pub attempts: usize,
    /// The attempts and opinions in them that are set aside.
    pub set_aside: usize,
    /// Why a file could not be read, or could not be copied.
    pub errors: Vec<String>,
}

/// The results of one level.
#[derive(Clone, Debug, Default)]
pub struct LevelResults {
    /// Those of the level as it is now.
    pub current: Option<Arc<VersionResults>>,
    /// Those of its other versions, the one that was played last first.
    pub older: Vec<Arc<VersionResults>>,
}

impl OpenResults {
    /// Follows what is open, and collects and starts background work. Returns what came of files that have just been
    /// added. Never blocks.
    pub fn update(
        &mut self,
        pack: Option<&OpenPack>,
        current: Option<&Document>,
        wake: &Wake,
    ) -> Option<AddedResults> {
        self.follow(pack, current);
        self.job.iter_mut().for_each(Job::poll);
        let mut added = None;
        if let Some(loaded) = self.job.take_if(|job| !job.is_running()).and_then(Job::into_value) {
            self.playtest = Arc::new(loaded.playtest);
            self.unkept = loaded.unkept;
            added = loaded.added;
        }
        if self.job.is_none() {
            self.start_job(wake);
        }
        added
    }

    fn follow(&mut self, pack: Option<&OpenPack>, current: Option<&Document>) {
        let owner = match (pack, current.and_then(Document::path)) {
            (Some(open), _) if open.has_folder() || open.pack().is_export() => {
                Some(Owner::Pack(open.pack().path().into()))
            }
            (Some(open), _) => Some(Owner::UnsavedPack(open.pack().path().into())),
            (None, Some(file)) => Some(Owner::Level(file.into())),
            // A level with no file may be an older version that was opened from these results.
            (None, None) if current.is_some() && matches!(self.owner, Some(Owner::Level(_))) => return,
            (None, None) => None,
        };
        if owner == self.owner {
            return;
        }
        let folder = match &owner {
            Some(Owner::Pack(file)) => Some(storage::results_folder(file)),
            Some(Owner::Level(file)) => Some(
                LevelContext::find(file)
                    .map_or_else(|_| storage::results_folder(file), |it| it.results_folder()),
            ),
            Some(Owner::UnsavedPack(_)) | None => None,
        };
        if folder.is_none() || folder != self.folder {
            *self = Self { folder, needs_reload: true, ..Self::default() };
        }
        self.owner = owner;
    }

    /// A reload comes before files are added, so that their new attempts can be counted.
    fn start_job(&mut self, wake: &Wake) {
        let reloads = std::mem::take(&mut self.needs_reload)
            && (self.folder.as_deref().is_some_and(Path::is_dir) || !self.is_empty());
        let adding = if reloads { Vec::new() } else { std::mem::take(&mut self.waiting) };
        if !reloads && adding.is_empty() {
            return;
        }
        let folder = self.folder.clone();
        let unkept = self.unkept.clone();
        let before = self.playtest.attempts().count();
        self.job = Some(Job::spawn(Revision::fresh(), wake.clone(), move |progress| {
            Ok(load(folder.as_deref(), unkept, &adding, before, progress.cancel_flag()))
        }));
    }

    /// Adds a results file, or a folder of them, and keeps a copy of each.
    pub fn add(&mut self, path: PathBuf) {
        self.waiting.push(path);
    }

    /// Reads the folder again, in case another program has changed it.
    pub fn request_reload(&mut self) {
        self.needs_reload = true;
    }

    /// The folder that keeps them. Without one, they last only while their levels are open.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// All the results.
    pub fn playtest(&self) -> &Playtest {
        &self.playtest
    }

    /// Whether there is no file, usable or not.
    pub fn is_empty(&self) -> bool {
        self.playtest.files.is_empty() && self.playtest.unusable.is_empty()
    }

    /// The results of a level of the open pack.
    pub fn of_row(&self, row: &LevelSummary<'_>) -> LevelResults {
        self.of_level(row.entry.id(), row.entry.puzzle(), row.revision)
    }

    /// The results of an open level. One that has no file and is in no pack has those of any level that plays the same.
    pub fn of_document(&self, document: &Document, pack: Option<&OpenPack>) -> LevelResults {
        if self.is_empty() {
            return LevelResults::default();
        }
        let puzzle = document.puzzle();
        let revision = document.revision();
        if let Some(row) = pack.and_then(|pack| pack.row_of(document.id())) {
            return self.of_level(row.entry.id(), Some(puzzle), revision);
        }
        let by_name =
            self.of_level(PackEntry::id_of(Some(puzzle), &document.file_name()), Some(puzzle), revision);
        if document.path().is_some() || by_name.current.is_some() || !by_name.older.is_empty() {
            return by_name;
        }
        let version = self.version(puzzle, revision);
        LevelResults {
            current: self.playtest.versions().find(|it| it.version == version).cloned(),
            older: Vec::new(),
        }
    }

    fn of_level(&self, id: &str, puzzle: Option<&Puzzle>, revision: Revision) -> LevelResults {
        let mut older = self.playtest.versions_of(id).to_vec();
        let version = puzzle.filter(|_| !older.is_empty()).map(|puzzle| self.version(puzzle, revision));
        let current =
            older.iter().position(|it| Some(it.version) == version).map(|index| older.remove(index));
        LevelResults { current, older }
    }

    fn version(&self, puzzle: &Puzzle, revision: Revision) -> LevelHash {
        let mut known = self.known_versions.borrow_mut();
        if known.len() >= MAX_KNOWN_VERSIONS {
            known.clear();
        }
        *known.entry(revision).or_insert_with(|| version_of(puzzle))
    }
}

/// Copies the files that are being added into the folder, and reads all the results. `before` attempts were known.
fn load(
    folder: Option<&Path>,
    mut unkept: Vec<PathBuf>,
    adding: &[PathBuf],
    before: usize,
    cancel: &AtomicBool,
) -> Loaded {
    let mut added = AddedResults::default();
    let mut new_files = Vec::new();
    for path in adding {
        let files = storage::results_files(path).inspect_err(|error| added.errors.push(error.to_string()));
        for file in files.unwrap_or_default() {
            if let Err(error) = storage::load_results(&file) {
                added.errors.push(error.to_string());
                continue;
            }
            let copy = folder.map(|folder| storage::keep_results(&file, folder)).transpose();
            let copy = copy.inspect_err(|error| added.errors.push(error.to_string())).unwrap_or_default();
            unkept.extend(copy.is_none().then(|| file.clone()));
            new_files.push(copy.unwrap_or(file));
        }
    }
    let mut files = folder.and_then(|folder| storage::results_files(folder).ok()).unwrap_or_default();
    files.extend(unkept.iter().cloned());
    let playtest = on_spare_cores(|| Playtest::load(&files, cancel));
    added.files = new_files.len();
    added.attempts = playtest.attempts().count().saturating_sub(before);
    added.set_aside = playtest.set_aside.iter().filter(|it| new_files.contains(&it.file)).count();
    Loaded { playtest, unkept, added: (!adding.is_empty()).then_some(added) }
}
