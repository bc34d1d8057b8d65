//! The HTML report: one file that needs no script, font or network.

mod card;
mod curve;
mod markup;

use std::sync::atomic::AtomicBool;

use super::thumbnail::thumbnails;
use crate::pack::{Pack, Review, Standing};
use crate::words::short_percent;
use markup::{Row, sentence, text};

const STYLE: &str = include_str!("style.css");
/// The pixels of all the pictures together. The pictures of a large pack are smaller, so that its file opens.
const PIXEL_BUDGET: f32 = 24e6;
const PICTURE_SIDES: (f32, f32) = (96.0, 416.0);

pub(super) fn report(pack: &Pack, reviews: &[Review], cancel: &AtomicBool) -> String {
    let row = |(index, ((entry, review), introduces))| Row { number: index + 1, entry, review, introduces };
    let rows: Vec<_> =
        pack.entries.iter().zip(reviews).zip(pack.first_appearances()).enumerate().map(row).collect();
    let side = (PIXEL_BUDGET / rows.len() as f32).sqrt().clamp(PICTURE_SIDES.0, PICTURE_SIDES.1);
    let cards: String =
        rows.iter().zip(thumbnails(pack, side, cancel)).map(|(row, png)| card::card(row, &png)).collect();
    let (title, notes, bot) = (text(pack.title()), text(&pack.notes), pack.bot);
    let (skill, runs, seed) = (short_percent(pack.skill), pack.runs, pack.seed);
    let (totals, failures, curve) = (totals(&rows), failures(&rows), curve::curve(&rows));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<div><p class="kicker">Pack report</p><h1>{title}</h1><p class="notes">{notes}</p></div>
<dl class="totals">{totals}</dl>
</header>
<main>
{failures}{curve}<h2>Levels</h2>
<div class="cards">
{cards}</div>
</main>
<footer>Win rates are those of Cluefall's <b>{bot}</b> bot at {skill} skill, over {runs} games of each level from seed {seed},
with Wilson's 95% interval. They are a bot's, and not your players'. A level fails only when its whole interval is outside its band.</footer>
</body>
</html>
"#
    )
}

fn totals(rows: &[Row<'_>]) -> String {
    let standing = |wanted| rows.iter().filter(|row| row.standing() == Some(wanted)).count();
    let failing = rows.iter().filter(|row| row.review.errors() > 0).count();
    let total = |(name, count, tone): (&str, usize, &str)| {
        let tone = if count == 0 { "plain" } else { tone };
        format!(r#"<div class="{tone}"><dt>{name}</dt><dd>{count}</dd></div>"#)
    };
    [
        ("Levels", rows.len(), "all"),
        ("In band", standing(Standing::Inside), "good"),
        ("Borderline", standing(Standing::Borderline), "near"),
        ("With errors", failing, "bad"),
    ]
    .map(total)
    .concat()
}

fn failures(rows: &[Row<'_>]) -> String {
    let item = |row: &Row<'_>| {
        let first = row.review.problems.first().filter(|_| row.review.errors() > 0)?;
        let (number, title, message) = (row.number, text(row.entry.title()), sentence(&first.message));
        Some(format!("<li><a href=\"#level-{number}\">{number}. {title}</a> {message}</li>\n"))
    };
    match rows.iter().filter_map(item).collect::<String>() {
        items if items.is_empty() => items,
        items => format!("<h2>Errors</h2>\n<ul class=\"panel failures\">\n{items}</ul>\n"),
    }
}
