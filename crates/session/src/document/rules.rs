//! A document and its Rules file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cluefall_core::match3::{Level, Name, Rules};
use cluefall_core::{Cell, Problem};
use cluefall_project::level::Puzzle;
use cluefall_project::paths::canonical;
use cluefall_project::storage::{self, RulesError, TrackedFile};

use super::Document;

impl Document {
    /// The Rules file that the level names, unless its rules are built in.
    pub fn rules_file(&self) -> Option<PathBuf> {
        storage::rules_file_of(self.puzzle().match3()?, self.path())
    }

    /// The Rules file that edited rules can be saved in. A sample or a replay may name one that was never here.
    pub fn own_rules_file(&self) -> Option<PathBuf> {
        self.rules_file().filter(|file| self.path().is_some() || file.exists())
    }

    /// Whether the level's Rules file extends `base`, directly or through other files.
    pub(super) fn extends_rules_file(&self, base: &Path) -> bool {
        self.rules_file().is_some_and(|file| storage::rules_chain(&file)[1..].contains(&canonical(base)))
    }

    /// Whether the level's rules differ from the rule set that it names.
    pub fn has_edited_rules(&self) -> bool {
        let Some(level) = self.puzzle().match3() else { return false };
        self.rules_on_disk.named_by(level, self.path()).as_ref() != Some(&level.rules)
    }

    /// Whether the rules must be saved before the level can be, because they are edited or their file no
    /// longer loads.
    pub fn must_save_rules(&self) -> bool {
        self.has_edited_rules() || self.rules_file().is_some_and(|file| storage::load_rules(&file).is_err())
    }

    /// Loads a Rules file and makes the level use it, as one undo step.
    pub fn use_rules_file(&mut self, file: &Path) -> Result<(), RulesError> {
        self.switch_to_rules(file, &storage::load_rules(file)?);
        Ok(())
    }

    /// Makes the level use a built-in rule set, if there is one of this name, as one undo step.
    pub fn use_built_in_rules(&mut self, name: &str) {
        if let Some(rules) = Rules::built_in(name) {
            self.replace_rules("choose rules", name, &rules);
        }
    }

    /// Replaces the rules as one undo step. Things that they lack stay on the board, as flaws.
    fn replace_rules(&mut self, step: &str, name: &str, rules: &Rules) {
        let Some(mut level) = self.puzzle().match3().cloned() else { return };
        self.remember_fitting_rules();
        level.rules_name = name.into();
        level.rules = rules.clone();
        self.finish_step();
        let changed = self.history.record(step, Puzzle::Match3(level));
        self.finish_step();
        self.mark_changed(changed);
    }

    fn remember_fitting_rules(&mut self) {
        if let Some(level) = self.puzzle().match3().filter(|level| level.flaws().is_empty()) {
            self.fitting_rules = Some(level.rules.clone());
        }
    }

    /// Returns the level in a form that loads again. If its rules have given it flaws, that has the elements of the
    /// last rules that fitted.
    pub(super) fn loadable_puzzle(&self) -> Puzzle {
        let mut puzzle = self.puzzle().clone();
        if let Some((level, fitting)) = puzzle.match3_mut().zip(self.fitting_rules.as_ref())
            && !level.flaws().is_empty()
        {
            let newer = std::mem::replace(&mut level.rules, fitting.clone()).elements;
            level.rules.elements.extend(newer.into_iter().filter(|it| fitting.element(it.name).is_none()));
        }
        puzzle
    }

    /// Points the level at `file`, which holds `rules`, as one undo step.
    pub(crate) fn switch_to_rules(&mut self, file: &Path, rules: &Rules) {
        let Some(mut level) = self.puzzle().match3().cloned() else { return };
        if self.rules_file() != Some(canonical(file)) {
            storage::point_at_rules(&mut level, file, self.path());
        }
        self.replace_rules("use Rules file", &level.rules_name, rules);
        self.record_rules_file(file, rules);
        self.mark_changed(true);
    }

    /// Applies a Rules file's new contents to every undo snapshot that uses the file's rules unedited.
    pub(crate) fn apply_rules_change(&mut self, file: &Path, rules: &Rules) {
        let Some(old) = self.record_rules_file(file, rules) else { return };
        self.remember_fitting_rules();
        let file = Some(canonical(file));
        let level_path = self.file.as_ref().map(TrackedFile::path);
        let before = self.puzzle().clone();
        self.history.rewrite(|puzzle| {
            if let Some(level) = puzzle.match3_mut()
                && level.rules == old
                && storage::rules_file_of(level, level_path) == file
            {
                level.rules = rules.clone();
            }
        });
        self.mark_changed(*self.puzzle() != before);
        self.is_dirty = Some(self.puzzle()) != self.saved_puzzle.as_ref();
    }

    /// Records a Rules file's new contents, and returns its previous contents.
    pub(super) fn record_rules_file(&mut self, file: &Path, rules: &Rules) -> Option<Rules> {
        let real_path = canonical(file);
        let level_path = self.file.as_ref().map(TrackedFile::path);
        if let Some(saved_puzzle) = self.saved_puzzle.as_mut().and_then(Puzzle::match3_mut)
            && storage::rules_file_of(saved_puzzle, level_path).as_ref() == Some(&real_path)
        {
            saved_puzzle.rules = rules.clone();
        }
        self.external_change.take_if(|change| change.file() == real_path);
        self.rules_on_disk.record(file, rules)
    }
}

/// Returns an error for each element that a board of a level uses and its rules lack.
pub(crate) fn missing_elements(level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, board) in level.boards().enumerate() {
        for mut problem in missing_on_board(&board) {
            problem.board = index;
            problem.message = level.about_board(index, &problem.message);
            problems.push(problem);
        }
    }
    problems
}

fn missing_on_board(level: &Level) -> Vec<Problem> {
    let elements = level.elements();
    let is_unknown = |name: &Name| elements.iter().all(|element| !element.is_called(*name));
    let given = level.given_items().map(|item| item.element).filter(|&name| level.element(name).is_none());
    let targets = level.goals.iter().filter_map(|goal| goal.target()).filter(is_unknown);
    let problem = |name: Name| {
        let has_it = |&cell: &Cell| level.tiles[cell].items().any(|(_, item)| item.element == name);
        let message = format!("the level uses `{name}`, and its rules have no such element");
        let help =
            "choose rules that have it, or take it out of the board, the spawners, the hazard and the goals";
        Problem::error("flaw", message, help).at(level.cells().filter(has_it))
    };
    given.chain(targets).collect::<BTreeSet<_>>().into_iter().map(problem).collect()
}
