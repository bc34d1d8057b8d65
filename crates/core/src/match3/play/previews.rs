//! Tries the moves of a position, without playing them.

use std::fmt;

use super::View;
use crate::Random;
use crate::match3::engine::EnginePreview;
use crate::match3::{BoardFeatures, Move};

/// The spare board on which moves are tried. One serves for any number of moves and games.
#[derive(Default)]
pub struct Preview {
    engine: EnginePreview,
    moves: Vec<Move>,
    after: BoardFeatures,
}

impl fmt::Debug for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Preview")
    }
}

impl Preview {
    /// The features after a move's first wave, which is all that happens before anything falls. An illegal move has none.
    pub fn after_wave(&mut self, view: View<'_>, candidate: &Move) -> Option<&BoardFeatures> {
        let Self { engine, after, .. } = self;
        view.engine().features_after(engine, candidate, false, after).then_some(after)
    }

    /// The features after the cascade that the pieces on the board make. New pieces fall too, but match nothing.
    pub fn after_cascade(&mut self, view: View<'_>, candidate: &Move) -> Option<&BoardFeatures> {
        let Self { engine, after, .. } = self;
        view.engine().features_after(engine, candidate, true, after).then_some(after)
    }

    /// Lists the legal moves, to be tried more quickly than one by one. `now` must be the [`View::features`]. Where it
    /// can matter, `random` decides from which end a move starts.
    #[inline]
    pub fn all_moves<'a>(
        &'a mut self,
        view: View<'a>,
        now: &'a BoardFeatures,
        random: &mut Random,
    ) -> MovePreviews<'a> {
        let plain_swaps = view.engine().list_plain_swaps_first(&mut self.engine, &mut self.moves);
        let coins = random.next_u64();
        for (index, candidate) in self.moves[plain_swaps..].iter_mut().enumerate() {
            candidate.reverse_if(coins >> (index % 64) & 1 != 0);
        }
        // What the plain swaps of an earlier position left there no longer holds.
        self.after.has_only_cleared = false;
        MovePreviews { view, now, plain_swaps, preview: self }
    }

    /// The moves that [`Preview::all_moves`] last listed.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// The legal moves of one position, each with the features after its first wave.
#[derive(Debug)]
pub struct MovePreviews<'a> {
    view: View<'a>,
    now: &'a BoardFeatures,
    plain_swaps: usize,
    preview: &'a mut Preview,
}

impl MovePreviews<'_> {
    /// How many moves there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.preview.moves.len()
    }

    /// The move with an index below the count. Taking them in order is quickest.
    #[inline]
    pub fn get(&mut self, index: usize) -> (&Move, &BoardFeatures) {
        let Preview { engine, moves, after } = &mut *self.preview;
        if index >= self.plain_swaps
            || !self.view.engine().features_after_plain_swap(engine, index, self.now, after)
        {
            self.view.engine().features_after(engine, &moves[index], false, after);
        }
        (&moves[index], after)
    }
}
