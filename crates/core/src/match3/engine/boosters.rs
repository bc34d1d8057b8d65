//! The first step of a turn in which the player uses a booster.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::behavior::BoosterPlan;
use super::layout::Selection;
use super::legal::LegalMoves;
use super::observer::{NoObserver, Observer, shared};
use super::opening::Opening;
use super::plan::Plan;
use super::state::State;
use super::zones::Source;
use crate::Cell;
use crate::match3::{Aim, BoosterUse, Move, Name, Outcome, Phase, Trigger};

impl<S: Simd> State<S> {
    /// The booster of this name, if it can be used there now.
    pub(super) fn usable_booster<'a>(
        &self,
        plan: &'a Plan<S>,
        name: Name,
        aim: Aim,
    ) -> Option<&'a BoosterPlan> {
        let booster = plan.behavior.boosters.iter().find(|booster| booster.name == name)?;
        let is_out_of_moves = self.outcome == Outcome::Lost && self.lost_to.is_none();
        let is_in_time = self.outcome == Outcome::Playing || (is_out_of_moves && booster.only_gives_moves);
        let fits = match (booster.used, aim) {
            (BoosterUse::OnCell, Aim::Cell(cell)) => plan.level.has_cell(cell),
            (BoosterUse::AsSwap, Aim::Swap(a, b)) => LegalMoves::swappable(plan, &self.board).has_swap(a, b),
            (BoosterUse::AsShuffle, Aim::None) => self.clone().shuffle(plan, shared(&mut NoObserver)),
            (BoosterUse::AnyTime, Aim::None) => true,
            (BoosterUse::AtStart, Aim::None) => self.totals.moves == 0,
            _ => false,
        };
        (is_in_time && fits).then_some(booster)
    }

    /// Adds each way to use a booster now, each swap once.
    pub(super) fn list_booster_moves(&self, plan: &Plan<S>, name: Name, moves: &mut Vec<Move>) {
        let mut aims = vec![Aim::None];
        aims.extend(plan.level.cells().map(Aim::Cell));
        aims.extend(LegalMoves::swappable(plan, &self.board).swaps().map(|(a, b)| Aim::Swap(a, b)));
        aims.retain(|&aim| self.usable_booster(plan, name, aim).is_some());
        moves.extend(aims.into_iter().map(|aim| Move::Booster(name, aim)));
    }

    /// Uses a usable booster, up to its first wave. Returns how that wave opens.
    #[simd]
    pub(super) fn begin_booster<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        booster: &BoosterPlan,
        aim: Aim,
        observer: &mut O,
    ) -> Opening {
        self.outcome = Outcome::Playing;
        self.totals.boosters += 1;
        observer.booster_used(booster.name);
        if let Aim::Swap(a, b) = aim {
            self.begin_turn(plan, Opening::Swap(a, b));
            observer.swapped(a, b);
            observer.frame(Phase::Swap, plan, self);
            return Opening::Nothing;
        }
        self.begin_turn(plan, Opening::Nothing);
        if booster.used == BoosterUse::AsShuffle {
            self.shuffle(plan, observer);
            observer.frame(Phase::Shuffle, plan, self);
            return Opening::Nothing;
        }
        let source = self.booster_source(plan, booster, aim);
        self.waiting.firing.push(source);
        let effects = &plan.behavior.lists[booster.effects];
        if !effects.hits.is_empty() {
            return Opening::Effects;
        }
        // Moves that the player asks for are no sign of a game that runs away.
        let given = self.clock.given;
        self.act_without_wave(plan, effects, observer);
        self.clock.given = given;
        Opening::Nothing
    }

    #[inline(always)]
    fn booster_source(&self, plan: &Plan<S>, booster: &BoosterPlan, aim: Aim) -> Source<S> {
        let aimed_at = if let Aim::Cell(cell) = aim { Some(cell) } else { None };
        let cell = aimed_at.or(plan.cells.top_left()).unwrap_or(Cell::new(0, 0));
        Source {
            cells: plan.single(cell),
            survivors: plan.none(),
            color: aimed_at.and_then(|cell| self.board.pieces.colors.at(cell)),
            on_carpet: aimed_at.is_some_and(|cell| self.board.carpet.contains(cell)),
            ..Source::of(plan, &self.board, Selection::NONE, cell, Trigger::Timer, booster.effects)
        }
    }
}
