//! The dock's Review tab: lists and marks how the level differs from its saved file, or from another.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use cluefall_core::Cell;
use cluefall_core::match3::{Level, Weights};
use cluefall_project::diff::{LevelDiff, RateChange};
use cluefall_project::format::Rate;
use cluefall_project::ids::Revision;
use cluefall_project::level::Puzzle;
use cluefall_project::storage::{self, LoadError};
use cluefall_session::analysis::spawn_rate_change;
use cluefall_session::document::Document;
use cluefall_session::jobs::{Job, JobStatus};
use cluefall_session::match3::{next_on_conveyor, next_on_route};
use cluefall_sim::Batch;
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use crate::commands::Command;
use crate::context::UiContext;
use crate::style::theme::colors;
use crate::widgets::format::{name_of_file, thousands};
use crate::widgets::{CHANGE_HEIGHT, change_ui};

/// The state of the Review tab.
#[derive(Default)]
pub(crate) struct ReviewPanel {
    /// A file to compare with in place of the saved one, and the result of loading it.
    other: Option<(PathBuf, Result<Puzzle, LoadError>)>,
    comparison: Option<Comparison>,
    /// Whether the tab was drawn in this frame. The board takes it, so that the marks vanish when the tab
    /// closes.
    is_shown: bool,
}

/// The inputs of a comparison, which is redone when any of them changes.
#[derive(PartialEq)]
struct ComparisonKey {
    level: Revision,
    game_config: Option<Revision>,
    batch: Option<Batch>,
}

/// The differences from an earlier version of the level, and the job that measures the change in win rate.
struct Comparison {
    earlier: Puzzle,
    key: ComparisonKey,
    difference: LevelDiff,
    /// For each board that both versions have, its earlier version and the cells to mark on it.
    marked: Vec<(Arc<Puzzle>, Vec<Cell>)>,
    rates: Option<Job<Option<RateChange>>>,
}

impl ReviewPanel {
    /// Compares the document with this file from now on, in place of its saved one.
    pub(crate) fn compare_with(&mut self, path: PathBuf, document: &Document) {
        let level = storage::load_version(&path, document.path().unwrap_or(&path));
        self.other = Some((path, level));
    }

    /// Draws the tab, and returns the board and the cell of the change that was clicked.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        batch: Option<Batch>,
        cx: &mut UiContext,
    ) -> Option<(usize, Cell)> {
        let earlier = self.other.as_ref().map_or(document.saved(), |(_, level)| level.as_ref().ok());
        let key = ComparisonKey { level: document.revision(), game_config: cx.textures.config.key(), batch };
        self.comparison.take_if(|known| known.key != key || Some(&known.earlier) != earlier);
        if let Some(earlier) = earlier.filter(|_| self.comparison.is_none()) {
            self.comparison = Some(Comparison::new(earlier, document.puzzle(), key, cx));
        }
        ui.horizontal(|ui| self.bar_ui(ui, cx));
        let note = match (&self.comparison, &self.other) {
            (Some(comparison), _) if !comparison.difference.is_empty() => {
                self.is_shown = true;
                return comparison.list_ui(ui);
            }
            (Some(_), None) => RichText::new("Nothing has changed since the level was saved.").weak(),
            (Some(_), Some(_)) => RichText::new("The two are the same.").weak(),
            (None, Some((_, Err(cause)))) => {
                RichText::new(cause.to_string()).monospace().color(colors(ui).bad)
            }
            (None, _) => RichText::new("This level has no file yet. Choose one to compare it with.").weak(),
        };
        ui.centered_and_justified(|ui| ui.label(note));
        None
    }

    fn bar_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let name = self.other.as_ref().map(|(path, _)| name_of_file(path));
        if ui
            .selectable_label(name.is_none(), "Saved file")
            .on_hover_text("Compare with the saved file")
            .clicked()
        {
            self.other = None;
            ui.ctx().request_repaint();
        }
        let title: String = name.as_deref().unwrap_or("Another file…").chars().take(28).collect();
        cx.control_ui(ui, Command::ReviewAgainstFile, |ui| ui.selectable_label(name.is_some(), title));
        if let Some(job) = self.comparison.as_mut().and_then(|comparison| comparison.rates.as_mut()) {
            job.poll();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| rates_ui(ui, job));
        }
    }

    /// Returns the earlier version of a board and its cells that differ, if the tab was drawn in this frame.
    pub(crate) fn take_marks(&mut self, board: usize) -> Option<(Arc<Puzzle>, Vec<Cell>)> {
        let comparison = self.comparison.as_ref().filter(|_| std::mem::take(&mut self.is_shown))?;
        comparison.marked.get(board).cloned()
    }
}

impl Comparison {
    fn new(earlier: &Puzzle, later: &Puzzle, key: ComparisonKey, cx: &UiContext) -> Self {
        let difference = LevelDiff::between(earlier, later, cx.textures.config.game());
        let levels = earlier.match3().zip(later.match3()).filter(|_| !difference.is_empty());
        let changed_on =
            |board| difference.cells.iter().filter(move |it| it.board == board).map(|it| it.part);
        let marks_on = |(board, (old, new)): (usize, (Level, Level))| {
            // The list has tracks and regions as fields, and not cell by cell.
            let differs = |&cell: &Cell| {
                old.has_cell(cell) && tracks_and_colors(&old, cell) != tracks_and_colors(&new, cell)
            };
            let cells: BTreeSet<Cell> = changed_on(board).chain(new.cells().filter(differs)).collect();
            (Arc::new(Puzzle::Match3(old)), Vec::from_iter(cells))
        };
        let marked = match levels {
            Some((old, new)) => old.boards().zip(new.boards()).enumerate().map(marks_on).collect(),
            None => vec![(Arc::new(earlier.clone()), changed_on(0).collect())],
        };
        let measure = |((old, new), batch): ((&_, &_), Batch)| {
            spawn_rate_change(Clone::clone(old), Clone::clone(new), batch, key.level, &cx.wake)
        };
        let rates = levels.zip(key.batch.clone()).map(measure);
        Self { earlier: earlier.clone(), key, difference, marked, rates }
    }

    fn list_ui(&self, ui: &mut Ui) -> Option<(usize, Cell)> {
        let mut clicked = None;
        let LevelDiff { fields, cells, .. } = &self.difference;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            CHANGE_HEIGHT,
            fields.len() + cells.len(),
            |ui, rows| {
                for row in rows {
                    if let Some(field) = fields.get(row) {
                        change_ui(ui, &field.part, 130.0, &field.old, &field.new);
                    } else if let Some(cell) = cells.get(row - fields.len())
                        && change_ui(ui, &self.difference.cell_label(cell), 130.0, &cell.old, &cell.new)
                            .clicked()
                    {
                        clicked = Some((cell.board, cell.part));
                    }
                }
            },
        );
        clicked
    }
}

/// Returns where a conveyor and a route lead from a cell, and the colours of the cell's region.
fn tracks_and_colors(level: &Level, cell: Cell) -> (Option<Cell>, Option<Cell>, Option<Weights>) {
    let region = level.regions.iter().find(|region| region.cells.contains(&cell));
    (next_on_conveyor(level, cell), next_on_route(level, cell), region.map(|region| region.colors))
}

fn rates_ui(ui: &mut Ui, job: &Job<Option<RateChange>>) {
    let Some(&Some(rates @ RateChange { old, new, change, is_approximate, .. })) = job.value() else {
        return match job.status() {
            JobStatus::Failed(cause) => _ = ui.colored_label(colors(ui).bad, cause),
            _ => _ = ui.weak("Playing both…"),
        };
    };
    let verdict = rates.verdict();
    let [old, new] = [old, new].map(|estimate| Rate::from(estimate).marked(is_approximate));
    let [points, low, high] = [change.difference, change.interval.0, change.interval.1].map(|it| it * 100.0);
    let text = format!("Win rate {old} to {new}, {verdict}: {points:+.1} points ({low:+.1} to {high:+.1})");
    let color = if change.is_significant() { colors(ui).accent } else { colors(ui).weak };
    ui.add(Label::new(RichText::new(text).color(color)).truncate()).on_hover_text(format!(
        "The inspector's bot played both versions on the same {} seeds. The change is clear only when its 95% interval leaves out zero.",
        thousands(change.pairs)
    ));
}
