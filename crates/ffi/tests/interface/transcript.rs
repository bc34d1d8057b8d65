//! All that the interface says in a game, as text. Each program in `sdk/conformance` must write the same bytes.

use cluefall_ffi::*;

use crate::calls::{Failure, Game, Level, Move, text};
use crate::cases::{self, Case};

/// The lives of a nonogram that counts mistakes.
const LIVES: i32 = 3;

/// Adds a line of words.
macro_rules! line {
    ($out:expr, $($word:expr),+) => {{
        $out.push_str(&[$($word.to_string()),+].join(" "));
        $out.push('\n');
    }};
}

/// Whole thousandths, which every language prints alike.
fn thousandths(number: impl Into<f64>) -> i64 {
    (number.into() * 1000.0).round() as i64
}

fn piece(it: CluefallPiece) -> String {
    let CluefallPiece { id, element, layer, x, y, width, height, color, colors, layers, timer } = it;
    format!("{id} {element} {} {x} {y} {width} {height} {color} {colors} {layers} {timer}", layer as i32)
}

fn points(cells: &[CluefallPoint]) -> String {
    cells.iter().map(|cell| format!("({},{})", cell.x, cell.y)).collect()
}

fn chosen(chosen: Option<Move>) -> String {
    chosen.map_or("none".into(), |(text, cells, booster)| format!("{text}{}{booster}", points(&cells)))
}

fn failure(out: &mut String, (code, message): Failure) {
    line!(out, "error", code as i32, message);
}

fn write_level(out: &mut String, level: &Level, game: &Game) {
    let info = level.info();
    line!(out, "level", text(info.id), text(info.name), text(info.hash));
    level.properties().iter().for_each(|it| line!(out, "property", text(it.name), text(it.value)));
    game.list(cluefall_game_elements)
        .iter()
        .for_each(|it| line!(out, "element", text(it.name), text(it.title)));
    game.list(cluefall_game_colors).iter().for_each(|it| line!(out, "color", text(it.key), text(it.name)));
    let boards = game.status().board_count as usize;
    for board in 0..boards {
        for it in game.on_board(cluefall_game_cells, board).unwrap() {
            let walls = format!("{} {}", it.has_wall_right, it.has_wall_below);
            let ways = format!("{} {} {} {}", points(&[it.flow]), it.portal, it.conveyor, it.route);
            line!(out, "cell", it.x, it.y, it.is_hole, walls, it.is_spawner, it.is_exit, it.is_given, ways);
        }
        for it in game.on_board(cluefall_game_goals, board).unwrap() {
            line!(out, "goal", it.kind as i32, it.element, it.color, it.count, text(it.description));
        }
    }
    failure(out, game.on_board(cluefall_game_cells, boards).unwrap_err());
}

fn write_turn(out: &mut String, game: &Game) {
    for it in game.list(cluefall_game_events) {
        let when = format!("{} {} {}", it.tick, it.wave, it.milliseconds);
        let from = format!("{} {}", thousandths(it.from_x), thousandths(it.from_y));
        line!(
            out,
            "event",
            it.kind as i32,
            it.reason as i32,
            when,
            it.index,
            thousandths(it.amount),
            from,
            piece(it.piece)
        );
    }
    let it = game.status();
    let kinds = format!("{} {}", it.puzzle as i32, it.outcome as i32);
    let board = format!("{} {} {} {}", it.width, it.height, it.board, it.board_count);
    let counts = format!(
        "{} {} {} {} {} {}",
        it.moves_left, it.moves_made, it.stars, it.most_stars, it.liquid, it.lives
    );
    line!(
        out,
        "status",
        it.score,
        thousandths(it.seconds_left),
        kinds,
        board,
        counts,
        it.chosen_booster,
        it.extra_moves
    );
    let hint = game.hint();
    line!(out, "hint", chosen(hint.clone()));
    if let Some((_, cells, _)) = hint {
        write_gesture(out, game, &cells);
    }
}

/// Drags through some cells, and cancels whatever is left of the gesture.
fn write_gesture(out: &mut String, game: &Game, cells: &[CluefallPoint]) {
    let last = cells[cells.len() - 1];
    game.point(CluefallPointer::Press, cells[0]);
    for &cell in &cells[1..] {
        line!(out, "drag", chosen(game.point(CluefallPointer::Drag, cell)));
    }
    line!(out, "selection", points(&game.list(cluefall_game_selection)));
    line!(out, "release", chosen(game.point(CluefallPointer::Release, last)));
    game.point(CluefallPointer::Cancel, last);
}

fn write_position(out: &mut String, game: &Game) {
    game.list(cluefall_game_pieces).into_iter().for_each(|it| line!(out, "piece", piece(it)));
    for it in game.list(cluefall_game_clues) {
        line!(out, "clue", it.is_column, it.line, it.length, it.color, it.is_done);
    }
    let corner = CluefallPoint::default();
    if game.status().puzzle == CluefallPuzzle::Nonogram {
        game.choose_mark("x");
        return write_gesture(out, game, &[corner, CluefallPoint { x: 2, y: 1 }]);
    }
    game.legal_moves().into_iter().for_each(|it| line!(out, "legal", chosen(Some(it))));
    for it in game.list(cluefall_game_boosters) {
        let name = text(it.name);
        line!(out, "booster", name, text(it.title), it.cell_count, it.is_usable);
        line!(out, "choice", chosen(game.choose_booster(&name)), game.status().chosen_booster);
        game.point(CluefallPointer::Cancel, corner);
    }
}

/// Plays a case. Returns its transcript and the game.
fn play(case: &Case) -> (String, Game) {
    let mut out = String::new();
    let level = Level::read(&case.json);
    let game = level.start(case.seed, case.feedback, LIVES);
    write_level(&mut out, &level, &game);
    write_turn(&mut out, &game);
    write_position(&mut out, &game);
    for chosen in &case.moves {
        line!(out, "move", chosen, u8::from(game.play(chosen)));
        write_turn(&mut out, &game);
    }
    let save = game.save();
    line!(out, "save", save);
    match game.replay() {
        Ok(replay) => line!(out, "replay", replay),
        Err(error) => failure(&mut out, error),
    }
    failure(&mut out, level.restore(&save[..save.len() / 2]).err().unwrap());
    let restored = level.restore(&save).unwrap();
    write_turn(&mut out, &restored);
    write_position(&mut out, &restored);
    assert_eq!(restored.list(cluefall_game_pieces), game.list(cluefall_game_pieces), "{}", case.name);
    (out, game)
}

pub(crate) fn of(cases: &[Case]) -> String {
    cases.iter().map(|case| play(case).0).collect()
}

/// The results that a replay file records of its start and its legal moves.
fn results(replay: &str) -> Vec<&str> {
    let is_result = |line: &&str| line.contains("waves: ") && !line.contains("legal: false");
    replay.lines().map(str::trim).filter(is_result).collect()
}

#[test]
fn every_stored_playthrough_has_its_recorded_results_and_every_nonogram_is_won() {
    let cases = cases::all();
    assert!(cases.len() > 80);
    let mut kinds = std::collections::BTreeSet::new();
    for case in &cases {
        let (transcript, game) = play(case);
        kinds.extend(
            transcript
                .lines()
                .filter_map(|line| line.strip_prefix("event ")?.split(' ').next()?.parse::<i32>().ok()),
        );
        match &case.stored {
            Some(stored) => {
                let replay = game.replay().unwrap();
                assert_eq!(results(&replay), results(stored), "{}", case.name);
                assert_eq!(results(stored).len(), game.status().moves_made as usize + 1, "{}", case.name);
                assert_eq!(cluefall_files::match3::read_replay(replay.as_bytes()).unwrap().mismatch(), None);
            }
            None => assert_eq!(game.status().outcome, CluefallOutcome::Won, "{}", case.name),
        }
    }
    assert_eq!(kinds, (0..=CluefallEventKind::Lives as i32).collect(), "the suite has every kind of event");
}
