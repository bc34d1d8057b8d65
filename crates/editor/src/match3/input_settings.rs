//! The controls for a rule set's input and its settings, which the inspector and the mechanic editor share.

use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{Input, Name, Rules};
use cluefall_session::match3::is_convertible;
use egui::{Button, ComboBox, Ui};

use super::mechanics::offers_element;
use crate::style::game_config::ActiveGameConfig;
use crate::widgets::form::row_ui;
use crate::widgets::format::capitalized;
use crate::widgets::number_field;

const TITLE_WIDTH: f32 = 110.0;

/// How the player makes a move, as a sentence.
pub(super) const fn explain(input: Input) -> &'static str {
    match input {
        Input::Swap => "The player swaps two neighbours. Runs of three match, and cascade.",
        Input::Collapse => "The player taps a joined group of one colour. Nothing cascades.",
        Input::Link => "The player drags a path through pieces of one colour. Nothing cascades.",
    }
}

/// What a move takes under an input.
pub(super) const fn group_noun(input: Input) -> &'static str {
    match input {
        Input::Swap => "match",
        Input::Collapse => "group",
        Input::Link => "path",
    }
}

/// Draws a button for each input, and returns another that is chosen.
pub(super) fn choice_ui(ui: &mut Ui, current: Input) -> Option<Input> {
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for input in Input::ALL {
            let button = ui.add(Button::new(capitalized(input.name())).selected(input == current));
            let button = button.accessible_name(format!("Input: {}", input.name()));
            if button.on_hover_text(explain(input)).clicked() && input != current {
                chosen = Some(input);
            }
        }
    });
    chosen
}

/// Draws the settings that the rules' input reads.
pub(super) fn ui(ui: &mut Ui, rules: &mut Rules, config: &ActiveGameConfig) {
    if rules.input != Input::Swap {
        let title = if rules.input == Input::Link { "Shortest path" } else { "Smallest group" };
        row_ui(ui, title, TITLE_WIDTH, |ui| {
            ui.add(number_field(&mut rules.min_group, Rules::MIN_GROUPS).speed(0.05)).accessible_name(title);
            ui.weak("cells");
        });
        ui.checkbox(&mut rules.diagonals, "Diagonals join too")
            .on_hover_text("Two cells that share only a corner are joined.");
    }
    if rules.input == Input::Link {
        ui.checkbox(&mut rules.loops, "A loop takes all of its colour").on_hover_text(
            "A path may end on one of its own cells. That colour then stays out of the refill.",
        );
    }
    // A setting that is not used may still have a flaw, which could not be mended if it were hidden.
    let is_flawed = |name| rules.element(name).is_none_or(|element| !is_convertible(element));
    if rules.has_loops() || rules.enclosed.is_some_and(is_flawed) {
        row_ui(ui, "Inside a loop", TITLE_WIDTH, |ui| enclosed_ui(ui, rules, config));
    }
}

fn enclosed_ui(ui: &mut Ui, rules: &mut Rules, config: &ActiveGameConfig) {
    let title = |name: Option<Name>| {
        let title = |name: Name| rules.element(name).map_or(name.words(), |element| element.shown_title());
        name.map_or("no change".into(), title)
    };
    let offered = rules.elements.iter().filter(|it| it.name != PIECE && is_convertible(it));
    let names = offered.map(|it| it.name).filter(|&name| offers_element(config, name));
    let mut enclosed = rules.enclosed;
    let menu = ComboBox::from_id_salt("enclosed").width(110.0).truncate();
    let menu = menu.selected_text(capitalized(&title(enclosed))).show_ui(ui, |ui| {
        for choice in [None].into_iter().chain(names.map(Some)) {
            ui.selectable_value(&mut enclosed, choice, capitalized(&title(choice)))
                .accessible_name(format!("Inside a loop: {}", title(choice)));
        }
    });
    menu.response
        .accessible_name("What the inside of a loop becomes")
        .on_hover_text("The plain pieces that a loop goes round become this, each in its own colour.");
    rules.enclosed = enclosed;
}
