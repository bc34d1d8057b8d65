//! Templates and stamps.

use egui::Role;

use super::*;

#[test]
fn a_new_level_starts_from_the_default_template_and_takes_a_stamp() {
    let temp_pack = TempPack::new();
    let mut designer = temp_pack.opened();
    designer.paint("Egg", "a1", "b1");
    designer.command("save as a template");
    designer.click("Make it the default for new levels");
    designer.click("Save");
    designer.keys(&[Key::M]);
    designer.drag("a1", "c1");
    designer.command("save as a stamp");
    designer.enter(Role::TextInput, "Its name", "../nest");
    if designer.sees("Its name") {
        designer.click("Save");
    }
    assert_eq!(fs::read_dir(temp_pack.file("stamps")).unwrap().count(), 1);

    designer.press(Modifiers::COMMAND, Key::N);
    designer.keys(&[Key::Enter]);
    assert_eq!((designer.titles().len(), designer.cell("b1")), (4, "egg 1".into()));
    assert!(designer.level().rules.tap && designer.level().meta.id.as_deref() != Some("gate-id"));
    designer.save_all();
    assert_eq!(temp_pack.on_disk().entries[1].puzzle().unwrap().match3().unwrap().rules_name, "house.ron");

    designer.click("Level 3. Jam");
    designer.press(Modifiers::ALT, Key::S);
    let name = designer.pack().presets(cluefall_session::open_pack::PresetKind::Stamp).remove(0).name;
    designer.click(&format!("Use {name}"));
    assert_eq!(designer.rows().concat().matches("e1").count(), 2);
}
