//! The pack's templates and stamps: choosing one, and saving one.

use cluefall_project::ids::Revision;
use cluefall_project::level::Puzzle;
use cluefall_session::open_pack::{
    DEFAULT_TEMPLATE, OpenPack, Preset, PresetKind, save_stamp, save_template,
};
use cluefall_session::tools::Selection;
use egui::{Align2, Context, FontId, Rect, ScrollArea, TextEdit, Ui, Vec2, vec2};

use crate::commands::Command;
use crate::commands::tools::EditCommand;
use crate::context::UiContext;
use crate::context::request::Request;
use crate::dialogs::prompts::{confirm_or_cancel_ui, modal, risky_answer_ui};
use crate::style::theme::colors;
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::card;
use crate::workspace::{Dialog, Workspace};

const CARD_SIZE: Vec2 = vec2(96.0, 112.0);

/// Presets of one kind, each with its picture or with why it cannot be used.
#[derive(Default)]
pub(super) struct PresetGallery(Vec<(Preset, Result<Puzzle, String>, Revision)>);

impl PresetGallery {
    fn new(
        pack: Option<&OpenPack>,
        kind: PresetKind,
        picture: impl Fn(&Preset) -> Result<Puzzle, String>,
    ) -> Self {
        let presets = pack.map(|pack| pack.presets(kind)).unwrap_or_default();
        Self(presets.into_iter().map(|it| (it.clone(), picture(&it), Revision::fresh())).collect())
    }

    pub(super) fn of_templates(pack: Option<&OpenPack>) -> Self {
        Self::new(pack, PresetKind::Template, |it| {
            it.new_level().map(|it| it.puzzle().clone()).map_err(|it| it.to_string())
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn default_template(&self) -> Option<&Preset> {
        self.0
            .first()
            .filter(|it| it.1.is_ok())
            .map(|it| &it.0)
            .filter(|it| it.name.eq_ignore_ascii_case(DEFAULT_TEMPLATE))
    }

    /// Returns the one that was clicked. With `marks_first`, the first is shown as chosen.
    pub(super) fn ui(&self, ui: &mut Ui, marks_first: bool, cx: &mut UiContext) -> Option<&Preset> {
        let mut clicked = None;
        ScrollArea::vertical().max_height(2.0 * CARD_SIZE.y + 12.0).min_scrolled_height(CARD_SIZE.y).show(
            ui,
            |ui| {
                ui.horizontal_wrapped(|ui| {
                    for (index, (preset, picture, revision)) in self.0.iter().enumerate() {
                        let response =
                            card(ui, CARD_SIZE, &format!("Use {}", preset.name), marks_first && index == 0);
                        let place =
                            Rect::from_min_size(response.rect.min, Vec2::splat(CARD_SIZE.x)).shrink(8.0);
                        let color = if picture.is_ok() { colors(ui).text } else { colors(ui).bad };
                        let foot = response.rect.center_bottom() - vec2(0.0, 5.0);
                        ui.painter_at(response.rect).text(
                            foot,
                            Align2::CENTER_BOTTOM,
                            &preset.name,
                            FontId::proportional(12.0),
                            color,
                        );
                        match picture {
                            Ok(puzzle) => {
                                thumbnail_ui(ui, place, puzzle, *revision, &mut cx.textures);
                                clicked = response.clicked().then_some(preset).or(clicked);
                            }
                            Err(cause) => _ = response.on_hover_text(cause),
                        }
                    }
                });
            },
        );
        clicked
    }
}

/// Adds a level that is a copy of a template.
pub(super) fn use_template(template: &Preset, workspace: &mut Workspace) {
    match template.new_level() {
        Ok(document) => workspace.requests.push(Request::Add(Box::new(document))),
        Err(error) => workspace.dialogs.show_error("The template could not be opened", error.to_string()),
    }
}

/// The dialog that pastes a stamp.
pub(crate) struct StampDialog(PresetGallery);

impl StampDialog {
    pub(crate) fn new(workspace: &Workspace) -> Self {
        let Some(board) = workspace.documents.current().map(|it| it.board()) else {
            return Self(PresetGallery::default());
        };
        let picture = |it: &Preset| Selection::preview(board, &it.cells().map_err(|it| it.to_string())?);
        Self(PresetGallery::new(workspace.pack.as_ref(), PresetKind::Stamp, picture))
    }
}

impl Dialog for StampDialog {
    fn show(&mut self, ctx: &Context, _workspace: &mut Workspace, cx: &mut UiContext) -> Option<bool> {
        modal(ctx, "stamps", |ui| {
            ui.heading("Place a stamp");
            ui.weak(if self.0.is_empty() {
                "The pack has none yet. Select some cells, and choose Edit > Save as a stamp."
            } else {
                "It comes in selected, so that you can drag, flip and turn it."
            });
            if let Some(cells) = self.0.ui(ui, false, cx).and_then(|stamp| stamp.cells().ok()) {
                cx.pasted = Some(cells);
                cx.commands.push(Command::Edit(EditCommand::Paste));
                return Some(true);
            }
            ui.button("Cancel").clicked().then_some(false)
        })
    }
}

/// Asks for a name, and saves these copied cells as a stamp, or with none the current level as a template.
pub(crate) fn ask_to_save_preset(workspace: &mut Workspace, cells: Option<String>) {
    let kind = if cells.is_some() { PresetKind::Stamp } else { PresetKind::Template };
    let mut name = String::new();
    let question_ui = move |ui: &mut Ui, workspace: &Workspace| {
        let Some(pack) = &workspace.pack else { return Some(None) };
        let is_template = kind == PresetKind::Template;
        ui.heading(if is_template { "Save as a template" } else { "Save as a stamp" });
        ui.weak("It is saved in the pack's folder, so all who have the pack can use it.");
        let field =
            ui.add(TextEdit::singleline(&mut name).hint_text("Name").margin(4)).accessible_name("Its name");
        if name.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if is_template && ui.link("Make it the default for new levels").clicked() {
            name = DEFAULT_TEMPLATE.into();
        }
        let path = pack.preset_path(kind, &name);
        let answer = match path.exists() && !name.trim().is_empty() {
            true => risky_answer_ui(ui, "Replace the one of that name", true),
            false => confirm_or_cancel_ui(ui, "Save", !name.trim().is_empty()),
        };
        Some(answer?.then_some(path))
    };
    workspace.dialogs.ask("save preset", question_ui, move |workspace, path| {
        let saved = match (cells, workspace.documents.current()) {
            (Some(cells), _) => save_stamp(&path, &cells),
            (None, Some(document)) => save_template(&path, document),
            (None, None) => return,
        };
        if let Err(error) = saved {
            workspace.dialogs.show_error("It could not be saved", error.to_string());
        }
    });
}
