//! Runs the level generator in the background.

use cluefall_core::match3::Level;
use cluefall_project::ids::Revision;
use cluefall_sim::match3::generate::{
    Evolution, Generation, GeneratorError, GeneratorSettings, MeasuredLevel,
};

use crate::jobs::{Job, JobStatus, Wake, on_spare_cores};

/// How many unconfirmed levels are listed after the results.
const MAX_CONTENDERS: usize = 4;

/// A level that the generator or the tuner produced.
#[derive(Clone, Debug)]
pub struct GeneratedLevel {
    /// The level and its measurements.
    pub measured: MeasuredLevel,
    /// The board that was made or changed, from 0.
    pub board: usize,
    /// Identifies the level for as long as it is listed, even as its measurements change.
    pub revision: Revision,
}

/// The state of a search after some number of generations.
#[derive(Clone)]
struct SearchState {
    evolution: Evolution,
    generations: Vec<Generation>,
    candidates: Vec<GeneratedLevel>,
}

impl SearchState {
    fn refresh_candidates(&mut self) {
        let confirmed: Vec<_> = self.evolution.results().iter().chain(self.evolution.closest()).collect();
        let mut contenders = self.evolution.contenders();
        contenders.retain(|contender| confirmed.iter().all(|other| other.level != contender.level));
        let to_candidate = |measured: &MeasuredLevel| {
            let known = self.candidates.iter().find(|candidate| candidate.measured.level == measured.level);
            let revision = known.map_or_else(Revision::fresh, |candidate| candidate.revision);
            GeneratedLevel { measured: measured.clone(), board: self.evolution.settings().board, revision }
        };
        self.candidates =
            confirmed.into_iter().chain(contenders.iter().take(MAX_CONTENDERS)).map(to_candidate).collect();
    }

    fn spawn(mut self, wake: &Wake) -> Job<Self> {
        Job::spawn(Revision::fresh(), wake.clone(), move |progress| {
            while !self.evolution.is_over() {
                // The pool is held for one generation at a time, so that other jobs get their turn.
                let generation = on_spare_cores(|| self.evolution.step(progress.cancel_flag()));
                self.generations.push(generation?);
                self.refresh_candidates();
                progress.report(self.clone());
            }
            Ok(self)
        })
    }
}

/// A search for levels. Stopping and resuming does not change its results. Dropping it cancels it.
pub struct LevelSearch {
    template: Level,
    /// The state that the job started from.
    start: SearchState,
    job: Job<SearchState>,
}

impl LevelSearch {
    /// Starts a search on a copy of the template.
    pub fn start(template: &Level, settings: GeneratorSettings, wake: &Wake) -> Result<Self, GeneratorError> {
        let evolution = Evolution::new(template, settings)?;
        let start = SearchState { evolution, generations: Vec::new(), candidates: Vec::new() };
        Ok(Self { template: template.clone(), job: start.clone().spawn(wake), start })
    }

    /// Collects new generations. Never blocks.
    pub fn poll(&mut self) {
        self.job.poll();
    }

    /// Stops, and keeps every generation that is complete.
    pub fn stop(&mut self) {
        self.job.cancel();
    }

    /// Resumes a stopped search. A finished search tries again, and aims for one more level if it found them
    /// all.
    pub fn resume(&mut self, wake: &Wake) {
        if self.job.is_running() {
            return;
        }
        self.start = self.state().clone();
        if *self.status() == JobStatus::Done {
            self.start.evolution.extend();
        }
        self.job = self.start.clone().spawn(wake);
    }

    fn state(&self) -> &SearchState {
        self.job.value().unwrap_or(&self.start)
    }

    /// The search's status. A finished search may have found too few levels: see [`Self::found`].
    pub fn status(&self) -> &JobStatus {
        self.job.status()
    }

    /// The template as it was at the start.
    pub fn template(&self) -> &Level {
        &self.template
    }

    /// The search's settings.
    pub fn settings(&self) -> &GeneratorSettings {
        self.state().evolution.settings()
    }

    /// How many levels are confirmed to be on target.
    pub fn found(&self) -> usize {
        self.state().evolution.results().len()
    }

    /// The level that came closest to the target without reaching it, once the search has given up.
    pub fn closest(&self) -> Option<&MeasuredLevel> {
        self.state().evolution.closest()
    }

    /// Every generation so far.
    pub fn generations(&self) -> &[Generation] {
        &self.state().generations
    }

    /// The results, then the closest level, and then the best that are not confirmed.
    pub fn candidates(&self) -> &[GeneratedLevel] {
        &self.state().candidates
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::sync::{Arc, mpsc};

    use cluefall_core::match3::Limit;
    use cluefall_sim::match3::generate::DifficultyTarget;

    use super::*;

    #[test]
    fn stopping_at_every_turn_changes_nothing_that_is_found() {
        let mut template = Level::new(6, 6);
        template.limit = Limit::Moves(6);
        let mut settings = GeneratorSettings::new(&template, DifficultyTarget::WinRate(0.5));
        settings.count = 2;
        settings.confirming_runs = 100;
        let mut direct = Evolution::new(&template, settings.clone()).unwrap();
        let mut generations = Vec::new();
        while !direct.is_over() {
            generations.push(direct.step(&AtomicBool::new(false)).unwrap());
        }

        let (wake, woken) = mpsc::channel();
        let wake: Wake = Arc::new(move || _ = wake.send(()));
        let mut search = LevelSearch::start(&template, settings, &wake).unwrap();
        search.stop();
        while *search.status() == JobStatus::Cancelled {
            let had = search.generations().len();
            search.resume(&wake);
            while *search.status() == JobStatus::Running && search.generations().len() == had {
                woken.recv().unwrap();
                search.poll();
            }
            search.stop();
        }
        assert_eq!((search.status(), search.generations()), (&JobStatus::Done, &generations[..]));
        let confirmed: Vec<_> = direct.results().iter().chain(direct.closest()).collect();
        let listed = search.candidates().iter().map(|candidate| &candidate.measured);
        let listed: Vec<_> = listed.take_while(|measured| measured.confirming_seed.is_some()).collect();
        assert!(generations.len() > 1 && !confirmed.is_empty() && listed == confirmed);
    }
}
