//! The dock's Pack curve tab: the difficulty plot, and the current level's band.

use cluefall_project::measure::BandStatus;
use cluefall_session::document::DocumentId;
use cluefall_session::open_pack::{LevelSummary, OpenPack, PackBalance};
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui, UiBuilder};

use super::band;
use super::labels::{color_of, colored_verdict, levels};
use super::plot::{CurvePlot, PlotAction};
use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::widgets::format::{capitalized, thousands};
use crate::widgets::note_ui;

const SIDE_WIDTH: f32 = 200.0;

#[derive(Default)]
pub(super) struct CurvePanel {
    plot: CurvePlot,
}

impl CurvePanel {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        pack: &mut OpenPack,
        balance: &mut PackBalance,
        current_id: DocumentId,
        cx: &mut UiContext,
    ) {
        let room = ui.available_rect_before_wrap();
        let (left, right) = room.split_left_right_at_x(room.right() - SIDE_WIDTH);
        let current = pack.row_of(current_id);
        let mut main =
            ui.new_child(UiBuilder::new().id_salt("curve").max_rect(left.with_max_x(left.right() - 18.0)));
        main.shrink_clip_rect(left);
        summary_ui(&mut main, pack, !cx.results.is_empty(), balance.is_on);
        let mut dragged = None;
        match self.plot.ui(&mut main, pack, balance, current.map(|row| row.index), &cx.results) {
            Some(PlotAction::Show(key)) => cx.commands.push(Command::Pack(PackCommand::Show(key))),
            Some(PlotAction::SetBand(key, band)) => dragged = Some((key, band)),
            None => {}
        }
        let mut side = ui.new_child(UiBuilder::new().id_salt("band").max_rect(right));
        let changed =
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut side, |ui| {
                cx.button_ui(ui, Command::Pack(PackCommand::SetCurve));
                cx.button_ui(ui, Command::Pack(PackCommand::FitLimits));
                ui.separator();
                let changed = match current {
                    Some(row) => {
                        ui.push_id(row.key, |ui| level_ui(ui, &row)).inner.map(|band| (row.key, band))
                    }
                    None => {
                        ui.weak("The current level is not in the pack, so it has no band.");
                        None
                    }
                };
                ui.separator();
                super::balance::switch_ui(ui, balance);
                let method = format!("Measured by {}", pack.pack().measure_settings());
                cx.control_ui(ui, Command::Pack(PackCommand::Settings), |ui| {
                    ui.link(RichText::new(method).small())
                });
                changed
            });
        if let Some(band) = changed.inner.or(dragged) {
            pack.set_bands([band]);
            ui.ctx().request_repaint();
        }
    }
}

fn level_ui(ui: &mut Ui, row: &LevelSummary<'_>) -> Option<cluefall_project::measure::Band> {
    ui.add(
        Label::new(RichText::new(format!("{}. {}", row.index + 1, row.entry.title())).strong()).truncate(),
    );
    let verdict = ui.label(colored_verdict(ui, row));
    if let Some(problem) = row.difficulty.and_then(|difficulty| row.entry.band.problem(difficulty)) {
        verdict.on_hover_text(format!("{}.\n{}.", capitalized(&problem.message), capitalized(&problem.help)));
    }
    band::ui(ui, row)
}

/// Draws the number of levels with each band status, which is also the plot's legend.
fn summary_ui(ui: &mut Ui, pack: &OpenPack, has_results: bool, has_bots: bool) {
    let kinds = [
        (BandStatus::Inside, "in band"),
        (BandStatus::Borderline, "borderline"),
        (BandStatus::TooHard, "outside"),
        (BandStatus::Unbanded, "with no band"),
    ];
    let mut counts = [0; 4];
    let mut pending = 0;
    for row in pack.rows() {
        let status = row.band_status().map(|it| if it.is_failure() { BandStatus::TooHard } else { it });
        kinds
            .iter()
            .zip(&mut counts)
            .for_each(|((kind, _), count)| *count += u64::from(status == Some(*kind)));
        pending += usize::from(row.is_pending);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.add_space(4.0);
        for ((status, label), count) in kinds.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            let text = RichText::new(format!("{} {label}", thousands(count)));
            ui.label(text.small().color(color_of(ui, Some(status))));
        }
        let rest =
            if pending > 0 { format!("{} to measure", levels(pending)) } else { "All measured".into() };
        note_ui(ui, rest);
        let discs = if has_results { "Ring: people   Disc: bot" } else { "Disc: win rate" };
        let marks = if has_bots { "Dashes: strong and weak bot" } else { "Diamond: grade" };
        let key = RichText::new(format!("{discs}   {marks}   Bar: band")).small().weak();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(key).truncate()));
    });
}
