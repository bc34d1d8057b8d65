//! Explains a cell: what happened there, the chain of causes behind it, and where its thing came from.

use cluefall_core::Cell;
use cluefall_core::match3::{Cause, Event, Frame, Group, Motion, Obstacle, Phase, Thing};

use super::words::{self, list};

/// How many frames back an answer looks, so that its cost does not grow with the game.
const MEMORY: usize = 1000;

/// One link of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// A sentence or two.
    pub text: String,
    /// The index of the frame that shows it.
    pub frame: usize,
    /// The match, the blast or the cells that it speaks of.
    pub cells: Vec<Cell>,
    /// The way that it took: from cause to effect, or from where a thing was to where it is.
    pub path: Vec<Cell>,
}

impl Reason {
    fn new(text: String, frame: usize) -> Self {
        Self { text, frame, cells: Vec::new(), path: Vec::new() }
    }
}

/// Explains a cell as it is in the frame with this index: first the latest that happened there in the turn,
/// then where its thing came from. It is empty if there is no such frame or cell.
pub fn why(frames: &[Frame], index: usize, cell: Cell) -> Vec<Reason> {
    let Some(tile) = frames.get(index).and_then(|frame| frame.position.tiles.get(cell)) else {
        return Vec::new();
    };
    let mut inquiry = Inquiry { frames, index, cell, reasons: Vec::new() };
    // A wave is decided before it shows, so its first frames can tell how it ends.
    let is_decided = |at: &usize| matches!(frames[*at].phase, Phase::Match | Phase::Blast);
    let last = (index..frames.len()).find(|at| !is_decided(at)).unwrap_or(index);
    let turn = (last.saturating_sub(MEMORY)..=last).rev();
    for at in turn.take_while(|&at| at == last || frames[at].phase != Phase::Idle) {
        if inquiry.explain_frame(at) {
            break;
        }
    }
    if inquiry.reasons.is_empty() {
        inquiry.say(format!("Nothing has hit {cell} lately."), index);
    }
    match tile.thing {
        Thing::Hole | Thing::Empty => inquiry.explain_gap(),
        thing => inquiry.explain_origin(thing),
    }
    inquiry.reasons
}

struct Inquiry<'a> {
    frames: &'a [Frame],
    index: usize,
    cell: Cell,
    reasons: Vec<Reason>,
}

impl Inquiry<'_> {
    fn say(&mut self, text: String, frame: usize) {
        self.reasons.push(Reason::new(text, frame));
    }

    /// Tells what a frame did to the cell, and says whether it did anything.
    fn explain_frame(&mut self, at: usize) -> bool {
        let (frame, here) = (&self.frames[at], self.cell);
        if !matches!(frame.phase, Phase::Clear | Phase::Vine | Phase::Hazard) {
            return false;
        }
        let before = &self.frames[at.saturating_sub(1)].position;
        let (opening, is) = match at.cmp(&self.index) {
            std::cmp::Ordering::Less if frame.phase == Phase::Clear => {
                (format!("In wave {}, the", frame.wave), "was")
            }
            std::cmp::Ordering::Less => ("The".into(), "was"),
            std::cmp::Ordering::Equal => ("The".into(), "is"),
            std::cmp::Ordering::Greater => ("The".into(), "will be"),
        };
        let in_one_chest =
            |cell| before.chests.iter().any(|chest| chest.area.contains(cell) && chest.area.contains(here));
        let (mut hit, mut others) = (None, Vec::new());
        for &event in &frame.events {
            match event {
                Event::Removed { cell, thing, cause } if cell == here => {
                    // The piece matters more than the jelly under it.
                    let removal = (format!("{} {is} removed", thing.name()), cause);
                    others.extend(hit.replace(removal).map(|(jelly, _)| format!("{jelly} with it")));
                }
                Event::Damaged { cell, obstacle, left, cause }
                    if cell == here || (obstacle == Obstacle::Chest && in_one_chest(cell)) =>
                {
                    let fate = match left {
                        0 => "broken".into(),
                        1 => "worn to 1 layer".into(),
                        _ => format!("worn to {left} layers"),
                    };
                    hit = Some((format!("{} {is} {fate}", obstacle.name()), cause));
                }
                Event::Delivered { cell } if cell == here => {
                    others.push(format!("ingredient {is} delivered, for this is an exit"));
                }
                Event::Carpeted { cell } if cell == here => {
                    others.push(format!("cell {is} carpeted, by a match or a blast that began on carpet"));
                }
                Event::Unearthed { area } if area.contains(here) => {
                    others.push(format!("treasure {is} found, with no jelly left over it"));
                }
                Event::Overgrown { cell, thing } if cell == here => {
                    others.push(format!("{} {is} overgrown, for the turn hit no vine", thing.name()));
                }
                Event::Struck { cell, thing } if cell == here => {
                    others.push(format!("{} {is} struck by the hazard", thing.name()));
                }
                _ => {}
            }
        }
        if hit.is_none() && others.is_empty() {
            let blast = frame.blasts.iter().position(|blast| blast.cells.contains(&here));
            hit = blast.map(|blast| (format!("cell {is} hit, to no effect,"), Cause::Blast(blast)));
        }
        if let Some((fate, cause)) = hit {
            self.explain_chain(format!("{opening} {fate}"), cause, at);
        }
        others.into_iter().for_each(|fate| self.say(format!("{opening} {fate}."), at));
        if let Some(group) = frame.groups.iter().find(|group| group.cells.contains(&here)) {
            self.explain_prize(group, at);
        }
        !self.reasons.is_empty()
    }

    /// Follows a hit back, blast by blast, to the match or the move that began it.
    fn explain_chain(&mut self, fate: String, mut cause: Cause, at: usize) {
        let frame = &self.frames[at];
        let (mut effect, mut text) = (self.cell, Some(format!("{fate} by {}", words::cause(frame, cause))));
        while let Cause::Blast(index) | Cause::BlastSplash(index) = cause {
            let blast = &frame.blasts[index];
            let trigger = words::cause(frame, blast.cause);
            let text = match text.take() {
                Some(text) => format!("{text}, which {trigger} set off."),
                None => format!("Before that, {trigger} set off {}.", words::blast(blast)),
            };
            let (cells, path) = (blast.cells.clone(), vec![blast.origin, effect]);
            self.reasons.push(Reason { text, frame: at - 1, cells, path });
            (effect, cause) = (blast.origin, blast.cause);
        }
        if let Some(text) = text {
            self.say(text + ".", at);
        }
        if let Cause::Group(index) | Cause::GroupSplash(index) = cause {
            self.explain_match(&frame.groups[index], effect, at);
        }
    }

    fn explain_match(&mut self, group: &Group, effect: Cell, at: usize) {
        let Some(found) = (0..at).rfind(|&at| self.frames[at].phase == Phase::Match) else { return };
        let moved = &self.frames[found].position.moved;
        let arrivals: Vec<Cell> = group.cells.iter().copied().filter(|cell| moved.contains(cell)).collect();
        let how = match self.frames[found.saturating_sub(1)].phase {
            Phase::Swap if !arrivals.is_empty() => format!("the swap brought a piece to {}", list(&arrivals)),
            Phase::Fall if !arrivals.is_empty() => format!("the fall filled {}", list(&arrivals)),
            Phase::Deal | Phase::Match => "the board was dealt".into(),
            _ => "the wave before left its pieces in place".into(),
        };
        let text = format!("That {} match formed when {how}.", group.color.name());
        let splash = group.cells.iter().find(|cell| cell.direction_to(effect).is_some());
        let path = splash.filter(|_| !group.cells.contains(&effect)).map(|&from| vec![from, effect]);
        self.reasons.push(Reason {
            text,
            frame: found,
            cells: group.cells.clone(),
            path: path.unwrap_or_default(),
        });
    }

    /// Which shape won, and why its special stands where it does.
    fn explain_prize(&mut self, group: &Group, at: usize) {
        let [best, beaten @ ..] = &group.shapes[..] else { return };
        let mut text = format!("The match at {} is a {}", words::place(group), best.name());
        if !beaten.is_empty() {
            let beaten = list(beaten.iter().map(|shape| format!("its {}", shape.name())));
            text += &format!(", which the rules put before {beaten}");
        }
        let Some(prize) = &group.prize else {
            return self.say(text + ". It earns nothing, for all its cells are locked.", at);
        };
        let moved = &self.frames[at - 1].position.moved;
        let movers: Vec<_> = prize.candidates.iter().filter(|cell| moved.contains(cell)).collect();
        let place = match (prize.candidates.len(), movers.len()) {
            (1, _) => "the only cell where it may stand".into(),
            (_, 0) => "the topmost, then rightmost, of its cells, since none has just moved".into(),
            (_, 1) => "the one of its cells whose piece has just moved".into(),
            _ => format!("the topmost, then rightmost, of those that have just moved ({})", list(movers)),
        };
        text += &format!(". It earns the {} at {}, {place}.", prize.thing.name(), prize.cell);
        let reason = Reason { cells: prize.candidates.clone(), ..Reason::new(text, at) };
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    fn explain_gap(&mut self) {
        let frame = &self.frames[self.index];
        let left = frame.events.iter().find_map(|&event| match event {
            Event::Moved { from, to, .. } if from == self.cell => Some(to),
            _ => None,
        });
        let text = match left {
            _ if frame.position.tiles[self.cell].thing == Thing::Hole => "It is a hole.".into(),
            Some(to) => format!("It is empty: its thing has just gone to {to}."),
            None if frame.phase == Phase::Idle => "It is empty: nothing can fall or slide into it.".into(),
            None => return,
        };
        self.say(text, self.index);
    }

    /// Follows the cell's thing back to where it entered the game.
    fn explain_origin(&mut self, thing: Thing) {
        let oldest = self.index.saturating_sub(MEMORY);
        let (mut path, mut motions, mut place) = (vec![self.cell], Vec::new(), self.cell);
        let mut birth = None;
        for at in (oldest..=self.index).rev() {
            let arrival = self.frames[at].events.iter().rev().find(|event| match **event {
                Event::Moved { to: cell, .. }
                | Event::Spawned { cell, .. }
                | Event::Made { cell, .. }
                | Event::Converted { cell, .. }
                | Event::Overgrown { cell, .. }
                | Event::Struck { cell, .. } => cell == place,
                _ => false,
            });
            match arrival {
                Some(&Event::Moved { from, motion, .. }) => {
                    place = from;
                    path.push(from);
                    motions.push((motion, path[path.len() - 2]));
                }
                Some(&event) => {
                    birth = Some((at, event));
                    break;
                }
                None => {}
            }
        }
        let source = match birth {
            Some((_, Event::Spawned { .. })) => format!("came from the spawner at {place}"),
            Some((_, Event::Made { .. })) => format!("was made at {place}"),
            Some((_, Event::Converted { .. })) => {
                format!("was a plain piece at {place}, which a rainbow changed")
            }
            Some((_, Event::Overgrown { .. })) => format!("grew over {place}"),
            Some(_) => format!("was left at {place} by the hazard"),
            None if oldest == 0 => format!("began the game at {place}"),
            None => format!("was at {place} in frame {}", oldest + 1),
        };
        path.reverse();
        let text = format!("This {} {source}{}.", thing.name(), journey(motions));
        self.reasons.push(Reason { path, ..Reason::new(text, birth.map_or(oldest, |(at, _)| at)) });
        if let Some((at, Event::Made { group, .. })) = birth {
            self.explain_prize(&self.frames[at].groups[group], at);
        }
    }
}

/// The legs of a journey, from its steps and where each ended, the latest first.
fn journey(mut steps: Vec<(Motion, Cell)>) -> String {
    steps.dedup_by(|earlier, later| earlier.0 == later.0 && later.0 != Motion::Swap);
    let leg = |&(motion, to): &(Motion, Cell)| match motion {
        Motion::Swap => format!("was swapped to {to}"),
        Motion::Slide => format!("slid to {to}"),
        Motion::Portal => format!("took a portal to {to}"),
        Motion::Shuffle => format!("was shuffled to {to}"),
        _ => format!("fell to {to}"),
    };
    let legs = list(steps.iter().take(4).rev().map(leg));
    match steps.len() {
        0 => String::new(),
        1..=4 => format!(", then {legs}"),
        _ => format!(", and most lately {legs}"),
    }
}
