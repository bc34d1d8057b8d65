//! The effects of a level's elements and combinations, with their names compiled to kinds.

use super::layout::{Kind, Kinds, Layout, Placed, Selection};
use crate::match3::{
    Booster, BoosterUse, ColorRule, Effect, Element, Goal, Hit, Item, ItemColor, Level, Name, Onto, Reset,
    Slot, Trigger, Zone,
};

/// One effect, with what its names mean in this level.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) effect: Effect,
    /// What its zone names.
    pub(super) area: Selection,
    /// What its `target` or its `onto` names.
    pub(super) target: Selection,
    /// What it puts, or converts to. `None` is an empty cell.
    pub(super) things: Vec<Option<Placed>>,
    /// The goals that ask for a number of what it credits, or of the first thing that it puts.
    pub(super) goals: Vec<usize>,
}

/// The effects of one trigger or combination.
#[derive(Clone)]
pub(super) struct EffectList {
    /// Those that happen inside a wave.
    pub(super) hits: Vec<Step>,
    /// Those that happen after its damage.
    pub(super) later: Vec<Step>,
    pub(super) takes_color: bool,
    /// Whether they depend on the swap that set them off.
    pub(super) uses_swap: bool,
}

/// The effects that one kind has for a trigger other than its timer.
#[derive(Clone)]
pub(super) struct Reaction {
    pub(super) kind: Kind,
    pub(super) slot: Slot,
    pub(super) trigger: Trigger,
    /// An index into [`Behavior::lists`].
    pub(super) effects: usize,
    /// Its zones, if its effects are only blasts that can be found for all its things at once.
    pub(super) zones: Option<Vec<Zone>>,
}

/// A combination whose specials are both in play.
#[derive(Clone)]
pub(super) struct Pairing {
    pub(super) first: Kinds,
    pub(super) second: Kinds,
    /// `None` if each special does its own.
    pub(super) effects: Option<usize>,
    pub(super) second_fires: bool,
}

/// The timer of one kind, or of the kinds that share one.
#[derive(Clone)]
pub(super) struct Timer {
    pub(super) things: Selection,
    pub(super) effects: usize,
    pub(super) every: u8,
    pub(super) is_shared: bool,
    pub(super) is_reset_by_own_hit: bool,
    /// The things that set it back when they lose a layer.
    pub(super) reset_by: Selection,
}

/// A booster, compiled.
#[derive(Clone)]
pub(super) struct BoosterPlan {
    pub(super) name: Name,
    pub(super) used: BoosterUse,
    pub(super) effects: usize,
    pub(super) only_gives_moves: bool,
}

/// All that a level's elements do.
#[derive(Clone, Default)]
pub(super) struct Behavior {
    pub(super) lists: Vec<EffectList>,
    pub(super) reactions: Vec<Reaction>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) timers: Vec<Timer>,
    pub(super) boosters: Vec<BoosterPlan>,
    /// The kinds that have a reaction.
    pub(super) reacting: Kinds,
    /// Whether more than the removal of a thing in the middle slot can set off effects in a wave.
    pub(super) reacts_to_any_wave: bool,
    /// The kinds in each slot that have timers of their own.
    pub(super) timed: [Kinds; 3],
}

impl Behavior {
    pub(super) fn new(level: &Level, layout: &Layout) -> Self {
        let mut behavior = Self::default();
        let elements = || layout.in_order.iter().filter_map(|&kind| Some((kind, &**layout.element(kind)?)));
        for combination in &level.rules.combinations {
            let [first, second] =
                [combination.first, combination.second].map(|name| layout.select(name).kinds);
            if first != 0 && second != 0 {
                let effects = &combination.effects;
                let effects = (!effects.is_empty()).then(|| behavior.add_list(level, layout, effects));
                behavior.pairings.push(Pairing {
                    first,
                    second,
                    effects,
                    second_fires: combination.second_fires,
                });
            }
        }
        for (kind, element) in elements() {
            for trigger in [Trigger::Hit, Trigger::Removed, Trigger::Delivered] {
                if !element.effects(trigger).is_empty() {
                    let effects = behavior.add_list(level, layout, element.effects(trigger));
                    behavior.reactions.push(Reaction {
                        kind,
                        slot: element.slot,
                        trigger,
                        effects,
                        zones: None,
                    });
                    behavior.reacting |= 1 << kind;
                    behavior.reacts_to_any_wave |=
                        (element.slot, trigger) != (Slot::Middle, Trigger::Removed);
                }
            }
            behavior.reacts_to_any_wave |= element.is_hurt_by(Hit::Collected);
            if !element.on_timer.is_empty() {
                behavior.add_timer(level, layout, kind, element);
            }
        }
        if !behavior.depends_on_order(level, layout) {
            for reaction in &mut behavior.reactions {
                let element = layout.element(reaction.kind).filter(|element| !element.large);
                reaction.zones =
                    element.and_then(|it| it.effects(reaction.trigger).iter().map(plain_blast).collect());
            }
        }
        behavior
    }

    /// Adds a booster, whose things must be in play.
    pub(super) fn add_booster(&mut self, level: &Level, layout: &Layout, booster: &Booster) {
        let effects = self.add_list(level, layout, &booster.effects);
        // As with a reward, an optional colour is random only where the rules' specials have colours.
        for placed in self.lists[effects].later.iter_mut().flat_map(|step| &mut step.things).flatten() {
            let is_optional = layout.element(placed.kind).is_some_and(|it| it.color == ColorRule::Optional);
            if is_optional && placed.color == ItemColor::Random && !level.rules.colored_specials {
                placed.color = ItemColor::None;
            }
        }
        let only_gives_moves = booster.extra_moves().is_some();
        self.boosters.push(BoosterPlan { name: booster.name, used: booster.used, effects, only_gives_moves });
    }

    /// Whether the blasts of a wave must be taken one by one.
    fn depends_on_order(&self, level: &Level, layout: &Layout) -> bool {
        let mut hits = self.lists.iter().flat_map(|list| &list.hits);
        level.rules.repeat_hits
            || level.rules.blasts_splash
            || layout.line_stoppers != 0
            || Slot::ALL.iter().any(|&slot| layout.slot(slot).each_color != 0)
            || hits.any(|step| matches!(step.effect, Effect::Damage { .. }))
            || self.reactions.iter().any(|reaction| {
                self.lists[reaction.effects]
                    .hits
                    .iter()
                    .any(|step| matches!(step.effect, Effect::Convert { .. }))
            })
    }

    fn add_list(&mut self, level: &Level, layout: &Layout, effects: &[Effect]) -> usize {
        let uses = |zone| effects.iter().any(|effect| effect.area() == Some(zone));
        let (hits, later) =
            effects.iter().map(|it| Step::new(level, layout, it)).partition(|it| it.effect.is_hit());
        let takes_color = uses(Zone::PartnerColor);
        self.lists.push(EffectList { hits, later, takes_color, uses_swap: takes_color || uses(Zone::Ahead) });
        self.lists.len() - 1
    }

    fn add_timer(&mut self, level: &Level, layout: &Layout, kind: Kind, element: &Element) {
        let is_alike = |timer: &&mut Timer| {
            layout
                .element(timer.things.kinds.trailing_zeros() as Kind)
                .is_some_and(|other| other.shares_timer_with(element))
        };
        if let Some(shared) = self.timers.iter_mut().find(is_alike) {
            shared.things.kinds |= 1 << kind;
            return;
        }
        let effects = self.add_list(level, layout, &element.on_timer);
        self.timed[element.slot as usize] |= Kinds::from(!element.as_one) << kind;
        self.timers.push(Timer {
            things: Selection { slot: element.slot, kinds: 1 << kind },
            effects,
            every: element.every,
            is_shared: element.as_one,
            is_reset_by_own_hit: element.reset_by == Reset::OwnHit,
            reset_by: match element.reset_by {
                Reset::HitOn(name) => layout.select(name),
                Reset::Nothing | Reset::OwnHit => Selection::NONE,
            },
        });
    }

    /// The effects of a kind's removal.
    #[inline(always)]
    pub(super) fn on_removed(&self, kind: Kind) -> Option<usize> {
        self.reactions
            .iter()
            .find(|it| it.kind == kind && it.trigger == Trigger::Removed)
            .map(|it| it.effects)
    }
}

/// The zone of a blast that only hits cells at fixed offsets.
fn plain_blast(effect: &Effect) -> Option<Zone> {
    match *effect {
        Effect::Blast { area, count: 0, splash: false } if area.is_geometric() => Some(area),
        _ => None,
    }
}

impl Step {
    fn new(level: &Level, layout: &Layout, effect: &Effect) -> Self {
        let area = match effect.area() {
            Some(Zone::Element(name)) => layout.select(name),
            _ => Selection::NONE,
        };
        let target = match *effect {
            Effect::Damage { target: name, .. }
            | Effect::Put { onto: Onto::Element(name), .. }
            | Effect::Move { onto: Onto::Element(name), .. } => layout.select(name),
            _ => Selection::NONE,
        };
        let made = effect.makes();
        let counted = match *effect {
            Effect::Credit { target, .. } => Some(Item::new(target).into()),
            Effect::Put { only_needed: true, .. } => made.first().copied(),
            _ => None,
        };
        let mut goals = Vec::new();
        if let Some(element) = counted.and_then(|thing| level.element_of(thing)) {
            let asks_for_it =
                |goal: Goal| goal.count().and(goal.target()).is_some_and(|it: Name| element.is_called(it));
            goals.extend((0..level.goals.len()).filter(|&goal| asks_for_it(level.goals[goal])));
        }
        let things = made.into_iter().map(|thing| layout.placed(level, thing)).collect();
        Self { effect: effect.clone(), area, target, things, goals }
    }
}
