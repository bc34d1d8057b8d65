//! What the editor remembers from one run to the next: its look, its layout and the recent files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use etcetera::BaseStrategy;

use crate::disk::{self, SaveError};

const RECENT: &str = "recent";

/// Named settings, in a file with one `name = value` to a line. The default has no file, and keeps nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    file: Option<PathBuf>,
    values: BTreeMap<String, String>,
    recent: Vec<PathBuf>,
}

impl Preferences {
    /// How many recent files are kept.
    pub const MOST_RECENT: usize = 8;

    /// Those in the folder that `CLUEFALL_STATE` names, or else in the user's state folder.
    pub fn of_user() -> Self {
        state_folder().map_or_else(Self::default, |folder| Self::in_folder(&folder))
    }

    /// Those in a folder, which is made when they are saved. Lines that cannot be read are passed over.
    pub fn in_folder(folder: &Path) -> Self {
        let file = folder.join("editor.ini");
        let bytes = std::fs::read(&file).unwrap_or_default();
        let mut preferences = Self { file: Some(file), ..Self::default() };
        for (name, value) in String::from_utf8_lossy(&bytes).lines().filter_map(|line| line.split_once('=')) {
            match name.trim() {
                RECENT => preferences.recent.push(value.trim_start().into()),
                name => preferences.set(name, value.trim()),
            }
        }
        preferences.recent.truncate(Self::MOST_RECENT);
        preferences
    }

    /// A setting, if it is there and is of this type.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.values.get(name)?.parse().ok()
    }

    /// Changes a setting.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.values.insert(name.into(), value.to_string());
    }

    /// The files that were last worked on, the latest first.
    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    /// Puts a file first among the recent ones.
    pub fn note_file(&mut self, file: &Path) {
        self.forget_file(file);
        self.recent.insert(0, file.into());
        self.recent.truncate(Self::MOST_RECENT);
    }

    /// Takes a file from the recent ones.
    pub fn forget_file(&mut self, file: &Path) {
        self.recent.retain(|other| other != file);
    }

    /// Writes them to their file, if they have one.
    pub fn save(&self) -> Result<(), SaveError> {
        let Some(file) = &self.file else { return Ok(()) };
        let recent = self.recent.iter().filter_map(|path| Some((RECENT, path.to_str()?)));
        let entries = self.values.iter().map(|(name, value)| (name.as_str(), value.as_str())).chain(recent);
        let lines = entries
            .filter(|(_, value)| !value.contains('\n'))
            .map(|(name, value)| format!("{name} = {value}\n"));
        // If the folder cannot be made, the save says so.
        _ = file.parent().map(std::fs::create_dir_all);
        disk::save(file, lines.collect::<String>().as_bytes())
    }
}

pub(crate) fn state_folder() -> Option<PathBuf> {
    let named = std::env::var_os("CLUEFALL_STATE").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(|| {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("cluefall"))
    })
}
