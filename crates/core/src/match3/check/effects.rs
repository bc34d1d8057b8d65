//! The part of the analysis that finds what the effects of things and combinations can do.

use super::amount::Amount;
use super::cells::Cells;
use super::reach::{Reachability, Round};
use super::source::{Source, union};
use crate::match3::{
    BombShape, ColorSet, Combination, Effect, Hit, Input, Name, NewColor, Onto, Role, Slot, Thing, Trigger,
    Zone,
};

/// Things that have a list of effects.
#[derive(Clone, Copy)]
struct Actor<'a> {
    effects: &'a [Effect],
    /// The index of their source; for a combination, that of one of its first specials.
    source: usize,
    cells: Cells,
    colors: ColorSet,
    times: Amount,
    /// Whether they can still be on the board, for an effect to replace, recolour or move.
    survives: bool,
}

impl Reachability<'_> {
    pub(super) fn have_effects(&mut self, round: &mut Round) {
        // The cell of a special that a move plays is hit as by a blast.
        round.blasted |= self.cells_of(|source| source.element.role == Role::Special) - self.covered;
        for index in 0..self.sources.len() {
            let source = &mut self.sources[index];
            // Shuffles, the hazard and most effects may take a plain piece.
            source.is_replaced |= source.element.role == Role::Plain;
            let source = source.clone();
            for trigger in Trigger::ALL {
                let actor = Actor {
                    effects: source.element.effects(trigger),
                    source: index,
                    cells: source.cells,
                    colors: source.colors,
                    times: source.times(trigger),
                    survives: matches!(trigger, Trigger::Hit | Trigger::Timer),
                };
                self.act(actor, round);
            }
        }
    }

    pub(super) fn combine(&mut self, combination: &Combination, round: &mut Round) {
        let Combination { first, second, .. } = *combination;
        let is = |source: &Source, name| {
            source.element.role == Role::Special && source.element.is_called(name) && source.is_removed()
        };
        let is_either = |source: &Source| is(source, first) || is(source, second);
        let count: Amount = self.sources.iter().filter(|it| is_either(it)).map(|it| it.count).sum();
        if !self.sources.iter().any(|source| is(source, second)) {
            return;
        }
        let Some(source) = self.sources.iter().position(|source| is(source, first)) else { return };
        // With no swaps it starts from the tapped special, which may be a third.
        let may_be_tapped =
            |it: &Source| self.level.rules.input != Input::Swap && it.element.role == Role::Special;
        let actor = Actor {
            effects: &combination.effects,
            source,
            cells: self.cells_of(|it| is_either(it) || may_be_tapped(it)),
            colors: self.colors_of(is_either),
            times: count.groups_of(2),
            survives: false,
        };
        self.act(actor, round);
    }

    fn zone(&self, actor: Actor<'_>, zone: Zone) -> Cells {
        let from = actor.cells;
        let cross = |cells: Cells| cells.lines((1, 0)) | cells.lines((0, 1));
        let cells = match zone {
            Zone::Here => from,
            Zone::Neighbors => from.neighbors(),
            Zone::Step(direction) => from.shifted(direction.offset()),
            Zone::Row => from.lines((1, 0)),
            Zone::Column => from.lines((0, 1)),
            Zone::Ahead => cross(from),
            Zone::Cross(radius) => cross(from.grown(BombShape::Square(radius))),
            Zone::Diagonals => from.lines((1, 1)) | from.lines((1, -1)),
            Zone::Square(radius) => from.grown(BombShape::Square(radius)),
            Zone::Diamond(radius) => from.grown(BombShape::Diamond(radius)),
            Zone::Bomb(wider) => from.grown(self.level.rules.bomb.widened(wider)),
            Zone::Drawn(pattern) => from.spread(pattern.offsets()),
            Zone::Board => self.board,
            Zone::OwnColor | Zone::PartnerColor => self.holds,
            Zone::Element(name) => self.cells_of(|source| source.element.is_called(name)),
            Zone::Joined => {
                let own = &self.sources[actor.source].element;
                // Elements that share a timer act as one.
                let is_alike = |it: &Source| it.element.name == own.name || (own.as_one && it.element.as_one);
                from.joined(self.cells_of(is_alike))
            }
        };
        cells & self.board
    }

    /// The cells where `onto` lets a thing go.
    fn open_to(&self, slot: Slot, onto: Onto) -> Cells {
        match onto {
            Onto::Free if slot == Slot::Middle => self.board - self.shut - self.covered,
            Onto::Free => self.board,
            Onto::Plain => self.plain(),
            Onto::Element(name) => self.cells_of(|source| source.element.is_called(name)),
        }
    }

    fn act(&mut self, actor: Actor<'_>, round: &mut Round) {
        for effect in actor.effects.iter().filter(|_| actor.times.any()) {
            let zone = effect.area().map_or(self.board, |area| self.zone(actor, area));
            match *effect {
                Effect::Blast { .. } | Effect::Fly { .. } => {
                    round.blasted |= zone;
                    if self.level.rules.blasts_splash || matches!(effect, Effect::Blast { splash: true, .. })
                    {
                        round.splashing |= zone & self.holds;
                    }
                }
                Effect::Damage { target, all, .. } => {
                    for (source, damage) in self.sources.iter().zip(&mut round.damage) {
                        if source.element.is_called(target) && source.cells.overlaps(zone) {
                            *damage = *damage + actor.times + Amount::endless_if(all);
                        }
                    }
                }
                Effect::Convert { area, ref into } => self.convert(actor, area, into, round),
                Effect::Put { ref things, area, onto, count, .. } => {
                    let cells = self.put(actor, things, area, onto);
                    let is_small = area == Zone::Here && !self.sources[actor.source].element.large;
                    let most = if is_small { 1 } else { cells.count() };
                    let each_time = if count == 0 { most } else { most.min(count.into()) };
                    for &thing in things {
                        round.make(self.made(thing, cells, actor.times * each_time));
                    }
                }
                Effect::Recolor { area, to } => {
                    round.changes_pieces = true;
                    self.recolor(actor, area, to);
                }
                Effect::Move { onto, .. } => self.change_places(actor, zone, onto),
                Effect::Credit { target, count } => round.credits.push((target, actor.times * count.into())),
                Effect::RaiseLiquid { rows } => {
                    let total = if rows < 0 { &mut round.lowered } else { &mut round.raised };
                    *total = *total + actor.times * rows.unsigned_abs().into();
                }
                Effect::Heal { .. } | Effect::AddMoves { .. } | Effect::Lose { .. } => {}
            }
        }
    }

    fn convert(&self, actor: Actor<'_>, area: Zone, into: &[Name], round: &mut Round) {
        let cells = self.zone(actor, area);
        let is_blasted =
            |it: &Effect| matches!(*it, Effect::Blast { area: own, count: 0, .. } if own == area);
        for &name in into {
            let source = self.converted(name, cells);
            let goes_at_once = actor.effects.last().is_some_and(is_blasted)
                && source.as_ref().is_some_and(|it| it.element.is_hurt_by(Hit::Blast));
            round.changes_pieces |= !goes_at_once;
            round.make(source);
        }
    }

    /// Marks what a `Put` can replace, and returns the cells that it can use.
    fn put(&mut self, actor: Actor<'_>, things: &[Thing], area: Zone, onto: Onto) -> Cells {
        let first = things.first().and_then(|&thing| self.level.element_of(thing));
        let slot = first.map_or(Slot::Middle, |element| element.slot);
        let mut cells = self.zone(actor, area) & self.open_to(slot, onto);
        if let Onto::Element(name) = onto {
            for source in self.sources.iter_mut().filter(|it| it.element.slot == slot) {
                source.is_replaced |= source.element.is_called(name) && source.cells.overlaps(cells);
            }
        }
        let own = &mut self.sources[actor.source];
        if area == Zone::Here && own.element.slot == slot {
            own.is_replaced |= actor.survives;
            cells |= actor.cells;
        }
        cells
    }

    fn recolor(&mut self, actor: Actor<'_>, area: Zone, to: NewColor) {
        let colors = match to {
            NewColor::Own => actor.colors,
            NewColor::Next | NewColor::Random => self.dealt,
            NewColor::Fixed(color) => ColorSet::from_iter([color]),
        };
        let zone = self.zone(actor, area);
        for (index, source) in self.sources.iter_mut().enumerate() {
            let is_changed = match area {
                Zone::Here => index == actor.source,
                _ => source.element.role == Role::Plain && source.cells.overlaps(zone),
            };
            if is_changed {
                source.colors = union(source.colors, colors);
            }
        }
    }

    fn change_places(&mut self, actor: Actor<'_>, zone: Cells, onto: Onto) {
        let from = actor.cells - self.covered;
        if !from.any() {
            return;
        }
        let to = zone & self.open_to(Slot::Middle, onto);
        self.sources[actor.source].cells |= to;
        for source in self.sources.iter_mut().filter(|it| it.element.slot == Slot::Middle) {
            let gives_way = match onto {
                _ if source.element.role == Role::Plain => true,
                Onto::Free => source.element.swaps,
                Onto::Plain => false,
                Onto::Element(name) => source.element.is_called(name),
            };
            if gives_way && source.cells.overlaps(to) {
                source.cells |= from;
            }
        }
    }
}
