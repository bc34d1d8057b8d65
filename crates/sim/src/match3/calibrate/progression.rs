//! How many attempts players of each skill need for a pack's levels, and where they stall.

use std::fmt;
use std::ops::Range;

use cluefall_core::match3::SkillSpread;

use crate::statistics::sigmoid;

/// One in ten of a normal population lies beyond this many deviations.
const TENTH_PERCENTILE: f64 = 1.2816;

/// A player at one place in the spread of skill. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerTier {
    /// Better than one player in ten.
    Weak,
    /// Better than half.
    Middling,
    /// Better than nine in ten.
    Strong,
}

impl PlayerTier {
    /// Every tier, weakest first.
    pub const ALL: [Self; 3] = [Self::Weak, Self::Middling, Self::Strong];

    /// The attempts that such a player needs on average, on a level where this share of all attempts win. It is infinite
    /// if none does.
    pub fn attempts(self, spread: SkillSpread, win_rate: f64) -> f64 {
        let deviations = (f64::from(self as u8) - 1.0) * TENTH_PERCENTILE;
        1.0 / sigmoid(libm::log(win_rate / (1.0 - win_rate)) + spread.mean + deviations * spread.deviation)
    }
}

impl fmt::Display for PlayerTier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Weak => "weak",
            Self::Middling => "middling",
            Self::Strong => "strong",
        })
    }
}

/// Hard levels in a row that together take a player many attempts.
#[derive(Clone, Debug, PartialEq)]
pub struct Stall {
    /// Who stalls.
    pub tier: PlayerTier,
    /// The levels' places in the pack, from 0.
    pub levels: Range<usize>,
    /// The attempts that they take together.
    pub attempts: f64,
}

/// What a pack asks of weak, middling and strong players.
#[derive(Clone, Debug, PartialEq)]
pub struct Progression {
    /// For each level that has a win rate, the attempts that each of [`PlayerTier::ALL`] needs to pass it.
    pub attempts: Vec<Option<[f64; 3]>>,
    /// The stalls, by tier and then in order. Last comes each level that no bot won, once, with infinite attempts.
    pub stalls: Vec<Stall>,
}

impl Progression {
    /// A level is hard for a player who needs at least this many attempts.
    pub const HARD_ATTEMPTS: f64 = 4.0;
    /// The attempts that make a stall, unless another number is chosen.
    pub const STALL_ATTEMPTS: u32 = 20;

    /// `win_rates` has the players' win rate on each level in order. A level with none ends a run of hard levels.
    pub fn new(spread: SkillSpread, win_rates: &[Option<f64>], stall_attempts: u32) -> Self {
        let of_level = |rate: f64| PlayerTier::ALL.map(|tier| tier.attempts(spread, rate));
        let attempts: Vec<_> = win_rates.iter().map(|rate| rate.map(of_level)).collect();
        let mut stalls = Vec::new();
        for tier in PlayerTier::ALL {
            let if_hard = |level: &Option<[f64; 3]>| {
                level
                    .map(|it| it[tier as usize])
                    .filter(|it| (Self::HARD_ATTEMPTS..f64::INFINITY).contains(it))
            };
            let mut start = 0;
            for run in attempts.split(|level| if_hard(level).is_none()) {
                let together: f64 = run.iter().filter_map(if_hard).sum();
                if !run.is_empty() && together >= f64::from(stall_attempts) {
                    stalls.push(Stall { tier, levels: start..start + run.len(), attempts: together });
                }
                start += run.len() + 1;
            }
        }
        let unbeaten = (0..win_rates.len()).filter(|&at| win_rates[at] == Some(0.0));
        stalls.extend(unbeaten.map(|at| Stall {
            tier: PlayerTier::Strong,
            levels: at..at + 1,
            attempts: f64::INFINITY,
        }));
        Self { attempts, stalls }
    }
}
