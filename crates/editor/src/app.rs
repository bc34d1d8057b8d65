//! The window: its layout, and what each command does.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use cluefall_project::match3::Bookmark;
use cluefall_project::pack::{Cache, OpenPack};
use cluefall_project::{Document, DocumentId, Documents, Preferences, Puzzle, Sample, Wake};
use egui::{CentralPanel, Context, Event, Frame, Panel, ScrollArea, Ui, ViewportCommand};

use crate::audit::Auditor;
use crate::command::{Command, Mode};
use crate::desk::{Desk, Palettes, Slot};
use crate::dropping::Dropped;
use crate::exporter::Exporter;
use crate::filing::{Filing, Then};
use crate::memory::Memory;
use crate::outside::{Reloader, banner_ui};
use crate::pack::Packing;
use crate::pack_command::PackCommand;
use crate::panels::{CommandPalette, Dock, History, MenuBar, ToolBar, Welcome, shortcuts_ui};
use crate::recovery::Keeper;
use crate::scene::{Scene, Status};
use crate::theme;
use crate::tool_command::{EditCommand, Tool};

/// The whole editor, as an eframe application.
pub struct Editor {
    documents: Documents,
    desks: BTreeMap<DocumentId, Desk>,
    palettes: Palettes,
    scene: Scene,
    filing: Filing,
    packing: Packing,
    exports: Exporter,
    reloader: Reloader,
    keeper: Keeper,
    welcome: Welcome,
    auditor: Option<Auditor>,
    /// Whether the audit is in front.
    shows_audit: bool,
    dock: Dock,
    help: Option<Help>,
    dropped: Dropped,
    memory: Memory,
    title: String,
}

enum Help {
    Commands(CommandPalette),
    Shortcuts,
}

impl Editor {
    /// An editor that offers these samples. It sets the fonts and the style of `ctx`, from its next frame on.
    pub fn new(ctx: &Context, samples: &'static [Sample]) -> Self {
        theme::install(ctx);
        let ctx = ctx.clone();
        let wake: Wake = Arc::new(move || ctx.request_repaint());
        let mut filing = Filing::default();
        filing.system_dialogs = Some(wake.clone());
        Self {
            documents: Documents::default(),
            packing: Packing::new(samples, wake.clone()),
            desks: BTreeMap::new(),
            palettes: Palettes::default(),
            reloader: Reloader::new(wake.clone()),
            keeper: Keeper::default(),
            scene: Scene::new(wake),
            filing,
            exports: Exporter::default(),
            welcome: Welcome::new(samples),
            auditor: None,
            shows_audit: false,
            dock: Dock::default(),
            help: None,
            dropped: Dropped::default(),
            memory: Memory::default(),
            title: String::new(),
        }
    }

    /// Makes Open and Save As use the editor's own dialog, and never the system's.
    #[must_use]
    pub fn without_system_dialogs(mut self) -> Self {
        self.filing.system_dialogs = None;
        self
    }

    /// Keeps copies of unsaved work in a folder, and offers back any that an earlier editor left there.
    pub fn keep_copies_in(&mut self, folder: &Path) {
        self.keeper = Keeper::open(folder, self.scene.wake.clone(), &mut self.filing);
    }

    /// Takes the theme, the layout and the recent files from these preferences, and keeps them there.
    pub fn remember_in(&mut self, ctx: &Context, preferences: Preferences) {
        self.memory = Memory::restore(ctx, preferences, &mut self.dock);
    }

    /// Opens a file, or shows why it cannot be opened.
    pub fn open(&mut self, path: &Path) {
        self.filing.open(&mut self.documents, path);
    }

    /// Keeps the figures of packs in a cache. Without one, they last only as long as the editor.
    pub(crate) fn keep_figures_in(&mut self, cache: Cache) {
        self.packing.use_cache(cache);
    }

    /// The open pack, if there is one.
    pub fn pack(&self) -> Option<&OpenPack> {
        self.packing.pack()
    }

    /// Opens a game in the debugger. Its level is opened as a copy, unless it is open already.
    pub fn debug(&mut self, game: &Bookmark) {
        let holds_it = |document: &&Document| {
            document.puzzle().match3().is_some_and(|level| {
                let mut level = level.clone();
                level.meta.id.clone_from(&game.level.meta.id);
                level == game.level
            })
        };
        let open = self.documents.current().into_iter().chain(self.documents.all()).find(holds_it);
        match open.map(Document::id) {
            Some(id) => self.documents.select(Some(id)),
            None => self.documents.add(Document::new(Puzzle::Match3(game.level.clone()))),
        }
        self.refresh();
        if let Some(desk) = self.documents.current().and_then(|document| self.desks.get_mut(&document.id())) {
            desk.debug(game);
        }
        self.scene.mode = Mode::Debug;
        (self.scene.wake)();
    }

    /// The open levels.
    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    /// Brings the desks and the status into line with the documents.
    fn refresh(&mut self) {
        if self.desks.len() > self.documents.all().len() {
            self.desks.retain(|&id, _| self.documents.get(id).is_some());
        }
        let front = self.documents.current().map(Document::id);
        self.filing.report_bugs(self.documents.current());
        for document in self.documents.all() {
            // A pack checks its levels in one queue, so they need no desks until they are shown.
            let has_desk = front == Some(document.id()) || self.desks.contains_key(&document.id());
            if !has_desk && self.packing.pack().is_some() {
                continue;
            }
            let desk = self.desks.entry(document.id()).or_insert_with(|| Desk::new(document.puzzle()));
            desk.poll(document, front == Some(document.id()), &self.scene.wake);
            desk.follow_game(document, self.packing.look_of(document.id()));
            self.filing.report_bugs(Some(document));
        }
        self.scene.status = self.documents.current().map_or_else(Status::default, |document| Status {
            has_document: true,
            is_nonogram: document.puzzle().nonogram().is_some(),
            undo: document.undo_name().map(Into::into),
            redo: document.redo_name().map(Into::into),
            is_measuring: self.desks[&document.id()].is_measuring(),
            is_picking: self.desks[&document.id()].is_picking(),
            has_selection: self.desks[&document.id()].has_selection(),
            ..Status::default()
        });
        self.packing.follow(&self.documents, &mut self.scene.status);
        if let Some((id, desk)) = front.and_then(|id| Some((id, self.desks.get_mut(&id)?))) {
            let row = self.packing.pack().and_then(|pack| pack.row_of(id));
            desk.take_pack_problems(row.iter().flat_map(|row| row.problems_in_pack()).cloned().collect());
        }
        if let Some([undo, redo]) = self.game_history() {
            (self.scene.status.undo, self.scene.status.redo) = (undo, redo);
        }
        self.shows_audit &= !self.scene.status.has_document;
        self.scene.status.has_hidden_audit = self.auditor.is_some() && !self.shows_audit;
    }

    /// The steps to undo and to redo, while those are a game's and not the document's.
    fn game_history(&self) -> Option<[Option<String>; 2]> {
        self.desks.get(&self.documents.current()?.id())?.own_history(self.scene.mode)
    }

    fn apply_commands(&mut self, ctx: &Context) {
        for command in std::mem::take(&mut self.scene.commands) {
            if self.scene.allows(command) {
                self.apply(ctx, command);
                self.refresh();
                ctx.request_repaint();
            }
        }
    }

    fn apply(&mut self, ctx: &Context, command: Command) {
        let is_for_the_game =
            matches!(command, Command::Undo | Command::Redo) && self.game_history().is_some();
        if command == Command::Pack(PackCommand::Curve) {
            self.show_paint_tab(Slot::Curve);
        }
        if !is_for_the_game && self.packing.apply(command, &mut self.documents, &mut self.filing) {
            return;
        }
        let current = self.documents.current().map(Document::id);
        match (command, current) {
            (Command::New, _) => self.add(Document::new(Puzzle::Match3(cluefall_project::match3::starter()))),
            (Command::NewNonogram, _) => {
                self.add(Document::new(Puzzle::Nonogram(cluefall_project::nonogram::starter())))
            }
            (Command::ImportPicture, _) => self.filing.ask_for_picture(&self.documents),
            (Command::OpenSample(index), _) => self.open_sample(index),
            (Command::Open, _) => self.filing.ask_to_open(&self.documents),
            (Command::Recent(Some(index)), _) => self.open_recent(index),
            (Command::OpenLog, _) => self.filing.ask_for_log(),
            (Command::OpenSampleLog(index), _) => {
                self.audit(Auditor::of_sample(self.welcome.logs[index], &self.scene.wake))
            }
            (Command::Welcome | Command::ShowAudit, _) => {
                self.documents.select(None);
                self.shows_audit = command == Command::ShowAudit;
            }
            (Command::Select(id), _) => self.documents.select(Some(id)),
            (Command::Save, Some(id)) => self.filing.save(&mut self.documents, id),
            (Command::SaveAs, Some(id)) => self.filing.ask_to_save_as(&self.documents, id),
            (Command::Close(Some(id)), _) | (Command::Close(None), Some(id)) => self.filing.close(id),
            (Command::ChooseRules, Some(id)) => self.filing.ask_for_rules(&self.documents, id),
            (Command::SaveRules, Some(id)) => self.filing.save_rules(&mut self.documents, id, Then::Stop),
            (Command::SaveRulesAs, Some(id)) => {
                self.filing.ask_to_save_rules_as(&self.documents, id, Then::Stop)
            }
            (Command::Undo, _) if self.game_history().is_none() => {
                _ = self.documents.current_mut().map(Document::undo)
            }
            (Command::Redo, _) if self.game_history().is_none() => {
                _ = self.documents.current_mut().map(Document::redo)
            }
            (Command::History, _) => self.show_paint_tab(Slot::History),
            (Command::Edit(command), _) if !matches!(command, EditCommand::StepSwatch(_)) => {
                self.edit(ctx, command)
            }
            (Command::Palette, _) => self.help = Some(Help::Commands(CommandPalette::default())),
            (Command::Shortcuts, _) => self.help = Some(Help::Shortcuts),
            (Command::Review | Command::ReviewAgainstFile, Some(id)) => {
                self.show_paint_tab(Slot::Review);
                if let Some(desk) = self.desks.get_mut(&id).filter(|_| command == Command::ReviewAgainstFile)
                {
                    desk.review.ask(self.filing.path_dialog(self.documents.current(), None));
                }
            }
            (Command::Tool(tool), _) => self.scene.tool = tool,
            (Command::Mode(mode), _) => self.scene.mode = mode,
            (Command::TogglePaths, _) => self.scene.shows_paths ^= true,
            (Command::ToggleDock, _) => self.dock.toggle(self.scene.mode),
            (Command::Theme(theme), _) => ctx.set_theme(theme),
            _ => {
                if matches!(command, Command::Swatch(_) | Command::Edit(_)) && !self.scene.tool.paints() {
                    self.scene.tool = Tool::Brush;
                }
                if command == Command::Tune {
                    self.show_paint_tab(Slot::Generate);
                }
                if let Some(document) = self.documents.current()
                    && let Some(desk) = self.desks.get_mut(&document.id())
                {
                    desk.apply(command, document, &mut self.palettes, &mut self.scene);
                }
            }
        }
    }

    fn show_paint_tab(&mut self, tab: Slot) {
        self.scene.mode = Mode::Paint;
        self.dock.show(Mode::Paint, tab);
    }

    fn edit(&mut self, ctx: &Context, command: EditCommand) {
        let Self { documents, desks, scene, .. } = self;
        let Some(document) = documents.current_mut() else { return };
        match (command, desks.get_mut(&document.id())) {
            (EditCommand::Symmetry(Some(symmetry)), _) => scene.symmetry = symmetry,
            (EditCommand::Layer(Some(layer)), _) if scene.hidden.contains(&layer) => scene.reveal(layer),
            (EditCommand::Layer(Some(layer)), _) => scene.hidden.push(layer),
            (EditCommand::GoToStep(step), _) => document.go_to_step(step),
            (_, Some(desk)) => desk.edit(ctx, command, document, scene),
            (_, None) => {}
        }
    }

    fn open_recent(&mut self, index: usize) {
        let file = self.scene.recent[index].clone();
        if !file.exists() {
            self.memory.preferences.forget_file(&file);
        }
        self.open(&file);
    }

    /// Keeps the layout, and notes the file that is being worked on. A pack stands for its levels.
    fn remember(&mut self, ctx: &Context) {
        let front = self.documents.current();
        let pack = self.packing.pack().filter(|pack| front.is_none_or(|it| pack.row_of(it.id()).is_some()));
        let file = match pack {
            Some(pack) => pack.has_home().then(|| pack.pack().path()),
            None => front.and_then(Document::path),
        };
        self.memory.follow(ctx, &self.dock, file);
        self.memory.preferences.recent().clone_into(&mut self.scene.recent);
    }

    /// Takes the keys, the clipboard and dropped files, unless a question is open.
    fn take_input(&mut self, ui: &Ui) {
        self.dropped.ui(ui);
        let is_asking = self.filing.is_asking()
            || self.keeper.is_asking()
            || self.exports.is_asking()
            || self.packing.is_asking();
        if is_asking || self.help.is_some() {
            return;
        }
        if let Some(file) = self.dropped.next(ui.ctx()) {
            self.open(&file);
            self.refresh();
        }
        let text = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        self.scene.pasted = ui.input(|input| input.events.iter().find_map(text));
        let pressed = Command::take_pressed(ui.ctx(), |command| self.scene.allows(command));
        self.scene.commands.extend(pressed);
    }

    fn add(&mut self, document: Document) {
        self.packing.add(&mut self.documents, document);
        self.scene.mode = Mode::Paint;
    }

    /// A sample opens in its pack, or as a level by itself while another pack is open.
    fn open_sample(&mut self, index: usize) {
        self.scene.mode = Mode::Paint;
        if !self.packing.open_sample(self.welcome.file_name(index), &mut self.documents, &mut self.filing) {
            match self.welcome.sample(index) {
                Ok(puzzle) => self.documents.add(Document::new(puzzle)),
                Err(cause) => self.filing.show_error("The sample could not be opened", cause),
            }
        }
    }

    fn audit(&mut self, auditor: Auditor) {
        (self.auditor, self.shows_audit) = (Some(auditor), true);
        self.documents.select(None);
        (self.scene.wake)();
    }

    fn layout_ui(&mut self, ui: &mut Ui) {
        let Self { documents, packing, desks, palettes, scene, dock, welcome, filing, .. } = self;
        let (panel, stage) = (theme::panel_frame(ui), Frame::new().fill(theme::colors(ui).stage));
        Panel::top("menu").frame(panel.inner_margin(6)).show(ui, |ui| MenuBar.ui(ui, scene));
        if packing.table_ui(ui, documents, scene) {
            return;
        }
        if packing.pack().is_some() || !documents.all().is_empty() {
            let width = if packing.pack().is_some() { 208.0 } else { 184.0 };
            let list = Panel::left("levels").resizable(false).exact_size(width).frame(panel.inner_margin(8));
            list.show(ui, |ui| {
                theme::scroll_in_margin(ui);
                packing.list_ui(ui, documents, desks, scene);
            });
        }
        banner_ui(ui, documents, filing);
        let front = documents.current().and_then(|document| desks.get(&document.id()));
        scene.textures.look = front.map(Desk::look).unwrap_or_default();
        let Some((desk, document)) =
            documents.current_mut().and_then(|document| Some((desks.get_mut(&document.id())?, document)))
        else {
            match self.auditor.as_mut().filter(|_| self.shows_audit) {
                Some(auditor) => auditor.ui(ui, scene),
                None => _ = CentralPanel::no_frame().frame(stage).show(ui, |ui| welcome.ui(ui, scene)),
            }
            return;
        };
        desk.advance(ui.ctx(), document, scene);
        let tally = desk.tally();
        let mut slot_ui = |ui: &mut Ui, slot, scene: &mut Scene| match slot {
            Slot::Curve => packing.curve_ui(ui, document.id(), scene),
            Slot::History => History(document).ui(ui, scene),
            _ => desk.ui(ui, slot, document, palettes, scene),
        };
        Panel::right("inspector").resizable(false).exact_size(280.0).frame(panel).show(ui, |ui| {
            theme::scroll_in_margin(ui);
            slot_ui(ui, Slot::Inspector, scene);
        });
        dock.ui(ui, tally, scene, &mut slot_ui);
        Panel::left("side").resizable(false).exact_size(182.0).frame(panel).show(ui, |ui| {
            theme::scroll_in_margin(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| slot_ui(ui, Slot::Side, scene));
        });
        if scene.mode == Mode::Paint {
            Panel::top("tool bar").frame(panel.inner_margin(4)).show(ui, |ui| ToolBar.ui(ui, scene));
        }
        CentralPanel::no_frame().frame(stage).show(ui, |ui| slot_ui(ui, Slot::Board, scene));

        // A stroke, a drag or a spell of typing is one undo step.
        let is_keyed_stroke = scene.mode == Mode::Paint && desk.is_mid_stroke();
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() && !is_keyed_stroke {
            document.finish_step();
        }
    }

    fn update_title(&mut self, ctx: &Context) {
        let title = self.documents.current().map_or("Cluefall".into(), |document| {
            format!("{}{} - Cluefall", document.title(), if document.is_dirty() { " *" } else { "" })
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Draws one frame of the whole window.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.desks.values_mut().for_each(Desk::forget_game);
        }
        self.reloader.follow(&ctx, &mut self.documents, &mut self.filing);
        self.refresh();
        self.take_input(ui);
        let drawn = self.documents.current().map(Document::revision);
        self.layout_ui(ui);
        self.refresh();
        self.help.take_if(|help| match help {
            Help::Commands(palette) => !palette.ui(&ctx, &self.documents, &mut self.scene),
            Help::Shortcuts => !shortcuts_ui(&ctx),
        });
        self.apply_commands(&ctx);
        if !self.packing.ui(&ctx, &mut self.documents, &mut self.filing, &mut self.scene.textures) {
            self.filing.ui(&ctx, &mut self.documents, &self.scene.wake);
        }
        if let Some(puzzle) = self.filing.imported.take() {
            self.add(Document::new(puzzle).unsaved());
        }
        if let Some(log) = self.filing.log.take() {
            self.audit(Auditor::of_file(&log, &self.scene.wake));
        }
        if let Some(export) = self.scene.to_export.take() {
            self.exports.ask(export);
        }
        self.exports.ui(&ctx, &mut self.filing, &self.documents, &self.scene.wake);
        if let Some(twin) = self.scene.to_add.as_ref().and_then(|new| self.documents.twin_of(new)) {
            self.scene.to_add = None;
            self.documents.select(Some(twin));
        }
        if let Some(document) = self.scene.to_add.take() {
            self.packing.add(&mut self.documents, document);
            self.scene.mode = Mode::Paint;
        }
        if let Some(id) = self.scene.to_return_to.take() {
            self.documents.select(Some(id));
        }
        if let Some(game) = self.scene.to_debug.take().or_else(|| self.filing.opened_game.take()) {
            self.debug(&game);
        }
        let Self { keeper, documents, packing, filing, scene, .. } = self;
        keeper.ui(&ctx, documents, packing, filing, &mut scene.textures);
        if drawn != self.documents.current().map(Document::revision) {
            ctx.request_repaint();
        }
        self.update_title(&ctx);
        self.remember(&ctx);
        self.scene.textures.end_frame();
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }
}
