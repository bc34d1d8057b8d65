//! The audit of another game's log, which fills the window in place of a level.

mod boards;
mod findings;

use std::path::{Path, PathBuf};

use cluefall_project::match3::Log;
use cluefall_project::{Job, JobStatus, Revision, Sample, Wake};
use cluefall_sim::match3::Audit;
use egui::{Button, CentralPanel, Frame, Label, Panel, RichText, Ui};
use lucide_icons::Icon;

use self::boards::Boards;
use self::findings::Findings;
use crate::scene::Scene;
use crate::theme;
use crate::words::name_of_file;

enum Source {
    File(PathBuf),
    Sample(Sample),
}

/// One open log.
pub(crate) struct Auditor {
    source: Source,
    title: String,
    prefix: String,
    job: Job<Audit>,
    findings: Findings,
    boards: Boards,
}

impl Auditor {
    pub(crate) fn of_file(path: &Path, wake: &Wake) -> Self {
        let title = name_of_file(path);
        Self::new(Source::File(path.into()), title, wake)
    }

    pub(crate) fn of_sample(sample: Sample, wake: &Wake) -> Self {
        Self::new(Source::Sample(sample), sample.file_name().into(), wake)
    }

    fn new(source: Source, title: String, wake: &Wake) -> Self {
        let (job, (prefix, findings, boards)) = (start(&source, "", wake), Default::default());
        Self { source, title, prefix, job, findings, boards }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.job.poll();
        let (panel, stage) = (theme::panel_frame(ui), Frame::new().fill(theme::colors(ui).stage));
        Panel::left("audit").resizable(false).exact_size(300.0).frame(panel).show(ui, |ui| {
            self.source_ui(ui, &scene.wake);
            if let Some(audit) = self.job.value() {
                self.findings.ui(ui, audit);
            }
        });
        CentralPanel::no_frame().frame(stage.inner_margin(14)).show(ui, |ui| {
            match (self.job.value(), self.job.status()) {
                (Some(audit), _) => {
                    self.findings.heading_ui(ui, audit);
                    self.boards.ui(ui, audit, self.findings.step(), self.findings.fault(audit), scene);
                }
                (_, JobStatus::Failed(cause)) => {
                    ui.heading("The log could not be read");
                    ui.add(Label::new(RichText::new(cause).monospace()).selectable(true));
                }
                _ => _ = ui.centered_and_justified(|ui| ui.weak("Checking the log against the rules…")),
            }
        });
    }

    fn source_ui(&mut self, ui: &mut Ui, wake: &Wake) {
        ui.add(Label::new(RichText::new(&self.title).heading()).truncate());
        if matches!(self.source, Source::Sample(_)) {
            return;
        }
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.prefix).hint_text("Prefix, if any").margin(4);
            let field = ui.add(field.desired_width(160.0)).accessible_name("Prefix");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let reload = Button::new((theme::icon(Icon::RefreshCw), "Reload"));
            if ui.add(reload).accessible_name("Reload").clicked() || is_entered {
                self.job = start(&self.source, &self.prefix, wake);
                self.findings.start_over();
            }
        });
    }
}

fn start(source: &Source, prefix: &str, wake: &Wake) -> Job<Audit> {
    let (revision, wake) = (Revision::fresh(), wake.clone());
    match source {
        &Source::Sample(sample) => Job::spawn(revision, wake, move |_| Ok(Log::of_sample(&sample)?.audit())),
        Source::File(path) => {
            let (path, prefix) = (path.clone(), prefix.to_owned());
            Job::spawn(revision, wake, move |_| {
                Ok(Log::load(&path, Some(&prefix)).map_err(|error| error.to_string())?.audit())
            })
        }
    }
}
