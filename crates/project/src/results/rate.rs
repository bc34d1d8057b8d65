//! People's win rate, whose interval allows for one player's attempts being alike.

use std::fmt;

use cluefall_sim::wilson_interval;

use crate::format::Rate;

/// Two attempts by one player are taken to be at least this correlated, since a few players cannot show how much they
/// differ. It is what win rates give that spread by 16 points around 50%.
const LEAST_CORRELATION: f64 = 0.1;

/// One player's attempts that count.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub attempts: u64,
    pub wins: u64,
    /// The wins that used a booster, and may not have needed it.
    pub doubtful_wins: u64,
    /// The games in hand, which are not among `attempts`, and may have been left for good.
    pub unfinished: u64,
}

/// The share of people's attempts that were won with no booster. It prints as "45%".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerRate {
    /// The attempts that count, at least 1.
    pub attempts: u64,
    /// Those that were won.
    pub wins: u64,
    /// A 95% interval for the rate of people like these players.
    pub interval: (f64, f64),
}

impl PlayerRate {
    /// The rate of these players, if any attempt counts.
    ///
    /// The interval is Wilson's, on as many independent attempts as would tell as much. Its top takes in the doubtful wins,
    /// and its bottom takes the unfinished games as losses.
    pub(super) fn of(players: &[Tally]) -> Option<Self> {
        let unfinished: u64 = players.iter().map(|player| player.unfinished).sum();
        let players: Vec<_> = players.iter().copied().filter(|player| player.attempts > 0).collect();
        let attempts =
            Some(players.iter().map(|player| player.attempts).sum::<u64>()).filter(|&sum| sum > 0)?;
        let wins: u64 = players.iter().map(|player| player.wins).sum();
        let most_wins = wins + players.iter().map(|player| player.doubtful_wins).sum::<u64>();
        let trials = ((attempts as f64 / design_effect(&players, attempts, wins)).round() as u64).max(1);
        let (low, _) = scaled_interval(wins, attempts + unfinished, trials);
        let (_, high) = scaled_interval(most_wins, attempts, trials);
        Some(Self { attempts, wins, interval: (low, high) })
    }

    /// The share of the attempts that were won.
    pub fn share(self) -> f64 {
        self.wins as f64 / self.attempts as f64
    }

    /// The interval in words: "28% to 63%".
    pub fn range(self) -> String {
        format!("{:.0}% to {:.0}%", 100.0 * self.interval.0, 100.0 * self.interval.1)
    }
}

impl fmt::Display for PlayerRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Rate::new(self.share(), self.attempts.min(100)).fmt(f)
    }
}

/// Wilson's interval for the same share of wins in fewer `trials`, interpolated between whole numbers of wins.
fn scaled_interval(wins: u64, attempts: u64, trials: u64) -> (f64, f64) {
    let below = wilson_interval(wins * trials / attempts, trials);
    let above = wilson_interval(wins * trials / attempts + 1, trials);
    let fraction = (wins * trials % attempts) as f64 / attempts as f64;
    (below.0 + fraction * (above.0 - below.0), below.1 + fraction * (above.1 - below.1))
}

/// How many times the rate's variance is that of independent attempts, as in a survey that samples clusters.
fn design_effect(players: &[Tally], attempts: u64, wins: u64) -> f64 {
    let total = attempts as f64;
    let share = wins as f64 / total;
    let usual_attempts = players.iter().map(|player| (player.attempts as f64).powi(2)).sum::<f64>() / total;
    let least = 1.0 + (usual_attempts - 1.0) * LEAST_CORRELATION;
    if players.len() < 2 || wins == 0 || wins == attempts {
        return least;
    }
    let count = players.len() as f64;
    let squared_miss = |player: &Tally| (player.wins as f64 - share * player.attempts as f64).powi(2);
    let spread = players.iter().map(squared_miss).sum::<f64>() * count / (count - 1.0);
    (spread / (total * share * (1.0 - share))).min(usual_attempts).max(least)
}

#[cfg(test)]
mod tests {
    use cluefall_core::Random;

    use super::*;

    fn interval_of(players: &[(u64, u64)]) -> (f64, f64) {
        let tally = |&(wins, attempts): &(u64, u64)| Tally { attempts, wins, ..Tally::default() };
        PlayerRate::of(&players.iter().map(tally).collect::<Vec<_>>()).unwrap().interval
    }

    #[test]
    fn one_attempt_each_gives_wilsons_interval_and_many_by_few_players_a_wider_one() {
        let width = |(low, high): (f64, f64)| high - low;
        assert_eq!(interval_of(&[(1, 1), (0, 1)].repeat(50)), wilson_interval(50, 100));
        assert!(width(interval_of(&[(50, 100)])) > 0.5);
        assert!(
            width(interval_of(&[(10, 10), (0, 10)].repeat(5))) > 1.5 * width(interval_of(&[(5, 10); 10]))
        );
    }

    #[test]
    fn a_win_with_a_booster_raises_only_the_top_of_the_interval() {
        let rate = |doubtful_wins| {
            let mut players = vec![Tally { attempts: 1, wins: 1, ..Tally::default() }; 10];
            players.extend([Tally { attempts: 1, doubtful_wins, ..Tally::default() }; 10]);
            PlayerRate::of(&players).unwrap()
        };
        assert_eq!(rate(1), PlayerRate { interval: (rate(0).interval.0, 1.0), ..rate(0) });
    }

    #[test]
    fn the_interval_holds_the_true_rate_of_players_who_differ_more_often_than_wilsons() {
        let mut random = Random::new(1);
        let mut ours = 0;
        let mut wilsons = 0;
        let holds = |(low, high): (f64, f64)| u32::from((low..=high).contains(&0.5));
        for _ in 0..1000 {
            let mut play = || {
                let percent = 10 + random.below(81);
                ((0..12).filter(|_| random.below(100) < percent).count() as u64, 12)
            };
            let players: Vec<_> = (0..8).map(|_| play()).collect();
            ours += holds(interval_of(&players));
            wilsons += holds(wilson_interval(players.iter().map(|player| player.0).sum(), 96));
        }
        assert!(ours > 910 && wilsons < 850, "{ours} {wilsons}");
    }
}
