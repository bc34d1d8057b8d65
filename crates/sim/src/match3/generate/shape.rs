//! Tells whether a change has spoilt the drawing of a level.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::Level;

use super::mechanic::Mechanic;
use super::settings::GeneratorSettings;
use super::traits::Style;

/// Whether no mechanic falls into more patches than before, nor do the cells around it. So a wall is not cut or hollowed,
/// and no pieces are sealed in.
pub(super) fn keeps_shape(before: &Level, after: &Level, settings: &GeneratorSettings) -> bool {
    let is_drawn = |mechanic: &&Mechanic| {
        mechanic.element(before).is_none_or(|it| super::traits::style(it) != Style::Spots)
    };
    settings.mechanics.keys().filter(is_drawn).all(|mechanic| {
        [true, false].into_iter().all(|has_it| {
            let count = |level: &Level| {
                patches(level.cells().filter(|&cell| mechanic.is_at(level, cell) == has_it).collect())
            };
            count(after) <= count(before).max(1)
        })
    })
}

fn patches(mut cells: BTreeSet<Cell>) -> usize {
    let mut count = 0;
    while let Some(start) = cells.pop_first() {
        count += 1;
        let mut open = vec![start];
        while let Some(cell) = open.pop() {
            open.extend(cell.neighbors().filter(|next| cells.remove(next)));
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::match3::generate::DifficultyTarget;

    #[test]
    fn a_block_may_lose_a_corner_but_not_its_middle() {
        let mut level = Level::new(5, 5);
        let block: cluefall_core::Area = "b2:d4".parse().unwrap();
        block.cells().for_each(|cell| level.tiles[cell].thing = "x1".parse().unwrap());
        let settings = GeneratorSettings::for_tuning(&level, DifficultyTarget::WinRate(0.5));
        let with = |cells: &[&str], token: &str| {
            let mut after = level.clone();
            cells
                .iter()
                .for_each(|cell| after.tiles[cell.parse::<Cell>().unwrap()].thing = token.parse().unwrap());
            keeps_shape(&level, &after, &settings)
        };
        assert!(with(&["b2"], ".") && with(&["a3"], "x1"));
        assert!(!with(&["c3"], ".") && !with(&["c2", "c3", "c4"], ".") && !with(&["a2", "b1"], "x1"));
    }
}
