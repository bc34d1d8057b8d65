//! The page for the boosters.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Booster, BoosterUse, Level, Rules};
use cluefall_session::match3::{new_booster, read_booster_name, set_booster_use};
use egui::{TextEdit, Ui};
use lucide_icons::Icon;

use super::appearance;
use super::effects::{self, Owner};
use super::fields::{Fields, field_ui, menu_ui};
use super::name_field::NameField;
use super::sentence_list::{self, ListWords};
use crate::widgets::format::capitalized;
use crate::widgets::named_button;

const USES: [(BoosterUse, &str); 5] = [
    (BoosterUse::OnCell, "On a cell that the player picks"),
    (BoosterUse::AsSwap, "As a swap that need not match"),
    (BoosterUse::AsShuffle, "As a shuffle"),
    (BoosterUse::AnyTime, "At any time, on no cell"),
    (BoosterUse::AtStart, "Before the first move"),
];

pub(super) fn ui(
    ui: &mut Ui,
    boosters: &mut Vec<Booster>,
    chosen: &mut usize,
    name_field: &mut NameField,
    fields: &mut Fields<'_>,
) {
    let mut is_added = false;
    ui.horizontal(|ui| {
        ui.heading("Boosters");
        let add = |ui: &mut Ui| named_button(ui, Icon::Plus, "Add a booster");
        is_added = ui.add_enabled_ui(boosters.len() < Rules::MAX_LIST, add).inner.clicked();
    });
    let help = "A booster costs no move and no time. Your game decides how many the player has.";
    let words = ListWords { field: "boosters", noun: "booster", help };
    let summary = |level: &Level, booster: &Booster| {
        let title = capitalized(&level.booster_title(booster));
        (vec![Sprite::booster(booster)], format!("{title}. {}", level.rules.explain_booster(booster)))
    };
    sentence_list::ui(ui, &words, boosters, chosen, fields, summary, |ui, booster, fields| {
        booster_ui(ui, booster, name_field, fields);
    });
    // Its form must first be drawn in the next frame, or the click would take the focus from its name.
    if is_added {
        *chosen = boosters.len();
        boosters.push(new_booster(&fields.level.rules));
        name_field.wants_focus = true;
    }
}

fn booster_ui(ui: &mut Ui, booster: &mut Booster, name_field: &mut NameField, fields: &mut Fields<'_>) {
    let level = fields.level;
    field_ui(ui, "Name", |ui| {
        let old = booster.name;
        let new = name_field.ui(ui, "Booster name", old, |text| read_booster_name(&level.rules, old, text));
        booster.name = new.unwrap_or(old);
    });
    field_ui(ui, "Title", |ui| {
        let hint = level.booster_title(booster);
        ui.add(TextEdit::singleline(&mut booster.title).hint_text(hint).margin(4).desired_width(150.0))
            .accessible_name("Booster title");
        appearance::gallery_ui(ui, &mut booster.picture, fields.textures);
    });
    field_ui(ui, "Used", |ui| {
        let mut used = booster.used;
        menu_ui(ui, "How it is used", &mut used, &USES);
        if used != booster.used {
            set_booster_use(booster, used, &level.rules);
        }
    });
    if booster.used.has_effects() {
        effects::list_ui(ui, "When it is used", &mut booster.effects, Owner::Booster(booster.used), fields);
    }
}
