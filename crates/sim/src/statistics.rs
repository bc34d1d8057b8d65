//! How sure a measured rate is.

/// The normal distribution holds 95% of its weight within this many deviations of the mean.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a rate of `successes` in `trials`. With no trials it is all of 0 to 1.
///
/// ```
/// let (low, high) = cluefall_sim::wilson_interval(412, 1000);
/// assert_eq!(format!("{low:.3} {high:.3}"), "0.382 0.443");
/// ```
pub fn wilson_interval(successes: u64, trials: u64) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let (hits, count, z_squared) = (successes.min(trials) as f64, trials as f64, Z_95 * Z_95);
    let center = (hits + z_squared / 2.0) / (count + z_squared);
    let reach = Z_95 * (hits * (count - hits) / count + z_squared / 4.0).sqrt() / (count + z_squared);
    // Rounding must not leave a rate of 0 or 1 just outside its own interval.
    (
        if successes == 0 { 0.0 } else { center - reach },
        if successes >= trials { 1.0 } else { center + reach },
    )
}
