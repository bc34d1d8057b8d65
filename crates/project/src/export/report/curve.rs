//! The pack's curve, as SVG: each level's difficulty against its band, and where each mechanic first appears.

use cluefall_sim::nonogram::Grade;
use maud::{Markup, html};

use super::markup::ReportLevel;
use crate::format::{capitalized, short_percent};
use crate::measure::{Difficulty, grade_height};

const WIDTH: f64 = 1160.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 48.0;
/// The room above each lane, for its name.
const HEADING: f64 = 34.0;
/// The least distance between the names of two mechanics, while the chart has room for that.
const LABEL_GAP: f64 = 19.0;

/// Renders the curve, or nothing if no level was measured.
pub(super) fn curve(rows: &[ReportLevel<'_>]) -> Markup {
    let mut chart = CurveChart { step: (RIGHT - LEFT) / rows.len() as f64, y: 0.0, parts: Vec::new() };
    let rates: Vec<_> =
        (0..=4).map(|quarter| f64::from(quarter) / 4.0).map(|at| (at, short_percent(at))).collect();
    chart.lane("Win rate", 260.0, &rates, &rows.iter().filter_map(win_rate).collect::<Vec<_>>());
    let grades = Grade::ALL.map(|grade| (grade_height(grade, 0.0), capitalized(&grade.to_string())));
    chart.lane("Nonogram grade", 130.0, &grades, &rows.iter().filter_map(grade).collect::<Vec<_>>());
    if chart.parts.is_empty() {
        return Markup::default();
    }
    chart.numbers(rows.len());
    chart.mechanics(rows);
    html! {
        h2 { "Curve" }
        section.panel.curve {
            ul.legend {
                li.range { "band" }
                li.good { "in band" }
                li.near { "borderline" }
                li.bad { "outside" }
                li.plain { "no band" }
            }
            svg viewBox={ "0 0 " (WIDTH) " " (chart.y) } role="group"
                aria-label="Each level's difficulty against its band" {
                @for part in &chart.parts { (part) }
            }
        }
    }
}

/// A coordinate, to a hundredth of a unit.
fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// A level in a lane. Heights run from 0, the hardest, to 1.
struct CurvePoint<'a> {
    row: &'a ReportLevel<'a>,
    height: f64,
    interval: (f64, f64),
    band: Option<(f64, f64)>,
    figure: String,
}

fn win_rate<'a>(row: &'a ReportLevel<'a>) -> Option<CurvePoint<'a>> {
    let Difficulty::Match3(rate) = row.check.difficulty? else { return None };
    let height = rate.share();
    let band = row.entry.band.win_rate;
    Some(CurvePoint { row, height, interval: rate.interval(), band, figure: rate.rate().to_string() })
}

fn grade<'a>(row: &'a ReportLevel<'a>) -> Option<CurvePoint<'a>> {
    let Difficulty::Nonogram(solvability) = row.check.difficulty? else { return None };
    let grade = solvability.grade?;
    let height = grade_height(grade, 0.0);
    let band = row.entry.band.grade.map(|(low, high)| (grade_height(high, -0.5), grade_height(low, 0.5)));
    let figure = grade.to_string();
    Some(CurvePoint { row, height, interval: (height, height), band, figure })
}

/// A chart that is drawn from the top down.
struct CurveChart {
    /// The width of one level.
    step: f64,
    /// The top of the next part to be drawn.
    y: f64,
    parts: Vec<Markup>,
}

impl CurveChart {
    fn x(&self, number: usize) -> f64 {
        rounded(LEFT + (number as f64 - 0.5) * self.step)
    }

    fn lane(&mut self, name: &str, height: f64, ticks: &[(f64, String)], points: &[CurvePoint<'_>]) {
        if points.is_empty() {
            return;
        }
        let top = self.y + HEADING;
        let y = |at: f64| rounded(top + (1.0 - at) * height);
        let band_width = rounded((self.step * 0.72).min(28.0));
        let radius = rounded((self.step * 0.3).clamp(1.2, 5.0));
        let lane = html! {
            text.name x=(LEFT) y=(top - 14.0) { (name) }
            @for (at, label) in ticks {
                path.grid d={ "M" (LEFT) " " (y(*at)) "H" (RIGHT) } {}
                text.tick x=(LEFT - 10.0) y=(y(*at)) { (label) }
            }
            @for point in points {
                @if let Some((low, high)) = point.band {
                    rect.band x=(rounded(self.x(point.row.number) - band_width / 2.0)) y=(y(high))
                        width=(band_width) height=(rounded(y(low) - y(high)).max(1.0)) rx="4" {}
                }
            }
            g stroke-width=(rounded(radius * 0.4).min(1.6)) {
                polyline points={ @for point in points { (self.x(point.row.number)) "," (y(point.height)) " " } } {}
                @for CurvePoint { row, height, interval, figure, .. } in points {
                    @let x = self.x(row.number);
                    a href={ "#" (row.anchor()) } class=(row.status_class()) {
                        title { (row.number) ". " (row.entry.title()) ": " (figure) }
                        path d={ "M" (x) " " (y(interval.0)) "V" (y(interval.1)) } {}
                        // A failing level keeps a large dot, so that it stands out among thousands.
                        circle cx=(x) cy=(y(*height)) r=(if row.status_class() == "bad" { radius.max(4.0) } else { radius }) {}
                    }
                }
            }
        };
        self.parts.push(lane);
        self.y = top + height + 12.0;
    }

    /// Draws as many level numbers as fit.
    fn numbers(&mut self, count: usize) {
        let room = 10.0 + 7.0 * count.to_string().len() as f64;
        let mut round_numbers = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let every = round_numbers.find(|&every| every as f64 * self.step >= room).unwrap_or(count);
        let numbers = html! {
            @for number in (every..=count).step_by(every) {
                text.level x=(self.x(number)) y=(self.y + 10.0) { (number) }
            }
        };
        self.parts.push(numbers);
        self.y += 18.0;
    }

    /// Labels each mechanic's first level. Labels that would overlap are spread apart, each with a leader line.
    fn mechanics(&mut self, rows: &[ReportLevel<'_>]) {
        let firsts = rows.iter().flat_map(|row| row.introduces.iter().map(|name| (name, row.number)));
        let firsts: Vec<_> = firsts.map(|(name, number)| (name, self.x(number))).collect();
        let top = self.y;
        let middle = top + 11.0;
        let end = top + 22.0;
        let gap = LABEL_GAP.min((RIGHT - LEFT) / firsts.len() as f64);
        let mut least = LEFT;
        for (index, (name, x)) in firsts.iter().enumerate() {
            let most = RIGHT - gap * (firsts.len() - 1 - index) as f64;
            let at = rounded(x.max(least).min(most));
            least = at + gap;
            self.parts.push(html! {
                path.lead d=(format!("M{x} {top}C{x} {middle} {at} {middle} {at} {end}")) {}
                text.mechanic transform={ "translate(" (at) " " (end + 5.0) ") rotate(50)" } { (name) }
            });
        }
        if !firsts.is_empty() {
            self.parts.push(html! { text.tick x=(LEFT - 10.0) y=(top + 36.0) { "New" } });
            self.y += 88.0;
        }
    }
}
