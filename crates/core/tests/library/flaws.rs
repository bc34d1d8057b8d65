//! The flaws of inputs, boosters, boards, routes and liquid: each names its place and its cause.

use cluefall_core::match3::{Board, Game, Level, Rules, RulesFile};
use ron::extensions::Extensions;

use crate::bench::cell;

#[test]
fn a_wrong_setting_of_the_rules_is_refused_with_its_field_and_cause() {
    let booster = |rest: &str| format!(r#"boosters: [(name: "saw", {rest})]"#);
    let cases = [
        ("min_group: 1".into(), "min_group", "must be from 2 to 8"),
        ("min_group: 9".into(), "min_group", "must be from 2 to 8"),
        (r#"enclosed: "bom""#.into(), "enclosed", "no element is called `bom`"),
        (r#"enclosed: "crate""#.into(), "enclosed", "a loop makes only pieces and specials"),
        (r#"rewards: [(shape: Size(2), gives: "bomb")]"#.into(), "rewards", "at least 3 cells"),
        (r#"input: Link, rewards: [(shape: Size(1), gives: "bomb")]"#.into(), "rewards", "at least 2 cells"),
        (r#"elements: {"ant": (walks: true)}"#.into(), "walks", "`role: Deliverable`"),
        (
            r#"elements: {"ant": (extends: "ingredient", walks: true)}"#.into(),
            "walks",
            "neither falls nor swaps",
        ),
        (booster("used: OnCell"), "boosters", "`saw`: it has no `effects`"),
        (
            booster("used: AsSwap, effects: [Blast(area: Row)]"),
            "boosters",
            "a swap or a shuffle has no `effects`",
        ),
        (booster("used: AnyTime, effects: [Blast(area: Row)]"), "boosters", "needs `used: OnCell`"),
        (
            booster("used: AtStart, effects: [Recolor(area: Board, to: Own)]"),
            "boosters",
            "needs `used: OnCell`",
        ),
        (booster("used: OnCell, effects: [Lose()]"), "boosters", "cannot lose the level"),
        (booster("used: OnCell, effects: [Fly(carry: true)]"), "boosters", "only a combination"),
        (booster("used: OnCell, effects: [Heal()]"), "boosters", "changes the thing itself"),
        (booster(r#"used: OnCell, effects: [Put(things: ["ant"], area: Here)]"#), "boosters", "called `ant`"),
        (booster(r#"used: AsSwap), (name: "saw", used: AsShuffle"#), "boosters", "defined twice"),
    ];
    for (fields, field, cause) in cases {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let file: RulesFile = options.from_str(&format!("Rules(format: 2, {fields})")).expect(&fields);
        let flaw = file.applied_to(&Rules::default()).expect_err(&fields);
        assert!(flaw.field == field && flaw.message.contains(cause), "{fields}: {flaw:?}");
    }
}

#[test]
fn a_wrong_route_or_liquid_is_refused_on_any_board() {
    let cases = [
        ("a1", 0, "routes", "a route has at least 2 cells"),
        ("a1 c1", 0, "routes", "the route goes from a1 to c1, which is not beside it"),
        ("a1 b1 a1", 0, "routes", "routes pass through a1 twice"),
        ("b1 b2", 0, "routes", "the route at b2 is on a hole"),
        ("c1 d1", 0, "routes", "the route at d1 is off the 3 x 2 board"),
        ("a1 b1", 3, "liquid", "the number of rows under liquid is 3, and must be from 0 to 2"),
    ];
    for (route, liquid, field, message) in cases {
        let mut board = Level::from_rows(&[". . .", ". # ."]).unwrap();
        board.routes.push(route.split(' ').map(cell).collect());
        board.liquid = liquid;
        let flaw = Game::new(&board, 0).unwrap_err();
        assert_eq!((flaw.board, flaw.field, flaw.message.as_str()), (0, field, message));
        let mut level = Level::new(8, 8);
        level.later_boards.push(Board::of(&board));
        let flaw = Game::new(&level, 0).unwrap_err();
        assert_eq!((flaw.board, flaw.field, flaw.message), (1, field, format!("board 2: {message}")));
    }
}

#[test]
fn a_level_has_at_most_16_boards() {
    let mut level = Level::new(3, 3);
    level.later_boards = vec![Board::of(&level); 15];
    assert_eq!(level.flaws(), []);
    level.later_boards.push(Board::of(&level));
    assert_eq!(level.flaws()[0].message, "the number of boards is 17, and must be from 1 to 16");
}
