//! The bots that were asked for, built in or outside.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::Level;
use cluefall_project::disk;
use cluefall_project::match3::OutsideBot;
use cluefall_sim::match3::{BatchError, Chooser, Effect, Player};
use cluefall_sim::{Batch, Bot, Report};

use super::arguments::Arguments;
use super::measured::{Measured, Who};
use crate::output::Failure;
use crate::progress::Progress;

pub(super) struct Entrant {
    pub(super) who: Who,
    batch: Batch,
    /// A copy of an outside program for each thread, or none for a built-in bot.
    programs: Vec<OutsideBot>,
}

impl Entrant {
    pub(super) fn all(arguments: &Arguments, threads: usize) -> Result<Vec<Self>, Failure> {
        let calibration = arguments.calibration.as_deref().map(disk::load_calibration);
        let calibration = calibration.transpose().map_err(Failure::unusable)?;
        let skill = calibration.map(|calibration| calibration.skill).or(arguments.skill).unwrap_or(1.0);
        let mut bots = calibration.map_or_else(|| arguments.bot.clone(), |calibration| vec![calibration.bot]);
        if bots.is_empty() && arguments.bot_command.is_none() {
            bots.push(Bot::default());
        }
        if bots.is_empty() && arguments.skill.is_some() {
            return Err(Failure::unusable("--skill is for the built-in bots, and not for --bot-command"));
        }
        let entrant = |bot, who, programs| {
            let mut batch = arguments.batch.batch(bot);
            (batch.skill, batch.horizon) = (skill, arguments.horizon);
            batch.detailed = arguments.heat || arguments.each_run;
            Self { who, batch, programs }
        };
        let built_in = bots.into_iter().map(|bot| {
            let who =
                Who { name: bot.name().into(), skill: Some(skill), is_calibrated: calibration.is_some() };
            entrant(bot, who, Vec::new())
        });
        let outside = arguments.bot_command.iter().map(|command| {
            let programs = (0..threads).map(|_| OutsideBot::new(command, arguments.bot_timeout)).collect();
            entrant(
                Bot::default(),
                Who { name: command.clone(), skill: None, is_calibrated: false },
                programs,
            )
        });
        Ok(built_in.chain(outside).collect())
    }

    /// Plays a level on the current pool. `label` starts the line of progress.
    pub(super) fn measure(
        &mut self,
        level: &Level,
        what_if: bool,
        label: &str,
    ) -> Result<Measured, BatchError> {
        let Self { who, batch, programs } = self;
        let (report, effects) = if programs.is_empty() {
            let mut players = vec![Player::new(batch.bot, batch.skill); rayon::current_num_threads()];
            play(batch, &mut players, level, what_if, label)?
        } else {
            play(batch, programs, level, what_if, label)?
        };
        Ok(Measured { who: who.clone(), batch: batch.clone(), report, effects })
    }
}

fn play(
    batch: &Batch,
    choosers: &mut [impl Chooser],
    level: &Level,
    what_if: bool,
    label: &str,
) -> Result<(Report, Option<Vec<Effect>>), BatchError> {
    let (never, mut progress) = (AtomicBool::new(false), Progress::new());
    // First, so that its runs are gone from memory before those of the report arrive.
    let show = |so_far: &[Effect]| progress.show(|| format!("{label}: {} obstacles tried", so_far.len()));
    let effects = what_if.then(|| batch.what_if_by(choosers, level, &never, show)).transpose()?;
    let show = |so_far: &Report| progress.show(|| format!("{label}: {} of {} runs", so_far.runs, batch.runs));
    Ok((batch.run_by(choosers, level, &never, show)?, effects))
}
