//! One level of the report: its board, its figures and its problems.

use cluefall_art::png_data_url;
use cluefall_core::{Problem, match3, nonogram};
use maud::{Markup, html};

use super::markup::{ReportLevel, sentence};
use crate::format::{capitalized, goals_in_words, kind_of_game, short_percent, unit};
use crate::level::Puzzle;
use crate::measure::{Band, BandStatus, Difficulty, Solvability, WinRate, grade_height, reasoning_name};

pub(super) fn card(row: &ReportLevel<'_>, png: &[u8]) -> Markup {
    let ReportLevel { number, entry, check, introduces } = row;
    let is_nonogram = entry.puzzle().and_then(Puzzle::nonogram).is_some();
    let (figure, mut facts) = match check.difficulty {
        Some(Difficulty::Match3(rate)) => win_rate(rate, entry.band, row.band_status()),
        Some(Difficulty::Nonogram(solvability)) => grade(solvability, entry.band, row.band_status()),
        None => Default::default(),
    };
    facts.extend(match entry.puzzle() {
        Some(Puzzle::Match3(level)) => match3_facts(level, check.difficulty),
        Some(Puzzle::Nonogram(level)) => nonogram_facts(level),
        None => Vec::new(),
    });
    facts.retain(|(_, value)| !value.is_empty());
    let has_several = entry.puzzle().and_then(Puzzle::match3).is_some_and(|level| level.board_count() > 1);
    let pictured = if has_several { "boards" } else { "board" };
    let meta = entry.puzzle().map(|puzzle| puzzle.meta().clone()).unwrap_or_default();
    let tags = meta.tags.iter().filter(|tag| !introduces.contains(tag));
    html! {
        article id=(row.anchor()) class={ "panel " (row.status_class()) } {
            div.board.paper[is_nonogram] {
                @if png.is_empty() {
                    span { "It does not load" }
                } @else {
                    img alt={ "The " (pictured) " of " (entry.title()) } loading="lazy" src=(png_data_url(png));
                }
            }
            div.about {
                h3 { span.number { (number) } bdi { (entry.title()) } }
                (figure)
                dl { @for (name, value) in &facts { dt { (name) } dd { (value) } } }
                @for found in &check.problems { (problem(found)) }
                p.notes { (meta.notes) }
                ul.tags {
                    @for mechanic in introduces { li.new { "new: " (mechanic) } }
                    @for tag in tags { li { (tag) } }
                }
                p.file { (entry.file) }
            }
        }
    }
}

/// The labels and values that a card lists.
type Facts = Vec<(&'static str, String)>;

fn win_rate(rate: WinRate, band: Band, status: Option<BandStatus>) -> (Markup, Facts) {
    let range = |(low, high)| format!("{} to {}", short_percent(low), short_percent(high));
    let marks = [
        ("band", band.win_rate),
        ("interval", Some(rate.interval())),
        ("dot", Some((rate.share(), rate.share()))),
    ];
    let figure = figure(&rate.rate().to_string(), "wins", status, &marks);
    (figure, vec![("Interval", rate.rate().range()), ("Band", band.win_rate.map(range).unwrap_or_default())])
}

fn grade(solvability: Solvability, band: Band, status: Option<BandStatus>) -> (Markup, Facts) {
    let Some(grade) = solvability.grade else {
        return (figure("No grade", "", status, &[]), vec![("Verdict", solvability.verdict.to_string())]);
    };
    // Easy is on the right, as a high win rate is.
    let span = band.grade.map(|(low, high)| (grade_height(high, -0.5), grade_height(low, 0.5)));
    let marks = [("band", span), ("dot", Some((grade_height(grade, 0.0), grade_height(grade, 0.0))))];
    let range = |(low, high)| if low == high { format!("{low}") } else { format!("{low} to {high}") };
    let facts = vec![
        ("Needs", reasoning_name(solvability.needs).into()),
        ("Band", band.grade.map(range).unwrap_or_default()),
    ];
    (figure(&capitalized(&grade.to_string()), "", status, &marks), facts)
}

/// Renders a large figure, above a scale from 0 to 1 with some ranges marked.
fn figure(
    value: &str,
    unit: &str,
    status: Option<BandStatus>,
    marks: &[(&str, Option<(f64, f64)>)],
) -> Markup {
    html! {
        p.figure {
            b { (value) } " " (unit)
            @if let Some(status) = status { span.pill { (status) } }
        }
        div.scale aria-hidden="true" {
            @for &(class, span) in marks {
                @if let Some((from, to)) = span {
                    i class=(class) style={ "left:" (short_percent(from)) ";width:" (short_percent(to - from)) } {}
                }
            }
        }
    }
}

fn match3_facts(level: &match3::Level, difficulty: Option<Difficulty>) -> Facts {
    let unit = unit(level.limit);
    let median = match difficulty {
        Some(Difficulty::Match3(WinRate { median_needed: Some(median), .. })) => {
            format!("; half win in {median}")
        }
        _ => String::new(),
    };
    let goals = |(index, board)| level.about_board(index, &goals_in_words(&board).join(", "));
    vec![
        ("Game", capitalized(&kind_of_game(level))),
        ("Limit", format!("{} {unit}{median}", level.limit.amount())),
        (
            "Figures",
            if level.is_approximate() { "approximate: custom things play as built-in ones" } else { "" }
                .into(),
        ),
        ("Goals", Vec::from_iter(level.boards().enumerate().map(goals)).join("; ")),
    ]
}

fn nonogram_facts(level: &nonogram::Level) -> Facts {
    let count = |count: usize| if count == 0 { String::new() } else { count.to_string() };
    vec![
        ("Size", format!("{} × {}", level.width(), level.height())),
        ("Givens", count(level.givens.len())),
        ("Author", level.credits.author.clone()),
        ("Rights", [&*level.credits.copyright, &level.credits.license].join(" ").trim().into()),
    ]
}

fn problem(Problem { severity, cells, message, help, .. }: &Problem) -> Markup {
    html! {
        p class={ "problem " (severity) } {
            b {
                (capitalized(&severity.to_string()))
                @if let Some(cell) = cells.first() { " at " (cell) }
            }
            " " (sentence(message)) " " em { (sentence(help)) }
        }
    }
}
