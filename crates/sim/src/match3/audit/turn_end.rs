//! The stages that end a turn, which are the conveyors and then each timer, and how far a logged turn has come in them.

use std::collections::BTreeSet;
use std::sync::Arc;

use cluefall_core::Grid;
use cluefall_core::match3::{Element, Level, Name, Reset, Tile};

/// One stage of the end of a turn. A fall and a cascade follow each.
#[derive(Clone)]
pub(super) enum Stage {
    Conveyors,
    /// The timer of these elements, which share it if there are several.
    Timer(Vec<Arc<Element>>),
}

impl Stage {
    fn has_things_on(&self, tiles: &Grid<Tile>) -> bool {
        let Self::Timer(elements) = self else { return true };
        let mut items = tiles.iter().flat_map(|(_, tile)| tile.items());
        items.any(|(_, item)| elements.iter().any(|element| element.name == item.element))
    }
}

/// What is known of the end of the current turn. A stage that changes nothing leaves no trace in a log, so the number
/// that are over is a range.
#[derive(Clone)]
pub(super) struct TurnEnd {
    pub(super) stages: Vec<Stage>,
    pub(super) fewest_over: usize,
    pub(super) most_over: usize,
    /// The names of all that has lost a layer in the turn, if that is known.
    pub(super) hit: Option<BTreeSet<Name>>,
}

impl TurnEnd {
    /// The state of a game whose log starts at any point of a turn.
    pub(super) fn new(level: &Level) -> Self {
        let mut timers: Vec<Vec<Arc<Element>>> = Vec::new();
        for element in level.elements().into_iter().filter(|element| !element.on_timer.is_empty()) {
            match timers.iter_mut().find(|sharing| sharing[0].shares_timer_with(&element)) {
                Some(sharing) => sharing.push(element),
                None => timers.push(vec![element]),
            }
        }
        let conveyors = (!level.conveyors.is_empty()).then_some(Stage::Conveyors);
        let stages: Vec<Stage> = conveyors.into_iter().chain(timers.into_iter().map(Stage::Timer)).collect();
        Self { fewest_over: 0, most_over: stages.len(), hit: None, stages }
    }

    pub(super) fn begin_turn(&mut self) {
        self.fewest_over = 0;
        self.most_over = 0;
        self.hit = Some(BTreeSet::new());
    }

    /// Begins the turn of a booster, which has none of the stages.
    pub(super) fn skip(&mut self) {
        self.fewest_over = self.stages.len();
        self.lose_track();
    }

    /// Takes in a step that the rules explain.
    pub(super) fn advance(&mut self, (fewest_over, most_over): (usize, usize), hit: &BTreeSet<Name>) {
        self.fewest_over = fewest_over;
        self.most_over = most_over;
        if let Some(all) = &mut self.hit {
            all.extend(hit);
        }
    }

    /// Allows for anything in the rest of the turn, after a step that the rules do not explain.
    pub(super) fn lose_track(&mut self) {
        self.most_over = self.stages.len();
        self.hit = None;
    }

    /// The indexes of the stages that may be still to come, and that have anything to act on one of the boards.
    pub(super) fn pending(&self, boards: [&Grid<Tile>; 2]) -> Vec<usize> {
        let applies = |&index: &usize| boards.iter().any(|tiles| self.stages[index].has_things_on(tiles));
        (self.fewest_over..self.stages.len()).filter(applies).collect()
    }

    /// Whether the turn's hits set an element's timers back, if that is known. `also_hit` has those of this step.
    pub(super) fn resets(&self, element: &Element, also_hit: &BTreeSet<Name>) -> Option<bool> {
        match element.reset_by {
            Reset::HitOn(name) if also_hit.contains(&name) => Some(true),
            Reset::HitOn(name) => self.hit.as_ref().map(|hit| hit.contains(&name)),
            Reset::Nothing | Reset::OwnHit => Some(false),
        }
    }
}
