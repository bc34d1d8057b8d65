//! Owns the open pack's panels, and runs its commands.

use std::collections::BTreeMap;
use std::sync::Arc;

use cluefall_core::Area;
use cluefall_project::storage::LoadError;
use cluefall_session::document::DocumentId;
use cluefall_session::open_pack::{LevelKey, OpenPack, PackBalance};
use egui::{Context, Event, Ui};

use super::calibration::CalibrationPage;
use super::curve::CurvePanel;
use super::export::PackExporter;
use super::game_config::GamePanel;
use super::import::ImportWizard;
use super::list::PackList;
use super::mechanics_chart::MechanicsChart;
use super::page::{PackPage, page_after};
use super::replace::ReplaceDialog;
use super::scope::Scope;
use super::series::SeriesDialog;
use super::table::PackTable;
use super::{csv, delivery, dialogs, pictures};
use crate::commands::Command;
use crate::commands::pack::{PackCommand, PackStatus};
use crate::context::UiContext;
use crate::context::request::ExportTask;
use crate::document_view::DocumentView;
use crate::panels::LevelList;
use crate::style::game_config::ActiveGameConfig;
use crate::workspace::Workspace;

/// The open pack's list, curve, pages and export. They are reset when the pack changes.
#[derive(Default)]
pub(crate) struct PackController {
    list: PackList,
    curve: CurvePanel,
    exporter: PackExporter,
    table: PackTable,
    chart: MechanicsChart,
    balance: PackBalance,
    calibration: CalibrationPage,
    page: Option<PackPage>,
}

impl PackController {
    pub(crate) fn shows_page(&self) -> bool {
        self.page.is_some()
    }

    pub(crate) fn start_export(&mut self, task: ExportTask, workspace: &Workspace) {
        self.exporter.start(task, workspace.pack.as_ref(), &workspace.wake);
    }

    pub(crate) fn has_pending_export(&self, workspace: &Workspace) -> bool {
        self.exporter.is_pending(workspace)
    }

    /// Waits for the export that the last save calls for, and returns whether the window may close.
    pub(crate) fn finish_exports(&mut self, workspace: &mut Workspace) -> bool {
        self.exporter.finish(workspace)
    }

    /// Updates the pack from the documents, and returns its status.
    pub(crate) fn update(&mut self, workspace: &mut Workspace) -> PackStatus {
        if std::mem::take(&mut workspace.has_switched_pack) {
            *self = Self::default();
        }
        let current = workspace.current_id();
        let Some(pack) = &mut workspace.pack else { return PackStatus::default() };
        pack.update(&workspace.documents, &workspace.wake);
        self.balance.update(pack, &workspace.wake);
        let row = current.map(|id| pack.row_of(id));
        PackStatus {
            is_open: true,
            has_folder: pack.has_folder(),
            has_levels: !pack.pack().entries.is_empty(),
            contains_current: row.map(|row| row.is_some()),
            band: row.flatten().and_then(|row| row.entry.band.win_rate),
            has_next: row.flatten().is_some_and(|row| row.index + 1 < pack.pack().entries.len()),
        }
    }

    /// Opens Find and replace. `cells` are those that are selected on the board.
    pub(crate) fn ask_to_replace(&self, cells: Option<Area>, workspace: &mut Workspace) {
        let Some(document) = workspace.documents.current() else { return };
        let scope_in = |pack: &OpenPack| {
            Some(Scope::new(pack, self.list.selected(pack), Some(pack.row_of(document.id())?.index)))
        };
        workspace.dialogs.push(ReplaceDialog::new(
            document,
            cells,
            workspace.pack.as_ref().and_then(scope_in),
        ));
    }

    /// Shows or hides a page, as a command asks.
    pub(crate) fn show_or_hide_page(&mut self, command: Command) {
        self.page = page_after(command, self.page);
    }

    /// Runs a pack command. It fails if the level that it needs does not load.
    pub(crate) fn apply(
        &mut self,
        command: PackCommand,
        workspace: &mut Workspace,
    ) -> Result<(), Arc<LoadError>> {
        let current = workspace.current_id();
        let current_key = current.and_then(|id| Some(workspace.pack.as_ref()?.row_of(id)?.key));
        // Resolves a command's level to its key and index.
        let target = |pack: &OpenPack, key: Option<LevelKey>| {
            let key = key.or(current_key)?;
            Some((key, pack.index_of(key)?))
        };
        let selected = workspace.pack.as_ref().and_then(|pack| self.list.selected(pack));
        let scope = |pack: &OpenPack| Scope::new(pack, selected.clone(), target(pack, None).map(|it| it.1));
        // A command on a selected level is for the whole selection.
        let selection_with = |index: usize| selected.clone().filter(|it| it.contains(&index));
        let documents = &mut workspace.documents;
        // A command with no handler must not compile, so no arm for an open pack may be a catch-all.
        match (command, &mut workspace.pack) {
            (PackCommand::New, _) => workspace.ask_for_new_pack(),
            (PackCommand::OpenFolder, _) => workspace.ask_for_pack_folder(),
            (PackCommand::Import, _) => workspace.dialogs.push(ImportWizard::default()),
            (_, None) => {}
            (PackCommand::AddFile, Some(_)) => workspace.ask_to_add_to_pack(),
            (PackCommand::Close, Some(_)) => workspace.replace_pack(None),
            (PackCommand::Settings, Some(pack)) => dialogs::ask_for_settings(pack, &mut workspace.dialogs),
            (PackCommand::SetCurve, Some(pack)) => {
                dialogs::ask_for_curve(scope(pack), &mut workspace.dialogs)
            }
            (PackCommand::GenerateSeries, Some(_)) => workspace.dialogs.push(SeriesDialog::default()),
            (PackCommand::SetStars, Some(pack)) => {
                dialogs::ask_to_set_stars(scope(pack), &mut workspace.dialogs, &workspace.wake)
            }
            (PackCommand::StartEpisode(key), Some(pack)) => {
                if let Some((_, index)) = target(pack, key) {
                    let levels = selection_with(index).unwrap_or(index..pack.pack().episode_at(index).end);
                    pack.make_episode(levels.clone());
                    pack.row(levels.start).into_iter().for_each(|row| self.list.rename_episode(&row));
                }
            }
            (PackCommand::RenameEpisode(key), Some(pack)) => {
                if let Some(row) = pack.index_of(key).and_then(|index| pack.row(index)) {
                    self.list.rename_episode(&row);
                }
            }
            (PackCommand::UngroupEpisode(key), Some(pack)) => {
                if let Some(index) = pack.index_of(key) {
                    pack.ungroup_episode(index);
                }
            }
            (PackCommand::FitLimits, Some(pack)) => {
                dialogs::ask_to_fit_limits(scope(pack), &mut workspace.dialogs, &workspace.wake);
            }
            (PackCommand::Game, Some(pack)) => match GamePanel::open(pack) {
                Ok(panel) => workspace.dialogs.push(panel),
                Err(error) => {
                    workspace.dialogs.show_error("The Game file could not be opened", error.to_string())
                }
            },
            (PackCommand::Export, Some(_)) => self.exporter.ask(workspace),
            (PackCommand::ExportAgain, Some(_)) => self.exporter.repeat(workspace),
            (PackCommand::DeliverySettings, Some(_)) => delivery::ask_for_settings(workspace),
            (PackCommand::Pictures, Some(_)) => pictures::ask_for_folder(workspace),
            (PackCommand::Launch, Some(pack)) => {
                if let Some((_, index)) = target(pack, None) {
                    delivery::launch(workspace, index);
                }
            }
            (PackCommand::ExportCsv, Some(pack)) => csv::ask_to_export(pack, &mut workspace.dialogs),
            (PackCommand::ImportCsv, Some(pack)) => csv::ask_to_import(pack, &mut workspace.dialogs),
            (PackCommand::Find, Some(_)) => self.list.wants_search = true,
            // `show_or_hide_page` has done it.
            (PackCommand::Table | PackCommand::MechanicsChart | PackCommand::Calibration, Some(_)) => {}
            (PackCommand::Curve, Some(pack)) => {
                // The curve is a tab under a level's board.
                if current.is_none() {
                    pack.show_near(documents, 0);
                }
            }
            (PackCommand::AddOpen(id), Some(pack)) => {
                if let Some(id) = id.or(current) {
                    pack.add(documents, id, None);
                }
            }
            (PackCommand::Show(key), Some(pack)) => {
                if pack.index_of(key).is_some() {
                    pack.show(documents, key)?;
                }
            }
            (PackCommand::Previous | PackCommand::Next, Some(pack)) => {
                if let Some(key) = self.neighbour(pack, current_key, command == PackCommand::Next) {
                    pack.show(documents, key)?;
                }
            }
            (PackCommand::Duplicate(key), Some(pack)) => {
                if let Some((key, _)) = target(pack, key) {
                    pack.duplicate(documents, key)?;
                }
            }
            (PackCommand::Rename(key), Some(pack)) => {
                if let Some((key, place)) = target(pack, key) {
                    pack.show(documents, key)?;
                    pack.row(place).into_iter().for_each(|row| self.list.rename(&row));
                }
            }
            (PackCommand::Remove(key), Some(pack)) => {
                if let Some((_, index)) = target(pack, key) {
                    let levels = selection_with(index).unwrap_or(index..index + 1);
                    let keys = Vec::from_iter(levels.filter_map(|index| Some(pack.row(index)?.key)));
                    pack.remove(documents, &keys);
                }
            }
            (PackCommand::MoveUp(key), Some(pack)) => {
                if let Some((key, place)) = target(pack, key) {
                    pack.move_to(key, place.saturating_sub(1));
                }
            }
            (PackCommand::MoveDown(key), Some(pack)) => {
                if let Some((key, place)) = target(pack, key) {
                    pack.move_to(key, place + 1);
                }
            }
        }
        Ok(())
    }

    /// Returns the next or the previous level that matches the search and loads.
    fn neighbour(&mut self, pack: &OpenPack, current: Option<LevelKey>, is_next: bool) -> Option<LevelKey> {
        let from = current.and_then(|key| pack.index_of(key));
        let rows = self.list.listed(pack).iter().filter_map(|&place| pack.row(place));
        let mut rows = rows.filter(|row| row.entry.level.is_ok());
        let found = if is_next {
            rows.find(|row| Some(row.index) > from)
        } else {
            rows.rfind(|row| from.is_none_or(|from| row.index < from))
        };
        found.map(|row| row.key)
    }

    /// Fills the window with one of the pack's pages, if one is open. Returns whether one is.
    pub(crate) fn page_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace, cx: &mut UiContext) -> bool {
        let Some((pack, page)) = workspace.pack.as_mut().zip(self.page) else { return false };
        match page {
            PackPage::Table => self.table.ui(ui, pack, &mut self.balance, &mut workspace.documents, cx),
            PackPage::Mechanics => self.chart.ui(ui, pack, cx),
            PackPage::Calibration => self.calibration.ui(ui, pack, &mut workspace.dialogs, cx),
        }
        true
    }

    /// Draws the pack's levels, or the open levels if there is no pack.
    pub(crate) fn list_ui(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        views: &BTreeMap<DocumentId, DocumentView>,
        cx: &mut UiContext,
    ) {
        let list = LevelList { documents: &workspace.documents, views };
        let Some(pack) = &mut workspace.pack else { return list.ui(ui, cx) };
        cx.textures.config = ActiveGameConfig(pack.pack().game_config.clone());
        PackList::other_levels_ui(ui, pack, list, cx);
        self.list.ui(ui, pack, &mut workspace.documents, cx);
    }

    pub(crate) fn curve_ui(
        &mut self,
        ui: &mut Ui,
        pack: &mut OpenPack,
        current: DocumentId,
        cx: &mut UiContext,
    ) {
        self.curve.ui(ui, pack, &mut self.balance, current, cx);
    }

    /// Ends the pack's undo step after a drag, rereads it when the window regains focus, and shows its export.
    pub(crate) fn end_frame(&mut self, ctx: &Context, workspace: &mut Workspace) {
        self.exporter.ui(ctx, &mut workspace.dialogs, &workspace.wake);
        self.exporter.export_after_save(workspace);
        let Some(pack) = &mut workspace.pack else { return };
        if !ctx.input(|input| input.pointer.any_down()) {
            pack.finish_step();
        }
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            pack.request_reload();
            ctx.request_repaint();
        }
    }
}
