//! The menu bar: the menus, the mode switch, and buttons for common commands.

use egui::{Align, Layout, Rect, ScrollArea, ThemePreference, Ui, UiBuilder, vec2};

use crate::commands::Command;
use crate::commands::menus::{MENUS, MODES};
use crate::context::UiContext;

pub(crate) struct MenuBar;

impl MenuBar {
    pub(crate) fn ui(self, ui: &mut Ui, cx: &mut UiContext) {
        let bar = egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            for menu in MENUS {
                ui.menu_button(menu.title, |ui| {
                    ui.set_min_width(230.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    // The longest menu does not fit in the smallest window.
                    let height = ui.ctx().content_rect().height() - 56.0;
                    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                        for (index, group) in menu.groups.iter().enumerate() {
                            if index > 0 {
                                ui.separator();
                            }
                            group.iter().for_each(|&command| cx.menu_item_ui(ui, command));
                        }
                    });
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let other =
                    if ui.visuals().dark_mode { ThemePreference::Light } else { ThemePreference::Dark };
                cx.icon_button_ui(ui, Command::Theme(other));
                cx.icon_button_ui(ui, Command::OpenCommandPalette);
                if cx.status.has_document || cx.status.pack.is_open {
                    for command in [Command::FitBoard, Command::Redo, Command::Undo] {
                        cx.icon_button_ui(ui, command);
                    }
                }
                if cx.status.has_hidden_audit {
                    cx.button_ui(ui, Command::ShowAudit);
                }
            });
        });
        if cx.status.has_document {
            let middle =
                Rect::from_center_size(bar.response.rect.center() + vec2(40.0, 0.0), vec2(216.0, 24.0));
            let mut ui =
                ui.new_child(UiBuilder::new().max_rect(middle).layout(Layout::left_to_right(Align::Center)));
            ui.spacing_mut().item_spacing.x = 2.0;
            MODES.iter().for_each(|&mode| cx.button_ui(&mut ui, mode));
        }
    }
}
