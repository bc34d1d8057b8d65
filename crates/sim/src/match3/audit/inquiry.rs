//! The search for what a game did between two boards.

use std::collections::BTreeSet;

use cluefall_core::match3::{
    BlastKind, Cause, Event, Fall, Frame, Level, LoggedBoard, Move, Obstacle, Origin, Paths, Phase, Sandbox,
    Spot, Thing, Tile,
};
use cluefall_core::{Cell, Grid};

use super::Fault;
use super::comparison::{Comparison, Prediction};
use super::diagnosis::{self, Wave};

/// What the log says about one step.
pub(super) struct Evidence<'a> {
    pub(super) level: &'a Level,
    pub(super) paths: &'a Paths,
    pub(super) before: &'a LoggedBoard,
    pub(super) moved: Option<&'a [Cell]>,
    pub(super) opening: Option<Move>,
    /// The `clear` statement, with its line.
    pub(super) clear: Option<(usize, &'a [Spot])>,
    pub(super) after: &'a LoggedBoard,
    pub(super) line: usize,
}

pub(super) struct Finding {
    /// Departures in the wave.
    pub(super) causes: Vec<Fault>,
    /// What is still wrong with the later board, given those.
    pub(super) symptoms: Vec<Fault>,
    pub(super) expected: Grid<Tile>,
    pub(super) cleared_by_rules: Vec<Cell>,
    pub(super) cleared_by_game: Vec<Cell>,
    pub(super) moved: Vec<Cell>,
    /// Whether nothing slid, so that it is known which piece went where.
    pub(super) is_exact: bool,
    pub(super) spawned: Vec<(Cell, Thing)>,
}

/// One account of what the game did.
#[derive(Clone, PartialEq)]
struct Theory {
    removed: BTreeSet<Cell>,
    /// For each group, where the game put a special.
    prizes: Vec<Option<Cell>>,
}

pub(super) struct Inquiry<'a> {
    evidence: &'a Evidence<'a>,
    sandbox: &'a mut Sandbox,
    wave: Wave,
}

/// A cell that the logged board has wrong outweighs any one departure that would explain it.
const MISMATCH: usize = 100;

impl<'a> Inquiry<'a> {
    pub(super) fn hold(evidence: &'a Evidence<'a>, sandbox: &'a mut Sandbox) -> Finding {
        let wave = wave_with(evidence, sandbox, &[]);
        let mut inquiry = Self { evidence, sandbox, wave };
        inquiry.aim_flyers();
        inquiry.allow_hazard();
        let (expected, _) = inquiry.predict(&inquiry.by_the_rules());
        let theory = inquiry.best_theory();
        let (prediction, fall) = inquiry.predict(&theory);

        let wave = &inquiry.wave;
        let prize_found = |prize: &Option<Cell>| {
            let cell = (*prize)?;
            let landed = fall.origins.iter().find(|(_, origin)| **origin == Some(Origin::Cell(cell)))?.0;
            Some((cell, Some(evidence.after.tiles[landed].thing).filter(|_| !prediction.is_loose[landed])))
        };
        let prizes: Vec<_> = theory.prizes.iter().map(prize_found).collect();
        let causes = diagnosis::of_wave(
            evidence.before,
            evidence.clear,
            evidence.line,
            wave,
            &theory.removed,
            &prizes,
            evidence.moved.is_some() || evidence.opening.is_some(),
        );
        let comparison = Comparison {
            prediction: &prediction,
            logged: evidence.after,
            paths: evidence.paths,
            line: evidence.line,
        };
        let mut symptoms = comparison.misplaced();
        if causes.is_empty() {
            symptoms.extend(comparison.misdamaged(&wave.cleared));
        }
        let mut spawned: Vec<(Origin, Thing)> = fall
            .origins
            .iter()
            .filter_map(|(cell, origin)| Some(((*origin)?, evidence.after.tiles[cell].thing)))
            .collect();
        spawned.sort_unstable();
        let from_queue = |(origin, thing): (Origin, Thing)| match origin {
            Origin::Queue(spawner, _) => {
                Some((spawner, if thing.is_movable() { thing } else { Thing::Random }))
            }
            Origin::Cell(_) => None,
        };
        Finding {
            causes,
            symptoms,
            expected: expected.tiles,
            cleared_by_rules: wave.removed.keys().copied().collect(),
            cleared_by_game: theory.removed.into_iter().collect(),
            moved: fall
                .origins
                .iter()
                .filter(|(cell, origin)| origin.is_some_and(|origin| origin != Origin::Cell(*cell)))
                .map(|(cell, _)| cell)
                .collect(),
            is_exact: fall.slid.is_empty(),
            spawned: spawned.into_iter().filter_map(from_queue).collect(),
        }
    }

    fn by_the_rules(&self) -> Theory {
        Theory {
            removed: self.wave.removed.keys().copied().collect(),
            prizes: self
                .wave
                .groups
                .iter()
                .map(|group| group.prize.as_ref().map(|prize| prize.cell))
                .collect(),
        }
    }

    /// The pieces that the `clear` statement names. It may name blockers too, which the boards speak for.
    fn stated(&self) -> Option<BTreeSet<Cell>> {
        let piece = |spot: &Spot| match *spot {
            Spot::Board(cell) => {
                self.wave.swapped.get(cell).is_some_and(|tile| tile.thing.is_piece()).then_some(cell)
            }
            Spot::Hidden { .. } => None,
        };
        // Some games list a locked piece when only its lock goes.
        let is_loose = |cell: &Cell| self.wave.swapped[*cell].lock == 0;
        Some(self.evidence.clear?.1.iter().filter_map(piece).filter(is_loose).collect())
    }

    /// How badly the wave as the rules have it fits the evidence.
    fn misfit(&mut self) -> usize {
        let theory = self.by_the_rules();
        let unstated = self.stated().map_or(0, |stated| stated.symmetric_difference(&theory.removed).count());
        let (prediction, _) = self.predict(&theory);
        let comparison = Comparison {
            prediction: &prediction,
            logged: self.evidence.after,
            paths: self.evidence.paths,
            line: 0,
        };
        MISMATCH * unstated + comparison.mismatches() + comparison.damage_mismatches(&self.wave.cleared).len()
    }

    /// Where a flyer goes is open, so each goes where the evidence says.
    fn aim_flyers(&mut self) {
        let mut best = (self.wave.targets.clone(), usize::MAX);
        // A new target can set off more flyers, or fewer, and a later one can mend an earlier choice.
        for turn in 0..MAX_AIMS {
            if self.wave.targets.is_empty()
                || (turn == 0 && self.misfit() == 0)
                || best.1 == 0
                || turn >= 3 * best.0.len()
            {
                return;
            }
            let (start, flight) = (best.0.clone(), turn % best.0.len());
            for cell in self.evidence.level.tiles.cells().filter(|&cell| self.evidence.level.has_cell(cell)) {
                let mut targets = start.clone();
                targets[flight] = cell;
                self.wave = wave_with(self.evidence, self.sandbox, &targets);
                let misfit = self.misfit();
                if misfit < best.1 {
                    best = (self.wave.targets.clone(), misfit);
                }
            }
            self.wave = wave_with(self.evidence, self.sandbox, &best.0);
        }
    }

    /// On a level with a hazard, a step that has no wave may be a strike on any plain piece.
    fn allow_hazard(&mut self) {
        let Some(hazard) = self.evidence.level.hazard else { return };
        if self.evidence.opening.is_some() || self.wave.cleared != self.wave.swapped || self.misfit() == 0 {
            return;
        }
        let calm = self.wave.clone();
        for (cell, tile) in
            calm.swapped.iter().filter(|(_, tile)| matches!(tile.thing, Thing::Piece(_)) && tile.lock == 0)
        {
            self.wave.swapped[cell].thing = hazard.leaves.unwrap_or(Thing::Empty);
            self.wave.cleared = self.wave.swapped.clone();
            if self.misfit() == 0 {
                return;
            }
            self.wave.swapped[cell] = *tile;
        }
        self.wave = calm;
    }

    /// Starts from the rules, and takes whichever single change fits best until none helps.
    fn best_theory(&mut self) -> Theory {
        let mut theory = self.by_the_rules();
        if let Some(stated) = self.stated() {
            theory.prizes.iter_mut().for_each(|prize| *prize = prize.filter(|cell| stated.contains(cell)));
            theory.removed = stated;
        }
        let mut cost = self.cost(&theory);
        while cost >= MISMATCH {
            let variants = self.variants(&theory);
            let costs = variants.into_iter().map(|variant| (self.cost(&variant), variant));
            match costs.min_by_key(|(cost, _)| *cost) {
                Some(better) if better.0 < cost => (cost, theory) = better,
                _ => break,
            }
        }
        // A guess that explains only part of a board is more likely a coincidence than a cause.
        if cost >= MISMATCH && self.evidence.clear.is_none() { self.by_the_rules() } else { theory }
    }

    fn cost(&mut self, theory: &Theory) -> usize {
        let rules = self.by_the_rules();
        let (prediction, _) = self.predict(theory);
        let comparison = Comparison {
            prediction: &prediction,
            logged: self.evidence.after,
            paths: self.evidence.paths,
            line: 0,
        };
        let strangeness = theory.removed.symmetric_difference(&rules.removed).count()
            + theory.prizes.iter().zip(&rules.prizes).filter(|(a, b)| a != b).count();
        MISMATCH * comparison.mismatches() + strangeness.min(MISMATCH - 1)
    }

    /// The theories that differ from this one by one known kind of mistake.
    fn variants(&self, theory: &Theory) -> Vec<Theory> {
        let mut variants = Vec::new();
        let is_stated = self.evidence.clear.is_some();
        for (index, group) in self.wave.groups.iter().enumerate() {
            let whole: BTreeSet<Cell> = group.cells.iter().copied().collect();
            let mut parts = vec![&whole & &theory.removed];
            if !is_stated {
                parts.push(BTreeSet::new());
                parts.extend(group.runs.iter().chain(&group.squares).map(|area| area.cells().collect()));
                parts.push(whole.iter().copied().filter(|&cell| cell != group.key_cell()).collect());
            }
            for part in parts {
                let removed = &(&theory.removed - &whole)
                    | &part.iter().copied().filter(|&cell| self.wave.swapped[cell].lock == 0).collect();
                for prize in [None]
                    .into_iter()
                    .chain(part.iter().copied().filter(|cell| removed.contains(cell)).map(Some))
                {
                    let mut prizes = theory.prizes.clone();
                    prizes[index] = prize;
                    variants.push(Theory { removed: removed.clone(), prizes });
                }
            }
        }
        if !is_stated {
            let is_blasted = |cell: &Cell| matches!(self.wave.removed.get(cell), Some(Cause::Blast(_)));
            let unfired = theory.removed.iter().copied().filter(|cell| !is_blasted(cell)).collect();
            variants.push(Theory { removed: unfired, ..theory.clone() });
            for cells in diagnosis::hidden_runs(self.evidence.before, &self.wave.swapped, true) {
                variants.push(Theory {
                    removed: &theory.removed | &cells.into_iter().collect(),
                    ..theory.clone()
                });
            }
        }
        variants.retain(|variant| variant != theory);
        variants
    }

    /// The board that a theory leads to. What never moves is taken from the log, to carry on from there.
    fn predict(&mut self, theory: &Theory) -> (Prediction, Fall) {
        let (wave, logged) = (&self.wave, self.evidence.after);
        let mut tiles = wave.cleared.clone();
        let mut grown = None;
        for cell in tiles.cells() {
            let (was, now, tile) = (wave.swapped[cell], logged.tiles[cell], &mut tiles[cell]);
            if was.thing.is_piece() {
                tile.thing = if theory.removed.contains(&cell) { Thing::Empty } else { was.thing };
            } else if is_fixed(was.thing) {
                // A vine may have been broken, and have grown back over what fell there.
                let is_regrown = now.thing == Thing::Vine && tile.thing == Thing::Empty;
                tile.thing = if is_fixed(now.thing) && !is_regrown { now.thing } else { Thing::Empty };
            }
            if logged.has_locks {
                tile.lock = now.lock * u8::from(tile.thing.is_piece());
            }
            if now.thing == Thing::Vine && tile.thing != Thing::Vine && grown.is_none() {
                let is_by_vine = |other: Cell| {
                    other.direction_to(cell).is_some() && wave.cleared[other].thing == Thing::Vine
                };
                grown = wave.cleared.cells().any(is_by_vine).then_some(cell);
            }
        }
        for (prize, group) in theory.prizes.iter().zip(&wave.groups) {
            if let Some(cell) = *prize {
                tiles[cell].thing =
                    group.prize.as_ref().map_or(Thing::Piece(group.color), |prize| prize.thing);
            }
        }
        let fall = self.sandbox.fall(&tiles);
        let prizes: Vec<Cell> = theory.prizes.iter().flatten().copied().collect();
        (Prediction::new(self.evidence.paths, &tiles, &fall, &prizes, grown), fall)
    }
}

const MAX_AIMS: usize = 12;

fn is_fixed(thing: Thing) -> bool {
    Obstacle::of(thing).is_some() && !thing.is_movable()
}

fn wave_with(evidence: &Evidence<'_>, sandbox: &mut Sandbox, targets: &[Cell]) -> Wave {
    let before = &evidence.before.tiles;
    let mut swapped = before.clone();
    if let Some(Move::Swap(a, b)) = evidence.opening
        && [a, b].iter().all(|&cell| before.get(cell).is_some_and(|tile| tile.thing.is_movable()))
    {
        (swapped[a].thing, swapped[b].thing) = (before[b].thing, before[a].thing);
    }
    let frames = sandbox.wave(before, evidence.moved.unwrap_or_default(), evidence.opening, targets);
    let Some(Frame { position, groups, blasts, events, .. }) =
        frames.into_iter().find(|frame| frame.phase == Phase::Clear)
    else {
        return Wave::calm(swapped);
    };
    let removal = |event: &Event| match *event {
        Event::Removed { cell, cause, .. } => Some((cell, cause)),
        _ => None,
    };
    let target = |kind| match kind {
        BlastKind::Flight { target, .. } => Some(target),
        _ => None,
    };
    let mut cleared = position.tiles;
    // A chest that was hit may go, since its layers are not logged.
    let mut hit: Vec<Cell> = (events.iter())
        .filter_map(|event| match *event {
            Event::Damaged { cell, obstacle: Obstacle::Chest, .. } => Some(cell),
            _ => None,
        })
        .collect();
    while let Some(cell) = hit.pop() {
        if cleared[cell].thing == Thing::Chest && evidence.after.tiles[cell].thing != Thing::Chest {
            cleared[cell].thing = Thing::Empty;
            hit.extend(before.cells().filter(|other| other.direction_to(cell).is_some()));
        }
    }
    Wave {
        removed: events.iter().filter_map(removal).collect(),
        targets: blasts.iter().filter_map(|blast| target(blast.kind)).collect(),
        swapped,
        cleared,
        groups,
        blasts,
    }
}
