//! The fields of `sim --json` and the columns of `sim --csv`, which share their names.

use std::fmt::Display;

use cluefall_core::match3::Name;
use cluefall_core::match3::built_in::{BOMB, FLYER, LINE, MUNCHKIN, RAINBOW};
use cluefall_core::{Cell, Grid};
use cluefall_project::format::goals_in_words;
use cluefall_sim::PairedChange;
use cluefall_sim::match3::{
    BoardReport, BoosterWorth, HeatMaps, Histogram, ObstacleEffect, StarSuggestion, Unfamiliar,
};
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::measured::{BotResults, LevelResults};
use super::record::OutputRecord;

/// The specials that have a field of their own, whatever the level, as in `made_line`.
const MADE_FIELDS: [Name; 5] = [LINE, BOMB, RAINBOW, MUNCHKIN, FLYER];

/// One bot's results on one level.
#[derive(Clone, Copy)]
pub(super) struct SimRow<'a> {
    pub(super) results: &'a LevelResults,
    pub(super) measured: &'a BotResults,
}

impl<'a> SimRow<'a> {
    pub(super) fn json(self, arguments: &Arguments) -> OutputRecord {
        let report = &self.measured.report;
        let suggestion = report.suggested_stars();
        let pairs = |counts: &Histogram| Value::from_iter(counts.iter().map(|pair| json!(pair)));
        let goals = self.held_back_by().map(|(goal, runs)| json!({"goal": goal, "runs": runs}));
        let mut record = (self.wins().with("interval", json!(report.interval())))
            .with("win_rate_by_limit", report.win_rate_by_limit())
            .and(self.numbers(arguments.target))
            .with("suggested_stars", json!(stars_with_own_bonus(suggestion)))
            .with(
                "suggested_scoring",
                suggestion.map(|it| json!({"stars": it.stars, "move_bonus": it.move_bonus})),
            )
            .with("held_back_by", Value::from_iter(goals))
            .with("needed", pairs(&report.needed))
            .with("cascades", pairs(&report.cascades))
            .with("approximate", self.results.level.is_approximate())
            .with("made", Value::from_iter(report.all_made_per_run()))
            .with("lost_to", json!(report.lost_to))
            .with("input", self.results.level.rules.input.name())
            .with("unfamiliar", report.estimate().unfamiliar.map(Unfamiliar::name))
            .with("boards", Value::from_iter(report.boards.iter().map(board_json)));
        if let Some(heat) = report.boards.first().and_then(|board| board.heat.as_ref()) {
            record = record.with("heat", heat_json(heat));
        }
        if let Some(worths) = &self.measured.worths {
            let worth = |worth: &BoosterWorth| {
                json!(
                    worth_fields(worth)
                        .with("interval", json!(worth.change.interval))
                        .with("clear", worth.change.is_significant())
                )
            };
            record = record.with("boosters", Value::from_iter(worths.iter().map(worth)));
        }
        if let Some(effects) = &self.measured.effects {
            let effect = |ObstacleEffect { without, change, .. }: &ObstacleEffect| json!({"without": without.to_string(), "change": change.difference, "interval": change.interval, "clear": change.is_significant()});
            record = record.with("what_if", Value::from_iter(effects.iter().map(effect)));
        }
        record
    }

    pub(super) fn level_row(self, target: Option<f64>) -> OutputRecord {
        let report = &self.measured.report;
        let suggestion = report.suggested_stars();
        let star = |index: usize| stars_with_own_bonus(suggestion).map(|stars| stars[index]);
        let scoring = suggestion.map(|suggestion| {
            let [one, two, three] = suggestion.stars;
            format!("stars: [{one}, {two}, {three}], move_bonus: {}", suggestion.move_bonus)
        });
        let goals: Vec<_> = self.held_back_by().map(|(goal, runs)| format!("{goal}: {runs}")).collect();
        let losses: Vec<_> = report.boards.iter().map(|board| board.losses.to_string()).collect();
        let cascades: Vec<_> =
            report.cascades.iter().map(|(waves, moves)| format!("{waves}={moves}")).collect();
        (self.wins().with("interval_low", report.interval().0).with("interval_high", report.interval().1))
            .and(self.numbers(target))
            .with("suggested_star_1", star(0))
            .with("suggested_star_2", star(1))
            .with("suggested_star_3", star(2))
            .with("held_back_by", goals.join("; "))
            .with("cascades", cascades.join(" "))
            .with("approximate", self.results.level.is_approximate())
            .with("suggested_scoring", scoring)
            .with("made", name_list(report.all_made_per_run()))
            .with("lost_to", name_list(report.lost_to.clone()))
            .with("input", self.results.level.rules.input.name())
            .with("losses_by_board", losses.join(" "))
            .with("unfamiliar", report.estimate().unfamiliar.map(Unfamiliar::name))
    }

    pub(super) fn limit_rows(self) -> impl Iterator<Item = OutputRecord> {
        (0u32..).zip(self.measured.curve()).map(move |(limit, (estimate, runs))| {
            self.key_fields().with("limit", limit).with("win_rate", estimate.rate).with("needed", runs)
        })
    }

    pub(super) fn cell_rows(self) -> impl Iterator<Item = OutputRecord> {
        let boards = self.results.level.boards().zip(&self.measured.report.boards).enumerate();
        boards.flat_map(move |(index, (board, report))| {
            let row = |cell: Cell| {
                let heat = report.heat.as_ref()?;
                let row =
                    self.key_fields().with("cell", cell.to_string()).with("matches", heat.matches[cell]);
                Some(row.with("standing", heat.obstacles_left[cell]).with("board_index", index))
            };
            Vec::from_iter(board.cells().filter_map(row))
        })
    }

    pub(super) fn obstacle_rows(self) -> impl Iterator<Item = OutputRecord> {
        self.measured.effects.iter().flatten().map(move |ObstacleEffect { without, change, .. }| {
            let row =
                self.key_fields().with("without", without.to_string()).with("change", change.difference);
            row.and(interval_columns(*change))
        })
    }

    pub(super) fn booster_rows(self) -> impl Iterator<Item = OutputRecord> {
        let row = move |worth: &BoosterWorth| {
            self.key_fields().and(worth_fields(worth)).and(interval_columns(worth.change))
        };
        self.measured.worths.iter().flatten().map(row)
    }

    /// Each run, with its [`Self::key_fields`] and its board.
    pub(super) fn run_rows(self) -> impl Iterator<Item = OutputRecord> {
        let runs = self.runs().zip(self.measured.report.each_run());
        runs.map(move |(record, run)| self.key_fields().and(record).with("board_index", run.board))
    }

    /// Each run, without its [`Self::key_fields`].
    pub(super) fn runs(self) -> impl Iterator<Item = OutputRecord> {
        (0u64..).zip(self.measured.report.each_run()).map(move |(index, run)| {
            let level = &self.results.level;
            let goal = run.held_back_goal(level).map(|goal| level.describe_goal(goal));
            (OutputRecord::default()
                .with("run", index)
                .with("game_seed", self.measured.batch.game_seed(index)))
            .with("outcome", run.outcome.to_string())
            .with("needed", run.needed)
            .with("moves", run.moves)
            .with("score", run.score)
            .with("longest_cascade", run.longest_cascade)
            .with("percent_left", run.percent_left)
            .with("held_back_by", goal.map(|goal| level.about_board(run.board.into(), &goal)))
        })
    }

    pub(super) fn key_fields(self) -> OutputRecord {
        OutputRecord::default().with("file", &*self.results.file).with("bot", self.measured.player.name())
    }

    fn wins(self) -> OutputRecord {
        let BotResults { batch, report, .. } = self.measured;
        let record = self.key_fields().with("seed", batch.seed).with("runs", report.runs);
        record.with("wins", report.wins).with("win_rate", report.win_rate())
    }

    fn numbers(self, target: Option<f64>) -> OutputRecord {
        let BotResults { player, report, .. } = self.measured;
        let mut record =
            (OutputRecord::default().with("stuck", report.stuck).with("runaway", report.runaway))
                .with("shuffles", report.shuffles)
                .with("moves", report.moves)
                .with("waves", report.waves)
                .with("pieces", report.pieces)
                .with("skill", player.skill())
                .with("calibrated", player.settings.calibration().is_some())
                .with("limit", report.limit.amount())
                .with("unit", self.results.unit())
                .with("horizon", report.horizon)
                .with("attempts_per_win", report.attempts_per_win())
                .with("needed_mean", report.needed.mean())
                .with("needed_median", report.median_needed())
                .with("needed_best", report.best_needed())
                .with("never_won", report.never_won())
                .with("near_misses", report.near_misses())
                .with("cascade_mean", report.cascades.mean())
                .with("cascade_longest", report.cascades.quantile(1.0));
        for name in MADE_FIELDS {
            record = record.with(format!("made_{name}"), report.made_per_run(name));
        }
        for (runs, scores) in [("won", &report.winning_scores), ("lost", &report.losing_scores)] {
            for (name, share) in [("low", 0.05), ("median", 0.5), ("high", 0.95)] {
                record = record.with(format!("{runs}_score_{name}"), scores.quantile(share));
            }
        }
        let Some(target) = target else { return record };
        let fit = self.measured.limit_for(target);
        (record.with("target", target).with("target_limit", fit.map(|fit| fit.limit.amount())))
            .with("target_win_rate", fit.map(|fit| fit.win_rate.share()))
            .with("target_reached", fit.is_some())
    }

    fn held_back_by(self) -> impl Iterator<Item = (String, u64)> + use<'a> {
        let goals = goals_in_words(&self.results.level).into_iter();
        goals.zip(self.measured.held_back_by())
    }
}

fn board_json(board: &BoardReport) -> Value {
    let mut fields = json!({"losses": board.losses, "moves": board.moves});
    if let Some(heat) = &board.heat {
        fields["heat"] = heat_json(heat);
    }
    fields
}

fn heat_json(heat: &HeatMaps) -> Value {
    let rows = |grid: &Grid<u64>| Value::from_iter(grid.rows());
    json!({"matches": rows(&heat.matches), "standing": rows(&heat.obstacles_left)})
}

fn worth_fields(worth: &BoosterWorth) -> OutputRecord {
    (OutputRecord::default().with("booster", worth.booster.as_str()).with("title", &*worth.title))
        .with("used", worth.used)
        .with("win_rate_without", worth.win_rate_without())
        .with("win_rate_with", worth.win_rate_with())
        .with("change", worth.change.difference)
}

fn interval_columns(change: PairedChange) -> OutputRecord {
    let (low, high) = change.interval;
    let record = OutputRecord::default().with("interval_low", low).with("interval_high", high);
    record.with("clear", change.is_significant())
}

/// The suggested stars, if they can be copied into the level with no other change.
fn stars_with_own_bonus(suggestion: Option<StarSuggestion>) -> Option<[u32; 3]> {
    suggestion.filter(|it| !it.needs_new_bonus).map(|it| it.stars)
}

/// Figures by element, for one cell of CSV: `line=2.5 bomb=1`.
fn name_list(figures: impl IntoIterator<Item = (Name, impl Display)>) -> String {
    figures.into_iter().map(|(name, figure)| format!("{name}={figure}")).collect::<Vec<_>>().join(" ")
}
