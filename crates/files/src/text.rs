//! Bytes to text, however an editor saved them. Every text format starts here.

use crate::ReadError;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The same for a pack, which may have all its levels inside it.
pub const MAX_PACK_BYTES: usize = 512 << 20;
/// The longest line in a format that is read line by line.
const MAX_LINE_BYTES: usize = 1 << 20;

/// As much of a file's text as it takes to tell its kind.
pub(crate) fn beginning(bytes: &[u8]) -> String {
    decode_leniently(&bytes[..bytes.len().min(MAX_FILE_BYTES)], MAX_FILE_BYTES).unwrap_or_default()
}

/// The text of a UTF-8 or UTF-16 file, with no byte order mark and with `\n` ending each line.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    decode_within(bytes, MAX_FILE_BYTES)
}

pub(crate) fn decode_within(bytes: &[u8], limit: usize) -> Result<String, ReadError> {
    with_plain_line_ends(decode_leniently(bytes, limit)?)
}

/// As [`decode`], for formats older than UTF-8: any other byte is Windows-1252, and Ctrl+Z may end the file.
pub(crate) fn decode_legacy(bytes: &[u8], limit: usize) -> Result<String, ReadError> {
    let mut text = decode_with(bytes, limit, from_windows_1252)?;
    text.truncate(text.trim_end_matches('\x1a').len());
    with_plain_line_ends(text)
}

fn with_plain_line_ends(mut text: String) -> Result<String, ReadError> {
    for line_end in ["\r\n", "\r"] {
        if text.contains('\r') {
            text = text.replace(line_end, "\n");
        }
    }
    match text.find(NOT_TEXT) {
        Some(offset) => Err(not_text(&text, offset)),
        None => Ok(text),
    }
}

/// The text of a file, with its own line ends and with [`NOT_TEXT`] for what cannot be decoded.
pub(crate) fn decode_leniently(bytes: &[u8], limit: usize) -> Result<String, ReadError> {
    decode_with(bytes, limit, |_| NOT_TEXT)
}

fn decode_with(bytes: &[u8], limit: usize, stray_byte: fn(u8) -> char) -> Result<String, ReadError> {
    if bytes.len() > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit >> 20);
        return Err(ReadError::at("", 0, cause, "check that this is the right file"));
    }
    let mut text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => from_utf16(bytes, u16::from_be_bytes),
        _ => from_utf8(bytes, stray_byte),
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

/// Looks everywhere, since a conflict inside a string, a comment or a title would otherwise load.
pub(crate) fn refuse_conflict_markers(text: &str) -> Result<(), ReadError> {
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        if is_conflict_marker(line) {
            return Err(conflict_marker(text, offset));
        }
        offset += line.len();
    }
    Ok(())
}

pub(crate) fn is_conflict_marker(line: &str) -> bool {
    line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>")
}

pub(crate) fn conflict_marker(text: &str, offset: usize) -> ReadError {
    let cure = "finish the merge: keep one side, and delete the lines of <<<<<<<, ======= and >>>>>>>";
    ReadError::at(text, offset, "this is a merge-conflict marker", cure)
}

/// Refuses lines so many or so long that their parts would take far more memory than the file.
pub(crate) fn require_modest_lines(text: &str, most: usize) -> Result<(), ReadError> {
    let mut offset = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let cause = if index == most {
            format!("the file has more lines than the limit of {most}")
        } else if line.len() > MAX_LINE_BYTES {
            format!("this line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)
        } else {
            offset += line.len();
            continue;
        };
        return Err(ReadError::at(text, offset, cause, "check that this is the right file"));
    }
    Ok(())
}

pub(crate) fn not_text(text: &str, offset: usize) -> ReadError {
    ReadError::at(text, offset, "this is not UTF-8 or UTF-16 text", "save the file as UTF-8")
}

/// No text file holds this, so it also stands for whatever could not be decoded.
pub(crate) const NOT_TEXT: char = '\0';

fn from_utf8(bytes: &[u8], stray_byte: fn(u8) -> char) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(stray_byte));
    }
    text
}

fn from_windows_1252(byte: u8) -> char {
    /// The bytes from 0x80 to 0x9f. All others are as in Latin-1.
    const SPECIAL: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    SPECIAL.chars().nth(byte.wrapping_sub(0x80).into()).unwrap_or(byte.into())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let chars = char::decode_utf16(pairs.iter().copied().map(unit)).map(|c| c.unwrap_or(NOT_TEXT));
    chars.chain(odd.first().map(|_| NOT_TEXT)).collect()
}
