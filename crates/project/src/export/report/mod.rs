//! The HTML report: one file that needs no script, font or network.

mod card;
mod curve;
mod markup;

use std::sync::atomic::AtomicBool;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::thumbnail::thumbnails;
use crate::measure::BandStatus;
use crate::pack::{LevelCheck, Pack};
use markup::{ReportLevel, sentence};

const CONTENT_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE: &str = include_str!("style.css");
/// The pixels of all the pictures together. The pictures of a large pack are smaller, so that its file opens.
const PIXEL_BUDGET: f32 = 24e6;
const PICTURE_SIDES: (f32, f32) = (96.0, 416.0);

pub(super) fn report(pack: &Pack, checks: &[LevelCheck], cancel: &AtomicBool) -> String {
    let row =
        |(index, ((entry, check), introduces))| ReportLevel { number: index + 1, entry, check, introduces };
    let rows: Vec<_> =
        pack.entries.iter().zip(checks).zip(pack.first_appearances()).enumerate().map(row).collect();
    let side = (PIXEL_BUDGET / rows.len() as f32).sqrt().clamp(PICTURE_SIDES.0, PICTURE_SIDES.1);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                title { (pack.title()) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    div {
                        p.kicker { "Pack report" }
                        h1 { (pack.title()) }
                        p.notes { (pack.notes) }
                    }
                    (totals(&rows))
                }
                main {
                    (failures(&rows))
                    (curve::curve(&rows))
                    h2 { "Levels" }
                    div.cards {
                        @for (row, png) in rows.iter().zip(thumbnails(pack, side, cancel)) {
                            "\n" (card::card(row, &png))
                        }
                    }
                }
                (footer(pack))
            }
        }
        "\n"
    };
    // HTML allows no control characters, escaped or not.
    page.into_string().replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}")
}

fn totals(rows: &[ReportLevel<'_>]) -> Markup {
    let count_with = |wanted| rows.iter().filter(|row| row.band_status() == Some(wanted)).count();
    let failing = rows.iter().filter(|row| row.check.errors() > 0).count();
    let totals = [
        ("Levels", rows.len(), "all"),
        ("In band", count_with(BandStatus::Inside), "good"),
        ("Borderline", count_with(BandStatus::Borderline), "near"),
        ("With errors", failing, "bad"),
    ];
    html! {
        dl.totals {
            @for (name, count, status_class) in totals {
                div class=(if count == 0 { "plain" } else { status_class }) { dt { (name) } dd { (count) } }
            }
        }
    }
}

fn failures(rows: &[ReportLevel<'_>]) -> Markup {
    let failing = rows.iter().filter(|row| row.check.errors() > 0);
    let failures: Vec<_> = failing.filter_map(|row| Some((row, row.check.problems.first()?))).collect();
    html! {
        @if !failures.is_empty() {
            h2 { "Errors" }
            ul.panel.failures {
                @for (row, problem) in failures {
                    li {
                        a href={ "#" (row.anchor()) } { (row.number) ". " (row.entry.title()) }
                        " " (sentence(&problem.message))
                    }
                }
            }
        }
    }
}

fn footer(pack: &Pack) -> Markup {
    let settings = pack.measure_settings();
    html! {
        footer {
            "Win rates were measured by " (settings) ". "
            @if settings.calibration().is_some() {
                "They are estimates of your players', and each 95% interval includes the model's error. "
                "A level fails when its estimate is outside its band by more than the bots' luck explains."
            } @else {
                "They are a bot's, and not your players', and have Wilson's 95% interval. "
                "A level fails only when its whole interval is outside its band."
            }
        }
    }
}
