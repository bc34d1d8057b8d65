//! Suggests scores for stars, such that a quicker win tends to earn more of them.

use std::collections::BTreeMap;

use cluefall_core::match3::{Game, Level};

use super::Histogram;
use super::histogram::round_down;

/// The shares of the wins that fall short of one, two and three stars.
const QUANTILES: [f64; 3] = [0.02, 0.5, 0.85];

/// Scores for stars, and the bonus that they assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StarSuggestion {
    /// The scores that nearly every win, half of the wins, and the best 15% reach.
    pub stars: [u32; 3],
    /// The [`Level::move_bonus`] to set with them. It is the level's own if that already rewards quick wins.
    pub move_bonus: u32,
    /// Whether `move_bonus` differs from the level's, so that the stars alone would be wrong.
    pub needs_new_bonus: bool,
}

impl StarSuggestion {
    /// The stars for a level, without any that repeats the one before it.
    pub fn distinct_stars(&self) -> Vec<u32> {
        let mut stars = Vec::from(self.stars);
        stars.dedup();
        stars
    }
}

/// The scores of a batch's wins, apart from what their spare moves added.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct WinningScores {
    by_spare_moves: BTreeMap<u64, Histogram>,
    moves: u64,
    rules_bonus: u32,
    level_bonus: u32,
}

impl WinningScores {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            by_spare_moves: BTreeMap::new(),
            moves: 0,
            rules_bonus: level.rules.score.move_left,
            level_bonus: level.move_bonus,
        }
    }

    pub(super) fn add(&mut self, won: &Game) {
        let spare_moves = won.spare_moves();
        let bonus = spare_moves.saturating_mul(won.level().points_per_spare_move());
        let score = round_down(won.score().saturating_sub(bonus), 3);
        self.by_spare_moves.entry(spare_moves).or_default().add(score, 1);
        self.moves += won.totals().moves;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (&spare_moves, scores) in &other.by_spare_moves {
            self.by_spare_moves.entry(spare_moves).or_default().merge(scores);
        }
        self.moves += other.moves;
    }

    /// Returns the scores as they would be with this bonus in the level.
    fn with_bonus(&self, level_bonus: u32) -> Histogram {
        let per_move = u64::from(self.rules_bonus) + u64::from(level_bonus);
        let mut all = Histogram::default();
        for (&spare_moves, scores) in &self.by_spare_moves {
            for (score, count) in scores.iter() {
                all.add(score.saturating_add(spare_moves.saturating_mul(per_move)), count);
            }
        }
        all
    }

    fn mean_per_move(&self) -> f64 {
        let scores = self.by_spare_moves.values().flat_map(Histogram::iter);
        scores.map(|(score, count)| score as f64 * count as f64).sum::<f64>() / self.moves.max(1) as f64
    }

    /// Suggests stars and a bonus. Every move scores, so a slow win outscores a quick one unless a spare move is
    /// worth more than a played one. The bonus is kept if it is worth 1.5 played moves, and is otherwise raised
    /// to 2.
    pub(super) fn suggest(&self) -> Option<StarSuggestion> {
        let played = self.mean_per_move();
        let spared = f64::from(self.rules_bonus) + f64::from(self.level_bonus);
        let move_bonus = if spared >= 1.5 * played {
            self.level_bonus
        } else {
            rounded((2.0 * played - f64::from(self.rules_bonus)).ceil() as u64, 2)
        };
        let scores = self.with_bonus(move_bonus);
        let [one, two, three] = QUANTILES.map(|share| scores.quantile(share).map(|score| rounded(score, 3)));
        let needs_new_bonus = move_bonus != self.level_bonus;
        Some(StarSuggestion { stars: [one?, two?, three?], move_bonus, needs_new_bonus })
    }
}

fn rounded(score: u64, digits: u32) -> u32 {
    u32::try_from(round_down(score, digits)).unwrap_or(u32::MAX)
}
