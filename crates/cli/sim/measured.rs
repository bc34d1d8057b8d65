//! The results that every form of output starts from.

use cluefall_core::match3::Level;
use cluefall_project::words::unit;
use cluefall_sim::match3::Effect;
use cluefall_sim::{Batch, Report};

/// One level, and each bot's results on it.
pub(super) struct Results {
    pub(super) file: String,
    pub(super) level: Level,
    pub(super) by_bot: Vec<Measured>,
}

impl Results {
    /// What the limit counts.
    pub(super) fn unit(&self) -> &'static str {
        unit(self.level.limit)
    }
}

pub(super) struct Measured {
    pub(super) who: Who,
    pub(super) batch: Batch,
    pub(super) report: Report,
    pub(super) effects: Option<Vec<Effect>>,
}

impl Measured {
    /// The limit that comes nearest to a win rate, and its own.
    pub(super) fn limit_for(&self, target: f64) -> (u32, f64) {
        let limit = self.report.limit_for(target);
        (limit, self.report.win_rate_by_limit()[limit as usize])
    }

    /// Whether any limit up to the horizon gives this win rate or more.
    pub(super) fn reaches(&self, target: f64) -> bool {
        self.report.win_rate_by_limit().last().is_some_and(|&most| most >= target)
    }

    /// For each limit from 0, the win rate and the runs that needed just that much.
    pub(super) fn curve(&self) -> Vec<(f64, u64)> {
        let mut curve: Vec<_> = self.report.win_rate_by_limit().into_iter().map(|rate| (rate, 0)).collect();
        for (needed, runs) in self.report.needed.iter() {
            curve.get_mut(needed as usize).into_iter().for_each(|point| point.1 = runs);
        }
        curve
    }
}

#[derive(Clone)]
pub(super) struct Who {
    /// A built-in bot's name, or an outside one's command.
    pub(super) name: String,
    pub(super) skill: Option<f64>,
    pub(super) is_calibrated: bool,
}

impl Who {
    pub(super) fn label(&self) -> String {
        match self.skill {
            Some(skill) if self.is_calibrated => format!("{} {skill}, calibrated", self.name),
            Some(skill) if skill < 1.0 => format!("{} {skill}", self.name),
            _ => self.name.clone(),
        }
    }
}
