//! The contents of a pack's file, in RON or in JSON, and their validation.

use cluefall_core::match3::{Bot, Calibration, Strategy, UnknownBot};
use serde::Deserialize;

use crate::AnyLevel;
use crate::error::FieldError;
use crate::game::GameConfig;

/// The most games that a pack may ask for on each level.
pub const MAX_RUNS: u64 = 1_000_000_000;

/// The nonogram grades from 1 to 5, as a Pack file spells them.
pub(crate) const GRADES: [&str; 5] = ["Easy", "Medium", "Hard", "Expert", "Extreme"];
/// The depths of reasoning from 0 to 2, as a Pack file spells them.
pub(crate) const REASONINGS: [&str; 3] = ["Lines", "Probing", "Search"];

/// A pack as its file has it. `B` is a bot, which a file holds by its name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackFile<B> {
    /// The title that people see; may be empty.
    pub name: String,
    /// The designer's notes.
    pub notes: String,
    /// Its Game file, from the pack's folder.
    pub game: Option<String>,
    /// The Game file's contents, if the pack is an export.
    pub embedded_game: Option<GameConfig>,
    /// The bot that measures its match-3 levels.
    pub bot: B,
    /// The contents of the Bot file that `bot` names, if the pack is an export.
    pub embedded_bot: Option<Strategy>,
    /// Its calibration, if the pack is an export and `bot` and `skill` do not say it all.
    pub embedded_calibration: Option<Calibration>,
    /// The bot's skill, from 0 to 1.
    pub skill: f64,
    /// How many games of each level the bot plays.
    pub runs: u64,
    /// The seed of those games.
    pub seed: u64,
    /// Whether a Calibration file next to the pack overrides `bot` and `skill`.
    pub uses_calibration: bool,
    /// How it reaches the studio's game. An export has none of this.
    pub delivery: Delivery,
    /// Its levels, in order.
    pub entries: Vec<PackFileEntry>,
}

/// How a pack reaches the studio's game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Delivery {
    /// Its usual export.
    pub export: Option<UsualExport>,
    /// The command that starts the game on a level; may be empty.
    pub launch: String,
}

/// The field `export` of a Pack file. Its paths start from the pack's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UsualExport {
    /// A built-in format's name, or a Mapping file.
    pub format: String,
    /// The file or folder to write.
    pub out: String,
    /// Whether a built-in format gives each level a file.
    #[serde(default)]
    pub split: bool,
    /// Whether the editor exports after every save.
    #[serde(default)]
    pub on_save: bool,
}

impl Default for PackFile<String> {
    fn default() -> Self {
        Self::new(Bot::default().to_string())
    }
}

/// Returns a built-in bot's name in its usual spelling, or a Bot file's as it is.
pub(crate) fn checked_bot_name(name: &str) -> Result<String, UnknownBot> {
    if Bot::is_file_name(name) { Ok(name.into()) } else { Ok(name.parse::<Bot>()?.to_string()) }
}

impl<B> PackFile<B> {
    /// A pack with no levels, measured by a thousand runs from seed 0 at full skill.
    pub fn new(bot: B) -> Self {
        Self {
            name: String::new(),
            notes: String::new(),
            game: None,
            embedded_game: None,
            bot,
            embedded_bot: None,
            embedded_calibration: None,
            skill: 1.0,
            runs: 1000,
            seed: 0,
            uses_calibration: true,
            delivery: Delivery::default(),
            entries: Vec::new(),
        }
    }

    /// Returns the first setting that is out of range.
    pub(crate) fn validate(&self) -> Result<(), FieldError> {
        if !(0.0..=1.0).contains(&self.skill) {
            let message = format!("`skill` is {}", self.skill);
            return Err(FieldError::new("skill", message, "write a number from 0 to 1"));
        }
        if !(1..=MAX_RUNS).contains(&self.runs) {
            let help = format!("write a whole number from 1 to {MAX_RUNS}");
            return Err(FieldError::new("runs", format!("`runs` is {}", self.runs), help));
        }
        Ok(())
    }
}

/// One level of a pack.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PackFileEntry {
    /// Its file, from the pack's folder.
    pub file: String,
    /// The name of its episode, or nothing. Neighbours with one name are one episode.
    pub episode: String,
    /// The lowest and highest win rate that a match-3 level should have.
    pub win_rate: Option<(f64, f64)>,
    /// The lowest and highest grade, from 1 to 5, that a nonogram should have.
    pub grade: Option<(u8, u8)>,
    /// The deepest reasoning that a nonogram may need: 0 for line logic, 1 for probing, 2 for search.
    pub reasoning: u8,
    /// Where the level itself is.
    pub level: Stored,
}

/// Where a pack keeps a level.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stored {
    /// In [`PackFileEntry::file`].
    #[default]
    InItsFile,
    /// In the pack's own file, which is an export.
    Inside(Box<AnyLevel>),
    /// In this JSON file, from the folder of a split export.
    InJson(String),
}

impl PackFileEntry {
    /// Returns the first field that is invalid.
    pub(crate) fn validate(&self) -> Result<(), FieldError> {
        if self.file.trim().is_empty() {
            return Err(FieldError::new(
                "file",
                "`file` is empty",
                "give the level's path from the pack's folder",
            ));
        }
        if let Some((low, high)) = self.win_rate
            && !(0.0 <= low && low <= high && high <= 1.0)
        {
            let help = "write two shares from 0 to 1, the lower first; 85% is 0.85";
            return Err(FieldError::new("win_rate", format!("the band runs from {low} to {high}"), help));
        }
        if let Some((low, high)) = self.grade
            && !(1 <= low && low <= high && usize::from(high) <= GRADES.len())
        {
            let message = format!("the band runs from grade {low} to grade {high}");
            return Err(FieldError::new("grade", message, "name two of the five grades, the easier first"));
        }
        Ok(())
    }
}
