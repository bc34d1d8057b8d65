//! The pack as a table that fills the window: a row for each level, to sort, filter and edit.

mod listing;

use std::collections::HashSet;

use cluefall_files::game::{GameConfig, PropertyKind};
use cluefall_project::spreadsheet::Column;
use cluefall_session::document::Documents;
use cluefall_session::open_pack::{LevelKey, LevelSummary, OpenPack, PackBalance};
use cluefall_session::results::LevelResults;
use egui::{
    Align, Button, CentralPanel, Checkbox, Key, Label, Layout, Popup, RichText, ScrollArea, TextEdit, Ui,
    UiBuilder, Vec2, vec2,
};
use egui_extras::{Column as Width, TableBuilder};
use lucide_icons::Icon;

use super::balance::{Figure, switch_ui};
use super::labels::{colored_verdict, levels};
use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::players::labels::summary;
use crate::style::game_config::ActiveGameConfig;
use crate::style::theme::{self, colors};
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::{InlineEditor, card, described_label, named_button};
use listing::{CellEditError, Listing, SortKey, shown_text, title};

const ROW_HEIGHT: f32 = 32.0;
/// The number of editable columns before the win rate's.
const WIN_RATE_COLUMN: usize = 3;

/// The table's filter, sort order, ticked rows and cell editor.
#[derive(Default)]
pub(super) struct PackTable {
    filter: String,
    order: SortKey,
    is_descending: bool,
    ticked: HashSet<LevelKey>,
    /// The row of the last tick, from which Shift ticks a range.
    last_tick: usize,
    editing: Option<CellEditor>,
    /// Why the last edit was refused.
    error: Option<CellEditError>,
    listing: Listing,
}

/// The cell that is being edited.
struct CellEditor {
    key: LevelKey,
    column: Column,
    editor: InlineEditor,
}

/// Text that was entered in a cell, with its level and column.
type CellEntry = (LevelKey, Column, String);

impl PackTable {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        pack: &mut OpenPack,
        balance: &mut PackBalance,
        documents: &mut Documents,
        cx: &mut UiContext,
    ) {
        let config = ActiveGameConfig(pack.pack().game_config.clone());
        cx.textures.config = config.clone();
        self.update_listing(pack, balance, config.game(), &cx.results);
        let entered = CentralPanel::no_frame().frame(theme::panel_frame(ui)).show(ui, |ui| {
            ui.horizontal(|ui| self.bar_ui(ui, pack, balance, documents, cx));
            ui.separator();
            let area = ScrollArea::horizontal().auto_shrink(false);
            area.show(ui, |ui| self.rows_ui(ui, pack, balance, documents, config.game(), cx)).inner
        });
        if let Some(entered) = entered.inner {
            self.error = self.apply_entry(entered, pack, documents, config.game()).err();
            ui.ctx().request_repaint();
        }
    }

    fn bar_ui(
        &mut self,
        ui: &mut Ui,
        pack: &OpenPack,
        balance: &mut PackBalance,
        documents: &Documents,
        cx: &mut UiContext,
    ) {
        if named_button(ui, Icon::ArrowLeft, "Back to the board").clicked() {
            cx.commands.push(Command::Pack(PackCommand::Table));
        }
        let hint = format!("Filter {}", levels(pack.pack().entries.len()));
        ui.add(TextEdit::singleline(&mut self.filter).hint_text(hint).margin(4).desired_width(180.0))
            .accessible_name("Filter the table");
        switch_ui(ui, balance);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if named_button(ui, Icon::Upload, "Export CSV…").clicked() {
                cx.commands.push(Command::Pack(PackCommand::ExportCsv));
            }
            if named_button(ui, Icon::Download, "Import CSV…").clicked() {
                cx.commands.push(Command::Pack(PackCommand::ImportCsv));
            }
            if pack.is_dirty() || documents.all().iter().any(|document| document.is_dirty()) {
                cx.button_ui(ui, Command::SaveAll);
            }
            let note = match (&self.error, self.ticked.len()) {
                (Some(error), _) => RichText::new(error.to_string()).color(colors(ui).bad),
                _ if self.listing.places.is_empty() => {
                    RichText::new("No level has that in any column.").weak()
                }
                (None, 0) => {
                    RichText::new("Click a cell to change it. Tick rows to change them together.").weak()
                }
                (None, count) => RichText::new(format!(
                    "{} ticked: a change to one goes to all. For limits, try +2.",
                    levels(count)
                )),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(note).truncate()));
        });
    }

    fn rows_ui(
        &mut self,
        ui: &mut Ui,
        pack: &OpenPack,
        balance: &PackBalance,
        documents: &Documents,
        game: &GameConfig,
        cx: &mut UiContext,
    ) -> Option<CellEntry> {
        let mut orders: Vec<_> = self.listing.columns.iter().cloned().map(SortKey::By).collect();
        let place = WIN_RATE_COLUMN.min(orders.len());
        orders.splice(place..place, Figure::ALL.map(SortKey::Figure).into_iter().filter(|_| balance.is_on));
        orders.insert(place, SortKey::WinRate);
        if !cx.results.is_empty() {
            orders.insert(place + 1, SortKey::People);
        }
        let width = |order: &SortKey| match order {
            SortKey::By(Column::Goals) | SortKey::People => 212.0,
            SortKey::By(Column::Name | Column::Colors) => 136.0,
            SortKey::By(Column::Limit) => 64.0,
            SortKey::WinRate => 112.0,
            SortKey::Figure(_) => 96.0,
            _ => 76.0,
        };
        // In a wide window, the columns share what the ticks, the numbers and the gaps leave.
        let room = ui.available_width() - 160.0 - 4.0 * orders.len() as f32;
        let stretch = (room / orders.iter().map(width).sum::<f32>()).clamp(1.0, 3.0);
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        let table = TableBuilder::new(ui)
            .id_salt(&self.listing.columns)
            .auto_shrink(false)
            .cell_layout(Layout::left_to_right(Align::Center));
        let table = table.column(Width::exact(22.0)).column(Width::exact(80.0));
        let table = orders
            .iter()
            .fold(table, |table, order| table.column(Width::exact(width(order) * stretch).clip(true)));
        let table = table.header(28.0, |mut header| {
            header.col(|ui| self.tick_all_ui(ui, pack));
            [SortKey::Place]
                .iter()
                .chain(&orders)
                .for_each(|order| _ = header.col(|ui| self.heading_ui(ui, order)));
        });
        let mut entered = None;
        table.body(|body| {
            body.rows(ROW_HEIGHT, self.listing.places.len(), |mut line| {
                let index = line.index();
                let Some(row) = pack.row(self.listing.places[index]) else { return };
                pack.prioritize_check(row.key);
                line.set_overline(true);
                line.set_selected(self.ticked.contains(&row.key));
                line.col(|ui| self.tick_ui(ui, pack, &row, index));
                line.col(|ui| place_ui(ui, &row, documents, cx));
                for order in &orders {
                    line.col(|ui| match order {
                        SortKey::By(column) => {
                            entered = self.cell_ui(ui, &row, column, game).or(entered.take())
                        }
                        SortKey::Figure(figure) => balance
                            .of(&row)
                            .into_iter()
                            .for_each(|it| _ = ui.label(figure.text(ui, it)).on_hover_text(figure.words().1)),
                        SortKey::People => people_ui(ui, &cx.results.of_row(&row)),
                        _ => _ = ui.add(Label::new(colored_verdict(ui, &row)).truncate()),
                    });
                }
            });
        });
        entered
    }

    fn heading_ui(&mut self, ui: &mut Ui, order: &SortKey) {
        let name = match order {
            SortKey::Place => "Level".into(),
            SortKey::WinRate => "Difficulty".into(),
            SortKey::People => "People".into(),
            SortKey::Figure(figure) => figure.words().0.into(),
            SortKey::By(column) => title(column),
        };
        let mut label = egui::Atoms::new(RichText::new(&name).strong());
        if self.order == *order {
            label.push_right(
                theme::icon(if self.is_descending { Icon::ChevronDown } else { Icon::ChevronUp }).size(12.0),
            );
        }
        ui.spacing_mut().button_padding.x = 4.0;
        if ui
            .add(Button::new(label).frame_when_inactive(false))
            .accessible_name(format!("Sort by {name}"))
            .clicked()
        {
            self.is_descending = self.order == *order && !self.is_descending;
            self.order = order.clone();
            ui.ctx().request_repaint();
        }
    }

    fn tick_all_ui(&mut self, ui: &mut Ui, pack: &OpenPack) {
        let mut is_all = !self.ticked.is_empty() && self.ticked.len() == self.listing.places.len();
        if ui.add(Checkbox::without_text(&mut is_all)).accessible_name("Tick every row").changed() {
            let places = self.listing.places.iter().filter(|_| is_all);
            self.ticked = places.filter_map(|&place| Some(pack.row(place)?.key)).collect();
        }
    }

    fn tick_ui(&mut self, ui: &mut Ui, pack: &OpenPack, row: &LevelSummary<'_>, index: usize) {
        let mut is_ticked = self.ticked.contains(&row.key);
        if ui
            .add(Checkbox::without_text(&mut is_ticked))
            .accessible_name(format!("Tick {}", row.entry.title()))
            .changed()
        {
            let last = std::mem::replace(&mut self.last_tick, index);
            let from = if ui.input(|input| input.modifiers.shift) { last } else { index };
            let range = self.listing.places.iter().take(from.max(index) + 1).skip(from.min(index));
            for key in range.filter_map(|&place| Some(pack.row(place)?.key)) {
                _ = if is_ticked { self.ticked.insert(key) } else { self.ticked.remove(&key) };
            }
        }
    }

    fn cell_ui(
        &mut self,
        ui: &mut Ui,
        row: &LevelSummary<'_>,
        column: &Column,
        game: &GameConfig,
    ) -> Option<CellEntry> {
        let puzzle = row.entry.puzzle().filter(|puzzle| column.applies_to(puzzle))?;
        if self.editing.as_ref().is_some_and(|it| it.key == row.key && it.column == *column) {
            let own = column.text(puzzle);
            let is_ticked = self.ticked.contains(&row.key);
            // Enter copies even unchanged text to the other ticked rows. A click elsewhere does not.
            let applies_to_ticked = is_ticked && ui.input(|input| input.key_pressed(Key::Enter));
            return self.editing_ui(ui).filter(|(_, _, text)| applies_to_ticked || *text != own);
        }
        let own = column.text(puzzle);
        let shown = shown_text(row, column, game);
        let name = format!("{} of {}: {shown}", title(column), row.entry.title());
        let response = card(ui, vec2(ui.available_width(), ROW_HEIGHT - 6.0), &name, false);
        let text = if own.is_empty() { RichText::new(&shown).weak() } else { RichText::new(&shown) };
        ui.new_child(UiBuilder::new().max_rect(response.rect.shrink2(vec2(4.0, 0.0))))
            .add(Label::new(text).truncate());
        let options = match column.declaration(game) {
            Some(declared) if declared.kind == PropertyKind::Choice => declared.options.clone(),
            Some(declared) if declared.kind == PropertyKind::Switch => vec!["true".into(), "false".into()],
            _ => {
                if response.clicked() {
                    self.editing = Some(CellEditor {
                        key: row.key,
                        column: column.clone(),
                        editor: InlineEditor::new(own),
                    });
                    ui.ctx().request_repaint();
                }
                return None;
            }
        };
        let menu = Popup::menu(&response).show(|ui| {
            let options = options
                .iter()
                .map(|option| (option.as_str(), option.as_str()))
                .chain([("", "Use the default")]);
            options
                .filter(|&(text, label)| ui.selectable_label(text == own, label).clicked())
                .last()
                .map(|it| it.0.to_owned())
        });
        Some((row.key, column.clone(), menu?.inner?))
    }

    /// Draws the cell editor, and returns the text once it is entered.
    fn editing_ui(&mut self, ui: &mut Ui) -> Option<CellEntry> {
        let text = self.editing.as_mut()?.editor.ui(ui, "New value")?;
        let CellEditor { key, column, .. } = self.editing.take()?;
        self.error = None;
        Some((key, column, text?))
    }
}

fn people_ui(ui: &mut Ui, results: &LevelResults) {
    let text = match &results.current {
        Some(current) => RichText::new(summary(current)),
        None if results.older.is_empty() => return,
        None => RichText::new("Only older versions").weak(),
    };
    ui.add(Label::new(text).truncate());
}

/// Draws a level's thumbnail and number, which open the level when clicked.
fn place_ui(ui: &mut Ui, row: &LevelSummary<'_>, documents: &Documents, cx: &mut UiContext) {
    let size = vec2(ui.available_width(), ROW_HEIGHT - 2.0);
    let title = row.entry.title();
    let response = card(ui, size, &format!("Open {title}"), false);
    let picture = egui::Rect::from_min_size(response.rect.min, Vec2::splat(size.y)).shrink(1.0);
    row.entry
        .puzzle()
        .into_iter()
        .for_each(|puzzle| thumbnail_ui(ui, picture, puzzle, row.revision, &mut cx.textures));
    let mut rest = ui.new_child(UiBuilder::new().max_rect(response.rect.with_min_x(picture.right() + 6.0)));
    rest.weak((row.index + 1).to_string());
    if row.document.and_then(|id| documents.get(id)).is_some_and(|document| document.is_dirty()) {
        described_label(&mut rest, RichText::new("•").color(colors(ui).accent), format!("Unsaved: {title}"));
    }
    if response.on_hover_text(format!("Open {}", row.entry.file)).clicked() {
        cx.commands.push(Command::Pack(PackCommand::Show(row.key)));
    }
}
