//! What is written reads back equal.

use cluefall_core::match3::built_in::{CHEST, INGREDIENT};
use cluefall_core::match3::*;
use cluefall_core::{Area, Cell, Direction, Property, Random};
use cluefall_files::match3::{
    Replay, read_level, read_replay, read_rules, write_level, write_replay, write_rules,
};

use crate::generator::{BLOCKERS, SPECIALS, clearing_goals};
use crate::{LEVEL, REPLAY, RULES, read};

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

fn some<T, C: FromIterator<T>>(random: &mut Random, mut make: impl FnMut(&mut Random) -> T) -> C {
    (0..pick(random, &[0, 0, 1, 3, 20])).map(|_| make(random)).collect()
}

fn token(random: &mut Random, tokens: &str) -> Thing {
    pick(random, &tokens.split(' ').collect::<Vec<_>>()).parse().unwrap()
}

fn text(random: &mut Random) -> String {
    let awkward = [
        "a",
        " ",
        "\"",
        "\\",
        "\n",
        "\r\n",
        "\t",
        "\0",
        "\u{85}",
        "\u{feff}",
        "é",
        "한",
        "🍎",
        "//",
        "/*",
        "),",
        "\n<<<<<<< ",
    ];
    some(random, |random| pick(random, &awkward))
}

fn count(random: &mut Random) -> u32 {
    random.next_u64() as u32 >> random.below(32)
}

fn property(random: &mut Random) -> Property {
    match random.below(5) {
        0 => Property::Text(text(random)),
        1 => Property::Integer(pick(random, &[0, -3, 1 << 53 | 1, i64::MIN, i64::MAX])),
        2 => Property::Number(pick(random, &[2.0, -0.1, 1e300, 1e16, 5e-324, f64::from(0.1f32)])),
        3 => Property::Number(random.fraction()),
        _ => Property::Switch(random.below(2) == 0),
    }
}

fn goal(random: &mut Random) -> Goal {
    match random.below(7) {
        0 => Goal::Collect(pick(random, &Color::ALL), count(random)),
        1 => pick(random, &clearing_goals()),
        2 => Goal::Deliver(INGREDIENT, count(random)),
        3 => Goal::Score(count(random)),
        4 => Goal::Break(pick(random, &BLOCKERS), count(random)),
        5 => Goal::Cover(count(random)),
        _ => Goal::Fire(pick(random, &SPECIALS), count(random)),
    }
}

const MOVABLE: &str = ". r g b y p o c w r- g| b* .- .| .* - | * @ m f i e1 e5";

fn random_board(random: &mut Random) -> Level {
    let mut level = Level::new(1 + random.below(16) as u8, 1 + random.below(16) as u8);
    for cell in level.tiles.cells() {
        let tile = &mut level.tiles[cell];
        let tokens = pick(random, &[MOVABLE, "# _ x1 x5 x2r x3w s1 s4 v"]);
        tile.thing = if cell == Cell::new(0, 0) { Thing::Random } else { token(random, tokens) };
        tile.flow = pick(random, &Direction::ALL);
        if tile.thing != Thing::Hole {
            tile.set_jelly(random.below(6) as u8);
            tile.carpet = random.below(2) == 0;
            let element = tile.thing.element().and_then(|name| Rules::library().element(name));
            tile.set_lock(if element.is_some_and(|it| it.role.is_piece()) {
                random.below(6) as u8
            } else {
                0
            });
        }
    }
    level
}

pub(crate) fn random_level(random: &mut Random) -> Level {
    let mut level = random_board(random);
    let cells: Vec<Cell> = level.tiles.cells().filter(|&cell| level.has_cell(cell)).collect();
    let cell = |random: &mut Random| pick(random, &cells);
    level.meta.id = (random.below(2) == 0).then(|| text(random));
    level.meta.name = text(random);
    level.meta.notes = text(random);
    level.meta.tags = some(random, text);
    level.meta.properties = some(random, |random| (text(random), property(random)));
    level.rules_name = pick(random, &["plain", "Classic", "squares", "modern", "../규칙.ron"]).into();
    level.rules = Rules::built_in(&level.rules_name).unwrap_or_else(|| random_rules(random));
    for color in Color::ALL {
        level.colors[color] = pick(random, &[0.0, 1.0, 1e-9, 1e9]) * random.fraction();
    }
    level.colors[pick(random, &Color::ALL)] = 1.0;
    level.limit = pick(random, &[Limit::Moves(0), Limit::Seconds(0)]).with_amount(count(random) % Limit::MAX);
    level.goals = some(random, goal);
    level.stars = some(random, count);
    level.move_bonus = level.stars.first().map_or(0, |score| score % 1000);
    let walls: Vec<_> = some(random, |random| (cell(random), pick(random, &Direction::ALL)));
    let wall = |(from, way): (Cell, _)| Wall::between(from, from.step(way).filter(|&to| level.has_cell(to))?);
    level.walls = walls.into_iter().filter_map(wall).collect();
    level.spawners = (random.below(2) == 0).then(|| some(random, cell));
    level.exits = (random.below(2) == 0).then(|| some(random, cell));
    level.portals = some(random, |random| (cell(random), cell(random)));
    level.queues = some(random, |random| (cell(random), some(random, |random| token(random, MOVABLE))));
    level.drops = some(random, |random| {
        let mut drop =
            SpawnerDrop::new(some::<_, Vec<_>>(random, cell), token(random, MOVABLE), random.fraction());
        drop.cap = (random.below(2) == 0).then(|| count(random));
        drop
    });
    level.hazard = (random.below(2) == 0).then(Hazard::default);
    if let Some(hazard) = level.hazard.as_mut().filter(|_| random.below(3) > 0) {
        hazard.every = 1 + count(random) % 50;
        hazard.mean = random.fraction();
        hazard.deviation = random.fraction();
        hazard.leaves = (random.below(2) == 0).then(|| token(random, "x1 x2g s3 e1 v"));
    }
    level.costs.per_move = pick(random, &[2.0, 0.1, 7.25]);
    level.costs.per_wave = pick(random, &[0.5, 0.0]);
    for corner in some::<_, Vec<_>>(random, cell) {
        let area = Area::new(corner, corner.offset(random.below(2) as i32, random.below(2) as i32).unwrap());
        if area.cells().all(|cell| level.has_cell(cell) && level.tiles[cell].thing.element() != Some(CHEST)) {
            area.cells().for_each(|cell| level.tiles[cell] = Tile::default());
            level.put_large(area, Item::new(CHEST).with_layers(1 + random.below(20) as u8));
            level.treasures.insert(0, area);
        }
    }
    level
}

fn random_rules(random: &mut Random) -> Rules {
    let mut rules = Rules::default();
    rules.rewards = some(random, |random| pick(random, RewardName::ALL).reward(pick(random, Shape::NAMED)));
    [rules.colored_specials, rules.tap, rules.slide] = [(); 3].map(|()| random.below(2) == 0);
    rules.bomb = pick(random, &[BombShape::Square(1), BombShape::Square(3), BombShape::Diamond(2)]);
    let score = &mut rules.score;
    [score.piece, score.layer, score.ingredient, score.move_left] = [(); 4].map(|()| count(random));
    rules
}

#[test]
fn any_flawless_level_reads_back_equal() {
    for seed in 0..400 {
        let level = random_level(&mut Random::new(seed));
        assert_eq!(level.flaws(), [], "seed {seed}");
        let text = write_level(&level);
        assert!(text.starts_with("Match3(\n    format: 1,"), "seed {seed}");
        let again = read_level(text.as_bytes(), |_| Ok(level.rules.clone()));
        assert_eq!(again.unwrap_or_else(|error| panic!("seed {seed}: {error}")), level, "seed {seed}");
    }
}

#[test]
fn any_replay_reads_back_and_plays_the_same() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let mut level = random_level(random);
        level.rules = random_rules(random);
        let mut game = Game::new(&level, seed).unwrap();
        let moves =
            std::iter::from_fn(|| game.view().random_move(random).filter(|chosen| game.play(chosen.clone())));
        let text = write_replay(&Replay::record(&level, seed, moves.take(5)).unwrap());
        let again = read_replay(text.as_bytes()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!((again.mismatch(), write_replay(&again)), (None, text), "seed {seed}");
    }
}

#[test]
fn any_rules_read_back_equal() {
    let built_in = Rules::BUILT_IN.iter().map(|name| Rules::built_in(name).unwrap());
    for rules in (0..200).map(|seed| random_rules(&mut Random::new(seed))).chain(built_in) {
        assert_eq!(read_rules(write_rules(&rules).as_bytes()), Ok(rules));
    }
}

#[test]
fn files_of_format_1_are_written_again_byte_for_byte() {
    // Git may check the fixtures out with CRLF.
    assert_eq!(write_level(&read(LEVEL).unwrap()), LEVEL.replace('\r', ""));
    assert_eq!(write_rules(&read_rules(RULES.as_bytes()).unwrap()), RULES.replace('\r', ""));
    let replay = read_replay(REPLAY.as_bytes()).unwrap();
    assert_eq!((write_replay(&replay), replay.mismatch()), (REPLAY.replace('\r', ""), None));
}

#[test]
fn defaults_are_left_out() {
    let expected = r#"Match3(
    format: 1,
    rules: "classic",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1},
    limit: Moves(20),
    board: [
        ". .",
    ],
)
"#;
    assert_eq!(write_level(&Level::new(2, 1)), expected);
    assert_eq!(write_rules(&Rules::default()), "Rules(\n    format: 1,\n)\n");
}
