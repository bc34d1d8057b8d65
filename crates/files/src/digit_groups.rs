//! Tells one number with a mark between its thousands from two numbers.

/// Whether two words have the form of a number's thousands and the three digits after them.
pub fn is_digit_grouping(first: &str, second: &str) -> bool {
    let is_digits = first.bytes().chain(second.bytes()).all(|byte| byte.is_ascii_digit());
    is_digits && (1..=3).contains(&first.len()) && !first.starts_with('0') && second.len() == 3
}

/// Whether two neighbours in a rising list are more likely the halves of one number, as in `1,000` or `12 500`, than
/// two numbers, as in `100,200`. `next` is the entry after them.
pub fn may_be_one_number(first: &str, second: &str, next: Option<&str>) -> bool {
    let value = |word: &str| word.parse::<u32>().ok();
    let both = value(first).zip(value(second)).filter(|_| is_digit_grouping(first, second));
    let Some((thousands, rest)) = both else { return false };
    let falls = rest < thousands || next.and_then(value).is_some_and(|next| next < rest);
    second.starts_with('0') || rest > 10 * thousands || falls
}
