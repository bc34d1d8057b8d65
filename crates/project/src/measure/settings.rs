//! Decides which bot plays a level and on which games, so that every command and the editor show the same figure.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::match3::Calibration;
use cluefall_files::pack::PackFile;
use cluefall_sim::{Batch, Bot};

use crate::format::counted;
use crate::storage::{CalibrationFile, LevelContext, LoadError, bot_of_pack};

/// The settings that a user gives explicitly, by flags or in the inspector. They override every file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeasureOverrides {
    /// The bot. It plays at full skill unless [`Self::skill`] is given too.
    pub bot: Option<Bot>,
    /// The bot's skill, from 0 to 1.
    pub skill: Option<f64>,
    /// The number of games.
    pub runs: Option<u64>,
    /// The seed of the batch.
    pub seed: Option<u64>,
    /// Which calibration to go by.
    pub calibration: CalibrationChoice,
}

/// Which calibration to go by.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum CalibrationChoice {
    /// The level's own, if it has one.
    #[default]
    Found,
    /// A file that the user named.
    Given(CalibrationFile),
    /// No calibration.
    Off,
}

/// The measuring fields of a Pack file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PackSettings {
    pub file: PathBuf,
    /// The bot, the skill, the runs and the seed.
    pub batch: Batch,
}

impl PackSettings {
    /// With `bot`, the pack's own is not loaded.
    fn load(file: &Path, contents: &PackFile<String>, bot: Option<&Bot>) -> Result<Self, LoadError> {
        let bot = bot.cloned().map_or_else(|| bot_of_pack(file, contents), Ok)?;
        let batch =
            Batch { skill: contents.skill, runs: contents.runs, seed: contents.seed, ..Batch::new(bot) };
        Ok(Self { file: file.into(), batch })
    }
}

/// What a level's files say about how to measure it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeasureSources {
    pub(crate) pack: Option<PackSettings>,
    /// The calibration, if the level has one in use.
    pub calibration: Option<CalibrationFile>,
}

impl MeasureSources {
    /// Takes the settings of a level's pack, and leaves its calibration unread.
    ///
    /// With `bot`, which will override it, a Bot file that the pack names is left unread too.
    pub fn without_calibration(context: &LevelContext, bot: Option<&Bot>) -> Result<Self, LoadError> {
        let pack =
            context.pack().map(|(file, contents)| PackSettings::load(file, contents, bot)).transpose()?;
        Ok(Self { pack, calibration: None })
    }

    /// Applies the defaults, the pack, the calibration and the overrides, each over those before it.
    pub fn resolve(&self, overrides: &MeasureOverrides) -> MeasureSettings {
        let mut batch = self.pack.as_ref().map_or(Batch::new(Bot::default()), |pack| pack.batch.clone());
        let pack = self.pack.as_ref().map(|pack| pack.file.clone());
        let calibration = match &overrides.calibration {
            CalibrationChoice::Found => self.calibration.as_ref(),
            CalibrationChoice::Given(given) => Some(given),
            CalibrationChoice::Off => None,
        };
        let mut player_file = pack.clone();
        if let Some(CalibrationFile { path, calibration }) = calibration {
            batch.calibrate(Arc::clone(calibration));
            player_file = Some(path.clone());
        }
        // A skill that was chosen for one bot says nothing of another.
        if let Some(bot) = &overrides.bot {
            batch.bot = bot.clone();
            batch.skill = 1.0;
        }
        batch.skill = overrides.skill.unwrap_or(batch.skill);
        batch.runs = overrides.runs.unwrap_or(batch.runs);
        batch.seed = overrides.seed.unwrap_or(batch.seed);
        let keeps_player = overrides.bot.is_none() && overrides.skill.is_none();
        batch.calibration.take_if(|_| !keeps_player);
        MeasureSettings {
            batch,
            player_file: player_file.filter(|_| keeps_player),
            runs_file: pack.clone().filter(|_| overrides.runs.is_none()),
            seed_file: pack.filter(|_| overrides.seed.is_none()),
        }
    }
}

/// The bot, skill, runs and seed by which a level is measured, and the files that they came from.
///
/// It prints as "greedy at skill 0.62 (calibration.ron), 500 runs from seed 0 (pack.ron)".
#[derive(Clone, Debug, PartialEq)]
pub struct MeasureSettings {
    batch: Batch,
    player_file: Option<PathBuf>,
    runs_file: Option<PathBuf>,
    seed_file: Option<PathBuf>,
}

impl MeasureSettings {
    /// The settings of a level: the overrides first, then its calibration, then its pack's, then the defaults.
    /// A calibration that would play and does not load is an error.
    pub fn of_level(context: &LevelContext, overrides: &MeasureOverrides) -> Result<Self, LoadError> {
        let mut sources = MeasureSources::without_calibration(context, overrides.bot.as_ref())?;
        if overrides.calibration == CalibrationChoice::Found && overrides.bot.is_none() {
            sources.calibration = context.load_calibration()?;
        }
        Ok(sources.resolve(overrides))
    }

    /// The games to play.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// The calibration, if its bot and skill are the ones that play.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.batch.calibration.as_deref()
    }

    /// Who plays, in brief: "greedy", "greedy 0.8" or "greedy 0.62, calibrated".
    pub fn player_label(&self) -> String {
        let Batch { bot, skill, .. } = &self.batch;
        match self.calibration() {
            Some(_) => format!("{bot} {skill}, calibrated"),
            None if *skill < 1.0 => format!("{bot} {skill}"),
            None => bot.to_string(),
        }
    }

    /// Who plays, in full: "greedy at skill 0.62 (calibration.ron)".
    pub fn player(&self) -> String {
        let Batch { bot, skill, .. } = &self.batch;
        let terms = self.calibration().map_or(&[][..], |calibration| &calibration.regression.bots);
        let others = match terms.iter().filter(|term| (&term.bot, &term.skill) != (bot, skill)).count() {
            0 => String::new(),
            count => format!(" and {}", counted(count, "other bot")),
        };
        format!("{bot} at skill {skill}{others}{}", source_suffix(self.player_file.as_deref()))
    }

    /// Names the source files: "Settings from calibration.ron and pack.ron", or "Default settings".
    pub fn sources(&self) -> String {
        let files = [&self.player_file, &self.runs_file, &self.seed_file].into_iter().flatten();
        let mut names: Vec<_> = files.filter_map(|file| Some(file.file_name()?.to_string_lossy())).collect();
        names.dedup();
        if names.is_empty() {
            "Default settings".into()
        } else {
            format!("Settings from {}", names.join(" and "))
        }
    }

    /// Describes the games: "500 runs from seed 0 (pack.ron)".
    pub fn games(&self) -> String {
        let runs_file = self.runs_file.as_deref().filter(|_| self.seed_file.is_none());
        let runs = counted(self.batch.runs as usize, "run");
        let from = if self.runs_file == self.seed_file { " from" } else { "," };
        format!(
            "{runs}{}{from} seed {}{}",
            source_suffix(runs_file),
            self.batch.seed,
            source_suffix(self.seed_file.as_deref())
        )
    }
}

impl fmt::Display for MeasureSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.player(), self.games())
    }
}

/// The file's name in brackets. It has no folder, so that a report is the same wherever the pack lies.
fn source_suffix(file: Option<&Path>) -> String {
    file.and_then(Path::file_name).map_or_else(String::new, |name| format!(" ({})", name.display()))
}
