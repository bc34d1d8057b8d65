//! Making, opening, saving and leaving packs. No work is lost unasked.

use std::fs;

use cluefall_project::level::Sample;
use cluefall_project::pack::Pack;
use egui::{Key, Modifiers, Role, ViewportCommand, ViewportEvent, ViewportId};

use super::{HEART, JAM, PACK, TempPack, titles};
use crate::designer::Designer;

#[test]
fn a_new_pack_takes_new_levels_of_both_kinds_and_names_their_files() {
    let temp_pack = TempPack::new();
    let (file, mut designer) = (temp_pack.in_root("new/pack.ron"), Designer::new());
    designer.click("New pack…");
    designer.give_path(&file);
    designer.wait_for("No levels yet");
    designer.settle();
    designer.add_level();
    designer.choose("Add a level", "New nonogram");
    designer.choose("Add a level", "Add a level file…");
    designer.give_path(&temp_pack.file("jam.ron"));
    designer.press(Modifiers::COMMAND, Key::S);
    let saved = Pack::open(&file).unwrap();
    let files: Vec<_> = saved.entries.iter().map(|entry| entry.file.as_str()).collect();
    assert_eq!(files, ["untitled.ron", "untitled-2.ron", "../grove/jam.ron"]);
    assert!(saved.entries[1].puzzle().unwrap().nonogram().is_some());
    assert_eq!(&saved.entries, &designer.pack().pack().entries);
}

#[test]
fn a_folder_opens_as_a_pack_that_gets_its_file_when_saved() {
    let temp_pack = TempPack::new();
    fs::remove_file(temp_pack.file("pack.ron")).unwrap();
    let mut designer = Designer::new();
    designer.choose("File", "Open a folder…");
    designer.give_path(&temp_pack.in_root("grove"));
    designer.wait_for("Level 3. Jam");
    designer.settle();
    assert!(!designer.pack().is_dirty() && !temp_pack.file("pack.ron").exists());
    designer.save_all();
    assert_eq!(titles(&temp_pack.on_disk()), ["Gate", "Heart", "Jam"]);
}

#[test]
fn a_sample_opens_in_its_pack_which_is_saved_into_a_folder() {
    const SAMPLES: &[Sample] = &[
        Sample::new("heart.ron", HEART),
        Sample::new("jam.ron", JAM),
        Sample::new("pack.ron", r#"Pack(runs: 10, levels: [(file: "jam.ron"), (file: "heart.ron")])"#),
    ];
    let mut designer = Designer::with_samples(SAMPLES);
    assert!(!designer.sees("Sample pack.ron"));
    designer.click("Sample Heart");
    assert_eq!((designer.titles(), designer.document().title()), (vec!["Jam", "Heart"], "Heart".into()));
    designer.add_level();
    designer.enter(Role::TextInput, "Name", "My own");
    let temp_pack = TempPack::new();
    designer.save_all();
    designer.give_path(&temp_pack.in_root("mine"));
    assert_eq!(titles(&Pack::open(&temp_pack.in_root("mine")).unwrap()), ["Jam", "Heart", "My own"]);
    assert!(designer.document().path().unwrap().ends_with("mine/my-own.ron"));
    designer.choose("Pack", "Close the pack");
    assert!(designer.documents().all().is_empty() && designer.sees("Sample Heart"));
}

#[test]
fn leaving_asks_once_for_the_pack_and_its_levels() {
    let temp_pack = TempPack::new();
    let (before, mut designer) = (temp_pack.contents(), temp_pack.opened());
    designer.paint("Egg", "a1", "a1");
    designer.press(Modifiers::ALT, Key::ArrowDown);
    designer.0.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    designer.0.step();
    let commands = &designer.0.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    designer.settle();
    assert!(designer.sees("the pack itself and to 1 level") && !designer.sees("Save the changes to Gate"));
    designer.click("Cancel");
    designer.choose("Pack", "Close the pack");
    designer.click("Don't save");
    assert!(designer.documents().all().is_empty() && temp_pack.contents() == before);
}

#[test]
fn closing_a_level_unsaved_takes_its_edits_out_of_the_pack() {
    let temp_pack = TempPack::new();
    let mut designer = temp_pack.opened();
    designer.paint("Egg", "a1", "a1");
    assert!(designer.pack().pack().entries != temp_pack.on_disk().entries && designer.sees("Unsaved: Gate"));
    designer.press(Modifiers::COMMAND, Key::W);
    designer.click("Don't save");
    assert_eq!(designer.pack().pack().entries, temp_pack.on_disk().entries);
}

#[test]
fn a_clean_pack_follows_the_disk_and_an_edited_one_asks_before_replacing_it() {
    let temp_pack = TempPack::new();
    let mut designer = temp_pack.opened();
    fs::write(temp_pack.file("pack.ron"), PACK.replace("Grove", "Pulled")).unwrap();
    fs::write(temp_pack.file("jam.ron"), JAM.replace("Jam", "Theirs")).unwrap();
    designer.wait_for("Level 2. Theirs");
    designer.wait_for("Pulled");
    assert!(!designer.pack().is_dirty());

    designer.press(Modifiers::ALT, Key::ArrowDown);
    fs::write(temp_pack.file("pack.ron"), PACK.replace("Grove", "Again")).unwrap();
    designer.save_all();
    assert_eq!(temp_pack.on_disk().name, "Again");
    designer.click("Load that file");
    assert_eq!((designer.titles()[0], designer.pack().pack().name.as_str()), ("Gate", "Again"));
    designer.undo();
    fs::write(temp_pack.file("pack.ron"), PACK).unwrap();
    designer.save_all();
    designer.click("Replace it with mine");
    assert_eq!(titles(&temp_pack.on_disk()), ["Theirs", "Gate", "Heart"]);
}
