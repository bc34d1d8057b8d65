//! The rules panel: which rule set a level uses, and what is in it.

use std::path::Path;

use cluefall_core::match3::{
    BombShape, Input, Level, MAX_SIDE, Reward, RewardName, Role, Rules, Scoring, Shape,
};
use cluefall_session::document::Document;
use cluefall_session::match3::{add_reward_by_size, choose_input, is_reward_unreachable, least_size};
use egui::{Button, ComboBox, Ui};
use lucide_icons::Icon;

use super::diagram;
use crate::commands::Command;
use crate::commands::puzzle::Match3Command;
use crate::match3::form::draft_ui;
use crate::match3::input_settings;
use crate::match3::mechanics::offers_element;
use crate::style::game_config::ActiveGameConfig;
use crate::widgets::form::row_ui;
use crate::widgets::format::{capitalized, name_of_file};
use crate::widgets::{icon_button, note_ui, number_field, section_ui};

/// Returns the rule set's name, without its folder.
pub(super) fn short_name(level: &Level) -> String {
    name_of_file(Path::new(&level.rules_name))
}

pub(super) fn ui(
    ui: &mut Ui,
    document: &mut Document,
    commands: &mut Vec<Command>,
    config: &ActiveGameConfig,
) {
    if let Some(name) = document.puzzle().match3().and_then(|level| choice_ui(ui, level, commands)) {
        document.use_built_in_rules(name);
    }
    ui.horizontal(|ui| {
        if document.own_rules_file().is_some() {
            let save = ui.add_enabled(document.has_edited_rules(), Button::new("Save rules"));
            if save.on_hover_text("Every level that uses this Rules file will change.").clicked() {
                commands.push(Command::SaveRules);
            }
        }
        if ui.button("Save rules as…").clicked() {
            commands.push(Command::SaveRulesAs);
        }
    });
    section_ui(ui, "Input");
    let input = document.puzzle().match3().map(|level| level.rules.input).unwrap_or_default();
    if let Some(chosen) = input_settings::choice_ui(ui, input) {
        choose_input(document, chosen);
    }
    draft_ui(document, "change input settings", |level| input_settings::ui(ui, &mut level.rules, config));
    section_ui(ui, if input == Input::Swap { "Shapes, best first" } else { "Rewards, best first" });
    draft_ui(document, "change shapes", |level| shapes_ui(ui, &mut level.rules, config));
    section_ui(ui, "Specials and falling");
    draft_ui(document, "change rules", |Level { rules, .. }| {
        bomb_ui(ui, &mut rules.bomb);
        switches_ui(ui, rules);
    });
    section_ui(ui, "Boosters");
    if let Some(level) = document.puzzle().match3() {
        boosters_ui(ui, level, commands);
    }
    section_ui(ui, "Points");
    draft_ui(document, "change scores", |level| scores_ui(ui, &mut level.rules.score));
}

/// Shows the menu of rule sets. Returns the name of a built-in one that was chosen.
fn choice_ui(ui: &mut Ui, level: &Level, commands: &mut Vec<Command>) -> Option<&'static str> {
    let mut chosen = None;
    let menu = ComboBox::from_id_salt("rules").width(ui.available_width()).truncate();
    let menu = menu.selected_text(short_name(level)).show_ui(ui, |ui| {
        for &name in Rules::BUILT_IN {
            if ui.selectable_label(level.rules_name == name, name).clicked() {
                chosen = Some(name);
            }
        }
        if ui.selectable_label(false, "From a Rules file…").clicked() {
            commands.push(Command::ChooseRules);
        }
    });
    menu.response.accessible_name("Rule set").on_hover_text(&level.rules_name);
    chosen
}

fn boosters_ui(ui: &mut Ui, level: &Level, commands: &mut Vec<Command>) {
    let titles: Vec<String> = level.rules.boosters.iter().map(|it| level.booster_title(it)).collect();
    note_ui(ui, if titles.is_empty() { "None".into() } else { capitalized(&titles.join(", ")) });
    if ui.button("Edit the boosters…").clicked() {
        commands.push(Command::Match3(Match3Command::Boosters));
    }
}

fn switches_ui(ui: &mut Ui, rules: &mut Rules) {
    let is_swapped = rules.input == Input::Swap;
    let mut switch_ui =
        |is_on: &mut bool, label: &str, help: &str| _ = ui.checkbox(is_on, label).on_hover_text(help);
    switch_ui(
        &mut rules.colored_specials,
        "Earned specials keep their colour",
        "Those that can have one take the match's.",
    );
    if is_swapped {
        switch_ui(&mut rules.tap, "A tap fires a colourless special", "It costs a move, as a swap does.");
    }
    switch_ui(
        &mut rules.collect_specials,
        "Specials count for their colour",
        "A red special counts toward a goal to collect red.",
    );
    switch_ui(
        &mut rules.blasts_splash,
        "Blasts also hit what is beside them",
        "Each piece that a blast removes splashes its neighbours, as a match does.",
    );
    switch_ui(
        &mut rules.repeat_hits,
        "One wave can take several layers",
        "Each match and blast takes a layer. Otherwise a thing loses at most one in a wave.",
    );
    switch_ui(
        &mut rules.slide,
        "Pieces slide round corners",
        "They go diagonally into cells that no fall reaches.",
    );
    switch_ui(
        &mut rules.fall_across_holes,
        "Pieces fall across holes",
        "Otherwise a hole ends the fall, and new pieces enter below it.",
    );
    switch_ui(
        &mut rules.refill_under_blockers,
        "New pieces appear under blockers",
        "An empty cell under something that cannot fall fills as a spawner does.",
    );
    if is_swapped {
        switch_ui(
            &mut rules.swap_into_exit,
            "A swap into an exit needs no match",
            "A deliverable can always be swapped onto an exit.",
        );
    }
}

fn reward_name(rules: &Rules, reward: Reward) -> String {
    let short = Reward { shape: Shape::Four, wave: Default::default(), ..reward }.short_name();
    let title = || rules.element(reward.gives).map_or(reward.gives.words(), |element| element.shown_title());
    short.map_or_else(title, |name| name.name().into())
}

/// Returns what a shape could earn in place of a reward: any special that the Game file does not hide.
fn reward_choices(rules: &Rules, reward: Reward, config: &ActiveGameConfig) -> Vec<Reward> {
    let mut choices: Vec<_> = RewardName::ALL.iter().map(|name| name.reward(reward.shape)).collect();
    for element in rules.elements.iter().filter(|element| element.role == Role::Special) {
        if choices.iter().all(|choice| choice.gives != element.name) {
            choices.push(Reward::new(reward.shape, element.name));
        }
    }
    choices.retain(|choice| offers_element(config, choice.gives));
    choices.into_iter().map(|choice| Reward { wave: reward.wave, ..choice }).collect()
}

fn shapes_ui(ui: &mut Ui, rules: &mut Rules, config: &ActiveGameConfig) {
    let mut raised = None;
    let mut removed = None;
    let mut rewards = rules.rewards.clone();
    for (index, reward) in rewards.iter_mut().enumerate() {
        let shape = reward.shape;
        let noun = input_settings::group_noun(rules.input);
        let words =
            if let Shape::Size(size) = shape { format!("{noun} of {size}") } else { shape.name().into() };
        let name = capitalized(&words);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            diagram::shape_ui(ui, shape);
            if let Shape::Size(size) = &mut reward.shape {
                let field = number_field(size, least_size(rules.input)..=u8::MAX).speed(0.05).suffix("+");
                ui.add_sized([48.0, ui.spacing().interact_size.y], field)
                    .accessible_name(format!("Cells for reward {}", index + 1))
                    .on_hover_text(format!("The fewest cells in the {noun}"));
            } else {
                row_ui(ui, &name, 44.0, |_| {});
            }
            let menu = ComboBox::from_id_salt(("reward", index)).width(100.0).truncate();
            let menu = menu.selected_text(capitalized(&reward_name(rules, *reward))).show_ui(ui, |ui| {
                for choice in reward_choices(rules, *reward, config) {
                    let name = reward_name(rules, choice);
                    ui.horizontal(|ui| {
                        diagram::blast_ui(ui, rules, choice);
                        ui.selectable_value(reward, choice, capitalized(&name))
                            .accessible_name(format!("Make {name}"));
                    });
                }
            });
            menu.response.accessible_name(format!("{name} makes"));
            diagram::blast_ui(ui, rules, *reward);
            ui.spacing_mut().button_padding.x = 2.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            let raise = |ui: &mut Ui| icon_button(ui, Icon::ArrowUp, &format!("Move {words} up"), false);
            if ui.add_enabled_ui(index > 0, raise).inner.clicked() {
                raised = Some(index);
            }
            if icon_button(ui, Icon::X, &format!("Remove {words}"), false).clicked() {
                removed = Some(index);
            }
        });
        if is_reward_unreachable(&rules.rewards, index) {
            note_ui(ui, "Never earned: one above it needs no more cells.");
        }
    }
    if let Some(index) = raised {
        rewards.swap(index - 1, index);
    } else if let Some(index) = removed {
        rewards.remove(index);
    }
    ui.add_enabled_ui(rewards.len() < Rules::MAX_LIST, |ui| match rules.input {
        Input::Swap => add_shape_ui(ui, &mut rewards, config),
        Input::Collapse | Input::Link => {
            if ui.button(if rules.input == Input::Link { "Add a length" } else { "Add a size" }).clicked() {
                add_reward_by_size(&mut rewards);
            }
        }
    });
    rules.rewards = rewards;
}

fn add_shape_ui(ui: &mut Ui, rewards: &mut Vec<Reward>, config: &ActiveGameConfig) {
    let offered = Shape::NAMED.iter().filter(|&&it| it != Shape::Square || config.has_mechanic("squares"));
    let missing: Vec<_> =
        offered.filter(|&&shape| rewards.iter().all(|reward| reward.shape != shape)).collect();
    if !missing.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for &shape in missing {
                if ui.button(format!("Add {}", shape.name())).clicked() {
                    rewards.extend(usual_reward(shape));
                }
            }
        });
    }
}

/// Returns what a shape earns in the last built-in rule set that has it.
fn usual_reward(shape: Shape) -> Option<Reward> {
    let built_in = Rules::BUILT_IN.iter().rev().filter_map(|name| Rules::built_in(name));
    built_in.flat_map(|rules| rules.rewards).find(|reward| reward.shape == shape)
}

fn bomb_ui(ui: &mut Ui, bomb: &mut BombShape) {
    ui.horizontal(|ui| {
        diagram::bomb_ui(ui, *bomb);
        ui.vertical(|ui| {
            let (BombShape::Square(radius) | BombShape::Diamond(radius)) = bomb;
            row_ui(ui, "Bomb radius", 0.0, |ui| {
                ui.add(number_field(radius, 1..=MAX_SIDE).speed(0.05)).accessible_name("Radius");
            });
            let radius = *radius;
            ui.horizontal(|ui| {
                ui.selectable_value(bomb, BombShape::Square(radius), "square");
                ui.selectable_value(bomb, BombShape::Diamond(radius), "diamond");
            });
        });
    });
}

fn scores_ui(ui: &mut Ui, score: &mut Scoring) {
    for (what, points) in [
        ("piece", &mut score.piece),
        ("layer", &mut score.layer),
        ("delivery", &mut score.ingredient),
        ("spare move", &mut score.move_left),
    ] {
        row_ui(ui, &format!("Each {what}"), 110.0, |ui| {
            ui.add(number_field(points, 0..=1_000_000).speed(1.0))
                .accessible_name(format!("Points for a {what}"));
        });
    }
}
