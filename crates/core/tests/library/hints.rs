//! The move that is suggested to a player.

use cluefall_core::match3::{Color, Game, Goal, Level, Outcome, hint};

use crate::bench::*;

#[test]
fn a_hint_serves_the_goal() {
    for (color, expected) in [(Color::Red, "c1-c2"), (Color::Blue, "c3-c4")] {
        let level = with_goals(level("r r g / y o r / b b y / g o b"), &[Goal::Collect(color, 9)]);
        assert_eq!(hint(&after(&level, "")), Some(expected.parse().unwrap()));
    }
}

#[test]
fn hints_are_legal_and_repeatable_under_every_input_until_the_game_is_over() {
    for rules in ["classic", "modern", "collapse", "link"] {
        let mut game = Game::new(&with_input(Level::new(7, 7), rules), 3).unwrap();
        while let Some(chosen) = hint(&game) {
            assert_eq!(hint(&game).as_ref(), Some(&chosen), "{rules}");
            assert!(game.play(chosen), "{rules}");
        }
        assert_ne!(game.outcome(), Outcome::Playing, "{rules}");
    }
}
