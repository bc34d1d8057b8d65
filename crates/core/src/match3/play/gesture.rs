//! Turns the presses, drags and releases of a pointer into moves.

use super::Game;
use crate::Cell;
use crate::match3::{Aim, BoosterUse, Input, Move, Name, Role};

/// A path reaches a cell within this distance of its middle, so that a diagonal drag passes the cells beside it.
const LINK_RADIUS: f32 = 0.45;
/// A quick drag is followed in steps of this length, so that it skips no cell.
const DRAG_STEP: f32 = 0.2;

/// What the player is in the middle of doing. Points are in cells: (0.5, 0.5) is the middle of `a1`.
///
/// | Input | Gesture |
/// |---|---|
/// | `Swap` | a drag toward a neighbour, or clicks on two neighbours. Two clicks on a special tap it |
/// | `Collapse` | a click |
/// | `Link` | a drag through the cells; dragging back shortens the path. A click on a special taps it |
///
/// ```
/// use cluefall_core::match3::{Game, Gesture, Level, Rules};
///
/// let mut level = Level::from_rows(&["r r r r"])?;
/// level.rules = Rules::built_in("link").unwrap();
/// let game = Game::new(&level, 0)?;
/// let mut gesture = Gesture::default();
/// gesture.press(&game, (0.5, 0.5));
/// gesture.drag(&game, (3.5, 0.5));
/// gesture.drag(&game, (2.5, 0.5));
/// assert_eq!(gesture.release(&game), Some("a1-b1-c1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gesture {
    booster: Option<Name>,
    /// The path so far, or the cell that waits for a second click.
    cells: Vec<Cell>,
    pressed: Option<Press>,
}

/// A pointer that is down.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Press {
    cell: Cell,
    start: (f32, f32),
    at: (f32, f32),
    /// Whether it has been on another cell. A path that is dragged back to its start is given up, and is no tap.
    has_left: bool,
}

/// How a gesture is made.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Swap,
    Click,
    Path,
}

/// The cell of the board in play that has a point.
fn cell_at(game: &Game, (x, y): (f32, f32)) -> Option<Cell> {
    (x >= 0.0 && y >= 0.0).then(|| Cell::new(x as u8, y as u8)).filter(|&cell| game.board().has_cell(cell))
}

/// The length of a vector. Unlike `hypot`, `sqrt` rounds alike on every platform.
fn length(dx: f32, dy: f32) -> f32 {
    (dx * dx + dy * dy).sqrt()
}

impl Gesture {
    /// How far a drag goes, in cells, before it is a swap.
    pub const SWAP_DISTANCE: f32 = 0.4;

    /// The path so far, or the cell that waits for a second click.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The booster that the next gesture uses.
    pub const fn booster(&self) -> Option<Name> {
        self.booster
    }

    /// Chooses a booster. Returns its move if it needs no cell; otherwise the next gesture uses it.
    pub fn choose_booster(&mut self, game: &Game, name: Name) -> Option<Move> {
        self.cancel();
        if matches!(game.level().rules.booster(name)?.used, BoosterUse::OnCell | BoosterUse::AsSwap) {
            self.booster = Some(name);
            return None;
        }
        Some(Move::Booster(name, Aim::None))
    }

    /// Drops the gesture and the chosen booster.
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// Puts the pointer down. Off the board, that drops the chosen cell.
    pub fn press(&mut self, game: &Game, at: (f32, f32)) {
        self.pressed = cell_at(game, at).map(|cell| Press { cell, start: at, at, has_left: false });
        match self.pressed {
            Some(Press { cell, .. }) if self.kind(game) == Kind::Path => {
                self.cells = Vec::from_iter(game.can_link(&[cell]).then_some(cell));
            }
            Some(_) => {}
            None => self.cells.clear(),
        }
    }

    /// Moves the pointer while it is down. Returns the swap that this makes, which need not be legal.
    /// A point that is not finite is ignored.
    pub fn drag(&mut self, game: &Game, to: (f32, f32)) -> Option<Move> {
        if !to.0.is_finite() || !to.1.is_finite() {
            return None;
        }
        let Press { cell, start, at, has_left } = self.pressed?;
        self.pressed =
            Some(Press { cell, start, at: to, has_left: has_left || cell_at(game, to) != Some(cell) });
        let (dx, dy) = (to.0 - start.0, to.1 - start.1);
        match self.kind(game) {
            Kind::Swap if length(dx, dy) >= Self::SWAP_DISTANCE => {
                self.pressed = None;
                self.cells.clear();
                let (dx, dy) = if dx.abs() > dy.abs() { (dx.signum(), 0.0) } else { (0.0, dy.signum()) };
                let other =
                    cell.offset(dx as i32, dy as i32).filter(|&other| game.board().has_cell(other))?;
                return Some(self.swap(cell, other));
            }
            Kind::Path => self.follow(game, at, to),
            Kind::Swap | Kind::Click => {}
        }
        None
    }

    /// Lifts the pointer. Returns the move that this makes, which need not be legal.
    pub fn release(&mut self, game: &Game) -> Option<Move> {
        let Press { cell, at, has_left, .. } = self.pressed.take()?;
        let cells = std::mem::take(&mut self.cells);
        let element = || game.board().element_of(game.position().tiles.get(cell)?.thing);
        let is_special = || element().is_some_and(|it| it.role == Role::Special);
        match (self.kind(game), &cells[..]) {
            (Kind::Click, _) if cell_at(game, at) == Some(cell) => {
                Some(self.booster.take().map_or(Move::Tap(cell), |name| Move::Booster(name, Aim::Cell(cell))))
            }
            (Kind::Click, _) => None,
            (Kind::Path, [] | [_]) => (!has_left && is_special()).then_some(Move::Tap(cell)),
            (Kind::Path, path) => Some(Move::through(path)),
            (Kind::Swap, &[first]) if first == cell => {
                (self.booster.is_none() && is_special()).then_some(Move::Tap(cell))
            }
            (Kind::Swap, &[first]) if first.direction_to(cell).is_some() => Some(self.swap(first, cell)),
            (Kind::Swap, _) => {
                self.cells.extend(element().is_some_and(|it| it.swaps).then_some(cell));
                None
            }
        }
    }

    fn kind(&self, game: &Game) -> Kind {
        let rules = &game.level().rules;
        match (self.booster.and_then(|name| rules.booster(name)).map(|it| it.used), rules.input) {
            (Some(BoosterUse::AsSwap), _) | (None, Input::Swap) => Kind::Swap,
            (Some(_), _) | (None, Input::Collapse) => Kind::Click,
            (None, Input::Link) => Kind::Path,
        }
    }

    fn swap(&mut self, a: Cell, b: Cell) -> Move {
        self.booster.take().map_or(Move::Swap(a, b), |name| Move::Booster(name, Aim::Swap(a, b)))
    }

    /// Lengthens or shortens the path by each cell that a straight drag passes through.
    fn follow(&mut self, game: &Game, from: (f32, f32), to: (f32, f32)) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let steps = ((length(dx, dy) / DRAG_STEP).ceil() as u8).max(1);
        for share in (1..=steps).map(|step| f32::from(step) / f32::from(steps)) {
            let (x, y) = (from.0 + dx * share, from.1 + dy * share);
            let is_near_middle = length(x.fract() - 0.5, y.fract() - 0.5) <= LINK_RADIUS;
            let Some(cell) = cell_at(game, (x, y)).filter(|_| is_near_middle) else { continue };
            match self.cells[..] {
                [] => return,
                [.., last] if last == cell => {}
                [.., before, _] if before == cell => self.cells.truncate(self.cells.len() - 1),
                _ if game.can_link(&[&self.cells[..], &[cell]].concat()) => self.cells.push(cell),
                _ => {}
            }
        }
    }
}
