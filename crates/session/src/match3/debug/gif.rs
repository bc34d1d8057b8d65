//! Frames as an animated GIF.

use std::ops::RangeInclusive;

use cluefall_art::Theme;
use cluefall_art::match3::{Skin, draw_frame};
use cluefall_core::match3::{Frame, Level, Phase};
use color_quant::NeuQuant;

use crate::playback::TimelineFrame;

/// The most frames in one GIF.
pub const MAX_GIF_FRAMES: usize = 1000;

const PIXELS_PER_CELL: f32 = 48.0;
/// The transparent index: the palette's last entry, which no colour uses.
const TRANSPARENT: u8 = 255;
/// The shortest frame delay, in hundredths of a second. Browsers slow down anything shorter.
const SHORTEST_DELAY: u16 = 2;

/// Why a GIF was not made.
#[derive(Debug, thiserror::Error)]
pub enum GifError {
    /// This many frames were chosen, which is none or too many.
    #[error("a GIF has 1 to {MAX_GIF_FRAMES} frames, and this would have {0}")]
    FrameCount(usize),
    /// The encoder failed.
    #[error(transparent)]
    Encoding(#[from] gif::EncodingError),
    /// The progress callback returned false.
    #[error("the export was cancelled")]
    Cancelled,
}

/// Encodes the `chosen` frames of a game as a looping GIF. `game` starts with the deal. A board that is smaller than
/// another of those frames is drawn in the middle.
///
/// `on_progress` receives the number of frames done, and cancels the export by returning false.
pub fn to_gif(
    level: &Level,
    game: &[Frame],
    chosen: RangeInclusive<usize>,
    theme: Theme,
    skin: &Skin,
    mut on_progress: impl FnMut(usize) -> bool,
) -> Result<Vec<u8>, GifError> {
    let frames = game.get(chosen).unwrap_or_default();
    if !(1..=MAX_GIF_FRAMES).contains(&frames.len()) {
        return Err(GifError::FrameCount(frames.len()));
    }
    let sizes = frames.iter().map(size_in_pixels);
    let [width, height] = sizes.fold([0; 2], |most, size| [most[0].max(size[0]), most[1].max(size[1])]);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown: Vec<u8> = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let pixels = render_opaque(level, frame, theme, skin, [width, height]);
        let palette = NeuQuant::new(10, TRANSPARENT.into(), &pixels);
        // Unchanged pixels are transparent, which keeps the file small and its colours steady.
        let indices = pixels.chunks_exact(4).enumerate().map(|(at, pixel)| {
            if shown.get(at * 4..at * 4 + 4) == Some(pixel) {
                TRANSPARENT
            } else {
                palette.index_of(pixel) as u8
            }
        });
        let mut picture = gif::Frame::from_palette_pixels(
            width,
            height,
            Vec::from_iter(indices),
            [palette.color_map_rgb(), vec![0; 3]].concat(),
            Some(TRANSPARENT),
        );
        let seconds = match frame.phase {
            _ if index + 1 == frames.len() => 1.5,
            Phase::Idle => 0.6,
            Phase::Match | Phase::Swap => 0.3,
            _ => frame.seconds(),
        };
        picture.delay = ((seconds * 100.0).round() as u16).max(SHORTEST_DELAY);
        picture.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&picture)?;
        shown = pixels;
        if !on_progress(index + 1) {
            return Err(GifError::Cancelled);
        }
    }
    Ok(encoder.into_inner()?)
}

fn size_in_pixels(frame: &Frame) -> [u16; 2] {
    let tiles = &frame.position.tiles;
    [tiles.width(), tiles.height()].map(|cells| u16::from(cells) * PIXELS_PER_CELL as u16)
}

/// Renders a frame as RGBA pixels, in the middle of the theme's background of this size.
fn render_opaque(level: &Level, frame: &Frame, theme: Theme, skin: &Skin, size: [u16; 2]) -> Vec<u8> {
    let background: [u16; 4] =
        if theme == Theme::Dark { [0x12, 0x14, 0x1b, 255] } else { [0xf6, 0xf7, 0xfb, 255] };
    let [width, height] = size.map(usize::from);
    let [own_width, own_height] = size_in_pixels(frame).map(usize::from);
    let board = draw_frame(level, frame, theme, skin).to_pixels(PIXELS_PER_CELL).rgba;
    let mut rgba = vec![0; 4 * width * height];
    let rows = rgba.chunks_exact_mut(4 * width).skip((height - own_height) / 2);
    for (row, drawn) in rows.zip(board.chunks_exact(4 * own_width)) {
        row[4 * ((width - own_width) / 2)..][..drawn.len()].copy_from_slice(drawn);
    }
    for pixel in rgba.chunks_exact_mut(4).filter(|pixel| pixel[3] < 255) {
        let clear = u16::from(255 - pixel[3]);
        for (channel, under) in pixel.iter_mut().zip(background) {
            *channel = channel.saturating_add((under * clear / 255) as u8);
        }
    }
    rgba
}

#[cfg(test)]
mod tests {
    use cluefall_art::Image;
    use cluefall_core::Cell;
    use cluefall_core::match3::{Board, Custom, Game, Goal};

    use super::*;

    #[test]
    fn each_picture_shows_its_frame() {
        let level = Level::from_rows(&["# . . .", "r r g .", "b y r ."]).unwrap();
        let (_, frames) = Game::new(&level, 1).unwrap().play_recorded("c2-c3".parse().unwrap());
        let all = 0..=frames.len() - 1;
        let skin = Skin::default();
        let bytes = to_gif(&level, &frames, all.clone(), Theme::Dark, &skin, |_| true).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes.as_slice()).unwrap();
        let mut screen = vec![0; 192 * 144 * 4];
        for frame in &frames {
            let picture = decoder.read_next_frame().unwrap().unwrap();
            let pairs = screen.chunks_exact_mut(4).zip(picture.buffer.chunks_exact(4));
            pairs.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| old.copy_from_slice(new));
            let wanted = render_opaque(&level, frame, Theme::Dark, &skin, [192, 144]);
            let far_off = screen.iter().zip(&wanted).filter(|(a, b)| a.abs_diff(**b) > 48).count();
            assert!(far_off * 100 < screen.len(), "{far_off} bytes are off in {}", frame.phase);
        }
        assert!(frames.len() > 3 && decoder.read_next_frame().unwrap().is_none());
        assert!(to_gif(&level, &frames, all, Theme::Dark, &skin, |done| done < 2).is_err());
        assert!(to_gif(&level, &frames, 0..=frames.len(), Theme::Dark, &skin, |_| true).is_err());
    }

    #[test]
    fn boards_of_different_sizes_are_each_in_the_middle_of_one_picture() {
        let mut level = Level::from_rows(&["r r r g b"]).unwrap();
        level.goals.push(Goal::Score(1));
        level.later_boards.push(Board::of(&Level::new(3, 3)));
        let frames = Game::new_recorded(&level, 1).unwrap().1;
        let change = frames.iter().position(|frame| frame.phase == Phase::Board).unwrap();
        let skin = Skin::default();
        let bytes = to_gif(&level, &frames, change - 1..=change, Theme::Dark, &skin, |_| true).unwrap();
        let decoder = gif::DecodeOptions::new().read_info(bytes.as_slice()).unwrap();
        assert_eq!((decoder.width(), decoder.height()), (240, 144));
        let is_drawn = |frame: &Frame| {
            let pixels = render_opaque(&level, frame, Theme::Dark, &skin, [240, 144]);
            [(120, 24), (24, 72), (120, 72)].map(|(x, y)| pixels[4 * (y * 240 + x)..][..4] != pixels[..4])
        };
        assert_eq!(
            [&frames[change - 1], &frames[change]].map(is_drawn),
            [[false, true, true], [true, false, true]]
        );
    }

    #[test]
    fn a_custom_thing_keeps_its_picture_as_it_falls() {
        let mut level = Level::from_rows(&["y p o", "r r g", "b y r"]).unwrap();
        let mut skin = Skin::default();
        let a1 = Cell::new(0, 0);
        level.tiles[a1].thing = level.add_custom(Custom::new("shell", level.tiles[a1].thing)).unwrap();
        skin.set_custom("shell", Image::new(1, 1, vec![0, 255, 0, 255]));
        let (mut game, mut frames) = Game::new_recorded(&level, 1).unwrap();
        frames.extend(game.play_recorded("c2-c3".parse().unwrap()).1);
        let fall = frames.iter().position(|frame| frame.phase == Phase::Fall).unwrap();
        let bytes = to_gif(&level, &frames, fall..=fall, Theme::Dark, &skin, |_| true).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let picture =
            options.read_info(bytes.as_slice()).unwrap().read_next_frame().unwrap().unwrap().clone();
        let is_green =
            |y: usize| matches!(picture.buffer[(y * 144 + 24) * 4..][..3], [0..20, 235..=255, 0..20]);
        assert_eq!([24, 72].map(is_green), [false, true]);
    }
}
