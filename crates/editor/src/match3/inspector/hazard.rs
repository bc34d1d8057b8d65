//! The hazard's settings, with a picture of when it strikes.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Hazard, Level, Limit, Role, Slot, Thing};
use cluefall_session::match3::{Brush, usual_item};
use egui::{ComboBox, Rect, Sense, Ui, pos2, vec2};

use crate::match3::item_options;
use crate::match3::mechanics::{name_of, offers_element};
use crate::match3::render::sprites::icon_ui;
use crate::style::textures::Textures;
use crate::style::theme::colors;
use crate::widgets::form::row_ui;
use crate::widgets::format::capitalized;
use crate::widgets::number_field;

const TITLES: f32 = 66.0;
const MOST_BARS: u32 = 50;

pub(super) fn ui(ui: &mut Ui, level: &Level, hazard: &mut Option<Hazard>, textures: &mut Textures) {
    let mut is_on = hazard.is_some();
    if ui.checkbox(&mut is_on, "Strike a marked piece").changed() {
        *hazard = is_on.then(Hazard::default);
    }
    let Some(hazard) = hazard else { return };
    row_ui(ui, "Once in", TITLES, |ui| {
        ui.add(number_field(&mut hazard.every, 1..=Limit::MAX)).accessible_name("Hazard window");
        ui.weak("moves");
    });
    row_ui(ui, "On move", TITLES, |ui| {
        let range = 0.0..=f64::from(hazard.every);
        ui.add(number_field(&mut hazard.mean, range.clone())).accessible_name("Hazard mean");
        ui.weak("deviation");
        ui.add(number_field(&mut hazard.deviation, range)).accessible_name("Hazard deviation");
    });
    row_ui(ui, "Leaves", TITLES, |ui| leaves_ui(ui, level, &mut hazard.leaves, textures));
    if let Some(thing) = &mut hazard.leaves {
        item_options::ui(ui, level, textures, thing, " left");
    }
    chances_ui(ui, hazard);
}

fn leaves_ui(ui: &mut Ui, level: &Level, leaves: &mut Option<Thing>, textures: &mut Textures) {
    let config = textures.config.clone();
    let name =
        |thing: Option<Thing>| thing.map_or("nothing".into(), |it| name_of(&config, level, Brush::Thing(it)));
    let menu =
        ComboBox::from_id_salt("leaves").width(110.0).truncate().selected_text(capitalized(&name(*leaves)));
    let menu = menu.show_ui(ui, |ui| {
        let blockers =
            level.rules.elements.iter().filter(|it| (it.slot, it.role) == (Slot::Middle, Role::Obstacle));
        let offered = blockers.filter(|element| offers_element(&config, element.name));
        for thing in [None].into_iter().chain(offered.map(|element| Some(usual_item(element).into()))) {
            let is_chosen = thing.and_then(Thing::element) == leaves.and_then(Thing::element);
            let row = ui.horizontal(|ui| {
                icon_ui(ui, textures, Sprite::thing(level, thing.unwrap_or(Thing::Empty)), 20.0);
                ui.selectable_label(is_chosen, capitalized(&name(thing)))
            });
            if row.inner.accessible_name(format!("Leave {}", name(thing))).clicked() && !is_chosen {
                *leaves = thing;
            }
        }
    });
    menu.response.accessible_name("Hazard leaves");
    if let Some(thing) = *leaves {
        icon_ui(ui, textures, Sprite::thing(level, thing), 24.0);
    }
}

/// Returns the chance of a strike on or before a move. Strikes outside the window are clamped to its ends.
fn chance_by(hazard: &Hazard, last_move: u32) -> f64 {
    if last_move == 0 || last_move >= hazard.every {
        return f64::from(last_move.min(1));
    }
    // A logistic curve that is within 0.0002 of the normal one.
    let z = (f64::from(last_move) + 0.5 - hazard.mean - 1e-6) / hazard.deviation.max(1e-9);
    1.0 / (1.0 + (-1.5976 * z - 0.070566 * z.powi(3)).exp())
}

fn chances_ui(ui: &mut Ui, hazard: &Hazard) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::hover());
    let moves = hazard.every.div_ceil(MOST_BARS).max(1);
    let chances: Vec<_> = (0..hazard.every.div_ceil(moves))
        .map(|bar| (chance_by(hazard, (bar + 1) * moves) - chance_by(hazard, bar * moves)) as f32)
        .collect();
    let most = chances.iter().copied().fold(1e-6, f32::max);
    let width = rect.width() / chances.len() as f32;
    for (bar, chance) in chances.iter().enumerate() {
        let left = rect.left() + bar as f32 * width;
        let height = (rect.height() * chance / most).max(1.0);
        let bar = Rect::from_min_size(pos2(left, rect.bottom() - height), vec2(width - 1.0, height));
        ui.painter().rect_filled(bar, 1, colors(ui).accent);
    }
    ui.small(format!("The chance of a strike, from move 1 to move {}", hazard.every));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_follow_the_normal_curve_and_end_with_the_window() {
        let mut hazard = Hazard::default();
        assert!((chance_by(&hazard, 11) - 0.6915).abs() < 0.001);
        assert_eq!((chance_by(&hazard, 0), chance_by(&hazard, 20)), (0.0, 1.0));
        hazard.deviation = 0.0;
        assert_eq!((chance_by(&hazard, 9), chance_by(&hazard, 10)), (0.0, 1.0));
    }
}
