//! What is on the board, as bit planes.

use fearless_simd::Simd;

use super::cell_set::{CellNumbers, CellSet, Joins};
use super::layout::{Kind, Kinds, Layout, PIECE_KIND, Placed, Planes, Selection, each_kind};
use crate::match3::{Color, ColorSet, Hit, Item, ItemColor, Role, Slot, Thing};
use crate::{Cell, Grid};

/// The colours of some cells. Cells that are not in `cells` may have any `value`.
#[derive(Clone, Copy)]
pub(super) struct Colors<S: Simd> {
    pub(super) cells: CellSet<S>,
    pub(super) value: CellNumbers<S>,
}

impl<S: Simd> Colors<S> {
    /// Cells that all have one colour.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn uniform(cells: CellSet<S>) -> Self {
        Self { cells, value: CellNumbers::zero(cells.simd()) }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn of(&self, color: Color) -> CellSet<S> {
        self.cells & self.value.equal_to(color as u8)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn at(&self, cell: Cell) -> Option<Color> {
        self.cells.contains(cell).then_some(Color::ALL[usize::from(self.value.at(cell))])
    }

    /// The cells that have the same colour as the cell `dx` columns right and `dy` rows down.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn same_as(&self, dx: i32, dy: i32) -> CellSet<S> {
        (self.cells & self.cells.shifted(-dx, -dy)) - self.value.differing_from(&self.value, dx, dy)
    }
}

/// The planes of the middle slot that every level has. An empty cell is 0 in all of them.
#[derive(Clone, Copy)]
pub(super) struct Pieces<S: Simd> {
    /// The cells that hold anything, movable or not.
    pub(super) present: CellSet<S>,
    pub(super) colors: Colors<S>,
    /// A flag that moves with its piece. During the deal it marks the random pieces, and afterwards the hazard's
    /// target.
    pub(super) marked: CellSet<S>,
}

/// Runs `$body` for each plane of a board's [`Pieces`] and each of `$planes`. It is a macro because a closure might be
/// compiled without the SIMD features.
macro_rules! for_each_plane {
    ($plane:ident in $board:expr, $planes:expr => $body:expr) => {{
        let $plane = &mut $board.pieces.present;
        $body;
    }
    {
        let $plane = &mut $board.pieces.colors.cells;
        $body;
    }
    {
        let $plane = &mut $board.pieces.marked;
        $body;
    }
    for $plane in &mut $board.pieces.colors.value.0 {
        $body;
    }
    for $plane in &mut $board.planes[$planes] {
        $body;
    }};
}

pub(super) use for_each_plane;

/// The whole board.
#[derive(Clone)]
pub(super) struct Board<S: Simd> {
    pub(super) pieces: Pieces<S>,
    /// The cells whose things were swapped, fell or spawned since the last wave.
    pub(super) moved: CellSet<S>,
    pub(super) carpet: CellSet<S>,
    /// The cells of the treasures that are left.
    pub(super) buried: CellSet<S>,
    /// The rows that are under liquid.
    pub(super) liquid: u8,
    /// The planes that the level's [`Layout`] describes.
    pub(super) planes: Box<[CellSet<S>]>,
}

impl<S: Simd> Board<S> {
    pub(super) fn empty(simd: S, layout: &Layout) -> Self {
        let none = CellSet::none(simd);
        Self {
            pieces: Pieces { present: none, colors: Colors::uniform(none), marked: none },
            moved: none,
            carpet: none,
            buried: none,
            liquid: 0,
            planes: vec![none; layout.plane_count].into(),
        }
    }

    /// Becomes a copy of a board of the same level, without allocating.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self { pieces, moved, carpet, buried, liquid, planes } = self;
        *pieces = other.pieces;
        *moved = other.moved;
        *carpet = other.carpet;
        *buried = other.buried;
        *liquid = other.liquid;
        planes.copy_from_slice(&other.planes);
    }

    #[inline(always)]
    fn none(&self) -> CellSet<S> {
        CellSet::none(self.moved.simd())
    }

    /// The cells that have any of these kinds, none of which may be [`PIECE_KIND`].
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn cells(&self, mut kinds: Kinds) -> CellSet<S> {
        let mut cells = self.none();
        while kinds != 0 {
            cells |= self.planes[kinds.trailing_zeros() as usize];
            kinds &= kinds - 1;
        }
        cells
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn selected(&self, layout: &Layout, selection: Selection) -> CellSet<S> {
        if selection.kinds >> PIECE_KIND == 0 {
            return self.cells(selection.kinds);
        }
        self.pieces.present - self.cells(layout.slot(Slot::Middle).kinds & !selection.kinds)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn occupied(&self, layout: &Layout, slot: Slot) -> CellSet<S> {
        if slot == Slot::Middle { self.pieces.present } else { self.cells(layout.slot(slot).kinds) }
    }

    #[inline(always)]
    pub(super) fn covered(&self, layout: &Layout) -> CellSet<S> {
        self.occupied(layout, Slot::Over)
    }

    /// The cells with a cover or a blocker, which keep hits and carpet from what is under them.
    #[inline(always)]
    pub(super) fn shielded(&self, layout: &Layout) -> CellSet<S> {
        self.cells(layout.slot(Slot::Over).kinds | layout.with_role(Role::Obstacle))
    }

    /// The uncovered plain pieces.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn plain(&self, layout: &Layout) -> CellSet<S> {
        let others = layout.slot(Slot::Middle).kinds & !layout.with_role(Role::Plain);
        self.pieces.present - self.cells(others | layout.slot(Slot::Over).kinds)
    }

    /// The uncovered things in the middle slot that have a role other than `Plain`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn uncovered(&self, layout: &Layout, role: Role) -> CellSet<S> {
        self.cells(layout.with_role(role)) - self.covered(layout)
    }

    /// The things that can match by their colour.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn matchable(&self, layout: &Layout) -> Colors<S> {
        Colors { cells: self.pieces.colors.cells - self.cells(layout.unmatchable), ..self.pieces.colors }
    }

    /// Of these uncovered specials, the ones that cannot match, and so fire when they are moved.
    #[inline(always)]
    pub(super) fn unable_to_match(&self, layout: &Layout, specials: CellSet<S>) -> CellSet<S> {
        specials - self.matchable(layout).cells - self.cells(layout.wild | layout.self_matching)
    }

    /// The things in a slot that a kind of hit hurts.
    #[inline(always)]
    pub(super) fn hurt_by(&self, layout: &Layout, slot: Slot, hit: Hit) -> CellSet<S> {
        let kinds = layout.slot(slot).hurt_by[hit as usize];
        let hurts_pieces = slot == Slot::Middle && matches!(hit, Hit::Match | Hit::Blast);
        self.selected(layout, Selection { slot, kinds: kinds | Kinds::from(hurts_pieces) << PIECE_KIND })
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn colors(&self, layout: &Layout, slot: Slot) -> Colors<S> {
        match self.planes[layout.slot(slot).color.range()] {
            _ if slot == Slot::Middle => self.pieces.colors,
            [cells, a, b, c] => Colors { cells, value: CellNumbers([a, b, c]) },
            _ => Colors::uniform(self.none()),
        }
    }

    #[inline(always)]
    pub(super) fn set_color(&mut self, layout: &Layout, slot: Slot, cells: CellSet<S>, color: Color) {
        if slot == Slot::Middle {
            self.pieces.colors.cells |= cells;
            self.pieces.colors.value.set(cells, color as u8);
        } else {
            self.set_number(layout.slot(slot).color, cells, (color as u8) << 1 | 1);
        }
    }

    /// Gives the pieces at `cells` the colours that a grid has for them.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn recolor(&mut self, cells: CellSet<S>, colors: &Grid<Option<Color>>) {
        let numbers = cells.numbered(|cell| colors[cell].map_or(0, |color| color as u8));
        self.pieces.colors.value.replace(cells, &CellNumbers(numbers));
    }

    #[inline(always)]
    fn joins(&self, layout: &Layout, slot: Slot) -> Option<Joins<S>> {
        match self.planes[layout.slot(slot).joins.range()] {
            [right, down] => Some(Joins { right, down }),
            _ => None,
        }
    }

    /// These cells, and the rest of each large thing that has one of them.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn whole_things(&self, layout: &Layout, slot: Slot, cells: CellSet<S>) -> CellSet<S> {
        match self.joins(layout, slot) {
            Some(joins) if (cells & self.cells(layout.slot(slot).large)).any() => joins.reached_from(cells),
            _ => cells,
        }
    }

    /// The top left cell of each of the whole things at `cells`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn corners(&self, layout: &Layout, slot: Slot, cells: CellSet<S>) -> CellSet<S> {
        match self.joins(layout, slot) {
            Some(joins) => cells - joins.right.right() - joins.down.down(),
            None => cells,
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn count(&self, layout: &Layout, selection: Selection) -> u32 {
        self.corners(layout, selection.slot, self.selected(layout, selection)).len()
    }

    /// The layers of the things at `cells`, all of which must hold one. A large thing counts at each of them.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn layers(&self, layout: &Layout, slot: Slot, cells: CellSet<S>) -> u32 {
        let mut sum = cells.len();
        for (bit, &plane) in self.planes[layout.slot(slot).spare.range()].iter().enumerate() {
            sum += (plane & cells).len() << bit;
        }
        sum
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn number_at(&self, planes: Planes, cell: Cell) -> u8 {
        self.planes[planes.range()]
            .iter()
            .rev()
            .fold(0, |number, plane| number << 1 | u8::from(plane.contains(cell)))
    }

    #[inline(always)]
    pub(super) fn nonzero(&self, planes: Planes) -> CellSet<S> {
        let mut cells = self.none();
        for &plane in &self.planes[planes.range()] {
            cells |= plane;
        }
        cells
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn set_number(&mut self, planes: Planes, cells: CellSet<S>, number: u8) {
        for (bit, plane) in self.planes[planes.range()].iter_mut().enumerate() {
            *plane = (*plane - cells) | (cells & CellSet::all_if(cells.simd(), number >> bit & 1 == 1));
        }
    }

    /// Subtracts 1 at each of `cells`. Returns those that were 0, whose numbers then mean nothing.
    #[inline(always)]
    pub(super) fn decrement(&mut self, planes: Planes, cells: CellSet<S>) -> CellSet<S> {
        let mut borrow = cells;
        for plane in &mut self.planes[planes.range()] {
            *plane ^= borrow;
            borrow &= *plane;
        }
        borrow
    }

    /// Puts an item on cells where its slot is empty. A random colour is left red and marked, for the deal to colour.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn put(&mut self, layout: &Layout, cells: CellSet<S>, placed: Placed) {
        let slot = layout.slot(placed.slot);
        if placed.slot == Slot::Middle {
            self.pieces.present |= cells;
        }
        if placed.kind != PIECE_KIND {
            self.planes[usize::from(placed.kind)] |= cells;
            if placed.spare | placed.timer != 0 {
                self.set_number(slot.spare, cells, placed.spare);
                self.set_number(slot.timer, cells, placed.timer);
            }
        }
        match placed.color {
            ItemColor::None => {}
            ItemColor::Of(color) => self.set_color(layout, placed.slot, cells, color),
            ItemColor::Random => {
                self.pieces.colors.cells |= cells;
                self.pieces.marked |= cells;
            }
            ItemColor::Each(colors) => {
                self.set_number(slot.color_layers, cells, colors.iter().map(|color| 1 << color as u8).sum());
            }
        }
    }

    /// Makes the things on a rectangle one large thing.
    #[inline(always)]
    pub(super) fn join(&mut self, layout: &Layout, slot: Slot, rectangle: CellSet<S>) {
        if let [right, down] = &mut self.planes[layout.slot(slot).joins.range()] {
            *right |= rectangle & rectangle.left();
            *down |= rectangle & rectangle.up();
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn remove(&mut self, layout: &Layout, slot: Slot, cells: CellSet<S>) {
        let [kinds, numbers] = layout.slot(slot).all_planes;
        if slot == Slot::Middle {
            let first = if kinds.is_empty() { numbers } else { kinds }.range().start;
            for_each_plane!(plane in self, first..numbers.range().end => *plane -= cells);
            return;
        }
        for planes in [kinds, numbers] {
            for plane in &mut self.planes[planes.range()] {
                *plane -= cells;
            }
        }
    }

    /// Moves what is free to move at `cells` by an offset. The destinations must be empty.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn shift_by(&mut self, layout: &Layout, cells: CellSet<S>, dx: i32, dy: i32) {
        for_each_plane!(plane in self, layout.mobile.range() => {
            *plane = (*plane - cells) | (*plane & cells).shifted(dx, dy)
        });
    }

    /// Exchanges two neighbours that are free to move.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn swap(&mut self, layout: &Layout, a: Cell, b: Cell) {
        let simd = self.moved.simd();
        let both = CellSet::single(simd, a) | CellSet::single(simd, b);
        for_each_plane!(plane in self, layout.mobile.range() => *plane = plane.exchanged(both));
    }

    /// Takes the content and the cover of each pair's first cell to its second. Each cell must come once as each.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn rearrange(&mut self, layout: &Layout, pairs: &[(Cell, Cell)]) {
        let simd = self.moved.simd();
        let cells = CellSet::of(simd, pairs.iter().map(|&(from, _)| from));
        for_each_plane!(plane in self, layout.carried.range() => if (*plane & cells).any() {
            let arrived = CellSet::of(simd, pairs.iter().filter(|(from, _)| plane.contains(*from)).map(|&(_, to)| to));
            *plane = (*plane - cells) | arrived
        });
    }

    /// The one of `kinds` that is at a cell.
    #[inline(always)]
    pub(super) fn kind_at(&self, kinds: Kinds, cell: Cell) -> Option<Kind> {
        each_kind(kinds).find(|&kind| self.planes[usize::from(kind)].contains(cell))
    }

    /// What is in one slot of a cell. For a large thing, that is all of its state.
    pub(super) fn item_at(&self, layout: &Layout, slot: Slot, cell: Cell) -> Option<Item> {
        let planes = layout.slot(slot);
        let is_piece = slot == Slot::Middle && self.pieces.present.contains(cell);
        let kind = self.kind_at(planes.kinds, cell).or(is_piece.then_some(PIECE_KIND))?;
        let color_layers = self.number_at(planes.color_layers, cell);
        let colors: ColorSet =
            Color::ALL.into_iter().filter(|&color| color_layers >> color as u8 & 1 == 1).collect();
        let color = if colors.is_empty() {
            self.colors(layout, slot).at(cell).into()
        } else {
            ItemColor::Each(colors)
        };
        let spare = self.number_at(planes.spare, cell);
        Some(layout.item(Placed { slot, kind, spare, timer: self.number_at(planes.timer, cell), color }))
    }

    /// Returns the thing on a cell, which must not be a hole.
    pub(super) fn thing_at(&self, layout: &Layout, cell: Cell) -> Thing {
        self.item_at(layout, Slot::Middle, cell).into()
    }
}
