//! The sprites and boards that the tests check and the contact sheets show.

use cluefall_art::match3::{Sprite, picture_names};
use cluefall_core::match3::{
    Color, ColorRule, Element, Goal, Item, ItemColor, Large, Level, Role, Rules, Slot, Thing, Wall, Weights,
};
use cluefall_core::{Area, Cell, Direction};

/// A level whose rules have the whole library.
pub(crate) fn library_level() -> Level {
    let mut level = Level::new(9, 9);
    level.rules = Rules::library().clone();
    level
}

/// The sprite of a token, with the library's rules.
pub(crate) fn sprite(token: &str) -> Sprite {
    Sprite::thing(&library_level(), token.parse::<Thing>().unwrap())
}

/// The sprite of a large thing of `level`.
pub(crate) fn large_in(level: &Level, token: &str, width: u8, height: u8) -> Sprite {
    let area = Area::new(Cell::new(0, 0), Cell::new(width - 1, height - 1));
    Sprite::large(level, &Large::new(area, token.parse().unwrap()))
}

/// The sprite of a large thing, with the library's rules.
pub(crate) fn large(token: &str, width: u8, height: u8) -> Sprite {
    large_in(&library_level(), token, width, height)
}

/// An element called `own`.
pub(crate) fn own(picture: &str, slot: Slot, role: Role) -> Element {
    let mut element = Element::new("own".parse().unwrap());
    element.picture = picture.into();
    element.slot = slot;
    element.role = role;
    element.color = ColorRule::Optional;
    element.max_layers = 99;
    element
}

/// A picture as a blocker, a coloured blocker, a coloured piece, a tinted blocker, a cover and an underlay.
pub(crate) fn uses_of(picture: &str) -> [Sprite; 6] {
    let blocker = own(picture, Slot::Middle, Role::Obstacle);
    let mut tinted = blocker.clone();
    tinted.tint = "#30c8a0".into();
    let item = Item::new(blocker.name);
    [
        Sprite::item(&blocker, item),
        Sprite::item(&blocker, item.with_color(ItemColor::Of(Color::Blue)).with_layers(3)),
        Sprite::item(&own(picture, Slot::Middle, Role::Piece), item.with_color(ItemColor::Of(Color::Red))),
        Sprite::item(&tinted, item),
        Sprite::item(&own(picture, Slot::Over, Role::Obstacle), item.with_layers(2)),
        Sprite::item(&own(picture, Slot::Under, Role::Obstacle), item.with_layers(2)),
    ]
}

/// Every picture in every use.
pub(crate) fn pictures() -> Vec<Sprite> {
    picture_names().flat_map(uses_of).collect()
}

/// Every element of the library, and some in more than one state.
pub(crate) fn library() -> Vec<Sprite> {
    let own = Rules::library().elements.iter().skip(Rules::default().elements.len());
    let states = "balloon:r balloon:y oyster:1 pot:1 snow:4 ink:3 key:b key:y fuse:gt9 fuse:pt2 chameleon:o mystery:c \
                  hourglass:r moth:b cross:r cross:w star:g double_bomb:y dye:b rack:rg catapult:t1";
    own.map(|element| element.name.as_str()).chain(states.split_whitespace()).map(sprite).collect()
}

/// Every kind of built-in sprite but goals, which borrow the others' pictures.
pub(crate) fn sprites() -> Vec<Sprite> {
    let letters = || Color::ALL.map(Color::letter).into_iter();
    let mut tokens: Vec<String> = letters().map(String::from).collect();
    for sign in ["-", "|", "*"] {
        tokens.extend(letters().chain(['.']).map(|color| format!("{color}{sign}")).chain([sign.into()]));
    }
    tokens.extend(". i @ m f v k # _".split(' ').map(String::from));
    for start in ["e", "s", "x", "jelly:", "lock:"] {
        tokens.extend((1..=5).map(|layers| format!("{start}{layers}")));
    }
    tokens.extend(letters().zip((1..=5).cycle()).map(|(color, layers)| format!("x{layers}{color}")));

    let mut sprites: Vec<Sprite> = tokens.iter().map(|token| sprite(token)).collect();
    sprites.extend(Direction::ALL.map(Sprite::ConveyorArrow));
    sprites.extend(
        [Direction::Right, Direction::Up, Direction::Down].map(|way| Sprite::Conveyor(Direction::Right, way)),
    );
    sprites.extend([Sprite::Carpet, Sprite::Spawner, Sprite::Exit, Sprite::HazardMark]);
    sprites.extend(Direction::ALL.map(Sprite::RouteArrow));
    sprites.extend(
        [None, Some(Direction::Left), Some(Direction::Up)]
            .map(|it| Sprite::Route(it, Some(Direction::Right))),
    );
    sprites.extend([Sprite::Home, Sprite::Liquid, Sprite::LiquidSurface]);
    sprites.extend(Rules::default().boosters.iter().map(Sprite::booster));
    sprites.extend(Direction::ALL.map(Sprite::Flow));
    sprites.extend([true, false].map(|upright| Sprite::Wall { upright }));
    sprites.extend([1, 6, 7, 8, 19].into_iter().flat_map(|pair| {
        [Sprite::PortalIn(pair, Direction::Down), Sprite::PortalOut(pair, Direction::Down)]
    }));
    sprites.extend(Direction::ALL.map(|flow| Sprite::PortalIn(2, flow)));
    sprites.extend(Direction::ALL.map(|flow| Sprite::PortalOut(2, flow)));
    sprites.extend([
        large("chest:20", 1, 1),
        Sprite::Treasure { width: 1, height: 1 },
        Sprite::TreasureRim { width: 1, height: 1 },
    ]);
    sprites
}

/// One goal for each icon.
pub(crate) fn goals() -> Vec<Sprite> {
    let mut goals = vec![Goal::Collect(Color::Red, 1), Goal::Treasures, Goal::Score(1), Goal::Cover(1)];
    let names = "ingredient jelly lock egg crate stone vine chest line bomb rainbow munchkin flyer";
    goals.extend(names.split(' ').map(|name| Goal::Break(name.parse().unwrap(), 1)));
    goals.into_iter().map(|goal| Sprite::goal(&Level::new(1, 1), goal)).collect()
}

/// A level with every built-in mechanic at once.
pub(crate) fn busy_level() -> Level {
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    let area = |name: &str| name.parse::<Area>().unwrap();
    let mut level = Level::from_rows(&[
        "# . . . # . . . #",
        ". . r- . . . b* . .",
        ". . . . @ . . g| .",
        ". . . . . . . . .",
        "x1 x2 x3 . # . s1 s3 s5",
        ". . . . . . . . .",
        ". . . . . . . . .",
        ". . . . . . . . .",
        "# # . . . . . . #",
    ])
    .unwrap();
    level.colors = Weights::even(6);
    for (name, thing) in [("c1", "i"), ("d6", "e2"), ("e6", "v"), ("h8", "_")] {
        level.tiles[cell(name)].thing = thing.parse().unwrap();
    }
    for (layers, (jellied, locked)) in
        (1..).zip(area("a4:e4").cells().zip(area("f4:i4").cells().chain([cell("a3")])))
    {
        level.tiles[jellied].set_jelly(layers);
        level.tiles[locked].set_lock(layers);
    }
    area("f7:h9").cells().for_each(|cell| level.tiles[cell].set_jelly(cell.y - 5));
    area("a5:b5").cells().for_each(|cell| level.tiles[cell].set_jelly(2));
    area("c8:f9").cells().for_each(|cell| level.tiles[cell].carpet = true);
    area("g6:h6").cells().for_each(|cell| level.tiles[cell].flow = Direction::Right);
    level.put_large(area("a6:b7"), "chest:12".parse().unwrap());
    level.conveyors.push(["c6", "c7", "d7", "e7"].map(cell).into());
    level.routes.push(["f6", "f7", "g7"].map(cell).into());
    level.liquid = 1;
    level.treasures.push(area("g7:h9"));
    level.walls.extend(["c2-c3", "d2-d3", "d2-e2"].map(|wall| wall.parse::<Wall>().unwrap()));
    level.portals.insert(cell("a8"), cell("i2"));
    level.spawners = Some(area("f1:h1").cells().collect());
    level
}

/// A level with the library's covers, underlays and large things, and a conveyor.
pub(crate) fn library_board() -> Level {
    let area = |name: &str| name.parse::<Area>().unwrap();
    let mut level = library_level();
    for (at, token) in [
        ("a1:b2", "rack"),
        ("c1:d2", "powder_keg"),
        ("e1:g2", "ogre:b"),
        ("h1:i3", "curtain"),
        ("a3:c3", "rack:rby"),
    ] {
        level.put_large(area(at), token.parse().unwrap());
    }
    let flats = [
        ("a4:b4", "snow"),
        ("c4:d4", "snow:4"),
        ("e4:f4", "bubble"),
        ("g4:i4", "gate"),
        ("a5:c5", "mud"),
        ("d5:f5", "ink"),
        ("g5:i5", "ink:3"),
    ];
    for (at, token) in flats {
        let item: Item = token.parse().unwrap();
        let slot = level.element(item.element).unwrap().slot;
        area(at).cells().for_each(|cell| level.tiles[cell].set_item(slot, Some(item)));
    }
    for (cell, token) in
        area("a6:i6").cells().zip("fuse:rt2 key:g moth:y balloon:b pot mole joker cross:p hive".split(' '))
    {
        level.tiles[cell].thing = token.parse().unwrap();
    }
    level.conveyors.push("b7 c7 d7 d8 d9 c9 b9 b8".split(' ').map(|name| name.parse().unwrap()).collect());
    level.conveyors.push(area("f8:i8").cells().collect());
    level
}
