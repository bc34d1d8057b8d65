//! A test driver that operates the editor as a designer would.

use std::path::Path;
use std::time::{Duration, Instant};

use cluefall_core::match3::Level;
use cluefall_editor::Editor;
use cluefall_project::level::{Puzzle, Sample};
use cluefall_session::document::{Document, Documents};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

const SAMPLES: &[Sample] = &[Sample::new(
    "one-move.ron",
    r#"Match3(format: 1, name: "One move", rules: "plain", colors: {Blue: 1, Yellow: 1, Purple: 1, Cyan: 1},
        limit: Moves(1), goals: [Collect(Red, 3)], board: ["g o g", "o g r", "r r o"])"#,
)];

/// A headless editor, with a temporary folder that lives as long, since the editor notices deleted files.
pub(crate) struct Designer(pub Harness<'static, Option<Editor>>, TempDir);

impl Designer {
    pub(crate) fn new() -> Self {
        Self::with_samples(SAMPLES)
    }

    pub(crate) fn with_samples(samples: &'static [Sample]) -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.1).with_max_steps(2000);
        // The editor's fonts arrive in the frame after it is made.
        let frame = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| match editor {
            Some(editor) => editor.show(ui),
            None => *editor = Some(Editor::new(ui.ctx(), samples).without_system_dialogs()),
        };
        let mut designer = Self(builder.build_ui_state(frame, None), TempDir::new().unwrap());
        designer.settle();
        designer
    }

    /// Starts an editor with a file of this name and text open.
    pub(crate) fn with_file(name: &str, text: &str) -> Self {
        let mut designer = Self::new();
        let file = designer.folder().join(name);
        std::fs::write(&file, text).unwrap();
        designer.open(&file);
        designer
    }

    pub(crate) fn folder(&self) -> &Path {
        self.1.path()
    }

    pub(crate) fn documents(&self) -> &Documents {
        self.0.state().as_ref().unwrap().documents()
    }

    pub(crate) fn with_new_level() -> Self {
        let mut designer = Self::new();
        designer.add_level();
        designer
    }

    /// Adds a new swap level.
    pub(crate) fn add_level(&mut self) {
        self.press(Modifiers::COMMAND, Key::N);
        self.click("New swap level");
    }

    pub(crate) fn document(&self) -> &Document {
        self.documents().current().expect("a level is open")
    }

    pub(crate) fn level(&self) -> &Level {
        self.document().puzzle().match3().unwrap()
    }

    pub(crate) fn settle(&mut self) {
        self.0.run_steps(3);
    }

    pub(crate) fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until the text shows.
    pub(crate) fn wait_for(&mut self, text: &str) {
        let start = Instant::now();
        while !self.sees(text) {
            assert!(start.elapsed() < Duration::from_secs(120), "`{text}` never showed");
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
    }

    pub(crate) fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Clicks the window's close button, and says whether the editor kept the window open.
    pub(crate) fn close_window(&mut self) -> bool {
        self.0.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        self.0.step();
        let commands = &self.0.output().viewport_output[&ViewportId::ROOT].commands;
        let stays_open = commands.contains(&ViewportCommand::CancelClose);
        self.settle();
        stays_open
    }

    /// Presses keys one after another, with no modifier.
    pub(crate) fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.press(Modifiers::NONE, key));
    }

    /// Runs a command by typing its name into the command palette.
    pub(crate) fn command(&mut self, words: &str) {
        self.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
        self.0.event(Event::Text(words.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// The board's rows, with a token or a character for each cell.
    pub(crate) fn rows(&self) -> Vec<String> {
        match self.document().puzzle() {
            Puzzle::Match3(level) => level
                .tiles
                .rows()
                .map(|row| row.iter().map(|tile| tile.thing.to_string()).collect())
                .collect(),
            Puzzle::Nonogram(level) => {
                cluefall_files::nonogram::picture_rows(level.picture().unwrap(), &level.palette)
            }
        }
    }

    pub(crate) fn enter(&mut self, role: Role, label: &str, text: &str) {
        self.0.get_by_role_and_label(role, label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub(crate) fn give_path(&mut self, path: &Path) {
        self.enter(Role::TextInput, "Path", path.to_str().unwrap());
    }

    pub(crate) fn open(&mut self, path: &Path) {
        self.press(Modifiers::COMMAND, Key::O);
        self.give_path(path);
    }

    fn cell_node(&self, cell: &str) -> Node<'_> {
        let start = format!("{cell}: ");
        self.0.get(
            By::new()
                .role(Role::GridCell)
                .predicate(move |node| node.label().is_some_and(|l| l.starts_with(&start))),
        )
    }

    /// What a screen reader says that a cell holds.
    pub(crate) fn cell(&self, cell: &str) -> String {
        self.cell_node(cell).accesskit_node().label().unwrap()[cell.len() + 2..].into()
    }

    pub(crate) fn center(&self, cell: &str) -> Pos2 {
        self.cell_node(cell).rect().center()
    }

    pub(crate) fn stroke(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.0.event(Event::PointerMoved(pos));
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle();
    }

    pub(crate) fn drag(&mut self, from: &str, to: &str) {
        self.stroke(PointerButton::Primary, self.center(from), self.center(to));
    }

    pub(crate) fn paint(&mut self, brush: &str, from: &str, to: &str) {
        self.click(brush);
        self.drag(from, to);
    }
}
