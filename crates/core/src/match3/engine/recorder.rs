//! The observer that gathers a turn into steps, and keeps those as frames or passes them to a tracker.

use fearless_simd::Simd;

use super::board::Board;
use super::cell_set::CellSet;
use super::damage::Damage;
use super::group_report::describe_groups;
use super::observer::Observer;
use super::opening::Opening;
use super::plan::Plan;
use super::snapshot::{self, Queued};
use super::spawn::SpawnQueues;
use super::state::State;
use super::tracker::Tracker;
use super::wave_report::WaveReport;
use super::zones::Source;
use crate::Cell;
use crate::match3::output::Step;
use crate::match3::{
    Actor, BlastKind, Draws, Effect, Event, Frame, Motion, Name, NewColor, Phase, Position, Slot,
};

/// Records one turn.
pub(super) struct Recorder<'a, S: Simd> {
    /// What takes each step. Without one, the steps become `frames`, whose positions take far longer to make.
    tracker: Option<&'a mut Tracker>,
    pub(super) frames: Vec<Frame>,
    /// What decides the results of chance, if the seed does not.
    pub(super) draws: Option<Draws>,
    events: Vec<Event>,
    wave: WaveReport<S>,
    queued: Queued,
    /// The position before the wave's damage, for its `Blast` frame.
    before_damage: Option<Position>,
    before_change: Option<Board<S>>,
    /// Whether the loss of the level has been reported.
    is_lost: bool,
}

impl<'a, S: Simd> Recorder<'a, S> {
    pub(super) fn new(tracker: Option<&'a mut Tracker>) -> Self {
        Self {
            tracker,
            frames: Vec::new(),
            draws: None,
            events: Vec::with_capacity(32),
            wave: WaveReport::default(),
            queued: Vec::new(),
            before_damage: None,
            before_change: None,
            is_lost: false,
        }
    }

    /// Ends a step. A `Blast` step shows the board as its wave found it.
    fn end_step(&mut self, phase: Phase, plan: &Plan<S>, state: &State<S>) {
        let WaveReport { groups, blasts, booster, .. } = &self.wave;
        if let Some(tracker) = &mut self.tracker {
            let step = Step { phase, groups, blasts, events: &self.events, liquid: state.board.liquid };
            tracker.follow(plan, state, step);
            return self.events.clear();
        }
        let earlier = self.before_damage.take().filter(|_| phase == Phase::Blast);
        self.frames.push(Frame {
            phase,
            wave: state.waves,
            booster: *booster,
            position: earlier.unwrap_or_else(|| snapshot::position(plan, state, self.queued.clone())),
            groups: groups.clone(),
            blasts: blasts.clone(),
            events: std::mem::take(&mut self.events),
        });
    }
}

impl<S: Simd> Observer<S> for Recorder<'_, S> {
    fn event(&mut self, event: Event) {
        if let Event::Converted { cell, thing } = event {
            self.wave.convert(cell, thing.item());
            if let Some(position) = &mut self.before_damage {
                position.tiles[cell].thing = thing;
            }
        }
        self.events.push(event);
    }

    fn booster_used(&mut self, name: Name) {
        self.wave.booster = Some(name);
    }

    fn moved(&mut self, sources: CellSet<S>, dx: i32, dy: i32, motion: Motion) {
        let moved = |from: Cell| Some(Event::Moved { from, to: from.offset(dx, dy)?, motion });
        self.events.extend(sources.to_vec().into_iter().filter_map(moved));
    }

    fn queues_changed(&mut self, plan: &Plan<S>, state: &State<S>, queues: &SpawnQueues) {
        if self.tracker.is_none() {
            self.queued = snapshot::queued(plan, state, queues);
        }
    }

    fn frame(&mut self, phase: Phase, plan: &Plan<S>, state: &State<S>) {
        self.is_lost &= phase != Phase::Board;
        if phase != Phase::Effect || self.events.iter().any(|event| !matches!(event, Event::Timer { .. })) {
            self.end_step(phase, plan, state);
        }
    }

    fn wave_began(&mut self, plan: &Plan<S>, state: &State<S>, opening: Opening) {
        self.wave.groups = describe_groups(plan, state, opening);
        if !self.wave.groups.is_empty() {
            self.end_step(Phase::Match, plan, state);
        }
        if self.tracker.is_none() {
            self.before_damage = Some(snapshot::position(plan, state, self.queued.clone()));
        }
        self.wave.begin(&state.board);
    }

    fn played(&mut self, cells: CellSet<S>) {
        self.wave.played = cells.to_vec();
    }

    fn blast(
        &mut self,
        plan: &Plan<S>,
        source: &Source<S>,
        kind: BlastKind,
        cells: CellSet<S>,
        splashes: bool,
    ) {
        self.wave.add_blast(plan, source, kind, cells, splashes);
    }

    fn draws(&mut self) -> Option<&mut Draws> {
        self.draws.as_mut()
    }

    fn wave_decided(&mut self, plan: &Plan<S>, state: &State<S>) {
        let is_converted = self.events.iter().any(|event| matches!(event, Event::Converted { .. }));
        if is_converted || !self.wave.blasts.is_empty() {
            self.end_step(Phase::Blast, plan, state);
        }
    }

    fn wave_ended(&mut self, plan: &Plan<S>, state: &State<S>, damage: &Damage<S>) {
        self.wave.report_damage(plan, &state.board, damage, &mut self.events);
        self.wave.report_results(plan, &state.board, &mut self.events);
        self.end_step(Phase::Clear, plan, state);
        self.wave.end();
    }

    fn things_act(&mut self, state: &State<S>) {
        self.wave.begin(&state.board);
    }

    fn before_change(&mut self, state: &State<S>) {
        self.before_change = Some(state.board.clone());
    }

    fn timers_changed(&mut self, plan: &Plan<S>, state: &State<S>) {
        let Some(before) = self.before_change.take() else { return };
        let layout = &plan.layout;
        let [over, middle, under] = plan.behavior.timed.map(|kinds| state.board.cells(kinds));
        for cell in (over | middle | under).to_vec() {
            for slot in Slot::ALL {
                let after = state.board.item_at(layout, slot, cell);
                if after != before.item_at(layout, slot, cell) {
                    self.events.push(Event::Timer { cell, slot, timer: after.and_then(|item| item.timer) });
                }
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
        let actor = Actor { cell: source.origin, ..self.wave.actor(plan, source, fired_at) };
        let Some(earlier) = &mut self.before_change else { return };
        let is_new_even_if_alike =
            matches!(effect, Effect::Put { .. } | Effect::Recolor { to: NewColor::Random, .. });
        for cell in cells.to_vec() {
            let after = state.board.item_at(&plan.layout, slot, cell);
            let before = earlier.item_at(&plan.layout, slot, cell);
            if !matches!(effect, Effect::Move { .. }) {
                let area = snapshot::area_at(plan, &state.board, slot, cell);
                let is_changed = before != after || is_new_even_if_alike;
                self.events.extend(is_changed.then_some(Event::Changed {
                    cell,
                    slot,
                    before,
                    after,
                    area,
                    actor,
                }));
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
        earlier.copy_from(&state.board);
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
