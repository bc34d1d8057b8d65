//! Replays a frame's events on the position before it, to check that they explain every change exactly once.

use std::rc::Rc;

use cluefall_core::match3::{
    BlastKind, Cause, Event, Frame, Hit, Input, Item, Level, Motion, Move, Phase, Position, Role, Slot,
    Trigger,
};
use cluefall_core::{Area, Cell, Grid};

/// What is in each slot of each cell, with all of a large thing's state at each of its cells.
type Contents = Grid<[Option<Item>; 3]>;

fn contents(position: &Position) -> Contents {
    let whole = |cell, item: Item| {
        let large =
            position.large.iter().find(|it| it.item.element == item.element && it.area.contains(cell));
        large.map_or(item, |large| large.item)
    };
    let tiles = &position.tiles;
    Grid::from_fn(tiles.width(), tiles.height(), |cell| {
        Slot::ALL.map(|slot| tiles[cell].item(slot).map(|item| whole(cell, item)))
    })
}

/// One frame, and the position that its events have built so far.
struct Replay<'a> {
    level: &'a Level,
    before: &'a Position,
    frame: &'a Frame,
    chosen: Option<&'a Move>,
    /// The cells that this wave has converted, which may have been hit while they were plain pieces.
    converted: &'a [Cell],
    /// Whether the liquid has moved since the last fall. The queues of new spawners show from their first tick on.
    has_new_spawners: bool,
    contents: Contents,
    /// The carpet, the treasures and the liquid.
    rest: Position,
}

impl Replay<'_> {
    fn area_of(&self, cell: Cell, item: Item) -> Area {
        let large =
            self.before.large.iter().find(|it| it.item.element == item.element && it.area.contains(cell));
        large.map_or(Area::new(cell, cell), |large| large.area)
    }

    /// Whether a cause can have hurt or set off an item.
    fn explains(&self, cell: Cell, item: Item, cause: Cause) -> bool {
        let frame = self.frame;
        let element = self.level.element(item.element).unwrap();
        let was_plain = self.converted.contains(&cell);
        let is_hurt_by =
            |hit| element.is_hurt_by(hit) || (was_plain && matches!(hit, Hit::Match | Hit::Blast));
        let is_splashed = |cells: &[Cell]| {
            (is_hurt_by(Hit::Splash) || is_hurt_by(Hit::OwnSplash))
                && cells.iter().any(|other| other.direction_to(cell).is_some())
        };
        match cause {
            Cause::Move => {
                let there = self.level.element_of(self.before.tiles[cell].thing);
                let touches =
                    self.level.rules.input != Input::Swap && there.is_some_and(|it| it.role == Role::Special);
                frame.wave == 1 && self.chosen.is_some_and(|it| touches || it.cells().contains(&cell))
            }
            Cause::Booster => frame.wave == 1 && matches!(self.chosen, Some(Move::Booster(..))),
            Cause::Group(index) => is_hurt_by(Hit::Match) && frame.groups[index].cells.contains(&cell),
            Cause::Blast(index) => {
                let hurts = match frame.blasts[index].kind {
                    BlastKind::Damage(name) => was_plain || element.is_called(name),
                    _ => is_hurt_by(Hit::Blast),
                };
                hurts && frame.blasts[index].cells.contains(&cell)
            }
            Cause::GroupSplash(index) => is_splashed(&frame.groups[index].cells),
            Cause::BlastSplash(index) => {
                frame.blasts[index].splashes && is_splashed(&frame.blasts[index].cells)
            }
            Cause::Collected => is_hurt_by(Hit::Collected),
            Cause::NextWave => is_hurt_by(Hit::NextWave),
            Cause::Timer => was_plain || !element.effects(Trigger::Timer).is_empty(),
            Cause::Delivery => element.role == Role::Deliverable,
        }
    }

    fn change(&mut self, event: &Event, cell: Cell, slot: Slot, from: Option<Item>, to: Option<Item>) {
        assert_eq!(std::mem::replace(&mut self.contents[cell][slot as usize], to), from, "{event:?}");
    }

    /// Applies `Moved` events that happen at once.
    fn carry(&mut self, events: &[Event]) {
        let mut lifted = Vec::new();
        for event in events {
            let Event::Moved { from, to, .. } = *event else { continue };
            let load = [0, 1].map(|slot| self.contents[from][slot].take());
            assert_ne!(load, [None, None], "{event:?}");
            lifted.push((event, to, load));
        }
        for (event, to, [cover, thing]) in lifted {
            self.change(event, to, Slot::Over, None, cover);
            self.change(event, to, Slot::Middle, None, thing);
        }
    }

    fn apply(&mut self, event: &Event) {
        let middle = |cell| self.contents[cell][Slot::Middle as usize];
        match *event {
            Event::Spawned { cell, thing } => {
                let queued = self.before.queued.iter().find(|(at, _)| *at == cell).map(|(_, next)| next[0]);
                let is_layer =
                    |it| self.level.element_of(it).is_some_and(|element| element.slot != Slot::Middle);
                let is_announced =
                    queued.map_or(self.level.rules.refill_under_blockers, |it| it == thing || is_layer(it));
                assert!(
                    is_announced
                        || self.has_new_spawners
                        || !self.level.drops.is_empty()
                        || self.chosen.is_some_and(Move::is_loop),
                    "{event:?} after {:?}",
                    self.before.queued
                );
                self.change(event, cell, Slot::Middle, None, thing.item());
            }
            Event::Layered { cell, slot, item } => self.change(event, cell, slot, None, Some(item)),
            Event::Made { cell, thing, .. } => self.change(event, cell, Slot::Middle, None, thing.item()),
            Event::Converted { cell, thing } => {
                let old = middle(cell).unwrap();
                assert_eq!(self.level.element(old.element).unwrap().role, Role::Plain, "{event:?}");
                assert_eq!(old.color.single(), thing.color(), "{event:?}");
                self.change(event, cell, Slot::Middle, Some(old), thing.item());
            }
            Event::Removed { cell, thing, cause } => {
                assert!(
                    self.explains(cell, thing.item().unwrap(), cause),
                    "{event:?} in {:?}",
                    self.frame.blasts
                );
                self.change(event, cell, Slot::Middle, thing.item(), None);
            }
            Event::Damaged { cell, slot, before, after, cause } => {
                assert!(self.explains(cell, before, cause), "{event:?} in {:?}", self.frame.blasts);
                assert!(after.is_none_or(|after| after.layer_count() < before.layer_count()), "{event:?}");
                self.area_of(cell, before)
                    .cells()
                    .for_each(|part| self.change(event, part, slot, Some(before), after));
            }
            Event::Delivered { cell, item } => self.change(event, cell, Slot::Middle, Some(item), None),
            Event::Carpeted { cell } => assert!(!std::mem::replace(&mut self.rest.tiles[cell].carpet, true)),
            Event::Unearthed { area } => self.rest.treasures.retain(|&other| other != area),
            Event::Changed { cell, slot, before, after, .. } => self.change(event, cell, slot, before, after),
            Event::Timer { cell, slot, timer } => {
                self.contents[cell][slot as usize].as_mut().unwrap().timer = timer
            }
            Event::Struck { cell, thing, left } => self.change(event, cell, Slot::Middle, thing.item(), left),
            Event::LiquidRaised { rows, .. } => {
                self.rest.liquid =
                    self.rest.liquid.saturating_add_signed(rows).min(self.level.tiles.height());
            }
            Event::Moved { .. } | Event::Credited { .. } | Event::MovesAdded { .. } | Event::Lost { .. } => {}
        }
    }

    fn apply_all(&mut self) {
        let mut events = &self.frame.events[..];
        let mut has_carried = false;
        while let [event, rest @ ..] = events {
            match *event {
                Event::Moved { from, to, motion: Motion::Effect } => {
                    let is_pair = self.contents[to][Slot::Middle as usize].is_some();
                    let back = Event::Moved { from: to, to: from, motion: Motion::Effect };
                    assert!(!is_pair || rest[0] == back, "{event:?}");
                    let (pair, rest) = events.split_at(1 + usize::from(is_pair));
                    self.carry(pair);
                    events = rest;
                    continue;
                }
                Event::Moved { .. } if !std::mem::replace(&mut has_carried, true) => self.carry(events),
                _ => self.apply(event),
            }
            events = rest;
        }
    }
}

/// Checks the frames of one turn, or of the start.
pub(crate) fn check_events<'a>(
    boards: &[Rc<Level>],
    mut before: &'a Position,
    frames: &'a [Frame],
    chosen: Option<&Move>,
) {
    let mut converted = Vec::new();
    let mut has_new_spawners = false;
    for frame in frames {
        assert_eq!(frame.position.board, before.board + usize::from(frame.phase == Phase::Board));
        if frame.phase != Phase::Board {
            replay(&boards[before.board], before, frame, chosen, &converted, has_new_spawners);
        }
        has_new_spawners =
            frame.phase != Phase::Fall && (has_new_spawners || frame.position.liquid != before.liquid);
        let cell = |event: &Event| if let Event::Converted { cell, .. } = *event { Some(cell) } else { None };
        converted = frame.events.iter().filter_map(cell).collect();
        before = &frame.position;
    }
}

fn replay(
    level: &Level,
    before: &Position,
    frame: &Frame,
    chosen: Option<&Move>,
    converted: &[Cell],
    has_new_spawners: bool,
) {
    let mut replay = Replay {
        level,
        before,
        frame,
        chosen,
        converted,
        has_new_spawners,
        contents: contents(before),
        rest: before.clone(),
    };
    replay.apply_all();
    for blast in frame.blasts.iter().filter(|_| frame.phase == Phase::Clear) {
        if let Some(name) = blast.actor.booster {
            let is_chosen = matches!(chosen, Some(&Move::Booster(it, _)) if it == name);
            assert!(is_chosen && blast.cause == Cause::Booster, "{blast:?}");
            continue;
        }
        let mut cells = replay.area_of(blast.actor.cell, blast.actor.item).cells();
        assert!(cells.any(|cell| replay.explains(cell, blast.actor.item, blast.cause)), "{blast:?}");
    }
    let after = &frame.position;
    for (cell, expected) in contents(after).iter() {
        assert_eq!(&replay.contents[cell], expected, "{} at {cell}: {:?}", frame.phase, frame.events);
        assert_eq!(replay.rest.tiles[cell].carpet, after.tiles[cell].carpet, "the carpet at {cell}");
    }
    assert_eq!(replay.rest.liquid, after.liquid, "{}: the events' liquid", frame.phase);
    assert_eq!(replay.rest.treasures, after.treasures, "{}: the events' treasures", frame.phase);
}
