//! What the bots' features need to know of a level, worked out once from its definitions.

pub(super) mod sources;
mod strength;
pub(super) mod threats;

use super::behavior::Behavior;
use super::layout::{Kind, Layout, Selection, each_kind};
use crate::match3::{
    Effect, Element, Goal, Hit, Level, LevelFeatures, Paths, Role, SpecialFeatures, Target, Zone,
};
use sources::{Definitions, Sources};
use strength::strengths;
use threats::Threat;

/// About how many pieces a spawner adds after a blast. Each is a chance for a drop to replace a special.
const REFILLS: usize = 4;

/// A kind that has layers, and does something useful when it goes.
#[derive(Clone)]
pub(super) struct Prize {
    pub(super) things: Selection,
    pub(super) strength: f32,
    pub(super) most_layers: f32,
}

/// A level's estimates. Each list is empty unless the level has such elements.
#[derive(Clone)]
pub(super) struct Estimates {
    pub(super) features: LevelFeatures,
    /// For each goal, where its things come from.
    pub(super) sources: Vec<Sources>,
    pub(super) prizes: Vec<Prize>,
    pub(super) threats: Vec<Threat>,
    /// The timers that only heal, as indexes into `Behavior::timers`.
    pub(super) healing: Vec<usize>,
    /// Whether effects can give or take moves.
    pub(super) changes_moves: bool,
    /// Whether a wave can leave another to come before anything falls.
    pub(super) has_second_wave: bool,
    /// Whether the level has any of the above but sources.
    pub(super) has_unusual_effects: bool,
}

impl Estimates {
    pub(super) fn new(level: &Level, layout: &Layout, behavior: &Behavior, paths: &Paths) -> Self {
        let definitions = Definitions { level, layout, behavior };
        let strengths = strengths(&level.rules, layout, behavior);
        let special = |kind: Kind| {
            let drops = level
                .drops
                .iter()
                .filter(|it| layout.placed(level, it.thing).is_some_and(|it| it.kind == kind));
            let misses = drops.map(|drop| {
                (1.0 - drop.chance as f32) * (1.0 - drop.every.map_or(0.0, |moves| 1.0 / moves as f32))
            });
            let rarity = misses.flat_map(|miss| [miss; REFILLS]).product();
            SpecialFeatures { strength: strengths[usize::from(kind)], rarity }
        };
        let prize = |&kind: &Kind| {
            let strength = strengths[usize::from(kind)];
            let element =
                layout.element(kind).filter(|_| strength > 0.0 && !layout.have_one_layer(1 << kind))?;
            let things = Selection { slot: element.slot, kinds: 1 << kind };
            Some(Prize { things, strength, most_layers: definitions.most_layers(kind) })
        };
        let prizes: Vec<Prize> = layout.in_order.iter().filter_map(prize).collect();
        let threats = Threat::all(definitions, paths);
        let only_heals = |&index: &usize| {
            let effects = &behavior.lists[behavior.timers[index].effects];
            effects.hits.is_empty()
                && effects.later.iter().all(|step| matches!(step.effect, Effect::Heal { .. }))
        };
        let healing: Vec<usize> = (0..behavior.timers.len()).filter(only_heals).collect();
        let later_effects = || behavior.lists.iter().flat_map(|list| &list.later).map(|step| &step.effect);
        let changes_moves = later_effects().any(|effect| matches!(effect, Effect::AddMoves { .. }));
        let has_second_wave = elements(layout, u64::MAX).any(|element| element.is_hurt_by(Hit::NextWave))
            || later_effects().any(|it| matches!(it, Effect::Recolor { area, .. } if *area != Zone::Here));
        Self {
            features: LevelFeatures {
                targets: level.goals.iter().map(|&goal| target_of(layout, goal)).collect(),
                specials: each_kind(layout.with_role(Role::Special)).map(special).collect(),
            },
            sources: level.goals.iter().map(|&goal| Sources::new(definitions, goal)).collect(),
            has_unusual_effects: changes_moves
                || has_second_wave
                || prizes.len() + threats.len() + healing.len() > 0,
            prizes,
            threats,
            healing,
            changes_moves,
            has_second_wave,
        }
    }
}

fn elements(layout: &Layout, kinds: u64) -> impl Iterator<Item = &Element> {
    each_kind(kinds).filter_map(|kind| layout.element(kind)).map(|element| &**element)
}

/// How the hardest to hit of a goal's things is hit.
fn target_of(layout: &Layout, goal: Goal) -> Target {
    let kinds = goal.target().map_or(0, |name| layout.select(name).kinds);
    let target = |element: &Element| {
        let is_hurt_nearby =
            [Hit::Match, Hit::Splash, Hit::OwnSplash].iter().any(|&hit| element.is_hurt_by(hit));
        if element.is_hurt_by(Hit::Collected) {
            Target::Collected
        } else if element.large && is_hurt_nearby {
            Target::Large
        } else if element.hurt_by == [Hit::Blast] && element.role != Role::Special {
            Target::BlastOnly
        } else {
            Target::Ordinary
        }
    };
    elements(layout, kinds).map(target).max().unwrap_or(Target::Ordinary)
}
