//! The steps of a wave, and what its damage scores and counts for.

use cluefall_core::Area;
use cluefall_core::match3::{Effect, Frame, Goal, Hit, Input, Move, Phase, Reset, Slot};

use super::board::{Key, Object, Spot};
use super::groups::Group;
use super::hits::Hits;
use super::joined::Taken;
use super::state::{Naive, thousandths};
use super::zones::Source;

/// What starts a wave, besides the board itself.
pub(crate) enum Opening {
    Move(Move),
    /// Those of timers, or of a booster.
    Effects(Vec<Source>, Vec<Effect>),
}

impl Naive {
    pub(crate) fn has_wave(&self) -> bool {
        !self.deliveries().is_empty() || !self.exposed(Hit::NextWave).is_empty() || !self.matches().is_empty()
    }

    /// The groups that match by themselves.
    fn matches(&self) -> Vec<Group> {
        if self.level.rules.input == Input::Swap { self.matcher.groups(&self.board) } else { Vec::new() }
    }

    pub(crate) fn play_wave(&mut self, opening: Option<Opening>) {
        self.wave += 1;
        self.totals.waves += 1;
        if self.is_timed() && self.is_on_the_clock {
            self.time -= thousandths(self.level.costs.per_wave);
        }
        while self.is_next(Phase::Match) || self.is_next(Phase::Blast) {
            self.frames.pop_front();
        }
        let frame = self.next_frame(Phase::Clear);
        let chosen = if let Some(Opening::Move(chosen)) = &opening { Some(chosen) } else { None };
        let taken = chosen.and_then(|chosen| self.taken_by(chosen));
        let mut groups = self.matches();
        groups.extend(taken.iter().map(|taken| self.matcher.group_of(&self.board, taken)));
        let rewards = self.rewards(&groups, chosen.is_some(), taken.as_ref().map(|taken| taken.last));
        if let Some(taken) = &taken {
            let is_loop = !taken.ring.is_empty();
            assert_eq!(frame.groups.first().map(|group| group.is_loop), Some(is_loop));
            groups[0].cells.clone_from(&taken.cells);
            self.kept_out = groups[0].color().filter(|_| is_loop);
            self.count_taken(taken);
        }
        // Only cells of the board are looked at, so equal groups also show that no queued piece matched.
        assert_eq!(
            Vec::from_iter(frame.groups.iter().map(|group| (group.color, group.cells.clone()))),
            Vec::from_iter(groups.iter().map(|group| (group.color(), Vec::from_iter(group.cells.clone())))),
            "the groups of\n{}",
            self.board.text()
        );
        self.count_mechanic_if(groups.iter().any(|group| group.key == Key::Wild), "wild group");

        let mut hits = Hits::new(self.level.rules.repeat_hits, &frame.blasts);
        self.open_wave(&mut hits, &groups);
        match opening {
            Some(Opening::Move(chosen)) => match &taken {
                Some(taken) => self.enclose(&mut hits, taken),
                None => self.play_specials(&mut hits, &chosen),
            },
            Some(Opening::Effects(sources, effects)) => {
                sources.into_iter().for_each(|source| self.fire(&mut hits, source, &effects));
            }
            None => {}
        }
        self.chain(&mut hits);
        self.remove(&hits);
        for (reward, group) in rewards.into_iter().zip(&frame.groups) {
            let earned = group.earned.as_ref();
            assert_eq!(earned.map(|it| it.cell), reward.map(|it| it.0), "the reward of {:?}", group.cells);
            if let Some(((cell, item), earned)) = reward.zip(earned) {
                assert!(self.may_become(cell, item.into(), earned.thing), "{} for {item}", earned.thing);
                self.board.put(&self.level, Area::new(cell, cell), earned.thing);
                *self.made.entry(item.element).or_default() += 1;
            }
        }
        self.end_wave(&frame);
        self.later_effects(hits.later);
        self.walk();
    }

    fn count_taken(&mut self, taken: &Taken) {
        let input = self.level.rules.input;
        let is_on_wild = input == Input::Collapse && self.board.key(taken.last) == Some(Key::Wild);
        self.count_mechanic(&format!("{input:?}"));
        self.count_mechanic_if(is_on_wild, "a tap on a wild piece");
        if !taken.ring.is_empty() {
            self.count_mechanic(if matches!(taken.key, Key::Element(_)) {
                "loop of an element"
            } else {
                "loop"
            });
        }
    }

    fn end_wave(&mut self, frame: &Frame) {
        let has_treasure = self.collect_treasures();
        self.count_mechanic_if(has_treasure, "treasure");
        self.board.forget_moves();
        self.compare(frame);
    }

    fn remove(&mut self, hits: &Hits) {
        for (&spot, rest) in &hits.damage.hurt {
            self.apply_damage(spot, rest);
        }
        hits.damage.ways.iter().for_each(|way| self.count_mechanic(&format!("hurt by {way:?}")));
        for &cell in &hits.damage.delivered {
            let element = self.board.middle(cell).unwrap().element.clone();
            self.board.remove((cell, Slot::Middle));
            self.score += u64::from(self.level.rules.score.ingredient);
            self.credit(1, |goal| matches!(goal, Goal::Deliver(name, _) if element.is_called(name)));
            self.count_mechanic(if element.walks { "home" } else { "delivery" });
        }
        for &cell in &hits.carpeted {
            if !std::mem::replace(&mut self.board.ground[cell].carpet, true) {
                self.credit(1, |goal| matches!(goal, Goal::Cover(_)));
                self.count_mechanic("carpet");
            }
        }
    }

    fn apply_damage(&mut self, spot: Spot, rest: &Object) {
        let element = &rest.element;
        let scoring = self.level.rules.score;
        let pieces = u64::from(rest.layers == 0 && element.role.is_piece());
        let layers = u64::from(self.board.get(spot.0, spot.1).unwrap().layers - rest.layers) - pieces;
        self.totals.pieces += pieces;
        self.totals.layers += layers;
        self.score +=
            pieces * u64::from(scoring.piece) * u64::from(self.wave) + layers * u64::from(scoring.layer);
        self.hit_in_turn.extend(element.counts_as.iter().chain([&element.name]));
        self.count_mechanic_if(layers > 0, element.name.as_str());
        if rest.layers > 0 {
            let timer = if element.reset_by == Reset::OwnHit { element.every } else { rest.timer };
            return self.board.change(spot, |thing| *thing = Object { timer, ..rest.clone() });
        }
        let color = self.collected_color(rest);
        self.credit(1, |goal| match goal {
            Goal::Collect(wanted, _) => color == Some(wanted),
            Goal::Break(name, _) | Goal::Fire(name, _) => element.is_called(name),
            _ => false,
        });
        self.count_mechanic_if(rest.is_marked, "the mark is lost");
        self.board.remove(spot);
    }
}
