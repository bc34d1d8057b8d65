//! `cluefall convert`: one level, from one format to another.

use std::num::NonZero;
use std::path::PathBuf;

use clap::value_parser;
use cluefall_core::nonogram::{MAX_COLORS, MAX_SIDE};
use cluefall_files::nonogram::{Bitmap, BitmapOptions, ColorMode};
use cluefall_project::export::Conversion;
use cluefall_project::level::Puzzle;
use cluefall_project::storage;

use crate::args::timeout::Timeout;
use crate::output::{Failure, print_message};

const EXAMPLES: &str = "\
Formats, told by extension:
  .ron                             a level of either kind
  .json                            the same, as a game loads it
  .non .xml .pbn .g .nin .mk       other programs' nonograms
  .nonpack                         several .non puzzles
  .txt                             Pattern game IDs, one to a line
  .png .jpg                        in: a picture to make a nonogram of. Out (.png): the level's picture
  .svg                             out: a nonogram's sheet to print, or a match-3 level's boards

Examples:
  cluefall convert dancer.non dancer.ron                    solved, if it has only clues
  cluefall convert heart.ron heart.svg                      to print
  cluefall convert cat.jpg cat.ron --width 25 --colors 4    from a photograph";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The level's file, a picture, or a Pattern game ID
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write over OUT even if it is a level, or a file that Cluefall did not make
    #[arg(long)]
    replace: bool,
    /// Which puzzle to take from a file of several, from 1
    #[arg(long, value_name = "N")]
    index: Option<NonZero<usize>>,
    /// Write a nonogram's clues without its picture, and solve nothing
    #[arg(long)]
    clues: bool,
    #[command(flatten)]
    timeout: Timeout,
    /// Pixels to a cell in the PNG that is written [default: about 512 in all; 64 for match-3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    scale: Option<u8>,
    #[command(flatten)]
    picture: BitmapArguments,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "From a picture")]
struct BitmapArguments {
    /// Columns [default: as in pixel art, or 30 cells on the longer side]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_SIDE)))]
    width: Option<u8>,
    /// Rows. Either side alone keeps the picture's shape
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_SIDE)))]
    height: Option<u8>,
    /// Black where the brightness, from 0 to 255, is below this [default: 128]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    /// Fill the light cells in place of the dark ones
    #[arg(long)]
    invert: bool,
    /// At most this many colours, beside the background [default: as in pixel art, or black alone]
    #[arg(long, value_name = "N", conflicts_with_all = ["threshold", "invert"], value_parser = value_parser!(u8).range(1..=MAX_COLORS as i64))]
    colors: Option<u8>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let conversion = Conversion {
        timeout: arguments.timeout.duration(),
        clues_only: arguments.clues,
        scale: arguments.scale,
        replace: arguments.replace,
    };
    let notes = conversion.write(&load(arguments)?, Some(&arguments.input), &arguments.output);
    for note in notes.map_err(Failure::unusable)? {
        print_message(format_args!("{}: {note}", arguments.output.display()));
    }
    Ok(())
}

fn load(Arguments { input, index, picture, .. }: &Arguments) -> Result<Puzzle, Failure> {
    let refusal = |reason: String| Failure::Unusable(format!("{}: {reason}", input.display()));
    let file = if *picture == BitmapArguments::default() {
        storage::load_puzzle_file(input)
    } else if storage::is_bitmap_file(input) {
        storage::import_bitmap(input, |bitmap| picture.options(bitmap))
    } else {
        return Err(refusal("a size, threshold or colour count is only for a PNG or JPEG".into()));
    };
    let file = file.map_err(Failure::unusable)?;
    for note in &file.notes {
        print_message(format_args!("{}: {note}", input.display()));
    }
    let Some(index) = index else { return file.into_only_puzzle(input).map_err(Failure::unusable) };
    let missing = refusal(format!("there is no puzzle {index}: the last is {}", file.puzzles.len()));
    file.puzzles.into_iter().nth(index.get() - 1).ok_or(missing)
}

impl BitmapArguments {
    /// The suggested settings, but for those that the flags give.
    fn options(&self, bitmap: &Bitmap) -> BitmapOptions {
        let mut options = bitmap.suggested();
        options.width = self.width.or(self.height.map(|it| bitmap.width_for(it))).unwrap_or(options.width);
        options.height = self.height.or(self.width.map(|it| bitmap.height_for(it))).unwrap_or(options.height);
        if let Some(count) = self.colors {
            options.color_mode = ColorMode::Colors(count);
        } else if self.threshold.is_some() || self.invert {
            options.color_mode = ColorMode::Threshold(self.threshold.unwrap_or(ColorMode::DEFAULT_THRESHOLD));
            options.invert = self.invert;
        }
        options
    }
}
