//! What must hold for every format that is read, on one file of each.

mod limits;
mod mistakes;
mod mutation;
mod mutator;
mod nonogram_notes;
mod ordinary;
mod parsers;
mod released;
mod runtime;
mod samples;

use std::fs;
use std::path::{Path, PathBuf};

use crate::TestDir;

fn released() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format-1")
}

/// A test folder with a copy of the released files in `folder`, and the path of that.
fn copy_into(folder: &str) -> (TestDir, PathBuf) {
    let dir = TestDir::with(&[]);
    let folder = dir.0.path().join(folder);
    copy(&released(), &folder);
    (dir, folder)
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let from = entry.path();
        let to = to.join(entry.file_name());
        if from.is_dir() { copy(&from, &to) } else { fs::write(to, fs::read(from).unwrap()).unwrap() }
    }
}

fn text_of(file: &str) -> String {
    fs::read_to_string(released().join(file)).unwrap()
}

#[track_caller]
fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{} failures:\n\n{}", failures.len(), failures.join("\n\n"));
}

/// The checksum of a PNG's chunk.
fn crc(bytes: &[u8]) -> u32 {
    let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step))
}
