//! Random levels with every mechanic go out through a mapping, and come in again the same.

use std::collections::BTreeSet;

use cluefall_core::match3::{Color, Thing};
use cluefall_files::match3::write_rules;
use cluefall_project::mapping::Mark;

use super::*;

/// A level with one entry in each list, for new entries to be modelled on.
const MODEL: &str = r#"{"moves": 5, "seconds": 0, "bonus": 0, "costs": [2, 0.5], "stars": [], "boards": [{
    "w": 2, "h": 2, "liquid": 0, "hazard": {"every": 0, "mean": 0, "deviation": 0},
    "things": [[".", "."], [".", "."]], "flow": ["", "", "", ""], "marks": [], "large": [], "goals": [],
    "colors": [{"id": "r", "weight": 1.5}], "regions": [], "spawners": ["1,2", "2,2"], "drops": [], "queues": [],
    "portals": [], "walls": [], "conveyors": [], "routes": []
}]}"#;

/// A mapping whose ids are the tokens of all that a level has.
fn mapping_for(level: &Level) -> String {
    let ids = |tokens: &mut dyn Iterator<Item = String>| {
        let entries = BTreeSet::from_iter(tokens.map(|token| format!("{token:?}: {token:?}")));
        format!("{{{}}}", Vec::from_iter(entries).join(", "))
    };
    let is_large = |thing: &Thing| level.element_of(*thing).is_some_and(|it| it.large);
    let given = || {
        level
            .given_items()
            .map(Thing::from)
            .map(|it| if level.custom_of(it).is_some() { it } else { level.complete(it) })
    };
    let small = || {
        given()
            .filter(|it| !is_large(it))
            .chain([Thing::Hole, Thing::Empty, Thing::Random])
            .map(|it| level.token(it))
    };
    let is_middle = |token: &String| {
        level
            .element_of(level.read_thing(token).unwrap())
            .is_none_or(|it| it.slot == cluefall_core::match3::Slot::Middle)
    };
    let things = ids(&mut small().filter(is_middle));
    let marks = ids(&mut small().filter(|it| !is_middle(it)).chain(["carpet".into(), "exit".into()]));
    let large = ids(&mut given().filter(is_large).map(|it| it.to_string()).chain(["treasure".into()]));
    let goals =
        ids(&mut level.goals_by_board().flatten().map(|goal| Mark::Goal(goal.with_count(0)).to_string()));
    let colors = ids(&mut Color::ALL.into_iter().map(|it| it.letter().to_string()));
    let any = ids(&mut given().map(|it| level.token(it)).chain(small()));
    let leaves = level.boards().find_map(|it| it.hazard?.leaves).map_or(String::new(), |it| level.token(it));
    format!(
        r#"Mapping(rules: "rules.ron", boards: "boards", corner: BottomLeft, first: 1, moves: "moves", seconds: "seconds",
            move_bonus: "bonus", move_cost: "costs.0", wave_cost: "costs.1", stars: "stars", width: "w", height: "h", liquid: "liquid",
            hazard_every: "hazard.every", hazard_mean: "hazard.mean", hazard_deviation: "hazard.deviation", hazard_leaves: {leaves:?},
            layers: [
                (at: "things", ids: {things}),
                (at: "flow", ids: {{"": "", "u": "flow_up", "l": "flow_left", "r": "flow_right"}}),
                (at: "marks", cell: ["x", "y"], id: "id", ids: {marks}),
            ],
            large: (at: "large", cell: ["x", "y"], size: ["w", "h"], id: "id", ids: {large}),
            goals: [(at: "goals", id: "id", count: "count", ids: {goals})],
            colors: (at: "colors", id: "id", weight: "weight", ids: {colors}),
            regions: (at: "regions", cells: (at: "cells", cell: ""), things: (at: "colors", id: 0, weight: 1, ids: {colors})),
            spawners: (at: "spawners", cell: ""),
            drops: (at: "drops", cells: (at: "at", cell: [0, 1]), id: "id", chance: "percent", out_of: 100, every: "every", cap: "cap", ids: {any}),
            queues: (at: "queues", cell: ["x", "y"], things: (at: "things", ids: {any})),
            portals: (at: "portals", cell: [0, 1], to: [2, 3]),
            walls: (at: "walls", cell: "a", to: "b"),
            conveyors: (at: "conveyors", cells: (cell: [0, 1])),
            routes: (at: "routes", cells: (at: "path", cell: ["x", "y"])),
        )"#
    )
}

/// What decides play on each board, in a form that does not depend on spelling or order.
fn essence(level: &Level) -> Vec<String> {
    let board = |board: Level| {
        let whole = |thing: Thing| board.complete(thing);
        let layer = |item: Option<cluefall_core::match3::Item>| item.map(|it| whole(it.into()));
        let tiles = board
            .cells()
            .map(|at| (at, board.tiles[at]))
            .map(|(at, it)| (at, whole(it.thing), layer(it.under), layer(it.over), it.carpet, it.flow));
        let shares = |at| {
            let total: f64 = board.colors_at(at).iter().map(|it| it.1).sum();
            Vec::from_iter(
                board
                    .colors_at(at)
                    .iter()
                    .map(|(color, weight)| format!("{color:?} {:.1}", weight / total + 0.003)),
            )
        };
        let large = BTreeSet::from_iter(
            board.large.iter().map(|it| format!("{} {}", it.area, board.complete(it.item.into()))),
        );
        let drops = board.drops.iter().filter(|it| !it.at.is_empty());
        let drops = BTreeSet::from_iter(
            drops.map(|it| format!("{:?}", (&it.at, whole(it.thing), it.chance as f32, it.every, it.cap))),
        );
        let queues = board
            .queues
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(at, it)| (*at, Vec::from_iter(it.iter().copied().map(whole))));
        let goals = Vec::from_iter(board.goals.iter().filter(|goal| goal.count() != Some(0)).copied());
        let treasures = BTreeSet::from_iter(board.treasures.iter().map(ToString::to_string));
        let hazard =
            board.hazard.map(|it| (it.every, it.mean as f32, it.deviation as f32, it.leaves.map(whole)));
        [
            format!("{:?}", (Vec::from_iter(tiles), large, treasures)),
            format!("{:?}", Vec::from_iter(board.cells().map(shares))),
            format!("{:?}", (drops, Vec::from_iter(queues), goals, hazard)),
            format!(
                "{:?}",
                (
                    board.paths().spawners,
                    &board.walls,
                    &board.portals,
                    &board.conveyors,
                    &board.routes,
                    board.liquid
                )
            ),
        ]
    };
    level
        .boards()
        .flat_map(board)
        .chain([format!("{:?}", (level.limit, &level.stars, level.move_bonus, level.costs))])
        .collect()
}

#[test]
fn every_part_of_a_level_survives_an_export_and_an_import() {
    let mut tried = 0;
    for (seed, wanted) in random_games::all_kinds(0..40) {
        let leaves = BTreeSet::from_iter(wanted.boards().filter_map(|it| Some(it.hazard?.leaves)));
        // A mapping names one thing for all hazards to leave, and custom things come from a Game file.
        if leaves.len() > 1 || !wanted.customs.is_empty() {
            continue;
        }
        let rules = write_rules(&wanted.rules);
        let studio =
            Studio::with(&[("1.json", MODEL), ("mapping.ron", &mapping_for(&wanted)), ("rules.ron", &rules)]);
        let mut pack = studio.import();
        let id = level(&pack, 0).meta.id.clone();
        *level_mut(&mut pack, 0) = wanted.clone();
        level_mut(&mut pack, 0).meta.id = id;
        if let Err(error) = try_export(&pack, false) {
            panic!("seed {seed}: {error}\n{}", cluefall_files::match3::write_level(&wanted));
        }
        let again = studio.try_import("").unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        for (got, wanted) in essence(level(&again, 0)).into_iter().zip(essence(&wanted)) {
            assert_eq!(got, wanted, "seed {seed}");
        }
        tried += 1;
    }
    assert!(tried > 70, "{tried}");
}
