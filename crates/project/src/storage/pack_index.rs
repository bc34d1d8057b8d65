//! The Pack files in a folder, and what each says without its levels being loaded.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use cluefall_files::FileKind;
use cluefall_files::pack::{PackFile, Stored};

use super::bytes::{kind_of, read_start};
use super::calibration::level_folders;
use super::error::LoadError;
use super::exported::{PACK_FILE, path_in_export, read_pack_file};
use crate::paths::{canonical, has_extension, named_in};

/// Two quick changes can leave a file's size and date the same, so this much of its start is compared too.
const COMPARED_BYTES: usize = 16 << 10;
/// A folder's date does not change when a file in it does, so one with fewer RON files is searched every time.
const LARGE_FOLDER_FILES: usize = 50;

/// A Pack file's settings, and the band of each level that it lists.
#[derive(Debug)]
pub(super) struct PackIndex {
    pub contents: PackFile<String>,
    /// Whether its levels are stored in it, or in JSON files of its own.
    pub is_export: bool,
    pub level_folders: BTreeSet<String>,
    /// Each level's win-rate band, by its canonical path.
    bands: HashMap<PathBuf, Option<(f64, f64)>>,
}

impl PackIndex {
    pub(super) fn load(file: &Path) -> Result<Arc<Self>, LoadError> {
        static CACHE: FileCache<Arc<PackIndex>> = FileCache::new();
        CACHE.get_or(file, || Ok((Arc::new(Self::new(file, read_pack_file(file)?)), true)))
    }

    fn new(file: &Path, mut contents: PackFile<String>) -> Self {
        let mut bands = HashMap::new();
        let mut is_export = false;
        for entry in &mut contents.entries {
            let mut list = |level: PathBuf| _ = bands.entry(canonical(&level)).or_insert(entry.win_rate);
            match std::mem::take(&mut entry.level) {
                Stored::InItsFile => list(named_in(file, &entry.file)),
                stored => {
                    is_export = true;
                    list(path_in_export(file, &entry.file));
                    if let Stored::InJson(name) = stored {
                        list(named_in(file, &name));
                    }
                }
            }
        }
        let level_folders = level_folders(contents.entries.iter().map(|entry| entry.file.as_str()));
        Self { level_folders, contents, is_export, bands }
    }

    pub(super) fn lists(&self, level: &Path) -> bool {
        self.bands.contains_key(&canonical(level))
    }

    pub(super) fn band_of(&self, level: &Path) -> Option<(f64, f64)> {
        *self.bands.get(&canonical(level))?
    }
}

/// The RON files in a folder that claim to be packs, and packs too broken to claim a kind, in order of name.
/// A folder that cannot be listed has none.
pub(super) fn pack_files_in(folder: &Path) -> Vec<PathBuf> {
    static CACHE: FileCache<Vec<PathBuf>> = FileCache::new();
    list_pack_files(folder, &CACHE, LARGE_FOLDER_FILES + 1)
}

/// As [`pack_files_in`], but the folder is listed again only when its date changes. Such folders, the home folder
/// for one, are searched for every level that has no pack.
pub(super) fn pack_files_far_above(folder: &Path) -> Vec<PathBuf> {
    static CACHE: FileCache<Vec<PathBuf>> = FileCache::new();
    list_pack_files(folder, &CACHE, 0)
}

/// Lists a folder's Pack files, and caches the list if the folder has at least `cached_from` RON files.
fn list_pack_files(folder: &Path, cache: &FileCache<Vec<PathBuf>>, cached_from: usize) -> Vec<PathBuf> {
    let listed = folder.join(".");
    let names = cache.get_or(&listed, || {
        let entries = fs::read_dir(&listed)?.flatten();
        let mut names: Vec<_> = entries.map(|entry| PathBuf::from(entry.file_name())).collect();
        names.retain(|name| has_extension(name, &["ron"]) && !name.to_string_lossy().starts_with('.'));
        let is_cached = names.len() >= cached_from;
        names.retain(|name| match kind_of(&folder.join(name)) {
            Some(kind) => kind == FileKind::Pack,
            None if name.as_os_str() == PACK_FILE => folder.join(name).is_file(),
            None => has_pack_fields(&folder.join(name)),
        });
        names.sort();
        Ok::<_, std::io::Error>((names, is_cached))
    });
    names.unwrap_or_default().iter().map(|name| folder.join(name)).collect()
}

/// Whether a file starts with a list of levels, as a pack does that has a typo or a merge conflict before `Pack(`.
fn has_pack_fields(file: &Path) -> bool {
    let start = read_start(file, COMPARED_BYTES).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    start.split_once("levels:").is_some_and(|(_, list)| list.contains("file:"))
}

/// The size and the date of a file or a folder, and a file's first bytes.
type FileStamp = (u64, SystemTime, Option<Vec<u8>>);

/// Values worked out from files or folders, each good until its source changes. Without it, loading the levels of
/// a pack would parse the Pack file once for each.
struct FileCache<T>(Mutex<BTreeMap<PathBuf, (FileStamp, T)>>);

impl<T: Clone> FileCache<T> {
    const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Returns the cached value, or calls `work`, which gives the value and whether to cache it.
    fn get_or<E>(&self, path: &Path, work: impl FnOnce() -> Result<(T, bool), E>) -> Result<T, E> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = canonical(path);
        let start = read_start(path, COMPARED_BYTES).ok();
        let now = path.metadata().and_then(|file| Ok((file.len(), file.modified()?, start))).ok();
        if let Some((_, value)) = kept().get(&key).filter(|(then, _)| Some(then) == now.as_ref()) {
            return Ok(value.clone());
        }
        let (value, is_worth_keeping) = work()?;
        if let Some(now) = now.filter(|_| is_worth_keeping) {
            kept().insert(key, (now, value.clone()));
        }
        Ok(value)
    }
}
