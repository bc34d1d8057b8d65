//! Animates the change from one board of a level to the next: one slides out, and then the other slides in.

use std::f32::consts::PI;

use cluefall_core::match3::{Frame, Level, Phase};
use cluefall_session::playback::ShownFrame;
use egui::emath::easing::cubic_in;
use egui::{Align2, FontId, Ui, Vec2};

use crate::canvas::GridView;
use crate::style::theme::colors;

/// How far the change has come, while it lasts.
fn progress(shown: &ShownFrame<Frame>) -> Option<f32> {
    (shown.current().phase == Phase::Board && shown.progress < 1.0).then_some(shown.progress)
}

/// The frame whose board is on screen, which is the one before until that has slid out.
pub(crate) fn on_screen<'a>(shown: &ShownFrame<'a, Frame>) -> ShownFrame<'a, Frame> {
    match progress(shown) {
        Some(..0.5) => ShownFrame { index: shown.index.saturating_sub(1), progress: 1.0, ..*shown },
        _ => ShownFrame { ..*shown },
    }
}

/// "Board 2 of 3".
pub(crate) fn title(level: &Level, frame: &Frame) -> String {
    format!("Board {} of {}", frame.position.board + 1, level.board_count())
}

/// Moves and fades a view. Nothing shows halfway, when the grid takes the size of the next board.
pub(crate) fn slide(view: &mut GridView, shown: &ShownFrame<Frame>) {
    let Some(t) = progress(shown) else { return };
    let away = cubic_in(((0.5 - (t - 0.5).abs()) / 0.4).min(1.0));
    let way = if t < 0.5 { -Vec2::X } else { Vec2::X };
    view.rect = view.rect.translate(way * away * view.painter.clip_rect().width() * 0.6);
    view.painter.multiply_opacity(1.0 - away);
}

/// Names the next board, between the two.
pub(crate) fn title_ui(ui: &Ui, view: &GridView, level: &Level, shown: &ShownFrame<Frame>) {
    let Some(t) = progress(shown) else { return };
    let color = colors(ui).text.gamma_multiply((t * PI).sin().powi(4));
    let center = view.painter.clip_rect().center();
    let text = title(level, shown.current());
    ui.painter().text(center, Align2::CENTER_CENTER, text, FontId::proportional(36.0), color);
}
