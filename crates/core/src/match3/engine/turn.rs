//! A turn from start to end: the move, its cascade, and the steps that follow.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::legal::LegalMoves;
use super::observer::Observer;
use super::opening::Opening;
use super::plan::Plan;
use super::spawn::SpawnQueues;
use super::state::{Clock, RandomStreams, State};
use crate::match3::{Event, Goal, Input, Motion, Move, Outcome, Phase};

/// The most waves in a turn. One more ends the game as a runaway.
const MAX_WAVES: u32 = 1000;
/// The most moves or seconds that effects may give in a game, likewise.
const MAX_GIVEN: u32 = 1000;

/// The borrowed parts of a game that playing a turn changes.
pub(super) struct Turn<'a, S: Simd, O: ?Sized> {
    pub(super) state: &'a mut State<S>,
    pub(super) queues: &'a mut SpawnQueues,
    pub(super) observer: &'a mut O,
    /// Whether another board follows. If so, `Won` means that this one is done, and the turn goes on there.
    pub(super) has_next_board: bool,
}

impl<S: Simd, O: Observer<S> + ?Sized> Turn<'_, S, O> {
    /// Deals a new game from the `painted` state, and resolves what was painted on it, at no cost.
    #[simd]
    pub(super) fn start(&mut self, plan: &Plan<S>, painted: &State<S>, seed: u64) {
        let clock = Clock::new(self.state.clock.limit, self.state.clock.deadline);
        self.state.copy_from(painted);
        self.state.clock = clock;
        self.open(plan, seed, Phase::Deal);
    }

    /// Deals the next board from its `painted` state, and goes on with the turn that finished the one before.
    #[simd]
    pub(super) fn start_next_board(&mut self, plan: &Plan<S>, painted: &State<S>, seed: u64) {
        let State { totals, clock, score, waves, matched, .. } = *self.state;
        *self.state = State { totals, clock, score, ..painted.clone() };
        let counters = &mut self.state.counters;
        counters[plan.counters.drops..plan.counters.timers].fill(totals.moves as u32);
        for (goal, earlier) in plan.goals.iter().zip(counters) {
            if matches!(goal.goal, Goal::Score(_)) {
                *earlier = score.try_into().unwrap_or(u32::MAX);
            }
        }
        self.open(plan, seed, Phase::Board);
        self.state.waves += waves;
        self.state.matched = matched;
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn open(&mut self, plan: &Plan<S>, seed: u64, phase: Phase) {
        self.state.streams = RandomStreams::new(seed);
        *self.queues = SpawnQueues::new(seed, self.queues.scripted);
        self.state.deal(plan, self.queues, seed);
        if let Some(hazard) = &plan.level.hazard {
            while self.state.strike_after <= self.state.totals.moves {
                self.state.schedule_strike(hazard);
            }
        }
        self.observer.queues_changed(plan, self.state, self.queues);
        self.observer.frame(phase, plan, self.state);
        self.cascade(plan, Opening::Nothing, 0);
        self.end_turn(plan);
    }

    /// Plays a move if it is legal. Returns whether it was.
    #[simd]
    pub(super) fn play(&mut self, plan: &Plan<S>, player_move: &Move) -> bool {
        let state = &mut *self.state;
        self.observer.queues_changed(plan, state, self.queues);
        let Some(opening) = state.opening(plan, player_move) else {
            return self.use_booster(plan, player_move);
        };
        state.totals.moves += 1;
        let clock = &mut state.clock;
        clock.most_before_a_move = clock.most_before_a_move.max(clock.spent);
        clock.spent += plan.move_cost;
        self.begin(plan, opening);

        self.cascade(plan, opening, plan.wave_cost);
        self.state.waiting.kept_out = None;
        if !plan.conveyor_steps.is_empty() || !plan.behavior.timers.is_empty() {
            self.run_conveyors_and_timers(plan);
        }
        if let Some(hazard) = &plan.level.hazard
            && self.state.outcome == Outcome::Playing
            && self.state.totals.moves == self.state.strike_after
        {
            self.state.strike(plan, hazard, self.observer);
            self.settle_and_cascade(plan);
        }
        self.end_turn(plan);
        true
    }

    /// Plays a move that is a booster, or else illegal. Nothing that follows a move happens, and no time passes.
    #[simd]
    #[inline(never)]
    fn use_booster(&mut self, plan: &Plan<S>, player_move: &Move) -> bool {
        let Some(opening) = self.begin_booster(plan, player_move) else {
            if self.observer.is_active() {
                self.report_illegal_move(plan, player_move);
            }
            return false;
        };
        if matches!(opening, Opening::Nothing) {
            self.state.settle(plan, self.queues, false, self.observer);
        }
        self.cascade(plan, opening, 0);
        self.end_turn(plan);
        true
    }

    fn begin_booster(&mut self, plan: &Plan<S>, player_move: &Move) -> Option<Opening> {
        let Move::Booster(name, aim) = *player_move else { return None };
        let booster = self.state.usable_booster(plan, name, aim)?;
        Some(self.state.begin_booster(plan, booster, aim, self.observer))
    }

    /// Makes a move's swap, and counts the timers down.
    #[inline(always)]
    fn begin(&mut self, plan: &Plan<S>, opening: Opening) {
        self.state.begin_turn(plan, opening);
        if let Opening::Swap(a, b) = opening {
            self.observer.swapped(a, b);
        }
        if plan.has_own_timers {
            self.observer.before_change(self.state);
            self.state.count_down(plan);
            self.observer.timers_changed(plan, self.state);
        }
        if let Opening::Swap(..) = opening {
            self.observer.frame(Phase::Swap, plan, self.state);
        }
    }

    /// Makes a move, and resolves one wave if there is anything for it to do. Where the input is `Swap`, a swap or a
    /// tap is made even if it is illegal.
    #[simd]
    pub(super) fn single_wave(&mut self, plan: &Plan<S>, player_move: Option<&Move>) {
        let opening = match player_move {
            Some(&Move::Swap(a, b)) if plan.input == Input::Swap => Some(Opening::Swap(a, b)),
            Some(&Move::Tap(cell)) if plan.input == Input::Swap => Some(Opening::Tap(cell)),
            Some(other) => self.state.opening(plan, other).or_else(|| self.begin_booster(plan, other)),
            None => None,
        };
        let opening = opening.unwrap_or(Opening::Nothing);
        if opening.is_move() {
            self.state.begin_turn(plan, opening);
            self.state.count_down(plan);
        }
        self.state.wave_if_needed(plan, opening, self.observer);
        self.state.waiting.kept_out = None;
    }

    /// Reports the frames of an illegal move: a swap goes there and back, on a copy of the state.
    fn report_illegal_move(&mut self, plan: &Plan<S>, illegal: &Move) {
        let mut shown = State { waves: 0, ..self.state.clone() };
        if let Move::Swap(a, b) = *illegal
            && plan.input == Input::Swap
            && shown.outcome == Outcome::Playing
            && LegalMoves::swappable(plan, &shown.board).has_swap(a, b)
        {
            for phase in [Phase::Swap, Phase::SwapBack] {
                shown.board.swap(&plan.layout, a, b);
                self.observer.swapped(a, b);
                self.observer.frame(phase, plan, &shown);
            }
        }
        self.observer.frame(Phase::Idle, plan, &shown);
    }

    /// Alternates waves and falls until a wave would do nothing.
    #[simd]
    fn cascade(&mut self, plan: &Plan<S>, mut opening: Opening, wave_cost: i64) {
        let state = &mut *self.state;
        loop {
            let matches = state.matches(plan, opening);
            if matches!(opening, Opening::Nothing) && !state.needs_wave(plan, &matches) {
                break;
            }
            if state.waves == MAX_WAVES || state.has_too_many_actions() {
                state.outcome = Outcome::Runaway;
                state.waiting.firing.clear();
                break;
            }
            state.clock.spent += wave_cost;
            state.wave(plan, &matches, std::mem::replace(&mut opening, Opening::Nothing), self.observer);
            state.settle(plan, self.queues, false, self.observer);
        }
        if state.has_met_goals(plan) {
            state.outcome = Outcome::Won;
            let spare_moves = if self.has_next_board { 0 } else { state.spare_moves(plan) };
            state.score =
                state.score.saturating_add(spare_moves.saturating_mul(plan.level.points_per_spare_move()));
        } else if state.lost_to.is_some() {
            state.outcome = Outcome::Lost;
        } else if state.clock.given > MAX_GIVEN || state.has_too_many_actions() {
            state.outcome = Outcome::Runaway;
        }
    }

    #[inline(always)]
    fn settle_and_cascade(&mut self, plan: &Plan<S>) {
        self.state.settle(plan, self.queues, false, self.observer);
        self.cascade(plan, Opening::Nothing, plan.wave_cost);
    }

    /// Moves the conveyors, and then lets each timer run out in turn. A cascade follows each of these.
    #[simd]
    fn run_conveyors_and_timers(&mut self, plan: &Plan<S>) {
        if !plan.conveyor_steps.is_empty() && self.state.outcome == Outcome::Playing {
            self.move_conveyors(plan);
            self.settle_and_cascade(plan);
        }
        for (index, timer) in plan.behavior.timers.iter().enumerate() {
            if self.state.outcome != Outcome::Playing {
                return;
            }
            self.state.run_out(plan, index, self.observer);
            if self.state.waiting.firing.is_empty() {
                continue;
            }
            let effects = &plan.behavior.lists[timer.effects];
            if effects.hits.is_empty() {
                self.state.act_without_wave(plan, effects, self.observer);
                self.settle_and_cascade(plan);
            } else {
                self.cascade(plan, Opening::Effects, plan.wave_cost);
            }
        }
    }

    #[simd]
    pub(super) fn move_conveyors(&mut self, plan: &Plan<S>) {
        let board = &mut self.state.board;
        for &(from, to) in &plan.conveyor_steps {
            if self.observer.is_active()
                && (board.pieces.present | board.covered(&plan.layout)).contains(from)
            {
                self.observer.event(Event::Moved { from, to, motion: Motion::Conveyor });
            }
            board.moved |= plan.single(to);
        }
        board.rearrange(&plan.layout, &plan.conveyor_steps);
        board.moved &= board.pieces.present;
        self.observer.frame(Phase::Conveyor, plan, self.state);
    }

    /// Lets one timer run out, with no fall after it. A shared one is taken to be due, unless it `is_reset`.
    #[simd]
    pub(super) fn single_timer(&mut self, plan: &Plan<S>, index: usize, is_reset: bool) {
        let timer = &plan.behavior.timers[index];
        self.state.reset_timers = u64::from(is_reset) << index;
        self.state.counters[plan.counters.timers + index] = u32::from(timer.every) - 1;
        self.state.run_out(plan, index, self.observer);
        let effects = &plan.behavior.lists[timer.effects];
        if effects.hits.is_empty() {
            self.state.act_without_wave(plan, effects, self.observer);
        } else if !self.state.waiting.firing.is_empty() {
            self.state.wave_if_needed(plan, Opening::Effects, self.observer);
        }
        self.observer.frame(Phase::Idle, plan, self.state);
    }

    /// Ends the game, or makes sure that the player has a move.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn end_turn(&mut self, plan: &Plan<S>) {
        let state = &mut *self.state;
        if state.outcome == Outcome::Playing && state.clock.spent >= state.clock.deadline {
            state.outcome = Outcome::Lost;
        }
        state.board.moved = plan.none();
        state.legal = LegalMoves::none(plan.simd());
        while state.outcome == Outcome::Playing {
            state.legal = LegalMoves::find(plan, &state.board);
            if !state.legal.is_empty() {
                if plan.level.hazard.is_some() {
                    state.ensure_target(plan);
                }
                break;
            }
            // A successful shuffle leaves a legal move, so the loop runs at most twice.
            if state.shuffle(plan, self.observer) {
                state.totals.shuffles += 1;
                self.observer.frame(Phase::Shuffle, plan, state);
            } else {
                state.outcome = Outcome::Stuck;
            }
        }
        if self.observer.is_active() && self.has_next_board && state.outcome == Outcome::Won {
            return;
        }
        // Refresh the queues: a capped drop can become due when one of its kind is removed and nothing falls.
        self.observer.queues_changed(plan, state, self.queues);
        self.observer.frame(Phase::Idle, plan, state);
    }
}
