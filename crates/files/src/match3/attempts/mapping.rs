//! What a user says of a table whose columns or results have unusual names.

use crate::error::suggest;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Level,
    Player,
    Attempts,
    Wins,
    Losses,
    Result,
    Boosters,
    /// How many games a row with a result stands for.
    Count,
}

/// What a word in the column of results means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Win,
    Loss,
    /// The row is no game's end.
    Skip,
}

const ROLES: [(&str, Role); 8] = [
    ("level", Role::Level),
    ("player", Role::Player),
    ("attempts", Role::Attempts),
    ("wins", Role::Wins),
    ("losses", Role::Losses),
    ("result", Role::Result),
    ("boosters", Role::Boosters),
    ("count", Role::Count),
];
const ENDINGS: [(&str, Ending); 3] = [("win", Ending::Win), ("loss", Ending::Loss), ("skip", Ending::Skip)];

/// The columns and the words of results that a user has named. The default leaves all to their usual names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColumnMapping {
    /// An empty name says that the table has no such column.
    pub(super) columns: Vec<(Role, String)>,
    pub(super) endings: Vec<(String, Ending)>,
}

/// Why an entry of a [`ColumnMapping`] cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{entry}` cannot be mapped: {help}")]
pub struct MappingError {
    entry: String,
    help: String,
}

impl ColumnMapping {
    /// Reads entries such as `level=stage`, which names a column, and `win=cleared`, which names a result.
    pub fn parse<'a>(entries: impl IntoIterator<Item = &'a str>) -> Result<Self, MappingError> {
        let mut mapping = Self::default();
        for entry in entries.into_iter().map(str::trim).filter(|entry| !entry.is_empty()) {
            let error = |help: String| MappingError { entry: entry.into(), help };
            let (key, value) =
                entry.split_once('=').ok_or_else(|| error("write it like `level=stage`".into()))?;
            let key = key.trim().to_lowercase();
            let value = value.trim().to_owned();
            if let Some(&(_, role)) = ROLES.iter().find(|(name, _)| *name == key) {
                if mapping.column(role).is_some() {
                    return Err(error(format!("`{key}` has a column already")));
                }
                mapping.columns.push((role, value));
            } else if let Some(&(_, ending)) = ENDINGS.iter().find(|(name, _)| *name == key) {
                mapping.endings.push((value, ending));
            } else {
                let keys: Vec<_> = ROLES.iter().map(|it| it.0).chain(ENDINGS.iter().map(|it| it.0)).collect();
                return Err(error(suggest(&key, &keys)));
            }
        }
        Ok(mapping)
    }

    pub(super) fn column(&self, role: Role) -> Option<&str> {
        self.columns.iter().find(|(named, _)| *named == role).map(|(_, name)| name.as_str())
    }
}
