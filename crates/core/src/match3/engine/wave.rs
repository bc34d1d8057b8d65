//! One wave: groups, hits, damage and rewards, all decided on the board as the wave finds it.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::blasts::{Blasts, Hits};
use super::board::kind_number;
use super::cell_set::{CellSet, Numbers};
use super::matches::Matches;
use super::observer::Observer;
use super::plan::Plan;
use super::state::State;
use crate::match3::{Move, Obstacle, SpecialKind};

/// The specials that a wave's groups earn.
struct Prizes<S: Simd> {
    cells: CellSet<S>,
    kind: Numbers<S>,
    colored: CellSet<S>,
}

impl<S: Simd> State<S> {
    #[inline(always)]
    pub(super) fn deliverable(&self, plan: &Plan<S>) -> CellSet<S> {
        self.board.pieces.ingredients() & plan.gravity.exits
    }

    /// Resolves the board's `matches` and, in a turn's first wave, the move that was just made.
    #[inline(always)]
    pub(super) fn wave<O: Observer<S>>(
        &mut self,
        plan: &Plan<S>,
        matches: &Matches<S>,
        opening: Option<Move>,
        observer: &mut O,
    ) {
        self.waves += 1;
        self.totals.waves += 1;
        observer.wave_began(plan, self, matches);

        let matched = matches.cells();
        self.matched |= matched;
        let mut hits = Hits::of_matches(matched);
        let played = match opening {
            Some(Move::Swap(..)) => self.board.moved,
            Some(Move::Tap(cell)) => plan.single(cell),
            None => plan.none(),
        };
        if ((matched | played) & self.board.pieces.specials()).any() {
            hits = Blasts::new(self, hits, observer).resolve(plan, opening);
            if plan.has_fire_goal {
                for &kind in SpecialKind::ALL {
                    self.tally.fired[kind as usize] += (hits.fired & self.board.pieces.of_kind(kind)).len();
                }
            }
        }
        observer.wave_decided(plan, self, hits.played);

        let mut prizes = None;
        if !plan.level.rules.shapes.is_empty() && matches.notable().any() {
            prizes = Some(self.prizes(plan, matches));
        }
        if plan.has_carpet {
            let board = &mut self.board;
            board.carpet |= matches.groups_with(matched & board.carpet)
                | (hits.carpeting - board.blockers() - board.locked());
        }

        let (mut struck, mut removed) = (hits.cells, hits.cells & self.board.pieces.present);
        if plan.has_obstacles {
            struck |= hits.splashed(&self.board);
            removed = self.wear(plan, struck);
        }
        self.collect(plan, removed);

        let pieces = &mut self.board.pieces;
        let colors = pieces.value;
        pieces.remove(removed);
        if let Some(prizes) = &prizes {
            pieces.present |= prizes.cells;
            pieces.colored |= prizes.colored;
            pieces.kind.replace(prizes.cells, &prizes.kind);
            for (plane, &color) in pieces.value.0.iter_mut().zip(&colors.0) {
                *plane |= color & prizes.colored;
            }
        }
        self.board.moved = plan.none();
        observer.wave_ended(plan, self, struck);
    }

    #[simd]
    fn prizes(&mut self, plan: &Plan<S>, matches: &Matches<S>) -> Prizes<S> {
        let rules = &plan.level.rules;
        let mut prizes =
            Prizes { cells: plan.none(), kind: Numbers::zero(plan.simd()), colored: plan.none() };
        let mut notable = matches.notable();
        while let Some(seed) = notable.top_right() {
            let group = matches.groups_with(plan.single(seed));
            notable -= group;
            if let Some(award) = matches.within(group).award(rules, &self.board) {
                let cell = plan.single(award.cell);
                prizes.cells |= cell;
                prizes.kind.set(cell, kind_number(award.special));
                prizes.colored |=
                    cell & CellSet::all_if(plan.simd(), rules.colored_specials & award.special.takes_color());
                self.totals.count_made(SpecialKind::of(award.special));
            }
        }
        prizes
    }

    /// Takes a layer from each struck obstacle and delivers the ingredients. Returns the pieces that go.
    #[inline(always)]
    fn wear(&mut self, plan: &Plan<S>, struck: CellSet<S>) -> CellSet<S> {
        let delivered = self.deliverable(plan);
        let board = &mut self.board;
        let locks = struck & board.locked();
        let (eggs, fixed) = (struck & board.pieces.eggs(), struck & (board.fixed() - board.chests));
        let chests = struck & board.chests;
        let bare = struck - locks - eggs - fixed - chests;
        let jelly = bare & board.jelly.nonzero();
        let removed = (bare & board.pieces.present) - board.pieces.ingredients();

        board.locks.decrement(locks);
        board.jelly.decrement(jelly);
        board.layers.decrement(fixed);
        board.pieces.value.decrement(eggs);
        let broken = (fixed - board.layers.nonzero()) | (eggs - board.pieces.value.nonzero());
        if plan.has_break_goal {
            for blocker in [Obstacle::Egg, Obstacle::Crate, Obstacle::Stone, Obstacle::Vine] {
                self.tally.broken[blocker as usize] += (broken & board.with(blocker)).len();
            }
        }
        self.vine_was_hit |= (fixed & board.vines).any();
        board.crates -= broken;
        board.tinted -= broken;
        board.stones -= broken;
        board.vines -= broken;
        board.pieces.remove(broken | delivered);

        let mut layers = (locks | jelly | fixed | eggs).len();
        if chests.any() {
            for (&chest, left) in plan.chests.iter().zip(&mut board.chest_layers) {
                if (chest & chests).any() {
                    layers += 1;
                    *left -= 1;
                    if *left == 0 {
                        board.chests -= chest;
                        self.tally.broken[Obstacle::Chest as usize] += 1;
                    }
                }
            }
        }
        if (jelly & board.buried).any() {
            for &treasure in &plan.treasures {
                board.buried -=
                    treasure & CellSet::all_if(plan.simd(), (treasure & board.jelly.nonzero()).is_empty());
            }
        }

        let (score, deliveries) = (&plan.level.rules.score, delivered.len());
        self.tally.delivered += deliveries;
        self.totals.layers += u64::from(layers);
        let points =
            u64::from(layers) * u64::from(score.layer) + u64::from(deliveries) * u64::from(score.ingredient);
        self.score = self.score.saturating_add(points);
        removed
    }

    /// Credits the pieces and specials that a wave removes.
    #[inline(always)]
    fn collect(&mut self, plan: &Plan<S>, removed: CellSet<S>) {
        let count = u64::from(removed.len());
        self.totals.pieces += count;
        self.score = self
            .score
            .saturating_add(count * u64::from(plan.level.rules.score.piece) * u64::from(self.waves));
        for &color in &plan.collected {
            let collected = &mut self.tally.collected[color as usize];
            *collected = collected.saturating_add((removed & self.board.pieces.of_color(color)).len());
        }
    }
}
