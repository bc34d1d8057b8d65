//! The generator's search: a genetic algorithm with two populations.
//!
//! Feasible levels compete on how near they measure to the target, and infeasible ones on how near they are to
//! feasible. A child joins whichever population it belongs to.

use std::sync::atomic::AtomicBool;

use cluefall_core::Random;
use cluefall_core::match3::Level;
use rayon::prelude::*;

use super::design::{Breeder, Design};
use super::feasibility::{similarity, violations};
use super::goals::has_free_count;
use super::painter::LevelPainter;
use super::settings::{GeneratorError, GeneratorSettings};
use super::trial::{MeasuredLevel, Trial, TrialRunner};

const POPULATION: usize = 16;
const CHILDREN: usize = 48;
/// At most this many feasible levels may look alike, to keep the population diverse.
const MAX_ALIKE: usize = 3;

/// A member of a population: its design, and its level with the measurements so far.
#[derive(Clone, Debug)]
struct Candidate {
    design: Design,
    trial: Trial,
    /// Roughly how many cells break a constraint; 0 if the level is feasible.
    violations: f64,
}

/// The state of a search after one generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    /// The generation's number, from 1.
    pub number: u32,
    /// How far each feasible level measures from the target, the best first. The unit is the tolerance:
    /// 3 points of win rate, or one move.
    pub misses: Vec<f64>,
    /// Roughly how many cells are at fault in each infeasible level, the best first.
    pub violations: Vec<f64>,
    /// The results so far.
    pub found: usize,
    /// The games played so far.
    pub runs: u64,
    /// The moves played so far.
    pub moves: u64,
}

/// A search for levels, made one generation at a time. One that falls short has only its [closest](Self::closest) level.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use cluefall_core::match3::Level;
/// use cluefall_sim::match3::generate::{GeneratorSettings, Evolution, DifficultyTarget};
///
/// let template = Level::new(6, 6);
/// let mut settings = GeneratorSettings::new(&template, DifficultyTarget::WinRate(0.5));
/// settings.count = 1;
/// settings.confirming_runs = 1000;
/// let mut evolution = Evolution::new(&template, settings)?;
/// while !evolution.is_over() {
///     evolution.step(&AtomicBool::new(false))?;
/// }
/// assert!(evolution.results()[0].is_on_target);
/// # Ok::<(), cluefall_sim::match3::generate::GeneratorError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evolution {
    settings: GeneratorSettings,
    painter: LevelPainter,
    runner: TrialRunner,
    feasible: Vec<Candidate>,
    infeasible: Vec<Candidate>,
    results: Vec<MeasuredLevel>,
    closest: Option<MeasuredLevel>,
    generations: u32,
    /// The generations since the last result.
    stalled_generations: u32,
}

impl Evolution {
    /// Returns a search that has not begun, or an error if a setting is out of range.
    pub fn new(template: &Level, settings: GeneratorSettings) -> Result<Self, GeneratorError> {
        settings.check(template)?;
        let painter = LevelPainter::new(template, &settings);
        let runner = TrialRunner::new(&settings, template);
        Ok(Self {
            settings,
            painter,
            runner,
            feasible: Vec::new(),
            infeasible: Vec::new(),
            results: Vec::new(),
            closest: None,
            generations: 0,
            stalled_generations: 0,
        })
    }

    /// Returns the search's settings.
    pub fn settings(&self) -> &GeneratorSettings {
        &self.settings
    }

    /// Whether it has all the levels that it was asked for, or has given up.
    pub fn is_over(&self) -> bool {
        self.results.len() >= self.settings.count || self.stalled_generations >= self.settings.patience.max(1)
    }

    /// Lets a finished search continue. If it has all its levels, it looks for one more.
    pub fn extend(&mut self) {
        self.settings.count = self.settings.count.max(self.results.len() + 1);
        self.stalled_generations = 0;
        self.closest = None;
    }

    /// Returns the levels that are confirmed to be on target, in the order found.
    pub fn results(&self) -> &[MeasuredLevel] {
        &self.results
    }

    /// Returns, once the search has given up, its nearest level beyond the results, measured on fresh seeds.
    /// `None` if no other level was feasible.
    pub fn closest(&self) -> Option<&MeasuredLevel> {
        self.closest.as_ref()
    }

    /// Returns the best feasible levels that are not results yet, none of them alike.
    pub fn contenders(&self) -> Vec<MeasuredLevel> {
        let mut contenders: Vec<&Trial> = Vec::new();
        for trial in self.feasible.iter().map(|candidate| &candidate.trial) {
            if contenders.iter().all(|other| self.similarity(&trial.level, &other.level) == 0.0) {
                contenders.push(trial);
            }
        }
        contenders.into_iter().map(|trial| self.runner.measured(trial, &trial.totals)).collect()
    }

    /// Breeds and measures one generation, on the current rayon pool. After an error, such as `cancel` being
    /// set, the search is as it was, and going on gives the levels that it would have given.
    pub fn step(&mut self, cancel: &AtomicBool) -> Result<Generation, GeneratorError> {
        let mut next = self.clone();
        next.breed();
        next.measure(cancel)?;
        *self = next;
        Ok(Generation {
            number: self.generations,
            misses: self.feasible.iter().map(|candidate| self.runner.miss(&candidate.trial.totals)).collect(),
            violations: self.infeasible.iter().map(|candidate| candidate.violations).collect(),
            found: self.results.len(),
            runs: self.runner.runs,
            moves: self.runner.moves,
        })
    }

    fn similarity(&self, level: &Level, other: &Level) -> f64 {
        similarity(level, other, &self.painter, &self.settings)
    }

    fn breed(&mut self) {
        self.generations += 1;
        let mut breeder = Breeder {
            settings: &self.settings,
            size: self.painter.size(),
            template: &self.painter.blank,
            random: Random::new(self.settings.seed).stream(0).stream(self.generations.into()),
        };
        let designs: Vec<_> = (0..CHILDREN).map(|_| self.child(&mut breeder)).collect();
        let found: Vec<Level> = self.results.iter().map(|it| it.level.board(self.settings.board)).collect();
        let candidate = |design: Design| {
            let level = self.painter.paint(&design, &self.settings);
            let alike: f64 = found.iter().map(|board| self.similarity(&level, board)).sum();
            Candidate {
                violations: violations(&level, &self.painter, &self.settings) + alike,
                design,
                trial: level.into(),
            }
        };
        let children: Vec<_> = designs.into_par_iter().map(candidate).collect();
        for child in children {
            let population = if child.violations == 0.0 { &mut self.feasible } else { &mut self.infeasible };
            if population.iter().all(|other| other.trial.level != child.trial.level) {
                population.push(child);
            }
        }
    }

    fn child(&self, breeder: &mut Breeder<'_>) -> Design {
        let is_newcomer = breeder.random.fraction() < self.settings.random_share;
        let parent = self.parent(&mut breeder.random).filter(|_| !is_newcomer);
        let Some(parent) = parent else { return breeder.random_design() };
        let mut design = match self.parent(&mut breeder.random) {
            Some(mate) if breeder.random.below(4) == 0 => breeder.cross(&parent.design, &mate.design),
            _ => parent.design.clone(),
        };
        let excess =
            if parent.violations == 0.0 { parent.trial.totals.excess(self.settings.target) } else { 0.0 };
        let level = &parent.trial.level;
        let has_counted_goals = level.goals.iter().any(|&goal| has_free_count(level, goal));
        for _ in 0..1 + (excess.abs() / 6.0).min(2.0) as u32 {
            let is_aimed = excess != 0.0 && breeder.random.below(5) > 0;
            let is_harder = if is_aimed { excess < 0.0 } else { breeder.random.below(2) == 0 };
            breeder.mutate(&mut design, if is_harder { 1 } else { -1 }, has_counted_goals);
        }
        design
    }

    /// Picks a parent by a tournament of two within one population. Both populations are sorted, best first.
    fn parent(&self, random: &mut Random) -> Option<&Candidate> {
        let is_feasible =
            random.below(self.feasible.len() * 3 + self.infeasible.len() + 1) < self.feasible.len() * 3;
        let population = if is_feasible { &self.feasible } else { &self.infeasible };
        let size = population.len().max(1);
        population.get(random.below(size).min(random.below(size)))
    }

    fn measure(&mut self, cancel: &AtomicBool) -> Result<(), GeneratorError> {
        let mut trials: Vec<_> = self.feasible.iter_mut().map(|candidate| &mut candidate.trial).collect();
        self.runner.race(&mut trials, cancel)?;
        self.stalled_generations += 1;
        if let Some(finalist) = trials.into_iter().find(|trial| self.runner.is_finalist(trial))
            && let (result, true) = self.runner.confirm(finalist, cancel)?
        {
            self.accept(result);
        }
        self.select();
        if self.is_over()
            && self.results.len() < self.settings.count
            && let Some(best) = self.feasible.first_mut()
        {
            match self.runner.confirm(&mut best.trial, cancel)?.0 {
                result if result.is_on_target => self.accept(result),
                closest => self.closest = Some(closest),
            }
        }
        Ok(())
    }

    /// Adds a result, and drops the candidates that look like it.
    fn accept(&mut self, result: MeasuredLevel) {
        let board = result.level.board(self.settings.board);
        let is_unlike =
            |other: &Candidate| similarity(&other.trial.level, &board, &self.painter, &self.settings) == 0.0;
        self.feasible.retain(is_unlike);
        self.infeasible.retain(is_unlike);
        self.results.push(result);
        self.stalled_generations = 0;
    }

    /// Sorts both populations, and cuts them down to size.
    fn select(&mut self) {
        self.infeasible.sort_by(|a, b| a.violations.total_cmp(&b.violations));
        self.infeasible.truncate(POPULATION);
        let mut ranked = std::mem::take(&mut self.feasible);
        ranked
            .sort_by(|a, b| self.runner.rank(&a.trial.totals).total_cmp(&self.runner.rank(&b.trial.totals)));
        for candidate in ranked {
            let is_alike =
                |other: &&Candidate| self.similarity(&candidate.trial.level, &other.trial.level) > 0.0;
            if self.feasible.len() < POPULATION && self.feasible.iter().filter(is_alike).count() < MAX_ALIKE {
                self.feasible.push(candidate);
            }
        }
    }
}
