//! Every line of play to a depth, counted and hashed, as chess programs check their move generators.
//!
//! The table is independent of both engines, so a rewrite that changes the two alike still fails here.

use std::fs;

use cluefall_core::match3::{Game, Move};

use crate::playthroughs::{folder, playthroughs};

/// FNV-1a, which gives the same hash on every platform.
fn hash_text(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The table depends on every byte of this text.
fn state_text(game: &Game) -> String {
    let position = game.position();
    let tiles = position
        .tiles
        .iter()
        .map(|(_, it)| format!("{} {} {} {}", it.thing, it.jelly(), it.lock(), it.carpet));
    let mut parts: Vec<String> = tiles.collect();
    parts.extend(position.large.iter().map(|large| format!("{} {}", large.area, large.item.layers)));
    parts.extend(position.treasures.iter().map(ToString::to_string));
    parts.extend(position.hazard.map(|warning| warning.moves.to_string()));
    parts.extend(position.hazard.and_then(|warning| warning.target).map(|cell| cell.to_string()));
    parts.extend(position.goals.iter().map(ToString::to_string));
    parts.push(format!("{} {}", position.score, position.outcome));
    parts.join(",")
}

/// The number of games `depth` moves on, with each swap played from both of its cells, and the sum of the
/// hashes of every state on the way. A sum does not depend on the order in which moves are listed.
fn count(game: &Game, depth: u32) -> (u64, u64) {
    let mut hash = hash_text(0xcbf2_9ce4_8422_2325, &state_text(game));
    if depth == 0 {
        return (1, hash);
    }
    let listed = game.legal_moves();
    let reversed = listed.iter().filter(|it| matches!(it, Move::Swap(..))).map(|it| it.reversed());
    let mut nodes = 0;
    for chosen in listed.iter().cloned().chain(reversed) {
        let mut next = game.clone();
        assert!(next.play(chosen));
        let (below, their_hash) = count(&next, depth - 1);
        nodes += below;
        hash = hash.wrapping_add(their_hash);
    }
    (nodes, hash)
}

#[test]
fn node_counts_and_state_hashes_are_as_in_the_table() {
    let playthroughs = playthroughs();
    let table = fs::read_to_string(folder().join("node-counts.tsv")).unwrap();
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(rows.len() >= 20);
    for row in rows {
        let [name, seed, depth, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let game = Game::new(&playthroughs[name].level, seed.parse().unwrap()).unwrap();
        let (nodes, hash) = count(&game, depth.parse().unwrap());
        assert_eq!(format!("{name}\t{seed}\t{depth}\t{nodes}\t{hash:016x}"), row);
    }
}
