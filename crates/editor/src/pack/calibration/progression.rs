//! The attempts that weak, middling and strong players need for each level, and where they stall.

use cluefall_project::format::{attempts, capitalized, stall};
use cluefall_session::open_pack::{LevelKey, OpenPack};
use cluefall_sim::match3::{PlayerTier, Progression};
use egui::{CursorIcon, Label, Rect, RichText, Shape, Ui};
use egui_plot::PlotPoint;

use crate::style::theme::colors;
use crate::widgets::page::{legend_ui, scroll_ui};
use crate::widgets::plot::plot_in;
use crate::widgets::{empty_ui, number_field};

/// The plot ends at the attempts that this share of the levels stay under, so that one wall does not flatten the rest.
const SHOWN_SHARE: f64 = 0.9;

pub(super) struct ProgressionView {
    stall_attempts: u32,
}

impl Default for ProgressionView {
    fn default() -> Self {
        Self { stall_attempts: Progression::STALL_ATTEMPTS }
    }
}

impl ProgressionView {
    /// Returns the level that was clicked. `has_draft` says that the page shows a fit that is not in use.
    pub(super) fn ui(
        &mut self,
        [mut plot, mut side]: [Ui; 2],
        pack: &OpenPack,
        has_draft: bool,
    ) -> Option<LevelKey> {
        let Some(progression) = pack.progression(self.stall_attempts).filter(|_| !has_draft) else {
            let text = match pack.pack().calibration() {
                Some(_) if !has_draft => {
                    "The attempts that weak and strong players need come from a calibration that is in use,\nand whose results named their players."
                }
                _ => "Save the calibration to see the attempts that weak and strong players need.",
            };
            empty_ui(&mut plot, text);
            return None;
        };
        let place = plot_ui(&mut plot, pack, &progression).or(self.stalls_ui(&mut side, pack, &progression));
        Some(pack.row(place?)?.key)
    }

    fn stalls_ui(&mut self, ui: &mut Ui, pack: &OpenPack, progression: &Progression) -> Option<usize> {
        ui.horizontal(|ui| {
            let hard = format!(
                "A level is hard for a player who needs {} attempts or more.",
                Progression::HARD_ATTEMPTS
            );
            ui.strong("Hard levels in a row that take").on_hover_text(hard);
            ui.add(number_field(&mut self.stall_attempts, 1..=9999).suffix(" attempts"))
                .accessible_name("Attempts of a stall");
        });
        let mut clicked = None;
        scroll_ui(ui, |ui| {
            for found in &progression.stalls {
                if ui.link(capitalized(&stall(found))).clicked() {
                    clicked = Some(found.levels.start);
                }
            }
            if pack.rows().any(|row| row.is_pending) {
                ui.weak("Some levels are still being measured.");
            } else if progression.stalls.is_empty() {
                ui.weak("There are none, so no player should stall.");
            }
        });
        clicked
    }
}

/// Returns the place of the level that was clicked.
fn plot_ui(ui: &mut Ui, pack: &OpenPack, progression: &Progression) -> Option<usize> {
    let colors = colors(ui);
    let inks = [colors.bad, colors.accent, colors.good];
    ui.horizontal(|ui| {
        ui.add(Label::new(RichText::new("Attempts to pass each level").weak()).truncate())
            .on_hover_text("A weak player is better than one in ten, and a strong one than nine in ten.");
        ui.add_space(12.0);
        let names = PlayerTier::ALL.map(|tier| tier.to_string());
        legend_ui(ui, &[0, 1, 2].map(|tier| (inks[tier], names[tier].as_str())));
    });
    let count = progression.attempts.len();
    let mut weak: Vec<f64> = progression.attempts.iter().flatten().map(|tiers| tiers[0]).collect();
    weak.sort_by(f64::total_cmp);
    let usual = weak.get((weak.len() as f64 * SHOWN_SHARE) as usize).copied().unwrap_or(0.0);
    let top = (1.5 * usual).clamp(8.0, 60.0);
    let shown = plot_in(ui, "attempts", (0.5, count as f64 + 0.5), top, "").show(ui, |_| {});
    let at = |place: f64, height: f64| {
        shown.transform.position_from_point(&PlotPoint::new(place + 1.0, height.min(1.1 * top)))
    };
    let painter = ui.painter();
    for found in &progression.stalls {
        let corners =
            [at(found.levels.start as f64 - 0.5, 0.0), at(found.levels.end as f64 - 0.5, f64::INFINITY)];
        painter.rect_filled(Rect::from_points(&corners), 2, colors.bad.gamma_multiply(0.1));
    }
    for (tier, ink) in inks.into_iter().enumerate() {
        let levels = progression.attempts.iter().enumerate();
        let points: Vec<_> =
            levels.filter_map(|(place, tiers)| Some(at(place as f64, (*tiers)?[tier]))).collect();
        points.iter().filter(|_| count <= 200).for_each(|&point| _ = painter.circle_filled(point, 2.5, ink));
        painter.add(Shape::line(points, (1.5, ink)));
    }
    let pointed = shown.transform.value_from_position(shown.response.hover_pos()?).x.round() as usize;
    let place = pointed.checked_sub(1)?;
    let [weak, middling, strong] = (*progression.attempts.get(place)?)?.map(attempts);
    painter.line_segment([at(place as f64, 0.0), at(place as f64, f64::INFINITY)], (1.0, colors.weak));
    let text = format!(
        "{pointed}. {}\nWeak {weak}, middling {middling}, strong {strong}",
        pack.row(place)?.entry.title()
    );
    let response =
        shown.response.clone().on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(text);
    response.clicked().then_some(place)
}
