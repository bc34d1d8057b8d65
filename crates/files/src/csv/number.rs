//! Parses numbers in any country's format.

/// Marks that only ever stand between groups of digits.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
/// Every whole number up to this is exact as a float.
const LARGEST_COUNT: f64 = (1u64 << 53) as f64;

/// The whole number from 0 that a person typed: `5000`, `5,000`, `5.000`, `5 000` and `5e3` are all the same.
pub fn whole_number(text: &str) -> Option<u64> {
    let (decimal, grouped) = possible_values(text)?;
    as_count(grouped.unwrap_or(decimal))
}

/// The number that a person typed with a decimal point or comma. `1,125` is none, since it could also be 1125.
pub fn decimal_number(text: &str) -> Option<f64> {
    let (decimal, grouped) = possible_values(text)?;
    (grouped.is_none() || text.contains('.')).then_some(decimal)
}

pub(super) fn as_count(number: f64) -> Option<u64> {
    (number.fract() == 0.0 && (0.0..=LARGEST_COUNT).contains(&number)).then_some(number as u64)
}

/// Parses a number. Also returns a second value if its one point or comma could be a thousands separator.
pub(super) fn possible_values(text: &str) -> Option<(f64, Option<f64>)> {
    match (read(text, '.', ','), read(text, ',', '.')) {
        (Some(a), Some(b)) if a != b => Some(if a.abs() < b.abs() { (a, Some(b)) } else { (b, Some(a)) }),
        (Some(only), _) | (_, Some(only)) => Some((only, None)),
        (None, None) => None,
    }
}

/// The number, if it is well formed with this decimal mark and this mark between thousands.
fn read(text: &str, decimal_mark: char, group_mark: char) -> Option<f64> {
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let sign = if text.starts_with(['-', '−']) { "-" } else { "" };
    let (whole, fraction) = unsigned.split_once(decimal_mark).unwrap_or((unsigned, ""));
    let groups: Vec<_> = whole.split(|c| c == group_mark || GROUP_MARKS.contains(&c)).collect();
    if let [first, middle @ .., last] = &groups[..] {
        // India groups by twos above the thousands.
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && middle.iter().all(|group| (2..=3).contains(&group.len()))
            && last.len() == 3;
        is_grouped.then_some(())?;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    let digits = format!("{}{point}{fraction}", groups.concat());
    digits.starts_with(|c: char| c.is_ascii_digit() || c == '.').then_some(())?;
    format!("{sign}{digits}").parse().ok().filter(|number: &f64| number.is_finite())
}
