//! The generator's settings, and its errors.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use cluefall_core::match3::{Calibration, Level, Limit};
use cluefall_core::{Cell, Severity};

use super::mechanic::{Mechanic, MechanicAmount};
use crate::match3::{BatchError, Bot};

/// The difficulty to aim for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DifficultyTarget {
    /// The share of runs won within the limit, from 0 to 1. It is reached within 3 points.
    WinRate(f64),
    /// The mean number of moves to win, or of seconds under a time limit. It is reached within one. Every 4% of
    /// the runs that never win add one to the miss.
    Moves(f64),
}

/// How one part of a board repeats in another. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LayoutSymmetry {
    /// Nothing repeats.
    None,
    /// The right half mirrors the left.
    #[default]
    Mirror,
    /// Mirrored left to right, and top to bottom.
    Quarters,
    /// The same after half a turn.
    Rotational,
}

impl LayoutSymmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::None, Self::Mirror, Self::Quarters, Self::Rotational];

    /// Whether each copy, the original first, is flipped in x and in y.
    pub(super) const fn flips(self) -> &'static [(bool, bool)] {
        match self {
            Self::None => &[(false, false)],
            Self::Mirror => &[(false, false), (true, false)],
            Self::Quarters => &[(false, false), (true, false), (false, true), (true, true)],
            Self::Rotational => &[(false, false), (true, true)],
        }
    }

    /// Returns a cell and its mirror images.
    pub(super) fn images(self, level: &Level, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (right, bottom) = (level.tiles.width() - 1, level.tiles.height() - 1);
        self.flips().iter().map(move |&(in_x, in_y)| {
            Cell::new(if in_x { right - cell.x } else { cell.x }, if in_y { bottom - cell.y } else { cell.y })
        })
    }
}

impl fmt::Display for LayoutSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Mirror => "mirror",
            Self::Quarters => "quarters",
            Self::Rotational => "rotational",
        })
    }
}

/// What to generate. The same settings and template always give the same levels.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneratorSettings {
    /// The difficulty to aim for.
    pub target: DifficultyTarget,
    /// The bot that measures the levels.
    pub bot: Bot,
    /// The bot's skill, from 0 to 1.
    pub skill: f64,
    /// With a calibration whose bot and skill these are, a target win rate is the players'.
    pub calibration: Option<Arc<Calibration>>,
    /// The seed of the search: another seed gives other levels.
    pub seed: u64,
    /// The number of levels to find.
    pub count: usize,
    /// The board to change, from 0. The others stay as they are, and the target is for the whole level.
    pub board: usize,
    /// What may be placed, and how much of each.
    pub mechanics: BTreeMap<Mechanic, MechanicAmount>,
    /// Whether holes may be added and removed.
    pub may_change_outline: bool,
    /// The symmetry of what is placed.
    pub symmetry: LayoutSymmetry,
    /// The cells that stay as the template has them. Cells with custom things always do.
    pub kept_cells: BTreeSet<Cell>,
    /// The search gives up after this many generations without a new result.
    pub patience: u32,
    /// The share of each generation that is drawn at random and not bred. At 1 it is a random search.
    pub random_share: f64,
    /// The number of runs that confirm each result, on seeds that the search never used.
    pub confirming_runs: u64,
}

impl GeneratorSettings {
    /// The most levels of one search.
    pub const MAX_COUNT: usize = 100;

    /// Returns the defaults: three levels for `greedy`, mirrored, with the template's mechanics and layers. The
    /// outline stays, unless the template has no obstacle to tell one level from another.
    ///
    /// They are for the first board. For another, pass its [`Level::board`] and then set [`Self::board`].
    pub fn new(template: &Level, target: DifficultyTarget) -> Self {
        let redrawn = Mechanic::all(template).into_iter().filter(|mechanic| mechanic.is_drawn_anew(template));
        let mechanics: BTreeMap<_, _> =
            redrawn.filter_map(|it| Some((it, it.amount_in(template)?))).collect();
        Self {
            target,
            bot: Bot::Greedy,
            skill: 1.0,
            calibration: None,
            seed: 0,
            count: 3,
            board: 0,
            may_change_outline: mechanics.keys().all(|mechanic| !mechanic.is_obstacle(template)),
            mechanics,
            symmetry: LayoutSymmetry::Mirror,
            kept_cells: BTreeSet::new(),
            patience: 40,
            random_share: 0.15,
            confirming_runs: 10_000,
        }
    }

    /// Checks that the template can be played, and that each setting is in its range.
    pub(super) fn check(&self, template: &Level) -> Result<(), GeneratorError> {
        if let Some(flaw) = template.flaws().into_iter().next() {
            return Err(BatchError::from(flaw).into());
        }
        let within = |what: &str, value: f64, least: f64, most: f64| match (least..=most).contains(&value) {
            true => Ok(()),
            false => {
                Err(GeneratorError::Setting(format!("{what} is {value}, and must be from {least} to {most}")))
            }
        };
        match self.target {
            DifficultyTarget::WinRate(rate) => within("the win rate", rate, 0.0, 1.0)?,
            DifficultyTarget::Moves(moves) => within("the number of moves", moves, 1.0, Limit::MAX.into())?,
        }
        within("the template's limit", template.limit.amount().into(), 1.0, Limit::MAX.into())?;
        within("the skill", self.skill, 0.0, 1.0)?;
        within("the count", self.count as f64, 1.0, Self::MAX_COUNT as f64)?;
        within("the share of newcomers", self.random_share, 0.0, 1.0)?;
        within("the number of confirming runs", self.confirming_runs as f64, 1.0, 1e6)?;
        within("the board", self.board.saturating_add(1) as f64, 1.0, template.board_count() as f64)?;
        self.check_other_boards(template)?;
        let template = &template.board(self.board);
        let known = Mechanic::all(template);
        for (mechanic, amount) in &self.mechanics {
            if !known.contains(mechanic) {
                return Err(GeneratorError::Setting(format!("`{mechanic}` is not a mechanic of its rules")));
            }
            within(&format!("the share of {mechanic}"), amount.share, 0.0, 1.0)?;
            let what = format!("the number of layers of {mechanic}");
            within(&what, amount.layers.into(), 1.0, mechanic.max_layers(template).into())?;
        }
        match self.kept_cells.iter().find(|&&cell| !template.tiles.contains(cell)) {
            Some(cell) => {
                Err(GeneratorError::Setting(format!("{cell} is to be left alone, but is off the board")))
            }
            None => Ok(()),
        }
    }

    /// Checks that no board that stays has an error or lacks a goal, since no search could mend that.
    fn check_other_boards(&self, template: &Level) -> Result<(), GeneratorError> {
        let problems = if template.board_count() > 1 { template.problems() } else { Vec::new() };
        let mut of_others = problems.into_iter().filter(|problem| problem.board != self.board);
        match of_others.find(|problem| problem.severity == Severity::Error || problem.code == "no-goal") {
            Some(problem) => Err(GeneratorError::OtherBoard(problem.message)),
            None => Ok(()),
        }
    }
}

/// Why a search could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GeneratorError {
    /// A setting is out of its range.
    #[error("{0}")]
    Setting(String),
    /// A board that would not be changed has this problem.
    #[error("another board must be corrected first: {0}")]
    OtherBoard(String),
    /// A level could not be played.
    #[error(transparent)]
    Batch(#[from] BatchError),
    /// It was cancelled, and nothing has changed.
    #[error("the search was stopped")]
    Stopped,
}
