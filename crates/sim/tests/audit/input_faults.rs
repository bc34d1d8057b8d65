//! Mistakes with taps, paths, boosters, walkers and liquid, each of which the audit must name.

use cluefall_core::match3::{Effect, Input, Level, LogStatement, Shape, Weights};
use cluefall_sim::match3::{Audit, Departure};

use crate::inputs::{level_of, logged, with_liquid, with_walker};
use crate::logger::{Detail, audit, describe};
use crate::text_log::TextLog;
use crate::whole_turns::by_turn;

/// Audits a log whose rows are written with ` / ` between them, and whose statements with `; `.
fn audit_text(text: &str) -> Audit {
    let mut log = TextLog::new(0);
    log.write_line(text.replace("; ", "\n").replace(" / ", "\n"));
    log.audit()
}

const GROUPS: &str = "board / y b y b y / b y b y b / g p g p g / p g p g p / r r r b y / r r g y b";
const RING: &str = "board / y b y b r / b y b y b / g p g p g / r r r g p / r g r b r / r r r y b";
const LOOP: &str = "move a4-b4-c4-c5-c6-b6-a6-a5-a4";

#[test]
fn each_mistake_in_a_move_is_named_alone() {
    use Departure::*;
    let collapse = |rest: &str| format!("rules collapse; {GROUPS}; {rest}");
    let link = |rest: &str| format!("rules link; {GROUPS}; {rest}");
    let ring = |rest: &str| format!("rules link; {RING}; {LOOP}; {rest}");
    let without_e6 = "board / y b y b o / b y b y y / g p g p b / p g p g g / r r r b p / r r g y y";
    let right = "board / o c o b y / c b y y b / y y b p g / b p g g p / g g p b y / p SPECIAL g y b";
    let cases = [
        (collapse(&format!("move e6; {without_e6}")), IllegalMove, "no group of 2 or more"),
        (collapse(&format!("move a5-b5; {without_e6}")), IllegalMove, "a move is one tap"),
        (link(&format!("move e6; {without_e6}")), IllegalMove, "2 cells or more"),
        (link(&format!("move a5-c5; {without_e6}")), IllegalMove, "broken between a5 and c5"),
        (link(&format!("move b5-c5-d5; {without_e6}")), IllegalMove, "mixes red and blue"),
        (link(&format!("move a5-b5-a5-a6; {without_e6}")), IllegalMove, "comes to a5 twice"),
        (link(&format!("move +hammer; {without_e6}")), IllegalMove, "one cell"),
        (collapse(&format!("move b6; {GROUPS}")), MoveRefused, "b6 is legal"),
        (link(&format!("move c5-b5-b6; {GROUPS}")), MoveRefused, "c5-b5-b6 is legal"),
        (link(&format!("move +hammer:e6; {GROUPS}")), MoveRefused, "+hammer:e6 is legal"),
        (link(&format!("move +shuffle; {GROUPS}")), MoveRefused, "+shuffle is legal"),
        (link(&format!("move +line:e6; clear e6; {without_e6}")), WrongBlast, "the line booster spared"),
        (collapse(&format!("move b6; {}", right.replace("SPECIAL", "*"))), SpecialKind, "made a bomb"),
        (collapse(&format!("move a6; {}", right.replace("SPECIAL", "-"))), SpecialCell, "belongs at a6"),
        (
            collapse(
                "move b6; board / o c o b y / c o y y b / y b b p g / b y g g p / g p p b y / p g g y b",
            ),
            SpecialMissing,
            "made no special",
        ),
        (
            collapse(
                "move b6; board / o c y b y / c o b y b / y b g p g / b y p g p / g p r b y / p g g y b",
            ),
            PartialMatch,
            "was cleared but for c5",
        ),
        (
            link(
                "move c5-b5-a5-a6; board / y o o b y / b b y y b / g y b p g / p p g g p / r g p b y / r r g y b",
            ),
            PartialMatch,
            "the red path at a5 b5 c5 a6 was cleared but for a5 a6",
        ),
        (
            ring("board / o c o b r / c o c y b / o b o p g / y y y g p / b p b b r / g g* g y b"),
            LoopLeft,
            "e5",
        ),
        (
            ring("board / o c o b o / c r c y c / o b o p b / y y y g g / b p b b p / g g* g y b"),
            LoopRefill,
            "that colour at b2",
        ),
        (
            ring("board / o c o b o / c o c y c / o b o p b / y y y g g / b p b b p / g g g y b"),
            LoopInside,
            "should have a green bomb",
        ),
    ];
    let mut failures = Vec::new();
    for (text, cause, words) in cases {
        let audit = audit_text(&text);
        if !matches!(&audit.faults[..], [fault] if fault.cause == cause && fault.message.contains(words)) {
            failures.push(format!("{cause}, {words}:\n{}", describe(&audit)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(audit_text(&collapse(&format!("move b6; {}", right.replace("SPECIAL", "-")))).is_ok());
    assert!(
        audit_text(&ring("board / o c o b o / c o c y c / o b o p b / y y y g g / b p b b p / g g* g y b"))
            .is_ok()
    );
}

#[test]
fn a_booster_for_the_start_is_illegal_after_a_move() {
    let boards =
        ["r r b y / g b y g", "o c b y / g b y g", "o c b y / - * @ g"].map(|rows| format!("board / {rows}"));
    let late = audit_text(&format!(
        "rules collapse; {}; move a1; {}; move +head_start; {}",
        boards[0], boards[1], boards[2]
    ));
    assert!(matches!(&late.faults[..], [fault] if fault.message.ends_with("only for before the first move")));
    assert!(audit_text(&format!("rules collapse; {}; move +head_start; {}", boards[1], boards[2])).is_ok());
}

#[test]
fn a_cascade_is_named_with_or_without_a_board_and_a_clear_for_it() {
    let start = "rules collapse; board / y b y b / b y b y / p o p o / g p o p / r b y b / r g g o; move a5";
    let between = "board / c b y b / w y b y / y o p o / b p o p / p b y b / g g g o";
    let end = "board / o c w b / c b y y / w y b o / y o p p / b p o b / p b y o";
    assert!(audit_text(&format!("{start}; {between}")).is_ok());
    for middle in [
        between.into(),
        format!("{between}; clear a6 b6 c6"),
        "// by turn".into(),
        "clear a5 a6 b6 c6".into(),
    ] {
        let audit = audit_text(&format!("{start}; {middle}; {end}"));
        let causes: Vec<_> = audit.faults.iter().map(|fault| fault.cause).collect();
        assert_eq!(causes, [Departure::ExtraCascade], "{middle}\n{}", describe(&audit));
        assert!(audit.faults[0].message.contains("a6 b6 c6"));
    }
}

/// Asserts that games which are played on `played` and judged by `level` have faults, nearly all with this cause.
fn assert_named(played: &Level, level: &Level, detail: Detail, cause: Departure) {
    for is_by_turn in [false, true] {
        let mut log = Vec::new();
        for seed in 0..4 {
            log.push(LogStatement::Level(Box::new(level.clone())));
            log.extend(logged(played, seed, detail, false).into_iter().skip(1));
        }
        let audit = audit(&if is_by_turn { by_turn(&log) } else { log });
        let named = audit.faults.iter().filter(|fault| fault.cause == cause).count();
        let input = level.rules.input;
        let causes: Vec<_> =
            audit.by_cause().into_iter().map(|(cause, faults)| (cause, faults.len())).collect();
        println!("{cause}, {input:?}, by turn {is_by_turn}: {causes:?}");
        assert!(
            named > 0 && named * 5 >= audit.faults.len() * 4,
            "{input:?}, {is_by_turn}, {causes:?}\n{}",
            describe(&audit)
        );
    }
}

#[test]
fn a_walker_that_does_not_walk_is_named() {
    for input in Input::ALL {
        let mut level = with_walker(level_of(input));
        level.colors = Weights::even(4);
        let mut played = level.clone();
        played.routes.clear();
        assert_named(
            &played,
            &level,
            Detail { clear: input == Input::Link, ..Detail::BARE },
            Departure::WrongWalk,
        );
    }
}

#[test]
fn things_that_sink_in_liquid_are_named() {
    for input in Input::ALL {
        let mut level = level_of(input);
        level.liquid = 4;
        assert_named(
            &level_of(input),
            &level,
            Detail { clear: input == Input::Link, ..Detail::BARE },
            Departure::WrongFlow,
        );
    }
}

#[test]
fn liquid_that_rises_too_far_is_named() {
    let level = with_liquid(level_of(Input::Collapse));
    let mut bottle = (*level.element("bottle".parse().unwrap()).unwrap()).clone();
    bottle.on_removed = vec![Effect::RaiseLiquid { rows: 2 }];
    let mut played = level.clone();
    played.rules.set_element(bottle);
    assert_named(&played, &level, Detail::FULL, Departure::WrongLiquid);
}

#[test]
fn a_game_with_other_rewards_is_named() {
    let mut level = level_of(Input::Collapse);
    level.colors = Weights::even(4);
    let mut played = level.clone();
    played.rules.rewards.retain(|reward| reward.shape != Shape::Size(5));
    assert_named(&played, &level, Detail::BARE, Departure::SpecialMissing);
}
