//! A JSON value that remembers how its file spelt it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::path::{FieldPath, Step};
use crate::ReadError;

/// A list is never padded beyond this index to make room for a value.
const MOST_PADDING: usize = 64;

/// A value, with the text that it was read from. What is not changed is written back as it was.
#[derive(Clone, Debug)]
pub struct Node {
    /// The value.
    pub value: Value,
    pub(super) origin: Option<Origin>,
    /// For a list that the file holds as one string, what stands between its entries.
    pub(super) separator: Option<Arc<str>>,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Value {
    /// `null`.
    Null,
    /// `true` or `false`.
    Switch(bool),
    /// A number, as it is spelt.
    Number(String),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Node>),
    /// An object, in the order of its file.
    Object(Vec<Member>),
}

/// A key of an object, and its value.
#[derive(Clone, Debug)]
pub struct Member {
    /// The key.
    pub key: String,
    /// The value.
    pub node: Node,
}

/// Where a value is in its file.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub text: Arc<str>,
    pub span: Range<usize>,
    /// The text before each entry of a list or an object, and after the last.
    pub gaps: Vec<Range<usize>>,
    /// The text between an object's first key and its value.
    pub colon: Range<usize>,
}

/// Why a value of a tree cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NodeError {
    /// The value has a place in a JSON file.
    #[error("{0}")]
    Placed(ReadError),
    /// It has none. This is the cause and the help.
    #[error("{0}: {1}")]
    Unplaced(String, String),
}

/// A number with up to six decimals, and none if it is whole.
pub fn number_text(number: f64) -> String {
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, origin: None, separator: None }
    }
}

impl From<serde_json::Value> for Node {
    fn from(value: serde_json::Value) -> Self {
        Self::from(match value {
            serde_json::Value::Null => Value::Null,
            serde_json::Value::Bool(switch) => Value::Switch(switch),
            serde_json::Value::Number(number) => Value::Number(number.to_string()),
            serde_json::Value::String(text) => Value::Text(text),
            serde_json::Value::Array(list) => Value::List(list.into_iter().map(Self::from).collect()),
            serde_json::Value::Object(members) => {
                Value::Object(members.into_iter().map(|(key, it)| Member { key, node: it.into() }).collect())
            }
        })
    }
}

impl Node {
    /// Its entries, if it is a list.
    pub fn list(&self) -> Option<&[Self]> {
        if let Value::List(entries) = &self.value { Some(entries) } else { None }
    }

    /// Its members, if it is an object.
    pub fn members(&self) -> Option<&[Member]> {
        if let Value::Object(members) = &self.value { Some(members) } else { None }
    }

    /// Whether it is neither a list nor an object.
    pub fn is_scalar(&self) -> bool {
        self.list().is_none() && self.members().is_none()
    }

    /// Each entry of a list with its index, or each member of an object with its key.
    pub fn children(&self) -> impl Iterator<Item = (Cow<'_, str>, &Self)> {
        let entries = self.list().unwrap_or_default().iter().enumerate();
        let members = self.members().unwrap_or_default().iter();
        entries
            .map(|(index, it)| (index.to_string().into(), it))
            .chain(members.map(|it| (Cow::from(&it.key), &it.node)))
    }

    /// It as an id: a string without spaces around it, `3` for `3.0`, nothing for `null`, and `+` between the parts of
    /// a list or an object.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Null => "".into(),
            Value::Switch(switch) => switch.to_string().into(),
            Value::Number(spelling) if spelling.contains(['.', 'e', 'E']) => {
                spelling.parse::<f64>().map_or(spelling.into(), |number| number.to_string().into())
            }
            Value::Number(text) | Value::Text(text) => text.trim().into(),
            _ => Vec::from_iter(self.children().map(|(_, it)| it.text())).join("+").into(),
        }
    }

    /// Its number, also if that is in quotes.
    pub fn number(&self) -> Option<f64> {
        let (Value::Number(text) | Value::Text(text)) = &self.value else { return None };
        text.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Makes an error that points at it.
    pub fn error(&self, cause: impl Into<String>, help: impl Into<String>) -> NodeError {
        match &self.origin {
            Some(origin) => {
                NodeError::Placed(ReadError::at(&origin.text, origin.span.start, cause.into(), help))
            }
            None => NodeError::Unplaced(cause.into(), help.into()),
        }
    }

    /// The value at a path, unless there is none or it is `null`.
    pub fn get(&self, path: &FieldPath) -> Option<&Self> {
        let found =
            path.steps.iter().try_fold(self, |node, step| match (&node.value, node.index_of(step)?) {
                (Value::List(entries), Some(index)) => entries.get(index),
                (Value::Object(members), Some(index)) => Some(&members[index].node),
                _ => Some(node),
            });
        found.filter(|node| !matches!(node.value, Value::Null))
    }

    /// The index of the part that a step leads to, or no index if the step stays here.
    fn index_of(&self, step: &Step) -> Option<Option<usize>> {
        let has = |node: &Self, key: &str, value: &str| {
            node.members().unwrap_or_default().iter().any(|it| it.key == key && it.node.text() == value)
        };
        match (&self.value, step) {
            (Value::List(entries), Step::Key(key)) => {
                key.parse().ok().filter(|&it| it < entries.len()).map(Some)
            }
            (Value::Object(members), Step::Key(key)) => {
                members.iter().rposition(|it| it.key == *key).map(Some)
            }
            (Value::List(entries), Step::Where(key, value)) => {
                entries.iter().position(|it| has(it, key, value)).map(Some)
            }
            (_, Step::Where(key, value)) => has(self, key, value).then_some(None),
            _ => None,
        }
    }

    /// The value at a path, which is added as `null` if it is not there. `None` if something else is in the way.
    pub fn make(&mut self, path: &FieldPath) -> Option<&mut Self> {
        path.steps.iter().try_fold(self, |node, step| {
            if node.index_of(step).is_none() {
                node.add(step);
            }
            let Some(index) = node.index_of(step)? else { return Some(node) };
            match &mut node.value {
                Value::List(entries) => entries.get_mut(index),
                Value::Object(members) => Some(&mut members[index].node),
                _ => None,
            }
        })
    }

    fn add(&mut self, step: &Step) {
        if matches!(self.value, Value::Null) {
            let is_member = matches!(step, Step::Key(key) if key.parse::<usize>().is_err());
            *self = if is_member { Value::Object(Vec::new()) } else { Value::List(Vec::new()) }.into();
        }
        match (&mut self.value, step) {
            (Value::Object(members), Step::Key(key)) => {
                members.push(Member { key: key.clone(), node: Value::Null.into() })
            }
            (Value::List(entries), Step::Key(key)) => {
                if let Some(index) = key.parse().ok().filter(|&it: &usize| it < MOST_PADDING) {
                    entries.resize(index + 1, Value::Null.into());
                }
            }
            (Value::List(entries), Step::Where(key, value)) => {
                let mut entry = Self::from(Value::Null);
                entry.set(&FieldPath::default().with_key(key), value);
                entries.push(entry);
            }
            (Value::Object(_), Step::Where(key, value)) => {
                self.set(&FieldPath::default().with_key(key), value)
            }
            _ => {}
        }
    }

    /// Gives the value at a path this text, unless it says so already. A string stays a string; anything else becomes
    /// a number or a switch if the text is one.
    pub fn set(&mut self, path: &FieldPath, text: &str) {
        let Some(node) = self.make(path).filter(|node| node.text() != text) else { return };
        *node = Self::from(match (&node.value, serde_json::from_str(text)) {
            (Value::Text(_), _) => Value::Text(text.into()),
            (_, Ok(serde_json::Value::Number(_))) => Value::Number(text.into()),
            (_, Ok(serde_json::Value::Bool(switch))) => Value::Switch(switch),
            _ if text.is_empty() => Value::Null,
            _ => Value::Text(text.into()),
        });
    }

    /// As [`Node::set`], but it keeps a number that differs only as a 32-bit float would.
    pub fn set_number(&mut self, path: &FieldPath, number: f64) {
        if !self
            .get(path)
            .and_then(Self::number)
            .is_some_and(|old| old as f32 == number as f32 && old.fract() != 0.0)
        {
            self.set(path, &number_text(number));
        }
    }

    /// Takes a member out of its object. Any other value is left empty.
    pub fn remove(&mut self, path: &FieldPath) {
        if self.get(path).is_none() {
            return;
        }
        if let Some((Step::Key(key), steps)) = path.steps.split_last()
            && let Some(parent) = self.make(&FieldPath { steps: steps.into(), is_from_level: false })
            && let Value::Object(members) = &mut parent.value
        {
            members.retain(|it| it.key != *key);
        } else {
            self.set(path, "");
        }
    }

    /// Turns each string in it into a list, at the first separator, and each part of that at the next. An empty
    /// separator gives characters. Such a list is written as a string again.
    pub fn split(&mut self, separators: &[String]) {
        let Some((separator, later)) = separators.split_first() else { return };
        match &mut self.value {
            Value::List(entries) if self.separator.is_none() => {
                entries.iter_mut().for_each(|it| it.split(separators))
            }
            Value::Text(text) => {
                let part = |text: &str| {
                    let mut part = Self { origin: self.origin.clone(), ..Value::Text(text.into()).into() };
                    part.split(later);
                    part
                };
                self.value = Value::List(parts(text, separator).into_iter().map(part).collect());
                self.separator = Some(separator.as_str().into());
            }
            _ => {}
        }
    }
}

/// The parts of a string. A blank separator may be repeated, and may stand at either end.
pub(super) fn parts<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let is_loose = separator.trim().is_empty() || text.is_empty();
    text.split(separator).filter(|part| !is_loose || !part.is_empty()).collect()
}
