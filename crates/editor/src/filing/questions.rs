//! The questions that saving and closing ask. Each says whether it has been answered.

use std::path::Path;

use cluefall_project::{Document, DocumentId, Documents, OutsideChange};
use egui::{Label, RichText, ScrollArea, Ui};

use super::{Filing, Leaving, Then};
use crate::prompts::default_ui;
use crate::words::name_of_file;

pub(super) fn error_ui(ui: &mut Ui, title: &str, text: &str) -> bool {
    ui.heading(title);
    cause_ui(ui, text);
    default_ui(ui, "OK", true)
}

fn cause_ui(ui: &mut Ui, text: &str) {
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        ui.add(Label::new(RichText::new(text).monospace()).selectable(true));
    });
}

impl Filing {
    /// A button that also calls off the close or quit that is waiting. Says whether it was clicked.
    fn cancel_ui(&mut self, ui: &mut Ui) -> bool {
        let is_clicked = ui.button("Cancel").clicked();
        self.leaving.take_if(|_| is_clicked);
        is_clicked
    }

    pub(super) fn unsaved_ui(&mut self, ui: &mut Ui, id: DocumentId, documents: &mut Documents) -> bool {
        let title = documents.get(id).map(Document::title).unwrap_or_default();
        ui.heading(format!("Save the changes to {title}?"));
        ui.weak("They will be lost if you don't.");
        let answered = ui.horizontal(|ui| {
            if default_ui(ui, "Save", true) {
                self.save(documents, id);
            } else if ui.button("Don't save").clicked() {
                match &mut self.leaving {
                    Some(Leaving::Quit(given_up)) => given_up.push(id),
                    _ => documents.close(id),
                }
            } else {
                return self.cancel_ui(ui);
            }
            true
        });
        answered.inner
    }

    pub(super) fn unsaved_rules_ui(
        &mut self,
        ui: &mut Ui,
        id: DocumentId,
        then: Then,
        documents: &mut Documents,
    ) -> bool {
        let file = documents.get(id).and_then(Document::rules_file);
        let name = file.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        ui.heading("Save the rules first");
        ui.label("A level holds only the name of its rules, and these rules are in no file yet.");
        if let Some(name) = &name {
            ui.label(format!("If you change {name}, every level that uses it changes too."));
        }
        let answered = ui.horizontal_wrapped(|ui| {
            if default_ui(ui, "Save as a new Rules file…", true) {
                self.ask_to_save_rules_as(documents, id, then);
            } else if name.is_some_and(|name| ui.button(format!("Change {name}")).clicked()) {
                self.save_rules(documents, id, then);
            } else {
                return self.cancel_ui(ui);
            }
            true
        });
        answered.inner
    }

    pub(super) fn changed_ui(
        &mut self,
        ui: &mut Ui,
        id: DocumentId,
        file: &Path,
        then: Then,
        documents: &mut Documents,
    ) -> bool {
        let Some(document) = documents.get(id) else { return true };
        let is_level = document.path() == Some(file);
        ui.heading(format!("{} has changed on disk", name_of_file(file)));
        ui.label("Saving over it would lose what someone else, or another program, has put there.");
        let mut loads = true;
        if let Some(OutsideChange::Unloadable(_, cause)) = document.outside_change() {
            loads = false;
            cause_ui(ui, cause);
        }
        let answered = ui.horizontal_wrapped(|ui| {
            if default_ui(ui, "Save mine under another name…", true) {
                if is_level {
                    self.ask_to_save_as(documents, id);
                } else {
                    self.ask_to_save_rules_as(documents, id, then);
                }
            } else if ui.button("Replace it with mine").clicked() {
                documents.get_mut(id).into_iter().for_each(|document| document.overrule(file));
                if is_level {
                    self.save_to(documents, id, file);
                } else {
                    self.save_rules_to(documents, id, file, then);
                }
            } else if loads
                && ui.button("Use theirs").on_hover_text("Undo brings your version back.").clicked()
            {
                // The level stays open, so that there is something to undo.
                self.leaving = None;
                self.reload(documents, id, file);
            } else {
                return self.cancel_ui(ui);
            }
            true
        });
        answered.inner
    }
}
