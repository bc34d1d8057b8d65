//! The settings that measure an open level: those of its pack and calibration, plus the designer's overrides.

use std::path::{Path, PathBuf};

use cluefall_project::measure::{MeasureOverrides, MeasureSettings, MeasureSources};
use cluefall_project::storage::{LevelContext, LoadError};
use cluefall_sim::Bot;

use crate::open_pack::LevelSummary;

/// A file that should decide how a level is measured, and does not load.
#[derive(Debug)]
pub enum BrokenSettings {
    /// The level's pack.
    Pack(LoadError),
    /// Its calibration.
    Calibration(LoadError),
}

/// Keeps one open level's [`MeasureSettings`] and band up to date.
#[derive(Default)]
pub struct LiveSettings {
    /// What the designer chose in the inspector.
    pub overrides: MeasureOverrides,
    sources: MeasureSources,
    band: Option<(f64, f64)>,
    broken: Option<BrokenSettings>,
    origin: SettingsOrigin,
}

/// Where the settings were read from.
#[derive(Default)]
enum SettingsOrigin {
    #[default]
    Unread,
    OpenPack,
    /// The pack and calibration beside this level file, if the level has one.
    Disk(Option<PathBuf>),
}

impl LiveSettings {
    /// Takes the settings from the open pack, unsaved edits included, while the level has a row in it.
    pub fn update_from_pack(&mut self, row: Option<&LevelSummary<'_>>) {
        match row {
            Some(row) => {
                self.sources = row.pack.measure_sources();
                self.band = row.entry.band.win_rate;
                self.broken = None;
                self.origin = SettingsOrigin::OpenPack;
            }
            None if matches!(self.origin, SettingsOrigin::OpenPack) => self.origin = SettingsOrigin::Unread,
            None => {}
        }
    }

    /// For a level outside the open pack, reads the settings beside its file whenever its path changes.
    pub(crate) fn update_from_file(&mut self, file: Option<&Path>) {
        match &self.origin {
            SettingsOrigin::OpenPack => {}
            SettingsOrigin::Disk(known) if known.as_deref() == file => {}
            _ => {
                let overrides = std::mem::take(&mut self.overrides);
                *self = Self {
                    overrides,
                    origin: SettingsOrigin::Disk(file.map(Path::to_owned)),
                    ..Self::default()
                };
                self.broken = file.and_then(|file| self.read(file).err());
            }
        }
    }

    fn read(&mut self, file: &Path) -> Result<(), BrokenSettings> {
        let context = LevelContext::find(file).map_err(BrokenSettings::Pack)?;
        self.band = context.band();
        self.sources = MeasureSources::without_calibration(&context, None).map_err(BrokenSettings::Pack)?;
        self.sources.calibration = context.load_calibration().map_err(BrokenSettings::Calibration)?;
        Ok(())
    }

    /// Makes the next update reread the files, since another program may have changed them.
    pub fn request_reload(&mut self) {
        if matches!(self.origin, SettingsOrigin::Disk(_)) {
            self.origin = SettingsOrigin::Unread;
        }
    }

    /// The settings in force.
    pub fn resolved(&self) -> MeasureSettings {
        self.sources.resolve(&self.overrides)
    }

    /// The settings with no override, which the pack's list and the commands use.
    pub fn shared(&self) -> MeasureSettings {
        self.sources.resolve(&MeasureOverrides::default())
    }

    /// Whether the win rate can differ from that in the pack's list and the commands.
    pub fn is_overridden(&self) -> bool {
        self.resolved().batch() != self.shared().batch()
    }

    /// Sets the bot, skill and runs, and records as overrides those that differ from the shared settings.
    pub fn choose(&mut self, bot: Bot, skill: f64, runs: u64) {
        let now = self.resolved().batch().clone();
        let shared = self.shared().batch().clone();
        if (&bot, skill) != (&now.bot, now.skill) {
            let is_own = (&bot, skill) != (&shared.bot, shared.skill);
            self.overrides.bot = is_own.then_some(bot);
            self.overrides.skill = is_own.then_some(skill);
            self.overrides.calibration = Default::default();
        }
        if runs != now.runs {
            self.overrides.runs = (runs != shared.runs).then_some(runs);
        }
    }

    /// The default target for tuning, generating and the limit curve: the middle of the band, or else 50%.
    pub fn target(&self) -> f64 {
        self.band.map_or(0.5, |(low, high)| low.midpoint(high))
    }

    /// The file that was left out because it does not load, if there is one.
    pub fn broken(&self) -> Option<&BrokenSettings> {
        self.broken.as_ref()
    }
}
