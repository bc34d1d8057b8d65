//! Moves of every kind, legal or not, that owe nothing to the real engine's lists.

use cluefall_core::Cell;
use cluefall_core::match3::{Aim, BoosterUse, Move, Name};

use crate::generator::Dice;
use crate::naive::Naive;

impl Dice {
    /// A cell of the grid or, at times, one that is off it.
    fn cell(&mut self, naive: &Naive) -> Cell {
        let tiles = &naive.level.tiles;
        if self.chance(0.05) {
            return Cell::new(
                self.pick(&[0, tiles.width(), 16, 255]),
                self.pick(&[0, tiles.height(), 16, 255]),
            );
        }
        Cell::new(self.between(0, tiles.width() - 1), self.between(0, tiles.height() - 1))
    }

    /// A cell itself, or any of the eight around it.
    fn near(&mut self, cell: Cell) -> Cell {
        cell.offset(self.pick(&[-1, 0, 0, 1]), self.pick(&[-1, 0, 0, 1])).unwrap_or(cell)
    }

    /// A random walk through joined cells, which may end in a loop and may be too short.
    pub(crate) fn path(&mut self, naive: &Naive) -> Vec<Cell> {
        let mut path = vec![self.cell(naive)];
        let longest = self.pick(&[2, 3, 4, 6, 9, 30, 30, 30]);
        let closes = self.pick(&[0.0, 0.1, 0.5]);
        while path.len() < longest && naive.board.key(path[0]).is_some() {
            let mut steps = naive.touching(path[path.len() - 1]);
            steps.retain(|&next| naive.linked(&[&path[..], &[next]].concat()).is_some());
            if !self.chance(closes) && steps.iter().any(|next| !path.contains(next)) {
                steps.retain(|next| !path.contains(next));
            }
            if steps.is_empty() {
                break;
            }
            path.push(self.pick(&steps));
        }
        path
    }

    pub(crate) fn booster(&mut self, naive: &Naive) -> Move {
        let boosters = Vec::from_iter(naive.level.rules.boosters.iter().map(|it| (it.name, it.used)));
        let (name, used) = self.pick(&boosters);
        let name = if self.chance(0.02) { Name::new("unknown") } else { name };
        let cell = self.cell(naive);
        let aim = match if self.chance(0.1) { self.pick(&BoosterUse::ALL) } else { used } {
            BoosterUse::OnCell => Aim::Cell(cell),
            BoosterUse::AsSwap => Aim::Swap(cell, self.near(cell)),
            BoosterUse::AsShuffle | BoosterUse::AnyTime | BoosterUse::AtStart => Aim::None,
        };
        Move::Booster(name, aim)
    }

    /// A tap, a swap, a booster, or a path that may be broken, mixed, repeated or off the board.
    pub(crate) fn any_move(&mut self, naive: &Naive) -> Move {
        let cell = self.cell(naive);
        let kind = self.between(0, 9);
        let mut path = match kind {
            0 | 1 => return Move::Tap(cell),
            2 => return Move::Swap(cell, self.near(cell)),
            3 => return self.booster(naive),
            _ => self.path(naive),
        };
        let index = self.0.below(path.len());
        match kind {
            4 => path.push(self.near(path[path.len() - 1])),
            5 => path.push(path[index]),
            6 => path[index] = self.near(path[index]),
            7 => path.insert(index, cell),
            _ => {}
        }
        Move::through(&path)
    }
}
