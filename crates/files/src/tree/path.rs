//! The path of a value in a tree.

use std::fmt;
use std::str::FromStr;

/// The last step of a path that stands for an entry's key, or its index in a list.
const KEY: &str = "#key";

/// Where a value is: `rules.moves`, `cells.0`, `layers[name=ice].data`, `[a.b]`. The empty path is the value in hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldPath {
    pub(super) steps: Vec<Step>,
    /// Whether it starts with `$.`, and so from the level and not from one of its boards.
    pub is_from_level: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Step {
    /// An object's member, or a list's entry by its index.
    Key(String),
    /// The entry of a list that has this key and value, or the object in hand if it has them.
    Where(String, String),
}

/// Text that is no [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no path: write it like `rules.moves`, `cells.0` or `layers[name=ice].data`")]
pub struct PathError(String);

impl FieldPath {
    /// The path of an entry's own key.
    pub fn entry_key() -> Self {
        Self::default().with_key(KEY)
    }

    /// Whether it is [`FieldPath::entry_key`].
    pub fn is_entry_key(&self) -> bool {
        matches!(&self.steps[..], [Step::Key(key)] if key == KEY)
    }

    /// Whether it is the value in hand.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether it starts as `[unit=Time].limit` does.
    pub fn starts_with_condition(&self) -> bool {
        matches!(self.steps[..], [Step::Where(..), ..])
    }

    /// This path, and then a key or an index.
    #[must_use]
    pub fn with_key(&self, key: impl ToString) -> Self {
        let mut path = self.clone();
        path.steps.push(Step::Key(key.to_string()));
        path
    }

    /// This path, and then the entry whose `key` has a value.
    #[must_use]
    pub fn with_entry_where(&self, key: &str, value: &str) -> Self {
        let mut path = self.clone();
        path.steps.push(Step::Where(key.into(), value.into()));
        path
    }

    /// This path, and then another, unless that one starts from the level.
    #[must_use]
    pub fn join(&self, rest: &Self) -> Self {
        let start = if rest.is_from_level { &[] } else { &self.steps[..] };
        Self { steps: [start, &rest.steps].concat(), is_from_level: false }
    }
}

impl FromStr for FieldPath {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let error = || PathError(text.into());
        let mut rest = text.strip_prefix("$.").unwrap_or(text);
        let mut path = Self { steps: Vec::new(), is_from_level: rest.len() < text.len() };
        while !rest.is_empty() {
            let (step, after) = match rest.strip_prefix('[') {
                Some(inside) => {
                    let (inside, after) = inside.split_once(']').ok_or_else(error)?;
                    let condition =
                        inside.split_once('=').map(|(key, value)| Step::Where(key.into(), value.into()));
                    (condition.unwrap_or_else(|| Step::Key(inside.into())), after)
                }
                None => {
                    let (key, after) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
                    (Step::Key(key.into()), after)
                }
            };
            if step == Step::Key(String::new()) || after == "." {
                return Err(error());
            }
            path.steps.push(step);
            rest = after.strip_prefix('.').unwrap_or(after);
        }
        Ok(path)
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_from_level { "$." } else { "" })?;
        self.steps.iter().enumerate().try_for_each(|(index, step)| match step {
            Step::Where(key, value) => write!(f, "[{key}={value}]"),
            Step::Key(key) if key.contains(['.', '[']) || key == "$" => write!(f, "[{key}]"),
            Step::Key(key) => write!(f, "{}{key}", if index > 0 { "." } else { "" }),
        })
    }
}
