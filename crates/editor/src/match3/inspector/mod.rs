//! The inspector of a match-3 level: all the settings that are not painted on the board.

pub(crate) mod cells;
mod counts;
mod diagram;
pub(crate) mod goals;
mod hazard;
mod regions;
mod rules;

use cluefall_core::match3::{Costs, Level, Limit, MAX_SIDE};
use cluefall_session::document::Document;
use cluefall_session::tools::resize;
use egui::Ui;
use lucide_icons::Icon;

use super::color_weights;
use super::form::draft_ui;
use super::mechanics::offers_liquid;
use crate::context::UiContext;
use crate::style::textures::Textures;
use crate::widgets::form::{TITLE_WIDTH, collapsing_ui, name_ui, notes_ui, row_ui, size_ui};
use crate::widgets::{icon_button, number_field, section_ui};

/// Draws the settings. In a level of several boards, headings say which are the shown board's.
pub(super) fn ui(ui: &mut Ui, document: &mut Document, cx: &mut UiContext) {
    let Some(level) = document.board().match3().cloned() else { return };
    let config = cx.textures.config.clone();
    let (index, boards) = (document.board_index(), document.board_count());
    let heading_ui = |ui: &mut Ui, title: &str| {
        if boards > 1 {
            section_ui(ui, title);
        }
    };
    let offers_time = config.has_mechanic("time limit") || matches!(level.limit, Limit::Seconds(_));
    heading_ui(ui, "Whole level");
    name_ui(ui, document);
    row_ui(ui, "Limit", TITLE_WIDTH, |ui| {
        draft_ui(document, "set limit", |level| limit_ui(ui, &mut level.limit, offers_time))
    });
    if matches!(level.limit, Limit::Seconds(_)) {
        row_ui(ui, "Costs", TITLE_WIDTH, |ui| {
            draft_ui(document, "set costs", |level| costs_ui(ui, &mut level.costs))
        });
    }
    heading_ui(ui, &format!("Board {} of {boards} only", index + 1));
    board_ui(ui, document, &level, &mut cx.textures);
    heading_ui(ui, "Whole level");
    crate::document_view::properties::level_ui(ui, document, &config);
    let name: String = rules::short_name(&level).chars().take(20).collect();
    let summary = if document.has_edited_rules() { format!("{name}, edited") } else { name };
    collapsing_ui(ui, "Rules", &summary, false, |ui| rules::ui(ui, document, &mut cx.commands, &config));
    collapsing_ui(ui, "Stars", &count(level.stars.len()), false, |ui| {
        draft_ui(document, "change stars", |level| stars_ui(ui, &mut level.stars));
        row_ui(ui, "Bonus", TITLE_WIDTH, |ui| {
            draft_ui(document, "change move bonus", |level| {
                ui.add(number_field(&mut level.move_bonus, 0..=u32::MAX).speed(5.0))
                    .accessible_name("Move bonus");
                ui.weak("a spare move");
            });
        });
    });
    notes_ui(ui, document);
    let counts = counts::of(&level);
    collapsing_ui(ui, "On the board", &count(counts.values().map(|it| it.0).sum()), false, |ui| {
        counts::ui(ui, &level, &counts, &mut cx.textures)
    });
}

/// Draws the settings that each board has for itself.
fn board_ui(ui: &mut Ui, document: &mut Document, level: &Level, textures: &mut Textures) {
    let config = textures.config.clone();
    row_ui(ui, "Size", TITLE_WIDTH, |ui| {
        if let Some(size) = size_ui(ui, (level.tiles.width(), level.tiles.height()), MAX_SIDE) {
            resize(document, size);
        }
    });
    if offers_liquid(&config, level) {
        row_ui(ui, "Liquid", TITLE_WIDTH, |ui| {
            draft_ui(document, "set liquid", |level| {
                let field = number_field(&mut level.liquid, 0..=level.tiles.height()).speed(0.05);
                ui.add(field).accessible_name("Rows of liquid");
                ui.weak("rows at the start")
                    .on_hover_text("Liquid fills rows from the bottom. Things fall upward in it.");
            });
        });
    }
    collapsing_ui(ui, "Colours", &count(level.colors.iter().count()), true, |ui| {
        draft_ui(document, "change colours", |level| color_weights::ui(ui, &mut level.colors, textures, ""));
    });
    if !level.regions.is_empty() {
        collapsing_ui(ui, "Regions", &count(level.regions.len()), true, |ui| {
            draft_ui(document, "change regions", |level| regions::ui(ui, &mut level.regions, textures));
        });
    }
    collapsing_ui(ui, "Goals", &count(level.goals.len()), true, |ui| {
        draft_ui(document, "change goals", |level| goals::ui(ui, level, textures));
    });
    let summary = level.hazard.map_or("off".into(), |hazard| format!("once in {}", hazard.every));
    if config.has_mechanic("hazard") || level.hazard.is_some() {
        collapsing_ui(ui, "Hazard", &summary, false, |ui| {
            draft_ui(document, "change hazard", |draft| hazard::ui(ui, level, &mut draft.hazard, textures));
        });
    }
}

fn count(count: usize) -> String {
    if count == 0 { "none".into() } else { count.to_string() }
}

fn limit_ui(ui: &mut Ui, limit: &mut Limit, offers_time: bool) {
    let mut amount = limit.amount();
    ui.add(number_field(&mut amount, 1..=Limit::MAX)).accessible_name("Limit amount");
    *limit = limit.with_amount(amount);
    if !offers_time {
        ui.weak("moves");
        return;
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.selectable_value(limit, Limit::Moves(amount), "moves");
    ui.selectable_value(limit, Limit::Seconds(amount), "seconds");
}

fn costs_ui(ui: &mut Ui, costs: &mut Costs) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (what, seconds, least) in [("move", &mut costs.per_move, 0.1), ("wave", &mut costs.per_wave, 0.0)] {
        ui.add(number_field(seconds, least..=3600.0)).accessible_name(format!("Seconds a {what}"));
        ui.weak(format!("s/{what}"));
    }
}

fn stars_ui(ui: &mut Ui, stars: &mut Vec<u32>) {
    let mut removed = None;
    for (index, score) in stars.iter_mut().enumerate() {
        let name = format!("Star {}", index + 1);
        row_ui(ui, &name, TITLE_WIDTH, |ui| {
            ui.add(number_field(score, 0..=u32::MAX).speed(25.0)).accessible_name(format!("{name} score"));
            ui.weak("points");
            if icon_button(ui, Icon::X, &format!("Remove star {}", index + 1), false).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        stars.remove(index);
    }
    if ui.button("Add a star").clicked() {
        stars.push(stars.iter().max().map_or(1000, |most| most.saturating_add(1000)));
    }
}
