//! One thread's part of a batch: it plays runs, and counts what happens in them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::{Element, Game, Goal, Item, Move, Outcome, Role, Thing};
use cluefall_core::{BoxError, Random};

use super::histogram::round_down;
use super::{BatchReport, Run};
use crate::match3::bots::{Policy, Spender};

/// Plays games with one policy, and adds up their results.
pub(super) struct Worker<P> {
    game: Game,
    policy: P,
    spender: Option<Spender>,
    report: BatchReport,
    /// Moves by their number of waves. A histogram would be too slow to touch on every move.
    cascades: Vec<u64>,
    /// What remained of each goal of the board in play when this run reached it.
    goals: Vec<u32>,
    /// The elements in play on each board in turn.
    elements: Vec<Arc<Element>>,
}

impl<P: Policy> Worker<P> {
    pub(super) fn new(game: Game, policy: P, spender: Option<Spender>, report: BatchReport) -> Self {
        let elements = game.level().boards().flat_map(|board| board.elements_in_play()).collect();
        Self { game, policy, spender, report, cascades: Vec::new(), goals: Vec::new(), elements }
    }

    /// Returns the counts since the last call, and starts again from `empty_report`.
    pub(super) fn take_report(&mut self, empty_report: BatchReport) -> BatchReport {
        for (waves, count) in (0..).zip(self.cascades.drain(..)) {
            self.report.cascades.add(waves, count);
        }
        std::mem::replace(&mut self.report, empty_report)
    }

    /// Plays one game to the horizon, or until `cancel` is set.
    pub(super) fn play(
        &mut self,
        seed: u64,
        mut random: Random,
        cancel: &AtomicBool,
    ) -> Result<Run, BoxError> {
        self.game.restart(seed);
        self.policy.begin_game(self.game.level())?;
        self.note_goals();
        // The spender has its own stream, so that the policy plays as it would without it until the booster is used.
        let mut spender_random = random.stream(0);

        let mut longest_cascade = 0;
        let mut board = self.game.board_index();
        loop {
            if let Some(spender) = &mut self.spender {
                spender.spend_if_due(&mut self.game, &mut spender_random);
            }
            if std::mem::replace(&mut board, self.game.board_index()) != board {
                self.note_goals();
            }
            if self.game.has_used_limit() || !self.make_move(&mut random, cancel)? {
                break;
            }
            let waves = self.game.waves_in_turn() as usize;
            longest_cascade = longest_cascade.max(waves);
            if self.cascades.len() <= waves {
                self.cascades.resize(waves + 1, 0);
            }
            self.cascades[waves] += 1;
            let counts = &mut self.report.boards[board];
            counts.moves += 1;
            if let Some(heat) = &mut counts.heat {
                self.game.matched_in_turn().for_each(|cell| heat.matches[cell] += 1);
            }
        }
        let run = self.count_at_limit(longest_cascade as u16);
        while self.make_move(&mut random, cancel)? {}

        let report = &mut self.report;
        let totals = self.game.totals();
        report.boosters_used += totals.boosters;
        report.shuffles += totals.shuffles;
        report.moves += totals.moves;
        report.waves += totals.waves;
        report.pieces += totals.pieces;
        let needed = (self.game.outcome() == Outcome::Won).then(|| self.game.limit_needed());
        needed.into_iter().for_each(|needed| report.needed.add(needed.into(), 1));
        Ok(Run { needed, ..run })
    }

    fn note_goals(&mut self) {
        self.goals.clear();
        self.goals.extend((0..self.game.board().goals.len()).map(|goal| self.game.remaining(goal)));
    }

    /// Makes the policy's move. Returns false if play has ended.
    #[inline]
    fn make_move(&mut self, random: &mut Random, cancel: &AtomicBool) -> Result<bool, BoxError> {
        if self.game.outcome() != Outcome::Playing || cancel.load(Ordering::Relaxed) {
            return Ok(false);
        }
        let chosen = self.policy.choose_move(self.game.view(), random)?;
        if !matches!(chosen, Move::Booster(..)) && self.game.play_borrowed(&chosen) {
            Ok(true)
        } else {
            Err(format!("it played {chosen}, which is not legal").into())
        }
    }

    /// Adds the state of the game at the level's limit to the report, and returns its summary.
    fn count_at_limit(&mut self, longest_cascade: u16) -> Run {
        let game = &self.game;
        let report = &mut self.report;
        let totals = self.game.totals();
        let outcome = match game.outcome() {
            Outcome::Playing => Outcome::Lost,
            // Under the level's own limit the game is lost before it can be stuck.
            Outcome::Stuck if game.has_used_limit() => Outcome::Lost,
            outcome => outcome,
        };
        report.runs += 1;
        report.wins += u64::from(outcome == Outcome::Won);
        report.stuck += u64::from(outcome == Outcome::Stuck);
        report.runaway += u64::from(outcome == Outcome::Runaway);
        if let Some(element) = game.lost_to() {
            *report.lost_to.entry(element).or_default() += 1;
        }
        report.made.add(game);
        let scores =
            if outcome == Outcome::Won { &mut report.winning_scores } else { &mut report.losing_scores };
        scores.add(round_down(game.score(), 3), 1);
        if outcome == Outcome::Won {
            report.scores_for_stars.add(game);
        }

        // A thing that grows can leave more to do than there was at the start.
        let percent_left = |(goal, &at_start): (usize, &u32)| {
            (100 * u64::from(game.remaining(goal))).div_ceil(at_start.max(1).into())
        };
        let shares = self.goals.iter().enumerate().map(percent_left).enumerate();
        let furthest = shares.rev().max_by_key(|&(_, percent)| percent).filter(|_| outcome != Outcome::Won);
        let board = game.board_index();
        report.boards[board].losses += u64::from(outcome != Outcome::Won);
        if let Some((goal, _)) = furthest {
            report.boards[board].held_back_by[goal] += 1;
            self.count_remaining_obstacles();
        }
        Run {
            outcome,
            needed: None,
            moves: totals.moves.try_into().unwrap_or(u32::MAX),
            score: self.game.score().try_into().unwrap_or(u32::MAX),
            longest_cascade,
            board: board as u8,
            held_back_by: furthest.and_then(|(goal, _)| goal.try_into().ok()),
            percent_left: furthest.map_or(0, |(_, percent)| percent.min(100) as u8),
        }
    }

    /// Adds to the heat map the cells that still hold an obstacle, a deliverable or a piece that a goal names, and
    /// those that still need carpet.
    fn count_remaining_obstacles(&mut self) {
        let Some(heat) = &mut self.report.boards[self.game.board_index()].heat else { return };
        let position = self.game.position();
        let goals = self.game.board().goals.iter().zip(&position.goals);
        let unmet = goals.filter(|&(_, &left)| left > 0).map(|(&goal, _)| goal);
        let wants_carpet = unmet.clone().any(|goal| matches!(goal, Goal::Cover(_)));
        let is_counted = |element: &Element| match element.role {
            Role::Obstacle | Role::Deliverable => true,
            Role::Piece => unmet.clone().filter_map(Goal::target).any(|name| element.is_called(name)),
            Role::Plain | Role::Special => false,
        };
        let is_left = |item: Item| self.elements.iter().any(|it| it.name == item.element && is_counted(it));
        for (cell, tile) in position.tiles.iter().filter(|(_, tile)| tile.thing != Thing::Hole) {
            heat.obstacles_left[cell] +=
                u64::from(tile.items().any(|(_, item)| is_left(item)) || (wants_carpet && !tile.carpet));
        }
    }
}
