//! The bar over the board while painting: flips and turns, symmetry, edges, layers and boards.

use cluefall_session::tools::BrushSymmetry;
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, Ui};
use lucide_icons::Icon;

use super::board_tabs;
use crate::commands::menus::TRANSFORMS;
use crate::commands::tools::EditCommand;
use crate::commands::{Command, CommandInfo};
use crate::context::UiContext;
use crate::style::theme;

pub(crate) struct ToolBar;

impl ToolBar {
    pub(crate) fn ui(self, ui: &mut Ui, cx: &mut UiContext) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let has_tabs = cx.status.boards.is_some_and(|boards| boards.count > 1);
            // In a narrow bar the tabs take the room of the flips, which the Edit menu has too.
            if !has_tabs || ui.available_width() > 440.0 {
                TRANSFORMS.iter().for_each(|&command| cx.icon_button_ui(ui, command));
                ui.separator();
            }
            let shows_labels = ui.available_width() > if has_tabs { 800.0 } else { 440.0 };
            let symmetry = Some(cx.symmetry).filter(|&symmetry| symmetry != BrushSymmetry::None);
            let CommandInfo { name, icon, .. } = Command::Edit(EditCommand::Symmetry(symmetry)).info();
            let name = if symmetry.is_some() { name } else { "Symmetry" };
            let hidden =
                cx.hidden.iter().filter(|&&it| cx.allows(Command::Edit(EditCommand::Layer(Some(it)))));
            let layers = match hidden.count() {
                0 => (Icon::Layers, "Layers".into(), false),
                count => (Icon::EyeOff, format!("{count} hidden"), true),
            };
            for (menu, (icon, label, is_active)) in [
                (EditCommand::Symmetry(None), (icon, name.to_owned(), symmetry.is_some())),
                (EditCommand::Edges, (Icon::Expand, "Rows and columns".into(), false)),
                (EditCommand::Layer(None), layers),
            ] {
                let button = if shows_labels {
                    Button::new((theme::icon(icon), label))
                } else {
                    Button::new(theme::icon(icon))
                };
                menu_ui(ui, menu, button.selected(is_active).frame_when_inactive(is_active), cx);
            }
            if let Some(boards) = cx.status.boards {
                if has_tabs {
                    ui.separator();
                }
                board_tabs::ui(ui, boards, cx);
            }
        });
    }
}

fn menu_ui(ui: &mut Ui, menu: EditCommand, button: Button, cx: &mut UiContext) {
    // The other menus stay open, since users add several rows or hide several layers at a time.
    let closing = match menu {
        EditCommand::Symmetry(_) => PopupCloseBehavior::CloseOnClick,
        _ => PopupCloseBehavior::CloseOnClickOutside,
    };
    let button = MenuButton::from_button(button).config(MenuConfig::new().close_behavior(closing));
    let (response, _) = button.ui(ui, |ui| cx.choices_ui(ui, Command::Edit(menu)));
    let name = Command::Edit(menu).info().name;
    response.accessible_name(name).on_hover_text(name);
}
