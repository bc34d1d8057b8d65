//! Formats the result of checking one file, as text and as JSON.

use cluefall_core::Problem;
use cluefall_core::match3::Level;
use cluefall_project::check::FileCheck;
use cluefall_project::format::{Rate, short_percent};
use cluefall_project::level::Puzzle;
use cluefall_project::measure::{Difficulty, MeasureSettings};
use cluefall_project::pack::PackEntry;
use cluefall_sim::match3::Unfamiliar;
use serde::Serialize;

/// One line of `check --json`.
#[derive(Serialize)]
pub(crate) struct FileReport {
    pub file: String,
    pub errors: usize,
    pub warnings: usize,
    problems: Vec<ProblemJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unusable: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(flatten)]
    pub measured: Option<BandResult>,
    /// How its pack measures a match-3 level.
    #[serde(skip)]
    pub settings: Option<MeasureSettings>,
}

/// One problem. `cure` is the documented JSON name of its help.
#[derive(Serialize)]
struct ProblemJson {
    severity: String,
    code: &'static str,
    board_index: usize,
    cells: Vec<String>,
    message: String,
    cure: String,
}

/// A level of a pack against its band.
#[derive(Serialize)]
pub(crate) struct BandResult {
    standing: String,
    #[serde(flatten)]
    numbers: DifficultyJson,
}

#[derive(Serialize)]
#[serde(untagged)]
enum DifficultyJson {
    Match3 {
        runs: u64,
        wins: u64,
        win_rate: f64,
        interval: (f64, f64),
        band: Option<(f64, f64)>,
        approximate: bool,
        bot: String,
        skill: f64,
        calibrated: bool,
        seed: u64,
        unfamiliar: Option<&'static str>,
        #[serde(skip)]
        shown: Rate,
    },
    Nonogram {
        verdict: String,
        needs: String,
        grade: Option<String>,
        band: Option<(String, String)>,
    },
}

impl FileReport {
    pub(crate) fn new(FileCheck { file, entry, settings, result: check, .. }: FileCheck) -> Self {
        let unusable = check.as_ref().err().map(ToString::to_string);
        let check = check.unwrap_or_default();
        let problem = |Problem { severity, code, board, cells, message, help, .. }| ProblemJson {
            severity: severity.to_string(),
            code,
            board_index: board,
            cells: cells.iter().map(ToString::to_string).collect(),
            message,
            cure: help,
        };
        let measured = entry.as_ref().zip(check.difficulty).zip(settings.as_ref());
        Self {
            file: file.display().to_string(),
            errors: check.errors(),
            warnings: check.problems.len() - check.errors(),
            unusable,
            id: entry.as_ref().map(|entry| entry.id().into()),
            measured: measured
                .map(|((entry, difficulty), settings)| BandResult::new(entry, difficulty, settings)),
            settings,
            problems: check.problems.into_iter().map(problem).collect(),
        }
    }

    /// Formats each problem with its help, errors first.
    pub(crate) fn problem_texts(&self) -> impl Iterator<Item = String> {
        self.problems.iter().map(|ProblemJson { severity, code, cells, message, cure, .. }| {
            let place = cells.first().map_or(String::new(), |cell| format!(":{cell}"));
            format!("{}{place}: {severity}: {message} [{code}]\n  = {cure}", self.file)
        })
    }
}

impl BandResult {
    pub(crate) const HEADINGS: [&str; 4] = ["measured", "95% interval", "band", "standing"];

    fn new(entry: &PackEntry, difficulty: Difficulty, settings: &MeasureSettings) -> Self {
        let band = entry.band;
        let numbers = match difficulty {
            Difficulty::Match3(rate) => DifficultyJson::Match3 {
                runs: rate.runs,
                wins: rate.wins,
                win_rate: rate.share(),
                interval: rate.interval(),
                band: band.win_rate,
                approximate: entry.puzzle().and_then(Puzzle::match3).is_some_and(Level::is_approximate),
                bot: settings.batch().bot.to_string(),
                skill: settings.batch().skill,
                calibrated: settings.calibration().is_some(),
                seed: settings.batch().seed,
                unfamiliar: rate.estimate.unfamiliar.map(Unfamiliar::name),
                shown: rate.rate(),
            },
            Difficulty::Nonogram(found) => DifficultyJson::Nonogram {
                verdict: found.verdict.to_string(),
                needs: found.needs.to_string(),
                grade: found.grade.map(|grade| grade.to_string()),
                band: band.grade.map(|(low, high)| (low.to_string(), high.to_string())),
            },
        };
        Self { standing: band.status(difficulty).to_string().replace(' ', "-"), numbers }
    }

    /// The runs that were played, if it is a match-3 level.
    pub(crate) fn runs(&self) -> Option<u64> {
        if let DifficultyJson::Match3 { runs, .. } = self.numbers { Some(runs) } else { None }
    }

    /// Returns the table cells for [`Self::HEADINGS`].
    pub(crate) fn cells(&self) -> [String; 4] {
        let range = |(low, high): (f64, f64)| format!("{} to {}", short_percent(low), short_percent(high));
        let (figure, interval, band) = match &self.numbers {
            DifficultyJson::Match3 { shown, band, approximate, .. } => {
                (shown.marked(*approximate), shown.range(), band.map(range))
            }
            DifficultyJson::Nonogram { verdict, grade, band, .. } => (
                grade.as_ref().unwrap_or(verdict).clone(),
                String::new(),
                band.as_ref()
                    .map(|(low, high)| if low == high { low.clone() } else { format!("{low} to {high}") }),
            ),
        };
        [figure, interval, band.unwrap_or_default(), self.standing.replace('-', " ")]
    }
}
