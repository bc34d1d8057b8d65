//! Game files that give ids, names and pictures to the elements of their own rules.

use cluefall_core::Cell;
use cluefall_files::game::{ElementKey, GameConfig, MECHANICS, mechanic_of, read_game, write_game};

use crate::mechanics::level;

const GAME: &str = r#"Game(
    format: 2,
    things: {
        "r": (id: "1"),
        "x2": (id: "22"),
        "*": (id: "30"),
        "barrel": (id: "50", name: "Keg", picture: "art/keg.png"),
        "barrel:3": (id: "53", name: "Full keg"),
        "fuse:r": (id: "61"),
        "ink": (id: "1", name: "Oil"),
        "jelly1": (id: "2", name: "Sand"),
        "acorn": (id: "70"),
    },
    hidden: ["lines", "geyser", "conveyors"],
)
"#;

pub(crate) fn game() -> GameConfig {
    read_game(GAME.as_bytes()).unwrap()
}

#[test]
fn the_format_is_the_oldest_that_holds_the_file() {
    let mut game = game();
    assert_eq!(write_game(&game), GAME);
    game.things.retain(|(key, _)| ["r", "x2", "*", "jelly1"].contains(&&*key.to_string()));
    assert!(write_game(&game).contains("format: 2"));
    game.hidden.truncate(1);
    assert!(write_game(&game).contains("format: 1"));
}

#[test]
fn a_name_serves_its_variants_and_a_short_token_only_itself() {
    let game = game();
    let keys = [
        "barrel:2", "barrel:3", "fuse:rt5", "fuse:gt5", "ink:4", "x2", "x2r", "*", "r*", "jelly:1", "jelly2",
    ];
    let ids = keys.map(|key| game.id_of(key.parse().unwrap()));
    assert_eq!(ids, ["50", "53", "61", "", "1", "22", "", "30", "", "2", ""]);
}

#[test]
fn the_rules_say_which_layer_an_id_is_on() {
    let mut game = game();
    let mut level = level();
    let on = |layer| game.element_with_id(&level, layer, "1").map(|key| key.to_string());
    assert_eq!([on("board"), on("under"), on("over")], [Some("r".into()), Some("ink".into()), None]);
    assert_eq!(game.names_at(&level, Cell::new(1, 0)), ["random piece", "Oil"]);
    assert_eq!(game.names_at(&level, Cell::new(1, 2)), ["clam"]);
    assert_eq!(game.goal_target_name(level.goals[0]), Some("Oil"));

    let cell = Cell::new(4, 3);
    "ink:3".parse::<ElementKey>().unwrap().put(&mut level, cell);
    assert_eq!(level.tiles[cell].under, "ink:3".parse().ok());

    assert_eq!(game.id_clash(&level), None);
    game.things[3].1.id = "22".into();
    assert_eq!(game.id_clash(&level).unwrap(), "`x2` and `barrel` have the same id, `22`");
}

#[test]
fn an_element_is_hidden_by_its_name_or_its_mechanic() {
    let game = game();
    let hidden = ["geyser", "row_line", "line", "bomb", "barrel"]
        .map(|name| game.hides_element(name.parse().unwrap()));
    assert_eq!(hidden, [true, true, true, false, false]);
    for element in &cluefall_core::match3::Rules::default().elements[1..] {
        assert!(mechanic_of(element.name).is_some_and(|word| MECHANICS.contains(&word)), "{}", element.name);
    }
}

#[test]
fn a_near_miss_of_our_own_word_is_a_typo_unless_the_file_says_format_2() {
    for (field, near) in [(r#"things: {"block1": (id: 1)}"#, "lock1"), (r#"hidden: ["portal"]"#, "portals")] {
        let error = read_game(format!("Game({field})").as_bytes()).unwrap_err();
        assert!(error.help.starts_with(&format!("did you mean `{near}`?")), "{error}");
        let game = read_game(format!("Game(format: 2, {field})").as_bytes()).unwrap();
        assert_eq!(read_game(write_game(&game).as_bytes()), Ok(game));
    }
    assert!(
        read_game(br#"Game(format: 2, hidden: ["time limits"])"#).unwrap_err().help.contains("`time limit`")
    );
}
