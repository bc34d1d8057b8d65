//! Finds the files that decide how a level plays and is measured: its pack, its Game file and its calibration.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_files::game::GameConfig;
use cluefall_files::pack::PackFile;
use cluefall_files::{FileKind, MAX_PACK_BYTES, json};

use super::bytes::{read_within, standard_file, usual_file_of_kind};
use super::calibration::{CalibrationFile, calibration_folder, calibration_in, calibration_path};
use super::error::{LoadError, unusable};
use super::exported::{PACK_FILE, export_holding, is_exported};
use super::game_config::{game_file_in, load_game};
use super::pack_index::{PackIndex, pack_files_far_above, pack_files_in};
use crate::paths::{canonical, folder_of, named_in};

/// Up to this many folders above a level count as its own project's. One further up may be anyone's.
const NEAR_FOLDERS: usize = 3;

/// The pack and the Game file that go with a level or a log. Every command and the editor find them through this.
#[derive(Clone, Debug)]
pub struct LevelContext {
    level: PathBuf,
    pack: Option<FoundPack>,
    game: Option<PathBuf>,
}

/// A Pack file that was found near a level.
#[derive(Clone, Debug)]
struct FoundPack {
    file: PathBuf,
    index: Arc<PackIndex>,
}

impl FoundPack {
    fn load(file: &Path) -> Result<Self, LoadError> {
        Ok(Self { file: file.into(), index: PackIndex::load(file)? })
    }

    /// Returns the Game file that the pack names. An export needs none: its levels embed their custom things.
    fn game(&self) -> Option<PathBuf> {
        let name = self.index.contents.game.as_ref().filter(|_| !self.index.is_export)?;
        Some(named_in(&self.file, name))
    }

    fn has_usual_name(&self) -> bool {
        self.file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE))
    }
}

impl LevelContext {
    /// Finds the nearest pack that lists the level, in its folder or any above, or else a pack beside it.
    /// In one folder, `pack.ron` comes before the other Pack files.
    ///
    /// It is an error if a pack that may be the level's does not load, or if two name different Game files.
    pub fn find(level: &Path) -> Result<Self, LoadError> {
        if is_exported(level) {
            let index = folder_of(level).join(json::INDEX);
            let export = export_holding(level).or(Some(index.as_path()).filter(|index| index.is_file()));
            let pack = export.map(FoundPack::load).transpose()?.filter(|pack| pack.index.lists(level));
            return Ok(Self { level: level.into(), pack, game: None });
        }
        let mut beside = Vec::new();
        let real_level = canonical(level);
        for (up, folder) in real_level.ancestors().skip(1).enumerate() {
            let packs = if up <= NEAR_FOLDERS {
                packs_near(level, up)?
            } else {
                packs_far_above(&real_level, folder)?
            };
            let (listing, others): (Vec<_>, Vec<_>) =
                packs.into_iter().partition(|pack| pack.index.lists(level));
            if !listing.is_empty() {
                return Self::of_packs(level, listing);
            }
            if up == 0 {
                beside = others;
            }
        }
        Self::of_packs(level, beside)
    }

    /// The context of a level that was reached through a pack, whichever others list it.
    pub fn in_pack(pack: &Path, level: &Path) -> Result<Self, LoadError> {
        let pack = FoundPack::load(pack)?;
        let game = match pack.game() {
            None if !pack.index.is_export => Self::find(level)?.game,
            named => named,
        };
        Ok(Self { level: level.into(), pack: Some(pack), game })
    }

    fn of_packs(level: &Path, mut packs: Vec<FoundPack>) -> Result<Self, LoadError> {
        let has_usual_pack = packs.first().is_some_and(FoundPack::has_usual_name);
        if has_usual_pack {
            packs.truncate(1);
        }
        let mut games = packs.iter().filter_map(|pack| Some((pack, pack.game()?)));
        let Some((pack, game)) = games.next() else {
            let game = game_file_in(&folder_of(level)).filter(|_| !has_usual_pack);
            return Ok(Self { level: level.into(), pack: packs.first().cloned(), game });
        };
        if let Some((other, _)) = games.find(|(_, other)| canonical(other) != canonical(&game)) {
            let cause =
                format!("{} and {} name different Game files", pack.file.display(), other.file.display());
            return Err(unusable(
                level,
                format!("{cause}: list it in just one, or call its own pack {PACK_FILE}"),
            ));
        }
        Ok(Self { level: level.into(), pack: Some(pack.clone()), game: Some(game) })
    }

    /// The level's own path.
    pub fn level(&self) -> &Path {
        &self.level
    }

    /// The Game file, which need not load.
    pub fn game_file(&self) -> Option<&Path> {
        self.game.as_deref()
    }

    /// Loads the Game file, if there is one.
    pub fn load_game(&self) -> Result<Option<GameConfig>, LoadError> {
        self.game_file().map(load_game).transpose()
    }

    /// The lowest and highest win rate that its pack wants of the level.
    pub fn band(&self) -> Option<(f64, f64)> {
        self.pack.as_ref()?.index.band_of(&self.level)
    }

    /// The Pack file, and what it holds.
    pub(crate) fn pack(&self) -> Option<(&Path, &PackFile<String>)> {
        self.pack.as_ref().map(|pack| (pack.file.as_path(), &pack.index.contents))
    }

    /// Where the level's calibration is, or would be saved: with the pack that lists it, or else beside the level.
    pub fn calibration_file(&self) -> PathBuf {
        calibration_path(&self.calibration_folder())
    }

    fn calibration_folder(&self) -> PathBuf {
        match self.pack.as_ref().filter(|pack| pack.index.lists(&self.level)) {
            Some(pack) => calibration_folder(&pack.file, &pack.index.level_folders),
            None => folder_of(&self.level),
        }
    }

    /// Loads the calibration, unless there is none or the pack turns it off. An export has only the one inside it.
    pub fn load_calibration(&self) -> Result<Option<CalibrationFile>, LoadError> {
        let pack = self.pack().filter(|(_, contents)| contents.uses_calibration);
        let inside = || pack.and_then(|(file, contents)| CalibrationFile::inside(file, contents));
        Ok(self.calibration_in_use().as_deref().map(CalibrationFile::load).transpose()?.or_else(inside))
    }

    /// Returns the file that [`Self::load_calibration`] reads, if there is one.
    pub(crate) fn calibration_in_use(&self) -> Option<PathBuf> {
        match &self.pack {
            Some(pack) if pack.index.is_export || !pack.index.contents.uses_calibration => None,
            _ => calibration_in(&self.calibration_folder()),
        }
    }
}

/// Loads the packs `up` folders above a level, `pack.ron` first. If that lists the level, it is returned alone.
fn packs_near(level: &Path, up: usize) -> Result<Vec<FoundPack>, LoadError> {
    let folder = folder_of(level).join("../".repeat(up));
    let usual = standard_file(&folder, PACK_FILE);
    let mut packs = match FoundPack::load(&usual) {
        Ok(pack) => vec![pack],
        Err(error) if usual_file_of_kind(&folder, PACK_FILE, FileKind::Pack).is_some() => return Err(error),
        Err(_) => Vec::new(),
    };
    if packs.iter().any(|pack| !pack.index.is_export && pack.index.lists(level)) {
        return Ok(packs);
    }
    for file in pack_files_in(&folder).into_iter().filter(|file| *file != usual) {
        match FoundPack::load(&file) {
            Ok(pack) => packs.push(pack),
            Err(error) if up == 0 || mentions(&file, level.file_name().unwrap_or_default().as_ref()) => {
                return Err(error);
            }
            // A broken pack in a folder above may be another project's.
            Err(_) => {}
        }
    }
    packs.retain(|pack| !pack.index.is_export);
    Ok(packs)
}

/// Loads the packs in a distant folder above a level, `pack.ron` first. Both paths are canonical.
///
/// A broken pack is an error only if it has the level's whole path from there, since another project may have a
/// level of the same name.
fn packs_far_above(level: &Path, folder: &Path) -> Result<Vec<FoundPack>, LoadError> {
    let mut packs = Vec::new();
    for file in pack_files_far_above(folder) {
        match FoundPack::load(&file) {
            Ok(pack) if pack.index.is_export => {}
            Ok(pack) => packs.push(pack),
            Err(error) if mentions(&file, level.strip_prefix(folder).unwrap_or(level)) => return Err(error),
            Err(_) => {}
        }
    }
    packs.sort_by_key(|pack| !pack.has_usual_name());
    Ok(packs)
}

/// Whether a file's text has this path in it, with either kind of separator.
fn mentions(file: &Path, path: &Path) -> bool {
    let with_slashes = |text: &str| text.replace(r"\\", "/").replace('\\', "/");
    let path = with_slashes(&path.to_string_lossy());
    let bytes = read_within(file, MAX_PACK_BYTES).unwrap_or_default();
    with_slashes(&String::from_utf8_lossy(&bytes)).contains(&path)
}
