//! Where flights land.

use std::cmp::Reverse;

use cluefall_core::Cell;
use cluefall_core::match3::{Blast, BlastKind, Effect, Element, Goal, Hit, Role, Slot, Trigger};

use super::board::{Cells, Key};
use super::hits::Hits;
use super::state::Naive;
use super::zones::Source;

impl Naive {
    /// Lands the flights that wait, and returns whether there were any.
    pub(crate) fn land_flights(&mut self, hits: &mut Hits) -> bool {
        let mut flights = std::mem::take(&mut hits.flights);
        flights.sort_by_key(|(source, _)| {
            let cell = *source.cells.first().unwrap();
            (source.second.is_none(), cell.x, Reverse(cell.y))
        });
        for (source, carries) in &flights {
            let allowed = self.targets(hits, source.is_on_carpet);
            if allowed.is_empty() {
                continue;
            }
            let landing =
                |blast: &Blast| if let BlastKind::Flight(target) = blast.kind { Some(target) } else { None };
            let target = hits.recorded.iter().find_map(landing).filter(|target| allowed.contains(target));
            let target = target.unwrap_or_else(|| {
                panic!("{:?} for a flight to one of {allowed:?}, on\n{}", hits.recorded, self.board.text())
            });
            let mut cells = Cells::from([target]);
            if let Some(second) = source.second.as_ref().filter(|_| *carries) {
                let mut carried = Source::new(&self.board, target, second, Trigger::Removed);
                self.take_color(&mut carried, &second.element.on_removed, &mut hits.taken);
                for effect in &second.element.on_removed {
                    if let Effect::Blast { area, count: 0, .. } = *effect {
                        cells.extend(self.blast_zone(&carried, area));
                    }
                }
            }
            self.recorded_cells(hits, source, usize::MAX, &cells, |kind| kind == BlastKind::Flight(target));
            self.blast(hits, source, &cells, false);
        }
        !flights.is_empty()
    }

    /// Whether an element's effects serve a goal.
    fn helps(&self, element: &Element, goal: Goal) -> bool {
        let Some(name) = goal.target() else { return false };
        let is_wanted = |element| goal.count().is_some() && self.is_called(element, name);
        let triggers = [Trigger::Hit, Trigger::Removed, Trigger::Delivered];
        triggers.into_iter().flat_map(|trigger| element.effects(trigger)).any(|effect| match *effect {
            Effect::Damage { target, .. } => {
                self.in_play.iter().any(|it| it.is_called(target) && it.is_called(name))
            }
            Effect::Credit { target, .. } => is_wanted(target),
            _ => effect.makes().into_iter().filter_map(|thing| thing.element()).any(is_wanted),
        })
    }

    fn serving(&self, goal: Goal, is_from_carpet: bool) -> Cells {
        let board = &self.board;
        let hurt_at = |cell| board.at(cell).filter(|thing| thing.element.is_hurt_by(Hit::Blast));
        let mut cells = match goal {
            Goal::Clear(name) | Goal::Break(name, _) => {
                board.select(|cell| hurt_at(cell).any(|thing| thing.element.is_called(name)))
            }
            Goal::Treasures => board.select(|cell| {
                board.get(cell, Slot::Under).is_some()
                    && self.treasures.iter().any(|area| area.contains(cell))
            }),
            Goal::Deliver(name, _) => {
                let is_in_the_way =
                    |&cell: &Cell| board.middle(cell).is_some_and(|it| !it.is(Role::Deliverable));
                let wanted = board.select(|cell| board.has_element(cell, name));
                let ahead = |&cell: &Cell| match board.middle(cell) {
                    Some(thing) if thing.element.walks => Vec::from_iter(self.next_on_route(cell)),
                    _ => self.routes.downstream(cell).collect(),
                };
                wanted.iter().flat_map(ahead).filter(is_in_the_way).collect()
            }
            Goal::Fire(name, _) => {
                board.select(|cell| board.uncovered(cell).is_some_and(|thing| thing.element.is_called(name)))
            }
            Goal::Cover(_) => {
                board.select(|cell| is_from_carpet && !board.ground[cell].carpet && board.is_bare(cell))
            }
            Goal::Collect(..) | Goal::Score(_) => Cells::new(),
        };
        cells.extend(board.select(|cell| hurt_at(cell).any(|thing| self.helps(&thing.element, goal))));
        cells
    }

    fn targets(&mut self, hits: &Hits, is_from_carpet: bool) -> Cells {
        let board = &self.board;
        let goals = self.unmet_goals();
        let is_wanted = |color| goals.iter().any(|goal| matches!(*goal, Goal::Collect(it, _) if it == color));
        let is_collected = |cell| {
            board.cover(cell).is_none()
                && matches!(board.key(cell), Some(Key::Color(color)) if is_wanted(color))
        };
        let has_obstacle =
            |cell| board.at(cell).any(|it| it.is(Role::Obstacle) && it.element.is_hurt_by(Hit::Blast));
        let has_piece = |cell| board.middle(cell).is_some_and(|thing| thing.element.role.is_piece());
        let tiers = [
            ("flight to a goal", goals.iter().flat_map(|&goal| self.serving(goal, is_from_carpet)).collect()),
            ("flight to a colour", board.select(is_collected)),
            ("flight to an obstacle", board.select(has_obstacle)),
            ("flight to a piece", board.select(has_piece)),
        ];
        let mut untouched = tiers.into_iter().map(|(name, cells)| (name, &cells - &hits.damage.reached));
        let (name, cells) =
            untouched.find(|tier| !tier.1.is_empty()).unwrap_or(("flight to nowhere", Cells::new()));
        self.count_mechanic(name);
        cells
    }
}
