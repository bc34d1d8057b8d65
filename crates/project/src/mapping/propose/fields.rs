//! The fields that a sample of levels, or of entries, has.

use std::collections::BTreeSet;

use cluefall_files::tree::{FieldPath, Node};

use super::super::guess::words_of;

const MOST_DEPTH: usize = 4;
const MOST_FIELDS: usize = 200;

/// A value or a list at one path.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub path: FieldPath,
    /// The words of its last key.
    pub words: Vec<String>,
    /// Its value in each of the sample.
    pub nodes: Vec<Option<&'a Node>>,
}

/// The values and lists in some objects, and in the objects inside them. A list of named entries counts as an object.
pub(super) fn fields_of<'a>(sample: &[&'a Node]) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    Field::whole(sample).flatten(&mut fields, 0, false);
    fields
}

/// As [`fields_of`], for the entries of a list, which may be short lists themselves.
pub(super) fn entry_fields<'a>(sample: &[&'a Node]) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    Field::whole(sample).flatten(&mut fields, 0, true);
    fields
}

impl<'a> Field<'a> {
    fn whole(sample: &[&'a Node]) -> Self {
        Self {
            path: FieldPath::default(),
            words: Vec::new(),
            nodes: sample.iter().copied().map(Some).collect(),
        }
    }

    fn flatten(self, fields: &mut Vec<Self>, depth: usize, has_tuples: bool) {
        let is_pair = || {
            self.present().all(|it| {
                it.list().is_some_and(|it| it.len() == 2 && it.iter().all(|it| it.number().is_some()))
            })
        };
        let is_tuple = has_tuples && (depth == 0 || is_pair());
        let mut parts: Vec<(String, FieldPath)> = Vec::new();
        for node in self.present().filter(|_| depth < MOST_DEPTH) {
            for (key, child) in node.children() {
                let name = child.members().and_then(|it| it.iter().find(|it| it.key == "name"));
                let part = match name.map(|it| it.node.text()) {
                    _ if node.members().is_some() || is_tuple => {
                        (key.to_string(), FieldPath::default().with_key(key))
                    }
                    Some(name) if self.has_word(&["layer", "properties"]) => {
                        (name.to_string(), FieldPath::default().with_entry_where("name", &name))
                    }
                    _ => break,
                };
                if !parts.contains(&part)
                    && parts.len() < MOST_FIELDS
                    && !["$id", "$ref"].contains(&part.0.as_str())
                {
                    parts.push(part);
                }
            }
        }
        let is_goal_table =
            self.is_about_goals() && self.present().all(|it| it.members().is_some()) && !has_tuples;
        if parts.is_empty() || is_goal_table {
            return fields
                .extend((fields.len() < MOST_FIELDS && self.present().next().is_some()).then_some(self));
        }
        for (key, step) in parts {
            let is_plain =
                ["data", "value", "tiles"].contains(&key.as_str()) && self.path.to_string().ends_with(']');
            let words = if is_plain { self.words.clone() } else { words_of(&key) };
            let nodes = self.nodes.iter().map(|node| (*node)?.get(&step)).collect();
            Self { path: self.path.join(&step), words, nodes }.flatten(fields, depth + 1, has_tuples);
        }
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &'a Node> + Clone {
        self.nodes.iter().copied().flatten()
    }

    /// Its last key in lower case, without punctuation.
    pub(super) fn name(&self) -> String {
        self.words.concat()
    }

    /// Whether its last key has one of these words, or the plural.
    pub(super) fn has_word(&self, wanted: &[&str]) -> bool {
        self.words
            .iter()
            .any(|word| wanted.contains(&word.as_str()) || wanted.contains(&word.trim_end_matches('s')))
    }

    pub(super) fn is_about_goals(&self) -> bool {
        self.has_word(&["goal", "objective", "target", "mission", "task", "quest"])
    }

    pub(super) fn is_scalar(&self) -> bool {
        self.present().all(Node::is_scalar)
    }

    pub(super) fn is_number(&self) -> bool {
        self.present().all(|node| node.number().is_some())
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f64> {
        self.present().filter_map(Node::number)
    }

    pub(super) fn distinct(&self) -> BTreeSet<String> {
        self.nodes.iter().map(|node| node.map(|it| it.text().into_owned()).unwrap_or_default()).collect()
    }

    /// The entries of all its lists.
    pub(super) fn entries(&self) -> Vec<&'a Node> {
        self.present().filter_map(Node::list).flatten().collect()
    }
}
