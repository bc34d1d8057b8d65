//! Boosters.

use cluefall_core::match3::{Element, Game, Level, Limit, Outcome, Rules};

use crate::bench::*;

#[test]
fn row_54_a_hammer_hits_a_cell_and_a_line_its_row() {
    let level = level("x2 r g / x1 x1 x1");
    assert_eq!(board(&after(&level, "+hammer:a1")), "x1 r g / x1 x1 x1");
    assert_eq!(board(&after(&level, "+hammer:b2")), "x2 _ g / x1 r x1");
    assert_eq!(board(&after(&level, "+line:b1")), "x1 _ _ / x1 x1 x1");
    for illegal in ["+hammer", "+hammer:d1", "+hammer:a9", "+hammer:a1-b1", "+shuffle:a1", "+saw:a1"] {
        assert!(!is_legal(&level, illegal), "{illegal}");
    }
}

#[test]
fn row_54_a_booster_costs_nothing_so_no_timer_runs_and_no_conveyor_moves() {
    let mut level = level("fuse:rt1 g x2");
    level.conveyors.push(["a1", "b1"].map(cell).into());
    let game = after(&level, "+hammer:c1");
    assert_eq!((board(&game).as_str(), game.position().moves_left), ("fuse:rt1 g x1", Some(30)));
    assert_eq!((game.totals().moves, game.totals().boosters), (0, 1));
    level.limit = Limit::Seconds(10);
    assert_eq!(after(&level, "+hammer:c1").position().seconds_left, Some(10.0));
}

#[test]
fn row_54_a_free_swap_needs_no_match_and_plays_no_special() {
    let swapped = |level: Level| board(&after(&level, "+free_swap:a1-b1"));
    assert_eq!(swapped(level("r g b")), "g r b");
    assert_eq!(swapped(level("@ g g")), "g @ g");
    assert_eq!(swapped(level("r g r r")), "g _ _ _");
    assert_eq!(swapped(with_input(level("r g r r"), "link")), "g r r r");
    assert!(!is_legal(&level("r x1"), "+free_swap:a1-b1") && !is_legal(&level("r g b"), "+free_swap:a1-c1"));
}

#[test]
fn row_54_a_shuffle_moves_only_the_plain_pieces() {
    let boards = all_boards(&level("x1 r r g r b e1"), "+shuffle");
    assert!(boards.len() >= 5, "{boards:?}");
    for board in boards {
        let mut tokens: Vec<&str> = board.split(' ').collect();
        tokens[1..6].sort_unstable();
        assert_eq!(tokens.join(" "), "x1 b g r r r e1");
    }
    assert!(!is_legal(&level("r g b"), "+shuffle"));
}

#[test]
fn row_54_extra_moves_take_up_a_game_that_only_the_limit_has_lost() {
    let mut level = level("fuse:rt2 g");
    level.limit = Limit::Moves(1);
    assert_eq!(after(&level, "+extra_moves").position().moves_left, Some(6));
    let mut game = after(&level, "wait");
    assert!(game.outcome() == Outcome::Lost && !game.play("+hammer:a1".parse().unwrap()));
    let game = after(&level, "wait +extra_moves");
    assert_eq!((game.outcome(), game.position().moves_left), (Outcome::Playing, Some(5)));
    let mut game = after(&level, "wait +extra_moves wait");
    assert!(game.outcome() == Outcome::Lost && !game.play("+extra_moves".parse().unwrap()));
}

#[test]
fn row_55_a_head_start_puts_specials_on_plain_pieces_before_the_first_move() {
    assert_eq!(
        all_boards(&with_input(level("r x1 r"), "collapse"), "+head_start"),
        ["* x1 -", "* x1 |", "- x1 *", "| x1 *"]
    );
    let level = level("r x1 g y b");
    for seed in 0..20 {
        let game = seeded(&level, seed, "+head_start");
        let lines = count(&game, "row_line") + count(&game, "column_line");
        let others = ["bomb", "rainbow", "crate", "piece"].map(|element| count(&game, element));
        assert_eq!((lines, others, game.position().moves_left), (1, [1, 1, 1, 1], Some(30)));
    }
    assert!(!after(&level, "wait").play("+head_start".parse().unwrap()));
}

#[test]
fn a_booster_cannot_bring_a_level_above_64_elements() {
    // With `piece` and the head start's four specials, 59 more make 64.
    for (count, fits) in [(59, true), (60, false)] {
        let mut level = Level::new(10, 10);
        level.rules = Rules::built_in("plain").unwrap();
        for (index, cell) in level.tiles.cells().take(count).enumerate() {
            level.rules.set_element(Element::new(name(&format!("own{index}"))));
            level.tiles[cell].thing = item(&format!("own{index}")).into();
        }
        let mut game = Game::new(&level, 0).unwrap();
        assert_eq!(game.play("+head_start".parse().unwrap()), fits);
        assert!(game.play("+hammer:a1".parse().unwrap()));
    }
}
