//! `.non`: lines of `key value`, and the clues under `rows` and `columns`.

use cluefall_core::nonogram::{Clue, Content, Ink, Level, Line, Palette};
use cluefall_core::{Cell, Grid};

use super::credits::{self, key_and_rest, unquoted};
use super::draft::{Lines, Text, blank_level, named, words};
use crate::ReadError;
use crate::error::nearest;
use crate::nonogram::notation::{Slip, hex, line_text, parse_hex, split_clue};

/// The keys that shape the puzzle. Each may stand once.
const KEYS: [&str; 7] = ["width", "height", "rows", "columns", "goal", "background", "givens"];

struct Reader<'a> {
    text: Text<'a>,
    level: Level,
    /// Each of [`KEYS`] that the file has, with its line and its value.
    keys: Vec<(&'static str, &'a str, &'a str)>,
    colors: Vec<(&'a str, Ink)>,
    /// The characters that Nonny gives its colours.
    symbols: Vec<(&'a str, Ink)>,
}

pub(super) fn read(text: Text<'_>) -> Result<Level, ReadError> {
    let mut reader =
        Reader { text, level: blank_level(), keys: Vec::new(), colors: Vec::new(), symbols: Vec::new() };
    text.0.lines().try_for_each(|line| reader.read_key(line))?;
    reader.colors.push(("black", Ink::BLACK));
    if let Some((_, color)) = reader.key("background") {
        reader.level.palette.background = parse_hex(unquoted(color)).map_err(text.slip(color))?;
    }
    let (width, height) = (reader.side("width", "columns")?, reader.side("height", "rows")?);
    let [rows, columns] = reader.lists([height, width])?;
    let (rows, columns) = (reader.lines("rows", &rows, height)?, reader.lines("columns", &columns, width)?);

    reader.level.content = if let Some((_, goal)) = reader.key("goal") {
        let picture = reader.picture(unquoted(goal), width, height)?;
        text.require_shown(&picture, &reader.level.palette, &rows, Line::Row)?;
        text.require_shown(&picture, &reader.level.palette, &columns, Line::Column)?;
        Content::Picture(picture)
    } else {
        text.content(rows, columns, text.0)?
    };
    for word in reader.key("givens").into_iter().flat_map(|(_, cells)| words(unquoted(cells))) {
        let cell =
            word.parse().ok().filter(|&cell| reader.level.picture().is_some_and(|it| it.contains(cell)));
        let stray =
            || text.error(word, format!("`{word}` is not a cell of the goal"), "name a cell such as `c4`");
        reader.level.givens.insert(cell.ok_or_else(stray)?);
    }
    Ok(reader.level)
}

impl<'a> Reader<'a> {
    fn key(&self, key: &str) -> Option<(&'a str, &'a str)> {
        self.keys.iter().find(|(own, ..)| *own == key).map(|&(_, line, value)| (line, value))
    }

    fn read_key(&mut self, line: &'a str) -> Result<(), ReadError> {
        let (key, value) = key_and_rest(line);
        match KEYS.into_iter().find(|own| *own == key) {
            Some(key) if self.key(key).is_some() => {
                return Err(self.text.error(
                    line,
                    format!("`{key}` is repeated"),
                    "keep one puzzle in each file",
                ));
            }
            Some("rows" | "columns") if !value.is_empty() => {
                return Err(self.text.error(
                    value,
                    format!("there is more after `{key}`"),
                    "start the clues on the next line",
                ));
            }
            Some(key) => self.keys.push((key, line, value)),
            None if is_color(&key) => self.read_color(line, value)?,
            None => _ = credits::read(&mut self.level, line),
        }
        Ok(())
    }

    fn read_color(&mut self, line: &'a str, value: &'a str) -> Result<(), ReadError> {
        let mut parts = value.split_whitespace();
        let (Some(name), Some(color)) = (parts.next(), parts.next()) else {
            return Err(self.text.error(
                line,
                "this colour lacks its name or its value",
                "write it like `color a #ff0000`",
            ));
        };
        if self.colors.iter().any(|(own, _)| *own == name) {
            return Err(self.text.error(
                name,
                format!("the colour `{name}` is repeated"),
                "keep one of the two",
            ));
        }
        let rgb = parse_hex(color).map_err(self.text.slip(color))?;
        let ink = if name.eq_ignore_ascii_case("background") {
            self.level.palette.background = rgb;
            return Ok(());
        } else if name.eq_ignore_ascii_case("black") && rgb == [0; 3] {
            Ink::BLACK
        } else {
            self.text.add_color(&mut self.level.palette, rgb, name.chars().next(), line)?
        };
        self.colors.push((name, ink));
        self.symbols.extend(parts.next().map(|symbol| (symbol, ink)));
        Ok(())
    }

    /// An unknown key is passed over, so a misspelt one shows only as a missing one.
    fn missing(&self, key: &str, place: &str, cure: String) -> ReadError {
        let is_slip = |line: &&str| nearest(&key_and_rest(line).0, &KEYS) == Some(key);
        let (place, cure) = match self.text.0.lines().find(is_slip) {
            Some(line) => (line.trim_start(), format!("did you mean `{key}`?")),
            None => (place, cure),
        };
        self.text.error(place, format!("`{key}` is missing"), cure)
    }

    fn side(&self, key: &str, of: &str) -> Result<u8, ReadError> {
        let missing = || self.missing(key, self.text.0, format!("add a line like `{key} 10`"));
        self.text.side(unquoted(self.key(key).ok_or_else(missing)?.1), of)
    }

    /// The lines under `rows` and under `columns`. A list ends at a key, and an unknown word is one only
    /// when the list is long enough, since a line of Nonny's clues starts with a word too.
    fn lists(&self, counts: [u8; 2]) -> Result<[Vec<&'a str>; 2], ReadError> {
        let (mut lists, mut open) = ([Vec::new(), Vec::new()], None);
        let mut scratch = blank_level();
        for line in self.text.0.lines().filter(|line| !line.trim_start().starts_with('#')) {
            let (key, _) = key_and_rest(line);
            let is_number = key.starts_with(|c: char| c.is_ascii_digit());
            let is_known = KEYS.contains(&key.as_str())
                || is_color(&key)
                || credits::field(&mut scratch, &key).is_some();
            let is_clue = is_number || line.trim().is_empty() || named(&self.colors, &key).is_some();
            match open {
                _ if is_known => open = ["rows", "columns"].iter().position(|list| *list == key),
                Some(list) if is_clue || lists[list].len() < usize::from(counts[list]) => {
                    lists[list].push(line)
                }
                None if is_number && lists.iter().any(|list| !list.is_empty()) => {
                    let cure = "move it under `rows` or `columns`, or mend the line that ends that list";
                    return Err(self.text.error(line, "this line of clues is in no list", cure));
                }
                _ => open = None,
            }
        }
        Ok(lists)
    }

    fn lines(&self, key: &str, list: &[&'a str], count: u8) -> Result<Lines<'a>, ReadError> {
        match self.key(key) {
            Some((head, _)) => {
                let lines = self.text.counted(list, count.into(), key, head)?;
                lines.into_iter().map(|line| Ok((line, self.clues(line)?))).collect()
            }
            None if self.key("goal").is_some() => Ok(Vec::new()),
            None => {
                let cure = format!("add a line `{key}`, and under it the clues of each");
                Err(self.missing(key, self.text.end(), cure))
            }
        }
    }

    /// A colour is a letter after its number, or a name before all of its numbers.
    fn clues(&self, line: &str) -> Result<Vec<Clue>, ReadError> {
        let words = words(line);
        let (mut clues, mut color) = (Vec::new(), "black");
        for (index, &word) in words.iter().enumerate() {
            if word.starts_with(char::is_alphabetic) {
                color = word;
                self.ink(word).map_err(self.text.slip(word))?;
                if !words.get(index + 1).is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit())) {
                    let cause = format!("no number follows the colour `{word}`");
                    return Err(self.text.error(word, cause, "put a name before its numbers, as in `red 3`"));
                }
                continue;
            }
            let (length, suffix) = split_clue(word, words.len() == 1).map_err(self.text.slip(word))?;
            let ink =
                self.ink(if suffix.is_empty() { color } else { suffix }).map_err(self.text.slip(word))?;
            clues.extend((length > 0).then_some(Clue { length, ink }));
        }
        Ok(clues)
    }

    fn ink(&self, name: &str) -> Result<Ink, Slip> {
        named(&self.colors, name).ok_or_else(|| {
            (
                format!("`{name}` is not a colour of this file"),
                "mend the clue, or add a line like `color a #ff0000`".into(),
            )
        })
    }

    fn picture(&self, goal: &str, width: u8, height: u8) -> Result<Grid<Ink>, ReadError> {
        let mut picture = Grid::filled(width, height, Ink::BLANK);
        let marks: Vec<_> = goal.matches(|c: char| !c.is_whitespace()).collect();
        if marks.len() != picture.cells().count() {
            let cause = format!("the goal has {} cells, and the puzzle is {width} x {height}", marks.len());
            return Err(self.text.error(goal, cause, "mend the goal or the size, or delete the goal"));
        }
        for (cell, mark) in picture.cells().zip(marks) {
            picture[cell] = match mark {
                "0" => Ok(Ink::BLANK),
                "1" => self.ink("black"),
                _ => self.ink(mark).or_else(|slip| named(&self.symbols, mark).ok_or(slip)),
            }
            .map_err(self.text.slip(mark))?;
        }
        Ok(picture)
    }
}

fn is_color(key: &str) -> bool {
    matches!(key, "color" | "colour")
}

/// Colour is written as nonogram-db has it. `background` and `givens` are keys of our own.
pub(super) fn write(level: &Level) -> String {
    let (clues, palette) = (level.clues(), &level.palette);
    let mut text = credits::write(level) + &format!("width {}\nheight {}\n", level.width(), level.height());
    if palette.background != Palette::default().background {
        text += &format!("background #{}\n", hex(palette.background));
    }
    text.extend(palette.colors.iter().map(|swatch| format!("color {} #{}\n", swatch.key, hex(swatch.rgb))));
    for (key, lines) in [("rows", &clues.rows), ("columns", &clues.columns)] {
        text += &format!("\n{key}\n");
        text.extend(lines.iter().map(|line| line_text(line, palette, ",", "0") + "\n"));
    }
    if let Some(picture) = level.picture() {
        let mark = |(_, &ink): (Cell, &Ink)| match ink {
            Ink::BLANK => '0',
            Ink::BLACK => '1',
            _ => palette.key(ink),
        };
        text += &format!("\ngoal \"{}\"\n", picture.iter().map(mark).collect::<String>());
    }
    if !level.givens.is_empty() {
        text +=
            &format!("givens \"{}\"\n", Vec::from_iter(level.givens.iter().map(Cell::to_string)).join(" "));
    }
    text
}
