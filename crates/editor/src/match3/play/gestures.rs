//! Turns the input on a board into moves.

use cluefall_core::Cell;
use cluefall_core::match3::{Game, Gesture, Input, Move, Name, Outcome};
use cluefall_session::playback::{Playback, TimelineFrame};
use egui::{Key, PointerButton, Ui};

use crate::canvas::{GridInput, GridView};

/// The gesture under way, and the last move that came to nothing.
#[derive(Default)]
pub(super) struct MoveInput {
    pub gesture: Gesture,
    pub refusal: Option<Refusal>,
    /// The board that the gesture began on.
    board: Option<usize>,
    /// The cell that the pointer is down on, until it leaves it.
    pressed: Option<Cell>,
    last_click: Option<Cell>,
}

/// A move that was not played.
pub(super) struct Refusal {
    pub chosen: Move,
    /// When it was made, in the UI's seconds.
    pub time: f64,
}

/// Whether the player can make a move, though it may have to wait for a cascade.
pub(super) fn takes_moves(playback: &Playback<Game>) -> bool {
    let frame = playback.timeline().current();
    playback.accepts_moves() && (!frame.ends_turn() || frame.position.outcome == Outcome::Playing)
}

impl MoveInput {
    /// Uses a booster that needs no cell. Any other waits for its cells or, if it was waiting, is put away.
    pub(super) fn choose_booster(&mut self, playback: &mut Playback<Game>, name: Name) {
        if self.gesture.booster() == Some(name) {
            self.gesture.cancel();
        } else if playback.can_use_booster(name) {
            playback.stop_watching();
            if let Some(chosen) = self.gesture.choose_booster(playback.current_turn().game_after, name) {
                playback.submit(chosen);
            }
        }
    }

    /// Plays the moves that this frame's input makes. Where `clicks_ask_why`, only a double click can make a tap.
    pub(super) fn read(
        &mut self,
        ui: &Ui,
        view: &GridView,
        playback: &mut Playback<Game>,
        clicks_ask_why: bool,
    ) {
        let board = playback.current_turn().game_after.board_index();
        let is_new_board = self.board.replace(board).is_some_and(|earlier| earlier != board);
        if is_new_board || !takes_moves(playback) || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.cancel();
        }
        if !takes_moves(playback) {
            return;
        }
        for &input in &view.inputs {
            let game = playback.current_turn().game_after;
            let chosen = match input {
                GridInput::Press { is_secondary: true, .. } => {
                    self.cancel();
                    None
                }
                GridInput::Press { at, .. } => {
                    self.refusal = None;
                    self.pressed = view.cell_at(at);
                    self.gesture.press(game, at.into());
                    None
                }
                GridInput::Drag(at) => {
                    self.pressed.take_if(|&mut cell| view.cell_at(at) != Some(cell));
                    self.gesture.drag(game, at.into())
                }
                GridInput::Release if clicks_ask_why && self.gesture.booster().is_none() => {
                    let is_double = |input: &egui::InputState| {
                        view.is_keyboard || input.pointer.button_double_clicked(PointerButton::Primary)
                    };
                    self.release_in_debugger(game, ui.input(is_double))
                }
                GridInput::Release => self.gesture.release(game),
            };
            // A bot would change the board under a path.
            if chosen.is_some() || self.gesture.cells().len() > 1 {
                playback.stop_watching();
            }
            if let Some(chosen) = chosen {
                self.submit(playback, chosen, ui.input(|input| input.time));
            }
            ui.ctx().request_repaint();
        }
    }

    fn cancel(&mut self) {
        self.gesture.cancel();
        self.pressed = None;
    }

    /// Lifts the pointer, where a single click neither taps a cell nor chooses it.
    fn release_in_debugger(&mut self, game: &Game, is_double: bool) -> Option<Move> {
        let path = self.gesture.release(game).filter(|chosen| !matches!(chosen, Move::Tap(_)));
        self.gesture.cancel();
        let clicked = self.pressed.take();
        let is_same = std::mem::replace(&mut self.last_click, clicked) == clicked;
        path.or(clicked.filter(|_| is_double && is_same).map(Move::Tap).filter(|tap| game.is_legal(tap)))
    }

    fn submit(&mut self, playback: &mut Playback<Game>, chosen: Move, time: f64) {
        self.pressed = None;
        self.last_click = None;
        let game = playback.current_turn().game_after;
        // An illegal swap has frames of its own, which show it going back.
        let is_swap = matches!(chosen, Move::Swap(..)) && game.level().rules.input == Input::Swap;
        let is_as_shown = playback.is_as_shown(&chosen);
        if is_as_shown && (is_swap || game.is_legal(&chosen)) {
            return playback.submit(chosen);
        }
        if let Move::Booster(name, _) = chosen {
            self.gesture.choose_booster(game, name);
        }
        self.refusal = is_as_shown.then_some(Refusal { chosen, time });
    }
}
