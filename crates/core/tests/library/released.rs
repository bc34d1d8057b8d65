//! Stored games of the library's mechanics, the inputs and the boosters, which every later version must play the same, move by move.
//!
//! When this fails, mend the engine or the library: the files in `tests/released` are never edited.

use std::fs;
use std::path::Path;

use cluefall_files::match3::read_replay;

#[test]
fn each_released_game_goes_as_it_was_recorded() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/format-2");
    let mut games = 0;
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.starts_with("replay-") {
            assert_eq!(read_replay(&fs::read(entry.path()).unwrap()).unwrap().mismatch(), None, "{name}");
            games += 1;
        }
    }
    assert_eq!(games, 27);
}
