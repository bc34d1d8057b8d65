//! Timers: how they count down, and what happens when they run out.

use cluefall_core::Cell;
use cluefall_core::match3::{ColorSet, Effect, Element, Reset, Slot, Trigger};

use super::board::{Object, Spot};
use super::state::Naive;
use super::wave::Opening;
use super::zones::{Source, share_a_timer};

impl Naive {
    fn is_running(&self, cell: Cell, thing: &Object) -> bool {
        thing.element.slot == Slot::Over
            || thing
                .area_at(cell)
                .cells()
                .all(|it| self.board.cover(it).is_none_or(|cover| cover.element.matches))
    }

    fn spots(&self, is_wanted: impl Fn(Cell, &Object) -> bool) -> Vec<Spot> {
        self.board
            .things()
            .filter(|&(cell, it)| is_wanted(cell, it))
            .map(|(cell, it)| it.spot(cell))
            .collect()
    }

    pub(crate) fn count_down(&mut self) {
        for spot in self.spots(|cell, thing| thing.element.has_own_timer() && self.is_running(cell, thing)) {
            self.board.change(spot, |thing| thing.timer = thing.timer.saturating_sub(1));
        }
    }

    pub(crate) fn run_timers(&mut self, board: usize) {
        let mut elements = self.in_play.clone();
        elements.retain(|element| !element.on_timer.is_empty());
        for (index, element) in elements.iter().enumerate() {
            if !self.goes_on(board) || elements[..index].iter().any(|it| share_a_timer(it, element)) {
                continue;
            }
            let is_reset = matches!(element.reset_by, Reset::HitOn(name) if self.hit_in_turn.contains(&name));
            let mut sources = if element.as_one {
                self.due_together(element, is_reset)
            } else {
                self.due(element, is_reset)
            };
            if sources.is_empty() {
                continue;
            }
            self.count_mechanic(&format!("a {} acts", element.name));
            let effects = &element.on_timer;
            if effects.iter().any(Effect::is_hit) {
                self.cascade(Some(Opening::Effects(sources, effects.clone())));
                continue;
            }
            let mut taken = ColorSet::default();
            sources.iter_mut().for_each(|source| self.take_color(source, effects, &mut taken));
            self.later_effects(sources.into_iter().map(|source| (source, effects.clone())).collect());
            self.fall();
            self.cascade(None);
        }
    }

    fn source_at(&self, (cell, slot): Spot) -> Source {
        Source::new(&self.board, cell, self.board.get(cell, slot).unwrap(), Trigger::Timer)
    }

    fn due(&mut self, element: &Element, is_reset: bool) -> Vec<Source> {
        let is_due = |cell, thing: &Object| is_reset || (thing.timer == 0 && self.is_running(cell, thing));
        let spots = self.spots(|cell, thing| thing.element.name == element.name && is_due(cell, thing));
        spots.iter().for_each(|&spot| self.board.change(spot, |thing| thing.timer = element.every));
        spots.into_iter().filter(|_| !is_reset).map(|spot| self.source_at(spot)).collect()
    }

    fn due_together(&mut self, element: &Element, is_reset: bool) -> Vec<Source> {
        let timer = self.shared_timers.entry(element.name).or_insert(element.every);
        *timer -= 1;
        let is_due = *timer == 0 && !is_reset;
        if is_due || is_reset {
            *timer = element.every;
        }
        let spots =
            self.spots(|cell, it| is_due && share_a_timer(&it.element, element) && self.is_running(cell, it));
        let together = |mut all: Source, one: Source| {
            all.others.push(one.thing);
            all.cells.extend(one.cells);
            all.is_on_carpet |= one.is_on_carpet;
            all
        };
        spots.into_iter().map(|spot| self.source_at(spot)).reduce(together).into_iter().collect()
    }
}
