//! The layout and the small widgets that the pages of the Batch and Players tabs share.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{
    Align, Button, Color32, Label, Layout, Response, RichText, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2,
};

use crate::style::theme::colors;
use crate::widgets::{described_label, note_ui};

const LIST_WIDTH: f32 = 104.0;
const SIDE_WIDTH: f32 = 210.0;

/// Draws the list of a tab's pages at its left, and returns the room for the one that is open.
pub(crate) fn pages_ui<P: Copy + Debug + PartialEq + Hash>(
    ui: &mut Ui,
    pages: &[(P, &str)],
    open: &mut P,
) -> Ui {
    let room = ui.available_rect_before_wrap();
    let (list, page) = room.split_left_right_at_x(room.left() + LIST_WIDTH);
    ui.painter().vline(list.right() + 6.0, room.y_range(), (1.0, colors(ui).line));
    page_list_ui(&mut ui.new_child(UiBuilder::new().id_salt("pages").max_rect(list)), pages, open);
    let page = page.with_min_x(page.left() + 18.0).with_max_x(page.right() - 4.0);
    let mut page_ui = ui.new_child(UiBuilder::new().id_salt(*open).max_rect(page));
    page_ui.shrink_clip_rect(page.expand(4.0));
    page_ui
}

fn page_list_ui<P: Copy + PartialEq>(ui: &mut Ui, pages: &[(P, &str)], open: &mut P) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    // At this height all the pages fit in the dock of a 1280 x 720 window.
    ui.spacing_mut().interact_size.y = 21.0;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for &(page, title) in pages {
                if ui.add(Button::selectable(*open == page, title).truncate()).clicked() {
                    *open = page;
                }
            }
        });
    });
}

/// Splits a page into a wide part, and a side column for figures.
pub(crate) fn split(ui: &mut Ui) -> (Ui, Ui) {
    let room = ui.available_rect_before_wrap();
    let (main, side) = room.split_left_right_at_x(room.right() - SIDE_WIDTH.min(room.width() / 2.0));
    let main = ui.new_child(UiBuilder::new().id_salt("main").max_rect(main.with_max_x(main.right() - 18.0)));
    (main, ui.new_child(UiBuilder::new().id_salt("side").max_rect(side)))
}

/// As [`split`], with a title over the wide part.
pub(crate) fn columns(ui: &mut Ui, title: &str, explanation: &str) -> (Ui, Ui) {
    let (mut main, side) = split(ui);
    main.add(Label::new(RichText::new(title).weak()).truncate()).on_hover_text(explanation);
    (main, side)
}

/// Shows contents that scroll when the dock is too low for them.
pub(crate) fn scroll_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
}

/// Shows a named figure, with an explanation on hover.
pub(crate) fn figure_ui(ui: &mut Ui, name: &str, value: &str, explanation: &str) -> Response {
    let size = vec2(ui.available_width(), 18.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        described_label(ui, RichText::new(value), format!("{name}: {value}"));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(name).weak()).truncate().show_tooltip_when_elided(false));
        });
    });
    ui.interact(row.response.rect, row.response.id.with("hover"), Sense::hover()).on_hover_text(explanation)
}

/// Shows a bar that is solid up to the low end of an interval, and pale up to its high end.
pub(crate) fn interval_bar_ui(ui: &mut Ui, size: Vec2, interval: Option<(f64, f64)>) -> Response {
    let colors = colors(ui);
    let (track, response) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(track, 4, colors.control);
    if let Some((low, high)) = interval {
        let up_to = |share: f64| track.with_max_x(track.left() + track.width() * share as f32);
        ui.painter().rect_filled(up_to(high), 4, colors.accent.gamma_multiply(0.4));
        ui.painter().rect_filled(up_to(low), 4, colors.accent);
    }
    response
}

/// Shows what each colour stands for.
pub(crate) fn legend_ui(ui: &mut Ui, entries: &[(Color32, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &(color, meaning) in entries {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2, color);
            note_ui(ui, meaning);
            ui.add_space(6.0);
        }
    });
}
