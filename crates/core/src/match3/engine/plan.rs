//! A level compiled into what the engine plays. It never changes during a game.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{ExtractToken, Simd};

use super::adjacency::Adjacency;
use super::arrange::Arrangement;
use super::behavior::{Behavior, Step};
use super::board::Board;
use super::cell_set::CellSet;
use super::color_sampler::ColorSampler;
use super::drawn_shape::DrawnShape;
use super::estimates::Estimates;
use super::gravity::Gravity;
use super::layout::{Kinds, Layout, Placed, Selection};
use super::path_search::PathRules;
use super::reward_table::Rewards;
use super::supply::Supply;
use crate::match3::{
    Booster, Effect, Goal, Hit, Input, Item, ItemColor, Large, Level, Limit, Paths, Role, Shape, Slot, Tile,
};
use crate::{Area, Cell, Grid};

/// One unit of the limit, a move or a second. Play is charged in thousandths of it.
pub(super) const UNIT: i64 = 1000;

/// Whether a game has the rules' boosters. What they put needs planes, which slows a game that never uses one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::match3) enum Boosters {
    Without,
    With,
}

/// A goal, with what its name means in this level.
#[derive(Clone)]
pub(super) struct GoalPlan {
    pub(super) goal: Goal,
    pub(super) things: Selection,
    /// The kinds that, when they are hit or removed, credit or damage those things, or put ones that it needs.
    pub(super) suppliers: Kinds,
}

/// Where each count is in `State::counters`, after the goals'.
#[derive(Clone)]
pub(super) struct Counters {
    /// For each kind, how many groups have earned one.
    pub(super) made: Range<usize>,
    /// For each drop, the move in which it last dropped.
    pub(super) drops: usize,
    /// For each shared timer, the moves since it last started.
    pub(super) timers: usize,
    pub(super) count: usize,
}

/// One board of a level, compiled: its geometry as cell sets, its elements as kinds, and flags for the mechanics that it uses.
#[derive(Clone)]
pub(super) struct Plan<S: Simd> {
    /// The level with this board alone.
    pub(super) level: Level,
    pub(super) board_index: usize,
    pub(super) input: Input,
    pub(super) adjacency: Adjacency<S>,
    pub(super) path_rules: PathRules,
    pub(super) layout: Layout,
    pub(super) behavior: Behavior,
    pub(super) rewards: Rewards,
    pub(super) estimates: Estimates,
    pub(super) supply: Supply<S>,
    pub(super) goals: Vec<GoalPlan>,
    pub(super) counters: Counters,
    /// The board as it was painted.
    pub(super) start: Board<S>,
    /// The painted covers, underlays and large things whose colours are random.
    pub(super) uncolored: Vec<(Slot, CellSet<S>)>,
    /// The cells that are not holes.
    pub(super) cells: CellSet<S>,
    /// The cells that have no wall or hole on their right.
    pub(super) open_right: CellSet<S>,
    /// The cells that have no wall or hole below them.
    pub(super) open_down: CellSet<S>,
    first_gravity: Gravity<S>,
    /// The gravity for each height of the liquid, if effects can change that.
    gravities: Vec<Gravity<S>>,
    /// The last cell of each route.
    pub(super) homes: CellSet<S>,
    /// Each cell of a conveyor, with the next.
    pub(super) conveyor_steps: Vec<(Cell, Cell)>,
    /// The level's own colours.
    pub(super) color_sampler: ColorSampler,
    pub(super) regions: Vec<(CellSet<S>, ColorSampler)>,
    /// See [`Arrangement::pool_of`].
    pub(super) region_numbers: Arc<Grid<u16>>,
    /// See [`Arrangement::patterns`].
    pub(super) match_patterns: Arc<[Vec<(i32, i32)>]>,
    pub(super) treasures: Vec<CellSet<S>>,
    /// One cell of each treasure, to count them by.
    pub(super) treasure_corners: CellSet<S>,
    pub(super) hazard_leaves: Option<Placed>,
    pub(super) move_cost: i64,
    pub(super) wave_cost: i64,
    pub(super) squares: bool,
    pub(super) drawn_shapes: Vec<DrawnShape>,
    /// The kinds that no blast hurts.
    pub(super) blast_proof: Kinds,
    /// The blockers, covers and underlays that one does.
    pub(super) blastable_obstacles: Kinds,
    /// The pieces that do not count for their colour.
    pub(super) uncollected: Kinds,
    pub(super) repeat_hits: bool,
    /// Whether colours alone do not decide what matches. This and the `has_` flags let the engine skip what a level
    /// does not use.
    pub(super) matches_by_class: bool,
    /// Whether it has wild pieces, or pieces that match only themselves.
    pub(super) has_colorless_matches: bool,
    /// Whether a hit can do anything but remove the piece that it lands on.
    pub(super) has_obstacles: bool,
    pub(super) has_next_wave_hits: bool,
    pub(super) has_own_timers: bool,
    pub(super) has_carpet: bool,
    /// Whether a spawner can give something that does not fall.
    pub(super) spawns_held: bool,
}

impl<S: Simd> ExtractToken for Plan<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.simd()
    }
}

impl<S: Simd> Plan<S> {
    /// Compiles a level that has one board and no flaws, with room for `extra` items too.
    pub(super) fn new(simd: S, level: &Level, extra: &[Item], boosters: Boosters) -> Self {
        let cells_where =
            |keep: &dyn Fn(Cell) -> bool| CellSet::of(simd, level.cells().filter(|&cell| keep(cell)));
        let open_toward = |dx, dy| {
            cells_where(&|cell| {
                cell.offset(dx, dy).is_some_and(|to| level.has_cell(to) && !level.has_wall(cell, to))
            })
        };
        let rules = &level.rules;
        let (boosters, extra) = boosters_with_room(level, extra, boosters);
        let layout = Layout::new(level, &extra);
        let mut behavior = Behavior::new(level, &layout);
        let (mut start, uncolored) = board_from_tiles(simd, level, &layout, &level.tiles, &level.large);
        start.liquid = level.liquid;
        let paths = level.paths();
        let estimates = Estimates::new(level, &layout, &behavior, &paths);
        for booster in boosters {
            behavior.add_booster(level, &layout, booster);
        }
        let mut later_effects = behavior.lists.iter().flat_map(|list| &list.later);
        let heights = match later_effects.any(|step| matches!(step.effect, Effect::RaiseLiquid { .. })) {
            true => 0..level.tiles.height() + 1,
            false => 0..0,
        };
        let paths_by_height: Vec<Paths> = heights.map(|rows| level.paths_with_liquid(rows)).collect();
        let spawners = paths_by_height.iter().chain([&paths]).flat_map(|paths| &paths.spawners);
        let supply = Supply::new(simd, level, &layout, &spawners.copied().collect());
        let thousandths = |seconds: f64| (seconds * UNIT as f64).round() as i64;
        let (move_cost, wave_cost) = match level.limit {
            Limit::Moves(_) => (UNIT, 0),
            Limit::Seconds(_) => (thousandths(level.costs.per_move), thousandths(level.costs.per_wave)),
        };
        let all_kinds = Slot::ALL.iter().fold(0, |kinds, &slot| kinds | layout.slot(slot).kinds);
        let hurt_by = |hit: Hit| {
            Slot::ALL.iter().fold(0, |kinds, &slot| kinds | layout.slot(slot).hurt_by[hit as usize])
        };
        let middle = layout.slot(Slot::Middle).kinds;
        let obstacles = (all_kinds & !middle) | layout.with_role(Role::Obstacle);
        let splashable = hurt_by(Hit::Splash) | hurt_by(Hit::OwnSplash);
        let may_block =
            layout.held | layout.slot(Slot::Over).kinds | layout.with_role(Role::Deliverable) != 0;
        let drawn = rules
            .rewards
            .iter()
            .filter_map(|it| if let Shape::Drawn(shape) = it.shape { Some(shape) } else { None });
        let drawn_shapes: Vec<_> = drawn.map(DrawnShape::new).collect();
        let has_colorless_matches = layout.wild | layout.self_matching != 0;
        let made = level.goals.len()..level.goals.len() + layout.in_order.len();
        let timers = made.end + level.drops.len();
        let steps = |track: &Vec<Cell>| {
            track.iter().copied().zip(track.iter().copied().cycle().skip(1)).collect::<Vec<_>>()
        };
        let region_cells = |cells: &BTreeSet<Cell>| CellSet::of(simd, cells.iter().copied());
        Self {
            goals: level.goals.iter().map(|&goal| GoalPlan::new(&layout, &behavior, level, goal)).collect(),
            counters: Counters { drops: made.end, timers, count: timers + behavior.timers.len(), made },
            rewards: Rewards::new(level, &layout),
            board_index: 0,
            input: rules.input,
            adjacency: Adjacency::new(simd, level),
            path_rules: PathRules::new(level),
            first_gravity: Gravity::new(simd, level, &paths, may_block),
            gravities: paths_by_height
                .iter()
                .map(|paths| Gravity::new(simd, level, paths, may_block))
                .collect(),
            homes: CellSet::of(simd, level.routes.iter().filter_map(|route| route.last().copied())),
            estimates,
            uncolored,
            cells: cells_where(&|_| true),
            open_right: open_toward(1, 0),
            open_down: open_toward(0, 1),
            conveyor_steps: level.conveyors.iter().flat_map(steps).collect(),
            color_sampler: ColorSampler::new(&level.colors),
            regions: level
                .regions
                .iter()
                .map(|it| (region_cells(&it.cells), ColorSampler::new(&it.colors)))
                .collect(),
            region_numbers: Arrangement::regions_of(level),
            match_patterns: Arrangement::patterns_of(level),
            treasures: level.treasures.iter().map(|area| CellSet::of(simd, area.cells())).collect(),
            treasure_corners: CellSet::of(simd, level.treasures.iter().map(|area| area.first())),
            hazard_leaves: level.hazard.and_then(|hazard| layout.placed(level, hazard.leaves?)),
            move_cost,
            wave_cost,
            squares: rules.matches_squares(),
            blast_proof: all_kinds & !hurt_by(Hit::Blast),
            blastable_obstacles: obstacles & hurt_by(Hit::Blast),
            uncollected: if rules.collect_specials { 0 } else { layout.with_role(Role::Special) },
            repeat_hits: rules.repeat_hits,
            matches_by_class: rules.input == Input::Swap
                && (has_colorless_matches || !drawn_shapes.is_empty()),
            has_colorless_matches,
            has_obstacles: obstacles | layout.non_pieces() | splashable | (all_kinds & !hurt_by(Hit::Blast))
                != 0
                || !layout.have_one_layer(middle)
                || !behavior.timers.is_empty(),
            has_next_wave_hits: hurt_by(Hit::NextWave) != 0,
            has_own_timers: behavior.timed != [0; 3],
            has_carpet: start.carpet.any(),
            spawns_held: supply.kinds & layout.held != 0,
            level: level.clone(),
            drawn_shapes,
            layout,
            behavior,
            supply,
            start,
        }
    }

    /// How things fall at the height that a board's liquid has.
    #[inline(always)]
    pub(super) fn gravity(&self, board: &Board<S>) -> &Gravity<S> {
        self.gravities.get(usize::from(board.liquid)).unwrap_or(&self.first_gravity)
    }

    /// The cells that come after one on its route; none if it is on no route.
    pub(super) fn route_from(&self, cell: Cell) -> &[Cell] {
        let mut routes = self.level.routes.iter();
        routes
            .find_map(|route| Some(&route[route.iter().position(|&it| it == cell)? + 1..]))
            .unwrap_or_default()
    }

    /// The colours that are drawn at a cell.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn sampler_at(&self, cell: Cell) -> &ColorSampler {
        self.regions
            .iter()
            .find(|(cells, _)| cells.contains(cell))
            .map_or(&self.color_sampler, |(_, sampler)| sampler)
    }

    #[inline(always)]
    pub(super) fn simd(&self) -> S {
        self.cells.simd()
    }

    #[inline(always)]
    pub(super) fn none(&self) -> CellSet<S> {
        CellSet::none(self.simd())
    }

    #[inline(always)]
    pub(super) fn single(&self, cell: Cell) -> CellSet<S> {
        CellSet::single(self.simd(), cell)
    }
}

/// The boosters to compile, and `extra` with their items. A level that has no room for a booster's elements goes without it.
fn boosters_with_room<'a>(
    level: &'a Level,
    extra: &[Item],
    boosters: Boosters,
) -> (Vec<&'a Booster>, Vec<Item>) {
    let mut items = extra.to_vec();
    let mut has_room = |booster: &&Booster| {
        let known = items.len();
        items.extend(booster.items());
        let fits = items.len() == known || level.in_play_with(&items).len() <= Level::MAX_ELEMENTS;
        items.truncate(if fits { usize::MAX } else { known });
        fits
    };
    (level.rules.boosters.iter().filter(|it| boosters == Boosters::With && has_room(it)).collect(), items)
}

impl GoalPlan {
    fn new(layout: &Layout, behavior: &Behavior, level: &Level, goal: Goal) -> Self {
        let things = goal.target().map_or(Selection::NONE, |name| layout.select(name));
        let supplies = |step: &Step| match step.effect {
            Effect::Credit { .. } => step.goals.iter().any(|&index| level.goals[index] == goal),
            Effect::Damage { .. } => step.target.kinds & things.kinds != 0,
            Effect::Put { .. } | Effect::Convert { .. } => {
                goal.count().is_some()
                    && step.things.iter().flatten().any(|placed| things.kinds >> placed.kind & 1 == 1)
            }
            _ => false,
        };
        let mut suppliers = 0;
        for reaction in &behavior.reactions {
            let effects = &behavior.lists[reaction.effects];
            suppliers |=
                Kinds::from(effects.hits.iter().chain(&effects.later).any(supplies)) << reaction.kind;
        }
        Self { goal, things, suppliers }
    }
}

/// Builds the board for these tiles, with the level's treasures that still have underlay over them. Also returns the
/// things whose random colours the deal's own drawing does not reach.
///
/// A cell of a large element that is in none of `large` is a thing of its own.
pub(super) fn board_from_tiles<S: Simd>(
    simd: S,
    level: &Level,
    layout: &Layout,
    tiles: &Grid<Tile>,
    large: &[Large],
) -> (Board<S>, Vec<(Slot, CellSet<S>)>) {
    let is_whole = |large: &&Large| {
        let has_it = |tile: &Tile| tile.items().any(|(_, item)| item.element == large.item.element);
        large.area.cells().all(|cell| level.has_cell(cell) && tiles.get(cell).is_some_and(has_it))
    };
    let large = large.iter().filter(is_whole).map(|large| (large.area, large.item, true));
    let cells = tiles.iter().filter(|&(cell, _)| level.has_cell(cell));
    let small = cells
        .clone()
        .flat_map(|(cell, tile)| tile.items().map(move |(_, item)| (Area::new(cell, cell), item, false)));
    let mut board = Board::empty(simd, layout);
    let mut uncolored = Vec::new();
    simd.vectorize(
        #[inline(always)]
        || {
            for (area, item, is_large) in large.chain(small) {
                let Some(mut placed) = layout.placed(level, item.into()) else { continue };
                let here = if is_large {
                    CellSet::of(simd, area.cells())
                } else {
                    CellSet::single(simd, area.first())
                };
                if (here & board.occupied(layout, placed.slot)).any() {
                    continue;
                }
                if placed.color == ItemColor::Random && (is_large || placed.slot != Slot::Middle) {
                    placed.color = ItemColor::None;
                    uncolored.push((placed.slot, here));
                }
                board.put(layout, here, placed);
                board.join(layout, placed.slot, here);
            }
        },
    );
    board.carpet = CellSet::of(simd, cells.filter(|(_, tile)| tile.carpet).map(|(cell, _)| cell));
    let is_buried =
        |area: &&Area| area.cells().any(|cell| tiles.get(cell).is_some_and(|tile| tile.under.is_some()));
    board.buried = CellSet::of(simd, level.treasures.iter().filter(is_buried).flat_map(|area| area.cells()));
    (board, uncolored)
}
