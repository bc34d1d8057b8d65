//! The table of runs, each of which opens in the debugger.

use cluefall_core::match3::Level;
use cluefall_session::jobs::Wake;
use cluefall_session::match3::{Bookmark, LiveMeasurement, RunList, RunOrder};
use cluefall_sim::match3::Run;
use egui::{Align, Button, CursorIcon, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;

use super::format::unit;
use crate::style::theme::{self, colors};
use crate::widgets::format::{capitalized, thousands};

const COLUMNS: [(RunOrder, &str, &str); 6] = [
    (
        RunOrder::Index,
        "Run",
        "Its place in the batch, from 0. Click a row to open that game in the debugger.",
    ),
    (RunOrder::Outcome, "Outcome", "How it ended within the limit."),
    (RunOrder::Needed, "Needed", "What it needed to win, when played on to twice the limit."),
    (RunOrder::Score, "Score", "Its score within the limit."),
    (RunOrder::Cascade, "Cascade", "The most waves that one of its moves set off."),
    (RunOrder::Left, "Held back by", "The goal that had the largest share left, and that share."),
];

/// The state of the All runs page.
#[derive(Default)]
pub(super) struct RunsPage {
    list: RunList,
    order: RunOrder,
    is_descending: bool,
    opened: Option<(u64, Run)>,
}

impl RunsPage {
    pub(super) fn take_game(&mut self, measurement: &LiveMeasurement) -> Option<Bookmark> {
        self.list.take_game(measurement)
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, measurement: &LiveMeasurement, level: &Level, wake: &Wake) {
        self.list.update(measurement, self.order, self.is_descending, wake);
        if !self.list.is_current(measurement) {
            ui.disable();
        }
        let colors = colors(ui);
        let sorted = (self.order, self.is_descending);
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 2.0;
        let table = TableBuilder::new(ui)
            .id_salt((self.order as u8, self.is_descending))
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::exact(64.0))
            .columns(Column::exact(88.0), 4)
            .column(Column::remainder().clip(true))
            .header(24.0, |mut row| {
                COLUMNS.into_iter().for_each(|column| _ = row.col(|ui| self.title_ui(ui, column)))
            });
        table.body(|body| {
            body.rows(20.0, self.list.rows().len(), |mut row| {
                let (index, run) = self.list.rows()[row.index()];
                row.set_selected(self.opened == Some((index, run)));
                // The run's number is a button, so that the keyboard can reach the row.
                let number =
                    Button::new(RichText::new(thousands(index)).color(colors.accent)).frame(false).small();
                let mut is_keyed = false;
                row.col(|ui| is_keyed = ui.add(number).accessible_name(format!("Run {index}")).clicked());
                let color = if run.is_won() { colors.good } else { colors.bad };
                row.col(|ui| _ = ui.colored_label(color, capitalized(&run.outcome.to_string())));
                for text in texts(&run, level) {
                    row.col(|ui| _ = ui.add(Label::new(text).truncate()));
                }
                let response = row.response().on_hover_cursor(CursorIcon::PointingHand);
                if response.on_hover_text_at_pointer("Click to open this game in the debugger").clicked()
                    || is_keyed
                {
                    clicked = Some((index, run));
                }
            });
        });
        if sorted != (self.order, self.is_descending) {
            ui.ctx().request_repaint();
        }
        if let Some((index, _)) = clicked {
            self.opened = clicked;
            self.list.replay(measurement, level, index, wake);
        }
    }

    fn title_ui(&mut self, ui: &mut Ui, (order, title, explanation): (RunOrder, &str, &str)) {
        let arrow = theme::icon(if self.is_descending { Icon::ArrowDown } else { Icon::ArrowUp }).size(12.0);
        let button = if self.order == order {
            Button::new((title, arrow))
        } else {
            Button::new(RichText::new(title).weak())
        };
        let response =
            ui.add(button.frame(false)).accessible_name(format!("Sort by {}", title.to_lowercase()));
        if response.on_hover_text(format!("{explanation} Click here to sort.")).clicked() {
            self.is_descending = self.order == order && !self.is_descending;
            self.order = order;
        }
    }
}

fn texts(run: &Run, level: &Level) -> [String; 4] {
    let left = |goal| format!("{}: {}% left", level.describe_goal(goal), run.percent_left);
    let held_back = run.held_back_goal(level).map(|goal| level.about_board(run.board.into(), &left(goal)));
    [
        run.needed.map_or("never won".into(), |needed| format!("{needed} {}", unit(level.limit))),
        thousands(run.score.into()),
        run.longest_cascade.to_string(),
        capitalized(&held_back.unwrap_or_default()),
    ]
}
