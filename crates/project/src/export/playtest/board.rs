//! What the page draws of a board besides its pieces: marks, regions and goals.

use cluefall_art::match3::{Sprite, conveyor_steps, region_rgb, route_steps};
use cluefall_core::match3::{Custom, Effect, Goal, Level, Role};
use cluefall_core::{Cell, Direction};
use cluefall_files::game::GameConfig;
use serde::Serialize;

use super::sprites::{SpriteId, SpriteTable};
use super::tips::capitalized;

#[derive(Serialize)]
pub(super) struct BoardData {
    goals: Vec<GoalData>,
    regions: Vec<RegionData>,
    /// The marks under the pieces.
    floor: Vec<Mark>,
    /// The marks over the pieces. If the liquid can move, there is a list for each height of it, from 0.
    marks: Vec<Vec<Mark>>,
}

#[derive(Serialize)]
struct GoalData {
    sprite: SpriteId,
    text: String,
}

#[derive(Serialize)]
struct RegionData {
    color: String,
    cells: Vec<(u8, u8)>,
}

/// A picture, the column and row where it stands, its scale, and its quarter turns clockwise.
#[derive(Serialize)]
struct Mark(SpriteId, f32, f32, f32, u8);

impl BoardData {
    /// `board` is a level with one board.
    pub(super) fn of(board: &Level, game: &GameConfig, sprites: &mut SpriteTable) -> Self {
        let goal = |&goal: &Goal| GoalData {
            sprite: sprites.add(goal_sprite(board, game, goal)),
            text: goal_text(board, game, goal),
        };
        let goals = board.goals.iter().map(goal).collect();
        let regions = board.regions.iter().enumerate().map(|(index, region)| RegionData {
            color: css_color(region_rgb(index)),
            cells: region.cells.iter().filter(|&&it| board.has_cell(it)).map(|it| (it.x, it.y)).collect(),
        });
        let belts = board.conveyors.iter().flat_map(|track| conveyor_steps(track));
        let routes = board.routes.iter().flat_map(|route| route_steps(route));
        let floor = (belts.map(|(cell, enters, leaves)| (Sprite::Conveyor(enters, leaves), cell)))
            .chain(routes.map(|(cell, before, after)| (Sprite::Route(before, after), cell)))
            .map(|(sprite, cell)| Mark::on(sprites.add(sprite), cell))
            .collect();
        let effects = board.rules.boosters.iter().flat_map(|it| &it.effects);
        let mut effects = effects.chain(board.rules.combinations.iter().flat_map(|it| &it.effects));
        let liquid_moves = effects.any(|it| matches!(it, Effect::RaiseLiquid { .. }))
            || board.elements_in_play_with_boosters().iter().any(|element| element.raises_liquid());
        let heights = if liquid_moves { 0..=board.tiles.height() } else { board.liquid..=board.liquid };
        let marks = heights.map(|liquid| marks(board, liquid, sprites)).collect();
        Self { goals, regions: regions.collect(), floor, marks }
    }
}

impl Mark {
    fn on(sprite: SpriteId, cell: Cell) -> Self {
        Self(sprite, cell.x.into(), cell.y.into(), 1.0, 0)
    }

    /// A mark on the edge of a cell.
    fn beside(sprite: SpriteId, cell: Cell, side: Direction, scale: f32) -> Self {
        let (dx, dy) = side.offset();
        Self(sprite, f32::from(cell.x) + dx as f32 / 2.0, f32::from(cell.y) + dy as f32 / 2.0, scale, 0)
    }

    /// A mark that was drawn for a downward flow.
    fn facing(sprite: SpriteId, cell: Cell, flow: Direction) -> Self {
        let turns = match flow {
            Direction::Down => 0,
            Direction::Left => 1,
            Direction::Up => 2,
            Direction::Right => 3,
        };
        Self(sprite, cell.x.into(), cell.y.into(), 1.0, turns)
    }
}

fn marks(board: &Level, liquid: u8, sprites: &mut SpriteTable) -> Vec<Mark> {
    let flow = |cell| board.flow_at(cell, liquid);
    let mut marks = Vec::new();
    for cell in board.cells().filter(|&it| flow(it) != Direction::Down && !board.is_submerged(it, liquid)) {
        marks.push(Mark::beside(sprites.add(Sprite::Flow(flow(cell))), cell, flow(cell), 0.55));
    }
    for (cell, _, leaves) in board.conveyors.iter().flat_map(|track| conveyor_steps(track)) {
        marks.push(Mark::on(sprites.add(Sprite::ConveyorArrow(leaves)), cell));
    }
    for (cell, _, after) in board.routes.iter().flat_map(|route| route_steps(route)) {
        marks.push(Mark::on(sprites.add(after.map_or(Sprite::Home, Sprite::RouteArrow)), cell));
    }
    for (a, b) in board.walls.iter().map(|wall| wall.cells()) {
        let upright = a.y == b.y;
        let side = if upright { Direction::Right } else { Direction::Down };
        marks.push(Mark::beside(sprites.add(Sprite::Wall { upright }), a, side, 1.0));
    }
    for (pair, (&from, &to)) in (1..=u8::MAX).zip(&board.portals) {
        marks.push(Mark::on(sprites.add(Sprite::PortalIn(pair, flow(from))), from));
        marks.push(Mark::on(sprites.add(Sprite::PortalOut(pair, flow(to))), to));
    }
    // Default spawners are where anyone expects them, and default exits matter only to deliverables that fall.
    for &cell in board.spawners.iter().flatten() {
        marks.push(Mark::facing(sprites.add(Sprite::Spawner), cell, flow(cell)));
    }
    let delivers = board.elements_in_play().iter().any(|it| it.role == Role::Deliverable && !it.walks);
    if delivers || board.exits.is_some() {
        for cell in board.paths_with_liquid(liquid).exits {
            marks.push(Mark::facing(sprites.add(Sprite::Exit), cell, flow(cell)));
        }
    }
    marks
}

/// A goal's icon, which is that of the studio's own thing if one stands for its target.
fn goal_sprite(board: &Level, game: &GameConfig, goal: Goal) -> Sprite {
    let custom = game.custom_thing_for_goal(goal).and_then(|it| Custom::name_for(&it.thing.token));
    let custom = custom.filter(|&name| board.element(name).is_some());
    custom.map_or_else(|| Sprite::goal(board, goal), |name| Sprite::named(board, name))
}

/// A goal in words, with the studio's name for its target. That name has no plural.
fn goal_text(board: &Level, game: &GameConfig, goal: Goal) -> String {
    let usual = capitalized(&board.describe_goal(goal));
    let Some(name) = game.goal_target_name(goal) else { return usual };
    let verb = usual.split(' ').next().unwrap_or_default();
    match goal.count() {
        Some(count) => format!("{verb} {count} × {name}"),
        None => format!("{verb} every {name}"),
    }
}

pub(super) fn css_color([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
