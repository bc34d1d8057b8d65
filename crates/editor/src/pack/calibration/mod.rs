//! The page that shows how well the pack's calibration predicts its players, and fits a new one.

mod accuracy;
mod fitting;
mod progression;

use cluefall_session::open_pack::OpenPack;
use egui::{CentralPanel, Ui, UiBuilder};

use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::style::theme::{self, colors};
use crate::widgets::empty_ui;
use crate::workspace::DialogStack;
use accuracy::AccuracyView;
use fitting::FitBar;
use progression::ProgressionView;

/// The share of the page's height that the predictions take.
const ACCURACY_SHARE: f32 = 0.58;
/// The width of the column beside each plot.
const SIDE_WIDTH: f32 = 400.0;

#[derive(Default)]
pub(super) struct CalibrationPage {
    bar: FitBar,
    accuracy: AccuracyView,
    progression: ProgressionView,
}

impl CalibrationPage {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        pack: &mut OpenPack,
        dialogs: &mut DialogStack,
        cx: &mut UiContext,
    ) {
        CentralPanel::no_frame().frame(theme::panel_frame(ui)).show(ui, |ui| {
            self.bar.ui(ui, pack, dialogs, cx);
            ui.separator();
            let draft = self.bar.draft();
            let Some(file) = draft.or(pack.pack().calibration()) else {
                let text = "This pack has no calibration, so its win rates are a bot's.\nFit one to a CSV file of your \
                            players' attempts, or to a playtest. It works from about ten levels.";
                return empty_ui(ui, text);
            };
            let room = ui.available_rect_before_wrap();
            let (top, bottom) = room.split_top_bottom_at_fraction(ACCURACY_SHARE);
            ui.painter().hline(room.x_range(), top.bottom(), (1.0, colors(ui).line));
            let mut part = |name, rect: egui::Rect| {
                let rect = rect.shrink2(egui::vec2(4.0, 8.0));
                let (plot, side) = rect.split_left_right_at_x(rect.right() - SIDE_WIDTH.min(rect.width() / 2.0));
                let plot = plot.with_max_x(plot.right() - 24.0);
                [(0, plot), (1, side)].map(|(column, rect)| ui.new_child(UiBuilder::new().id_salt((name, column)).max_rect(rect)))
            };
            let [accuracy, progression] = [part("accuracy", top), part("progression", bottom)];
            let clicked = self.accuracy.ui(accuracy, pack, file);
            let clicked = clicked.or(self.progression.ui(progression, pack, draft.is_some()));
            cx.commands.extend(clicked.map(|key| Command::Pack(PackCommand::Show(key))));
        });
    }
}
