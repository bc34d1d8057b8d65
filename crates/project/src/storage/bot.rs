//! Finds and loads Bot files.

use std::path::{Path, PathBuf};

use cluefall_core::match3::Bot;
use cluefall_files::match3::read_bot;
use cluefall_files::pack::PackFile;
use cluefall_files::{FileKind, MAX_FILE_BYTES};

use super::bytes::{kind_of, read_within};
use super::error::{LoadError, invalid, unusable};
use super::listing::ron_files;
use crate::paths::{folder_of, name_in, named_in};

/// The folder beside a pack that is searched for Bot files, besides the pack's own.
const BOTS_FOLDER: &str = "bots";

/// Loads a Bot file, as a bot of this name.
pub fn load_bot(path: &Path, name: &str) -> Result<Bot, LoadError> {
    Ok(Bot::own(name, read_bot(&read_within(path, MAX_FILE_BYTES)?).map_err(invalid(path))?))
}

/// The bot of the pack whose file is at `path`: a built-in one, the one inside it, or the one in the file that it names.
pub(crate) fn bot_of_pack(path: &Path, contents: &PackFile<String>) -> Result<Bot, LoadError> {
    match &contents.embedded_bot {
        Some(strategy) => Ok(Bot::own(&contents.bot, strategy.clone())),
        None if Bot::is_file_name(&contents.bot) => load_bot(&named_in(path, &contents.bot), &contents.bot),
        None => contents.bot.parse().map_err(|error| unusable(path, format!("{error}"))),
    }
}

/// The Bot files beside a pack, and in `bots` there, that load. Those files that `is_known` are not opened.
pub(crate) fn bots_beside(owner: &Path, is_known: impl Fn(&str) -> bool) -> Vec<Bot> {
    let folder = folder_of(owner).join(".");
    let files = [folder.clone(), folder.join(BOTS_FOLDER)].into_iter().filter(|folder| folder.is_dir());
    let load = |file: PathBuf| {
        let name = file.strip_prefix(&folder).ok()?.to_str()?;
        (!is_known(name) && kind_of(&file) == Some(FileKind::Bot))
            .then(|| load_bot(&file, &name_in(owner, &file)).ok())?
    };
    files.flat_map(|folder| ron_files(&folder).unwrap_or_default()).filter_map(load).collect()
}
