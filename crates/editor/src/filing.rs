//! Opening, saving and closing, with the questions that they ask. No path through here loses work unasked.

mod questions;

use std::path::{Path, PathBuf};

use cluefall_project::disk::{is_bitmap_file, is_pack_file, is_replay_file, is_rules_file};
use cluefall_project::match3::{Bookmark, is_log_file};
use cluefall_project::{Document, DocumentId, Documents, Puzzle, Wake, take_bugs};
use egui::{Context, Ui, ViewportCommand};

use crate::nonogram::Importer;
use crate::notice::Notice;
use crate::path_dialog::{Answer, PathDialog};
use crate::widgets;

enum Dialog {
    Open(PathDialog),
    OpenLog(PathDialog),
    Import(Box<Importer>),
    SaveAs(DocumentId, PathDialog),
    Unsaved(DocumentId),
    ChooseRules(DocumentId, PathDialog),
    UnsavedRules(DocumentId, Then),
    SaveRulesAs(DocumentId, Then, PathDialog),
    /// A save would replace an outside change to this file: the level's own, or else its rules'.
    Changed(DocumentId, PathBuf, Then),
    Error {
        title: &'static str,
        text: String,
    },
}

/// What is waiting for a level's rules to be saved.
#[derive(Clone, Copy)]
pub(crate) enum Then {
    Stop,
    Save,
    SaveAs,
}

/// What is waiting for unsaved work to be dealt with.
enum Leaving {
    Close(DocumentId),
    /// With the documents whose changes the designer has given up. They stay open if the quit is cancelled.
    Quit(Vec<DocumentId>),
}

#[derive(Default)]
pub(crate) struct Filing {
    /// Wakes the UI when the system's dialog answers; `None` to use only our own.
    pub system_dialogs: Option<Wake>,
    /// A log that has been chosen, for the audit to take.
    pub log: Option<PathBuf>,
    /// A pack or a folder that has been chosen, likewise.
    pub pack: Option<PathBuf>,
    /// The game of a replay that was just opened, for the debugger.
    pub opened_game: Option<Bookmark>,
    /// A picture that has been chosen, and waits for its dialog.
    picture: Option<PathBuf>,
    /// The level that was just made of a picture.
    pub imported: Option<Puzzle>,
    dialog: Option<Dialog>,
    leaving: Option<Leaving>,
    last_folder: Option<PathBuf>,
    may_quit: bool,
    pub notice: Notice,
    /// Errors that no one asked for, each told once, and how many of them have been.
    reports: Vec<(&'static str, String)>,
    reports_told: usize,
}

impl Filing {
    pub(crate) fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    pub(crate) fn show_error(&mut self, title: &'static str, text: String) {
        (self.dialog, self.leaving) = (Some(Dialog::Error { title, text }), None);
    }

    /// Shows an error once nothing else is being asked, unless it has been shown before.
    pub(crate) fn report(&mut self, title: &'static str, text: String) {
        let report = (title, text);
        if !self.reports.contains(&report) {
            self.reports.push(report);
        }
    }

    /// Reports the panics of the jobs that have just been polled, which were at work on this document.
    pub(crate) fn report_bugs(&mut self, document: Option<&Document>) {
        for bug in take_bugs() {
            let level = document.map(|document| {
                let file = document.path().map_or("no file yet".into(), |path| path.display().to_string());
                format!("Level: {} ({file})\n\n", document.title())
            });
            let text =
                format!("{bug}\n\n{}Your work is unharmed, and you can go on.", level.unwrap_or_default());
            self.report("A background job failed", text);
        }
    }

    /// Whether the designer has answered for all unsaved work, and the window is closing.
    pub(crate) fn has_quit(&self) -> bool {
        self.may_quit
    }

    pub(crate) fn reload(&mut self, documents: &mut Documents, id: DocumentId, file: &Path) {
        if let Some(Err(cause)) = documents.get_mut(id).map(|document| document.reload(file)) {
            self.show_error("The file on disk does not load", cause);
        }
    }

    pub(crate) fn path_dialog(&self, near: Option<&Document>, file_name: Option<String>) -> PathDialog {
        let folder = near.and_then(Document::path).and_then(Path::parent).map(Path::to_owned);
        PathDialog::new(&folder.unwrap_or_else(|| self.folder()), file_name, self.system_dialogs.clone())
    }

    /// Where a dialog starts if nothing suggests a better place.
    pub(crate) fn folder(&self) -> PathBuf {
        self.last_folder.clone().or(std::env::current_dir().ok()).unwrap_or_default()
    }

    pub(crate) fn ask_to_open(&mut self, documents: &Documents) {
        self.dialog = Some(Dialog::Open(self.path_dialog(documents.current(), None)));
    }

    pub(crate) fn ask_for_picture(&mut self, documents: &Documents) {
        let mut picker = self.path_dialog(documents.current(), None);
        picker.heading = "Choose a PNG or a JPEG";
        self.dialog = Some(Dialog::Open(picker));
    }

    pub(crate) fn ask_for_log(&mut self) {
        let mut picker = self.path_dialog(None, None);
        picker.heading = "Audit a game's log";
        self.dialog = Some(Dialog::OpenLog(picker));
    }

    fn open_log(&mut self, path: &Path) {
        self.log = Some(path.into());
        self.remember_folder(path);
    }

    pub(crate) fn open(&mut self, documents: &mut Documents, path: &Path) {
        if is_bitmap_file(path) {
            self.picture = Some(path.into());
            return self.remember_folder(path);
        }
        if path.is_dir() || is_pack_file(path) {
            self.pack = Some(path.into());
            return self.remember_folder(path);
        }
        if is_replay_file(path) {
            return self.open_replay(path);
        }
        match documents.open(path) {
            Ok(()) => self.remember_folder(path),
            Err(_) if is_log_file(path) => self.open_log(path),
            Err(_) if is_rules_file(path) => {
                let cure = "To use or change it, open a level, unfold Rules in the inspector, and choose \
                            \"From a Rules file…\" as its rule set.";
                self.show_error(
                    "That is not a level",
                    format!("{} is a Rules file.\n\n{cure}", path.display()),
                );
            }
            Err(error) => self.show_error("The level could not be opened", error.to_string()),
        }
    }

    fn open_replay(&mut self, path: &Path) {
        match Bookmark::of_replay(path) {
            Ok((game, mismatch)) => {
                self.opened_game = Some(game);
                self.remember_folder(path);
                if let Some(mismatch) = mismatch {
                    let text = format!(
                        "{}: {mismatch}\n\nThe debugger shows the game up to that point.",
                        path.display()
                    );
                    self.show_error("The replay no longer holds", text);
                }
            }
            Err(error) => self.show_error("The replay could not be opened", error.to_string()),
        }
    }

    pub(crate) fn remember_folder(&mut self, file: &Path) {
        self.last_folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.into()));
    }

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

    pub(crate) fn ask_for_rules(&mut self, documents: &Documents, id: DocumentId) {
        let mut picker = self.path_dialog(documents.get(id), None);
        picker.heading = "Choose a Rules file";
        self.dialog = Some(Dialog::ChooseRules(id, picker));
    }

    pub(crate) fn ask_to_save_rules_as(&mut self, documents: &Documents, id: DocumentId, then: Then) {
        let mut picker = self.path_dialog(documents.get(id), Some("rules.ron".into()));
        picker.heading = "Save the rules as";
        self.dialog = Some(Dialog::SaveRulesAs(id, then, picker));
    }

    pub(crate) fn save_rules(&mut self, documents: &mut Documents, id: DocumentId, then: Then) {
        match documents.get(id).and_then(Document::rules_file) {
            Some(file) => self.save_rules_to(documents, id, &file, then),
            None => self.ask_to_save_rules_as(documents, id, then),
        }
    }

    fn save_rules_to(&mut self, documents: &mut Documents, id: DocumentId, file: &Path, then: Then) {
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

    fn save_to(&mut self, documents: &mut Documents, id: DocumentId, path: &Path) {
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

    pub(crate) fn close(&mut self, id: DocumentId) {
        self.leaving = Some(Leaving::Close(id));
    }

    pub(crate) fn quit(&mut self) {
        self.quit_without(Vec::new());
    }

    /// Quits, and does not ask about the documents whose changes have been given up.
    pub(crate) fn quit_without(&mut self, given_up: Vec<DocumentId>) {
        self.leaving = Some(Leaving::Quit(given_up));
    }

    pub(crate) fn ui(&mut self, ctx: &Context, documents: &mut Documents, wake: &Wake) {
        if let Some(picture) = self.picture.take() {
            self.dialog = Some(Dialog::Import(Box::new(Importer::new(&picture, wake))));
        }
        let refusal = documents.current_mut().and_then(Document::take_refusal);
        self.notice.ui(ctx, refusal.map(|cause| format!("Not changed: {cause}.")));
        let has_unsaved = documents.all().iter().any(Document::is_dirty);
        if ctx.input(|input| input.viewport().close_requested()) && has_unsaved && !self.may_quit {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.quit();
        }
        if let Some((title, text)) =
            self.reports.get(self.reports_told).filter(|_| !self.is_asking()).cloned()
        {
            self.reports_told += 1;
            self.show_error(title, text);
        }
        if let Some(mut dialog) = self.dialog.take() {
            let id = ("dialog", std::mem::discriminant(&dialog));
            let modal = widgets::dialog(ctx, id, widgets::DIALOG_WIDTH, |ui| {
                self.dialog_ui(ui, &mut dialog, documents)
            });
            if !modal.inner && !modal.should_close() {
                self.dialog = Some(dialog);
                return;
            }
            if !modal.inner {
                self.leaving = None;
            }
            ctx.request_repaint();
        }
        if self.dialog.is_none() && self.leaving.is_some() {
            self.go_on_leaving(ctx, documents);
            ctx.request_repaint();
        }
    }

    fn go_on_leaving(&mut self, ctx: &Context, documents: &mut Documents) {
        let Some(leaving) = &self.leaving else { return };
        let is_at_risk = |document: &&Document| match leaving {
            Leaving::Close(id) => document.is_dirty() && document.id() == *id,
            Leaving::Quit(given_up) => document.is_dirty() && !given_up.contains(&document.id()),
        };
        if let Some(id) = documents.all().iter().find(is_at_risk).map(Document::id) {
            documents.select(Some(id));
            self.dialog = Some(Dialog::Unsaved(id));
        } else if let Some(Leaving::Close(id)) = self.leaving.take() {
            documents.close(id);
        } else {
            self.may_quit = true;
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Says whether the dialog has been answered.
    fn dialog_ui(&mut self, ui: &mut Ui, dialog: &mut Dialog, documents: &mut Documents) -> bool {
        match dialog {
            Dialog::Open(picker) => match picker.ui(ui) {
                Some(Answer::Path(path)) => self.open(documents, &path),
                Some(Answer::Cancel) => self.leaving = None,
                None => return false,
            },
            Dialog::Import(importer) => match importer.ui(ui) {
                Some(level) => self.imported = level,
                None => return false,
            },
            Dialog::OpenLog(picker) => match picker.ui(ui) {
                Some(Answer::Path(path)) => self.open_log(&path),
                answer => return answer.is_some(),
            },
            Dialog::SaveAs(id, picker) => match picker.ui(ui) {
                Some(Answer::Path(path)) => self.save_to(documents, *id, &path),
                Some(Answer::Cancel) => self.leaving = None,
                None => return false,
            },
            Dialog::ChooseRules(id, picker) => {
                let Some(answer) = picker.ui(ui) else { return false };
                if let (Answer::Path(file), Some(document)) = (answer, documents.get_mut(*id))
                    && let Err(cause) = document.use_rules_file(&file)
                {
                    self.show_error("The rules could not be read", cause);
                }
            }
            Dialog::SaveRulesAs(id, then, picker) => match picker.ui(ui) {
                Some(Answer::Path(file)) => self.save_rules_to(documents, *id, &file, *then),
                Some(Answer::Cancel) => self.leaving = None,
                None => return false,
            },
            Dialog::UnsavedRules(id, then) => return self.unsaved_rules_ui(ui, *id, *then, documents),
            Dialog::Unsaved(id) => return self.unsaved_ui(ui, *id, documents),
            Dialog::Changed(id, file, then) => return self.changed_ui(ui, *id, file, *then, documents),
            Dialog::Error { title, text } => return questions::error_ui(ui, title, text),
        }
        true
    }
}
