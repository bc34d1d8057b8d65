//! Searches for the fewest known mistakes that explain what a game did between two boards.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Cause, Color, Draws, Group, Input, Item, LogPlace, Move, Sandbox, Slot, Thing};

use super::comparison::BoardComparison;
use super::diagnosis;
use super::evidence::StepEvidence;
use super::prediction::PredictedBoard;
use super::traits::Traits;
use super::wave::Wave;

/// One guess at what the game did in a wave.
#[derive(Clone, PartialEq)]
pub(super) struct Hypothesis {
    pub(super) removed: BTreeSet<Cell>,
    /// For each group, where the game put a special.
    pub(super) new_specials: Vec<Option<Cell>>,
}

/// A greedy search for the [`Hypothesis`] that fits one step best.
pub(super) struct FaultSearch<'a> {
    pub(super) evidence: &'a StepEvidence<'a>,
    pub(super) sandbox: &'a mut Sandbox,
    pub(super) wave: Wave,
    /// The indexes of the stages of the turn's end that follow the wave in this step.
    pub(super) later_stages: Vec<usize>,
    /// The draws as the wave leaves them, for those stages.
    pub(super) later_draws: Draws,
    /// Whether the last prediction by the rules rests on a guess.
    pub(super) has_guess: bool,
    /// Whether an effect or a conveyor changed the board in that prediction.
    pub(super) has_agents: bool,
}

/// The cost of one mismatched cell. It outweighs any one departure that would explain the cell.
const MISMATCH: usize = 100;

impl<'a> FaultSearch<'a> {
    pub(super) fn new(evidence: &'a StepEvidence<'a>, sandbox: &'a mut Sandbox) -> Self {
        Self {
            evidence,
            sandbox,
            wave: Wave::empty(evidence.before.tiles.clone(), evidence.liquid),
            later_stages: Vec::new(),
            later_draws: Draws::default(),
            has_guess: false,
            has_agents: false,
        }
    }

    /// Returns the hypothesis that the game followed the rules.
    pub(super) fn by_the_rules(&self) -> Hypothesis {
        Hypothesis {
            removed: self.wave.removed.keys().copied().collect(),
            new_specials: self
                .wave
                .groups
                .iter()
                .map(|group| group.earned.as_ref().map(|special| special.cell))
                .collect(),
        }
    }

    /// Returns the pieces that the `clear` statement names. Blockers in it are ignored, since the boards show
    /// their damage.
    fn stated(&self) -> Option<BTreeSet<Cell>> {
        let piece = |place: &LogPlace| match *place {
            LogPlace::Board(cell) => self
                .wave
                .swapped
                .get(cell)
                .is_some_and(|tile| self.evidence.level.is_piece(tile.thing))
                .then_some(cell),
            LogPlace::Hidden { .. } => None,
        };
        Some(self.evidence.clear?.1.iter().filter_map(piece).filter(|&cell| self.could_go(cell)).collect())
    }

    /// Whether one hit could remove a cell's piece. Some games list a piece that only loses its cover or a layer.
    fn could_go(&self, cell: Cell) -> bool {
        let tile = self.wave.swapped[cell];
        let has_one_layer = tile.thing.item().is_some_and(|item| item.layer_count() == 1);
        self.wave.removed.contains_key(&cell) || (tile.over.is_none() && has_one_layer)
    }

    /// Returns how badly the rules' wave fits the log; 0 if it fits.
    pub(super) fn log_distance(&mut self, draws: &mut Draws) -> usize {
        let hypothesis = self.by_the_rules();
        let unstated =
            self.stated().map_or(0, |stated| stated.symmetric_difference(&hypothesis.removed).count());
        let prediction = self.predict_with(&hypothesis, draws);
        self.has_guess = prediction.has_guess;
        self.has_agents = prediction.has_agents();
        MISMATCH * unstated + BoardComparison::new(self.evidence, &prediction).distance()
    }

    /// Starts from the rules, and takes whichever single change fits best until none helps.
    pub(super) fn best_hypothesis(&mut self) -> Hypothesis {
        let mut hypothesis = self.by_the_rules();
        if let Some(stated) = self.stated() {
            hypothesis
                .new_specials
                .iter_mut()
                .for_each(|special| *special = special.filter(|cell| stated.contains(cell)));
            hypothesis.removed = stated;
        }
        let mut cost = self.cost(&hypothesis);
        // Once the rules fail to fit, look for a simpler hypothesis even when one fits.
        let is_refuted = cost >= MISMATCH;
        while is_refuted && cost > 0 {
            let variants = self.variants(&hypothesis);
            let costs = variants.into_iter().map(|variant| (self.cost(&variant), variant));
            match costs.min_by_key(|(cost, _)| *cost) {
                Some(better) if better.0 < cost => (cost, hypothesis) = better,
                _ => break,
            }
        }
        // A guess that explains only part of a board is more likely a coincidence than a cause.
        if cost >= MISMATCH && self.evidence.clear.is_none() { self.by_the_rules() } else { hypothesis }
    }

    /// Returns a hypothesis's cost: its mismatches with the log, and then its distance from the rules.
    fn cost(&mut self, hypothesis: &Hypothesis) -> usize {
        let rules = self.by_the_rules();
        let prediction = self.predict(hypothesis);
        let comparison = BoardComparison::new(self.evidence, &prediction);
        let special_cost = |(&made, group): (&Option<Cell>, &Group)| match (made, &group.earned) {
            (None, None) => 0,
            (Some(cell), Some(special)) if special.candidates.contains(&cell) => {
                usize::from(cell != special.cell)
            }
            _ => 2,
        };
        // Specials that never fire are a common difference, so their cost does not grow with the cells that they
        // spare.
        let is_blasted = |cell: &Cell| rules.removed.contains(cell) && !self.wave.is_grouped(*cell);
        let has_fired = hypothesis.removed.iter().any(is_blasted);
        let differences = hypothesis.removed.symmetric_difference(&rules.removed);
        // Two new specials may fit the same cells either way round, and the way in which neither is the other is likelier.
        let earned =
            Vec::from_iter(self.wave.groups.iter().filter_map(|group| Some(group.earned.as_ref()?.thing)));
        let is_the_other = |cell: &Cell| {
            let [made, logged] =
                [&prediction.tiles, &self.evidence.after.tiles].map(|tiles| tiles[*cell].thing);
            prediction.traces[*cell].is_new_special && made != logged && earned.contains(&logged)
        };
        let confused = prediction.tiles.cells().filter(is_the_other).count();
        let rule_distance = 2 * confused
            + differences.filter(|cell| has_fired || !is_blasted(cell)).count()
            + hypothesis.new_specials.iter().zip(&self.wave.groups).map(special_cost).sum::<usize>();
        MISMATCH * comparison.mismatches() + rule_distance.min(MISMATCH - 1)
    }

    /// Returns the hypotheses that differ from this one by one known kind of mistake.
    fn variants(&self, hypothesis: &Hypothesis) -> Vec<Hypothesis> {
        let mut variants = Vec::new();
        let is_stated = self.evidence.clear.is_some();
        for (index, group) in self.wave.groups.iter().enumerate() {
            let whole: BTreeSet<Cell> = group.cells.iter().copied().collect();
            let mut parts = vec![&whole & &hypothesis.removed];
            if !is_stated && self.evidence.level.rules.input != Input::Swap {
                variants.extend(self.smaller_groups(hypothesis, &whole));
            } else if !is_stated {
                parts.push(BTreeSet::new());
                parts.extend(group.runs.iter().chain(&group.squares).map(|area| area.cells().collect()));
                parts.extend(whole.iter().map(|cell| &whole - &BTreeSet::from([*cell])));
                for cells in group.runs.iter().map(|run| Vec::from_iter(run.cells())) {
                    parts.extend(cells.windows(3).map(|three| three.iter().copied().collect()));
                }
                parts.sort();
                parts.dedup();
            }
            for part in parts {
                let removed = &(&hypothesis.removed - &whole)
                    | &part.iter().copied().filter(|&cell| self.could_go(cell)).collect();
                for special in [None]
                    .into_iter()
                    .chain(part.iter().copied().filter(|cell| removed.contains(cell)).map(Some))
                {
                    let mut new_specials = hypothesis.new_specials.clone();
                    new_specials[index] = special;
                    variants.push(Hypothesis { removed: removed.clone(), new_specials });
                }
            }
        }
        if !is_stated {
            // The specials did not fire, and those that the move set off either went or stayed.
            let is_grouped = |cell: &Cell| self.wave.is_grouped(*cell);
            for has_spent_played in [false, true] {
                let is_gone = |cell: &Cell| match self.wave.removed.get(cell) {
                    Some(Cause::Move) if has_spent_played => true,
                    cause => cause.is_none() || is_grouped(cell),
                };
                let removed = hypothesis.removed.iter().copied().filter(is_gone).collect();
                variants.push(Hypothesis { removed, ..hypothesis.clone() });
            }
            for &cell in self.wave.removed.keys().filter(|cell| !is_grouped(cell)) {
                variants.push(Hypothesis {
                    removed: &hypothesis.removed - &BTreeSet::from([cell]),
                    ..hypothesis.clone()
                });
            }
            for cells in diagnosis::hidden_runs(self.evidence, &self.wave.swapped, true) {
                variants.push(Hypothesis {
                    removed: &hypothesis.removed | &cells.into_iter().collect(),
                    ..hypothesis.clone()
                });
            }
        }
        variants.retain(|variant| variant != hypothesis);
        variants
    }

    /// Returns the hypotheses in which a tap or a path, whose cells are `whole`, spares more of them: a cell, the rest
    /// of a column, or all but the first cells of the move.
    fn smaller_groups(&self, hypothesis: &Hypothesis, whole: &BTreeSet<Cell>) -> Vec<Hypothesis> {
        let gone = whole & &hypothesis.removed;
        let mut spared = BTreeSet::new();
        for &cell in &gone {
            let column = gone.iter().copied().filter(|other| other.x == cell.x);
            spared.insert(BTreeSet::from([cell]));
            spared.insert(column.clone().filter(|other| other.y <= cell.y).collect());
            spared.insert(column.filter(|other| other.y >= cell.y).collect());
        }
        let named = self.evidence.played.map(Move::cells).unwrap_or_default();
        spared.extend((1..=named.len()).map(|count| &gone - &named[..count].iter().copied().collect()));
        let variants = spared.iter().flat_map(|spared| {
            let removed = &hypothesis.removed - spared;
            let kept = hypothesis.new_specials[0].filter(|cell| removed.contains(cell));
            BTreeSet::from([None, kept])
                .into_iter()
                .map(move |special| Hypothesis { removed: removed.clone(), new_specials: vec![special] })
        });
        variants.collect()
    }

    /// Returns the board that a hypothesis leads to.
    pub(super) fn predict(&mut self, hypothesis: &Hypothesis) -> PredictedBoard {
        self.predict_with(hypothesis, &mut self.later_draws.clone())
    }

    fn predict_with(&mut self, hypothesis: &Hypothesis, draws: &mut Draws) -> PredictedBoard {
        let wave = &self.wave;
        let mut board = PredictedBoard::new(wave.swapped.clone(), wave.liquid);
        board.follow(wave);
        let rules = self.by_the_rules();
        let specials = || hypothesis.new_specials.iter().zip(&rules.new_specials).zip(&wave.groups);
        for ((made, earned), _) in specials() {
            if let Some(cell) = earned.filter(|_| made != earned) {
                board.tiles[cell].thing = Thing::Empty;
            }
        }
        for &cell in hypothesis.removed.symmetric_difference(&rules.removed) {
            let is_removed = hypothesis.removed.contains(&cell);
            board.tiles[cell].thing = if is_removed { Thing::Empty } else { wave.swapped[cell].thing };
        }
        for ((&made, &earned), group) in specials() {
            let Some(cell) = made else { continue };
            if made != earned {
                let stand_in = Thing::Piece(group.color.unwrap_or(Color::Red));
                board.tiles[cell].thing = group.earned.as_ref().map_or(stand_in, |special| special.thing);
            }
            // A reward that is a plain piece is compared like any other piece.
            let is_plain = group
                .earned
                .as_ref()
                .is_some_and(|earned| matches!(earned.thing, Thing::Piece(_) | Thing::Random));
            if is_plain && group.color.is_none() {
                board.tiles[cell].thing = Thing::Random;
            }
            board.traces[cell].is_new_special = !is_plain && !wave.acts_on(cell);
        }
        if self.later_stages.is_empty() {
            self.take_fixed_things_from_log(&mut board);
        }
        board.fall(self.evidence, self.sandbox);
        for &stage in &self.later_stages {
            board.play(self.evidence, self.sandbox, &self.evidence.turn.stages[stage], draws);
        }
        board
    }

    /// Leaves the blockers and the covers that never move as the log has them, so that wrong damage to one is not also
    /// taken for a wrong fall.
    fn take_fixed_things_from_log(&self, board: &mut PredictedBoard) {
        let StepEvidence { level, after, .. } = *self.evidence;
        let paths = self.evidence.paths_at(board.liquid);
        let fixed = |item: Option<Item>| item.filter(|&item| level.is_fixed(item.into()));
        for (cell, was) in self.wave.swapped.iter() {
            for slot in [Slot::Over, Slot::Middle] {
                let is_shown = fixed(was.item(slot)).is_some_and(|item| after.shows(slot, item.element));
                if !is_shown || after.tiles[cell].thing == Thing::Random || self.wave.acts_on(cell) {
                    continue;
                }
                let logged = fixed(after.tiles[cell].item(slot));
                let is_right = match (fixed(board.tiles[cell].item(slot)), logged) {
                    (Some(expected), Some(logged)) => level.is_same_thing(expected, logged),
                    (None, Some(logged)) => paths.spawners.contains(&cell) && level.supplies(logged),
                    (expected, None) => expected.is_none(),
                };
                if !is_right {
                    board.overruled.push((cell, board.tiles[cell]));
                    board.tiles[cell].set_item(slot, logged);
                }
            }
        }
    }
}
