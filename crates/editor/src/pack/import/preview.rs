//! A level as a board, beside its source and the mapping's text.

use cluefall_core::Cell;
use cluefall_core::match3::{Limit, Rules};
use cluefall_files::mapping::{Corner, Mapping, Order, read_mapping, write_mapping};
use cluefall_project::ids::Revision;
use cluefall_project::import::{ImportDraft, ShownLevel};
use egui::{
    Align2, FontId, Label, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2,
};

use crate::style::textures::Textures;
use crate::style::theme::{art_theme, colors};
use crate::widgets::form::row_ui;
use crate::widgets::format::{capitalized, name_of_file};
use crate::widgets::{choice_ui, empty_ui};

/// A longer source is cut, since laying it out would be slow.
const MOST_SOURCE_BYTES: usize = 20_000;

/// Shows a level's file, or the mapping as text to edit.
#[derive(Default)]
pub(super) struct SourceView {
    shows_mapping: bool,
    text: String,
    /// The mapping that the text last stood for.
    written: Option<Mapping>,
    mistake: Option<String>,
}

impl SourceView {
    /// Returns whether the mapping was changed.
    pub(super) fn ui(&mut self, ui: &mut Ui, draft: &mut ImportDraft, first: Option<&ShownLevel>) -> bool {
        ui.horizontal(|ui| {
            ui.selectable_value(
                &mut self.shows_mapping,
                false,
                first.map_or("Source".into(), |it| name_of_file(&it.file)),
            );
            if draft.mapping().is_some() {
                ui.selectable_value(&mut self.shows_mapping, true, "Mapping");
            }
        });
        let Some(mapping) = draft.mapping().filter(|_| self.shows_mapping) else {
            let source =
                first.map_or("", |it| &it.source[..it.source.floor_char_boundary(MOST_SOURCE_BYTES)]);
            // JSON on one line is easier to read with a line for each field.
            let source = if source.contains('\n') { source.into() } else { source.replace(",\"", ",\n\"") };
            egui::Frame::new().fill(colors(ui).field).inner_margin(6).corner_radius(4).show(ui, |ui| {
                ScrollArea::vertical().id_salt("source").auto_shrink(false).show(ui, |ui| {
                    ui.add(Label::new(RichText::new(source).monospace().size(11.0)).selectable(true).wrap());
                });
            });
            return false;
        };
        if self.written.as_ref() != Some(mapping) {
            *self = Self {
                shows_mapping: true,
                text: write_mapping(mapping),
                written: Some(mapping.clone()),
                mistake: None,
            };
        }
        let room = ui.available_height() - if self.mistake.is_some() { 70.0 } else { 0.0 };
        let edit =
            ScrollArea::vertical().id_salt("mapping").max_height(room).auto_shrink(false).show(ui, |ui| {
                let field = TextEdit::multiline(&mut self.text).code_editor().font(FontId::monospace(11.0));
                ui.add(field.desired_width(f32::INFINITY)).accessible_name("Mapping text")
            });
        self.mistake
            .iter()
            .for_each(|mistake| _ = ui.label(RichText::new(mistake).small().color(colors(ui).bad)));
        if !edit.inner.changed() {
            return false;
        }
        let read = read_mapping(self.text.as_bytes())
            .map_err(|it| format!("Line {}: {}. {}", it.line, it.cause, capitalized(&it.help)));
        self.mistake =
            read.and_then(|mapping| draft.set_mapping(mapping).map_err(|error| error.to_string())).err();
        self.written = draft.mapping().cloned();
        self.mistake.is_none()
    }
}

/// Draws the board and the settings that turn it. `marked` has cells to outline, and cells with an id that has no meaning.
/// Returns whether the draft was changed.
pub(super) fn board_ui(
    ui: &mut Ui,
    draft: &mut ImportDraft,
    first: Option<(&ShownLevel, Revision)>,
    marked: &[(Cell, Option<String>)],
    textures: &mut Textures,
) -> bool {
    ui.spacing_mut().item_spacing.y = 6.0;
    let is_changed = settings_ui(ui, draft);
    let Some((ShownLevel { level, .. }, revision)) = first else {
        empty_ui(ui, "No level could be read yet.");
        return is_changed;
    };
    let size = Vec2::new(level.tiles.width().into(), level.tiles.height().into());
    let room = ui.available_size() - Vec2::new(0.0, 64.0);
    let cell_side = (room / size).min_elem().clamp(4.0, 56.0).floor();
    let (place, _) = ui.allocate_exact_size(Vec2::new(room.x, size.y * cell_side), Sense::hover());
    let board = Rect::from_center_size(place.center(), size * cell_side);
    let config = textures.config.clone();
    let draw = || cluefall_art::match3::thumbnail(level, art_theme(ui), config.skin());
    let key = ("import", revision, ui.visuals().dark_mode);
    textures.picture(ui.ctx(), key, cell_side, size.max_elem(), draw).paint_within(ui.painter(), board);
    for (cell, unmapped) in marked.iter().filter(|(cell, _)| level.tiles.contains(*cell)) {
        let corner = board.min + Vec2::new(cell.x.into(), cell.y.into()) * cell_side;
        let rect = Rect::from_min_size(corner, Vec2::splat(cell_side)).shrink(1.0);
        if let Some(id) = unmapped {
            let text = if (1..=4).contains(&id.chars().count()) { id } else { "?" };
            ui.painter().rect_filled(rect, 4, colors(ui).control);
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(cell_side * 0.36),
                colors(ui).weak,
            );
        } else {
            ui.painter().rect_stroke(rect, 4, Stroke::new(2.0, colors(ui).accent), StrokeKind::Inside);
        }
    }
    let limit = match level.limit {
        Limit::Moves(moves) => format!("{moves} moves"),
        Limit::Seconds(seconds) => format!("{seconds} seconds"),
    };
    let colors = Vec::from_iter(level.colors.iter().map(|(color, _)| color.name())).join(", ");
    ui.weak(format!("{} x {}, {limit}; deals {colors}", size.x, size.y));
    let goals = Vec::from_iter(level.goals.iter().map(|&goal| level.describe_goal(goal))).join("; ");
    ui.weak(if goals.is_empty() { "No goals".into() } else { capitalized(&goals) });
    is_changed
}

fn settings_ui(ui: &mut Ui, draft: &mut ImportDraft) -> bool {
    let mut is_changed = false;
    if let Some(mapping) = draft.mapping() {
        let mut turned = mapping.clone();
        row_ui(ui, "Starts at", 60.0, |ui| {
            let corners = [
                (Corner::TopLeft, "top left"),
                (Corner::BottomLeft, "bottom left"),
                (Corner::TopRight, "top right"),
                (Corner::BottomRight, "bottom right"),
            ];
            choice_ui(ui, "First corner", 100.0, &mut turned.corner, corners);
            if turned.sections.iter().any(|it| it.is_grid()) {
                choice_ui(
                    ui,
                    "Order of cells",
                    100.0,
                    &mut turned.order,
                    [(Order::Rows, "by rows"), (Order::Columns, "by columns")],
                );
            }
        });
        is_changed = turned != *mapping && draft.set_mapping(turned).is_ok();
    }
    row_ui(ui, "Rules", 60.0, |ui| {
        let own = draft.blank.rules_name.to_lowercase();
        let mut chosen = own.clone();
        let names = Rules::BUILT_IN
            .iter()
            .copied()
            .chain(Some(own.as_str()).filter(|it| !Rules::BUILT_IN.contains(it)));
        choice_ui(ui, "Rules of the game", 100.0, &mut chosen, names.map(|name| (name.to_owned(), name)));
        is_changed |= chosen != own && draft.use_built_in_rules(&chosen);
    });
    is_changed
}
