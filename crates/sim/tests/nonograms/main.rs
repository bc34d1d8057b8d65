//! The nonogram solver against brute force, and its explanations against the solver.

mod explanations;
mod verdicts;

use cluefall_core::nonogram::{Content, Ink, Level};
use cluefall_core::{Grid, Random};

fn in_color(content: Content) -> Level {
    let mut level = Level::new(content);
    for shade in 0..3 {
        level.palette.add([shade; 3], None);
    }
    level
}

fn noise(random: &mut Random, width: u8, height: u8, colors: usize, percent: usize) -> Grid<Ink> {
    let mut ink = || if random.below(100) < percent { 1 + random.below(colors) } else { 0 };
    Grid::from_fn(width, height, |_| Ink(ink() as u8))
}
