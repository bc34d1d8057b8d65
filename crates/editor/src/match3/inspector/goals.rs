//! The list of a level's goals.

use std::collections::BTreeSet;

use cluefall_core::match3::{Goal, Level};
use cluefall_session::match3::{goal_choices, suggested_goals};
use egui::{Align, Button, ComboBox, Layout, Ui};
use lucide_icons::Icon;

use crate::match3::mechanics::offers_goal;
use crate::match3::render::sprites::{goal_sprite, icon_ui};
use crate::style::game_config::ActiveGameConfig;
use crate::style::textures::Textures;
use crate::style::theme;
use crate::widgets::{icon_button, number_field};

pub(super) fn ui(ui: &mut Ui, level: &mut Level, textures: &mut Textures) {
    let mut removed = None;
    let mut goals = level.goals.clone();
    for (index, goal) in goals.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let name = format!("Goal {}", index + 1);
                icon_ui(ui, textures, goal_sprite(&textures.config, level, *goal), 24.0);
                let is_score = matches!(goal, Goal::Score(_));
                let menu = ComboBox::from_id_salt("kind")
                    .width(if is_score { 100.0 } else { 150.0 })
                    .height(320.0)
                    .truncate()
                    .selected_text(title(level, *goal, &textures.config));
                let chosen = menu.show_ui(ui, |ui| choices_ui(ui, level, textures));
                chosen.response.accessible_name(&name);
                if let Some(other) = chosen.inner.flatten() {
                    let is_same_verb = std::mem::discriminant(&other) == std::mem::discriminant(goal);
                    *goal =
                        goal.count().filter(|_| is_same_verb).map_or(other, |count| other.with_count(count));
                }
                let speed = if is_score { 25.0 } else { 0.2 };
                if let Some(mut amount) = goal.count() {
                    ui.add(number_field(&mut amount, 1..=u32::MAX).speed(speed))
                        .accessible_name(format!("{name} amount"));
                    *goal = goal.with_count(amount);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().button_padding.x = 3.0;
                    if icon_button(ui, Icon::X, &format!("Remove goal {}", index + 1), false).clicked() {
                        removed = Some(index);
                    }
                });
            });
        });
    }
    level.goals = goals;
    if let Some(index) = removed {
        level.goals.remove(index);
    }
    let menu = ComboBox::from_id_salt("add").width(160.0).height(320.0).selected_text("Add a goal");
    let added = menu.show_ui(ui, |ui| choices_ui(ui, level, textures));
    added.response.accessible_name("Add a goal");
    level.goals.extend(added.inner.flatten());
    let offered = offers_ui(ui, level, &textures.config);
    level.goals.extend(offered);
}

/// Offers a goal for each thing that is painted but named by no goal. Returns the one that was clicked.
fn offers_ui(ui: &mut Ui, level: &Level, config: &ActiveGameConfig) -> Option<Goal> {
    let mut goals = suggested_goals(level);
    goals.retain(|&goal| offers_goal(config, goal));
    if goals.is_empty() {
        return None;
    }
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for goal in goals {
            let title = title(level, goal, config);
            let name = format!("Add the goal to {}", title.to_lowercase());
            let button =
                ui.add(Button::new((theme::icon(Icon::Plus).size(13.0), title))).accessible_name(name);
            if button.on_hover_text("This is on the board, but no goal asks for it.").clicked() {
                chosen = Some(goal);
            }
        }
    });
    chosen
}

fn choices_ui(ui: &mut Ui, level: &Level, textures: &mut Textures) -> Option<Goal> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let config = textures.config.clone();
    // A custom thing and the hidden element that it stands for have the same title.
    let mut titles = BTreeSet::new();
    for goal in goal_choices(level).into_iter().filter(|&goal| offers_goal(&config, goal)) {
        let title = title(level, goal, &config);
        if !titles.insert(title.clone()) {
            continue;
        }
        ui.horizontal(|ui| {
            icon_ui(ui, textures, goal_sprite(&config, level, goal), 22.0);
            let choice = ui.selectable_label(false, title);
            let choice = match goal {
                Goal::Clear(_) | Goal::Treasures => choice.on_hover_text("Until none is left on the board"),
                Goal::Break(..) => choice.on_hover_text("A number of them, however many are left"),
                _ => choice,
            };
            if choice.clicked() {
                chosen = Some(goal);
            }
        });
    }
    chosen
}

/// Returns a goal's name without its amount.
pub(crate) fn title(level: &Level, goal: Goal, config: &ActiveGameConfig) -> String {
    let own_name = config.game().goal_target_name(goal);
    let plural = |name| own_name.map_or_else(|| level.title(name, true), Into::into);
    match goal {
        Goal::Collect(color, _) => format!("Collect {}", own_name.unwrap_or(color.name())),
        Goal::Clear(name) => format!("Clear {}", plural(name)),
        Goal::Treasures => "Clear treasures".into(),
        Goal::Deliver(name, _) if level.element(name).is_some_and(|it| it.walks) => {
            format!("Lead {} home", plural(name))
        }
        Goal::Deliver(name, _) => format!("Deliver {}", plural(name)),
        Goal::Score(_) => "Score".into(),
        Goal::Break(name, _) if level.element(name).is_some_and(|it| it.role.is_piece()) => {
            format!("Collect {}", plural(name))
        }
        Goal::Break(name, _) => format!("Break {}", plural(name)),
        Goal::Cover(_) => "Spread carpet".into(),
        Goal::Fire(name, _) => format!("Fire {}", plural(name)),
    }
}
