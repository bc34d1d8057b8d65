//! What hits do to the things that they reach.

use std::collections::BTreeMap;

use cluefall_core::Cell;
use cluefall_core::match3::{Color, ColorSet, Hit, ItemColor, Role, Slot};

use super::board::{Board, Cells, Object, Spot};

/// What reaches one cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Touch {
    Match,
    Blast,
    Splash(Option<Color>),
}

/// The damage of one wave. The board itself stays as it is until the wave ends.
#[derive(Default)]
pub(crate) struct Damage {
    pub repeat_hits: bool,
    /// What is left of each thing that has lost a layer.
    pub hurt: BTreeMap<Spot, Object>,
    pub delivered: Cells,
    /// The cells that no flight goes to.
    pub reached: Cells,
    /// The ways in which things have lost layers.
    pub ways: Vec<Hit>,
}

/// The way in which a touch hurts a thing, if it does.
fn way(thing: &Object, touch: Touch) -> Option<Hit> {
    let is_own = |color: Option<Color>| {
        (thing.color == ItemColor::None && !thing.has_color_layers())
            || color.is_some_and(|color| thing.color.colors().contains(color))
    };
    let ways: &[Hit] = match touch {
        Touch::Match => &[Hit::Match],
        Touch::Blast => &[Hit::Blast],
        Touch::Splash(color) if is_own(color) => &[Hit::Splash, Hit::OwnSplash],
        Touch::Splash(_) => &[Hit::Splash],
    };
    ways.iter().copied().find(|&hit| thing.element.is_hurt_by(hit))
}

impl Damage {
    pub(crate) fn is_gone(&self, spot: Spot) -> bool {
        self.hurt.get(&spot).is_some_and(|thing| thing.layers == 0)
    }

    /// What is left of a thing, if it can still lose a layer.
    fn rest(&mut self, board: &Board, spot: Spot) -> Option<&mut Object> {
        if spot.1 == Slot::Middle && self.delivered.contains(&spot.0) {
            return None;
        }
        let rest = self.hurt.entry(spot).or_insert_with(|| board.get(spot.0, spot.1).unwrap().clone());
        (rest.layers > 0).then_some(rest)
    }

    /// Takes layers off a thing, whatever hurts it or has hit it.
    pub(crate) fn take(&mut self, board: &Board, spot: Spot, layers: usize) {
        for _ in 0..layers {
            let Some(rest) = self.rest(board, spot) else { return };
            rest.layers -= 1;
            if rest.has_color_layers() {
                rest.color = ColorSet::from_iter(rest.color.colors().iter().skip(1)).into();
            }
        }
    }

    fn take_color(&mut self, board: &Board, spot: Spot, color: Color) {
        let Some(rest) = self.rest(board, spot) else { return };
        let mut colors = rest.color.colors();
        colors.remove(color);
        rest.color = colors.into();
        rest.layers = colors.len();
    }

    /// The things on a cell that a hit goes to.
    fn reach<'a>(&self, board: &'a Board, cell: Cell) -> Vec<&'a Object> {
        let mut reached = Vec::new();
        for thing in board.at(cell) {
            reached.push(thing);
            if thing.is(Role::Obstacle) && !(self.repeat_hits && self.is_gone(thing.spot(cell))) {
                break;
            }
        }
        reached
    }

    /// Applies touches that count as one hit.
    pub(crate) fn hit(&mut self, board: &Board, touches: &[(Cell, Touch)]) {
        let mut found: BTreeMap<Spot, Vec<(Hit, Touch)>> = BTreeMap::new();
        for &(cell, touch) in touches {
            self.reached.extend((!matches!(touch, Touch::Splash(_))).then_some(cell));
            for thing in self.reach(board, cell) {
                let rest = self.hurt.get(&thing.spot(cell)).unwrap_or(thing);
                if let Some(way) = way(rest, touch) {
                    found.entry(thing.spot(cell)).or_default().push((way, touch));
                    self.reached.insert(cell);
                }
            }
        }
        for (spot, ways) in found {
            let has_color_layers = board.get(spot.0, spot.1).unwrap().has_color_layers();
            let takes_own_color = |way: Hit| has_color_layers && way == Hit::OwnSplash;
            if ways.iter().any(|it| !takes_own_color(it.0))
                && (self.repeat_hits || !self.hurt.contains_key(&spot))
            {
                self.take(board, spot, 1);
                self.ways.push(ways[0].0);
            }
            for (way, touch) in ways {
                if let (true, Touch::Splash(Some(color))) = (takes_own_color(way), touch) {
                    self.take_color(board, spot, color);
                }
            }
        }
    }
}
