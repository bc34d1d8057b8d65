//! Turns a design into a level, by painting it onto the template.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cluefall_core::match3::{Element, Item, ItemColor, Level, Role, Slot, Thing, Tile, Wall};
use cluefall_core::{Area, Cell, Direction, Meta};

use super::design::{Design, Placement};
use super::items::{self, colors_for, with_layers};
use super::mechanic::Mechanic;
use super::motif::Form;
use super::settings::GeneratorSettings;
use super::traits::{Style, has_long_timer};
use super::{goals, supplies, tracks};

const SHORTEST_CONVEYOR: usize = 3;
const SHORTEST_ROUTE: usize = 5;

/// Paints designs onto the parts of a template that stay.
#[derive(Clone, Debug)]
pub(super) struct LevelPainter {
    /// The template's board, with only its settings, flow, liquid, spawners, exits, portals, conveyors, routes, walkers,
    /// kept cells, and the pieces that are not plain.
    pub(super) blank: Level,
    /// The board's even share of the limit, which the counts of its goals start from.
    moves: u32,
    /// The cells that no placement changes.
    pub(super) kept: BTreeSet<Cell>,
    /// The cells with a spawner, exit, portal, conveyor, route, queue or drop, which must not become holes.
    routing_cells: BTreeSet<Cell>,
    /// For each mechanic that paints an element: that element, and the colours to paint it in.
    elements: BTreeMap<Mechanic, (Arc<Element>, Vec<ItemColor>)>,
}

impl LevelPainter {
    pub(super) fn new(whole: &Level, settings: &GeneratorSettings) -> Self {
        let moves = whole.limit.amount().div_ceil(whole.board_count() as u32);
        let template = &whole.board(settings.board);
        let mut blank = template.clone();
        blank.meta = Meta::default();
        blank.meta.properties = template.meta.properties.clone();
        blank.stars.clear();
        blank.move_bonus = 0;

        let mut kept = settings.kept_cells.clone();
        let is_custom = |tile: &Tile| tile.items().any(|(_, item)| template.custom_of(item.into()).is_some());
        kept.extend(template.tiles.iter().filter(|(_, tile)| is_custom(tile)).map(|(cell, _)| cell));
        let is_kept = |area: Area| area.cells().any(|cell| settings.kept_cells.contains(&cell));
        blank.walls.retain(|wall| is_kept(Area::new(wall.cells().0, wall.cells().1)));
        blank.treasures.retain(|&area| is_kept(area));
        kept.extend(blank.treasures.iter().flat_map(|area| area.cells()));
        // A large thing stays whole, and may overlap one in another slot, which then stays too.
        let is_partly_kept =
            |area: Area, kept: &BTreeSet<Cell>| area.cells().any(|cell| kept.contains(&cell));
        for large in template.large.iter().cycle().take(template.large.len().pow(2)) {
            if is_partly_kept(large.area, &kept) {
                kept.extend(large.area.cells());
            }
        }
        blank.large.retain(|large| is_partly_kept(large.area, &kept));

        for cell in template.tiles.cells().filter(|cell| !kept.contains(cell)) {
            let Tile { thing, flow, .. } = template.tiles[cell];
            let stays = match thing {
                Thing::Item(item) => !Mechanic::Element(item.element).is_drawn_anew(template),
                _ => thing == Thing::Hole && !settings.may_change_outline,
            };
            blank.tiles[cell] = Tile::from(if stays { thing } else { Thing::Random });
            blank.tiles[cell].flow = flow;
        }

        let ends = blank.spawners.iter().chain(&blank.exits).flatten();
        let portals = blank.portals.iter().flat_map(|(from, to)| [from, to]);
        let feeds = blank.queues.keys().chain(blank.drops.iter().flat_map(|drop| &drop.at));
        let tracks = blank.conveyors.iter().chain(&blank.routes).flatten();
        let routing_cells = ends.chain(portals).chain(feeds).chain(tracks).copied().collect();
        let elements = settings.mechanics.keys().filter_map(|&mechanic| {
            let element = mechanic.layered(template)?;
            Some((mechanic, (Arc::clone(element), colors_for(template, element))))
        });
        Self { blank, moves, kept, routing_cells, elements: elements.collect() }
    }

    pub(super) fn size(&self) -> (i32, i32) {
        (self.blank.tiles.width().into(), self.blank.tiles.height().into())
    }

    pub(super) fn paint(&self, design: &Design, settings: &GeneratorSettings) -> Level {
        let mut level = self.blank.clone();
        let mut placements = design.placements.clone();
        placements.sort_by_key(|placement| placement.mechanic.map(|mechanic| self.painting_order(mechanic)));
        for (element, _) in
            placements.iter().filter_map(|placement| self.item_of(placement, placement.layers))
        {
            supplies::add_liquid(&mut level, element);
        }
        for placement in &placements {
            match placement.mechanic.map(|mechanic| mechanic.style(&self.blank)) {
                None => self.cut_holes(&mut level, placement, settings),
                Some(Style::Track) => self.place_conveyors(&mut level, placement, settings),
                Some(Style::Route) => self.place_walkers(&mut level, placement, settings),
                Some(Style::Rectangles) => self.place_rectangles(&mut level, placement, settings),
                Some(Style::Top) => self.place_at_top(&mut level, placement, settings),
                Some(Style::Spots) => self.place_spots(&mut level, placement, settings),
                Some(Style::Shapes | Style::SmallShapes) => {
                    self.place_shapes(&mut level, placement, settings)
                }
                Some(Style::Walls) => self.place_walls(&mut level, placement, settings),
            }
        }
        for placement in &placements {
            let Some((element, item)) = self.item_of(placement, placement.layers) else { continue };
            let percent = placement.help_percent;
            supplies::add_openers(&mut level, element, percent, &self.kept);
            if element.role.is_piece() || (element.role == Role::Deliverable && placement.has_core) {
                supplies::keep_coming(&mut level, element, item, percent);
            }
        }
        level.goals = goals::for_content(&level, settings, self.moves, design.goal_percent);
        level
    }

    /// A sort key. Tracks come first, then what stands in the cells, then what goes over or under that, then walls.
    fn painting_order(&self, mechanic: Mechanic) -> (u8, Style, Mechanic) {
        let stage = match (mechanic, mechanic.element(&self.blank)) {
            (Mechanic::Conveyor, _) => 0,
            (_, Some(element)) if element.slot == Slot::Middle => 1,
            (Mechanic::Element(_) | Mechanic::Carpet, _) => 2,
            (Mechanic::Treasure | Mechanic::Wall, _) => 3,
        };
        (stage, mechanic.style(&self.blank), mechanic)
    }

    /// The thing that a placement paints with this many layers, and its element.
    fn item_of(&self, placement: &Placement, layers: u8) -> Option<(&Element, Item)> {
        let (element, colors) = self.elements.get(&placement.mechanic?)?;
        let color = colors[usize::from(placement.color_index) % colors.len()];
        let moves = (u32::from(element.every) * u32::from(placement.help_percent)).div_ceil(100);
        let timer = Some(moves.try_into().unwrap_or(u8::MAX))
            .filter(|&moves| has_long_timer(element) && moves != element.every);
        Some((element, with_layers(Item { color, timer, ..Item::new(element.name) }, element, layers)))
    }

    fn paint_cells(&self, level: &mut Level, placement: &Placement, cells: impl Iterator<Item = Cell>) {
        let Some((element, item)) = self.item_of(placement, placement.layers) else { return };
        for cell in cells.filter(|cell| !self.kept.contains(cell)) {
            items::paint(level, cell, element, item);
        }
    }

    /// Returns the cells that a placement and its mirror images cover, except for kept cells.
    fn cells_of(&self, placement: &Placement, settings: &GeneratorSettings) -> BTreeSet<Cell> {
        let own = self.blank.tiles.cells().filter(|&cell| placement.motif.contains(cell, self.size()));
        let all = own.flat_map(|cell| settings.symmetry.images(&self.blank, cell));
        all.filter(|cell| !self.kept.contains(cell)).collect()
    }

    fn cut_holes(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        for cell in self.cells_of(placement, settings) {
            if !settings.symmetry.images(level, cell).any(|image| self.routing_cells.contains(&image)) {
                level.tiles[cell].thing = Thing::Hole;
            }
        }
    }

    /// Fills the shape with carpet, or with things of one cell.
    fn place_shapes(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        let cells = self.cells_of(placement, settings);
        let max_layers = placement.mechanic.map_or(1, |mechanic| settings.mechanics[&mechanic].layers);
        for &cell in &cells {
            let is_core = placement.has_core
                && cell.neighbors().all(|next| cells.contains(&next) || !level.has_cell(next));
            match self.item_of(placement, max_layers.min(placement.layers.saturating_add(is_core.into()))) {
                Some((element, item)) => items::paint(level, cell, element, item),
                None => level.tiles[cell].carpet = level.has_cell(cell),
            }
        }
    }

    /// Places things on every other column and row of the shape, so that there is room to match beside each. One that
    /// cannot fall goes on no spawner.
    fn place_spots(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        let motif = placement.motif;
        let (width, height) = self.size();
        let is_spot = |cell: &Cell| {
            let x = i32::from(cell.x);
            let from_side = x.min(width - 1 - x);
            let column = if motif.form == Form::Block { x } else { from_side };
            // Two in the middle columns of an even board would touch.
            let touches_image = 2 * from_side + 2 == width;
            motif.contains(*cell, self.size())
                && !touches_image
                && (column - motif.across) % 2 == 0
                && (height - 1 - i32::from(cell.y) - motif.up) % 2 == 0
        };
        let falls = self.item_of(placement, placement.layers).is_some_and(|(element, _)| element.falls);
        let blocked_spawners = if falls { BTreeSet::new() } else { level.paths().spawners };
        let spots =
            self.blank.tiles.cells().filter(is_spot).map(|cell| settings.symmetry.images(&self.blank, cell));
        let allowed = spots.filter(|images| images.clone().all(|cell| !blocked_spawners.contains(&cell)));
        self.paint_cells(level, placement, allowed.flatten());
    }

    /// Places deliverables at the top of their columns, or a little below it.
    fn place_at_top(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        let x = placement.motif.across as u8;
        let column = (0..level.tiles.height()).map(|y| Cell::new(x, y));
        let Some(top) = column.filter(|&cell| level.has_cell(cell)).nth((placement.motif.up / 2) as usize)
        else {
            return;
        };
        self.paint_cells(level, placement, settings.symmetry.images(&self.blank, top));
    }

    /// The rectangle that a placement covers, made at least two cells wide and tall where the board allows.
    fn rectangle_of(&self, placement: &Placement) -> Option<Area> {
        let mut motif = placement.motif;
        motif.wide = motif.wide.max(if motif.form == Form::Block || self.size().0 % 2 == 1 { 2 } else { 1 });
        motif.tall = motif.tall.max(2);
        let cells = || self.blank.tiles.cells().filter(|&cell| motif.contains(cell, self.size()));
        Some(Area::new(cells().next()?, cells().last()?))
    }

    /// Places a large thing or a treasure and its mirror images, if all of them have room.
    fn place_rectangles(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        let Some(own) = self.rectangle_of(placement) else { return };
        let Some((element, item)) = self.item_of(placement, placement.layers) else { return };
        let images = |cell| settings.symmetry.images(&self.blank, cell);
        let corners = images(own.first()).zip(images(own.last()));
        let mut areas: Vec<_> = corners.map(|(first, last)| Area::new(first, last)).collect();
        areas.sort_by_key(|area| (area.first(), area.last()));
        areas.dedup();

        let is_free = |cell: Cell| match element.large {
            true => {
                let is_carried = element.slot != Slot::Under && Mechanic::Conveyor.is_at(level, cell);
                items::can_take(level, cell, element)
                    && level.large_at(cell, element.name).is_none()
                    && !is_carried
            }
            false => level.has_cell(cell) && !Mechanic::Treasure.is_at(level, cell),
        };
        let mut covered = self.kept.clone();
        if !areas.iter().flat_map(|area| area.cells()).all(|cell| is_free(cell) && covered.insert(cell)) {
            return;
        }
        for area in areas {
            if element.large {
                level.put_large(area, item);
                continue;
            }
            for cell in area.cells() {
                let layers = |item| element.complete(item).layer_count();
                if level.tiles[cell].under.is_none_or(|under| layers(under) < layers(item)) {
                    items::paint(level, cell, element, item);
                }
            }
            level.treasures.push(area);
        }
    }

    /// Places a conveyor along a row, or round the rim of a rectangle, and then those mirror images that have room.
    fn place_conveyors(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        let Some(area) = self.rectangle_of(placement) else { return };
        let mut track = match placement.motif.form == Form::Band || area.width().min(area.height()) < 2 {
            true => tracks::row(area, area.last().y).filter(|&cell| level.has_cell(cell)).collect(),
            false => tracks::ring(area),
        };
        if placement.motif.is_inverted {
            track.reverse();
        }
        if track.len() >= SHORTEST_CONVEYOR {
            level.conveyors.extend(tracks::images_with_room(level, &track, settings.symmetry, &self.kept));
        }
    }

    /// Places a walker at the start of each route that has none. If all have one, it first adds a route that winds
    /// through a rectangle, and those mirror images that have room.
    fn place_walkers(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        let Some((element, _)) = self.item_of(placement, placement.layers) else { return };
        let starts_without_walker = |level: &Level| -> Vec<Cell> {
            let has_walker =
                |&cell: &Cell| level.element_of(level.tiles[cell].thing).is_some_and(|it| it.walks);
            let unused = level.routes.iter().filter(|route| !route.iter().any(has_walker));
            unused.filter_map(|route| route.first().copied()).collect()
        };
        let mut track = self.rectangle_of(placement).map_or_else(Vec::new, tracks::winding);
        if placement.motif.is_inverted {
            track.reverse();
        }
        if track.len() >= SHORTEST_ROUTE && starts_without_walker(level).is_empty() {
            let mut routes = tracks::images_with_room(level, &track, settings.symmetry, &self.kept);
            routes.retain(|route| items::can_take(level, route[0], element));
            level.routes.extend(routes);
        }
        let starts = starts_without_walker(level);
        self.paint_cells(level, placement, starts.into_iter());
    }

    /// Places walls along the sides of the shape, and under it if it has a core.
    fn place_walls(&self, level: &mut Level, placement: &Placement, settings: &GeneratorSettings) {
        let cells = self.cells_of(placement, settings);
        let directions = [Direction::Left, Direction::Right, Direction::Down];
        let pairs = cells.iter().flat_map(|&cell| {
            directions[..2 + usize::from(placement.has_core)]
                .iter()
                .filter_map(move |&direction| Some((cell, cell.step(direction)?)))
        });
        for (cell, next) in pairs.filter(|(_, next)| !cells.contains(next) && !self.kept.contains(next)) {
            let is_open =
                |cell| level.has_cell(cell) && !level.large.iter().any(|large| large.area.contains(cell));
            if is_open(cell) && is_open(next) {
                level.walls.extend(Wall::between(cell, next));
            }
        }
    }
}
