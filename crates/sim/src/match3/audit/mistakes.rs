//! The mistakes that change a whole board, and so have one name in place of a fault for each column: in the liquid, in a
//! walker's steps, in a loop, and a cascade where nothing matches by itself.

use std::collections::BTreeSet;

use cluefall_core::match3::{Color, Input, Level, Origin, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::comparison::BoardComparison;
use super::fault::{Departure, Fault, cell_list, rows_in_words};
use super::fault_search::FaultSearch;
use super::prediction::PredictedBoard;
use super::traits::Traits;

/// A fault that takes the place of all the others of its step.
pub(super) struct Mistake {
    pub(super) fault: Fault,
    /// Whether further waves could not give such a board either.
    pub(super) is_final: bool,
}

impl FaultSearch<'_> {
    /// Looks for one mistake that explains a step which the rules, that give `expected`, do not. `wave_faults` are the
    /// faults found so far in its wave, and `is_explained` says whether they give the logged board.
    pub(super) fn mistake(
        &mut self,
        expected: &PredictedBoard,
        wave_faults: &[Fault],
        is_explained: bool,
    ) -> Option<Mistake> {
        let comparison = BoardComparison::new(self.evidence, expected);
        let open = |fault| Mistake { fault, is_final: false };
        let is_stated = |fault: &Fault| self.evidence.clear.is_some_and(|(line, _)| line == fault.line);
        if comparison.mismatches() == 0 {
            return None;
        }
        if wave_faults.iter().any(is_stated) {
            let has_only_more = wave_faults.iter().all(|fault| fault.cause == Departure::PieceLost);
            return self.extra_cascade(expected).filter(|_| has_only_more && !is_explained).map(open);
        }
        if let Some(fault) = comparison.liquid_fault().filter(|_| !is_explained) {
            return Some(open(fault));
        }
        if let Some(mistake) = self.wrong_walk(expected) {
            return Some(mistake);
        }
        if let Some(fault) = self.wrong_flow() {
            return Some(Mistake { fault, is_final: true });
        }
        (!is_explained).then(|| self.loop_left(expected).or_else(|| self.extra_cascade(expected)))?.map(open)
    }

    /// Returns a fault if a walker is not where the rules leave it.
    fn wrong_walk(&self, expected: &PredictedBoard) -> Option<Mistake> {
        let level = self.evidence.level;
        let logged = &self.evidence.after.tiles;
        let comparison = BoardComparison::new(self.evidence, expected);
        let misplaced = |tiles: &Grid<Tile>| {
            tiles
                .cells()
                .find(|&cell| level.is(tiles[cell].thing, |it| it.walks) && comparison.is_wrong(cell))
        };
        let found = misplaced(logged);
        let wanted = misplaced(&expected.tiles);
        let name =
            level.describe(found.map(|cell| logged[cell]).or(wanted.map(|cell| expected.tiles[cell]))?.thing);
        let message = match (found, wanted) {
            (Some(found), Some(wanted)) => format!("the {name} is at {found}, and should be at {wanted}"),
            (Some(found), None) => format!("the {name} at {found} should have left the board"),
            (None, _) => format!("the {name} that belongs at {} is gone", wanted?),
        };
        // Further waves only take a walker onward.
        let is_behind = found.zip(wanted).is_some_and(|(found, wanted)| {
            level
                .routes
                .iter()
                .any(|route| route.iter().skip_while(|&&it| it != found).any(|&it| it == wanted))
        });
        let cells = found.into_iter().chain(wanted).collect();
        Some(Mistake {
            fault: Fault::new(self.evidence.line, Departure::WrongWalk, cells, message),
            is_final: is_behind,
        })
    }

    /// Returns a fault if the logged board is what a fall gives with no liquid, or with another height of it.
    fn wrong_flow(&mut self) -> Option<Fault> {
        let evidence = self.evidence;
        let right = self.wave.liquid;
        if right.max(evidence.liquid) == 0 {
            return None;
        }
        let rules = self.by_the_rules();
        let mut heights = [0, evidence.liquid].into_iter().chain(1..=evidence.level.tiles.height());
        let fitting = heights.find(|&rows| {
            self.wave.liquid = rows;
            let prediction = self.predict(&rules);
            !prediction.has_ambiguous_cells() && BoardComparison::new(evidence, &prediction).mismatches() == 0
        });
        self.wave.liquid = right;
        let message = match fitting? {
            0 => format!("things fell as if there were no liquid, and it fills {}", rows_in_words(right)),
            rows => {
                format!("things fell as if the liquid filled {}, and it fills {right}", rows_in_words(rows))
            }
        };
        let expected = self.predict(&rules);
        let comparison = BoardComparison::new(evidence, &expected);
        let cells = expected.tiles.cells().filter(|&cell| comparison.is_wrong(cell)).collect();
        Some(Fault::new(evidence.line, Departure::WrongFlow, cells, message))
    }

    /// Returns a fault if the colour of the move's loop is where the rules have another known piece.
    fn loop_left(&self, expected: &PredictedBoard) -> Option<Fault> {
        let level = self.evidence.level;
        let color = self.wave.closed_loop()?.color?;
        let comparison = BoardComparison::new(self.evidence, expected);
        let is_left = |&cell: &Cell| {
            comparison.is_wrong(cell) && self.evidence.after.tiles[cell].thing == Thing::Piece(color)
        };
        let cells: Vec<Cell> = level.cells().filter(is_left).collect();
        let message =
            format!("after the {} loop, that colour is still at {}", color.name(), cell_list(&cells));
        (!cells.is_empty()).then(|| Fault::new(self.evidence.line, Departure::LoopLeft, cells, message))
    }

    /// Returns a fault if new pieces have the colour of the move's loop, in a step that otherwise fits `prediction`.
    pub(super) fn loop_refill(&self, prediction: &PredictedBoard) -> Option<Fault> {
        let level = self.evidence.level;
        let color = self.wave.closed_loop()?.color?;
        // The refill after a timer or a hazard may have any colour, and may look just like the loop's.
        if level.hazard.is_some() || !self.evidence.pending_stages().is_empty() {
            return None;
        }
        let is_drawn = |&cell: &Cell| {
            let trace = prediction.traces[cell];
            let Some(Origin::Queue(spawner, _)) = trace.origin.filter(|_| !trace.is_ambiguous) else {
                return false;
            };
            self.evidence.after.tiles[cell].thing == Thing::Piece(color) && can_avoid(level, spawner, color)
        };
        let cells: Vec<Cell> = level.cells().filter(is_drawn).collect();
        let message =
            format!("after the {} loop, new pieces have that colour at {}", color.name(), cell_list(&cells));
        (!cells.is_empty()).then(|| Fault::new(self.evidence.line, Departure::LoopRefill, cells, message))
    }

    /// Returns a fault if runs went from `expected` by themselves, where the input is not `Swap`.
    fn extra_cascade(&mut self, expected: &PredictedBoard) -> Option<Fault> {
        let evidence = self.evidence;
        let level = evidence.level;
        if level.rules.input == Input::Swap {
            return None;
        }
        let runs = runs(level, &expected.tiles);
        let all: BTreeSet<Cell> = runs.iter().flatten().copied().collect();
        let groups = runs.iter().map(|run| joined_to(level, &expected.tiles, run));
        let mut guesses = runs.iter().cloned().chain(groups).chain([all.clone()]);
        let fitting = guesses.find(|cells| {
            let mut board = expected.clone();
            cells.iter().for_each(|&cell| board.tiles[cell].thing = Thing::Empty);
            board.fall(evidence, self.sandbox);
            BoardComparison::new(evidence, &board).mismatches() == 0
        });
        // After several waves, all that shows is a board with no run left, which is rare otherwise.
        let is_whole = evidence.after.tiles.iter().all(|(_, tile)| tile.thing != Thing::Random);
        let has_no_run = is_whole && runs.len() > 1 && self::runs(level, &evidence.after.tiles).is_empty();
        let cells = Vec::from_iter(fitting.or(has_no_run.then_some(all))?);
        let message =
            format!("the pieces that came to rest at {} were cleared with no move", cell_list(&cells));
        Some(Fault::new(evidence.line, Departure::ExtraCascade, cells, message))
    }
}

/// Whether a spawner can keep a colour out: it has another, and no script or drop gives that one.
fn can_avoid(level: &Level, spawner: Cell, color: Color) -> bool {
    let scripted = level.queues.get(&spawner).into_iter().flatten();
    let mut given = scripted.chain(level.drops.iter().map(|drop| &drop.thing));
    level.colors_at(spawner).iter().any(|(other, weight)| other != color && weight > 0.0)
        && !given.any(|&thing| level.without_custom(thing) == Thing::Piece(color))
}

/// The straight lines of three or more known pieces of one colour.
fn runs(level: &Level, tiles: &Grid<Tile>) -> Vec<BTreeSet<Cell>> {
    let color_at = |cell: Option<Cell>| level.match_color(tiles.get(cell?)?.thing);
    let run_from = |first: Cell, (dx, dy): (i32, i32)| {
        let color = color_at(Some(first)).filter(|&color| color_at(first.offset(-dx, -dy)) != Some(color))?;
        let line = std::iter::successors(Some(first), |cell| cell.offset(dx, dy));
        let run: BTreeSet<Cell> = line.take_while(|&cell| color_at(Some(cell)) == Some(color)).collect();
        (run.len() >= 3).then_some(run)
    };
    tiles.cells().flat_map(|cell| [(1, 0), (0, 1)].map(|way| run_from(cell, way))).flatten().collect()
}

/// A run, with the pieces of its colour that are joined to it by their sides.
fn joined_to(level: &Level, tiles: &Grid<Tile>, run: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let color_at = |cell: Cell| level.match_color(tiles.get(cell)?.thing);
    let mut group = run.clone();
    let mut open = Vec::from_iter(run.iter().copied());
    while let Some(cell) = open.pop() {
        open.extend(
            cell.neighbors().filter(|&other| color_at(other) == color_at(cell) && group.insert(other)),
        );
    }
    group
}
