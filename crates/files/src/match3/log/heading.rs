//! What may follow the word `board`: the board's number, and the height of its liquid.

use cluefall_core::match3::{LoggedBoard, MAX_SIDE};

use super::lines::LogLine;
use crate::ReadError;
use crate::match3::rows::counted;

const HELP: &str = "write `board`, `board 2` or `board 2 liquid 3`, and its rows on the lines below";

/// What a line such as `board 2 liquid 3` says.
#[derive(Clone, Copy, Default)]
pub(super) struct BoardHeading {
    index: Option<usize>,
    liquid: Option<u8>,
}

impl BoardHeading {
    /// Reads the words after `board`. `boards` is how many the level has, if the log names one.
    pub(super) fn read(line: LogLine<'_>, rest: &str, boards: Option<usize>) -> Result<Self, ReadError> {
        let mut heading = Self::default();
        let mut words = rest.split_whitespace().peekable();
        if let Some((word, Ok(number))) = words.peek().map(|&word| (word, word.parse::<usize>())) {
            words.next();
            if number == 0 {
                return Err(line.error(word, "there is no board 0", "count the level's boards from 1"));
            }
            if let Some(boards) = boards.filter(|&boards| number > boards) {
                let cause = format!("there is no board {number}: the level has {}", counted(boards, "board"));
                return Err(line.error(word, cause, "check the number, and the file that `level` names"));
            }
            heading.index = Some(number - 1);
        }
        if let Some(liquid) = words.next_if(|word| word.eq_ignore_ascii_case("liquid")) {
            let word = words.next().unwrap_or(liquid);
            let rows = word.parse().ok().filter(|&rows| rows <= MAX_SIDE);
            let no_rows = || line.error(word, format!("the liquid fills 0 to {MAX_SIDE} rows"), HELP);
            heading.liquid = Some(rows.ok_or_else(no_rows)?);
        }
        words.next().map_or(Ok(heading), |word| {
            Err(line.error(word, format!("`{word}` cannot follow `board` on its line"), HELP))
        })
    }

    /// Returns the board of the heading on `line`, with what the heading says.
    pub(super) fn apply(self, line: LogLine<'_>, mut board: LoggedBoard) -> Result<LoggedBoard, ReadError> {
        let height = board.tiles.height();
        if let Some(rows) = self.liquid.filter(|&rows| rows > height) {
            let cause = format!("the liquid fills {rows} rows, and the board has {height}");
            return Err(line.error(line.content, cause, "count the visible rows under it, from the bottom"));
        }
        board.index = self.index;
        board.liquid = self.liquid;
        Ok(board)
    }

    /// Returns a board that is cut off with its number. Its rows may not reach the liquid.
    pub(super) const fn numbered(self, mut board: LoggedBoard) -> LoggedBoard {
        board.index = self.index;
        board
    }
}
