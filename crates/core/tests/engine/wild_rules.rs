//! Rule sets and levels that are built with no regard for flaws must be refused or play, and never panic.

use cluefall_core::Random;
use cluefall_core::match3::Game;

use crate::{random_levels, random_rules};

/// Returns whether the level plays.
pub(crate) fn refuses_or_plays(seed: u64) -> bool {
    let (rules, cast) = random_rules::wild_rules(seed);
    let has_flaws = !rules.flaws().is_empty();
    let level = random_levels::level_for(seed, (rules, cast));
    assert_eq!(level.flaws().is_empty(), !has_flaws, "seed {seed}");
    assert_eq!(level.problems().iter().any(|problem| problem.code == "flaw"), has_flaws, "seed {seed}");
    let Ok(mut game) = Game::new(&level, seed) else { return false };
    let mut random = Random::new(seed);
    while let Some(chosen) = game.view().random_move(&mut random) {
        assert!(game.play(chosen));
    }
    true
}

#[test]
fn a_wild_rule_set_is_refused_or_plays_to_its_end() {
    let played = (0..600).filter(|&seed| refuses_or_plays(seed)).count();
    assert!((30..400).contains(&played), "{played}");
}

mod slow {
    #[test]
    #[ignore = "takes a minute"]
    fn many_more_wild_rule_sets_are_refused_or_play() {
        assert!((600..30_000).filter(|&seed| super::refuses_or_plays(seed)).count() > 1000);
    }
}
