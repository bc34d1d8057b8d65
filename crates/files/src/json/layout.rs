//! Writes JSON that is easy to read and diff: indented, but with each cell or clue on one line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

/// A value's text, in which each object or array that is `line_depth` deep goes on one line. The root is 1 deep.
pub(super) fn text(value: &impl Serialize, line_depth: usize) -> String {
    let mut bytes = Vec::new();
    let layout = LineFormatter {
        line_depth,
        depth: 0,
        is_empty: true,
        is_in_array: false,
        is_in_key: false,
        boards_depth: None,
    };
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, layout))
        .expect("our keys are strings, and memory takes every write");
    bytes.push(b'\n');
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Indents the outer levels of a document, and keeps each deeper value on one line.
struct LineFormatter {
    line_depth: usize,
    depth: usize,
    /// Whether the innermost bracket has no entry on a line of its own so far.
    is_empty: bool,
    /// Whether an array's entry is about to start. Only objects and arrays get a new line there, so a picture's
    /// numbers stay together.
    is_in_array: bool,
    is_in_key: bool,
    /// Inside the field `later_boards`, the depth of its level. Each board there is laid out as that level is.
    boards_depth: Option<usize>,
}

impl LineFormatter {
    const fn line_depth(&self) -> usize {
        self.line_depth + if self.boards_depth.is_some() { 2 } else { 0 }
    }

    fn new_line<W: Write + ?Sized>(&self, out: &mut W) -> io::Result<()> {
        write!(out, "\n{:1$}", "", 2 * self.depth)
    }

    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.is_in_array) && self.depth < self.line_depth() {
            self.new_line(out)?;
        }
        self.depth += 1;
        self.is_empty = true;
        out.write_all(bracket)
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_empty) && self.depth + 1 < self.line_depth() {
            self.new_line(out)?;
        }
        out.write_all(bracket)
    }
}

impl Formatter for LineFormatter {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.is_in_array = true;
        out.write_all(if is_first { b"" } else { b"," })
    }

    fn end_array_value<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.is_in_array = false;
        Ok(())
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.is_empty = false;
        self.is_in_key = true;
        out.write_all(if is_first { b"" } else { b"," })?;
        match (self.depth < self.line_depth(), is_first) {
            (true, _) => self.new_line(out),
            (false, true) => Ok(()),
            (false, false) => out.write_all(b" "),
        }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.is_in_key = false;
        out.write_all(b": ")
    }

    fn end_object_value<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.boards_depth = self.boards_depth.filter(|&depth| depth != self.depth);
        Ok(())
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if self.is_in_key && fragment == "later_boards" {
            self.boards_depth = Some(self.depth);
        }
        out.write_all(fragment.as_bytes())
    }
}
