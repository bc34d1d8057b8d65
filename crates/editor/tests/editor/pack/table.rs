//! The pack as a table.

use std::fs;

use egui::{Key, Modifiers, Role};

use super::game_config::TempGamePack;
use crate::designer::Designer;

impl Designer {
    fn limits(&self) -> Vec<u32> {
        let entries = self.pack().pack().entries.iter();
        entries.map(|entry| entry.puzzle().unwrap().match3().unwrap().limit.amount()).collect()
    }

    fn set_cell(&mut self, cell: &str, text: &str) {
        self.click(cell);
        self.enter(Role::TextInput, "New value", text);
    }

    fn rows_from_the_top(&self) -> Vec<String> {
        use egui_kittest::kittest::{NodeT, Queryable};
        let rows = self
            .0
            .query_all_by_label_contains("Open ")
            .map(|row| row.accesskit_node().label().unwrap()[5..].into());
        rows.collect()
    }
}

#[test]
fn rows_are_sorted_filtered_and_edited_many_at_once_as_one_step() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.press(Modifiers::COMMAND, Key::T);
    designer.choose("Sort by buckets", "Sort by buckets");
    assert_eq!(designer.rows_from_the_top(), ["Crab march", "Clam bed", "Driftwood", "Low tide"]);
    designer.click("Tick every row");
    designer.enter(Role::TextInput, "Filter the table", "CRATES");
    assert_eq!(designer.rows_from_the_top(), ["Clam bed", "Driftwood"]);
    designer.set_cell("Limit of Driftwood: 12", "+3");
    assert_eq!(designer.limits(), [14, 15, 27, 12]);
    designer.set_cell("buckets of Driftwood: 1", "lots");
    assert!(designer.sees("`buckets` cannot be `lots`") && designer.sees("buckets of Clam bed: 2"));
    designer.choose("sky of Driftwood: day", "night");
    assert!(designer.sees("sky of Clam bed: night"));
    designer.undo();
    designer.undo();
    assert!(designer.limits() == [14, 12, 24, 12] && designer.sees("sky of Clam bed: dusk"));
    designer.click("Open Clam bed");
    assert_eq!(designer.cell("b6"), "Clam");
}

#[test]
fn a_name_that_spells_a_number_is_sorted_as_a_word() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.press(Modifiers::COMMAND, Key::T);
    designer.set_cell("Name of Driftwood: Driftwood", "Infinity pool");
    designer.click("Sort by Name");
    assert_eq!(designer.rows_from_the_top(), ["Clam bed", "Crab march", "Infinity pool", "Low tide"]);
}

#[test]
fn the_table_goes_out_as_csv_and_comes_back_through_a_preview() {
    let game_pack = TempGamePack::new();
    let (mut designer, file) = (game_pack.opened(), game_pack.file("a.csv"));
    designer.choose("Pack", "Show the table");
    designer.click("Export CSV…");
    designer.give_path(&file);
    fs::write(
        &file,
        fs::read_to_string(&file).unwrap().replace("Low tide,14,collect 18 red", "Low tide,9,score 500"),
    )
    .unwrap();
    for answer in ["Cancel", "Change 1 level"] {
        designer.click("Import CSV…");
        designer.give_path(&file);
        assert!(
            designer.sees("Low tide, goals: collect 18 red becomes score 500") && designer.limits()[0] == 14
        );
        designer.click(answer);
    }
    designer.save_all();
    let saved = fs::read_to_string(game_pack.file("01-low-tide.ron")).unwrap();
    assert!(saved.contains("limit: Moves(9),\n    goals: [Score(500)],"), "{saved}");
}

#[test]
fn an_old_table_keeps_later_edits_and_warns_of_a_conflict() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    let file = game_pack.file("a.csv");
    designer.choose("Pack", "Show the table");
    designer.click("Export CSV…");
    designer.give_path(&file);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Low tide,14,", "Low tide,9,")).unwrap();
    designer.set_cell("Limit of Driftwood: 12", "30");
    designer.set_cell("Limit of Low tide: 14", "31");
    designer.click("Import CSV…");
    designer.give_path(&file);
    assert!(designer.sees("Conflict: Low tide, limit: 31 becomes 9") && designer.sees("it had `14`"));
    designer.click("Change 1 level anyway");
    assert_eq!(designer.limits(), [9, 30, 24, 12]);
}

#[test]
fn the_table_stays_open_under_the_command_palette_and_the_shortcut_list() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.press(Modifiers::COMMAND, Key::T);
    designer.set_cell("Limit of Driftwood: 12", "30");
    designer.press(Modifiers::COMMAND, Key::K);
    designer.press(Modifiers::NONE, Key::Escape);
    assert!(designer.sees("Limit of Driftwood: 30"));
    designer.command("undo");
    assert!(designer.sees("Limit of Driftwood: 12"));
}

#[test]
fn a_change_in_the_table_keeps_later_boards() {
    let mut designer = Designer::new();
    let temp_pack = super::TempPack::new();
    designer.open_pack(&temp_pack.file("pack.ron"));
    designer.command("add a board");
    designer.paint("Stone", "a1", "a1");
    let later = designer.level().later_boards.clone();
    designer.press(Modifiers::COMMAND, Key::T);
    designer.set_cell("Limit of Gate: 30", "12");
    designer.save_all();
    let saved = temp_pack.on_disk();
    let level = saved.entries[0].puzzle().unwrap().match3().unwrap();
    assert_eq!((level.limit.amount(), &level.later_boards, later.len()), (12, &later, 1));
}
