//! Keeps the theme, the layout and the recent files from one run to the next.

use std::path::{Path, PathBuf};
use std::time::Duration;

use cluefall_session::preferences::Preferences;
use egui::{Context, ThemePreference, ViewportBuilder};

use crate::panels::Dock;

/// How long a change waits to be saved, so that dragging the window's edge writes once.
const SAVE_DELAY_SECONDS: f64 = 1.0;
const THEMES: [(&str, ThemePreference); 3] =
    [("system", ThemePreference::System), ("dark", ThemePreference::Dark), ("light", ThemePreference::Light)];

/// The preferences, updated from the window and saved soon after each change.
#[derive(Default)]
pub(crate) struct PersistedUiState {
    pub preferences: Preferences,
    /// The preferences as of the last frame, to detect changes.
    previous: Preferences,
    save_at: Option<f64>,
    /// The previous run's pack and the index of its current level, until that pack is reopened.
    resume_at: Option<(PathBuf, usize)>,
    current_file: Option<PathBuf>,
}

/// Returns a viewport with the window size of the previous run.
pub(crate) fn window(preferences: &Preferences) -> ViewportBuilder {
    ViewportBuilder::default()
        .with_inner_size([preferences.window_width, preferences.window_height].map(f32::from))
        .with_maximized(preferences.is_maximized)
}

impl PersistedUiState {
    pub(crate) fn restore(ctx: &Context, preferences: Preferences, dock: &mut Dock) -> Self {
        if let Some(&(_, theme)) = THEMES.iter().find(|(name, _)| preferences.theme == *name) {
            ctx.set_theme(theme);
        }
        dock.restore(&preferences);
        let resume_at = preferences.last_pack.clone().map(|pack| (pack, preferences.last_level));
        Self { previous: preferences.clone(), preferences, save_at: None, resume_at, current_file: None }
    }

    /// Records a pack's current level. The first call for the previous run's pack returns the level to resume
    /// at.
    pub(crate) fn record_pack_level(&mut self, file: &Path, place: usize) -> Option<usize> {
        let file = std::path::absolute(file).ok()?;
        self.preferences.last_pack = Some(file.clone());
        self.preferences.last_level = place;
        self.resume_at.take_if(|(pack, _)| *pack == file).map(|(_, place)| place)
    }

    /// Copies the window's state into the preferences, and saves them once they have stopped changing.
    pub(crate) fn update(&mut self, ctx: &Context, dock: &Dock, current_file: Option<&Path>) {
        let preferences = &mut self.preferences;
        if self.current_file.as_deref() != current_file {
            self.current_file = current_file.map(Path::to_owned);
            // A folder that is open as a pack has no Pack file yet.
            let found = current_file.and_then(|file| {
                if file.exists() { Some(file) } else { file.parent().filter(|_| file.ends_with("pack.ron")) }
            });
            preferences.open_file = found.and_then(|file| std::path::absolute(file).ok());
            if let Some(file) = preferences.open_file.clone() {
                preferences.add_recent(&file);
            }
        }
        let theme = ctx.options(|options| options.theme_preference);
        if let Some(&(name, _)) = THEMES.iter().find(|it| it.1 == theme) {
            name.clone_into(&mut preferences.theme);
        }
        let (now, is_maximized) = ctx.input(|input| (input.time, input.viewport().maximized == Some(true)));
        preferences.is_maximized = is_maximized;
        if !is_maximized {
            preferences.window_width = ctx.content_rect().width() as u16;
            preferences.window_height = ctx.content_rect().height() as u16;
        }
        dock.store(preferences);
        if self.previous != *preferences {
            self.previous = preferences.clone();
            self.save_at = Some(now + SAVE_DELAY_SECONDS);
        }
        match self.save_at {
            Some(time) if time > now => ctx.request_repaint_after(Duration::from_secs_f64(time - now)),
            _ => self.save(),
        }
    }

    fn save(&mut self) {
        if self.save_at.take().is_some() {
            // No work is lost if this fails, so it is not worth a dialog.
            _ = self.preferences.save();
        }
    }
}

impl Drop for PersistedUiState {
    fn drop(&mut self) {
        self.save();
    }
}
