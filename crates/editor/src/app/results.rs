//! Takes in a playtest's results, and opens their attempts.

use std::path::PathBuf;

use cluefall_files::results::ReportedProblem;
use cluefall_project::format::printable;
use cluefall_project::level::Puzzle;
use cluefall_project::results::{Attempt, PlayedMoves, version_of};
use cluefall_session::document::Document;
use cluefall_session::match3::Bookmark;

use super::Editor;
use crate::commands::{DockTab, Mode};
use crate::match3::Match3View;
use crate::nonogram::NonogramView;
use crate::players::labels;

/// The most characters of a reported problem that the notice quotes.
const LONGEST_QUOTE: usize = 200;

impl Editor {
    /// Brings the results up to date with what is open, and says what came of files that were added.
    pub(super) fn update_results(&mut self) {
        let Self { workspace, cx, dock, .. } = self;
        let pack = workspace.pack.as_ref();
        let current = workspace.documents.current();
        let added = cx.results.update(pack, current, &cx.wake);
        cx.level_results = current.map(|document| cx.results.of_document(document, pack)).unwrap_or_default();
        let Some(added) = added else { return };
        if added.files > 0 {
            let outside = pack.map(|open| cx.results.playtest().outside(open.pack())).unwrap_or_default();
            let outside = outside.iter().map(|results| results.attempts.len()).sum();
            workspace.notice.show(labels::added(&added, outside, cx.results.folder().is_some()));
            dock.show(cx.mode, DockTab::Players);
        }
        if !added.errors.is_empty() {
            workspace.dialogs.show_error("Not all the results could be added", added.errors.join("\n\n"));
        }
    }

    pub(super) fn add_results(&mut self, path: PathBuf) {
        if self.workspace.pack.is_none() && self.workspace.current_id().is_none() {
            let text =
                format!("{} holds a playtest's results. Open their pack or level first.", path.display());
            return self.workspace.dialogs.show_error("There is nothing to add these results to", text);
        }
        self.cx.results.add(path);
    }

    /// Opens an attempt at a problem that was reported in it, or else at its start.
    pub(super) fn open_attempt(&mut self, attempt: &Attempt, problem: Option<&ReportedProblem>) {
        self.show_level_of(attempt);
        let record = &attempt.record;
        let after = problem.map_or(0, |problem| problem.after_moves);
        self.with_current(|view, document, cx| match (document.puzzle(), &attempt.moves) {
            (Puzzle::Match3(level), PlayedMoves::Match3(moves)) => {
                if let Some(view) = view.puzzle_as::<Match3View>() {
                    view.debug(&Bookmark::after_moves(level.clone(), record.seed, moves.clone(), after));
                    cx.mode = Mode::Debug;
                }
            }
            (Puzzle::Nonogram(level), PlayedMoves::Nonogram(strokes)) => {
                if let Some(view) = view.puzzle_as::<NonogramView>() {
                    view.open_game(level, record.feedback.unwrap_or_default(), strokes, after);
                    cx.mode = Mode::Play;
                }
            }
            _ => {}
        });
        self.dock.show(self.cx.mode, DockTab::Timeline);
        if let Some(problem) = problem.filter(|problem| !problem.comment.trim().is_empty()) {
            let comment: String = printable(&problem.comment).chars().take(LONGEST_QUOTE).collect();
            self.workspace.notice.show(format!("Reported here: {comment}"));
        }
    }

    /// Keeps the current level if it plays as the attempt's did, and otherwise shows a copy of that.
    fn show_level_of(&mut self, attempt: &Attempt) {
        let is_same = |document: &&Document| version_of(document.puzzle()) == attempt.version;
        let documents = &mut self.workspace.documents;
        let copies = documents.all().iter().filter(|document| document.path().is_none());
        match documents.current().into_iter().chain(copies).find(is_same).map(Document::id) {
            Some(id) => documents.select(Some(id)),
            None => {
                let mut puzzle = Puzzle::clone(&attempt.puzzle);
                let name = &mut puzzle.meta_mut().name;
                *name = format!(
                    "{} (as played)",
                    printable(if name.is_empty() { &attempt.record.level } else { name })
                );
                documents.add(Document::new(puzzle));
            }
        }
        self.refresh();
    }
}
