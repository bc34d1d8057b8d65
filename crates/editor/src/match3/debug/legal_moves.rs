//! The overlay of a position's legal moves: swaps, taps, groups and paths.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cluefall_core::match3::{Draws, Input, Move, Position, Sandbox};

use crate::match3::render::board::BoardPainter;
use crate::match3::render::marks::Pen;

/// Paints the moves, and returns them in their notation.
pub(super) fn paint(board: &BoardPainter, pen: &Pen, position: &Position) -> Vec<String> {
    let view = board.view;
    let input = board.level.rules.input;
    let Ok(mut sandbox) = Sandbox::new(board.level) else { return Vec::new() };
    sandbox.set_large(&position.large);
    sandbox.set_liquid(position.liquid);
    let mut moves = sandbox.legal_moves(&position.tiles);
    if input == Input::Link {
        keep_best_paths(&mut moves);
    }
    for legal in &moves {
        match *legal {
            Move::Swap(a, b) if input == Input::Swap => {
                let (a, b) = (view.center(a), view.center(b));
                pen.two_way_arrow(a.lerp(b, 0.22), a.lerp(b, 0.78));
            }
            Move::Tap(cell) => {
                let frames = (input == Input::Collapse)
                    .then(|| sandbox.wave(&position.tiles, &[], Some(legal), &mut Draws::default()));
                match frames.iter().flatten().find_map(|frame| frame.groups.first()) {
                    Some(group) => pen.outline(view, &group.cells),
                    None => pen.ring(view.center(cell), view.cell * 0.2),
                }
            }
            _ => pen.arrow(&Vec::from_iter(legal.cells().into_iter().map(|cell| view.center(cell)))),
        }
    }
    moves.iter().map(Move::to_string).collect()
}

/// Keeps loops and then the longest paths, as far as they share no cell, since a group has too many to draw.
fn keep_best_paths(moves: &mut Vec<Move>) {
    moves.sort_by_cached_key(|path| Reverse((path.is_loop(), path.cells().len())));
    let mut used = BTreeSet::new();
    moves.retain(|path| {
        let cells = path.cells();
        let is_free = cells.iter().all(|cell| !used.contains(cell));
        used.extend(cells.into_iter().filter(|_| is_free));
        is_free
    });
}
