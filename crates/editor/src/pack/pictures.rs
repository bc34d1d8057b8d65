//! Gives the open pack's things the pictures of a folder.

use std::path::Path;

use cluefall_project::format::counted;
use cluefall_project::game_config::{LoadedGameConfig, PictureMatches};
use cluefall_project::storage::GAME_FILE;
use egui::{ScrollArea, Ui};

use super::game_config::with_all_elements;
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::confirm_or_cancel_ui;
use crate::widgets::format::{capitalized, name_of_file};
use crate::workspace::Workspace;

const FAILURE: &str = "The pictures could not be added";

pub(super) fn ask_for_folder(workspace: &mut Workspace) {
    let folder = workspace.dialogs.folder_of(workspace.pack.as_ref());
    let picker = PathDialog::for_folder(&folder.join(""), workspace.dialogs.system_dialogs.clone());
    workspace.dialogs.ask_for_path("Choose a folder of PNG pictures", picker, |workspace, folder| {
        ask_to_add_pictures(workspace, &folder);
    });
}

/// Lists which picture is for which thing, and then copies them beside the Game file, which is made if there is none.
pub(crate) fn ask_to_add_pictures(workspace: &mut Workspace, folder: &Path) {
    let Some(open) = workspace.pack.as_ref().filter(|open| open.has_folder()) else {
        return workspace.dialogs.show_error(
            FAILURE,
            "Pictures belong to a pack. Open one, or save this one in a folder.".into(),
        );
    };
    let level = with_all_elements(open);
    let config = open.pack().game_config.as_deref();
    let game = config.map(LoadedGameConfig::game).cloned().unwrap_or_default();
    let game_file =
        config.map_or_else(|| open.pack().path().with_file_name(GAME_FILE), |it| it.path().into());
    let found = match PictureMatches::find(folder, &level, &game, &[]) {
        Ok(found) => found,
        Err(error) => return workspace.dialogs.show_error(FAILURE, error.to_string()),
    };
    let question_ui = move |ui: &mut Ui, _: &Workspace| {
        ui.heading(format!("{} matched by name", counted(found.matched.len(), "picture")));
        ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show(ui, |ui| {
            egui::Grid::new("pictures").spacing([24.0, 4.0]).show(ui, |ui| {
                for (key, path) in &found.matched {
                    ui.label(name_of_file(path));
                    ui.label(capitalized(&game.name_of(*key, &level)));
                    ui.end_row();
                }
            });
            if !found.unmatched.is_empty() {
                ui.weak(format!(
                    "Not matched: {}",
                    Vec::from_iter(found.unmatched.iter().map(|it| name_of_file(it))).join(", ")
                ));
            }
        });
        ui.weak("They are copied into the pack's folder, and the Game file is saved at once. Pack > Game file… sets the others.");
        Some(confirm_or_cancel_ui(ui, "Use them", !found.matched.is_empty())?.then(|| found.clone()))
    };
    workspace.dialogs.ask("pictures", question_ui, move |workspace, found| {
        let Some(open) = &mut workspace.pack else { return };
        let saved = found.copy_beside(&game_file).and_then(|pictures| {
            open.edit_or_add_game_file(&game_file, &mut workspace.documents, |game| {
                pictures.into_iter().for_each(|(key, name)| game.appearance_mut(key).picture = name);
            })
        });
        saved.unwrap_or_else(|error| workspace.dialogs.show_error(FAILURE, error.to_string()));
    });
}
