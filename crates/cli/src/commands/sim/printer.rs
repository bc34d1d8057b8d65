//! Prints each level's results as they arrive, in the format that was asked for.

use std::io;
use std::io::{BufWriter, Write};

use cluefall_project::format::Rate;
use unicode_width::UnicodeWidthStr;

use super::arguments::Arguments;
use super::details::{details, or_dash, target_heading, target_limit};
use super::measured::LevelResults;
use super::record::OutputRecord;
use super::row::SimRow;
use crate::output::columns;

/// The widths of a table of runs, which is printed without first being held in memory.
const RUN_WIDTHS: [usize; 9] = [7, 16, 7, 6, 5, 8, 15, 12, 0];

/// Prints results level by level, and the headings once.
pub(super) struct Printer<'a> {
    arguments: &'a Arguments,
    /// The widths of the table's first two columns.
    widths: [usize; 2],
    is_first: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn new(arguments: &'a Arguments, files: &[String], bots: &[String]) -> Self {
        let widest = |names: &[String], least| names.iter().map(|name| name.width()).fold(least, usize::max);
        Self {
            arguments,
            widths: [widest(files, "level".len()), widest(bots, "lookahead".len())],
            is_first: true,
        }
    }

    pub(super) fn print(&mut self, results: &LevelResults) -> io::Result<()> {
        let arguments = self.arguments;
        let out = &mut BufWriter::new(io::stdout().lock());
        let is_table = !arguments.json && !arguments.csv;
        let Arguments { curve, heat, what_if, boosters, .. } = *arguments;
        if is_table && (arguments.details || curve || heat || what_if || boosters) {
            writeln!(out, "{}{}", self.gap(), details(results, arguments))?;
            return out.flush();
        }
        for measured in &results.by_bot {
            let row = SimRow { results, measured };
            match (is_table, arguments.each_run) {
                (true, true) => self.table_of_runs(out, row),
                (true, false) => self.table_row(out, row),
                (false, true) => self.records(out, row.run_rows()),
                _ if arguments.json => self.records(out, [row.json(arguments)]),
                _ if curve => self.records(out, row.limit_rows()),
                _ if heat => self.records(out, row.cell_rows()),
                _ if what_if => self.records(out, row.obstacle_rows()),
                _ if boosters => self.records(out, row.booster_rows()),
                _ => self.records(out, [row.level_row(arguments.target)]),
            }?;
        }
        out.flush()
    }

    fn take_first(&mut self) -> bool {
        std::mem::take(&mut self.is_first)
    }

    fn gap(&mut self) -> &'static str {
        if self.take_first() { "" } else { "\n" }
    }

    fn records(
        &mut self,
        out: &mut impl Write,
        records: impl IntoIterator<Item = OutputRecord>,
    ) -> io::Result<()> {
        for record in records {
            if self.arguments.csv && self.take_first() {
                writeln!(out, "{}", record.csv_header())?;
            }
            let line = if self.arguments.csv { record.csv_row() } else { serde_json::to_string(&record)? };
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    fn table_of_runs(&mut self, out: &mut impl Write, row: SimRow<'_>) -> io::Result<()> {
        writeln!(out, "{}{}, {}", self.gap(), row.results.file, row.measured.player.label())?;
        let mut line = |cells: Vec<String>| {
            let padded = cells.iter().zip(RUN_WIDTHS).map(|(cell, width)| format!("{cell:>width$}  "));
            writeln!(out, "{}", padded.collect::<String>().trim_end())
        };
        for (index, run) in row.runs().enumerate() {
            if index == 0 {
                line(run.names().map(|name| name.replace('_', " ")).collect())?;
            }
            line(run.cells(str::to_owned).collect())?;
        }
        Ok(())
    }

    fn table_row(
        &mut self,
        out: &mut impl Write,
        SimRow { results, measured }: SimRow<'_>,
    ) -> io::Result<()> {
        let report = &measured.report;
        let per_move = |total: u64| or_dash((report.moves > 0).then(|| total as f64 / report.moves as f64));
        let mut cells = vec![
            ("      runs".to_owned(), report.runs.to_string()),
            ("win rate".into(), Rate::from(report).marked(results.level.is_approximate())),
            ("   95% interval".into(), Rate::from(report).range()),
            ("attempts/win".into(), or_dash(report.attempts_per_win())),
            ("stuck".into(), report.stuck.to_string()),
            ("runaway".into(), report.runaway.to_string()),
            ("waves/move".into(), per_move(report.waves)),
            ("pieces/move".into(), per_move(report.pieces)),
        ];
        cells.extend(
            self.arguments.target.map(|target| (target_heading(target), target_limit(measured, target))),
        );
        let widths: Vec<_> =
            self.widths.into_iter().chain(cells.iter().map(|(heading, _)| heading.width())).collect();
        let names = [("level".into(), results.file.clone()), ("bot".into(), measured.player.label())];
        let (headings, cells): (Vec<_>, Vec<_>) = names.into_iter().chain(cells).unzip();
        if self.take_first() {
            writeln!(out, "{}", columns::line(&headings, &widths))?;
        }
        writeln!(out, "{}", columns::line(&cells, &widths))
    }
}
