//! Logs our own engine's games, as another game would.

use cluefall_core::Random;
use cluefall_core::match3::{
    Event, Frame, Game, Item, Level, LogEntry, LogPlace, LogStatement, LoggedBoard, Move, Phase, Position,
    Rules, Thing, Tile,
};
use cluefall_core::{Cell, Direction, Grid};
use cluefall_sim::match3::Audit;

/// Which of the optional statements a log has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detail {
    pub clear: bool,
    pub queued: bool,
    pub layers: bool,
    /// Whether tokens have their timers, large things their layers, and boards their liquid.
    pub state: bool,
    /// Whether there is a board before the conveyors move, and before each timer acts.
    pub stages: bool,
}

impl Detail {
    pub(crate) const FULL: Self = Self { clear: true, queued: true, layers: true, state: true, stages: true };
    pub(crate) const BARE: Self =
        Self { clear: false, queued: false, layers: false, state: false, stages: false };
}

/// Turns the engine's frames into log statements.
pub(crate) struct GameLogger {
    pub statements: Vec<LogStatement>,
    /// Whether some of the moves are boosters.
    pub uses_boosters: bool,
    detail: Detail,
    /// The latest position, if it is not written yet.
    unwritten: Option<Position>,
}

impl GameLogger {
    pub(crate) fn new(level: &Level, detail: Detail) -> Self {
        Self {
            statements: vec![LogStatement::Level(Box::new(level.clone()))],
            uses_boosters: false,
            detail,
            unwritten: None,
        }
    }

    /// Logs a game of random moves, now and then an illegal one, and gives it back as it then stands.
    pub(crate) fn play(&mut self, level: &Level, seed: u64, moves: usize) -> Game {
        let (mut game, frames) = Game::new_recorded(level, seed).unwrap();
        self.unwritten = Some(frames[0].position.clone());
        self.follow(&frames);
        let mut random = Random::new(seed);
        for _ in 0..moves {
            let Some(mut chosen) = game.view().random_move(&mut random) else { break };
            if self.uses_boosters && random.below(3) == 0 {
                let boosters = &level.rules.boosters;
                let mut uses = game.booster_moves(boosters[random.below(boosters.len())].name);
                random.shuffle(&mut uses);
                chosen = uses.pop().unwrap_or(chosen);
            } else if random.below(8) == 0 {
                let level = game.board();
                let cells: Vec<Cell> = level.tiles.cells().collect();
                let cell = cells[random.below(cells.len())];
                let other = cell.step(Direction::ALL[random.below(4)]).filter(|&at| level.tiles.contains(at));
                chosen = other.map_or(Move::Tap(cell), |other| Move::Swap(cell, other));
            }
            self.statements.push(LogStatement::Move(chosen.clone()));
            let frames = game.play_recorded(chosen).1;
            self.follow(&frames);
        }
        game
    }

    fn follow(&mut self, frames: &[Frame]) {
        for (index, frame) in frames.iter().enumerate() {
            let is_timer =
                frame.phase == Phase::Effect && index > 0 && frames[index - 1].phase != Phase::Clear;
            let is_stage = self.detail.stages && (is_timer || frame.phase == Phase::Conveyor);
            if is_stage || matches!(frame.phase, Phase::Clear | Phase::Hazard | Phase::Shuffle | Phase::Board)
            {
                self.write_board();
            }
            match frame.phase {
                // A free swap that leaves no move is followed by a shuffle, with no wave between.
                Phase::Swap if frames[index + 1].phase == Phase::Shuffle => {}
                Phase::Swap | Phase::SwapBack | Phase::Match | Phase::Blast => continue,
                Phase::Clear if self.detail.clear => {
                    self.statements
                        .push(LogStatement::Clear(removed(frame).into_iter().map(LogPlace::Board).collect()));
                }
                Phase::Shuffle => self.statements.push(LogStatement::Shuffle),
                _ => {}
            }
            self.unwritten = Some(frame.position.clone());
        }
        self.write_board();
    }

    fn write_board(&mut self) {
        let Some(mut position) = self.unwritten.take() else { return };
        for cell in position.tiles.cells() {
            for (slot, item) in position.tiles[cell].items() {
                let large = position
                    .large
                    .iter()
                    .find(|it| it.item.element == item.element && it.area.contains(cell));
                let whole = large.map_or(item, |large| large.item);
                let logged = if self.detail.state { whole } else { Item { timer: None, ..item } };
                position.tiles[cell].set_item(slot, Some(logged));
            }
        }
        let mut board = LoggedBoard::new(position.tiles.map(|tile| tile.thing.into()));
        board.index = (position.board > 0).then_some(position.board);
        board.liquid = self.detail.state.then_some(position.liquid);
        if self.detail.layers {
            board.tiles = position.tiles.clone();
            board.has_underlays = true;
            board.has_covers = true;
        }
        if self.detail.queued {
            let above = |x: u8, depth: usize| {
                let queue = position.queued.iter().find(|(cell, _)| *cell == Cell::new(x, 0));
                queue.map_or(Thing::Empty, |(_, things)| things[depth])
            };
            let row = |depth| (0..board.tiles.width()).map(|x| above(x, depth)).collect();
            board.queued = (0..3).rev().map(row).collect();
        }
        self.statements.push(LogStatement::Board(board));
    }
}

pub(crate) fn removed(frame: &Frame) -> Vec<Cell> {
    let cell = |event: &Event| if let Event::Removed { cell, .. } = *event { Some(cell) } else { None };
    frame.events.iter().filter_map(cell).collect()
}

/// Eight by eight random pieces.
pub(crate) fn open_level(rules: &str) -> Level {
    let mut level = Level::new(8, 8);
    level.rules = Rules::built_in(rules).unwrap();
    level.rules_name = rules.into();
    level
}

/// Audits records as if each had a line of its own.
pub(crate) fn audit(statements: &[LogStatement]) -> Audit {
    let entries = statements.iter().zip(1..).map(|(statement, line)| LogEntry::new(line, statement.clone()));
    Audit::of(&entries.collect::<Vec<_>>())
}

pub(crate) fn rows(tiles: &Grid<Tile>) -> String {
    let token = |tile: &Tile| {
        let layers = [tile.over.map(|it| format!("^{it}")), tile.under.map(|it| format!("/{it}"))];
        format!("{}{}", tile.thing, layers.into_iter().flatten().collect::<String>())
    };
    let row = |row: &[Tile]| row.iter().map(token).collect::<Vec<_>>().join(" ");
    tiles.rows().map(|tiles| row(tiles) + "\n").collect()
}

/// Every fault with its step, for a failing test to show.
pub(crate) fn describe(audit: &Audit) -> String {
    let mut text = String::new();
    for fault in audit.faults.iter().take(2) {
        text += &format!("line {}: {}: {}\n", fault.line, fault.cause, fault.message);
        let Some(step) = audit.steps.get(fault.step) else { continue };
        text += &format!(
            "after {:?}, before | expected | logged\n",
            step.played.as_ref().map(|it| it.to_string())
        );
        let [before, expected, logged] = [&step.before, &step.expected, &step.logged].map(rows);
        for ((before, expected), logged) in before.lines().zip(expected.lines()).zip(logged.lines()) {
            text += &format!("{before:30} | {expected:30} | {logged}\n");
        }
    }
    text
}
