//! The chain reaction of one wave: the move's own effect, and the things that set each other off.

mod played;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::behavior::Reaction;
use super::cell_set::CellSet;
use super::damage::{Damage, Strike};
use super::layout::{Kind, Placed, Selection};
use super::observer::Observer;
use super::opening::Opening;
use super::plan::Plan;
use super::scripted;
use super::state::State;
use super::zones::{Flight, Source, around};
use crate::Cell;
use crate::match3::{
    BlastKind, Color, Effect, Event, Goal, Hit, Input, ItemColor, Role, Slot, Trigger, Zone,
};

/// Resolves one wave's chain reaction into its [`Damage`].
pub(super) struct Blasts<'a, S: Simd, O: ?Sized> {
    state: &'a mut State<S>,
    damage: &'a mut Damage<S>,
    observer: &'a mut O,
    /// The things that have had their effects: for the triggers `Hit`, `Removed` and `Delivered`, and each slot.
    fired: [[CellSet<S>; 3]; 3],
    /// The pieces that have been counted for the things that `Collected` hurts.
    collected: CellSet<S>,
    /// The cells hit from carpet, to which carpet spreads.
    carpeting: CellSet<S>,
    /// A bit for each colour that `PartnerColor` has meant in this wave.
    taken_colors: u8,
}

/// The order in which the engine lists cells: column by column from the left, and each from the bottom.
#[inline(always)]
const fn column_order(cell: Cell) -> (u8, u8) {
    (cell.x, u8::MAX - cell.y)
}

impl<'a, S: Simd, O: Observer<S> + ?Sized> Blasts<'a, S, O> {
    #[inline(always)]
    pub(super) fn new(state: &'a mut State<S>, damage: &'a mut Damage<S>, observer: &'a mut O) -> Self {
        let none = CellSet::none(damage.hit.simd());
        Self {
            state,
            damage,
            observer,
            fired: [[none; 3]; 3],
            collected: none,
            carpeting: none,
            taken_colors: 0,
        }
    }

    /// Adds the effect of the opening, and everything that follows from the damage. Returns the cells that
    /// were hit from carpet.
    #[simd]
    pub(super) fn resolve(&mut self, plan: &Plan<S>, opening: Opening) -> CellSet<S> {
        match opening {
            Opening::Nothing => {}
            Opening::Tap(cell) if plan.input == Input::Swap => self.play(plan, plan.single(cell)),
            Opening::Tap(cell) => self.resolve_touching(plan, cell),
            Opening::Swap(a, b) => self.resolve_swap(plan, a, b),
            Opening::Taken => self.resolve_loop(plan),
            Opening::Effects => self.fire_waiting(plan),
        }
        loop {
            if self.fire_round(plan) {
                continue;
            }
            if !self.state.waiting.flights.is_empty() {
                // Flights wait for the other blasts, so as not to choose a cell that is hit anyway.
                self.land_flights(plan);
            } else if !(plan.behavior.reacts_to_any_wave && self.count_collected(plan)) {
                break;
            }
        }
        self.carpeting
    }

    /// The things of a reaction that are due to have its effects.
    #[inline(always)]
    fn due(&self, reaction: &Reaction) -> CellSet<S> {
        let triggered = match reaction.trigger {
            Trigger::Removed => self.damage.destroyed(reaction.slot),
            Trigger::Hit => self.damage.hurt(reaction.slot),
            Trigger::Delivered | Trigger::Timer => self.damage.delivered,
        };
        let fired = self.fired[reaction.trigger as usize % 3][reaction.slot as usize];
        (triggered & self.state.board.planes[usize::from(reaction.kind)]) - fired
    }

    /// Fires all that is due now. Returns whether anything was.
    #[inline(always)]
    fn fire_round(&mut self, plan: &Plan<S>) -> bool {
        let behavior = &plan.behavior;
        let unfired = self.damage.gone[Slot::Middle as usize]
            - self.fired[Trigger::Removed as usize][Slot::Middle as usize];
        if !behavior.reacts_to_any_wave && (unfired & self.state.board.cells(behavior.reacting)).is_empty() {
            return false;
        }
        let mut all_due = plan.none();
        let mut blasted = plan.none();
        for reaction in &behavior.reactions {
            let due = self.due(reaction);
            all_due |= due;
            self.fired[reaction.trigger as usize % 3][reaction.slot as usize] |= due;
            let Some(zones) = &reaction.zones else {
                if due.any() {
                    self.queue_things(plan, reaction, due);
                }
                continue;
            };
            self.state.actions += due.len() * zones.len() as u32;
            for &zone in zones {
                blasted |= around(plan, due, zone);
                if plan.has_carpet {
                    self.carpeting |= around(plan, due & self.state.board.carpet, zone) & plan.cells;
                }
            }
            if self.observer.is_active() {
                self.report_blasts(plan, reaction, zones, due);
            }
        }
        if blasted.any() {
            self.damage.blast(plan, &mut self.state.board, blasted & plan.cells);
        }
        if !self.state.waiting.firing.is_empty() {
            // Things on carpet choose their colours first, so that the result does not depend on the board's
            // orientation.
            self.state
                .waiting
                .firing
                .sort_by_key(|it| (!it.on_carpet, column_order(it.origin), it.slot, it.trigger));
            self.fire_waiting(plan);
        }
        all_due.any()
    }

    #[inline(always)]
    fn source(&self, plan: &Plan<S>, reaction: &Reaction, cell: Cell) -> Source<S> {
        let thing = Selection { slot: reaction.slot, kinds: 1 << reaction.kind };
        Source::of(plan, &self.state.board, thing, cell, reaction.trigger, reaction.effects)
    }

    #[simd]
    fn queue_things(&mut self, plan: &Plan<S>, reaction: &Reaction, due: CellSet<S>) {
        for cell in self.state.board.corners(&plan.layout, reaction.slot, due).bits() {
            let source = self.source(plan, reaction, cell);
            self.state.waiting.firing.push(source);
        }
    }

    fn report_blasts(&mut self, plan: &Plan<S>, reaction: &Reaction, zones: &[Zone], due: CellSet<S>) {
        for cell in due.to_vec() {
            let source = self.source(plan, reaction, cell);
            for &zone in zones {
                self.observer.blast(
                    plan,
                    &source,
                    BlastKind::Area(zone),
                    around(plan, source.cells, zone) & plan.cells,
                    false,
                );
            }
        }
    }

    #[simd]
    fn fire_waiting(&mut self, plan: &Plan<S>) {
        for index in 0..self.state.waiting.firing.len() {
            self.fire(plan, self.state.waiting.firing[index]);
        }
        self.state.waiting.firing.clear();
    }

    /// Has one source's hits, and queues its other effects for after the damage.
    #[simd]
    fn fire(&mut self, plan: &Plan<S>, mut source: Source<S>) {
        let effects = &plan.behavior.lists[source.effects];
        if effects.takes_color {
            source.take_color(plan, &self.state.board, &mut self.taken_colors);
        }
        self.state.actions += effects.hits.len() as u32;
        for step in &effects.hits {
            match step.effect {
                Effect::Blast { area, count, splash } => {
                    let mut cells =
                        source.zone(plan, &self.state.board, area, step.area, plan.layout.line_stoppers);
                    if count > 0 {
                        cells = match self.observer.draws() {
                            Some(draws) => scripted::cells(draws, cells, count.into(), false),
                            None => cells.sample(count.into(), &mut self.state.streams.effects),
                        };
                    }
                    let kind = match (area, source.swap) {
                        (Zone::PartnerColor, _) => BlastKind::Color(source.taken),
                        (Zone::OwnColor, _) => BlastKind::Color(source.color),
                        (Zone::Ahead, Some(swap)) => BlastKind::Roll(swap.direction),
                        _ => BlastKind::Area(area),
                    };
                    self.blast(plan, &source, kind, cells, splash);
                }
                Effect::Fly { count, carry } => {
                    self.state.waiting.flights.push(Flight { source, count, carries: carry });
                }
                Effect::Damage { target, area, all } => {
                    let zone = source.zone(plan, &self.state.board, area, step.area, 0);
                    let slot = step.target.slot;
                    let cells = (zone & self.state.board.selected(&plan.layout, step.target))
                        - self.damage.gone[slot as usize];
                    self.observer.blast(plan, &source, BlastKind::Damage(target), cells, false);
                    self.take_layers(plan, slot, cells, if all { u32::MAX } else { 1 });
                }
                Effect::Convert { area, .. } => {
                    let cells = source.zone(plan, &self.state.board, area, step.area, 0);
                    self.convert(plan, cells, &step.things);
                }
                _ => {}
            }
        }
        if !effects.later.is_empty() {
            self.state.waiting.later.push(source);
        }
    }

    #[simd]
    fn take_layers(&mut self, plan: &Plan<S>, slot: Slot, cells: CellSet<S>, count: u32) {
        for _ in 0..count {
            if (cells - self.damage.gone[slot as usize]).is_empty() {
                break;
            }
            self.damage.take_layer(plan, &mut self.state.board, slot, cells, None);
        }
    }

    #[simd]
    fn blast(
        &mut self,
        plan: &Plan<S>,
        source: &Source<S>,
        kind: BlastKind,
        mut cells: CellSet<S>,
        splash: bool,
    ) {
        let splash = splash || plan.level.rules.blasts_splash;
        self.observer.blast(plan, source, kind, cells, splash);
        self.carpeting |= cells & CellSet::all_if(plan.simd(), source.on_carpet);
        let board = &mut self.state.board;
        let mut splashing = plan.none();
        if splash {
            let colorless =
                board.cells(plan.layout.wild | plan.layout.self_matching) - board.cells(plan.layout.hiding);
            splashing = cells & (board.matchable(&plan.layout).cells | colorless);
        }
        // The hit that set it off has been counted at its own cells already.
        if plan.repeat_hits && source.trigger != Trigger::Timer {
            self.damage.hit |= cells;
            cells -= source.cells;
        }
        self.damage.add(plan, board, Strike::new(Hit::Blast, cells, splashing));
    }

    #[simd]
    fn convert(&mut self, plan: &Plan<S>, cells: CellSet<S>, into: &[Option<Placed>]) {
        let layout = &plan.layout;
        let board = &mut self.state.board;
        let cells = cells & board.plain(layout);
        let pieces = board.pieces;
        board.remove(layout, Slot::Middle, cells);
        board.pieces = pieces;
        for cell in cells.bits() {
            let Some(placed) = into[usize::from(cell.x + cell.y) % into.len()] else {
                continue;
            };
            board.put(layout, plan.single(cell), Placed { color: ItemColor::None, ..placed });
            if self.observer.is_active() {
                let thing = layout.item(Placed { color: pieces.colors.at(cell).into(), ..placed }).into();
                self.observer.event(Event::Converted { cell, thing });
            }
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn special_at(&self, plan: &Plan<S>, cell: Cell) -> Option<Kind> {
        let board = &self.state.board;
        board
            .kind_at(plan.layout.with_role(Role::Special), cell)
            .filter(|_| !board.covered(&plan.layout).contains(cell))
    }

    /// Lands a combination's flights, and then the others.
    #[simd]
    fn land_flights(&mut self, plan: &Plan<S>) {
        self.state
            .waiting
            .flights
            .sort_by_key(|it| (it.source.pair.is_none(), column_order(it.source.origin)));
        for index in 0..self.state.waiting.flights.len() {
            let Flight { source, count, carries } = self.state.waiting.flights[index];
            for _ in 0..count {
                let chosen =
                    self.flight_targets(plan, source.on_carpet).pick(&mut self.state.streams.flights);
                let scripted =
                    self.observer.draws().map(|draws| scripted::flight(draws, plan, source.origin));
                let Some(target) = scripted.or(chosen) else { break };
                let mut cells = plan.single(target);
                if carries && let Some((_, second)) = source.pair {
                    cells |= self.carried_cells(plan, second, target);
                }
                self.blast(plan, &source, BlastKind::Flight(target), cells, false);
            }
        }
        self.state.waiting.flights.clear();
    }

    /// The cells that the special at `second` blasts when a flight carries it to `target`.
    #[simd]
    fn carried_cells(&mut self, plan: &Plan<S>, second: Cell, target: Cell) -> CellSet<S> {
        let mut cells = plan.none();
        let Some(kind) = self.special_at(plan, second) else { return cells };
        let Some(effects) = plan.behavior.on_removed(kind) else { return cells };
        let board = &self.state.board;
        let thing = Selection { slot: Slot::Middle, kinds: 1 << kind };
        let mut landed = Source::of(plan, board, thing, second, Trigger::Removed, effects);
        landed.cells = plan.single(target);
        let effects = &plan.behavior.lists[effects];
        if effects.takes_color {
            landed.take_color(plan, board, &mut self.taken_colors);
        }
        for step in &effects.hits {
            if let Effect::Blast { area, count: 0, .. } = step.effect {
                cells |= landed.zone(plan, board, area, step.area, plan.layout.line_stoppers);
            }
        }
        cells
    }

    /// The cells that a flight chooses among.
    #[inline(always)]
    fn flight_targets(&self, plan: &Plan<S>, on_carpet: bool) -> CellSet<S> {
        let state = &*self.state;
        let board = &state.board;
        let mut scarce = plan.none();
        let mut plentiful = plan.none();
        for (index, goal) in plan.goals.iter().enumerate() {
            if state.remaining(plan, index) > 0 {
                // Pieces of a colour are plentiful, so the targets of other goals come first.
                let wanted =
                    if matches!(goal.goal, Goal::Collect(..)) { &mut plentiful } else { &mut scarce };
                *wanted |= state.goal_targets(plan, goal, on_carpet);
            }
        }
        let unhit = plan.cells - self.damage.hit;
        let obstacles = board.cells(plan.blastable_obstacles);
        let pieces = board.pieces.present - board.cells(plan.layout.non_pieces());
        (scarce & unhit).or_else(plentiful & unhit).or_else(obstacles & unhit).or_else(pieces & unhit)
    }

    /// Takes a layer off each thing that `Collected` hurts for each newly removed piece. Returns whether any was.
    #[simd]
    fn count_collected(&mut self, plan: &Plan<S>) -> bool {
        let layout = &plan.layout;
        let board = &self.state.board;
        let pieces = Damage::collected(plan, board, self.damage.removed_pieces(plan, board)) - self.collected;
        self.collected |= pieces;
        for slot in Slot::ALL {
            let things = self.state.reached_anywhere(plan, slot, Hit::Collected);
            if things.is_empty() {
                continue;
            }
            let own = self.state.board.colors(layout, slot);
            self.take_layers(plan, slot, things - own.cells, pieces.len());
            for color in Color::ALL {
                let count = (pieces & self.state.board.pieces.colors.of(color)).len();
                self.take_layers(plan, slot, things & own.of(color), count);
            }
        }
        pieces.any()
    }
}
