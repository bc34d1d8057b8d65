//! The shapes that the bands of a run of levels can follow.

/// How win rates run from a first level to a last. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// Its shape.
    pub shape: CurveShape,
    /// The first level's win rate, and with tiers that of every easy level.
    pub first: f64,
    /// The last level's win rate.
    pub last: f64,
    /// In a sawtooth or with tiers, every level with a multiple of this number is a hard one.
    pub period: usize,
    /// In a sawtooth, how far the win rate falls within a tooth. With tiers, how far a hard level is below an easy one.
    pub drop: f64,
    /// Half the width of each band.
    pub tolerance: f64,
}

/// The shape of a [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveShape {
    /// Even steps.
    Ramp,
    /// Levels that get harder, and then an easier one, again and again.
    Sawtooth,
    /// Easy levels, a hard one now and then, and a boss at the end.
    Tiers,
}

impl Default for Curve {
    fn default() -> Self {
        Self { shape: CurveShape::Ramp, first: 0.9, last: 0.4, period: 5, drop: 0.25, tolerance: 0.08 }
    }
}

impl Curve {
    /// The lowest and highest win rate for each of so many levels.
    pub fn bands(&self, count: usize) -> Vec<(f64, f64)> {
        let end = count.saturating_sub(1).max(1);
        let period = self.period.max(2);
        let tooth = |index: usize| self.drop * (index % period) as f64 / (period - 1) as f64;
        let ramp = |index: usize, last: f64| self.first + (last - self.first) * index as f64 / end as f64;
        let middle = |index: usize| match self.shape {
            CurveShape::Ramp => ramp(index, self.last),
            CurveShape::Sawtooth => ramp(index, self.last + tooth(end)) - tooth(index),
            CurveShape::Tiers if index == end => self.last,
            // The level before the boss stays easy.
            CurveShape::Tiers if (index + 1).is_multiple_of(period) && index + 1 < end => {
                self.first - self.drop
            }
            CurveShape::Tiers => self.first,
        };
        let rounded = |share: f64| (share.clamp(0.0, 1.0) * 1000.0).round() / 1000.0;
        let band = |middle: f64| (rounded(middle - self.tolerance), rounded(middle + self.tolerance));
        (0..count).map(|index| band(middle(index).clamp(0.0, 1.0))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_starts_and_ends_where_it_is_told() {
        let rates = |shape, count| {
            let curve = Curve { shape, first: 0.9, last: 0.3, period: 3, drop: 0.2, tolerance: 0.0 };
            Vec::from_iter(curve.bands(count).into_iter().map(|(low, _)| low))
        };
        assert_eq!(rates(CurveShape::Ramp, 4), [0.9, 0.7, 0.5, 0.3]);
        assert_eq!(rates(CurveShape::Sawtooth, 6), [0.9, 0.72, 0.54, 0.66, 0.48, 0.3]);
        assert_eq!(rates(CurveShape::Tiers, 7), [0.9, 0.9, 0.7, 0.9, 0.9, 0.9, 0.3]);
        assert_eq!(rates(CurveShape::Tiers, 1), [0.9]);
    }
}
