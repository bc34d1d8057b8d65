//! The level's undo steps by name. A click goes back or forward to one.

use cluefall_project::Document;
use egui::{Atom, Button, RichText, ScrollArea, Ui};

use crate::command::Command;
use crate::scene::Scene;
use crate::tool_command::EditCommand;
use crate::widgets::empty_ui;
use crate::words::capitalized;

const ROW_HEIGHT: f32 = 24.0;

pub(crate) struct History<'a>(pub &'a Document);

impl History<'_> {
    pub(crate) fn ui(self, ui: &mut Ui, scene: &mut Scene) {
        let (steps, done) = self.0.steps();
        if steps.is_empty() {
            empty_ui(ui, "Each edit of this level is listed here. Click one to go back to it.");
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().id_salt("history").auto_shrink(false);
        // The newest is on top, and the list follows the present step when that moves out of view.
        let (id, top) = (ui.make_persistent_id("shown"), (steps.len() - done) as f32 * ROW_HEIGHT);
        let (revision, offset) = ui.data(|data| data.get_temp(id)).unwrap_or((None, 0.0_f32));
        if revision != Some(self.0.revision()) {
            list = list.vertical_scroll_offset(offset.max(top + ROW_HEIGHT - ui.available_height()).min(top));
        }
        let shown = list.show_rows(ui, ROW_HEIGHT, steps.len() + 1, |ui, rows| {
            for step in rows.map(|row| steps.len() - row) {
                let name = step.checked_sub(1).map_or("Start".into(), |index| capitalized(steps[index]));
                let (text, number) =
                    (RichText::new(&name), RichText::new(format!("{step:>4}")).monospace().weak());
                let text = if step > done { text.weak().italics() } else { text };
                let row = Button::selectable(step == done, (number, text, Atom::grow())).gap(12.0);
                let row = ui.add(row.min_size([ui.available_width(), ROW_HEIGHT].into()));
                let undone = if step > done { ", undone" } else { "" };
                if row.accessible_name(format!("Step {step}: {name}{undone}")).clicked() {
                    scene.commands.push(Command::Edit(EditCommand::GoToStep(step)));
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(id, (Some(self.0.revision()), shown.state.clamped_offset().y)));
    }
}
