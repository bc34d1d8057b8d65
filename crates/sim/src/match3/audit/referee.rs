//! Reads a log statement by statement, and judges each step.

use cluefall_core::match3::{
    Chest, Level, LogEntry, LoggedBoard, Move, Origin, Paths, Record, Sandbox, Spot, Thing, Tile,
};
use cluefall_core::{Area, Cell, Grid};

use super::fault::{Departure, Fault, names};
use super::finding::Finding;
use super::inquiry::Evidence;
use super::report::{Audit, Step};

impl Audit {
    /// Audits a log. Until it names rules, they are `classic`.
    pub fn of(log: &[LogEntry]) -> Self {
        let mut referee = Referee::default();
        log.iter().for_each(|entry| referee.read(entry));
        let mut audit = referee.audit;
        audit.faults.sort_by_key(|fault| fault.line);
        audit
    }
}

#[derive(Default)]
struct Referee {
    audit: Audit,
    level: Option<Level>,
    /// The last board, unless the next is to be taken as it is.
    standing: Option<Standing>,
    pending: Pending,
}

struct Standing {
    line: usize,
    board: LoggedBoard,
    paths: Paths,
    sandbox: Sandbox,
    /// The cells whose pieces have just moved, if that is known.
    moved: Option<Vec<Cell>>,
    is_floating: bool,
    /// Whether a flyer may have taken a lock that the log does not show.
    has_unknown_locks: bool,
    /// The matches that the game has already been faulted for leaving.
    overlooked: Vec<Vec<Cell>>,
}

/// What the log has said since its last board.
#[derive(Default)]
struct Pending {
    opening: Option<(usize, Move)>,
    clear: Option<(usize, Vec<Spot>)>,
    is_shuffle: bool,
}

impl Referee {
    fn read(&mut self, entry: &LogEntry) {
        match &entry.record {
            Record::Level(level) => (self.level, self.standing) = (Some((**level).clone()), None),
            Record::Move(opening) => {
                // A game that logs no board after a swap has refused it.
                if self.pending.opening.is_some()
                    && let Some(board) = self.standing.as_ref().map(|standing| standing.board.clone())
                {
                    self.take_board(entry.line, board);
                }
                self.pending.opening = Some((entry.line, *opening));
            }
            Record::Clear(spots) => {
                self.pending.clear.get_or_insert((entry.line, Vec::new())).1.extend(spots)
            }
            Record::Shuffle => self.pending.is_shuffle = true,
            Record::Board(board) => self.take_board(entry.line, board.clone()),
            _ => self.standing = None,
        }
    }

    fn take_board(&mut self, line: usize, board: LoggedBoard) {
        let pending = std::mem::take(&mut self.pending);
        let holes = |tiles: &Grid<Tile>| tiles.map(|tile| tile.thing == Thing::Hole);
        self.standing = match self.standing.take() {
            Some(standing) if holes(&standing.board.tiles) == holes(&board.tiles) => {
                Some(self.judge(standing, pending, line, board))
            }
            Some(_) => {
                self.refuse(line, "this board has another size or other holes than the last: log `reset` before a new level");
                self.begin(line, board)
            }
            None => self.begin(line, board),
        };
    }

    fn refuse(&mut self, line: usize, message: &str) {
        let step = self.audit.steps.len().saturating_sub(1);
        self.audit
            .faults
            .push(Fault { step, ..Fault::new(line, Departure::BadBoard, Vec::new(), message.into()) });
    }

    fn begin(&mut self, line: usize, mut board: LoggedBoard) -> Option<Standing> {
        let stage = stage_for(self.level.as_ref(), &mut board);
        let sandbox = Sandbox::new(&stage).inspect_err(|flaw| self.refuse(line, &flaw.message)).ok()?;
        let paths = stage.paths();
        self.audit.stages.push(stage);
        Some(Standing {
            line,
            board,
            paths,
            sandbox,
            moved: None,
            is_floating: false,
            has_unknown_locks: false,
            overlooked: Vec::new(),
        })
    }

    fn judge(
        &mut self,
        mut standing: Standing,
        pending: Pending,
        line: usize,
        mut next: LoggedBoard,
    ) -> Standing {
        let stage = self.audit.stages.len() - 1;
        let level = &self.audit.stages[stage];
        for cell in next.tiles.cells() {
            next.tiles[cell].flow = level.tiles[cell].flow;
        }
        let before = standing.board.clone();
        let mut step = Step {
            line,
            before: before.tiles.clone(),
            queued: before.queued.clone(),
            opening: pending.opening.map(|(_, opening)| opening),
            cleared_by_rules: Vec::new(),
            cleared_by_game: Vec::new(),
            expected: before.tiles.clone(),
            logged: next.tiles.clone(),
            is_undecided: false,
            spawned: Vec::new(),
            stage,
        };
        let mut faults = Vec::new();
        let was_floating = std::mem::replace(&mut standing.is_floating, false);
        let things = |board: &LoggedBoard| board.tiles.map(|tile| tile.thing);
        let is_unchanged = things(&before) == things(&next)
            && pending.clear.as_ref().is_none_or(|(_, spots)| spots.is_empty());

        if pending.opening.is_some() || pending.is_shuffle {
            faults.extend(standing.matches_left());
        }
        let is_legal = step.opening.is_none_or(|opening| standing.allows(opening));
        let mut moved = None;
        if pending.is_shuffle {
            carry_layers(&mut next, &before.tiles);
            faults.extend(standing.judge_shuffle(line, &next.tiles));
        } else if is_unchanged && !is_legal {
            carry_layers(&mut next, &before.tiles);
        } else {
            let evidence = Evidence {
                level,
                paths: &standing.paths,
                before: &before,
                moved: standing.moved.as_deref(),
                opening: step.opening,
                clear: pending.clear.as_ref().map(|(line, spots)| (*line, &spots[..])),
                after: &next,
                line,
            };
            let finding = Finding::of(&evidence, &mut standing.sandbox);
            standing.has_unknown_locks |=
                finding.has_flight && !next.has_locks && before.tiles.iter().any(|(_, tile)| tile.lock > 0);
            carry_layers(&mut next, &finding.expected);
            let floating = standing.floating(line, &next.tiles);
            standing.is_floating = floating.is_some();
            let is_clean = finding.causes.is_empty() && finding.symptoms.is_empty();
            match pending.opening {
                Some((line, opening)) if !is_legal => faults.push(move_fault(
                    line,
                    Departure::IllegalMove,
                    opening,
                    "is not legal, but the game made it",
                )),
                Some((line, opening)) if is_unchanged && !is_clean => faults.push(move_fault(
                    line,
                    Departure::MoveRefused,
                    opening,
                    "is legal, but it did nothing",
                )),
                _ if finding.is_undecided => step.is_undecided = true,
                // The same board twice says nothing new.
                None if is_unchanged && !is_clean => return standing,
                _ => {
                    faults.extend(finding.causes.into_iter().filter(|fault| standing.is_news(fault)));
                    // What floats is not where any fall would put it, so the rest would only repeat that.
                    if floating.is_none() && !was_floating {
                        faults.extend(finding.symptoms);
                    }
                }
            }
            faults.extend(floating.filter(|_| !is_unchanged));
            moved = (is_clean && finding.is_exact).then_some(finding.moved);
            (step.cleared_by_rules, step.cleared_by_game) =
                (finding.cleared_by_rules, finding.cleared_by_game);
            (step.expected, step.spawned) = (finding.expected, finding.spawned);
        }

        if standing.has_unknown_locks && !faults.is_empty() {
            (step.is_undecided, faults) = (true, Vec::new());
        }
        standing.has_unknown_locks &= !next.has_locks;
        step.logged = next.tiles.clone();
        let index = self.audit.steps.len();
        self.audit.faults.extend(faults.into_iter().map(|fault| Fault { step: index, ..fault }));
        self.audit.steps.push(step);
        standing.overlooked.retain(|cells| {
            cells.iter().all(|&cell| {
                next.tiles[cell].thing.color().is_some()
                    && next.tiles[cell].thing.color() == next.tiles[cells[0]].thing.color()
            })
        });
        Standing { line, board: next, moved, ..standing }
    }
}

impl Standing {
    fn allows(&mut self, opening: Move) -> bool {
        let legal = self.sandbox.legal_moves(&self.board.tiles);
        legal.contains(&opening) || legal.contains(&opening.reversed())
    }

    /// A match that stays where it is gets one fault, however many moves it outlives.
    fn is_news(&mut self, fault: &Fault) -> bool {
        let is_news = fault.cause != Departure::MatchLeft || !self.overlooked.contains(&fault.cells);
        if is_news && fault.cause == Departure::MatchLeft {
            self.overlooked.push(fault.cells.clone());
        }
        is_news
    }

    fn matches_left(&mut self) -> Vec<Fault> {
        let groups = self
            .sandbox
            .wave(&self.board.tiles, &[], None, &[])
            .pop()
            .map_or_else(Vec::new, |frame| frame.groups);
        let line = self.line;
        let faults = groups
            .iter()
            .map(|group| Fault::of_group(line, Departure::MatchLeft, group, "was left standing"));
        faults.filter(|fault| self.is_news(fault)).collect()
    }

    fn floating(&mut self, line: usize, tiles: &Grid<Tile>) -> Option<Fault> {
        if tiles.iter().all(|(_, tile)| tile.thing != Thing::Empty) {
            return None;
        }
        let origins = self.sandbox.fall(tiles).origins;
        let is_disturbed =
            origins.iter().any(|(cell, origin)| origin.is_some_and(|origin| origin != Origin::Cell(cell)));
        let gaps: Vec<Cell> = tiles
            .cells()
            .filter(|&cell| tiles[cell].thing == Thing::Empty && origins[cell].is_some())
            .collect();
        let message =
            format!("the board is not at rest: pieces would still fall or slide into {}", names(&gaps));
        is_disturbed.then(|| Fault::new(line, Departure::Floating, gaps, message))
    }

    fn judge_shuffle(&mut self, line: usize, after: &Grid<Tile>) -> Option<Fault> {
        let before = &self.board.tiles;
        let contents = |tiles: &Grid<Tile>| {
            let is_free = |cell: Cell| matches!(tiles[cell].thing, Thing::Piece(_)) && before[cell].lock == 0;
            let mut contents: Vec<_> =
                tiles.iter().map(|(cell, tile)| ((!is_free(cell)).then_some(cell), tile.thing)).collect();
            contents.sort_unstable();
            contents
        };
        let what = if contents(before) != contents(after) {
            "did more than rearrange the unlocked plain pieces".into()
        } else if let Some(legal) = self.sandbox.legal_moves(before).first() {
            format!("was not needed: {legal} was legal")
        } else if !self.sandbox.wave(after, &[], None, &[]).is_empty() {
            "left a match".into()
        } else if self.sandbox.legal_moves(after).is_empty() {
            "left no legal move".into()
        } else {
            return None;
        };
        Some(Fault::new(line, Departure::BadShuffle, Vec::new(), format!("the shuffle {what}")))
    }
}

fn move_fault(line: usize, cause: Departure, opening: Move, what: &str) -> Fault {
    let cells = match opening {
        Move::Swap(a, b) => vec![a, b],
        Move::Tap(cell) => vec![cell],
        _ => Vec::new(),
    };
    Fault::new(line, cause, cells, format!("{opening} {what}"))
}

/// Fills in the layers that a board does not give from those that are expected.
fn carry_layers(board: &mut LoggedBoard, expected: &Grid<Tile>) {
    for (cell, known) in expected.iter() {
        let tile = &mut board.tiles[cell];
        tile.jelly = if board.has_jelly { tile.jelly } else { known.jelly };
        tile.lock = if board.has_locks { tile.lock } else { known.lock * u8::from(tile.thing.is_piece()) };
    }
}

/// The level that a first board is played on. The board gains the flow and layers that only the level has.
fn stage_for(level: Option<&Level>, board: &mut LoggedBoard) -> Level {
    let (width, height) = (board.tiles.width(), board.tiles.height());
    let mut stage = match level {
        Some(level) if (level.tiles.width(), level.tiles.height()) == (width, height) => level.clone(),
        _ => Level::new(width, height),
    };
    if let Some(level) = level {
        (stage.rules, stage.rules_name) = (level.rules.clone(), level.rules_name.clone());
    }
    carry_layers(board, &stage.tiles);
    for cell in board.tiles.cells() {
        board.tiles[cell].flow = stage.tiles[cell].flow;
    }
    stage.tiles = board.tiles.clone();
    // A log does not show a chest's layers, so a chest goes when the log says, provided that it was hit.
    let is_chest = |cell: Cell| board.tiles.get(cell).is_some_and(|tile| tile.thing == Thing::Chest);
    let mut areas: Vec<Area> =
        stage.chests.iter().map(|chest| chest.area).filter(|area| area.cells().all(is_chest)).collect();
    let strays: Vec<Cell> = board
        .tiles
        .cells()
        .filter(|&cell| is_chest(cell) && !areas.iter().any(|area| area.contains(cell)))
        .collect();
    areas.extend(strays.into_iter().map(|cell| Area::new(cell, cell)));
    stage.chests = areas.into_iter().map(|area| Chest::new(area, Chest::MAX_LAYERS)).collect();
    stage
}
