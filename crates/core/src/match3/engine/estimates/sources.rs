//! Works out where the things of a goal come from, so that the bots can count a step toward making one as progress.

use super::strength::{ByKind, CHAIN_LENGTH, steps_of, typically_made};
use crate::match3::engine::behavior::{Behavior, Step};
use crate::match3::engine::layout::{Kind, Kinds, Layout, PIECE_KIND, Placed, Selection, each_kind};
use crate::match3::{Effect, Goal, Hit, Level, Name, Trigger, Zone};

/// The effort for a thing that a goal needs, and that only a spawner can bring.
const UNSEEN_LAYERS: f32 = 5.0;
/// The effort that one hit on a supplier saves.
const SUPPLIER_HIT: f32 = 2.0;
/// The most effort for making one thing. A supplier that gives one very seldom must not outweigh all else.
const MOST_TO_MAKE: f32 = 40.0;
/// The share of what a supplier gives that is gained by making the supplier.
const GAINED_BY_MAKING: f32 = 0.5;
/// The pieces that merge into one.
const MERGED: f32 = 3.0;

/// A kind that gives a goal's things, or other suppliers of them, when it is hit, removed or merged.
#[derive(Clone)]
pub(in crate::match3::engine) struct Supplier {
    pub(in crate::match3::engine) things: Selection,
    /// How many of the goal's things one gives when it goes.
    pub(in crate::match3::engine) gives: f32,
    /// How many of those each of its layers holds back.
    pub(in crate::match3::engine) held_by_layer: f32,
}

/// A kind that one goal needs removed, and that leaves things behind which another needs cleared.
#[derive(Clone)]
pub(in crate::match3::engine) struct Spiller {
    pub(in crate::match3::engine) things: Selection,
    /// The goal that needs it removed.
    pub(in crate::match3::engine) goal: usize,
    /// The most layers that one leaves to clear.
    pub(in crate::match3::engine) layers: f32,
}

/// A timer that puts a goal's things.
#[derive(Clone)]
pub(in crate::match3::engine) struct Growth {
    /// An index into `Behavior::timers`.
    pub(in crate::match3::engine) timer: usize,
    /// Whether what it puts has that timer too.
    pub(in crate::match3::engine) spreads: bool,
    /// The kinds with that timer that nothing hurts.
    pub(in crate::match3::engine) lasting: Kinds,
}

/// Where one goal's things come from, besides the painted board and the spawners.
#[derive(Clone)]
pub(in crate::match3::engine) struct Sources {
    pub(in crate::match3::engine) suppliers: Vec<Supplier>,
    /// The effort of making one thing by the suppliers.
    pub(in crate::match3::engine) to_make: f32,
    /// The effort of breaking one that is not on the board yet.
    pub(in crate::match3::engine) to_break: f32,
    /// The layers that one of the things puts back in its own place when it goes.
    pub(in crate::match3::engine) renewed_layers: f32,
    pub(in crate::match3::engine) spillers: Vec<Spiller>,
    pub(in crate::match3::engine) growth: Option<Growth>,
}

/// The parts of a compiled level that say what makes what.
#[derive(Clone, Copy)]
pub(in crate::match3::engine) struct Definitions<'a> {
    pub(in crate::match3::engine) level: &'a Level,
    pub(in crate::match3::engine) layout: &'a Layout,
    pub(in crate::match3::engine) behavior: &'a Behavior,
}

impl Sources {
    pub(in crate::match3::engine) fn new(definitions: Definitions<'_>, goal: Goal) -> Self {
        let mut sources = Self {
            suppliers: Vec::new(),
            to_make: 0.0,
            to_break: UNSEEN_LAYERS,
            renewed_layers: 0.0,
            spillers: Vec::new(),
            growth: None,
        };
        let Some(name) = goal.target() else { return sources };
        let targets = definitions.layout.select(name).kinds;
        if goal.count().is_none() {
            sources.spillers = definitions.spillers(targets);
            return sources;
        }
        sources.add_suppliers(definitions, name, targets);
        let renewed = each_kind(targets).filter_map(|kind| definitions.renewal(kind));
        sources.renewed_layers = renewed.map(layers_of).fold(0.0, f32::max);
        sources.growth = definitions.growth(targets).filter(|_| sources.suppliers.is_empty());
        if !sources.suppliers.is_empty() {
            sources.to_break =
                each_kind(targets).map(|kind| definitions.most_layers(kind)).fold(1.0, f32::max);
        }
        sources
    }

    fn add_suppliers(&mut self, definitions: Definitions<'_>, name: Name, targets: Kinds) {
        let Definitions { level, layout, behavior } = definitions;
        // How many of the goal's things it is worth to have one more of each kind on the board.
        let mut worth: ByKind = std::array::from_fn(|kind| (targets >> kind & 1) as f32);
        let made = definitions.made_by_others();
        for _ in 0..CHAIN_LENGTH {
            self.suppliers.clear();
            let mut most_hits = 0.0_f32;
            for &kind in layout.in_order.iter().filter(|&&kind| targets >> kind & 1 == 0) {
                let Some(element) = layout.element(kind) else { continue };
                let given = |step: &Step| match step.effect {
                    Effect::Credit { target, count }
                        if level.element(target).is_some_and(|it| it.is_called(name)) =>
                    {
                        f32::from(count)
                    }
                    _ => typically_made(step, &level.rules)
                        .filter(|(placed, _)| placed.kind != kind)
                        .map(|(placed, count)| count * worth[usize::from(placed.kind)])
                        .sum(),
                };
                let given_on = |trigger| steps_of(behavior, kind, trigger).map(given).sum::<f32>();
                let merged = element.merges_into.and_then(|into| definitions.kind_named(into));
                let by_merging =
                    merged.filter(|&into| into != kind).map_or(0.0, |into| worth[usize::from(into)] / MERGED);
                let gives = given_on(Trigger::Removed) + given_on(Trigger::Delivered) + by_merging;
                let by_hit = given_on(Trigger::Hit);
                if gives + by_hit <= 0.0 {
                    continue;
                }
                let layers = definitions.most_layers(kind);
                let at_first = if made >> kind & 1 == 1 { GAINED_BY_MAKING } else { 0.0 };
                most_hits = most_hits.max(1.0 / (gives / layers + by_hit));
                worth[usize::from(kind)] = at_first * (gives + by_hit * layers);
                self.suppliers.push(Supplier {
                    things: Selection { slot: element.slot, kinds: 1 << kind },
                    gives: gives + at_first * by_hit * layers,
                    held_by_layer: gives * (1.0 - at_first) / layers,
                });
            }
            self.to_make = MOST_TO_MAKE.min(SUPPLIER_HIT * most_hits);
        }
    }
}

fn layers_of(placed: Placed) -> f32 {
    f32::from(placed.spare) + 1.0
}

impl Definitions<'_> {
    fn kind_named(self, name: Name) -> Option<Kind> {
        let mut kinds = self.layout.in_order.iter().copied();
        kinds.find(|&kind| self.layout.element(kind).is_some_and(|element| element.name == name))
    }

    /// The most layers that a thing of this kind is defined, given or put with.
    pub(in crate::match3::engine) fn most_layers(self, kind: Kind) -> f32 {
        let Some(element) = self.layout.element(kind) else { return 1.0 };
        let given = self.level.given_items().filter(|item| item.element == element.name);
        let given = given.map(|item| f32::from(element.complete(item).layer_count()));
        let steps = self.behavior.lists.iter().flat_map(|list| &list.later);
        let put = steps.flat_map(|step| step.things.iter().flatten()).filter(|placed| placed.kind == kind);
        given.chain(put.copied().map(layers_of)).fold(element.layers.into(), f32::max)
    }

    /// What a kind puts in its own place when it goes, if that is of its own kind.
    pub(in crate::match3::engine) fn renewal(self, kind: Kind) -> Option<Placed> {
        let in_place =
            steps_of(self.behavior, kind, Trigger::Removed).filter(|it| it.effect.area() == Some(Zone::Here));
        in_place.flat_map(|step| step.things.iter().flatten()).copied().find(|placed| placed.kind == kind)
    }

    /// The kinds that another kind's hit, removal or merging brings onto the board.
    fn made_by_others(self) -> Kinds {
        let mut made = 0;
        for &kind in &self.layout.in_order {
            let steps = Trigger::ALL.into_iter().flat_map(|trigger| steps_of(self.behavior, kind, trigger));
            let put = steps.flat_map(|step| step.things.iter().flatten()).map(|placed| placed.kind);
            let merged = self.layout.element(kind).and_then(|element| self.kind_named(element.merges_into?));
            made =
                put.chain(merged).filter(|&other| other != kind).fold(made, |made, other| made | 1 << other);
        }
        made
    }

    fn spillers(self, targets: Kinds) -> Vec<Spiller> {
        let mut left: ByKind = [0.0; Level::MAX_ELEMENTS];
        for _ in 0..CHAIN_LENGTH {
            for &kind in &self.layout.in_order {
                let steps = steps_of(self.behavior, kind, Trigger::Removed);
                let made = steps.flat_map(|step| typically_made(step, &self.level.rules));
                let cleared =
                    made.filter(|(placed, _)| placed.kind != kind && targets >> placed.kind & 1 == 1);
                left[usize::from(kind)] = cleared
                    .map(|(placed, count)| count * (layers_of(placed) + left[usize::from(placed.kind)]))
                    .sum();
            }
        }
        let spiller = |&kind: &Kind| {
            let layers = Some(left[usize::from(kind)]).filter(|&layers| layers > 0.0)?;
            let element = self.layout.element(kind)?;
            let goal = self
                .level
                .goals
                .iter()
                .position(|it| it.target().is_some_and(|name| element.is_called(name)))?;
            Some(Spiller { things: Selection { slot: element.slot, kinds: 1 << kind }, goal, layers })
        };
        self.layout.in_order.iter().filter_map(spiller).collect()
    }

    fn growth(self, targets: Kinds) -> Option<Growth> {
        self.behavior.timers.iter().enumerate().find_map(|(index, timer)| {
            let steps = self.behavior.lists[timer.effects].later.iter();
            let mut put = steps.flat_map(|step| step.things.iter().flatten());
            let grown = put.find(|placed| placed.kind != PIECE_KIND && targets >> placed.kind & 1 == 1)?;
            let is_lasting = |&kind: &Kind| {
                self.layout.element(kind).is_some_and(|it| !Hit::ALL.iter().any(|&hit| it.is_hurt_by(hit)))
            };
            Some(Growth {
                timer: index,
                spreads: timer.things.kinds >> grown.kind & 1 == 1,
                lasting: each_kind(timer.things.kinds).filter(is_lasting).map(|kind| 1 << kind).sum(),
            })
        })
    }
}
