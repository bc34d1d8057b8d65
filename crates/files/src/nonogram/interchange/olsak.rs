//! Olsak's `.g`: free text, a palette under `#d`, and the rows and columns between lines that start with `:`.

use cluefall_core::nonogram::{Ink, Level, Palette};

use super::credits;
use super::draft::{Lines, Text, blank_level, named, words};
use crate::ReadError;
use crate::nonogram::notation::{Slip, hex, line_text, parse_hex};

/// The commoner of X11's colour names.
#[rustfmt::skip]
const NAMES: &[(&str, u32)] = &[
    ("black", 0x000000), ("white", 0xffffff), ("red", 0xff0000), ("green", 0x00ff00), ("blue", 0x0000ff),
    ("yellow", 0xffff00), ("cyan", 0x00ffff), ("magenta", 0xff00ff), ("orange", 0xffa500), ("brown", 0xa52a2a),
    ("pink", 0xffc0cb), ("purple", 0xa020f0), ("violet", 0xee82ee), ("gray", 0xbebebe), ("gold", 0xffd700),
    ("navy", 0x000080), ("maroon", 0xb03060), ("beige", 0xf5f5dc), ("tan", 0xd2b48c), ("khaki", 0xf0e68c),
    ("salmon", 0xfa8072), ("coral", 0xff7f50), ("tomato", 0xff6347), ("wheat", 0xf5deb3), ("sienna", 0xa0522d),
    ("chocolate", 0xd2691e), ("turquoise", 0x40e0d0), ("skyblue", 0x87ceeb), ("forestgreen", 0x228b22),
    ("darkred", 0x8b0000), ("darkgreen", 0x006400), ("darkblue", 0x00008b), ("darkgray", 0xa9a9a9),
    ("darkorange", 0xff8c00), ("lightgreen", 0x90ee90), ("lightblue", 0xadd8e6), ("lightgray", 0xd3d3d3),
    ("lightyellow", 0xffffe0),
];

pub(super) fn read(text: Text<'_>) -> Result<Level, ReadError> {
    let lines: Vec<_> = text.0.lines().collect();
    let mut parts = lines.split(|line| line.trim_start().starts_with(':'));
    let mut level = blank_level();
    let inks = read_heading(text, parts.next().unwrap_or_default(), &mut level)?;
    let (Some(rows), Some(columns), Some(_)) = (parts.next(), parts.next(), parts.next()) else {
        let cure = "put a line that starts with `:` before the rows, before the columns, and after them";
        return Err(text.error(text.end(), "the file ends before its third `:` line", cure));
    };
    let ink = |suffix: &str| match inks
        .iter()
        .find(|(key, _)| *key == if suffix.is_empty() { "1" } else { suffix })
    {
        Some(&(_, ink)) => Ok(ink),
        None if suffix.is_empty() => Ok(Ink::BLACK),
        None => {
            let cure = "letter case matters; declare a colour under `#d`, like `r:* #ff0000`";
            Err((format!("`{suffix}` is not a colour of this file"), cure.into()))
        }
    };
    let [rows, columns] = [rows, columns].map(|lines| {
        lines
            .iter()
            .map(|&line| Ok((line, text.clues(&words(line), ink)?)))
            .collect::<Result<Lines<'_>, ReadError>>()
    });
    level.content = text.content(rows?, columns?, text.0)?;
    Ok(level)
}

/// Takes in the credits and the palette, and gives what each input character stands for.
fn read_heading<'a>(
    text: Text<'a>,
    lines: &[&'a str],
    level: &mut Level,
) -> Result<Vec<(&'a str, Ink)>, ReadError> {
    let (mut inks, mut free_text, mut is_in_palette) = (Vec::new(), Vec::new(), false);
    for line in lines.iter().map(|line| line.trim_start()).filter(|line| !line.is_empty()) {
        if line.starts_with("#t") || line.starts_with("#T") {
            return Err(text.triangular(line));
        } else if let Some(command) = line.strip_prefix('#') {
            is_in_palette |= command.starts_with(['d', 'D']);
        } else if is_in_palette {
            let (key, rgb) = palette_entry(text, line)?;
            if inks.iter().any(|(own, _)| *own == key) {
                return Err(text.error(
                    key,
                    format!("the colour `{key}` is repeated"),
                    "keep one of the two",
                ));
            }
            match key {
                "0" => level.palette.background = rgb,
                "1" if rgb == [0; 3] => inks.push((key, Ink::BLACK)),
                _ => inks.push((key, text.add_color(&mut level.palette, rgb, key.chars().next(), line)?)),
            }
        } else if !credits::read(level, line) {
            free_text.push(line.trim_end());
        }
    }
    if level.meta.notes.is_empty() {
        level.meta.notes = free_text.join("\n");
    }
    Ok(inks)
}

fn palette_entry<'a>(text: Text<'a>, line: &'a str) -> Result<(&'a str, [u8; 3]), ReadError> {
    let (key, rest) = line.split_at(line.ceil_char_boundary(1));
    let after_output = rest.strip_prefix(':').map(|rest| &rest[rest.ceil_char_boundary(1)..]);
    let Some(word) = after_output.and_then(|rest| rest.split_whitespace().next()) else {
        let cure = "write the clues' character, a colon, any character and the colour, like `r:* #ff0000`";
        return Err(text.error(line, "this is not a line of the palette", cure));
    };
    Ok((key, color(word).map_err(text.slip(word))?))
}

fn color(word: &str) -> Result<[u8; 3], Slip> {
    if word.contains(['/', '\\']) {
        let cause = format!("`{word}` is a half-cell colour, which Cluefall does not support");
        return Err((cause, "give each cell one colour".into()));
    }
    match named(NAMES, &word.to_lowercase().replace("grey", "gray")).map(u32::to_be_bytes) {
        Some([_, red, green, blue]) => Ok([red, green, blue]),
        None => parse_hex(word)
            .map_err(|(_, cure)| (format!("`{word}` is not a colour that Cluefall knows"), cure)),
    }
}

pub(super) fn write(level: &Level) -> String {
    let (clues, palette) = (level.clues(), &level.palette);
    let mut text = credits::write(level);
    if *palette != Palette::default() {
        text += &format!("#d\n   0:.  #{}\n   1:X  #000000\n", hex(palette.background));
        text.extend(palette.colors.iter().map(|it| format!("   {0}:{0}  #{1}\n", it.key, hex(it.rgb))));
    }
    for (name, lines) in [("rows", &clues.rows), ("columns", &clues.columns)] {
        text += &format!(": {name}\n");
        text.extend(lines.iter().map(|line| line_text(line, palette, " ", "") + "\n"));
    }
    text + ": end\n"
}
