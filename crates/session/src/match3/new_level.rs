//! The level that a designer starts from.

use cluefall_core::match3::{Goal, Input, Level, Rules, Weights};

/// Returns a new level of this kind of game: a plain board that can be won, on the usual built-in rules.
pub fn default_level(input: Input) -> Level {
    let (side, colors) = match input {
        Input::Swap => (8, 5),
        Input::Collapse => (9, 4),
        Input::Link => (6, 4),
    };
    let mut level = Level::new(side, side);
    level.rules_name = input.default_rules().into();
    level.rules = Rules::built_in(input.default_rules()).unwrap_or_default();
    level.colors = Weights::even(colors);
    level.goals.extend(first_goal(&level.colors, input));
    level
}

/// Returns the goal that a plain board starts with, which is to collect the first of its colours.
pub(super) fn first_goal(colors: &Weights, input: Input) -> Option<Goal> {
    let amount = match input {
        Input::Swap => 30,
        Input::Collapse => 50,
        Input::Link => 40,
    };
    colors.iter().next().map(|(color, _)| Goal::Collect(color, amount))
}
