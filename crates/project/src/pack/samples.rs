//! The packs among the samples. Each folder of them may have one.

use std::path::Path;

use cluefall_files::pack::read_pack;

use super::model::Pack;
use crate::ids::fresh_level_id;
use crate::level::Sample;
use crate::storage::unusable;

impl Pack {
    /// Returns a copy of the sample pack that lists the sample with this [file name](Sample::file_name), and that
    /// sample's place in it. Its levels get new ids.
    pub fn of_sample(samples: &[Sample], file_name: &str) -> Option<(Self, usize)> {
        let named = |path: &Path| samples.iter().find(|sample| Path::new(sample.file_name()) == path);
        let folder = named(file_name.as_ref())?.folder();
        let file = samples.iter().find(|sample| sample.folder() == folder && sample.is_pack())?;
        let contents = read_pack(file.text().as_bytes()).ok()?;
        let pack = Self::of_contents(file.file_name().into(), contents, |path, entry| {
            let file = path.with_file_name(&entry.file);
            let sample = named(&file).ok_or_else(|| unusable(&file, "there is no such sample"))?;
            let mut puzzle = sample.puzzle().map_err(|error| unusable(&file, error.to_string()))?;
            puzzle.meta_mut().id = Some(fresh_level_id());
            Ok(puzzle)
        })
        .ok()?;
        let place = pack.place_of_sample(file_name)?;
        Some((pack, place))
    }

    /// Returns the place of a sample, if this is the copy of its pack that [`Pack::of_sample`] made.
    pub fn place_of_sample(&self, file_name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| self.path().with_file_name(&entry.file) == Path::new(file_name))
    }
}
