//! Reads webpbn's XML.

use cluefall_core::nonogram::{Clue, Content, Credits, Ink, Level, Line};
use cluefall_core::{Cell, Grid, Meta};
use roxmltree::{Document, Node, ParsingOptions};

use super::super::NonogramFile;
use super::super::common::{ClueLines, SourceText, blank_level, find_by_name};
use super::{GIVENS_ID, LICENSE_NOTE, source};
use crate::ReadError;
use crate::error::commonest_width;
use crate::nonogram::notation::{hidden_length, parse_hex, side, split_clue};

/// The most bytes of a set's credits, since each of its puzzles gets a copy.
const MAX_SHARED_CREDITS: usize = 4096;

pub(in super::super) fn read(text: SourceText<'_>) -> Result<NonogramFile, ReadError> {
    let plain = source::prepared(text.0);
    let text = SourceText(&plain);
    crate::xml_limits::check(text.0)?;
    // With no entity resolver, the address in a DOCTYPE is never followed.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.0, options).map_err(|error| malformed(text, &error))?;
    let root = document.root_element();
    let puzzles: Vec<_> =
        if is_element(root, "puzzle") { vec![root] } else { children(root, "puzzle").collect() };
    if puzzles.is_empty() {
        let help = "webpbn XML has `<puzzle>` elements in a `<puzzleset>`";
        return Err(text.error(place(root), "this XML holds no nonogram", help));
    }
    text.require_puzzle_limit(&Vec::from_iter(puzzles.iter().copied().map(place)))?;
    let mut inherited = credits(root, blank_level());
    if puzzles.len() > 1 {
        inherited.meta = Meta::default();
        let Credits { author, copyright, license, source, .. } = &inherited.credits;
        if author.len() + copyright.len() + license.len() + source.len() > MAX_SHARED_CREDITS {
            let cause =
                format!("the credits that the puzzles share are longer than {MAX_SHARED_CREDITS} bytes");
            return Err(text.error(place(root), cause, "shorten them"));
        }
    }
    let read_puzzle = |puzzle| {
        let level = credits(puzzle, inherited.clone());
        PuzzleReader { text, level, names: Vec::new(), chars: Vec::new() }.read(puzzle)
    };
    // If no puzzle is supported, reading the first gives the error.
    let can_skip = puzzles.iter().any(|&puzzle| unsupported_feature(puzzle).is_none());
    let mut file = NonogramFile::default();
    for (number, puzzle) in (1..).zip(puzzles) {
        match unsupported_feature(puzzle).filter(|_| can_skip) {
            Some(feature) => file.notes.push(format!(
                "puzzle {number} of the set is left out and not counted: it has {feature}, which Cluefall does not support"
            )),
            None => file.levels.push(read_puzzle(puzzle)?),
        }
    }
    Ok(file)
}

fn unsupported_feature(puzzle: Node<'_, '_>) -> Option<&'static str> {
    if has_attribute(puzzle, "type", "triddler", "grid") {
        return Some("a triangular grid (a triddler)");
    }
    let is_hidden = |node: Node<'_, '_>| is_element(node, "count") && content(node) == "0";
    puzzle.descendants().any(is_hidden).then_some("blocks of hidden length")
}

fn malformed(text: SourceText<'_>, error: &roxmltree::Error) -> ReadError {
    let position = error.pos();
    let cause = error.to_string().replace(&format!(" at {position}"), "");
    let line = text.0.lines().nth(position.row as usize - 1).unwrap_or(text.end());
    let column = line.char_indices().nth(position.col as usize - 1).map_or(line.len(), |(at, _)| at);
    let is_cut =
        matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
    let help = "close every element, and write `&amp;` for `&` and `&lt;` for `<`";
    text.error(
        if is_cut { text.end() } else { &line[column..] },
        format!("this is not well-formed XML: {cause}"),
        help,
    )
}

fn is_element(node: Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn children<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |&child| is_element(child, name))
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|known| known.name().eq_ignore_ascii_case(name)).map(|known| known.value())
}

/// Whether the attribute `name` is `value`, in any letter case. An absent attribute counts as `default`.
fn has_attribute(node: Node<'_, '_>, name: &str, value: &str, default: &str) -> bool {
    attribute(node, name).unwrap_or(default).trim().eq_ignore_ascii_case(value)
}

/// Returns a node's slice of the text, for errors to point at.
fn place<'a>(node: Node<'a, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

fn content(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect::<String>().trim().into()
}

/// The level with the name, notes and credits that a set or a puzzle has.
fn credits<'a>(node: Node<'a, 'a>, mut level: Level) -> Level {
    let Level { meta, credits, .. } = &mut level;
    for (name, field) in [
        ("title", &mut meta.name),
        ("description", &mut meta.notes),
        ("author", &mut credits.author),
        ("copyright", &mut credits.copyright),
        ("source", &mut credits.source),
    ] {
        if let Some(element) = children(node, name).next() {
            *field = content(element);
        }
    }
    if let Some(license) =
        children(node, "note").find_map(|note| Some(content(note).strip_prefix(LICENSE_NOTE)?.into()))
    {
        credits.license = license;
    }
    level
}

/// The state of reading one `<puzzle>`.
struct PuzzleReader<'a> {
    text: SourceText<'a>,
    level: Level,
    /// The ink of each colour name.
    names: Vec<(&'a str, Ink)>,
    /// The ink of each character in an `<image>`.
    chars: Vec<(char, Ink)>,
}

impl<'a> PuzzleReader<'a> {
    fn error(&self, node: Node<'a, 'a>, cause: impl AsRef<str>, help: &str) -> ReadError {
        self.text.error(place(node), cause, help)
    }

    fn read(mut self, puzzle: Node<'a, 'a>) -> Result<Level, ReadError> {
        if has_attribute(puzzle, "type", "triddler", "grid") {
            return Err(self.text.triddler_error(place(puzzle)));
        } else if !has_attribute(puzzle, "type", "grid", "grid") {
            return Err(self.error(puzzle, "this type of puzzle is unknown", "only `type=\"grid\"` is read"));
        }
        self.read_colors(puzzle)?;
        let rows = self.lines(puzzle, "rows")?;
        let columns = self.lines(puzzle, "columns")?;
        let solutions =
            |kind| children(puzzle, "solution").filter(move |&it| has_attribute(it, "type", kind, "goal"));
        self.level.content = match (solutions("goal").next(), rows, columns) {
            (Some(goal), rows, columns) => {
                let picture = self
                    .image(goal, |key| self.chars.iter().find(|(known, _)| *known == key).map(|it| it.1))?;
                for (lines, line_at, count) in [
                    (rows, Line::Row as fn(u8) -> Line, picture.height()),
                    (columns, Line::Column, picture.width()),
                ] {
                    let Some(lines) = lines else { continue };
                    if lines.len() != usize::from(count) {
                        let cause =
                            format!("the picture has {count} lines where the clues have {}", lines.len());
                        return Err(self.error(goal, cause, "mend one of them, or delete the picture"));
                    }
                    self.text.require_clues_match(&picture, &self.level.palette, &lines, line_at)?;
                }
                Content::Picture(picture)
            }
            (None, Some(rows), Some(columns)) => self.text.content(rows, columns, place(puzzle))?,
            _ => {
                let help = "give it `<clues>` of type rows and of type columns, or a `<solution>`";
                return Err(self.error(puzzle, "the puzzle has no picture, and lacks clues", help));
            }
        };
        if let Some(saved) = solutions("saved").find(|&saved| has_attribute(saved, "id", GIVENS_ID, "")) {
            let is_given = self.image(saved, |key| Some(key != '?'))?;
            self.level.givens = is_given.cells().filter(|&cell| is_given[cell]).collect();
            if let Some(flaw) = self.level.flaw() {
                return Err(self.error(saved, flaw.message, "delete this `<solution>`"));
            }
        }
        Ok(self.level)
    }

    fn read_colors(&mut self, puzzle: Node<'a, 'a>) -> Result<(), ReadError> {
        let background = attribute(puzzle, "backgroundcolor").unwrap_or("white");
        for color in children(puzzle, "color") {
            let Some(name) = attribute(color, "name") else {
                return Err(self.error(color, "this colour has no name", "give it one, like `name=\"red\"`"));
            };
            let key = attribute(color, "char").and_then(|key| key.chars().next());
            if self.names.iter().any(|it| it.0 == name) || self.chars.iter().any(|it| Some(it.0) == key) {
                return Err(self.error(
                    color,
                    "an earlier colour has this name or character",
                    "give each its own",
                ));
            }
            let rgb = parse_hex(&content(color)).map_err(self.text.locate_at(place(color)))?;
            self.add_color((name, key, rgb), background, color)?;
        }
        // White and black need no declaration.
        if background.eq_ignore_ascii_case("white") && !self.has_ink(Ink::BLANK) {
            self.add_color(("white", Some('.'), [255; 3]), background, puzzle)?;
        }
        match find_by_name(&self.names, "black") {
            None if self.has_ink(Ink::BLACK) => self.names.push(("black", Ink::BLACK)),
            None => self.add_color(("black", Some('X'), [0; 3]), background, puzzle)?,
            Some(_) => {}
        }
        if find_by_name(&self.names, "white").is_none() && self.uses_white(puzzle) {
            self.add_color(("white", Some('.'), [255; 3]), background, puzzle)?;
        }
        for (name, key) in [("white", '.'), ("black", 'X')] {
            if self.chars.iter().all(|&(known, _)| known != key) {
                self.chars.extend(find_by_name(&self.names, name).map(|ink| (key, ink)));
            }
        }
        if !self.has_ink(Ink::BLANK) {
            let cause = format!("the background colour `{background}` is not declared");
            return Err(self.error(puzzle, cause, "add a `<color>` of that name"));
        }
        Ok(())
    }

    /// Whether a clue or a cell is white. If not, white takes no place in the palette.
    fn uses_white(&self, puzzle: Node<'a, 'a>) -> bool {
        let default = attribute(puzzle, "defaultcolor").unwrap_or("black");
        let is_dot_free = self.chars.iter().all(|&(key, _)| key != '.');
        puzzle.descendants().any(|node| {
            (is_element(node, "count") && has_attribute(node, "color", "white", default))
                || (is_dot_free && is_element(node, "solution") && content(node).contains('.'))
        })
    }

    fn has_ink(&self, ink: Ink) -> bool {
        self.names.iter().any(|&(_, known)| known == ink)
    }

    fn add_color(
        &mut self,
        (name, key, rgb): (&'a str, Option<char>, [u8; 3]),
        background: &str,
        node: Node<'a, 'a>,
    ) -> Result<(), ReadError> {
        let ink = if name.eq_ignore_ascii_case(background) && !self.has_ink(Ink::BLANK) {
            self.level.palette.background = rgb;
            Ink::BLANK
        } else if rgb == [0; 3] && !self.has_ink(Ink::BLACK) {
            Ink::BLACK
        } else {
            let preferred_key = key.filter(char::is_ascii_alphabetic).or(name.chars().next());
            self.text.add_color(&mut self.level.palette, rgb, preferred_key, place(node))?
        };
        self.names.push((name, ink));
        self.chars.extend(key.map(|key| (key, ink)));
        Ok(())
    }

    fn lines(&self, puzzle: Node<'a, 'a>, kind: &str) -> Result<Option<ClueLines<'a>>, ReadError> {
        let mut lists = children(puzzle, "clues").filter(|&list| has_attribute(list, "type", kind, ""));
        let Some(list) = lists.next() else { return Ok(None) };
        if let Some(second) = lists.next() {
            return Err(self.error(
                second,
                format!("the clues of the {kind} are repeated"),
                "keep one of the two",
            ));
        }
        // number-loom names the background as its default.
        let default = attribute(puzzle, "defaultcolor")
            .filter(|name| find_by_name(&self.names, name) != Some(Ink::BLANK));
        let read_line = |line| {
            let clues = self.only_children(line, "count")?.into_iter().map(|count| self.clue(count, default));
            Ok((place(line), clues.collect::<Result<_, _>>()?))
        };
        self.only_children(list, "line")?.into_iter().map(read_line).collect::<Result<_, _>>().map(Some)
    }

    /// Returns the children of `parent`, which must all be `name` elements: skipping any other would change the
    /// clues.
    fn only_children(
        &self,
        parent: Node<'a, 'a>,
        name: &'static str,
    ) -> Result<Vec<Node<'a, 'a>>, ReadError> {
        let is_stray = |&node: &Node<'_, '_>| {
            (node.is_element() && !is_element(node, name)) || (node.is_text() && !content(node).is_empty())
        };
        match parent.children().find(is_stray) {
            Some(stray) => {
                let help = "write each line like `<line><count>3</count><count>1</count></line>`";
                Err(self.error(stray, format!("only `<{name}>` elements belong here"), help))
            }
            None => Ok(children(parent, name).collect()),
        }
    }

    fn clue(&self, count: Node<'a, 'a>, default: Option<&str>) -> Result<Clue, ReadError> {
        let number = content(count);
        let length = match split_clue(&number, true).map_err(self.text.locate_at(place(count)))? {
            (0, "") => return Err(self.text.locate_at(place(count))(hidden_length())),
            (length, "") => length,
            _ => return Err(self.error(count, format!("`{number}` is not a clue"), "write a whole number")),
        };
        let name = attribute(count, "color").or(default).unwrap_or("black");
        match find_by_name(&self.names, name) {
            Some(Ink::BLANK) => {
                Err(self.error(count, "this block has the background's colour", "give it another"))
            }
            Some(ink) => Ok(Clue { length, ink }),
            None => Err(self.error(
                count,
                format!("the colour `{name}` is not declared"),
                "add a `<color>` of that name",
            )),
        }
    }

    fn image<T: Copy + Default>(
        &self,
        solution: Node<'a, 'a>,
        value_of: impl Fn(char) -> Option<T>,
    ) -> Result<Grid<T>, ReadError> {
        let image = children(solution, "image").next().unwrap_or(solution);
        let text = content(image);
        let rows: Vec<_> = if text.contains('|') {
            text.split('|').skip(1).step_by(2).collect()
        } else {
            text.split_whitespace().collect()
        };
        let height = side(rows.len(), "rows").map_err(self.text.locate_at(place(image)))?;
        let keys_of = |row: &str| -> Vec<char> {
            row.chars()
                .filter(|&key| !key.is_whitespace() || self.chars.iter().any(|it| it.0 == key))
                .collect()
        };
        let (usual, width) = commonest_width(rows.iter().map(|row| keys_of(row).len()));
        let width = side(width, "columns").map_err(self.text.locate_at(place(image)))?;
        let mut grid = Grid::filled(width, height, T::default());
        for (y, row) in (0..height).zip(rows) {
            // The row as it is typed, unless it has escapes.
            let typed = |offset: usize| {
                place(image)
                    .find(&format!("|{row}|"))
                    .map_or(place(image), |at| &place(image)[at + 1 + offset..])
            };
            let keys = keys_of(row);
            if keys.len() != usize::from(width) {
                let cause = format!(
                    "row {} of the picture is {} wide, and row {} is {width}",
                    y + 1,
                    keys.len(),
                    usual + 1
                );
                return Err(self.text.error(typed(0), cause, "make the rows equal, each between two `|`"));
            }
            for (x, key) in (0..width).zip(keys) {
                grid[Cell::new(x, y)] = value_of(key).ok_or_else(|| {
                    let cause = format!("`{key}` is the character of no colour");
                    self.text.error(typed(row.find(key).unwrap_or(0)), cause, "use the `char` of a `<color>`")
                })?;
            }
        }
        Ok(grid)
    }
}
