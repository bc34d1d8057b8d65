//! The audit of another game's log, which fills the window in place of a level.

mod boards;
mod findings;
mod settings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::match3::Rules;
use cluefall_project::ids::Revision;
use cluefall_project::level::Sample;
use cluefall_project::storage::GameLog;
use cluefall_session::jobs::{Job, JobStatus, Wake};
use cluefall_sim::match3::Audit;
use egui::{CentralPanel, Frame, Key, Label, Panel, RichText, TextEdit, Ui};
use lucide_icons::Icon;

use crate::context::UiContext;
use crate::style::theme;
use crate::widgets::form::row_ui;
use crate::widgets::format::name_of_file;
use crate::widgets::{choice_ui, empty_ui, named_button};
use boards::BoardComparison;
use findings::FindingsPanel;
use settings::SettingsSearch;

#[derive(Clone)]
enum LogSource {
    File(PathBuf),
    Sample(Sample),
}

/// The view of one open log and its audit.
pub(crate) struct AuditView {
    source: LogSource,
    title: String,
    prefix: String,
    /// A built-in rule set to judge by, in place of the log's own.
    rules: Option<&'static str>,
    job: Job<(Arc<GameLog>, Audit)>,
    search: Option<SettingsSearch>,
    findings: FindingsPanel,
    boards: BoardComparison,
}

impl AuditView {
    pub(crate) fn from_file(path: &Path, wake: &Wake) -> Self {
        let title = name_of_file(path);
        Self::new(LogSource::File(path.into()), title, wake)
    }

    pub(crate) fn from_sample(sample: Sample, wake: &Wake) -> Self {
        Self::new(LogSource::Sample(sample), sample.file_name().into(), wake)
    }

    fn new(source: LogSource, title: String, wake: &Wake) -> Self {
        let job = start(&source, "", None, wake);
        Self {
            source,
            title,
            prefix: String::new(),
            rules: None,
            job,
            search: None,
            findings: FindingsPanel::default(),
            boards: BoardComparison::default(),
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        self.job.poll();
        let panel = theme::panel_frame(ui);
        let canvas_frame = Frame::new().fill(theme::colors(ui).canvas);
        Panel::left("audit").resizable(false).exact_size(300.0).frame(panel).show(ui, |ui| {
            self.source_ui(ui, &cx.wake);
            self.settings_ui(ui, cx);
            if let Some((_, audit)) = self.job.value() {
                self.findings.ui(ui, audit);
            }
        });
        CentralPanel::no_frame().frame(canvas_frame.inner_margin(14)).show(ui, |ui| {
            match (self.job.value(), self.job.status()) {
                (Some((_, audit)), _) => {
                    self.findings.heading_ui(ui, audit);
                    self.boards.ui(ui, audit, self.findings.step(), self.findings.fault(audit), cx);
                }
                (_, JobStatus::Failed(cause)) => {
                    ui.heading("The log could not be read");
                    ui.add(Label::new(RichText::new(cause).monospace()).selectable(true));
                }
                _ => empty_ui(ui, "Checking the log against the rules…"),
            }
        });
    }

    fn settings_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let Some((log, _)) = self.job.value() else { return };
        let ignored = self.findings.ignored();
        self.search.take_if(|search| search.ignored != ignored);
        let search = self.search.get_or_insert_with(|| SettingsSearch::start(log.clone(), ignored, &cx.wake));
        if let Some(proposal) = search.ui(ui, cx) {
            let log = Arc::new(log.with_settings(&proposal));
            self.job =
                Job::spawn(Revision::fresh(), cx.wake.clone(), move |_| Ok((log.clone(), log.audit())));
            self.search = None;
            self.findings.reset();
        }
    }

    fn source_ui(&mut self, ui: &mut Ui, wake: &Wake) {
        ui.add(Label::new(RichText::new(&self.title).heading()).truncate());
        let rules = self.rules;
        let mut is_reloaded = false;
        if matches!(self.source, LogSource::File(_)) {
            ui.horizontal(|ui| {
                let field = TextEdit::singleline(&mut self.prefix).hint_text("Prefix, if any").margin(4);
                let field = ui.add(field.desired_width(160.0)).accessible_name("Prefix");
                let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                is_reloaded = named_button(ui, Icon::RefreshCw, "Reload").clicked() || is_entered;
            });
        }
        row_ui(ui, "Judge by", 0.0, |ui| {
            let built_in = Rules::BUILT_IN.iter().map(|&name| (Some(name), name));
            let choices = [(None, "the log's own rules")].into_iter().chain(built_in);
            choice_ui(ui, "Rules to judge by", 160.0, &mut self.rules, choices);
        });
        if is_reloaded || self.rules != rules {
            self.job = start(&self.source, &self.prefix, self.rules, wake);
            self.search = None;
            self.findings.reset();
        }
    }
}

fn start(
    source: &LogSource,
    prefix: &str,
    rules: Option<&'static str>,
    wake: &Wake,
) -> Job<(Arc<GameLog>, Audit)> {
    let source = source.clone();
    let prefix = prefix.to_owned();
    Job::spawn(Revision::fresh(), wake.clone(), move |_| {
        let mut log = match source {
            LogSource::Sample(sample) => GameLog::of_sample(&sample)?,
            LogSource::File(path) => GameLog::load(&path, Some(&prefix))?,
        };
        rules.map_or(Ok(()), |name| log.use_rules(name))?;
        let audit = log.audit();
        Ok((Arc::new(log), audit))
    })
}
