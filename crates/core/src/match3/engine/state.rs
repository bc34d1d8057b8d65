//! Everything that changes during a game, except the spawners' queues.

use fearless_simd::Simd;

use super::board::Board;
use super::cell_set::CellSet;
use super::joined::Taken;
use super::layout::{Kind, Placed};
use super::legal::LegalMoves;
use super::plan::{GoalPlan, Plan};
use super::zones::{Flight, Source};
use crate::match3::{Color, Goal, Outcome, Role, Slot, Totals};
use crate::{Cell, Random};

/// The most [`State::actions`] in a turn. More end the game as a runaway.
const MAX_ACTIONS: u32 = 100_000;

/// The random streams that a game derives from its seed. Changing a number changes every seed's game.
#[derive(Clone, Copy)]
pub(super) enum StreamId {
    Deal = 1,
    Spawn = 2,
    Arrange = 3,
    Effects = 4,
    Flights = 5,
    HazardMove = 6,
    HazardTarget = 7,
    Boards = 8,
}

impl StreamId {
    #[inline(always)]
    pub(super) const fn stream(self, seed: u64) -> Random {
        Random::new(seed).stream(self as u64)
    }
}

/// A random stream for each purpose, so that drawing from one never shifts another.
#[derive(Clone, Copy)]
pub(super) struct RandomStreams {
    pub(super) arrange: Random,
    pub(super) effects: Random,
    pub(super) flights: Random,
    pub(super) hazard_move: Random,
    pub(super) hazard_target: Random,
}

impl RandomStreams {
    #[inline(always)]
    pub(super) const fn new(seed: u64) -> Self {
        Self {
            arrange: StreamId::Arrange.stream(seed),
            effects: StreamId::Effects.stream(seed),
            flights: StreamId::Flights.stream(seed),
            hazard_move: StreamId::HazardMove.stream(seed),
            hazard_target: StreamId::HazardTarget.stream(seed),
        }
    }
}

/// How much of the limit is spent, in thousandths of its unit.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// It falls, even below 0, when an effect gives moves.
    pub(super) spent: i64,
    /// The most that was spent when any move was made; below 0 until a move is made with any of the limit.
    pub(super) most_before_a_move: i64,
    /// The moves or seconds that effects have given.
    pub(super) given: u32,
    /// The level's limit, or `None` in a bot's copy of the game.
    pub(super) limit: Option<i64>,
    /// The amount at which the game is lost: the limit, or a batch's horizon.
    pub(super) deadline: i64,
}

impl Clock {
    pub(super) const fn new(limit: Option<i64>, deadline: i64) -> Self {
        Self { spent: 0, most_before_a_move: -1, given: 0, limit, deadline }
    }

    /// What is left of the limit.
    #[inline(always)]
    pub(super) fn left(&self) -> Option<u64> {
        self.limit.map(|limit| (limit - self.spent).max(0).unsigned_abs())
    }
}

/// What a turn has yet to do. The lists are empty between waves, and are kept only to save allocating.
#[derive(Clone)]
pub(super) struct Waiting<S: Simd> {
    pub(super) rewards: Vec<(Cell, Placed)>,
    /// The things that fire next, one by one.
    pub(super) firing: Vec<Source<S>>,
    pub(super) flights: Vec<Flight<S>>,
    /// The things that have effects for after the damage.
    pub(super) later: Vec<Source<S>>,
    /// What the latest tap on a group, or path, takes.
    pub(super) taken: Option<Taken<S>>,
    /// The colour that a loop keeps out of the refill, until its cascade ends.
    pub(super) kept_out: Option<Color>,
}

/// The state of a game.
#[derive(Clone)]
pub(super) struct State<S: Simd> {
    pub(super) board: Board<S>,
    pub(super) legal: LegalMoves<S>,
    pub(super) streams: RandomStreams,
    /// Each goal's progress or, for a score, that of earlier boards, and then the other counts that `Plan::counters` lists.
    pub(super) counters: Box<[u32]>,
    pub(super) totals: Totals,
    pub(super) clock: Clock,
    pub(super) score: u64,
    pub(super) outcome: Outcome,
    /// The element whose effect has lost the level, unless this cascade wins it.
    pub(super) lost_to: Option<Kind>,
    /// The waves of this turn so far.
    pub(super) waves: u32,
    /// The effects of this turn so far, and the cells that its later effects applied to.
    pub(super) actions: u32,
    /// The cells that were in a group during this turn.
    pub(super) matched: CellSet<S>,
    /// The cell on which the latest move ended.
    pub(super) last_move: Option<Cell>,
    /// A bit for each timer that a hit in this turn sets back.
    pub(super) reset_timers: u64,
    /// Which side a slide prefers. It alternates, so that neither is drained first.
    pub(super) slides_reversed: bool,
    /// The number of the move after which the hazard strikes next.
    pub(super) strike_after: u64,
    pub(super) waiting: Waiting<S>,
}

impl<S: Simd> State<S> {
    /// The painted board, before the deal.
    pub(super) fn new(plan: &Plan<S>, clock: Clock) -> Self {
        Self {
            board: plan.start.clone(),
            legal: LegalMoves::none(plan.simd()),
            streams: RandomStreams::new(0),
            counters: vec![0; plan.counters.count].into(),
            totals: Totals::default(),
            clock,
            score: 0,
            outcome: Outcome::Playing,
            lost_to: None,
            waves: 0,
            actions: 0,
            matched: plan.none(),
            last_move: None,
            reset_timers: 0,
            slides_reversed: false,
            strike_after: 0,
            waiting: Waiting {
                rewards: Vec::new(),
                firing: Vec::new(),
                flights: Vec::new(),
                later: Vec::new(),
                taken: None,
                kept_out: None,
            },
        }
    }

    /// Becomes a copy of a state of the same level, without allocating.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self {
            board,
            legal,
            streams,
            counters,
            totals,
            clock,
            score,
            outcome,
            lost_to,
            waves,
            actions,
            matched,
            last_move,
            reset_timers,
            slides_reversed,
            strike_after,
            waiting: _,
        } = self;
        board.copy_from(&other.board);
        counters.copy_from_slice(&other.counters);
        *legal = other.legal;
        *streams = other.streams;
        *totals = other.totals;
        *clock = other.clock;
        *score = other.score;
        *outcome = other.outcome;
        *lost_to = other.lost_to;
        *waves = other.waves;
        *actions = other.actions;
        *matched = other.matched;
        *last_move = other.last_move;
        *reset_timers = other.reset_timers;
        *slides_reversed = other.slides_reversed;
        *strike_after = other.strike_after;
    }

    /// What remains of the goal with this index.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn remaining(&self, plan: &Plan<S>, index: usize) -> u32 {
        let board = &self.board;
        let goal = &plan.goals[index];
        match goal.goal {
            Goal::Collect(_, count)
            | Goal::Deliver(_, count)
            | Goal::Break(_, count)
            | Goal::Fire(_, count) => count.saturating_sub(self.counters[index]),
            Goal::Clear(_) => board.count(&plan.layout, goal.things),
            Goal::Treasures => (board.buried & plan.treasure_corners).len(),
            Goal::Score(points) => {
                (u64::from(points) + u64::from(self.counters[index])).saturating_sub(self.score) as u32
            }
            Goal::Cover(count) => count.saturating_sub((board.carpet - plan.start.carpet).len()),
        }
    }

    #[inline(always)]
    pub(super) const fn has_too_many_actions(&self) -> bool {
        self.actions > MAX_ACTIONS
    }

    /// Returns how many moves the rest of the limit would pay for.
    #[inline(always)]
    pub(super) fn spare_moves(&self, plan: &Plan<S>) -> u64 {
        self.clock.left().unwrap_or(0) / plan.move_cost.unsigned_abs()
    }

    #[inline(always)]
    pub(super) fn has_met_goals(&self, plan: &Plan<S>) -> bool {
        for index in 0..plan.goals.len() {
            if self.remaining(plan, index) > 0 {
                return false;
            }
        }
        !plan.goals.is_empty()
    }

    /// Returns the cells where a hit would advance a goal. `spreads_carpet` says whether the hit would carpet them.
    #[inline(always)]
    pub(super) fn goal_targets(&self, plan: &Plan<S>, goal: &GoalPlan, spreads_carpet: bool) -> CellSet<S> {
        let layout = &plan.layout;
        let board = &self.board;
        let things = board.selected(layout, goal.things);
        let direct = match goal.goal {
            Goal::Collect(color, _) => board.matchable(layout).of(color) - board.covered(layout),
            Goal::Treasures => board.buried & board.occupied(layout, Slot::Under),
            Goal::Clear(_) | Goal::Break(..) => things - board.cells(goal.things.kinds & plan.blast_proof),
            Goal::Deliver(..) => {
                let deliverables = board.cells(layout.with_role(Role::Deliverable));
                let walkers = things & board.cells(layout.walking);
                let next_steps = walkers.bits().filter_map(|cell| plan.route_from(cell).first().copied());
                let ahead = plan.gravity(board).downstream(things - walkers, plan.cells)
                    | CellSet::of(plan.simd(), next_steps);
                ahead & (board.pieces.present - deliverables)
            }
            Goal::Cover(_) if spreads_carpet => plan.cells - board.carpet - board.shielded(layout),
            Goal::Fire(..) => things - board.covered(layout),
            Goal::Cover(_) | Goal::Score(_) => plan.none(),
        };
        direct | board.cells(goal.suppliers & !plan.blast_proof)
    }
}
