//! Small controls that several panels share.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Button, Color32, DragValue, Label, Painter, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind,
    TextEdit, Ui, Vec2, WidgetInfo,
};
use lucide_icons::Icon;

use crate::theme::{self, RADIUS, colors};

pub(crate) const DIALOG_WIDTH: f32 = 520.0;

/// A question in the middle of the window, which must be answered before work goes on.
pub(crate) fn dialog<R>(
    ctx: &egui::Context,
    id: impl std::hash::Hash + std::fmt::Debug,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> egui::ModalResponse<R> {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18).corner_radius(10);
    egui::Modal::new(egui::Id::unique(id)).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 10.0;
        contents(ui)
    })
}

pub(crate) fn section_ui(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(0.8).weak());
}

/// A button that shows only an icon, and tells its name to a screen reader.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, name: &str, selected: bool) -> Response {
    let button = Button::new(theme::icon(icon)).selected(selected).frame_when_inactive(selected);
    ui.add(button).accessible_name(name)
}

/// A figure that a screen reader reads out with its meaning.
pub(crate) fn figure(ui: &mut Ui, text: RichText, meaning: String) -> Response {
    let response = ui.label(text);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &meaning));
    response
}

/// A selectable background for the caller to paint on.
pub(crate) fn card(ui: &mut Ui, size: Vec2, name: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    let colors = colors(ui);
    if selected {
        ui.painter().rect(rect, RADIUS, colors.tint, Stroke::new(1.5, colors.accent), StrokeKind::Inside);
    } else if response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, colors.hover);
    }
    response
}

/// A number to drag or type. A value from a file that lies outside the range is left as it is.
pub(crate) fn number<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false).speed(0.1)
}

/// The colours of a heat map, from cold to hot.
pub(crate) fn ramp_ui(ui: &mut Ui, width: f32) {
    const STEPS: u8 = 48;
    let (bar, _) = ui.allocate_exact_size(Vec2::new(width, 12.0), Sense::hover());
    for step in (0..STEPS).map(f32::from) {
        let rest = bar.with_min_x(bar.left() + width * step / f32::from(STEPS));
        ui.painter().rect_filled(rest, 0, theme::ramp(step / f32::from(STEPS - 1)));
    }
}

/// How a game ended, at the foot of the board, where it hides little.
pub(crate) fn outcome_ui(ui: &mut Ui, board: &Painter, title: &str, color: Color32) {
    let center = board.clip_rect().center_bottom() - Vec2::new(0.0, 20.0);
    let rect = Rect::from_center_size(center, Vec2::new(200.0, 28.0));
    board.rect(rect, 14, colors(ui).panel, Stroke::new(1.5, color), StrokeKind::Inside);
    ui.place(rect, Label::new(RichText::new(title).color(color)));
}

pub(crate) const CHANGE_HEIGHT: f32 = 22.0;

/// A row that says what a part was and what it becomes. The part's name takes up `width`.
pub(crate) fn change_ui(ui: &mut Ui, part: &str, width: f32, old: &str, new: &str) -> Response {
    let [old, new] =
        [old, new].map(|text| if text.is_empty() { "none".into() } else { text.replace('\n', " ") });
    let name = format!("{part}: {old} becomes {new}");
    let row = card(ui, Vec2::new(ui.available_width(), CHANGE_HEIGHT), &name, false);
    let (left, right) = row.rect.shrink2(Vec2::new(8.0, 0.0)).split_left_right_at_x(row.rect.left() + width);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let label = |text: RichText| Label::new(text).truncate().show_tooltip_when_elided(false);
    ui.new_child(egui::UiBuilder::new().max_rect(left).layout(layout)).add(label(part.into()));
    let mut line = ui.new_child(egui::UiBuilder::new().max_rect(right).layout(layout));
    line.scope(|ui| {
        ui.set_max_width(right.width() / 2.0 - 16.0);
        ui.add(label(RichText::new(old).weak()));
    });
    line.label(theme::icon(Icon::ArrowRight).size(12.0).weak());
    line.add(label(new.into()));
    row.on_hover_text(name)
}

/// A field that takes the place of a label until the focus leaves it.
pub(crate) struct Typing {
    text: String,
    wants_focus: bool,
}

impl Typing {
    pub(crate) fn new(text: String) -> Self {
        Self { text, wants_focus: true }
    }

    /// Once it has ended, gives the text, unless it was called off.
    pub(crate) fn ui(&mut self, ui: &mut Ui, name: &str) -> Option<Option<String>> {
        let mut field = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).margin(4).show(ui);
        let response = field.response.response.clone().accessible_name(name);
        if std::mem::take(&mut self.wants_focus) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), response.id);
            response.request_focus();
            return None;
        }
        (!response.has_focus()).then(|| {
            ui.ctx().request_repaint();
            (!ui.input(|input| input.key_pressed(egui::Key::Escape))).then(|| self.text.trim().into())
        })
    }
}
