//! Rules files that define elements.

use std::path::Path;

use cluefall_core::match3::{ColorRule, Input, Rules, built_in};
use cluefall_files::keep_comments;
use cluefall_files::match3::{
    extends_of, read_rules, read_rules_extending, write_rules, write_rules_extending,
};

use crate::errors::check_in;
use crate::{MECHANICS_RULES, random_rules};

fn read(text: impl AsRef<[u8]>) -> Rules {
    read_rules(text.as_ref()).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn check(cases: &[[&str; 4]]) {
    check_in(MECHANICS_RULES, |text| read_rules(text.as_bytes()).map(drop), cases);
}

#[test]
fn a_file_of_format_2_is_written_again_byte_for_byte() {
    let rules = read(MECHANICS_RULES);
    assert_eq!((rules.tap, rules.blasts_splash, rules.elements.len()), (true, true, 24));
    assert_eq!(write_rules(&rules), MECHANICS_RULES);
}

#[test]
fn the_built_in_files_read_as_the_built_in_sets() {
    for (name, text) in Rules::BUILT_IN.iter().zip(built_in::FILES) {
        assert_eq!(Some(read(text)), Rules::built_in(name), "{name}");
        let format = if read(text).input == Input::Swap { 1 } else { 2 };
        assert!(write_rules(&read(text)).starts_with(&format!("Rules(\n    format: {format},\n")), "{name}");
    }
    assert_eq!(&read(built_in::LIBRARY_FILE), Rules::library());
}

#[test]
fn the_library_and_an_edit_of_any_of_its_elements_read_back_equal() {
    let text = write_rules(Rules::library());
    assert!(text.contains("library: [") && !text.contains("elements"), "{text}");
    assert_eq!(&read(text), Rules::library());
    for element in &Rules::library().elements {
        let mut edited = (**element).clone();
        edited.tint = "#102030".into();
        edited.merges_into = None;
        if edited.color == ColorRule::Optional && edited.all_effects().next().is_none() {
            edited.color = ColorRule::None;
        }
        let mut rules = Rules::library().clone();
        rules.set_element(edited);
        assert_eq!(read(write_rules(&rules)), rules, "{}", element.name);
    }
}

#[test]
fn random_rules_read_back_equal_in_any_letter_case() {
    for seed in 0..200 {
        let (rules, _) = random_rules::rules(seed);
        let text = write_rules(&rules);
        assert!(text.lines().all(|line| line.len() <= 120), "{text}");
        assert_eq!(read(&text), rules, "seed {seed}:\n{text}");
        let is_code = |index: usize| index.is_multiple_of(2);
        for change in [str::to_lowercase, str::to_uppercase] {
            let parts = text.split('"').enumerate();
            let parts: Vec<String> =
                parts.map(|(at, it)| if is_code(at) { change(it) } else { it.into() }).collect();
            assert_eq!(read(parts.join("\"")), rules, "seed {seed}");
        }
    }
}

#[test]
fn every_flaw_of_random_rules_points_at_a_line_of_their_file() {
    let mut flawed = 0;
    for seed in 0..200 {
        let (rules, _) = random_rules::wild_rules(seed);
        let text = write_rules(&rules);
        let result = read_rules(text.as_bytes());
        assert_eq!(result.is_ok(), rules.flaws().is_empty(), "seed {seed}:\n{text}");
        if let Err(error) = result {
            assert!(error.line > 2 && !error.help.is_empty(), "seed {seed}: {error}\n{text}");
            flawed += 1;
        }
    }
    assert!(flawed > 50, "{flawed}");
}

/// The variants of each enum that a source file lets serde read.
fn variants_in(source: &str) -> Vec<&str> {
    let enums = source
        .split("#[derive(")
        .filter(|item| item.lines().next().is_some_and(|it| it.contains("Deserialize")));
    let bodies = enums.filter_map(|item| item.split("\n}").next()?.split_once(" enum "));
    let lines = bodies.flat_map(|(_, body)| body.lines().filter_map(|line| line.strip_prefix("    ")));
    let words = lines.filter_map(|line| line.split(|c: char| !c.is_alphanumeric()).next());
    words.filter(|word| word.starts_with(char::is_uppercase)).collect()
}

#[test]
fn every_name_in_the_models_source_is_read_in_lower_case() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src/match3/ruleset");
    let sources =
        folder.read_dir().unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let source: String = sources.collect();
    let variants = variants_in(&source);
    assert!(variants.len() > 70 && variants.contains(&"PartnerColor"), "{variants:?}");
    for variant in variants.into_iter().filter(|&it| !["Square", "Diamond", "None"].contains(&it)) {
        // An error quotes the name as the reader has respelt it.
        let error = read_rules(format!("Rules(bomb: {}(1))", variant.to_lowercase()).as_bytes()).unwrap_err();
        assert_eq!(error.cause, format!("unknown name `{variant}`"));
    }
}

#[test]
fn a_file_extends_another_and_is_written_against_it() {
    let base = read(MECHANICS_RULES);
    let text = "Rules(\n    format: 2,\n    extends: \"../house.ron\",\n    elements: {\n        \"barrel\": (layers: 4),\n    },\n    tap: false,\n)\n";
    let load =
        |name: &str| if name == "../house.ron" { Ok(base.clone()) } else { Err("it is not there".into()) };
    let rules = read_rules_extending(text.as_bytes(), load).unwrap();
    let barrel = rules.element("barrel".parse().unwrap()).unwrap();
    assert_eq!((barrel.layers, barrel.falls, rules.tap, rules.blasts_splash), (4, true, false, true));
    assert_eq!(write_rules_extending(&rules, "../house.ron", &base), text);
    assert_eq!(extends_of(text.to_uppercase().as_bytes()).as_deref(), Some("../HOUSE.RON"));
    assert_eq!(extends_of(b"Rules(elements: {\"a\": (extends: \"crate\")})"), None);

    let error = read_rules_extending(text.replace("house", "home").as_bytes(), load).unwrap_err();
    assert_eq!((error.line, &*error.cause), (3, "the rules cannot be loaded: it is not there"));
    // A file cannot take away an element that it extends.
    assert_eq!(read(write_rules_extending(&Rules::default(), "../house.ron", &base)), Rules::default());
}

#[test]
fn comments_stay_with_their_elements_and_effects() {
    let typed = MECHANICS_RULES
        .replace("        \"flare\": (", "        // From level 40 on\n        \"flare\": (")
        .replace("amount: -1),", "amount: -1), // its price");
    let mut rules = read(&typed);
    rules.slide = false;
    let expected = typed.replace("    blasts_splash", "    slide: false,\n    blasts_splash");
    assert_eq!(keep_comments(typed.as_bytes(), &write_rules(&rules)), expected);
}

#[test]
fn unknown_names() {
    check(&[
        ["\"modern\"", "§\"modren\"", "no built-in rule set", "did you mean `modern`?"],
        ["\"fuse\"", "§\"fues\"", "the library has no `fues`", "did you mean `fuse`?"],
        ["extends: \"crate\"", "extends: §\"crat\"", "not defined before it", "did you mean `crate`?"],
        ["extends: \"crate\"", "extends: §\"geyser\"", "not defined before it", "move the definition"],
        ["extends: \"crate\"", "extends: §\"pot\"", "not defined before it", "add it to `library`"],
        ["extends: \"crate\"", "extends: §\"line\"", "not defined before it", "is a group"],
        ["(max_layers: 9)", "(extends: §\"crate\")", "extends `crate`", "leave `extends` out"],
        ["\"barrel\", \"x1\"", "\"barrel\", §\"barel:2\"", "no element is called `barel`", "mean `barrel`?"],
        ["\"barrel\", \"x1\"", "\"barrel\", §\"gourde\"", "`gourde`", "`library: [\"gourd\"],`"],
        ["HitOn(\"barrel\")", "HitOn(§\"volcano\")", "`volcano`", "define `volcano` in `elements`"],
        ["gives: \"flare\"", "gives: §\"star\"", "`star`", "add it to `library`"],
        ["second: \"rainbow\"", "second: §\"rainbwo\"", "`rainbwo`", "did you mean `rainbow`?"],
        ["falls: true", "§fall: true", "unknown field `fall`", "did you mean `falls`?"],
        ["count: 1", "§cuont: 1", "unknown field `cuont`", "did you mean `count`?"],
        ["[OwnSplash]", "[§own_splash]", "unknown name", "did you mean `OwnSplash`?"],
        ["AddMoves", "§AddMove", "unknown name", "did you mean `AddMoves`?"],
    ]);
}

#[test]
fn values_of_the_wrong_form() {
    check(&[
        ["\"fuse\"", "§fuse", "double quotes", "library: [\""],
        ["\"geyser\": (", "§\"hot spring\": (", "`hot spring` is not a name", "elements: {"],
        ["\"barrel\", \"x1\"", "\"barrel\", §\"x1:\"", "unknown token `x1:`", "things: ["],
        ["Drawn([\"#.#\", ", "Drawn(§[\"#x#\", ", "drawn with `#` and `.`", "area:"],
        ["layers: 2", "layers: §300", "too large", "`layers: 2,`"],
        ["falls: true", "falls: §yes", "`true` or `false`", "`falls: true,`"],
        ["[OwnSplash]", "§OwnSplash", "opening `[`", "`hurt_by: [Match, Blast],`"],
        ["Heal(),", "Heal§,", "opening `(`", "Heal()"],
        ["Blast(area: Board)", "§Blast(count: 1)", "`area` is missing", "add `area: Square(1),`"],
        ["(shape: Four, ", "§(", "`shape` is missing", "add `shape: Four,`"],
        ["every: 3", "every: 3, §every: 4", "is repeated", "keep one"],
    ]);
}

#[test]
fn definitions_that_cannot_be_played() {
    check(&[
        ["\"geyser\": (", "§\"Barrel\": (", "`barrel` is defined twice", "keep one"],
        ["\"geyser\": (", "§\"x2\": (", "token of a built-in thing", "another name"],
        [
            "\"crate\": (max_layers: 9)",
            "§\"piece\": (color: Fixed(Red))",
            "`piece` cannot be changed",
            "another name",
        ],
        ["\"#c08040\"", "§\"brown\"", "`#rrggbb`", "change `tint`"],
        ["layers: 2", "layers: §0", "at least 1 layer", "change `layers`"],
        [
            "\"crate\": (max_layers: 9)",
            "§\"crate\": (matches: true)",
            "hurt by `Match`",
            "`hurt_by: [Match, Blast],`",
        ],
        ["falls: true", "falls: true, large: §true", "neither falls nor swaps", "change `large`"],
        ["AddMoves(amount: -1)", "§Heal()", "belongs in `on_hit`", "entry of `on_removed`"],
        ["Put(things: [\"barrel\", ", "§Put(things: [", "a number for each thing", "entry of `on_removed`"],
        ["Blast(area: Drawn([\"#.#\", ", "§Blast(area: Drawn([", "needs a middle cell", "entry"],
        ["(shape: Four", "§(shape: Size(2)", "at least 3 cells", "entry of `rewards`"],
        ["(first: \"flare\"", "§(first: \"barrel\"", "only specials combine", "entry of `combinations`"],
        ["blasts_splash: true", "shapes: §[]", "only one of them", "keep one"],
        [
            "\"geyser\": (",
            "§\"flyer\": (role: Piece), \"geyser\": (",
            "only specials combine",
            "undo the change",
        ],
    ]);
}
