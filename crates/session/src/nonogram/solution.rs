//! A solve on the timeline, one deduction to a frame.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use cluefall_core::nonogram::{Ink, Level, Line, Mark};
use cluefall_core::{Cell, Grid};
use cluefall_project::ids::Revision;
use cluefall_sim::nonogram::{Deduction, SolveResult, Technique, explain};

use super::live_solver::LiveSolver;
use crate::jobs::{Job, JobStatus, Wake};
use crate::playback::{Playback, RecordedGame, Seek, TimelineFrame};

/// One frame of a solve. A wave is a pass over the rows or the columns, and a turn ends at each step that
/// needs more than overlap.
#[derive(Clone, Debug)]
pub struct SolveFrame(Option<Deduction>);

impl SolveFrame {
    /// What was deduced; `None` at the start.
    pub fn deduction(&self) -> Option<&Deduction> {
        self.0.as_ref()
    }

    /// Why, in plain words.
    pub fn reason(&self) -> String {
        self.0
            .as_ref()
            .map_or("Only the clues and the given cells are known.".into(), |step| step.reason.clone())
    }

    fn is_along_a_row(&self) -> Option<bool> {
        Some(matches!(self.0.as_ref()?.line?, Line::Row(_)))
    }
}

impl TimelineFrame for SolveFrame {
    const HEADINGS: [&str; 4] = ["Frame", "Where", "Technique", "Why"];

    fn subject(&self) -> Option<String> {
        let step = self.0.as_ref()?;
        step.supposed.map(|cell| cell.to_string()).or(step.line.map(|line| line.to_string()))
    }

    fn begins_wave(&self, before: &Self) -> bool {
        self.is_along_a_row() != before.is_along_a_row()
    }

    fn label(&self) -> String {
        self.0.as_ref().map_or("start".into(), |step| step.technique.to_string())
    }

    fn seconds(&self) -> f32 {
        0.3
    }

    fn ends_turn(&self) -> bool {
        self.0.as_ref().is_some_and(|step| step.technique > Technique::Overlap)
    }
}

/// A solve takes no moves: all its frames are there from the start.
impl RecordedGame for SolveFrame {
    type Move = Infallible;
    type Frame = Self;

    fn summary(&self, frame: &Self) -> String {
        frame.reason()
    }

    fn record(&mut self, action: Infallible) -> Vec<Self> {
        match action {}
    }
}

/// A level solved as a person would, with the frame that decides each cell.
pub struct Solution {
    /// The steps and the cursor.
    pub playback: Playback<SolveFrame>,
    /// For each cell, the index of the frame that decides it, and its ink.
    decisions: Grid<Option<(usize, Ink)>>,
}

impl Solution {
    fn new(level: &Level, deductions: Vec<Deduction>) -> Option<Self> {
        let mut decisions = Grid::filled(level.width(), level.height(), None);
        level.given_inks().for_each(|(cell, ink)| decisions[cell] = Some((0, ink)));
        for (frame, deduction) in (1..).zip(&deductions) {
            deduction.decided.iter().for_each(|&(cell, ink)| decisions[cell] = Some((frame, ink)));
        }
        let frames = [None].into_iter().chain(deductions.into_iter().map(Some)).map(SolveFrame).collect();
        let mut playback = Playback::new(SolveFrame(None), frames)?;
        playback.seek(Seek::Start);
        Some(Self { playback, decisions })
    }

    /// The index of the frame that decides a cell: 0 if it is given, and `None` if none does.
    pub fn frame_of(&self, cell: Cell) -> Option<usize> {
        self.decision(cell).map(|(frame, _)| frame)
    }

    /// How many cells no frame decides.
    pub fn open_cells(&self) -> usize {
        self.decisions.rows().flatten().filter(|decision| decision.is_none()).count()
    }

    /// What is known of a cell in the frame with this index.
    pub fn mark(&self, cell: Cell, frame: usize) -> Mark {
        self.decision(cell)
            .filter(|&(decision, _)| decision <= frame)
            .map_or(Mark::Undecided, |(_, ink)| ink.into())
    }

    fn decision(&self, cell: Cell) -> Option<(usize, Ink)> {
        *self.decisions.get(cell)?
    }
}

/// Keeps a [`Solution`] up to date with a [`LiveSolver`], in the background.
#[derive(Default)]
pub struct Walkthrough {
    /// The solver result that the job and the solution belong to.
    solve_result: Option<Arc<SolveResult>>,
    job: Option<Job<Vec<Deduction>>>,
    /// The solution of the current level, once it is ready.
    pub solution: Option<Solution>,
}

impl Walkthrough {
    /// Collects the finished steps, and restarts if there is a new verdict. Never blocks.
    pub fn update(&mut self, solver: &LiveSolver, wake: &Wake) {
        let Some(level) = solver.level() else { return };
        let solve_result = solver.verdict().map(|results| &results.solve_result);
        if solve_result.map(Arc::as_ptr) != self.solve_result.as_ref().map(Arc::as_ptr) {
            self.solve_result = solve_result.cloned();
            self.solution = None;
            self.job = solve_result.cloned().map(|solve_result| {
                let level = level.clone();
                Job::spawn(Revision::fresh(), wake.clone(), move |progress| {
                    let stop = || progress.cancel_flag().load(Ordering::Relaxed);
                    Ok(explain(&level, &solve_result, &stop).unwrap_or_default().deductions)
                })
            });
        }
        self.job.iter_mut().for_each(Job::poll);
        if let Some(job) = self.job.take_if(|job| *job.status() == JobStatus::Done) {
            self.solution = job.into_value().and_then(|deductions| Solution::new(level, deductions));
        }
    }

    /// The status of the job that computes the steps, until they are ready.
    pub fn status(&self) -> Option<&JobStatus> {
        self.job.as_ref().map(Job::status)
    }
}
