//! Plots a search's feasible and infeasible populations by generation.

use cluefall_session::match3::LevelSearch;
use cluefall_sim::match3::generate::{DifficultyTarget, Generation};
use egui::{Color32, Label, RichText, Role, Ui, UiBuilder, WidgetInfo};
use egui_plot::{Line, Points};

use crate::match3::batch::format::unit;
use crate::style::theme::{self, colors};
use crate::widgets::plot::plot_in;

/// Misses are measured in tolerances. A win rate's tolerance is this many percentage points.
const POINTS_PER_MISS: f64 = 3.0;
const FEWEST_GENERATIONS_SHOWN: usize = 8;

const FEASIBLE: &str = "Sound levels, by generation. Each dot is a level, as far from the target as it measures, \
                        and the line is the best. Those off the scale lie along the top. A green dot is \
                        a result: the levels like it then leave.";
const INFEASIBLE: &str = "Levels that cannot be played well, or that look like a result, by generation. They \
                          compete on how few cells are at fault, and their children may be sound.";

/// The data of one plot.
struct Population<'a> {
    name: &'a str,
    measure: String,
    explanation: &'a str,
    color: Color32,
    /// For each generation, each member's distance from the target or its number of faults.
    members: Vec<Vec<f64>>,
    /// The generations that gave a result.
    with_result: Vec<u32>,
}

pub(super) fn ui(ui: &mut Ui, search: &LevelSearch) {
    let generations = search.generations();
    let (unit, scale) = match search.settings().target {
        DifficultyTarget::WinRate(_) => ("points", POINTS_PER_MISS),
        DifficultyTarget::Moves(_) => (unit(search.template().limit), 1.0),
    };
    let mut found = 0;
    let has_result =
        |generation: &&Generation| std::mem::replace(&mut found, generation.found) < generation.found;
    let feasible = Population {
        name: "Feasible",
        measure: format!("{unit} off target"),
        explanation: FEASIBLE,
        color: colors(ui).accent,
        members: generations.iter().map(|it| it.misses.iter().map(|miss| miss * scale).collect()).collect(),
        with_result: generations.iter().filter(has_result).map(|generation| generation.number).collect(),
    };
    let infeasible = Population {
        name: "Infeasible",
        measure: "cells at fault".into(),
        explanation: INFEASIBLE,
        color: theme::heat_color(0.67),
        members: generations.iter().map(|generation| generation.violations.clone()).collect(),
        with_result: Vec::new(),
    };
    let (left, right) = ui.max_rect().split_left_right_at_fraction(0.5);
    for (population, rect) in [(feasible, left), (infeasible, right)] {
        let rect = rect.with_max_x(rect.right() - 8.0);
        population.ui(&mut ui.new_child(UiBuilder::new().id_salt(population.name).max_rect(rect)));
    }
}

impl Population<'_> {
    /// Returns the 90th percentile. Larger values would flatten the plot, so they are drawn along its top.
    fn usual_spread(&self) -> f64 {
        let mut values = self.members.concat();
        values.sort_by(f64::total_cmp);
        values.get(values.len() * 9 / 10).map_or(0.0, |&value| value).max(2.0)
    }

    fn ui(&self, ui: &mut Ui) {
        let title = RichText::new(format!("{}: {}, by generation", self.name, self.measure)).small().weak();
        ui.add(Label::new(title).truncate().show_tooltip_when_elided(false)).on_hover_text(self.explanation);
        let numbered = || (1u32..).map(f64::from).zip(&self.members);
        let best: Vec<_> = numbered()
            .filter_map(|(x, members)| Some([x, members.iter().copied().reduce(f64::min)?]))
            .collect();
        let results: Vec<_> = self.with_result.iter().map(|&number| [f64::from(number), 0.0]).collect();
        let top = best.iter().map(|point| point[1]).fold(self.usual_spread(), f64::max);
        let dots: Vec<_> =
            numbered().flat_map(|(x, members)| members.iter().map(move |&y| [x, y.min(1.1 * top)])).collect();
        let span = (0.5, self.members.len().max(FEWEST_GENERATIONS_SHOWN) as f64 + 0.5);
        let good = colors(ui).good;
        let shown = plot_in(ui, self.name, span, top, "").default_y_bounds(-0.12 * top, 1.14 * top).show(
            ui,
            |plot| {
                plot.points(
                    Points::new("", dots)
                        .color(self.color.gamma_multiply(0.45))
                        .radius(1.6)
                        .allow_hover(false),
                );
                plot.line(Line::new("", best).color(self.color).width(2.0).allow_hover(false));
                plot.points(Points::new("", results).color(good).radius(3.5).allow_hover(false));
            },
        );
        let size = self.members.last().map_or(0, Vec::len);
        let summary = format!("{} population: {size} levels in generation {}", self.name, self.members.len());
        shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &summary));
        shown.response.on_hover_text(self.explanation);
    }
}
