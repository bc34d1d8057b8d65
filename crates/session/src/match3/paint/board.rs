//! How a match-3 level's cells are moved, turned and copied, with all that belongs to them.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::match3::{Large, Level, MAX_SIDE, Region, SpawnerDrop, Thing, Tile, Wall};
use cluefall_core::{Area, Cell, Direction, Grid};
use cluefall_files::game::GameConfig;
use cluefall_files::match3::rectangles;
use cluefall_project::format::counted;
use cluefall_project::level::Puzzle;

use super::edit::{remove_invalid, resize};
use super::items::turned;
use super::{clipboard, lines, routes};
use crate::tools::{Board, LineChange, PasteError, Placement, Transform};

impl Board for Level {
    fn size(&self) -> Option<(u8, u8)> {
        Some((self.tiles.width(), self.tiles.height()))
    }

    fn resize(&mut self, width: u8, height: u8) {
        resize(self, width, height);
    }

    fn max_side(&self) -> u8 {
        MAX_SIDE
    }

    fn reset(&mut self, (width, height): (u8, u8)) {
        self.clear(Area::new(Cell::new(0, 0), Cell::new(self.tiles.width() - 1, self.tiles.height() - 1)));
        self.tiles = Grid::filled(width, height, Tile::default());
    }

    fn clear(&mut self, area: Area) {
        // If the whole level flows one way, the cleared cells do too.
        let flow = common_flow(self).unwrap_or_default();
        for cell in area.cells() {
            self.tiles[cell] = Tile::default();
            self.tiles[cell].flow = flow;
        }
        let is_outside = |cell: &Cell| !area.contains(*cell);
        let rest = |other: Area| rectangles(&other.cells().filter(is_outside).collect());
        let cut =
            |&Large { area, item, .. }: &Large| rest(area).into_iter().map(move |it| Large::new(it, item));
        self.large = self.large.iter().flat_map(cut).collect();
        self.treasures = self.treasures.iter().copied().flat_map(rest).collect();
        self.walls.retain(|wall| is_outside(&wall.cells().0) || is_outside(&wall.cells().1));
        self.portals.retain(|from, to| is_outside(from) && is_outside(to));
        self.spawners.iter_mut().chain(&mut self.exits).for_each(|cells| cells.retain(is_outside));
        self.drops.iter_mut().for_each(|drop| drop.at.retain(is_outside));
        self.queues.retain(|cell, _| is_outside(cell));
        self.conveyors.iter_mut().for_each(|track| track.retain(is_outside));
        self.routes = routes::placed(&self.routes, |cell| Some(cell).filter(is_outside));
        self.regions.iter_mut().for_each(|region| region.cells.retain(is_outside));
        self.cell_properties.retain(|cell, _| is_outside(cell));
    }

    fn copy_cells(&mut self, source: &Puzzle, placement: Placement) {
        let covered = placement.covered((self.tiles.width(), self.tiles.height()));
        let Some((source, covered)) = source.match3().zip(covered) else { return };
        let place = |cell| placement.cell(cell).filter(|&to| covered.contains(to));
        let place_all = |cells: &BTreeSet<Cell>| BTreeSet::from_iter(cells.iter().copied().filter_map(place));
        let place_area = |area: Area| {
            let cells = || area.cells().filter_map(place);
            Some(Area::new(cells().min()?, cells().max()?))
        };
        // Spawners and exits are only added to, so that no paste cuts off a column's supply.
        let spawners = self.spawners.clone();
        let exits = self.exits.clone();
        self.clear(covered);
        self.spawners = spawners;
        self.exits = exits;

        let flow_turn = if placement.turns_flow { placement.transform } else { Transform::NONE };
        for (to, mut tile) in source.tiles.iter().filter_map(|(cell, &tile)| Some((place(cell)?, tile))) {
            tile.thing = turned(source, tile.thing, placement.transform);
            tile.flow = flow_turn.direction(tile.flow);
            self.tiles[to] = tile;
        }
        self.customs.extend(source.customs.clone());
        self.cell_properties.extend(placed(&source.cell_properties, place));
        self.large
            .extend(source.large.iter().filter_map(|it| Some(Large::new(place_area(it.area)?, it.item))));
        let tracks = source.conveyors.iter().map(|track| track.iter().copied().filter_map(place).collect());
        self.conveyors.extend(tracks);
        self.routes.extend(routes::placed(&source.routes, place));
        let own_regions = self.regions.len();
        for (index, region) in source.regions.iter().enumerate() {
            add_region(
                &mut self.regions,
                own_regions,
                index,
                Region::new(place_all(&region.cells), region.colors),
            );
        }
        self.treasures.extend(source.treasures.iter().copied().filter_map(place_area));
        self.walls.extend(
            source.walls.iter().filter_map(|it| Wall::between(place(it.cells().0)?, place(it.cells().1)?)),
        );
        self.portals.extend(source.portals.iter().filter_map(|(&from, &to)| place(from).zip(place(to))));
        for (cell, queue) in placed(&source.queues, place) {
            self.queues.insert(
                cell,
                queue.into_iter().map(|thing| turned(source, thing, placement.transform)).collect(),
            );
        }
        for (index, drop) in source.drops.iter().enumerate() {
            let mut drop = drop.clone();
            drop.at = place_all(&drop.at);
            drop.thing = turned(source, drop.thing, placement.transform);
            add_drop(&mut self.drops, index, drop);
        }
        let (dry_spawners, exits) = (self.paths_with_liquid(0).spawners, self.paths().exits);
        for (own, automatic, brought) in
            [(&mut self.spawners, dry_spawners, &source.spawners), (&mut self.exits, exits, &source.exits)]
        {
            let brought = brought.as_ref().map(place_all).unwrap_or_default();
            if !brought.is_subset(&automatic) {
                *own = Some(&automatic | &brought);
            }
        }
    }

    fn relink(&mut self, before: &Puzzle, placement: Placement) {
        let covered = placement.covered((self.tiles.width(), self.tiles.height()));
        let follow = |cell| match placement.area.contains(cell) {
            true => placement.cell(cell),
            false => Some(cell).filter(|&cell| covered.is_none_or(|area| !area.contains(cell))),
        };
        let Some(before) = before.match3() else { return };
        self.portals.extend(before.portals.iter().filter_map(|(&from, &to)| follow(from).zip(follow(to))));
        self.routes = routes::placed(&before.routes, follow);
    }

    fn prepare_edge_move(&mut self, edge: Direction, outward: i32) {
        // The surface stays between the same two rows.
        if edge == Direction::Down && self.liquid > 0 {
            self.liquid = self.liquid.saturating_add_signed(outward as i8);
        }
    }

    fn move_edge_objects(&mut self, from: Cell, to: Cell, edge: Direction) {
        let flow = self.tiles[from].flow;
        if from.step(edge) == Some(to) {
            self.tiles[to].flow = flow;
        }
        if !self.has_cell(from) || !self.has_cell(to) {
            return;
        }
        let pass = |cells: &mut BTreeSet<Cell>| _ = cells.remove(&from) && cells.insert(to);
        if flow == edge {
            self.exits.iter_mut().for_each(pass);
            if let Some(end) = self.portals.remove(&from).filter(|&end| end != to) {
                self.portals.entry(to).or_insert(end);
            }
        } else if flow == edge.opposite() {
            self.spawners.iter_mut().chain(self.drops.iter_mut().map(|drop| &mut drop.at)).for_each(pass);
            if let Some(queue) = self.queues.remove(&from) {
                self.queues.entry(to).or_insert(queue);
            }
            if self.regions.iter().all(|region| !region.cells.contains(&to)) {
                let around = self.regions.iter_mut().filter(|region| region.cells.contains(&from));
                around.for_each(|region| _ = region.cells.insert(to));
            }
            let ends = self.portals.iter_mut().filter(|(entrance, end)| **end == from && **entrance != to);
            ends.for_each(|(_, end)| *end = to);
        }
    }

    fn mend_across(&mut self, before: &Puzzle, change: LineChange) {
        before.match3().into_iter().for_each(|before| lines::mend(self, before, change));
    }

    fn finish_edit(&mut self, before: &Puzzle) {
        // Removes the drops that lost their last spawner, but keeps those that never had one.
        let mut had_none =
            before.match3().into_iter().flat_map(|level| &level.drops).map(|it| it.at.is_empty());
        self.drops.retain(|drop| had_none.next() == Some(true) || !drop.at.is_empty());
        remove_invalid(self);
    }

    fn loss(&self, before: &Puzzle, moved: Option<Placement>) -> Option<String> {
        let before = before.match3()?;
        let turns_bottom = |it: Placement| {
            it.area.cells().count() == before.tiles.cells().count()
                && it.transform.direction(Direction::Down) != Direction::Down
        };
        let liquid = (before.liquid > 0 && moved.is_some_and(turns_bottom)).then(|| {
            format!("The liquid stays at the bottom, and fills {}.", counted(usize::from(self.liquid), "row"))
        });
        let routes = routes::loss(before, self, |cell| moved?.cell(cell));
        routes.into_iter().chain(liquid).reduce(|first, second| format!("{first} {second}"))
    }

    fn apply_game_config(&mut self, game: &GameConfig) {
        for custom in self.customs.values_mut() {
            if let Some(declared) = game.custom_thing(&custom.token) {
                custom.clone_from(&declared.thing);
            }
        }
    }

    fn object_counts(&self) -> Vec<(&'static str, usize)> {
        let placed = |cells: &Option<BTreeSet<Cell>>| cells.as_ref().map_or(0, BTreeSet::len);
        let tiles = |has: fn(&Tile) -> bool| self.tiles.iter().filter(|(_, tile)| has(tile)).count();
        vec![
            ("portal", self.portals.len()),
            ("spawner", placed(&self.spawners)),
            ("exit", placed(&self.exits)),
            ("queue", self.queues.len()),
            ("drop", self.drops.iter().map(|drop| drop.at.len()).sum()),
            ("wall", self.walls.len()),
            ("large thing", self.large.len()),
            ("conveyor cell", self.conveyors.iter().map(Vec::len).sum()),
            ("route cell", self.routes.iter().map(Vec::len).sum()),
            ("liquid row", self.liquid.into()),
            ("region", self.regions.len()),
            ("treasure", self.treasures.len()),
            ("painted cell", tiles(|tile| !matches!(tile.thing, Thing::Random | Thing::Hole))),
            ("underlay", tiles(|tile| tile.under.is_some())),
            ("carpet cell", tiles(|tile| tile.carpet)),
            ("cover", tiles(|tile| tile.over.is_some())),
            ("cell property value", self.cell_properties.values().map(|values| values.len()).sum()),
        ]
    }

    fn to_clipboard(&self) -> String {
        let mut clip = clipboard::blank_like(self);
        let all = Placement::whole((self.tiles.width(), self.tiles.height()));
        clip.copy_cells(&Puzzle::Match3(self.clone()), all);
        remove_invalid(&mut clip);
        clipboard::write(&clip)
    }

    fn parse_clipboard(&self, text: &str) -> Result<Puzzle, PasteError> {
        clipboard::read(self, text).map(Puzzle::Match3)
    }
}

fn common_flow(level: &Level) -> Option<Direction> {
    let mut flows = level.tiles.iter().filter(|&(cell, _)| level.has_cell(cell)).map(|(_, tile)| tile.flow);
    flows.next().filter(|&first| flows.all(|flow| flow == first))
}

fn placed<T: Clone>(values: &BTreeMap<Cell, T>, place: impl Fn(Cell) -> Option<Cell>) -> Vec<(Cell, T)> {
    values.iter().filter_map(|(&cell, value)| Some((place(cell)?, value.clone()))).collect()
}

/// Adds a drop, merging it with an equal one. A drop that moved as a whole keeps its index.
fn add_drop(drops: &mut Vec<SpawnerDrop>, index: usize, mut drop: SpawnerDrop) {
    let settings = |drop: &SpawnerDrop| (drop.thing, drop.chance, drop.every, drop.cap);
    let is_like = |other: &SpawnerDrop| settings(other) == settings(&drop);
    let keeps_index = drops.get(index).is_some_and(|other| other.at.is_empty() || is_like(other));
    match if keeps_index { Some(index) } else { drops.iter().position(is_like) } {
        _ if drop.at.is_empty() => {}
        Some(index) => {
            drop.at.append(&mut drops[index].at);
            drops[index] = drop;
        }
        None => drops.push(drop),
    }
}

/// Adds a region, merging it with one of the first `own` that has its colours: that of its own index, if it does.
fn add_region(regions: &mut Vec<Region>, own: usize, index: usize, mut region: Region) {
    let is_like = |&other: &usize| other < own && regions[other].colors == region.colors;
    match [index].into_iter().chain(0..own).find(is_like) {
        Some(index) => regions[index].cells.append(&mut region.cells),
        None => regions.push(region),
    }
}
