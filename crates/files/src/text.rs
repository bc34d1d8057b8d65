//! Decodes bytes to text, and makes the checks that every text format shares.

use crate::ReadError;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The size of the largest pack, which may have all its levels inside it.
pub const MAX_PACK_BYTES: usize = 512 << 20;
/// The size of the largest replay. One that a game wrote holds its level in JSON, which is far longer than in RON.
pub const MAX_REPLAY_BYTES: usize = 32 << 20;

/// As much of a file's text as it takes to tell its kind.
pub(crate) fn beginning(bytes: &[u8]) -> String {
    decode_leniently(&bytes[..bytes.len().min(MAX_FILE_BYTES)], MAX_FILE_BYTES).unwrap_or_default()
}

/// A file's text, with no byte order mark and with `\n` ending each line. It is UTF-8, unless a byte order mark
/// says otherwise and the feature `tools` is on. Malformed bytes are an error.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    decode_within(bytes, MAX_FILE_BYTES)
}

/// As [`decode`], with another size limit.
pub(crate) fn decode_within(bytes: &[u8], limit: usize) -> Result<String, ReadError> {
    with_plain_line_ends(decode_leniently(bytes, limit)?)
}

/// As [`decode`], for formats older than UTF-8: malformed bytes become U+FFFD, and Ctrl+Z may end the file.
#[cfg(feature = "tools")]
pub(crate) fn decode_legacy(
    bytes: &[u8],
    limit: usize,
    encoding: &'static encoding_rs::Encoding,
) -> Result<String, ReadError> {
    require_size(bytes, limit)?;
    let (text, ..) = encoding.decode(bytes);
    with_plain_line_ends(text.trim_end_matches('\x1a').into())
}

/// A file's text, with its own line ends and with [`NOT_TEXT`] for malformed bytes.
pub(crate) fn decode_leniently(bytes: &[u8], limit: usize) -> Result<String, ReadError> {
    require_size(bytes, limit)?;
    #[cfg(feature = "tools")]
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    #[cfg(not(feature = "tools"))]
    let (text, is_malformed) = {
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        (String::from_utf8_lossy(bytes), str::from_utf8(bytes).is_err())
    };
    if is_malformed {
        return Ok(text.replace(char::REPLACEMENT_CHARACTER, &NOT_TEXT.to_string()));
    }
    Ok(text.into_owned())
}

pub(crate) fn require_size(bytes: &[u8], limit: usize) -> Result<(), ReadError> {
    if bytes.len() > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit >> 20);
        return Err(ReadError::at("", 0, cause, "check that this is the right file"));
    }
    Ok(())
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

/// Refuses a merge conflict anywhere in the text, since one inside a string, a comment or a title would otherwise
/// load.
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
    let help = "finish the merge: keep one side, and delete the lines of <<<<<<<, ======= and >>>>>>>";
    ReadError::at(text, offset, "this is a merge-conflict marker", help)
}

/// Refuses lines so many or so long that their parts would take far more memory than the file.
#[cfg(feature = "tools")]
pub(crate) fn require_line_limits(text: &str, most: usize) -> Result<(), ReadError> {
    const MAX_LINE_BYTES: usize = 1 << 20;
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
    ReadError::at(text, offset, "this is not UTF-8 text", "save the file as UTF-8")
}

/// Stands for bytes that could not be decoded. No text file has a NUL.
pub(crate) const NOT_TEXT: char = '\0';
