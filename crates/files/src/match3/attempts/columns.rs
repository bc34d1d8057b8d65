//! Works out a table's shape from its header, and reads the counts in a row.

use super::mapping::{ColumnMapping, Ending, Role};
use crate::ReadError;
use crate::csv::{CsvField, CsvRow, CsvTable};

/// The usual names of each column, the best first. Case, spaces and punctuation do not count.
const fn usual_names(role: Role) -> &'static [&'static str] {
    match role {
        Role::Level => &[
            "level",
            "file",
            "level file",
            "file name",
            "level id",
            "id",
            "level name",
            "name",
            "level number",
            "level num",
            "level no",
            "lvl",
            "stage",
            "stage id",
        ],
        Role::Player => &[
            "player id",
            "user id",
            "player",
            "user",
            "uid",
            "user pseudo id",
            "distinct id",
            "account id",
            "device id",
        ],
        Role::Attempts => &[
            "attempts",
            "num attempts",
            "n attempts",
            "attempt count",
            "total attempts",
            "plays",
            "tries",
            "starts",
            "games",
            "runs",
        ],
        Role::Wins => &[
            "wins",
            "num success",
            "num successes",
            "num wins",
            "n wins",
            "win count",
            "total wins",
            "successes",
            "won",
            "completions",
            "completes",
            "passes",
        ],
        Role::Losses => {
            &["losses", "num fail", "num fails", "num failures", "num losses", "fails", "failures"]
        }
        Role::Result => &[
            "result",
            "outcome",
            "level result",
            "success",
            "is success",
            "f success",
            "win",
            "is win",
            "passed",
            "completed",
            "progression status",
            "status",
            "event name",
            "event type",
            "event",
        ],
        Role::Boosters => &[
            "boosters",
            "boosters used",
            "booster used",
            "used boosters",
            "used booster",
            "booster",
            "num boosters",
            "booster count",
            "f help",
        ],
        Role::Count => &["count", "event count", "events", "num events", "cnt", "n"],
    }
}

/// The names of a column that says what kind of event a row is, where another has the result.
const EVENT_NAMES: &[&str] = &["event name", "event type", "event"];
/// In a table of events, these more likely name the event than its level.
const VAGUE_NAMES: &[&str] = &["id", "name"];

/// The usual words for results, in lower case and with only their letters and digits.
const WIN_WORDS: &[&str] = &[
    "win",
    "won",
    "1",
    "true",
    "t",
    "yes",
    "y",
    "success",
    "succeeded",
    "complete",
    "completed",
    "pass",
    "passed",
    "clear",
    "cleared",
    "victory",
];
const LOSS_WORDS: &[&str] = &[
    "fail",
    "0",
    "false",
    "f",
    "no",
    "n",
    "loss",
    "lose",
    "lost",
    "failed",
    "failure",
    "defeat",
    "quit",
    "abandon",
    "abandoned",
    "gaveup",
    "restart",
    "outofmoves",
    "timeout",
];
const START_WORDS: &[&str] = &["start", "started", "begin"];
const NO_BOOSTER_WORDS: &[&str] = &["", "false", "f", "no", "n", "none", "null", "nil", "na", "nan"];

/// Which columns say how many games were played and won.
#[derive(Clone, Copy)]
enum Shape {
    Results { result: usize, boosters: Option<usize>, count: Option<usize>, event: Option<usize> },
    AttemptsAndWins(usize, usize),
    AttemptsAndLosses(usize, usize),
    WinsAndLosses(usize, usize),
}

/// What one row counts.
pub(super) struct Counts {
    pub attempts: u64,
    pub wins: u64,
    pub is_boosted: bool,
}

/// The columns of one table.
pub(super) struct Columns<'a> {
    shape: Shape,
    level: Option<usize>,
    player: Option<usize>,
    mapping: &'a ColumnMapping,
}

fn names_of(role: Role, mapping: &ColumnMapping) -> Vec<&str> {
    match mapping.column(role) {
        Some("") => Vec::new(),
        Some(name) => vec![name],
        // A column that the user gave one role has no other.
        None => {
            let is_taken = |name: &&str| mapping.columns.iter().any(|(_, taken)| key(taken) == key(name));
            usual_names(role).iter().copied().filter(|name| !is_taken(name)).collect()
        }
    }
}

fn key(word: &str) -> String {
    word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_word_of_result(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && [WIN_WORDS, LOSS_WORDS].concat().contains(&key(text).as_str())
}

fn names_a_booster(field: CsvField<'_>) -> bool {
    match field.is_numeric() {
        true => field.text().contains(|c| matches!(c, '1'..='9')),
        false => !NO_BOOSTER_WORDS.contains(&key(field.text()).as_str()),
    }
}

impl<'a> Columns<'a> {
    /// The names by which the header is found: the level's, and those of any column that tells wins from losses.
    pub(super) fn required(mapping: &ColumnMapping) -> [Vec<&str>; 2] {
        let outcomes = [Role::Wins, Role::Result, Role::Losses].map(|role| names_of(role, mapping));
        [names_of(Role::Level, mapping), outcomes.concat()]
    }

    pub(super) fn of(
        table: &CsvTable,
        mapping: &'a ColumnMapping,
        needs_boosters: bool,
    ) -> Result<Self, ReadError> {
        let column = |role| match (table.column(&names_of(role, mapping))?, mapping.column(role)) {
            (None, Some(name)) if !name.is_empty() => {
                Err(table.missing(&[name], "name one of these in the mapping"))
            }
            (found, _) => Ok(found),
        };
        let boosters = column(Role::Boosters)?;
        let count = column(Role::Count)?;
        let event = table.column(EVENT_NAMES)?;
        let results = |result| Shape::Results { result, boosters, count, event };
        // Words such as `true` say how one game ended, whatever their column is called.
        let has_words = |at| {
            let mut cells = table.rows().map(|row| row.at(at)).filter(|cell| !cell.text().is_empty());
            mapping.column(Role::Wins).is_none()
                && cells.next().is_some_and(|cell| is_word_of_result(cell.text()))
        };
        let ambiguous = |attempts, result| {
            let [attempts, result] =
                [attempts, result].map(|at| table.headings().nth(at).map_or("", CsvField::text));
            table.error(
                format!("`{attempts}` could count a row's games, or be the number of its one game"),
                format!(
                    "map `result={result}` if each row is one game, `wins={result}` if that is how the last of its games \
                     ended, or both `result={result}` and `count={attempts}` if they all ended so"
                ),
            )
        };
        let shape = match (
            column(Role::Attempts)?,
            column(Role::Wins)?,
            column(Role::Losses)?,
            column(Role::Result)?,
        ) {
            (.., Some(result)) if mapping.column(Role::Result).is_some() => results(result),
            (Some(attempts), Some(wins), ..) if has_words(wins) => return Err(ambiguous(attempts, wins)),
            (Some(attempts), Some(wins), ..) => Shape::AttemptsAndWins(attempts, wins),
            (Some(attempts), None, Some(losses), _) => Shape::AttemptsAndLosses(attempts, losses),
            (None, Some(wins), Some(losses), _) => Shape::WinsAndLosses(wins, losses),
            (Some(attempts), None, None, Some(result)) => return Err(ambiguous(attempts, result)),
            (None, _, _, Some(result)) => results(result),
            (None, Some(won), None, None) if table.column(&["won"])? == Some(won) => results(won),
            _ => {
                let help =
                    "give `attempts` and `wins`, or a `result` for each game, or map your own names to those";
                return Err(table.missing(&["attempts"], help));
            }
        };
        if needs_boosters && !matches!(shape, Shape::Results { boosters: Some(_), .. }) {
            let help =
                "export a row for each attempt, with a column `boosters`, or map your own name to that";
            return Err(table.error("the table does not say which attempts had boosters", help));
        }
        let mut level_names = names_of(Role::Level, mapping);
        level_names.retain(|name| !(matches!(shape, Shape::Results { .. }) && VAGUE_NAMES.contains(name)));
        Ok(Self { shape, level: table.column(&level_names)?, player: column(Role::Player)?, mapping })
    }

    pub(super) fn level<'r>(&self, row: CsvRow<'r>) -> CsvField<'r> {
        self.level.map_or(row.field(0), |column| row.at(column))
    }

    pub(super) fn player<'r>(&self, row: CsvRow<'r>) -> &'r str {
        self.player.map_or("", |column| row.at(column).text())
    }

    pub(super) fn is_other_event(&self, row: CsvRow<'_>) -> bool {
        let Shape::Results { result, event, .. } = self.shape else { return false };
        [Some(result), event].into_iter().flatten().any(|at| self.ending(row.at(at)) == Some(Ending::Skip))
    }

    pub(super) fn counts(&self, row: CsvRow<'_>) -> Result<Counts, ReadError> {
        let of_all = |part: CsvField<'_>, count: u64, attempts: u64, what: &str| match count <= attempts {
            true => Ok(count),
            false => Err(part.error(
                format!("there are {count} {what} in only {attempts} attempts"),
                "count every game as an attempt, won or lost",
            )),
        };
        let (attempts, wins) = match self.shape {
            Shape::Results { result, boosters, count, .. } => {
                let attempts = count.map_or(Ok(1), |at| row.at(at).count())?;
                let wins = if self.is_win(row.at(result))? { attempts } else { 0 };
                return Ok(Counts {
                    attempts,
                    wins,
                    is_boosted: boosters.is_some_and(|at| names_a_booster(row.at(at))),
                });
            }
            Shape::AttemptsAndWins(attempts, wins) => {
                let attempts = row.at(attempts).count()?;
                (attempts, of_all(row.at(wins), self.wins(row.at(wins))?, attempts, "wins")?)
            }
            Shape::AttemptsAndLosses(attempts, losses) => {
                let attempts = row.at(attempts).count()?;
                (attempts, attempts - of_all(row.at(losses), row.at(losses).count()?, attempts, "losses")?)
            }
            Shape::WinsAndLosses(wins, losses) => {
                let wins = self.wins(row.at(wins))?;
                (wins + row.at(losses).count()?, wins)
            }
        };
        Ok(Counts { attempts, wins, is_boosted: false })
    }

    /// A number of wins, or a word that says whether the row's last game was won.
    fn wins(&self, field: CsvField<'_>) -> Result<u64, ReadError> {
        field.count().or_else(|error| match self.ending(field).filter(|_| !field.is_numeric()) {
            Some(Ending::Win) => Ok(1),
            Some(Ending::Loss) => Ok(0),
            Some(Ending::Skip) | None => Err(error),
        })
    }

    fn is_win(&self, field: CsvField<'_>) -> Result<bool, ReadError> {
        self.ending(field).map(|ending| ending == Ending::Win).ok_or_else(|| match field.text() {
            "" => field.error(
                "this game has no result",
                "map `loss=` to count such games as lost, or `skip=` to pass them over",
            ),
            word => field.error(
                format!("`{word}` is no known result"),
                format!("map `win={word}`, `loss={word}` or `skip={word}`"),
            ),
        })
    }

    fn ending(&self, field: CsvField<'_>) -> Option<Ending> {
        if let Some(&(_, ending)) =
            self.mapping.endings.iter().find(|(word, _)| word.eq_ignore_ascii_case(field.text()))
        {
            return Some(ending);
        }
        // A number such as -1 or 0.1 must not be taken for a word by its digits alone.
        let word = match field.text().starts_with(|c: char| c.is_alphabetic()) {
            true => key(field.text()),
            false => field.count().ok()?.to_string(),
        };
        let word = word.strip_prefix("level").unwrap_or(&word);
        let usual = [(WIN_WORDS, Ending::Win), (LOSS_WORDS, Ending::Loss), (START_WORDS, Ending::Skip)];
        usual.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, ending)| ending)
    }
}
