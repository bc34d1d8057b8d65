//! Says why a move is illegal, in the words of the game's input.

use cluefall_core::Cell;
use cluefall_core::match3::{Aim, Booster, BoosterUse, Game, Input, Level, Move, Name, Outcome};

use crate::format::how_to_move;

/// Why a game does not accept a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The move breaks a rule, for this reason.
    #[error("{0}")]
    AgainstRules(String),
}

impl IllegalMove {
    /// Returns why a move is illegal, or `None` if the game would accept it.
    pub fn of(game: &Game, chosen: &Move) -> Option<Self> {
        match game.outcome() {
            _ if game.is_legal(chosen) => None,
            Outcome::Playing => Some(Self::AgainstRules(reason(game, chosen))),
            Outcome::Won | Outcome::Lost | Outcome::Stuck | Outcome::Runaway => Some(Self::GameOver),
        }
    }
}

fn reason(game: &Game, chosen: &Move) -> String {
    let board = game.board();
    let rules = &board.rules;
    let cells = chosen.cells();
    if let Some(missing) = cells.iter().find(|&&cell| !board.has_cell(cell)) {
        return format!("the board has no cell {missing}");
    }
    match (rules.input, chosen) {
        (_, &Move::Booster(name, aim)) => match rules.booster(name) {
            Some(booster) => of_booster(game, booster, aim),
            None => unknown_booster(board, name),
        },
        (Input::Swap, &Move::Swap(a, b)) => between_cells(board, a, b, false)
            .or_else(|| held(game, [a, b]))
            .unwrap_or_else(|| "the swap makes no match".into()),
        (Input::Swap, &Move::Tap(cell)) if rules.tap => {
            format!("{} is no special that a tap fires", what_is_at(game, cell))
        }
        (Input::Collapse, &Move::Tap(cell)) => {
            format!("{} is in no group of {} or more", what_is_at(game, cell), rules.min_group)
        }
        (Input::Link, _) => of_path(game, &cells),
        (Input::Swap | Input::Collapse, _) => {
            format!("this is a {} game, in which a move is {}", rules.input.name(), how_to_move(rules))
        }
    }
}

fn of_path(game: &Game, path: &[Cell]) -> String {
    let rules = &game.board().rules;
    let linked = (1..=path.len()).rev().find(|&length| game.can_link(&path[..length])).unwrap_or(0);
    let (linked, rest) = path.split_at(linked);
    let Some(&next) = rest.first() else {
        return format!("the path is too short: it needs {} different cells or more", rules.min_group);
    };
    let Some(&last) = linked.last().filter(|_| game.can_link(&[next])) else {
        return format!("{} cannot be in a path", what_is_at(game, next));
    };
    if Move::through(linked).is_loop() {
        format!("the path goes on after its loop has closed at {last}")
    } else if let Some(cause) =
        between_cells(game.board(), last, next, rules.diagonals).filter(|_| last != next)
    {
        format!("the path is broken: {cause}")
    } else if !linked.contains(&next) {
        format!("the path mixes colours: {} does not match those before it", what_is_at(game, next))
    } else if rules.loops {
        format!("the path comes to {next} twice, and a loop goes round at least 4 cells")
    } else {
        format!("the path comes to {next} twice, and the rules have no loops")
    }
}

fn of_booster(game: &Game, booster: &Booster, aim: Aim) -> String {
    let name = booster.name;
    match (booster.used, aim) {
        (BoosterUse::AsSwap, Aim::Swap(a, b)) => between_cells(game.board(), a, b, false)
            .or_else(|| held(game, [a, b]))
            .unwrap_or_else(|| format!("{a} and {b} cannot be swapped")),
        (BoosterUse::AsShuffle, Aim::None) => "no shuffle leaves a legal move".into(),
        (BoosterUse::AtStart, Aim::None) if game.totals().moves > 0 => {
            format!("`{name}` can be used only before the first move")
        }
        (BoosterUse::OnCell, Aim::Cell(_)) | (BoosterUse::AnyTime | BoosterUse::AtStart, Aim::None) => {
            format!("`{name}` would bring the level above {} elements", Level::MAX_ELEMENTS)
        }
        (BoosterUse::OnCell, _) => format!("`{name}` is used on one cell, as `+{name}:c4`"),
        (BoosterUse::AsSwap, _) => format!("`{name}` is used on two neighbours, as `+{name}:c4-d4`"),
        (BoosterUse::AsShuffle | BoosterUse::AnyTime | BoosterUse::AtStart, _) => {
            format!("`{name}` takes no cell: write `+{name}`")
        }
    }
}

fn unknown_booster(level: &Level, name: Name) -> String {
    let names: Vec<_> = level.rules.boosters.iter().map(|booster| booster.name.as_str()).collect();
    if names.is_empty() {
        return "the rules have no boosters".into();
    }
    format!("the rules have no booster `{name}`, only {}", names.join(", "))
}

/// Returns what keeps a move from going straight from one cell to another, whatever is on them.
fn between_cells(board: &Level, a: Cell, b: Cell, allows_corners: bool) -> Option<String> {
    let is_walled = |corner| board.has_wall(a, corner) || board.has_wall(corner, b);
    match (a.x.abs_diff(b.x), a.y.abs_diff(b.y)) {
        (1, 1) if !allows_corners => Some(format!("{a} and {b} share only a corner")),
        (0, 1) | (1, 0 | 1) => (is_walled(Cell::new(a.x, b.y)) && is_walled(Cell::new(b.x, a.y)))
            .then(|| format!("a wall stands between {a} and {b}")),
        _ => Some(format!("{a} and {b} are not neighbours")),
    }
}

/// Names the first of two cells whose content cannot be swapped.
fn held(game: &Game, cells: [Cell; 2]) -> Option<String> {
    let tiles = game.position().tiles;
    let swaps = |name| game.board().element(name).is_some_and(|element| element.swaps);
    let is_loose = |cell: Cell| {
        tiles[cell].thing.element().is_some_and(swaps) && tiles[cell].over.is_none_or(|it| swaps(it.element))
    };
    let cell = cells.into_iter().find(|&cell| !is_loose(cell))?;
    Some(format!("{} cannot be swapped", what_is_at(game, cell)))
}

/// Names a cell's content: "the red piece under the lock at c4".
fn what_is_at(game: &Game, cell: Cell) -> String {
    let board = game.board();
    let tile = game.position().tiles[cell];
    let cover = tile.over.map(|cover| format!(" under the {}", board.describe(cover.into())));
    format!("the {}{} at {cell}", board.describe(tile.thing), cover.unwrap_or_default())
}
