//! Histograms, and markers on plots.

use egui::{Align2, Color32, FontId, Role, Ui, WidgetInfo, pos2};
use egui_plot::{Bar, BarChart, PlotPoint, PlotResponse};

use crate::widgets::format::thousands;
use crate::widgets::plot::plot;

const MOST_BARS: u64 = 60;

/// Draws a vertical line through a plot, with a label at its top.
pub(super) fn marker<R>(ui: &Ui, plot: &PlotResponse<R>, x: f64, text: &str, color: Color32) {
    let frame = *plot.transform.frame();
    let x = plot.transform.position_from_point_x(x);
    if frame.x_range().expand(1.0).contains(x) {
        let is_far_right = x > frame.right() - 8.0 * text.len() as f32;
        let (side, anchor) = if is_far_right { (-5.0, Align2::RIGHT_TOP) } else { (5.0, Align2::LEFT_TOP) };
        ui.painter().vline(x, frame.y_range(), (1.5, color));
        ui.painter().text(pos2(x + side, frame.top()), anchor, text, FontId::proportional(12.0), color);
    }
}

/// One colour of a histogram: pairs of a value and its count.
pub(super) struct Series<'a> {
    pub name: &'a str,
    pub color: Color32,
    pub counts: Vec<(u64, u64)>,
}

/// Shows a stacked histogram, each bar as a share of `total`. `unit` names the values.
pub(super) fn histogram_ui(ui: &mut Ui, unit: &str, series: &[Series], total: u64) -> PlotResponse<()> {
    let values = || series.iter().flat_map(|series| &series.counts).map(|&(value, _)| value);
    let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let fits = |width: &u64| (most - least) / width < MOST_BARS;
    let width = (0..19)
        .flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)))
        .find(fits)
        .unwrap_or(u64::MAX);
    let first = least / width;
    let count = (most / width - least / width) as usize + 1;
    let middle = |bin: usize| ((first + bin as u64) * width) as f64 + (width - 1) as f64 / 2.0;
    let share = |count: u64| 100.0 * count as f64 / total.max(1) as f64;
    let mut stacks = vec![0; count];
    let mut bars = Vec::new();
    let mut bins = Vec::new();
    for Series { color, counts, .. } in series {
        let mut binned = vec![0; count];
        counts.iter().for_each(|&(value, times)| binned[(value / width - first) as usize] += times);
        for (bin, &times) in binned.iter().enumerate().filter(|(_, times)| **times > 0) {
            let bar = Bar::new(middle(bin), share(times)).base_offset(share(stacks[bin]));
            bars.push(bar.width(0.85 * width as f64).fill(*color).stroke(egui::Stroke::NONE));
            stacks[bin] += times;
        }
        bins.push(binned);
    }
    let top = share(stacks.iter().copied().max().unwrap_or(0)).max(1.0);
    let span = (middle(0) - width as f64, middle(count - 1) + width as f64);
    let chart = BarChart::new("", bars).allow_hover(false);
    let shown = plot(ui, unit, span, top).show(ui, |plot| plot.bar_chart(chart));
    shown.response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Image,
            ui.is_enabled(),
            format!("Histogram of {}, from {least} to {most}", unit.to_lowercase()),
        )
    });
    let pointed = shown.response.hover_pos().map(|pos| shown.transform.value_from_position(pos));
    let bin = pointed.map(|PlotPoint { x, .. }| ((x - middle(0)) / width as f64).round().max(0.0) as usize);
    if let Some(bin) = bin.filter(|&bin| stacks.get(bin).is_some_and(|&stack| stack > 0)) {
        let from = (first + bin as u64) * width;
        let upto = if width > 1 {
            format!(" to {}", thousands(from.saturating_add(width - 1)))
        } else {
            String::new()
        };
        let lines = series.iter().zip(&bins).filter(|(_, binned)| binned[bin] > 0).map(|(series, binned)| {
            format!("\n{}: {} ({:.1}%)", series.name, thousands(binned[bin]), share(binned[bin]))
        });
        let text = format!("{unit}: {}{upto}{}", thousands(from), lines.collect::<String>());
        shown.response.clone().on_hover_text_at_pointer(text);
    }
    shown
}
