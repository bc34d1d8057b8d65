//! The dialog that gives a run of match-3 levels their bands, along a curve.

use cluefall_project::measure::{Band, Curve, CurveShape};
use cluefall_session::open_pack::{LevelKey, LevelSummary, OpenPack};
use egui::{Rangef, Rect, Sense, Ui, vec2};

use super::band::share_ui;
use super::labels::levels;
use super::scope::{Scope, TITLE_WIDTH};
use crate::dialogs::prompts::confirm_or_cancel_ui;
use crate::style::theme::colors;
use crate::widgets::form::row_ui;
use crate::widgets::number_field;

pub(super) struct SetCurveDialog {
    scope: Scope,
    curve: Curve,
}

impl SetCurveDialog {
    pub(super) fn new(scope: Scope) -> Self {
        Self { scope, curve: Curve::default() }
    }

    fn rows<'a>(&self, pack: &'a OpenPack) -> Vec<LevelSummary<'a>> {
        self.scope.levels().filter_map(|index| pack.row(index)).filter(|row| row.match3().is_some()).collect()
    }

    /// Draws the dialog. Once it is answered, returns whether to set the bands.
    pub(super) fn ui(&mut self, ui: &mut Ui, pack: &OpenPack) -> Option<bool> {
        ui.heading("Set a curve");
        ui.weak("Each match-3 level gets a band of win rates.");
        self.scope.ui(ui);
        fields_ui(ui, &mut self.curve);
        let rows = self.rows(pack);
        preview_ui(ui, &self.curve.bands(rows.len()));
        if let count @ 1.. = rows.iter().filter(|row| row.entry.band.win_rate.is_some()).count() {
            ui.label(format!("This replaces what was set for {}, as one undo step.", levels(count)));
        }
        ui.weak("No level changes until you choose Fit limits to bands.");
        confirm_or_cancel_ui(ui, &format!("Set for {}", levels(rows.len())), !rows.is_empty())
    }

    pub(super) fn bands(&self, pack: &OpenPack) -> Vec<(LevelKey, Band)> {
        let rows = self.rows(pack);
        let bands = self.curve.bands(rows.len()).into_iter();
        rows.iter()
            .zip(bands)
            .map(|(row, it)| (row.key, Band { win_rate: Some(it), ..Band::default() }))
            .collect()
    }
}

pub(super) fn fields_ui(ui: &mut Ui, curve: &mut Curve) {
    use CurveShape::*;
    row_ui(ui, "Shape", TITLE_WIDTH, |ui| {
        for (shape, name) in [(Ramp, "Ramp"), (Sawtooth, "Sawtooth"), (Tiers, "Tiers")] {
            ui.selectable_value(&mut curve.shape, shape, name);
        }
    });
    let share_row_ui = |ui: &mut Ui, title: &str, share: &mut f64| {
        row_ui(ui, title, TITLE_WIDTH, |ui| _ = share_ui(ui, share, &format!("{title}, in percent")));
    };
    let [first, last] = if curve.shape == Tiers {
        ["Easy levels", "Boss, at the end"]
    } else {
        ["First level", "Last level"]
    };
    share_row_ui(ui, first, &mut curve.first);
    if curve.shape != Ramp {
        row_ui(ui, "Hard levels", TITLE_WIDTH, |ui| {
            ui.weak("one in");
            ui.add(number_field(&mut curve.period, 2..=100).speed(0.05)).accessible_name("One hard level in");
            ui.weak("is lower by");
            share_ui(ui, &mut curve.drop, "Hard levels are lower by, in percent");
        });
    }
    share_row_ui(ui, last, &mut curve.last);
    share_row_ui(ui, "Give or take", &mut curve.tolerance);
}

pub(super) fn preview_ui(ui: &mut Ui, bands: &[(f64, f64)]) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
    let colors = colors(ui);
    ui.painter().rect_filled(area, 4, colors.canvas);
    let area = area.shrink(6.0);
    let step = area.width() / bands.len().max(1) as f32;
    let y = |share: f64| area.bottom() - share as f32 * area.height();
    for (index, &(low, high)) in bands.iter().enumerate() {
        let across = Rangef::point(area.left() + (index as f32 + 0.5) * step).expand((step * 0.36).min(12.0));
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(across, y(high) - 0.5..=y(low) + 0.5),
            2,
            colors.accent,
        );
    }
}
