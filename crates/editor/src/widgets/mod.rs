//! Small controls that several panels share.

pub(crate) mod focus;
pub(crate) mod form;
pub(crate) mod format;
pub(crate) mod page;
pub(crate) mod plot;

use std::ops::RangeInclusive;
use std::path::Path;

use cluefall_sim::Bot;
use egui::emath::Numeric;
use egui::style::Widgets;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, Color32, ComboBox, DragValue, IntoAtoms, Label, Layout, Painter, Rect, Response, RichText,
    Role, Sense, Stroke, StrokeKind, TextEdit, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText,
};
use lucide_icons::Icon;

use crate::style::theme::{self, RADIUS, colors};

pub(crate) fn section_ui(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(0.8).weak());
}

/// Draws a small, dim note.
pub(crate) fn note_ui(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// Draws placeholder text in the middle of an empty panel.
pub(crate) fn empty_ui(ui: &mut Ui, text: impl Into<String>) {
    ui.centered_and_justified(|ui| ui.weak(text.into()));
}

/// Draws a row of fixed height, so that a panel does not shift as its contents change.
pub(crate) fn fixed_height_row_ui(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let size = Vec2::new(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_height(height);
        contents(ui);
    });
}

/// Draws a button with an icon before its name.
pub(crate) fn named_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.add(Button::new((theme::icon(icon), name))).accessible_name(name)
}

/// Draws the accented default button of a dialog or a panel.
pub(crate) fn primary_button<'a>(ui: &mut Ui, label: impl IntoAtoms<'a>) -> Response {
    let colors = colors(ui);
    let outer = ui.visuals().widgets.clone();
    let Widgets { inactive, hovered, active, .. } = &mut ui.visuals_mut().widgets;
    for (state, lift) in [(inactive, 0.0), (hovered, 0.2), (active, 0.35)] {
        state.weak_bg_fill = colors.accent.lerp_to_gamma(colors.text, lift);
        state.fg_stroke.color = colors.panel;
    }
    let response = ui.add(Button::new(label));
    ui.visuals_mut().widgets = outer;
    response
}

/// Draws a drop-down list of labelled values.
pub(crate) fn choice_ui<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> Response {
    let choices = Vec::from_iter(choices);
    let chosen = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, text)| text.as_ref());
    let list = ComboBox::from_id_salt(name).width(width).selected_text(chosen).show_ui(ui, |ui| {
        choices.into_iter().for_each(|(choice, text)| _ = ui.selectable_value(value, choice, text.as_ref()));
    });
    list.response.accessible_name(name)
}

/// The built-in bots, the `own` ones, and the `chosen` one if it is none of those.
pub(crate) fn bot_choices(own: &[Bot], chosen: &Bot) -> Vec<Bot> {
    let mut bots = [Bot::ALL, own].concat();
    bots.extend(Some(chosen.clone()).filter(|chosen| !bots.contains(chosen)));
    bots
}

pub(crate) fn bots_ui(ui: &mut Ui, name: &str, width: f32, chosen: &mut Bot, own: &[Bot]) {
    let choices = bot_choices(own, chosen).into_iter().map(|bot| (bot.clone(), bot_label(&bot)));
    choice_ui(ui, name, width, chosen, choices);
}

/// A bot's name in a menu, where a file needs no folder and no extension.
pub(crate) fn bot_label(bot: &Bot) -> String {
    let stem = Path::new(bot.name()).file_stem().unwrap_or_default().to_string_lossy();
    if bot.own_strategy().is_some() && stem.parse::<Bot>().is_ok() { bot.to_string() } else { stem.into() }
}

/// Draws a button that shows only an icon. `name` is for screen readers.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, name: &str, selected: bool) -> Response {
    let button = Button::new(theme::icon(icon)).selected(selected).frame_when_inactive(selected);
    ui.add(button).accessible_name(name)
}

/// Draws a label that a screen reader reads as `meaning`.
pub(crate) fn described_label(ui: &mut Ui, text: RichText, meaning: String) -> Response {
    let response = ui.label(text);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &meaning));
    response
}

/// Draws a selectable background for the caller to paint on.
pub(crate) fn card(ui: &mut Ui, size: Vec2, name: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    let colors = colors(ui);
    if selected {
        ui.painter().rect(
            rect,
            RADIUS,
            colors.selection,
            Stroke::new(1.5, colors.accent),
            StrokeKind::Inside,
        );
    } else if response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, colors.hover);
    }
    response
}

/// Returns a number field to drag or type in. An existing value outside the range is left as it is.
pub(crate) fn number_field<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false).speed(0.1)
}

/// Draws the heat map's legend, from cold to hot.
pub(crate) fn heat_legend_ui(ui: &mut Ui, width: f32) {
    const STEPS: u8 = 48;
    let (bar, _) = ui.allocate_exact_size(Vec2::new(width, 12.0), Sense::hover());
    for step in (0..STEPS).map(f32::from) {
        let rest = bar.with_min_x(bar.left() + width * step / f32::from(STEPS));
        ui.painter().rect_filled(rest, 0, theme::heat_color(step / f32::from(STEPS - 1)));
    }
}

/// Draws a pill-shaped caption at the bottom of the board.
pub(crate) fn board_caption_ui(ui: &mut Ui, board: &Painter, text: RichText, edge: Color32) {
    let text =
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body);
    let size = text.size() + Vec2::new(32.0, 8.0);
    let rect =
        Rect::from_center_size(board.clip_rect().center_bottom() - Vec2::new(0.0, size.y / 2.0 + 4.0), size);
    board.rect(rect, size.y / 2.0, colors(ui).panel, Stroke::new(1.5, edge), StrokeKind::Inside);
    ui.place(rect, Label::new(text));
}

/// Draws a game's outcome at the bottom of the board.
pub(crate) fn outcome_ui(ui: &mut Ui, board: &Painter, title: &str, color: Color32) {
    board_caption_ui(ui, board, RichText::new(title).color(color), color);
}

pub(crate) const CHANGE_HEIGHT: f32 = 22.0;

/// Draws a row with a field's old and new values. The field's name takes up `width`.
pub(crate) fn change_ui(ui: &mut Ui, part: &str, width: f32, old: &str, new: &str) -> Response {
    let [old, new] =
        [old, new].map(|text| if text.is_empty() { "none".into() } else { text.replace('\n', " ") });
    let name = format!("{part}: {old} becomes {new}");
    let row = card(ui, Vec2::new(ui.available_width(), CHANGE_HEIGHT), &name, false);
    let (left, right) = row.rect.shrink2(Vec2::new(8.0, 0.0)).split_left_right_at_x(row.rect.left() + width);
    let layout = Layout::left_to_right(Align::Center);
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

/// A text field that replaces a label until it loses focus.
pub(crate) struct InlineEditor {
    text: String,
    wants_focus: bool,
}

impl InlineEditor {
    pub(crate) fn new(text: String) -> Self {
        Self { text, wants_focus: true }
    }

    /// Draws the field. Once editing ends, returns the text, or `Some(None)` if Escape cancelled it.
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
