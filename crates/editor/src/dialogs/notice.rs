//! A non-modal message that shows over the board for a few seconds.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Order, Stroke};

use crate::style::theme;

const SECONDS_SHOWN: f64 = 5.0;

/// The latest message, and when it expires.
#[derive(Default)]
pub(crate) struct Notice {
    text: Option<String>,
    is_error: bool,
    /// The UI time at which it expires, set when it is first drawn.
    end: Option<f64>,
}

impl Notice {
    pub(crate) fn show(&mut self, text: String) {
        *self = Self { text: Some(text), ..Self::default() };
    }

    /// Draws the message until it expires. A new `error` replaces it.
    pub(crate) fn ui(&mut self, ctx: &Context, error: Option<String>) {
        if error.is_some() {
            *self = Self { text: error, is_error: true, end: None };
        }
        let now = ctx.input(|input| input.time);
        let end = *self.end.get_or_insert(now + SECONDS_SHOWN);
        let Some(text) = self.text.as_ref().filter(|_| now < end) else { return };
        ctx.request_repaint_after(Duration::from_secs_f64(end - now));
        let area = Area::new(Id::unique("notice")).order(Order::Foreground).interactable(false);
        // It is below the tool bar, so that the tabs show which board an undo went to.
        area.anchor(Align2::CENTER_TOP, [0.0, 76.0]).show(ctx, |ui| {
            let colors = theme::colors(ui);
            let stroke = Stroke::new(1.0, if self.is_error { colors.bad } else { colors.accent });
            Frame::popup(ui.style()).stroke(stroke).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(480.0);
                ui.label(text);
            });
        });
    }
}
