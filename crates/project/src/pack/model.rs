//! A pack in memory.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_files::pack::{Delivery, PackFile, PackFileEntry};
use cluefall_sim::{Batch, Bot};

use super::inherited::InheritedSettings;
use crate::game_config::LoadedGameConfig;
use crate::level::{Puzzle, mechanics};
use crate::measure::Band;
use crate::paths::{canonical, to_nfc};
use crate::storage::{CalibrationFile, LoadError};

/// Levels in order, and how they are measured. A copy shares the levels themselves, so it is cheap to keep.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    /// The title that people see; may be empty.
    pub name: String,
    /// The designer's notes.
    pub notes: String,
    /// Its Game file, if it names one.
    pub game_config: Option<Arc<LoadedGameConfig>>,
    /// The bot that plays its match-3 levels.
    pub bot: Bot,
    /// The bot's skill, from 0 to 1.
    pub skill: f64,
    /// The number of games for each level.
    pub runs: u64,
    /// The seed of each batch.
    pub seed: u64,
    /// Whether its calibration, if it has one, plays in place of `bot` and `skill`.
    pub uses_calibration: bool,
    /// How it reaches the studio's game.
    pub delivery: Delivery,
    /// Its levels, in order.
    pub entries: Vec<PackEntry>,
    /// Its file, which need not exist yet.
    pub path: PathBuf,
    /// Whether its levels are stored in an export, and not in RON files of their own.
    pub is_export: bool,
    /// Its calibration, if one was found.
    pub calibration: Option<CalibrationFile>,
    /// Where its settings came from, if it is a folder of levels that other packs list.
    pub inherited: Option<InheritedSettings>,
}

impl Pack {
    /// A pack with no levels, whose file will be `path`.
    pub fn new(path: &Path) -> Self {
        let Batch { bot, skill, runs, seed, .. } = Batch::new(Bot::default());
        Self {
            name: String::new(),
            notes: String::new(),
            game_config: None,
            bot,
            skill,
            runs,
            seed,
            delivery: Delivery::default(),
            entries: Vec::new(),
            path: path.into(),
            is_export: false,
            uses_calibration: true,
            calibration: None,
            inherited: None,
        }
    }

    /// Its file. For a folder of levels with no Pack file, this is where one would go.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it came from an export, whose levels have no files to edit until it is [unpacked](Pack::unpack).
    pub fn is_export(&self) -> bool {
        self.is_export
    }

    /// Its name, or else its file's stem, or for a `pack.ron` its folder's name.
    pub fn title(&self) -> String {
        let name = match (self.name.trim(), self.path.file_stem()) {
            ("", Some(stem)) if stem != "pack" => Some(stem.to_owned()),
            ("", _) => canonical(&self.path).parent().and_then(Path::file_name).map(Into::into),
            (name, _) => Some(name.into()),
        };
        name.map_or("Pack".into(), |name| to_nfc(&name.to_string_lossy()))
    }

    /// For each level, the mechanics that no level before it has, by their names in lower case.
    pub fn first_appearances(&self) -> Vec<Vec<String>> {
        let mut seen = HashSet::new();
        let new_in = |entry: &PackEntry| {
            let used = entry.puzzle().map(mechanics).unwrap_or_default();
            used.into_iter().filter(|mechanic| seen.insert(mechanic.clone())).collect()
        };
        self.entries.iter().map(new_in).collect()
    }

    /// As [`Pack::contents`] for an export: with the Game file, the Bot file and the calibration embedded, and with no
    /// delivery, which has the studio's own paths.
    pub fn contents_with_files(&self) -> PackFile<String> {
        let mut contents = self.contents();
        contents.delivery = Delivery::default();
        contents.embedded_game = self.game_config.as_ref().map(|config| config.game().clone());
        contents.embedded_bot = self.bot.own_strategy().cloned();
        contents.embedded_calibration = self.calibration.as_ref().map(|file| (*file.calibration).clone());
        contents
    }

    /// The name that an export gives it, which is the one that the editor shows.
    pub(crate) fn exported_name(&self) -> String {
        if self.name.trim().is_empty() { self.title() } else { self.name.clone() }
    }

    /// The indices of the levels that are in one episode with this one. A stretch with no episode counts as one.
    pub fn episode_at(&self, index: usize) -> std::ops::Range<usize> {
        let Some(own) = self.entries.get(index) else { return index..index };
        let is_in = |entry: &&PackEntry| entry.episode == own.episode;
        let (before, after) = self.entries.split_at(index);
        index - before.iter().rev().take_while(is_in).count()..index + after.iter().take_while(is_in).count()
    }

    /// Returns the contents of its Pack file.
    pub fn contents(&self) -> PackFile<String> {
        let entry = |PackEntry { file, band, episode, .. }: &PackEntry| {
            let mut entry = PackFileEntry::default();
            entry.file = file.clone();
            entry.episode.clone_from(episode);
            entry.win_rate = band.win_rate;
            entry.grade = band.grade.map(|(low, high)| (low.number(), high.number()));
            entry.reasoning = band.reasoning as u8;
            entry
        };
        let mut contents = PackFile::new(self.bot.to_string());
        contents.name = self.name.clone();
        contents.notes = self.notes.clone();
        contents.skill = self.skill;
        contents.runs = self.runs;
        contents.seed = self.seed;
        contents.uses_calibration = self.uses_calibration;
        contents.delivery = self.delivery.clone();
        contents.game = self.game_config.as_ref().map(|config| self.file_for(config.path()));
        contents.entries = self.entries.iter().map(entry).collect();
        contents
    }
}

/// One level of a pack.
#[derive(Clone, Debug)]
pub struct PackEntry {
    /// Its file, from the pack's folder, with `/` between the parts.
    pub file: String,
    /// The name of its episode, or nothing.
    pub episode: String,
    /// How hard it should be.
    pub band: Band,
    /// The level, or why it does not load.
    pub level: Result<Arc<Puzzle>, Arc<LoadError>>,
}

impl PackEntry {
    /// An entry with the default band.
    pub fn new(file: impl Into<String>, puzzle: Puzzle) -> Self {
        Self { file: file.into(), episode: String::new(), band: Band::default(), level: Ok(Arc::new(puzzle)) }
    }

    /// The level, if it loads.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.level.as_deref().ok()
    }

    /// The level's id, or else its file's stem.
    pub fn id(&self) -> &str {
        Self::id_of(self.puzzle(), &self.file)
    }

    /// The id that a level in this file has in a pack.
    pub fn id_of<'a>(puzzle: Option<&'a Puzzle>, file: &'a str) -> &'a str {
        puzzle.and_then(|puzzle| puzzle.meta().id.as_deref()).unwrap_or_else(|| stem_of(file))
    }

    /// The level's name, or else its file's stem.
    pub fn title(&self) -> &str {
        let name = self.puzzle().map(|puzzle| puzzle.meta().name.trim());
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| self.stem())
    }

    /// Returns its file's name, without folder or extension.
    pub fn stem(&self) -> &str {
        stem_of(&self.file)
    }
}

fn stem_of(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Two levels that do not load are equal, whatever the reasons.
impl PartialEq for PackEntry {
    fn eq(&self, other: &Self) -> bool {
        let is_same_level = match (&self.level, &other.level) {
            (Ok(ours), Ok(theirs)) => Arc::ptr_eq(ours, theirs) || ours == theirs,
            (ours, theirs) => ours.is_err() && theirs.is_err(),
        };
        self.file == other.file && self.episode == other.episode && self.band == other.band && is_same_level
    }
}
