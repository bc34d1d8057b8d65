//! File > Share a playtest: asks which levels the page is for, and where it goes.

use std::sync::Arc;

use cluefall_files::FileNames;
use cluefall_project::export::Export;
use cluefall_project::export::format::ExportFormat;
use cluefall_project::export::playtest::pack_of_level;
use cluefall_project::pack::Pack;
use egui::Ui;

use super::export::request_start;
use super::labels::levels;
use crate::context::request::ExportTask;
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::confirm_or_cancel_ui;
use crate::style::game_config::ActiveGameConfig;
use crate::workspace::Workspace;

/// `config` is the current level's Game file.
pub(crate) fn ask_to_share(workspace: &mut Workspace, config: ActiveGameConfig) {
    let level = current_level_as_pack(workspace, config).map(Arc::new);
    let pack_size = workspace.pack.as_ref().map_or(0, |pack| pack.pack().entries.len());
    let mut is_whole_pack = pack_size > 0;
    let question_ui = move |ui: &mut Ui, _: &Workspace| {
        ui.heading("Share a playtest");
        ui.label("One web page that plays in any browser, from a disk, a mail or a web site.");
        if pack_size > 0 {
            ui.radio_value(&mut is_whole_pack, true, format!("The whole pack: {}", levels(pack_size)));
        }
        if let Some(level) = &level {
            ui.radio_value(&mut is_whole_pack, false, format!("Only this level: {}", level.name));
        }
        ui.weak("Unsaved changes are included. Drop the files that players send back on this window.");
        Some(
            confirm_or_cancel_ui(ui, "Choose a file…", true)?
                .then(|| level.clone().filter(|_| !is_whole_pack)),
        )
    };
    workspace.dialogs.ask("share a playtest", question_ui, ask_for_file);
}

/// Asks where to write the page for this `level`, or else for the open pack.
fn ask_for_file(workspace: &mut Workspace, level: Option<Arc<Pack>>) {
    let dialogs = &mut workspace.dialogs;
    let Some(pack) = level.as_deref().or(workspace.pack.as_ref().map(|open| open.pack())) else { return };
    let name = format!(
        "{}-playtest.html",
        FileNames::default().take(&pack.title().to_lowercase().replace(' ', "-"))
    );
    let picker = match &workspace.pack {
        Some(open) => {
            PathDialog::new(&dialogs.folder_of(Some(open)), Some(name), dialogs.system_dialogs.clone())
        }
        None => dialogs.path_dialog(workspace.documents.current(), Some(name)),
    };
    dialogs.ask_for_path("Save the playtest as", picker, |workspace, path| {
        request_start(
            workspace,
            ExportTask { level, ..ExportTask::new(Export::new(ExportFormat::Playtest, path)) },
        );
    });
}

/// A pack of the current level alone, in which it has the id that its results will be found by, and its folder.
fn current_level_as_pack(workspace: &Workspace, config: ActiveGameConfig) -> Option<Pack> {
    let document = workspace.documents.current()?;
    let row = workspace.pack.as_ref().and_then(|pack| pack.row_of(document.id()));
    let path = match row {
        Some(row) => row.pack.path_of(row.entry).with_file_name(format!("{}.ron", row.entry.stem())),
        None => document.path().map_or_else(|| document.file_name().into(), Into::into),
    };
    Some(pack_of_level(&path, document.puzzle().clone(), config.0))
}
