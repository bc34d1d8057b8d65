//! What is written reads back the same.

use cluefall_core::nonogram::{Content, Ink, Level, MAX_COLORS, MAX_SIDE};
use cluefall_core::{Grid, Random};
use cluefall_files::nonogram::{Format, read_level, write_level};

use super::{LEVEL, clues, full_level, read};

const COLORED: [Format; 3] = [Format::Non, Format::Xml, Format::Olsak];

fn random_level(dice: &mut Random, [width, height]: [u8; 2], colors: usize) -> Level {
    let mut level = Level::from_picture(Grid::from_fn(width, height, |_| Ink(dice.below(colors + 2) as u8)));
    for index in 0..colors {
        level.palette.add([index as u8 + 1, dice.next_u64() as u8, 0], None);
    }
    level
}

fn without_picture(level: &Level) -> Level {
    let mut bare = level.clone();
    bare.content = Content::Clues(level.clues().into_owned());
    bare.givens.clear();
    bare
}

#[track_caller]
fn assert_survives(level: &Level, format: Format) {
    let expected = if format.has_picture() { level.clone() } else { without_picture(level) };
    assert_eq!(read(format, format.write(level).unwrap()), expected, "{format}");
}

#[test]
fn a_level_file_is_written_as_it_was_read() {
    assert_eq!(write_level(&full_level()), LEVEL);
    let bare = without_picture(&full_level());
    assert_eq!(clues(&bare), ",1 2w,1r 1 1R 1 1r, / 1r,2,1w 1R,1w 1,1r");
    assert_eq!(read_level(write_level(&bare).as_bytes()), Ok(bare));
}

#[test]
fn credits_colours_and_givens_survive_and_what_does_not_is_named() {
    let mut level = full_level();
    assert_eq!(Format::Non.omits(&level), ["tags", "properties"]);
    (level.meta.id, level.meta.tags, level.meta.properties) = Default::default();
    COLORED.into_iter().for_each(|format| assert_survives(&level, format));
    assert_eq!(Format::Olsak.omits(&level), ["given cells"]);
    assert!(Format::Nin.write(&level).unwrap_err().to_string().contains("has no colours"));

    level.palette.colors[0].key = '빨';
    assert!(Format::Olsak.write(&level).unwrap().contains("1a 1 1R 1 1a"));
}

#[test]
fn random_levels_survive_every_format() {
    for seed in 0..120 {
        let dice = &mut Random::new(seed);
        let (size, colors) =
            ([(); 2].map(|()| 1 + dice.below(7) as u8), [0, 0, 2, MAX_COLORS][dice.below(4)]);
        let level = random_level(dice, size, colors);
        for level in [without_picture(&level), level] {
            assert_eq!(read_level(write_level(&level).as_bytes()).as_ref(), Ok(&level));
            for &format in if colors == 0 { Format::ALL } else { &COLORED } {
                assert_survives(&level, format);
            }
        }
    }
}

#[test]
fn the_largest_level_fits_every_limit() {
    let mut level = random_level(&mut Random::new(0), [MAX_SIDE; 2], MAX_COLORS);
    level.givens = level.picture().unwrap().cells().collect();
    assert_eq!(read_level(write_level(&level).as_bytes()).as_ref(), Ok(&level));
    COLORED.into_iter().for_each(|format| assert_survives(&level, format));
}
