//! Undo and redo, as named snapshots.

use std::collections::VecDeque;

const MOST_STEPS: usize = 1000;

/// A value with its past. Changes of one name join in one step until [`History::finish_step`].
#[derive(Clone, Debug)]
pub(crate) struct History<T> {
    present: T,
    past: VecDeque<(String, T)>,
    future: Vec<(String, T)>,
    step_is_open: bool,
}

impl<T: PartialEq> History<T> {
    pub(crate) fn new(present: T) -> Self {
        Self { present, past: VecDeque::new(), future: Vec::new(), step_is_open: false }
    }

    pub(crate) fn present(&self) -> &T {
        &self.present
    }

    /// The value from before the open step, if that has this name.
    pub(crate) fn start_of(&self, name: &str) -> Option<&T> {
        self.past.back().filter(|(last, _)| self.step_is_open && last == name).map(|(_, value)| value)
    }

    /// Makes `value` the present, and says whether that changed anything.
    pub(crate) fn record(&mut self, name: &str, value: T) -> bool {
        if value == self.present {
            return false;
        }
        let before = std::mem::replace(&mut self.present, value);
        self.future.clear();
        match self.start_of(name) {
            Some(start) if *start == self.present => {
                self.past.pop_back();
                self.step_is_open = false;
            }
            Some(_) => {}
            None => {
                if self.past.len() == MOST_STEPS {
                    self.past.pop_front();
                }
                self.past.push_back((name.into(), before));
                self.step_is_open = true;
            }
        }
        true
    }

    pub(crate) fn step_is_open(&self) -> bool {
        self.step_is_open
    }

    pub(crate) fn finish_step(&mut self) {
        self.step_is_open = false;
    }

    pub(crate) fn undo(&mut self) -> bool {
        let Some((name, value)) = self.past.pop_back() else { return false };
        self.future.push((name, std::mem::replace(&mut self.present, value)));
        self.finish_step();
        true
    }

    pub(crate) fn redo(&mut self) -> bool {
        let Some((name, value)) = self.future.pop() else { return false };
        self.past.push_back((name, std::mem::replace(&mut self.present, value)));
        self.finish_step();
        true
    }

    pub(crate) fn undo_name(&self) -> Option<&str> {
        self.past.back().map(|(name, _)| name.as_str())
    }

    pub(crate) fn redo_name(&self) -> Option<&str> {
        self.future.last().map(|(name, _)| name.as_str())
    }

    /// Changes every snapshot alike, with no step.
    pub(crate) fn rewrite(&mut self, change: impl FnMut(&mut T)) {
        let others = self.past.iter_mut().chain(&mut self.future).map(|(_, value)| value);
        others.chain([&mut self.present]).for_each(change);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gesture_is_one_step_and_a_new_edit_ends_redo() {
        let mut history = History::new(0);
        history.record("Drag", 1);
        history.record("Drag", 2);
        history.finish_step();
        history.record("Drag", 3);
        assert!(history.undo());
        assert_eq!(*history.present(), 2);
        assert!(history.undo() && !history.undo() && history.redo());
        assert_eq!((*history.present(), history.redo_name()), (2, Some("Drag")));
        history.record("Type", 9);
        assert_eq!((history.undo_name(), history.redo_name()), (Some("Type"), None));
    }

    #[test]
    fn a_gesture_that_ends_where_it_began_is_no_step() {
        let mut history = History::new(0);
        history.record("Drag", 1);
        history.record("Drag", 0);
        assert_eq!(history.undo_name(), None);
    }
}
