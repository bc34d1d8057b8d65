//! Match shapes that the rules draw, and where they lie on a board.

use fearless_simd::Simd;

use super::cell_set::{CellSet, Joins};
use crate::match3::Pattern;

/// A match shape that the rules draw.
#[derive(Clone)]
pub(super) struct DrawnShape {
    pub(super) pattern: Pattern,
    pub(super) orientations: Vec<Vec<(i32, i32)>>,
    pub(super) has_run: bool,
}

/// The places of a shape's first cell for which all of its cells, but for the one at index `missing`, are in `cells`.
#[inline(always)]
pub(super) fn placements<S: Simd>(
    cells: CellSet<S>,
    shape: &[(i32, i32)],
    missing: Option<usize>,
) -> CellSet<S> {
    let mut places = CellSet::all_if(cells.simd(), true);
    for (index, &(dx, dy)) in shape.iter().enumerate() {
        if Some(index) != missing {
            places &= cells.shifted(-dx, -dy);
        }
    }
    places
}

impl DrawnShape {
    pub(super) fn new(pattern: Pattern) -> Self {
        Self { pattern, orientations: pattern.orientations(), has_run: pattern.has_run() }
    }

    /// The cells of each place where the shape lies wholly on `cells`, and which of them it joins.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn within<S: Simd>(&self, cells: CellSet<S>) -> (CellSet<S>, Joins<S>) {
        let none = CellSet::none(cells.simd());
        let mut covered = none;
        let mut joins = Joins { right: none, down: none };
        for shape in &self.orientations {
            let places = placements(cells, shape, None);
            if places.is_empty() {
                continue;
            }
            for &(x, y) in shape {
                let here = places.shifted(x, y);
                covered |= here;
                joins.right |= here & CellSet::all_if(cells.simd(), shape.contains(&(x + 1, y)));
                joins.down |= here & CellSet::all_if(cells.simd(), shape.contains(&(x, y + 1)));
            }
        }
        (covered, joins)
    }
}
