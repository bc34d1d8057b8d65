//! The page's copy of each sample plays as the sample does, and has a picture for all that it shows.

use cluefall_core::Random;
use cluefall_core::match3::{Change, Color, Layer, Move, Piece, TrackedGame};
use cluefall_files::level_hash;
use cluefall_project::pack::Pack;
use cluefall_runtime::Game;
use rayon::prelude::*;

use super::{SAMPLE_FOLDERS, data_of, export, repository};

/// The keys under which the page looks for a piece's pictures.
fn keys_of(piece: &Piece) -> Vec<String> {
    let size = format!("{}x{}", piece.area.width(), piece.area.height());
    let item = piece.item;
    let letters: String = item.color.colors().iter().map(Color::letter).collect();
    match piece.layer {
        Layer::Carpet => vec!["carpet".into()],
        Layer::Treasure => vec![format!("treasure {size}"), format!("rim {size}")],
        Layer::Under | Layer::Middle | Layer::Over => {
            let clock = item.timer.map(|moves| format!("{} {size} t{moves}", item.element));
            [format!("{} {size} {letters} {}", item.element, item.layer_count())]
                .into_iter()
                .chain(clock)
                .collect()
        }
    }
}

/// A random move or booster, if the game goes on.
fn any_move(game: &TrackedGame, random: Random) -> Option<Move> {
    let game = game.game();
    let mut moves = game.legal_moves();
    moves.extend(game.level().rules.boosters.iter().filter_map(|it| game.booster_moves(it.name).pop()));
    let index = random.at(0) as usize % moves.len().max(1);
    moves.into_iter().nth(index)
}

#[test]
fn each_sample_plays_the_same_in_the_page_which_has_every_look_that_it_shows() {
    for folder in SAMPLE_FOLDERS {
        let pack = Pack::open(&repository(folder)).unwrap();
        let data = data_of(&export(&pack, false).unwrap());
        let copies = cluefall_runtime::Pack::read(data["pack"].as_str().unwrap()).unwrap();
        pack.entries.par_iter().enumerate().for_each(|(index, entry)| {
            let listed = &data["levels"][index];
            let copy = copies.level(index).unwrap();
            let hash = level_hash(&entry.puzzle().unwrap().clone().into());
            assert!(copy.hash() == hash && listed["version"] == hash.to_string(), "{}", entry.file);
            let Some(level) = entry.puzzle().unwrap().match3() else { return };
            for seed in 0..3 {
                let mut original = TrackedGame::new(level, seed).unwrap();
                let Game::Match3(mut game) = copy.start(seed).unwrap() else { panic!("{}", entry.file) };
                for turn in 0..30 {
                    assert_eq!(game.events(), original.events(), "{}", entry.file);
                    let pieces = game.events().iter().filter_map(|event| match &event.change {
                        Change::Spawned { piece, .. }
                        | Change::Hit { piece, .. }
                        | Change::Became { piece, .. } => Some(piece),
                        _ => None,
                    });
                    for key in pieces.flat_map(keys_of) {
                        assert!(listed["looks"].get(&key).is_some(), "{}: {key}", entry.file);
                    }
                    let Some(chosen) = any_move(&original, Random::new(seed).stream(turn)) else { break };
                    assert!(game.play(&chosen) && original.play(&chosen));
                }
            }
        });
    }
}
