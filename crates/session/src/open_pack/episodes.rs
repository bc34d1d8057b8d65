//! Grouping a pack's levels into episodes.

use std::ops::Range;

use super::state::{OpenPack, Row};

impl OpenPack {
    /// Makes the levels at these indices a new episode. If that cuts one in two, its second part is a new one too.
    pub fn make_episode(&mut self, levels: Range<usize>) {
        let rest = levels.end..self.pack().episode_at(levels.end).end;
        let is_cut = self.pack().episode_at(levels.end).start < levels.start;
        self.edit_rows("make episode", |rows| {
            name_anew(rows, levels);
            if is_cut && !rows[rest.start].episode.is_empty() {
                name_anew(rows, rest);
            }
        });
    }

    /// Renames the episode of the level at an index. A name that another has gets a number.
    pub fn rename_episode(&mut self, index: usize, name: &str) {
        let levels = self.pack().episode_at(index);
        let name = name.trim();
        self.edit_rows("rename episode", |rows| {
            let names =
                (1..).map(|number| if number == 1 { name.into() } else { format!("{name} {number}") });
            if !name.is_empty() {
                set_free_name(rows, levels, names);
            }
        });
    }

    /// Ends the episode of the level at an index. Its levels join the one before it, or none.
    pub fn ungroup_episode(&mut self, index: usize) {
        let levels = self.pack().episode_at(index);
        self.edit_rows("ungroup episode", |rows| {
            let before = levels.start.checked_sub(1).map(|it| rows[it].episode.clone()).unwrap_or_default();
            rows[levels].iter_mut().for_each(|row| row.episode.clone_from(&before));
        });
    }
}

/// Names an episode by its number in the pack, or else by the next that is free.
fn name_anew(rows: &mut [Row], levels: Range<usize>) {
    let runs = rows[..levels.start].chunk_by(|a, b| a.episode == b.episode);
    let first = 1 + runs.count();
    set_free_name(rows, levels, (first..).map(|number| format!("Episode {number}")));
}

fn set_free_name(rows: &mut [Row], levels: Range<usize>, mut names: impl Iterator<Item = String>) {
    let others = || rows[..levels.start].iter().chain(&rows[levels.end..]);
    let name = names.find(|name| others().all(|row| row.episode != *name)).unwrap_or_default();
    rows[levels].iter_mut().for_each(|row| row.episode.clone_from(&name));
}
