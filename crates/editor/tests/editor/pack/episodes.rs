//! Episodes, and what is set or shown for many levels at once.

use cluefall_project::export::Export;
use cluefall_project::export::format::ExportFormat;
use egui::{PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use super::*;

/// A pack of six copies of Gate, called `a` to `f`, of which the last three are the episode Reef.
fn six_levels() -> TempPack {
    let temp_pack = TempPack::new();
    let entry = |name: char| {
        let file = format!("{name}.ron");
        fs::write(temp_pack.file(&file), GATE.replace("gate-id", &file).replace("Gate", &name.to_string()))
            .unwrap();
        let episode = if name == 'd' { r#", episode: "Reef""# } else { "" };
        format!(r#"(file: "{file}"{episode}, win_rate: (0.4, 0.8)),"#)
    };
    let text = format!("Pack(runs: 60, levels: [{}])", String::from_iter(('a'..='f').map(entry)));
    fs::write(temp_pack.file("pack.ron"), text).unwrap();
    temp_pack
}

fn episodes(pack: &Pack) -> String {
    Vec::from_iter(pack.entries.iter().map(|it| format!("{}:{}", it.title(), it.episode))).join(" ")
}

fn limits(designer: &Designer) -> Vec<u32> {
    designer.pack().rows().map(|row| row.match3().unwrap().limit.amount()).collect()
}

#[test]
fn episodes_are_made_renamed_and_undone_and_survive_saving_and_exports() {
    let temp_pack = six_levels();
    let mut designer = temp_pack.opened();
    designer.click("Level 2. b");
    designer.press(Modifiers::ALT, Key::E);
    designer.enter(Role::TextInput, "New name", "Reef");
    assert_eq!(episodes(designer.pack().pack()), "a: b:Reef 2 c:Reef 2 d:Reef e:Reef f:Reef");
    designer.click("Level 3. c");
    designer.press(Modifiers::ALT, Key::ArrowDown);
    let expected = "a: b:Reef 2 d:Reef c:Reef e:Reef f:Reef";
    assert_eq!(episodes(designer.pack().pack()), expected);
    designer.save_all();
    let pack = temp_pack.on_disk();
    assert_eq!(episodes(&pack), expected);
    for format in [ExportFormat::Json, ExportFormat::Ron] {
        let export =
            Export { force: true, ..Export::new(format, temp_pack.in_root(&format!("out.{format}"))) };
        export.run(&pack, designer.pack().measurer(), &false.into(), |_, _| {}).unwrap();
        assert_eq!(episodes(&Pack::open(&export.out).unwrap()), expected);
    }
    designer.click("Fold Reef 2");
    assert!(!designer.sees("Level 2. b") && designer.sees("Level 3. d"));
    (0..3).for_each(|_| designer.undo());
    assert_eq!(episodes(designer.pack().pack()), "a: b: c: d:Reef e:Reef f:Reef");
}

#[test]
fn a_curve_limits_and_stars_keep_to_the_episode_or_the_selection() {
    let temp_pack = six_levels();
    let mut designer = temp_pack.opened();
    designer.click("Level 5. e");
    designer.choose("Pack", "Set a curve…");
    designer.click("Tiers");
    designer.click("Set for 3 levels");
    let lows = Vec::from_iter(designer.pack().rows().map(|row| row.entry.band.win_rate.unwrap().0));
    assert_eq!(lows, [0.4, 0.4, 0.4, 0.82, 0.82, 0.32]);

    designer.click("Level 1. a");
    designer.0.get_by_label("Level 2. b").click_modifiers(Modifiers::SHIFT);
    designer.settle();
    designer.click("Fit limits to bands…");
    designer.wait_for("Change 2 levels");
    designer.enter(Role::SpinButton, "Fewest moves", "25");
    designer.wait_for("no better limit");
    designer.enter(Role::SpinButton, "Fewest moves", "1");
    designer.wait_for("Change 2 levels");
    designer.settle();
    designer.click("Change 2 levels");
    assert!(matches!(limits(&designer)[..], [..25, ..25, 30, 30, 30, 30]));

    designer.choose("Pack", "Set stars…");
    designer.wait_for("Change 2 levels");
    designer.settle();
    designer.click("Change 2 levels");
    let starred = |designer: &Designer| {
        designer.pack().rows().filter(|it| !it.match3().unwrap().stars.is_empty()).count()
    };
    assert_eq!(starred(&designer), 2);
    designer.undo();
    assert_eq!(starred(&designer), 0);
}

#[test]
fn a_level_outside_its_band_offers_the_limit_that_cures_it() {
    let mut designer = six_levels().opened();
    designer.wait_for("Band 40 to 80%: too easy");
    designer.0.get_by_label_contains("Use ").click();
    designer.wait_for("Band 40 to 80%: in band");
}

#[test]
fn a_band_is_dragged_on_the_plot_as_one_step() {
    let temp_pack = six_levels();
    let mut designer = temp_pack.opened();
    designer.click("Pack curve");
    let band = |designer: &Designer| designer.pack().row(1).unwrap().entry.band.win_rate.unwrap();
    let middle = designer.0.get_by_label("Band of b").rect().center();
    designer.stroke(PointerButton::Primary, middle, middle + vec2(0.0, 20.0));
    let (low, high) = band(&designer);
    assert!(low < 0.4 && (high - low - 0.4).abs() < 1e-9, "{low} {high}");
    designer.undo();
    assert_eq!(band(&designer), (0.4, 0.8));
}

#[test]
fn the_chart_marks_alike_neighbours_and_the_table_compares_bots() {
    let temp_pack = six_levels();
    let mut designer = temp_pack.opened();
    designer.choose("Pack", "Show the mechanics");
    assert_eq!(designer.0.query_all_by_label_contains(", much like the level before").count(), 5);
    designer.choose("Pack", "Show the table");
    assert!(!designer.sees("Sort by Weak bot"));
    designer.click("Compare bots");
    designer.wait_for("+0");
    assert!(designer.sees("Sort by Weak bot"));
}

#[test]
fn a_won_game_leads_to_the_next_level() {
    let temp_pack = TempPack::new();
    fs::write(temp_pack.file("gate.ron"), GATE.replace("Collect(Red, 15)", "Score(1)")).unwrap();
    let mut designer = temp_pack.opened();
    designer.keys(&[Key::F2, Key::W]);
    designer.wait_for("Play the next level");
    designer.click("Play the next level");
    assert!(designer.level().meta.name == "Jam" && designer.sees("Moves left: 30"));
}

#[test]
fn a_thing_is_replaced_in_an_episode_as_one_step() {
    let temp_pack = six_levels();
    let mut designer = temp_pack.opened();
    for title in ["Level 1. a", "Level 4. d", "Level 5. e"] {
        designer.click(title);
        designer.paint("Egg", "a1", "b1");
    }
    let corners = |designer: &Designer| {
        let corner =
            |level: &cluefall_core::match3::Level| level.tiles["a1".parse().unwrap()].thing.to_string();
        Vec::from_iter(designer.pack().rows().map(|row| corner(row.match3().unwrap()))).join(" ")
    };
    designer.press(Modifiers::COMMAND, Key::H);
    designer.click("Replace with: stone");
    designer.click("The pack");
    designer.click("Replace in 4 cells");
    assert_eq!(corners(&designer), "e1 . . s1 s1 .");
    designer.undo();
    assert_eq!(corners(&designer), "e1 . . e1 e1 .");
}

#[test]
fn save_all_does_not_ask_about_a_new_level_that_was_removed() {
    let temp_pack = six_levels();
    let mut designer = temp_pack.opened();
    designer.press(Modifiers::COMMAND, Key::D);
    designer.paint("Egg", "a1", "a1");
    designer.choose("Pack", "Remove from the pack");
    designer.save_all();
    assert!(!designer.sees("Save the level as") && temp_pack.on_disk().entries.len() == 6);
}

#[test]
fn generated_levels_join_the_episode_with_their_bands_as_one_step() {
    let temp_pack = six_levels();
    fs::write(temp_pack.file("d.ron"), JAM.replace("Moves(30)", "Moves(6)")).unwrap();
    let mut designer = temp_pack.opened();
    designer.click("Level 4. Jam");
    designer.command("generate along");
    designer.enter(Role::SpinButton, "How many levels", "2");
    designer.click("Start");
    designer.wait_for("Add 2 levels");
    designer.settle();
    designer.click("Add 2 levels");
    assert!(episodes(designer.pack().pack()).contains("Jam:Reef Jam 1:Reef Jam 2:Reef e:Reef"));
    let bands = [4, 5].map(|index| designer.pack().row(index).unwrap().entry.band.win_rate);
    assert_eq!(bands, [Some((0.82, 0.98)), Some((0.32, 0.48))]);
    designer.undo();
    assert_eq!(designer.titles().len(), 6);
}
