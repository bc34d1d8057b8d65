//! The UI state of one open document, of either kind of puzzle.

pub(crate) mod problems;
pub(crate) mod properties;
pub(crate) mod puzzle_view;
mod review;
mod select_tool;
pub(crate) mod timeline;

use std::any::Any;

use cluefall_core::{Cell, Problem};
use cluefall_session::document::Document;
use cluefall_session::jobs::Wake;
use egui::{Context, Ui};

use crate::canvas::{Canvas, axes_ui};
use crate::commands::boards::BoardCommand;
use crate::commands::tools::EditCommand;
use crate::commands::{Command, Mode};
use crate::context::UiContext;
use crate::style::game_config::{ActiveGameConfig, DocumentGameConfig};
use crate::style::theme::colors;
use problems::{ProblemCounts, ProblemsPanel};
use puzzle_view::PuzzleView;
use review::ReviewPanel;
use select_tool::SelectTool;

/// A document's `PuzzleView`, with the parts that all kinds share: canvas, selection, problems and review.
pub(crate) struct DocumentView {
    pub puzzle: Box<dyn PuzzleView>,
    pub canvas: Canvas,
    pub review: ReviewPanel,
    select_tool: SelectTool,
    problems: ProblemsPanel,
    game_config: DocumentGameConfig,
    /// The index of the shown board and the number of boards, as of the last poll.
    boards: (usize, usize),
}

impl DocumentView {
    pub(crate) fn new(puzzle: Box<dyn PuzzleView>) -> Self {
        Self {
            puzzle,
            canvas: Canvas::default(),
            review: ReviewPanel::default(),
            select_tool: SelectTool::default(),
            problems: ProblemsPanel::default(),
            game_config: DocumentGameConfig::default(),
            boards: (0, 1),
        }
    }

    /// Downcasts the puzzle view to a concrete type.
    pub(crate) fn puzzle_as<V: PuzzleView>(&mut self) -> Option<&mut V> {
        (self.puzzle.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// Collects the results of background jobs. It is called in every frame, for every view.
    pub(crate) fn poll(&mut self, document: &Document, is_current: bool, wake: &Wake) {
        let boards = (document.board_index(), document.board_count());
        if std::mem::replace(&mut self.boards, boards) != boards {
            self.select_tool = SelectTool::default();
            self.puzzle.leave_board();
            self.canvas.fit();
        }
        self.puzzle.poll(document, is_current, &mut self.problems, wake);
    }

    /// Updates the Game file in use, and the problems it finds. `of_pack` is the pack's, if the document is in
    /// the open pack.
    pub(crate) fn update_game_config(&mut self, document: &Document, of_pack: Option<ActiveGameConfig>) {
        self.game_config.update(document, of_pack);
        self.problems.update_game_config(document, &self.game_config);
    }

    pub(crate) fn invalidate_game_config(&mut self) {
        self.game_config.invalidate();
    }

    pub(crate) fn game_config(&self) -> ActiveGameConfig {
        self.game_config.config.clone()
    }

    pub(crate) fn set_pack_problems(&mut self, problems: Vec<Problem>) {
        self.problems.of_pack = problems;
    }

    pub(crate) fn problem_counts(&self) -> ProblemCounts {
        self.problems.counts()
    }

    pub(crate) fn selection(&self) -> Option<cluefall_core::Area> {
        self.select_tool.selection()
    }

    /// The selected cells, as the clipboard would hold them.
    pub(crate) fn copied_cells(&self, document: &Document) -> Option<String> {
        let mut shown = document.board().clone();
        self.puzzle.add_shown_cells(&mut shown);
        self.select_tool.selection.copy(&shown)
    }

    /// Carries out a command on the selection, or on the whole board.
    pub(crate) fn edit(
        &mut self,
        ctx: &Context,
        command: EditCommand,
        document: &mut Document,
        cx: &mut UiContext,
    ) {
        let hovered = self.canvas.shown().and_then(|grid| grid.hovered());
        self.select_tool.apply(
            ctx,
            command,
            document,
            &|puzzle| self.puzzle.add_shown_cells(puzzle),
            hovered,
            cx,
        );
    }

    /// Returns the index of the board that is on screen.
    pub(crate) fn board_on_screen(&self, document: &Document, mode: Mode) -> usize {
        if mode == Mode::Paint { document.board_index() } else { self.puzzle.played_board() }
    }

    /// Brings cells of a board into view. Only Paint can show any board.
    fn reveal(&mut self, board: usize, cells: &[Cell], document: &Document, cx: &mut UiContext) {
        if board == self.board_on_screen(document, cx.mode) {
            self.canvas.reveal(cells);
        } else {
            cx.commands.extend([Command::Mode(Mode::Paint), Command::Board(BoardCommand::Show(board))]);
        }
    }

    pub(crate) fn problems_ui(&mut self, ui: &mut Ui, document: &Document, cx: &mut UiContext) {
        if let Some(problem) = self.problems.list_ui(ui) {
            self.reveal(problem.board, &problem.cells, document, cx);
        }
    }

    pub(crate) fn review_ui(&mut self, ui: &mut Ui, document: &Document, cx: &mut UiContext) {
        if let Some((board, cell)) = self.review.ui(ui, document, self.puzzle.batch(), cx) {
            self.reveal(board, &[cell], document, cx);
        }
    }

    /// Draws the board, with the selection and the marks of the Problems and Review tabs over it.
    pub(crate) fn board_ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext) {
        let is_painting = cx.mode == Mode::Paint;
        if is_painting {
            self.canvas.focus_on_arrows(ui);
        }
        ui.push_id(document.id(), |ui| self.puzzle.board_ui(ui, &mut self.canvas, document, cx));
        if let Some(grid) = self.canvas.shown().filter(|_| is_painting) {
            axes_ui(ui, &grid.painter, grid.rect, cx.symmetry);
            self.select_tool.ui(ui, grid, document, &|puzzle| self.puzzle.add_shown_cells(puzzle), cx.tool);
        }
        let board = self.board_on_screen(document, cx.mode);
        self.problems.marks_ui(ui, &self.canvas, board);
        if let Some((grid, (earlier, cells))) = self.canvas.shown().zip(self.review.take_marks(board)) {
            grid.highlight(&cells, colors(ui).accent);
            self.puzzle.earlier_cells_ui(ui, grid, &earlier, &cells, cx);
        }
    }
}
