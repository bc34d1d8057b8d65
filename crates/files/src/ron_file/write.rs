//! Writes RON in one fixed layout: a field to a line, rows under each other, and `\n` line ends.

use std::fmt::Display;

use serde::Serialize;

use super::FileKind;
use super::one_line::{INDENT, one_line, wrapped};

/// A list or map longer than this gets a line for each entry.
const LONGEST_LINE: usize = 120;

/// A value whose file's fields can be listed without reading that file back.
pub trait FileFields {
    /// Each field's name, and its value as the file spells it, on one line. Defaults are left out.
    fn file_fields(&self) -> Vec<(String, String)>;
}

/// A file that is being written.
pub(crate) struct RonWriter {
    kind: FileKind,
    format: u8,
    /// How many indents its fields have.
    depth: usize,
    fields: Vec<(String, FieldText)>,
}

/// The text of a field's value.
enum FieldText {
    Inline(String),
    /// A list or a map with a line for each item, between these brackets.
    Lines([char; 2], Vec<String>),
    /// The same, and each item again with more lines if it is too long.
    Wrapped([char; 2], Vec<String>, Vec<String>),
    /// A list of structs, each with a line for each field.
    Structs(Vec<RonWriter>),
}

impl RonWriter {
    pub(crate) fn new(kind: FileKind) -> Self {
        Self { kind, format: 1, depth: 1, fields: Vec::new() }
    }

    /// Raises the file's `format` to this one, if it is lower.
    pub(crate) fn require_format(&mut self, format: u8) {
        self.format = self.format.max(format);
    }

    /// Returns the text of a file that goes inside this one, which then needs its format too.
    pub(crate) fn embed(&mut self, inner: Self) -> String {
        self.require_format(inner.format);
        inner.finish().trim_end().into()
    }

    /// A field that holds another file, without that file's own `format`.
    pub(crate) fn nested(&mut self, name: &str, inner: Self) {
        let format = format!("\n    format: {},", inner.format);
        let text = self.embed(inner).replacen(&format, "", 1);
        self.field(name, text.replace('\n', "\n    "));
    }

    pub(crate) fn field(&mut self, name: &str, value: impl Display) {
        self.fields.push((name.into(), FieldText::Inline(value.to_string())));
    }

    /// A list, left out if it is empty.
    pub(crate) fn list(&mut self, name: &str, items: impl IntoIterator<Item = String>) {
        self.bracketed(name, ['[', ']'], Vec::from_iter(items));
    }

    /// A list that means something even when it is empty.
    pub(crate) fn list_or_empty(&mut self, name: &str, items: impl IntoIterator<Item = String>) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() { self.list(name, items) } else { self.field(name, "[]") }
    }

    /// A map, left out if it is empty.
    pub(crate) fn map(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) {
        let entries: Vec<_> = entries.into_iter().map(|(key, value)| format!("{key}: {value}")).collect();
        self.bracketed(name, ['{', '}'], entries);
    }

    /// A map with a line for each entry, left out if it is empty.
    pub(crate) fn map_lines(&mut self, name: &str, entries: impl IntoIterator<Item = (String, String)>) {
        let entries: Vec<_> = entries.into_iter().map(|(key, value)| format!("{key}: {value}")).collect();
        if !entries.is_empty() {
            self.fields.push((name.into(), FieldText::Lines(['{', '}'], entries)));
        }
    }

    /// A list or a map with a line for each item, or more for a long one. It is left out if it is empty.
    pub(crate) fn wrapped(
        &mut self,
        name: &str,
        brackets: [char; 2],
        items: impl IntoIterator<Item = String>,
    ) {
        let items = Vec::from_iter(items);
        if !items.is_empty() {
            let on_lines = items.iter().map(|item| wrapped(item, self.depth + 1, LONGEST_LINE)).collect();
            self.fields.push((name.into(), FieldText::Wrapped(brackets, items, on_lines)));
        }
    }

    /// A value on one line, or on more if it is long.
    #[cfg(feature = "tools")]
    pub(crate) fn wrapped_field(&mut self, name: &str, value: &str) {
        let line = wrapped(&format!("{name}: {value}"), self.depth, LONGEST_LINE);
        self.field(name, line.split_once(": ").map_or(value, |(_, value)| value));
    }

    /// A list with a line for each item, even if it is short or empty.
    pub(crate) fn lines(&mut self, name: &str, items: impl IntoIterator<Item = String>) {
        self.fields.push((name.into(), FieldText::Lines(['[', ']'], Vec::from_iter(items))));
    }

    /// A list of strings with a line for each, so that they line up as a picture.
    pub(crate) fn rows(&mut self, name: &str, rows: &[String]) {
        self.lines(name, rows.iter().map(quoted));
    }

    /// A list with a struct for each item, whose fields `write` gives. It is left out if it is empty.
    pub(crate) fn structs<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        let entry = |item| {
            let mut entry = Self { depth: self.depth + 2, ..Self::new(self.kind) };
            write(&mut entry, item);
            entry
        };
        let entries: Vec<Self> = items.into_iter().map(entry).collect();
        if !entries.is_empty() {
            self.fields.push((name.into(), FieldText::Structs(entries)));
        }
    }

    /// A struct with a line for each of the fields that `write` gives.
    pub(crate) fn structure(&mut self, name: &str, write: impl FnOnce(&mut Self)) {
        let mut inner = Self { depth: self.depth + 1, ..Self::new(self.kind) };
        write(&mut inner);
        self.field(name, format_args!("(\n{}{})", inner.field_lines(), INDENT.repeat(self.depth)));
    }

    /// The file's text, headed by its kind and format.
    pub(crate) fn finish(self) -> String {
        format!("{}(\n    format: {},\n{})\n", self.kind.word(), self.format, self.field_lines())
    }

    fn field_lines(&self) -> String {
        let indent = INDENT.repeat(self.depth);
        let on_lines = |[open, close]: [char; 2], items: &[String]| {
            let lines: Vec<String> = items.iter().map(|item| format!("{indent}{INDENT}{item},\n")).collect();
            format!("{open}\n{}{indent}{close}", lines.concat())
        };
        let mut text = String::new();
        for (name, value) in &self.fields {
            let value = match value {
                FieldText::Inline(value) => value.clone(),
                FieldText::Lines(brackets, items) | FieldText::Wrapped(brackets, _, items) => {
                    on_lines(*brackets, items)
                }
                FieldText::Structs(entries) => {
                    let entries =
                        entries.iter().map(|it| format!("(\n{}{indent}{INDENT})", it.field_lines()));
                    on_lines(['[', ']'], &Vec::from_iter(entries))
                }
            };
            text += &format!("{indent}{name}: {value},\n");
        }
        text
    }

    /// The fields, as [`FileFields`] gives them.
    pub(crate) fn into_fields(self) -> Vec<(String, String)> {
        let on_one_line = |value| match value {
            FieldText::Inline(value) => value,
            FieldText::Lines([open, close], items) | FieldText::Wrapped([open, close], items, _) => {
                format!("{open}{}{close}", items.join(", "))
            }
            FieldText::Structs(entries) => inline_list(entries.into_iter().map(|entry| {
                record(entry.into_fields().into_iter().map(|(name, value)| (name, Some(value))))
            })),
        };
        self.fields.into_iter().map(|(name, value)| (name, on_one_line(value))).collect()
    }

    fn bracketed(&mut self, name: &str, [open, close]: [char; 2], items: Vec<String>) {
        if items.is_empty() {
            return;
        }
        let inline = items.join(", ");
        if self.depth * INDENT.len() + ": [],".len() + name.len() + inline.chars().count() <= LONGEST_LINE {
            self.field(name, format_args!("{open}{inline}{close}"));
        } else {
            self.fields.push((name.into(), FieldText::Lines([open, close], items)));
        }
    }
}

/// How a file spells a value of the model, on one line.
pub(crate) fn spelling(value: &impl Serialize) -> String {
    one_line(value, quoted)
}

/// A struct on one line, of those fields that have a value.
pub(crate) fn record(fields: impl IntoIterator<Item = (impl Display, Option<String>)>) -> String {
    let given = fields.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}", value?)));
    format!("({})", given.collect::<Vec<_>>().join(", "))
}

/// A value's text, unless it is the default.
pub(crate) fn unless_default<T: PartialEq + Display>(value: T, default: T) -> Option<String> {
    (value != default).then(|| value.to_string())
}

/// A number that keeps its point, so that `2.0` does not come back as an integer.
pub(crate) fn float(number: f64) -> String {
    ron::to_string(&number).expect("RON has a spelling for every float")
}

/// A list on one line.
pub(crate) fn inline_list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

/// A string, in which letters of every script stay as they are.
pub(crate) fn quoted(text: impl Display) -> String {
    let mut quoted = String::from('"');
    for c in text.to_string().chars() {
        if c == '"' || c == '\\' || c.is_control() {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    quoted + "\""
}
