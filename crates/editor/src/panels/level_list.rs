//! The list of open levels, each with a thumbnail and its difficulty.

use std::collections::BTreeMap;

use cluefall_session::document::{Document, DocumentId, Documents};
use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::document_view::DocumentView;
use crate::style::theme::colors;
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::card;

pub(crate) const ROW_HEIGHT: f32 = 58.0;

/// The left panel while no pack is open. The pack's list reuses its rows for levels outside the pack.
pub(crate) struct LevelList<'a> {
    pub documents: &'a Documents,
    pub views: &'a BTreeMap<DocumentId, DocumentView>,
}

impl LevelList<'_> {
    pub(crate) fn ui(self, ui: &mut Ui, cx: &mut UiContext) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.weak("Levels");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for command in [Command::New, Command::Open, Command::Welcome] {
                    cx.icon_button_ui(ui, command);
                }
            });
        });
        self.rows_ui(ui, &Vec::from_iter(self.documents.all()), cx);
    }

    pub(crate) fn rows_ui(&self, ui: &mut Ui, all: &[&Document], cx: &mut UiContext) {
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, all.len(), |ui, rows| {
            for document in &all[rows] {
                ui.push_id(document.id(), |ui| self.row_ui(ui, document, cx));
            }
        });
    }

    fn row_ui(&self, ui: &mut Ui, document: &Document, cx: &mut UiContext) {
        let id = document.id();
        let title = document.title();
        let is_current = self.documents.current().is_some_and(|current| current.id() == id);
        let row = card(ui, vec2(ui.available_width(), ROW_HEIGHT), &format!("Level {title}"), is_current);
        let picture = thumbnail_rect(row.rect);
        let config = std::mem::replace(
            &mut cx.textures.config,
            self.views.get(&id).map(DocumentView::game_config).unwrap_or_default(),
        );
        thumbnail_ui(ui, picture, document.puzzle(), document.revision(), &mut cx.textures);
        cx.textures.config = config;
        if let Some(view) = self.views.get(&id) {
            view.problem_counts().badge_ui(ui, picture.right_top() + vec2(-5.0, 6.0));
        }

        let mut text = row.rect.with_min_x(picture.right() + 2.0);
        let add_to_pack = cx.status.pack.is_open.then_some(Command::Pack(PackCommand::AddOpen(Some(id))));
        let commands = || add_to_pack.into_iter().chain([Command::Close(Some(id))]);
        for command in commands().rev().filter(|_| row.contains_pointer()) {
            let corner = Rect::from_center_size(text.right_center() - vec2(14.0, 0.0), Vec2::splat(24.0));
            let mut corner_ui = ui.new_child(UiBuilder::new().id_salt(command.info().name).max_rect(corner));
            corner_ui.spacing_mut().button_padding.x = 3.0;
            cx.icon_button_ui(&mut corner_ui, command);
            text.max.x = corner.left();
        }
        let mut note = RichText::new("No file yet").weak();
        if document.external_change().is_some() {
            note = RichText::new("Changed on disk").color(colors(ui).bad);
        } else if document.is_dirty() {
            note = RichText::new("Unsaved").color(colors(ui).accent);
        } else if let Some(verdict) = self.views.get(&id).and_then(|view| view.puzzle.verdict()) {
            note = RichText::new(verdict).weak();
        } else if document.path().is_some() {
            note = RichText::new(document.file_name()).weak();
        }
        caption_ui(ui, text, &title, note);

        if row.clicked() {
            cx.commands.push(Command::Select(id));
        } else if row.middle_clicked() {
            cx.commands.push(Command::Close(Some(id)));
        }
        row.context_menu(|ui| commands().for_each(|command| cx.menu_item_ui(ui, command)));
        row.on_hover_text(document.path().map_or(title, |path| path.display().to_string()));
    }
}

/// Returns the thumbnail's rectangle within a level's row.
pub(crate) fn thumbnail_rect(row: Rect) -> Rect {
    Rect::from_min_size(row.min, Vec2::splat(ROW_HEIGHT)).shrink(5.0)
}

/// Draws a level's title, with a note under it.
pub(crate) fn caption_ui(ui: &mut Ui, rect: Rect, title: &str, note: RichText) {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(4.0, 10.0))));
    ui.spacing_mut().item_spacing.y = 4.0;
    let shown = without_middle(&ui, title);
    ui.add(Label::new(shown).truncate().show_tooltip_when_elided(false)).accessible_name(title);
    ui.add(Label::new(note.small()).truncate().show_tooltip_when_elided(false));
}

/// Shortens a title to the room that there is. Its end stays, since that is where the names of a series differ.
fn without_middle(ui: &Ui, title: &str) -> String {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let width = |c: char| ui.ctx().fonts_mut(|fonts| fonts.glyph_width(&font, c));
    let room = ui.available_width() - 2.0;
    if title.chars().map(width).sum::<f32>() <= room {
        return title.into();
    }
    let fitting = |chars: &mut dyn Iterator<Item = char>| {
        let mut left = (room - width('…')) / 2.0;
        chars
            .take_while(|&c| {
                left -= width(c);
                left >= 0.0
            })
            .map(char::len_utf8)
            .sum::<usize>()
    };
    format!(
        "{}…{}",
        &title[..fitting(&mut title.chars())],
        &title[title.len() - fitting(&mut title.chars().rev())..]
    )
}
