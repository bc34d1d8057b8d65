//! The Game panel, a dialog that edits the pack's Game file.

mod declarations;
mod things;

use std::sync::Arc;

use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{Color, Element, Item, Level, Thing};
use cluefall_files::game::{ElementKey, GameConfig, MECHANICS};
use cluefall_project::game_config::LoadedGameConfig;
use cluefall_project::level::Puzzle;
use cluefall_project::storage::{GAME_FILE, LoadError, TrackedFile};
use cluefall_session::open_pack::OpenPack;
use egui::{Context, Grid, Label, RichText, ScrollArea, TextEdit, Ui};

use crate::context::UiContext;
use crate::dialogs::path_dialog::PathDialog;
use crate::dialogs::prompts::{confirm_or_cancel_ui, risky_answer_ui, wide_modal};
use crate::style::game_config::ActiveGameConfig;
use crate::style::textures::Textures;
use crate::style::theme::colors;
use crate::widgets::form::row_ui;
use crate::widgets::format::capitalized;
use crate::workspace::{Dialog, DialogStack, Workspace};

const WIDTH: f32 = 800.0;

#[derive(Clone, Copy, PartialEq)]
enum GamePanelTab {
    Things,
    Custom,
    Mechanics,
    Properties,
}

const TABS: [(GamePanelTab, &str, &str); 4] = [
    (
        GamePanelTab::Things,
        "Things",
        "What your game calls the things of its rules, and how they look. Import and export use the ids.",
    ),
    (
        GamePanelTab::Custom,
        "Custom things",
        "Things that only your game has. Each plays as a built-in one, so figures are approximate.",
    ),
    (
        GamePanelTab::Mechanics,
        "Mechanics",
        "Untick what your game lacks. It leaves the palette, and a level that has it is reported.",
    ),
    (
        GamePanelTab::Properties,
        "Declared properties",
        "Your own data, which is edited in the inspector, exported, and ignored by the engine.",
    ),
];

/// The dialog's state. Edits go to a draft until the user saves.
pub(super) struct GamePanel {
    file: TrackedFile,
    draft: GameConfig,
    /// The draft as it was when the panel opened.
    original: GameConfig,
    /// The draft with its pictures loaded, as of the last change to a picture.
    preview: Arc<LoadedGameConfig>,
    /// A level with every element of the pack's rules.
    level: Level,
    tab: GamePanelTab,
    /// Why the last save failed, and whether the cause was a change on disk.
    failure: Option<(String, bool)>,
}

/// Why the Game panel could not be opened.
#[derive(Debug, thiserror::Error)]
pub(super) enum GamePanelError {
    #[error("A Game file is kept in its pack's folder, and this pack has none yet. Save all asks for one.")]
    NoFolder,
    #[error(transparent)]
    Load(LoadError),
}

impl Dialog for GamePanel {
    fn show(&mut self, ctx: &Context, workspace: &mut Workspace, cx: &mut UiContext) -> Option<bool> {
        if pictures(&self.draft) != pictures(self.preview.game()) {
            self.preview = Arc::new(self.preview.with(self.draft.clone()));
        }
        let textures = &mut cx.textures;
        let outer = std::mem::replace(&mut textures.config, ActiveGameConfig(Some(self.preview.clone())));
        let mut answer = None;
        let ending = wide_modal(ctx, "game", WIDTH, |ui| {
            answer = self.panel_ui(ui, &mut workspace.dialogs, textures);
            answer
        });
        textures.config = outer;
        match answer {
            Some(true) => {
                let loaded = self.save()?;
                if let Some(pack) = &mut workspace.pack {
                    pack.set_game_config(&mut workspace.documents, loaded);
                }
                Some(true)
            }
            Some(false) => Some(false),
            // A stray click or Escape must not throw work away.
            None => ending.filter(|_| self.unsaved_work().is_none()),
        }
    }

    fn unsaved_work(&self) -> Option<&'static str> {
        (self.draft != self.original).then_some("the Game file")
    }
}

impl GamePanel {
    /// Opens the pack's Game file, or an unlinked one in the pack's folder, or else a new one.
    pub(super) fn open(pack: &OpenPack) -> Result<Self, GamePanelError> {
        if !pack.has_folder() {
            return Err(GamePanelError::NoFolder);
        }
        let named = pack.pack().game_config.as_deref();
        let path =
            named.map_or_else(|| pack.pack().path().with_file_name(GAME_FILE), |loaded| loaded.path().into());
        let file = TrackedFile::read(&path);
        let loaded = match named {
            _ if path.exists() => LoadedGameConfig::open(&path).map_err(GamePanelError::Load)?,
            Some(loaded) => loaded.clone(),
            None => LoadedGameConfig::new(&path, starter()),
        };
        let level = with_all_elements(pack);
        let mut draft = loaded.game().clone();
        for element in own_elements(&level) {
            let is_it =
                |key: &ElementKey| matches!(key, ElementKey::Thing(it) if it.element() == Some(element.name));
            if !draft.things.iter().any(|(key, _)| is_it(key))
                && draft.custom_thing_named(element.name).is_none()
            {
                draft.things.push((Item::new(element.name).into(), Default::default()));
            }
        }
        Ok(Self {
            file,
            original: draft.clone(),
            draft,
            level,
            preview: Arc::new(loaded),
            tab: GamePanelTab::Things,
            failure: None,
        })
    }

    fn save(&mut self) -> Option<LoadedGameConfig> {
        if self.failure.take().is_some_and(|(_, is_outside_change)| is_outside_change) {
            self.file.allow_overwrite();
        }
        self.draft.things.retain(|(_, appearance)| *appearance != Default::default());
        let loaded = LoadedGameConfig::new(self.preview.path(), self.draft.clone());
        let saved = loaded.to_text().map_err(|mistake| (mistake.cause, false));
        self.failure = saved
            .and_then(|text| {
                self.file.save(&text).map_err(|error| (error.to_string(), error.is_changed_on_disk()))
            })
            .err();
        self.failure.is_none().then_some(loaded)
    }

    /// Draws the dialog. Once it is answered, returns whether to save.
    fn panel_ui(&mut self, ui: &mut Ui, dialogs: &mut DialogStack, textures: &mut Textures) -> Option<bool> {
        ui.horizontal(|ui| {
            ui.heading("Your game");
            ui.add(
                Label::new(RichText::new(self.file.path().display().to_string()).small().weak()).truncate(),
            );
        });
        row_ui(ui, "Name", 44.0, |ui| {
            ui.add(TextEdit::singleline(&mut self.draft.name).margin(4).desired_width(200.0))
                .accessible_name("Game name");
            ui.add_space(12.0);
            TABS.iter().for_each(|&(tab, title, _)| _ = ui.selectable_value(&mut self.tab, tab, title));
        });
        ui.weak(TABS[self.tab as usize].2);
        let height = (ui.ctx().content_rect().height() - 290.0).clamp(160.0, 440.0);
        let area = ScrollArea::vertical()
            .id_salt(self.tab as u8)
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        let wanted = area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            match self.tab {
                GamePanelTab::Things => {
                    return things::built_in_ui(ui, &self.level, &mut self.draft, textures);
                }
                GamePanelTab::Custom => return things::custom_ui(ui, &self.level, &mut self.draft, textures),
                GamePanelTab::Mechanics => mechanics_ui(ui, &self.level, &mut self.draft.hidden),
                GamePanelTab::Properties => {
                    declarations::ui(ui, "Level", &mut self.draft.level_properties);
                    declarations::ui(ui, "Cell", &mut self.draft.cell_properties);
                }
            }
            None
        });
        if let Some(index) = wanted.inner {
            let folder = self.file.path().parent().unwrap_or(self.file.path());
            let picker = PathDialog::for_extension(folder, "png", dialogs.system_dialogs.clone());
            dialogs.ask_for_path("Choose a picture", picker, move |workspace, path| {
                if let Some(panel) = workspace.dialogs.find::<Self>()
                    && let Some(appearance) = panel.draft.appearances_mut().nth(index)
                {
                    appearance.picture = panel.preview.picture_name(&path);
                }
            });
            ui.ctx().request_repaint();
        }
        let flaw = self.draft.flaw().or_else(|| self.draft.id_clash(&self.level));
        let bad = colors(ui).bad;
        let note = match (&flaw, &self.failure, self.preview.problems().first()) {
            (Some(cause), ..) | (_, Some((cause, _)), _) => RichText::new(capitalized(cause)).color(bad),
            (_, _, Some(problem)) => {
                RichText::new(capitalized(&problem.message)).color(ui.visuals().warn_fg_color)
            }
            _ => RichText::new("Saving writes the file at once, and every level of the pack follows it.")
                .weak(),
        };
        ui.add(Label::new(note).truncate());
        match self.failure {
            Some((_, true)) => risky_answer_ui(ui, "Replace it with mine", flaw.is_none()),
            _ => confirm_or_cancel_ui(ui, "Save the Game file", flaw.is_none()),
        }
    }
}

/// Returns a new Game file, with blank rows for the things that nearly every game has.
fn starter() -> GameConfig {
    let mut game = GameConfig::default();
    let pieces = Color::ALL.into_iter().take(5).map(Thing::Piece);
    game.things = [Thing::Hole, Thing::Random]
        .into_iter()
        .chain(pieces)
        .map(|it| (ElementKey::Thing(it), Default::default()))
        .collect();
    game
}

/// Returns each thing's key with the path of its picture.
fn pictures(game: &GameConfig) -> Vec<(String, &str)> {
    let built_in =
        game.things.iter().map(|(element, appearance)| (element.to_string(), appearance.picture.as_str()));
    built_in
        .chain(game.custom.iter().map(|it| (it.thing.token.clone(), it.appearance.picture.as_str())))
        .collect()
}

/// Returns a level whose rules have the elements of all the pack's levels.
pub(super) fn with_all_elements(pack: &OpenPack) -> Level {
    let mut all = Level::new(1, 1);
    for row in pack.rows() {
        for element in
            row.entry.puzzle().and_then(Puzzle::match3).iter().flat_map(|level| &level.rules.elements)
        {
            if all.rules.element(element.name).is_none() {
                all.rules.elements.push(element.clone());
            }
        }
    }
    all
}

/// Returns the elements that are not built in.
fn own_elements(level: &Level) -> impl Iterator<Item = &Arc<Element>> {
    level.rules.elements.iter().filter(|element| !is_built_in(element.name))
}

fn mechanics_ui(ui: &mut Ui, level: &Level, hidden: &mut Vec<String>) {
    let built_in = MECHANICS.iter().map(|&word| (word.to_owned(), word.to_owned()));
    let own = own_elements(level).map(|element| (element.name.to_string(), element.shown_plural()));
    let mechanics: Vec<_> = built_in.chain(own).collect();
    Grid::new("mechanics").min_col_width(WIDTH / 4.0 - 12.0).show(ui, |ui| {
        for row in mechanics.chunks(4) {
            for (word, title) in row {
                let mut is_there = !hidden.contains(word);
                if ui
                    .checkbox(&mut is_there, capitalized(title))
                    .accessible_name(format!("Has {title}"))
                    .changed()
                {
                    hidden.retain(|name| name != word);
                    hidden.extend((!is_there).then(|| word.clone()));
                }
            }
            ui.end_row();
        }
    });
}
