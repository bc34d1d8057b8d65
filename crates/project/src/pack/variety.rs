//! Which levels of a pack have which mechanics, and where it lacks variety.

use std::ops::Range;

use cluefall_core::match3::Level;

/// A mechanic that so many levels in a row lack, after its first, has been away for long.
pub const LONG_ABSENCE: usize = 10;
/// Two boards are alike if they agree in this share of the cells that hold more than a random piece on either.
const ALIKE: f64 = 0.6;

/// The levels that have one mechanic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MechanicUse {
    /// Its name.
    pub name: String,
    /// Their indices, in order.
    pub levels: Vec<usize>,
}

impl MechanicUse {
    /// Lists the mechanics in the order in which they first appear, from those of each level.
    pub fn of_levels<'a>(mechanics: impl Iterator<Item = &'a [String]>) -> Vec<Self> {
        let mut uses: Vec<Self> = Vec::new();
        for (index, name) in
            mechanics.enumerate().flat_map(|(index, names)| names.iter().map(move |it| (index, it)))
        {
            match uses.iter_mut().find(|it| it.name == *name) {
                Some(known) => known.levels.push(index),
                None => uses.push(Self { name: name.clone(), levels: vec![index] }),
            }
        }
        uses
    }

    /// The long stretches that lack it, in a pack of so many levels.
    pub fn long_absences(&self, count: usize) -> impl Iterator<Item = Range<usize>> {
        let returns = self.levels.iter().copied().skip(1).chain([count]);
        self.levels
            .iter()
            .zip(returns)
            .map(|(last, next)| last + 1..next)
            .filter(|gap| gap.len() >= LONG_ABSENCE)
    }
}

/// Whether two levels ask for the same kinds of thing on nearly the same first board, or on its mirror image.
pub fn are_alike(a: &Level, b: &Level) -> bool {
    let kinds = |level: &Level| {
        let mut kinds = Vec::from_iter(level.goals.iter().map(|goal| goal.target()));
        kinds.sort();
        kinds.dedup();
        kinds
    };
    let size = |level: &Level| (level.tiles.width(), level.tiles.height());
    let contents = |level: &Level, cell| {
        let tile = level.tiles[cell];
        (level.has_cell(cell), Vec::from_iter(tile.items().map(|(_, item)| item.element)))
    };
    let plain = contents(&Level::new(1, 1), cluefall_core::Cell::new(0, 0));
    let agree = |is_mirrored: bool| {
        let twin = |cell: cluefall_core::Cell| {
            if is_mirrored { cluefall_core::Cell::new(size(a).0 - 1 - cell.x, cell.y) } else { cell }
        };
        let pairs = a.tiles.cells().map(|cell| (contents(a, cell), contents(b, twin(cell))));
        let drawn = Vec::from_iter(pairs.filter(|(a, b)| *a != plain || *b != plain).map(|(a, b)| a == b));
        drawn.iter().filter(|&&is_same| is_same).count() as f64 >= ALIKE * drawn.len() as f64
    };
    size(a) == size(b) && kinds(a) == kinds(b) && (agree(false) || agree(true))
}

#[cfg(test)]
mod tests {
    use cluefall_core::Cell;

    use super::*;

    #[test]
    fn an_absence_is_long_from_ten_levels_and_may_run_to_the_end() {
        let usage = MechanicUse { name: "jelly".into(), levels: vec![12, 22, 33] };
        assert_eq!(Vec::from_iter(usage.long_absences(44)), [23..33, 34..44]);
    }

    #[test]
    fn a_mirror_image_is_alike_and_another_layout_is_not() {
        let with_crates = |x: u8, token: &str| {
            let mut level = Level::new(7, 7);
            (0..5).for_each(|y| level.tiles[Cell::new(x, y)].thing = token.parse().unwrap());
            level
        };
        assert!(are_alike(&with_crates(1, "x1"), &with_crates(5, "x2")));
        assert!(!are_alike(&with_crates(1, "x1"), &with_crates(2, "x1")));
    }
}
