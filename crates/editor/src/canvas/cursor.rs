//! The cell cursor, which does from the keyboard all that the pointer does on a grid.

use cluefall_core::{Cell, Direction};
use egui::{Event, FocusDirection, Key, Pos2, Response, Ui, pos2};

use super::touch::Touch;

/// In the order of [`Direction::ALL`].
pub(super) const ARROWS: [Key; 4] = [Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft, Key::ArrowUp];

#[derive(Default)]
pub(super) struct Cursor {
    /// Whether it is to take the keyboard.
    pub is_wanted: bool,
    cell: Option<Cell>,
    /// It gives way when the pointer moves.
    is_shown: bool,
    grip: Option<Grip>,
}

/// What holds a drag.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Key(Key),
    Shift,
}

pub(super) fn middle(cell: Cell) -> Pos2 {
    pos2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5)
}

impl Cursor {
    pub(super) fn shown(&self) -> Option<Cell> {
        self.cell.filter(|_| self.is_shown)
    }

    pub(super) fn is_held(&self) -> bool {
        self.grip.is_some()
    }

    /// Reads the keys while the board has the keyboard. The cursor first shows at `pointed`.
    pub(super) fn follow(
        &mut self,
        ui: &Ui,
        board: &Response,
        size: (u8, u8),
        pointed: Option<Cell>,
    ) -> Vec<Touch> {
        let is_new = std::mem::take(&mut self.is_wanted);
        if is_new {
            board.request_focus();
        }
        if !board.has_focus() {
            self.is_shown = false;
            return Vec::from_iter(self.grip.take().map(|_| Touch::Release));
        }
        let on_board = |cell: Cell| Cell::new(cell.x.min(size.0 - 1), cell.y.min(size.1 - 1));
        let mut cell = on_board(self.cell.or(pointed).unwrap_or(Cell::new(0, 0)));
        self.is_shown |= is_new || board.gained_focus();
        let (events, is_shifted) = ui.input(|input| (input.events.clone(), input.modifiers.shift));
        let mut touches = Vec::new();
        for event in events {
            let Event::Key { key, pressed, repeat, modifiers, .. } = event else {
                self.is_shown &= self.is_held() || !matches!(event, Event::PointerMoved(_));
                continue;
            };
            let way = ARROWS.iter().position(|&arrow| arrow == key).map(|index| Direction::ALL[index]);
            let is_button = matches!(key, Key::Space | Key::Enter | Key::Backspace);
            let lets_go = |grip: &mut Grip| match *grip {
                Grip::Key(held) => held == key && !pressed,
                Grip::Shift => !modifiers.shift,
            };
            touches.extend(self.grip.take_if(lets_go).map(|_| Touch::Release));
            if !pressed || !(is_button || way.is_some()) {
                continue;
            }
            self.is_shown = true;
            // An arrow would otherwise take the keyboard to the next control.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            let grip = if is_button {
                (!repeat).then_some(Grip::Key(key))
            } else {
                modifiers.shift.then_some(Grip::Shift)
            };
            if self.grip.is_none() && grip.is_some() && !is_new {
                self.grip = grip;
                touches.push(Touch::Press {
                    at: middle(cell),
                    is_secondary: key == Key::Backspace,
                    is_alt: modifiers.alt,
                });
            }
            if let Some(next) = way.and_then(|way| cell.step(way)).filter(|_| !is_new) {
                cell = on_board(next);
                touches.extend(self.grip.map(|_| Touch::Drag(middle(cell))));
            }
        }
        touches.extend(self.grip.take_if(|grip| *grip == Grip::Shift && !is_shifted).map(|_| Touch::Release));
        self.cell = Some(cell);
        touches
    }
}
