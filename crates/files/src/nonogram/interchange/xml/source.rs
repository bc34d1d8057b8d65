//! Finds an XML file's encoding, and prepares its text for the parser.

use encoding_rs::{Encoding, UTF_8};
use html_escape::{decode_html_entities, encode_safe};

use crate::ReadError;
use crate::xml_limits::opaque_length;

const MAX_DECLARATION_BYTES: usize = 1024;
/// No name of an HTML entity is longer.
const MAX_ENTITY_BYTES: usize = 40;

/// The encoding that the XML declaration names, or else UTF-8.
pub(in super::super) fn declared_encoding(bytes: &[u8]) -> Result<&'static Encoding, ReadError> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_DECLARATION_BYTES)]);
    let Some(label) = declaration(&start).and_then(encoding_label) else { return Ok(UTF_8) };
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Some(encoding) => Ok(encoding.output_encoding()),
        None => Err(ReadError::at(
            &start,
            label.as_ptr().addr() - start.as_ptr().addr(),
            format!("`{label}` is not an encoding that Cluefall knows"),
            "save the file as UTF-8, and write `encoding=\"UTF-8\"`",
        )),
    }
}

fn declaration(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let end = text.strip_prefix("<?xml").and_then(|_| text.find("?>"))?;
    Some(&text[..end + "?>".len()])
}

fn encoding_label(declaration: &str) -> Option<&str> {
    let (_, value) = declaration.split_once("encoding")?;
    value.split(['"', '\'']).nth(1)
}

/// The text without its declaration, and with the characters for HTML's entities, which webpbn's exports use.
pub(super) fn prepared(text: &str) -> String {
    let mut prepared = String::with_capacity(text.len());
    let mut rest = text;
    // The parser wants the declaration at the very start, and with no tab. Spaces keep later places as they are.
    if let Some(declaration) = declaration(text) {
        let end = text.len() - text.trim_start().len() + declaration.len();
        prepared = text[..end].replace(|character| character != '\n', " ");
        rest = &text[end..];
    }
    while let Some(start) = rest.find(['<', '&']) {
        prepared.push_str(&rest[..start]);
        rest = &rest[start..];
        let length = if let Some(entity) = named_entity(rest) {
            match decode_html_entities(entity) {
                unknown if unknown == entity => prepared.push_str(entity),
                decoded => prepared.push_str(&encode_safe(&decoded)),
            }
            entity.len()
        } else {
            let length = opaque_length(rest).unwrap_or(1);
            prepared.push_str(&rest[..length]);
            length
        };
        rest = &rest[length..];
    }
    prepared + rest
}

/// The `&name;` that the text starts with.
fn named_entity(text: &str) -> Option<&str> {
    let name = text.strip_prefix('&')?;
    let length = name.bytes().take(MAX_ENTITY_BYTES).take_while(u8::is_ascii_alphanumeric).count();
    name[length..].starts_with(';').then(|| &text[..length + 2])
}
