//! The field for the name of an element or a booster, which changes only once it is entered.

use cluefall_core::match3::Name;
use cluefall_session::match3::NameError;
use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui};

use crate::style::theme::colors;
use crate::widgets::format::capitalized;

#[derive(Default)]
pub(super) struct NameField {
    /// What is typed in place of a name, until it is taken.
    typed: Option<(Name, String)>,
    /// Whether the name is to be selected, since its owner has just been made.
    pub wants_focus: bool,
}

impl NameField {
    /// Draws the field. Returns a new name once one that `read` accepts is entered.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        label: &str,
        name: Name,
        read: impl FnOnce(&str) -> Result<Name, NameError>,
    ) -> Option<Name> {
        let typed = self.typed.take().filter(|(owner, _)| *owner == name);
        let mut text = typed.map_or_else(|| name.words(), |(_, text)| text);
        let field =
            ui.add(TextEdit::singleline(&mut text).margin(4).desired_width(150.0)).accessible_name(label);
        if std::mem::take(&mut self.wants_focus) {
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.len()))));
            state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        let is_cancelled = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
        let read = read(&text);
        if let Err(error) = &read {
            ui.colored_label(colors(ui).bad, capitalized(&error.to_string()) + ".");
        }
        if !is_cancelled && (field.has_focus() || read.is_err()) {
            self.typed = Some((name, text));
        }
        read.ok().filter(|&new| new != name && field.lost_focus() && !is_cancelled)
    }
}
