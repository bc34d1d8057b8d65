//! The trait that each kind of puzzle implements for the window.

use std::any::Any;

use cluefall_core::Cell;
use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use cluefall_session::jobs::Wake;
use cluefall_session::open_pack::LevelSummary;
use cluefall_sim::{Batch, BatchReport};
use egui::{Context, Ui};

use super::problems::ProblemsPanel;
use super::timeline::PlaybackCommand;
use crate::canvas::{Canvas, GridView};
use crate::commands::{Command, DockTab, Mode, UndoDirection};
use crate::context::UiContext;

/// The panels and the state of one open level. A new kind of puzzle implements this, and `new_view` in
/// `app/status.rs` makes it.
pub(crate) trait PuzzleView: Any {
    /// Returns the dock tabs that only this kind has.
    fn tabs(&self, _mode: Mode) -> &'static [DockTab] {
        &[]
    }

    /// Returns the kind-specific commands that are enabled in `mode`.
    fn commands(&self, mode: Mode) -> Vec<Command>;

    /// Returns this kind's names for shared commands.
    fn command_names(&self, _mode: Mode) -> &'static [(Command, &'static str)] {
        &[]
    }

    /// Returns commands that no menu lists, with their titles for the command palette.
    fn named_commands(&self, _mode: Mode) -> Vec<(String, Command)> {
        Vec::new()
    }

    /// Returns whether an editor of the level's rules has taken the place of the board and its panels.
    fn edits_rules(&self) -> bool {
        false
    }

    /// Returns the name of the last change that has not reached the document, which Undo takes back first.
    fn unapplied_step(&self, _document: &Document) -> Option<String> {
        None
    }

    /// Receives the level's row in the open pack, if it has one. It is called before each `poll`.
    fn follow_pack(&mut self, _row: Option<&LevelSummary<'_>>) {}

    /// Collects the results of background jobs, and updates `problems`. It is called in every frame.
    fn poll(&mut self, document: &Document, is_current: bool, problems: &mut ProblemsPanel, wake: &Wake);

    /// Advances playback by one UI frame. It is called only for the current level.
    fn advance(&mut self, ctx: &Context, document: &Document, cx: &UiContext);

    /// Returns a short description of the level's difficulty, if that is known.
    fn verdict(&self) -> Option<String>;

    fn is_measuring(&self) -> bool;

    fn measure_again(&mut self, mode: Mode);

    fn stop_measuring(&mut self);

    /// Returns the batch settings that measure the level's win rate, if it has one.
    fn batch(&self) -> Option<Batch> {
        None
    }

    /// Returns the results of that batch so far, unless they are out of date.
    fn bot_report(&self) -> Option<&BatchReport> {
        None
    }

    /// Returns whether a drag on the board picks cells instead of painting.
    fn is_picking(&self) -> bool {
        false
    }

    /// Adds to `puzzle` the cells that are displayed but not stored, so that a tool can edit them.
    fn add_shown_cells(&self, _puzzle: &mut Puzzle) {}

    /// Returns which of the level's boards the game in Play and Debug is on.
    fn played_board(&self) -> usize {
        0
    }

    /// Drops what belongs to the cells of one board, because another is now shown.
    fn leave_board(&mut self) {}

    fn choose_swatch(&mut self, index: usize, mode: Mode);

    fn step_swatch(&mut self, by: isize);

    fn control_playback(&mut self, command: PlaybackCommand, mode: Mode);

    fn show_hint(&mut self, wake: &Wake);

    /// Returns the name of the move that Undo or Redo would act on, in the game that `mode` shows.
    fn move_name(&self, direction: UndoDirection, mode: Mode) -> Option<String>;

    fn undo_or_redo_move(&mut self, direction: UndoDirection);

    /// Draws the side panel: the palette when painting, and the game's state when playing.
    fn side_ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext);

    fn board_ui(&mut self, ui: &mut Ui, canvas: &mut Canvas, document: &mut Document, cx: &mut UiContext);

    fn inspector_ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext);

    /// Draws the playback controls, or Paint's hint, in the dock's bar.
    fn transport_ui(&mut self, ui: &mut Ui, cx: &mut UiContext);

    fn timeline_ui(&mut self, ui: &mut Ui, cx: &mut UiContext);

    /// Draws one of the tabs that [`PuzzleView::tabs`] lists.
    fn tab_ui(&mut self, _ui: &mut Ui, _tab: DockTab, _document: &mut Document, _cx: &mut UiContext) {}

    /// Shows on the board what these cells held in an earlier version of the level.
    fn earlier_cells_ui(
        &self,
        _ui: &Ui,
        _grid: &GridView,
        _earlier: &Puzzle,
        _cells: &[Cell],
        _cx: &mut UiContext,
    ) {
    }
}
