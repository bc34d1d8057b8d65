//! Refuses, before the parser sees it, XML that would cost it too much stack, memory or time.

use crate::ReadError;

/// The start and end of each construct inside which tags and entities mean nothing.
const OPAQUE: [(&str, &str); 3] = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
const MAX_DEPTH: usize = 32;
const MAX_TAG_BYTES: usize = 4096;
const MAX_TAGS: usize = 1_000_000;

pub(crate) fn check(text: &str) -> Result<(), ReadError> {
    let error = |tag: &str, cause: &str, help: &str| ReadError::at(text, text.len() - tag.len(), cause, help);
    let mut rest = text;
    let mut depth = 0_usize;
    let mut tags = 0;
    while let Some(start) = rest.find('<') {
        let tag = &rest[start..];
        tags += 1;
        if tags > MAX_TAGS {
            return Err(error(tag, &format!("the file has more than {MAX_TAGS} tags"), "split it"));
        }
        if let Some(length) = opaque_length(tag) {
            rest = &tag[length..];
            continue;
        }
        let Some(end) = end_of(tag) else {
            let cause = format!("this tag is not closed within {MAX_TAG_BYTES} bytes");
            return Err(error(tag, &cause, "close its quotes, and end it with `>`"));
        };
        if tag[end..].starts_with('[') {
            let cause = "the DOCTYPE declares entities or elements of its own, which Cluefall does not read";
            return Err(error(tag, cause, "delete the DOCTYPE, and write each entity's text in its place"));
        }
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") && !tag[..end].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            let cause = format!("elements are nested more than {MAX_DEPTH} deep");
            return Err(error(tag, &cause, "close the elements before this one"));
        }
        rest = &tag[end..];
    }
    Ok(())
}

/// The first `>` outside quotes, or in a DOCTYPE the `[` that opens its declarations.
fn end_of(tag: &str) -> Option<usize> {
    let mut quote = None;
    tag.bytes().take(MAX_TAG_BYTES).position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && (byte == b'>' || (byte == b'[' && tag.starts_with("<!")))
    })
}

/// The length of the comment, CDATA or instruction that the text starts with.
pub(crate) fn opaque_length(text: &str) -> Option<usize> {
    let (open, close) = OPAQUE.into_iter().find(|(open, _)| text.starts_with(open))?;
    Some(text[open.len()..].find(close).map_or(text.len(), |inside| open.len() + inside + close.len()))
}
