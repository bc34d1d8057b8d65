//! Exporting the pack: the dialogs, the background job, and Export again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::Severity;
use cluefall_project::export::format::ExportFormat;
use cluefall_project::export::{Export, ExportError, Launch, MappedError};
use cluefall_project::ids::Revision;
use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
use cluefall_project::pack::{LevelCheck, Pack};
use cluefall_project::storage::LoadError;
use cluefall_session::jobs::{Job, JobStatus, Progress, Wake};
use cluefall_session::open_pack::OpenPack;
use egui::{Checkbox, Context, ProgressBar, ScrollArea, Ui};

use super::delivery::{RunningGames, start_usual_export, unapproved, when_approved};
use super::labels::levels;
use crate::context::request::{ExportTask, Request};
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::{confirm_or_cancel_ui, risky_answer_ui, toast};
use crate::widgets::format::name_of_file;
use crate::workspace::{DialogStack, Workspace};

const SECONDS_SHOWN: f64 = 5.0;
const MAX_NOTES: usize = 3;
const MAX_ERRORS: usize = 100;

const FORMATS: [(ExportFormat, &str, &str); 4] = [
    (ExportFormat::Json, "JSON", "What a game loads, with no tokens to parse."),
    (ExportFormat::Ron, "RON", "The pack, its levels and their rules, as Cluefall writes them."),
    (ExportFormat::Zip, "Zip", "The JSON levels, pictures, schemas and checksums."),
    (ExportFormat::Html, "HTML", "A report with the boards, the curve and each level's figures."),
];

/// The progress or the result of an export job.
enum ExportState {
    /// The share of the levels that has been checked.
    Checking(f32),
    /// The export was stopped by these errors in the pack.
    Refused(ExportTask, Vec<String>),
    /// The export would overwrite something, which the text describes.
    Occupied(ExportTask, String),
    /// The export is done, and the game may be due to start.
    Done(String, Option<Launch>),
}

/// Runs one export of the pack at a time, and remembers the last.
#[derive(Default)]
pub(super) struct PackExporter {
    /// The last export started, other than a playtest. Repeating it asks again about errors and overwriting.
    last: Option<Export>,
    /// The job, and the path that it writes.
    job: Option<(Job<ExportState>, PathBuf)>,
    /// The UI time at which the job was first seen to be finished.
    done: Option<f64>,
    games: RunningGames,
    /// Whether a save has asked to approve the usual export.
    has_asked: bool,
    /// Whether the job is the export after a save.
    is_of_saved: bool,
}

impl PackExporter {
    /// Asks for the format and the place, starting from those of the last export.
    pub(super) fn ask(&self, workspace: &mut Workspace) {
        let usual = workspace.pack.as_ref().and_then(|open| Export::usual(open.pack()));
        let mapping = usual.as_ref().and_then(|export| export.mapping.clone());
        let mut export =
            self.last.clone().or(usual).unwrap_or_else(|| Export::new(ExportFormat::Json, PathBuf::new()));
        let question_ui = move |ui: &mut Ui, _: &Workspace| {
            Some(form_ui(ui, &mut export, mapping.as_deref())?.then(|| export.clone()))
        };
        workspace.dialogs.ask("pack export", question_ui, |workspace, mut export| {
            let Some(pack) = &workspace.pack else { return };
            let picker = picker_for(&export, pack, &workspace.dialogs);
            workspace.dialogs.ask_for_path("Export the pack to", picker, |workspace, path| {
                export.out = path;
                request_start(workspace, ExportTask::new(export));
            });
        });
    }

    /// Repeats the last export, or else runs the pack's usual one, or else asks.
    pub(super) fn repeat(&mut self, workspace: &mut Workspace) {
        let has_usual = workspace.pack.as_ref().is_some_and(|open| open.pack().delivery.export.is_some());
        match self.last.clone() {
            // Two at once could write the same files.
            _ if self.is_running() => {}
            Some(export) => request_start(workspace, ExportTask::new(export)),
            None if has_usual => {
                when_approved(workspace, false, |workspace| start_usual_export(workspace, false, None))
            }
            None => self.ask(workspace),
        }
    }

    fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(|(job, _)| job.is_running())
    }

    /// Whether a save has left an export to do.
    fn is_export_due(workspace: &Workspace) -> bool {
        let usual = workspace.pack.as_ref().and_then(|open| open.pack().delivery.export.as_ref());
        workspace.has_saved && usual.is_some_and(|export| export.on_save)
    }

    /// Starts the usual export after a save, once nothing else is going on. It asks for approval only once.
    pub(super) fn export_after_save(&mut self, workspace: &mut Workspace) {
        workspace.has_saved = Self::is_export_due(workspace);
        if workspace.has_saved
            && !self.is_running()
            && !workspace.dialogs.has_open_dialog()
            && !workspace.has_quit()
        {
            workspace.has_saved = false;
            let needs_approval = !unapproved(workspace, false).is_empty();
            if !(needs_approval && std::mem::replace(&mut self.has_asked, true)) {
                when_approved(workspace, false, |workspace| start_usual_export(workspace, true, None));
            }
        }
    }

    /// Whether the export after a save is running, or is approved and due.
    pub(super) fn is_pending(&self, workspace: &Workspace) -> bool {
        self.is_running() && self.is_of_saved
            || Self::is_export_due(workspace) && unapproved(workspace, false).is_empty()
    }

    /// Waits for the pending exports, and returns whether they succeeded.
    pub(super) fn finish(&mut self, workspace: &mut Workspace) -> bool {
        if self.is_running() && self.is_of_saved && !self.wait() {
            return false;
        }
        let usual = workspace.pack.as_ref().and_then(|open| Export::usual(open.pack()));
        let Some(export) = usual.filter(|_| self.is_pending(workspace)) else { return true };
        workspace.has_saved = false;
        self.start(
            ExportTask { is_of_saved: true, ..ExportTask::new(export) },
            workspace.pack.as_ref(),
            &workspace.wake,
        );
        self.wait()
    }

    /// Waits for the job, and returns whether it has exported.
    fn wait(&mut self) -> bool {
        while self.is_running() {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.job.iter_mut().for_each(|(job, _)| job.poll());
        }
        self.job.as_ref().is_some_and(|(job, _)| matches!(job.value(), Some(ExportState::Done(..))))
    }

    pub(super) fn start(&mut self, task: ExportTask, open: Option<&OpenPack>, wake: &Wake) {
        type Snapshot = Box<dyn FnOnce() -> Result<Pack, LoadError> + Send>;
        let (snapshot, measurer): (Snapshot, _) = match (task.level.clone(), open) {
            (Some(level), _) => {
                let measurer = LevelMeasurer::new(level.batch(), DifficultyCache::default());
                (Box::new(|| Ok(Arc::unwrap_or_clone(level))), measurer)
            }
            (None, Some(open)) if task.is_of_saved => {
                let path = open.pack().path().to_owned();
                (Box::new(move || Pack::open(&path)), open.measurer().clone())
            }
            (None, Some(open)) => {
                let snapshot = open.prepare_export();
                (Box::new(|| Ok(snapshot())), open.measurer().clone())
            }
            (None, None) => return,
        };
        self.is_of_saved = task.is_of_saved;
        let export = task.export.clone();
        let out = export.out.clone();
        if export.format != ExportFormat::Playtest && !task.is_of_saved {
            self.last = Some(Export { force: false, replace: false, ..export.clone() });
        }
        let work = move |progress: &Progress<ExportState>| {
            let pack = snapshot()?;
            let report = |done: usize, total: usize| {
                progress.report(ExportState::Checking(done as f32 / total as f32))
            };
            match export.run(&pack, &measurer, progress.cancel_flag(), report) {
                Ok(exported) => {
                    let loaded = pack.entries.iter().filter(|entry| entry.level.is_ok()).count();
                    let files = exported.files;
                    let name = export.out.display();
                    let mut text = format!("Exported {} to {name}", levels(loaded));
                    if loaded < pack.entries.len() {
                        text += &format!(", and left out {}", pack.entries.len() - loaded);
                    }
                    text += if files.written + files.removed == 0 { ". No file changed." } else { "." };
                    exported
                        .notes
                        .iter()
                        .take(MAX_NOTES)
                        .for_each(|note| text += &format!("\nNote: {note}."));
                    let launch = |index| {
                        Launch::new(&pack, index, exported.level_files.get(index).unwrap_or(&export.out))
                    };
                    Ok(ExportState::Done(
                        text,
                        task.launch.filter(|&it| it < pack.entries.len()).map(launch).transpose()?,
                    ))
                }
                Err(ExportError::Errors(checks)) => {
                    Ok(ExportState::Refused(task, error_lines(&pack, &checks)))
                }
                Err(ExportError::Save(ref error)) if let Some(occupant) = error.occupant() => {
                    Ok(ExportState::Occupied(task, format!("{}: {occupant}.", error.path.display())))
                }
                Err(ExportError::Mapped(MappedError::Changed(files))) => {
                    let names = Vec::from_iter(files.iter().map(|file| name_of_file(file))).join(", ");
                    Ok(ExportState::Occupied(
                        task,
                        format!(
                            "{names} changed both in the game and in the pack since the last import or export."
                        ),
                    ))
                }
                Err(error) => Err(error.into()),
            }
        };
        self.job = Some((Job::spawn(Revision::fresh(), wake.clone(), work), out));
        self.done = None;
    }

    /// Shows the progress of the export, and then how it ended.
    pub(super) fn ui(&mut self, ctx: &Context, dialogs: &mut DialogStack, wake: &Wake) {
        self.games.poll(dialogs);
        let Some((job, out)) = &mut self.job else { return };
        job.poll();
        let now = ctx.input(|input| input.time);
        match (job.status(), job.value()) {
            (JobStatus::Running, state) => {
                let share = if let Some(ExportState::Checking(share)) = state { *share } else { 0.0 };
                let is_stopped = toast(ctx, "pack export", |ui| {
                    ui.label(format!("Checking the pack for {}", name_of_file(out)));
                    ui.add(ProgressBar::new(share).desired_height(8.0));
                    ui.button("Stop exporting").clicked()
                });
                if !is_stopped {
                    return;
                }
            }
            (_, Some(ExportState::Done(text, launch))) => {
                launch
                    .iter()
                    .filter(|_| self.done.is_none())
                    .for_each(|it| self.games.start(it.clone(), wake));
                let left = *self.done.get_or_insert(now) + SECONDS_SHOWN - now;
                if left > 0.0 {
                    toast(ctx, "pack export", |ui| _ = ui.label(text));
                    return ctx.request_repaint_after_secs(left as f32);
                }
            }
            _ if dialogs.has_open_dialog() => return,
            (JobStatus::Failed(cause), _) => {
                dialogs.show_error("The pack could not be exported", cause.clone())
            }
            (_, Some(ExportState::Refused(task, errors))) => {
                let mut task = task.clone();
                task.export.force = true;
                let errors = errors.clone();
                let question_ui =
                    move |ui: &mut Ui, _: &Workspace| Some(errors_ui(ui, &errors)?.then(|| task.clone()));
                dialogs.ask("pack has errors", question_ui, request_start);
            }
            (_, Some(ExportState::Occupied(task, occupant))) => {
                let mut task = task.clone();
                task.export.replace = true;
                let occupant = occupant.clone();
                let question_ui =
                    move |ui: &mut Ui, _: &Workspace| Some(occupied_ui(ui, &occupant)?.then(|| task.clone()));
                dialogs.ask("export replaces", question_ui, request_start);
            }
            _ => {}
        }
        self.job = None;
        ctx.request_repaint();
    }
}

pub(super) fn request_start(workspace: &mut Workspace, task: ExportTask) {
    workspace.requests.push(Request::ExportPack(task));
}

/// `mapping` is the pack's Mapping file, if it has one.
fn form_ui(ui: &mut Ui, export: &mut Export, mapping: Option<&Path>) -> Option<bool> {
    ui.heading("Export the pack");
    egui::Grid::new("formats").spacing([14.0, 6.0]).show(ui, |ui| {
        let own = mapping.map(|_| {
            (ExportFormat::Json, "Your game's", "Its own files, changed only where you have edited.", mapping)
        });
        for (format, name, purpose, mapping) in
            own.into_iter().chain(FORMATS.map(|(format, name, purpose)| (format, name, purpose, None)))
        {
            if ui.radio((export.format, export.mapping.as_deref()) == (format, mapping), name).clicked() {
                export.format = format;
                export.mapping = mapping.map(Into::into);
            }
            ui.weak(purpose);
            ui.end_row();
        }
    });
    let can_split = export.format.can_split() && export.mapping.is_none();
    export.split &= can_split;
    ui.add_enabled(can_split, Checkbox::new(&mut export.split, "A file for each level, in a folder"));
    ui.weak("The pack is exported as it stands, with any unsaved changes.");
    confirm_or_cancel_ui(
        ui,
        if export.split || export.mapping.is_some() { "Choose a folder…" } else { "Choose a file…" },
        true,
    )
}

/// Creates the export's file dialog. It starts where the last export went, or else in the pack's folder. RON
/// starts in the parent folder, so that it is not mistaken for the pack or one of its levels.
fn picker_for(export: &Export, pack: &OpenPack, dialogs: &DialogStack) -> PathDialog {
    let pack_folder = pack.pack().path().parent().filter(|_| pack.has_folder());
    let stem = export.out.file_stem().map(|stem| stem.to_string_lossy().into());
    let stem = stem
        .unwrap_or_else(|| cluefall_files::FileNames::default().take(&pack.pack().title().to_lowercase()));
    let usual =
        if export.format == ExportFormat::Ron { pack_folder.and_then(Path::parent) } else { pack_folder };
    let folder = export.out.parent().or(usual).map_or_else(|| dialogs.folder(), Into::into);
    let system_dialogs = dialogs.system_dialogs.clone();
    if export.split || export.mapping.is_some() {
        let is_repeat = export.out.is_dir();
        PathDialog::for_folder(
            &folder.join(if is_repeat { stem } else { format!("{stem}-export") }),
            system_dialogs,
        )
    } else {
        PathDialog::new(&folder, Some(format!("{stem}.{}", export.format)), system_dialogs)
    }
}

fn error_lines(pack: &Pack, checks: &[LevelCheck]) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, (entry, check)) in (1..).zip(pack.entries.iter().zip(checks)) {
        let errors = check.problems.iter().filter(|problem| problem.severity == Severity::Error);
        lines.extend(errors.map(|error| format!("{number}. {}: {}", entry.title(), error.message)));
    }
    lines
}

fn errors_ui(ui: &mut Ui, errors: &[String]) -> Option<bool> {
    ui.heading("The pack has errors");
    let least = (errors.len() as f32 * 44.0).min(280.0);
    ScrollArea::vertical().max_height(280.0).min_scrolled_height(least).show(ui, |ui| {
        errors.iter().take(MAX_ERRORS).for_each(|error| _ = ui.label(error));
        if let more @ 1.. = errors.len().saturating_sub(MAX_ERRORS) {
            ui.weak(format!("and {more} more"));
        }
    });
    ui.weak("Nothing was exported. If you export anyway, levels that do not load are left out.");
    risky_answer_ui(ui, "Export anyway", true)
}

fn occupied_ui(ui: &mut Ui, occupant: &str) -> Option<bool> {
    ui.heading("Replace what is there?");
    ui.label(occupant);
    ui.weak("Nothing was exported. What you replace cannot be brought back.");
    risky_answer_ui(ui, "Replace", true)
}
