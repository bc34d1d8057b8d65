//! Searches for the waves that lead from one board to the next, when the log shows no board between them.
//!
//! New pieces are unknown, and are kept as [`Thing::Random`]. The search guesses that some of them completed a
//! match. Enough guesses could give any board, so it tries first the cascade that removes the fewest pieces.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::iter::successors;

use cluefall_core::match3::{
    Color, ColorRule, Draws, Element, Hit, Input, Item, LogPlace, Move, Role, Sandbox, Thing, Tile,
};
use cluefall_core::{Cell, Grid};

use super::chance::Fit;
use super::comparison::BoardComparison;
use super::evidence::StepEvidence;
use super::fault::Fault;
use super::prediction::{PredictedBoard, with_unmatched_colors};
use super::traits::Traits;
use super::unlogged::without_timer;
use super::wave::play_wave;

/// How many waves are tried for one step.
const MAX_WAVES_TRIED: usize = 600;
/// How many cascades of one step are tried with the conveyors and the timers after them.
const MAX_ENDINGS_TRIED: usize = 12;
/// A cascade with no fault may remove this many more pieces than one with a fault, and still be the likelier.
const FAULT_COST: usize = 6;
/// How many known pieces must confirm a fault in a lane that has new pieces.
const MIN_CONFIRMING_PIECES: usize = 3;

/// One possible sequence of waves for the turn so far.
pub(super) struct Cascade {
    pub(super) prediction: PredictedBoard,
    /// The cells whose pieces moved in its last fall.
    moved: Vec<Cell>,
    /// How many pieces its waves removed.
    removed: usize,
    /// Whether it rests on a guess at the colours of new pieces.
    pub(super) has_guess: bool,
    /// Whether chance, a slide or a large thing leaves other results open.
    pub(super) has_chance: bool,
}

/// The outcome of a [`CascadeSearch`].
pub(super) enum CascadeOutcome {
    /// These waves give the logged board.
    Exact(Cascade),
    /// These waves give the logged board except for the faults, which no further wave could cause.
    Faulty(Cascade, Vec<Fault>),
    None,
}

/// A best-first search for a cascade that gives the logged board.
pub(super) struct CascadeSearch<'a> {
    evidence: &'a StepEvidence<'a>,
    sandbox: &'a mut Sandbox,
    /// The lanes: the paths along which pieces fall, each listed from its last cell upstream.
    lanes: Vec<Vec<Cell>>,
    /// The indexes of the stages that may end the turn.
    stages: Vec<usize>,
    endings_tried: usize,
}

impl<'a> CascadeSearch<'a> {
    pub(super) fn new(evidence: &'a StepEvidence<'a>, sandbox: &'a mut Sandbox) -> Self {
        let falls = &evidence.paths_at(evidence.after.liquid.unwrap_or(evidence.liquid)).falls;
        let upstream = |cell: &Cell| falls.iter().find(|link| link.to == *cell).map(|link| link.from);
        let ends = evidence.level.cells().filter(|&cell| falls.iter().all(|link| link.from != cell));
        let lanes = ends.map(|end| successors(Some(end), upstream).collect()).collect();
        Self { evidence, sandbox, lanes, stages: evidence.pending_stages(), endings_tried: 0 }
    }

    /// Plays the step's first wave and its fall. Returns `None` if the wave does nothing.
    pub(super) fn first_wave(&mut self) -> Option<Cascade> {
        let before = &self.evidence.before.tiles;
        self.play(before, self.evidence.liquid, self.evidence.moved.unwrap_or_default(), self.evidence.played)
            .map(|(next, _)| next)
    }

    /// Plays the wave that follows if the new pieces in `guess` have those colours, and no other new piece
    /// matches.
    pub(super) fn next_wave(&mut self, cascade: &Cascade, guess: &[(Cell, Color)]) -> Option<Cascade> {
        let mut tiles = cascade.prediction.tiles.clone();
        for &(cell, color) in guess {
            tiles[cell].thing = Thing::Piece(color);
        }
        let (mut next, removed) = self.play(&tiles, cascade.prediction.liquid, &cascade.moved, None)?;
        next.prediction.hit.extend(&cascade.prediction.hit);
        let is_stated = |&cell: &Cell| {
            self.evidence.clear.is_none_or(|(_, places)| places.contains(&LogPlace::Board(cell)))
        };
        (guess.is_empty() || removed.iter().all(is_stated)).then_some(Cascade {
            removed: cascade.removed + next.removed,
            has_guess: cascade.has_guess || !guess.is_empty(),
            has_chance: cascade.has_chance || next.has_chance,
            ..next
        })
    }

    /// Searches on from `first`. `fault_removed` is how many pieces are removed in a known explanation that has a
    /// fault.
    pub(super) fn explain(&mut self, first: Cascade, fault_removed: Option<usize>) -> CascadeOutcome {
        let mut most_removed = fault_removed.map_or(usize::MAX, |removed| removed + FAULT_COST);
        let mut faulty = CascadeOutcome::None;
        let mut cascades = vec![Some(first)];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let mut tried = 0;
        while let Some(cascade) = queue.pop().and_then(|Reverse((_, index))| cascades[index].take()) {
            if cascade.has_guess && cascade.removed > most_removed {
                continue;
            }
            if self.distance(&cascade.prediction) == 0 {
                return CascadeOutcome::Exact(cascade);
            }
            if let Some(prediction) = self.with_turn_end(&cascade.prediction) {
                return CascadeOutcome::Exact(Cascade { prediction, ..cascade });
            }
            let mut guesses = if tried < MAX_WAVES_TRIED { self.guesses(&cascade) } else { Vec::new() };
            guesses.extend((tried < MAX_WAVES_TRIED).then(Vec::new));
            tried += guesses.len();
            for next in guesses.iter().filter_map(|guess| self.next_wave(&cascade, guess)).collect::<Vec<_>>()
            {
                let surplus: usize = self.lanes.iter().map(|lane| self.surplus(&next, lane)).sum();
                queue.push(Reverse((next.removed + 2 * surplus, cascades.len())));
                cascades.push(Some(next));
            }
            if matches!(faulty, CascadeOutcome::None) {
                let faults = self.isolated_faults(&cascade);
                if !faults.is_empty() {
                    most_removed = most_removed.min(cascade.removed + FAULT_COST);
                    faulty = CascadeOutcome::Faulty(cascade, faults);
                }
            }
        }
        faulty
    }

    /// Plays one wave and its fall, and returns the cleared cells too.
    fn play(
        &mut self,
        tiles: &Grid<Tile>,
        liquid: u8,
        moved: &[Cell],
        played: Option<&Move>,
    ) -> Option<(Cascade, Vec<Cell>)> {
        let evidence = StepEvidence { moved: Some(moved), played, liquid, ..*self.evidence };
        let mut draws = Draws::default();
        let wave = play_wave(&evidence, self.sandbox, &with_unmatched_colors(tiles), &mut draws);
        if wave.is_empty() {
            return None;
        }
        let mut prediction = PredictedBoard::new(tiles.clone(), liquid);
        prediction.follow(&wave);
        let fall = prediction.fall_one_way(evidence.level, self.sandbox);
        let cascade = Cascade {
            moved: prediction.moved(),
            prediction,
            removed: wave.removed.len(),
            has_guess: false,
            has_chance: !draws.choices().is_empty() || !fall.slid.is_empty(),
        };
        Some((cascade, wave.removed.into_keys().collect()))
    }

    fn distance(&self, prediction: &PredictedBoard) -> usize {
        let comparison = BoardComparison::new(self.evidence, prediction);
        comparison.mismatches()
            + comparison.timer_mismatches().len()
            + self.misdamaged(prediction).len()
            + usize::from(comparison.liquid_fault().is_some())
    }

    /// Returns the board after the conveyors and the timers, if they can make it the logged one with no further wave.
    fn with_turn_end(&mut self, prediction: &PredictedBoard) -> Option<PredictedBoard> {
        if self.stages.is_empty() || self.endings_tried == MAX_ENDINGS_TRIED {
            return None;
        }
        self.endings_tried += 1;
        let mut fitting = None;
        Fit::search(&[], |draws| {
            let mut ended = prediction.clone();
            for &stage in &self.stages {
                ended.play(self.evidence, self.sandbox, &self.evidence.turn.stages[stage], draws);
            }
            let distance = self.distance(&ended);
            fitting = fitting.take().or((distance == 0).then_some(ended));
            distance
        });
        fitting
    }

    /// The layers of a cell's underlay, as predicted and as logged.
    fn underlay_layers(&self, prediction: &PredictedBoard, cell: Cell) -> [u8; 2] {
        [&prediction.tiles, &self.evidence.after.tiles]
            .map(|tiles| tiles[cell].under.map_or(0, Item::layer_count))
    }

    /// Returns the cells with the wrong layers. Less underlay under a new piece is allowed, since new pieces may
    /// have matched each other.
    fn misdamaged(&self, prediction: &PredictedBoard) -> Vec<Cell> {
        let mut cells = BoardComparison::new(self.evidence, prediction).damage_mismatches();
        cells.retain(|&cell| {
            let [predicted, logged] = self.underlay_layers(prediction, cell);
            prediction.tiles[cell].thing != Thing::Random || logged >= predicted
        });
        cells
    }

    /// Returns the fewest known pieces that must still be removed from a lane, for it to end as logged.
    fn surplus(&self, cascade: &Cascade, lane: &[Cell]) -> usize {
        let level = self.evidence.level;
        let logged = lane.iter().map(|&cell| without_timer(self.evidence.after.tiles[cell].thing));
        let mut logged = logged.filter(|&thing| level.is_movable(thing)).peekable();
        let known = lane.iter().map(|&cell| without_timer(cascade.prediction.tiles[cell].thing));
        let known = known.filter(|&thing| level.is_movable(thing) && thing != Thing::Random);
        known.filter(|&thing| logged.next_if(|&it| it == thing || it == Thing::Random).is_none()).count()
    }

    /// Returns the ways that new pieces could complete a match with known ones, in lanes that do not fit the log
    /// yet.
    fn guesses(&self, cascade: &Cascade) -> Vec<Vec<(Cell, Color)>> {
        const RUNS: [&[(i32, i32)]; 4] = [
            &[(0, 0), (1, 0), (2, 0)],
            &[(0, 0), (0, 1), (0, 2)],
            &[(0, 0), (1, 0), (2, 0), (3, 0)],
            &[(0, 0), (0, 1), (0, 2), (0, 3)],
        ];
        const SQUARE: &[(i32, i32)] = &[(0, 0), (1, 0), (0, 1), (1, 1)];
        let tiles = &cascade.prediction.tiles;
        let level = self.evidence.level;
        if level.rules.input != Input::Swap {
            return Vec::new();
        }
        let misdamaged = self.misdamaged(&cascade.prediction);
        let is_unsettled = |lane: &&Vec<Cell>| {
            self.surplus(cascade, lane) > 0 || lane.iter().any(|cell| misdamaged.contains(cell))
        };
        let unsettled: BTreeSet<Cell> = self.lanes.iter().filter(is_unsettled).flatten().copied().collect();
        let guess = |corner: Cell, shape: &[(i32, i32)]| {
            let cell_at = |&(dx, dy): &(i32, i32)| corner.offset(dx, dy).filter(|&cell| tiles.contains(cell));
            let cells: Vec<Cell> = shape.iter().map(cell_at).collect::<Option<_>>()?;
            let (new, known): (Vec<Cell>, Vec<Cell>) =
                cells.iter().partition(|&&cell| tiles[cell].thing == Thing::Random);
            let color = level.match_color(tiles[*known.first()?].thing)?;
            let is_useful = !new.is_empty()
                && known.iter().all(|&cell| level.match_color(tiles[cell].thing) == Some(color))
                && known.iter().any(|cell| unsettled.contains(cell));
            is_useful.then(|| new.into_iter().map(|cell| (cell, color)).collect::<Vec<_>>())
        };
        let shapes = RUNS.into_iter().chain(level.rules.matches_squares().then_some(SQUARE));
        let guesses = shapes.flat_map(|shape| tiles.cells().filter_map(move |corner| guess(corner, shape)));
        guesses.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Returns what is wrong with the logged board, if that is a single fault that new pieces cannot explain.
    fn isolated_faults(&self, cascade: &Cascade) -> Vec<Fault> {
        let level = self.evidence.level;
        let boards = [&self.evidence.before.tiles, &self.evidence.after.tiles];
        let mut items = boards.into_iter().flat_map(|tiles| tiles.iter()).flat_map(|(_, tile)| tile.items());
        let has_far_reach = items.any(|(_, item)| level.is(item.into(), has_far_reach));
        if cascade.has_chance || has_far_reach || level.hazard.is_some() || !self.stages.is_empty() {
            return Vec::new();
        }
        let tiles = &cascade.prediction.tiles;
        let comparison = BoardComparison::new(self.evidence, &cascade.prediction);
        let is_new = |cell: Cell| tiles.get(cell).is_some_and(|tile| tile.thing == Thing::Random);
        // New pieces may have made a special among themselves, and fired it along their row.
        let has_specials = !level.rules.rewards.is_empty();
        let is_in_line =
            |cell: Cell| has_specials && (0..tiles.width()).any(|x| is_new(Cell::new(x, cell.y)));
        let is_out_of_reach =
            |&cell: &Cell| !is_new(cell) && !cell.neighbors().any(is_new) && !is_in_line(cell);
        let is_wrong = |lane: &&Vec<Cell>| lane.iter().any(|&cell| comparison.is_wrong(cell));
        match self.lanes.iter().filter(is_wrong).collect::<Vec<_>>()[..] {
            [] if !cascade.has_guess && comparison.mismatches() == 0 => {
                let is_spared = |&cell: &Cell| {
                    let [predicted, logged] = self.underlay_layers(&cascade.prediction, cell);
                    logged > predicted
                };
                let is_sure = self
                    .misdamaged(&cascade.prediction)
                    .iter()
                    .all(|cell| is_spared(cell) || is_out_of_reach(cell));
                comparison.damage_fault().filter(|_| is_sure).into_iter().collect()
            }
            [lane] => {
                let cells = &lane[lane.iter().take_while(|&&cell| !comparison.is_wrong(cell)).count()..];
                let confirming = [(1, 0), (0, 1), (1, 1)]
                    .into_iter()
                    .filter_map(|(predicted, logged)| comparison.support(cells, predicted, logged))
                    .max();
                let needed = if cells.iter().any(|&cell| is_new(cell)) { MIN_CONFIRMING_PIECES } else { 0 };
                let is_sure = confirming >= Some(needed) && cells.iter().take(2).all(is_out_of_reach);
                if is_sure { comparison.position_faults() } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }
}

/// Whether a match among new pieces could, through this element, change a cell that is far from them.
fn has_far_reach(element: &Element) -> bool {
    let has_other_effects =
        element.all_effects().any(|effect| element.role != Role::Special || !effect.is_hit());
    element.large
        || element.walks
        || has_other_effects
        || element.color == ColorRule::Wild
        || element.is_hurt_by(Hit::Collected)
        || element.is_hurt_by(Hit::NextWave)
}
