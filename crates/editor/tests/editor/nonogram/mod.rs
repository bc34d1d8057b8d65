//! Nonograms: painting, the verdict, play, the solve's steps, and other programs' files.

mod files;
mod painting;
mod playing;
mod stepping;

use cluefall_core::nonogram::Level;
use cluefall_files::nonogram::picture_rows;
use egui::{Event, Modifiers, PointerButton};

use crate::designer::Designer;

const HEART: &str = r######"Nonogram(format: 1, picture: [".#.#.", "#####", ".###.", "..#.."])"######;
const DIAGONAL: &str = r##"Nonogram(format: 1, picture: ["#.", ".#"])"##;

impl Designer {
    fn with_nonogram(text: &str) -> Self {
        let mut designer = Self::with_file("puzzle.ron", text);
        designer.wait_for("Verdict: ");
        designer
    }

    fn nonogram(&self) -> &Level {
        self.document().puzzle().nonogram().unwrap()
    }

    fn picture(&self) -> Vec<String> {
        picture_rows(self.nonogram().picture().unwrap(), &self.nonogram().palette)
    }

    /// What a screen reader says of these cells.
    fn cells(&self, names: &str) -> Vec<String> {
        names.split(' ').map(|name| self.cell(name)).collect()
    }

    fn right_drag(&mut self, from: &str, to: &str) {
        self.stroke(PointerButton::Secondary, self.center(from), self.center(to));
    }

    fn alt_click(&mut self, cell: &str) {
        let (pos, button, modifiers) = (self.center(cell), PointerButton::Primary, Modifiers::ALT);
        self.0.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }
}
