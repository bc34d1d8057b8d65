//! What spawners give: scripts, drops and random pieces.

use std::cmp::Reverse;

use cluefall_core::match3::{Event, Frame, Goal, ItemColor, Slot, SpawnerDrop, Thing};
use cluefall_core::{Area, Cell};

use super::state::Naive;

impl Naive {
    /// Fills the empty spawners, and returns them.
    pub(crate) fn spawn(&mut self, frame: Option<&Frame>) -> Vec<Cell> {
        let level = &*self.level.clone();
        let board = &self.board;
        let is_blocked = |&cell: &Cell| !board.is_open(cell) && !board.can(cell, |element| element.falls);
        let is_spawner = |cell| {
            self.routes.spawners.contains(&cell)
                || (level.rules.refill_under_blockers && self.routes.feeders[cell].iter().any(is_blocked))
        };
        let mut spawners = Vec::from_iter(board.select(|cell| board.is_open(cell) && is_spawner(cell)));
        let goes_last = |cell| {
            (self.scripts.contains_key(&cell) && self.routes.spawners.contains(&cell))
                || !self.drops_at(cell).is_empty()
                || level.regions.iter().any(|region| region.cells.contains(&cell))
        };
        spawners.sort_by_key(|&cell| (goes_last(cell), cell.x, Reverse(cell.y)));
        for &cell in &spawners {
            let script = self.scripts.get_mut(&cell).filter(|_| self.routes.spawners.contains(&cell));
            let scripted = script.and_then(|script| script.pop_front());
            let things = match frame {
                Some(frame) => self.check_spawn(cell, scripted, frame),
                None => self.brought_by(cell, scripted.unwrap_or(Thing::Random)),
            };
            things.into_iter().for_each(|thing| self.board.put(level, Area::new(cell, cell), thing));
            self.board.change((cell, Slot::Middle), |thing| thing.has_moved = true);
        }
        spawners
    }

    /// What enters at a spawner for one entry of its queue.
    fn brought_by(&self, cell: Cell, queued: Thing) -> Vec<Thing> {
        match self.level.element_of(queued).map_or(Slot::Middle, |element| element.slot) {
            Slot::Middle => vec![queued],
            Slot::Under if self.board.get(cell, Slot::Under).is_some() => vec![Thing::Random],
            Slot::Over | Slot::Under => vec![Thing::Random, queued],
        }
    }

    fn drops_at(&self, cell: Cell) -> Vec<usize> {
        let drops = &self.level.drops;
        (0..drops.len())
            .filter(|&index| drops[index].at.contains(&cell) && self.routes.spawners.contains(&cell))
            .collect()
    }

    fn is_capped(&self, drop: &SpawnerDrop) -> bool {
        let Some(cap) = drop.cap else { return false };
        let things = self.board.things().filter(|(_, thing)| {
            thing.element.is_called(drop.thing.element().unwrap())
                && !matches!(drop.thing, Thing::Piece(color) if thing.one_color() != Some(color))
        });
        things.count() as u32 >= cap
    }

    fn is_owed(&self, index: usize) -> bool {
        let drop = &self.level.drops[index];
        let is_needed = |goal: &Goal| match *goal {
            Goal::Deliver(name, _) => {
                self.is_called(drop.thing.element().unwrap(), name) && self.board.count(name) == 0
            }
            _ => false,
        };
        drop.every.is_some_and(|every| self.totals.moves >= self.dropped_on[index] + u64::from(every))
            || self.unmet_goals().iter().any(is_needed)
    }

    /// Returns what the frame spawns at a cell, having checked that the rules permit it.
    fn check_spawn(&mut self, cell: Cell, scripted: Option<Thing>, frame: &Frame) -> Vec<Thing> {
        let entered = frame.events.iter().filter_map(|event| match *event {
            Event::Spawned { cell: at, thing } if at == cell => Some(thing),
            Event::Layered { cell: at, item, .. } if at == cell => Some(item.into()),
            _ => None,
        });
        let things: Vec<Thing> = entered.collect();
        let has_others = self.level.colors_at(cell).iter().any(|(color, _)| Some(color) != self.kept_out);
        let kept_out = self.kept_out.filter(|_| has_others);
        self.count_mechanic_if(kept_out.is_some(), "a colour is kept out");
        let may_spawn = |(given, &thing): (Thing, &Thing)| {
            let is_drawn = self.level.complete(given).item().is_some_and(|it| it.color == ItemColor::Random);
            self.may_become(cell, given, thing) && !(is_drawn && thing.color() == kept_out)
        };
        let comes_of = |queued| {
            let brought = self.brought_by(cell, queued);
            brought.len() == things.len() && brought.into_iter().zip(&things).all(may_spawn)
        };
        if let Some(scripted) = scripted {
            assert!(comes_of(scripted), "{cell} spawns {things:?} for {scripted}");
            self.count_mechanic("script");
            return things;
        }
        let drops = &self.level.clone().drops;
        let here = self.drops_at(cell);
        let open: Vec<usize> = here.iter().copied().filter(|&index| !self.is_capped(&drops[index])).collect();
        let owed = open.iter().copied().find(|&index| self.is_owed(index));
        let drawn =
            open.iter().copied().find(|&index| drops[index].chance > 0.0 && comes_of(drops[index].thing));
        let is_certain = open == here && open.iter().map(|&index| drops[index].chance).sum::<f64>() >= 1.0;
        match owed {
            Some(index) => {
                assert!(comes_of(drops[index].thing), "{cell} spawns {things:?}, and owes drop {index}")
            }
            None => assert!(
                drawn.is_some() || !is_certain && comes_of(Thing::Random),
                "{cell} may not spawn {things:?} on\n{}",
                self.board.text()
            ),
        }
        if let Some(index) = owed.or(drawn) {
            self.dropped_on[index] = self.totals.moves;
        }
        if let Some(index) = owed {
            self.count_mechanic(if drops[index].every.is_some() {
                "regular drop"
            } else {
                "owed ingredient"
            });
        }
        self.count_mechanic_if(owed.is_none() && drawn.is_some(), "drop");
        self.count_mechanic_if(open != here, "cap");
        self.count_mechanic_if(things.len() > 1, "a layer spawns");
        things
    }
}
