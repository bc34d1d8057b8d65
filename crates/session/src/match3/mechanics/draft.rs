//! Changes to a level's rules, which reach its document only while they have no flaw.

use std::sync::Arc;

use cluefall_core::match3::{Combination, Level, RuleFlaw, Rules};

use crate::document::{Document, UndoHistory};

/// Passes changes on to a document. One that would leave a flaw waits here, with any that follow it, until the flaw
/// is mended. So the document is always playable, and can always be saved.
#[derive(Default)]
pub struct RulesDraft {
    waiting: Option<Waiting>,
}

struct Waiting {
    /// The document's level, when the first of the changes was made.
    base: Level,
    history: UndoHistory<Level>,
}

impl RulesDraft {
    /// The changes that wait, unless the document has changed since.
    fn waiting(&self, document: &Document) -> Option<&UndoHistory<Level>> {
        let waiting = self.waiting.as_ref()?;
        let mut level = document.puzzle().match3()?.clone();
        // Saving may give the rules a new name, and must not drop what waits.
        level.rules_name.clone_from(&waiting.base.rules_name);
        (level == waiting.base).then_some(&waiting.history)
    }

    /// The document's level, with any changes that wait.
    pub fn level<'a>(&'a self, document: &'a Document) -> Option<&'a Level> {
        self.waiting(document).map(UndoHistory::present).or(document.puzzle().match3())
    }

    /// Whether any change waits.
    pub fn is_waiting(&self, document: &Document) -> bool {
        self.waiting(document).is_some()
    }

    /// The flaws of the rules that wait.
    pub fn rule_flaws(&self, document: &Document) -> Vec<RuleFlaw> {
        self.waiting(document).map(|history| history.present().rules.flaws()).unwrap_or_default()
    }

    /// Why the level cannot have the rules that wait, if they have no flaw of their own.
    pub fn level_flaw(&self, document: &Document) -> Option<String> {
        let level = self.waiting(document)?.present();
        level.flaws().into_iter().find(|flaw| flaw.field != "rules").map(|flaw| flaw.message)
    }

    /// Makes a change, as part of the undo step named `step`.
    pub fn edit(&mut self, document: &mut Document, step: &str, change: impl FnOnce(&mut Level)) {
        let Some(before) = self.level(document).cloned() else { return };
        let mut level = before.clone();
        change(&mut level);
        keep_built_in_pairs(&mut level.rules);
        if level.flaws().is_empty() {
            self.waiting = None;
            document.edit(step, |puzzle| {
                if let Some(own) = puzzle.match3_mut() {
                    level.rules_name.clone_from(&own.rules_name);
                    *own = level;
                }
            });
        } else {
            if !self.is_waiting(document) {
                self.waiting = None;
            }
            let waiting = self
                .waiting
                .get_or_insert_with(|| Waiting { base: before.clone(), history: UndoHistory::new(before) });
            waiting.history.record(step, level);
        }
    }

    /// Ends the drag or the typing: the next change starts a new undo step.
    pub fn finish_step(&mut self, document: &mut Document) {
        self.waiting.iter_mut().for_each(|it| it.history.finish_step());
        document.finish_step();
    }

    /// The name of the last change that waits.
    pub fn undo_name(&self, document: &Document) -> Option<&str> {
        self.waiting(document)?.undo_name()
    }

    /// Takes back the last change that waits.
    pub fn undo(&mut self) {
        self.waiting.take_if(|it| !it.history.undo() || it.history.undo_name().is_none());
    }

    /// Drops every change that waits.
    pub fn discard(&mut self) {
        self.waiting = None;
    }
}

/// A Rules file cannot take a built-in combination away, but only turn it off, so these rules must do the same.
fn keep_built_in_pairs(rules: &mut Rules) {
    for built_in in Rules::default().combinations {
        if !rules.combinations.iter().any(|it| it.is_for_same_pair(&built_in)) {
            rules
                .combinations
                .push(Arc::new(Combination { effects: Vec::new(), ..Combination::clone(&built_in) }));
        }
    }
}
