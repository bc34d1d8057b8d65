//! The parts of a level that a game draws once: its elements, colours, cells, goals, boosters and clues.

use cluefall_runtime::match3::built_in::PIECE;
use cluefall_runtime::match3::{BoosterUse, Color, Goal, Layer, Level, Name, Piece};
use cluefall_runtime::nonogram::{Ink, Line};
use cluefall_runtime::{Cell, Direction, Game, NonogramGame};

use crate::boundary::Texts;
use crate::{
    CluefallBooster, CluefallCell, CluefallClue, CluefallColor, CluefallElement, CluefallGoal,
    CluefallGoalKind, CluefallPoint,
};

/// A nonogram's elements, in order.
#[derive(Clone, Copy)]
pub(crate) enum MarkElement {
    Fill,
    Cross,
    Unsure,
}

/// The name and the title of each element of a game. In match-3 the plain piece is first, and carpet and treasure last.
pub(crate) struct Elements(Vec<(Name, String)>);

impl Elements {
    pub(crate) fn of(game: &Game) -> Self {
        let plain = |name: Name| (name, name.words());
        let Game::Match3(game) = game else {
            return Self(["fill", "cross", "unsure"].map(Name::new).map(plain).into());
        };
        let mut all: Vec<_> =
            game.state().level().elements().iter().map(|it| (it.name, it.shown_title())).collect();
        all.retain(|&(name, _)| name != PIECE);
        all.insert(0, plain(PIECE));
        all.extend([Piece::CARPET, Piece::TREASURE].map(plain));
        Self(all)
    }

    /// The index of the element of a piece on a layer, or -1. A studio's element may be called `carpet` too.
    pub(crate) fn index(&self, name: Name, layer: Layer) -> i32 {
        let index = match layer {
            Layer::Carpet | Layer::Treasure => self.0.iter().rposition(|&(other, _)| other == name),
            Layer::Under | Layer::Middle | Layer::Over => self.0.iter().position(|&(other, _)| other == name),
        };
        index.map_or(-1, |index| index as i32)
    }

    pub(crate) fn describe(&self, items: &mut Vec<CluefallElement>, texts: &mut Texts) {
        for (name, title) in &self.0 {
            items.push(CluefallElement { name: texts.keep(name.as_str()), title: texts.keep(title) });
        }
    }
}

pub(crate) fn colors(game: &Game, items: &mut Vec<CluefallColor>, texts: &mut Texts) {
    let mut add = |key: char, name: &str| {
        items.push(CluefallColor { key: texts.keep(&key.to_string()), name: texts.keep(name) });
    };
    let Game::Nonogram(game) = game else {
        return Color::ALL.into_iter().for_each(|color| add(color.letter(), color.name()));
    };
    let palette = &game.state().level().palette;
    for swatch in palette.inks().filter_map(|ink| palette.swatch(ink)) {
        let [red, green, blue] = swatch.rgb;
        add(swatch.key, &format!("#{red:02x}{green:02x}{blue:02x}"));
    }
}

pub(crate) fn boosters(game: &Game, items: &mut Vec<CluefallBooster>, texts: &mut Texts) {
    let Game::Match3(game) = game else { return };
    let level = game.state().level();
    items.extend(level.rules.boosters.iter().map(|booster| CluefallBooster {
        name: texts.keep(booster.name.as_str()),
        title: texts.keep(&level.booster_title(booster)),
        cell_count: match booster.used {
            BoosterUse::AsShuffle | BoosterUse::AnyTime | BoosterUse::AtStart => 0,
            BoosterUse::OnCell => 1,
            BoosterUse::AsSwap => 2,
        },
        is_usable: (!game.state().booster_moves(booster.name).is_empty()).into(),
    }));
}

pub(crate) fn clues(game: &Game, items: &mut Vec<CluefallClue>) {
    let Game::Nonogram(game) = game else { return };
    let clues = game.state().clues();
    for line in clues.lines() {
        let (Line::Row(number) | Line::Column(number)) = line;
        for (index, is_done) in game.state().done(line).into_iter().enumerate() {
            let clue = clues.line(line).get(index);
            items.push(CluefallClue {
                is_column: matches!(line, Line::Column(_)).into(),
                line: number.into(),
                length: clue.map_or(0, |clue| clue.length.into()),
                color: clue.map_or(Ink::BLACK, |clue| clue.ink).0.into(),
                is_done: is_done.into(),
            });
        }
    }
}

pub(crate) fn goal(board: &Level, goal: Goal, elements: &Elements, texts: &mut Texts) -> CluefallGoal {
    // A goal may name a group, such as `line`, which its first element stands for.
    let shown = |name| {
        let first =
            board.element(name).or_else(|| board.elements().into_iter().find(|it| it.is_called(name)));
        first.map_or(-1, |element| elements.index(element.name, Layer::Middle))
    };
    let (kind, element) = match goal {
        Goal::Collect(..) => (CluefallGoalKind::Collect, shown(PIECE)),
        Goal::Clear(name) => (CluefallGoalKind::Clear, shown(name)),
        Goal::Treasures => (CluefallGoalKind::Treasures, elements.index(Piece::TREASURE, Layer::Treasure)),
        Goal::Deliver(name, _) => (CluefallGoalKind::Deliver, shown(name)),
        Goal::Score(_) => (CluefallGoalKind::Score, -1),
        Goal::Break(name, _) => (CluefallGoalKind::Break, shown(name)),
        Goal::Cover(_) => (CluefallGoalKind::Cover, elements.index(Piece::CARPET, Layer::Carpet)),
        Goal::Fire(name, _) => (CluefallGoalKind::Fire, shown(name)),
    };
    CluefallGoal {
        description: texts.keep(&board.describe_goal(goal)),
        kind,
        element,
        color: if let Goal::Collect(color, _) = goal { color as i32 } else { -1 },
        count: goal.count().map_or(-1, |count| count.try_into().unwrap_or(i32::MAX)),
    }
}

fn plain_cell(cell: Cell) -> CluefallCell {
    let CluefallPoint { x, y } = cell.into();
    CluefallCell { x, y, portal: -1, conveyor: -1, route: -1, ..CluefallCell::default() }
}

pub(crate) fn nonogram_cells(game: &NonogramGame) -> impl Iterator<Item = CluefallCell> {
    let givens = &game.state().level().givens;
    let cells = game.state().marks().cells();
    cells.map(|cell| CluefallCell { is_given: givens.contains(&cell).into(), ..plain_cell(cell) })
}

pub(crate) fn match3_cells(board: &Level) -> impl Iterator<Item = CluefallCell> {
    let paths = board.paths();
    let width = i32::from(board.tiles.width());
    let index =
        move |cell: Option<&Cell>| cell.map_or(-1, |cell| i32::from(cell.y) * width + i32::from(cell.x));
    board.tiles.cells().map(move |cell| {
        let has_wall = |way| cell.step(way).is_some_and(|other| board.has_wall(cell, other)).into();
        let place_in = |track: &[Cell]| track.iter().position(|&other| other == cell);
        let (x, y) = board.flow_at(cell, board.liquid).offset();
        CluefallCell {
            is_hole: (!board.has_cell(cell)).into(),
            has_wall_right: has_wall(Direction::Right),
            has_wall_below: has_wall(Direction::Down),
            is_spawner: paths.spawners.contains(&cell).into(),
            is_exit: paths.exits.contains(&cell).into(),
            flow: CluefallPoint { x, y },
            portal: index(board.portals.get(&cell)),
            conveyor: index(board.conveyors.iter().find_map(|it| it.get(place_in(it)? + 1).or(it.first()))),
            route: index(board.routes.iter().find_map(|it| it.get(place_in(it)? + 1).or(it.last()))),
            ..plain_cell(cell)
        }
    })
}
