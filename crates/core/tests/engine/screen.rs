//! Rebuilds each position from a tracked game's events alone, as a game's screen does.

use std::collections::BTreeMap;

use cluefall_core::match3::{
    Change, Frame, Item, Layer, Level, Move, Outcome, Phase, Piece, PieceEvent, Position, TrackedGame,
};
use cluefall_core::{Area, Cell};

/// The figures beside the board.
#[derive(Clone, Debug, Default, PartialEq)]
struct Figures {
    board: usize,
    score: u64,
    goals: BTreeMap<usize, u32>,
    moves_left: Option<u32>,
    milliseconds_left: Option<u128>,
    liquid: u8,
    outcome: Option<Outcome>,
}

/// What the events have shown so far. It knows no rule.
#[derive(Default)]
struct Screen {
    pieces: BTreeMap<u32, Piece>,
    last_id: u32,
    figures: Figures,
    target: (Option<u32>, u32),
}

/// What each layer of each cell begins with, and how far that reaches.
type Drawn = Vec<Option<(Area, Item)>>;

fn blank() -> Drawn {
    vec![None; 5 * 16 * 16]
}

fn draw(drawn: &mut Drawn, layer: Layer, area: Area, item: Item) -> Option<(Area, Item)> {
    let Cell { x, y } = area.first();
    drawn[(layer as usize * 16 + usize::from(y)) * 16 + usize::from(x)].replace((area, item))
}

impl Screen {
    fn apply(&mut self, change: Change) {
        let mut replace = |piece: Piece| self.pieces.insert(piece.id, piece).expect("the piece is there");
        match change {
            Change::Board(board) => {
                *self = Self { last_id: self.last_id, ..Self::default() };
                self.figures.board = board;
            }
            Change::Spawned { piece, .. } => assert!(self.pieces.insert(piece.id, piece).is_none()),
            Change::Moved { piece, from, .. } => {
                let old = replace(piece);
                assert_eq!((old.cell(), old.layer, old.item), (from, piece.layer, piece.item));
            }
            Change::Hit { piece, before, .. } | Change::Became { piece, before, .. } => {
                let old = replace(piece);
                assert_eq!((old.area, old.layer, old.item), (piece.area, piece.layer, before));
            }
            Change::Matched { piece, .. } | Change::Fired { piece, .. } => assert_eq!(replace(piece), piece),
            Change::Removed { piece, .. } => assert_eq!(self.pieces.remove(&piece.id), Some(piece)),
            Change::Blasted { .. } => {}
            Change::Targeted { id, moves } => self.target = (id, moves),
            Change::Score(score) => self.figures.score = score,
            Change::Goal { index, remaining } => _ = self.figures.goals.insert(index, remaining),
            Change::MovesLeft(moves) => self.figures.moves_left = Some(moves),
            Change::TimeLeft(time) => self.figures.milliseconds_left = Some(time.as_millis()),
            Change::Liquid(rows) => self.figures.liquid = rows,
            Change::Outcome(outcome) => self.figures.outcome = Some(outcome),
        }
    }

    fn apply_tick(&mut self, tick: &[PieceEvent]) {
        let earlier = self.last_id;
        for event in tick {
            if let Change::Spawned { piece, .. } = event.change {
                assert!(piece.id > earlier, "{piece:?} has an id that was used before");
                self.last_id = self.last_id.max(piece.id);
            }
            self.apply(event.change);
        }
    }

    fn drawn(&self) -> Drawn {
        let mut drawn = blank();
        for piece in self.pieces.values() {
            assert_eq!(draw(&mut drawn, piece.layer, piece.area, piece.item), None, "under {piece:?}");
        }
        drawn
    }

    fn warning(&self) -> (Option<Cell>, u32) {
        (self.target.0.map(|id| self.pieces[&id].cell()), self.target.1)
    }

    fn shows(&self, frame: &Frame) -> bool {
        let position = &frame.position;
        let warning = position.hazard.map_or((None, 0), |warning| (warning.target, warning.moves));
        // A `Blast` frame has the figures from before its conversions.
        let has_figures = self.figures == figures(position) && self.warning() == warning;
        (has_figures || frame.phase == Phase::Blast) && self.drawn() == drawn(position)
    }
}

fn drawn(position: &Position) -> Drawn {
    let mut all = blank();
    let mut add = |layer, area: Area, item| draw(&mut all, layer, area, item);
    for (cell, tile) in position.tiles.iter() {
        let alone = Area::new(cell, cell);
        for (slot, item) in tile.items() {
            match position.large.iter().find(|it| it.item.element == item.element && it.area.contains(cell)) {
                Some(large) => add(slot.into(), large.area, large.item),
                None => add(slot.into(), alone, item),
            };
        }
        if tile.carpet {
            add(Layer::Carpet, alone, Item::new(Piece::CARPET));
        }
    }
    for &area in &position.treasures {
        add(Layer::Treasure, area, Item::new(Piece::TREASURE));
    }
    all
}

fn figures(position: &Position) -> Figures {
    Figures {
        board: position.board,
        score: position.score,
        goals: position.goals.iter().copied().enumerate().collect(),
        moves_left: position.moves_left,
        milliseconds_left: position.seconds_left.map(|seconds| (seconds * 1000.0).round() as u128),
        liquid: position.liquid,
        outcome: Some(position.outcome),
    }
}

/// A tracked game, and the screen that follows it.
pub(crate) struct WatchedGame {
    game: TrackedGame,
    screen: Screen,
}

impl WatchedGame {
    /// Starts the game whose start has these frames.
    pub(crate) fn new(level: &Level, seed: u64, frames: &[Frame]) -> Self {
        let mut watched = Self { game: TrackedGame::new(level, seed).unwrap(), screen: Screen::default() };
        watched.follow(frames);
        watched
    }

    /// Plays a move that has these frames, and returns whether it was legal.
    pub(crate) fn play(&mut self, chosen: &Move, frames: &[Frame]) -> bool {
        let is_legal = self.game.play(chosen);
        self.follow(frames);
        is_legal
    }

    /// Checks that the ticks show each frame in turn, and that a new screen can be told the last.
    fn follow(&mut self, frames: &[Frame]) {
        let screen = &mut self.screen;
        let mut ticks =
            self.game.events().chunk_by(|a, b| a.tick == b.tick).zip(0..).map(|(tick, number)| {
                assert_eq!(tick[0].tick, number);
                tick
            });
        for frame in frames {
            while !screen.shows(frame) {
                let Some(tick) = ticks.next() else {
                    panic!("no tick shows {frame:?}: {:?}", self.game.events())
                };
                screen.apply_tick(tick);
            }
        }
        ticks.for_each(|tick| screen.apply_tick(tick));
        let last = frames.last().unwrap();
        assert!(screen.shows(last), "{:?}", self.game.events());

        self.game.restate();
        let mut fresh = Screen::default();
        fresh.apply_tick(self.game.events());
        assert!(fresh.shows(last) && fresh.pieces == screen.pieces);
    }
}
