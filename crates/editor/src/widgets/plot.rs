//! Plots in the editor's style.

use egui::{FontId, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use super::format::thousands;
use crate::style::theme::colors;

/// Returns axis marks at round whole numbers, at least `points` apart.
fn marks(input: GridInput, points: f64) -> Vec<GridMark> {
    let least = (input.base_step_size * points / 8.0).max(1.0);
    let decade = 10f64.powf(least.log10().floor());
    let step_size = [1.0, 2.0, 5.0].into_iter().map(|step| step * decade).find(|&step| step >= least);
    let step_size = step_size.unwrap_or(10.0 * decade);
    let steps = (input.bounds.0.max(0.0) / step_size).ceil() as u64..=(input.bounds.1 / step_size) as u64;
    steps.take(100).map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
}

/// Returns a plot of percentages.
pub(crate) fn plot<'a>(ui: &Ui, name: &str, span: (f64, f64), top: f64) -> Plot<'a> {
    // The plot has room above 100% for a marker's label, but no grid lines there.
    let up_to_100 = |input| marks(input, 22.0).into_iter().filter(|mark| mark.value <= 100.0).collect();
    plot_in(ui, name, span, top, "%").y_grid_spacer(up_to_100)
}

/// Returns a plot that cannot be zoomed or panned. `unit` follows each number on the y axis.
pub(crate) fn plot_in<'a>(
    ui: &Ui,
    name: &str,
    (left, right): (f64, f64),
    top: f64,
    unit: &'a str,
) -> Plot<'a> {
    let x_axis = styled(ui, AxisHints::new_x()).formatter(|mark, _| thousands(mark.value as u64));
    let y_axis = styled(ui, AxisHints::new_y())
        .formatter(move |mark, _| format!("{}{unit}", mark.value))
        .min_thickness(36.0);
    Plot::new(name)
        .reset()
        .default_x_bounds(left, right)
        .default_y_bounds(-0.04 * top, 1.14 * top)
        .auto_bounds(false)
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis])
        .x_grid_spacer(move |input| marks(input, if right < 1000.0 { 28.0 } else { 60.0 }))
        .y_grid_spacer(|input| marks(input, 22.0))
        .grid_spacing(8.0..=9.0)
        .grid_color(colors(ui).line)
        .show_grid([false, true])
        .show_background(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .min_size(vec2(32.0, 32.0))
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
}

/// Returns a plot of percentages against percentages.
pub(crate) fn percent_plot<'a>(ui: &Ui, name: &str) -> Plot<'a> {
    let x_axis = styled(ui, AxisHints::new_x()).formatter(|mark, _| format!("{}%", mark.value));
    let x_marks = |input| marks(input, 60.0);
    plot(ui, name, (-3.0, 103.0), 100.0)
        .default_y_bounds(-4.0, 104.0)
        .custom_x_axes(vec![x_axis])
        .x_grid_spacer(x_marks)
        .show_grid(true)
}

fn styled<'a>(ui: &Ui, hints: AxisHints<'a>) -> AxisHints<'a> {
    hints
        .label_spacing(1.0..=2.0)
        .tick_label_font(FontId::proportional(12.0))
        .tick_label_color(colors(ui).weak)
}
