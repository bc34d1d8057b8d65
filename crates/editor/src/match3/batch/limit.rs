//! The Limit curve page: the win rate at every limit, and two ways to set the limit from it.

use cluefall_core::match3::Limit;
use cluefall_project::measure::limit_for_win_rate;
use cluefall_session::document::Document;
use cluefall_sim::BatchReport;
use egui::{Button, CursorIcon, Role, Ui, WidgetInfo};
use egui_plot::{FilledArea, Line, PlotPoint};

use super::format::{self, Rate, unit};
use super::plots::marker;
use super::target_field::TargetField;
use crate::match3::form::edit_as_own_step;
use crate::style::theme::colors;
use crate::widgets::format::capitalized;
use crate::widgets::note_ui;
use crate::widgets::page::{columns, figure_ui, scroll_ui};
use crate::widgets::plot::plot;

const MOST_POINTS: usize = 400;

const CURVE: &str = "The bot does not know the limit, so one batch, played on to twice the limit, gives the win rate \
                     at every limit. The band is the 95% interval.";

#[derive(Default)]
pub(super) struct LimitPage {
    target: TargetField,
    /// The limit being dragged. The level changes only on release, so that the curve stays still.
    dragged: Option<u32>,
}

impl LimitPage {
    /// `usual_target` is the win rate to aim for until the designer types another.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        report: &BatchReport,
        usual_target: f64,
        document: &mut Document,
    ) {
        let unit = unit(report.limit);
        let (mut main, mut side) =
            columns(ui, &format!("Win rate by the limit in {unit}: drag to set it"), CURVE);
        let mut chosen = self.curve_ui(&mut main, report);
        scroll_ui(&mut side, |ui| {
            let limit = self.dragged.unwrap_or(report.limit.amount());
            let estimate = report.estimate_at(limit);
            let attempts = format::attempts(estimate.rate);
            figure_ui(ui, &capitalized(unit), &limit.to_string(), "The limit that these figures are for.");
            let rate = Rate::from(estimate);
            figure_ui(
                ui,
                "Win rate",
                &rate.to_string(),
                "The share of games that are won within this limit.",
            );
            let range = rate.range();
            figure_ui(ui, "95% interval", &range, "Where the true win rate very likely lies.");
            figure_ui(ui, "Attempts a win", &attempts, "How many tries a win takes, on average.");
            ui.separator();
            chosen = self.target_ui(ui, report, usual_target).or(chosen);
        });
        if let Some(amount) = chosen {
            edit_as_own_step(document, "set limit", |level| level.limit = level.limit.with_amount(amount));
        }
    }

    fn curve_ui(&mut self, ui: &mut Ui, report: &BatchReport) -> Option<u32> {
        let colors = colors(ui);
        let horizon = f64::from(report.horizon);
        let sampled = (0..=report.horizon).step_by((report.horizon as usize + 1).div_ceil(MOST_POINTS));
        let estimates: Vec<_> = sampled.map(|limit| (limit, report.estimate_at(limit))).collect();
        let points = || estimates.iter().copied();
        let limits: Vec<_> = points().map(|(limit, _)| f64::from(limit)).collect();
        let (lows, highs): (Vec<_>, Vec<_>) = points()
            .map(|(_, estimate)| estimate.interval())
            .map(|(low, high)| (low * 100.0, high * 100.0))
            .unzip();
        let band = FilledArea::new("", &limits, &lows, &highs).fill_color(colors.accent.gamma_multiply(0.25));
        let line: Vec<_> =
            points().map(|(limit, estimate)| [f64::from(limit), estimate.rate * 100.0]).collect();
        let shown = plot(ui, "limit", (0.0, horizon * 1.02), 100.0).show(ui, |plot| {
            plot.add(band.allow_hover(false));
            plot.line(Line::new("", line).color(colors.accent).width(2.0).allow_hover(false));
        });
        let response = shown.response.clone().on_hover_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, ui.is_enabled(), "Win rate by limit"));
        let limit_at = |pos| {
            let limit = shown.transform.value_from_position(pos).x.round() as u32;
            limit.min(report.horizon).clamp(1, Limit::MAX)
        };
        let pointed = response.interact_pointer_pos().map(limit_at);
        self.dragged = pointed.filter(|_| response.dragged());
        let rate_at = |limit: u32| report.estimate_at(limit).rate;
        let describe =
            |limit: u32| format!("{limit} {}: {}", unit(report.limit), Rate::from(report.estimate_at(limit)));
        let dot = |limit: u32, radius, color| {
            let center = shown.transform.position_from_point(&PlotPoint::new(limit, rate_at(limit) * 100.0));
            ui.painter().circle(center, radius, color, (1.5, colors.panel));
        };
        let limit = self.dragged.unwrap_or(report.limit.amount());
        marker(ui, &shown, limit.into(), &describe(limit), colors.text);
        dot(limit, 6.0, colors.text);
        if let Some(hovered) = response.hover_pos().map(limit_at).filter(|_| self.dragged.is_none()) {
            dot(hovered, 5.0, colors.accent);
            response.clone().on_hover_text_at_pointer(describe(hovered));
        }
        // A double click on the tab opens the dock, and its second half lands here.
        pointed.filter(|_| response.drag_stopped() || (response.clicked() && !response.double_clicked()))
    }

    fn target_ui(&mut self, ui: &mut Ui, report: &BatchReport, usual_target: f64) -> Option<u32> {
        ui.horizontal(|ui| {
            ui.weak("Aim for a win rate of");
            self.target.ui(ui, usual_target).accessible_name("Target win rate");
        });
        let unit = unit(report.limit);
        let (limit, action, note) = match limit_for_win_rate(report, self.target.value(usual_target)) {
            Some(fit) => {
                let limit = fit.limit.amount();
                let note = format!("That comes nearest, at {}.", fit.win_rate.rate());
                (limit, format!("Set the limit to {limit} {unit}"), note)
            }
            None => {
                let limit = report.horizon.clamp(1, Limit::MAX);
                let best = Rate::from(report.estimate_at(limit));
                let note = format!("No limit up to {limit} reaches that. The curve ends at {best}.");
                (limit, format!("Try {limit} {unit}, to see further"), note)
            }
        };
        let is_clicked = ui.add_enabled(limit != report.limit.amount(), Button::new(action)).clicked();
        note_ui(ui, note);
        is_clicked.then_some(limit)
    }
}
