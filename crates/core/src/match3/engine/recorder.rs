//! The observer that turns a turn into frames, and works out the cause of each hit.

use std::sync::Arc;

use fearless_simd::Simd;

use super::cell_set::CellSet;
use super::damage::Damage;
use super::matches;
use super::observer::Observer;
use super::opening::Opening;
use super::plan::Plan;
use super::snapshot::{self, Contents, Queued};
use super::spawn::SpawnQueues;
use super::state::State;
use super::zones::Source;
use crate::match3::built_in::PIECE;
use crate::match3::{
    Actor, Blast, BlastKind, Cause, Draws, EarnedSpecial, Effect, Element, Event, Frame, Group, Hit, Item,
    Motion, Name, NewColor, Phase, Position, Slot, Trigger,
};
use crate::{Area, Cell};

/// Collects the [`Frame`]s of a turn.
#[derive(Default)]
pub(super) struct Recorder {
    pub(super) frames: Vec<Frame>,
    /// What decides the results of chance, if the seed does not.
    pub(super) draws: Option<Draws>,
    events: Vec<Event>,
    groups: Vec<Group>,
    blasts: Vec<Blast>,
    /// The slot and the trigger of each blast's source.
    blast_sources: Vec<(Slot, Trigger)>,
    queued: Queued,
    /// The wave's number and the position before its damage. The engine takes layers as it goes, so its own board
    /// cannot be shown until the wave ends.
    before_damage: Option<(u32, Position)>,
    /// The things as they were when they were set off.
    actors: Option<Contents>,
    before_change: Option<Contents>,
    played: Vec<Cell>,
    /// The cells that this wave has converted, which may have been hit while they were plain pieces.
    converted: Vec<Cell>,
    /// The elements in play, by which causes are told apart.
    elements: Vec<Arc<Element>>,
    /// The booster that the turn began with.
    booster: Option<Name>,
    /// Whether the loss of the level has been reported.
    is_lost: bool,
}

impl<S: Simd> Observer<S> for Recorder {
    const IS_ACTIVE: bool = true;

    fn event(&mut self, event: Event) {
        if let (Event::Converted { cell, thing }, Some((_, position)), Some(actors)) =
            (event, &mut self.before_damage, &mut self.actors)
        {
            position.tiles[cell].thing = thing;
            self.converted.push(cell);
            actors[cell][Slot::Middle as usize] = thing.item();
        }
        self.events.push(event);
    }

    fn booster_used(&mut self, name: Name) {
        self.booster = Some(name);
    }

    fn moved(&mut self, sources: CellSet<S>, dx: i32, dy: i32, motion: Motion) {
        let moved = |from: Cell| Some(Event::Moved { from, to: from.offset(dx, dy)?, motion });
        self.events.extend(sources.to_vec().into_iter().filter_map(moved));
    }

    fn queues_changed(&mut self, plan: &Plan<S>, state: &State<S>, queues: &SpawnQueues) {
        self.queued = snapshot::queued(plan, state, queues);
    }

    fn frame(&mut self, phase: Phase, plan: &Plan<S>, state: &State<S>) {
        if phase == Phase::Board {
            self.elements.clear();
            self.is_lost = false;
        }
        if phase != Phase::Effect || self.events.iter().any(|event| !matches!(event, Event::Timer { .. })) {
            self.push_frame(phase, state.waves, snapshot::position(plan, state, self.queued.clone()));
        }
    }

    fn wave_began(&mut self, plan: &Plan<S>, state: &State<S>, opening: Opening) {
        let mut unusable = state.unusable_for_rewards(plan);
        for group in state.groups(plan, opening) {
            let described = describe_group(plan, state, &group, opening, unusable);
            unusable |= CellSet::of(plan.simd(), described.earned.as_ref().map(|earned| earned.cell));
            self.groups.push(described);
        }
        if !self.groups.is_empty() {
            self.frame(Phase::Match, plan, state);
        }
        if self.elements.is_empty() {
            let kinds = plan.layout.in_order.iter().filter_map(|&kind| plan.layout.element(kind));
            self.elements = kinds.chain(plan.level.rules.element(PIECE)).cloned().collect();
        }
        self.before_damage = Some((state.waves, snapshot::position(plan, state, self.queued.clone())));
        self.things_act(plan, state);
    }

    fn played(&mut self, cells: CellSet<S>) {
        self.played = cells.to_vec();
    }

    fn blast(&mut self, source: &Source<S>, kind: BlastKind, cells: CellSet<S>, splashes: bool) {
        let actor = self.actor(source, source.origin);
        let is_same = |&index: &usize| {
            (self.blasts[index].actor, self.blast_sources[index]) == (actor, (source.slot, source.trigger))
        };
        // Only a flight comes apart from the other blasts of its source.
        let count = self.blasts.len();
        let from = if matches!(kind, BlastKind::Flight(_)) { 0 } else { count.saturating_sub(1) };
        let cause = match ((from..count).find(is_same), source.trigger) {
            (Some(earlier), _) => self.blasts[earlier].cause,
            (None, _) if source.is_booster() => Cause::Booster,
            (None, Trigger::Timer) => Cause::Timer,
            (None, Trigger::Delivered) => Cause::Delivery,
            (None, Trigger::Hit | Trigger::Removed) => {
                self.cause(&source.cells.to_vec(), source.slot, actor.item).1
            }
        };
        self.blast_sources.push((source.slot, source.trigger));
        self.blasts.push(Blast { actor, kind, cells: cells.to_vec(), splashes, cause });
    }

    fn draws(&mut self) -> Option<&mut Draws> {
        self.draws.as_mut()
    }

    fn wave_decided(&mut self) {
        let is_converted = self.events.iter().any(|event| matches!(event, Event::Converted { .. }));
        if let Some((wave, position)) =
            self.before_damage.clone().filter(|_| is_converted || !self.blasts.is_empty())
        {
            self.push_frame(Phase::Blast, wave, position);
        }
    }

    fn wave_ended(&mut self, plan: &Plan<S>, state: &State<S>, damage: &Damage<S>) {
        let after = snapshot::position(plan, state, self.queued.clone());
        if let Some((_, before)) = self.before_damage.take() {
            self.report_damage(plan, state, &before, damage);
            self.report_results(&before, &after);
        }
        self.push_frame(Phase::Clear, state.waves, after);
        self.groups.clear();
        self.blasts.clear();
        self.blast_sources.clear();
        self.played.clear();
        self.converted.clear();
    }

    fn things_act(&mut self, plan: &Plan<S>, state: &State<S>) {
        self.actors = Some(snapshot::contents(plan, state));
    }

    fn before_change(&mut self, plan: &Plan<S>, state: &State<S>) {
        self.before_change = Some(snapshot::contents(plan, state));
    }

    fn timers_changed(&mut self, plan: &Plan<S>, state: &State<S>) {
        let Some(before) = self.before_change.take() else { return };
        for (cell, items) in snapshot::contents(plan, state).iter() {
            for slot in
                Slot::ALL.into_iter().filter(|&slot| items[slot as usize] != before[cell][slot as usize])
            {
                self.events.push(Event::Timer {
                    cell,
                    slot,
                    timer: items[slot as usize].and_then(|item| item.timer),
                });
            }
        }
    }

    fn effect_applied(
        &mut self,
        plan: &Plan<S>,
        state: &State<S>,
        source: &Source<S>,
        fired_at: Cell,
        effect: &Effect,
        (slot, cells): (Slot, CellSet<S>),
    ) {
        let actor = Actor { cell: source.origin, ..self.actor(source, fired_at) };
        let Some(contents) = &mut self.before_change else { return };
        let is_new_even_if_alike =
            matches!(effect, Effect::Put { .. } | Effect::Recolor { to: NewColor::Random, .. });
        for cell in cells.to_vec() {
            let after = state.board.item_at(&plan.layout, slot, cell);
            let before = std::mem::replace(&mut contents[cell][slot as usize], after);
            if !matches!(effect, Effect::Move { .. }) {
                let is_changed = before != after || is_new_even_if_alike;
                self.events.extend(is_changed.then_some(Event::Changed { cell, slot, before, after, actor }));
            } else if cell != source.origin {
                let to = source.origin;
                self.events.push(Event::Moved { from: cell, to, motion: Motion::Effect });
                self.events.extend(after.map(|_| Event::Moved {
                    from: to,
                    to: cell,
                    motion: Motion::Effect,
                }));
            }
        }
        match *effect {
            Effect::Credit { target, count } => self.events.push(Event::Credited { target, count, actor }),
            Effect::AddMoves { amount } => self.events.push(Event::MovesAdded { amount, actor }),
            Effect::RaiseLiquid { rows } => self.events.push(Event::LiquidRaised { rows, actor }),
            Effect::Lose { .. } if state.lost_to.is_some() && !self.is_lost => {
                self.is_lost = true;
                self.events.push(Event::Lost { actor });
            }
            _ => {}
        }
    }
}

impl Recorder {
    fn push_frame(&mut self, phase: Phase, wave: u32, position: Position) {
        let events = std::mem::take(&mut self.events);
        self.frames.push(Frame {
            phase,
            wave,
            booster: self.booster,
            position,
            groups: self.groups.clone(),
            blasts: self.blasts.clone(),
            events,
        });
    }

    fn actor<S: Simd>(&self, source: &Source<S>, cell: Cell) -> Actor {
        let item_at = |cell: Cell| self.actors.as_ref().and_then(|actors| actors[cell][source.slot as usize]);
        let item = item_at(source.pair.map_or(cell, |(first, _)| first)).unwrap_or(Item::new(PIECE));
        let booster = self.booster.filter(|_| source.is_booster());
        Actor {
            cell,
            item: booster.map_or(item, Item::new),
            booster,
            partner: source.pair.and_then(|(_, second)| item_at(second)),
            trigger: source.trigger,
        }
    }

    /// Returns what hurt the thing on `cells`, and at which of them.
    fn cause(&self, cells: &[Cell], slot: Slot, item: Item) -> (Cell, Cause) {
        let element = self.elements.iter().find(|element| element.name == item.element);
        let was_plain = slot == Slot::Middle && self.converted.contains(&cells[0]);
        let is_hurt_by = |hit| {
            element.is_some_and(|element| element.is_hurt_by(hit))
                || (was_plain && matches!(hit, Hit::Match | Hit::Blast))
        };
        let blasts = &self.blasts;
        let splashes = |splashing: &[Cell], cell: Cell| {
            let fits = |other: Cell| {
                let piece = self.actors.as_ref().and_then(|actors| actors[other][Slot::Middle as usize]);
                let color = piece.and_then(|piece| piece.color.single());
                let own = item.color.colors();
                is_hurt_by(Hit::Splash)
                    || (is_hurt_by(Hit::OwnSplash)
                        && (own.is_empty() || color.is_some_and(|it| own.contains(it))))
            };
            splashing.iter().any(|&other| other.direction_to(cell).is_some() && fits(other))
        };
        let reaches = |blast: &Blast, cell| {
            let hurts = match blast.kind {
                BlastKind::Damage(name) => {
                    was_plain || element.is_some_and(|element| element.is_called(name))
                }
                _ => is_hurt_by(Hit::Blast),
            };
            hurts && blast.cells.contains(&cell)
        };
        let in_group =
            |cell| self.groups.iter().position(|it| is_hurt_by(Hit::Match) && it.cells.contains(&cell));
        let cause_at = |cell: Cell| {
            (self.played.contains(&cell) && slot != Slot::Over)
                .then_some(Cause::Move)
                .or_else(|| is_hurt_by(Hit::NextWave).then_some(Cause::NextWave))
                .or_else(|| in_group(cell).map(Cause::Group))
                .or_else(|| blasts.iter().position(|blast| reaches(blast, cell)).map(Cause::Blast))
                .or_else(|| {
                    self.groups.iter().position(|it| splashes(&it.cells, cell)).map(Cause::GroupSplash)
                })
                .or_else(|| {
                    blasts
                        .iter()
                        .position(|it| it.splashes && splashes(&it.cells, cell))
                        .map(Cause::BlastSplash)
                })
        };
        let found = cells.iter().find_map(|&cell| Some((cell, cause_at(cell)?)));
        found.unwrap_or((cells[0], if is_hurt_by(Hit::Collected) { Cause::Collected } else { Cause::Move }))
    }

    /// Adds an event for each thing that the wave hurt or delivered.
    fn report_damage<S: Simd>(
        &mut self,
        plan: &Plan<S>,
        state: &State<S>,
        before: &Position,
        damage: &Damage<S>,
    ) {
        let Some(items) = &self.actors else { return };
        let mut events = Vec::new();
        let places =
            items.cells().flat_map(|cell| [Slot::Over, Slot::Under, Slot::Middle].map(|slot| (cell, slot)));
        for (first, slot) in places.filter(|&(cell, slot)| damage.hurt(slot).contains(cell)) {
            let Some(item) = items[first][slot as usize] else { continue };
            let large =
                before.large.iter().find(|it| it.item.element == item.element && it.area.contains(first));
            let cells: Vec<Cell> =
                large.map_or(Area::new(first, first), |large| large.area).cells().collect();
            if cells[0] != first {
                continue;
            }
            let (cell, cause) = self.cause(&cells, slot, item);
            let is_gone = damage.gone[slot as usize].contains(cell);
            if is_gone && self.elements.iter().any(|it| it.name == item.element && it.role.is_piece()) {
                events.push(Event::Removed { cell, thing: item.into(), cause });
            } else {
                let after = state.board.item_at(&plan.layout, slot, cell).filter(|_| !is_gone);
                events.push(Event::Damaged { cell, slot, before: item, after, cause });
            }
        }
        for cell in damage.delivered.to_vec() {
            events.extend(items[cell][Slot::Middle as usize].map(|item| Event::Delivered { cell, item }));
        }
        self.events.append(&mut events);
    }

    /// Adds the events for new carpet, treasures and rewards.
    fn report_results(&mut self, before: &Position, after: &Position) {
        let carpeted =
            after.tiles.cells().filter(|&cell| after.tiles[cell].carpet && !before.tiles[cell].carpet);
        self.events.extend(carpeted.map(|cell| Event::Carpeted { cell }));
        let unearthed = before.treasures.iter().filter(|area| !after.treasures.contains(area));
        self.events.extend(unearthed.map(|&area| Event::Unearthed { area }));
        for (group, earned) in
            self.groups.iter_mut().enumerate().filter_map(|(index, it)| Some((index, it.earned.as_mut()?)))
        {
            let large = after
                .large
                .iter()
                .find(|it| Some(it.item.element) == earned.thing.element() && it.area.contains(earned.cell));
            earned.thing = large.map_or(after.tiles[earned.cell].thing, |large| large.item.into());
            self.events.push(Event::Made { cell: earned.cell, thing: earned.thing, group });
        }
    }
}

pub(super) fn describe_group<S: Simd>(
    plan: &Plan<S>,
    state: &State<S>,
    group: &matches::Group<S>,
    opening: Opening,
    unusable: CellSet<S>,
) -> Group {
    let is_move = opening.is_move();
    let taken = state.taken(opening);
    let runs_of = |threes: CellSet<S>, dx: i32, dy: i32| {
        let run_from = move |first: Cell| {
            let continues = |cell: &Cell| threes.contains(*cell);
            let last_three = std::iter::successors(Some(first), |cell| cell.offset(dx, dy))
                .take_while(continues)
                .last()?;
            Some(Area::new(first, last_three.offset(2 * dx, 2 * dy)?))
        };
        (threes - threes.shifted(dx, dy)).to_vec().into_iter().filter_map(run_from)
    };
    let square_from = |first: Cell| Some(Area::new(first, first.offset(1, 1)?));
    let earned = group.earned(plan, &state.board, is_move, unusable).map(|earned| EarnedSpecial {
        thing: plan.layout.item(earned.placed).into(),
        cell: earned.cell,
        candidates: earned.candidates.to_vec(),
        just_moved: state.board.moved.contains(earned.cell),
    });
    let rewards = plan.level.rules.rewards.iter().filter(|reward| reward.wave.includes(is_move));
    Group {
        color: group.color,
        cells: taken.map_or(group.cells, |taken| taken.cells).to_vec(),
        is_loop: taken.is_some_and(|taken| taken.enclosed.is_some()),
        runs: runs_of(group.runs.horizontal, 1, 0).chain(runs_of(group.runs.vertical, 0, 1)).collect(),
        squares: group.runs.squares.to_vec().into_iter().filter_map(square_from).collect(),
        shapes: rewards
            .map(|reward| reward.shape)
            .filter(|&shape| group.cells_for_shape(plan, shape).any())
            .collect(),
        earned,
    }
}
