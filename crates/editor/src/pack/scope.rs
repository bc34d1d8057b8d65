//! The choice of the levels that a dialog acts on: the selection, an episode, or the whole pack.

use std::ops::Range;

use cluefall_session::open_pack::OpenPack;
use egui::Ui;

use super::labels::levels;
use crate::widgets::choice_ui;
use crate::widgets::form::row_ui;

/// The width of the titles in the dialogs that have a scope.
pub(super) const TITLE_WIDTH: f32 = 120.0;

pub(super) struct Scope {
    /// Each choice's indices in the pack, and its name.
    choices: Vec<(Range<usize>, String)>,
    chosen: usize,
}

impl Scope {
    /// It starts with the selection, or else with the episode of the level at `current`.
    pub(super) fn new(pack: &OpenPack, selected: Option<Range<usize>>, current: Option<usize>) -> Self {
        let entries = &pack.pack().entries;
        let name_of = |range: &Range<usize>| match &entries[range.start].episode {
            _ if range.len() == entries.len() => "The whole pack".into(),
            name if !name.is_empty() && pack.pack().episode_at(range.start) == *range => name.clone(),
            _ => format!("Levels {} to {}", range.start + 1, range.end),
        };
        let episode = current.map(|index| pack.pack().episode_at(index));
        let mut ranges = Vec::from_iter(selected.into_iter().chain(episode).chain(Some(0..entries.len())));
        ranges.dedup();
        let choice =
            |range: Range<usize>| (range.clone(), format!("{} ({})", name_of(&range), levels(range.len())));
        Self { choices: ranges.into_iter().filter(|it| !it.is_empty()).map(choice).collect(), chosen: 0 }
    }

    pub(super) fn levels(&self) -> Range<usize> {
        self.choices.get(self.chosen).map(|it| it.0.clone()).unwrap_or_default()
    }

    /// Draws the choice if there is one, and returns whether it was changed.
    pub(super) fn ui(&mut self, ui: &mut Ui) -> bool {
        let before = self.chosen;
        if self.choices.len() > 1 {
            row_ui(ui, "For", TITLE_WIDTH, |ui| {
                let names = self.choices.iter().map(|it| it.1.clone()).enumerate();
                choice_ui(ui, "Which levels", 240.0, &mut self.chosen, names);
            });
        }
        self.chosen != before
    }
}
