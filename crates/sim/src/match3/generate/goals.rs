//! Goals that follow a level's content.

use cluefall_core::match3::{Goal, Level, Obstacle, Thing};

use super::mechanic::Mechanic;

const MOST_GOALS: usize = 4;
/// A level that would have no goal asks for this many of one colour for each move.
const COLLECTED_PER_MOVE: u32 = 2;
const PERCENT_TO_CARPET: u32 = 70;

/// Each mechanic that a goal can clear, the most deserving first.
const CLEARED: [(Mechanic, Obstacle); 8] = [
    (Mechanic::Treasure, Obstacle::Treasure),
    (Mechanic::Jelly, Obstacle::Jelly),
    (Mechanic::Chest, Obstacle::Chest),
    (Mechanic::Vine, Obstacle::Vine),
    (Mechanic::Stone, Obstacle::Stone),
    (Mechanic::Crate, Obstacle::Crate),
    (Mechanic::Egg, Obstacle::Egg),
    (Mechanic::Lock, Obstacle::Lock),
];

/// The level's goals that need nothing painted, scaled by `demand` percent, and then goals for what is painted.
pub(super) fn for_content(level: &Level, demand: u32) -> Vec<Goal> {
    let scaled = |count: u32| (u64::from(count) * u64::from(demand) / 100).clamp(1, u32::MAX.into()) as u32;
    let count = |mechanic: Mechanic| mechanic.cells(level).count() as u32;
    let own = level.goals.iter().filter(|goal| needs_no_paint(level, goal));
    let mut goals: Vec<_> = own.filter_map(|&goal| with_count(goal, scaled)).collect();

    if count(Mechanic::Ingredient) > 0 && !goals.iter().any(|goal| matches!(goal, Goal::Deliver(_))) {
        goals.push(Goal::Deliver(count(Mechanic::Ingredient)));
    }
    if count(Mechanic::Carpet) > 0 {
        let bare =
            level.tiles.iter().filter(|(_, tile)| tile.thing != Thing::Hole && !tile.carpet).count() as u32;
        goals.push(Goal::Cover(scaled(bare * PERCENT_TO_CARPET / 100).min(bare)));
    }
    let is_endless = |obstacle| endless(level).any(|thing| Obstacle::of(thing) == Some(obstacle));
    let is_only_a_cover = |obstacle| obstacle == Obstacle::Jelly && !level.treasures.is_empty();
    let painted = CLEARED.iter().filter(|&&(mechanic, _)| count(mechanic) > 0).map(|&(_, obstacle)| obstacle);
    let cleared = painted.filter(|&obstacle| !is_endless(obstacle) && !is_only_a_cover(obstacle));
    let room = MOST_GOALS.saturating_sub(goals.len());
    goals.extend(cleared.take(room).map(Goal::Clear));

    if goals.is_empty() {
        let wanted = scaled(level.limit.amount() * COLLECTED_PER_MOVE);
        goals.extend(level.colors.iter().take(2).map(|(color, _)| Goal::Collect(color, wanted)));
    }
    goals
}

/// The goal with its count changed, if it has one that is free to change.
pub(super) fn with_count(goal: Goal, change: impl Fn(u32) -> u32) -> Option<Goal> {
    Some(match goal {
        Goal::Collect(color, count) => Goal::Collect(color, change(count)),
        Goal::Deliver(count) => Goal::Deliver(change(count)),
        Goal::Score(points) => Goal::Score(change(points).div_ceil(100).saturating_mul(100)),
        Goal::Break(blocker, count) => Goal::Break(blocker, change(count)),
        Goal::Cover(count) => Goal::Cover(change(count)),
        Goal::Fire(kind, count) => Goal::Fire(kind, change(count)),
        _ => return None,
    })
}

pub(super) fn needs_no_paint(level: &Level, goal: &Goal) -> bool {
    match *goal {
        Goal::Collect(..) | Goal::Score(_) | Goal::Fire(..) => true,
        Goal::Deliver(_) => endless(level).any(|thing| thing == Thing::Ingredient),
        Goal::Break(blocker, _) => endless(level).any(|thing| Obstacle::of(thing) == Some(blocker)),
        _ => false,
    }
}

/// What keeps coming, from drops and the hazard.
fn endless(level: &Level) -> impl Iterator<Item = Thing> {
    level.drops.iter().map(|drop| drop.thing).chain(level.hazard.and_then(|hazard| hazard.leaves))
}
