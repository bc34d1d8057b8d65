//! The errors and warnings that checking a level reports.

use std::fmt;

use crate::Cell;

/// How much a problem matters. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The level is certainly broken.
    Error,
    /// The level is probably not what the designer meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// Something wrong with a level's design, with where it is and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// A stable code for the kind of problem, such as `flow-loop`, for scripts to match on.
    pub code: &'static str,
    /// The board that it is on, from 0, in a level that has several.
    pub board: usize,
    /// The cells at fault, if it has a place.
    pub cells: Vec<Cell>,
    /// What is wrong.
    pub message: String,
    /// How to fix it.
    pub help: String,
}

impl Problem {
    /// Creates an error: a problem that is certain.
    pub fn error(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            board: 0,
            cells: Vec::new(),
            message: message.into(),
            help: help.into(),
        }
    }

    /// Creates a warning: a problem that may be intended.
    pub fn warning(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message, help) }
    }

    /// Sets the cells at fault.
    #[must_use]
    pub fn at(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }
}

/// Lists the first few cells by name: "a1, b1, c1 and 4 more".
pub(crate) fn cell_list(cells: &[Cell]) -> String {
    let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
    match cells {
        [] | [_] => names(cells),
        [first @ .., last] if cells.len() <= 4 => format!("{} and {last}", names(first)),
        _ => format!("{} and {} more", names(&cells[..3]), cells.len() - 3),
    }
}
