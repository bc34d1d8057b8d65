//! A grid of any colours, reduced to a palette by k-means.

use std::collections::BTreeMap;

use cluefall_core::Grid;
use cluefall_core::nonogram::{Content, Ink, Level};

pub(super) type Rgb = [u8; 3];

const ROUNDS: usize = 8;
/// A mean this near to black or white, by [`distance`], becomes it.
const NEAR: u64 = 9 * 28 * 28;

/// A level of at most `count` colours beside its background.
pub(super) fn level(cells: &Grid<Rgb>, count: usize) -> Level {
    let mut counts = BTreeMap::new();
    for (_, &rgb) in cells.iter() {
        *counts.entry(rgb).or_insert(0) += 1;
    }
    let colors =
        if counts.len() <= count + 1 { counts.into_keys().collect() } else { means(&counts, count + 1) };
    let cells = cells.map(|&rgb| colors[nearest(rgb, &colors)]);

    let mut level = Level::from_picture(Grid::filled(1, 1, Ink::BLANK));
    level.palette.background = background(&cells);
    let mut inks = BTreeMap::from([([0; 3], Ink::BLACK)]);
    inks.insert(level.palette.background, Ink::BLANK);
    let picture = cells
        .map(|&rgb| *inks.entry(rgb).or_insert_with(|| level.palette.add(rgb, None).unwrap_or(Ink::BLACK)));
    level.content = Content::Picture(picture);
    level
}

/// White if it reaches the edge or lies in a black frame, and otherwise the commonest colour of the edge.
fn background(cells: &Grid<Rgb>) -> Rgb {
    let mut edge = BTreeMap::new();
    for (cell, &rgb) in cells.iter() {
        if cell.x == 0 || cell.y == 0 || cell.x + 1 == cells.width() || cell.y + 1 == cells.height() {
            *edge.entry(rgb).or_insert(0) += 1;
        }
    }
    let white = [255; 3];
    let commonest = edge.iter().max_by_key(|&(_, count)| count).map_or(white, |(&rgb, _)| rgb);
    let is_framed = commonest == [0; 3] && cells.iter().any(|(_, &rgb)| rgb == white);
    if is_framed || edge.contains_key(&white) { white } else { commonest }
}

fn means(counts: &BTreeMap<Rgb, u64>, wanted: usize) -> Vec<Rgb> {
    // Each seed is the colour that the earlier ones serve worst, so a small bright detail gets its own.
    let mut means: Vec<Rgb> = Vec::new();
    let mut gaps = vec![u64::from(u32::MAX); counts.len()];
    while means.len() < wanted {
        let worst = counts.iter().zip(&gaps).max_by_key(|&((_, &count), gap)| gap * count.isqrt());
        let Some(((&seed, _), _)) = worst else { break };
        counts.keys().zip(&mut gaps).for_each(|(&rgb, gap)| *gap = distance(rgb, seed).min(*gap));
        means.push(seed);
    }
    for _ in 0..ROUNDS {
        let mut sums = vec![([0; 3], 0); means.len()];
        for (&rgb, &count) in counts {
            let (sum, total) = &mut sums[nearest(rgb, &means)];
            *sum = std::array::from_fn(|channel| sum[channel] + u64::from(rgb[channel]) * count);
            *total += count;
        }
        for (mean, (sum, total)) in means.iter_mut().zip(sums).filter(|(_, (_, total))| *total > 0) {
            *mean = sum.map(|channel| ((channel + total / 2) / total) as u8);
        }
    }
    let snapped = |mean| [[0; 3], [255; 3]].into_iter().find(|&pure| distance(mean, pure) <= NEAR);
    means.into_iter().map(|mean| snapped(mean).unwrap_or(mean)).collect()
}

fn nearest(rgb: Rgb, colors: &[Rgb]) -> usize {
    (0..colors.len()).min_by_key(|&index| distance(rgb, colors[index])).unwrap_or(0)
}

/// Squared, with green counting most, as it does to the eye.
fn distance(a: Rgb, b: Rgb) -> u64 {
    let squared = |channel: usize| u64::from(a[channel].abs_diff(b[channel])).pow(2);
    3 * squared(0) + 4 * squared(1) + 2 * squared(2)
}
