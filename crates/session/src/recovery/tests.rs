//! Tests of restoring unsaved work after a crash.

use std::fs;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::Duration;

use cluefall_project::level::Puzzle;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::document::ExternalChange;

const LEVEL: &str = r#"Match3(name: "Gate", // ours
    rules: "house.ron", colors: {Red: 1}, limit: Moves(1), board: ["."])"#;

/// A temporary folder with a level, its Rules file and the editor's state.
struct Fixture(TempDir);

impl Fixture {
    fn new() -> Self {
        let fixture = Self(tempdir().unwrap());
        fs::write(fixture.at("a.ron"), LEVEL).unwrap();
        fs::write(fixture.at("house.ron"), "Rules()").unwrap();
        fixture
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn editor(&self) -> Recovery {
        Recovery::open(&self.at("state"), Arc::new(|| {})).unwrap()
    }

    fn renamed(&self, name: &str) -> Document {
        let mut document = Document::open(&self.at("a.ron")).unwrap();
        document.edit("rename", |puzzle| puzzle.meta_mut().name = name.into());
        document
    }

    fn crash_with(&self, documents: &[Document]) {
        self.editor().update_documents(documents);
    }

    fn restored(&self) -> Documents {
        let mut documents = Documents::default();
        self.editor().restore(&mut documents);
        documents
    }
}

fn with_tap(mut document: Document) -> Document {
    document.edit("tap", |puzzle| puzzle.match3_mut().unwrap().rules.tap = true);
    document
}

#[test]
fn every_kind_of_unsaved_work_comes_back_and_no_real_file_is_touched() {
    let fixture = Fixture::new();
    let mut nonogram = Document::new(Puzzle::Nonogram(crate::nonogram::default_level()));
    nonogram.edit("rename", |puzzle| puzzle.meta_mut().name = "하트".into());
    let new_level = with_tap(Document::new(Puzzle::Match3(crate::match3::default_level(Default::default()))));
    let work = [with_tap(fixture.renamed("Mine")), new_level, nonogram];
    fixture.crash_with(&work);
    let documents = fixture.restored();
    assert_eq!(documents.all().len(), 3);
    for original in &work {
        let restored =
            documents.all().iter().find(|restored| restored.puzzle() == original.puzzle()).unwrap();
        assert!(
            restored.is_dirty()
                && restored.path() == original.path()
                && restored.has_edited_rules() == original.has_edited_rules()
        );
    }
    assert_eq!(fs::read_to_string(fixture.at("a.ron")).unwrap(), LEVEL);
    assert_eq!(fixture.editor().recovered_documents().len(), 3, "a second crash must not lose it");
    fixture.editor().discard();
    assert_eq!(fs::read_dir(fixture.at("state")).unwrap().count(), 0);
}

#[test]
fn restored_work_takes_the_place_of_its_open_file_and_saves_with_its_comments() {
    let fixture = Fixture::new();
    fixture.crash_with(&[fixture.renamed("One"), fixture.renamed("Two")]);
    let mut editor = fixture.editor();
    let mut documents = Documents::default();
    documents.open(&fixture.at("a.ron")).unwrap();
    let id = documents.current().unwrap().id();
    editor.restore(&mut documents);
    let [first, second] = documents.all() else { panic!("{documents:?}") };
    assert!(first.id() == id && first.is_dirty() && second.is_dirty() && second.path().is_none());
    documents.get_mut(id).unwrap().save_to(&fixture.at("a.ron")).unwrap();
    assert!(fs::read_to_string(fixture.at("a.ron")).unwrap().contains("// ours"));
    editor.update_documents(documents.all());
    drop(editor);
    assert_eq!(fixture.editor().recovered_documents().len(), 1);
}

#[test]
fn a_change_made_since_the_crash_is_not_overwritten() {
    for (name, theirs) in
        [("a.ron", LEVEL.replace("Gate", "Theirs")), ("house.ron", "Rules(slide: false)".into())]
    {
        let fixture = Fixture::new();
        fixture.crash_with(&[with_tap(fixture.renamed("Mine"))]);
        fs::write(fixture.at(name), theirs).unwrap();
        let documents = fixture.restored();
        let change = documents.all()[0].external_change();
        assert!(matches!(change, Some(ExternalChange::Conflict(file)) if file.ends_with(name)), "{change:?}");
    }
}

#[test]
fn work_that_was_saved_after_its_last_copy_is_not_offered() {
    let fixture = Fixture::new();
    let mut work = [fixture.renamed("Mine")];
    fixture.crash_with(&work);
    work[0].save_to(&fixture.at("a.ron")).unwrap();
    assert!(fixture.editor().recovered_documents().is_empty());
}

#[test]
fn a_running_editors_copies_are_left_alone() {
    let fixture = Fixture::new();
    fixture.crash_with(&[fixture.renamed("First")]);
    let first = fixture.editor();
    let mut second = fixture.editor();
    assert_eq!((first.recovered_documents().len(), second.recovered_documents().len()), (1, 0));
    second.discard();
    second.update_documents(&[fixture.renamed("Second")]);
    drop((first, second));
    assert_eq!(fixture.editor().recovered_documents().len(), 2);
}

#[test]
fn work_with_more_text_than_a_level_file_holds_comes_back() {
    let fixture = Fixture::new();
    let nonogram = Document::new(Puzzle::Nonogram(crate::nonogram::default_level()));
    let mut work = [with_tap(fixture.renamed("Mine")), nonogram];
    // The last length is short again, so the JSON copy must be removed.
    for length in [70_000, 1_100_000, 5] {
        let mut editor = fixture.editor();
        editor.discard();
        for length in [80_000, length] {
            for document in &mut work {
                document.edit("notes", |puzzle| puzzle.meta_mut().notes = "n".repeat(length));
            }
            editor.update_documents(&work);
        }
        drop(editor);
        let documents = fixture.restored();
        for original in &work {
            let is_match = |restored: &Document| {
                restored.puzzle() == original.puzzle()
                    && restored.path() == original.path()
                    && restored.is_dirty()
            };
            assert!(documents.all().iter().any(is_match), "{length}");
        }
    }
}

#[test]
fn a_copy_that_cannot_be_read_is_named_and_kept() {
    let fixture = Fixture::new();
    fixture.crash_with(&[fixture.renamed("Mine")]);
    let editor = fixture.editor();
    fs::write(editor.recovered_documents()[0].folder.join("level.ron"), "Match3(").unwrap();
    drop(editor);
    assert!(fixture.restored().all().is_empty());
    assert!(
        fixture.editor().recovered_documents()[0]
            .document
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("level.ron")
    );
}

#[test]
fn a_copy_that_cannot_be_written_is_reported() {
    let fixture = Fixture::new();
    let (wake, woken) = channel();
    let mut editor = Recovery::open(&fixture.at("state"), Arc::new(move || _ = wake.send(()))).unwrap();
    let folder = editor.folder.new_copy_path().parent().unwrap().to_owned();
    fs::remove_dir(&folder).unwrap();
    fs::write(&folder, "in the way").unwrap();
    editor.update_documents(&[fixture.renamed("Mine")]);
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(editor.take_failure().unwrap().to_string().contains("state") && editor.take_failure().is_none());
}

#[test]
fn a_level_whose_new_rules_lack_one_of_its_elements_comes_back_with_it() {
    let fixture = Fixture::new();
    fs::write(fixture.at("house.ron"), r#"Rules(format: 2, library: ["pot"])"#).unwrap();
    let mut document = fixture.renamed("Mine");
    let a1 = cluefall_core::Cell::new(0, 0);
    document.edit("paint", |puzzle| puzzle.match3_mut().unwrap().tiles[a1].thing = "pot".parse().unwrap());
    document.use_built_in_rules("modern");
    fixture.crash_with(&[document]);
    let restored = fixture.restored();
    let level = restored.current().unwrap().puzzle().match3().unwrap();
    assert_eq!((level.meta.name.as_str(), level.tiles[a1].thing.to_string()), ("Mine", "pot".into()));
    assert_eq!(level.flaws(), []);
}
