//! Reads a log statement by statement, and checks each step.

use cluefall_core::match3::{Level, LogEntry, LogPlace, LogStatement, LoggedBoard, Move, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::evidence::StepEvidence;
use super::fault::{Departure, Fault};
use super::report::{Audit, AuditStep};
use super::step_result::StepResult;
use super::tracked_game::TrackedGame;
use super::unchecked::{Unchecked, UncheckedReason};
use super::unlogged::{self, carry_layers, carry_timers, without_timer};
use super::whole_turn::WholeTurnSigns;

/// The state of one pass over a log.
#[derive(Default)]
pub(super) struct LogChecker {
    audit: Audit,
    level: Option<Level>,
    /// The game being followed. `None` if the next board starts a new one.
    game: Option<TrackedGame>,
    pending: Pending,
    /// Whether a step may hold a whole turn.
    is_by_turn: bool,
    signs: WholeTurnSigns,
    /// Whether the game has spread a step's cells over several `clear` statements.
    splits_clears: bool,
}

/// The statements since the last board.
#[derive(Default)]
struct Pending {
    played: Option<(usize, Move)>,
    clear: Option<(usize, Vec<LogPlace>)>,
    is_shuffle: bool,
    /// Whether the log ends where the `clear` may have gone on.
    is_clear_partial: bool,
    /// The line of the last of these statements, if there is any.
    last_line: Option<usize>,
}

impl Pending {
    fn has_cleared(&self) -> bool {
        self.clear.as_ref().is_some_and(|(_, places)| !places.is_empty())
    }
}

impl LogChecker {
    /// Checks a whole log, reading each step as one wave, or as a whole turn if `is_by_turn`.
    pub(super) fn run(log: &[LogEntry], is_by_turn: bool) -> (Audit, WholeTurnSigns) {
        let mut checker = Self { is_by_turn, ..Self::default() };
        log.iter().for_each(|entry| checker.read(entry));
        checker.end_game();
        checker.audit.faults.sort_by_key(|fault| fault.line);
        checker.audit.unchecked.sort_by_key(|unchecked| unchecked.line);
        checker.audit.unchecked.dedup_by_key(|unchecked| unchecked.line);
        (checker.audit, checker.signs)
    }

    fn read(&mut self, entry: &LogEntry) {
        match &entry.statement {
            LogStatement::Level(level) => {
                self.end_game();
                self.level = Some((**level).clone());
            }
            LogStatement::Move(played) => {
                // A game that logs no board after a swap has refused it, unless it cleared something.
                if self.pending.played.is_some() {
                    match self.game.as_ref().filter(|_| !self.pending.has_cleared()) {
                        Some(game) => self.take_board(entry.line, game.board.clone()),
                        None => self.end_game(),
                    }
                }
                self.pending.played = Some((entry.line, played.clone()));
            }
            LogStatement::Clear(places) => {
                self.splits_clears |= self.pending.clear.is_some();
                self.pending.clear.get_or_insert((entry.line, Vec::new())).1.extend(places);
            }
            LogStatement::Shuffle => self.pending.is_shuffle = true,
            LogStatement::Board(board) => self.take_board(entry.line, board.clone()),
            LogStatement::PartialBoard(board) => self.take_partial_board(entry.line, board.clone()),
            LogStatement::CutOff => {
                self.pending.is_clear_partial = self.pending.last_line == Some(entry.line);
                self.mark_unchecked(entry.line, UncheckedReason::CutOff);
            }
            LogStatement::Reset => self.end_game(),
        }
        if matches!(entry.statement, LogStatement::Move(_) | LogStatement::Clear(_) | LogStatement::Shuffle) {
            self.pending.last_line = Some(entry.line);
        }
    }

    fn mark_unchecked(&mut self, line: usize, reason: UncheckedReason) {
        self.audit.unchecked.push(Unchecked { line, reason });
    }

    /// Checks the statements since the last board, when no board will follow from it.
    fn end_game(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        match (self.game.take(), pending.last_line) {
            (Some(game), Some(line)) => {
                pending.is_clear_partial |= self.splits_clears;
                let unseen = LoggedBoard::new(game.board.tiles.map(|_| Thing::Random.into()));
                self.check_partial_step(game, pending, line, unseen);
                self.mark_unchecked(line, UncheckedReason::NoBoardAfter);
            }
            (None, Some(line)) => self.mark_unchecked(line, UncheckedReason::NoBoardBefore),
            // A turn ends with no match on the board.
            (Some(mut game), None)
                if self.is_by_turn && self.audit.steps.last().is_some_and(|step| step.line == game.line) =>
            {
                let step = self.audit.steps.len() - 1;
                self.audit
                    .faults
                    .extend(game.matches_left().into_iter().map(|fault| Fault { step, ..fault }));
            }
            (_, None) => {}
        }
    }

    fn take_partial_board(&mut self, line: usize, board: LoggedBoard) {
        let size = |board: &LoggedBoard| (board.tiles.width(), board.tiles.height());
        if let Some(game) = self.game.take_if(|game| size(&game.board) == size(&board)) {
            let pending = std::mem::take(&mut self.pending);
            self.check_partial_step(game, pending, line, board);
        }
        self.mark_unchecked(line, UncheckedReason::CutOff);
    }

    /// Checks a step whose later board has [`Thing::Random`] where the log does not show it.
    fn check_partial_step(
        &mut self,
        game: TrackedGame,
        pending: Pending,
        line: usize,
        mut board: LoggedBoard,
    ) {
        let is_shown = board.tiles.iter().any(|(_, tile)| tile.thing != Thing::Random);
        let has_evidence = is_shown || pending.has_cleared();
        for (cell, tile) in game.board.tiles.iter() {
            if tile.thing == Thing::Hole && board.tiles[cell].thing == Thing::Random {
                board.tiles[cell].thing = Thing::Hole;
            }
        }
        let is_judged = has_evidence && !pending.is_shuffle;
        let index = self.audit.steps.len();
        self.check_step(game, pending, line, board);
        if let Some(step) = self.audit.steps.get_mut(index) {
            step.is_undecided |= !is_judged;
        }
    }

    fn take_board(&mut self, line: usize, board: LoggedBoard) {
        let pending = std::mem::take(&mut self.pending);
        let holes = |tiles: &Grid<Tile>| tiles.map(|tile| tile.thing == Thing::Hole);
        self.game = match self.game.take() {
            Some(game) if holes(&game.board.tiles) == holes(&board.tiles) => {
                Some(self.check_step(game, pending, line, board))
            }
            Some(_) => {
                self.reject_board(line, "this board has another size or other holes than the last: log `reset` before a new level");
                self.begin_game(line, board)
            }
            None => {
                if let Some(line) = pending.last_line {
                    self.mark_unchecked(line, UncheckedReason::NoBoardBefore);
                }
                self.begin_game(line, board)
            }
        };
    }

    /// Records a `bad-board` fault.
    fn reject_board(&mut self, line: usize, message: &str) {
        let step = self.audit.steps.len().saturating_sub(1);
        self.audit
            .faults
            .push(Fault { step, ..Fault::new(line, Departure::BadBoard, Vec::new(), message.into()) });
    }

    /// Starts to follow a game from its first board. Returns `None` if that board cannot be played.
    fn begin_game(&mut self, line: usize, board: LoggedBoard) -> Option<TrackedGame> {
        let started = TrackedGame::new(self.level.as_ref(), line, board);
        let (game, level) = started.inspect_err(|flaw| self.reject_board(line, &flaw.message)).ok()?;
        self.audit.levels.push(level);
        Some(game)
    }

    /// Checks the step from the game's last board to `next`, and returns the game as it then stands.
    fn check_step(
        &mut self,
        mut game: TrackedGame,
        pending: Pending,
        line: usize,
        mut next: LoggedBoard,
    ) -> TrackedGame {
        let level_index = self.audit.levels.len() - 1;
        let level = &self.audit.levels[level_index];
        for cell in next.tiles.cells() {
            next.tiles[cell].flow = level.tiles[cell].flow;
        }
        next.tiles = unlogged::completed(level, &next.tiles);
        let shown_before = unlogged::shown(level, &game.board.tiles);
        let mut step = AuditStep {
            line,
            before: shown_before.clone(),
            queued: game.board.queued.clone(),
            played: pending.played.as_ref().map(|(_, played)| played.clone()),
            cleared_by_rules: Vec::new(),
            cleared_by_game: Vec::new(),
            expected: shown_before,
            logged: next.tiles.clone(),
            is_undecided: false,
            spawned: Vec::new(),
            large: game.large_things(&next),
            level_index,
        };
        let mut faults = Vec::new();
        let mut unchecked_reason = None;
        let was_floating = std::mem::replace(&mut game.is_floating, false);
        let is_as_before = |(cell, tile): (_, &Tile)| {
            [Thing::Random, without_timer(game.board.tiles[cell].thing)].contains(&without_timer(tile.thing))
        };
        let is_unchanged = next.tiles.iter().all(is_as_before) && !pending.has_cleared();

        if pending.played.is_some() || pending.is_shuffle {
            faults.extend(game.matches_left());
            if faults.is_empty() && !was_floating {
                faults.extend(game.missed_stage());
            }
            game.turn.lose_track();
        }
        let is_legal = step.played.as_ref().is_none_or(|played| game.allows(played));
        if step.played.is_some() && (is_legal || !is_unchanged) {
            game.begin_turn();
        }
        let before = game.board.clone();
        let had_unknown_layers = game.has_unknown_layers;
        let mut has_unseen_hits = false;
        let mut moved = None;
        if pending.is_shuffle {
            carry_layers(&mut next, &before.tiles);
            if step.played.is_some() && is_legal {
                // The board that was shuffled is not in the log.
                unchecked_reason = Some(UncheckedReason::Cascade);
                has_unseen_hits = true;
                game.turn.lose_track();
            } else {
                faults.extend(game.check_shuffle(line, &next.tiles));
            }
        } else if is_unchanged && !is_legal {
            carry_layers(&mut next, &before.tiles);
        } else {
            let evidence = StepEvidence {
                level: &game.level,
                turn: &game.turn,
                paths: &game.paths,
                before: &before,
                moved: game.moved.as_deref(),
                played: step.played.as_ref(),
                clear: pending.clear.as_ref().map(|(line, places)| (*line, &places[..])),
                after: &next,
                line,
            };
            let mut result = match self.is_by_turn && is_legal && !is_unchanged {
                true => StepResult::of_turn(&evidence, &mut game.sandbox, &mut self.signs),
                false => StepResult::of(&evidence, &mut game.sandbox),
            };
            if pending.is_clear_partial {
                result.excuse_spared();
            }
            has_unseen_hits = result.has_random_hits || result.has_unseen_waves;
            carry_layers(&mut next, &result.expected);
            let floating = game.floating(line, &next.tiles);
            game.is_floating = floating.is_some();
            let is_clean = result.is_clean();
            let stages_over = result.stages_over.filter(|_| is_clean && is_legal);
            match &pending.played {
                Some((line, played)) if !is_legal => faults.push(move_fault(
                    *line,
                    Departure::IllegalMove,
                    played,
                    "is not legal, but the game made it",
                )),
                Some((line, played)) if is_unchanged && !is_clean => faults.push(move_fault(
                    *line,
                    Departure::MoveRefused,
                    played,
                    "is legal, but it did nothing",
                )),
                _ if result.unchecked_reason.is_some() => unchecked_reason = result.unchecked_reason,
                // The same board twice says nothing new.
                None if is_unchanged && !is_clean => return game,
                _ => {
                    faults.extend(result.wave_faults.into_iter().filter(|fault| game.is_new_fault(fault)));
                    // Floating pieces are not where any fall would put them, so the board's other faults would
                    // only repeat that.
                    if floating.is_none() && !was_floating {
                        faults.extend(result.board_faults);
                    }
                }
            }
            faults.extend(floating.filter(|_| !is_unchanged));
            match stages_over {
                Some(over) => {
                    game.turn.advance(over, &result.hit);
                    carry_timers(level, &mut next, &result.expected);
                }
                None => game.turn.lose_track(),
            }
            moved = (is_clean && result.is_exact).then_some(result.moved);
            step.cleared_by_rules = result.cleared_by_rules;
            step.cleared_by_game = result.cleared_by_game;
            step.expected = unlogged::shown(level, &result.expected);
            step.spawned = result.spawned;
        }

        game.note_unlogged_layers(&next, has_unseen_hits);
        if (had_unknown_layers || game.has_unknown_layers) && !faults.is_empty() {
            unchecked_reason = Some(UncheckedReason::Locks);
            faults.clear();
        }
        step.logged = unlogged::shown(level, &next.tiles);
        step.is_undecided = unchecked_reason.is_some();
        self.audit.unchecked.extend(unchecked_reason.map(|reason| Unchecked { line, reason }));
        let index = self.audit.steps.len();
        self.audit.faults.extend(faults.into_iter().map(|fault| Fault { step: index, ..fault }));
        self.audit.steps.push(step);
        let class = |thing: Thing| thing.color().ok_or(thing.element());
        let stays = |&cell: &Cell| class(next.tiles[cell].thing) == class(before.tiles[cell].thing);
        game.reported_matches.retain(|cells| cells.iter().all(stays));
        game.line = line;
        game.board = next;
        game.moved = moved;
        game
    }
}

fn move_fault(line: usize, cause: Departure, played: &Move, what: &str) -> Fault {
    Fault::new(line, cause, played.cells(), format!("{played} {what}"))
}
