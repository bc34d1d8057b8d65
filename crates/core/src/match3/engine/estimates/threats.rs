//! Finds the elements that can do harm, for the bots.

use super::sources::Definitions;
use super::strength::{steps_of, typically_made};
use crate::match3::engine::behavior::{Step, Timer};
use crate::match3::engine::layout::{Kind, PIECE_KIND, Selection};
use crate::match3::{Effect, Goal, Paths, Place, Role, Trigger, Zone};
use crate::{Cell, Grid};

/// The harm of losing one move, where 1 is losing the level.
const MOVE_TAKEN: f32 = 0.08;
/// The harm of one more layer of obstacles.
const LAYER_PUT: f32 = 0.02;
/// The most harm of anything but losing the level.
const WORST_SETBACK: f32 = 0.4;
/// The number of steps from a cell that has no way to the place.
const FAR: u8 = 40;

/// A kind that does harm when its timer runs out, when it reaches some place, or else when it loses its last layer.
#[derive(Clone)]
pub(in crate::match3::engine) struct Threat {
    pub(in crate::match3::engine) things: Selection,
    /// 1 if it loses the level, and less for a setback.
    pub(in crate::match3::engine) harm: f32,
    /// An index into `Behavior::timers`, if the harm comes with a timer.
    pub(in crate::match3::engine) timer: Option<usize>,
    /// Its way to the place where it does harm, if there is one.
    pub(in crate::match3::engine) way: Option<Way>,
}

/// How a threat comes to its place.
#[derive(Clone)]
pub(in crate::match3::engine) struct Way {
    /// The steps that are left from each cell.
    pub(in crate::match3::engine) steps: Grid<u8>,
    /// Whether it takes a step each time that its timer runs out, and not only by falling.
    pub(in crate::match3::engine) is_timed: bool,
    /// The cell that each cell falls into.
    pub(in crate::match3::engine) below: Grid<Option<Cell>>,
}

impl Threat {
    pub(in crate::match3::engine) fn all(definitions: Definitions<'_>, paths: &Paths) -> Vec<Self> {
        let mut all = Vec::new();
        for (index, timer) in definitions.behavior.timers.iter().enumerate() {
            all.extend(Self::of_timer(definitions, paths, index, timer));
        }
        for &kind in &definitions.layout.in_order {
            all.extend(Self::of_delivery(definitions, paths, kind));
        }
        for &kind in &definitions.layout.in_order {
            all.extend(Self::of_removal(definitions, kind));
        }
        all
    }

    pub(in crate::match3::engine) fn is_fatal(&self) -> bool {
        self.harm > WORST_SETBACK
    }

    fn of_timer(definitions: Definitions<'_>, paths: &Paths, index: usize, timer: &Timer) -> Option<Self> {
        let steps = &definitions.behavior.lists[timer.effects].later;
        let harm = harm_of(definitions, steps.iter());
        let place =
            steps.iter().find_map(|it| if let Effect::Lose { at } = it.effect { Some(at) } else { None });
        let moves_to = steps
            .iter()
            .find_map(|it| if let Effect::Move { area, .. } = it.effect { Some(area) } else { None });
        let way =
            place.filter(|&at| at != Place::Anywhere).map(|at| Way::new(definitions, paths, at, moves_to));
        let threat = Self { things: timer.things, harm, timer: Some(index), way };
        // Removing one of the things that share a timer does not put off a setback.
        (threat.is_fatal() || (harm > 0.0 && !timer.is_shared)).then_some(threat)
    }

    fn of_removal(definitions: Definitions<'_>, kind: Kind) -> Option<Self> {
        let Definitions { layout, behavior, .. } = definitions;
        let loses = steps_of(behavior, kind, Trigger::Removed)
            .any(|it| it.effect == Effect::Lose { at: Place::Anywhere });
        let things = Selection { slot: layout.element(kind)?.slot, kinds: 1 << kind };
        (loses && !layout.have_one_layer(1 << kind)).then_some(Self {
            things,
            harm: 1.0,
            timer: None,
            way: None,
        })
    }

    fn of_delivery(definitions: Definitions<'_>, paths: &Paths, kind: Kind) -> Option<Self> {
        let harm = harm_of(definitions, steps_of(definitions.behavior, kind, Trigger::Delivered));
        let element = definitions.layout.element(kind)?;
        let is_wanted = |goal: &Goal| matches!(*goal, Goal::Deliver(name, _) if element.is_called(name));
        (harm > 0.0 && !definitions.level.goals.iter().any(is_wanted)).then(|| Self {
            things: Selection { slot: element.slot, kinds: 1 << kind },
            harm,
            timer: None,
            way: Some(Way::new(definitions, paths, Place::Exit, None)),
        })
    }
}

fn harm_of<'a>(definitions: Definitions<'_>, steps: impl Iterator<Item = &'a Step>) -> f32 {
    let Definitions { level, layout, .. } = definitions;
    let is_unwanted = |kind: Kind| {
        let element = layout.element(kind).filter(|_| kind != PIECE_KIND);
        element.is_some_and(|element| {
            let mut counted = level.goals.iter().filter_map(|goal| goal.count().and(goal.target()));
            element.role == Role::Obstacle && !counted.any(|name| element.is_called(name))
        })
    };
    let mut setback = 0.0;
    for step in steps {
        match step.effect {
            Effect::Lose { .. } => return 1.0,
            Effect::AddMoves { amount } => setback -= f32::from(amount) * MOVE_TAKEN,
            _ => {
                let put = typically_made(step, &level.rules).filter(|(placed, _)| is_unwanted(placed.kind));
                setback += put
                    .map(|(placed, count)| count * (f32::from(placed.spare) + 1.0) * LAYER_PUT)
                    .sum::<f32>();
            }
        }
    }
    f32::min(setback, WORST_SETBACK)
}

impl Way {
    /// `moves_to` is the zone of the thing's own `Move`, if it has one.
    fn new(definitions: Definitions<'_>, paths: &Paths, place: Place, moves_to: Option<Zone>) -> Self {
        let level = definitions.level;
        let ends = if place == Place::Spawner { &paths.spawners } else { &paths.exits };
        let mut below = level.tiles.map(|_| None);
        for link in &paths.falls {
            below[link.from] = Some(link.to);
        }
        let steps_along = |from: Cell, next: &dyn Fn(Cell) -> Option<Cell>| {
            let cells =
                std::iter::successors(Some(from), |&cell| next(cell).filter(|&to| level.has_cell(to)));
            cells.take(FAR.into()).position(|cell| ends.contains(&cell)).map_or(FAR, |steps| steps as u8)
        };
        let steps_from = |from: Cell| match moves_to {
            None => steps_along(from, &|cell| below[cell]),
            Some(Zone::Step(direction)) => steps_along(from, &|cell| cell.step(direction)),
            // A thing that wanders takes about the square of the distance.
            Some(_) => {
                let distances = ends.iter().map(|end| end.x.abs_diff(from.x) + end.y.abs_diff(from.y));
                distances.min().map_or(FAR, |distance| distance.saturating_mul(distance).min(FAR))
            }
        };
        let steps = Grid::from_fn(level.tiles.width(), level.tiles.height(), steps_from);
        Self { steps, is_timed: moves_to.is_some(), below }
    }
}
