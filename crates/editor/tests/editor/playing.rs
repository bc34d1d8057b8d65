//! Play mode under each input, with boosters, several boards, walkers and liquid.

use cluefall_core::match3::Game;
use cluefall_core::match3::hint;
use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::designer::Designer;

/// Five red that earn a line, and a lone yellow at `d2`.
const GROUPS: &str = r#"rules: "collapse", limit: Moves(5), goals: [Score(9999)],
    board: ["r r r g", "r r b y", "* - b o"]"#;
/// A square of red, and one more at `d3`.
const PATHS: &str = r#"rules: "link", limit: Moves(5), goals: [Collect(Red, 20)],
    board: ["r r g g", "r r b y", "y o b r"]"#;
/// `c1-c2` makes a match.
const SWAPS: &str = r#"rules: "plain", limit: Moves(1),
    goals: [Collect(Red, 20)], board: ["r r g o", "g o r g", "o g o o"]"#;
/// A tap on `a1` finishes each of the first two boards.
const BOARDS: &str = r#"rules: "collapse", limit: Moves(5), goals: [Collect(Red, 2)], board: ["r r", "g b"],
    later_boards: [
        (goals: [Collect(Green, 2)], board: ["g g b y o", "b y o r b", "y o r b y", "o r b y o"]),
        (goals: [Collect(Blue, 3)], board: ["b b b"]),
    ]"#;

fn start(fields: &str, mode: Key) -> Designer {
    let colors = "{Blue: 1, Yellow: 1, Purple: 1, Cyan: 1}";
    let rules = r#"Rules(format: 2, extends: "collapse", library: ["walker", "bottle"])"#;
    let mut designer = Designer::new();
    let file = designer.folder().join("level.ron");
    std::fs::write(designer.folder().join("rules.ron"), rules).unwrap();
    std::fs::write(&file, format!("Match3(format: 2, colors: {colors}, {fields})")).unwrap();
    designer.open(&file);
    assert!(designer.level().flaws().is_empty());
    designer.keys(&[mode]);
    designer
}

impl Designer {
    fn hover_cell(&mut self, cell: &str) {
        self.0.event(Event::PointerMoved(self.center(cell)));
        self.settle();
    }

    /// Runs frames for longer than any turn here takes.
    fn finish_turn(&mut self) {
        self.0.run_steps(25);
    }

    fn tap_cell(&mut self, cell: &str) {
        self.drag(cell, cell);
        self.finish_turn();
    }

    fn is_enabled(&self, label: &str) -> bool {
        !self.0.get_by_label_contains(label).accesskit_node().is_disabled()
    }
}

#[test]
fn a_group_shows_what_it_earns_and_one_click_plays_it() {
    let mut designer = start(GROUPS, Key::F2);
    assert!(designer.sees("Specials to earn: row line at a1."));
    designer.hover_cell("a3");
    assert!(designer.sees("2 specials combine."));
    designer.hover_cell("b2");
    assert!(designer.sees("5 red, to earn: row line."));
    designer.tap_cell("d2");
    assert!(designer.sees("d2 is in no group of 2 or more.") && designer.sees("Moves left: 5"));
    // The second click of a double click must not fire the special that the first earns.
    designer.hover_cell("c1");
    let pos = designer.center("c1");
    for pressed in [true, false, true, false] {
        let button = PointerButton::Primary;
        let event = Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        designer.0.input_mut().events.push(event);
    }
    designer.finish_turn();
    assert!(designer.sees("Moves left: 4") && designer.cell("c1").contains("row line"));
}

#[test]
fn a_path_grows_shortens_and_closes_as_it_is_dragged() {
    let mut designer = start(PATHS, Key::F2);
    designer.hold(designer.center("a1"), true);
    for (cell, words) in [
        ("b1", "2 red."),
        ("c1", "2 red."),
        ("b1", "2 red."),
        ("b2", "3 red."),
        ("b1", "2 red."),
        ("b2", "3 red."),
        ("a2", "4 red."),
        ("a1", "A loop, for all 5 red."),
    ] {
        designer.hover_cell(cell);
        assert!(designer.sees(words), "{cell}: {words}");
    }
    designer.hold(designer.center("a1"), false);
    designer.finish_turn();
    assert!(designer.sees("Collect 20 red: 15 left") && designer.sees("Moves left: 4"));
}

#[test]
fn the_keyboard_draws_a_path_and_escape_gives_it_up() {
    for (keys, left) in [(&[Key::ArrowRight, Key::ArrowDown], 17), (&[Key::ArrowRight, Key::Escape], 20)] {
        let mut designer = start(PATHS, Key::F2);
        designer.keys(&[Key::F6]);
        designer.0.key_down(Key::Space);
        designer.keys(keys);
        designer.0.key_up(Key::Space);
        designer.finish_turn();
        assert!(designer.sees(&format!("Collect 20 red: {left} left")), "{keys:?}");
    }
}

#[test]
fn in_debug_a_click_asks_why_and_a_second_taps() {
    let mut designer = start(GROUPS, Key::F3);
    designer.keys(&[Key::F6, Key::Enter]);
    assert!(designer.sees("Why a1?") && designer.sees("Frame 1 of 1"));
    designer.keys(&[Key::Enter]);
    assert!(designer.sees("match, wave 1") && designer.sees("Moves left: 4"));

    let mut designer = start(PATHS, Key::F3);
    designer.drag("a1", "b1");
    assert!(designer.sees("match, wave 1") && !designer.sees("Why a1?"));
}

#[test]
fn a_hint_is_shown_under_every_input_until_a_move_is_made() {
    for (fields, verb) in [(SWAPS, "swap"), (GROUPS, "tap"), (PATHS, "link")] {
        let mut designer = start(fields, Key::F2);
        let best = hint(&Game::new(designer.level(), 0).unwrap()).unwrap();
        designer.keys(&[Key::H]);
        assert!(designer.sees(&format!("Hint: {verb} {}", best.cells()[0])), "{best}");
        designer.keys(&[Key::Num1]);
        designer.tap_cell("a1");
        assert!(!designer.sees("Hint: "));
    }
}

#[test]
fn a_watched_bot_shows_its_move_before_it_plays() {
    for (fields, words) in [(GROUPS, "The bot: tap"), (PATHS, "The bot: link")] {
        let mut designer = start(fields, Key::F2);
        designer.0.key_press(Key::W);
        designer.wait_for(words);
        assert!(designer.sees("Moves left: 5"));
        designer.wait_for("Moves left: 4");
    }
}

#[test]
fn a_booster_is_chosen_aimed_counted_undone_and_saved() {
    let mut designer = start(PATHS, Key::F2);
    designer.click("Booster: Hammer, used 0");
    assert!(designer.sees("Hammer: choose a cell."));
    designer.keys(&[Key::Escape]);
    designer.tap_cell("d3");
    assert!(designer.sees("Collect 20 red: 20 left"));

    designer.click("Booster: Hammer, used 0");
    designer.tap_cell("d3");
    assert!(designer.sees("Collect 20 red: 19 left") && designer.sees("Moves left: 5"));
    designer.press(Modifiers::COMMAND, Key::Z);
    assert!(designer.sees("Hammer, used 0") && designer.sees("Collect 20 red: 20 left"));
    designer.press(Modifiers::COMMAND, Key::Y);
    assert!(designer.sees("Hammer, used 1"));

    designer.keys(&[Key::Num3]);
    designer.drag("a2", "a3");
    designer.finish_turn();
    assert!(designer.cell("a3").starts_with("red") && designer.is_enabled("Booster: Head start"));
    designer.drag("a1", "b1");
    designer.finish_turn();
    assert!(!designer.is_enabled("Booster: Head start"));

    let file = designer.folder().join("game.replay.ron");
    designer.click("Save the replay…");
    designer.give_path(&file);
    let start = std::time::Instant::now();
    while !file.exists() && start.elapsed().as_secs() < 60 {
        designer.settle();
    }
    let moves = cluefall_project::storage::load_replay(&file).unwrap().moves();
    assert_eq!(
        Vec::from_iter(moves.iter().map(ToString::to_string)),
        ["+hammer:d3", "+free_swap:a2-a3", "a1-b1"]
    );
}

#[test]
fn a_loss_by_the_limit_offers_the_extra_moves() {
    let mut designer = start(SWAPS, Key::F2);
    designer.drag("c1", "c2");
    designer.wait_for("Lost: out of moves");
    assert!(!designer.sees("Booster: Hammer"));
    assert!(designer.sees("You have won 0 of 1"));
    designer.click("Play on with +5 moves");
    designer.finish_turn();
    assert!(designer.sees("Moves left: 5") && designer.sees("+5 moves, used 1") && !designer.sees("Lost: "));
}

#[test]
fn boards_of_different_sizes_follow_each_other_and_scrub_back() {
    let mut designer = start(BOARDS, Key::F2);
    assert!(designer.sees("Board 1 of 3") && !designer.sees("e4: "));
    designer.tap_cell("a1");
    assert!(
        designer.sees("Board 2 of 3") && designer.sees("Collect 2 green: 2 left") && designer.sees("e4: ")
    );
    designer.tap_cell("a1");
    assert!(designer.sees("Board 3 of 3") && designer.sees("Moves left: 3") && !designer.sees("a2: "));
    for mode in [Key::F2, Key::F3] {
        designer.keys(&[mode, Key::End]);
        while !designer.sees("Frame 1 of") {
            designer.keys(&[Key::ArrowLeft]);
        }
        assert!(designer.sees("Board 1 of 3") && designer.sees("Collect 2 red: 2 left"));
    }
}

#[test]
fn a_walker_follows_its_route_and_the_liquid_rises() {
    let fields = r#"rules: "rules.ron", limit: Moves(5), goals: [Deliver("walker", 1)], liquid: 1, routes: ["a1:d1"],
        board: ["walker r r g", "b y bottle:r o", "y b o g", "g g y b"]"#;
    let mut designer = start(fields, Key::F2);
    assert!(designer.cell("b1").contains("route to c1") && designer.cell("d1").contains("home"));
    assert!(designer.cell("a4").contains("under liquid") && !designer.cell("a3").contains("under liquid"));
    designer.tap_cell("b1");
    designer.finish_turn();
    assert!(designer.cell("c1").contains("walker") && designer.cell("a3").contains("under liquid"));
}
