//! What the dialogs that propose a change to many levels share: their progress, and a table with a tick for each level.

use std::collections::HashSet;

use cluefall_session::jobs::{Job, JobStatus};
use cluefall_session::open_pack::{LevelKey, LevelSummary, OpenPack, Proposals};
use egui::{Checkbox, Label, ProgressBar, RichText, ScrollArea, Ui};
use egui_extras::{Size, StripBuilder};

use super::labels::levels;
use crate::dialogs::prompts::default_button_ui;

const ROW_HEIGHT: f32 = 24.0;
const LEVEL_WIDTH: f32 = 166.0;

/// One level's line.
pub(super) struct ProposalLine {
    /// Whether there is anything to tick.
    pub has_change: bool,
    pub cells: Vec<RichText>,
}

/// The table, and the levels that were unticked in it.
#[derive(Default)]
pub(super) struct ProposalTable {
    declined: HashSet<LevelKey>,
}

/// Draws a search that has not ended well, with its button. Returns the proposals once it has, or else the answer.
pub(super) fn progress_ui<'a, T: Send + 'static>(
    ui: &mut Ui,
    job: &'a mut Job<Proposals<T>>,
) -> Result<&'a Proposals<T>, Option<bool>> {
    job.poll();
    match (job.status(), job.value()) {
        (JobStatus::Done, Some(found)) => Ok(found),
        (JobStatus::Failed(cause), _) => Err(message_ui(ui, &format!("The search failed: {cause}"))),
        (_, found) => {
            let (done, total) = found.map_or((0, 0), |found| (found.done, found.total));
            ui.add(ProgressBar::new(done as f32 / total.max(1) as f32).desired_height(8.0));
            ui.label(format!("{done} of {} looked at…", levels(total)));
            Err(ui.button("Cancel").clicked().then_some(false))
        }
    }
}

/// Says that there is nothing to change, and returns the dialog's answer.
pub(super) fn message_ui(ui: &mut Ui, message: &str) -> Option<bool> {
    ui.label(message);
    default_button_ui(ui, "OK", true).then_some(false)
}

impl ProposalTable {
    pub(super) fn is_ticked(&self, key: LevelKey) -> bool {
        !self.declined.contains(&key)
    }

    /// Draws a line for each of `keys`. `columns` has the titles and widths after the level's own.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        pack: &OpenPack,
        columns: &[(&str, f32)],
        keys: &[LevelKey],
        line: impl Fn(usize, &LevelSummary<'_>) -> ProposalLine,
    ) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            line_ui(
                ui,
                columns,
                |ui| _ = ui.weak("Level"),
                columns.iter().map(|it| RichText::new(it.0).weak()),
            );
            let area = ScrollArea::vertical().max_height(260.0).auto_shrink([false, true]);
            let area = area.min_scrolled_height((keys.len() as f32 * (ROW_HEIGHT + 2.0)).min(260.0));
            area.show_rows(ui, ROW_HEIGHT, keys.len(), |ui, shown| {
                for index in shown {
                    let Some(row) = pack.index_of(keys[index]).and_then(|place| pack.row(place)) else {
                        continue;
                    };
                    let ProposalLine { has_change, cells } = line(index, &row);
                    ui.push_id(row.key, |ui| {
                        line_ui(ui, columns, |ui| self.tick_ui(ui, &row, has_change), cells)
                    });
                }
            });
        });
    }

    fn tick_ui(&mut self, ui: &mut Ui, row: &LevelSummary<'_>, has_change: bool) {
        let mut is_ticked = has_change && self.is_ticked(row.key);
        let title = format!("{}. {}", row.index + 1, row.entry.title());
        let tick = ui.add_enabled(has_change, Checkbox::without_text(&mut is_ticked));
        if tick.accessible_name(format!("Change {title}")).changed() && !self.declined.remove(&row.key) {
            self.declined.insert(row.key);
        }
        ui.add(Label::new(title).truncate());
    }
}

fn line_ui(
    ui: &mut Ui,
    columns: &[(&str, f32)],
    level_ui: impl FnOnce(&mut Ui),
    cells: impl IntoIterator<Item = RichText>,
) {
    ui.allocate_ui(egui::vec2(ui.available_width(), ROW_HEIGHT), |ui| {
        let first = StripBuilder::new(ui).size(Size::exact(LEVEL_WIDTH));
        let sized = columns.iter().fold(first, |strip, &(_, width)| strip.size(Size::exact(width)));
        sized.cell_layout(egui::Layout::left_to_right(egui::Align::Center)).horizontal(|mut strip| {
            strip.cell(level_ui);
            cells.into_iter().for_each(|text| strip.cell(|ui| _ = ui.add(Label::new(text).truncate())));
        });
    });
}
