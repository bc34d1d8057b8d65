//! Searches for the results of chance that fit a log best: where flights land, and what effects draw.

use cluefall_core::match3::{Choice, Draw, Draws};

/// How many sets of draws are tried, changing one draw at a time.
const MAX_TRIES: usize = 1500;
/// Every set of draws is tried if there are no more than this.
const MAX_SETS: usize = 300;

/// One set of draws, and how badly it fits the log; 0 if it fits.
#[derive(Clone)]
pub(super) struct Fit {
    choices: Vec<Choice>,
    pub(super) distance: usize,
    /// Whether every other set is known to fit no better.
    pub(super) is_best: bool,
}

impl Fit {
    /// Searches from `script` for the draws with the least `distance`.
    pub(super) fn search(script: &[Draw], distance: impl FnMut(&mut Draws) -> usize) -> Self {
        let mut search = Search { distance, tries: 0, most_choices: 0 };
        let first = search.attempt(script);
        let mut best = search.descend(first, 0, false);
        let sets =
            best.choices.iter().fold(1, |sets: usize, choice| sets.saturating_mul(choice.options.len()));
        let has_tried_all = search.most_choices <= 1;
        best.is_best = best.distance == 0 || has_tried_all || (sets <= MAX_SETS && search.try_all(&mut best));
        best
    }

    pub(super) fn script(&self) -> Vec<Draw> {
        self.choices.iter().map(|choice| choice.taken).collect()
    }
}

struct Search<F> {
    distance: F,
    tries: usize,
    /// The most choices that any set has had.
    most_choices: usize,
}

impl<F: FnMut(&mut Draws) -> usize> Search<F> {
    fn attempt(&mut self, script: &[Draw]) -> Fit {
        let mut draws = Draws::new(script);
        let distance = (self.distance)(&mut draws);
        self.tries += 1;
        self.most_choices = self.most_choices.max(draws.choices().len());
        Fit { choices: draws.choices().to_vec(), distance, is_best: false }
    }

    /// Changes one draw at a time, from the one at `first` on, until no change helps.
    ///
    /// Whether a thing acts is judged by the best draws for what it then does, which a nested search finds.
    fn descend(&mut self, mut best: Fit, first: usize, is_nested: bool) -> Fit {
        let mut index = first;
        let mut idle = 0;
        while best.distance > 0 && first + idle < best.choices.len() && self.tries < MAX_TRIES {
            index = if index < best.choices.len() { index } else { first };
            let Choice { taken, options, .. } = best.choices[index].clone();
            let is_act = matches!(taken, Draw::Happens(_));
            let mut script = best.script();
            idle += 1;
            for option in options.into_iter().filter(|&option| option != taken && !(is_act && is_nested)) {
                script[index] = option;
                let mut other = self.attempt(&script);
                if is_act {
                    other = self.descend(other, index + 1, true);
                }
                if other.distance < best.distance {
                    best = other;
                    idle = 1;
                }
                if best.distance == 0 {
                    break;
                }
            }
            index += 1;
        }
        best
    }

    /// Tries every set of draws. Returns false if there turn out to be too many.
    fn try_all(&mut self, best: &mut Fit) -> bool {
        let mut starts = vec![Vec::new()];
        for _ in 0..MAX_SETS {
            let Some(start) = starts.pop().filter(|_| best.distance > 0) else { return true };
            let fit = self.attempt(&start);
            let script = fit.script();
            for (index, choice) in fit.choices.iter().enumerate().skip(start.len()) {
                let others = choice.options.iter().filter(|&&option| option != choice.taken);
                starts.extend(others.map(|&option| [&script[..index], &[option]].concat()));
            }
            if fit.distance < best.distance {
                *best = fit;
            }
        }
        false
    }
}
