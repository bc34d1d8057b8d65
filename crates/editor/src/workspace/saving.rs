//! Saving a level, its rules, or everything. A step runs its continuation only if its save succeeds.

use std::error::Error;
use std::path::{Path, PathBuf};

use cluefall_files::FileNames;
use cluefall_files::game::GameConfig;
use cluefall_session::document::{Document, DocumentId, ExternalChange};
use egui::Ui;

use super::{Continuation, Workspace};
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::{Choice, choices_ui, error_text_ui};
use crate::widgets::format::name_of_file;

const WORK_IS_KEPT: &str = "Your work is still in the editor.";

/// What to do with edited rules, which a level's own file cannot hold.
#[derive(Clone, Copy)]
enum RulesAnswer {
    NewFile,
    SameFile,
}

/// What to do with a file that has changed on disk since it was read.
#[derive(Clone, Copy)]
enum ConflictAnswer {
    SaveAs,
    Replace,
    Reload,
}

/// Returns a continuation that does nothing.
fn no_continuation() -> Continuation {
    Box::new(|_| {})
}

impl Workspace {
    /// Saves the current level. A new level gets its file name from the pack, so the two are saved together.
    pub(crate) fn save_current(&mut self) {
        let Some(document) = self.documents.current() else { return self.save_all() };
        let id = document.id();
        let pack = self.pack.as_ref().filter(|pack| pack.has_folder() && self.is_in_pack(id));
        if pack.is_some_and(|pack| pack.is_dirty() || document.path().is_none()) {
            self.save_all();
        } else {
            self.save_then(id, no_continuation());
        }
    }

    pub(crate) fn save_as(&mut self, id: DocumentId) {
        self.save_as_then(id, no_continuation());
    }

    pub(crate) fn save_rules(&mut self, id: DocumentId) {
        self.save_rules_then(id, no_continuation());
    }

    pub(crate) fn save_rules_as(&mut self, id: DocumentId) {
        self.save_rules_as_then(id, no_continuation());
    }

    pub(crate) fn save_all(&mut self) {
        self.save_all_then(None);
    }

    /// Saves the first level's rules, and then each of the levels, which all have those rules.
    pub(crate) fn save_rules_with_levels(
        &mut self,
        ids: Vec<DocumentId>,
        then: impl FnOnce(&mut Self) + 'static,
    ) {
        let Some(&first) = ids.first() else { return };
        let save_levels = ids.into_iter().fold(no_continuation(), |rest, id| -> Continuation {
            Box::new(move |workspace| workspace.save_then(id, rest))
        });
        let after_rules = move |workspace: &mut Self| {
            then(workspace);
            save_levels(workspace);
        };
        self.save_rules_then(first, Box::new(after_rules));
    }

    /// Changes the open pack's Game file, and saves it at once.
    pub(crate) fn edit_game_file(&mut self, change: impl FnOnce(&mut GameConfig)) {
        if let Some(Err(error)) =
            self.pack.as_mut().map(|pack| pack.edit_game_file(&mut self.documents, change))
        {
            self.dialogs.show_error("The Game file could not be saved", error.to_string());
        }
    }

    pub(super) fn save_then(&mut self, id: DocumentId, then: Continuation) {
        let Some(document) = self.documents.get(id) else { return };
        if document.must_save_rules() {
            return self.ask_about_rules(id, Box::new(move |workspace| workspace.save_then(id, then)));
        }
        match document.path().map(Path::to_owned) {
            Some(path) => self.save_to(id, &path, then),
            None => self.save_as_then(id, then),
        }
    }

    fn save_as_then(&mut self, id: DocumentId, then: Continuation) {
        let Some(document) = self.documents.get(id) else { return };
        if document.must_save_rules() {
            return self.ask_about_rules(id, Box::new(move |workspace| workspace.save_as_then(id, then)));
        }
        let picker = self.dialogs.path_dialog(Some(document), Some(document.file_name()));
        self.dialogs.ask_for_path("Save the level as", picker, move |workspace, path| {
            workspace.save_to(id, &path, then)
        });
    }

    fn save_to(&mut self, id: DocumentId, path: &Path, then: Continuation) {
        const TITLE: &str = "The level could not be saved";
        if self.documents.find_by_path(path).is_some_and(|holder| holder != id) {
            let text = format!(
                "{} is open as another level: close that first, or choose another name\n\n{WORK_IS_KEPT}",
                path.display()
            );
            return self.dialogs.show_error(TITLE, text);
        }
        let Some(document) = self.documents.get_mut(id) else { return };
        match document.save_to(path) {
            Ok(()) => {
                self.has_saved |= self.is_in_pack(id);
                self.dialogs.remember_folder(path);
                then(self);
            }
            Err(error) if error.is_changed_on_disk() => self.ask_about_conflict(id, error.path, then),
            Err(error) => self.show_failure(TITLE, &error),
        }
    }

    fn save_rules_then(&mut self, id: DocumentId, then: Continuation) {
        match self.documents.get(id).and_then(Document::own_rules_file) {
            Some(file) => self.save_rules_to(id, &file, then),
            None => self.save_rules_as_then(id, then),
        }
    }

    fn save_rules_as_then(&mut self, id: DocumentId, then: Continuation) {
        let picker = self.dialogs.path_dialog(self.documents.get(id), Some("rules.ron".into()));
        self.dialogs.ask_for_path("Save the rules as", picker, move |workspace, file| {
            workspace.save_rules_to(id, &file, then);
        });
    }

    fn save_rules_to(&mut self, id: DocumentId, file: &Path, then: Continuation) {
        let pack = self.pack.as_ref().zip(self.documents.get(id));
        let broken =
            pack.map(|(pack, document)| pack.broken_by_saving_rules(document, file)).unwrap_or_default();
        if !broken.is_empty() {
            let causes: String = broken.iter().map(|(title, flaw)| format!("{title}: {flaw}\n")).collect();
            let text = format!(
                "These levels use {} or a file that extends it, and would no longer load:\n\n{causes}\nChange them first, or save the rules under another name. {WORK_IS_KEPT}",
                name_of_file(file)
            );
            return self.dialogs.show_error("The rules were not saved", text);
        }
        match self.documents.save_rules(id, file) {
            Ok(()) => {
                self.dialogs.remember_folder(file);
                then(self);
            }
            Err(error) if error.is_changed_on_disk() => self.ask_about_conflict(id, error.path, then),
            Err(error) => self.show_failure("The rules could not be saved", &error),
        }
    }

    /// Saves the pack and every open level, going on after each dialog that one needs. If there is a
    /// continuation, it must deal with the levels that have no file and are not in the pack.
    pub(super) fn save_all_then(&mut self, then: Option<Continuation>) {
        // A level that was removed before it ever had a file is kept only for Undo.
        let is_scratch = |it: &Document| {
            it.path().is_none() && self.pack.as_ref().is_some_and(|pack| pack.has_removed(it.id()))
        };
        let dirty =
            self.documents.all().iter().filter(|document| document.is_dirty() && !is_scratch(document));
        let unsaved: Vec<_> = dirty.map(Document::id).collect();
        if self.pack.as_ref().is_some_and(|pack| !pack.has_folder())
            && (unsaved.is_empty() || self.has_unsaved_work_in_pack())
        {
            return self.save_pack_as(then);
        }
        let mut without_file = Vec::new();
        for id in unsaved {
            let Some(document) = self.documents.get_mut(id) else { continue };
            match document.path().map(Path::to_owned) {
                Some(path) if document.save_to(&path).is_ok() => {}
                None if !document.must_save_rules() => without_file.push(id),
                _ => return self.show_and_save(id, then),
            }
        }
        if let Some(pack) = self.pack.as_mut().filter(|pack| pack.has_folder()) {
            match pack.save(&mut self.documents) {
                Ok(()) => self.has_saved = true,
                Err(error) if error.is_changed_on_disk() => return self.ask_about_pack_conflict(then),
                Err(error) => return self.show_failure("The pack could not be saved", &error),
            }
        }
        if let Some(then) = then {
            then(self);
        } else if let Some(id) = without_file.into_iter().find(|&id| !self.is_in_pack(id)) {
            self.show_and_save(id, None);
        }
    }

    /// Selects a level and saves it, with dialogs for a missing path or an error. Then saves the rest.
    fn show_and_save(&mut self, id: DocumentId, then: Option<Continuation>) {
        self.documents.select(Some(id));
        self.save_then(id, Box::new(|workspace| workspace.save_all_then(then)));
    }

    /// Asks where to save a pack that has no folder, such as the samples.
    fn save_pack_as(&mut self, then: Option<Continuation>) {
        let Some(pack) = &self.pack else { return };
        let folder =
            self.dialogs.folder().join(FileNames::default().take(&pack.pack().title().to_lowercase()));
        let picker = PathDialog::for_folder(&folder, self.dialogs.system_dialogs.clone());
        self.dialogs.ask_for_path("Save the pack and its levels in a folder", picker, |workspace, folder| {
            workspace.dialogs.remember_folder(&folder);
            let Some(pack) = &workspace.pack else { return };
            match pack.save_into(&folder) {
                Ok(saved) => {
                    let place = workspace.place_after_current().map_or(0, |next| next - 1);
                    workspace.switch_pack(Some(saved), place);
                    if let Some(then) = then {
                        then(workspace);
                    }
                }
                Err(error) => workspace.show_failure("The pack could not be saved", &error),
            }
        });
    }

    fn show_failure(&mut self, title: &'static str, error: &dyn Error) {
        self.dialogs.show_error(title, format!("{error}\n\n{WORK_IS_KEPT}"));
    }

    fn ask_about_rules(&mut self, id: DocumentId, then: Continuation) {
        let name = self.documents.get(id).and_then(Document::own_rules_file).map(|file| name_of_file(&file));
        let question_ui = move |ui: &mut Ui, _: &Workspace| {
            ui.heading("Save the rules first");
            let state = match &name {
                Some(name) => format!("your changes are not in {name} yet"),
                None => "these rules are in no file yet".into(),
            };
            ui.label(format!("A level holds only the name of its rules, and {state}."));
            ui.label("The rules also change when you paint an element from the library, such as a walker.");
            let mut choices = vec![Choice::new("Save as a new Rules file…", RulesAnswer::NewFile)];
            if let Some(name) = &name {
                ui.label(format!("If you change {name}, every level that uses it changes too."));
                choices.push(Choice::new(format!("Change {name}"), RulesAnswer::SameFile));
            }
            choices_ui(ui, &choices)
        };
        self.dialogs.ask("unsaved rules", question_ui, move |workspace, answer| match answer {
            RulesAnswer::NewFile => workspace.save_rules_as_then(id, then),
            RulesAnswer::SameFile => workspace.save_rules_then(id, then),
        });
    }

    /// Asks what to do about `file` having changed on disk. It is the level's file or its Rules file.
    fn ask_about_conflict(&mut self, id: DocumentId, file: PathBuf, then: Continuation) {
        let is_level = self.documents.get(id).and_then(Document::path) == Some(&file);
        let name = name_of_file(&file);
        let question_ui = move |ui: &mut Ui, workspace: &Workspace| {
            ui.heading(format!("{name} has changed on disk"));
            ui.label("Saving over it would lose what someone else, or another program, has put there.");
            let mut choices = vec![
                Choice::new("Save mine under another name…", ConflictAnswer::SaveAs),
                Choice::new("Replace it with mine", ConflictAnswer::Replace),
            ];
            match workspace.documents.get(id).and_then(Document::external_change) {
                Some(ExternalChange::Unloadable(_, cause)) => error_text_ui(ui, cause),
                _ => choices.push(
                    Choice::new("Use theirs", ConflictAnswer::Reload)
                        .with_tooltip("Undo brings your version back."),
                ),
            }
            choices_ui(ui, &choices)
        };
        self.dialogs.ask("changed on disk", question_ui, move |workspace, answer| match answer {
            ConflictAnswer::SaveAs if is_level => workspace.save_as_then(id, then),
            ConflictAnswer::SaveAs => workspace.save_rules_as_then(id, then),
            ConflictAnswer::Replace => {
                if let Some(document) = workspace.documents.get_mut(id) {
                    document.allow_overwrite(&file);
                }
                if is_level {
                    workspace.save_to(id, &file, then);
                } else {
                    workspace.save_rules_to(id, &file, then);
                }
            }
            // The flow ends and the level stays open, so that the reload can be undone.
            ConflictAnswer::Reload => workspace.reload(id, &file),
        });
    }

    fn ask_about_pack_conflict(&mut self, then: Option<Continuation>) {
        let Some(path) = self.pack.as_ref().map(|pack| pack.pack().path().to_owned()) else { return };
        let question_ui = move |ui: &mut Ui, _: &Workspace| {
            ui.heading("Another program has changed the pack");
            ui.label(format!("{} is no longer as it was opened. Your levels are saved.", path.display()));
            ui.weak("If you load it, Undo brings back your own order, bands and settings.");
            choices_ui(ui, &[Choice::new("Load that file", false), Choice::new("Replace it with mine", true)])
        };
        self.dialogs.ask("pack changed on disk", question_ui, |workspace, replaces| {
            let Some(pack) = &mut workspace.pack else { return };
            if replaces {
                pack.allow_overwrite();
                workspace.save_all_then(then);
            } else if let Err(error) = pack.reload() {
                workspace.show_failure("The pack could not be opened", &error);
            }
        });
    }
}
