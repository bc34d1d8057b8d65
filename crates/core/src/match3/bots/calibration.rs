//! A calibration: how players' win rate follows from the results of bots.

use std::collections::BTreeMap;

use super::Bot;

/// What was fitted to a game's players.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// The bot that stands for the players in every figure but the win rate.
    pub bot: Bot,
    /// The skill at which that bot wins most nearly as often as they do.
    pub skill: f64,
    /// How many levels it was fitted to.
    pub levels: u32,
    /// How far its win rate was from the players', on average, on levels left out of the fit: from 0 to 1.
    pub error: f64,
    /// The players' win rate, from the bots'.
    pub regression: Regression,
    /// How the players differ from each other, if the data named them.
    pub spread: Option<SkillSpread>,
    /// The levels that it was fitted to. An export leaves them out.
    pub fitted: Vec<FittedLevel>,
}

impl Calibration {
    /// The calibration which says that players win as often as one bot, to within a mean `error`.
    pub fn of_skill(bot: Bot, skill: f64, levels: u32, error: f64) -> Self {
        // A normal error's mean size is 0.8 deviations, and over a usual pack the root of p(1 - p) is about 0.42.
        const DEVIATIONS_PER_ERROR: f64 = 3.0;
        let regression = Regression {
            intercept: 0.0,
            bots: vec![BotTerm { bot: bot.clone(), skill, win_rate: 1.0, best_runs: 0.0 }],
            mechanics: None,
            range: (0.0, 1.0),
            deviation: DEVIATIONS_PER_ERROR * error,
        };
        Self { bot, skill, levels, error, regression, spread: None, fitted: Vec::new() }
    }

    /// Whether it has no more in it than [`Calibration::of_skill`] gives.
    pub fn is_only_a_skill(&self) -> bool {
        *self == Self::of_skill(self.bot.clone(), self.skill, self.levels, self.error)
    }
}

/// The logit of the players' win rate, as a sum of terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Regression {
    /// The constant term.
    pub intercept: f64,
    /// The bots that must play a level, with the weights of their results.
    pub bots: Vec<BotTerm>,
    /// What each mechanic of the fitted levels adds, if those are known.
    pub mechanics: Option<BTreeMap<String, f64>>,
    /// The lowest and the highest win rate that it gives on the fitted levels.
    pub range: (f64, f64),
    /// Its error on a new level: at a win rate `p`, the standard deviation is this times the root of `p(1 - p)`.
    pub deviation: f64,
}

/// What one bot's results add to a [`Regression`].
#[derive(Clone, Debug, PartialEq)]
pub struct BotTerm {
    /// The bot.
    pub bot: Bot,
    /// Its skill.
    pub skill: f64,
    /// The weight of the logit of its win rate; never below 0.
    pub win_rate: f64,
    /// The weight of the share of the limit that its best runs leave unused; never below 0.
    pub best_runs: f64,
}

/// How players differ in skill: each adds a normal amount of their own to the logit of every level's win rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkillSpread {
    /// How many players it was fitted to.
    pub players: u32,
    /// The standard deviation of that amount.
    pub deviation: f64,
    /// Its mean. That is usually above 0, since weak players make most of the attempts.
    pub mean: f64,
}

/// The players' results on one level of a calibration, beside the prediction.
#[derive(Clone, Debug, PartialEq)]
pub struct FittedLevel {
    /// The level's file, from the calibration's folder.
    pub file: String,
    /// A hash of how the level played then.
    pub version: String,
    /// The players' attempts.
    pub attempts: u64,
    /// Their wins.
    pub wins: u64,
    /// The win rate that a fit without this level predicts.
    pub predicted: f64,
    /// The 95% interval for the share of these attempts that are won.
    pub interval: (f64, f64),
}

impl FittedLevel {
    /// The players' win rate.
    pub fn players(&self) -> f64 {
        self.wins as f64 / self.attempts.max(1) as f64
    }

    /// Whether the players' win rate lies outside the interval.
    pub fn is_outlier(&self) -> bool {
        !(self.interval.0..=self.interval.1).contains(&self.players())
    }
}
