//! What a check found in one file, as it is printed.

use cluefall_core::Problem;
use cluefall_core::match3::Level;
use cluefall_project::Puzzle;
use cluefall_project::pack::{self, Checked, Figures};
use serde::Serialize;

use crate::words::rate;

/// One line of `check --json`.
#[derive(Serialize)]
pub(crate) struct Report {
    pub file: String,
    pub errors: usize,
    pub warnings: usize,
    problems: Vec<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unusable: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(flatten)]
    pub measured: Option<Measured>,
}

#[derive(Serialize)]
struct Entry {
    severity: String,
    code: &'static str,
    cells: Vec<String>,
    message: String,
    cure: String,
}

/// A level of a pack against its band.
#[derive(Serialize)]
pub(crate) struct Measured {
    standing: String,
    #[serde(flatten)]
    figures: Numbers,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Numbers {
    Match3 {
        runs: u64,
        wins: u64,
        win_rate: f64,
        interval: (f64, f64),
        band: Option<(f64, f64)>,
        approximate: bool,
    },
    Nonogram {
        verdict: String,
        needs: String,
        grade: Option<String>,
        band: Option<(String, String)>,
    },
}

impl Report {
    pub(crate) fn new(Checked { file, entry, review, .. }: Checked) -> Self {
        let unusable = review.as_ref().err().map(ToString::to_string);
        let review = review.unwrap_or_default();
        let problem = |Problem { severity, code, cells, message, cure, .. }| Entry {
            severity: severity.to_string(),
            code,
            cells: cells.iter().map(ToString::to_string).collect(),
            message,
            cure,
        };
        Self {
            file: file.display().to_string(),
            errors: review.errors(),
            warnings: review.problems.len() - review.errors(),
            unusable,
            id: entry.as_ref().map(|entry| entry.id().into()),
            measured: entry.zip(review.figures).map(|(entry, figures)| Measured::new(&entry, figures)),
            problems: review.problems.into_iter().map(problem).collect(),
        }
    }

    /// Each problem with its cure, errors first.
    pub(crate) fn problem_texts(&self) -> impl Iterator<Item = String> {
        self.problems.iter().map(|Entry { severity, code, cells, message, cure }| {
            let place = cells.first().map_or(String::new(), |cell| format!(":{cell}"));
            format!("{}{place}: {severity}: {message} [{code}]\n  = {cure}", self.file)
        })
    }
}

impl Measured {
    pub(crate) const HEADINGS: [&str; 4] = ["measured", "95% interval", "band", "standing"];

    fn new(entry: &pack::Entry, figures: Figures) -> Self {
        let band = entry.band;
        let numbers = match figures {
            Figures::Match3(rate) => Numbers::Match3 {
                runs: rate.runs,
                wins: rate.wins,
                win_rate: rate.share(),
                interval: rate.interval(),
                band: band.win_rate,
                approximate: entry.puzzle().and_then(Puzzle::match3).is_some_and(Level::is_approximate),
            },
            Figures::Nonogram(found) => Numbers::Nonogram {
                verdict: found.verdict.to_string(),
                needs: found.needs.to_string(),
                grade: found.grade.map(|grade| grade.to_string()),
                band: band.grade.map(|(low, high)| (low.to_string(), high.to_string())),
            },
        };
        Self { standing: band.standing(figures).to_string().replace(' ', "-"), figures: numbers }
    }

    /// What goes under [`Self::HEADINGS`].
    pub(crate) fn cells(&self) -> [String; 4] {
        let range = |(low, high): (f64, f64)| format!("{:.1}-{:.1}%", 100.0 * low, 100.0 * high);
        let (figure, interval, band) = match &self.figures {
            Numbers::Match3 { win_rate, interval, band, approximate, .. } => {
                (rate(*win_rate, *approximate), range(*interval), band.map(range))
            }
            Numbers::Nonogram { verdict, grade, band, .. } => (
                grade.as_ref().unwrap_or(verdict).clone(),
                String::new(),
                band.as_ref()
                    .map(|(low, high)| if low == high { low.clone() } else { format!("{low}-{high}") }),
            ),
        };
        [figure, interval, band.unwrap_or_default(), self.standing.replace('-', " ")]
    }
}
