//! How a pack's match-3 levels are measured: by its own settings, and by its calibration if it has one.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use cluefall_core::match3::Calibration;
use cluefall_sim::{Batch, Bot};

use super::inherited::InheritedSettings;
use super::model::Pack;
use crate::measure::{MeasureOverrides, MeasureSettings, MeasureSources, PackSettings};
use crate::paths::folder_of;
use crate::storage::{
    CalibrationFile, LoadError, bots_beside, calibration_folder, calibration_path, level_folders,
};

impl Pack {
    /// The games by which each match-3 level is measured.
    pub fn batch(&self) -> Batch {
        self.measure_settings().batch().clone()
    }

    /// Returns the measuring settings, with the files that they came from.
    pub fn measure_settings(&self) -> MeasureSettings {
        self.measure_sources().resolve(&MeasureOverrides::default())
    }

    /// Returns the pack's calibration, whether or not it is [used](Pack::uses_calibration).
    pub fn calibration(&self) -> Option<&CalibrationFile> {
        self.calibration.as_ref()
    }

    /// Returns the pack's settings and its calibration, before any overrides.
    pub fn measure_sources(&self) -> MeasureSources {
        let mut batch = Batch::new(self.bot.clone());
        batch.skill = self.skill;
        batch.runs = self.runs;
        batch.seed = self.seed;
        let file = self.inherited.as_ref().map_or(&self.path, |inherited| &inherited.pack_file).clone();
        // A folder with no Pack file has the default settings, which no file should be credited with.
        let has_source = batch != Batch::new(Bot::default()) || file.exists();
        MeasureSources {
            pack: has_source.then_some(PackSettings { file, batch }),
            calibration: self.calibration.clone().filter(|_| self.uses_calibration),
        }
    }

    /// The bots in the Bot files beside the pack and in `bots` there, by the names that the pack would give them.
    pub fn bots_beside(&self) -> Vec<Bot> {
        let levels: HashSet<_> = self.entries.iter().map(|entry| entry.file.as_str()).collect();
        bots_beside(&self.path, |name| levels.contains(name))
    }

    /// Where the pack's calibration is, or would be saved.
    pub fn calibration_path(&self) -> PathBuf {
        match &self.inherited {
            Some(InheritedSettings { calibration_file: Some(file), .. }) => file.clone(),
            Some(inherited) => calibration_path(&folder_of(&inherited.pack_file)),
            None => calibration_path(&self.calibration_folder()),
        }
    }

    fn calibration_folder(&self) -> PathBuf {
        calibration_folder(&self.path, &level_folders(self.entries.iter().map(|entry| entry.file.as_str())))
    }

    /// Loads the pack's calibration. A broken one is an error only if the pack uses it. An export has its own
    /// inside it.
    pub fn load_calibration(&mut self) -> Result<(), LoadError> {
        if self.is_export {
            return Ok(());
        }
        let found = match &self.inherited {
            Some(inherited) => inherited.calibration_file.as_deref().map(CalibrationFile::load).transpose(),
            None => CalibrationFile::load_in(&self.calibration_folder()),
        };
        self.calibration = if self.uses_calibration { found? } else { found.unwrap_or_default() };
        Ok(())
    }

    /// Makes the pack give the same figures anywhere. It keeps nothing of the players' results.
    pub(super) fn embed_calibration(&mut self) {
        let batch = self.batch();
        self.bot = batch.bot.without_folder();
        self.skill = batch.skill;
        let kept = batch.calibration.map(|it| Calibration { fitted: Vec::new(), ..(*it).clone() });
        self.calibration =
            kept.map(|it| CalibrationFile { path: self.path.clone(), calibration: Arc::new(it) });
    }
}
