//! The results that every form of output starts from.

use cluefall_core::match3::Level;
use cluefall_project::format::unit;
use cluefall_project::measure::{LimitFit, MeasureSettings, limit_for_win_rate};
use cluefall_sim::match3::{BoosterWorth, ObstacleEffect};
use cluefall_sim::{Batch, BatchReport, Estimate};

/// One level, and each bot's results on it.
pub(super) struct LevelResults {
    pub(super) file: String,
    pub(super) level: Level,
    pub(super) by_bot: Vec<BotResults>,
}

impl LevelResults {
    /// What the limit counts.
    pub(super) fn unit(&self) -> &'static str {
        unit(self.level.limit)
    }
}

/// One bot's results on one level.
pub(super) struct BotResults {
    pub(super) player: BotLabel,
    pub(super) batch: Batch,
    pub(super) report: BatchReport,
    pub(super) effects: Option<Vec<ObstacleEffect>>,
    pub(super) worths: Option<Vec<BoosterWorth>>,
}

impl BotResults {
    /// The limit that comes nearest to a win rate, if any limit up to the horizon reaches that.
    pub(super) fn limit_for(&self, target: f64) -> Option<LimitFit> {
        limit_for_win_rate(&self.report, target)
    }

    /// The runs that each goal held back, in the order of [`goals_in_words`](cluefall_project::format::goals_in_words).
    pub(super) fn held_back_by(&self) -> impl Iterator<Item = u64> {
        self.report.boards.iter().flat_map(|board| &board.held_back_by).copied()
    }

    /// For each limit from 0, the win rate and the runs that needed just that much.
    pub(super) fn curve(&self) -> Vec<(Estimate, u64)> {
        let mut curve: Vec<_> =
            (0..=self.report.horizon).map(|limit| (self.report.estimate_at(limit), 0)).collect();
        for (needed, runs) in self.report.needed.iter() {
            curve.get_mut(needed as usize).into_iter().for_each(|point| point.1 = runs);
        }
        curve
    }
}

/// Who plays a level, and on which games.
pub(super) struct BotLabel {
    pub(super) settings: MeasureSettings,
    /// The command of an external bot, which plays in place of the settings' own.
    pub(super) command: Option<String>,
}

impl BotLabel {
    pub(super) fn name(&self) -> &str {
        self.command.as_deref().unwrap_or(self.settings.batch().bot.name())
    }

    pub(super) fn skill(&self) -> Option<f64> {
        self.command.is_none().then_some(self.settings.batch().skill)
    }

    pub(super) fn label(&self) -> String {
        self.command.clone().unwrap_or_else(|| self.settings.player_label())
    }

    /// All the settings, with the files that they came from.
    pub(super) fn description(&self) -> String {
        format!(
            "{}, {}",
            self.command.clone().unwrap_or_else(|| self.settings.player()),
            self.settings.games()
        )
    }
}
