//! Files that are made from a game: asked for in a dialog, and written in the background.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use cluefall_project::{Documents, Job, JobStatus, Progress, Revision, Wake};
use egui::{Context, ProgressBar, Ui};

use crate::filing::Filing;
use crate::path_dialog::{Answer, PathDialog};
use crate::prompts::{answer_ui, toast};
use crate::widgets::{DIALOG_WIDTH, dialog, number};

/// Writes the file, with the frames that were chosen, and reports the share of it that is done.
type Write = Box<dyn FnOnce(&Path, RangeInclusive<usize>, &Progress<f32>) -> Result<(), String> + Send>;

pub(crate) struct Export {
    pub heading: &'static str,
    pub file_name: String,
    /// The frames to offer, if there is a choice.
    pub span: Option<Span>,
    /// What to say of the file once it is saved.
    pub note: Option<String>,
    pub write: Write,
}

/// Some frames of a game, numbered from 1 as the timeline shows them.
pub(crate) struct Span {
    pub first: usize,
    pub last: usize,
    pub count: usize,
    /// The most that one file takes.
    pub most: usize,
}

#[derive(Default)]
pub(crate) struct Exports {
    asking: Option<(Export, Option<PathDialog>)>,
    jobs: Vec<Saving>,
}

struct Saving {
    path: PathBuf,
    job: Job<f32>,
    /// The time when it was seen to be done.
    done: Option<f64>,
    note: Option<String>,
}

const SECONDS_SHOWN: f64 = 4.0;

impl Exports {
    pub(crate) fn ask(&mut self, export: Export) {
        self.asking = Some((export, None));
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub(crate) fn ui(&mut self, ctx: &Context, filing: &mut Filing, documents: &Documents, wake: &Wake) {
        self.jobs_ui(ctx, filing);
        let Some((mut export, mut picker)) = self.asking.take() else { return };
        let width = if picker.is_some() { DIALOG_WIDTH } else { 360.0 };
        let modal = dialog(ctx, ("export", picker.is_some()), width, |ui| {
            if let Some(picker) = &mut picker {
                return picker.ui(ui);
            }
            ui.heading(export.heading);
            if !export.span.as_mut().map_or(Some(true), |span| span.ui(ui))? {
                return Some(Answer::Cancel);
            }
            let dialog = filing.path_dialog(documents.current(), Some(export.file_name.clone()));
            picker.insert(dialog).heading = export.heading;
            ctx.request_repaint();
            None
        });
        let is_dismissed = modal.should_close();
        match modal.inner {
            Some(Answer::Path(path)) => {
                let (file, frames) =
                    (path.clone(), export.span.map_or(0..=0, |it| it.first - 1..=it.last - 1));
                let work =
                    move |progress: &Progress<f32>| (export.write)(&file, frames, progress).map(|()| 1.0);
                filing.remember_folder(&path);
                let job = Job::spawn(Revision::fresh(), wake.clone(), work);
                self.jobs.push(Saving { path, job, done: None, note: export.note });
            }
            None if !is_dismissed => return self.asking = Some((export, picker)),
            _ => {}
        }
        ctx.request_repaint();
    }

    fn jobs_ui(&mut self, ctx: &Context, filing: &mut Filing) {
        let now = ctx.input(|input| input.time);
        self.jobs.retain_mut(|Saving { job, done, note, .. }| {
            job.poll();
            match job.status() {
                JobStatus::Running => return true,
                JobStatus::Done => {
                    let left = *done.get_or_insert(now)
                        + SECONDS_SHOWN * if note.is_some() { 2.0 } else { 1.0 }
                        - now;
                    ctx.request_repaint_after_secs(left.max(0.0) as f32);
                    return left > 0.0;
                }
                JobStatus::Failed(_) if filing.is_asking() => return true,
                JobStatus::Failed(cause) => filing.show_error("The file could not be saved", cause.clone()),
                _ => {}
            }
            ctx.request_repaint();
            false
        });
        if self.jobs.is_empty() {
            return;
        }
        toast(ctx, "exports", |ui| {
            for Saving { path, job, done, note } in &mut self.jobs {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                ui.label(format!("{} {name}", if done.is_some() { "Saved" } else { "Saving" }));
                note.iter().for_each(|note| _ = ui.weak(note));
                if job.is_running() {
                    ui.add(ProgressBar::new(job.value().copied().unwrap_or(0.0)).desired_height(8.0));
                    if ui.button("Stop saving").clicked() {
                        job.cancel();
                    }
                }
            }
        });
    }
}

impl Span {
    /// Once it is answered, says whether to go on.
    fn ui(&mut self, ui: &mut Ui) -> Option<bool> {
        ui.horizontal(|ui| {
            ui.label("Frames");
            ui.add(number(&mut self.first, 1..=self.count)).accessible_name("From frame");
            self.last = self.last.max(self.first);
            ui.label("to");
            ui.add(number(&mut self.last, 1..=self.count)).accessible_name("To frame");
            self.first = self.first.min(self.last);
            ui.weak(format!("of {}", self.count));
            if ui.button("Whole game").clicked() {
                (self.first, self.last) = (1, self.count);
            }
        });
        ui.weak("Each frame of the timeline is one picture, without the overlays.");
        let fits = self.last - self.first < self.most;
        if !fits {
            ui.colored_label(crate::theme::colors(ui).bad, format!("Choose {} frames or fewer.", self.most));
        }
        answer_ui(ui, "Choose a file…", fits)
    }
}
