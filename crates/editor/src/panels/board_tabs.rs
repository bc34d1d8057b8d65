//! The tabs of a level's boards. They share the tool bar's row, so that a second board moves nothing.

use cluefall_session::match3::BoardListEdit;
use egui::containers::menu::MenuButton;
use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Button, Layout, ScrollArea, Ui};

use crate::commands::Command;
use crate::commands::boards::{BoardCommand, BoardStatus};
use crate::context::UiContext;
use crate::style::theme;

const MENU: Command = Command::Board(BoardCommand::Menu);
/// The width that a tab needs to say "Board 12" and not just "12".
const NAMED_TAB_WIDTH: f32 = 72.0;

/// Draws the tabs in the rest of the row. A level of one board has only the menu.
pub(super) fn ui(ui: &mut Ui, boards: BoardStatus, cx: &mut UiContext) {
    if boards.count > 1 {
        let room = (ui.available_width() - 2.0 * (ui.spacing().interact_size.y + 10.0)).max(24.0);
        let tabs = ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        tabs.max_width(room)
            .min_scrolled_width(24.0)
            .animated(false)
            .show(ui, |ui| tabs_ui(ui, boards, room, cx));
        cx.icon_button_ui(ui, Command::Board(BoardCommand::Edit(BoardListEdit::Add)));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let info = MENU.info();
        let button = Button::new(theme::icon(info.icon)).frame_when_inactive(false);
        let (response, _) = MenuButton::from_button(button).ui(ui, |ui| cx.choices_ui(ui, MENU));
        response.accessible_name(info.name).on_hover_text("Boards: a level can be a series of them");
    });
}

fn tabs_ui(ui: &mut Ui, boards: BoardStatus, room: f32, cx: &mut UiContext) {
    let has_names = room >= NAMED_TAB_WIDTH * boards.count as f32;
    let state = (boards.index, boards.count, room as u32);
    let id = ui.make_persistent_id("revealed board");
    let has_changed = ui.data(|data| data.get_temp(id)) != Some(state);
    ui.data_mut(|data| data.insert_temp(id, state));
    for index in 0..boards.count {
        let name = format!("Board {}", index + 1);
        let text = if has_names { name.clone() } else { (index + 1).to_string() };
        let is_shown = index == boards.index;
        let tab =
            ui.add(Button::selectable(is_shown, text)).accessible_name(format!("{name} of {}", boards.count));
        if is_shown && has_changed {
            tab.scroll_to_me(None);
        }
        if tab.clicked() || tab.secondary_clicked() {
            cx.commands.push(Command::Board(BoardCommand::Show(index)));
        }
        tab.context_menu(|ui| cx.choices_ui(ui, MENU));
    }
}
