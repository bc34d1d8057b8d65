//! Confidence intervals for a rate, and for the change between two rates; the logit scale.

/// The normal distribution holds 95% of its weight within this many deviations of the mean.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// A calibration's weights are for this value, so it must not change.
const LOGIT_MARGIN: f64 = 0.005;

/// Wilson's 95% interval for a rate of `successes` in `trials`. With no trials it is all of 0 to 1.
///
/// ```
/// let (low, high) = cluefall_sim::wilson_interval(412, 1000);
/// assert_eq!(format!("{low:.3} {high:.3}"), "0.382 0.443");
/// ```
pub fn wilson_interval(successes: u64, trials: u64) -> (f64, f64) {
    wilson_of_rate(successes.min(trials) as f64 / trials as f64, trials as f64)
}

/// The same for a rate that is as uncertain as one from this many trials, which need not be a whole number.
pub(crate) fn wilson_of_rate(rate: f64, trials: f64) -> (f64, f64) {
    if trials == 0.0 {
        return (0.0, 1.0);
    }
    let z_squared = Z_95 * Z_95;
    let center = (rate * trials + z_squared / 2.0) / (trials + z_squared);
    let margin = Z_95 * (trials * rate * (1.0 - rate) + z_squared / 4.0).sqrt() / (trials + z_squared);
    // Rounding must not leave a rate of 0 or 1 just outside its own interval.
    (if rate <= 0.0 { 0.0 } else { center - margin }, if rate >= 1.0 { 1.0 } else { center + margin })
}

/// The log of a rate's odds, with [`LOGIT_MARGIN`] added to both sides so that 0 and 1 have one.
pub(crate) fn logit(rate: f64) -> f64 {
    libm::log((rate + LOGIT_MARGIN) / (1.0 - rate + LOGIT_MARGIN))
}

/// The rate that has this [`logit`].
pub(crate) fn logistic(logit: f64) -> f64 {
    (sigmoid(logit) * (1.0 + 2.0 * LOGIT_MARGIN) - LOGIT_MARGIN).clamp(0.0, 1.0)
}

/// The rate whose odds have this log. `libm` gives the same result on every platform.
pub(crate) fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// Returns the z above which the standard normal distribution has this share of its weight, to within 0.0005. It
/// is formula 26.2.23 of Abramowitz and Stegun.
fn upper_normal_quantile(share: f64) -> f64 {
    let t = (-2.0 * share.ln()).sqrt();
    t - (2.515_517 + t * (0.802_853 + t * 0.010_328))
        / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

/// How much a rate differs between two measurements that were made on the same seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairedChange {
    /// The later rate less the earlier, from -1 to 1.
    pub difference: f64,
    /// The 95% interval of the difference, by Agresti and Min's method for pairs.
    pub interval: (f64, f64),
    /// The number of pairs.
    pub pairs: u64,
}

impl PairedChange {
    /// Computes the change over pairs of results, the earlier first. Pairs that agree add no noise.
    ///
    /// ```
    /// use cluefall_sim::PairedChange;
    ///
    /// let ten_gained = (0..100).map(|run| (run < 40, run < 50));
    /// let change = PairedChange::of_pairs(ten_gained);
    /// assert!(change.difference == 0.1 && change.is_significant());
    /// ```
    pub fn of_pairs(pairs: impl IntoIterator<Item = (bool, bool)>) -> Self {
        Self::in_list(pairs, 1)
    }

    /// As [`PairedChange::of_pairs`], for one of `listed` changes that are read together. The intervals are widened
    /// by Bonferroni's rule, so that all of them hold at once 95 times in 100.
    pub fn in_list(pairs: impl IntoIterator<Item = (bool, bool)>, listed: usize) -> Self {
        let z = if listed > 1 { upper_normal_quantile(0.025 / listed as f64) } else { Z_95 };
        let mut count = 0u64;
        let mut gained = 0u64;
        let mut lost = 0u64;
        for (before, after) in pairs {
            count += 1;
            gained += u64::from(after && !before);
            lost += u64::from(before && !after);
        }
        let net = gained as f64 - lost as f64;
        let padded = count as f64 + 2.0;
        let margin = z * ((gained + lost + 1) as f64 - net * net / padded).sqrt() / padded;
        let difference = net / count.max(1) as f64;
        let center = net / padded;
        let interval = ((center - margin).clamp(-1.0, difference), (center + margin).clamp(difference, 1.0));
        Self { difference, interval, pairs: count }
    }

    /// Whether the change is significant: its interval excludes zero.
    pub fn is_significant(&self) -> bool {
        self.interval.0 > 0.0 || self.interval.1 < 0.0
    }
}
