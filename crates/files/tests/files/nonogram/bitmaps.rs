//! Levels made from pictures.

use std::io::Cursor;

use cluefall_core::nonogram::Level;
use cluefall_files::nonogram::{Bitmap, Inks, picture_rows};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

/// Each character is a square of `scale` pixels.
fn file(rows: &[&str], scale: u32, format: ImageFormat) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match rows[(y / scale) as usize].as_bytes()[(x / scale) as usize] {
        b'#' => Rgba([0, 0, 0, 255]),
        b'r' => Rgba([208, 48, 48, 255]),
        b'b' => Rgba([120, 180, 250, 255]),
        b'_' => Rgba([0, 0, 0, 0]),
        _ => Rgba([255; 4]),
    };
    let image = RgbaImage::from_fn(rows[0].len() as u32 * scale, rows.len() as u32 * scale, pixel);
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(image).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn rows(level: &Level) -> Vec<String> {
    picture_rows(level.picture().unwrap(), &level.palette)
}

#[test]
fn pixel_art_keeps_its_size_and_colours_at_any_scale() {
    for scale in [1, 13] {
        let bitmap = Bitmap::decode(&file(&["_r#.", "brr_", "...#"], scale, ImageFormat::Png)).unwrap();
        let level = bitmap.to_level(&bitmap.suggested());
        assert_eq!(rows(&level), [".a#.", "baa.", "...#"]);
        assert_eq!(level.palette.colors[0].rgb, [208, 48, 48]);
    }
}

#[test]
fn a_photograph_is_cut_by_a_threshold_or_into_colours() {
    let bitmap = Bitmap::decode(&file(&["bbbbbb", "brr#bb", "bbbbbb"], 21, ImageFormat::Jpeg)).unwrap();
    let mut import = bitmap.suggested();
    assert_eq!((import.width, import.height, import.inks), (30, 15, Inks::Threshold(128)));
    (import.width, import.height) = (6, bitmap.height_for(6));
    let mut middle = |inks, invert| {
        (import.inks, import.invert) = (inks, invert);
        rows(&bitmap.to_level(&import)).remove(1)
    };
    assert_eq!(middle(Inks::Threshold(128), false), ".###..");
    assert_eq!(middle(Inks::Threshold(50), false), "...#..");
    assert_eq!(middle(Inks::Threshold(50), true), "###.##");
    assert_eq!(middle(Inks::Colors(2), false), ".aa#..");
}

#[test]
fn what_is_no_picture_or_too_large_is_refused() {
    assert!(Bitmap::decode(b"GIF89a").unwrap_err().to_string().contains("not a PNG or JPEG"));
    let mut jpeg = file(&["#"], 8, ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[10_000_u16.to_be_bytes(); 2].concat());
    assert!(Bitmap::decode(&jpeg).unwrap_err().to_string().contains("is 10000 x 10000, and the limit"));
}
