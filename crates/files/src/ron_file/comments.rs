//! Carries the comments of a RON file over to the text that replaces it.
//!
//! A comment belongs to the value on its line, or else to the one below it. Fields and map entries are found
//! again by key, and list items by content or else by position.

use std::collections::HashMap;
use std::ops::Range;

use super::letter_case::with_usual_case;
use super::one_line::INDENT;
use super::outline::{self, OutlineNode};
use crate::text;

/// The most characters of the label on a comment whose value was removed.
const LONGEST_LABEL: usize = 40;

/// Returns `new`, which one of this crate's writers produced, with the comments of the file `old`.
///
/// A comment on something that `new` lacks stays where that was, and names it. Nothing is taken from a file of
/// another kind, or from one with a merge conflict.
pub fn keep_comments(old: &[u8], new: &str) -> String {
    with_comments(old, new).unwrap_or_else(|| new.into())
}

fn with_comments(old: &[u8], new: &str) -> Option<String> {
    let text = text::decode_within(old, text::MAX_PACK_BYTES).ok()? + "\n";
    let comments = Some(outline::comments(&text)).filter(|comments| !comments.is_empty())?;
    text::refuse_conflict_markers(&text).ok()?;
    let text = with_usual_case(&text, &outline::scan(&text).ok()?).unwrap_or(text);
    let old_node = outline::scan(&text).ok()?;
    let new_node = outline::scan(new).ok()?;
    if text[old_node.head.clone()] != new[new_node.head.clone()] {
        return None;
    }
    let old = OldFile { text: &text, comments };
    let mut attached = old.attach(&old_node, &new_node, new);
    attached.above.splice(0..0, old.lines(0..old_node.start()));
    let (beside, below) = old.split(old_node.end..text.len());
    let mut out = String::new();
    write_lines(&mut out, &attached.above, "");
    write_value(&mut out, new, &new_node, &attached, "");
    end_line(&mut out, &old.lines(beside));
    write_lines(&mut out, &old.lines(below), "");
    Some(out.trim_end().to_owned() + "\n")
}

/// The comments that go with one value of the new text.
#[derive(Default)]
struct AttachedComments {
    /// On the lines above it.
    above: Vec<String>,
    /// After it, on its last line.
    beside: Vec<String>,
    /// After its opening bracket, on that line.
    opening: Vec<String>,
    /// Above its closing bracket.
    closing: Vec<String>,
    /// One for each of its parts, or none if no comment is inside it.
    parts: Vec<AttachedComments>,
}

/// The text that is being replaced, and the byte ranges of its comments.
struct OldFile<'a> {
    text: &'a str,
    comments: Vec<Range<usize>>,
}

impl OldFile<'_> {
    fn within(&self, span: Range<usize>) -> &[Range<usize>] {
        let before = |at: usize| self.comments.partition_point(|comment| comment.start < at);
        &self.comments[before(span.start)..before(span.end.max(span.start))]
    }

    /// The comments in a span. One that a blank line follows ends in `\n`.
    fn lines(&self, span: Range<usize>) -> Vec<String> {
        let line = |comment: &Range<usize>| {
            let blank = self.text[comment.end..].chars().take_while(|c| c.is_whitespace());
            let gap = if blank.filter(|&c| c == '\n').count() > 1 { "\n" } else { "" };
            format!("{}{gap}", self.text[comment.clone()].trim_end())
        };
        self.within(span).iter().map(line).collect()
    }

    /// The part of a span that is on its first line, and the rest.
    fn split(&self, span: Range<usize>) -> (Range<usize>, Range<usize>) {
        let text = self.text.get(span.clone()).unwrap_or_default();
        let cut = span.start + text.find('\n').unwrap_or(0);
        (span.start..cut, cut..span.end)
    }

    /// Attaches the comments inside `old_node` to `new_node`, which is a value of the text `new`.
    fn attach(&self, old_node: &OutlineNode, new_node: &OutlineNode, new: &str) -> AttachedComments {
        let Some(inside) = old_node
            .inside
            .filter(|&at| new_node.inside.is_some() && !self.within(at..old_node.end).is_empty())
        else {
            return AttachedComments {
                above: self.lines(old_node.start()..old_node.end),
                ..AttachedComments::default()
            };
        };
        let start_of = |index: usize| old_node.children.get(index).map_or(old_node.end, OutlineNode::start);
        let (opening, mut above) = self.split(inside..start_of(0));
        let mut parts: Vec<_> = new_node.children.iter().map(|_| AttachedComments::default()).collect();
        let mut waiting = Vec::new();
        for (index, (child, new_index)) in
            old_node.children.iter().zip(match_children(old_node, self.text, new_node, new)).enumerate()
        {
            let (beside, next_above) = self.split(child.end..start_of(index + 1));
            if let Some(new_index) = new_index {
                let mut attached = self.attach(child, &new_node.children[new_index], new);
                attached.above.splice(0..0, waiting.drain(..).chain(self.lines(above)));
                attached.beside = self.lines(beside);
                parts[new_index] = attached;
            } else {
                let mut orphans = self.lines(above.start..beside.end);
                if let Some(first) = orphans.first_mut() {
                    *first = labelled(first, name_of(child, self.text));
                }
                waiting.append(&mut orphans);
            }
            above = next_above;
        }
        waiting.extend(self.lines(above));
        let above = self.lines(old_node.start()..inside);
        let opening = self.lines(opening);
        AttachedComments { above, opening, closing: waiting, parts, beside: Vec::new() }
    }
}

/// Returns, for each child of `old_node`, the index of the child of `new_node` that it has become.
fn match_children(
    old_node: &OutlineNode,
    old: &str,
    new_node: &OutlineNode,
    new: &str,
) -> Vec<Option<usize>> {
    let fingerprints = |node: &OutlineNode, text| {
        Vec::from_iter(node.children.iter().map(|child| fingerprint_of(child, text)))
    };
    let before = fingerprints(old_node, old);
    let after = fingerprints(new_node, new);
    let mut new_indices: Vec<_> = (0..before.len())
        .map(|index| Some(index).filter(|_| after.get(index) == before.get(index)))
        .collect();
    let mut is_free: Vec<_> = (0..after.len()).map(|index| before.get(index) != after.get(index)).collect();
    let mut moved = HashMap::<_, Vec<_>>::new();
    for (index, fingerprint) in after.iter().enumerate().rev().filter(|&(index, _)| is_free[index]) {
        moved.entry(fingerprint).or_default().push(index);
    }
    // Rows repeat, so a child counts as moved only if it has exactly one match.
    for (new_index, fingerprint) in
        new_indices.iter_mut().zip(&before).filter(|(new_index, _)| new_index.is_none())
    {
        let is_unique = |found: &&mut Vec<usize>| found.len() == 1;
        *new_index = moved
            .get_mut(fingerprint)
            .filter(is_unique)
            .and_then(Vec::pop)
            .inspect(|&to| is_free[to] = false);
    }
    for (index, (new_index, child)) in new_indices.iter_mut().zip(&old_node.children).enumerate() {
        if new_index.is_none() && key_of(child, old).is_none() && is_free.get(index) == Some(&true) {
            *new_index = Some(index);
        }
    }
    new_indices
}

/// Returns what identifies a child whatever its value: its key, or the `file` of a pack's entry.
fn key_of(node: &OutlineNode, text: &str) -> Option<Range<usize>> {
    let is_file = |field: &&OutlineNode| field.key.clone().is_some_and(|key| &text[key] == "file");
    node.key.clone().or_else(|| Some(node.children.iter().find(is_file)?.head.clone()))
}

/// Returns a text that tells a child from its siblings, ignoring spacing and letter case.
fn fingerprint_of(node: &OutlineNode, text: &str) -> String {
    key_of(node, text).map_or_else(|| content_of(node, text), |key| plain(&text[key]))
}

/// Returns all the words of a value. The boards of a level often have the same fields, and differ only in those.
fn content_of(node: &OutlineNode, text: &str) -> String {
    let key = node.key.clone().map_or("", |key| &text[key]);
    let start = plain(key) + &plain(&text[node.head.clone()]);
    node.children.iter().fold(start, |content, child| content + "," + &content_of(child, text))
}

fn plain(typed: &str) -> String {
    typed.to_lowercase().split_whitespace().collect()
}

fn name_of<'a>(node: &OutlineNode, text: &'a str) -> &'a str {
    &text[key_of(node, text).unwrap_or(node.head.clone())]
}

/// Puts the name of a removed value at the start of its comment.
fn labelled(comment: &str, name: &str) -> String {
    let (opener, rest) = comment.split_at(2);
    // A name must not end the comment, or open another.
    let is_safe = |&c: &char| !c.is_control() && (c != '*' || opener == "//");
    let name: String = name.chars().filter(is_safe).take(LONGEST_LABEL).collect();
    if name.is_empty() { comment.into() } else { format!("{opener} {name}: {}", rest.trim_start()) }
}

/// Writes a value as it is, or with a line for each part if there is a comment inside it.
fn write_value(out: &mut String, new: &str, node: &OutlineNode, attached: &AttachedComments, indent: &str) {
    let is_plain = attached.parts.is_empty() && attached.opening.is_empty() && attached.closing.is_empty();
    let Some(inside) = node.inside.filter(|_| !is_plain) else {
        return out.push_str(&new[node.start()..node.end]);
    };
    out.push_str(&new[node.start()..inside]);
    end_line(out, &attached.opening);
    let deeper = format!("{indent}{INDENT}");
    for (child, attached) in node.children.iter().zip(&attached.parts) {
        write_lines(out, &attached.above, &deeper);
        out.push_str(&deeper);
        write_value(out, new, child, attached, &deeper);
        out.push(',');
        end_line(out, &attached.beside);
    }
    write_lines(out, &attached.closing, &deeper);
    out.push_str(indent);
    out.push_str(&new[node.end - 1..node.end]);
}

fn write_lines(out: &mut String, comments: &[String], indent: &str) {
    out.extend(comments.iter().map(|comment| format!("{indent}{comment}\n")));
}

fn end_line(out: &mut String, comments: &[String]) {
    out.extend(comments.iter().map(|comment| format!(" {}", comment.trim_end())));
    out.push('\n');
}
