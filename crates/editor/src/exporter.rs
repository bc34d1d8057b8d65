//! Asks where an [`Export`] should go, and writes it in the background.

use std::path::PathBuf;

use cluefall_project::{Documents, Job, JobStatus, Progress, Revision, Wake};
use egui::{Context, ProgressBar};

use crate::exports::Export;
use crate::filing::Filing;
use crate::path_dialog::{Answer, PathDialog};
use crate::prompts::{DIALOG_WIDTH, dialog, toast};

use crate::words::name_of_file;

#[derive(Default)]
pub(crate) struct Exporter {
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

impl Exporter {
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
                let name = name_of_file(path);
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
