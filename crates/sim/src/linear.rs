//! The linear algebra of a Newton step.

/// The gradient and the Hessian of a function of some weights, at one point.
pub(crate) struct Quadratic {
    pub gradient: Vec<f64>,
    /// Only the lower triangle is kept.
    hessian: Vec<Vec<f64>>,
}

impl Quadratic {
    pub(crate) fn zero(size: usize) -> Self {
        Self { gradient: vec![0.0; size], hessian: (1..=size).map(|length| vec![0.0; length]).collect() }
    }

    /// Adds a function of `weights · inputs` that has this slope and this curvature.
    pub(crate) fn add(&mut self, inputs: &[f64], slope: f64, curvature: f64) {
        let rows = self.gradient.iter_mut().zip(&mut self.hessian).zip(inputs);
        for ((gradient, row), &input) in rows.filter(|&(_, &input)| input != 0.0) {
            *gradient += slope * input;
            row.iter_mut().zip(inputs).for_each(|(entry, other)| *entry += curvature * input * other);
        }
    }

    /// Adds the penalty for a weight that is `distance` from the centre of a normal prior with this deviation.
    pub(crate) fn add_prior(&mut self, index: usize, distance: f64, deviation: f64) {
        self.gradient[index] += distance / (deviation * deviation);
        self.hessian[index][index] += 1.0 / (deviation * deviation);
    }

    /// The step to the minimum, by Cholesky's method. Where `fixed` has a step for a weight, it takes that one.
    pub(crate) fn step(&self, fixed: &[Option<f64>]) -> Vec<f64> {
        let free: Vec<usize> = (0..self.gradient.len()).filter(|&at| fixed[at].is_none()).collect();
        let entry = |a: usize, b: usize| self.hessian[a.max(b)][a.min(b)];
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut factor: Vec<Vec<f64>> = Vec::new();
        let mut solved = Vec::new();
        for &weight in &free {
            let mut row = Vec::new();
            for (&other, above) in free.iter().zip(&factor) {
                row.push((entry(weight, other) - dot(&row, above)) / above[row.len()]);
            }
            let diagonal = (entry(weight, weight) - dot(&row, &row)).max(f64::EPSILON).sqrt();
            let pushed: f64 =
                fixed.iter().enumerate().map(|(at, it)| entry(weight, at) * it.unwrap_or(0.0)).sum();
            solved.push((-self.gradient[weight] - pushed - dot(&row, &solved)) / diagonal);
            row.push(diagonal);
            factor.push(row);
        }
        let mut step: Vec<f64> = fixed.iter().map(|step| step.unwrap_or(0.0)).collect();
        for (at, row) in factor.iter().enumerate().rev() {
            let value = solved[at] / row[at];
            solved.iter_mut().zip(row).for_each(|(rest, entry)| *rest -= entry * value);
            step[free[at]] = value;
        }
        step
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_step_solves_least_squares_with_or_without_a_fixed_weight() {
        // The points lie on 2a - b + 3c.
        let mut quadratic = Quadratic::zero(3);
        for (inputs, target) in
            [([1.0, 0.0, 1.0], 5.0), ([1.0, 2.0, 0.0], 0.0), ([0.0, 1.0, 1.0], 2.0), ([1.0; 3], 4.0)]
        {
            quadratic.add(&inputs, -target, 1.0);
        }
        for fixed in [[None; 3], [None, Some(-1.0), None]] {
            let step = quadratic.step(&fixed);
            assert!(step.iter().zip([2.0, -1.0, 3.0]).all(|(a, b)| (a - b).abs() < 1e-9), "{step:?}");
        }
    }
}
