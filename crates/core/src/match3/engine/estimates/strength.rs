//! Estimates how much each element does when it goes, for the bots.

use crate::match3::engine::behavior::{Behavior, Step};
use crate::match3::engine::layout::{Kind, Layout, Placed};
use crate::match3::{BombShape, Effect, Level, Rules, Trigger, Zone};

/// Estimates are for a typical board, with this many columns and rows and five colours.
const SIDE: u32 = 9;
const OF_ONE_COLOR: u32 = SIDE * SIDE / 5;
/// How many steps of one thing making another are followed.
pub(super) const CHAIN_LENGTH: usize = 4;
/// A block of cells brings more falls and chance matches than a line of as many.
const BLOCK: f32 = 1.4;
/// A splash reaches a piece's four neighbours too.
const SPLASH: f32 = 5.5;
/// A recoloured piece usually matches, and takes others with it.
const RECOLOR: f32 = 3.0;
/// The strength of one extra move.
const MOVE: f32 = 3.0;
/// The strength of a blast over the whole board, which nothing can beat by much.
const STRONGEST: f32 = 10.0;

/// A number for each [`Kind`].
pub(super) type ByKind = [f32; Level::MAX_ELEMENTS];

/// About how many cells an effect applies to.
pub(super) fn typical_cells(effect: &Effect, rules: &Rules) -> f32 {
    let block = |shape| match shape {
        BombShape::Square(radius) => (2 * u32::from(radius) + 1).pow(2),
        BombShape::Diamond(radius) => 2 * u32::from(radius) * (u32::from(radius) + 1) + 1,
    };
    let cells = match effect.area().unwrap_or_default() {
        Zone::Here | Zone::Step(_) => 1,
        Zone::Neighbors | Zone::Joined | Zone::Ahead => 4,
        Zone::Row | Zone::Column | Zone::Element(_) => SIDE,
        Zone::Cross(radius) => SIDE * SIDE - SIDE.saturating_sub(2 * u32::from(radius) + 1).pow(2),
        Zone::Diagonals => SIDE + SIDE / 2,
        Zone::Square(radius) => block(BombShape::Square(radius)),
        Zone::Diamond(radius) => block(BombShape::Diamond(radius)),
        Zone::Bomb(wider) => block(rules.bomb.widened(wider)),
        Zone::Drawn(pattern) => pattern.cells().count() as u32,
        Zone::Board => SIDE * SIDE,
        Zone::OwnColor | Zone::PartnerColor => OF_ONE_COLOR,
    };
    match *effect {
        Effect::Fly { count, .. } => count.into(),
        Effect::Blast { count: count @ 1.., .. } | Effect::Put { count: count @ 1.., .. } => {
            cells.min(count.into()) as f32
        }
        _ => cells.min(SIDE * SIDE) as f32,
    }
}

/// Each thing that an effect puts or converts to, with how many of it on average.
pub(super) fn typically_made(step: &Step, rules: &Rules) -> impl Iterator<Item = (Placed, f32)> {
    let weights: &[u16] = if let Effect::Put { weights, .. } = &step.effect { weights } else { &[] };
    let weight = |index: usize| weights.get(index).map_or(1.0, |&weight| f32::from(weight));
    let cells_per_weight =
        typical_cells(&step.effect, rules) / (0..step.things.len()).map(weight).sum::<f32>();
    let things = step.things.iter().enumerate();
    things.filter_map(move |(index, &placed)| Some((placed?, weight(index) * cells_per_weight)))
}

/// The effects that a kind has for a trigger other than its timer.
pub(super) fn steps_of(behavior: &Behavior, kind: Kind, trigger: Trigger) -> impl Iterator<Item = &Step> {
    let reactions = behavior.reactions.iter().filter(move |it| it.kind == kind && it.trigger == trigger);
    reactions.flat_map(|it| behavior.lists[it.effects].hits.iter().chain(&behavior.lists[it.effects].later))
}

/// The [strength](crate::match3::SpecialFeatures::strength) of each kind's removal.
pub(super) fn strengths(rules: &Rules, layout: &Layout, behavior: &Behavior) -> ByKind {
    let mut strengths = [0.0; Level::MAX_ELEMENTS];
    for _ in 0..CHAIN_LENGTH {
        let known = strengths;
        for &kind in &layout.in_order {
            let mut cells = 0.0;
            let mut rest = 0.0;
            for step in steps_of(behavior, kind, Trigger::Removed) {
                cells += cells_hit(&step.effect, rules);
                let others = typically_made(step, rules).filter(|(placed, _)| placed.kind != kind);
                rest += others.map(|(placed, count)| count * known[usize::from(placed.kind)]).sum::<f32>();
                if let Effect::AddMoves { amount } = step.effect {
                    rest += f32::from(amount) * MOVE;
                }
            }
            strengths[usize::from(kind)] = (f32::sqrt(cells) + rest).clamp(0.0, STRONGEST);
        }
    }
    strengths
}

/// About how many cells an effect hits, counting those that follow from it.
fn cells_hit(effect: &Effect, rules: &Rules) -> f32 {
    let each = match *effect {
        Effect::Blast { splash: true, .. } => SPLASH,
        Effect::Blast { area: Zone::Square(_) | Zone::Diamond(_) | Zone::Bomb(_), count: 0, .. } => BLOCK,
        Effect::Blast { .. } | Effect::Fly { .. } | Effect::Damage { .. } => 1.0,
        Effect::Recolor { .. } => RECOLOR,
        _ => 0.0,
    };
    each * typical_cells(effect, rules)
}
