//! Explains what a cell's route and the liquid mean for the thing in it.

use cluefall_core::match3::{Action, Event, Thing};

use super::{CellExplainer, MAX_LOOKBACK, Reason};
use crate::match3::labels::{counted, title};

impl CellExplainer<'_> {
    /// Says what a walker in the cell does next.
    pub(super) fn explain_walker(&mut self) {
        let tiles = &self.frames[self.index].position.tiles;
        let tile = tiles[self.cell];
        if !self.level.element_of(tile.thing).is_some_and(|element| element.walks) {
            return;
        }
        let onward =
            self.level.routes.iter().find_map(|route| {
                route.iter().position(|&cell| cell == self.cell).map(|place| &route[place..])
            });
        let state = match onward {
            None => "is on no route, so it stands still".into(),
            Some(_) if tile.over.is_some() => "stands still while it is covered".into(),
            Some(&[_, next, ..]) if tiles[next].thing == Thing::Empty && tiles[next].over.is_none() => {
                format!("can walk on to {next}")
            }
            Some(&[_, next, ..]) => format!("waits until a wave leaves {next} empty and uncovered"),
            Some(_) => "is home, so the next wave delivers it".into(),
        };
        let path = onward.unwrap_or_default().to_vec();
        let steps = path.len().saturating_sub(1) as u32;
        let left =
            if steps > 0 { format!(" Its home is {} away.", counted(steps, "step")) } else { String::new() };
        let text = format!("This {} {state}.{left}", title(self.level, tile.thing));
        self.reasons.push(Reason { path, ..Reason::new(text, self.index) });
    }

    /// Says that the cell is under the liquid, and what last changed its height.
    pub(super) fn explain_liquid(&mut self) {
        let level = self.level;
        let rows = self.frames[self.index].position.liquid;
        if !level.has_cell(self.cell) || !level.is_submerged(self.cell, rows) {
            return;
        }
        let mut text = format!(
            "{} is under the liquid, which fills {}, so things rise here.",
            self.cell,
            counted(rows, "row")
        );
        let mut earlier = (self.index.saturating_sub(MAX_LOOKBACK)..=self.index).rev();
        let change = earlier.find_map(|at| {
            let frame = &self.frames[at];
            let event = frame.events.iter().rfind(|event| matches!(event, Event::LiquidRaised { .. }))?;
            Some((at, Action::of(level, frame, *event)?))
        });
        if let Some((_, action)) = &change {
            text += &format!(" Most recently, {} {}.", action.subject(level), action.in_past_words(level));
        }
        self.add_reason(text, change.map_or(self.index, |(at, _)| at));
    }
}
