//! The events and the pieces of both kinds of game, in the one form that crosses the interface.

use cluefall_runtime::match3::{Change, Layer, Motion, Outcome, Phase, Piece, PieceEvent, Reason};
use cluefall_runtime::nonogram::{Clues, Line, Mark};
use cluefall_runtime::{Area, Cell, Game, MarkCause, Match3Game, NonogramEvent};

use crate::description::{Elements, MarkElement};
use crate::{
    CluefallEvent, CluefallEventKind as Kind, CluefallLayer, CluefallOutcome, CluefallPiece, CluefallReason,
};

pub(crate) fn events(game: &Game, elements: &Elements, items: &mut Vec<CluefallEvent>) {
    match game {
        Game::Match3(game) => items.extend(game.events().iter().map(|it| match3_event(game, elements, it))),
        Game::Nonogram(game) => {
            items.extend(game.events().iter().map(|&it| nonogram_event(game.state().clues(), it)))
        }
    }
}

pub(crate) fn pieces(game: &Game, elements: &Elements, items: &mut Vec<CluefallPiece>) {
    match game {
        Game::Match3(game) => items.extend(game.pieces().map(|piece| match3_piece(elements, &piece))),
        Game::Nonogram(game) => {
            let marks = game.state().marks();
            items.extend(marks.iter().filter_map(|(cell, &mark)| mark_piece(marks.width(), cell, mark)));
        }
    }
}

impl CluefallPiece {
    /// No piece, but only a place.
    fn at(area: Area) -> Self {
        Self {
            element: -1,
            x: area.first().x.into(),
            y: area.first().y.into(),
            width: area.width() as i32,
            height: area.height() as i32,
            color: -1,
            timer: -1,
            ..Self::default()
        }
    }
}

impl CluefallEvent {
    /// An event about a piece or a place.
    fn about(kind: Kind, piece: CluefallPiece) -> Self {
        Self { kind, piece, index: -1, from_x: piece.x as f32, from_y: piece.y as f32, ..Self::default() }
    }

    /// An event about a figure beside the board.
    fn figure(kind: Kind, amount: f64) -> Self {
        let corner = Cell::new(0, 0);
        Self { amount, ..Self::about(kind, CluefallPiece::at(Area::new(corner, corner))) }
    }

    fn board(index: usize, width: u8, height: u8) -> Self {
        let area = Area::new(Cell::new(0, 0), Cell::new(width - 1, height - 1));
        Self::about(Kind::Board, CluefallPiece::at(area)).with_index(index as i32)
    }

    fn outcome(outcome: Outcome) -> Self {
        Self::figure(Kind::Outcome, 0.0).with_index(CluefallOutcome::from(outcome) as i32)
    }

    const fn with_index(self, index: i32) -> Self {
        Self { index, ..self }
    }

    fn coming_from(self, area: Area) -> Self {
        let middle = |first: u8, last: u8| (f32::from(first) + f32::from(last)) / 2.0;
        Self {
            from_x: middle(area.first().x, area.last().x),
            from_y: middle(area.first().y, area.last().y),
            ..self
        }
    }

    fn with_reason(mut self, reason: Reason) -> Self {
        self.reason = match reason {
            Reason::Spawner(flow) => {
                let (dx, dy) = flow.offset();
                self.from_x -= dx as f32;
                self.from_y -= dy as f32;
                CluefallReason::Spawner
            }
            Reason::Effect(source) => {
                self = self.coming_from(source);
                CluefallReason::Effect
            }
            Reason::Deal => CluefallReason::Deal,
            Reason::Reward => CluefallReason::Reward,
            Reason::Move => CluefallReason::Move,
            Reason::Match => CluefallReason::Match,
            Reason::Blast => CluefallReason::Blast,
            Reason::Splash => CluefallReason::Splash,
            Reason::Delivery => CluefallReason::Delivery,
            Reason::Hazard => CluefallReason::Hazard,
            Reason::Timer => CluefallReason::Timer,
            Reason::Rule => CluefallReason::Rule,
        };
        self
    }
}

fn match3_piece(elements: &Elements, piece: &Piece) -> CluefallPiece {
    let item = piece.item;
    let color = item.color.single();
    CluefallPiece {
        id: piece.id,
        element: elements.index(item.element, piece.layer),
        layer: match piece.layer {
            Layer::Carpet => CluefallLayer::Carpet,
            Layer::Treasure => CluefallLayer::Treasure,
            Layer::Under => CluefallLayer::Under,
            Layer::Middle => CluefallLayer::Middle,
            Layer::Over => CluefallLayer::Over,
        },
        color: color.map_or(-1, |color| color as i32),
        colors: match color {
            Some(color) => 1 << color as u8,
            None => item.color.colors().iter().map(|color| 1 << color as u8).sum(),
        },
        layers: item.layer_count().into(),
        timer: item.timer.map_or(-1, i32::from),
        ..CluefallPiece::at(piece.area)
    }
}

const fn motion_reason(motion: Motion) -> CluefallReason {
    match motion {
        Motion::Swap => CluefallReason::Move,
        Motion::Fall => CluefallReason::Fall,
        Motion::Slide => CluefallReason::Slide,
        Motion::Portal => CluefallReason::Portal,
        Motion::Shuffle => CluefallReason::Shuffle,
        Motion::Conveyor => CluefallReason::Conveyor,
        Motion::Effect => CluefallReason::Effect,
        Motion::Walk => CluefallReason::Walk,
    }
}

fn match3_event(game: &Match3Game, elements: &Elements, event: &PieceEvent) -> CluefallEvent {
    let about = |kind, piece| CluefallEvent::about(kind, match3_piece(elements, piece));
    let figure = CluefallEvent::figure;
    let change = match event.change {
        Change::Board(index) => {
            let level = game.state().level();
            let tiles = index.checked_sub(1).map_or(&level.tiles, |later| &level.later_boards[later].tiles);
            CluefallEvent::board(index, tiles.width(), tiles.height())
        }
        Change::Spawned { ref piece, reason } => about(Kind::Spawned, piece).with_reason(reason),
        Change::Moved { ref piece, from, motion } => CluefallEvent {
            reason: motion_reason(motion),
            from_x: from.x.into(),
            from_y: from.y.into(),
            ..about(Kind::Moved, piece)
        },
        Change::Matched { ref piece, group } => about(Kind::Matched, piece).with_index(group as i32),
        Change::Fired { ref piece, partner } => about(Kind::Fired, piece)
            .with_index(partner.map_or(-1, |it| elements.index(it.element, Layer::Middle))),
        Change::Blasted { cell, from, blast } => {
            let place = CluefallPiece::at(Area::new(cell, cell));
            CluefallEvent::about(Kind::Blasted, place).coming_from(from).with_index(blast as i32)
        }
        Change::Hit { ref piece, before, reason } => {
            let amount = f64::from(before.layer_count()) - f64::from(piece.item.layer_count());
            CluefallEvent { amount, ..about(Kind::Hit, piece).with_reason(reason) }
        }
        Change::Became { ref piece, before, reason } => about(Kind::Became, piece)
            .with_reason(reason)
            .with_index(elements.index(before.element, piece.layer)),
        Change::Removed { ref piece, reason } => about(Kind::Removed, piece).with_reason(reason),
        Change::Targeted { id, moves } => {
            let mut targeted = figure(Kind::Targeted, moves.into());
            targeted.piece.id = id.unwrap_or(0);
            targeted
        }
        Change::Score(score) => figure(Kind::Score, score as f64),
        Change::Goal { index, remaining } => figure(Kind::Goal, remaining.into()).with_index(index as i32),
        Change::MovesLeft(moves) => figure(Kind::MovesLeft, moves.into()),
        Change::TimeLeft(time) => figure(Kind::SecondsLeft, time.as_millis() as f64 / 1000.0),
        Change::Liquid(rows) => figure(Kind::Liquid, rows.into()),
        Change::Outcome(outcome) => CluefallEvent::outcome(outcome),
    };
    CluefallEvent {
        tick: event.tick,
        wave: event.wave,
        milliseconds: event.phase.milliseconds().into(),
        ..change
    }
}

/// The piece that shows a mark, unless the cell is undecided.
fn mark_piece(width: u8, cell: Cell, mark: Mark) -> Option<CluefallPiece> {
    let (element, ink) = match mark {
        Mark::Undecided => return None,
        Mark::Filled(ink) => (MarkElement::Fill, Some(ink.0)),
        Mark::Crossed => (MarkElement::Cross, None),
        Mark::Unsure => (MarkElement::Unsure, None),
    };
    Some(CluefallPiece {
        id: u32::from(cell.y) * u32::from(width) + u32::from(cell.x) + 1,
        element: element as i32,
        color: ink.map_or(-1, i32::from),
        colors: ink.map_or(0, |ink| 1 << ink),
        layers: 1,
        ..CluefallPiece::at(Area::new(cell, cell))
    })
}

fn nonogram_event(clues: &Clues, event: NonogramEvent) -> CluefallEvent {
    match event {
        NonogramEvent::Start => CluefallEvent::board(0, clues.width(), clues.height()),
        NonogramEvent::Marked { cell, mark, before, cause } => {
            let change = match [before, mark].map(|mark| mark_piece(clues.width(), cell, mark)) {
                [Some(old), Some(new)] => CluefallEvent::about(Kind::Became, new).with_index(old.element),
                [None, Some(new)] => CluefallEvent::about(Kind::Spawned, new),
                [old, None] => CluefallEvent::about(Kind::Removed, old.unwrap_or_default()),
            };
            let reason = match cause {
                MarkCause::Start => CluefallReason::Deal,
                MarkCause::Move => CluefallReason::Move,
                MarkCause::Mistake => CluefallReason::Mistake,
                MarkCause::FinishedLine => CluefallReason::Rule,
            };
            CluefallEvent { reason, milliseconds: Phase::Match.milliseconds().into(), ..change }
        }
        NonogramEvent::Clue { line, index, is_done } => {
            let earlier = clues.lines().take_while(|&other| other != line);
            let earlier: usize = earlier.map(|other: Line| clues.line(other).len().max(1)).sum();
            CluefallEvent::figure(Kind::Clue, u8::from(is_done).into()).with_index((earlier + index) as i32)
        }
        NonogramEvent::Lives(lives) => CluefallEvent::figure(Kind::Lives, lives as f64),
        NonogramEvent::Outcome(outcome) => CluefallEvent::outcome(outcome.into()),
    }
}
