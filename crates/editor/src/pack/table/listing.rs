//! Filters and sorts the table's rows, and applies edits to its cells.

use std::cmp::Ordering;
use std::collections::HashSet;

use cluefall_files::game::{GameConfig, property_display_text};
use cluefall_project::ids::Revision;
use cluefall_project::measure::Difficulty;
use cluefall_project::spreadsheet::{Column, FieldError};
use cluefall_session::document::Documents;
use cluefall_session::open_pack::{LevelSummary, OpenPack, PackBalance};
use cluefall_session::results::OpenResults;

use super::{CellEntry, PackTable};
use crate::pack::balance::Figure;
use crate::pack::labels::levels;
use crate::widgets::format::capitalized;

/// What the table is sorted by.
#[derive(Clone, Default, PartialEq)]
pub(super) enum SortKey {
    #[default]
    Place,
    WinRate,
    People,
    Figure(Figure),
    By(Column),
}

/// The table's columns, and the pack indices of its rows after filtering and sorting.
#[derive(Default)]
pub(super) struct Listing {
    pub columns: Vec<Column>,
    pub places: Vec<usize>,
    key: Option<ListingKey>,
}

/// The inputs of a [`Listing`], which is rebuilt when any of them changes.
#[derive(PartialEq)]
struct ListingKey {
    pack: Revision,
    filter: String,
    order: SortKey,
    is_descending: bool,
    /// The number of levels still being measured, while sorting by win rate.
    pending: usize,
    /// The number of results files, on which people's win rates depend.
    results_files: usize,
    /// The number of levels whose bots have been compared, while sorting by one of those figures.
    compared: usize,
}

/// Why an edit to a cell failed.
#[derive(Debug, thiserror::Error)]
pub(super) enum CellEditError {
    /// The text is not a valid value for this level.
    #[error("Not changed. {level}: {cause}.")]
    Invalid { level: String, cause: FieldError },
    /// The files of this many levels no longer load.
    #[error("The files of {} no longer load.", levels(*.0))]
    Unloadable(usize),
}

impl PackTable {
    pub(super) fn update_listing(
        &mut self,
        pack: &OpenPack,
        balance: &PackBalance,
        game: &GameConfig,
        results: &OpenResults,
    ) {
        let pending = pack.rows().filter(|row| self.order == SortKey::WinRate && row.is_pending).count();
        let key = Some(ListingKey {
            pack: pack.revision(),
            filter: self.filter.to_lowercase(),
            order: self.order.clone(),
            is_descending: self.is_descending,
            pending,
            results_files: results.playtest().files.len(),
            compared: if matches!(self.order, SortKey::Figure(_)) { balance.measured() } else { 0 },
        });
        if self.listing.key == key {
            return;
        }
        let columns = Column::of_pack(pack.pack());
        let filter = self.filter.to_lowercase();
        let has_words = |row: &LevelSummary<'_>| {
            let texts = columns.iter().map(|column| shown_text(row, column, game));
            let texts = texts.chain([row.entry.episode.clone()]);
            let all = texts.chain([row.entry.file.clone()]).collect::<Vec<_>>().join("\n").to_lowercase();
            filter.split_whitespace().all(|word| all.contains(word))
        };
        let keyed = |row: LevelSummary<'_>| {
            let (number, text) = match (&self.order, row.difficulty) {
                (SortKey::Place, _) => (Some(row.index as f64), String::new()),
                (SortKey::WinRate, Some(Difficulty::Match3(rate))) => (Some(rate.share()), String::new()),
                (SortKey::WinRate, _) => (None, String::new()),
                (SortKey::Figure(figure), _) => {
                    (balance.of(&row).and_then(|it| figure.value(it)), String::new())
                }
                (SortKey::People, _) => {
                    let people = results
                        .of_row(&row)
                        .current
                        .filter(|it| it.puzzle().is_some_and(|it| it.match3().is_some()));
                    (people.and_then(|people| Some(people.figures.rate?.share())), String::new())
                }
                (SortKey::By(column), _) => {
                    let text = shown_text(&row, column, game).to_lowercase();
                    // "Infinity" and "NaN" parse too, but are words.
                    let number = text.split(' ').next().and_then(|word| word.parse::<f64>().ok());
                    (number.filter(|number| number.is_finite()), text)
                }
            };
            (number, text, row.index)
        };
        let mut rows: Vec<_> =
            pack.rows().filter(|row| filter.is_empty() || has_words(row)).map(keyed).collect();
        let directed = |order: Ordering| if self.is_descending { order.reverse() } else { order };
        rows.sort_by(|a, b| match (a.0, b.0) {
            (Some(first), Some(second)) => directed(first.total_cmp(&second)),
            (first, second) => second.is_some().cmp(&first.is_some()).then_with(|| directed(a.1.cmp(&b.1))),
        });
        let places: Vec<_> = rows.into_iter().map(|row| row.2).collect();
        // An edit must never reach a row that is out of sight.
        let listed: HashSet<_> = places.iter().filter_map(|&place| Some(pack.row(place)?.key)).collect();
        self.ticked.retain(|key| listed.contains(key));
        self.listing = Listing { columns, places, key };
    }

    /// Sets a cell. If its row is ticked, sets that column in every ticked row, or in none if one refuses the
    /// value.
    pub(super) fn apply_entry(
        &self,
        (key, column, text): CellEntry,
        pack: &mut OpenPack,
        documents: &mut Documents,
        game: &GameConfig,
    ) -> Result<(), CellEditError> {
        let is_target = |row: &LevelSummary<'_>| {
            row.key == key || (self.ticked.contains(&key) && self.ticked.contains(&row.key))
        };
        let setting = |row: LevelSummary<'_>| {
            let puzzle = row.entry.puzzle().filter(|puzzle| column.applies_to(puzzle))?;
            let setting = column.parse_field(puzzle, &text, game).map(|setting| (row.key, setting));
            Some(setting.map_err(|cause| CellEditError::Invalid { level: row.entry.title().into(), cause }))
        };
        let settings: Vec<_> = pack.rows().filter(is_target).filter_map(setting).collect::<Result<_, _>>()?;
        match pack
            .set_level_fields(documents, &format!("set {}", title(&column).to_lowercase()), settings)
            .len()
        {
            0 => Ok(()),
            count => Err(CellEditError::Unloadable(count)),
        }
    }
}

pub(super) fn title(column: &Column) -> String {
    match column {
        Column::Property(name) => name.clone(),
        Column::Colors => "Colours".into(),
        _ => capitalized(&column.heading()),
    }
}

/// Returns a cell's text. An empty cell shows the level's title or the property's default.
pub(super) fn shown_text(row: &LevelSummary<'_>, column: &Column, game: &GameConfig) -> String {
    let fallback = || match column {
        Column::Name => row.entry.title().into(),
        _ => column
            .declaration(game)
            .map(|declared| property_display_text(&declared.default))
            .unwrap_or_default(),
    };
    row.entry
        .puzzle()
        .map(|puzzle| column.text(puzzle))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(fallback)
}
