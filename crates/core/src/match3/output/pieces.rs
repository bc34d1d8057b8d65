//! Follows each piece through the events of a turn, and restates those as [`Change`]s.

use crate::match3::built_in::PIECE;
use crate::match3::{
    Actor, Blast, BoosterUse, Cause, Change, Event, Frame, Group, Item, Layer, Level, Motion, Phase, Piece,
    Position, Reason, Slot, Trigger,
};
use crate::{Area, Cell, Grid};

const LAYERS: usize = Layer::Over as usize + 1;
/// The layers that a move carries along.
const CARRIED: [Layer; 2] = [Layer::Middle, Layer::Over];

/// A [`Frame`] without its position, which is slow to make.
#[derive(Clone, Copy)]
pub(in crate::match3) struct Step<'a> {
    pub phase: Phase,
    pub groups: &'a [Group],
    pub blasts: &'a [Blast],
    pub events: &'a [Event],
    /// The rows that are under liquid.
    pub liquid: u8,
}

impl Frame {
    /// Returns what happens to the pieces of the position `before` it, as a game is told. `level` is its board. The ids
    /// hold only within this frame.
    pub fn changes(&self, level: &Level, before: &Position) -> Vec<Change> {
        let Self { phase, groups, blasts, events, position, .. } = self;
        let step = Step { phase: *phase, groups, blasts, events, liquid: position.liquid };
        let mut pieces = Pieces::default();
        pieces.deal(before);
        let mut changes = Vec::new();
        pieces.apply(level, step, &mut |change| changes.push(change));
        changes
    }
}

/// The pieces on a board.
#[derive(Clone, Debug)]
pub(in crate::match3) struct Pieces {
    /// A piece of several cells is in each of them.
    cells: Grid<[Option<Piece>; LAYERS]>,
    last_id: u32,
    /// The pieces that are between two cells, each with its new cell. It is kept only to save allocating.
    lifted: Vec<Piece>,
}

impl Default for Pieces {
    fn default() -> Self {
        Self { cells: Grid::filled(0, 0, [None; LAYERS]), last_id: 0, lifted: Vec::new() }
    }
}

impl Pieces {
    /// Replaces the pieces with those of a position, which get new ids.
    pub(in crate::match3) fn deal(&mut self, position: &Position) {
        self.cells = position.tiles.map(|_| [None; LAYERS]);
        for &area in &position.treasures {
            self.add(Layer::Treasure, area, Item::new(Piece::TREASURE));
        }
        for (cell, tile) in position.tiles.iter() {
            if tile.carpet {
                self.add(Layer::Carpet, Area::new(cell, cell), Item::new(Piece::CARPET));
            }
            for (slot, item) in tile.items() {
                let mut large = position.large.iter();
                match large.find(|it| it.item.element == item.element && it.area.contains(cell)) {
                    None => _ = self.add(slot.into(), Area::new(cell, cell), item),
                    Some(large) if large.area.first() == cell => {
                        _ = self.add(slot.into(), large.area, large.item)
                    }
                    Some(_) => {}
                }
            }
        }
    }

    /// Each piece once, in the order of drawing: by layer, and then in reading order.
    pub(in crate::match3) fn iter(&self) -> impl Iterator<Item = Piece> {
        (0..LAYERS).flat_map(|layer| {
            self.cells.iter().filter_map(move |(cell, pieces)| pieces[layer].filter(|it| it.cell() == cell))
        })
    }

    pub(in crate::match3) fn at(&self, cell: Cell, layer: Layer) -> Option<Piece> {
        self.cells.get(cell)?[layer as usize]
    }

    fn set(&mut self, layer: Layer, area: Area, piece: Option<Piece>) {
        if area.first() == area.last() {
            self.cells[area.first()][layer as usize] = piece;
        } else {
            area.cells().for_each(|cell| self.cells[cell][layer as usize] = piece);
        }
    }

    fn add(&mut self, layer: Layer, area: Area, item: Item) -> Piece {
        self.last_id = self.last_id.wrapping_add(1);
        let piece = Piece { id: self.last_id, layer, area, item };
        self.set(layer, area, Some(piece));
        piece
    }

    /// Moves on by one step of a turn on the board `level`, and reports each change.
    pub(in crate::match3) fn apply(&mut self, level: &Level, step: Step, report: &mut impl FnMut(Change)) {
        let mut update = Update { pieces: self, level, step, report };
        update.apply_events();
        match step.phase {
            Phase::Match => update.report_groups(),
            Phase::Blast => update.report_blasts(),
            _ => {}
        }
    }
}

/// One step, while it is applied to the pieces.
struct Update<'a, R> {
    pieces: &'a mut Pieces,
    level: &'a Level,
    step: Step<'a>,
    report: &'a mut R,
}

impl<R: FnMut(Change)> Update<'_, R> {
    fn apply_events(&mut self) {
        let mut events = self.step.events;
        let mut has_carried = false;
        while let [event, ..] = events {
            let mut count = 1;
            match *event {
                Event::Moved { to, motion: Motion::Effect, .. } => {
                    count += usize::from(self.pieces.at(to, Layer::Middle).is_some());
                    self.carry(&events[..count.min(events.len())]);
                }
                Event::Moved { .. } if !std::mem::replace(&mut has_carried, true) => self.carry(events),
                other => self.apply_event(other),
            }
            events = events.get(count..).unwrap_or_default();
        }
    }

    fn apply_event(&mut self, event: Event) {
        match event {
            Event::Spawned { cell, thing } => {
                self.spawn(cell, Layer::Middle, thing.item(), self.spawner(cell))
            }
            Event::Layered { cell, slot, item } => {
                self.spawn(cell, slot.into(), Some(item), self.spawner(cell))
            }
            Event::Made { cell, thing, .. } => self.spawn(cell, Layer::Middle, thing.item(), Reason::Reward),
            Event::Carpeted { cell } => {
                self.spawn(cell, Layer::Carpet, Some(Item::new(Piece::CARPET)), Reason::Rule)
            }
            Event::Converted { cell, thing } => {
                self.replace(cell, Layer::Middle, thing.item(), Reason::Blast)
            }
            Event::Removed { cell, cause, .. } => self.replace(cell, Layer::Middle, None, self.reason(cause)),
            Event::Delivered { cell, .. } => self.replace(cell, Layer::Middle, None, Reason::Delivery),
            Event::Unearthed { area } => self.replace(area.first(), Layer::Treasure, None, Reason::Rule),
            Event::Damaged { cell, slot, after: None, cause, .. } => {
                self.replace(cell, slot.into(), None, self.reason(cause))
            }
            Event::Damaged { cell, slot, before, after: Some(item), cause } => {
                let Some(piece) = self.update(cell, slot.into(), item) else { return };
                let reason = self.reason(cause);
                (self.report)(Change::Hit { piece, before, reason });
            }
            Event::Timer { cell, slot, timer } => {
                let changed = self.pieces.at(cell, slot.into()).filter(|piece| piece.item.timer != timer);
                if let Some(Piece { item, layer, .. }) = changed {
                    self.replace(cell, layer, Some(Item { timer, ..item }), Reason::Timer);
                }
            }
            Event::Changed { cell, slot, after, area, actor, .. } if cell == area.first() => {
                self.change(area, slot.into(), after, actor)
            }
            Event::Struck { cell, left, .. } => {
                self.replace(cell, Layer::Middle, None, Reason::Hazard);
                self.spawn(cell, Layer::Middle, left, Reason::Hazard);
            }
            Event::Moved { .. }
            | Event::Changed { .. }
            | Event::Credited { .. }
            | Event::MovesAdded { .. }
            | Event::LiquidRaised { .. }
            | Event::Lost { .. } => {}
        }
    }

    fn spawner(&self, cell: Cell) -> Reason {
        Reason::Spawner(self.level.flow_at(cell, self.step.liquid))
    }

    fn reason(&self, cause: Cause) -> Reason {
        match cause {
            Cause::Move => Reason::Move,
            Cause::Group(_) => Reason::Match,
            Cause::Blast(_) | Cause::Booster => Reason::Blast,
            Cause::GroupSplash(_) | Cause::BlastSplash(_) => Reason::Splash,
            Cause::Timer => Reason::Timer,
            Cause::Delivery | Cause::Collected | Cause::NextWave => Reason::Rule,
        }
    }

    fn spawn(&mut self, cell: Cell, layer: Layer, item: Option<Item>, reason: Reason) {
        let Some(item) = item else { return };
        let piece = self.pieces.add(layer, Area::new(cell, cell), item);
        (self.report)(Change::Spawned { piece, reason });
    }

    /// Gives the piece at a cell another item, and returns it.
    fn update(&mut self, cell: Cell, layer: Layer, item: Item) -> Option<Piece> {
        let piece = Piece { item, ..self.pieces.at(cell, layer)? };
        self.pieces.set(layer, piece.area, Some(piece));
        Some(piece)
    }

    /// Turns the piece at a cell into `after`, or removes it.
    fn replace(&mut self, cell: Cell, layer: Layer, after: Option<Item>, reason: Reason) {
        let Some(old) = self.pieces.at(cell, layer) else { return self.spawn(cell, layer, after, reason) };
        let new = after.map(|item| Piece { item, ..old });
        self.pieces.set(layer, old.area, new);
        (self.report)(match new {
            Some(piece) => Change::Became { piece, before: old.item, reason },
            None => Change::Removed { piece: old, reason },
        });
    }

    /// Applies an effect that leaves `after` on an area. A piece keeps its id only if it had just those cells.
    fn change(&mut self, area: Area, layer: Layer, after: Option<Item>, actor: Actor) {
        let cell = area.first();
        let reason = Reason::Effect(self.source(actor, cell));
        if self.pieces.at(cell, layer).is_some_and(|piece| piece.area == area) {
            return self.replace(cell, layer, after, reason);
        }
        area.cells().for_each(|cell| self.replace(cell, layer, None, reason));
        if let Some(item) = after {
            let piece = self.pieces.add(layer, area, item);
            (self.report)(Change::Spawned { piece, reason });
        }
    }

    /// Applies `Moved` events that happen at once.
    fn carry(&mut self, events: &[Event]) {
        for event in events {
            let Event::Moved { from, to, motion } = *event else { continue };
            for layer in CARRIED {
                let Some(piece) = self.pieces.cells[from][layer as usize].take() else { continue };
                let piece = Piece { area: Area::new(to, to), ..piece };
                self.pieces.lifted.push(piece);
                (self.report)(Change::Moved { piece, from, motion });
            }
        }
        for piece in self.pieces.lifted.drain(..) {
            self.pieces.cells[piece.cell()][piece.layer as usize] = Some(piece);
        }
    }

    fn report_groups(&mut self) {
        for (group, cells) in self.step.groups.iter().map(|group| &group.cells).enumerate() {
            for piece in cells.iter().filter_map(|&cell| self.pieces.at(cell, Layer::Middle)) {
                (self.report)(Change::Matched { piece, group });
            }
        }
    }

    fn report_blasts(&mut self) {
        let blasts = self.step.blasts;
        for (blast, &Blast { actor, ref cells, .. }) in blasts.iter().enumerate() {
            let is_first = blasts[..blast].iter().rev().all(|earlier| earlier.actor != actor);
            if let Some(piece) = self.acting_piece(actor).filter(|_| is_first) {
                let partner =
                    actor.partner.map(|second| if piece.item == second { actor.item } else { second });
                (self.report)(Change::Fired { piece, partner });
            }
            let from = self.source(actor, cells.first().copied().unwrap_or(actor.cell));
            cells.iter().for_each(|&cell| (self.report)(Change::Blasted { cell, from, blast }));
        }
    }

    /// The piece that acts, if it is still there.
    fn acting_piece(&self, actor: Actor) -> Option<Piece> {
        let names = [Some(actor.item), actor.partner].map(|item| item.map(|item| item.element));
        let mut pieces = Slot::ALL.into_iter().filter_map(|slot| self.pieces.at(actor.cell, slot.into()));
        pieces.find(|piece| actor.booster.is_none() && names.contains(&Some(piece.item.element)))
    }

    /// Where an effect on `target` comes from. Of things that share a timer, that is the nearest.
    fn source(&self, actor: Actor, target: Cell) -> Area {
        let tiles = &self.level.tiles;
        let booster = actor.booster.and_then(|name| self.level.rules.booster(name));
        if booster.is_some_and(|booster| booster.used != BoosterUse::OnCell) {
            return Area::new(Cell::new(0, 0), Cell::new(tiles.width() - 1, tiles.height() - 1));
        }
        let is_timer = booster.is_none() && actor.trigger == Trigger::Timer;
        let element = is_timer.then(|| self.level.element(actor.item.element)).flatten();
        let piece = match element.filter(|element| element.as_one) {
            Some(shared) => {
                let pieces =
                    self.pieces.cells.iter().filter_map(|(_, it)| it[Layer::from(shared.slot) as usize]);
                let shares = |it: &Piece| {
                    self.level.element(it.item.element).is_some_and(|it| it.shares_timer_with(&shared))
                };
                let others =
                    pieces.filter(|it| it.item.element != PIECE && it.cell() != target).filter(shares);
                others.min_by_key(|it| it.cell().x.abs_diff(target.x) + it.cell().y.abs_diff(target.y))
            }
            None => self.acting_piece(actor),
        };
        piece.map_or(Area::new(actor.cell, actor.cell), |piece| piece.area)
    }
}
