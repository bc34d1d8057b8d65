//! Checks a document in the background as it is edited.

use cluefall_core::Problem;
use cluefall_project::ids::Revision;
use cluefall_sim::nonogram::Verdict;

use crate::document::{Document, missing_elements};
use crate::jobs::{Job, JobStatus, Wake};
use crate::nonogram::LiveSolver;

/// Keeps one document's problems up to date, in the background.
#[derive(Default)]
pub struct DocumentChecker {
    job: Option<Job<Vec<Problem>>>,
    problems: Vec<Problem>,
    is_current: bool,
    /// The revision and verdict that the problems belong to, if they came from a [`LiveSolver`].
    solved: Option<(Revision, Verdict)>,
}

impl DocumentChecker {
    /// Collects a finished check, and starts another if the document has changed. Never blocks.
    pub fn update(&mut self, document: &Document, wake: &Wake) {
        let revision = document.revision();
        if self.solved.is_some_and(|(solved, _)| solved == revision) {
            return;
        }
        self.solved = None;
        if let Some(job) = self.job.as_mut().filter(|job| job.is_running()) {
            job.poll();
            // One check at a time, so that a quick stroke does not pile up threads.
            if job.is_running() {
                return;
            }
            if job.revision() == revision {
                self.problems = match job.status() {
                    JobStatus::Failed(reason) => vec![Problem::warning(
                        "unchecked",
                        format!("the level could not be checked: {reason}"),
                        "any edit checks it again",
                    )],
                    _ => job.value().cloned().unwrap_or_default(),
                };
            }
        }
        self.is_current = self.job.as_ref().is_some_and(|job| job.revision() == revision);
        if !self.is_current {
            let puzzle = document.puzzle().clone();
            self.job = Some(Job::spawn(revision, wake.clone(), move |_| {
                let missing = puzzle.match3().map(missing_elements).unwrap_or_default();
                Ok(if missing.is_empty() { puzzle.problems() } else { missing })
            }));
        }
    }

    /// Takes the problems from a solver's result. Call it instead of [`Self::update`] for a nonogram that is
    /// being solved anyway.
    pub fn update_from_solver(&mut self, solver: &LiveSolver) {
        let solve_result = solver.verdict().map(|results| &*results.solve_result);
        let solved = solver.revision().zip(solve_result.map(|solve_result| solve_result.verdict));
        if let Some((level, solve_result)) =
            solver.level().zip(solve_result).filter(|_| solved != self.solved)
        {
            self.problems = cluefall_project::level::problems(level, solve_result);
        }
        self.job = None;
        self.solved = solved;
        self.is_current = solved.is_some();
    }

    /// Returns the problems from the latest finished check, errors first.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether [`Self::problems`] matches the document as of the last update.
    pub fn is_current(&self) -> bool {
        self.is_current
    }
}
