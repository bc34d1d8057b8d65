//! Players' attempts as analytics tools export them: a row for each attempt, for each player and level, or for each level.

mod columns;
mod mapping;

use std::io::Read;

use cluefall_core::BoxError;
pub use mapping::{ColumnMapping, MappingError};

use crate::ReadError;
use crate::csv::{CsvField, CsvTable};
use columns::{Columns, Counts};

/// What one row says of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttemptRow<'a, L> {
    /// The level.
    pub level: L,
    /// The player's id; empty if the row has none.
    pub player: &'a str,
    /// The games that were played, at least 1.
    pub attempts: u64,
    /// The games that were won.
    pub wins: u64,
}

/// The rows of a file that did not count as they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AttemptNotes {
    /// The attempts in which a booster was used. They are left out, or else count as losses.
    pub boosted: u64,
    /// The rows that mark something other than a game's end, such as its start.
    pub other_events: u64,
    /// The rows on levels that were passed over.
    pub on_unknown_levels: u64,
}

/// Reads a table of any length in constant memory, and passes each row that has attempts to `add`.
///
/// `find` gives the level that a name stands for, `None` to pass its rows over, or why there is no such level.
pub fn read_attempts<L>(
    file: impl Read,
    mapping: &ColumnMapping,
    leaves_out_boosted: bool,
    mut find: impl FnMut(&str) -> Result<Option<L>, BoxError>,
    mut add: impl FnMut(AttemptRow<'_, L>),
) -> Result<AttemptNotes, ReadError> {
    let mut notes = AttemptNotes::default();
    let mut has_unboosted = false;
    let mut has_losses = false;
    // Mistakes that only the whole table shows, each with the header as its place.
    let mut errors = None;
    let required = Columns::required(mapping);
    CsvTable::read_in_parts(file, &required.each_ref().map(Vec::as_slice), |table| {
        let columns = Columns::of(table, mapping, leaves_out_boosted)?;
        errors.get_or_insert_with(|| {
            [
                table.error(
                    "every attempt seems to have had a booster",
                    "write 0 or nothing where there was none, or map `boosters=` to ignore that column",
                ),
                table.error(
                    "the table has starts and wins, but no lost game",
                    "export the lost games too, or a row for each level with its `starts` and `wins`",
                ),
            ]
        });
        for row in table.rows() {
            let name = columns.level(row);
            // Beside the word in another column, the level's cell may hold a sum that is also a level's number.
            if is_total(row.at(0)) && !is_total(name) {
                continue;
            }
            if columns.is_other_event(row) {
                notes.other_events += 1;
                continue;
            }
            let level = match find(name.text()) {
                Ok(Some(level)) => level,
                _ if is_total(name) => continue,
                Ok(None) => {
                    notes.on_unknown_levels += 1;
                    continue;
                }
                Err(cause) => {
                    let help = "write the level's file name, id or number, or skip unknown levels";
                    return Err(name.error(cause.to_string(), help));
                }
            };
            let Counts { attempts, wins, is_boosted } = columns.counts(row)?;
            notes.boosted = notes.boosted.saturating_add(if is_boosted { attempts } else { 0 });
            has_unboosted |= !is_boosted;
            has_losses |= wins < attempts;
            if attempts > 0 && !(is_boosted && leaves_out_boosted) {
                add(AttemptRow {
                    level,
                    player: columns.player(row),
                    attempts,
                    wins: if is_boosted { 0 } else { wins },
                });
            }
        }
        Ok(())
    })?;
    match errors {
        Some([all_boosted, _]) if notes.boosted > 0 && !has_unboosted => Err(all_boosted),
        Some([_, no_losses]) if notes.other_events > 0 && has_unboosted && !has_losses => Err(no_losses),
        _ => Ok(notes),
    }
}

fn is_total(name: CsvField<'_>) -> bool {
    let name = name.text().trim_end_matches(':');
    ["total", "totals", "grand total", "subtotal", "sum"].iter().any(|word| name.eq_ignore_ascii_case(word))
}
