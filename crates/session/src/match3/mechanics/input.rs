//! Changes how the player makes a move, and the rewards that depend on it.

use cluefall_core::match3::built_in::BOMB;
use cluefall_core::match3::{Input, Reward, Rules, Shape};

use crate::document::Document;

/// The size that a reward starts with where there is none yet.
const FIRST_SIZE: u8 = 6;

/// The fewest cells that a reward by size may ask for.
pub const fn least_size(input: Input) -> u8 {
    if matches!(input, Input::Swap) { 3 } else { 2 }
}

/// Changes the input, and raises any reward's size that it does not allow.
pub fn set_input(rules: &mut Rules, input: Input) {
    rules.input = input;
    for reward in &mut rules.rewards {
        if let Shape::Size(size) = &mut reward.shape {
            *size = least_size(input).max(*size);
        }
    }
}

/// Gives a level another input, as one undo step. Built-in rules with no changes give way to the built-in set for that
/// input, so the level still needs no Rules file. Any others keep their elements, rewards and boosters.
pub fn choose_input(document: &mut Document, input: Input) {
    let Some(level) = document.puzzle().match3().filter(|level| level.rules.input != input) else { return };
    if level.has_built_in_rules() {
        return document.use_built_in_rules(input.default_rules());
    }
    document.finish_step();
    document.edit("change input", |puzzle| {
        if let Some(level) = puzzle.match3_mut() {
            set_input(&mut level.rules, input);
        }
    });
    document.finish_step();
}

/// Adds a reward for a size above all the others. It comes first, since a smaller one would take its groups.
pub fn add_reward_by_size(rewards: &mut Vec<Reward>) {
    let largest = rewards.iter().filter_map(|reward| size_of_shape(reward.shape)).max();
    let size = largest.map_or(FIRST_SIZE, |size| size.saturating_add(2));
    rewards.insert(0, Reward::new(Shape::Size(size), BOMB));
}

const fn size_of_shape(shape: Shape) -> Option<u8> {
    if let Shape::Size(size) = shape { Some(size) } else { None }
}

/// Whether a reward by size is never earned, because one before it needs no more cells.
pub fn is_reward_unreachable(rewards: &[Reward], index: usize) -> bool {
    let Some(&Reward { shape: Shape::Size(size), wave, .. }) = rewards.get(index) else { return false };
    rewards[..index].iter().any(|earlier| {
        let has_its_waves =
            [true, false].into_iter().all(|it| earlier.wave.includes(it) || !wave.includes(it));
        has_its_waves && size_of_shape(earlier.shape).is_some_and(|least| least <= size)
    })
}
