//! Tries each legal move, and overlooks and misjudges some as a person would.

use cluefall_core::Random;
use cluefall_core::match3::{BoardFeatures, Evaluator, Input, MAX_SIDE, Move, Preview, View};

/// A move's value, a random tie-break and its index, as one number that compares without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(i64);

impl Rank {
    const NONE: Self = Self(i64::MIN);
    const INDEX_MASK: u64 = 0xffff;

    #[inline]
    fn new(value: f32, index: usize, random: &mut Random) -> Self {
        let tie_break = random.next_u64() >> 32 & !Self::INDEX_MASK;
        Self(i64::from(ordered((value + 0.0).to_bits() as i32)) << 32 | (tie_break | index as u64) as i64)
    }

    fn value(self) -> f32 {
        f32::from_bits(ordered((self.0 >> 32) as i32) as u32)
    }

    fn index(self) -> usize {
        (self.0 as u64 & Self::INDEX_MASK) as usize
    }
}

/// Turns a float's bits into an integer of the same order, and back.
#[inline]
const fn ordered(bits: i32) -> i32 {
    bits ^ (bits >> 31 & i32::MAX)
}

/// What a bot tries its moves with.
#[derive(Default)]
pub(super) struct Trials {
    order: Vec<usize>,
    ranks: Vec<Rank>,
    preview: Preview,
    /// The chance of overlooking one of the smallest moves.
    pub(super) overlook_chance: f64,
    /// See [`Strategy::temperature`](cluefall_core::match3::Strategy::temperature).
    pub(super) temperature: f32,
}

impl Trials {
    /// Calls `consider` with each move that the player notices, until it returns false. It also gets the move's index in
    /// the preview. They come in a random order only if `is_shuffled`, which is slower.
    #[inline]
    pub(super) fn for_each_noticed_move(
        &mut self,
        view: View<'_>,
        now: &BoardFeatures,
        is_shuffled: bool,
        random: &mut Random,
        mut consider: impl FnMut(usize, &Move, &BoardFeatures, &mut Random) -> bool,
    ) {
        let Self { order, preview, overlook_chance, .. } = self;
        let mut previews = preview.all_moves(view, now, random);
        if is_shuffled {
            order.clear();
            order.extend(0..previews.count());
            random.shuffle(order);
        }
        let has_paths_to_overlook = *overlook_chance > 0.0 && view.input() == Input::Link;
        let path_rolls = has_paths_to_overlook.then(|| Random::new(random.next_u64()));
        for index in (0..previews.count()).map(|place| if is_shuffled { order[place] } else { place }) {
            let (candidate, after) = previews.get(index);
            if *overlook_chance > 0.0 {
                let mut shared = path_rolls.map(|rolls| rolls_for_path(rolls, candidate));
                let rolls = shared.as_mut().unwrap_or(&mut *random);
                let chances_to_notice = (after.pieces - now.pieces).clamp(3, 5) - 2;
                if (0..chances_to_notice).all(|_| rolls.fraction() < *overlook_chance) {
                    continue;
                }
            }
            if !consider(index, candidate, after, random) {
                return;
            }
        }
    }

    /// Calls `consider` with the rank of each move that the player notices.
    #[inline]
    fn rank_noticed_moves(
        &mut self,
        view: View<'_>,
        evaluator: &Evaluator,
        random: &mut Random,
        mut consider: impl FnMut(Rank),
    ) {
        let temperature = self.temperature;
        self.for_each_noticed_move(
            view,
            evaluator.now(),
            false,
            random,
            |index, candidate, after, random| {
                consider(Rank::new(
                    evaluator.move_value(candidate, after) + noise(temperature, random),
                    index,
                    random,
                ));
                true
            },
        );
    }

    fn with_value(&self, rank: Rank) -> (Move, f32) {
        (self.preview.moves()[rank.index()].clone(), rank.value())
    }

    /// Returns the noticed move whose first wave is worth most, with that value.
    pub(super) fn best_move(
        &mut self,
        view: View<'_>,
        evaluator: &Evaluator,
        random: &mut Random,
    ) -> Option<(Move, f32)> {
        let mut best = Rank::NONE;
        self.rank_noticed_moves(view, evaluator, random, |rank| best = best.max(rank));
        (best != Rank::NONE).then(|| self.with_value(best))
    }

    /// Returns up to `count` such moves, best first.
    pub(super) fn best_moves(
        &mut self,
        view: View<'_>,
        evaluator: &Evaluator,
        count: usize,
        random: &mut Random,
    ) -> Vec<(Move, f32)> {
        let mut ranks = std::mem::take(&mut self.ranks);
        ranks.clear();
        self.rank_noticed_moves(view, evaluator, random, |rank| ranks.push(rank));
        ranks.sort_unstable();
        self.ranks = ranks;
        self.ranks.iter().rev().take(count).map(|&rank| self.with_value(rank)).collect()
    }

    /// Returns the one of these legal moves that is worth most after its known cascade; the first on a tie.
    pub(super) fn best_after_cascade(
        &mut self,
        view: View<'_>,
        evaluator: &Evaluator,
        moves: Vec<(Move, f32)>,
        random: &mut Random,
    ) -> Option<Move> {
        let rescored = moves.into_iter().filter_map(|(candidate, _)| {
            let value = evaluator.move_value(&candidate, self.preview.after_cascade(view, &candidate)?);
            Some((candidate, value + noise(self.temperature, random)))
        });
        rescored.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(chosen, _)| chosen)
    }

    /// Returns each of these legal moves with the value of its first wave, in a random order.
    pub(super) fn valued(
        &mut self,
        view: View<'_>,
        evaluator: &Evaluator,
        mut candidates: Vec<Move>,
        random: &mut Random,
    ) -> Vec<(Move, f32)> {
        random.shuffle(&mut candidates);
        let with_value = |candidate| {
            let value = evaluator.move_value(&candidate, self.preview.after_wave(view, &candidate)?);
            Some((candidate, value))
        };
        candidates.into_iter().filter_map(with_value).collect()
    }
}

/// Gumbel noise. With it added to each score, the best move is drawn with a chance that goes with `exp(score / temperature)`.
#[inline]
fn noise(temperature: f32, random: &mut Random) -> f32 {
    if temperature == 0.0 {
        return 0.0;
    }
    // `libm` gives the same result on every platform, which the system's library does not.
    -temperature * libm::log(-libm::log(random.fraction().max(f64::MIN_POSITIVE))) as f32
}

/// Paths with the same topmost, then leftmost, cell share their rolls. A group has so many paths that, with rolls of
/// their own, a good one would nearly always be noticed.
fn rolls_for_path(rolls: Random, path: &Move) -> Random {
    let places =
        path.cells().into_iter().map(|cell| u64::from(cell.y) * u64::from(MAX_SIDE) + u64::from(cell.x));
    rolls.stream(places.min().unwrap_or(0))
}
