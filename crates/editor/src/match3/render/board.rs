//! Paints a board, layer by layer.

use cluefall_art::match3::{Sprite, backdrop, color_rgb, conveyor_steps, route_steps};
use cluefall_core::match3::{Color, Large, Level, Position, Role, Slot, Thing, Tile, Wall};
use cluefall_core::{Area, Cell, Direction, Grid};
use cluefall_files::game::GameConfig;
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, Ui, Vec2};

use super::liquid::Surface;
use super::marks::RIM;
use super::sprites::picture;
use super::{cell_names, regions};
use crate::canvas::{Canvas, GridView};
use crate::style::textures::{DrawingTexture, Textures};
use crate::style::theme::{art_theme, colors};

pub(crate) fn color32(color: Color) -> Color32 {
    let [r, g, b] = color_rgb(color);
    Color32::from_rgb(r, g, b)
}

pub(crate) fn unit_vector(direction: Direction) -> Vec2 {
    let (dx, dy) = direction.offset();
    Vec2::new(dx as f32, dy as f32)
}

pub(crate) fn canvas_ui(ui: &mut Ui, canvas: &mut Canvas, level: &Level, tiles: &Grid<Tile>) -> GridView {
    canvas_in_game_ui(ui, canvas, level, tiles, &GameConfig::default())
}

/// Like [`canvas_ui`], but a screen reader is given the Game file's names for things.
pub(crate) fn canvas_in_game_ui(
    ui: &mut Ui,
    canvas: &mut Canvas,
    level: &Level,
    tiles: &Grid<Tile>,
    game: &GameConfig,
) -> GridView {
    let is_painted = std::ptr::eq(tiles, &level.tiles);
    let describe = |cell| cell_names::describe(level, game, cell, tiles[cell], level.liquid, is_painted);
    canvas.ui(ui, (tiles.width(), tiles.height()), describe)
}

/// Like [`canvas_in_game_ui`], for a position in a game. `level` is the position's board alone.
pub(crate) fn canvas_of_position_ui(
    ui: &mut Ui,
    canvas: &mut Canvas,
    level: &Level,
    Position { tiles, liquid, .. }: &Position,
    game: &GameConfig,
) -> GridView {
    let describe = |cell| cell_names::describe(level, game, cell, tiles[cell], *liquid, false);
    canvas.ui(ui, (tiles.width(), tiles.height()), describe)
}

/// Paints a level's sprites onto a grid view.
pub(crate) struct BoardPainter<'a> {
    pub view: &'a GridView,
    pub level: &'a Level,
    /// The rows under liquid, which at first are the level's. It has a fraction while the liquid rises.
    pub liquid: f32,
    ui: &'a Ui,
    textures: &'a mut Textures,
}

impl<'a> BoardPainter<'a> {
    pub(crate) fn new(ui: &'a Ui, view: &'a GridView, level: &'a Level, textures: &'a mut Textures) -> Self {
        Self { view, level, liquid: level.liquid.into(), ui, textures }
    }

    fn liquid_rows(&self) -> u8 {
        self.liquid.round() as u8
    }

    pub(crate) fn is_submerged(&self, cell: Cell) -> bool {
        self.level.is_submerged(cell, self.liquid_rows())
    }

    /// The way that things fall from a cell.
    pub(crate) fn flow(&self, cell: Cell) -> Direction {
        if self.level.tiles.contains(cell) {
            self.level.flow_at(cell, self.liquid_rows())
        } else {
            Direction::Down
        }
    }

    /// A sprite at twice the size of a cell.
    pub(crate) fn large_picture(&mut self, sprite: Sprite) -> DrawingTexture {
        picture(self.ui.ctx(), self.textures, sprite, 2.0 * self.view.cell)
    }

    pub(crate) fn picture(&mut self, sprite: Sprite) -> DrawingTexture {
        picture(self.ui.ctx(), self.textures, sprite, self.view.cell)
    }

    pub(crate) fn sprite(&mut self, sprite: Sprite, center: Pos2, scale: f32, opacity: f32) {
        self.picture(sprite).paint(&self.view.painter, center, scale, opacity);
    }

    pub(crate) fn put(&mut self, sprite: Sprite, cell: Cell) {
        self.sprite(sprite, self.view.center(cell), 1.0, 1.0);
    }

    /// Paints the level for Paint mode, with the marks that only a designer needs.
    pub(crate) fn paint_level(&mut self) {
        let level = self.level;
        self.paint_floor(&level.tiles, &level.large, &level.treasures);
        for (cell, tile) in level.tiles.iter() {
            if tile.thing == Thing::Hole {
                let rect = self.view.cell_rect(cell);
                self.view.painter.circle_filled(rect.center(), rect.width() * 0.04, colors(self.ui).hover);
            }
            self.thing(tile.thing, self.view.center(cell), 1.0);
        }
        self.paint_top_layer(&level.tiles, &level.large);
        regions::paint_numbers(self.view, level);
        self.paint_supply();
    }

    /// Paints what lies under the things: the backdrop, carpet, conveyors, routes, liquid, regions, treasures and underlays.
    pub(crate) fn paint_floor(&mut self, tiles: &Grid<Tile>, large: &[Large], treasures: &[Area]) {
        let theme = art_theme(self.ui);
        let key = (theme, tiles.map(|tile| tile.thing == Thing::Hole));
        let span = tiles.width().max(tiles.height()).into();
        let floor =
            self.textures.picture(self.ui.ctx(), key, self.view.cell, span, || backdrop(tiles, theme));
        floor.paint(&self.view.painter, self.view.rect.center(), 1.0, 1.0);
        for (cell, _) in tiles.iter().filter(|(_, tile)| tile.carpet) {
            self.put(Sprite::Carpet, cell);
        }
        for (cell, enters, leaves) in self.level.conveyors.iter().flat_map(|track| conveyor_steps(track)) {
            self.put(Sprite::Conveyor(enters, leaves), cell);
        }
        for (cell, before, after) in self.level.routes.iter().flat_map(|route| route_steps(route)) {
            self.put(Sprite::Route(before, after), cell);
        }
        let surface = Surface::new(self.view, self.level, self.liquid);
        let under_surface = self.view.painter.with_clip_rect(surface.below());
        for cell in surface.wet_cells() {
            self.picture(Sprite::Liquid).paint(&under_surface, self.view.center(cell), 1.0, 1.0);
        }
        regions::paint_floor(self.view, self.level);
        for &area in treasures {
            self.treasure(area, 1.0, 1.0);
        }
        self.paint_layer(Slot::Under, tiles, large);
        for &area in treasures {
            let rim = Sprite::TreasureRim { width: area.width() as u8, height: area.height() as u8 };
            self.sprite(rim, self.view.area_rect(area).center(), 1.0, 1.0);
        }
    }

    /// Paints a thing of any slot, unless it is only a cell of a large one.
    pub(crate) fn thing(&mut self, thing: Thing, center: Pos2, scale: f32) {
        let is_large =
            matches!(thing, Thing::Item(_)) && self.level.element_of(thing).is_some_and(|it| it.large);
        if !is_large && thing.item().is_some() {
            self.sprite(Sprite::thing(self.level, thing), center, scale, 1.0);
        }
    }

    /// Paints the covers or the underlays.
    fn paint_layer(&mut self, slot: Slot, tiles: &Grid<Tile>, large: &[Large]) {
        for (cell, item) in tiles.iter().filter_map(|(cell, tile)| Some((cell, tile.item(slot)?))) {
            self.thing(item.into(), self.view.center(cell), 1.0);
        }
        self.paint_large(slot, large);
    }

    fn paint_large(&mut self, slot: Slot, large: &[Large]) {
        let level = self.level;
        for large in
            large.iter().filter(|it| level.element(it.item.element).is_some_and(|it| it.slot == slot))
        {
            self.sprite(Sprite::large(level, large), self.view.area_rect(large.area).center(), 1.0, 1.0);
        }
    }

    /// Paints a small picture of each of these cells in its corner.
    pub(crate) fn paint_insets(&mut self, cells: &[Cell]) {
        const SCALE: f32 = 0.42;
        for (cell, &tile) in cells.iter().filter_map(|&cell| Some((cell, self.level.tiles.get(cell)?))) {
            let rect = Rect::from_min_size(
                self.view.cell_rect(cell).min,
                Vec2::splat(self.view.cell * (SCALE + 0.04)),
            );
            self.view.painter.rect(
                rect,
                4,
                RIM,
                Stroke::new(1.0, colors(self.ui).accent),
                egui::StrokeKind::Inside,
            );
            let level = self.level;
            let mut steps = level.conveyors.iter().flat_map(|track| conveyor_steps(track));
            let belt = steps.find(|step| step.0 == cell);
            let route = level.routes.iter().flat_map(|route| route_steps(route)).find(|step| step.0 == cell);
            if let Some(index) = level.regions.iter().position(|region| region.cells.contains(&cell)) {
                self.view.painter.rect_filled(rect.shrink(1.0), 4, regions::tint(index).gamma_multiply(0.5));
            }
            let stack = [
                tile.carpet.then_some(Sprite::Carpet),
                belt.map(|(_, enters, leaves)| Sprite::Conveyor(enters, leaves)),
                route.map(|(_, before, after)| Sprite::Route(before, after)),
                self.is_submerged(cell).then_some(Sprite::Liquid),
                tile.under.map(|item| Sprite::thing(level, item)),
                Some(Sprite::thing(level, tile.thing)),
                tile.over.map(|item| Sprite::thing(level, item)),
                belt.map(|(.., leaves)| Sprite::ConveyorArrow(leaves)),
                route.map(|(.., after)| after.map_or(Sprite::Home, Sprite::RouteArrow)),
            ];
            stack.into_iter().flatten().for_each(|sprite| self.sprite(sprite, rect.center(), SCALE, 1.0));
        }
    }

    pub(crate) fn treasure(&mut self, area: Area, scale: f32, opacity: f32) {
        let sprite = Sprite::Treasure { width: area.width() as u8, height: area.height() as u8 };
        self.sprite(sprite, self.view.area_rect(area).center(), scale, opacity);
    }

    pub(crate) fn wall(&mut self, wall: Wall, opacity: f32) {
        let (a, b) = wall.cells();
        let center = self.view.center(a).lerp(self.view.center(b), 0.5);
        self.sprite(Sprite::Wall { upright: a.y == b.y }, center, 1.0, opacity);
    }

    /// Paints what lies over the things that fit a cell: large things, covers, arrows, homes, walls, portals and exits.
    pub(crate) fn paint_top_layer(&mut self, tiles: &Grid<Tile>, large: &[Large]) {
        let level = self.level;
        self.paint_large(Slot::Middle, large);
        self.paint_layer(Slot::Over, tiles, large);
        for (cell, _, leaves) in level.conveyors.iter().flat_map(|track| conveyor_steps(track)) {
            self.put(Sprite::ConveyorArrow(leaves), cell);
        }
        for (cell, _, after) in level.routes.iter().flat_map(|route| route_steps(route)) {
            self.put(after.map_or(Sprite::Home, Sprite::RouteArrow), cell);
        }
        for center in Surface::new(self.view, self.level, self.liquid).wave_centers() {
            self.sprite(Sprite::LiquidSurface, center, 1.0, 1.0);
        }
        level.walls.iter().for_each(|&wall| self.wall(wall, 1.0));
        for (pair, (&from, &to)) in (1..=u8::MAX).zip(&level.portals) {
            self.put(Sprite::PortalIn(pair, self.flow(from)), from);
            self.put(Sprite::PortalOut(pair, self.flow(to)), to);
        }
        // Exits matter only to deliverables that fall.
        if level.exits.is_some()
            || level.elements_in_play().iter().any(|it| it.role == Role::Deliverable && !it.walks)
        {
            let exits = level.paths_with_liquid(self.liquid_rows()).exits;
            exits.into_iter().for_each(|cell| self.mark(Sprite::Exit, cell));
        }
    }

    /// Paints a mark at a cell's edge, rotated to the cell's flow.
    pub(crate) fn mark(&mut self, sprite: Sprite, cell: Cell) {
        let down = unit_vector(self.flow(cell));
        self.picture(sprite).paint_facing(&self.view.painter, self.view.center(cell), down);
    }

    /// Paints flow, spawners, and the first things of each queue or drop.
    fn paint_supply(&mut self) {
        let level = self.level;
        let view = self.view;
        let spawners = self.level.paths().spawners;
        for (cell, tile) in level.tiles.iter().filter(|(_, tile)| tile.thing != Thing::Hole) {
            if tile.flow != Direction::Down && !self.is_submerged(cell) {
                self.put(Sprite::Flow(tile.flow), cell);
            }
        }
        level.spawners.iter().flatten().for_each(|&cell| self.mark(Sprite::Spawner, cell));
        for cell in level.tiles.cells() {
            let way = unit_vector(self.flow(cell)) * view.cell;
            let tip = view.center(cell) - way * 0.6;
            let things = supply_at(level, cell);
            let spawns = spawners.contains(&cell);
            let slots = things.len().min(3);
            for (index, &thing) in things.iter().take(slots).enumerate() {
                let across = index as f32 - (slots - 1) as f32 / 2.0;
                let at = tip - way * 0.05 + way.rot90() * across * 0.32;
                if index == 2 && things.len() > 3 {
                    let text = format!("+{}", things.len() - 2);
                    let font = FontId::proportional((view.cell * 0.24).round().max(6.0));
                    view.painter.text(at, Align2::CENTER_CENTER, text, font, colors(self.ui).text);
                } else {
                    self.sprite(Sprite::thing(level, thing), at, 0.36, if spawns { 1.0 } else { 0.4 });
                }
            }
            if spawns
                && things.is_empty()
                && level.spawners.as_ref().is_none_or(|listed| !listed.contains(&cell))
            {
                let wing = |side: f32| tip - way * 0.08 + way.rot90() * side;
                view.painter.line(vec![wing(-0.1), tip, wing(0.1)], Stroke::new(1.5, colors(self.ui).weak));
            }
        }
    }
}

/// Returns the things in a cell's queue, followed by its drops.
pub(crate) fn supply_at(level: &Level, cell: Cell) -> Vec<Thing> {
    let drops = level.drops.iter().filter(|drop| drop.at.contains(&cell)).map(|drop| drop.thing);
    level.queues.get(&cell).into_iter().flatten().copied().chain(drops).collect()
}
