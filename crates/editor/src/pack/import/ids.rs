//! The list of a game's ids, each with its count and its meaning.

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::Level;
use cluefall_project::format::thousands;
use cluefall_project::game_config::sprite_of;
use cluefall_project::import::{FoundId, IdChoice, ImportDraft};
use cluefall_project::mapping::{Mark, parse_marks};
use egui::{
    Align, Button, Label, Layout, Popup, PopupCloseBehavior, RectAlign, Response, RichText, ScrollArea,
    Sense, Ui, vec2,
};

use super::picker::MeaningPicker;
use crate::match3::render::sprites::paint_icon;
use crate::style::textures::Textures;
use crate::style::theme::colors;
use crate::widgets::empty_ui;
use crate::widgets::format::capitalized;

const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub(super) struct IdList {
    ids: Vec<FoundId>,
    /// The index of the id under the pointer, or whose popup is open.
    hovered: Option<usize>,
    hides_mapped: bool,
    picker: MeaningPicker,
}

impl IdList {
    pub(super) fn all(&self) -> &[FoundId] {
        &self.ids
    }

    /// Takes the ids of a new reading. That of grids has only the unmapped ones, so the others stay listed.
    pub(super) fn update(&mut self, ids: Vec<FoundId>, draft: &ImportDraft) {
        self.ids.retain(|old| {
            draft.mapping().is_none()
                && ids.iter().all(|new| (new.section, &new.id) != (old.section, &old.id))
        });
        self.ids.extend(ids);
        self.ids.sort_by(|a, b| {
            a.section.cmp(&b.section).then_with(|| cluefall_project::paths::compare_names(&a.id, &b.id))
        });
        self.hovered = None;
    }

    /// The shown level's cells whose ids have no meaning, each with its id, and those of the id in hand.
    pub(super) fn marked_cells(&self, draft: &ImportDraft) -> Vec<(Cell, Option<String>)> {
        let unmapped = self
            .ids
            .iter()
            .filter(|id| !id.shown_cells.is_empty() && draft.meaning(id).is_none())
            .map(|id| (id, Some(&id.id)));
        let all = unmapped.chain(self.hovered.and_then(|index| self.ids.get(index)).map(|id| (id, None)));
        all.flat_map(|(id, text)| id.shown_cells.iter().map(move |&cell| (cell, text.cloned()))).collect()
    }

    /// Returns whether the draft was changed.
    pub(super) fn ui(&mut self, ui: &mut Ui, draft: &mut ImportDraft, textures: &mut Textures) -> bool {
        ui.checkbox(&mut self.hides_mapped, "Only the ids with no meaning");
        if self.ids.is_empty() {
            empty_ui(ui, "There is no id to map.");
        }
        let level = draft.vocabulary();
        let mut is_changed = false;
        let hovered = self.hovered.take();
        ScrollArea::vertical().id_salt("ids").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let mut section = None;
            for (index, id) in self.ids.iter().enumerate() {
                let meaning = draft.meaning(id);
                if self.hides_mapped && meaning.is_some() {
                    continue;
                } else if section.replace(id.section) != Some(id.section) {
                    ui.add_space(6.0);
                    ui.label(RichText::new(&id.layer).weak());
                }
                let row = ui.horizontal(|ui| {
                    let [name, button] = row_ui(ui, id, meaning.as_deref(), &level, draft, textures);
                    if (name.clicked() || button.clicked())
                        && id.shown_cells.is_empty()
                        && draft.shown != id.first_level
                    {
                        draft.shown = id.first_level;
                        is_changed = true;
                    }
                    if button.clicked() {
                        self.picker.reset(meaning.as_deref());
                    }
                    let popup = Popup::from_toggle_button_response(&button)
                        .align(RectAlign::BOTTOM_END)
                        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                    popup.show(|ui| {
                        self.hovered = Some(index);
                        let Some(meaning) = self.picker.ui(ui, id, draft, textures) else { return };
                        self.picker.refusal = draft.choose(IdChoice { id, meaning: Some(&meaning) }).err();
                        is_changed = true;
                        if self.picker.refusal.is_none() {
                            ui.close();
                        }
                    });
                });
                self.hovered = self.hovered.or(row.response.contains_pointer().then_some(index));
            }
        });
        if is_changed || hovered != self.hovered {
            ui.ctx().request_repaint();
        }
        is_changed
    }
}

/// Draws an id, its count and the button for its meaning. Returns the first and the last.
fn row_ui(
    ui: &mut Ui,
    id: &FoundId,
    meaning: Option<&str>,
    level: &Level,
    draft: &ImportDraft,
    textures: &mut Textures,
) -> [Response; 2] {
    let width = ui.available_width() - 30.0;
    let mut column = |width: f32, layout: Layout, text: RichText| {
        ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), layout, |ui| {
            ui.set_min_size(vec2(width, ROW_HEIGHT));
            ui.add(Label::new(text).truncate().sense(Sense::CLICK))
        })
        .inner
    };
    let name =
        if id.id.is_empty() { RichText::new("(no id)").weak() } else { RichText::new(&id.id).monospace() };
    let name = column(width * 0.33, Layout::left_to_right(Align::Center), name)
        .on_hover_text("Click to see a level that has it.");
    column(
        width * 0.12,
        Layout::right_to_left(Align::Center),
        RichText::new(thousands(id.count as u64)).weak(),
    );
    let marks = meaning.map(|meaning| parse_marks(meaning, id.kind, level));
    let words = match &marks {
        None => RichText::new("Choose…").color(colors(ui).bad),
        Some(Err(_)) => RichText::new(meaning.unwrap_or_default()).color(colors(ui).bad),
        Some(Ok(marks)) if marks.is_empty() => RichText::new("Nothing").weak(),
        Some(Ok(marks)) => {
            let name = |mark: &Mark| {
                if let Mark::Key(key) = mark {
                    draft.game.name_of(*key, level)
                } else {
                    mark.to_string().replace('_', " ")
                }
            };
            RichText::new(capitalized(&Vec::from_iter(marks.iter().map(name)).join(" + ")))
        }
    };
    let button = ui.add_sized([width * 0.55, ROW_HEIGHT], Button::new(words).truncate());
    let sprite = |mark: &Mark| match *mark {
        Mark::Key(key) => Some(sprite_of(key, level)),
        Mark::Goal(goal) => Some(Sprite::goal(level, goal)),
        _ => None,
    };
    if let Some(sprite) = marks
        .iter()
        .flatten()
        .flatten()
        .filter_map(sprite)
        .next_back()
        .filter(|_| ui.is_rect_visible(button.rect))
    {
        let place =
            egui::Rect::from_center_size(button.rect.left_center() + vec2(15.0, 0.0), vec2(22.0, 22.0));
        paint_icon(ui, textures, sprite, place, 1.0);
    }
    [name, button.accessible_name(format!("Meaning of {} on {}", id.id, id.layer))]
}
