//! What kind of move a logged one is, and the faults of a move as a whole.

use cluefall_core::match3::{Aim, BoosterUse, Input, Level, Move, Tile};
use cluefall_core::{Cell, Grid};

use super::fault::{Departure, Fault};
use super::traits::Traits;

/// How a move's booster is used, if it is one that the rules have.
pub(super) fn booster_use(level: &Level, played: &Move) -> Option<BoosterUse> {
    let Move::Booster(name, _) = *played else { return None };
    level.rules.booster(name).map(|booster| booster.used)
}

/// The two cells whose things a move exchanges.
pub(super) fn swapped_cells(level: &Level, played: &Move) -> Option<(Cell, Cell)> {
    match *played {
        Move::Swap(a, b) if level.rules.input == Input::Swap => Some((a, b)),
        Move::Booster(_, Aim::Swap(a, b)) => Some((a, b)),
        _ => None,
    }
}

pub(super) fn refused(line: usize, played: &Move) -> Fault {
    Fault::new(line, Departure::MoveRefused, played.cells(), format!("{played} is legal, but it did nothing"))
}

/// The fault of making an illegal move on `tiles`.
pub(super) fn accepted(level: &Level, tiles: &Grid<Tile>, line: usize, played: &Move) -> Fault {
    let reason = why_illegal(level, tiles, played).map(|reason| format!(": {reason}")).unwrap_or_default();
    let message = format!("{played} is not legal, but the game made it{reason}");
    Fault::new(line, Departure::IllegalMove, played.cells(), message)
}

fn why_illegal(level: &Level, tiles: &Grid<Tile>, played: &Move) -> Option<String> {
    let rules = &level.rules;
    Some(match (played, rules.input) {
        (&Move::Booster(_, aim), _) => match (booster_use(level, played), aim) {
            (None, _) => "the rules have no such booster",
            (Some(BoosterUse::OnCell), _) => "this booster is used on one cell of the board",
            (Some(BoosterUse::AsSwap), _) => "this booster is used on two neighbours that can swap",
            (Some(BoosterUse::AtStart), Aim::None) => "this booster is only for before the first move",
            (Some(_), Aim::None) => return None,
            (Some(_), _) => "this booster is used on no cell",
        }
        .into(),
        (Move::Path(_), Input::Swap) => "these rules have swaps, and no paths".into(),
        (_, Input::Swap) => return None,
        (&Move::Tap(cell), Input::Collapse) => {
            level.match_color(tiles.get(cell)?.thing)?;
            format!("it is in no group of {} or more", rules.min_group)
        }
        (_, Input::Collapse) => "under these rules a move is one tap".into(),
        (_, Input::Link) => return why_no_path(level, tiles, played),
    })
}

fn why_no_path(level: &Level, tiles: &Grid<Tile>, played: &Move) -> Option<String> {
    let rules = &level.rules;
    let cells = played.cells();
    if let Some(pair) = cells.windows(2).find(|pair| !level.can_join(pair[0], pair[1])) {
        return Some(format!("the path is broken between {} and {}", pair[0], pair[1]));
    }
    let things = || cells.iter().filter_map(|&cell| Some((cell, tiles.get(cell)?.thing)));
    if let Some((cell, _)) = things().find(|&(_, thing)| !level.is(thing, |element| element.matches)) {
        return Some(format!("what is at {cell} cannot be in a path"));
    }
    let mut colors = things().filter_map(|(_, thing)| thing.color());
    if let Some(first) = colors.next()
        && let Some(other) = colors.find(|&color| color != first)
    {
        return Some(format!("the path mixes {} and {}", first.name(), other.name()));
    }
    let open = &cells[..cells.len() - usize::from(played.is_loop())];
    match open.iter().enumerate().find(|&(index, cell)| open[..index].contains(cell)) {
        Some((_, cell)) => Some(format!("the path comes to {cell} twice")),
        None if open.len() < rules.min_group.into() => {
            Some(format!("a path has {} cells or more", rules.min_group))
        }
        None if played.is_loop() && !rules.loops => Some("these rules have no loops".into()),
        None => played.is_loop().then(|| "a loop goes round 4 cells or more".into()),
    }
}
