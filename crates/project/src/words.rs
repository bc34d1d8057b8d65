//! Numbers and words as people read them, alike in the editor, the commands and the report.

use cluefall_core::match3::Limit;

/// "41.2%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// As [`percent`], but "85%" where the tenths are none.
pub(crate) fn short_percent(share: f64) -> String {
    percent(share).replace(".0%", "%")
}

/// A whole number with its thousands apart: "12,500".
pub fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        high => format!("{},{:03}", thousands(high), number % 1000),
    }
}

/// "1 level", or "1,200 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// The text with its first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a limit counts: "moves" or "seconds".
pub fn unit(limit: Limit) -> &'static str {
    if matches!(limit, Limit::Seconds(_)) { "seconds" } else { "moves" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_lose_only_a_tenth_that_is_none() {
        assert_eq!([1, 1_002_003].map(|count| counted(count, "run")), ["1 run", "1,002,003 runs"]);
        assert_eq!([0.0, 0.1, 0.412, 1.0].map(short_percent), ["0%", "10%", "41.2%", "100%"]);
    }
}
