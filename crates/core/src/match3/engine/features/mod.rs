//! Computes the [`BoardFeatures`] that bots compare, for the board as it is or after a move.

mod cascade;
mod danger;
mod efforts;
mod plain_swaps;

use fearless_simd::Simd;
use fearless_simd_macros::simd;
pub(super) use plain_swaps::PlainSwaps;

use super::layout::each_kind;
use super::legal::LegalMoves;
use super::observer::{NoObserver, shared};
use super::opening::Opening;
use super::plan::Plan;
use super::spawn::SpawnQueues;
use super::state::State;
use crate::Random;
use crate::match3::{BoardFeatures, Input, Move, Role};

impl<S: Simd> State<S> {
    /// Plays a move's first wave on `after`, and fills in the features. With `cascade`, it plays the known cascade too.
    /// Returns false, and does nothing, if the move is illegal.
    #[simd]
    pub(super) fn features_after(
        &self,
        plan: &Plan<S>,
        player_move: &Move,
        after: &mut Self,
        cascade: Option<&mut SpawnQueues>,
        features: &mut BoardFeatures,
    ) -> bool {
        after.copy_from(self);
        // Use fixed streams, so that a bot cannot learn what chance holds in the real game.
        after.streams.flights = Random::new(0);
        after.streams.effects = Random::new(0);
        let Some(opening) = after.opening(plan, player_move) else {
            return after.features_after_booster(plan, player_move, features);
        };
        after.begin_turn(plan, opening);
        if plan.has_own_timers {
            after.count_down(plan);
        }
        after.wave(plan, &after.matches(plan, opening), opening, shared(&mut NoObserver));
        let mut falling = None;
        // The WebAssembly module has only the hint, which never asks for a cascade.
        if let Some(queues) = cascade.filter(|_| !cfg!(target_arch = "wasm32")) {
            falling = Some(after.falling(plan));
            after.play_known_cascade(plan, queues);
        }
        if plan.estimates.has_unusual_effects {
            after.play_what_is_certain(plan);
        }
        after.fill_features(plan, true, features);
        if let Some(falling) = falling {
            features.falling = falling;
            features.at_rest = Some(after.features_at_rest(plan));
        }
        true
    }

    /// As [`State::features_after`] on this copy, for a move that is a booster or else illegal.
    #[simd]
    fn features_after_booster(
        &mut self,
        plan: &Plan<S>,
        player_move: &Move,
        features: &mut BoardFeatures,
    ) -> bool {
        let Move::Booster(name, aim) = *player_move else { return false };
        let Some(booster) = self.usable_booster(plan, name, aim) else { return false };
        self.streams.arrange = Random::new(0);
        let opening = self.begin_booster(plan, booster, aim, shared(&mut NoObserver));
        self.wave_if_needed(plan, opening, shared(&mut NoObserver));
        self.fill_features(plan, false, features);
        true
    }

    /// Plays what follows a first wave whatever falls: a second wave that it has set up, and healing.
    #[simd]
    fn play_what_is_certain(&mut self, plan: &Plan<S>) {
        if plan.estimates.has_second_wave {
            self.wave_if_needed(plan, Opening::Nothing, shared(&mut NoObserver));
        }
        self.clock.spent += i64::from(self.waves) * plan.wave_cost;
        for &timer in &plan.estimates.healing {
            self.run_out(plan, timer, shared(&mut NoObserver));
            std::mem::swap(&mut self.waiting.firing, &mut self.waiting.later);
            self.apply_later_effects(plan, shared(&mut NoObserver));
        }
    }

    pub(super) fn features(&self, plan: &Plan<S>, features: &mut BoardFeatures) {
        self.fill_features(plan, false, features);
    }

    /// Fills in the features. `is_mid_turn` says that the timers have yet to run out.
    #[simd]
    fn fill_features(&self, plan: &Plan<S>, is_mid_turn: bool, features: &mut BoardFeatures) {
        let layout = &plan.layout;
        let board = &self.board;
        features.efforts.resize(plan.goals.len(), 0.0);
        for (goal, effort) in features.efforts.iter_mut().enumerate() {
            *effort = self.effort(plan, goal, is_mid_turn);
        }
        features.pieces = self.totals.pieces;
        features.layers = self.totals.layers;
        features.falling = self.falling(plan);
        features.has_only_cleared = false;
        features.at_rest = None;

        features.specials.resize(plan.estimates.features.specials.len(), 0);
        let mut specials = plan.none();
        let mut special_count = 0;
        for (count, kind) in features.specials.iter_mut().zip(each_kind(layout.with_role(Role::Special))) {
            let cells = board.planes[usize::from(kind)];
            specials |= cells;
            *count = cells.len();
            special_count += *count;
        }
        features.combinations = 0;
        if special_count > 1 {
            let swaps = LegalMoves::swappable(plan, board);
            features.combinations = match plan.input {
                Input::Swap => {
                    (specials & ((swaps.right & specials.left()) | (swaps.down & specials.up()))).len()
                }
                Input::Collapse | Input::Link => {
                    plan.adjacency.within(specials - board.covered(layout)).shown_cells().len()
                }
            };
        }

        features.is_lost = self.lost_to.is_some();
        features.prizes = 0.0;
        features.threats = 0;
        features.danger = 0.0;
        features.moves_gained = 0.0;
        if plan.estimates.has_unusual_effects {
            self.add_unusual_features(plan, is_mid_turn, features);
        }
    }

    /// How many things are about to fall.
    #[inline(always)]
    fn falling(&self, plan: &Plan<S>) -> u32 {
        let loose = self.board.pieces.present - self.board.cells(plan.layout.held);
        plan.gravity(&self.board).falling(loose, self.vacant(plan)).len()
    }

    #[simd]
    fn add_unusual_features(&self, plan: &Plan<S>, is_mid_turn: bool, features: &mut BoardFeatures) {
        for prize in &plan.estimates.prizes {
            let (count, layers) = self.count_and_layers(plan, prize.things);
            features.prizes += prize.strength * (count - layers / prize.most_layers);
        }
        if plan.estimates.changes_moves {
            // The opening cascade is free, which adds the same to every board of a game.
            let cost = self.totals.moves as i64 * plan.move_cost + self.totals.waves as i64 * plan.wave_cost;
            features.moves_gained = (cost - self.clock.spent) as f32 / plan.move_cost as f32;
        }
        self.add_danger(plan, is_mid_turn, features);
    }
}
