//! Text as a cell of a CSV file.

/// A cell that a spreadsheet shows as this text, and never runs as a formula.
pub(crate) fn text_cell(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r', '\n']);
    let text = if is_formula { format!("'{text}") } else { text.into() };
    // In many countries a spreadsheet splits at semicolons.
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
