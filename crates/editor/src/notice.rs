//! A passing message over the board, which stops nothing.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Order, Stroke};

use crate::theme;

const SECONDS_SHOWN: f64 = 5.0;

/// The text, and the time when it goes.
#[derive(Default)]
pub(crate) struct Notice(Option<(String, f64)>);

impl Notice {
    /// Shows `news`, or else what is left of the last message.
    pub(crate) fn ui(&mut self, ctx: &Context, news: Option<String>) {
        let now = ctx.input(|input| input.time);
        self.0 = news.map(|text| (text, now + SECONDS_SHOWN)).or(self.0.take()).filter(|(_, end)| now < *end);
        let Some((text, end)) = &self.0 else { return };
        ctx.request_repaint_after(Duration::from_secs_f64(end - now));
        let area = Area::new(Id::unique("notice")).order(Order::Foreground).interactable(false);
        area.anchor(Align2::CENTER_TOP, [0.0, 48.0]).show(ctx, |ui| {
            let stroke = Stroke::new(1.0, theme::colors(ui).bad);
            Frame::popup(ui.style()).stroke(stroke).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(480.0);
                ui.label(text);
            });
        });
    }
}
