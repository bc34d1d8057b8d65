//! Saving a level, and first its rules if those need a file.

use std::path::Path;

use cluefall_project::{Document, DocumentId, Documents};

use super::{Dialog, Filing, Then};

impl Filing {
    pub(crate) fn save(&mut self, documents: &mut Documents, id: DocumentId) {
        if documents.get(id).is_some_and(Document::must_save_rules) {
            self.dialog = Some(Dialog::UnsavedRules(id, Then::Save));
            return;
        }
        match documents.get(id).and_then(Document::path).map(Path::to_owned) {
            Some(path) => self.save_to(documents, id, &path),
            None => self.ask_to_save_as(documents, id),
        }
    }

    pub(crate) fn ask_to_save_as(&mut self, documents: &Documents, id: DocumentId) {
        let document = documents.get(id);
        self.dialog = Some(if document.is_some_and(Document::must_save_rules) {
            Dialog::UnsavedRules(id, Then::SaveAs)
        } else {
            Dialog::SaveAs(id, self.path_dialog(document, document.map(Document::file_name)))
        });
    }

    pub(super) fn save_to(&mut self, documents: &mut Documents, id: DocumentId, path: &Path) {
        let result = if documents.holder_of(path).is_some_and(|holder| holder != id) {
            Err(format!(
                "{} is open as another level: close that first, or choose another name",
                path.display()
            ))
        } else {
            match documents.get_mut(id).map_or(Ok(()), |document| document.save_to(path)) {
                Err(error) if error.is_outside_change() => {
                    return self.dialog = Some(Dialog::Changed(id, error.path, Then::Stop));
                }
                result => result.map_err(|error| error.to_string()),
            }
        };
        match result {
            Ok(()) => self.remember_folder(path),
            Err(cause) => {
                let text = format!("{cause}\n\nYour work is still in the editor.");
                self.show_error("The level could not be saved", text);
            }
        }
    }

    pub(crate) fn save_rules(&mut self, documents: &mut Documents, id: DocumentId, then: Then) {
        match documents.get(id).and_then(Document::rules_file) {
            Some(file) => self.save_rules_to(documents, id, &file, then),
            None => self.ask_to_save_rules_as(documents, id, then),
        }
    }

    pub(crate) fn ask_to_save_rules_as(&mut self, documents: &Documents, id: DocumentId, then: Then) {
        let mut picker = self.path_dialog(documents.get(id), Some("rules.ron".into()));
        picker.heading = "Save the rules as";
        self.dialog = Some(Dialog::SaveRulesAs(id, then, picker));
    }

    pub(super) fn save_rules_to(
        &mut self,
        documents: &mut Documents,
        id: DocumentId,
        file: &Path,
        then: Then,
    ) {
        if let Err(cause) = documents.save_rules(id, file) {
            if cause.is_outside_change() {
                return self.dialog = Some(Dialog::Changed(id, cause.path, then));
            }
            let text = format!("{cause}\n\nYour work is still in the editor.");
            return self.show_error("The rules could not be saved", text);
        }
        self.remember_folder(file);
        match then {
            Then::Stop => {}
            Then::Save => self.save(documents, id),
            Then::SaveAs => self.ask_to_save_as(documents, id),
        }
    }
}
