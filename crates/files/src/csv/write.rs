//! Text as a cell of a CSV file. The csv crate's writer would leave semicolons and formulas bare.

/// A cell that a spreadsheet shows as this text, and never runs as a formula.
pub fn text_cell(text: &str) -> String {
    let text = if needs_guard(text) { format!("'{text}") } else { text.into() };
    // In many countries a spreadsheet splits at semicolons.
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// The text that [`text_cell`] guarded.
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Apostrophes in front are looked past, so that taking one away gives back any text.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r', '\n'])
}
