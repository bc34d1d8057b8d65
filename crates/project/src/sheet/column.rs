//! One part of a level as a line of text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::str::FromStr;

use cluefall_core::Property;
use cluefall_core::match3::{Chest, Level, Limit, Rules, Weights};
use cluefall_files::ReadError;
use cluefall_files::csv::Field;
use cluefall_files::game::{Declaration, GameFile, PropertyKind, plain_text};

use super::goals::{color, parse_goals};
use crate::Puzzle;
use crate::pack::{Pack, Setting};

/// What goes before a property's name in a heading that would otherwise mean something else.
const PROPERTY: &str = "property:";
/// The headings that say which level a row is, or what was measured.
pub(super) const OTHER_HEADINGS: [&str; 5] = ["file", "level", "id", "winrate", "approximate"];

/// A part of a level that a table has a column for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Column {
    /// Its title.
    Name,
    /// `20` moves, or `90 s`.
    Limit,
    /// `collect 20 red; clear all jelly`.
    Goals,
    /// `red green blue=0.5`.
    Colors,
    /// `1000 4000 9000`.
    Stars,
    /// `easy; jelly`.
    Tags,
    /// The designer's notes.
    Notes,
    /// A built-in rule set.
    Rules,
    /// `b3-b4 c3-c4`.
    Walls,
    /// `a9=e1`.
    Portals,
    /// `b2:c3=4`.
    Chests,
    /// `a7:c9`.
    Treasures,
    /// The game's own value of this name.
    Property(String),
}

const HEADINGS: [(Column, &[&str]); 12] = [
    (Column::Name, &["name"]),
    (Column::Limit, &["limit", "moves"]),
    (Column::Goals, &["goals", "goal"]),
    (Column::Colors, &["colors", "colours"]),
    (Column::Stars, &["stars"]),
    (Column::Tags, &["tags"]),
    (Column::Notes, &["notes"]),
    (Column::Rules, &["rules"]),
    (Column::Walls, &["walls"]),
    (Column::Portals, &["portals"]),
    (Column::Chests, &["chests"]),
    (Column::Treasures, &["treasures"]),
];

/// A heading without its case, spaces and punctuation.
pub(super) fn key(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Column {
    /// The columns of a pack's table: the usual ones, the declared properties, and then any others that levels have.
    pub fn of_pack(pack: &Pack) -> Vec<Self> {
        let declared =
            pack.studio.iter().flat_map(|studio| &studio.game().level_properties).map(|it| &it.name);
        let puzzles = pack.entries.iter().filter_map(|entry| entry.puzzle());
        let used: BTreeSet<_> = puzzles.flat_map(|puzzle| puzzle.meta().properties.keys()).collect();
        let mut seen = BTreeSet::new();
        let properties = declared.chain(used).filter(|&name| seen.insert(name)).cloned().map(Self::Property);
        [Self::Name, Self::Limit, Self::Goals, Self::Colors, Self::Tags]
            .into_iter()
            .chain(properties)
            .collect()
    }

    /// What a CSV file calls it.
    pub fn heading(&self) -> String {
        match self {
            Self::Property(name) if Self::named(name, &[]).as_ref() == Some(self) => name.clone(),
            Self::Property(name) => format!("{PROPERTY}{name}"),
            _ => HEADINGS.iter().find(|(column, _)| column == self).map_or("", |(_, names)| names[0]).into(),
        }
    }

    /// The column that a heading names, if it is one of a level's. Any unknown word names a property, which is one of
    /// `known` if only its spelling differs.
    pub(super) fn named(heading: &str, known: &[Self]) -> Option<Self> {
        if let Some(name) = heading.strip_prefix(PROPERTY) {
            return Some(Self::Property(name.into()));
        }
        let (wanted, exact) = (key(heading), Self::Property(heading.into()));
        let fixed = HEADINGS.into_iter().find(|(_, names)| names.contains(&wanted.as_str()));
        let alike = known.iter().find(|column| matches!(column, Self::Property(name) if key(name) == wanted));
        match fixed {
            Some((column, _)) => Some(column),
            None if heading.is_empty() || OTHER_HEADINGS.contains(&wanted.as_str()) => None,
            None => Some(alike.filter(|_| !known.contains(&exact)).cloned().unwrap_or(exact)),
        }
    }

    /// How the game declares it, if it is a declared property.
    pub fn declaration<'a>(&self, game: &'a GameFile) -> Option<&'a Declaration> {
        game.level_properties.iter().find(|it| matches!(self, Self::Property(name) if *name == it.name))
    }

    /// Whether a level of this kind has it.
    pub fn applies_to(&self, puzzle: &Puzzle) -> bool {
        matches!(self, Self::Name | Self::Tags | Self::Notes | Self::Property(_)) || puzzle.match3().is_some()
    }

    /// Its text for a level. It is empty for a property that the level does not set.
    pub fn text(&self, puzzle: &Puzzle) -> String {
        let meta = puzzle.meta();
        match (self, puzzle.match3()) {
            (Self::Name, _) => meta.name.clone(),
            (Self::Notes, _) => meta.notes.clone(),
            (Self::Tags, _) => meta.tags.join("; "),
            (Self::Property(name), _) => meta.properties.get(name).map(plain_text).unwrap_or_default(),
            (_, None) => String::new(),
            (Self::Limit, Some(level)) => match level.limit {
                Limit::Moves(moves) => moves.to_string(),
                Limit::Seconds(seconds) => format!("{seconds} s"),
            },
            (Self::Goals, Some(level)) => joined(&level.goals, "; "),
            (Self::Colors, Some(level)) => {
                let weighted =
                    |name: &str, weight| if weight == 1.0 { name.into() } else { format!("{name}={weight}") };
                joined(level.colors.iter().map(|(color, weight)| weighted(color.name(), weight)), " ")
            }
            (Self::Stars, Some(level)) => joined(&level.stars, " "),
            (Self::Rules, Some(level)) => level.rules_name.clone(),
            (Self::Walls, Some(level)) => joined(&level.walls, " "),
            (Self::Portals, Some(level)) => {
                joined(level.portals.iter().map(|(from, to)| format!("{from}={to}")), " ")
            }
            (Self::Chests, Some(level)) => {
                joined(level.chests.iter().map(|it| format!("{}={}", it.area, it.layers)), " ")
            }
            (Self::Treasures, Some(level)) => joined(&level.treasures, " "),
        }
    }

    /// What a level has in this column, if a level of its kind has it.
    pub fn setting_in(&self, puzzle: &Puzzle) -> Option<Setting> {
        let blank = match self {
            Self::Name => Setting::Name(String::new()),
            Self::Limit => Setting::Limit(Limit::Moves(0)),
            Self::Goals => Setting::Goals(Vec::new()),
            Self::Colors => Setting::Colors(Weights::default()),
            Self::Stars => Setting::Stars(Vec::new()),
            Self::Tags => Setting::Tags(Vec::new()),
            Self::Notes => Setting::Notes(String::new()),
            Self::Rules => Setting::Rules(String::new(), Rules::default()),
            Self::Walls => Setting::Walls(BTreeSet::new()),
            Self::Portals => Setting::Portals(BTreeMap::new()),
            Self::Chests => Setting::Chests(Vec::new()),
            Self::Treasures => Setting::Treasures(Vec::new()),
            Self::Property(name) => Setting::Property(name.clone(), None),
        };
        blank.counterpart_in(puzzle)
    }

    /// What a typed text means for a level, or why the level cannot have it. For a limit, `+2` and `-2` count from
    /// the level's own.
    pub fn setting_for(&self, puzzle: &Puzzle, text: &str, game: &GameFile) -> Result<Setting, String> {
        let (mut draft, mut text) = (puzzle.clone(), text.trim().to_owned());
        let step = text.parse::<i32>().ok().filter(|_| *self == Self::Limit && text.starts_with(['+', '-']));
        if let Some((step, level)) = step.zip(puzzle.match3()) {
            text = level.limit.amount().saturating_add_signed(step).max(1).to_string();
        }
        self.assign(&mut draft, &text, game)?;
        draft.flaw().map_or(Ok(()), Err)?;
        self.setting_in(&draft).ok_or_else(|| format!("a nonogram has no {}", self.heading()))
    }

    /// As [`Column::assign`], from a cell of a CSV file, whose numbers may be in any country's spelling.
    pub(super) fn read(
        &self,
        puzzle: &mut Puzzle,
        field: Field<'_>,
        game: &GameFile,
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
        self.assign(puzzle, &text, game).map_err(|reason| mistake_in(field, &reason, &self.heading()))
    }

    /// Gives a level what a text says, which may leave it with a flaw. Its own text changes nothing.
    fn assign(&self, puzzle: &mut Puzzle, text: &str, game: &GameFile) -> Result<(), String> {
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
                let level = puzzle
                    .match3_mut()
                    .ok_or_else(|| format!("a nonogram has no {}: leave it empty", self.heading()))?;
                self.assign_match3(level, text, game)?;
            }
        }
        Ok(())
    }

    fn assign_match3(&self, level: &mut Level, text: &str, game: &GameFile) -> Result<(), String> {
        let words = || {
            text.split(|c: char| c == ';' || c.is_whitespace())
                .map(|word| word.trim_end_matches(','))
                .filter(|word| !word.is_empty())
        };
        match self {
            Self::Limit => level.limit = limit(text, level.limit)?,
            Self::Goals => level.goals = parse_goals(text, game)?,
            Self::Colors => {
                level.colors = Weights::default();
                for word in words() {
                    let (name, weight) = word.split_once('=').unwrap_or((word, "1"));
                    let unknown = || {
                        format!(
                            "`{word}` is no colour: write names or the game's ids, like `red green blue=0.5`"
                        )
                    };
                    let color = color(name, game).ok_or_else(unknown)?;
                    if level.colors[color] != 0.0 {
                        return Err(format!("`{name}` is repeated: keep one of the two"));
                    }
                    let no_weight =
                        || format!("`{weight}` is no weight: write a number from 0, like `blue=0.5`");
                    let weight = weight.replace(',', ".").parse().ok().filter(|&weight: &f64| weight >= 0.0);
                    level.colors[color] = weight.ok_or_else(no_weight)?;
                }
            }
            Self::Stars => {
                level.stars = words().map(|word| parsed(word, "1000 4000 9000")).collect::<Result<_, _>>()?
            }
            Self::Rules => {
                let unknown =
                    || format!("`{text}` is no built-in rule set: use one of {}", Rules::BUILT_IN.join(", "));
                (level.rules, level.rules_name) =
                    (Rules::built_in(text).ok_or_else(unknown)?, text.to_lowercase());
            }
            Self::Walls => {
                level.walls = words().map(|word| parsed(word, "b3-b4")).collect::<Result<_, _>>()?
            }
            Self::Portals => {
                level.portals.clear();
                for word in words() {
                    let (from, to) = pair(word, "a9=e1")?;
                    if level.portals.insert(from, to).is_some() {
                        return Err(format!("two portals lead from {from}: keep one of the two"));
                    }
                }
            }
            Self::Chests => {
                let chest = |word| pair(word, "b2:c3=4").map(|(area, layers)| Chest::new(area, layers));
                level.chests = words().map(chest).collect::<Result<_, _>>()?;
            }
            _ => level.treasures = words().map(|word| parsed(word, "a7:c9")).collect::<Result<_, _>>()?,
        }
        Ok(())
    }
}

/// A property's text from a cell of a CSV file, with any number in it spelt our way. `old` is its value so far.
pub(super) fn property_text(
    field: Field<'_>,
    declaration: Option<&Declaration>,
    old: Option<&Property>,
) -> Result<String, ReadError> {
    let is_number = match declaration {
        Some(declared) => declared.kind == PropertyKind::Number && field.text().parse::<i64>().is_err(),
        None => field.has_decimal_comma() && !matches!(old, Some(Property::Text(_))),
    };
    Ok(if is_number { field.number()?.to_string() } else { field.text().into() })
}

/// A reason of the form `cause: cure`, at its cell.
pub(super) fn mistake_in(field: Field<'_>, reason: &str, heading: &str) -> ReadError {
    match reason.rsplit_once(": ") {
        Some((cause, cure)) => field.error(cause, cure),
        None => field.error(reason, format!("correct `{heading}`")),
    }
}

/// Sets a property from its text, or removes it if that is empty.
///
/// One that is not declared stays text if it was. Otherwise it is a number or a switch if the text is exactly one's.
pub(crate) fn set_property(
    properties: &mut BTreeMap<String, Property>,
    name: &str,
    declaration: Option<&Declaration>,
    text: &str,
) -> Result<(), String> {
    let as_kind = |kind| Declaration::new(name, kind, Vec::new()).parse(text);
    let value = match (declaration, properties.get(name)) {
        _ if text.is_empty() => None,
        (Some(it), _) => Some(
            it.parse(text)
                .ok_or_else(|| format!("`{name}` cannot be `{text}`: it is {}", it.expectation()))?,
        ),
        (None, Some(Property::Text(_))) => Some(Property::Text(text.into())),
        (None, _) => {
            let typed = [PropertyKind::Number, PropertyKind::Switch].into_iter().filter_map(as_kind);
            typed
                .into_iter()
                .find(|value| plain_text(value).eq_ignore_ascii_case(text))
                .or_else(|| as_kind(PropertyKind::Text))
        }
    };
    _ = match value {
        Some(value) => properties.insert(name.into(), value),
        None => properties.remove(name),
    };
    Ok(())
}

fn limit(text: &str, old: Limit) -> Result<Limit, String> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    match (digits.parse(), unit.trim().to_lowercase().as_str()) {
        (Ok(amount), "") => Ok(old.with_amount(amount)),
        (Ok(amount), "move" | "moves") => Ok(Limit::Moves(amount)),
        (Ok(amount), "s" | "sec" | "second" | "seconds") => Ok(Limit::Seconds(amount)),
        _ => Err(format!("`{text}` is no limit: write it like `20`, `20 moves` or `90 s`")),
    }
}

fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn parsed<T: FromStr>(word: &str, example: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("`{word}` cannot be read: write it like `{example}`"))
}

fn pair<A: FromStr, B: FromStr>(word: &str, example: &str) -> Result<(A, B), String> {
    let (first, second) = word.split_once('=').unwrap_or((word, ""));
    Ok((parsed(first, example)?, parsed(second, example)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_portal_from_one_cell_is_refused() {
        let mut puzzle = Puzzle::Match3(crate::match3::starter());
        let mut assign = |text| Column::Portals.assign(&mut puzzle, text, &GameFile::default());
        assert_eq!(assign("a3=e1 a3=f1").unwrap_err(), "two portals lead from a3: keep one of the two");
        assign("a3=e1 b3=f1").unwrap();
        assert_eq!(Column::Portals.text(&puzzle), "a3=e1 b3=f1");
    }
}
