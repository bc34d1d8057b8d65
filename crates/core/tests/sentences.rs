//! Tests of the sentences that say what elements, rewards, combinations and boosters do.

use cluefall_core::match3::{Effect, Element, ElementPatch, Input, Rules};

#[test]
fn every_built_in_and_library_definition_reads_as_stored() {
    let library = Rules::library();
    let elements = library.elements.iter().map(|it| format!("{}: {}", it.name, library.explain_element(it)));
    let modern = Rules::built_in("modern").unwrap();
    let specials =
        modern.elements[1..7].iter().map(|it| format!("modern {}: {}", it.name, modern.explain_element(it)));
    let rewards = modern.rewards.iter().map(|&it| modern.explain_reward(it));
    let combinations = library.combinations.iter().map(|it| library.explain_combination(it));
    let mut lines: Vec<String> = elements.chain(specials).chain(rewards).chain(combinations).collect();
    lines.extend(library.boosters.iter().map(|it| format!("+{}: {}", it.name, library.explain_booster(it))));
    let mut rules = Rules::built_in("collapse").unwrap();
    lines.extend(
        rules.elements[1..7].iter().map(|it| format!("collapse {}: {}", it.name, rules.explain_element(it))),
    );
    lines.extend(rules.rewards.iter().map(|&it| rules.explain_reward(it)));
    lines.extend(rules.combinations.iter().map(|it| rules.explain_combination(it)));
    rules.input = Input::Link;
    lines.push(rules.explain_reward(rules.rewards[0]));
    let stored: Vec<&str> = include_str!("sentences.txt").lines().collect();
    assert!(lines == stored, "sentences.txt should be:\n{}\n", lines.join("\n"));
}

#[test]
fn the_manual_lists_the_library_with_its_sentences() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/mechanics.md")).unwrap();
    let library = Rules::library();
    for element in library.elements.iter().skip(Rules::default().elements.len()) {
        let row = format!("| `{}` | {} |", element.name, library.explain_element(element));
        assert!(manual.contains(&row), "docs/mechanics.md should have {row}");
    }
}

#[test]
fn a_sentence_uses_the_titles_of_the_elements_that_it_names() {
    let mut rules = Rules::library().clone();
    let mut gourd = Element::clone(rules.element("gourd".parse().unwrap()).unwrap());
    gourd.title = "octopus".into();
    gourd.plural = "octopuses".into();
    rules.set_element(gourd);
    assert!(
        rules.explain_element(rules.element("pot".parse().unwrap()).unwrap()).contains("puts 4 octopuses on")
    );
}

#[test]
fn effects_that_the_library_lacks_read_well_too() {
    let cases = [
        ("Blast(area: Board, count: 3)", "blasts 3 random cells"),
        ("Blast(area: Step(Down))", "blasts the cell below it"),
        ("Blast(area: Diamond(2))", "blasts the cells within 2 steps of it"),
        (r#"Blast(area: Element("ink"))"#, "blasts every cell with ink"),
        (
            r#"Put(things: ["_"], area: Row, onto: Plain, count: 2)"#,
            "removes 2 random plain pieces in its row",
        ),
        (r#"Put(things: ["snow"], area: Board, count: 2)"#, "puts snow on 2 random uncovered things"),
        (r#"Put(things: ["x2r"], area: Step(Left))"#, "puts a 2-layer red crate on a free cell to its left"),
        (r#"Put(things: ["e1"], area: Board, onto: Element("mole"))"#, "puts an egg on every mole"),
        ("Recolor(area: Neighbors, to: Fixed(Blue))", "changes the plain pieces beside it to blue"),
        ("RaiseLiquid(rows: -2)", "lowers the liquid by 2 rows"),
        ("Heal(layers: 1)", "regains 1 layer"),
        ("AddMoves(amount: -128)", "costs the player 128 moves"),
    ];
    for (effect, words) in cases {
        let mut patch = ElementPatch::default();
        patch.on_hit = Some(vec![ron::from_str::<Effect>(effect).unwrap()]);
        let text = Rules::library().explain_element(&patch.applied_to(Element::new("own".parse().unwrap())));
        assert_eq!(text.split_once("is hit, it ").unwrap().1, format!("{words}."));
    }
}
