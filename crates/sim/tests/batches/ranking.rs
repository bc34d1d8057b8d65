//! Checks that a stronger bot seldom trails a weaker one by much.

use std::ops::Range;

use cluefall_core::match3::{Input, Level};
use cluefall_files::match3::read_level;
use cluefall_sim::{Batch, Bot};

use crate::random_levels;

const QUICK_BOTS: &[Bot] = &[Bot::Random, Bot::Priority, Bot::Greedy];

fn win_rate_by_limit(level: &Level, bot: Bot, runs: u64) -> Vec<f64> {
    let mut batch = Batch::new(bot);
    batch.runs = runs;
    batch.horizon = Some(level.limit.amount());
    batch.run(level).unwrap().win_rate_by_limit()
}

/// Under a smaller limit a win depends on one lucky cascade, which a bot that sees only the first wave may miss.
const SMALLEST_LIMIT: usize = 4;

/// The most by which any of `bots` trails one before it, at any limit from the smallest up to the level's.
fn largest_deficit(level: &Level, bots: &[Bot], runs: u64) -> f64 {
    let curves: Vec<_> = bots.iter().map(|bot| win_rate_by_limit(level, bot.clone(), runs)).collect();
    let pairs = (1..curves.len()).flat_map(|stronger| (0..stronger).map(move |weaker| (weaker, stronger)));
    let rates = pairs
        .flat_map(|(weaker, stronger)| curves[weaker].iter().zip(&curves[stronger]).skip(SMALLEST_LIMIT));
    rates.map(|(weaker, stronger)| weaker - stronger).fold(0.0, f64::max)
}

/// At most 1 level in 50 may have a deficit of over 15 points, and 1 in 200 of over 35. The bots miss that under
/// `Link`, where twice as many may, and `expert` misses it on boards full of specials, so five times as many may.
///
/// A few runs pick out the suspects, and more decide, so that chance alone fails no level.
fn assert_ranked(input: Input, seeds: Range<u64>, bots: &[Bot]) {
    let level_of = |seed| match input {
        Input::Swap => random_levels::winnable(seed),
        _ => random_levels::winnable_by(input, seed),
    };
    let levels: Vec<_> = seeds.filter_map(|seed| Some((seed, level_of(seed)?))).collect();
    assert!(levels.len() >= 100);
    let suspects = levels.iter().filter(|(_, level)| largest_deficit(level, bots, 30) > 0.15);
    let mut deficits: Vec<_> =
        suspects.map(|(seed, level)| (largest_deficit(level, bots, 200), seed)).collect();
    deficits.retain(|&(deficit, _)| deficit > 0.15);
    println!(
        "{input:?}, {bots:?}: {} levels; deficits over 15 points, by seed: {deficits:.2?}",
        levels.len()
    );
    let large = deficits.iter().filter(|&&(deficit, _)| deficit > 0.35).count();
    let allowance = match input {
        _ if bots.contains(&Bot::Expert) => 5 * levels.len(),
        Input::Link => 2 * levels.len(),
        _ => levels.len(),
    };
    assert!(deficits.len() * 50 <= allowance && large * 200 <= allowance);
}

// The bots' weights were tuned on seeds below 11,000, and from 50,000 to 53,000.
#[test]
fn on_random_levels_a_bot_seldom_trails_a_weaker_one() {
    assert_ranked(Input::Swap, 40_000..40_600, QUICK_BOTS);
}

#[test]
fn on_random_collapse_levels_a_bot_seldom_trails_a_weaker_one() {
    assert_ranked(Input::Collapse, 40_000..40_320, QUICK_BOTS);
}

#[test]
fn on_random_link_levels_a_bot_seldom_trails_a_weaker_one() {
    assert_ranked(Input::Link, 40_000..40_320, QUICK_BOTS);
}

#[test]
fn greedy_spends_rainbows_on_stone_and_keeps_at_a_chest() {
    for seed in [51_863, 248, 1900] {
        let level = random_levels::winnable(seed).unwrap();
        assert!(largest_deficit(&level, &[Bot::Priority, Bot::Greedy], 200) < 0.35, "{seed}");
    }
}

#[test]
fn greedy_spends_specials_that_refill_and_lets_needed_vines_grow() {
    for (text, least) in [(include_str!("greedy-pocket.ron"), 0.25), (include_str!("vine-farm.ron"), 0.95)] {
        let level = read_level(text.as_bytes(), |name: &str| Err(name.into())).unwrap();
        assert!(win_rate_by_limit(&level, Bot::Greedy, 200).pop().unwrap() > least, "{text}");
        assert!(largest_deficit(&level, &[Bot::Priority, Bot::Greedy], 200) < 0.15, "{text}");
    }
}

mod slow {
    use super::*;

    #[test]
    #[ignore = "plays millions of moves"]
    fn on_many_more_levels_a_bot_seldom_trails_a_weaker_one() {
        assert_ranked(Input::Swap, 70_000..73_000, QUICK_BOTS);
        assert_ranked(Input::Swap, 60_000..60_320, &[Bot::Greedy, Bot::Lookahead]);
        assert_ranked(Input::Swap, 60_000..61_000, &[Bot::Greedy, Bot::Expert]);
    }

    #[test]
    #[ignore = "plays millions of moves"]
    fn on_more_collapse_and_link_levels_a_bot_seldom_trails_a_weaker_one() {
        for input in [Input::Collapse, Input::Link] {
            assert_ranked(input, 70_000..70_600, QUICK_BOTS);
            assert_ranked(input, 60_000..60_320, &[Bot::Greedy, Bot::Lookahead]);
        }
    }
}
