//! Cluefall's editor window.
//!
//! Panels draw and emit commands. Documents, undo, playback and jobs are in `cluefall-session`. Only the
//! `match3` and `nonogram` modules know what a level of their kind holds.

mod app;
mod audit;
mod canvas;
mod commands;
mod context;
mod dialogs;
mod document_view;
mod match3;
mod nonogram;
mod pack;
mod panels;
mod players;
mod style;
mod widgets;
mod workspace;

use std::path::PathBuf;

use cluefall_project::level::Sample;
use cluefall_session::preferences::Preferences;
use cluefall_session::recovery::Recovery;

pub use app::Editor;
use app::ui_state;

/// Why the window could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WindowError(String);

/// Shows an error in a native message box, for when there is neither a window nor a console.
pub fn show_error(text: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("Cluefall").set_description(text).show();
}

/// Opens the window on `file`, or on what was last open, or else on the welcome screen with `samples`, and returns when it closes.
pub fn run(file: Option<PathBuf>, samples: &'static [Sample]) -> Result<(), WindowError> {
    let icon = cluefall_art::app_icon().to_pixels(128.0);
    let unmultiplied =
        |p: &[u8]| egui::Color32::from_rgba_premultiplied(p[0], p[1], p[2], p[3]).to_srgba_unmultiplied();
    let rgba = icon.rgba.chunks_exact(4).flat_map(unmultiplied).collect();
    let preferences = Preferences::load();
    let file = file.or(preferences.open_file.clone().filter(|file| file.exists()));
    let viewport = ui_state::window(&preferences)
        .with_app_id("cluefall")
        .with_min_inner_size([960.0, 560.0])
        .with_icon(egui::IconData { rgba, width: icon.width, height: icon.height });
    eframe::run_native(
        "Cluefall",
        eframe::NativeOptions {
            viewport,
            // winit's default menu binds Cmd+Q to `terminate:`, which cannot be refused. With no menu, the key
            // reaches the editor's own Quit, which asks about unsaved work.
            #[cfg(target_os = "macos")]
            event_loop_builder: Some(Box::new(|builder| {
                winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
            })),
            ..Default::default()
        },
        Box::new(move |creation| {
            let mut editor = Editor::new(&creation.egui_ctx, samples);
            editor.use_preferences(&creation.egui_ctx, preferences);
            if let Some(folder) = Recovery::default_folder() {
                editor.enable_recovery(&folder);
            }
            editor.set_difficulty_cache(cluefall_project::measure::DifficultyCache::of_user());
            if let Some(file) = file {
                editor.open(&file);
            }
            Ok(Box::new(editor))
        }),
    )
    .map_err(|error| {
        // winit puts the path of one of its source files before the reason.
        let text = error.to_string();
        let reason = text.split_once("os error at ").and_then(|(_, rest)| rest.split_once(": "));
        WindowError(reason.map_or(&*text, |(_, reason)| reason).into())
    })
}
