//! Gives a folder with no Pack file of its own the settings that its levels have when they are opened alone.

use std::path::{Path, PathBuf};

use cluefall_files::FileKind;
use cluefall_files::pack::PackFile;
use cluefall_sim::Bot;
use rayon::prelude::*;

use crate::measure::{MeasureOverrides, MeasureSources};
use crate::paths::{canonical, name_in, named_in};
use crate::storage::{self, LevelContext, LoadError, unusable};

/// The files that a folder with no Pack file of its own takes its measuring settings from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InheritedSettings {
    pub(super) pack_file: PathBuf,
    pub(super) calibration_file: Option<PathBuf>,
}

/// Copies the settings of the levels' own packs into `contents`, the pack that was made up for `folder` and that
/// would be saved as `file`. Returns `None` if no level has a pack.
///
/// A pack measures all its levels alike, so it is an error if their settings differ.
pub(super) fn inherit_settings(
    folder: &Path,
    file: &Path,
    contents: &mut PackFile<String>,
) -> Result<Option<InheritedSettings>, LoadError> {
    let levels = contents.entries.par_iter().map(|entry| named_in(file, &entry.file));
    let match3 = levels.filter(|level| storage::kind_of(level) == Some(FileKind::Match3));
    let contexts: Vec<_> = match3.map(|level| LevelContext::find(&level)).collect::<Result<_, _>>()?;
    let Some((first, (pack_file, pack))) = contexts.iter().find_map(|it| Some((it, it.pack()?))) else {
        return Ok(None);
    };

    let settings_of = |context: &LevelContext| {
        let settings =
            MeasureSources::without_calibration(context, None)?.resolve(&MeasureOverrides::default());
        Ok((settings.batch().clone(), context.calibration_in_use().as_deref().map(canonical)))
    };
    let settings = settings_of(first)?;
    let all = contexts.iter().map(settings_of).collect::<Result<Vec<_>, LoadError>>()?;
    if let Some((other, _)) = contexts.iter().zip(all).find(|(_, theirs)| *theirs != settings) {
        let cause = format!("its levels are not measured alike ({}, but {})", origin(first), origin(other));
        return Err(unusable(folder, format!("{cause}: name a Pack file in place of the folder")));
    }

    let is_file = Bot::is_file_name(&pack.bot);
    contents.bot = if is_file { name_in(file, &named_in(pack_file, &pack.bot)) } else { pack.bot.clone() };
    contents.skill = pack.skill;
    contents.runs = pack.runs;
    contents.seed = pack.seed;
    contents.uses_calibration = pack.uses_calibration;
    // With no Game file here, each level is loaded with its own.
    let game = first.game_file().map(canonical);
    let is_shared = contexts.iter().all(|context| context.game_file().map(canonical) == game);
    contents.game = game.filter(|_| is_shared).map(|game| name_in(file, &game));
    Ok(Some(InheritedSettings { pack_file: pack_file.into(), calibration_file: first.calibration_in_use() }))
}

/// Says which pack gives a level its settings, for an error message.
fn origin(context: &LevelContext) -> String {
    let level = context.level().display();
    match context.pack() {
        Some((pack, _)) => format!("{level} follows {}", pack.display()),
        None => format!("{level} is in no pack"),
    }
}
