//! Reads a log statement by statement, and checks each step.

use cluefall_core::Cell;
use cluefall_core::match3::{
    BoosterUse, Level, LogEntry, LogPlace, LogStatement, LoggedBoard, Move, Thing, Tile,
};

use super::boards::{have_same_shape, index_of};
use super::evidence::StepEvidence;
use super::fault::{Departure, Fault};
use super::moves;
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
    /// Whether a game's next first board may come from the middle of play.
    is_after_reset: bool,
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
    /// Whether the level's next board follows them.
    ends_board: bool,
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
                self.is_after_reset = false;
                self.level = Some((**level).clone());
            }
            LogStatement::Move(played) => {
                // A game that logs no board after a swap has refused it, unless it cleared something.
                if self.pending.played.is_some() {
                    match self.game.as_ref().filter(|_| !self.pending.has_cleared()) {
                        Some(game) => self.take_board(entry.line, game.board.clone()),
                        None => self.reset(),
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
            LogStatement::Reset => self.reset(),
        }
        if matches!(entry.statement, LogStatement::Move(_) | LogStatement::Clear(_) | LogStatement::Shuffle) {
            self.pending.last_line = Some(entry.line);
        }
    }

    fn reset(&mut self) {
        self.end_game();
        self.is_after_reset = true;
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
        let is_same = |game: &TrackedGame| {
            size(&game.board) == size(&board) && board.index.is_none_or(|index| index == game.board_index)
        };
        if let Some(game) = self.game.take_if(|game| is_same(game)) {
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
        let given = self.level.as_ref();
        let next_index = self.game.as_ref().and_then(|game| {
            let may_be_same = board.index.is_none() && have_same_shape(&game.board.tiles, &board.tiles);
            index_of(given, &board, game.board_index + 1)
                .filter(|&index| !may_be_same && index != game.board_index)
        });
        if let Some(index) = next_index {
            self.pending.ends_board = true;
            self.end_game();
            self.game = self.begin_game(line, board, index, true);
            return;
        }
        let pending = std::mem::take(&mut self.pending);
        self.game = match self.game.take() {
            Some(game) if have_same_shape(&game.board.tiles, &board.tiles) => {
                Some(self.check_step(game, pending, line, board))
            }
            game => {
                if game.is_some() {
                    self.reject_board(line, "this board has another size or other holes than the last: log `reset` before a new level");
                } else if let Some(line) = pending.last_line {
                    self.mark_unchecked(line, UncheckedReason::NoBoardBefore);
                }
                let index = index_of(self.level.as_ref(), &board, 0).unwrap_or(0);
                self.begin_game(line, board, index, !self.is_after_reset)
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
    fn begin_game(
        &mut self,
        line: usize,
        board: LoggedBoard,
        index: usize,
        is_start: bool,
    ) -> Option<TrackedGame> {
        let started = TrackedGame::new(self.level.as_ref(), index, is_start, line, board);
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
        let booster = pending.played.as_ref().and_then(|(_, played)| moves::booster_use(level, played));
        let is_shuffle_booster = booster == Some(BoosterUse::AsShuffle);
        let mut step = AuditStep {
            line,
            liquid: game.liquid.rows,
            later_liquid: [game.liquid.rows; 2],
            is_shuffle: pending.is_shuffle || is_shuffle_booster,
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
        if let Some(played) = step.played.as_ref().filter(|_| is_legal || !is_unchanged) {
            game.begin_turn(played);
        }
        let before = game.board.clone();
        let had_unknown_layers = game.has_unknown_layers;
        let mut has_unseen_hits = false;
        let mut moved = None;
        let mut is_liquid_known = true;
        if step.is_shuffle {
            carry_layers(&mut next, &before.tiles);
            if let Some((line, played)) =
                pending.played.as_ref().filter(|_| is_shuffle_booster && is_unchanged)
            {
                faults.extend(
                    (is_legal && game.must_change_in_shuffle()).then(|| moves::refused(*line, played)),
                );
            } else if step.played.is_some() && is_legal && !is_shuffle_booster {
                // The board that was shuffled is not in the log.
                unchecked_reason = Some(UncheckedReason::Cascade);
                has_unseen_hits = true;
                game.turn.lose_track();
                game.liquid.follow(game.liquid.rows, false);
            } else {
                faults.extend(game.check_shuffle(line, &next.tiles, is_shuffle_booster));
            }
        } else if is_unchanged && !is_legal {
            carry_layers(&mut next, &before.tiles);
        } else {
            let mut evidence = StepEvidence {
                liquid: game.liquid.rows,
                level: &game.level,
                turn: &game.turn,
                paths: &game.paths,
                before: &before,
                moved: game.moved.as_deref(),
                played: step.played.as_ref(),
                clear: pending.clear.as_ref().map(|(line, places)| (*line, &places[..])),
                after: &next,
                ends_board: pending.ends_board,
                line,
            };
            game.liquid.infer(&evidence, &mut game.sandbox);
            evidence.liquid = game.liquid.rows;
            is_liquid_known = game.liquid.is_known;
            step.liquid = game.liquid.rows;
            let mut result = match self.is_by_turn && is_legal && !is_unchanged {
                true => StepResult::of_turn(&evidence, &mut game.sandbox, &mut self.signs),
                false => StepResult::of(&evidence, &mut game.sandbox),
            };
            if pending.is_clear_partial {
                result.excuse_spared();
            }
            has_unseen_hits = result.has_random_hits || result.has_unseen_waves;
            carry_layers(&mut next, &result.expected);
            let is_clean = result.is_clean();
            let is_repeated = step.played.is_none() && is_unchanged && !is_clean;
            if !is_repeated {
                game.liquid.follow(result.liquid, is_clean && is_legal && !has_unseen_hits);
                game.liquid.take_from(&next);
            }
            let floating = game.floating(line, &next.tiles).filter(|_| game.liquid.is_known);
            game.is_floating = floating.is_some();
            let stages_over = result.stages_over.filter(|_| is_clean && is_legal);
            match &pending.played {
                Some((line, played)) if !is_legal => {
                    faults.push(moves::accepted(level, &before.tiles, *line, played))
                }
                Some((line, played)) if is_unchanged && !is_clean => {
                    faults.push(moves::refused(*line, played))
                }
                _ if result.unchecked_reason.is_some() => unchecked_reason = result.unchecked_reason,
                // The same board twice says nothing new.
                None if is_repeated => return game,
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
            step.later_liquid[0] = result.liquid;
            step.spawned = result.spawned;
        }

        game.note_unlogged_layers(&next, has_unseen_hits);
        if (had_unknown_layers || game.has_unknown_layers) && !faults.is_empty() {
            unchecked_reason = Some(UncheckedReason::Locks);
            faults.clear();
        }
        let is_about_move =
            |fault: &Fault| matches!(fault.cause, Departure::IllegalMove | Departure::MoveRefused);
        if !is_liquid_known && !faults.iter().all(is_about_move) {
            unchecked_reason = Some(UncheckedReason::Liquid);
            faults.clear();
        }
        game.liquid.take_from(&next);
        step.later_liquid[1] = game.liquid.rows;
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
