//! The dialog that adds a run of generated levels, whose bands follow a curve.

use std::collections::HashSet;

use cluefall_project::level::Puzzle;
use cluefall_project::measure::{Band, Curve};
use cluefall_session::jobs::{Job, JobStatus};
use cluefall_session::match3::{SeriesLevel, generate_series, generated_document};
use egui::{Align2, Context, FontId, ProgressBar, Rect, ScrollArea, Ui, Vec2, vec2};

use super::labels::{levels, whole_percent};
use super::scope::TITLE_WIDTH;
use super::set_curve::{fields_ui, preview_ui};
use crate::context::UiContext;
use crate::dialogs::prompts::{confirm_or_cancel_ui, modal, wide_modal};
use crate::style::theme::colors;
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::form::row_ui;
use crate::widgets::{card, number_field};
use crate::workspace::{Dialog, Workspace};

const CARD_SIZE: Vec2 = vec2(132.0, 152.0);

pub(super) struct SeriesDialog {
    count: usize,
    curve: Curve,
    seed: u32,
    job: Option<Job<Vec<SeriesLevel>>>,
    /// The indices of the levels that the designer has left out.
    declined: HashSet<usize>,
}

impl Default for SeriesDialog {
    fn default() -> Self {
        Self { count: 6, curve: Curve::default(), seed: 0, job: None, declined: HashSet::new() }
    }
}

impl SeriesDialog {
    fn settings_ui(&mut self, ui: &mut Ui, title: &str) -> Option<bool> {
        ui.heading("Generate along a curve");
        ui.weak(format!("The new levels follow {title}, and have its size, rules, mechanics and limit."));
        row_ui(ui, "Levels", TITLE_WIDTH, |ui| {
            ui.add(number_field(&mut self.count, 1..=100).speed(0.1)).accessible_name("How many levels");
            ui.add(number_field(&mut self.seed, 0..=u32::MAX).prefix("seed "))
                .accessible_name("Seed of the levels");
        });
        fields_ui(ui, &mut self.curve);
        preview_ui(ui, &self.curve.bands(self.count));
        confirm_or_cancel_ui(ui, "Start", true)
    }

    fn series(&self) -> &[SeriesLevel] {
        self.job.as_ref().and_then(Job::value).map_or(&[], Vec::as_slice)
    }

    fn results_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) -> Option<bool> {
        ui.heading("Generate along a curve");
        let done = self.series().len();
        match self.job.as_ref().map(Job::status) {
            Some(JobStatus::Failed(cause)) => {
                ui.colored_label(colors(ui).bad, format!("The search failed: {cause}."))
            }
            Some(JobStatus::Running) => {
                ui.add(ProgressBar::new(done as f32 / self.count as f32).desired_height(8.0))
            }
            _ => ui.weak("Click a level to leave it out."),
        };
        let height = (self.count.div_ceil(6).min(2)) as f32 * (CARD_SIZE.y + 10.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
            ui,
            |ui| {
                ui.horizontal_wrapped(|ui| {
                    for index in 0..done {
                        if self.card_ui(ui, index, cx) && !self.declined.remove(&index) {
                            self.declined.insert(index);
                        }
                    }
                });
            },
        );
        let count = (0..done).filter(|&index| self.is_taken(index)).count();
        confirm_or_cancel_ui(ui, &format!("Add {}", levels(count)), count > 0)
    }

    fn is_taken(&self, index: usize) -> bool {
        self.series()[index].1.is_some() && !self.declined.contains(&index)
    }

    /// Draws one level, and returns whether it was clicked.
    fn card_ui(&self, ui: &mut Ui, index: usize, cx: &mut UiContext) -> bool {
        let ((low, high), generated) = &self.series()[index];
        let rate = generated.as_ref().map(|it| it.measured.estimate.rate);
        let caption = format!(
            "{}, for {:.0} to {}",
            rate.map_or("None".into(), whole_percent),
            low * 100.0,
            whole_percent(*high)
        );
        let response =
            card(ui, CARD_SIZE, &format!("Generated level {}: {caption}", index + 1), self.is_taken(index));
        if let Some(generated) = generated {
            let place = Rect::from_min_size(response.rect.min, Vec2::splat(CARD_SIZE.x)).shrink(8.0);
            thumbnail_ui(
                ui,
                place,
                &Puzzle::Match3(generated.measured.level.clone()),
                generated.revision,
                &mut cx.textures,
            );
        }
        let color = if rate.is_some_and(|it| (*low..=*high).contains(&it)) {
            colors(ui).text
        } else {
            colors(ui).bad
        };
        let foot = response.rect.center_bottom() - vec2(0.0, 6.0);
        ui.painter().text(foot, Align2::CENTER_BOTTOM, caption, FontId::proportional(12.0), color);
        response.clicked()
    }

    fn add(&self, workspace: &mut Workspace) {
        let Workspace { pack: Some(pack), documents, .. } = workspace else { return };
        let Some(template) = documents.current() else { return };
        let (current, place) = (template.id(), pack.row_of(template.id()).map(|row| row.index + 1));
        let taken = self.series().iter().enumerate().filter(|&(index, _)| self.is_taken(index));
        let made = taken.zip(1..).filter_map(|((_, (band, generated)), number)| {
            Some((
                generated_document(template, generated.as_ref()?, number),
                Band { win_rate: Some(*band), ..Band::default() },
            ))
        });
        let made = Vec::from_iter(made);
        let added = Vec::from_iter(made.iter().map(|(document, band)| (document.id(), *band)));
        made.into_iter().for_each(|(document, _)| documents.add(document));
        documents.select(Some(current));
        pack.insert("add generated levels", documents, &added, place);
    }
}

impl Dialog for SeriesDialog {
    fn show(&mut self, ctx: &Context, workspace: &mut Workspace, cx: &mut UiContext) -> Option<bool> {
        if let Some(job) = &mut self.job {
            job.poll();
            let answer = wide_modal(ctx, "series", 6.0 * (CARD_SIZE.x + 10.0), |ui| self.results_ui(ui, cx));
            return answer.inspect(|&is_confirmed| _ = is_confirmed.then(|| self.add(workspace)));
        }
        let current = workspace.documents.current().and_then(|it| Some((it.title(), it.puzzle().match3()?)));
        let Some(((title, template), pack)) = current.zip(workspace.pack.as_ref()) else {
            return Some(false);
        };
        if !modal(ctx, "series settings", |ui| self.settings_ui(ui, &title))? {
            return Some(false);
        }
        let (bands, batch) = (self.curve.bands(self.count), pack.measurer().batch.clone());
        self.job = Some(generate_series(template.clone(), bands, batch, self.seed, &workspace.wake));
        None
    }
}
