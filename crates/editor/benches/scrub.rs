//! The time to lay out and tessellate the window while a 1,000-wave turn is scrubbed, as a ratio to a 10-wave turn.
//! Then the same for a 16 x 16 board with every overlay, with a batch running and without, and with no screen reader.
//!
//! `cargo bench -p cluefall-editor --bench scrub`

use std::time::Instant;

use cluefall_core::match3::{Color, Goal, Level, Limit, Rules, Thing, Weights};
use cluefall_editor::Editor;
use cluefall_session::match3::Bookmark;
use cluefall_session::playback::Seek;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

const STEPS: usize = 200;
const MEDIAN: usize = STEPS / 2;
const SLOW: usize = STEPS * 95 / 100;

struct Window(Harness<'static, Option<Editor>>);

impl Window {
    fn new(game: &Bookmark, size: [f32; 2]) -> Self {
        let frame = |ui: &mut egui::Ui, editor: &mut Option<Editor>| match editor {
            Some(editor) => editor.show(ui),
            None => *editor = Some(Editor::new(ui.ctx(), &[])),
        };
        let mut harness = Harness::builder().with_size(size).build_ui_state(frame, None);
        harness.state_mut().iter_mut().for_each(|editor| editor.debug(game));
        harness.run_steps(3);
        Self(harness)
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.0.event(Event::PointerMoved(pos));
        let button = PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        self.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.0.run_steps(2);
    }

    /// Turns on every overlay, and selects a cell for the debugger to explain.
    fn show_everything(&mut self) {
        let off = [
            "Neighbour counts",
            "Match masks",
            "Just moved",
            "Falls and slides",
            "Queued pieces",
            "Legal moves",
            "Changes",
        ];
        for name in off {
            self.click(Role::CheckBox, name);
        }
        let cell = self.0.get_by_label_contains("d4: ").rect().center();
        self.button(cell, true);
        self.button(cell, false);
    }

    fn click(&mut self, role: Role, name: &str) {
        self.0.get_by_role_and_label(role, name).click_accesskit();
        self.0.run_steps(3);
    }

    /// Whether the inspector's batch is running.
    fn is_measuring(&mut self) -> bool {
        self.click(Role::Button, "Inspector");
        let is_measuring = self.0.query_by_label("Stop measuring").is_some();
        self.click(Role::Button, "Debugger");
        is_measuring
    }

    fn is_at_the_end(&self) -> bool {
        self.0.query_by_label("The phase is idle").is_some()
    }

    /// Steps through the game by key, with no screen reader. Returns each frame's milliseconds, sorted.
    fn step_without_screen_reader(&mut self) -> Vec<f64> {
        assert!(!self.is_at_the_end(), "there is nothing to step through");
        let ctx = self.0.ctx.clone();
        let editor = self.0.state_mut().as_mut().expect("it has been made");
        let screen_rect = Some(ctx.content_rect());
        ctx.disable_accesskit();
        let frame = |_| {
            let key = Key::ArrowRight;
            let modifiers = Modifiers::NONE;
            let events =
                vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }];
            let began = Instant::now();
            let mut output =
                ctx.run_ui(RawInput { screen_rect, events, ..Default::default() }, |ui| editor.show(ui));
            output.textures_delta.clear();
            std::hint::black_box(ctx.tessellate(output.shapes, 1.0));
            began.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<f64> = (0..STEPS).map(frame).collect();
        ctx.enable_accesskit();
        self.0.run_steps(3);
        assert!(self.is_at_the_end(), "the keys did not reach the last frame");
        times.sort_by(f64::total_cmp);
        times
    }

    /// Drags the slider from end to end, and returns each frame's milliseconds, sorted.
    fn scrub(&mut self) -> Vec<f64> {
        let rail = self.0.get_by_role_and_label(Role::Slider, "Frame").rect();
        self.button(rail.left_center(), true);
        let frame = |step| {
            self.0.event(Event::PointerMoved(
                rail.left_center().lerp(rail.right_center(), step as f32 / STEPS as f32),
            ));
            let began = Instant::now();
            self.0.step();
            // A real window does not clone its shapes, so the clone is not timed.
            let laid_out = began.elapsed();
            let shapes = self.0.output().shapes.clone();
            let began = Instant::now();
            std::hint::black_box(self.0.ctx.tessellate(shapes, 1.0));
            (laid_out + began.elapsed()).as_secs_f64() * 1000.0
        };
        let mut times: Vec<f64> = (1..=STEPS).map(frame).collect();
        self.button(rail.right_center(), false);
        assert!(self.is_at_the_end(), "the drag did not reach the last frame");
        times.sort_by(f64::total_cmp);
        times
    }
}

/// Returns a game on a board of one colour, which clears in every wave until its spawn queues run out.
fn game(side: u8, waves: Option<usize>) -> Bookmark {
    let mut level = Level::new(side, side);
    level.rules = Rules::built_in("plain").expect("they are built in");
    let red = Thing::Piece(Color::Red);
    level.tiles.cells().for_each(|cell| level.tiles[cell].thing = red);
    level.colors = Weights::even(if waves.is_some() { 8 } else { 1 });
    for cell in level.paths().spawners {
        level.queues.extend(waves.map(|waves| (cell, vec![red; usize::from(side) * (waves - 1)])));
    }
    Bookmark::new(level, 0, Vec::new(), Seek::Start)
}

/// Times a board on which every cell has jelly and is in a match. It is unwinnable, so its batch outlasts the
/// scrub.
fn largest_board() {
    let mut game = game(16, Some(10));
    let level = &mut game.level;
    level.tiles.cells().for_each(|cell| level.tiles[cell].set_jelly(5));
    level.limit = Limit::Moves(999);
    level.goals = vec![Goal::Score(u32::MAX)];
    // A pass warms the glyph and sprite caches, so each measurement gets a fresh window.
    let fresh = || {
        let mut window = Window::new(&game, [1920.0, 1080.0]);
        window.show_everything();
        window
    };
    let mut window = fresh();
    let stepped = window.step_without_screen_reader();
    assert!(window.is_measuring(), "the batch ended before the steps");
    drop(window);
    println!(
        "16 x 16, every overlay, a batch running, no screen reader: median {:.2} ms, 95th percentile {:.2} ms, slowest {:.2} ms",
        stepped[MEDIAN],
        stepped[SLOW],
        stepped[STEPS - 1]
    );
    let mut window = fresh();
    let busy = window.scrub();
    assert!(window.is_measuring(), "the batch ended before the scrub");
    window.click(Role::Button, "Inspector");
    window.click(Role::Button, "Stop measuring");
    assert!(!window.is_measuring(), "the batch did not stop");
    let quiet = window.scrub();
    println!(
        "16 x 16, every overlay, a batch running: median {:.2} ms, 95th percentile {:.2} ms; the median is {:.2} times that with no batch",
        busy[MEDIAN],
        busy[SLOW],
        busy[MEDIAN] / quiet[MEDIAN]
    );
}

fn main() {
    let mut windows = [Some(10), None].map(|waves| Window::new(&game(9, waves), [1280.0, 720.0]));
    for overlays in ["default overlays", "every overlay and a question"] {
        let [short, long] = windows.each_mut().map(Window::scrub);
        println!(
            "{overlays}: median {:.2} ms, 95th percentile {:.2} ms; the median is {:.2} times the 10-wave turn's",
            long[MEDIAN],
            long[SLOW],
            long[MEDIAN] / short[MEDIAN]
        );
        windows.iter_mut().for_each(Window::show_everything);
    }
    drop(windows);
    largest_board();
}
