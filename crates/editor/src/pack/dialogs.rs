//! Opens the dialogs that change the whole pack, and applies their answers.

use cluefall_session::jobs::Wake;
use cluefall_session::open_pack::OpenPack;
use egui::Ui;

use super::difficulty_ramp::DifficultyRampDialog;
use super::fit_limits::FitLimitsDialog;
use super::labels::levels;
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

pub(super) fn ask_for_curve(dialogs: &mut DialogStack) {
    let mut ramp = DifficultyRampDialog::default();
    let ramp_ui = move |ui: &mut Ui, workspace: &Workspace| {
        let Some(pack) = &workspace.pack else { return Some(None) };
        Some(ramp.ui(ui, pack)?.then(|| ramp.bands(pack)))
    };
    dialogs.ask("set a curve", ramp_ui, |workspace, bands| {
        if let Some(pack) = &mut workspace.pack {
            pack.set_bands(bands);
        }
    });
}

pub(super) fn ask_to_fit_limits(pack: &OpenPack, dialogs: &mut DialogStack, wake: &Wake) {
    let mut fit = FitLimitsDialog::new(pack, wake);
    let fit_ui = move |ui: &mut Ui, workspace: &Workspace| {
        let Some(pack) = &workspace.pack else { return Some(None) };
        Some(fit.ui(ui, pack)?.then(|| fit.chosen()))
    };
    dialogs.ask("fit limits", fit_ui, |workspace, limits| {
        let Some(pack) = &mut workspace.pack else { return };
        let failed = pack.set_level_fields(&mut workspace.documents, "fit limits", limits);
        if !failed.is_empty() {
            let text = format!("The files of {} no longer load.", levels(failed.len()));
            workspace.dialogs.show_error("Some limits were not set", text);
        }
    });
}
