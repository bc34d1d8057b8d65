//! The popover that sets the layers, colours and timers of what stands in a cell.

use cluefall_core::Cell;
use cluefall_core::match3::{Item, Level, Slot, Thing};
use cluefall_session::document::Document;
use egui::{Align, Area, Frame, Key, Layout, Order, Ui, vec2};
use lucide_icons::Icon;

use crate::canvas::GridView;
use crate::match3::form::edit;
use crate::match3::item_options;
use crate::style::textures::Textures;
use crate::style::theme::colors;
use crate::widgets::format::capitalized;
use crate::widgets::{icon_button, section_ui};

/// The items of a cell that have something to set. A large one is the whole thing.
pub(super) fn editable_items(level: &Level, cell: Cell) -> Vec<(Slot, Item)> {
    let whole =
        |(slot, item): (Slot, Item)| (slot, level.large_at(cell, item.element).map_or(item, |it| it.item));
    let items = level.tiles.get(cell).into_iter().flat_map(|tile| tile.items()).map(whole);
    let is_placed = |thing| !matches!(thing, Thing::Random | Thing::Piece(_));
    items.filter(|&(_, item)| is_placed(item.into()) && item_options::has_any(level, item.into())).collect()
}

/// Shows the popover. Returns whether it stays open.
pub(super) fn ui(
    ui: &Ui,
    view: &GridView,
    cell: Cell,
    document: &mut Document,
    textures: &mut Textures,
) -> bool {
    let Some(level) = document.board().match3() else { return false };
    let items = editable_items(level, cell);
    let mut stays = !items.is_empty() && !ui.input(|input| input.key_pressed(Key::Escape));
    if !stays {
        return false;
    }
    let mut changed = None;
    view.frame_cell(cell, egui::Stroke::new(2.5, colors(ui).accent));
    let place = view.cell_rect(cell).left_bottom() + vec2(0.0, 4.0);
    Area::new(ui.scope_id().with("thing")).order(Order::Foreground).fixed_pos(place).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_width(260.0);
            ui.horizontal(|ui| {
                ui.strong(format!("Cell {cell}"));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    stays = !icon_button(ui, Icon::X, "Close the cell", false).clicked();
                });
            });
            for (slot, item) in items {
                let title = level.element(item.element).map(|it| it.shown_title()).unwrap_or_default();
                section_ui(ui, &capitalized(&title));
                let mut thing = Thing::from(item);
                ui.push_id(item.element, |ui| {
                    item_options::ui(ui, level, textures, &mut thing, &format!(" at {cell}"))
                });
                changed =
                    thing.item().filter(|it| *it != item).map(|it| (slot, it, title)).or(changed.take());
            }
        });
    });
    if let Some((slot, item, title)) = changed {
        edit(document, &format!("change {title} at {cell}"), |level| {
            match level.large.iter_mut().find(|it| it.item.element == item.element && it.area.contains(cell))
            {
                Some(large) => large.item = item,
                None => level.tiles[cell].set_item(slot, Some(item)),
            }
        });
    }
    stays
}
