//! The wizard that makes a pack from another game's files.

mod ids;
mod paths;
mod picker;
mod preview;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_project::format::counted;
use cluefall_project::game_config::{PictureMatches, is_picture_folder};
use cluefall_project::ids::Revision;
use cluefall_project::import::{FoundId, Import, ImportDraft, ImportError, ImportReading, ImportSummary};
use cluefall_project::mapping::GuessStyle;
use cluefall_session::jobs::{Job, JobStatus, Wake};
use egui::{Context, ScrollArea, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::labels::levels;
use crate::context::UiContext;
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::{confirm_or_cancel_ui, error_text_ui, risky_answer_ui, wide_modal};
use crate::style::game_config::ActiveGameConfig;
use crate::style::theme::colors;
use crate::widgets::named_button;
use crate::workspace::{Dialog, DialogStack, Workspace};
use ids::IdList;
use paths::{PathField, PathFields};
use preview::{SourceView, board_ui};

/// The wizard. It asks for the game's files, then shows them for their ids to be mapped, and then imports them.
#[derive(Default)]
pub(crate) struct ImportWizard {
    paths: PathFields,
    opening: Option<Job<ImportDraft>>,
    page: Option<MappingPage>,
    saving: Option<Job<ImportSummary>>,
}

/// The step at which ids are mapped.
struct MappingPage {
    draft: ImportDraft,
    /// The draft's Game file, for its pictures.
    config: ActiveGameConfig,
    job: Job<ImportReading>,
    /// The latest reading, and the revision that it is of.
    reading: Option<(ImportReading, Revision)>,
    ids: IdList,
    source: SourceView,
    /// What came of adding pictures.
    pictures_note: String,
    is_edited: bool,
}

impl Dialog for ImportWizard {
    fn show(&mut self, ctx: &Context, workspace: &mut Workspace, cx: &mut UiContext) -> Option<bool> {
        self.saving.iter_mut().for_each(Job::poll);
        self.opening.iter_mut().for_each(Job::poll);
        if let Some(draft) = self.opening.as_mut().and_then(Job::take_value) {
            self.opening = None;
            self.page = Some(MappingPage::new(draft, &cx.wake));
        }
        if let Some(summary) = self.saving.as_ref().and_then(Job::value) {
            return wide_modal(ctx, "import", 640.0, |ui| summary_ui(ui, summary));
        } else if self.page.is_none() {
            return wide_modal(ctx, "import", 640.0, |ui| {
                self.start_ui(ui, &mut workspace.dialogs, &cx.wake)
            });
        }
        let room = ctx.content_rect().size() - vec2(76.0, 76.0);
        let mut is_cancelled = false;
        // A click beside it must not throw away an hour's mapping.
        wide_modal(ctx, "import mapping", room.x.min(1320.0), |ui| {
            is_cancelled = self.mapping_ui(ui, room.y.min(820.0), &mut workspace.dialogs, cx);
            None
        });
        is_cancelled.then_some(false)
    }

    fn accept(self: Box<Self>, workspace: &mut Workspace) {
        if let Some(imported) = self.saving.as_ref().and_then(Job::value) {
            workspace.open_pack(imported.pack.path());
        }
    }

    fn unsaved_work(&self) -> Option<&'static str> {
        let is_saved = self.saving.as_ref().and_then(Job::value).is_some();
        self.page.as_ref().filter(|page| page.is_edited && !is_saved).map(|_| "the import")
    }
}

impl ImportWizard {
    /// Takes a dropped path: the game's files at first, and later a folder of pictures.
    pub(crate) fn take_dropped(&mut self, path: &Path, wake: &Wake) {
        match &mut self.page {
            Some(page) if is_picture_folder(path) => page.add_pictures(path, wake),
            Some(_) => {}
            None => self.paths.set(PathField::Levels, path),
        }
    }

    fn start_ui(&mut self, ui: &mut Ui, dialogs: &mut DialogStack, wake: &Wake) -> Option<bool> {
        ui.heading("Import a game's levels");
        ui.weak("Choose or drop the folder with your levels: JSON of any shape, Tiled maps, an LDtk project, CSV grids or a workbook. Its files are only read.");
        self.paths.ui(ui, PathField::Levels, dialogs);
        ui.collapsing("Files that you have already", |ui| {
            [PathField::Mapping, PathField::Game, PathField::Sheet]
                .into_iter()
                .for_each(|it| self.paths.ui(ui, it, dialogs));
        });
        for status in self.opening.iter().map(Job::status).chain(self.saving.iter().map(Job::status)) {
            status_ui(ui, status, "Reading the levels…");
        }
        let from = self.paths.get(PathField::Levels);
        if !confirm_or_cancel_ui(
            ui,
            "Next",
            from.is_some() && !self.opening.as_ref().is_some_and(Job::is_running),
        )? {
            return Some(false);
        }
        let mut import = Import::new(from?);
        import.mapping = self.paths.get(PathField::Mapping);
        import.game = self.paths.get(PathField::Game);
        import.sheet = self.paths.get(PathField::Sheet);
        self.paths.suggest_pack_folder();
        self.saving = None;
        if import.is_of_export() {
            let out = self.paths.get(PathField::Pack)?;
            self.opening = None;
            self.saving = Some(Job::spawn(Revision::fresh(), wake.clone(), move |_| {
                Ok(import.run(&out).map_err(report)?)
            }));
        } else {
            self.opening = Some(Job::spawn(Revision::fresh(), wake.clone(), move |_| {
                Ok(ImportDraft::open(&import, GuessStyle::UsualWords)?)
            }));
        }
        None
    }

    /// Returns whether the wizard was cancelled.
    fn mapping_ui(
        &mut self,
        ui: &mut Ui,
        height: f32,
        dialogs: &mut DialogStack,
        cx: &mut UiContext,
    ) -> bool {
        let Some(page) = &mut self.page else { return false };
        page.poll();
        let top = ui.cursor().top();
        ui.horizontal(|ui| {
            ui.heading("Import a game's levels");
            ui.weak(if page.draft.is_proposed() {
                "Check the proposal against your game, and give each id a meaning."
            } else {
                "Give each id a meaning."
            });
        });
        let whole = egui::Rect::from_min_size(
            ui.cursor().min,
            vec2(ui.available_width(), height - 150.0 - (ui.cursor().top() - top)),
        );
        let (source, rest) = whole.split_left_right_at_fraction(0.27);
        let (board, ids) = rest.split_left_right_at_fraction(0.44);
        ui.allocate_rect(whole, egui::Sense::hover());
        let mut column =
            |rect: egui::Rect| ui.new_child(UiBuilder::new().max_rect(rect.with_max_x(rect.right() - 14.0)));
        let outer = std::mem::replace(&mut cx.textures.config, page.config.clone());
        let first =
            page.reading.as_ref().and_then(|(reading, revision)| Some((reading.shown.as_ref()?, *revision)));
        let mut is_changed =
            page.source.ui(&mut column(source), &mut page.draft, first.map(|(first, _)| first));
        let marked = page.ids.marked_cells(&page.draft);
        is_changed |= board_ui(&mut column(board), &mut page.draft, first, &marked, &mut cx.textures);
        is_changed |=
            page.ids.ui(&mut column(ids.with_max_x(ids.right() + 14.0)), &mut page.draft, &mut cx.textures);
        cx.textures.config = outer;
        if is_changed {
            page.read_again(&cx.wake);
            self.saving = None;
        }
        let failure = self.saving.as_ref().map(Job::status).filter(|it| matches!(it, JobStatus::Failed(_)));
        ScrollArea::vertical()
            .id_salt("status")
            .max_height(62.0)
            .min_scrolled_height(62.0)
            .auto_shrink(false)
            .show(ui, |ui| match failure {
                Some(failure) => status_ui(ui, failure, ""),
                None => page.status_ui(ui),
            });
        self.paths.ui(ui, PathField::Pack, dialogs);
        let out = self
            .paths
            .get(PathField::Pack)
            .filter(|_| page.is_ready() && !self.saving.as_ref().is_some_and(Job::is_running));
        let answer = ui.horizontal(|ui| {
            let answer = risky_answer_ui(ui, "Import", out.is_some());
            if named_button(ui, Icon::Images, "Add a folder of pictures…").clicked() {
                ask_for_pictures(dialogs);
            }
            ui.weak(&page.pictures_note);
            answer
        });
        if let (Some(true), Some(out)) = (answer.inner, out) {
            let draft = page.draft.clone();
            self.saving = Some(Job::spawn(Revision::fresh(), cx.wake.clone(), move |_| {
                Ok(draft.save(&out, false).map_err(report)?)
            }));
        }
        answer.inner == Some(false)
    }
}

fn ask_for_pictures(dialogs: &mut DialogStack) {
    let picker = PathDialog::for_folder(&dialogs.folder().join(""), dialogs.system_dialogs.clone());
    dialogs.ask_for_path("Choose a folder of PNG pictures", picker, |workspace, folder: PathBuf| {
        let wake = workspace.wake.clone();
        if let Some(page) = workspace.dialogs.find::<ImportWizard>().and_then(|wizard| wizard.page.as_mut()) {
            page.add_pictures(&folder, &wake);
        }
    });
}

impl MappingPage {
    fn new(draft: ImportDraft, wake: &Wake) -> Self {
        Self {
            config: ActiveGameConfig(Some(Arc::new(draft.game_config()))),
            job: Self::read(&draft, wake),
            reading: None,
            ids: IdList::default(),
            source: SourceView::default(),
            pictures_note: String::new(),
            is_edited: false,
            draft,
        }
    }

    fn read(draft: &ImportDraft, wake: &Wake) -> Job<ImportReading> {
        let draft = draft.clone();
        Job::spawn(Revision::fresh(), wake.clone(), move |_| Ok(draft.read()?))
    }

    fn read_again(&mut self, wake: &Wake) {
        self.is_edited = true;
        self.job = Self::read(&self.draft, wake);
        if let Some(config) = self.config.0.as_mut().filter(|config| *config.game() != self.draft.game) {
            *config = Arc::new(config.with(self.draft.game.clone()));
        }
    }

    fn poll(&mut self) {
        self.job.poll();
        if let Some(mut reading) = self.job.take_value() {
            self.ids.update(std::mem::take(&mut reading.ids), &self.draft);
            self.reading = Some((reading, self.job.revision()));
        }
    }

    fn is_ready(&self) -> bool {
        let is_whole =
            |(reading, _): &(ImportReading, _)| reading.unmapped.is_empty() && reading.mistakes.is_empty();
        *self.job.status() == JobStatus::Done && self.reading.as_ref().is_some_and(is_whole)
    }

    fn add_pictures(&mut self, folder: &Path, wake: &Wake) {
        let key = |id: &FoundId| Some((id.id.clone(), self.draft.meaning(id)?.parse().ok()?));
        let ids: Vec<_> = self
            .ids
            .all()
            .iter()
            .filter(|id| id.id.starts_with(char::is_alphabetic))
            .filter_map(key)
            .collect();
        self.pictures_note = match PictureMatches::find(folder, &self.draft.blank, &self.draft.game, &ids) {
            Ok(found) => {
                found.apply(&mut self.draft.game);
                format!(
                    "{} matched by name, and {} not.",
                    counted(found.matched.len(), "picture"),
                    found.unmatched.len()
                )
            }
            Err(error) => error.to_string(),
        };
        self.read_again(wake);
    }

    fn status_ui(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let (Some((reading, _)), JobStatus::Done | JobStatus::Running) = (&self.reading, self.job.status())
        else {
            return status_ui(ui, self.job.status(), "Reading the levels…");
        };
        if let Some(mistake) = reading.mistakes.first() {
            ui.colored_label(
                colors(ui).bad,
                format!("{} so far. The first:", counted(reading.mistakes.len(), "mistake")),
            );
            ui.monospace(mistake.to_string());
        } else if reading.unmapped.is_empty() {
            ui.colored_label(colors(ui).good, format!("{} can be imported.", levels(reading.levels.len())));
        } else {
            ui.label(format!(
                "{} read. Still to map: {}.",
                levels(reading.levels.len()),
                counted(reading.unmapped.len(), "id")
            ));
        }
        reading.notes.iter().for_each(|note| _ = ui.weak(format!("Note: {note}.")));
    }
}

fn status_ui(ui: &mut Ui, status: &JobStatus, running: &str) {
    match status {
        JobStatus::Failed(cause) => {
            ui.colored_label(colors(ui).bad, "Nothing was imported.");
            error_text_ui(ui, cause);
        }
        _ => _ = ui.label(running),
    }
}

fn summary_ui(ui: &mut Ui, ImportSummary { pack, notes }: &ImportSummary) -> Option<bool> {
    ui.heading(format!("Imported {}", levels(pack.entries.len())));
    ui.label(pack.path().display().to_string());
    if pack.delivery.export.is_some() {
        ui.label("Pack > Export again writes your edits back into the game's own files.");
    }
    ScrollArea::vertical()
        .max_height(220.0)
        .show(ui, |ui| notes.iter().for_each(|note| _ = ui.weak(format!("Note: {note}."))));
    confirm_or_cancel_ui(ui, "Open the pack", true)
}

fn report(error: ImportError) -> String {
    match error {
        ImportError::Mistakes { unmapped, mistakes } => Vec::from_iter(
            unmapped.iter().map(ToString::to_string).chain(mistakes.iter().map(ToString::to_string)),
        )
        .join("\n"),
        ImportError::Save(ref error) if let Some(occupant) = error.occupant() => {
            format!("{}: {occupant}. Choose another folder.", error.path.display())
        }
        error => error.to_string(),
    }
}
