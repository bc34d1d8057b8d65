//! Compares a predicted board with a logged one.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Item, Origin, Role, Slot, Thing, Tile};

use super::evidence::StepEvidence;
use super::fault::{Departure, Fault, booster_in_words, cell_list, rows_in_words, with_article};
use super::prediction::{Agent, PredictedBoard};
use super::traits::Traits;
use super::unlogged::{acts_every_move, shown_item};

/// A predicted board and the logged board to check it against.
pub(super) struct BoardComparison<'a> {
    prediction: &'a PredictedBoard,
    evidence: &'a StepEvidence<'a>,
}

impl<'a> BoardComparison<'a> {
    pub(super) fn new(evidence: &'a StepEvidence<'a>, prediction: &'a PredictedBoard) -> Self {
        Self { prediction, evidence }
    }

    fn logged(&self, cell: Cell) -> Thing {
        self.evidence.after.tiles[cell].thing
    }

    fn is_ambiguous(&self, cell: Cell) -> bool {
        self.prediction.traces[cell].is_ambiguous
    }

    /// Whether a spawner could have given this thing, or this cover with its piece.
    fn could_spawn(&self, item: Item) -> bool {
        self.evidence.level.is_movable(item.into()) || self.evidence.level.supplies(item)
    }

    /// Whether the prediction at `cell` allows this thing. Its layers and its timer are checked separately.
    fn could_be(&self, cell: Cell, thing: Thing) -> bool {
        let level = self.evidence.level;
        let predicted = self.prediction.tiles[cell].thing;
        match (predicted.item(), thing.item()) {
            _ if thing == Thing::Random => true,
            (_, Some(logged)) if predicted == Thing::Random => self.could_spawn(logged),
            _ if self.prediction.traces[cell].is_new_special => {
                let is_earned = matches!(predicted, Thing::Item(_)) && predicted.element() == thing.element();
                is_earned || level.has_role(thing, Role::Special)
            }
            (Some(predicted), Some(logged)) => level.is_same_thing(predicted, logged),
            _ => predicted == thing,
        }
    }

    pub(super) fn is_wrong(&self, cell: Cell) -> bool {
        !self.is_ambiguous(cell) && !self.could_be(cell, self.logged(cell))
    }

    /// Returns the things that should be among the ambiguous cells, and are not.
    fn missing_from_ambiguous(&self) -> Vec<Thing> {
        let prediction = self.prediction;
        let mut ambiguous: Vec<Cell> =
            prediction.tiles.cells().filter(|&cell| self.is_ambiguous(cell)).collect();
        let mut found: Vec<Thing> = ambiguous.iter().map(|&cell| self.logged(cell)).collect();
        if found.contains(&Thing::Random) {
            return Vec::new();
        }
        // A new special matches any logged special, so it is paired last.
        ambiguous.sort_by_key(|&cell| prediction.traces[cell].is_new_special);
        ambiguous.retain(|&cell| !matches!(prediction.tiles[cell].thing, Thing::Random | Thing::Empty));
        let mut is_found = |&cell: &Cell| {
            let index = found.iter().position(|&thing| self.could_be(cell, thing));
            index.map(|index| found.swap_remove(index)).is_some()
        };
        ambiguous.iter().filter(|cell| !is_found(cell)).map(|&cell| prediction.tiles[cell].thing).collect()
    }

    /// Counts the pieces that are not as predicted.
    pub(super) fn mismatches(&self) -> usize {
        self.prediction.tiles.cells().filter(|&cell| self.is_wrong(cell)).count()
            + self.missing_from_ambiguous().len()
    }

    /// Counts all that is not as predicted.
    pub(super) fn distance(&self) -> usize {
        self.mismatches()
            + self.damage_mismatches().len()
            + self.timer_mismatches().len()
            + usize::from(self.liquid_fault().is_some())
    }

    /// Returns a fault if the log gives the liquid another height than the predicted one.
    pub(super) fn liquid_fault(&self) -> Option<Fault> {
        let expected = self.prediction.liquid;
        let logged = self.evidence.after.liquid.filter(|&logged| logged != expected)?;
        let message = format!("the liquid fills {}, and should fill {expected}", rows_in_words(logged));
        Some(Fault::new(self.evidence.line, Departure::WrongLiquid, Vec::new(), message))
    }

    /// What is expected in one slot of a cell and what is logged there, as far as the log shows them.
    fn items(&self, cell: Cell, slot: Slot) -> [Option<Item>; 2] {
        let logged = self.evidence.after;
        [&self.prediction.tiles, &logged.tiles]
            .map(|tiles| tiles[cell].item(slot).filter(|item| logged.shows(slot, item.element)))
    }

    fn has_wrong_layers(&self, cell: Cell, slot: Slot) -> bool {
        let level = self.evidence.level;
        let trace = self.prediction.traces[cell];
        let is_new = matches!(trace.origin, Some(Origin::Queue(..)));
        let items = self.items(cell, slot);
        let is_fixed = items.iter().flatten().any(|&item| level.is_fixed(item.into()));
        match (slot, items) {
            (Slot::Over | Slot::Middle, _) if trace.is_ambiguous && !is_fixed => false,
            (Slot::Middle, _) if trace.is_new_special => false,
            (_, [Some(expected), Some(logged)]) if level.is_same_thing(expected, logged) => {
                !level.has_same_layers(expected, logged)
            }
            (Slot::Middle, _) => is_fixed && !self.could_be(cell, self.logged(cell)),
            (Slot::Over, [None, Some(logged)]) if is_new => !self.could_spawn(logged),
            (Slot::Under, [None, Some(logged)]) => {
                ![self.evidence.liquid, self.prediction.liquid]
                    .iter()
                    .any(|&rows| self.evidence.paths_at(rows).spawners.contains(&cell))
                    || !level.supplies(logged)
            }
            (_, items) => items != [None; 2],
        }
    }

    /// Returns the cells whose cover, blocker or underlay is not as the rules leave it.
    pub(super) fn damage_mismatches(&self) -> Vec<Cell> {
        let is_wrong = |&cell: &Cell| {
            self.prediction.overruled.iter().any(|(overruled, _)| *overruled == cell)
                || Slot::ALL.into_iter().any(|slot| self.has_wrong_layers(cell, slot))
        };
        self.prediction
            .tiles
            .cells()
            .filter(|&cell| self.logged(cell) != Thing::Random)
            .filter(is_wrong)
            .collect()
    }

    /// Returns each logged thing whose timer is not as predicted, with its cell and the right timer.
    pub(super) fn timer_mismatches(&self) -> Vec<(Cell, Item, u8)> {
        let wrong = |cell: Cell, slot: Slot| {
            let [expected, logged] = self.items(cell, slot);
            let (expected, logged) = expected.zip(logged)?;
            let moves = expected.timer.filter(|&moves| logged.timer.is_some_and(|logged| logged != moves))?;
            let is_compared = expected.element == logged.element
                && !self.is_ambiguous(cell)
                && !self.evidence.level.is(logged.into(), acts_every_move);
            is_compared.then_some((cell, logged, moves))
        };
        let cells = self.prediction.tiles.cells();
        cells.flat_map(|cell| Slot::ALL.into_iter().filter_map(move |slot| wrong(cell, slot))).collect()
    }

    /// Returns one fault for all the wrong timers, if there are any.
    pub(super) fn timer_fault(&self) -> Option<Fault> {
        let wrong = self.timer_mismatches();
        let &(cell, item, moves) = wrong.first()?;
        let name = self.evidence.level.describe(item.into());
        let message = format!("the timer of the {name} at {cell} is {}, and should be {moves}", item.timer?);
        let cells = wrong.iter().map(|&(cell, ..)| cell).collect();
        Some(Fault::new(self.evidence.line, Departure::WrongTimer, cells, message))
    }

    /// A cell's blocker, and the underlay and the cover that the log shows, in words.
    fn layers_in_words(&self, tile: Tile, other: Tile) -> String {
        let level = self.evidence.level;
        let mut words = match tile.thing {
            thing if level.has_role(thing, Role::Obstacle) => self.token(thing),
            Thing::Item(item) if item.layers > 0 => self.token(tile.thing),
            _ => "no blocker".into(),
        };
        for slot in [Slot::Under, Slot::Over] {
            let is_shown = |item: &Item| self.evidence.after.shows(slot, item.element);
            match (tile.item(slot).filter(is_shown), other.item(slot).filter(is_shown)) {
                (Some(item), _) if level.states_layers(item) => {
                    words += &format!(", {} {}", level.describe(item.into()), item.layer_count());
                }
                (Some(item), _) => words += &format!(", {}", level.describe(item.into())),
                (None, Some(other)) => words += &format!(", {} 0", level.title(other.element, false)),
                (None, None) => {}
            }
        }
        words
    }

    fn token(&self, thing: Thing) -> String {
        let level = self.evidence.level;
        let item = thing.item().zip(level.element_of(thing));
        format!("`{}`", level.token(item.map_or(thing, |(item, element)| shown_item(item, &element).into())))
    }

    /// Returns one fault for all the cells with the wrong layers, if there are any.
    pub(super) fn damage_fault(&self) -> Option<Fault> {
        let cells = self.damage_mismatches();
        let first = *cells.first()?;
        let overruled = self.prediction.overruled.iter().find(|(cell, _)| *cell == first);
        let expected = overruled.map_or(self.prediction.tiles[first], |&(_, tile)| tile);
        let logged = self.evidence.after.tiles[first];
        let message = format!(
            "the layers at {} are wrong: {first} has {}, and should have {}",
            cell_list(&cells),
            self.layers_in_words(logged, expected),
            self.layers_in_words(expected, logged),
        );
        Some(Fault::new(self.evidence.line, Departure::WrongDamage, cells, message))
    }

    /// Returns one fault for the whole board, if it is wrong where an effect or a conveyor has changed it.
    pub(super) fn effect_fault(&self) -> Option<Fault> {
        let level = self.evidence.level;
        let mut cells = self.damage_mismatches();
        cells.extend(self.prediction.tiles.cells().filter(|&cell| self.is_wrong(cell)));
        cells.sort_unstable();
        cells.dedup();
        let (cell, agent) =
            cells.iter().rev().find_map(|&cell| Some((cell, self.prediction.agent_at(cell)?)))?;
        let cause = if matches!(agent, Agent::Loop) { Departure::LoopInside } else { Departure::WrongEffect };
        let agent = match agent {
            Agent::Loop => "the loop has closed".into(),
            Agent::Booster(name) => format!("{} has acted", booster_in_words(level, name)),
            Agent::Conveyors => "the conveyors have moved".into(),
            Agent::Thing(cell, item) => format!("the {} at {cell} has acted", level.describe(item.into())),
        };
        let expected = self.prediction.tiles[cell];
        let logged = self.evidence.after.tiles[cell];
        let [found, wanted] = match self.is_wrong(cell) {
            true => [logged, expected].map(|tile| with_article(level, tile.thing)),
            false => [self.layers_in_words(logged, expected), self.layers_in_words(expected, logged)],
        };
        let message = format!("after {agent}, {cell} has {found}, and should have {wanted}");
        Some(Fault::new(self.evidence.line, cause, cells, message))
    }

    /// Returns a fault for each lane of falling pieces that is not as predicted.
    pub(super) fn position_faults(&self) -> Vec<Fault> {
        let level = self.evidence.level;
        let falls = &self.evidence.paths_at(self.prediction.liquid).falls;
        let is_misplaced = |&cell: &Cell| self.is_wrong(cell) && !level.is_fixed(self.logged(cell));
        let mut wrong: BTreeSet<Cell> = self.prediction.tiles.cells().filter(is_misplaced).collect();
        let mut faults = Vec::new();
        while let Some(&start) = wrong.last() {
            let onward = |cell: &Cell| falls.iter().find(|link| link.from == *cell).map(|link| link.to);
            let last = std::iter::successors(Some(start), onward)
                .filter(|cell| wrong.contains(cell))
                .last()
                .unwrap_or(start);
            let back = |cell: &Cell| falls.iter().find(|link| link.to == *cell).map(|link| link.from);
            let upstream: Vec<Cell> = std::iter::successors(Some(last), back).collect();
            faults.push(self.explain(onward(&last), &upstream));
            wrong.retain(|cell| *cell != start && !upstream.contains(cell));
        }
        if let Some(&thing) = self.missing_from_ambiguous().first() {
            let message = format!("{} vanished where pieces slid", with_article(level, thing));
            faults.push(Fault::new(self.evidence.line, Departure::PieceLost, Vec::new(), message));
        }
        faults
    }

    /// Counts the known pieces of a lane that agree, after skipping `predicted` cells of the prediction and
    /// `logged` cells of the log. Returns `None` if any piece disagrees.
    pub(super) fn support(&self, cells: &[Cell], predicted: usize, logged: usize) -> Option<usize> {
        let mut pairs = cells.iter().skip(predicted).zip(cells.iter().skip(logged));
        pairs.try_fold(0, |known, (&predicted, &logged)| {
            let is_known = self.prediction.tiles[predicted].thing != Thing::Random;
            self.could_be(predicted, self.logged(logged)).then_some(known + usize::from(is_known))
        })
    }

    /// Returns the fault for a lane that is wrong at its first cell, and right at `below`.
    fn explain(&self, below: Option<Cell>, cells: &[Cell]) -> Fault {
        let level = self.evidence.level;
        let cell = cells[0];
        let found = self.logged(cells[0]);
        let expected = self.prediction.tiles[cell].thing;
        let duplicate =
            below.into_iter().chain(cells.get(1).copied()).find(|&other| self.logged(other) == found);
        let lost = self.support(cells, 1, 0);
        let added = self.support(cells, 0, 1);
        let replaced = self.support(cells, 1, 1);
        let (cause, message) = match duplicate {
            Some(duplicate) if added.max(replaced).is_some() && added.max(replaced) >= lost => (
                Departure::PieceDoubled,
                format!(
                    "the {} at {duplicate} is also at {cell}, where {} belongs",
                    level.describe(found),
                    with_article(level, expected)
                ),
            ),
            _ if lost.is_some() && lost >= replaced => (
                Departure::PieceLost,
                format!(
                    "the {} that belongs at {cell} is gone, and those behind it took its place",
                    level.describe(expected)
                ),
            ),
            _ => (
                Departure::PieceChanged,
                format!(
                    "{cell} has {}, where {} belongs",
                    with_article(level, found),
                    with_article(level, expected)
                ),
            ),
        };
        Fault::new(self.evidence.line, cause, vec![cell], message)
    }
}
