//! Follows a hit back through blasts, matches and falls, to the move that began it.

use cluefall_core::Cell;
use cluefall_core::match3::{Action, Cause, Event, Frame, Group, Input, Phase, Slot, Thing};

use super::{CellExplainer, MAX_LOOKBACK, Reason};
use crate::match3::labels::{self, list};
use crate::match3::play::played_cells;

/// How many waves an explanation goes back before it stops.
const MAX_WAVES: usize = 8;

/// Something that a wave did to a cell.
struct Hit {
    /// The start of its sentence: "The red piece is removed".
    outcome: String,
    cell: Cell,
    cause: Cause,
    frame: usize,
}

impl CellExplainer<'_> {
    pub(super) fn explain_chain(&mut self, outcome: String, cell: Cell, cause: Cause, frame: usize) {
        let mut filled = self.explain_hit(Hit { outcome, cell, cause, frame });
        let nearest = self.reasons.len();
        for waves in 1.. {
            let Some((cell, at)) = filled else { break };
            if waves == MAX_WAVES {
                let text = format!("That is wave {}. Go there and ask again for more.", self.frames[at].wave);
                self.add_reason(text, at);
                break;
            }
            filled = self.explain_opened_gap(cell, at - 1).and_then(|hit| self.explain_hit(hit));
        }
        self.reasons[nearest..].iter_mut().for_each(|reason| reason.is_earlier = true);
    }

    /// Explains a hit, blast by blast, back to a match or the player's move. If a fall formed the match,
    /// returns a cell that the fall filled and the match's frame.
    fn explain_hit(&mut self, hit: Hit) -> Option<(Cell, usize)> {
        let Hit { outcome, cell: mut effect, mut cause, frame: at } = hit;
        let frame = &self.frames[at];
        let mut text = Some(format!("{outcome} by {}", labels::cause(self.level, frame, cause)));
        while let Cause::Blast(index) | Cause::BlastSplash(index) = cause {
            let blast = &frame.blasts[index];
            let trigger = labels::cause(self.level, frame, blast.cause);
            let text = match text.take() {
                Some(text) if blast.cause == Cause::Booster => format!("{text}, which the player used."),
                Some(text) => format!("{text}, which {trigger} set off."),
                None if blast.cause == Cause::Booster => {
                    format!("Before that, the player used {}.", labels::blast(self.level, blast))
                }
                None if matches!(blast.cause, Cause::Timer | Cause::Delivery) => {
                    format!("Before that, {} was set off by {trigger}.", labels::blast(self.level, blast))
                }
                None => format!("Before that, {trigger} set off {}.", labels::blast(self.level, blast)),
            };
            let cells = blast.cells.clone();
            let path = vec![blast.actor.cell, effect];
            self.reasons.push(Reason { cells, path, ..Reason::new(text, at.saturating_sub(1)) });
            effect = blast.actor.cell;
            cause = blast.cause;
        }
        if let Some(text) = text {
            self.reasons.push(Reason { cells: vec![effect], ..Reason::new(text + ".", at) });
        }
        if cause == Cause::Move && self.level.rules.input != Input::Swap {
            self.explain_touching(at);
        }
        let (Cause::Group(index) | Cause::GroupSplash(index)) = cause else { return None };
        self.explain_match(&frame.groups[index], effect, at)
    }

    /// Explains why one tap played several specials, in the `Clear` frame at `at`.
    fn explain_touching(&mut self, at: usize) {
        let frame = &self.frames[at];
        let cells = played_cells(frame);
        if cells.len() < 2 {
            return;
        }
        let mut text = format!("The specials at {} touch, so one tap plays them together.", list(&cells));
        if let Some(pair) =
            frame.blasts.iter().find_map(|blast| Some([blast.actor.item, blast.actor.partner?]))
        {
            let [first, second] = pair.map(|item| labels::title(self.level, item));
            text += &format!(" The {first} and the {second} combine.");
        }
        self.reasons.push(Reason { cells, ..Reason::new(text, at.saturating_sub(1)) });
    }

    fn explain_match(&mut self, group: &Group, effect: Cell, at: usize) -> Option<(Cell, usize)> {
        let found = (0..at).rfind(|&at| self.frames[at].phase == Phase::Match)?;
        let moved = &self.frames[found].position.moved;
        let arrivals: Vec<Cell> = group.cells.iter().copied().filter(|cell| moved.contains(cell)).collect();
        let before = &self.frames[found.saturating_sub(1)];
        let how = match (before.phase, labels::swapped(before)) {
            (Phase::Swap, Some(cells)) if let Some(name) = before.booster => {
                format!("the player swapped {cells} with {}", labels::booster(self.level, name))
            }
            (Phase::Swap, Some(cells)) => format!("the player swapped {cells}"),
            (Phase::Fall, _) if !arrivals.is_empty() => format!("the fall filled {}", list(&arrivals)),
            (Phase::Conveyor, _) => format!("the conveyor carried pieces to {}", list(&arrivals)),
            (Phase::Effect, _) if let Some(action) = self.action_on(found - 1, &group.cells) => action,
            (Phase::Hazard, _) => "the hazard struck".into(),
            (Phase::Deal | Phase::Board | Phase::Match, _) => "the board was dealt".into(),
            _ => "the wave before left its pieces in place".into(),
        };
        let kind = labels::group_kind(self.level, &self.frames[found], group);
        let count = group.cells.len();
        // Under the other inputs, the move's last cell is the one that counts as moved.
        let end = list(moved);
        let text = match self.level.rules.input {
            Input::Swap => format!("That {kind} match formed when {how}."),
            Input::Collapse => format!("The player tapped {end}, in that group of {count} {kind}."),
            Input::Link if group.is_loop => {
                format!("The player closed that loop at {end}, so it takes all {count} {kind} on the board.")
            }
            Input::Link => {
                format!("The player drew that path through {count} {kind}, and ended it at {end}.")
            }
        };
        let splash = group.cells.iter().find(|cell| cell.direction_to(effect).is_some());
        let path =
            splash.filter(|_| !group.cells.contains(&effect)).map_or(vec![], |&from| vec![from, effect]);
        self.reasons.push(Reason { cells: group.cells.clone(), path, ..Reason::new(text, found) });
        arrivals.last().filter(|_| before.phase == Phase::Fall).map(|&cell| (cell, found))
    }

    /// What an effect did to any of `cells` in a frame: "the mole at c4 moved to c5".
    fn action_on(&self, at: usize, cells: &[Cell]) -> Option<String> {
        let touches =
            |action: &Action| action.cells.iter().chain([&action.from]).any(|cell| cells.contains(cell));
        let mut actions =
            Action::all_in(self.level, &self.frames[at]).into_iter().filter(|it| !it.cells.is_empty());
        actions
            .rfind(touches)
            .map(|it| format!("{} {}", it.subject(self.level), it.in_past_words(self.level)))
    }

    /// Traces the gap that a fall filled back in time, to the hit that opened it.
    fn explain_opened_gap(&mut self, mut gap: Cell, last_tick: usize) -> Option<Hit> {
        for at in (last_tick.saturating_sub(MAX_LOOKBACK)..=last_tick).rev() {
            let frame = &self.frames[at];
            if matches!(frame.phase, Phase::Fall | Phase::Walk) {
                gap = end_of_moving_chain(frame, gap);
                continue;
            }
            let is_after_wave = self.frames[at.saturating_sub(1)].phase == Phase::Clear;
            let was_empty = self.frames[at.saturating_sub(1)].position.tiles[gap].thing == Thing::Empty;
            if frame.phase == Phase::Effect && is_after_wave && was_empty {
                continue;
            }
            if matches!(frame.phase, Phase::Effect | Phase::Conveyor) {
                let other = if frame.phase == Phase::Effect {
                    "an effect changed the board"
                } else {
                    "the conveyors moved"
                };
                let text = format!(
                    "Room for that fall opened when {}.",
                    self.action_on(at, &[gap]).unwrap_or(other.into())
                );
                self.reasons.push(Reason { cells: vec![gap], ..Reason::new(text, at) });
                return None;
            }
            let opening = format!("Room for that fall opened in wave {}: the", frame.wave);
            let large = &self.frames[at.saturating_sub(1)].position.large;
            let shares_large = |cell| large.iter().any(|it| it.area.contains(gap) && it.area.contains(cell));
            for &event in &frame.events {
                let (outcome, cause) = match event {
                    Event::Removed { cell, thing, cause, .. } if cell == gap => (
                        format!("{opening} {} at {gap} was removed", self.level.describe(thing)),
                        Some(cause),
                    ),
                    Event::Damaged { cell, slot, before, after: None, cause }
                        if slot != Slot::Under && (cell == gap || shares_large(cell)) =>
                    {
                        (
                            format!("{opening} {} at {gap} was broken", labels::title(self.level, before)),
                            Some(cause),
                        )
                    }
                    Event::Delivered { cell, item } if cell == gap => (
                        format!("{opening} {} at {gap} was delivered.", self.level.describe(item.into())),
                        None,
                    ),
                    Event::Struck { cell, .. } if cell == gap => {
                        (format!("Room for that fall opened when the hazard struck {gap}."), None)
                    }
                    _ => continue,
                };
                let Some(cause) = cause else {
                    self.reasons.push(Reason { cells: vec![gap], ..Reason::new(outcome, at) });
                    return None;
                };
                return Some(Hit { outcome, cell: gap, cause, frame: at });
            }
            let text = format!("{gap} was empty already, and wave {} let things reach it.", frame.wave);
            if frame.phase == Phase::Clear {
                self.reasons.push(Reason { cells: vec![gap], ..Reason::new(text, at) });
            }
            break;
        }
        None
    }
}

/// Follows the column of things that moved from `cell` in one tick, and returns the cell that the leading one
/// entered.
fn end_of_moving_chain(tick: &Frame, cell: Cell) -> Cell {
    let next = |&cell: &Cell| {
        tick.events.iter().find_map(|&event| match event {
            Event::Moved { from, to, .. } if from == cell => Some(to),
            _ => None,
        })
    };
    std::iter::successors(Some(cell), next).take(tick.events.len() + 1).last().unwrap_or(cell)
}
