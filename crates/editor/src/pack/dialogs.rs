//! Opens the dialogs that change many levels, and applies their answers.

use cluefall_project::level::LevelField;
use cluefall_session::jobs::Wake;
use cluefall_session::open_pack::{LevelKey, OpenPack};
use egui::Ui;

use super::fit_limits::FitLimitsDialog;
use super::labels::levels;
use super::scope::Scope;
use super::set_curve::SetCurveDialog;
use super::set_stars::SetStarsDialog;
use super::settings::PackSettingsDialog;
use crate::workspace::{DialogStack, Workspace};

pub(super) fn ask_for_settings(pack: &OpenPack, dialogs: &mut DialogStack) {
    let mut settings = PackSettingsDialog::new(pack);
    let settings_ui =
        move |ui: &mut Ui, _: &Workspace| Some(settings.ui(ui)?.then(|| settings.draft.clone()));
    dialogs.ask("pack settings", settings_ui, |workspace, draft| {
        if let Some(pack) = &mut workspace.pack {
            pack.apply_settings(&draft);
        }
    });
}

pub(super) fn ask_for_curve(scope: Scope, dialogs: &mut DialogStack) {
    let mut curve = SetCurveDialog::new(scope);
    let curve_ui = move |ui: &mut Ui, workspace: &Workspace| {
        let Some(pack) = &workspace.pack else { return Some(None) };
        Some(curve.ui(ui, pack)?.then(|| curve.bands(pack)))
    };
    dialogs.ask("set a curve", curve_ui, |workspace, bands| {
        if let Some(pack) = &mut workspace.pack {
            pack.set_bands(bands);
        }
    });
}

pub(super) fn ask_to_fit_limits(scope: Scope, dialogs: &mut DialogStack, wake: &Wake) {
    let mut fit = FitLimitsDialog::new(scope, wake);
    ask_to_set_fields(dialogs, "fit limits", move |ui, pack| Some(fit.ui(ui, pack)?.then(|| fit.chosen())));
}

pub(super) fn ask_to_set_stars(scope: Scope, dialogs: &mut DialogStack, wake: &Wake) {
    let mut stars = SetStarsDialog::new(scope, wake);
    ask_to_set_fields(dialogs, "set stars", move |ui, pack| {
        Some(stars.ui(ui, pack)?.then(|| stars.chosen()))
    });
}

/// Shows a dialog, and sets the fields that it answers with, as one undo step called `name`.
fn ask_to_set_fields(
    dialogs: &mut DialogStack,
    name: &'static str,
    mut dialog_ui: impl FnMut(&mut Ui, &OpenPack) -> Option<Option<Vec<(LevelKey, LevelField)>>> + 'static,
) {
    let question_ui = move |ui: &mut Ui, workspace: &Workspace| {
        workspace.pack.as_ref().map_or(Some(None), |pack| dialog_ui(ui, pack))
    };
    dialogs.ask(name, question_ui, move |workspace, fields| {
        let Some(pack) = &mut workspace.pack else { return };
        let mut failed = pack.set_level_fields(&mut workspace.documents, name, fields);
        failed.dedup();
        report_unloadable(&failed, &mut workspace.dialogs);
    });
}

pub(super) fn report_unloadable(failed: &[LevelKey], dialogs: &mut DialogStack) {
    if !failed.is_empty() {
        let text = format!("The files of {} no longer load.", levels(failed.len()));
        dialogs.show_error("Some levels were not changed", text);
    }
}
