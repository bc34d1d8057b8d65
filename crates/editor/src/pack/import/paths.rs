//! The wizard's fields for files and folders.

use std::path::{Path, PathBuf};

use egui::{TextEdit, Ui};
use lucide_icons::Icon;

use super::ImportWizard;
use crate::dialogs::path_dialog::PathDialog;
use crate::widgets::form::row_ui;
use crate::widgets::format::name_of_file;
use crate::widgets::icon_button;
use crate::workspace::DialogStack;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathField {
    Levels,
    Mapping,
    Game,
    Sheet,
    Pack,
}

/// What is typed in each field.
#[derive(Default)]
pub(super) struct PathFields([String; 5]);

impl PathFields {
    pub(super) fn get(&self, field: PathField) -> Option<PathBuf> {
        Some(self.0[field as usize].trim()).filter(|text| !text.is_empty()).map(PathBuf::from)
    }

    pub(super) fn set(&mut self, field: PathField, path: &Path) {
        self.0[field as usize] = path.display().to_string();
    }

    /// Proposes a new folder beside the levels, or outside `Assets`, where Unity would take the pack for its own.
    pub(super) fn suggest_pack_folder(&mut self) {
        let Some(from) = self.get(PathField::Levels).filter(|_| self.get(PathField::Pack).is_none()) else {
            return;
        };
        let stem = name_of_file(&from.with_extension(""));
        let beside = from.ancestors().filter(|folder| folder.ends_with("Assets")).last().unwrap_or(&from);
        let folder = |number| {
            beside.with_file_name(if number == 1 {
                format!("{stem}-pack")
            } else {
                format!("{stem}-pack-{number}")
            })
        };
        self.set(PathField::Pack, &(1..).map(folder).find(|it| !it.exists()).unwrap_or_default());
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, field: PathField, dialogs: &mut DialogStack) {
        let (title, hint) = match field {
            PathField::Levels => ("Levels", "A folder, or one file"),
            PathField::Mapping => ("Mapping file", "mapping.ron in that folder, or else a proposal"),
            PathField::Game => ("Game file", "game.ron in that folder"),
            PathField::Sheet => ("Sheet", "For grids: levels.csv in that folder"),
            PathField::Pack => ("New pack", "A folder for it; no file there is replaced"),
        };
        row_ui(ui, title, 84.0, |ui| {
            let text = TextEdit::singleline(&mut self.0[field as usize]).hint_text(hint).margin(4);
            ui.add_sized([ui.available_width() - 38.0, 24.0], text).accessible_name(title);
            let name = format!("Choose: {title}");
            if icon_button(ui, Icon::FolderOpen, &name, false).on_hover_text(name).clicked() {
                let folder =
                    self.get(PathField::Levels).filter(|it| it.is_dir()).unwrap_or_else(|| dialogs.folder());
                let system_dialogs = dialogs.system_dialogs.clone();
                let picker = match field {
                    PathField::Levels | PathField::Pack => {
                        PathDialog::for_folder(&folder.join(""), system_dialogs)
                    }
                    PathField::Mapping | PathField::Game => {
                        PathDialog::for_extension(&folder, "ron", system_dialogs)
                    }
                    PathField::Sheet => PathDialog::for_extension(&folder, "csv", system_dialogs),
                };
                dialogs.ask_for_path(title, picker, move |workspace, path| {
                    workspace.dialogs.remember_folder(&path);
                    workspace
                        .dialogs
                        .find::<ImportWizard>()
                        .into_iter()
                        .for_each(|it| it.paths.set(field, &path));
                });
                ui.ctx().request_repaint();
            }
        });
    }
}
