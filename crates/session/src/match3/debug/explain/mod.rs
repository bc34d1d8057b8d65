//! Explains a cell: what happened there, the chain of causes behind it, and where its thing came from.

mod chain;
mod effects;
mod origin;
mod surroundings;

use cluefall_core::Cell;
use cluefall_core::match3::{Cause, Event, Frame, Group, Input, Level, Phase, Slot, Thing};

use crate::match3::labels::{self, counted, list};
use effects::is_same_thing;

/// How many frames back an explanation looks, so that its cost does not grow with the game.
const MAX_LOOKBACK: usize = 1000;

/// One step of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// A sentence or two.
    pub text: String,
    /// The index of the frame that shows it.
    pub frame: usize,
    /// The match, the blast or the cells that it speaks of.
    pub cells: Vec<Cell>,
    /// The path to draw: from cause to effect, or from where a thing was to where it is.
    pub path: Vec<Cell>,
    /// Whether it concerns a wave before the one that hit the cell, when its cells held other things.
    pub is_earlier: bool,
}

impl Reason {
    fn new(text: String, frame: usize) -> Self {
        Self { text, frame, cells: Vec::new(), path: Vec::new(), is_earlier: false }
    }
}

/// Explains a cell in the frame at `index`: the last thing that happened there in the turn, and where its
/// thing came from. The origin comes first if the thing arrived later. Returns nothing if there is no such
/// frame or cell. It traces nothing back to an earlier board.
pub fn explain_cell(level: &Level, frames: &[Frame], index: usize, cell: Cell) -> Vec<Reason> {
    let Some(tile) = frames.get(index).and_then(|frame| frame.position.tiles.get(cell)) else {
        return Vec::new();
    };
    let board = frames[index].position.board;
    let first = frames[..index].partition_point(|frame| frame.position.board < board);
    let level = &level.board(board);
    let (frames, index) = (&frames[first..], index - first);
    let mut explainer = CellExplainer { level, frames, first, index, cell, reasons: Vec::new() };
    // A wave's outcome is fixed before it is shown, so its match and blast frames can look ahead to it.
    let is_decided = |at: &usize| matches!(frames[*at].phase, Phase::Match | Phase::Blast);
    let last = (index..frames.len()).find(|at| !is_decided(at)).unwrap_or(index);
    let turn = (last.saturating_sub(MAX_LOOKBACK)..=last).rev();
    for at in turn.take_while(|&at| at == last || frames[at].phase != Phase::Idle) {
        if explainer.explain_frame(at) {
            break;
        }
    }
    if explainer.reasons.is_empty() {
        let is_whole = frames[..last].iter().rev().take(MAX_LOOKBACK).any(|frame| frame.phase == Phase::Idle);
        let when = if is_whole || last <= MAX_LOOKBACK { "in this turn" } else { "lately" };
        explainer.add_reason(format!("Nothing has hit {cell} {when}."), index);
    }
    let hit_at = explainer.reasons[0].frame;
    let hit_reasons = explainer.reasons.len();
    match tile.thing {
        Thing::Hole | Thing::Empty => explainer.explain_gap(),
        thing => {
            explainer.explain_origin(Slot::Middle, thing);
            let mut since = frames.iter().take(index + 1).skip(hit_at + 1).flat_map(|frame| &frame.events);
            let is_arrival = |event: &Event| match *event {
                Event::Moved { to, .. } | Event::Spawned { cell: to, .. } => to == cell,
                _ => false,
            };
            if since.any(is_arrival) {
                explainer.reasons.rotate_left(hit_reasons);
            }
        }
    }
    for (slot, item) in tile.items().filter(|&(slot, _)| slot != Slot::Middle) {
        explainer.explain_origin(slot, item.into());
    }
    explainer.explain_timers();
    explainer.explain_walker();
    explainer.explain_liquid();
    explainer.reasons.iter_mut().for_each(|reason| reason.frame += first);
    explainer.reasons
}

/// Whether a thing that a piece is converted to in a frame is what the frame's loop makes of those inside it.
fn is_enclosed(level: &Level, frame: &Frame, thing: Thing) -> bool {
    frame.groups.iter().any(|group| group.is_loop) && thing.element() == level.rules.enclosed
}

/// Collects the reasons that explain one cell in one frame.
struct CellExplainer<'a> {
    /// The board in play.
    level: &'a Level,
    /// The frames since that board was dealt.
    frames: &'a [Frame],
    /// How many frames of the game come before those.
    first: usize,
    index: usize,
    cell: Cell,
    reasons: Vec<Reason>,
}

impl CellExplainer<'_> {
    fn add_reason(&mut self, text: String, frame: usize) {
        self.reasons.push(Reason::new(text, frame));
    }

    /// Explains what a frame did to the cell. Returns whether it did anything.
    fn explain_frame(&mut self, at: usize) -> bool {
        let frame = &self.frames[at];
        let here = self.cell;
        if frame.phase == Phase::Effect {
            self.explain_actions(at);
        }
        if !matches!(frame.phase, Phase::Clear | Phase::Hazard) {
            return !self.reasons.is_empty();
        }
        let level = self.level;
        let earlier = &self.frames[at.saturating_sub(1)];
        let (opening, is) = match at.cmp(&self.index) {
            std::cmp::Ordering::Less if frame.phase == Phase::Clear => {
                (format!("In wave {}, the", frame.wave), "was")
            }
            std::cmp::Ordering::Less => ("The".into(), "was"),
            std::cmp::Ordering::Equal => ("The".into(), "is"),
            std::cmp::Ordering::Greater => ("The".into(), "will be"),
        };
        let mut hit = None;
        let mut others = Vec::new();
        for &event in &frame.events {
            let (outcome, cause) = match event {
                Event::Removed { cell, thing, cause } if cell == here => {
                    (format!("{} {is} removed", level.describe(thing)), Some(cause))
                }
                Event::Damaged { cell, before, after, cause, .. }
                    if is_same_thing(earlier, before, cell, here) =>
                {
                    let outcome = after.map_or("broken".into(), |left| {
                        format!("worn to {}", counted(left.layer_count(), "layer"))
                    });
                    (format!("{} {is} {outcome}", labels::title(level, before)), Some(cause))
                }
                Event::Delivered { cell, item } if cell == here => {
                    let walks = level.element(item.element).is_some_and(|element| element.walks);
                    let place = if walks { "its home" } else { "an exit" };
                    (format!("{} {is} delivered, because this is {place}", level.describe(item.into())), None)
                }
                Event::Carpeted { cell } if cell == here => {
                    (format!("cell {is} carpeted, by a match or a blast that began on carpet"), None)
                }
                Event::Unearthed { area } if area.contains(here) => {
                    (format!("treasure {is} found, with no underlay left over it"), None)
                }
                Event::Struck { cell, thing, .. } if cell == here => {
                    (format!("{} {is} struck by the hazard", level.describe(thing)), None)
                }
                _ => continue,
            };
            // What stands in the cell is reported last, and matters more than its cover or its underlay.
            match cause {
                Some(cause) => {
                    others.extend(hit.replace((outcome, cause)).map(|(layer, _)| format!("{layer} with it")))
                }
                None => others.push(outcome),
            }
        }
        for &event in &earlier.events {
            if let Event::Converted { cell, thing } = event
                && cell == here
                && is_enclosed(self.level, earlier, thing)
                && let Some(name) = thing.element()
            {
                others.push(format!(
                    "piece {is} inside the loop, which turns such pieces into {}",
                    level.title(name, true)
                ));
            }
        }
        if hit.is_none() && others.is_empty() {
            let blast = frame.blasts.iter().position(|blast| blast.cells.contains(&here));
            hit = blast.map(|blast| (format!("cell {is} hit, to no effect,"), Cause::Blast(blast)));
        }
        if let Some((outcome, cause)) = hit {
            self.explain_chain(format!("{opening} {outcome}"), here, cause, at);
        }
        others.into_iter().for_each(|outcome| self.add_reason(format!("{opening} {outcome}."), at));
        if let Some(group) = frame.groups.iter().find(|group| group.cells.contains(&here)) {
            self.explain_special(group, at);
        }
        !self.reasons.is_empty()
    }

    /// Explains which shape a match counted as, and why its special was placed where it was.
    fn explain_special(&mut self, group: &Group, at: usize) {
        let [best, ref beaten @ ..] = group.shapes[..] else { return };
        let mut text =
            format!("{} is a {}", labels::group(self.level, group).replacen('t', "T", 1), best.words());
        if !beaten.is_empty() {
            let beaten = list(beaten.iter().map(|&shape| format!("its {}", shape.words())));
            text += &format!(", which the rules put before {beaten}");
        }
        let Some(earned) = &group.earned else {
            return self.add_reason(text + ". It earns nothing, because none of its cells can hold it.", at);
        };
        let moved = &self.frames[at.saturating_sub(1)].position.moved;
        let movers: Vec<_> = earned.candidates.iter().filter(|cell| moved.contains(cell)).collect();
        let input = self.level.rules.input;
        let end = if input == Input::Link { "the path's last cell" } else { "the tapped cell" };
        let place = match (earned.candidates.len(), movers.len()) {
            (1, _) => "the only cell where it may stand".into(),
            (_, 0) if input != Input::Swap => {
                format!("the topmost, then rightmost, of its cells, since {end} cannot hold it")
            }
            _ if input != Input::Swap => end.into(),
            (_, 0) => "the topmost, then rightmost, of its cells, since none has just moved".into(),
            (_, 1) => "the one of its cells whose piece has just moved".into(),
            _ => format!("the topmost, then rightmost, of those that have just moved ({})", list(movers)),
        };
        text += &format!(". It earns the {} at {}, {place}.", self.level.describe(earned.thing), earned.cell);
        let reason = Reason { cells: earned.candidates.clone(), ..Reason::new(text, at) };
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }
}
