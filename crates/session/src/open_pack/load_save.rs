//! Opens and saves a pack, and reloads it when other programs change its files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use cluefall_files::FileNames;
use cluefall_project::ids::Revision;
use cluefall_project::level::Sample;
use cluefall_project::measure::DifficultyCache;
use cluefall_project::pack::{Pack, PackEntry};
use cluefall_project::paths::canonical;
use cluefall_project::storage::{
    LoadError, OnDisk, PACK_FILE, RESERVED_STEMS, SaveError, TrackedFile, pack_file_for, refused,
};
use rayon::prelude::*;

use super::pack_level::{LevelKey, PackLevel, load};
use super::state::{OpenPack, PackFileLink, PackState, Row};
use crate::document::{Document, Documents};
use crate::jobs::{Job, JobStatus, Wake};
use crate::watch::FileWatcher;

const NO_FOLDER: &str = "the pack is in no folder yet";

impl OpenPack {
    /// Opens any path that [`Pack::open`] accepts.
    pub fn open(path: &Path, cache: DifficultyCache) -> Result<Self, LoadError> {
        let (file, pack) = read(&canonical(path))?;
        let file_link = (!pack.is_export()).then(|| PackFileLink::new(file));
        Ok(Self::from_pack(pack, file_link, cache))
    }

    /// Opens the copy that [`Pack::of_sample`] makes, and returns it with the sample's place.
    pub fn of_sample(samples: &[Sample], file_name: &str, cache: DifficultyCache) -> Option<(Self, usize)> {
        let (pack, place) = Pack::of_sample(samples, file_name)?;
        Some((Self::from_pack(pack, None, cache), place))
    }

    /// Whether the pack is stored in a folder. The samples and exports are not: save those with
    /// [`OpenPack::save_into`].
    pub fn has_folder(&self) -> bool {
        self.file_link.is_some()
    }

    /// Collects document changes and finished background work, and starts any new work. Never blocks.
    pub fn update(&mut self, documents: &Documents, wake: &Wake) {
        self.sync_documents(documents);
        self.watch(wake);
        self.poll_reload(wake);
        self.check_queue.ensure_worker(wake);
    }

    /// Requests a background reload. It refreshes the levels that are not open, and the pack itself unless
    /// that has unsaved changes.
    pub fn request_reload(&mut self) {
        self.file_link.iter_mut().for_each(|file_link| file_link.needs_reload = true);
    }

    /// Why the Pack file, Game file or calibration failed to load at the last reload. The pack keeps its
    /// earlier contents.
    pub fn reload_error(&self) -> Option<&str> {
        self.file_link.as_ref()?.reload_error.as_deref()
    }

    /// Requests a reload when the Pack file or a level that is not open changes. Open levels are watched as
    /// documents.
    fn watch(&mut self, wake: &Wake) {
        let Some(file_link) = &mut self.file_link else { return };
        let (watcher, watched) = self.watcher.get_or_insert_with(|| (FileWatcher::new(wake.clone()), 0));
        let files = || self.levels.iter().filter_map(PackLevel::path).chain([file_link.file.path()]);
        if std::mem::replace(watched, files().count()) != *watched {
            watcher.watch(files().map(Path::to_owned));
        }
        let changed = watcher.take_changed();
        if !changed.is_empty() {
            let mut closed =
                self.levels.iter().filter(|it| it.document.is_none()).filter_map(PackLevel::path);
            file_link.needs_reload |= closed.any(|file| changed.contains(file))
                || (changed.contains(file_link.file.path()) && file_link.file.on_disk() == OnDisk::Changed);
        }
    }

    /// Applies a finished background reload, and starts another if one was requested.
    fn poll_reload(&mut self, wake: &Wake) {
        let Some(file_link) = &mut self.file_link else { return };
        file_link.reload_job.iter_mut().for_each(Job::poll);
        let finished = file_link.reload_job.take_if(|job| !job.is_running());
        match finished.as_ref().map(Job::status) {
            Some(JobStatus::Failed(cause)) => file_link.reload_error = Some(cause.clone()),
            Some(_) => file_link.reload_error = None,
            None => {}
        }
        let reloaded = finished.and_then(Job::into_value);
        if file_link.reload_job.is_none() && std::mem::take(&mut file_link.needs_reload) {
            let file = self.history.present().header.path().to_owned();
            let path = file.parent().filter(|_| file_link.is_folder).unwrap_or(&file).to_owned();
            let work = move |_: &_| Ok(read(&path)?);
            file_link.reload_job = Some(Job::spawn(Revision::fresh(), wake.clone(), work));
        }
        if let Some((file, pack)) = reloaded {
            self.apply_reloaded(file, pack, !self.is_dirty());
        }
    }

    /// Replaces the unsaved order, bands and settings with those in the Pack file, as one undo step.
    pub fn reload(&mut self) -> Result<(), LoadError> {
        read(self.pack().path()).map(|(file, pack)| self.apply_reloaded(file, pack, true))
    }

    /// Refreshes the levels that are not open from a reloaded pack. With `replaces_state`, also takes its
    /// order, bands and settings.
    fn apply_reloaded(&mut self, file: TrackedFile, mut pack: Pack, replaces_state: bool) {
        if pack.is_export() {
            return;
        }
        pack.game_config.iter().for_each(|config| self.refresh_game_config(config));
        self.bots = pack.bots_beside().into();
        self.history.rewrite(|PackState { header, .. }| {
            header.calibration.clone_from(&pack.calibration);
            let mut on_disk = self.bots.iter().chain([&pack.bot]);
            header.bot = on_disk.find(|bot| bot.name() == header.bot.name()).unwrap_or(&header.bot).clone();
        });
        let mut keys: HashMap<String, Vec<usize>> = HashMap::new();
        for (key, pack_level) in self.levels.iter().enumerate().rev().filter(|(_, it)| it.path().is_some()) {
            keys.entry(pack_level.entry.file.clone()).or_default().push(key);
        }
        let contents = pack.contents();
        let mut rows = Vec::new();
        for entry in std::mem::take(&mut pack.entries) {
            let (band, episode) = (entry.band, entry.episode.clone());
            let known = keys.get_mut(&entry.file).and_then(Vec::pop);
            match known.map(|key| &mut self.levels[key]) {
                Some(pack_level) if pack_level.document.is_some() => {}
                Some(pack_level)
                    if pack_level.entry.puzzle().is_some() && pack_level.entry.puzzle() == entry.puzzle() => {
                }
                Some(pack_level) => _ = pack_level.set_level(entry.level, Revision::fresh()),
                None if replaces_state => {
                    let path = canonical(&pack.path_of(&entry));
                    self.levels.push(PackLevel::new(entry, Some(path)));
                    self.matched_paths.clear();
                }
                None => continue,
            }
            rows.push(Row { key: LevelKey(known.unwrap_or(self.levels.len() - 1)), band, episode });
        }
        if replaces_state {
            self.saved_contents = contents;
            let needs_reload = self
                .file_link
                .as_ref()
                .is_some_and(|file_link| file_link.needs_reload || file_link.reload_job.is_some());
            self.file_link = Some(PackFileLink { needs_reload, ..PackFileLink::new(file) });
            self.finish_step();
            self.edit("reload pack", |state| {
                state.header = pack;
                state.rows = Arc::new(rows);
            });
            self.finish_step();
        }
        self.rebuild();
    }

    /// Lets the next save replace what another program has written.
    pub fn allow_overwrite(&mut self) {
        self.file_link.iter_mut().for_each(|file_link| file_link.file.allow_overwrite());
    }

    /// Saves a level that has no file of its own into the pack's folder, under an unused name.
    fn save_new_level(&mut self, documents: &mut Documents, key: LevelKey) -> Result<(), SaveError> {
        let pack = self.pack().path().to_owned();
        if self.file_link.is_none() {
            return Err(refused(&pack, NO_FOLDER));
        }
        let id = self.document_of(documents, key).map_err(|error| refused(&pack, &error.to_string()))?;
        let Some(document) = documents.get_mut(id).filter(|it| it.path().is_none()) else { return Ok(()) };
        let pack_level = &self.levels[key.0];
        // A level with no id is identified by its file's stem, so an existing stem is kept.
        let name = document.file_name();
        let preferred_stem =
            if pack_level.path().is_some() { pack_level.entry.stem() } else { name.trim_end_matches(".ron") };
        let mut names = FileNames::with_reserved(RESERVED_STEMS);
        let path = loop {
            let path = canonical(&pack.with_file_name(names.take(preferred_stem) + ".ron"));
            if path.symlink_metadata().is_err() && !self.levels.iter().any(|it| it.path() == Some(&path)) {
                break path;
            }
        };
        document.save_to(&path)?;
        self.levels[key.0].move_to(path, document, &self.history.present().header);
        self.rebuild();
        Ok(())
    }

    /// Saves each level that has no file yet, then writes the Pack file if it has changed. Levels that have
    /// files are saved separately, as documents. Fails rather than overwrite [an external
    /// change](SaveError::is_changed_on_disk).
    pub fn save(&mut self, documents: &mut Documents) -> Result<(), SaveError> {
        self.sync_documents(documents);
        let is_new_and_unsaved = |document: &Document| document.is_dirty() && document.path().is_none();
        let needs_file = |&key: &LevelKey| {
            let pack_level = &self.levels[key.0];
            pack_level.path().is_none()
                || pack_level.document.and_then(|id| documents.get(id)).is_some_and(is_new_and_unsaved)
        };
        for key in self.rows().map(|row| row.key).filter(needs_file).collect::<Vec<_>>() {
            self.save_new_level(documents, key)?;
        }
        let Some(file_link) = &self.file_link else { return Err(refused(self.pack().path(), NO_FOLDER)) };
        if !self.is_dirty() && self.pack().path().exists() {
            return Ok(());
        }
        let mut file = file_link.file.clone();
        self.pack().save_over(&mut file)?;
        // A reload that began before the save is out of date, so it is started again.
        let needs_reload = file_link.needs_reload || file_link.reload_job.is_some();
        self.file_link = Some(PackFileLink { needs_reload, ..PackFileLink::new(file) });
        self.saved_contents = self.pack().contents();
        self.finish_step();
        self.rebuild();
        Ok(())
    }

    /// Writes the pack with its unsaved edits into a folder, as [`Pack::unpack`] does, and opens the result.
    pub fn save_into(&self, folder: &Path) -> Result<Self, SaveError> {
        self.pack().write_ron_folder(folder, false).map_err(|error| match error.occupant() {
            Some(occupant) => refused(&error.path, &format!("{occupant}: choose an empty folder")),
            None => error,
        })?;
        let path = folder.join(PACK_FILE);
        Self::open(&path, self.cache.clone()).map_err(|error| refused(&path, &error.to_string()))
    }

    /// Returns a closure that builds the pack for export on any thread. It keeps unsaved edits, and rereads
    /// the levels that are not open.
    pub fn prepare_export(&self) -> impl FnOnce() -> Pack + Send + use<> {
        let closed = |pack_level: &PackLevel| {
            pack_level.path().filter(|_| pack_level.document.is_none()).map(Path::to_owned)
        };
        let paths: Vec<_> = self.rows().map(|row| closed(&self.levels[row.key.0])).collect();
        let mut pack = self.pack().clone();
        move || {
            let refresh = |(entry, path): (&mut PackEntry, Option<std::path::PathBuf>)| {
                path.into_iter().for_each(|path| entry.level = load(&path));
            };
            pack.entries.par_iter_mut().zip(paths).for_each(refresh);
            pack
        }
    }

    /// Closes its levels' documents, saved or not.
    pub fn close(self, documents: &mut Documents) {
        self.rows().filter_map(|row| row.document).for_each(|id| documents.close(id));
        let removed = self.levels.iter().filter_map(|pack_level| documents.get(pack_level.document?));
        for id in removed.filter(|it| !it.is_dirty()).map(Document::id).collect::<Vec<_>>() {
            documents.close(id);
        }
    }
}

/// Reads a pack, and records the state of its Pack file just before the read.
fn read(path: &Path) -> Result<(TrackedFile, Pack), LoadError> {
    let file = pack_file_for(path);
    Ok((TrackedFile::read(&file), Pack::open(path)?))
}
