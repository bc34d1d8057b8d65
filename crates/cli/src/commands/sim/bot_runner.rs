//! Runs the built-in and external bots that were asked for.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::Level;
use cluefall_project::external_bot::ExternalBot;
use cluefall_project::measure::{MeasureOverrides, MeasureSettings};
use cluefall_project::storage::{LevelContext, LoadError};
use cluefall_sim::match3::{BatchError, BoosterWorth, ObstacleEffect, Policy};
use cluefall_sim::{Batch, Bot};

use super::arguments::Arguments;
use super::measured::{BotLabel, BotResults};
use crate::output::Failure;
use crate::output::progress::{progress_bar, progress_line};

/// One bot to play every level with.
pub(super) struct BotRunner {
    overrides: MeasureOverrides,
    /// An external bot's command, and a copy of the program for each thread.
    external: Option<(String, Vec<ExternalBot>)>,
}

impl BotRunner {
    pub(super) fn all(arguments: &Arguments, threads: usize) -> Result<Vec<Self>, Failure> {
        let overrides = arguments.player.apply_to(arguments.batch.overrides())?;
        let with_bot = |bot| MeasureOverrides { bot, ..overrides.clone() };
        let mut bots: Vec<_> = arguments.bot.iter().cloned().map(Some).collect();
        if bots.is_empty() && (arguments.bot_command.is_none() || arguments.player.calibration.is_some()) {
            bots.push(None);
        }
        if bots.is_empty() && overrides.skill.is_some() {
            return Err(Failure::unusable("--skill is for the built-in bots, and not for --bot-command"));
        }
        let built_in = bots.into_iter().map(|bot| Self { overrides: with_bot(bot), external: None });
        let external = arguments.bot_command.iter().map(|command| {
            let programs = (0..threads).map(|_| ExternalBot::new(command, arguments.bot_timeout)).collect();
            // Naming a bot leaves the calibration unread. The program plays in that bot's place.
            Self { overrides: with_bot(Some(Bot::default())), external: Some((command.clone(), programs)) }
        });
        Ok(built_in.chain(external).collect())
    }

    /// Resolves the bot's settings for one level.
    pub(super) fn on_level(&self, context: &LevelContext) -> Result<BotLabel, LoadError> {
        let settings = MeasureSettings::of_level(context, &self.overrides)?;
        Ok(BotLabel { settings, command: self.external.as_ref().map(|(command, _)| command.clone()) })
    }

    /// Plays a level on the current pool. `label` is shown with the progress.
    pub(super) fn measure(
        &mut self,
        level: &Level,
        player: BotLabel,
        arguments: &Arguments,
        label: &str,
    ) -> Result<BotResults, BatchError> {
        let mut batch = player.settings.batch().clone();
        batch.horizon = arguments.horizon;
        batch.detailed = arguments.heat || arguments.each_run;
        match &mut self.external {
            Some((_, programs)) => play(batch, programs, level, player, arguments, label),
            None => {
                let mut players = batch.players();
                play(batch, &mut players, level, player, arguments, label)
            }
        }
    }
}

fn play(
    batch: Batch,
    policies: &mut [impl Policy],
    level: &Level,
    player: BotLabel,
    arguments: &Arguments,
    label: &str,
) -> Result<BotResults, BatchError> {
    let never = AtomicBool::new(false);
    // The paired batches run first, so that their runs are freed before the report's are collected.
    let effects = arguments.what_if.then(|| {
        let line = progress_line();
        let show = |so_far: &[ObstacleEffect]| {
            line.set_message(format!("{label}: {} obstacles tried", so_far.len()))
        };
        batch.what_if_by(policies, level, &never, show)
    });
    let effects = effects.transpose()?;
    let worths = arguments.boosters.then(|| {
        let line = progress_line();
        let show =
            |so_far: &[BoosterWorth]| line.set_message(format!("{label}: {} boosters tried", so_far.len()));
        batch.booster_worth_by(policies, level, &never, show)
    });
    let worths = worths.transpose()?;
    let bar = progress_bar(batch.runs, "runs").with_message(format!(", {label}"));
    let report = batch.run_by(policies, level, &never, |so_far| bar.set_position(so_far.runs))?;
    Ok(BotResults { player, batch, report, effects, worths })
}
