//! The constraints on a generated level that can be checked without playing it.

use std::collections::BTreeSet;

use cluefall_core::match3::{Game, Input, Level, Move, Role, Thing};
use cluefall_core::{Cell, Direction, Severity};

use super::mechanic::Mechanic;
use super::painter::LevelPainter;
use super::settings::GeneratorSettings;
use super::traits::Style;

/// At least this share of the cells must hold an uncovered piece, or be empty.
const MIN_FREE_PIECE_SHARE: f64 = 0.4;
const MIN_PAINTED_SHARE: f64 = 0.16;
const MAX_HOLE_SHARE: f64 = 0.25;
const TRIAL_DEALS: u64 = 6;
const MIN_MEAN_FIRST_MOVES: f64 = 4.0;
/// Two results differ in at least this share of their cells.
const MIN_DIFFERENCE: f64 = 0.25;
/// The least difference between two results when only the outline can differ.
const MIN_OUTLINE_DIFFERENCE: f64 = 0.12;
/// The least when only a few single things can.
const MIN_SPARSE_DIFFERENCE: f64 = 0.06;

/// The warnings of `check` that the layout causes. The generator cannot fix the template's other warnings.
const LAYOUT_WARNINGS: [&str; 15] = [
    "never-fills",
    "never-refills",
    "hard-to-reach",
    "no-exit",
    "no-route",
    "blocked-route",
    "liquid-unfilled",
    "no-move",
    "no-goal",
    "goal-met",
    "not-a-spawner",
    "missing-element",
    "comes-back",
    "countdown",
    "early-loss",
];

/// Returns roughly how many cells break a constraint. It is 0 for a feasible level.
pub(super) fn violations(level: &Level, painter: &LevelPainter, settings: &GeneratorSettings) -> f64 {
    let appearance = amount_penalty(level, painter, settings)
        + isolated_cells(level, painter, settings)
        + outline_penalty(level, painter, settings);
    let problems = problems(level);
    appearance + problems + if problems == 0.0 { crowding_penalty(level) } else { 0.0 }
}

/// Counts the cells in the level's errors and layout warnings, at least one for each.
pub(super) fn problems(level: &Level) -> f64 {
    let problems = level.problems().into_iter();
    let serious = problems.filter(|p| p.severity == Severity::Error || LAYOUT_WARNINGS.contains(&p.code));
    serious.map(|problem| problem.cells.len().max(1)).sum::<usize>() as f64
}

/// Returns how many more cells must differ for two levels to count as distinct.
pub(super) fn similarity(
    level: &Level,
    other: &Level,
    painter: &LevelPainter,
    settings: &GeneratorSettings,
) -> f64 {
    let differs = |&&cell: &&Cell| {
        level.has_cell(cell) != other.has_cell(cell)
            || settings
                .mechanics
                .keys()
                .any(|mechanic| mechanic.is_at(level, cell) != mechanic.is_at(other, cell))
    };
    let free = free_cells(painter);
    let differing = free.iter().filter(differs).count();
    let share = match (fills_cells(level, settings), settings.may_change_outline) {
        (true, _) => MIN_DIFFERENCE,
        (false, true) => MIN_OUTLINE_DIFFERENCE,
        (false, false) => MIN_SPARSE_DIFFERENCE,
    };
    ((share * free.len() as f64).floor().max(1.0) - differing as f64).max(0.0)
}

/// Whether the settings allow a mechanic that can cover much of a board.
fn fills_cells(level: &Level, settings: &GeneratorSettings) -> bool {
    settings
        .mechanics
        .iter()
        .any(|(&mechanic, amount)| !mechanic.is_sparse(level) && amount.share > MIN_PAINTED_SHARE)
}

fn free_cells(painter: &LevelPainter) -> Vec<Cell> {
    painter.blank.cells().filter(|cell| !painter.kept.contains(cell)).collect()
}

fn neighbors(level: &Level, cell: Cell) -> impl Iterator<Item = Cell> {
    cell.neighbors().filter(|&next| level.has_cell(next))
}

/// Returns the penalty for too much of a mechanic, too few obstacles in all, or too few kinds.
fn amount_penalty(level: &Level, painter: &LevelPainter, settings: &GeneratorSettings) -> f64 {
    let all = level.cells().count() as f64;
    let mut excess = 0.0;
    let mut painted = BTreeSet::new();
    let mut kinds = 0usize;
    let mut allowed = 0;
    for (mechanic, amount) in settings.mechanics.iter().filter(|(_, amount)| amount.share > 0.0) {
        let own: Vec<_> = mechanic.cells(level).filter(|cell| !painter.kept.contains(cell)).collect();
        excess += (own.len() as f64 - (amount.share * all).floor()).max(0.0);
        kinds += usize::from(!own.is_empty());
        allowed += 1;
        painted.extend(own);
    }
    // Asking for nearly all that the shares allow would leave almost no layout feasible.
    let least_share =
        MIN_PAINTED_SHARE.min(settings.mechanics.values().map(|it| it.share).sum::<f64>() / 2.0);
    let least =
        if fills_cells(level, settings) { least_share * free_cells(painter).len() as f64 } else { 0.0 };
    excess
        + (least.floor() - painted.len() as f64).max(0.0)
        + 4.0 * allowed.min(2usize).saturating_sub(kinds) as f64
}

/// Counts isolated cells: a lone obstacle looks like noise, and a lone piece among blockers is of no use.
fn isolated_cells(level: &Level, painter: &LevelPainter, settings: &GeneratorSettings) -> f64 {
    let is_in_shapes = |it: &Mechanic| matches!(it.style(level), Style::Shapes | Style::SmallShapes);
    let kinds: Vec<Mechanic> = settings.mechanics.keys().copied().filter(is_in_shapes).collect();
    let blockers =
        level.tiles.map(|tile| level.element_of(tile.thing).is_some_and(|it| it.role == Role::Obstacle));
    let around =
        |cell: Cell| (0..9).filter(|&at| at != 4).filter_map(move |at| cell.offset(at % 3 - 1, at / 3 - 1));
    let is_isolated = |&cell: &Cell| {
        let is_piece = |cell: Cell| !blockers[cell];
        kinds.iter().any(|kind| kind.is_at(level, cell) && !around(cell).any(|next| kind.is_at(level, next)))
            || (level.has_cell(cell) && is_piece(cell) && !neighbors(level, cell).any(is_piece))
    };
    let has_neighbor = |&cell: &Cell| neighbors(&painter.blank, cell).next().is_some();
    free_cells(painter).into_iter().filter(has_neighbor).filter(is_isolated).count() as f64
}

/// Returns the penalty for a new outline, which must be connected, have no thin spurs or too many holes, and
/// reach all four edges.
fn outline_penalty(level: &Level, painter: &LevelPainter, settings: &GeneratorSettings) -> f64 {
    if !settings.may_change_outline {
        return 0.0;
    }
    let all: Vec<_> = level.cells().collect();
    let mut reached = BTreeSet::new();
    let mut waiting: Vec<_> = all.iter().copied().take(1).collect();
    while let Some(cell) = waiting.pop() {
        if reached.insert(cell) {
            waiting.extend(neighbors(level, cell));
        }
    }
    let is_thin = |cell: Cell| {
        let has = |direction| cell.step(direction).is_some_and(|next| level.has_cell(next));
        !(has(Direction::Left) || has(Direction::Right)) || !(has(Direction::Up) || has(Direction::Down))
    };
    let spurs = all.iter().filter(|&&cell| is_thin(cell) && !painter.kept.contains(&cell)).count();
    let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = all.iter().map(|cell| (cell.x, cell.y)).unzip();
    let lost_lines = usize::from(level.tiles.width() + level.tiles.height()) - columns.len() - rows.len();
    let free = free_cells(painter);
    let holes = free.iter().filter(|&&cell| !level.has_cell(cell)).count() as f64;
    (all.len() - reached.len() + spurs + 4 * lost_lines) as f64
        + (holes - MAX_HOLE_SHARE * free.len() as f64).max(0.0)
}

/// Counts the legal moves. Paths through the same pieces are one choice.
fn choices(game: &Game) -> usize {
    let moves = game.legal_moves();
    if game.board().rules.input != Input::Link {
        return moves.len();
    }
    let mut seen = BTreeSet::new();
    let is_new = |cells: &Vec<Cell>| cells.iter().filter(|&&cell| seen.insert(cell)).count() == cells.len();
    moves.iter().map(Move::cells).filter(is_new).count()
}

/// Returns the penalty for too few free pieces, or too few legal first moves.
fn crowding_penalty(level: &Level) -> f64 {
    let Ok(mut game) = Game::new(level, 0) else { return 1.0 };
    let is_free_piece = |&cell: &Cell| {
        let tile = level.tiles[cell];
        let is_piece = level.element_of(tile.thing).is_some_and(|element| element.role.is_piece());
        tile.over.is_none() && (is_piece || tile.thing == Thing::Empty)
    };
    let all = level.cells().count() as f64;
    let free_pieces = level.cells().filter(is_free_piece).count() as f64;
    let first_moves = (0..TRIAL_DEALS).map(|seed| {
        game.restart(seed);
        choices(&game)
    });
    let mean = first_moves.sum::<usize>() as f64 / TRIAL_DEALS as f64;
    // A small board cannot offer many moves, whatever is on it, and nor can rules that ask for large groups.
    let rarity = if level.rules.input == Input::Swap { 1 } else { level.rules.min_group - 1 };
    let wanted = (MIN_MEAN_FIRST_MOVES / f64::from(rarity)).max(1.0).min(all / 12.0);
    (MIN_FREE_PIECE_SHARE * all - free_pieces).max(0.0) + (wanted - mean).max(0.0)
}
