//! Parses star scores, in which a space or a comma may also separate thousands.

use cluefall_files::csv::whole_number;
use cluefall_files::digit_groups::may_be_one_number;

use super::value_error::ValueError;

pub(super) fn parse_stars(text: &str) -> Result<Vec<u32>, ValueError> {
    let separator = [";", ", "].into_iter().find(|separator| text.trim_end_matches(';').contains(separator));
    let mut stars = Vec::new();
    for part in text.split(separator.unwrap_or(";")).map(str::trim) {
        match score(part).filter(|_| separator.is_some()) {
            Some(score) => stars.push(score),
            None => stars.extend(scores_between_spaces(part)?),
        }
    }
    Ok(stars)
}

fn score(text: &str) -> Option<u32> {
    whole_number(text)?.try_into().ok()
}

fn scores_between_spaces(text: &str) -> Result<Vec<u32>, ValueError> {
    let words: Vec<_> = text.split_ascii_whitespace().map(|word| word.trim_end_matches(',')).collect();
    // No score starts with a zero, so such a group of digits belongs to the word before it.
    let continues = |word: &str| word.len() == 3 && word.starts_with('0');
    for (index, pair) in words.windows(2).enumerate() {
        if !continues(pair[1]) && may_be_one_number(pair[0], pair[1], words.get(index + 2).copied()) {
            return Err(ValueError::new(
                format!("`{}` could be one score or two", pair.join(" ")),
                "leave out the marks between thousands, or put `;` between the scores",
            ));
        }
    }
    let numbers = words.chunk_by(|_, next| continues(next)).map(|groups| groups.join(" "));
    let unreadable = |number: &str| {
        ValueError::new(format!("`{number}` cannot be read"), "write it like `1000 4000 9000`")
    };
    numbers.map(|number| score(&number).ok_or_else(|| unreadable(&number))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_between_thousands_never_make_more_stars() {
        for text in [
            "1000 4000 9000",
            "1 000 4 000 9 000",
            "1,000 4,000 9,000",
            "1,000, 4,000, 9,000",
            "1.000; 4.000; 9 000;",
            "1\u{a0}000 4\u{a0}000 9e3",
        ] {
            assert_eq!(parse_stars(text), Ok(vec![1000, 4000, 9000]), "{text}");
        }
        assert_eq!(parse_stars("100 200 300"), Ok(vec![100, 200, 300]));
        assert_eq!(parse_stars("500 1 000"), Ok(vec![500, 1000]));
        assert_eq!(parse_stars("1 500; 4 500"), Ok(vec![1500, 4500]));
        assert_eq!(parse_stars(""), Ok(vec![]));
        for text in ["1 500 4 500", "12 500", "120 500 240 500"] {
            assert!(parse_stars(text).unwrap_err().to_string().contains("one score or two"), "{text}");
        }
    }
}
