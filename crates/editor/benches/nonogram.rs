//! The time to lay out and tessellate the window for a 200 x 200 nonogram, as a ratio to a 15 x 15 one, and the
//! time from an edit of a 50 x 50 picture to its verdict.
//!
//! `cargo bench -p cluefall-editor --bench nonogram`

use std::sync::Arc;
use std::time::{Duration, Instant};

use cluefall_core::nonogram::{Ink, Level};
use cluefall_core::{Cell, Grid, Random};
use cluefall_editor::Editor;
use cluefall_project::nonogram::{Assessment, Brush, add_color};
use cluefall_project::{Document, Puzzle, Wake};
use cluefall_sim::nonogram::{Reasoning, Verdict};
use egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};

const FRAMES: usize = 60;

/// Noise has the most clues. So dense, line logic still solves it.
fn noise(side: u8, colors: usize) -> Level {
    let mut random = Random::new(1);
    let ink = |_| if random.below(10) == 0 { Ink::BLANK } else { Ink(1 + random.below(colors + 1) as u8) };
    let mut level = Level::from_picture(Grid::from_fn(side, side, ink));
    (0..colors).for_each(|_| _ = add_color(&mut level.palette));
    level
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

/// No screen reader listens, as in most windows.
struct Window(Context, Editor);

impl Window {
    fn new(level: Level) -> Self {
        let (ctx, folder) = (Context::default(), tempfile::tempdir().expect("a temporary folder"));
        let file = folder.path().join("noise.ron");
        Document::new(Puzzle::Nonogram(level)).save_to(&file).expect("it has no flaw");
        let mut editor = Editor::new(&ctx, &[]);
        editor.open(&file);
        Self(ctx, editor)
    }

    fn frame(&mut self, event: Event) -> Duration {
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1920.0, 1080.0)));
        let began = Instant::now();
        let mut output =
            self.0.run_ui(RawInput { screen_rect, events: vec![event], ..Default::default() }, |ui| {
                self.1.show(ui)
            });
        output.textures_delta.clear();
        std::hint::black_box(self.0.tessellate(output.shapes, 1.0));
        began.elapsed()
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.frame(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
    }

    /// The median frame at the slowest step of zoom, while the pointer moves.
    fn slowest(&mut self, mode: Key) -> f64 {
        self.press(Modifiers::NONE, mode);
        self.press(Modifiers::COMMAND, Key::Num0);
        for _ in 0..20 {
            std::thread::sleep(Duration::from_millis(100));
            self.press(Modifiers::NONE, Key::End);
        }
        let zoomed = |_| {
            let times =
                (0..FRAMES).map(|step| self.frame(Event::PointerMoved(pos2(1000.0 + step as f32, 600.0))));
            let time = median(times.collect());
            self.press(Modifiers::COMMAND, Key::Equals);
            time
        };
        (0..8).map(zoomed).fold(0.0, f64::max)
    }
}

fn verdict_time() -> f64 {
    let (mut document, mut assessment) =
        (Document::new(Puzzle::Nonogram(noise(50, 0))), Assessment::default());
    let wake: Wake = Arc::new(|| {});
    let stroke = |x| {
        let began = Instant::now();
        document.edit("paint", |puzzle| {
            let level = puzzle.nonogram_mut().expect("it is one");
            let cell = Cell::new(x, 25);
            Brush::Ink(Ink(1 - level.picture().expect("it has one")[cell].0)).paint(level, [cell]);
        });
        let finding = loop {
            assessment.follow(&document, &wake);
            match assessment.appraisal() {
                Some(appraisal) => break appraisal.finding.clone(),
                None => std::thread::yield_now(),
            }
        };
        let time = began.elapsed();
        document.undo();
        ((finding.verdict, finding.needs) == (Verdict::Unique, Reasoning::Lines)).then_some(time)
    };
    median((0..50).filter_map(stroke).collect())
}

fn main() {
    println!("50 x 50, from an edit to its verdict by line logic: median {:.2} ms", verdict_time());
    for colors in [0, 16] {
        let mut windows = [15, 200].map(|side| Window::new(noise(side, colors)));
        for (mode, key) in [("Paint", Key::F1), ("Play", Key::F2), ("Debug", Key::F3)] {
            let [small, large] = windows.each_mut().map(|window| window.slowest(key));
            println!(
                "{mode}, {colors} colours: {large:.2} ms a frame, {:.1} times the 15 x 15's",
                large / small
            );
        }
    }
}
