//! A list of rewards, combinations or boosters, each shown as a sentence.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::Level;
use egui::{Align, Label, Layout, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use super::fields::{Fields, ListChange, entry_ui};
use crate::match3::render::sprites::icon_ui;
use crate::widgets::icon_button;

/// What tells one list from another.
pub(super) struct ListWords {
    /// The field of the rules.
    pub field: &'static str,
    pub noun: &'static str,
    pub help: &'static str,
}

/// Draws a list as sentences, with the form of the chosen entry. `summary` gives an entry's pictures and sentence.
pub(super) fn ui<T>(
    ui: &mut Ui,
    words: &ListWords,
    list: &mut Vec<T>,
    chosen: &mut usize,
    fields: &mut Fields<'_>,
    summary: impl Fn(&Level, &T) -> (Vec<Sprite>, String),
    mut form_ui: impl FnMut(&mut Ui, &mut T, &mut Fields<'_>),
) {
    ui.weak(words.help);
    let mut change = None;
    ScrollArea::vertical().id_salt(words.field).auto_shrink(false).show(ui, |ui| {
        for (index, entry) in list.iter_mut().enumerate() {
            let (sprites, sentence) = summary(fields.level, entry);
            let label = format!("{} {}", words.noun, index + 1);
            let is_chosen = index == *chosen;
            let row_ui = |ui: &mut Ui| {
                ui.horizontal(|ui| {
                    for sprite in sprites {
                        icon_ui(ui, fields.textures, sprite, 26.0);
                    }
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        change = ListChange::ui(ui, &label, index).or(change);
                        let is_edited = !is_chosen
                            && icon_button(ui, Icon::Pencil, &format!("Edit {label}"), false).clicked();
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            if ui.add(Label::new(sentence).wrap().sense(Sense::CLICK)).clicked() || is_edited
                            {
                                *chosen = index;
                            }
                        });
                    });
                });
                if is_chosen {
                    form_ui(ui, entry, fields);
                }
                fields.flaws_ui(ui, None, words.field, Some(index));
            };
            ui.push_id(index, |ui| entry_ui(ui, is_chosen, row_ui));
        }
    });
    if let Some(change) = change {
        *chosen = change.apply(list);
    }
}
