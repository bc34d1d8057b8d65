//! The diagram of a turn's phases, with the current one highlighted.

use cluefall_core::match3::{Frame, Level};
use cluefall_session::match3::phase_diagram;
use cluefall_session::playback::{PhaseBox, TimelineFrame};
use egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::style::theme::colors;

const BOX_HEIGHT: f32 = 20.0;
const GAP: f32 = 13.0;

pub(super) fn ui(ui: &mut Ui, level: &Level, frame: &Frame) {
    let phases = phase_diagram(level, frame);
    let count = |along: fn(&PhaseBox) -> u8| phases.iter().map(along).max().map(|last| f32::from(last) + 1.0);
    let (Some(columns), Some(rows)) = (count(|state| state.position.0), count(|state| state.position.1))
    else {
        return;
    };
    let pitch = vec2((ui.available_width() + GAP) / columns, BOX_HEIGHT + GAP);
    let (room, response) =
        ui.allocate_exact_size(pitch * vec2(columns, rows) - Vec2::splat(GAP), Sense::hover());
    let present = frame.phase_name();
    let colors = colors(ui);
    let painter = ui.painter();
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("The phase is {present}")));
    response.on_hover_text("The phases of a turn. One with nothing to do is passed over.");
    let rect_of = |&PhaseBox { position: (x, y), .. }: &PhaseBox| {
        Rect::from_min_size(room.min + pitch * vec2(x.into(), y.into()), pitch - Vec2::splat(GAP))
    };
    for state in &phases {
        let rect = rect_of(state);
        let is_lit = state.name == present;
        let (fill, ink) = if is_lit { (colors.accent, colors.panel) } else { (colors.control, colors.weak) };
        painter.rect_filled(rect, 5, fill);
        painter.text(rect.center(), Align2::CENTER_CENTER, state.name, FontId::proportional(11.0), ink);
        let stroke = Stroke::new(1.2, if is_lit { colors.accent } else { colors.weak });
        for next in phases.iter().filter(|next| state.next.contains(&next.name)).map(rect_of) {
            let between = rect.center().lerp(next.center(), 0.5);
            let (from, to) = (rect.expand(1.0).clamp(between), next.expand(1.0).clamp(between));
            let way = (to - from).normalized() * 3.0;
            painter.line_segment([from, to], stroke);
            painter.line(vec![to - way + way.rot90(), to, to - way - way.rot90()], stroke);
        }
    }
}
