//! The predicted win rate of each fitted level against the players', and the largest misses.

use cluefall_core::match3::{Calibration, FittedLevel};
use cluefall_project::format::counted;
use cluefall_project::ids::Revision;
use cluefall_project::storage::CalibrationFile;
use cluefall_session::open_pack::{LevelKey, OpenPack};
use egui::{Align, CursorIcon, Label, Layout, RichText, ScrollArea, Ui, vec2};
use egui_plot::PlotPoint;

use crate::pack::labels::whole_percent;
use crate::style::theme::colors;
use crate::widgets::page::figure_ui;
use crate::widgets::plot::percent_plot;
use crate::widgets::{empty_ui, note_ui};

/// A click this near to a dot opens its level.
const REACH: f32 = 12.0;
const ROW_HEIGHT: f32 = 20.0;

/// The fitted levels, largest miss first, each with that level of the pack.
#[derive(Default)]
pub(super) struct AccuracyView {
    listed_for: Option<(CalibrationFile, Revision)>,
    levels: Vec<(FittedLevel, Option<LevelKey>)>,
}

impl AccuracyView {
    /// Returns the level that was clicked.
    pub(super) fn ui(
        &mut self,
        [mut plot, mut side]: [Ui; 2],
        pack: &OpenPack,
        file: &CalibrationFile,
    ) -> Option<LevelKey> {
        if self
            .listed_for
            .as_ref()
            .is_none_or(|(known, revision)| known != file || *revision != pack.revision())
        {
            self.listed_for = Some((file.clone(), pack.revision()));
            self.levels = file.calibration.fitted.iter().cloned().zip(pack.fitted_levels(file)).collect();
            let miss = |level: &FittedLevel| (level.predicted - level.players()).abs();
            self.levels.sort_by(|(a, _), (b, _)| {
                b.is_outlier().cmp(&a.is_outlier()).then(miss(b).total_cmp(&miss(a)))
            });
        }
        side.spacing_mut().item_spacing.y = 2.0;
        figures_ui(&mut side, &file.calibration);
        if self.levels.is_empty() {
            empty_ui(&mut plot, "This calibration does not list its levels. Fit it again to see them here.");
            return None;
        }
        side.separator();
        self.plot_ui(&mut plot, pack).or(self.list_ui(&mut side, pack))
    }

    fn plot_ui(&self, ui: &mut Ui, pack: &OpenPack) -> Option<LevelKey> {
        let title = "The players' win rate (up) against the one predicted without that level (across)";
        ui.add(Label::new(RichText::new(title).weak()).truncate());
        let colors = colors(ui);
        let shown = percent_plot(ui, "predictions").show(ui, |_| {});
        let at = |x: f64, y: f64| shown.transform.position_from_point(&PlotPoint::new(100.0 * x, 100.0 * y));
        let painter = ui.painter();
        painter.line_segment([at(0.0, 0.0), at(1.0, 1.0)], (1.0, colors.weak));
        let dot = |level: &FittedLevel| at(level.predicted, level.players());
        for (level, _) in self.levels.iter().rev() {
            let color = if level.is_outlier() { colors.bad } else { colors.accent };
            let bar = [level.interval.0, level.interval.1].map(|end| at(level.predicted, end));
            painter.line_segment(bar, (2.0, color.gamma_multiply(0.25)));
            painter.circle(dot(level), 4.5, color, (1.0, colors.panel));
        }
        let pointer = shown.response.hover_pos()?;
        let near = self.levels.iter().filter(|(level, _)| dot(level).distance(pointer) < REACH);
        let (level, key) =
            near.min_by(|a, b| dot(&a.0).distance(pointer).total_cmp(&dot(&b.0).distance(pointer)))?;
        painter.circle_stroke(dot(level), 7.5, (1.5, colors.text));
        let [low, high] = [level.interval.0, level.interval.1].map(whole_percent);
        let text = format!(
            "{}\nPlayers won {} of {}\nPredicted {}, likely {low} to {high}",
            title_of(level, *key, pack),
            whole_percent(level.players()),
            counted(level.attempts as usize, "attempt"),
            whole_percent(level.predicted),
        );
        let response =
            shown.response.clone().on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(text);
        key.filter(|_| response.clicked())
    }

    fn list_ui(&self, ui: &mut Ui, pack: &OpenPack) -> Option<LevelKey> {
        let outliers = self.levels.iter().filter(|(level, _)| level.is_outlier()).count();
        let among = if outliers == 0 { "no outlier".into() } else { counted(outliers, "outlier") };
        ui.strong(format!("The largest misses, with {among}")).on_hover_text(
            "On an outlier, in red, the players' win rate is outside the interval. Click a level to open it.",
        );
        let mut clicked = None;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            ROW_HEIGHT,
            self.levels.len(),
            |ui, rows| {
                for (level, key) in &self.levels[rows] {
                    let size = vec2(ui.available_width() - 12.0, ROW_HEIGHT);
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        let rates = format!(
                            "won {}, predicted {}",
                            whole_percent(level.players()),
                            whole_percent(level.predicted)
                        );
                        ui.colored_label(
                            if level.is_outlier() { colors(ui).bad } else { colors(ui).weak },
                            rates,
                        );
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                            if ui
                                .add_enabled(key.is_some(), egui::Link::new(title_of(level, *key, pack)))
                                .clicked()
                            {
                                clicked = *key;
                            }
                        });
                    });
                }
            },
        );
        clicked
    }
}

fn title_of(level: &FittedLevel, key: Option<LevelKey>, pack: &OpenPack) -> String {
    let row = key.and_then(|key| pack.row(pack.index_of(key)?));
    row.map_or_else(|| level.file.clone(), |row| format!("{}. {}", row.index + 1, row.entry.title()))
}

fn figures_ui(ui: &mut Ui, calibration: &Calibration) {
    let Calibration { bot, skill, levels, error, regression, fitted, .. } = calibration;
    let error = format!("{:.1} points", 100.0 * error);
    figure_ui(
        ui,
        "Mean error",
        &error,
        "How far the prediction was from the players, on levels left out of the fit.",
    );
    figure_ui(ui, "Levels fitted", &levels.to_string(), "The levels that have players' results.");
    if !fitted.is_empty() {
        let inside = fitted.iter().filter(|level| !level.is_outlier()).count();
        let coverage = whole_percent(inside as f64 / fitted.len() as f64);
        figure_ui(
            ui,
            "Within the 95% interval",
            &coverage,
            "The share of the levels on which the interval holds the players' win rate.",
        );
    }
    let like = format!("{bot} at skill {skill}");
    figure_ui(ui, "Plays most like them", &like, "This bot gives every figure but the win rate.");
    let mut inputs: Vec<_> = regression.bots.iter().map(|term| term.bot.to_string()).collect();
    inputs.extend(regression.bots.iter().any(|term| term.best_runs > 0.0).then(|| "best runs".into()));
    inputs.extend(
        regression.mechanics.iter().flatten().any(|(_, &weight)| weight != 0.0).then(|| "mechanics".into()),
    );
    figure_ui(ui, "Predicted from", &inputs.join(", "), "What the model with the least error predicts from.");
    note_ui(ui, "The method has been tested only on synthetic players, so judge it by its error here.");
}
