//! One fault of each kind, put into a random turn in the middle of a clean game.

use cluefall_core::match3::{
    Color, Draws, Frame, Group, Level, LogPlace, LogStatement, LoggedBoard, Move, Phase, Sandbox, Thing, Tile,
};
use cluefall_core::{Cell, Grid, Random};
use cluefall_sim::match3::Departure;

use crate::generator::Dice;
use crate::logger::{Detail, GameLogger, audit, describe, open_level, removed};

/// One move and its first wave, into which a fault is injected before it is logged.
struct Turn {
    dice: Dice,
    before: Grid<Tile>,
    queued: Vec<Vec<Thing>>,
    played: Move,
    swapped: Grid<Tile>,
    wave: Frame,
    removed: Vec<Cell>,
    /// The board before the fall.
    cleared: Grid<Tile>,
}

impl Turn {
    fn new(level: &Level, before: &Grid<Tile>, played: Move, seed: u64) -> Self {
        let frames = Sandbox::new(level).unwrap().wave(before, &[], Some(&played), &mut Draws::default());
        let wave = frames.into_iter().find(|frame| frame.phase == Phase::Clear).unwrap();
        let mut swapped = before.clone();
        if let Move::Swap(a, b) = played {
            (swapped[a].thing, swapped[b].thing) = (before[b].thing, before[a].thing);
        }
        Self {
            dice: Dice(Random::new(seed)),
            before: before.clone(),
            queued: Vec::new(),
            played,
            swapped,
            removed: removed(&wave),
            cleared: wave.position.tiles.clone(),
            wave,
        }
    }

    fn spare(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.cleared[cell].thing = self.swapped[cell].thing;
            self.removed.retain(|&other| other != cell);
        }
    }

    fn take(&mut self, cell: Cell) {
        self.cleared[cell].thing = Thing::Empty;
        self.removed.push(cell);
    }

    /// Whether the next board alone shows what was spared. Near the top, it could pass for new pieces.
    fn is_evident(&self) -> bool {
        let by_rules = removed(&self.wave);
        let is_deep =
            |cell: &Cell| (0..cell.y).filter(|&y| !by_rules.contains(&Cell::new(cell.x, y))).count() > 2;
        by_rules.iter().filter(|cell| !self.removed.contains(cell)).all(is_deep)
    }

    /// A group of a wave that fires nothing.
    fn group(&self, is_wanted: impl Fn(&Group) -> bool) -> Option<Group> {
        self.wave.groups.iter().find(|group| self.wave.blasts.is_empty() && is_wanted(group)).cloned()
    }

    /// A piece in a column that the wave leaves alone, unlike the two above it and the one below. Among
    /// pieces that are alike, a lost one cannot be told from a changed or a doubled one.
    fn untouched_cell(&mut self) -> Option<Cell> {
        let cell = Cell::new(self.dice.between(0, 7), self.dice.between(4, 6));
        let mut around: Vec<Thing> = (-2..2).map(|dy| self.thing(cell, dy)).collect();
        around.sort();
        around.dedup();
        (around.len() == 4 && self.removed.iter().all(|gone| gone.x != cell.x)).then_some(cell)
    }

    fn thing(&self, cell: Cell, dy: i32) -> Thing {
        self.swapped[cell.offset(0, dy).unwrap()].thing
    }

    /// Injects a fault into the wave. Returns `None` if this wave cannot have that fault.
    fn inject(&mut self, cause: Departure) -> Option<()> {
        match cause {
            Departure::HiddenMatch => {
                let top = Cell::new(self.untouched_cell()?.x, 0);
                let pair = Some(self.thing(top, 0)).filter(|&it| it == self.thing(top, 1))?;
                matches!(pair, Thing::Piece(_)).then_some(())?;
                self.queued = vec![vec![pair; 8]];
                [top, Cell::new(top.x, 1)].into_iter().for_each(|cell| self.take(cell));
            }
            Departure::CrossAsRun => {
                let group = self.group(|group| group.runs.len() == 2)?;
                let run = self.dice.pick(&group.runs);
                self.cleared[group.earned?.cell].thing = Thing::Empty;
                self.spare(group.cells.into_iter().filter(|&cell| !run.contains(cell)));
            }
            Departure::PartialMatch => {
                let group = self.group(|group| group.runs.len() == 1 && group.cells.len() == 4)?;
                self.cleared[group.earned?.cell].thing = Thing::Empty;
                self.spare([group.cells[3]]);
            }
            Departure::MatchLeft => self.spare(self.group(|_| self.wave.groups.len() == 2)?.cells),
            Departure::MoveRefused => {
                self.cleared = self.before.clone();
                self.removed = Vec::new();
            }
            Departure::SpecialKind | Departure::SpecialCell | Departure::SpecialMissing => {
                self.inject_special_fault(cause)?;
            }
            Departure::NoBlast | Departure::WrongBlast => {
                let is_blasted = |cell: &Cell| self.wave.groups.iter().all(|it| !it.cells.contains(cell));
                let blasted: Vec<Cell> = self.removed.iter().copied().filter(is_blasted).collect();
                (self.wave.blasts.len() == 1 && !self.wave.groups.is_empty() && blasted.len() > 3)
                    .then_some(())?;
                let last = blasted[blasted.len() - 1];
                // A spared piece of a match's colour could as well be one of that match.
                let color = self.swapped[last].thing.color();
                self.wave.groups.iter().all(|group| color != group.color).then_some(())?;
                self.spare(if cause == Departure::NoBlast { blasted } else { vec![last] });
            }
            Departure::WrongDamage => {
                let cell = self.dice.pick(&self.removed);
                let layers = self.cleared[cell].jelly();
                self.cleared[cell].set_jelly(layers + 1);
            }
            Departure::PieceLost | Departure::PieceDoubled | Departure::PieceChanged => {
                let cell = self.untouched_cell()?;
                self.cleared[cell].thing = match cause {
                    Departure::PieceLost => Thing::Empty,
                    Departure::PieceDoubled => self.thing(cell, 1),
                    _ => Thing::Piece(Color::White),
                };
            }
            _ => {}
        }
        Some(())
    }

    fn inject_special_fault(&mut self, cause: Departure) -> Option<()> {
        let group = self.group(|group| group.earned.is_some())?;
        let special = group.earned?;
        self.cleared[special.cell].thing = Thing::Empty;
        if cause == Departure::SpecialKind {
            let others = ['-', '|', '*'];
            let other: Thing =
                format!("{}{}", group.color?.letter(), self.dice.pick(&others)).parse().unwrap();
            self.cleared[special.cell].thing = Some(other).filter(|&other| other != special.thing)?;
        } else if cause == Departure::SpecialCell {
            // Elsewhere in its own column, it would fall to the same place.
            let cell = Some(self.dice.pick(&group.cells)).filter(|cell| cell.x != special.cell.x)?;
            self.cleared[cell].thing = special.thing;
        }
        Some(())
    }

    fn fallen(&mut self) -> Grid<Tile> {
        let mut tiles = self.cleared.clone();
        for x in 0..8 {
            let column = || (0..8).rev().map(|y| Cell::new(x, y));
            let mut left = column().map(|cell| self.cleared[cell].thing).filter(|&it| it != Thing::Empty);
            for cell in column() {
                tiles[cell].thing =
                    left.next().unwrap_or_else(|| Thing::Piece(self.dice.pick(&Color::ALL[..5])));
            }
        }
        tiles
    }
}

/// The causes that pieces, specials and jelly can show. `elements` and `input_faults` have tests for the others.
pub(crate) fn causes() -> impl Iterator<Item = Departure> {
    use Departure::*;
    let others = [
        WrongEffect,
        WrongTimer,
        ExtraCascade,
        LoopLeft,
        LoopRefill,
        LoopInside,
        WrongWalk,
        WrongLiquid,
        WrongFlow,
    ];
    Departure::all().filter(move |cause| !others.contains(cause))
}

/// A log with one fault, and that fault's line.
pub(crate) fn faulty_log(cause: Departure, seed: u64, has_clear: bool) -> Option<(Vec<LogStatement>, usize)> {
    let mut level = open_level("classic");
    level.tiles.cells().for_each(|cell| level.tiles[cell].set_jelly(5));
    let mut logger = GameLogger::new(&level, Detail { clear: has_clear, queued: false, ..Detail::FULL });
    let game = logger.play(&level, seed, seed as usize % 8);
    let before = game.position().tiles;
    let legal = game.legal_moves();
    let mut dice = Dice(Random::new(seed).stream(2));
    let mut turn = if cause == Departure::IllegalMove {
        let cell = Cell::new(dice.between(0, 6), dice.between(0, 7));
        let other = cell.offset(1, 0)?;
        let played = Move::Swap(cell, cell.offset(1, 0)?);
        (!legal.contains(&played) && before[cell].thing != before[other].thing).then_some(())?;
        Turn::new(&level, &before, played, seed)
    } else {
        legal.iter().find_map(|played| {
            let mut turn = Turn::new(&level, &before, played.clone(), seed);
            turn.inject(cause)?;
            (has_clear || turn.is_evident()).then_some(turn)
        })?
    };
    level.tiles = turn.fallen();

    let statements = &mut logger.statements;
    if let Some(LogStatement::Board(board)) = statements.last_mut() {
        board.queued = turn.queued.clone();
    }
    let move_line = statements.len() + 1;
    match cause {
        Departure::BadShuffle => {
            level.tiles = before.clone();
            level.tiles[turn.untouched_cell()?].thing = Thing::Piece(Color::White);
            statements.push(LogStatement::Shuffle);
        }
        _ => {
            statements.push(LogStatement::Move(turn.played.clone()));
            statements.extend(
                has_clear.then(|| {
                    LogStatement::Clear(turn.removed.iter().copied().map(LogPlace::Board).collect())
                }),
            );
        }
    }
    match cause {
        Departure::Floating => level.tiles[turn.untouched_cell()?].thing = Thing::Empty,
        Departure::BadBoard => level.tiles[turn.untouched_cell()?] = Thing::Hole.into(),
        _ => {}
    }
    let board_line = statements.len() + 1;
    let line = match cause {
        Departure::IllegalMove | Departure::MoveRefused => move_line,
        Departure::HiddenMatch
        | Departure::CrossAsRun
        | Departure::PartialMatch
        | Departure::MatchLeft
        | Departure::NoBlast
        | Departure::WrongBlast => board_line - usize::from(has_clear),
        _ => board_line,
    };
    if cause == Departure::Floating {
        statements.extend([LogStatement::Board(LoggedBoard::new(level.tiles.clone())), LogStatement::Reset]);
    }
    logger.play(&level, seed, 2);
    Some((logger.statements, line))
}

#[test]
fn each_kind_of_fault_is_reported_alone_at_its_line() {
    let mut failures = Vec::new();
    for (cause, has_clear) in causes().flat_map(|cause| [(cause, true), (cause, false)]) {
        let logs = (0..20_000).filter_map(|seed| Some((seed, faulty_log(cause, seed, has_clear)?)));
        let mut tried = 0;
        let mut missed = Vec::new();
        for (seed, (statements, line)) in logs.take(40) {
            let audit = audit(&statements);
            let found: Vec<_> = audit.faults.iter().map(|fault| (fault.line, fault.cause)).collect();
            tried += 1;
            if found != [(line, cause)] {
                missed.push(format!("seed {seed}, line {line}, {found:?}\n{}", describe(&audit)));
            }
        }
        assert_eq!(tried, 40, "{cause}");
        failures.extend(
            missed
                .first()
                .map(|first| format!("{cause}, clear {has_clear}: {} missed; {first}", missed.len())),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
