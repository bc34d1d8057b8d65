//! One cell of a table, as text or as a number in any country's spelling.

use crate::ReadError;

/// Marks that only ever stand between groups of digits.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
/// Every whole number up to this is exact as a float.
const LARGEST_COUNT: f64 = (1u64 << 53) as f64;

/// One cell of a [`Table`](super::Table), which knows its place in the file.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(super) text: &'a str,
    pub(super) heading: &'a str,
    pub(super) source: &'a str,
    pub(super) offset: usize,
    pub(super) delimiter: u8,
}

impl<'a> Field<'a> {
    /// Its text, without spaces around it or the apostrophe that guards a formula.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// A mistake in it.
    pub fn error(self, cause: impl AsRef<str>, cure: impl Into<String>) -> ReadError {
        ReadError::at(self.source, self.offset, cause, cure)
    }

    /// Its number: `1234.5`, `1,234.5`, `1.234,5` and `1 234,5` are all the same. One that could be read two
    /// ways, as `1.234` can between semicolons, is an error.
    pub fn number(self) -> Result<f64, ReadError> {
        match self.readings()? {
            (decimal, None) => Ok(decimal),
            (decimal, Some(grouped)) if self.delimiter == b',' => {
                Ok(if self.text.contains('.') { decimal } else { grouped })
            }
            (decimal, Some(grouped)) => Err(self.ambiguous(decimal, grouped)),
        }
    }

    /// Whether it is digits around one comma, in a file that has no commas between its cells.
    pub fn has_decimal_comma(self) -> bool {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let parts = self.text.strip_prefix('-').unwrap_or(self.text).split_once(',');
        self.delimiter != b','
            && parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
    }

    /// Its whole number, from 0. Here `1.234` can only be 1234.
    pub fn count(self) -> Result<u64, ReadError> {
        let is_usual_grouping = |mark| matches!((self.delimiter, mark), (b',', false) | (b';', true));
        let number = match self.readings()? {
            (decimal, None) => decimal,
            (decimal, Some(grouped))
                if decimal.fract() != 0.0 || is_usual_grouping(self.text.contains('.')) =>
            {
                grouped
            }
            (decimal, Some(grouped)) => return Err(self.ambiguous(decimal, grouped)),
        };
        if number.fract() != 0.0 || !(0.0..=LARGEST_COUNT).contains(&number) {
            return Err(self.is_not("a count", "write a whole number from 0, such as 1200"));
        }
        Ok(number as u64)
    }

    /// Its value, and its other value if its one point or comma could also stand between thousands.
    fn readings(self) -> Result<(f64, Option<f64>), ReadError> {
        match (read(self.text, '.', ','), read(self.text, ',', '.')) {
            (Some(a), Some(b)) if a != b => Ok(if a.abs() < b.abs() { (a, Some(b)) } else { (b, Some(a)) }),
            (Some(only), _) | (_, Some(only)) => Ok((only, None)),
            (None, None) => Err(self.is_not("a number", "write it in digits, or remove the row")),
        }
    }

    fn is_not(self, what: &str, cure: &str) -> ReadError {
        let found = if self.text.is_empty() { "empty".into() } else { format!("`{}`", self.text) };
        self.error(format!("`{}` is {found}, which is not {what}", self.heading), cure)
    }

    fn ambiguous(self, decimal: f64, grouped: f64) -> ReadError {
        self.error(
            format!("`{}` could be {decimal} or {grouped}", self.text),
            "leave out the mark between thousands, or write more or fewer than three decimals",
        )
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
