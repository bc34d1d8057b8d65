//! Match masks and neighbour counts, which many games keep for each cell to find matches.

use crate::match3::{Group, Position};
use crate::{Cell, Direction};

/// The offsets that a match mask has bits for: one step right, down, left and up, then two steps, then the
/// diagonals clockwise from down-right.
const MASK_OFFSETS: [(i32, i32); 12] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (2, 0), (0, 2), (-2, 0), (0, -2), (1, 1), (-1, 1), (-1, -1), (1, -1)];

impl Group {
    /// A cell's match mask: a bit for each nearby cell that is in one run or square with it.
    ///
    /// Bits 0-3 are the cells one step right, down, left and up, and bits 4-7 two steps. Bits 8-11 are the
    /// diagonals: down-right, down-left, up-left and up-right. So 5 is the middle of a row of three, 170 the
    /// middle of a column of five, and 15 the centre of a plus.
    pub fn mask(&self, cell: Cell) -> u16 {
        let is_with = |other: Cell| {
            self.runs.iter().chain(&self.squares).any(|area| area.contains(cell) && area.contains(other))
        };
        let bit = |(index, &(dx, dy)): (usize, &(i32, i32))| {
            u16::from(cell.offset(dx, dy).is_some_and(is_with)) << index
        };
        MASK_OFFSETS.iter().enumerate().map(bit).sum()
    }

    /// The cell whose mask says most about the group's shape: where its runs cross, or its middle.
    pub fn key_cell(&self) -> Cell {
        let rank = |&cell: &Cell| {
            let areas = self.runs.iter().chain(&self.squares).filter(|area| area.contains(cell)).count();
            (
                areas,
                (self.mask(cell) & 15).count_ones(),
                self.mask(cell).count_ones(),
                std::cmp::Reverse(cell),
            )
        };
        self.cells.iter().copied().max_by_key(rank).unwrap_or(Cell::new(0, 0))
    }
}

impl Position {
    /// Counts the consecutive cells of this cell's colour in one direction from it.
    pub fn same_color_count(&self, cell: Cell, direction: Direction) -> usize {
        let color_at = |cell: Cell| self.tiles.get(cell)?.thing.color();
        let beyond = std::iter::successors(cell.step(direction), |cell| cell.step(direction));
        beyond.take_while(|&other| color_at(other).is_some() && color_at(other) == color_at(cell)).count()
    }
}

#[cfg(test)]
mod tests {
    use crate::Direction;
    use crate::match3::{Frame, Level, Rules, Sandbox};

    fn first_frame(rows: &[&str]) -> Frame {
        let mut level = Level::from_rows(rows).unwrap();
        level.rules = Rules::built_in("squares").unwrap();
        Sandbox::new(&level).unwrap().wave(&level.tiles, &[], None, &mut Default::default()).remove(0)
    }

    #[test]
    fn the_key_cells_mask_names_the_shape() {
        for (rows, mask) in [
            (&["r r r"][..], 5),
            (&["r"; 5], 170),
            (&["# r #", "r r r", "# r #"], 15),
            (&["# # r", "r r r", "# # r"], 78),
            (&["r r r r", "# # r #", "# # r #"], 103),
            (&["r r", "r r"], 259),
        ] {
            let group = &first_frame(rows).groups[0];
            assert_eq!(group.mask(group.key_cell()), mask, "{rows:?}");
        }
    }

    #[test]
    fn neighbours_count_while_they_have_the_same_colour() {
        let position = first_frame(&["r r r- g r", "x1 r b # r"]).position;
        let counts =
            Direction::ALL.map(|direction| position.same_color_count("b1".parse().unwrap(), direction));
        assert_eq!(counts, [1, 1, 1, 0]);
    }
}
