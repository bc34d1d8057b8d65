//! The features after a plain swap, worked out on a few planes without playing its wave.
//!
//! A swap is plain if it matches only ordinary pieces, hits only things that lose a layer and do nothing else, and earns at most
//! ordinary specials. Most swaps are.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::Cell;
use crate::match3::engine::board::Colors;
use crate::match3::engine::cell_set::CellSet;
use crate::match3::engine::layout::PIECE_KIND;
use crate::match3::engine::matches::Matches;
use crate::match3::engine::plan::Plan;
use crate::match3::engine::runs::Runs;
use crate::match3::engine::state::State;
use crate::match3::{BoardFeatures, Goal, Hit, Input, Move, Role, Slot};

/// The legal swaps of one position, and what the plain ones have in common.
pub(in crate::match3::engine) struct PlainSwaps<S: Simd> {
    /// Whether any swap of the level can be plain.
    is_possible: bool,
    /// Whether all that a group can earn is a special that moves freely, and that no goal names.
    has_plain_rewards: bool,
    /// Each plain swap's two cells, and the runs that it makes. Entries beyond those that are listed mean nothing.
    swaps: Vec<(CellSet<S>, Runs<S>)>,
    colors: Colors<S>,
    /// The cells whose topmost cover, blocker or underlay a match hurts, and those where a splash does.
    hurt_by_match: CellSet<S>,
    hurt_by_splash: CellSet<S>,
    covered: CellSet<S>,
    /// The covers, and the uncovered blockers, that have one layer.
    thin_covers: CellSet<S>,
    thin_blockers: CellSet<S>,
    held_by_cover: CellSet<S>,
    held_in_middle: CellSet<S>,
    /// For each goal, the cells where a lost layer is one unit of its effort.
    goal_cells: Vec<CellSet<S>>,
}

impl<S: Simd> PlainSwaps<S> {
    pub(in crate::match3::engine) fn new(plan: &Plan<S>) -> Self {
        let none = plan.none();
        let has_simple_goals = plan.estimates.sources.iter().all(|sources| {
            sources.suppliers.is_empty() && sources.spillers.is_empty() && sources.growth.is_none()
        });
        let counts_pieces =
            Slot::ALL.iter().any(|&slot| plan.layout.slot(slot).hurt_by[Hit::Collected as usize] != 0);
        let has_simple_waves = !(plan.matches_by_class
            || plan.repeat_hits
            || plan.rewards.for_any_group
            || plan.estimates.has_unusual_effects
            || plan.layout.walking != 0
            || counts_pieces);
        let of_goals = plan.goals.iter().fold(0, |kinds, goal| kinds | goal.things.kinds);
        let ordinary = plan.layout.with_role(Role::Special) & !(plan.layout.held | of_goals);
        let mut prizes = plan.rewards.by_shape.iter().flat_map(|(.., prizes)| prizes);
        Self {
            has_plain_rewards: prizes.all(|prize| ordinary >> prize.placed.kind & 1 == 1),
            is_possible: plan.input == Input::Swap && has_simple_goals && has_simple_waves,
            colors: Colors::uniform(none),
            swaps: Vec::new(),
            hurt_by_match: none,
            hurt_by_splash: none,
            covered: none,
            thin_covers: none,
            thin_blockers: none,
            held_by_cover: none,
            held_in_middle: none,
            goal_cells: vec![none; plan.goals.len()],
        }
    }

    /// Replaces `moves` with the legal swaps and taps, the plain swaps first, and returns how many those are. Returns `None`,
    /// and does nothing, if the level has none.
    #[simd]
    pub(in crate::match3::engine) fn list(
        &mut self,
        plan: &Plan<S>,
        state: &State<S>,
        moves: &mut Vec<Move>,
    ) -> Option<usize> {
        if !self.is_possible {
            return None;
        }
        let layout = &plan.layout;
        let board = &state.board;
        let [over, middle, under] = Slot::ALL.map(|slot| layout.slot(slot));
        let blocker_kinds = layout.with_role(Role::Obstacle);
        let mut complex_kinds = plan.behavior.reacting | (middle.kinds & !blocker_kinds);
        let mut splashed_kinds = 0;
        for slot in [over, middle, under] {
            complex_kinds |= slot.large | slot.each_color | slot.hurt_by[Hit::OwnSplash as usize];
            splashed_kinds |= slot.hurt_by[Hit::Splash as usize] | slot.hurt_by[Hit::OwnSplash as usize];
        }
        let mut complex = board.cells(complex_kinds);
        for (goal, cells) in plan.goals.iter().zip(&mut self.goal_cells) {
            let things = board.selected(layout, goal.things);
            *cells = plan.none();
            match goal.goal {
                Goal::Clear(_) if goal.things.kinds >> PIECE_KIND == 0 => *cells = things,
                Goal::Treasures => *cells = board.buried & board.occupied(layout, Slot::Under),
                Goal::Clear(_) | Goal::Break(..) | Goal::Fire(..) => complex |= things,
                Goal::Deliver(..) => complex |= things | plan.gravity(board).downstream(things, plan.cells),
                Goal::Collect(..) | Goal::Score(_) | Goal::Cover(_) => {}
            }
        }
        let covered = board.covered(layout);
        let blockers = board.cells(blocker_kinds);
        let bare = !(covered | blockers);
        self.colors = board.matchable(layout);
        self.hurt_by_match = board.cells(over.hurt_by[Hit::Match as usize])
            | (board.cells(under.hurt_by[Hit::Match as usize]) & bare);
        self.hurt_by_splash = board.cells(over.hurt_by[Hit::Splash as usize])
            | (board.cells(middle.hurt_by[Hit::Splash as usize]) - covered)
            | (board.cells(under.hurt_by[Hit::Splash as usize]) & bare);
        self.covered = covered;
        self.thin_covers = covered - board.nonzero(over.spare);
        self.thin_blockers = blockers - covered - board.nonzero(middle.spare);
        self.held_by_cover = board.cells(layout.held & over.kinds);
        self.held_in_middle = board.cells(layout.held & middle.kinds);

        let unswapped = covered | board.cells(middle.kinds);
        let unmatched = complex | blockers | (complex & board.cells(splashed_kinds)).neighbors();
        let only_threes = CellSet::all_if(plan.simd(), !self.has_plain_rewards);
        let count = (state.legal.right.len() + state.legal.down.len()) as usize;
        moves.truncate(count);
        moves.resize_with(count, || Move::Tap(Cell::new(0, 0)));
        if self.swaps.len() < count {
            self.swaps.resize(count, (plan.none(), Runs::find(&self.colors, false)));
        }
        let mut plain = 0;
        // No branch here depends on a swap's result, so the processor works on several at once.
        for (index, (a, b)) in state.legal.swaps().enumerate() {
            let pair = plan.single(a) | plan.single(b);
            let mut colors = self.colors;
            for plane in &mut colors.value.0 {
                *plane = plane.exchanged(pair);
            }
            let runs = Runs::find(&colors, plan.squares);
            let complex =
                (pair & unswapped) | (runs.cells() & unmatched) | (runs.larger_groups() & only_threes);
            let place = std::hint::select_unpredictable(complex.is_empty(), plain, count - 1 + plain - index);
            self.swaps[place] = (pair, runs);
            moves[place] = Move::Swap(a, b);
            plain += usize::from(complex.is_empty());
        }
        moves.extend(state.legal.taps.bits().map(Move::Tap));
        Some(plain)
    }

    /// Fills in the features after the wave of the plain swap that was listed at `index`. Returns false if the wave
    /// must be played after all.
    #[simd]
    pub(in crate::match3::engine) fn fill_features(
        &self,
        plan: &Plan<S>,
        state: &State<S>,
        index: usize,
        now: &BoardFeatures,
        after: &mut BoardFeatures,
    ) -> bool {
        let (pair, runs) = self.swaps[index];
        let matched = runs.cells();
        let splashed = matched.neighbors() - matched;
        if !after.has_only_cleared {
            after.copy_from(now);
            after.has_only_cleared = true;
        }
        let mut earned = plan.none();
        if runs.larger_groups().any() {
            let Some(cells) = Self::add_rewards(plan, state, pair, runs, after) else { return false };
            earned = cells;
        }
        let hurt = (matched & self.hurt_by_match) | (splashed & self.hurt_by_splash);
        let removed = matched - self.covered;
        let pieces = u64::from(removed.len());
        let layers = u64::from(hurt.len());
        after.pieces = now.pieces + pieces;
        after.layers = now.layers + layers;
        let board = &state.board;
        let efforts = now.efforts.iter().zip(&mut after.efforts);
        for (index, ((goal, &cells), (now, effort))) in
            plan.goals.iter().zip(&self.goal_cells).zip(efforts).enumerate()
        {
            let progress = match goal.goal {
                Goal::Collect(color, _) => removed & self.colors.of(color).exchanged(pair),
                Goal::Cover(_) if !after.has_only_cleared => {
                    runs.joins().reached_from(matched & board.carpet) - board.carpet
                }
                Goal::Cover(_) => runs.threes_with(board.carpet).cells() - board.carpet,
                Goal::Score(_) => {
                    let score = &plan.level.rules.score;
                    let points = pieces * u64::from(score.piece) + layers * u64::from(score.layer);
                    let left = u64::from(state.remaining(plan, index)).saturating_sub(points);
                    *effort = left.div_ceil(score.piece.max(1).into()) as f32;
                    continue;
                }
                _ => hurt & cells,
            };
            *effort = (now - progress.len() as f32).max(0.0);
        }
        let uncovered = hurt & self.thin_covers;
        let present = (board.pieces.present - removed - (hurt & self.thin_blockers)) | earned;
        let loose = present - self.held_in_middle - (self.held_by_cover - uncovered);
        let vacant = plan.cells - present - (self.covered - uncovered);
        after.falling = plan.gravity(board).falling(loose, vacant).len();
        true
    }

    /// Counts what the larger groups earn, and returns its cells. Returns `None` if that brings specials together.
    #[simd]
    #[inline(never)]
    fn add_rewards(
        plan: &Plan<S>,
        state: &State<S>,
        pair: CellSet<S>,
        runs: Runs<S>,
        after: &mut BoardFeatures,
    ) -> Option<CellSet<S>> {
        after.has_only_cleared = false;
        let special_kinds = plan.layout.with_role(Role::Special);
        let matches = Matches { cells: runs.cells(), runs };
        let mut cells = plan.none();
        let mut seeds = runs.larger_groups();
        while let Some(seed) = seeds.top_right() {
            let group = matches.group_at(plan, &state.board, seed);
            seeds -= group.cells;
            if let Some(earned) = group.earned(plan, pair, true, state.unusable_for_rewards(plan)) {
                cells |= plan.single(earned.cell);
                after.specials[(special_kinds & ((1 << earned.placed.kind) - 1)).count_ones() as usize] += 1;
            }
        }
        (cells.neighbors() & (cells | state.board.cells(special_kinds))).is_empty().then_some(cells)
    }
}
