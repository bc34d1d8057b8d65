//! Small boards on which nothing happens but what a test does.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Game, Goal, Item, Level, Limit, Move, Name, Rules, Slot, Tile};
use cluefall_files::match3::read_rules;

/// Two specials that a tap fires and that come back: `idle` does nothing, and `hammer` blasts the cell on its right.
const TOOLS: &str = r#"
    tap: true,
    slide: false,
    elements: {
        "idle": (role: Special, hurt_by: [], on_removed: [Put(things: ["idle"], area: Here)]),
        "hammer": (extends: "idle", on_removed: [Blast(area: Step(Right)), Put(things: ["hammer"], area: Here)]),
    },
"#;

/// The columns that [`level`] adds on the right, to hold an `idle`.
const MARGIN: usize = 2;

pub(crate) fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

pub(crate) fn name(text: &str) -> Name {
    text.parse().unwrap()
}

pub(crate) fn item(token: &str) -> Item {
    token.parse().unwrap()
}

/// A level with the whole library and no spawners, from rows with `/` between them. It always has a legal move, so it
/// is never shuffled.
pub(crate) fn level(rows: &str) -> Level {
    let with_margin = |(y, row): (usize, &str)| format!("{row} # {}", if y == 0 { "idle" } else { "#" });
    let mut level =
        Level::from_rows(&rows.split('/').enumerate().map(with_margin).collect::<Vec<_>>()).unwrap();
    level.rules = read_rules(format!("Rules(format: 2, {TOOLS})").as_bytes()).unwrap();
    level
        .rules
        .add_from_library(&Vec::from_iter(Rules::library().elements.iter().map(|element| element.name)));
    level.spawners = Some(BTreeSet::new());
    level.limit = Limit::Moves(30);
    level
}

/// A level in which `c1-c2` matches three reds in row 2, beside the things in `rest`, which start at d2.
pub(crate) fn beside_match(rest: &str) -> Level {
    level(&format!("_ _ r {} / r r g {rest}", "_ ".repeat(rest.split(' ').count())))
}

/// Gives a level the input of a built-in rule set, and what its groups earn.
pub(crate) fn with_input(mut level: Level, rules: &str) -> Level {
    let rules = Rules::built_in(rules).unwrap();
    level.rules.input = rules.input;
    level.rules.enclosed = rules.enclosed;
    level.rules.colored_specials = rules.colored_specials;
    level.rules.rewards = rules.rewards;
    level
}

pub(crate) fn with_goals(mut level: Level, goals: &[Goal]) -> Level {
    level.goals = goals.into();
    level
}

/// Puts a cover or an underlay on each of some cells.
pub(crate) fn with_layer(mut level: Level, token: &str, cells: &str) -> Level {
    let slot = level.element(item(token).element).unwrap().slot;
    for place in cells.split(' ') {
        level.tiles[cell(place)].set_item(slot, Some(item(token)));
    }
    level
}

pub(crate) fn with_large(mut level: Level, token: &str, area: &str) -> Level {
    level.put_large(area.parse().unwrap(), item(token));
    level
}

/// Makes the first cell of each pair a spawner, with the second as its queue.
pub(crate) fn with_queues(mut level: Level, queues: &[(&str, &str)]) -> Level {
    for &(place, tokens) in queues {
        level.spawners.get_or_insert_default().insert(cell(place));
        level.queues.insert(cell(place), tokens.split(' ').map(|token| token.parse().unwrap()).collect());
    }
    level
}

/// The game after some legal moves. The move `wait` touches nothing.
#[track_caller]
pub(crate) fn seeded(level: &Level, seed: u64, moves: &str) -> Game {
    let mut game = Game::new(level, seed).unwrap();
    let wait = Move::Tap(Cell::new(level.tiles.width() - 1, 0));
    for text in moves.split_whitespace() {
        assert!(
            game.play(if text == "wait" { wait.clone() } else { text.parse().unwrap() }),
            "{text} is not legal"
        );
    }
    game
}

#[track_caller]
pub(crate) fn after(level: &Level, moves: &str) -> Game {
    seeded(level, 0, moves)
}

pub(crate) fn is_legal(level: &Level, text: &str) -> bool {
    after(level, "").play(text.parse().unwrap())
}

fn drawn(game: &Game, token: impl Fn(&Tile) -> String) -> String {
    let row = |row: &[Tile]| row[..row.len() - MARGIN].iter().map(&token).collect::<Vec<_>>().join(" ");
    game.position().tiles.rows().map(row).collect::<Vec<_>>().join(" / ")
}

/// What stands on each cell, as [`level`] reads it.
pub(crate) fn board(game: &Game) -> String {
    drawn(game, |tile| tile.thing.to_string())
}

/// The covers or the underlays, with `.` for none.
pub(crate) fn layer(game: &Game, slot: Slot) -> String {
    drawn(game, |tile| tile.item(slot).map_or(".".into(), |item| item.to_string()))
}

pub(crate) fn carpet(game: &Game) -> String {
    drawn(game, |tile| if tile.carpet { "1" } else { "." }.into())
}

/// The tokens of the large things.
pub(crate) fn large(game: &Game) -> String {
    game.position().large.iter().map(|large| large.item.to_string()).collect::<Vec<_>>().join(" ")
}

/// How many cells hold this element.
pub(crate) fn count(game: &Game, element: &str) -> usize {
    game.position().tiles.iter().filter(|(_, tile)| tile.thing.element() == Some(name(element))).count()
}

/// Every different board that some moves lead to, over many seeds.
pub(crate) fn all_boards(level: &Level, moves: &str) -> Vec<String> {
    Vec::from_iter((0..100).map(|seed| board(&seeded(level, seed, moves))).collect::<BTreeSet<_>>())
}
