//! Everything about a level that is not on its board.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Color, Level, Limit, MAX_SIDE, Rules, Thing};
use cluefall_project::Document;
use cluefall_project::match3::resize;
use egui::{ComboBox, Label, RichText, TextEdit, Ui, Vec2, vec2};

use super::board::paint_icon;
use super::{goals, paint};
use crate::textures::Textures;
use crate::widgets::{capitalized, card, number, section_ui};

pub(super) fn ui(ui: &mut Ui, document: &mut Document, textures: &mut Textures) {
    row_ui(ui, "Name", |ui| {
        part_ui(document, "rename", |level| {
            let field = TextEdit::singleline(&mut level.meta.name).hint_text("Untitled").margin(4);
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Name");
        });
    });
    row_ui(ui, "Size", |ui| size_ui(ui, document));
    row_ui(ui, "Limit", |ui| part_ui(document, "set limit", |level| limit_ui(ui, &mut level.limit)));
    row_ui(ui, "Rules", |ui| part_ui(document, "change rules", |level| rules_ui(ui, level)));
    section_ui(ui, "Colours and weights");
    part_ui(document, "change colours", |level| colors_ui(ui, level, textures));
    section_ui(ui, "Goals");
    part_ui(document, "change goals", |level| goals::ui(ui, level, textures));
    section_ui(ui, "Notes");
    part_ui(document, "edit notes", |level| {
        let field = TextEdit::multiline(&mut level.meta.notes).desired_rows(2).margin(4);
        ui.add(field.desired_width(f32::INFINITY)).accessible_name("Notes");
    });
}

/// Lets widgets work on a copy of the level. What they change becomes an undo step of this name.
fn part_ui(document: &mut Document, step: &str, widgets: impl FnOnce(&mut Level)) {
    let Some(level) = document.puzzle().match3() else { return };
    let mut draft = level.clone();
    widgets(&mut draft);
    if draft != *level {
        paint::edit(document, step, |level| *level = draft);
    }
}

fn row_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let width = ui.add(Label::new(RichText::new(title).weak())).rect.width();
        ui.add_space(48.0 - width);
        contents(ui);
    });
}

fn size_ui(ui: &mut Ui, document: &mut Document) {
    let Some(level) = document.puzzle().match3() else { return };
    let before = (level.tiles.width(), level.tiles.height());
    let (mut width, mut height) = before;
    ui.add(number(&mut width, 1..=MAX_SIDE).speed(0.05)).accessible_name("Columns");
    ui.weak("wide");
    ui.add(number(&mut height, 1..=MAX_SIDE).speed(0.05)).accessible_name("Rows");
    ui.weak("high");
    if (width, height) != before {
        document.revise("resize", |puzzle| _ = puzzle.match3_mut().map(|level| resize(level, width, height)));
    }
}

fn limit_ui(ui: &mut Ui, limit: &mut Limit) {
    let mut amount = limit.amount();
    ui.add(number(&mut amount, 1..=Limit::MAX)).accessible_name("Limit amount");
    *limit = limit.with_amount(amount);
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.selectable_value(limit, Limit::Moves(amount), "moves");
    ui.selectable_value(limit, Limit::Seconds(amount), "seconds");
}

fn rules_ui(ui: &mut Ui, level: &mut Level) {
    let menu = ComboBox::from_id_salt("rules").width(ui.available_width()).truncate();
    let menu = menu.selected_text(level.rules_name.clone()).show_ui(ui, |ui| {
        for (name, rules) in Rules::BUILT_IN.iter().filter_map(|&name| Some((name, Rules::built_in(name)?))) {
            if ui.selectable_label(level.rules_name == name, name).on_hover_text(describe(&rules)).clicked() {
                (level.rules_name, level.rules) = (name.into(), rules);
            }
        }
    });
    menu.response.accessible_name("Rule set").on_hover_text(describe(&level.rules));
}

fn describe(rules: &Rules) -> String {
    let shapes = rules
        .shapes
        .iter()
        .map(|(shape, reward)| format!("{}: {}", capitalized(shape.name()), reward.name()));
    shapes.reduce(|all, line| all + "\n" + &line).unwrap_or("No shape makes a special".into())
}

fn colors_ui(ui: &mut Ui, level: &mut Level, textures: &mut Textures) {
    let total: f64 = level.colors.iter().map(|(_, weight)| weight).sum();
    for colors in Color::ALL.chunks(4) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 3.0;
            ui.spacing_mut().interact_size.x = 33.0;
            for &color in colors {
                let (name, weight) = (color.name(), &mut level.colors[color]);
                let share =
                    format!("{}: {:.0}% of random pieces", capitalized(name), *weight / total * 100.0);
                let toggle = card(ui, Vec2::splat(28.0), &format!("Deal {name}"), false);
                let opacity = if *weight > 0.0 { 1.0 } else { 0.25 };
                paint_icon(
                    ui,
                    textures,
                    Sprite::Thing(Thing::Piece(color)),
                    toggle.rect.shrink(2.0),
                    opacity,
                );
                if toggle.on_hover_text(format!("{share}. Click to turn it on or off.")).clicked() {
                    *weight = if *weight > 0.0 { 0.0 } else { 1.0 };
                }
                let field = number(weight, 0.0..=1e6).speed(0.02).custom_formatter(|value, _| match value {
                    0.0 => "off".into(),
                    _ => ((value * 1000.0).round() / 1000.0).to_string(),
                });
                ui.add_sized(vec2(33.0, 24.0), field)
                    .accessible_name(format!("Weight of {name}"))
                    .on_hover_text(share);
                ui.add_space(4.0);
            }
        });
    }
}
