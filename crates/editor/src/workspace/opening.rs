//! Opening a file of any kind, and making a new level or pack.

use std::path::{Path, PathBuf};

use cluefall_core::match3::Input;
use cluefall_project::ids::Revision;
use cluefall_project::level::{Puzzle, Sample};
use cluefall_project::pack::Pack;
use cluefall_project::storage::{
    is_bitmap_file, is_log_file, is_pack_file, is_replay_file, is_results_file, is_rules_file, load_pack,
    results_files,
};
use cluefall_session::document::{Document, DocumentId};
use cluefall_session::jobs::{Job, JobStatus};
use cluefall_session::match3::{Bookmark, default_level};
use cluefall_session::open_pack::OpenPack;
use egui::Context;

use super::{Dialog, Workspace};
use crate::context::UiContext;
use crate::context::request::Request;
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::modal;

impl Workspace {
    pub(crate) fn ask_to_open(&mut self, heading: &'static str) {
        let picker = self.dialogs.path_dialog(self.documents.current(), None);
        self.dialogs.ask_for_path(heading, picker, |workspace, path| workspace.open(&path));
    }

    pub(crate) fn ask_for_log(&mut self) {
        let picker = self.dialogs.path_dialog(None, None);
        self.dialogs.ask_for_path("Audit a game's log", picker, |workspace, path| workspace.open_log(&path));
    }

    pub(crate) fn ask_for_results(&mut self) {
        let picker = self.dialogs.path_dialog(None, None);
        self.dialogs.ask_for_path("Open a playtest's results", picker, |workspace, path| {
            workspace.add_results(&path)
        });
    }

    pub(crate) fn ask_for_rules(&mut self, id: DocumentId) {
        let picker = self.dialogs.path_dialog(self.documents.get(id), None);
        self.dialogs.ask_for_path("Choose a Rules file", picker, move |workspace, file| {
            if let Some(Err(cause)) = workspace.documents.get_mut(id).map(|it| it.use_rules_file(&file)) {
                workspace.dialogs.show_error("The rules could not be read", cause.to_string());
            }
        });
    }

    pub(crate) fn ask_for_new_pack(&mut self) {
        let folder = self.dialogs.folder_of(self.pack.as_ref());
        let picker = PathDialog::new(&folder, Some("pack.ron".into()), self.dialogs.system_dialogs.clone());
        self.dialogs.ask_for_path("Make a pack", picker, |workspace, path| {
            // If the folder cannot be made, the save says so.
            _ = path.parent().map(std::fs::create_dir_all);
            match Pack::new(&path).save() {
                Ok(()) => workspace.open_pack(&path),
                Err(error) => workspace.dialogs.show_error("The pack could not be made", error.to_string()),
            }
        });
    }

    pub(crate) fn ask_for_pack_folder(&mut self) {
        let folder = self.dialogs.folder_of(self.pack.as_ref());
        let picker = PathDialog::for_folder(&folder.join(""), self.dialogs.system_dialogs.clone());
        self.dialogs
            .ask_for_path("Open a folder as a pack", picker, |workspace, path| workspace.open_pack(&path));
    }

    pub(crate) fn ask_to_add_to_pack(&mut self) {
        let folder = self.dialogs.folder_of(self.pack.as_ref());
        let picker = PathDialog::new(&folder, None, self.dialogs.system_dialogs.clone());
        self.dialogs.ask_for_path("Add a level to the pack", picker, |workspace, path| {
            workspace.dialogs.remember_folder(&path);
            let place = workspace.place_after_current();
            match workspace.documents.open(&path) {
                Ok(ids) => workspace.add_to_pack(&ids, place),
                Err(error) => {
                    workspace.dialogs.show_error("The level could not be opened", error.to_string())
                }
            }
        });
    }

    /// Returns a new level of this kind of game, on the rules that are usual in the pack, if there is one.
    pub(crate) fn new_level(&self, input: Input) -> Document {
        let mut level = default_level(input);
        self.pack.iter().for_each(|pack| pack.give_usual_rules(&mut level));
        Document::new(Puzzle::Match3(level))
    }

    /// Opens a new level, which joins the pack if there is one.
    pub(crate) fn add(&mut self, document: Document) {
        let id = document.id();
        let place = self.place_after_current();
        self.documents.add(document);
        self.add_to_pack(&[id], place);
    }

    /// As [`Self::add`], but keeps the current level selected, and inserts the new one after the last of
    /// `after`.
    pub(crate) fn add_behind(&mut self, document: Document, after: &[DocumentId]) {
        if self.documents.find_same_level_id(&document).is_some() {
            return;
        }
        let id = document.id();
        let current = self.current_id();
        let last = after.iter().filter_map(|&id| Some(self.pack.as_ref()?.row_of(id)?.index)).max();
        self.documents.add(document);
        self.add_to_pack(&[id], last.map(|place| place + 1));
        self.documents.select(current);
    }

    /// Inserts levels into the pack at index `place`, or else at the end.
    fn add_to_pack(&mut self, ids: &[DocumentId], place: Option<usize>) {
        let Some(pack) = &mut self.pack else { return };
        for (index, &id) in ids.iter().enumerate() {
            pack.add(&self.documents, id, place.map(|first| first + index));
        }
    }

    /// Returns the pack index after the current level, if that level is in the pack.
    pub(super) fn place_after_current(&self) -> Option<usize> {
        Some(self.pack.as_ref()?.row_of(self.current_id()?)?.index + 1)
    }

    /// Opens a level, a pack, a folder, a replay, a log, a picture or results, according to what `path` is.
    pub(crate) fn open(&mut self, path: &Path) {
        if is_bitmap_file(path) {
            self.requests.push(Request::ImportPicture(path.into()));
            return self.dialogs.remember_folder(path);
        }
        if is_results_file(path) || (path.is_dir() && results_files(path).is_ok() && load_pack(path).is_err())
        {
            return self.add_results(path);
        }
        if path.is_dir() || is_pack_file(path) {
            return self.open_pack(path);
        }
        if is_replay_file(path) {
            return self.open_replay(path);
        }
        match self.documents.open(path) {
            Ok(_) => {
                self.dialogs.remember_folder(path);
                let notes =
                    self.documents.current().map(|document| document.import_notes()).unwrap_or_default();
                if let Some(first) = notes.first() {
                    let more = match notes.len() - 1 {
                        0 => String::new(),
                        count => format!("\n\n`cluefall check` lists {count} more."),
                    };
                    self.dialogs.show_error(
                        "The file opened, with a warning",
                        format!("{}: {first}.{more}", path.display()),
                    );
                }
            }
            Err(_) if is_log_file(path) => self.open_log(path),
            Err(_) if is_rules_file(path) => {
                let help = "To use or change it, open a level, unfold Rules in the inspector, and choose \
                            \"From a Rules file…\" as its rule set.";
                let text = format!("{} is a Rules file.\n\n{help}", path.display());
                self.dialogs.show_error("That is not a level", text);
            }
            Err(error) => self.dialogs.show_error("The level could not be opened", error.to_string()),
        }
    }

    pub(crate) fn open_pack(&mut self, path: &Path) {
        self.dialogs.remember_folder(path);
        let file = path.to_owned();
        let cache = self.cache.clone();
        let work = move |_: &_| Ok(Box::new(OpenPack::open(&file, cache)?));
        let job = Job::spawn(Revision::fresh(), self.wake.clone(), work);
        self.dialogs.push(PackLoader { path: path.into(), job });
    }

    /// Shows a sample in its own pack, which takes the place of another pack of samples that has no changes. Returns
    /// false if it cannot, as when it has no pack or the user's own is open.
    pub(crate) fn open_sample(&mut self, samples: &[Sample], file: &str) -> bool {
        let has_changes = self.has_unsaved_work_in_pack();
        if let Some(pack) = &mut self.pack {
            if pack.has_folder() || pack.pack().is_export() {
                return false;
            }
            if let Some(key) =
                pack.pack().place_of_sample(file).and_then(|place| pack.row(place)).map(|row| row.key)
            {
                return pack.show(&mut self.documents, key).is_ok();
            }
            if has_changes {
                return false;
            }
        }
        let Some((pack, place)) = OpenPack::of_sample(samples, file, self.cache.clone()) else {
            return false;
        };
        self.switch_pack(Some(pack), place);
        true
    }

    fn add_results(&mut self, path: &Path) {
        self.requests.push(Request::AddResults(path.into()));
        self.dialogs.remember_folder(path);
    }

    fn open_log(&mut self, path: &Path) {
        self.requests.push(Request::Audit(path.into()));
        self.dialogs.remember_folder(path);
    }

    fn open_replay(&mut self, path: &Path) {
        match Bookmark::from_replay(path) {
            Ok((game, mismatch)) => {
                self.requests.push(Request::Debug(Box::new(game)));
                self.dialogs.remember_folder(path);
                if let Some(mismatch) = mismatch {
                    let text = format!(
                        "{}: {mismatch}\n\nThe debugger shows the game up to that point.",
                        path.display()
                    );
                    self.dialogs.show_error("The replay no longer matches", text);
                }
            }
            Err(error) => self.dialogs.show_error("The replay could not be opened", error.to_string()),
        }
    }

    pub(crate) fn reload(&mut self, id: DocumentId, file: &Path) {
        if let Some(Err(cause)) = self.documents.get_mut(id).map(|document| document.reload(file)) {
            self.dialogs.show_error("The file on disk does not load", cause.to_string());
        }
    }
}

/// The dialog that shows while a pack loads in the background.
struct PackLoader {
    path: PathBuf,
    job: Job<Box<OpenPack>>,
}

impl Dialog for PackLoader {
    fn show(&mut self, ctx: &Context, _workspace: &mut Workspace, _cx: &mut UiContext) -> Option<bool> {
        self.job.poll();
        modal(ctx, "opening a pack", |ui| {
            if !self.job.is_running() {
                return Some(true);
            }
            ui.label(format!("Opening {}…", self.path.display()));
            ui.button("Cancel").clicked().then_some(false)
        })
    }

    fn accept(mut self: Box<Self>, workspace: &mut Workspace) {
        if let Some(pack) = self.job.take_value() {
            workspace.replace_pack(Some(*pack));
        } else if let JobStatus::Failed(cause) = self.job.status() {
            workspace.dialogs.show_error("The pack could not be opened", cause.clone());
        }
    }
}
