//! Boosters.

use std::sync::Arc;

use cluefall_core::Cell;
use cluefall_core::match3::{Aim, BoosterUse, ColorSet, Effect, Element, Name, Outcome, Phase, Trigger};

use super::board::Object;
use super::state::Naive;
use super::wave::Opening;
use super::zones::Source;

impl Naive {
    /// Whether a booster may be used so. A shuffle also needs the real engine's search to succeed.
    pub(crate) fn may_boost(&self, name: Name, aim: Aim) -> bool {
        let Some(booster) = self.level.rules.booster(name) else { return false };
        let gives_moves = |effect: &Effect| matches!(effect, Effect::AddMoves { amount: 1.. });
        let goes_on = self.outcome == Outcome::Lost
            && self.lost_to.is_empty()
            && booster.used == BoosterUse::AnyTime
            && booster.effects.iter().all(gives_moves);
        let is_aimed = match (booster.used, aim) {
            (BoosterUse::OnCell, Aim::Cell(cell)) => self.board.has_cell(cell),
            (BoosterUse::AsSwap, Aim::Swap(a, b)) => self.can_swap(a, b),
            (BoosterUse::AsShuffle | BoosterUse::AnyTime, Aim::None) => true,
            (BoosterUse::AtStart, Aim::None) => self.totals.moves == 0,
            _ => false,
        };
        is_aimed && (self.outcome == Outcome::Playing || goes_on)
    }

    /// A booster as a thing that is not on the board. One with no cell has zones that need none.
    fn booster_source(&self, name: Name, aim: Aim) -> Source {
        let cell = if let Aim::Cell(cell) = aim { Some(cell) } else { None };
        let thing = Object {
            id: 0,
            element: Arc::new(Element::new(Name::new("booster"))),
            layers: 1,
            color: cell.and_then(|cell| self.board.middle(cell)?.one_color()).into(),
            timer: 0,
            area: None,
            has_moved: false,
            is_marked: false,
        };
        let source = Source::new(&self.board, cell.unwrap_or(Cell::new(0, 0)), &thing, Trigger::Timer);
        Source { booster: Some(name), is_on_carpet: source.is_on_carpet && cell.is_some(), ..source }
    }

    pub(crate) fn boost(&mut self, name: Name, aim: Aim) {
        let booster = self.level.rules.booster(name).unwrap().clone();
        self.totals.boosters += 1;
        self.count_mechanic(&format!("booster {:?}", booster.used));
        self.count_mechanic_if(self.outcome == Outcome::Lost, "extra moves after a loss");
        self.outcome = Outcome::Playing;
        let mut source = self.booster_source(name, aim);
        if let Aim::Swap(a, b) = aim {
            self.board.carry(&[(a, b), (b, a)]);
            let frame = self.next_frame(Phase::Swap);
            self.compare(&frame);
        } else if booster.used == BoosterUse::AsShuffle {
            self.shuffle();
        } else if booster.effects.iter().any(Effect::is_hit) {
            return self.cascade(Some(Opening::Effects(vec![source], booster.effects)));
        } else {
            self.take_color(&mut source, &booster.effects, &mut ColorSet::default());
            let given = self.given;
            self.later_effects(vec![(source, booster.effects)]);
            self.given = given;
        }
        self.fall();
        self.cascade(None);
    }
}
