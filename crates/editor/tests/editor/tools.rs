//! The shapes, the selection, the clipboard, flips, symmetry, edges, layers and the history, on both kinds of level.

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

/// An empty level of each kind, four wide and three high.
pub(crate) fn each_kind() -> impl Iterator<Item = Designer> {
    ["new swap level", "new nonogram"].into_iter().map(|kind| {
        let mut designer = Designer::new();
        designer.command(kind);
        designer.enter(Role::SpinButton, "Columns", "4");
        designer.enter(Role::SpinButton, "Rows", "3");
        designer
    })
}

impl Designer {
    /// Checks the board, with `o` for the palette's first entry.
    #[track_caller]
    pub(crate) fn assert_board(&self, rows: &str) {
        assert_eq!(self.rows().join(" ").replace(['r', '#'], "o"), rows);
    }

    /// Gives the text that a cut or a copy puts on the clipboard.
    fn clipboard_text(&mut self, event: Event) -> String {
        self.0.event(event);
        self.0.step();
        let text = self.0.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        text.expect("something was copied")
    }

    fn paste(&mut self, text: &str, cell: &str) {
        self.0.hover_at(self.center(cell));
        self.0.event(Event::Paste(text.into()));
        self.settle();
    }

    fn drag_through(&mut self, cells: [&str; 3]) {
        let [from, by, to] = cells.map(|cell| self.center(cell));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moved = Event::PointerMoved;
        for event in [moved(from), button(from, true), moved(by), moved(to), button(to, false)] {
            self.0.event(event);
        }
        self.settle();
    }
}

#[test]
fn a_line_runs_between_its_ends_whatever_way_the_drag_took() {
    for mut designer in each_kind() {
        designer.keys(&[Key::L]);
        designer.drag_through(["a1", "d1", "c3"]);
        designer.assert_board("o... .o.. ..o.");
        designer.click("Undo");
        designer.assert_board(".... .... ....");
    }
}

#[test]
fn a_rectangle_is_filled_or_hollow_and_erases_too() {
    for mut designer in each_kind() {
        designer.press(Modifiers::SHIFT, Key::U);
        designer.drag("d3", "a1");
        designer.assert_board("oooo o..o oooo");
        designer.keys(&[Key::U]);
        designer.drag_through(["a1", "d3", "b2"]);
        designer.stroke(PointerButton::Secondary, designer.center("d2"), designer.center("c3"));
        designer.assert_board("oooo oo.. oo..");
    }
}

#[test]
fn pick_takes_up_a_cell_and_hands_back_the_brush() {
    for (mut designer, entry) in each_kind().zip(["Stone", "Add a colour"]) {
        designer.paint(entry, "a1", "a1");
        designer.keys(&[Key::Num1, Key::I]);
        designer.drag("a1", "a1");
        designer.drag("b2", "b2");
        assert!(["stone 1", "colour r"].contains(&designer.cell("b2").as_str()));
    }
}

#[test]
fn a_selection_moves_and_gives_back_what_it_covered() {
    for mut designer in each_kind() {
        designer.drag("a1", "a1");
        designer.drag("c1", "c1");
        designer.keys(&[Key::M]);
        designer.drag("a1", "b1");
        assert!(designer.sees("Selected a1:b1, 2 × 1"));
        designer.drag("a1", "b1");
        designer.assert_board(".o.. .... ....");
        designer.drag_through(["b1", "d2", "b3"]);
        designer.assert_board("..o. .... .o..");
        designer.keys(&[Key::Delete, Key::Escape]);
        designer.assert_board("..o. .... ....");
        assert!(!designer.sees("Selected"));
    }
}

#[test]
fn cells_are_cut_as_text_and_pasted_into_another_level() {
    for (mut designer, (text, key)) in each_kind().zip([("r r\n. .", Key::Num1), ("##\n..", Key::Num4)]) {
        designer.drag("a1", "c1");
        designer.keys(&[Key::M]);
        designer.drag("a1", "b2");
        assert_eq!(designer.clipboard_text(Event::Copy), text);
        assert_eq!(designer.clipboard_text(Event::Cut), text);
        designer.assert_board("..o. .... ....");
        designer.press(Modifiers::COMMAND, Key::N);
        designer.keys(&[key]);
        designer.paste(text, "c2");
        assert!(designer.rows()[1].replace('#', "r").starts_with("..rr.") && designer.sees("Selected c2:d3"));
        designer.paste("hello", "a1");
        assert!(designer.sees("Not changed: the clipboard cannot be pasted here"));
    }
}

#[test]
fn a_flip_or_a_turn_takes_the_selection_or_else_the_level() {
    for mut designer in each_kind() {
        designer.drag("a1", "b1");
        designer.keys(&[Key::X]);
        designer.assert_board("..oo .... ....");
        designer.keys(&[Key::Y]);
        designer.assert_board(".... .... ..oo");
        designer.keys(&[Key::Z]);
        designer.assert_board("... ... o.. o..");
        designer.keys(&[Key::M]);
        designer.drag("a3", "b4");
        designer.press(Modifiers::SHIFT, Key::Z);
        designer.assert_board("... ... ... oo.");
    }
}

#[test]
fn a_stroke_is_mirrored_or_turned() {
    for mut designer in each_kind() {
        designer.click("Paint with symmetry");
        designer.click("Mirror left and right");
        designer.drag("a1", "a2");
        designer.assert_board("o..o o..o ....");
        designer.command("half turn");
        designer.drag("b1", "b1");
        designer.assert_board("oo.o o..o ..o.");
    }
}

#[test]
fn a_mirror_turns_flow_and_doubles_walls_and_portals() {
    let mut designer = Designer::with_new_level();
    designer.command("mirror left");
    designer.paint("Flow", "a1", "b1");
    designer.paint("Portal", "a8", "c1");
    designer.click("Wall");
    let edge = designer.center("a4").lerp(designer.center("b4"), 0.45);
    designer.stroke(PointerButton::Primary, edge, edge);
    assert_eq!(
        ["h1", "h8", "g4"].map(|cell| designer.cell(cell).replace("random piece, ", "")),
        ["flow left", "portal to f1", "wall to the right"]
    );
}

#[test]
fn rows_and_columns_come_and_go_at_any_edge() {
    for mut designer in each_kind() {
        designer.drag("a1", "a1");
        designer.press(Modifiers::COMMAND, Key::ArrowLeft);
        designer.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowRight);
        designer.click("Rows and columns");
        designer.click("Add a row at the top");
        (0..2).for_each(|_| designer.click("Remove the bottom row"));
        designer.assert_board(".... .o..");
    }
}

#[test]
fn a_hidden_layer_is_not_drawn_until_it_is_painted_on() {
    for (mut designer, [entry, layer]) in
        each_kind().zip([["Jelly", "Show underlays"], ["Give cells", "Show given cells"]])
    {
        designer.paint(entry, "a1", "d1");
        let drawn_at_c1 = |designer: &Designer| {
            let (shapes, at) = (designer.0.output().shapes.iter(), designer.center("c1"));
            shapes.filter(|it| it.shape.visual_bounding_rect().center().distance(at) < 8.0).count()
        };
        let (before, revision) = (drawn_at_c1(&designer), designer.document().revision());
        designer.0.get_by_label("Show layers").click_accesskit();
        designer.settle();
        designer.0.get_by_label(layer).click_accesskit();
        designer.keys(&[Key::Escape]);
        assert_eq!((drawn_at_c1(&designer), designer.document().revision()), (before - 1, revision));
        designer.drag("a2", "a2");
        assert_eq!(drawn_at_c1(&designer), before);
    }
}

#[test]
fn the_wheel_zooms_a_drag_pans_and_fit_undoes_both() {
    for mut designer in each_kind() {
        let places = |designer: &Designer| ["b2", "c2"].map(|cell| designer.center(cell));
        let fitted = places(&designer);
        let pull = egui::vec2(30.0, 20.0);
        designer.0.key_down(Key::Space);
        designer.stroke(PointerButton::Primary, fitted[0], fitted[0] + pull);
        designer.0.key_up(Key::Space);
        assert_eq!(places(&designer), fitted.map(|at| at + pull));
        designer.0.event(Event::Zoom(1.2));
        designer.settle();
        assert!(places(&designer)[0].distance(places(&designer)[1]) > 1.1 * fitted[0].distance(fitted[1]));
        designer.press(Modifiers::COMMAND, Key::Num0);
        assert_eq!(places(&designer), fitted);
        designer.assert_board(".... .... ....");
    }
}

#[test]
fn the_history_names_each_step_and_outlasts_a_switch_of_mode_and_level() {
    for mut designer in each_kind() {
        designer.enter(Role::TextInput, "Name", "First");
        designer.drag("a1", "a1");
        designer.keys(&[Key::X, Key::F2, Key::F1]);
        designer.add_level();
        designer.click("Level First");
        designer.click("History");
        designer.0.get_by_label_contains("Step 4: Paint").click();
        designer.settle();
        designer.assert_board("o... .... ....");
        designer.click("Step 5: Flip left to right, undone");
        designer.assert_board("...o .... ....");
    }
}

#[test]
fn a_paste_that_is_larger_than_the_board_says_so() {
    for (mut designer, row) in each_kind().zip(["r r r r r r", "######"]) {
        designer.paste(row, "a1");
        designer.assert_board("oooo .... ....");
        assert!(designer.sees("4 × 1 of 6 × 1: the rest is off the board"));
    }
}
