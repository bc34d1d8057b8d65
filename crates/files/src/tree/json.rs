//! Reads JSON into a tree, and writes it back in the same layout.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::node::{Member, Node, Origin, Value, parts};
use crate::{ReadError, text};

/// The size of the largest level file of another program.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;

/// A JSON file. It may have comments and trailing commas, which many games' readers allow.
#[derive(Clone, Debug)]
pub struct Document {
    /// Its value.
    pub root: Node,
    /// The text before the value, with any byte order mark.
    before: String,
    after: String,
    encoding: &'static Encoding,
}

impl From<Node> for Document {
    fn from(root: Node) -> Self {
        Self { root, before: String::new(), after: "\n".into(), encoding: UTF_8 }
    }
}

impl Document {
    /// Reads a file, or returns its first error.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text: Arc<str> = text::decode_leniently(bytes, MAX_SOURCE_BYTES)?.into();
        if let Some(offset) = text.find(text::NOT_TEXT) {
            return Err(text::not_text(&text, offset));
        }
        text::refuse_conflict_markers(&text)?;
        let options = ParseOptions {
            allow_missing_commas: false,
            allow_loose_object_property_names: false,
            ..ParseOptions::default()
        };
        let not_json =
            |offset, cause: String| ReadError::at(&text, offset, cause, "a level file must be JSON");
        let parsed = parse_to_ast(&text, &CollectOptions::default(), &options)
            .map_err(|error| not_json(error.range().start, error.kind().to_string().to_lowercase()))?;
        let value = parsed.value.ok_or_else(|| not_json(0, "the file is empty".into()))?;
        let (encoding, mark) = Encoding::for_bom(bytes).map_or((UTF_8, ""), |(it, _)| (it, "\u{feff}"));
        Ok(Self {
            encoding,
            before: format!("{mark}{}", &text[..value.start()]),
            after: text[value.end()..].into(),
            root: node_of(value, &text),
        })
    }

    /// The file, in the encoding that it had.
    pub fn to_bytes(&self) -> Vec<u8> {
        let text = format!("{}{}{}", self.before, self.root.to_json(), self.after);
        let bytes = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        if self.encoding == UTF_8 { text.into_bytes() } else { text.encode_utf16().flat_map(bytes).collect() }
    }
}

fn node_of(value: ast::Value<'_>, text: &Arc<str>) -> Node {
    let span = value.start()..value.end();
    let mut origin = Origin { text: text.clone(), span: span.clone(), gaps: Vec::new(), colon: 0..0 };
    let gaps = |entries: &mut dyn Iterator<Item = Range<usize>>| {
        let mut start = span.start + 1;
        let mut gaps: Vec<_> = entries.map(|it| std::mem::replace(&mut start, it.end)..it.start).collect();
        gaps.push(start..span.end - 1);
        gaps
    };
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(it) => Value::Switch(it.value),
        ast::Value::NumberLit(it) => Value::Number(it.value.into()),
        ast::Value::StringLit(it) => Value::Text(it.value.into()),
        ast::Value::Array(it) => {
            origin.gaps = gaps(&mut it.elements.iter().map(|entry| entry.start()..entry.end()));
            Value::List(it.elements.into_iter().map(|entry| node_of(entry, text)).collect())
        }
        ast::Value::Object(it) => {
            origin.gaps = gaps(&mut it.properties.iter().map(|member| member.start()..member.value.end()));
            origin.colon = it.properties.first().map_or(0..0, |first| first.name.end()..first.value.start());
            let member = |it: ast::ObjectProp<'_>| Member {
                key: it.name.into_string(),
                node: node_of(it.value, text),
            };
            Value::Object(it.properties.into_iter().map(member).collect())
        }
    };
    Node { value, origin: Some(origin), separator: None }
}

impl Origin {
    /// The text before one of this list's own entries.
    fn gap_before(&self, entry: &Node) -> Option<&Range<usize>> {
        let own = entry.origin.as_ref().filter(|it| Arc::ptr_eq(&it.text, &self.text))?;
        let after = self.gaps.binary_search_by_key(&own.span.end, |gap| gap.start).ok()?;
        self.gaps.get(after.checked_sub(1)?)
    }
}

impl Node {
    /// Its text. A tree that no file holds gets a line for each list or object that has others in it.
    pub fn to_json(&self) -> String {
        let mut json = String::new();
        self.write(&mut json, self.origin.is_none().then_some(0));
        json
    }

    /// `depth` is the indent, unless the value is inside one that has a layout of its own.
    fn write(&self, json: &mut String, depth: Option<usize>) {
        match &self.value {
            Value::Null => json.push_str("null"),
            Value::Switch(switch) => json.push_str(&switch.to_string()),
            Value::Number(spelling) => json.push_str(spelling),
            Value::Text(text) => self.write_string(json, text),
            Value::List(_) if self.separator.is_some() => self.write_string(json, &self.joined()),
            Value::List(entries) => {
                self.write_entries(json, ['[', ']'], entries.iter().map(|it| (None, it)), depth)
            }
            Value::Object(members) => {
                let members = members.iter().map(|it| (Some(&*it.key), &it.node));
                self.write_entries(json, ['{', '}'], members, depth);
            }
        }
    }

    /// Keeps the file's escapes and spaces if the string still says the same.
    fn write_string(&self, json: &mut String, text: &str) {
        let says_the_same = |old: String| match &self.separator {
            Some(separator) => parts(&old, separator) == parts(text, separator),
            None => old == text,
        };
        let spelling = self.origin.as_ref().map(|origin| &origin.text[origin.span.clone()]);
        match spelling.filter(|it| serde_json::from_str(it).is_ok_and(says_the_same)) {
            Some(spelling) => json.push_str(spelling),
            None => json.push_str(&serde_json::Value::from(text).to_string()),
        }
    }

    fn joined(&self) -> String {
        match (&self.value, &self.separator) {
            (Value::List(entries), Some(separator)) => {
                Vec::from_iter(entries.iter().map(Self::joined)).join(separator)
            }
            (Value::Text(text), _) => text.clone(),
            _ => self.text().into(),
        }
    }

    fn write_entries<'a>(
        &self,
        json: &mut String,
        [open, close]: [char; 2],
        entries: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Self)> + Clone,
        depth: Option<usize>,
    ) {
        let count = entries.len();
        let origin = self.origin.as_ref().filter(|origin| (origin.gaps.len() > 1) == (count > 0));
        let slice = |range: &Range<usize>| origin.map_or("", |origin| &origin.text[range.clone()]);
        let gaps = origin.map_or(&[][..], |origin| &origin.gaps);
        let has_lines = entries.clone().any(|(_, it)| !it.is_scalar());
        let line =
            |more: usize| depth.filter(|_| has_lines).map(|depth| format!("\n{}", "  ".repeat(depth + more)));
        // A comment above a level, or another object in a list, goes where that goes.
        let has_comments = entries.clone().all(|(_, it)| it.members().is_some())
            && gaps.iter().any(|gap| slice(gap).contains('/'))
            && gaps.iter().skip(1).rev().skip(1).all(|gap| slice(gap).starts_with(','));
        json.push(open);
        for (index, (key, node)) in entries.enumerate() {
            match gaps.split_last() {
                Some((_, before)) if has_comments => {
                    let last = before.last().map_or("", slice);
                    let own = origin.and_then(|origin| origin.gap_before(node)).map(slice);
                    let gap = own.unwrap_or(&last[last.trim_end().len()..]);
                    json.push_str(if index > 0 { "," } else { "" });
                    json.push_str(gap.strip_prefix(',').unwrap_or(gap));
                }
                Some((_, before)) if index < before.len() => json.push_str(slice(&before[index])),
                Some((_, [.., last])) => {
                    let last = slice(last);
                    json.push(',');
                    json.push_str(&last[last.trim_end().len()..]);
                }
                _ => {
                    json.push_str(if index > 0 { "," } else { "" });
                    json.push_str(line(1).as_deref().unwrap_or(if index > 0 && depth.is_some() {
                        " "
                    } else {
                        ""
                    }));
                }
            }
            if let Some(key) = key {
                json.push_str(&serde_json::Value::from(key).to_string());
                let colon = origin.map(|origin| slice(&origin.colon)).filter(|colon| colon.trim() == ":");
                json.push_str(colon.unwrap_or(": "));
            }
            node.write(json, depth.map(|depth| depth + 1));
        }
        match gaps.last() {
            Some(last) => json.push_str(slice(last)),
            None => json.push_str(&line(0).unwrap_or_default()),
        }
        json.push(close);
    }
}
