//! Applies a saved Game file to an open pack. The file is saved separately, so its contents are not undoable.

use std::path::Path;
use std::sync::Arc;

use cluefall_files::game::GameConfig;
use cluefall_project::game_config::LoadedGameConfig;
use cluefall_project::storage::{SaveError, TrackedFile, refused};

use super::state::OpenPack;
use crate::document::Documents;
use crate::tools::board_mut;

impl OpenPack {
    /// Applies a Game file that has just been saved to the pack and its open levels. If the pack did not name
    /// that file, it now does, as one undo step.
    pub fn set_game_config(&mut self, documents: &mut Documents, config: LoadedGameConfig) {
        let config = Arc::new(config);
        self.refresh_game_config(&config);
        self.finish_step();
        self.edit("add Game file", |state| state.header.game_config = Some(config.clone()));
        self.finish_step();
        for id in self.rows().filter_map(|row| row.document).collect::<Vec<_>>() {
            if let Some(document) = documents.get_mut(id) {
                document
                    .edit("follow Game file", |puzzle| board_mut(puzzle).apply_game_config(config.game()));
                document.finish_step();
            }
        }
        self.rebuild();
        self.request_reload();
    }

    /// Makes one change to the pack's Game file as that is on disk now, saves it, and applies it.
    pub fn edit_game_file(
        &mut self,
        documents: &mut Documents,
        change: impl FnOnce(&mut GameConfig),
    ) -> Result<(), SaveError> {
        let Some(path) = self.pack().game_config.as_ref().map(|config| config.path().to_owned()) else {
            return Ok(());
        };
        self.edit_or_add_game_file(&path, documents, change)
    }

    /// As [`OpenPack::edit_game_file`], for the Game file at `path`, which the pack need not name and which need not exist.
    pub fn edit_or_add_game_file(
        &mut self,
        path: &Path,
        documents: &mut Documents,
        change: impl FnOnce(&mut GameConfig),
    ) -> Result<(), SaveError> {
        let mut file = TrackedFile::read(path);
        let loaded = match self.pack().game_config {
            None if !path.exists() => LoadedGameConfig::new(path, GameConfig::default()),
            _ => LoadedGameConfig::open(path).map_err(|error| refused(path, &error.to_string()))?,
        };
        let mut game = loaded.game().clone();
        change(&mut game);
        let changed = loaded.with(game);
        file.save(&changed.to_text().map_err(|mistake| refused(path, &mistake.cause))?)?;
        self.set_game_config(documents, changed);
        Ok(())
    }

    /// Updates a Game file's contents in every undo snapshot that names it.
    pub(super) fn refresh_game_config(&mut self, latest: &Arc<LoadedGameConfig>) {
        self.history.rewrite(|state| {
            if let Some(known) =
                state.header.game_config.as_mut().filter(|it| it.path() == latest.path() && *it != latest)
            {
                *known = latest.clone();
            }
        });
    }
}
