//! Colouring the board: the deal at the start, and the shuffle when no move is left.

use std::sync::Arc;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::arrange::{Arrangement, ColorPool};
use super::cell_set::{CellNumbers, CellSet};
use super::legal::LegalMoves;
use super::matches::Matches;
use super::observer::{NoObserver, Observer, shared};
use super::plan::Plan;
use super::regroup::Regrouping;
use super::spawn::{SpawnQueues, roll};
use super::state::{State, StreamId};
use crate::match3::{Color, Event, Input, Motion};
use crate::{Cell, Grid, Random};

/// The most rounds of redrawing matched cells, which is nearly always enough to leave no match.
const MAX_REDRAWS: u32 = 24;

impl<S: Simd> State<S> {
    /// Fills the painted board, and colours its random pieces to make no match and leave a move.
    #[simd]
    pub(super) fn deal(&mut self, plan: &Plan<S>, queues: &mut SpawnQueues, seed: u64) {
        let layout = &plan.layout;
        let stream = StreamId::Deal.stream(seed);
        for &(slot, cells) in &plan.uncolored {
            let Some(cell) = cells.top_left() else { continue };
            let color = plan.sampler_at(cell).color(roll(stream, cell, u32::MAX - slot as u32));
            self.board.set_color(layout, slot, cells, color);
        }
        self.draw(plan, self.board.pieces.marked, stream, 0);
        self.settle(plan, queues, true, shared(&mut NoObserver));
        let marked = std::mem::replace(&mut self.board.pieces.marked, plan.none());
        let random = marked & self.board.matchable(layout).cells;
        if plan.input != Input::Swap {
            if LegalMoves::find_joined(plan, &self.board).is_empty()
                && let Some(colors) =
                    Regrouping::new(plan, &self.board, random).dealt(&mut self.streams.arrange)
            {
                self.board.recolor(random, &colors);
            }
            return;
        }

        let mut matched = Matches::find(plan, &self.board).cells;
        for round in 1..=MAX_REDRAWS {
            if (matched & random).is_empty() {
                break;
            }
            self.draw(plan, matched & random, stream, round);
            matched = Matches::find(plan, &self.board).cells;
        }
        let has_random_match = (matched & random).any();
        // A painted match will change the board, so the legal moves are not known yet.
        let lacks_move = matched.is_empty() && LegalMoves::find(plan, &self.board).is_empty();
        if has_random_match || (lacks_move && random.any()) {
            let samplers =
                [&plan.color_sampler].into_iter().chain(plan.regions.iter().map(|(_, sampler)| sampler));
            let pools = samplers.map(|sampler| ColorPool::Endless(sampler.shares())).collect();
            let arrangement = self.arrangement(plan, random, pools);
            let swappable = LegalMoves::swappable(plan, &self.board);
            let needs_move = LegalMoves::without_match(plan, &self.board, swappable).is_empty();
            let mut colors = arrangement.search(needs_move, &mut self.streams.arrange);
            if colors.is_none() && has_random_match && needs_move {
                colors = arrangement.search(false, &mut self.streams.arrange);
            }
            if let Some(colors) = colors {
                self.board.recolor(random, &colors);
            }
        }
    }

    /// Draws a colour for each of `cells`. Each cell has its own stream, so an edit elsewhere seldom changes its
    /// colour.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn draw(&mut self, plan: &Plan<S>, cells: CellSet<S>, stream: Random, round: u32) {
        let colors = cells.numbered(
            #[inline(always)]
            |cell| plan.sampler_at(cell).index(roll(stream, cell, round)),
        );
        self.board.pieces.colors.value.replace(cells, &CellNumbers(colors));
    }

    /// Rearranges the uncovered plain pieces to give a legal move and no match. Returns whether it could.
    #[simd]
    pub(super) fn shuffle<O: Observer<S> + ?Sized>(&mut self, plan: &Plan<S>, observer: &mut O) -> bool {
        let before = self.board.pieces.colors;
        let free = self.board.plain(&plan.layout);
        let mut parts = vec![free];
        for &(region, _) in &plan.regions {
            parts[0] -= region;
            parts.push(free & region);
        }
        let counts =
            |&part| ColorPool::Counted(Color::ALL.map(|color| (before.of(color) & part).len().into()));
        let colors = match plan.input {
            Input::Swap => self
                .arrangement(plan, free, parts.iter().map(counts).collect())
                .search(true, &mut self.streams.arrange),
            Input::Collapse | Input::Link => {
                Regrouping::new(plan, &self.board, free).shuffled(&parts, &mut self.streams.arrange)
            }
        };
        let Some(colors) = colors else { return false };

        let mut pairs = Vec::new();
        for part in parts {
            for color in Color::ALL {
                let places = part.bits().filter(|&cell| colors[cell] == Some(color));
                pairs.extend((part & before.of(color)).bits().zip(places).filter(|(from, to)| from != to));
            }
        }
        self.board.rearrange(&plan.layout, &pairs);
        for (from, to) in pairs {
            observer.event(Event::Moved { from, to, motion: Motion::Shuffle });
        }
        true
    }

    /// Sets up the search for new colours for the `free` cells.
    fn arrangement(&self, plan: &Plan<S>, free: CellSet<S>, pools: Vec<ColorPool>) -> Arrangement {
        let layout = &plan.layout;
        let tiles = &plan.level.tiles;
        let colors = self.board.matchable(layout);
        let kept = |cell: Cell| colors.at(cell).filter(|_| !free.contains(cell));
        Arrangement {
            colors: Grid::from_fn(tiles.width(), tiles.height(), kept),
            free: free.to_vec(),
            swaps: LegalMoves::swappable(plan, &self.board)
                .swaps()
                .flat_map(|(a, b)| [(a, b), (b, a)])
                .collect(),
            patterns: Arc::clone(&plan.match_patterns),
            wild: (self.board.cells(layout.wild) - self.board.cells(layout.hiding)).to_vec(),
            pools,
            pool_of: Arc::clone(&plan.region_numbers),
        }
    }
}
