//! Finds the limit that brings a match-3 level into its band, or to a win rate.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::{Level, Limit};
use cluefall_sim::match3::BatchError;
use cluefall_sim::{Batch, BatchReport};

use super::band::win_rate_status;
use super::difficulty::WinRate;

/// The least horizon of the first batch. Each later batch doubles it.
const FIRST_HORIZON: u32 = 40;
const DOUBLINGS: u32 = 3;

/// A limit, and how the bot does with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LimitFit {
    /// The limit, in the level's own unit.
    pub limit: Limit,
    /// The results under that limit.
    pub win_rate: WinRate,
}

/// The limit whose win rate is nearest the middle of `band`; of several, the nearest to the level's own. The runs stop
/// as soon as that limit is clearly in the band.
///
/// `None` if no `allowed` limit up to 16 times the level's own, or 320, has a win and passes `check`, or once `cancel` is set. It
/// plays on the current rayon pool.
pub fn fit_limit(
    level: &Level,
    band: (f64, f64),
    allowed: &RangeInclusive<u32>,
    batch: &Batch,
    cancel: &AtomicBool,
) -> Result<Option<LimitFit>, BatchError> {
    let mut batch = batch.clone();
    let own = level.limit.amount();
    let middle = band.0.midpoint(band.1);
    let first_horizon = own.saturating_mul(2).max(FIRST_HORIZON);
    let mut horizon = first_horizon;
    let nearest = |report: &BatchReport| {
        let miss = |fit: &LimitFit| ((fit.win_rate.share() - middle).abs(), fit.limit.amount().abs_diff(own));
        let passing = winnable_limits(report).filter(|fit| {
            allowed.contains(&fit.limit.amount()) && !win_rate_status(band, fit.win_rate).is_failure()
        });
        passing.min_by(|a, b| miss(a).0.total_cmp(&miss(b).0).then(miss(a).1.cmp(&miss(b).1)))
    };
    let mut best = None;
    for _ in 0..=DOUBLINGS {
        let ceiling = Limit::MAX.min(*allowed.end());
        let longest = horizon.max(*allowed.start()).min(ceiling);
        let is_last = longest == ceiling || horizon == first_horizon << DOUBLINGS;
        batch.horizon = Some(longest);
        // The win rate never falls as the limit rises, so looking at every limit risks no more than at the band's two ends.
        let report = batch.run_until(level, cancel, |report| match report.estimate_at(longest) {
            end if end.rate < middle => end.is_clearly_outside((if is_last { band.0 } else { middle }, 1.0)),
            _ => nearest(report).is_some_and(|fit| fit.win_rate.estimate.is_clearly_within(band)),
        })?;
        if cancel.load(Ordering::Relaxed) {
            return Ok(None);
        }
        best = nearest(&report);
        if is_last || report.estimate_at(longest).rate >= middle {
            break;
        }
        horizon *= 2;
    }
    Ok(best)
}

/// The limit whose win rate is nearest to `target`; the smallest on a tie. It is never one at which no run won.
///
/// `None` if no limit up to the report's horizon reaches the target.
pub fn limit_for_win_rate(report: &BatchReport, target: f64) -> Option<LimitFit> {
    let fits = Vec::from_iter(winnable_limits(report));
    fits.last().filter(|longest| longest.win_rate.share() >= target)?;
    let miss = |fit: &LimitFit| (fit.win_rate.share() - target).abs();
    fits.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))
}

/// Returns the result at each limit up to the horizon that is ever won. Bots do not see the limit, so one batch gives them all.
fn winnable_limits(report: &BatchReport) -> impl Iterator<Item = LimitFit> {
    let fit = |amount| LimitFit {
        limit: report.limit.with_amount(amount),
        win_rate: WinRate::at_limit(report, amount),
    };
    (1..=report.horizon.min(Limit::MAX)).map(fit).filter(|fit| fit.win_rate.share() > 0.0)
}
