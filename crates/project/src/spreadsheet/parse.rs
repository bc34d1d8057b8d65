//! Parses a column's text, typed or from a CSV file, into a level's field.

use cluefall_core::match3::{Level, Limit, Rules};
use cluefall_files::ReadError;
use cluefall_files::csv::{CsvField, whole_number};
use cluefall_files::game::GameConfig;

use super::board_parts::{parse_liquid, parse_regions, parse_tracks, with_chests, with_large};
use super::boards::assign_boards;
use super::colors::parse_colors;
use super::column::Column;
use super::goals::parse_goals;
use super::property::{property_text, set_property};
use super::stars::parse_stars;
use super::value_error::ValueError;
use super::words::{pair, parsed, words};
use crate::level::{LevelField, Puzzle};

/// Why a level cannot have a typed value.
#[derive(Debug, thiserror::Error)]
pub enum FieldError {
    /// The text is not a value of the column.
    #[error(transparent)]
    Value(#[from] ValueError),
    /// The value would leave the level unplayable, for this reason.
    #[error("{0}")]
    Flaw(String),
    /// The column is for match-3 levels only.
    #[error("a nonogram has no {}", .0.heading())]
    NotInNonogram(Column),
}

impl Column {
    /// Parses a typed text as a value for a level, or says why the level cannot have it. For a limit, `+2` and `-2`
    /// are relative to the level's own.
    pub fn parse_field(
        &self,
        puzzle: &Puzzle,
        text: &str,
        game: &GameConfig,
    ) -> Result<LevelField, FieldError> {
        let mut draft = puzzle.clone();
        let mut text = text.trim().to_owned();
        let step = text.parse::<i32>().ok().filter(|_| *self == Self::Limit && text.starts_with(['+', '-']));
        if let Some((step, level)) = step.zip(puzzle.match3()) {
            text = level.limit.amount().saturating_add_signed(step).max(1).to_string();
        }
        self.assign(&mut draft, &text, game)?;
        if let Some(flaw) = draft.flaw() {
            return Err(FieldError::Flaw(flaw));
        }
        self.field_in(&draft).ok_or_else(|| FieldError::NotInNonogram(self.clone()))
    }

    /// As [`Column::assign`], from a cell of a CSV file, whose numbers may be in any country's spelling.
    pub(crate) fn read(
        &self,
        puzzle: &mut Puzzle,
        field: CsvField<'_>,
        game: &GameConfig,
    ) -> Result<(), ReadError> {
        let text = field.text();
        let text = match self {
            _ if text.is_empty() || text == self.text(puzzle).trim() || text.parse::<i64>().is_ok() => {
                text.into()
            }
            Self::Limit if !text.contains(char::is_alphabetic) => field.count()?.to_string(),
            Self::Property(name) => {
                property_text(field, self.declaration(game), puzzle.meta().properties.get(name))?
            }
            _ => text.to_owned(),
        };
        self.assign(puzzle, &text, game).map_err(|error| error.at(field))
    }

    /// Sets a level's field from a text, which may leave the level with a flaw. Its current text changes nothing.
    fn assign(&self, puzzle: &mut Puzzle, text: &str, game: &GameConfig) -> Result<(), ValueError> {
        let text = text.trim();
        if text == self.text(puzzle).trim() {
            return Ok(());
        }
        let meta = puzzle.meta_mut();
        match self {
            Self::Name => meta.name = text.into(),
            Self::Notes => meta.notes = text.into(),
            Self::Tags => {
                meta.tags =
                    text.split(';').map(str::trim).filter(|tag| !tag.is_empty()).map(Into::into).collect()
            }
            Self::Property(name) => set_property(&mut meta.properties, name, self.declaration(game), text)?,
            _ => {
                let level = puzzle.match3_mut().ok_or_else(|| {
                    ValueError::new(format!("a nonogram has no {}", self.heading()), "leave it empty")
                })?;
                self.assign_match3(level, text, game)?;
            }
        }
        Ok(())
    }

    fn assign_match3(&self, level: &mut Level, text: &str, game: &GameConfig) -> Result<(), ValueError> {
        match self {
            Self::Limit => level.limit = limit(text, level.limit)?,
            Self::Stars => level.stars = parse_stars(text)?,
            Self::Rules => {
                let unknown = || {
                    ValueError::new(
                        format!("`{text}` is no built-in rule set"),
                        format!("use one of {}", Rules::BUILT_IN.join(", ")),
                    )
                };
                level.rules = Rules::built_in(text).ok_or_else(unknown)?;
                level.rules_name = text.to_lowercase();
            }
            _ => assign_boards(level, text, |board, text| self.assign_board(board, text, game))?,
        }
        Ok(())
    }

    fn assign_board(&self, level: &mut Level, text: &str, game: &GameConfig) -> Result<(), ValueError> {
        match self {
            _ if text == self.board_text(level) => {}
            Self::Goals => level.goals = parse_goals(text, level, game)?,
            Self::Colors => level.colors = parse_colors(text, game)?,
            Self::Routes => level.routes = parse_tracks(text)?,
            Self::Liquid => level.liquid = parse_liquid(text)?,
            Self::Walls => {
                level.walls = words(text).map(|word| parsed(word, "b3-b4")).collect::<Result<_, _>>()?
            }
            Self::Portals => {
                level.portals.clear();
                for word in words(text) {
                    let (from, to) = pair(word, "a9=e1")?;
                    if level.portals.insert(from, to).is_some() {
                        return Err(ValueError::new(
                            format!("two portals lead from {from}"),
                            "keep one of the two",
                        ));
                    }
                }
            }
            Self::Chests => level.large = with_chests(text, level)?,
            Self::Large => level.large = with_large(text, level)?,
            Self::Conveyors => level.conveyors = parse_tracks(text)?,
            Self::Regions => level.regions = parse_regions(text, game)?,
            Self::Treasures => {
                level.treasures = words(text).map(|word| parsed(word, "a7:c9")).collect::<Result<_, _>>()?
            }
            // All boards share these.
            Self::Name
            | Self::Limit
            | Self::Stars
            | Self::Tags
            | Self::Notes
            | Self::Rules
            | Self::Property(_) => {}
        }
        Ok(())
    }
}

fn limit(text: &str, old: Limit) -> Result<Limit, ValueError> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let amount = whole_number(number.trim()).filter(|_| !number.starts_with(['+', '-']));
    match (amount.and_then(|amount| amount.try_into().ok()), unit.trim().to_lowercase().as_str()) {
        (Some(amount), "") => Ok(old.with_amount(amount)),
        (Some(amount), "move" | "moves") => Ok(Limit::Moves(amount)),
        (Some(amount), "s" | "sec" | "second" | "seconds") => Ok(Limit::Seconds(amount)),
        _ => {
            Err(ValueError::new(format!("`{text}` is no limit"), "write it like `20`, `20 moves` or `90 s`"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_portal_from_one_cell_is_refused() {
        let mut puzzle = Puzzle::Match3(cluefall_core::match3::Level::new(8, 8));
        let mut assign = |text| Column::Portals.assign(&mut puzzle, text, &GameConfig::default());
        assert_eq!(
            assign("a3=e1 a3=f1").unwrap_err().to_string(),
            "two portals lead from a3: keep one of the two"
        );
        assign("a3=e1 b3=f1").unwrap();
        assert_eq!(Column::Portals.text(&puzzle), "a3=e1 b3=f1");
    }
}
