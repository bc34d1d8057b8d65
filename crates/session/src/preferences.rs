//! What the editor remembers from one run to the next: its theme, its layout and the recent files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cluefall_project::storage::{self, SaveError};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

const FILE: &str = "editor.json";
/// The file that release 0.1 wrote. It is read until there is a [`FILE`].
const INI_FILE: &str = "editor.ini";

/// The editor's settings, which are kept in a JSON file. The default has no file, and is never saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(skip)]
    file: Option<PathBuf>,
    /// "dark", "light" or "system".
    pub theme: String,
    /// The window's width when it is not maximised.
    pub window_width: u16,
    /// The window's height when it is not maximised.
    pub window_height: u16,
    /// Whether the window is maximised.
    pub is_maximized: bool,
    /// Whether the list of levels is hidden.
    pub hides_levels: bool,
    /// Whether the inspector is hidden.
    pub hides_inspector: bool,
    /// The title of the open tab, if one is open, by the name of the mode.
    pub open_tabs: BTreeMap<String, Option<String>>,
    /// The height of the open tabs, by the name of the mode.
    pub tab_heights: BTreeMap<String, u16>,
    /// The pack or the level that was in front when the editor was last used.
    pub open_file: Option<PathBuf>,
    /// The pack that was last worked on.
    pub last_pack: Option<PathBuf>,
    /// The index in that pack of the level that was current.
    pub last_level: usize,
    /// What the user has allowed packs to do on this machine, each as a Pack file's path and an action in words.
    pub approved: BTreeSet<String>,
    recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            file: None,
            theme: String::new(),
            window_width: 1280,
            window_height: 720,
            is_maximized: false,
            hides_levels: false,
            hides_inspector: false,
            open_tabs: BTreeMap::new(),
            tab_heights: BTreeMap::new(),
            open_file: None,
            last_pack: None,
            last_level: 0,
            approved: BTreeSet::new(),
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// How many recent files are kept.
    pub const MAX_RECENT: usize = 8;

    /// Loads the preferences from the folder that `CLUEFALL_STATE` names, or else from the user's state
    /// folder.
    pub fn load() -> Self {
        state_folder().map_or_else(Self::default, |folder| Self::in_folder(&folder))
    }

    /// Loads the preferences from a folder, which need not exist until they are saved. A damaged file gives
    /// the defaults.
    pub fn in_folder(folder: &Path) -> Self {
        let file = folder.join(FILE);
        let mut preferences = match std::fs::read(&file) {
            Ok(bytes) => serde_json::from_slice(&bytes).unwrap_or_default(),
            Err(_) => Self::from_ini(&std::fs::read(folder.join(INI_FILE)).unwrap_or_default()),
        };
        preferences.file = Some(file);
        preferences.recent.truncate(Self::MAX_RECENT);
        preferences
    }

    /// Reads the `name = value` lines of an [`INI_FILE`], and skips any that it does not understand.
    fn from_ini(bytes: &[u8]) -> Self {
        let mut read = Self::default();
        for (name, value) in String::from_utf8_lossy(bytes).lines().filter_map(|line| line.split_once(" = "))
        {
            match name.split_once('.').unwrap_or((name, "")) {
                ("theme", "") => read.theme = value.into(),
                ("window", "width") => read.window_width = value.parse().unwrap_or(read.window_width),
                ("window", "height") => read.window_height = value.parse().unwrap_or(read.window_height),
                ("window", "maximized") => read.is_maximized = value == "true",
                ("hidden", "levels") => read.hides_levels = value == "true",
                ("hidden", "inspector") => read.hides_inspector = value == "true",
                ("tab", mode) => {
                    _ = read.open_tabs.insert(mode.into(), (value != "none").then(|| value.into()))
                }
                ("height", tab) => {
                    read.tab_heights.extend(value.parse().ok().map(|height| (tab.into(), height)))
                }
                ("last", "pack") => read.last_pack = Some(value.into()),
                ("last", "level") => read.last_level = value.parse().unwrap_or_default(),
                ("recent", "") => read.recent.push(value.into()),
                _ => {}
            }
        }
        read
    }

    /// The files that were last worked on, the latest first.
    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    /// Moves or adds a file to the top of the recent files.
    pub fn add_recent(&mut self, file: &Path) {
        self.remove_recent(file);
        self.recent.insert(0, file.into());
        self.recent.truncate(Self::MAX_RECENT);
    }

    /// Removes a file from the recent files.
    pub fn remove_recent(&mut self, file: &Path) {
        self.recent.retain(|other| other != file);
    }

    /// Writes the preferences to their file, if they have one. Paths that are not Unicode are left out, as
    /// JSON cannot hold them.
    pub fn save(&self) -> Result<(), SaveError> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut saved = self.clone();
        saved.recent.retain(|path| path.to_str().is_some());
        saved.last_pack.take_if(|path| path.to_str().is_none());
        let bytes = serde_json::to_vec_pretty(&saved).expect("every key is text, and every path is Unicode");
        // If the folder cannot be created, the save below reports the error.
        _ = file.parent().map(std::fs::create_dir_all);
        storage::save(file, &bytes)
    }
}

/// Returns the folder for preferences and recovery copies.
pub(crate) fn state_folder() -> Option<PathBuf> {
    let named = std::env::var_os("CLUEFALL_STATE").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(|| {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("cluefall"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: &str = "height.Pack curve = 310\nheight.Timeline = 196\nhidden.inspector = true\n\
        hidden.levels = true\nlast.level = 3\nlast.pack = /games/a = b/pack.ron\ntab.debug = none\n\
        tab.paint = Pack curve\ntab.play = Timeline\ntheme = light\nwindow.height = 800\nwindow.maximized = true\n\
        window.width = 1400\nrecent = /games/a = b/pack.ron\nrecent = C:\\Jeux\\île.ron\n";

    #[test]
    fn the_first_releases_file_opens_whole_and_is_kept_as_json() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(INI_FILE), RELEASED).unwrap();
        let mut expected = Preferences {
            file: Some(folder.path().join(FILE)),
            theme: "light".into(),
            window_width: 1400,
            window_height: 800,
            is_maximized: true,
            hides_levels: true,
            hides_inspector: true,
            open_tabs: BTreeMap::from([
                ("debug".into(), None),
                ("paint".into(), Some("Pack curve".into())),
                ("play".into(), Some("Timeline".into())),
            ]),
            open_file: None,
            tab_heights: BTreeMap::from([("Pack curve".into(), 310), ("Timeline".into(), 196)]),
            last_pack: Some("/games/a = b/pack.ron".into()),
            last_level: 3,
            approved: BTreeSet::new(),
            recent: vec!["/games/a = b/pack.ron".into(), "C:\\Jeux\\île.ron".into()],
        };
        assert_eq!(Preferences::in_folder(folder.path()), expected);
        expected.theme = "dark".into();
        expected.save().unwrap();
        assert_eq!(Preferences::in_folder(folder.path()), expected);
    }

    #[test]
    fn missing_and_unknown_fields_lose_no_other_setting() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE), r#"{"window_width": 999, "later": []}"#).unwrap();
        let preferences = Preferences::in_folder(folder.path());
        assert_eq!((preferences.window_width, preferences.window_height), (999, 720));
    }

    #[cfg(unix)]
    #[test]
    fn a_path_that_is_not_unicode_does_not_stop_the_save() {
        use std::os::unix::ffi::OsStrExt;
        let folder = tempfile::tempdir().unwrap();
        let mut preferences = Preferences::in_folder(folder.path());
        let odd = Path::new(std::ffi::OsStr::from_bytes(b"/caf\xe9.ron"));
        preferences.last_pack = Some(odd.into());
        preferences.add_recent(odd);
        preferences.add_recent(Path::new("/a.ron"));
        preferences.save().unwrap();
        assert_eq!(Preferences::in_folder(folder.path()).recent(), [Path::new("/a.ron")]);
    }
}
