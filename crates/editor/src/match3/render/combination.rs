//! Animates touching specials as they come together, before their blast.

use cluefall_core::Cell;
use cluefall_core::match3::{Frame, Phase, Position};
use cluefall_session::match3::{played_cells, tapped_combination};
use cluefall_session::playback::ShownFrame;
use egui::emath::easing::{back_in, cubic_out};
use egui::{Color32, Stroke};

use super::board::BoardPainter;
use super::effects::FIRE;

/// The specials that a tap combines.
pub(super) struct Combination {
    /// The cell that the two fire from.
    center: Cell,
    /// Every special that the tap plays.
    pub played: Vec<Cell>,
    /// Those that go to the centre, since they fire from no cell of their own.
    pub absorbed: Vec<Cell>,
}

impl Combination {
    /// The combination whose `Blast` or `Clear` frame is shown.
    pub(super) fn of(shown: &ShownFrame<Frame>) -> Option<Self> {
        let (blast, clear) = match shown.current().phase {
            Phase::Blast => (shown.current(), shown.frames.get(shown.index + 1)?),
            Phase::Clear => (shown.previous(), shown.current()),
            _ => return None,
        };
        let center = tapped_combination(blast)?.actor.cell;
        let played = played_cells(clear);
        let fires = |cell: Cell| blast.blasts.iter().any(|it| it.actor.cell == cell);
        let absorbed = played.iter().copied().filter(|&cell| !fires(cell)).collect();
        Some(Self { center, played, absorbed })
    }

    /// Paints the played specials of the position before the tap, `t` of the way through their meeting.
    pub(super) fn paint(&self, board: &mut BoardPainter, before: &Position, t: f32) {
        let view = board.view;
        let center = view.center(self.center);
        let place = |cell: Cell| {
            view.center(cell).lerp(center, if self.absorbed.contains(&cell) { back_in(t) } else { 0.0 })
        };
        let glow = FIRE.lerp_to_gamma(Color32::WHITE, t).gamma_multiply(0.7);
        view.painter.circle_filled(center, view.cell * 0.85 * cubic_out(t), glow);
        for &cell in &self.played {
            view.painter.line_segment([place(cell), center], Stroke::new(view.cell * 0.3, glow));
        }
        for &cell in &self.played {
            board.thing(before.tiles[cell].thing, place(cell), 1.0 + 0.35 * cubic_out(t));
        }
    }
}
