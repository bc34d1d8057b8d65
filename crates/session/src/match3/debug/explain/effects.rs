//! Explains what elements' effects and timers do at a cell.

use cluefall_core::Cell;
use cluefall_core::match3::{Action, Event, Frame, Item, Level, Phase, Trigger};

use super::{CellExplainer, Reason};
use crate::match3::labels::{counted, title};

/// Whether `cell` is the given one, or another of the same large thing in this frame.
pub(super) fn is_same_thing(frame: &Frame, item: Item, given: Cell, cell: Cell) -> bool {
    let mut large = frame.position.large.iter().filter(|large| large.item.element == item.element);
    given == cell || large.any(|large| large.area.contains(given) && large.area.contains(cell))
}

/// Whether one thing acts, from its own cell.
fn has_cell(level: &Level, action: &Action) -> bool {
    action.booster.is_none() && !action.is_shared(level)
}

impl CellExplainer<'_> {
    /// Explains the actions of an `Effect` frame that change the cell or come from it, and what set off the first.
    pub(super) fn explain_actions(&mut self, at: usize) {
        let level = self.level;
        let found = &self.frames[at.saturating_sub(2)];
        let is_actor = |action: &Action| {
            has_cell(level, action) && is_same_thing(found, action.item, action.from, self.cell)
        };
        let mut actions = Action::all_in(level, &self.frames[at]);
        actions.retain(|action| action.cells.contains(&self.cell) || is_actor(action));
        for action in &actions {
            let subject = action.subject(level).replacen('t', "T", 1);
            let text = format!("{subject} {} {}.", action.in_past_words(level), action.occasion(level));
            let is_from_afar = action.cells.contains(&self.cell) && has_cell(level, action);
            let path = if is_from_afar { vec![action.from, self.cell] } else { Vec::new() };
            let cells = if action.cells.is_empty() { vec![action.from] } else { action.cells.clone() };
            self.reasons.push(Reason { cells, path, ..Reason::new(text, at) });
        }
        if let Some(action) =
            actions.first().filter(|action| action.trigger != Trigger::Timer && action.booster.is_none())
        {
            self.explain_trigger(action, at - 1);
        }
    }

    /// Explains the hit, in the `Clear` frame at `at`, that made a thing act.
    fn explain_trigger(&mut self, action: &Action, at: usize) {
        let is_actor = |item: Item, cell| {
            item.element == action.item.element
                && is_same_thing(&self.frames[at - 1], item, action.from, cell)
        };
        let hit = self.frames[at].events.iter().find_map(|event| match *event {
            Event::Removed { cell, thing, cause } if is_actor(thing.item()?, cell) => Some((cell, cause)),
            Event::Damaged { cell, before, cause, .. } if is_actor(before, cell) => Some((cell, cause)),
            _ => None,
        });
        if let Some((cell, cause)) = hit.filter(|_| self.frames[at].phase == Phase::Clear) {
            let outcome = format!("That {} was hit", title(self.level, action.item));
            self.explain_chain(outcome, cell, cause, at);
        }
    }

    /// Says how long each timer in the cell has left.
    pub(super) fn explain_timers(&mut self) {
        let position = &self.frames[self.index].position;
        let tile = position.tiles[self.cell];
        let is_hidden =
            tile.over.and_then(|cover| self.level.element(cover.element)).is_some_and(|it| !it.matches);
        for (_, item) in tile.items() {
            let mut large = position.large.iter();
            let whole = large.find(|it| it.item.element == item.element && it.area.contains(self.cell));
            let Some(moves) = whole.map_or(item, |large| large.item).timer else { continue };
            let state = match moves {
                _ if is_hidden && tile.over != Some(item) => format!("stands at {moves} while it is covered"),
                0 => "has run out, so it acts at the end of this turn".into(),
                _ => format!("runs out after {}", counted(moves, "more move")),
            };
            self.add_reason(format!("The timer of this {} {state}.", title(self.level, item)), self.index);
        }
    }
}
