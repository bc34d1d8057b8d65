//! Breakpoints: events in a game that the debugger and the seed search can stop at.

use cluefall_core::Cell;
use cluefall_core::match3::{
    Actor, Effect, Event, Frame, Game, Item, Level, Motion, Name, Outcome, Phase, Role, Slot, Thing, Trigger,
};

/// An event to stop at. A name means the element that has it and all that count as it, and `None` means any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// On any one board, what this cell holds, or one of its layers, changes.
    Changes(Cell),
    /// A match earns a thing.
    Made(Option<Name>),
    /// A thing blasts, flies or damages, alone or in a combination, or a special is used up.
    Fired(Option<Name>),
    /// A thing loses a layer. `None` leaves out the plain pieces.
    Hit(Option<Name>),
    /// An effect puts a thing on the board, or converts a piece to it.
    Put(Option<Name>),
    /// A thing's timer runs out, and its effects change something.
    TimerRanOut(Option<Name>),
    /// A thing's effect loses the level.
    LostTo(Option<Name>),
    /// A turn reaches this wave.
    Cascade(u32),
    /// A path closes a loop.
    Loop,
    /// The player uses a booster.
    Booster,
    /// The liquid rises or falls.
    Liquid,
    /// The next board is dealt.
    NextBoard,
    /// The pieces are shuffled.
    Shuffle,
    /// No shuffle gives a legal move.
    Stuck,
    /// A turn passes the most waves that it may have.
    Runaway,
}

impl Breakpoint {
    /// Describes the event if `frame`, of a game of `level`, meets this breakpoint. `before` is the previous frame,
    /// or `None` for the first frame of a game.
    pub fn describe_hit(self, level: &Level, before: Option<&Frame>, frame: &Frame) -> Option<String> {
        let ends = |outcome| frame.phase == Phase::Idle && frame.position.outcome == outcome;
        let first = |wanted: Option<Name>, verb: &str, things: Vec<(Cell, Thing)>| {
            let is_wanted = |thing| {
                level.element_of(thing).is_some_and(|it| wanted.is_none_or(|name| it.is_called(name)))
            };
            let (cell, thing) = things.into_iter().find(|&(_, thing)| is_wanted(thing))?;
            Some(format!("{} {verb} at {cell}", level.describe(thing)))
        };
        let in_events =
            |find: fn(&Event) -> Option<(Cell, Thing)>| Vec::from_iter(frame.events.iter().filter_map(find));
        let on_same_board = before.filter(|before| before.position.board == frame.position.board);
        match self {
            Self::Changes(cell) => describe_change(level, cell, on_same_board?, frame),
            Self::Made(wanted) => first(wanted, "made", in_events(made)),
            Self::Fired(wanted) => first(wanted, "fired", fired(level, frame)),
            Self::Hit(wanted) => {
                let mut things = in_events(hit);
                things.retain(|&(_, thing)| wanted.is_some() || !has_role(level, thing, Role::Plain));
                first(wanted, "hit", things)
            }
            Self::Put(wanted) => first(wanted, "put", in_events(put)),
            Self::TimerRanOut(wanted) => first(wanted, "acts on its timer", timed(level, frame)),
            Self::LostTo(wanted) => first(wanted, "loses the level", in_events(losing)),
            Self::Cascade(waves) => {
                let is_new = before.is_none_or(|before| before.wave != waves || before.phase == Phase::Idle);
                (waves > 0 && frame.wave == waves && is_new)
                    .then(|| format!("the cascade reaches wave {waves}"))
            }
            Self::Loop => {
                let group = frame.groups.iter().find(|group| group.is_loop && frame.phase == Phase::Match)?;
                Some(format!("a loop takes {} pieces", group.cells.len()))
            }
            Self::Booster => {
                let name =
                    frame.booster.filter(|_| before.is_none_or(|before| before.phase == Phase::Idle))?;
                Some(format!("the {} booster is used", level.booster_title(level.rules.booster(name)?)))
            }
            Self::Liquid => {
                let (old, new) = (on_same_board?.position.liquid, frame.position.liquid);
                let verb = if new > old { "rises" } else { "falls" };
                (new != old)
                    .then(|| format!("the liquid {verb} to {new} row{}", if new == 1 { "" } else { "s" }))
            }
            Self::NextBoard => {
                (frame.phase == Phase::Board).then(|| format!("board {} is dealt", frame.position.board + 1))
            }
            Self::Shuffle => (frame.phase == Phase::Shuffle).then(|| "the pieces are shuffled".into()),
            Self::Stuck => ends(Outcome::Stuck).then(|| "the game is stuck".into()),
            Self::Runaway => ends(Outcome::Runaway).then(|| "the cascade runs away".into()),
        }
    }

    /// A cheap filter that needs no frames. Returns false only if the game's totals rule out that its last turn
    /// met this breakpoint.
    pub(super) fn may_be_met(self, game: &Game) -> bool {
        let totals = game.totals();
        match self {
            Self::Changes(_) | Self::Fired(_) | Self::Hit(_) | Self::Put(_) | Self::TimerRanOut(_) => true,
            Self::Made(wanted) => game.made().into_iter().any(|(made, count)| {
                let is_called = |name| game.level().element(made).is_some_and(|it| it.is_called(name));
                count > 0 && wanted.is_none_or(is_called)
            }),
            // A cascade that has a `Lose` may still finish a board, or run away.
            Self::LostTo(_) => {
                game.lost_to().is_some()
                    || game.board_index() > 0
                    || matches!(game.outcome(), Outcome::Won | Outcome::Runaway)
            }
            Self::Cascade(waves) => game.waves_in_turn() >= waves,
            Self::Loop => game.level().rules.has_loops(),
            Self::Booster => totals.boosters > 0,
            Self::Liquid => true,
            Self::NextBoard => game.board_index() > 0,
            Self::Shuffle => totals.shuffles > 0,
            Self::Stuck => game.outcome() == Outcome::Stuck,
            Self::Runaway => game.outcome() == Outcome::Runaway,
        }
    }
}

fn has_role(level: &Level, thing: Thing, role: Role) -> bool {
    level.element_of(thing).is_some_and(|element| element.role == role)
}

fn placed(actor: Actor) -> (Cell, Thing) {
    (actor.cell, actor.item.into())
}

fn made(event: &Event) -> Option<(Cell, Thing)> {
    if let Event::Made { cell, thing, .. } = *event { Some((cell, thing)) } else { None }
}

fn hit(event: &Event) -> Option<(Cell, Thing)> {
    match *event {
        Event::Removed { cell, thing, .. } => Some((cell, thing)),
        Event::Damaged { cell, before, .. } => Some((cell, before.into())),
        _ => None,
    }
}

fn put(event: &Event) -> Option<(Cell, Thing)> {
    match *event {
        Event::Converted { cell, thing } => Some((cell, thing)),
        Event::Changed { cell, before, after: Some(after), .. }
            if before.is_none_or(|it| it.element != after.element) =>
        {
            Some((cell, after.into()))
        }
        _ => None,
    }
}

fn losing(event: &Event) -> Option<(Cell, Thing)> {
    if let Event::Lost { actor } = *event { Some(placed(actor)) } else { None }
}

/// The things whose hits a `Blast` frame shows. A special that has no hits comes in the `Clear` frame.
fn fired(level: &Level, frame: &Frame) -> Vec<(Cell, Thing)> {
    let actors = frame.blasts.iter().map(|blast| blast.actor).filter(|actor| actor.booster.is_none());
    let blasting =
        actors.flat_map(|it| [it.item].into_iter().chain(it.partner).map(move |item| (it.cell, item.into())));
    if frame.phase == Phase::Blast {
        return blasting.collect();
    }
    let has_blasted = |thing| blasting.clone().any(|(_, other)| other == thing);
    let removed = frame.events.iter().filter_map(hit);
    removed.filter(|&(_, thing)| has_role(level, thing, Role::Special) && !has_blasted(thing)).collect()
}

/// The things whose `on_timer` effects a frame shows first.
fn timed(level: &Level, frame: &Frame) -> Vec<(Cell, Thing)> {
    let blasts = frame.blasts.iter().filter(|_| frame.phase == Phase::Blast).map(|blast| blast.actor);
    let on_timer =
        |actor: Actor| (actor.trigger == Trigger::Timer && actor.booster.is_none()).then(|| placed(actor));
    let acting = |event: &Event| match *event {
        Event::Changed { actor, .. }
        | Event::Credited { actor, .. }
        | Event::MovesAdded { actor, .. }
        | Event::LiquidRaised { actor, .. }
        | Event::Lost { actor } => on_timer(actor),
        Event::Moved { from, to, motion: Motion::Effect } => {
            let thing = frame.position.tiles.get(to)?.thing;
            let moves = level.element_of(thing)?.on_timer.iter().any(|it| matches!(it, Effect::Move { .. }));
            moves.then_some((from, thing))
        }
        _ => None,
    };
    blasts.filter_map(on_timer).chain(frame.events.iter().filter_map(acting)).collect()
}

/// What is in each slot of a cell, from the top down. A large thing has its own layers, and no thing its timer, which
/// would change on every move.
fn contents(frame: &Frame, cell: Cell) -> Option<[Option<Item>; 3]> {
    let tile = frame.position.tiles.get(cell)?;
    let whole = |item: Item| {
        let mut large = frame.position.large.iter();
        let found = large.find(|large| large.item.element == item.element && large.area.contains(cell));
        Item { timer: None, ..found.map_or(item, |large| large.item) }
    };
    Some(Slot::ALL.map(|slot| tile.item(slot).map(whole)))
}

/// Describes how a cell changes between two frames, if it does.
fn describe_change(level: &Level, cell: Cell, before: &Frame, frame: &Frame) -> Option<String> {
    let (old, new) = (contents(before, cell)?, contents(frame, cell)?);
    let is_carpeted = before.position.tiles[cell].carpet != frame.position.tiles[cell].carpet;
    if old == new && !is_carpeted {
        return None;
    }
    let [old_name, new_name] = [before, frame].map(|frame| level.describe(frame.position.tiles[cell].thing));
    let layers =
        |items: [Option<Item>; 3]| items.iter().flatten().map(|it| u32::from(it.layer_count())).sum::<u32>();
    Some(match frame.phase {
        _ if old_name != new_name => {
            format!("{cell} changes from {old_name} to {new_name}")
        }
        Phase::Clear if is_carpeted => format!("{cell} is carpeted"),
        Phase::Clear => format!("{cell} loses a layer"),
        Phase::Effect if layers(new) > layers(old) => format!("{cell} gains a layer"),
        _ => format!("{cell} changes from one {old_name} to another"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_egg_that_falls_in_place_of_another_has_lost_no_layer() {
        let level = Level::from_rows(&["e1 g b", "e5 b g", "r r r"]).unwrap();
        let frames = Game::new_recorded(&level, 0).unwrap().1;
        let met = |pair: &[Frame]| {
            Breakpoint::Changes(Cell::new(0, 1)).describe_hit(&level, Some(&pair[0]), &pair[1])
        };
        let changes: Vec<String> = frames.windows(2).filter_map(met).take(2).collect();
        assert_eq!(changes, ["a2 loses a layer", "a2 changes from one egg to another"]);
    }
}
