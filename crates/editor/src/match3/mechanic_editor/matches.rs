//! The pages for what match shapes earn, and for what two specials do together.

use std::sync::Arc;

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{
    Combination, Input, Level, Pattern, Reward, RewardWave, Role, Rules, Shape, Slot,
};
use cluefall_session::match3::{EffectKind, add_reward_by_size, is_reward_unreachable, least_size};
use egui::Ui;
use lucide_icons::Icon;

use super::effects::{self, Owner};
use super::fields::{Fields, count_ui, field_ui, menu_ui, pattern_ui, variant_ui};
use super::sentence_list::{self, ListWords};
use crate::match3::input_settings::group_noun;
use crate::widgets::named_button;

pub(super) fn rewards_ui(
    ui: &mut Ui,
    rewards: &mut Vec<Reward>,
    chosen: &mut usize,
    fields: &mut Fields<'_>,
) {
    let (heading, help) = match fields.level.rules.input {
        Input::Swap => ("What matches earn", "A match earns the first reward whose shape it has."),
        Input::Collapse => ("What groups earn", "A group earns the first reward whose size or shape it has."),
        Input::Link => ("What paths earn", "A path earns the first reward whose length or shape it has."),
    };
    ui.horizontal(|ui| {
        ui.heading(heading);
        let add = ui.add_enabled_ui(rewards.len() < Rules::MAX_LIST, |ui| {
            named_button(ui, Icon::Plus, "Add a reward")
        });
        if let Some(&gives) =
            fields.element_names(|it| it.role == Role::Special).last().filter(|_| add.inner.clicked())
        {
            add_reward_by_size(rewards);
            rewards[0].gives = gives;
            *chosen = 0;
        }
    });
    let words = ListWords { field: "rewards", noun: "reward", help };
    let summary = |level: &Level, reward: &Reward| {
        let all = &level.rules.rewards;
        let is_unreachable =
            all.iter().position(|it| it == reward).is_some_and(|it| is_reward_unreachable(all, it));
        let note = if is_unreachable { " It is never earned: one above it needs no more cells." } else { "" };
        (vec![Sprite::named(level, reward.gives)], level.rules.explain_reward(*reward) + note)
    };
    sentence_list::ui(ui, &words, rewards, chosen, fields, summary, reward_ui);
}

fn reward_ui(ui: &mut Ui, reward: &mut Reward, fields: &mut Fields<'_>) {
    let input = fields.level.rules.input;
    let by_size = format!("Any {} of at least", group_noun(input));
    let shapes = [
        (Shape::Four, "Four in a line"),
        (Shape::Five, "Five in a line"),
        (Shape::Cross, "An L, a T or a plus"),
        (Shape::Square, "A square of four"),
        (Shape::Size(6), &by_size),
        (Shape::Drawn(Pattern::from_fn(3, 2, |x, y| x < 2 || y == 0)), "A shape that you draw"),
    ];
    field_ui(ui, "Shape", |ui| {
        variant_ui(ui, "Shape", &mut reward.shape, &shapes);
        if let Shape::Size(size) = &mut reward.shape {
            count_ui(ui, "Size", size, least_size(input));
        }
    });
    if let Shape::Drawn(pattern) = &mut reward.shape {
        field_ui(ui, "", |ui| pattern_ui(ui, pattern, false));
        field_ui(ui, "", |ui| _ = ui.weak("It matches turned or mirrored in any way."));
    }
    let names = fields.element_names(|it| it.slot == Slot::Middle);
    field_ui(ui, "Earns", |ui| {
        fields.name_ui(ui, "What it earns", &mut reward.gives, &names);
        let mut differs = reward.if_vertical.is_some();
        if ui.checkbox(&mut differs, "Another if it is vertical").changed() {
            reward.if_vertical = differs.then_some(reward.gives);
        }
        if let Some(name) = &mut reward.if_vertical {
            fields.name_ui(ui, "What it earns if vertical", name, &names);
        }
    });
    // Only a swap leads to a cascade.
    if input != Input::Swap && reward.wave == RewardWave::Any {
        return;
    }
    field_ui(ui, "When", |ui| {
        let waves = [
            (RewardWave::Any, "Always"),
            (RewardWave::Move, "Only when a move makes it"),
            (RewardWave::Cascade, "Only in a cascade"),
        ];
        menu_ui(ui, "When it is earned", &mut reward.wave, &waves);
    });
}

pub(super) fn combinations_ui(
    ui: &mut Ui,
    combinations: &mut Vec<Arc<Combination>>,
    chosen: &mut usize,
    fields: &mut Fields<'_>,
) {
    ui.horizontal(|ui| {
        ui.heading("Two specials together");
        let add = named_button(ui, Icon::Plus, "Add a combination");
        if let Some(&name) =
            fields.element_names(|it| it.role == Role::Special).last().filter(|_| add.clicked())
        {
            let effects = EffectKind::Blast.usual(&fields.level.rules, None).into_iter().collect();
            combinations
                .insert(0, Arc::new(Combination { first: name, second: name, effects, second_fires: false }));
            *chosen = 0;
        }
    });
    let help = if fields.level.rules.input == Input::Swap {
        "A swap of two specials has the effects of the first combination that names them, in place of their own."
    } else {
        "A tap on two specials that touch has the effects of the first combination that names them, in place of their own."
    };
    let words = ListWords { field: "combinations", noun: "combination", help };
    let summary = |level: &Level, it: &Arc<Combination>| {
        (
            [it.first, it.second].map(|name| Sprite::named(level, name)).into(),
            level.rules.explain_combination(it),
        )
    };
    sentence_list::ui(ui, &words, combinations, chosen, fields, summary, |ui, combination, fields| {
        let combination = Arc::make_mut(combination);
        let names = fields.names_and_groups(|it| it.role == Role::Special);
        field_ui(ui, "Specials", |ui| {
            fields.name_ui(ui, "First special", &mut combination.first, &names);
            fields.name_ui(ui, "Second special", &mut combination.second, &names);
            ui.checkbox(&mut combination.second_fires, "The second fires too");
        });
        effects::list_ui(ui, "Together they", &mut combination.effects, Owner::Combination, fields);
    });
}
