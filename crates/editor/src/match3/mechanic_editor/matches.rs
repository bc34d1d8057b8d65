//! The pages for what match shapes earn, and for what two specials do together.

use std::sync::Arc;

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Combination, Name, Pattern, Reward, RewardWave, Role, Rules, Shape, Slot};
use cluefall_session::match3::EffectKind;
use egui::{Align, Label, Layout, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use super::effects;
use super::fields::{Fields, ListChange, count_ui, entry_ui, field_ui, menu_ui, pattern_ui, variant_ui};
use crate::match3::render::sprites::icon_ui;
use crate::widgets::{icon_button, named_button};

/// What tells the list of rewards from the list of combinations.
struct ListWords {
    /// The field of the rules.
    field: &'static str,
    noun: &'static str,
    help: &'static str,
}

/// Draws a list as sentences, with the form of the chosen entry. `summary` gives an entry's pictures and sentence.
fn list_ui<T>(
    ui: &mut Ui,
    words: &ListWords,
    list: &mut Vec<T>,
    chosen: &mut usize,
    fields: &mut Fields<'_>,
    summary: impl Fn(&Rules, &T) -> (Vec<Name>, String),
    mut form_ui: impl FnMut(&mut Ui, &mut T, &mut Fields<'_>),
) {
    ui.weak(words.help);
    let mut change = None;
    ScrollArea::vertical().id_salt(words.field).auto_shrink(false).show(ui, |ui| {
        for (index, entry) in list.iter_mut().enumerate() {
            let (names, sentence) = summary(&fields.level.rules, entry);
            let label = format!("{} {}", words.noun, index + 1);
            let is_chosen = index == *chosen;
            let row_ui = |ui: &mut Ui| {
                ui.horizontal(|ui| {
                    for name in names {
                        icon_ui(ui, fields.textures, Sprite::named(fields.level, name), 26.0);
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

pub(super) fn rewards_ui(
    ui: &mut Ui,
    rewards: &mut Vec<Reward>,
    chosen: &mut usize,
    fields: &mut Fields<'_>,
) {
    ui.horizontal(|ui| {
        ui.heading("What matches earn");
        let add = ui.add_enabled_ui(rewards.len() < Rules::MAX_LIST, |ui| {
            named_button(ui, Icon::Plus, "Add a reward")
        });
        if let Some(&gives) =
            fields.element_names(|it| it.role == Role::Special).last().filter(|_| add.inner.clicked())
        {
            rewards.insert(0, Reward::new(Shape::Size(6), gives));
            *chosen = 0;
        }
    });
    let words = ListWords {
        field: "rewards",
        noun: "reward",
        help: "A match earns the first reward whose shape it has.",
    };
    let summary = |rules: &Rules, reward: &Reward| (vec![reward.gives], rules.explain_reward(*reward));
    list_ui(ui, &words, rewards, chosen, fields, summary, reward_ui);
}

fn reward_ui(ui: &mut Ui, reward: &mut Reward, fields: &mut Fields<'_>) {
    let shapes = [
        (Shape::Four, "Four in a line"),
        (Shape::Five, "Five in a line"),
        (Shape::Cross, "An L, a T or a plus"),
        (Shape::Square, "A square of four"),
        (Shape::Size(6), "Any match of at least"),
        (Shape::Drawn(Pattern::from_fn(3, 2, |x, y| x < 2 || y == 0)), "A shape that you draw"),
    ];
    field_ui(ui, "Shape", |ui| {
        variant_ui(ui, "Shape", &mut reward.shape, &shapes);
        if let Shape::Size(size) = &mut reward.shape {
            count_ui(ui, "Size", size, 3);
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
    let help = "A swap of two specials has the effects of the first combination that names them, in place of their own.";
    let words = ListWords { field: "combinations", noun: "combination", help };
    let summary =
        |rules: &Rules, it: &Arc<Combination>| (vec![it.first, it.second], rules.explain_combination(it));
    list_ui(ui, &words, combinations, chosen, fields, summary, |ui, combination, fields| {
        let combination = Arc::make_mut(combination);
        let names = fields.names_and_groups(|it| it.role == Role::Special);
        field_ui(ui, "Specials", |ui| {
            fields.name_ui(ui, "First special", &mut combination.first, &names);
            fields.name_ui(ui, "Second special", &mut combination.second, &names);
            ui.checkbox(&mut combination.second_fires, "The second fires too");
        });
        effects::list_ui(ui, "Together they", &mut combination.effects, None, fields);
    });
}
