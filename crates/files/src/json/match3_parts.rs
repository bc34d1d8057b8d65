//! The JSON form of the small parts of a match-3 level.

use std::collections::BTreeSet;

use cluefall_core::Area;
use cluefall_core::match3::{self as model, Color, Level, Weights};

use super::cell::Point;
use super::enums::{ColorName, LimitKind, ModelName};
use super::fields::object;
use super::thing::Thing;

object! {
    /// A thing that covers a rectangle, and goes as a whole.
    LargeThing {
        area: Rectangle,
        thing: Thing,
    }
}

object! {
    /// After each move, what is on each cell of the track goes to the next, and from the last to the first.
    Conveyor {
        track: Vec<Point>,
    }
}

object! {
    /// The cells that walkers pass through, each beside the one before. The last is their home.
    Route {
        track: Vec<Point>,
    }
}

object! {
    /// Cells that have colours of their own, for the deal, their spawners and any other random colour.
    Region {
        cells: Vec<Point>,
        colors: Vec<Weight>,
    }
}

object! {
    /// One of the game's own things, which plays as a built-in one.
    StandIn {
        /// What a thing has as `custom`.
        token: String,
        acts_as: Thing,
    }
}

object! {
    /// How often a colour comes, relative to the others.
    Weight {
        color: ColorName,
        weight: f64,
        /// The Game file's id for a piece of this colour, or empty.
        id: String = default,
    }
}

object! {
    /// How long the player has.
    Limit {
        kind: LimitKind,
        /// The number of moves or seconds.
        amount: u32,
        /// What a move costs under a limit of seconds.
        seconds_per_move: f64,
        /// What a wave costs under a limit of seconds.
        seconds_per_wave: f64,
    }
}

object! {
    /// Two cells.
    Pair {
        from: Point,
        to: Point,
    }
}

object! {
    /// What a spawner drops first, in order.
    Queue {
        at: Point,
        things: Vec<Thing>,
    }
}

object! {
    /// A rectangle of cells, by its top left cell and its size.
    Rectangle {
        x: u8,
        y: u8,
        width: u8,
        height: u8,
    }
}

object! {
    /// A blocker that covers a rectangle, and goes as a whole.
    Chest {
        area: Rectangle,
        layers: u8,
    }
}

object! {
    /// Something that spawners mix into their random pieces.
    Drop {
        /// The spawners that drop it.
        at: Vec<Point>,
        thing: Thing,
        /// The chance, from 0 to 1, that it takes the place of a random piece.
        chance: f64,
        /// It does not drop while this many of its kind are on the board; -1 for no such cap.
        cap: i64,
    } omitted_if_blank {
        /// It also drops, whatever the chance, once this many moves have passed since it last did.
        every: u32,
    }
}

object! {
    /// An announced removal, once in each window of moves, on a normally distributed move.
    Hazard {
        /// Whether the level has one. If not, the rest is blank.
        enabled: bool,
        /// The moves in a window.
        every: u32,
        /// The mean of the move that it strikes on, counted from 1 in its window.
        mean: f64,
        /// The standard deviation of that move.
        deviation: f64,
        /// What a strike leaves.
        leaves: Thing,
    }
}

pub(super) fn points(cells: &BTreeSet<cluefall_core::Cell>) -> Vec<Point> {
    cells.iter().copied().map(Point::of).collect()
}

impl Weight {
    pub(super) fn all(weights: &Weights) -> Vec<Self> {
        weights
            .iter()
            .map(|(color, weight)| Self { color: ModelName::of(color), weight, id: String::new() })
            .collect()
    }

    pub(super) fn weights(all: &[Self]) -> Weights {
        let mut weights = Weights::default();
        for Self { color, weight, .. } in all {
            weights[color.to_model().unwrap_or(Color::Red)] = *weight;
        }
        weights
    }
}

impl Limit {
    pub(super) fn of(level: &Level) -> Self {
        let (kind, amount) = match level.limit {
            model::Limit::Moves(moves) => (LimitKind::Moves, moves),
            model::Limit::Seconds(seconds) => (LimitKind::Seconds, seconds),
        };
        Self { kind, amount, seconds_per_move: level.costs.per_move, seconds_per_wave: level.costs.per_wave }
    }
}

impl Rectangle {
    pub(super) fn of(area: &Area) -> Self {
        let [width, height] = [area.width(), area.height()].map(|side| side.try_into().unwrap_or(u8::MAX));
        Self { x: area.first().x, y: area.first().y, width, height }
    }

    pub(super) fn area(&self) -> Area {
        let last = |first: u8, side: u8| first.saturating_add(side.saturating_sub(1));
        let corner = cluefall_core::Cell::new;
        Area::new(corner(self.x, self.y), corner(last(self.x, self.width), last(self.y, self.height)))
    }
}

impl Drop {
    pub(super) fn of(level: &Level, drop: &model::SpawnerDrop) -> Self {
        let cap = drop.cap.map_or(-1, Into::into);
        Self {
            at: points(&drop.at),
            thing: Thing::of(level, drop.thing),
            chance: drop.chance,
            cap,
            every: drop.every.unwrap_or(0),
        }
    }

    pub(super) fn to_model(&self) -> model::SpawnerDrop {
        let mut drop =
            model::SpawnerDrop::new(self.at.iter().map(Point::cell), self.thing.to_model(), self.chance);
        drop.every = (self.every > 0).then_some(self.every);
        drop.cap = self.cap.try_into().ok();
        drop
    }
}

impl Hazard {
    pub(super) fn of(level: &Level, hazard: model::Hazard) -> Self {
        let model::Hazard { every, mean, deviation, leaves, .. } = hazard;
        Self {
            enabled: true,
            every,
            mean,
            deviation,
            leaves: leaves.map(|thing| Thing::of(level, thing)).unwrap_or_default(),
        }
    }

    pub(super) fn to_model(&self) -> Option<model::Hazard> {
        let mut hazard = model::Hazard::default();
        hazard.every = self.every;
        hazard.mean = self.mean;
        hazard.deviation = self.deviation;
        hazard.leaves = self.leaves.to_optional();
        self.enabled.then_some(hazard)
    }
}
