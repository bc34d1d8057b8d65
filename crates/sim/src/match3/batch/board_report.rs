//! The results of a batch on one of the level's boards.

use cluefall_core::Grid;
use cluefall_core::match3::Level;

/// What happened on one board, within the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardReport {
    /// The runs that were not won, and ended on this board.
    pub losses: u64,
    /// The moves that began on it.
    pub moves: u64,
    /// For each of its goals, those of its losses that had the largest share of that goal left.
    pub held_back_by: Vec<u64>,
    /// Where things happened, if the batch was [`detailed`](super::Batch::detailed).
    pub heat: Option<HeatMaps>,
}

/// Counts for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeatMaps {
    /// The moves in which the cell was part of a match.
    pub matches: Grid<u64>,
    /// The runs, not won, that ended with an obstacle, a deliverable or a thing that a goal still needs there, or with
    /// carpet still wanted.
    pub obstacles_left: Grid<u64>,
}

impl BoardReport {
    pub(super) fn new(board: &Level, has_heat: bool) -> Self {
        let zeros = || board.tiles.map(|_| 0);
        Self {
            losses: 0,
            moves: 0,
            held_back_by: vec![0; board.goals.len()],
            heat: has_heat.then(|| HeatMaps { matches: zeros(), obstacles_left: zeros() }),
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.losses += other.losses;
        self.moves += other.moves;
        self.held_back_by.iter_mut().zip(&other.held_back_by).for_each(|(ours, theirs)| *ours += theirs);
        if let (Some(ours), Some(theirs)) = (&mut self.heat, &other.heat) {
            for cell in ours.matches.cells() {
                ours.matches[cell] += theirs.matches[cell];
                ours.obstacles_left[cell] += theirs.obstacles_left[cell];
            }
        }
    }
}
