//! A solve step by step, and what follows from it: the grade and the hints.

use std::fmt;

use cluefall_core::nonogram::{Ink, Level, Mark};
use cluefall_core::{Cell, Grid};

use super::board::with_board_types;
use super::deduction::Deduction;
use super::reasoner::Reasoner;
use super::solve::{Finding, Reasoning, Verdict, solve};

const MOST_EFFORT_IF_EASY: u32 = 4;
const MOST_EFFORT_IF_MEDIUM: u32 = 12;

/// How hard a puzzle with one solution is for a person. It prints as its name in lower case.
///
/// The puzzle is solved always by the easiest [`Technique`](super::Technique) that makes progress. Its *effort*
/// is the number of passes over the rows and columns, plus one for each line that needs more than overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Line logic, with an effort of up to 4.
    Easy = 1,
    /// Line logic, with an effort of up to 12.
    Medium,
    /// Line logic, with more effort.
    Hard,
    /// A cell must be supposed, and its consequences followed.
    Expert,
    /// Guesses within guesses.
    Extreme,
}

impl Grade {
    /// All of them, from the easiest.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// From 1 to 5.
    pub const fn number(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A solve, step by step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, from the givens on. With several solutions they end where no supposition tells more.
    pub deductions: Vec<Deduction>,
    /// The measure behind the first three grades; see [`Grade`].
    pub effort: u32,
}

/// Help for a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// This mark is not part of the solution.
    Mistake(Cell),
    /// The easiest step that decides a cell.
    Next(Deduction),
}

/// Solves a level as a person would. `finding` is what [`solve`] said of it; with no solution there are no
/// steps. `None` if `stop` said so.
pub fn explain(level: &Level, finding: &Finding, stop: &dyn Fn() -> bool) -> Option<Explanation> {
    let mut explanation = Explanation::default();
    if !finding.solutions.is_empty() {
        let solution = finding.solutions.first().filter(|_| finding.verdict == Verdict::Unique);
        explanation.effort = walk(level, &[], solution, stop, &mut |step| {
            explanation.deductions.push(step);
            true
        });
    }
    (!stop()).then_some(explanation)
}

/// The grade of a level. `finding` is what [`solve`] said of it. `None` unless that is unique, or if `stop`
/// said so.
///
/// ```
/// use cluefall_core::Grid;
/// use cluefall_core::nonogram::{Ink, Level};
/// use cluefall_sim::nonogram::{Grade, Reasoning, grade, solve};
///
/// let stairs = Level::from_picture(Grid::from_fn(5, 5, |cell| Ink((cell.x <= cell.y).into())));
/// let finding = solve(&stairs, Reasoning::Search, &|| false);
/// assert_eq!(grade(&stairs, &finding, &|| false), Some(Grade::Easy));
/// ```
pub fn grade(level: &Level, finding: &Finding, stop: &dyn Fn() -> bool) -> Option<Grade> {
    let grade = match (finding.verdict, finding.needs) {
        (Verdict::Unique, Reasoning::Search) => Grade::Extreme,
        (Verdict::Unique, Reasoning::Probing) => Grade::Expert,
        (Verdict::Unique, Reasoning::Lines) => match explain(level, finding, stop)?.effort {
            effort if effort <= MOST_EFFORT_IF_EASY => Grade::Easy,
            effort if effort <= MOST_EFFORT_IF_MEDIUM => Grade::Medium,
            _ => Grade::Hard,
        },
        _ => return None,
    };
    Some(grade)
}

/// What a player with these marks should look at next. Of several solutions it leads to the one that is
/// nearest the marks. `None` if every cell is decided, there is no solution, or `stop` said so.
pub fn hint(level: &Level, marks: &Grid<Mark>, stop: &dyn Fn() -> bool) -> Option<Hint> {
    let known: Vec<_> = marks.iter().filter_map(|(cell, mark)| Some((cell, mark.ink()?))).collect();
    let mistakes_against = |solution: &Grid<Ink>| -> Vec<Cell> {
        let wrong = known.iter().filter(|(cell, ink)| solution.get(*cell) != Some(ink));
        wrong.map(|&(cell, _)| cell).collect()
    };
    let is_on_course = level.picture().is_some_and(|picture| mistakes_against(picture).is_empty());
    let deepest = if is_on_course { Reasoning::Lines } else { Reasoning::Search };
    let solutions = solve(level, deepest, stop).solutions;
    let solution = solutions.iter().min_by_key(|solution| mistakes_against(solution).len())?;
    if let Some(&cell) = mistakes_against(solution).first() {
        return (!stop()).then_some(Hint::Mistake(cell));
    }
    let mut next = None;
    walk(level, &known, Some(solution), stop, &mut |step| {
        next = (!step.decided.is_empty()).then_some(Hint::Next(step));
        next.is_none()
    });
    next
}

/// Hands over steps while `take` wants more, and gives the effort.
fn walk(
    level: &Level,
    known: &[(Cell, Ink)],
    solution: Option<&Grid<Ink>>,
    stop: &dyn Fn() -> bool,
    take: &mut dyn FnMut(Deduction) -> bool,
) -> u32 {
    with_board_types!(&level.clues(), B, INKS, {
        let mut reasoner = Reasoner::<B, INKS>::new(level, known.iter().copied());
        while reasoner.next(solution, stop).is_some_and(&mut *take) {}
        reasoner.effort
    })
}
