//! Ties [`ENGINE_VERSION`] to results, so that no cache gives the figures of an earlier bot or solver.

use cluefall_core::nonogram::{Ink, Level};
use cluefall_core::{Grid, Random};
use cluefall_sim::nonogram::{Reasoning, grade, solve};
use cluefall_sim::{Batch, Bot, ENGINE_VERSION};

use crate::random_levels;

/// The pieces that a bot removes on some levels, which any change to its play alters.
fn pieces_removed(bot: Bot) -> u64 {
    let mut batch = Batch::new(bot.clone());
    batch.runs = if bot == Bot::Lookahead { 1 } else { 5 };
    (0..400).filter_map(random_levels::winnable).map(|level| batch.run(&level).unwrap().pieces).sum()
}

/// The grades of some random pictures, as digits, with 0 for none.
fn grades() -> String {
    let mut random = Random::new(0);
    let mut digit = |side| {
        let level = Level::from_picture(Grid::from_fn(side, side, |_| Ink((random.below(100) < 60).into())));
        let result = solve(&level, Reasoning::Search, &|| false);
        grade(&level, &result, &|| false).map_or(0, |grade| grade.number()).to_string()
    };
    (5..20).flat_map(|side| [side; 3]).map(&mut digit).collect()
}

#[test]
fn results_change_only_with_the_engine_version() {
    let pieces: Vec<u64> = Bot::ALL.iter().cloned().map(pieces_removed).collect();
    assert_eq!(
        (ENGINE_VERSION, pieces.as_slice(), grades().as_str()),
        (
            4,
            [106787, 97995, 97080, 102383, 19952].as_slice(),
            "111111111111111100111211011111111101112101110"
        ),
        "raise ENGINE_VERSION when you change these results"
    );
}
