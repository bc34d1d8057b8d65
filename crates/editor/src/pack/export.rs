//! Exporting the pack: the dialogs, the background job, and Export again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::Severity;
use cluefall_project::export::format::ExportFormat;
use cluefall_project::export::{Export, ExportError};
use cluefall_project::ids::Revision;
use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
use cluefall_project::pack::{LevelCheck, Pack};
use cluefall_session::jobs::{Job, JobStatus, Progress, Wake};
use cluefall_session::open_pack::OpenPack;
use egui::{Checkbox, Context, ProgressBar, ScrollArea, Ui};

use super::labels::levels;
use crate::context::request::{ExportTask, Request};
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::{confirm_or_cancel_ui, risky_answer_ui, toast};
use crate::widgets::format::name_of_file;
use crate::workspace::{DialogStack, Workspace};

const SECONDS_SHOWN: f64 = 5.0;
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
    Done(String),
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
}

impl PackExporter {
    /// Asks for the format and the place, starting from those of the last export.
    pub(super) fn ask(&self, dialogs: &mut DialogStack) {
        let mut export = self.last.clone().unwrap_or_else(|| Export::new(ExportFormat::Json, PathBuf::new()));
        let question_ui =
            move |ui: &mut Ui, _: &Workspace| Some(form_ui(ui, &mut export)?.then(|| export.clone()));
        dialogs.ask("pack export", question_ui, |workspace, mut export| {
            let Some(pack) = &workspace.pack else { return };
            let picker = picker_for(&export, pack, &workspace.dialogs);
            workspace.dialogs.ask_for_path("Export the pack to", picker, |workspace, path| {
                export.out = path;
                request_start(workspace, ExportTask { export, level: None });
            });
        });
    }

    pub(super) fn repeat(&mut self, pack: &OpenPack, dialogs: &mut DialogStack, wake: &Wake) {
        match self.last.clone() {
            // Two at once could write the same files.
            Some(_) if self.job.as_ref().is_some_and(|(job, _)| job.is_running()) => {}
            Some(export) => self.start(ExportTask { export, level: None }, Some(pack), wake),
            None => self.ask(dialogs),
        }
    }

    pub(super) fn start(&mut self, task: ExportTask, open: Option<&OpenPack>, wake: &Wake) {
        let (snapshot, measurer): (Box<dyn FnOnce() -> Pack + Send>, _) = match (task.level.clone(), open) {
            (Some(level), _) => {
                let measurer = LevelMeasurer::new(level.batch(), DifficultyCache::default());
                (Box::new(|| Arc::unwrap_or_clone(level)), measurer)
            }
            (None, Some(open)) => (Box::new(open.prepare_export()), open.measurer().clone()),
            (None, None) => return,
        };
        let export = task.export.clone();
        let out = export.out.clone();
        if export.format != ExportFormat::Playtest {
            self.last = Some(Export { force: false, replace: false, ..export.clone() });
        }
        let work = move |progress: &Progress<ExportState>| {
            let pack = snapshot();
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
                    Ok(ExportState::Done(
                        text + if files.written + files.removed == 0 { ". No file changed." } else { "." },
                    ))
                }
                Err(ExportError::Errors(checks)) => {
                    Ok(ExportState::Refused(task, error_lines(&pack, &checks)))
                }
                Err(ExportError::Save(ref error)) if let Some(occupant) = error.occupant() => {
                    Ok(ExportState::Occupied(task, format!("{}: {occupant}.", error.path.display())))
                }
                Err(error) => Err(error.into()),
            }
        };
        self.job = Some((Job::spawn(Revision::fresh(), wake.clone(), work), out));
        self.done = None;
    }

    /// Shows the progress of the export, and then how it ended.
    pub(super) fn ui(&mut self, ctx: &Context, dialogs: &mut DialogStack) {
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
            (_, Some(ExportState::Done(text))) => {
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

fn form_ui(ui: &mut Ui, export: &mut Export) -> Option<bool> {
    ui.heading("Export the pack");
    egui::Grid::new("formats").spacing([14.0, 6.0]).show(ui, |ui| {
        for (format, name, purpose) in FORMATS {
            ui.radio_value(&mut export.format, format, name);
            ui.weak(purpose);
            ui.end_row();
        }
    });
    export.split &= export.format.can_split();
    let split = Checkbox::new(&mut export.split, "A file for each level, in a folder");
    ui.add_enabled(export.format.can_split(), split);
    ui.weak("The pack is exported as it stands, with any unsaved changes.");
    confirm_or_cancel_ui(ui, if export.split { "Choose a folder…" } else { "Choose a file…" }, true)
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
    if export.split {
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
