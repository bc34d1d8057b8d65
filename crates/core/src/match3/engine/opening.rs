//! Whether a move is legal, and what its first wave starts with.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::joined::Taken;
use super::matches::{Group, Matches};
use super::plan::Plan;
use super::state::State;
use crate::Cell;
use crate::match3::{Input, MAX_SIDE, Move};

/// What a wave starts with, besides the matches that the board has by itself.
#[derive(Clone, Copy)]
pub(super) enum Opening {
    Nothing,
    /// A swap that has just been made.
    Swap(Cell, Cell),
    /// A tap on a special.
    Tap(Cell),
    /// A tapped group or a path, which is in `Waiting::taken`.
    Taken,
    /// The booster, or the things whose timers have run out, that are in `Waiting::firing`.
    Effects,
}

impl Opening {
    /// Whether the wave is the first of a move.
    #[inline(always)]
    pub(super) const fn is_move(self) -> bool {
        !matches!(self, Self::Nothing | Self::Effects)
    }
}

impl<S: Simd> State<S> {
    /// Returns how a move opens, if it is legal and no booster. It changes nothing but `Waiting::taken`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn opening(&mut self, plan: &Plan<S>, player_move: &Move) -> Option<Opening> {
        match *player_move {
            Move::Swap(a, b) if plan.input == Input::Swap => {
                self.legal.has_swap(a, b).then_some(Opening::Swap(a, b))
            }
            _ => self.opening_without_swap(plan, player_move),
        }
    }

    #[simd]
    fn opening_without_swap(&mut self, plan: &Plan<S>, player_move: &Move) -> Option<Opening> {
        let taken = match *player_move {
            Move::Tap(cell) if cell.x >= MAX_SIDE || cell.y >= MAX_SIDE => return None,
            Move::Tap(cell) if self.legal.taps.contains(cell) => return Some(Opening::Tap(cell)),
            Move::Tap(cell) if plan.input == Input::Collapse && self.legal.grouped.contains(cell) => {
                Taken::by_tap(plan, &self.board, cell)?
            }
            Move::Swap(a, b) => self.taken_by_path(plan, &[a, b])?,
            Move::Path(ref cells) => self.taken_by_path(plan, cells)?,
            Move::Tap(_) | Move::Booster(..) => return None,
        };
        if (taken.group.cells - self.legal.grouped).any()
            || taken.group.cells.len() < plan.level.rules.min_group.into()
        {
            return None;
        }
        self.waiting.taken = Some(taken);
        Some(Opening::Taken)
    }

    /// What a path would take if it were long enough.
    #[simd]
    pub(super) fn taken_by_path(&self, plan: &Plan<S>, path: &[Cell]) -> Option<Taken<S>> {
        Taken::by_path(plan, &self.board, path)
    }

    /// What a wave's opening takes, if it is a tapped group or a path.
    #[inline(always)]
    pub(super) fn taken(&self, opening: Opening) -> Option<&Taken<S>> {
        if matches!(opening, Opening::Taken) { self.waiting.taken.as_ref() } else { None }
    }

    /// The matches of a wave.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn matches(&self, plan: &Plan<S>, opening: Opening) -> Matches<S> {
        if plan.input == Input::Swap {
            return Matches::find(plan, &self.board);
        }
        Matches::without_runs(self.taken(opening).map_or(plan.none(), |taken| taken.cells))
    }

    /// The groups of a wave. For a loop, that is only the path.
    pub(super) fn groups(&self, plan: &Plan<S>, opening: Opening) -> Vec<Group<S>> {
        match plan.input {
            Input::Swap => Matches::groups(plan, &self.board),
            Input::Collapse | Input::Link => Vec::from_iter(self.taken(opening).map(|taken| taken.group)),
        }
    }

    /// Readies a turn for its first wave, and makes its swap if it has one.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn begin_turn(&mut self, plan: &Plan<S>, opening: Opening) {
        self.waves = 0;
        self.matched = plan.none();
        self.actions = 0;
        self.reset_timers = 0;
        if let Opening::Swap(a, b) = opening {
            self.board.swap(&plan.layout, a, b);
            self.board.moved = plan.single(a) | plan.single(b);
            self.last_move = Some(b);
        } else if let Opening::Tap(cell) = opening {
            self.last_move = Some(cell);
        } else if let Some(&Taken { end, .. }) = self.taken(opening) {
            // A reward prefers a cell that has just moved.
            self.board.moved = plan.single(end);
            self.last_move = Some(end);
        }
    }
}
