//! The engine for one SIMD instruction set.

use std::sync::Arc;

use fearless_simd::Simd;

use super::cell_set::{Bits, CellSet};
use super::features::PlainSwaps;
use super::group_report::describe_group;
use super::layout::each_kind;
use super::legal::LegalMoves;
use super::observer::{NoObserver, Observer, shared};
use super::plan::{Boosters, Plan, UNIT, board_from_tiles};
use super::recorder::Recorder;
use super::snapshot;
use super::spawn::SpawnQueues;
use super::state::{Clock, RandomStreams, State, StreamId};
use super::tracer::FallTracer;
use super::tracker::Tracker;
use super::turn::Turn;
use crate::match3::{
    BoardFeatures, Draws, Fall, Frame, Group, Input, Item, Large, Level, LevelFeatures, Move, Name, Outcome,
    Phase, Position, Tile, Totals,
};
use crate::{Cell, Grid, Random};

/// One board of a level, and its state before the deal.
type Compiled<S> = Arc<(Plan<S>, State<S>)>;

/// A game in progress on the instruction set `S`. `Game` and `Sandbox` forward their calls to it.
#[derive(Clone)]
pub(in crate::match3) struct SimdEngine<S: Simd> {
    /// The board in play.
    compiled: Compiled<S>,
    state: State<S>,
    queues: SpawnQueues,
    series: Option<Series<S>>,
}

/// What a game of several boards keeps besides the one in play.
#[derive(Clone)]
struct Series<S: Simd> {
    level: Arc<Level>,
    boards: Arc<[Compiled<S>]>,
    seed: u64,
    /// What groups earned on the finished boards.
    made: Vec<(Name, u32)>,
}

/// A second state of one compiled board, on which to try its moves.
pub(in crate::match3) struct SimdPreview<S: Simd> {
    compiled: Compiled<S>,
    after: State<S>,
    plain_swaps: PlainSwaps<S>,
    /// A fall needs queues, though a preview draws nothing from them.
    queues: SpawnQueues,
}

fn compile<S: Simd>(plan: Plan<S>, clock: Clock) -> Compiled<S> {
    let painted = State::new(&plan, clock);
    Arc::new((plan, painted))
}

impl<S: Simd> SimdEngine<S> {
    /// Creates an engine for a level with no flaws. It has no game until it is restarted.
    pub(super) fn new(simd: S, level: &Level, horizon: u32, boosters: Boosters) -> Self {
        let clock = Clock::new(Some(i64::from(level.limit.amount()) * UNIT), i64::from(horizon) * UNIT);
        let boards: Arc<[Compiled<S>]> = (0..)
            .zip(level.boards())
            .map(|(board_index, board)| {
                let mut plan = Plan::new(simd, &board, &[], boosters);
                plan.board_index = board_index;
                compile(plan, clock)
            })
            .collect();
        let compiled = Arc::clone(&boards[0]);
        let series = (boards.len() > 1).then(|| Series {
            level: Arc::new(level.clone()),
            boards,
            seed: 0,
            made: Vec::new(),
        });
        Self { state: compiled.1.clone(), compiled, queues: SpawnQueues::new(0, true), series }
    }

    #[inline(always)]
    fn plan(&self) -> &Plan<S> {
        &self.compiled.0
    }

    #[inline(always)]
    fn next_board(&self) -> Option<&Compiled<S>> {
        self.series.as_ref()?.boards.get(self.plan().board_index + 1)
    }

    /// Returns the turn, and the board in play.
    #[inline(always)]
    fn turn<'a, O: Observer<S> + ?Sized>(
        &'a mut self,
        observer: &'a mut O,
    ) -> (Turn<'a, S, O>, &'a Compiled<S>) {
        let has_next_board = self.next_board().is_some();
        (Turn { state: &mut self.state, queues: &mut self.queues, observer, has_next_board }, &self.compiled)
    }

    fn start_observed(&mut self, seed: u64, observer: &mut (impl Observer<S> + ?Sized)) {
        if let Some(series) = &mut self.series {
            series.seed = seed;
            series.made.clear();
            self.compiled = Arc::clone(&series.boards[0]);
            self.state = self.compiled.1.clone();
        }
        let (mut turn, compiled) = self.turn(observer);
        let (plan, painted) = &**compiled;
        turn.start(plan, painted, seed);
        self.leave_finished_boards(observer);
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn play_observed(&mut self, player_move: &Move, observer: &mut (impl Observer<S> + ?Sized)) -> bool {
        let (mut turn, compiled) = self.turn(observer);
        let is_legal = turn.play(&compiled.0, player_move);
        if self.series.is_some() {
            self.leave_finished_boards(observer);
        }
        is_legal
    }

    fn leave_finished_boards(&mut self, observer: &mut (impl Observer<S> + ?Sized)) {
        while self.state.outcome == Outcome::Won
            && let Some(next) = self.next_board().cloned()
        {
            let made = self.made();
            let Some(series) = &mut self.series else { return };
            series.made = made;
            let seed = StreamId::Boards.stream(series.seed).at(next.0.board_index as u64);
            self.compiled = next;
            let (mut turn, compiled) = self.turn(observer);
            let (plan, painted) = &**compiled;
            turn.start_next_board(plan, painted, seed);
        }
    }

    pub(in crate::match3) fn restart(&mut self, seed: u64) {
        self.start_observed(seed, shared(&mut NoObserver));
    }

    pub(in crate::match3) fn restart_recorded(&mut self, seed: u64) -> Vec<Frame> {
        let mut recorder = Recorder::new(None);
        self.start_observed(seed, shared(&mut recorder));
        if let [_, Frame { phase: Phase::Idle, .. }] = recorder.frames[..] {
            recorder.frames.remove(0);
        }
        recorder.frames
    }

    pub(in crate::match3) fn restart_tracked(&mut self, seed: u64, tracker: &mut Tracker) {
        self.start_observed(seed, shared(&mut Recorder::new(Some(tracker))));
    }

    pub(in crate::match3) fn play_tracked(&mut self, player_move: &Move, tracker: &mut Tracker) -> bool {
        self.play_observed(player_move, shared(&mut Recorder::new(Some(tracker))))
    }

    #[inline]
    pub(in crate::match3) fn play(&mut self, player_move: &Move) -> bool {
        self.play_observed(player_move, shared(&mut NoObserver))
    }

    pub(in crate::match3) fn play_recorded(&mut self, player_move: &Move) -> (bool, Vec<Frame>) {
        let mut recorder = Recorder::new(None);
        (self.play_observed(player_move, shared(&mut recorder)), recorder.frames)
    }

    pub(in crate::match3) fn level(&self) -> &Level {
        self.series.as_ref().map_or(self.board(), |series| &series.level)
    }

    #[inline]
    pub(in crate::match3) fn board(&self) -> &Level {
        &self.plan().level
    }

    #[inline]
    pub(in crate::match3) fn board_index(&self) -> usize {
        self.plan().board_index
    }

    pub(in crate::match3) fn is_legal(&self, player_move: &Move) -> bool {
        match *player_move {
            Move::Booster(name, aim) => self.state.usable_booster(self.plan(), name, aim).is_some(),
            _ => self.state.clone().opening(self.plan(), player_move).is_some(),
        }
    }

    pub(in crate::match3) fn can_link(&self, path: &[Cell]) -> bool {
        self.state.outcome == Outcome::Playing && self.state.taken_by_path(self.plan(), path).is_some()
    }

    pub(in crate::match3) fn group_of(&self, player_move: &Move) -> Option<Group> {
        let plan = self.plan();
        let mut state = self.state.clone();
        let opening = state.opening(plan, player_move)?;
        state.begin_turn(plan, opening);
        Some(describe_group(
            plan,
            &state,
            &state.taken(opening)?.group,
            opening,
            state.unusable_for_rewards(plan),
        ))
    }

    pub(in crate::match3) fn list_booster_moves(&self, name: Name, moves: &mut Vec<Move>) {
        self.state.list_booster_moves(self.plan(), name, moves);
    }

    pub(in crate::match3) fn position(&self) -> Position {
        snapshot::position(self.plan(), &self.state, snapshot::queued(self.plan(), &self.state, &self.queues))
    }

    #[inline]
    pub(in crate::match3) fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    #[inline]
    pub(in crate::match3) fn score(&self) -> u64 {
        self.state.score
    }

    pub(in crate::match3) fn spawned_at(&self, cell: Cell) -> u32 {
        if self.plan().level.tiles.contains(cell) { self.queues.received(self.plan(), cell) } else { 0 }
    }

    #[inline]
    pub(in crate::match3) fn totals(&self) -> Totals {
        self.state.totals
    }

    #[inline]
    pub(in crate::match3) fn waves_in_turn(&self) -> u32 {
        self.state.waves
    }

    pub(in crate::match3) fn matched_in_turn(&self) -> Bits {
        self.state.matched.bits()
    }

    #[inline]
    pub(in crate::match3) fn has_used_limit(&self) -> bool {
        self.state.clock.limit.is_some_and(|limit| self.state.clock.spent >= limit)
    }

    pub(in crate::match3) fn spare_moves(&self) -> u64 {
        self.state.spare_moves(self.plan())
    }

    pub(in crate::match3) fn limit_needed(&self) -> u32 {
        let clock = &self.state.clock;
        let needed = match self.state.outcome {
            // Running out of the limit is checked before being stuck, so a stuck game had some limit left.
            Outcome::Stuck => clock.spent.max(clock.most_before_a_move).div_euclid(UNIT) + 1,
            _ => clock.most_before_a_move.div_euclid(UNIT) + 1,
        };
        needed.try_into().unwrap_or(u32::MAX)
    }

    pub(in crate::match3) fn remaining(&self, goal: usize) -> u32 {
        if goal >= self.plan().goals.len() {
            return 0;
        }
        self.plan().simd().vectorize(
            #[inline(always)]
            || self.state.remaining(self.plan(), goal),
        )
    }

    pub(in crate::match3) fn list_moves(&self, moves: &mut Vec<Move>) {
        match self.plan().input {
            Input::Swap => self.state.legal.list(moves),
            Input::Collapse | Input::Link => self.state.list_joined_moves(self.plan(), moves),
        }
    }

    pub(in crate::match3) fn random_joined_move(&self, random: &mut Random) -> Option<Move> {
        self.state.pick_joined_move(self.plan(), random)
    }

    pub(in crate::match3) fn random_swap_or_tap(&self, random: &mut Random) -> Option<(Cell, Cell)> {
        self.plan().simd().vectorize(
            #[inline(always)]
            || self.state.legal.pick(random),
        )
    }

    pub(in crate::match3) fn features(&self, features: &mut BoardFeatures) {
        self.state.features(self.plan(), features);
    }

    #[inline]
    pub(in crate::match3) fn last_move(&self) -> Option<Cell> {
        self.state.last_move
    }

    /// Returns the preview for the board in play, and makes it if need be.
    #[inline]
    fn preview<'a>(&self, preview: &'a mut Option<SimdPreview<S>>) -> &'a mut SimdPreview<S> {
        preview.take_if(|preview| !Arc::ptr_eq(&preview.compiled, &self.compiled));
        preview.get_or_insert_with(|| self.new_preview())
    }

    #[cold]
    fn new_preview(&self) -> SimdPreview<S> {
        SimdPreview {
            compiled: Arc::clone(&self.compiled),
            after: self.state.clone(),
            plain_swaps: PlainSwaps::new(self.plan()),
            queues: SpawnQueues::new(0, false),
        }
    }

    /// Replaces `moves` with the legal moves, the plain swaps first, and returns how many those are.
    pub(super) fn list_plain_swaps_first(
        &self,
        preview: &mut Option<SimdPreview<S>>,
        moves: &mut Vec<Move>,
    ) -> usize {
        self.preview(preview).plain_swaps.list(self.plan(), &self.state, moves).unwrap_or_else(|| {
            moves.clear();
            self.list_moves(moves);
            0
        })
    }

    #[inline]
    pub(super) fn features_after_plain_swap(
        &self,
        preview: &Option<SimdPreview<S>>,
        index: usize,
        now: &BoardFeatures,
        after: &mut BoardFeatures,
    ) -> bool {
        preview
            .as_ref()
            .is_some_and(|it| it.plain_swaps.fill_features(self.plan(), &self.state, index, now, after))
    }

    #[inline]
    pub(super) fn features_after(
        &self,
        preview: &mut Option<SimdPreview<S>>,
        player_move: &Move,
        with_cascade: bool,
        features: &mut BoardFeatures,
    ) -> bool {
        let SimdPreview { after, queues, .. } = self.preview(preview);
        self.state.features_after(self.plan(), player_move, after, with_cascade.then_some(queues), features)
    }

    #[inline]
    pub(in crate::match3) fn level_features(&self) -> &LevelFeatures {
        &self.plan().estimates.features
    }

    pub(in crate::match3) fn made(&self) -> Vec<(Name, u32)> {
        let layout = &self.plan().layout;
        let counts = &self.state.counters[self.plan().counters.made.clone()];
        let mut made: Vec<(Name, u32)> = layout
            .in_order
            .iter()
            .filter_map(|&kind| Some((layout.element(kind)?.name, counts[usize::from(kind)])))
            .collect();
        for &(name, earlier) in self.series.iter().flat_map(|series| &series.made) {
            match made.iter_mut().find(|(other, _)| *other == name) {
                Some((_, count)) => *count = count.saturating_add(earlier),
                None => made.push((name, earlier)),
            }
        }
        made
    }

    pub(in crate::match3) fn lost_to(&self) -> Option<Name> {
        let kind = self.state.lost_to.filter(|_| self.state.outcome == Outcome::Lost)?;
        Some(self.plan().layout.element(kind)?.name)
    }

    /// Replaces the game with a position, and first compiles the level again if that has anything new in it.
    pub(in crate::match3) fn set_position(
        &mut self,
        tiles: &Grid<Tile>,
        large: &[Large],
        liquid: u8,
        moved: &[Cell],
    ) {
        let plan = self.plan();
        let items = tiles.iter().flat_map(|(_, tile)| tile.items()).map(|(_, item)| item);
        let items = items.chain(large.iter().map(|large| large.item));
        let items: Vec<Item> = items.filter(|&item| plan.level.thing_flaw(item.into()).is_none()).collect();
        let has_room = items.iter().all(|&item| plan.layout.has_room_for(&plan.level, item));
        if !plan.has_carpet || !has_room || plan.level.liquid != liquid {
            let mut plan =
                Plan::new(plan.simd(), &Level { liquid, ..plan.level.clone() }, &items, Boosters::With);
            plan.has_carpet = true;
            self.compiled = compile(plan, self.state.clock);
            self.state = self.compiled.1.clone();
        }
        let (plan, painted) = &*self.compiled;
        let state = &mut self.state;
        state.copy_from(painted);
        state.board = board_from_tiles(plan.simd(), &plan.level, &plan.layout, tiles, large).0;
        state.board.liquid = liquid;
        state.board.moved =
            CellSet::of(plan.simd(), moved.iter().copied().filter(|&cell| plan.level.has_cell(cell)));
        plan.simd().vectorize(
            #[inline(always)]
            || state.legal = LegalMoves::find(plan, &state.board),
        );
    }

    pub(in crate::match3) fn single_wave(
        &mut self,
        player_move: Option<&Move>,
        draws: &mut Draws,
    ) -> Vec<Frame> {
        let player_move = player_move.filter(|it| it.cells().iter().all(|&cell| self.board().has_cell(cell)));
        self.record_step(draws, |turn, plan| turn.single_wave(plan, player_move))
    }

    pub(in crate::match3) fn single_conveyor_step(&mut self) -> Vec<Frame> {
        self.record_step(&mut Draws::default(), |turn, plan| turn.move_conveyors(plan))
    }

    pub(in crate::match3) fn single_timer(
        &mut self,
        element: Name,
        is_reset: bool,
        draws: &mut Draws,
    ) -> Vec<Frame> {
        let plan = self.plan();
        let is_named = |kind| plan.layout.element(kind).is_some_and(|it| it.name == element);
        let timer = plan.behavior.timers.iter().position(|timer| each_kind(timer.things.kinds).any(is_named));
        let Some(index) = timer else { return Vec::new() };
        self.record_step(draws, |turn, plan| turn.single_timer(plan, index, is_reset))
    }

    /// Returns the frames of one step, whose results of chance come from `draws`.
    fn record_step(
        &mut self,
        draws: &mut Draws,
        step: impl FnOnce(&mut Turn<'_, S, Recorder<S>>, &Plan<S>),
    ) -> Vec<Frame> {
        let mut recorder = Recorder::new(None);
        recorder.draws = Some(std::mem::take(draws));
        let (mut turn, compiled) = self.turn(&mut recorder);
        step(&mut turn, &compiled.0);
        *draws = recorder.draws.unwrap_or_default();
        recorder.frames
    }

    pub(in crate::match3) fn single_fall(&mut self) -> Fall {
        let mut tracer = FallTracer::new(self.plan(), &self.state);
        self.state.settle(&self.compiled.0, &mut self.queues, false, &mut tracer);
        tracer.fall
    }

    /// Replaces all that a player cannot see: drops the limit, the scripted queues and the later boards, and reseeds the random
    /// streams.
    pub(in crate::match3) fn hide_secret_state(&mut self, seed: u64) {
        self.state.streams = RandomStreams::new(seed);
        self.state.clock = Clock { limit: None, deadline: i64::MAX, ..self.state.clock };
        self.queues = SpawnQueues::new(seed, false);
        self.series = None;
    }
}
