//! Formats numbers and words the same way for the editor, the commands and the report.

use std::fmt;

use cluefall_core::match3::{Input, Level, Limit, Rules};
use cluefall_core::nonogram::{Ink, Palette};
use cluefall_sim::match3::{BoosterWorth, Stall};
use cluefall_sim::{BatchReport, Estimate, wilson_interval};

/// A rate shows tenths of a point only once its 95% interval is narrower than this.
const WIDEST_INTERVAL_FOR_TENTHS: f64 = 0.02;

/// Formats a share from 0 to 1 as "41.2%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// As [`percent`], but without a trailing ".0": "85%".
pub fn short_percent(share: f64) -> String {
    percent(share).replace(".0%", "%")
}

/// A rate that was measured on so many runs. It prints with no more digits than its interval supports: "41%" from
/// 1,000 runs and "41.2%" from 10,000. Only a rate of exactly 0 or 1 prints as "0%" or "100%".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    share: f64,
    interval: (f64, f64),
}

impl Rate {
    /// The rate at which `share` of `runs` games were won.
    pub fn new(share: f64, runs: u64) -> Self {
        Self { share, interval: wilson_interval((share * runs as f64).round() as u64, runs) }
    }

    /// Its 95% interval.
    pub fn interval(self) -> (f64, f64) {
        self.interval
    }

    /// The interval in words, with the rate's digits: "38% to 44%".
    pub fn range(self) -> String {
        let decimals = self.decimals();
        format!("{:.decimals$}% to {:.decimals$}%", 100.0 * self.interval.0, 100.0 * self.interval.1)
    }

    /// Formats the rate, with a leading `~` if custom things make it approximate.
    pub fn marked(self, is_approximate: bool) -> String {
        format!("{}{self}", if is_approximate { "~" } else { "" })
    }

    /// The share, for a spreadsheet, with the same digits. It stays as it is where it would round to 0 or 1.
    pub fn rounded(self) -> f64 {
        let rounded = format!("{:.*}", self.decimals() + 2, self.share).parse().unwrap_or(self.share);
        if 0.0 < rounded && rounded < 1.0 { rounded } else { self.share }
    }

    fn decimals(self) -> usize {
        (self.interval.1 - self.interval.0 < WIDEST_INTERVAL_FOR_TENTHS).into()
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = self.decimals();
        let step = if decimals == 0 { 1.0 } else { 0.1 };
        match 100.0 * self.share {
            points if points > 0.0 && points <= step / 2.0 => write!(f, "<{step}%"),
            points if points < 100.0 && points >= 100.0 - step / 2.0 => write!(f, ">{}%", 100.0 - step),
            points => write!(f, "{points:.decimals$}%"),
        }
    }
}

impl From<&BatchReport> for Rate {
    fn from(report: &BatchReport) -> Self {
        report.estimate().into()
    }
}

impl From<Estimate> for Rate {
    fn from(estimate: Estimate) -> Self {
        Self { share: estimate.rate, interval: estimate.interval() }
    }
}

/// Says how a level is unlike those of its calibration, as in "it is easier than any fitted level", if it is.
pub fn unfamiliar(report: &BatchReport) -> Option<String> {
    let how = report.estimate().unfamiliar?;
    Some(match report.new_mechanics() {
        [] => format!("it {how}"),
        names => format!("no fitted level has {}", names.join(" or ")),
    })
}

/// Formats the attempts that a level takes: "2.4", "37", or "unknown" if no bot won it.
pub fn attempts(count: f64) -> String {
    match count {
        ..9.95 => format!("{count:.1}"),
        ..1e9 => thousands(count.round() as u64),
        _ => "unknown".into(),
    }
}

/// Describes a stall: "weak players stall at levels 12 to 14, for about 31 attempts".
pub fn stall(stall: &Stall) -> String {
    let Stall { tier, levels, attempts: count } = stall;
    let place = match levels.len() {
        1 => format!("level {}", levels.end),
        _ => format!("levels {} to {}", levels.start + 1, levels.end),
    };
    match count.is_finite() {
        true => format!("{tier} players stall at {place}, for about {} attempts", attempts(count.round())),
        false => format!("no bot won {place}, so even {tier} players may stall there"),
    }
}

/// Formats a number with thousands separators: "12,500".
pub fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        high => format!("{},{:03}", thousands(high), number % 1000),
    }
}

/// Formats a count with its noun: "1 level" or "1,200 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// The text with its first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Formats a length of time as "0:42", "12:05" or "1:02:30".
pub fn duration(milliseconds: u64) -> String {
    let seconds = milliseconds.saturating_add(500) / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Makes a stranger's text safe to show on one line: nothing in it can command a terminal, or reverse the text after it.
pub fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if c.is_control() => '?',
        _ => c,
    };
    text.chars().map(safe).collect()
}

/// As [`printable`], but it keeps the line breaks, with at most one blank line in a row.
pub fn printable_lines(text: &str) -> String {
    let mut lines: Vec<_> = text.lines().map(|line| printable(line.trim_end())).collect();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    lines.join("\n")
}

/// The start of a player's or an attempt's random id, which is enough to tell it from the others.
pub fn short_id(id: &str) -> String {
    printable(id).chars().take(6).collect()
}

/// Returns the unit of a limit: "moves" or "seconds".
pub fn unit(limit: Limit) -> &'static str {
    if matches!(limit, Limit::Seconds(_)) { "seconds" } else { "moves" }
}

/// Returns the goals of each board in turn, in words: "collect 20 red", or "board 2: collect 20 red".
pub fn goals_in_words(level: &Level) -> Vec<String> {
    let with_boards = level
        .goals_by_board()
        .enumerate()
        .flat_map(|(board, goals)| goals.iter().map(move |&goal| (board, goal)));
    with_boards.map(|(board, goal)| level.about_board(board, &level.describe_goal(goal))).collect()
}

/// Returns a level's input and its number of boards: "link, 3 boards". It is empty for one board of swaps.
pub fn kind_of_game(level: &Level) -> String {
    match (level.rules.input, level.board_count()) {
        (Input::Swap, 1) => String::new(),
        (input, 1) => input.name().into(),
        (input, count) => format!("{}, {count} boards", input.name()),
    }
}

/// Returns what a move is under some rules: "a swap of two neighbours, such as c4-d4".
pub fn how_to_move(rules: &Rules) -> String {
    let least = rules.min_group;
    match rules.input {
        Input::Swap if rules.tap => "a swap of two neighbours, such as c4-d4, or a tap on a special".into(),
        Input::Swap => "a swap of two neighbours, such as c4-d4".into(),
        Input::Collapse => format!("a tap, such as c4, on a group of {least} or more or on a special"),
        Input::Link => {
            format!("a path, such as c4-d4-d5, through {least} or more of a colour, or a tap on a special")
        }
    }
}

/// Returns a booster's worth in words: "with +5 moves, 41% becomes 63%".
pub fn worth_in_words(worth: &BoosterWorth) -> String {
    let [without, with] =
        [worth.win_rate_without(), worth.win_rate_with()].map(|it| Rate::new(it, worth.runs));
    format!("with {}, {without} becomes {with}", worth.title)
}

/// Returns an ink's name: "blank", "black" or "colour r".
pub fn ink_name(palette: &Palette, ink: Ink) -> String {
    match ink {
        Ink::BLANK => "blank".into(),
        Ink::BLACK => "black".into(),
        _ => format!("colour {}", palette.key(ink)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_lose_only_a_tenth_that_is_none() {
        assert_eq!([1, 1_002_003].map(|count| counted(count, "run")), ["1 run", "1,002,003 runs"]);
        assert_eq!([0.0, 0.1, 0.412, 1.0].map(short_percent), ["0%", "10%", "41.2%", "100%"]);
    }

    #[test]
    fn the_digits_of_a_rate_follow_its_interval() {
        for (share, runs, rate, range) in [
            (0.412, 1000, "41%", "38% to 44%"),
            (0.412, 10_000, "41.2%", "40.2% to 42.2%"),
            (1.0, 10, "100%", "72% to 100%"),
            (0.996, 250, ">99%", "98% to 100%"),
            (0.004, 250, "<1%", "0% to 2%"),
            (0.9999, 10_000, ">99.9%", "99.9% to 100.0%"),
            (0.0, 1000, "0.0%", "0.0% to 0.4%"),
        ] {
            let measured = Rate::new(share, runs);
            assert_eq!([measured.to_string(), measured.range()], [rate, range]);
        }
        let rounded = [(0.4123, 1000), (0.4123, 10_000), (0.996, 250)]
            .map(|(share, runs)| Rate::new(share, runs).rounded());
        assert_eq!(rounded, [0.41, 0.412, 0.996]);
    }
}
