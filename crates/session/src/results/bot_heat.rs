//! Where the bot plays on a level, to set beside where people do.

use cluefall_project::results::MoveHeat;
use cluefall_sim::Batch;

use crate::document::Document;
use crate::jobs::{Job, Wake};

/// The bot's heat map, which is made in the background when it is first asked for.
#[derive(Default)]
pub struct BotHeat(Option<(Batch, Job<MoveHeat>)>);

impl BotHeat {
    /// The map of this batch on the document's level, once it is ready. Never blocks.
    pub fn get(&mut self, document: &Document, batch: &Batch, wake: &Wake) -> Option<&MoveHeat> {
        let level = document.puzzle().match3()?;
        let revision = document.revision();
        self.0.take_if(|(played, job)| played != batch || job.revision() != revision);
        let (_, job) = self.0.get_or_insert_with(|| {
            let level = level.clone();
            let played = batch.clone();
            let job = Job::spawn(revision, wake.clone(), move |progress| {
                Ok(MoveHeat::of_bot(&played, &level, progress.cancel_flag())?)
            });
            (batch.clone(), job)
        });
        job.poll();
        job.value()
    }
}
