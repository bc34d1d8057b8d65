//! Getting the pack into the studio's game: the settings, exporting on every save, and launching the game.

use cluefall_files::pack::{Delivery, UsualExport};
use cluefall_project::export::{Export, Launch};
use cluefall_project::ids::Revision;
use cluefall_project::pack::Pack;
use cluefall_project::paths::canonical;
use cluefall_session::jobs::{Job, JobStatus, Wake};
use egui::{Checkbox, RichText, TextEdit, Ui};

use super::export::request_start;
use crate::context::request::ExportTask;
use crate::dialogs::prompts::{confirm_or_cancel_ui, risky_answer_ui};
use crate::style::theme::colors;
use crate::widgets::form::row_ui;
use crate::widgets::section_ui;
use crate::workspace::{DialogStack, Workspace};

/// What a pack would do on this machine, in words. A Pack file may come from anyone, so each must be approved once.
fn actions(pack: &Pack, launches: bool) -> Vec<String> {
    let export = Export::usual(pack).zip(pack.delivery.export.as_ref()).map(|(export, usual)| {
        format!("Write levels into {}, as {}", canonical(&export.out).display(), usual.format)
    });
    export.into_iter().chain(launches.then(|| format!("Run {}", pack.delivery.launch))).collect()
}

fn approval(pack: &Pack, action: &str) -> String {
    format!("{}: {action}", canonical(pack.path()).display())
}

/// Those of a pack's actions that the user has not approved.
pub(super) fn unapproved(workspace: &Workspace, launches: bool) -> Vec<String> {
    let Some(pack) = workspace.pack.as_ref().map(|open| open.pack()) else { return Vec::new() };
    let mut actions = actions(pack, launches);
    actions.retain(|action| !workspace.approved.contains(&approval(pack, action)));
    actions
}

fn approve(workspace: &mut Workspace, actions: &[String]) {
    if let Some(open) = &workspace.pack {
        workspace.approved.extend(actions.iter().map(|action| approval(open.pack(), action)));
    }
}

/// Goes on at once if the pack's usual export, and with `launches` its command, are approved, and otherwise asks first.
pub(super) fn when_approved(
    workspace: &mut Workspace,
    launches: bool,
    then: impl FnOnce(&mut Workspace) + 'static,
) {
    let actions = unapproved(workspace, launches);
    if actions.is_empty() {
        return then(workspace);
    }
    let question_ui = move |ui: &mut Ui, _: &Workspace| {
        ui.heading("Allow this pack to do so on this computer?");
        actions.iter().for_each(|action| _ = ui.label(RichText::new(action).monospace()));
        ui.weak("The Pack file asks for this. You are asked again only if that changes.");
        Some(risky_answer_ui(ui, "Allow", true)?.then(|| actions.clone()))
    };
    workspace.dialogs.ask("approve", question_ui, |workspace, actions| {
        approve(workspace, &actions);
        then(workspace);
    });
}

/// Starts the pack's usual export: of what is saved, or of the pack as it stands and then the game at a level.
pub(super) fn start_usual_export(workspace: &mut Workspace, is_of_saved: bool, launch: Option<usize>) {
    if let Some(export) = workspace.pack.as_ref().and_then(|open| Export::usual(open.pack())) {
        request_start(workspace, ExportTask { is_of_saved, launch, ..ExportTask::new(export) });
    }
}

/// Exports the pack and starts the game on the level at `index`, or shows the settings if there is no command.
pub(super) fn launch(workspace: &mut Workspace, index: usize) {
    let Some(pack) = workspace.pack.as_ref().map(|open| open.pack()) else { return };
    if pack.delivery.launch.trim().is_empty() || pack.delivery.export.is_none() {
        return ask_for_settings(workspace);
    }
    when_approved(workspace, true, move |workspace| start_usual_export(workspace, false, Some(index)));
}

/// The games that were started, for the sake of their errors.
#[derive(Default)]
pub(super) struct RunningGames(Vec<Job<()>>);

impl RunningGames {
    pub(super) fn start(&mut self, launch: Launch, wake: &Wake) {
        self.0.push(Job::spawn(Revision::fresh(), wake.clone(), move |_| Ok(launch.run()?)));
    }

    pub(super) fn poll(&mut self, dialogs: &mut DialogStack) {
        self.0.retain_mut(|job| {
            job.poll();
            if let JobStatus::Failed(cause) = job.status() {
                dialogs.show_error("The game did not run", cause.clone());
            }
            job.is_running()
        });
    }
}

pub(super) fn ask_for_settings(workspace: &mut Workspace) {
    let Some(mut pack) = workspace.pack.as_ref().map(|open| open.pack().clone()) else { return };
    let mut export = pack.delivery.export.clone().unwrap_or_default();
    let mut launch = pack.delivery.launch.clone();
    let question_ui = move |ui: &mut Ui, _: &Workspace| {
        let is_applied = settings_ui(ui, &mut export, &mut launch)?;
        let export = Some(export.clone()).filter(|it| !it.format.trim().is_empty());
        pack.delivery = Delivery { export, launch: launch.trim().into() };
        Some(is_applied.then(|| pack.clone()))
    };
    workspace.dialogs.ask("export settings", question_ui, |workspace, pack| {
        let Some(open) = &mut workspace.pack else { return };
        // What the user has just typed needs no approval. What the file brought along still does.
        let mut typed = actions(&pack, true);
        typed.retain(|action| !actions(open.pack(), true).contains(action));
        open.apply_settings(&pack);
        approve(workspace, &typed);
    });
}

fn settings_ui(ui: &mut Ui, export: &mut UsualExport, launch: &mut String) -> Option<bool> {
    let field = |ui: &mut Ui, title: &str, text: &mut String, hint: &str| {
        row_ui(ui, title, 72.0, |ui| {
            ui.add(TextEdit::singleline(text).hint_text(hint).margin(4).desired_width(f32::INFINITY))
                .accessible_name(title);
        });
    };
    ui.heading("Export and launch settings");
    ui.weak("They are saved in the Pack file, and their paths start from its folder.");
    section_ui(ui, "The usual export");
    field(ui, "Format", &mut export.format, "json, ron, zip, or a Mapping file");
    field(ui, "Write to", &mut export.out, "../Assets/Levels");
    let can_split = cluefall_project::export::format::ExportFormat::named(&export.format)
        .is_some_and(|it| it.can_split());
    export.split &= can_split;
    ui.add_enabled(can_split, Checkbox::new(&mut export.split, "A file for each level, in a folder"));
    ui.checkbox(&mut export.on_save, "Export after every save");
    section_ui(ui, "Play in your game");
    field(ui, "Command", launch, "../Build/game --level {id}");
    ui.weak("It runs after that export. {id} is the level's id, {number} its place in the pack, and {file} its exported file.");
    let has_format = !export.format.trim().is_empty();
    let is_whole = has_format != export.out.trim().is_empty()
        && (has_format || launch.trim().is_empty() && !export.on_save);
    if !is_whole {
        ui.colored_label(colors(ui).bad, "Give both a format and a place to write to.");
    }
    confirm_or_cancel_ui(ui, "Apply", is_whole)
}
