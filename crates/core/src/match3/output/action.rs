//! What things do in an `Effect` frame, gathered from its events and put in words.

use crate::Cell;
use crate::match3::ruleset::sentence::{counted, with_article};
use crate::match3::{Actor, Effect, Event, Frame, Item, Level, Limit, Motion, Name, Phase, Trigger};
use crate::problem::cell_list;

/// What an effect does, apart from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Deed {
    Put(Item),
    Empty,
    Recolor,
    Heal(u8),
    Move,
    Credit(Item, u8),
    AddMoves(i8),
    RaiseLiquid(i8),
    Lose,
}

/// One thing's effect, with all the cells that it changes in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// Where the thing acts from. Things that share a timer act from the first of their cells.
    pub from: Cell,
    /// The cells that it changes, or moves to.
    pub cells: Vec<Cell>,
    /// The thing that acts.
    pub item: Item,
    /// What made it act.
    pub trigger: Trigger,
    /// The booster, if one acts and not a thing.
    pub booster: Option<Name>,
    deed: Deed,
}

impl Action {
    /// Returns the actions of a frame, in order.
    pub fn all_in(level: &Level, frame: &Frame) -> Vec<Self> {
        let mut actions: Vec<Action> = Vec::new();
        let mut last_move = None;
        for &event in &frame.events {
            // The second move of a pair only gives way to the first.
            if let Event::Moved { from, to, .. } = event {
                if last_move.take() == Some((to, from)) {
                    continue;
                }
                last_move = Some((from, to));
            }
            let Some(action) = Action::of(level, frame, event) else { continue };
            let is_same = |other: &&mut Action| {
                (other.from, other.item, other.deed) == (action.from, action.item, action.deed)
            };
            match actions.iter_mut().find(is_same).filter(|_| !action.cells.is_empty()) {
                Some(earlier) => earlier.cells.extend(action.cells),
                None => actions.push(action),
            }
        }
        actions
    }

    /// Returns the action that lost the level in the turn that `frames` end with, if one did. Finishing a board undoes a
    /// loss on it.
    pub fn losing(level: &Level, frames: &[Frame]) -> Option<Self> {
        let turn = frames
            .iter()
            .rev()
            .skip(1)
            .take_while(|frame| !matches!(frame.phase, Phase::Idle | Phase::Board));
        turn.flat_map(|frame| Self::all_in(level, frame)).find(|action| action.deed == Deed::Lose)
    }

    /// The action that one event reports.
    pub fn of(level: &Level, frame: &Frame, event: Event) -> Option<Self> {
        let by = |actor: Actor, deed, cell: Option<Cell>| Self {
            from: actor.cell,
            cells: Vec::from_iter(cell),
            item: actor.item,
            trigger: actor.trigger,
            booster: actor.booster,
            deed,
        };
        Some(match event {
            Event::Changed { cell, before, after, actor, .. } => by(actor, change(before, after), Some(cell)),
            Event::Credited { target, count, actor } => {
                by(actor, Deed::Credit(Item::new(target), count), None)
            }
            Event::MovesAdded { amount, actor } => by(actor, Deed::AddMoves(amount), None),
            Event::LiquidRaised { rows, actor } => by(actor, Deed::RaiseLiquid(rows), None),
            Event::Lost { actor } => by(actor, Deed::Lose, None),
            Event::Moved { from, to, motion: Motion::Effect } => {
                let item = frame.position.tiles[to].thing.item()?;
                let element = level.element(item.element)?;
                let moves = |&trigger: &Trigger| {
                    element.effects(trigger).iter().any(|it| matches!(it, Effect::Move { .. }))
                };
                let trigger = Trigger::ALL.into_iter().rfind(moves)?;
                Self { from, cells: vec![to], item, trigger, booster: None, deed: Deed::Move }
            }
            _ => return None,
        })
    }

    /// Whether all of an element's things do it together, so that it comes from no one cell.
    pub fn is_shared(&self, level: &Level) -> bool {
        self.trigger == Trigger::Timer
            && self.booster.is_none()
            && level.element(self.item.element).is_some_and(|element| element.as_one)
    }

    /// Who acts: "the pot at c4", or "the vines".
    pub fn subject(&self, level: &Level) -> String {
        if let Some(booster) = self.booster.and_then(|name| level.rules.booster(name)) {
            return format!("the {} booster", level.booster_title(booster));
        }
        match self.is_shared(level) {
            true => format!("the {}", level.title(self.item.element, true)),
            false => format!("the {} at {}", level.title(self.item.element, false), self.from),
        }
    }

    /// Why it acts: "when it was removed".
    pub fn occasion(&self, level: &Level) -> &'static str {
        match self.trigger {
            _ if self.booster.is_some() => "when it was used",
            Trigger::Hit => "when it was hit",
            Trigger::Removed => "when it was removed",
            Trigger::Delivered => "when it was delivered",
            Trigger::Timer if level.element(self.item.element).is_some_and(|it| it.every == 1) => {
                "at the end of the turn"
            }
            Trigger::Timer if self.is_shared(level) => "when their timer ran out",
            Trigger::Timer => "when its timer ran out",
        }
    }

    /// The whole of it, as it happens: "the pot at c4 puts gourds at a1 and b2".
    pub fn in_words(&self, level: &Level) -> String {
        let (verb, _, object) = self.predicate(level);
        let ending = if self.is_shared(level) { "" } else { "s" };
        format!("{} {verb}{ending} {object}", self.subject(level))
    }

    /// What it did, with no subject: "put gourds at a1 and b2".
    pub fn in_past_words(&self, level: &Level) -> String {
        let (_, verb, object) = self.predicate(level);
        format!("{verb} {object}")
    }

    /// A few characters to show over the thing, for an action that changes no cell.
    pub fn badge(&self) -> Option<String> {
        match self.deed {
            Deed::Credit(_, count) => Some(format!("+{count}")),
            Deed::AddMoves(amount) => Some(format!("{amount:+}")),
            Deed::Lose => Some("Lost".into()),
            Deed::Put(_)
            | Deed::Empty
            | Deed::Recolor
            | Deed::Heal(_)
            | Deed::Move
            | Deed::RaiseLiquid(_) => None,
        }
    }

    /// The verb, its past tense, and what follows it.
    fn predicate(&self, level: &Level) -> (&'static str, &'static str, String) {
        let cells = cell_list(&self.cells);
        match self.deed {
            Deed::Put(item) => {
                ("put", "put", format!("{} at {cells}", things(level, item, self.cells.len())))
            }
            Deed::Empty => ("clear", "cleared", cells),
            Deed::Recolor if self.booster.is_none() && self.cells.contains(&self.from) => {
                ("change", "changed", "colour".into())
            }
            Deed::Recolor => ("recolour", "recoloured", cells),
            Deed::Heal(layers) => ("heal", "healed", format!("to {}", counted(layers, "layer"))),
            Deed::Move => ("move", "moved", format!("to {cells}")),
            Deed::Credit(item, count) => (
                "count",
                "counted",
                format!("{count} {} toward the goals", level.title(item.element, count != 1)),
            ),
            Deed::AddMoves(amount) => {
                let unit = if matches!(level.limit, Limit::Seconds(_)) { "second" } else { "move" };
                let (verb, past) = if amount < 0 { ("take", "took") } else { ("give", "gave") };
                (verb, past, counted(amount.unsigned_abs(), unit))
            }
            Deed::RaiseLiquid(rows) => {
                let (verb, past) = if rows < 0 { ("lower", "lowered") } else { ("raise", "raised") };
                (verb, past, format!("the liquid by {}", counted(rows.unsigned_abs(), "row")))
            }
            Deed::Lose => ("lose", "lost", "the level".into()),
        }
    }
}

fn change(before: Option<Item>, after: Option<Item>) -> Deed {
    match (before, after) {
        (_, None) => Deed::Empty,
        (Some(old), Some(new)) if old.element == new.element && new.layer_count() > old.layer_count() => {
            Deed::Heal(new.layer_count())
        }
        (Some(old), Some(new)) if old.element == new.element && old.color != new.color => Deed::Recolor,
        (_, Some(new)) => Deed::Put(Item::new(new.element)),
    }
}

/// "a gourd", "gourds", or "ink" for what has no plural of its own.
fn things(level: &Level, item: Item, cells: usize) -> String {
    let [one, several] = [false, true].map(|is_plural| level.title(item.element, is_plural));
    let is_large = level.element(item.element).is_some_and(|element| element.large);
    if one == several || (cells > 1 && !is_large) {
        return several;
    }
    with_article(&one)
}
