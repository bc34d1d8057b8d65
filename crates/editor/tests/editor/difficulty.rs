//! The live read-out and the Batch tab, checked against batches that are run directly.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::Calibration;
use cluefall_core::match3::{Game, Level, Limit};
use cluefall_project::format::{Rate, percent};
use cluefall_project::measure::limit_for_win_rate;
use cluefall_project::storage::save_calibration;
use cluefall_sim::{Batch, BatchReport, Bot, PairedChange};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

const RUNS: u64 = 300;

const LEVEL: &str = r#"Match3(format: 1, name: "Small", rules: "classic", limit: Moves(6), goals: [Collect(Red, 9)],
    colors: {Red: 1, Blue: 1, Yellow: 1, Green: 1, Purple: 1},
    board: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . ."])"#;

fn batch(bot: Bot) -> Batch {
    let mut batch = Batch::new(bot);
    (batch.runs, batch.detailed) = (RUNS, true);
    batch
}

fn report(level: &Level) -> BatchReport {
    batch(Bot::Greedy).run(level).unwrap()
}

fn rate(share: f64) -> String {
    Rate::new(share, RUNS).to_string()
}

fn interval(change: PairedChange) -> String {
    format!("{:+.1} to {:+.1}", change.interval.0 * 100.0, change.interval.1 * 100.0)
}

impl Designer {
    fn with_small_level() -> Self {
        let mut designer = Self::with_file("small.ron", LEVEL);
        designer.enter(Role::SpinButton, "Runs", &RUNS.to_string());
        designer.wait_for_batch();
        designer
    }

    fn on_page(page: &str) -> Self {
        let mut designer = Self::with_small_level();
        designer.click("Batch");
        designer.click(page);
        designer
    }

    fn wait_for_batch(&mut self) {
        self.wait_for(&format!("{RUNS} games played"));
        self.settle();
    }

    pub(crate) fn hold(&mut self, pos: Pos2, pressed: bool) {
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.settle();
    }

    fn move_to(&mut self, pos: Pos2) {
        self.0.event(Event::PointerMoved(pos));
        self.settle();
    }
}

#[test]
fn the_figure_follows_the_brush_and_a_stroke_is_one_change() {
    let mut designer = Designer::with_small_level();
    let before = report(designer.level());
    assert!(designer.sees(&format!("Bot wins {}", rate(before.win_rate()))) && designer.sees("uncalibrated"));

    designer.click("Stone");
    designer.hold(designer.center("a3"), true);
    designer.move_to(designer.center("c3"));
    designer.wait_for_batch();
    designer.hold(designer.center("f3"), false);
    designer.wait_for_batch();
    let after = report(designer.level());
    let change = after.change_since(&before);
    assert!(designer.sees(&format!("Bot wins {}", rate(after.win_rate()))));
    assert!(designer.sees(&format!("Harder: {:+.1} points", change.difference * 100.0)));
    assert!(designer.sees(&interval(change)));

    designer.press(Modifiers::COMMAND, Key::Z);
    designer.wait_for_batch();
    assert!(designer.sees("Easier") && designer.sees(&interval(before.change_since(&after))));
}

#[test]
fn an_edit_that_changes_no_game_is_no_clear_change_and_a_name_is_no_edit() {
    let mut designer = Designer::with_small_level();
    designer.enter(Role::TextInput, "Name", "Other");
    assert!(designer.sees("games played") && designer.sees("will show here"));
    designer.paint("Jelly", "a1", "a1");
    designer.wait_for_batch();
    assert!(designer.sees("No clear change"));
}

#[test]
fn quick_edits_still_compare_all_the_games() {
    let mut designer = Designer::with_small_level();
    designer.enter(Role::SpinButton, "Runs", "1000000");
    designer.paint("Crate", "a3", "f3");
    let before = report(designer.level());
    designer.drag("a5", "f5");
    designer.enter(Role::SpinButton, "Runs", &RUNS.to_string());
    designer.wait_for_batch();
    assert!(designer.sees(&interval(report(designer.level()).change_since(&before))));
}

#[test]
fn a_drag_on_the_curve_sets_the_limit_in_one_step() {
    let mut designer = Designer::on_page("Limit curve");
    let rates = report(designer.level()).win_rate_by_limit();
    let curve = designer.0.get_by_label("Win rate by limit").rect();
    let at = |limit: f32| curve.lerp_inside([limit / 12.2, 0.5]);
    designer.hold(at(3.0), true);
    designer.move_to(at(8.0));
    assert!(designer.sees(&format!("Win rate: {}", rate(rates[8]))));
    designer.hold(at(10.0), false);
    assert_eq!(designer.level().limit, Limit::Moves(10));
    designer.wait_for_batch();
    assert!(designer.sees(&format!("Bot wins {}", rate(rates[10]))));
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((designer.level().limit, designer.document().undo_name()), (Limit::Moves(6), None));
}

#[test]
fn a_double_click_on_the_tab_leaves_the_limit_alone() {
    let mut designer = Designer::with_small_level();
    let pos = designer.0.get_by_label("Batch").rect().center();
    for _ in 0..2 {
        let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
        let click =
            [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers });
        designer.0.input_mut().events.extend(click);
        designer.0.run_steps(2);
    }
    assert!(designer.0.get_by_label("Win rate by limit").rect().contains(pos));
    assert_eq!(designer.level().limit, Limit::Moves(6));
}

#[test]
fn a_target_names_the_limit_and_suggested_stars_are_a_click_away() {
    let mut designer = Designer::on_page("Limit curve");
    let limit = limit_for_win_rate(&report(designer.level()), 0.1).unwrap().limit.amount();
    designer.enter(Role::SpinButton, "Target win rate", "10");
    designer.click(&format!("Set the limit to {limit} moves"));
    assert_eq!(designer.level().limit, Limit::Moves(limit));
    designer.wait_for_batch();
    designer.click("Scores");
    let suggestion = report(designer.level()).suggested_stars().unwrap();
    designer.click("Use these stars");
    assert_eq!(designer.level().stars, suggestion.stars);
    assert_eq!(designer.level().move_bonus, suggestion.move_bonus);
    designer.wait_for_batch();
    assert!(designer.sees("These are the level's stars"));
}

#[test]
fn the_pages_show_the_batch_and_then_the_editor_rests() {
    let mut designer = Designer::on_page("Needed to win");
    let report = report(designer.level());
    assert!(designer.sees(&format!("Best 5%: {:.1}", report.best_needed().unwrap())));
    designer.click("Losses");
    assert!(designer.sees(&format!("Near misses: {} of ", report.near_misses().unwrap())));
    designer.click("Cascades");
    assert!(designer.sees(&format!("Waves a move: {:.2}", report.cascades.mean().unwrap())));
    designer.click("Heat maps");
    let (cell, &count) =
        report.boards[0].heat.as_ref().unwrap().matches.iter().max_by_key(|(_, count)| **count).unwrap();
    assert!(
        designer.sees(&format!("Cell {cell}: {}", percent(count as f64 / report.cascades.count() as f64)))
    );
    designer.click("Bots");
    designer.wait_for("skill pays");
    let random = rate(batch(Bot::Random).run(designer.level()).unwrap().win_rate());
    assert!(designer.sees(&format!("random wins {random}")));
    designer.click("Follow the random bot");
    designer.wait_for(&format!("Bot wins {random}"));
    designer.click("Limit curve");
    designer.wait_for_batch();
    designer.0.remove_cursor();
    designer.0.run();
    designer.0.step();
    assert!(!designer.0.ctx.has_requested_repaint());
}

#[test]
fn what_if_tells_clear_effects_from_noise() {
    let mut designer = Designer::on_page("What if");
    assert!(designer.sees("Paint an obstacle"));
    designer.paint("Jelly", "a1", "a1");
    designer.paint("Stone", "b3", "e3");
    designer.wait_for("Obstacles measured: 5 of 5");
    let effects = batch(Bot::Greedy).what_if(designer.level(), &AtomicBool::new(false), |_| {}).unwrap();
    assert!(designer.sees("Jelly at a1: no clear change"));
    let clear = effects.iter().find(|effect| effect.change.is_significant()).unwrap().change;
    assert!(designer.sees(&format!("{:+.1} points ({})", clear.difference * 100.0, interval(clear))));
}

#[test]
fn the_best_run_sorts_first_and_opens_as_that_very_game() {
    let mut designer = Designer::on_page("All runs");
    let (level, report) = (designer.level().clone(), report(designer.level()));
    let (index, run) = (0..).zip(report.each_run()).min_by_key(|(_, run)| u32::MAX - run.score).unwrap();
    designer.wait_for("Run 0");
    assert!(designer.0.query_all_by_label_contains("Run ").count() < 30, "only rows in view are drawn");
    designer.click("Sort by score");
    designer.click("Sort by score");
    let label = format!("Run {index}");
    while designer.0.query_by_label(&label).is_none() {
        designer.wait_for(&label);
        designer.0.step();
    }
    designer.click(&label);
    designer.wait_for("Frame 1 of");
    designer.click("Last frame");
    designer.0.run();
    let (seed, moves) = batch(Bot::Greedy).replay(&level, index).unwrap();
    let mut game = Game::new(&level, seed).unwrap();
    assert!(moves.into_iter().all(|action| game.play(action)) && game.score() == u64::from(run.score));
    for (cell, tile) in game.position().tiles.iter() {
        assert!(
            designer.cell(&cell.to_string()).starts_with(&designer.level().describe(tile.thing)),
            "{cell}"
        );
    }
    assert_eq!(designer.documents().all().len(), 1);
}

#[test]
fn the_figure_is_the_bots_until_a_calibration_loads() {
    let mut designer = Designer::with_small_level();
    let file = designer.folder().join("calibration.ron");
    std::fs::write(&file, "Calibration(format: 1, bot: 7)").unwrap();
    designer.press(Modifiers::COMMAND, Key::M);
    designer.wait_for("Bot wins, bad calibration");

    save_calibration(&file, &Calibration::of_skill(Bot::Priority, 0.625, 40, 0.05), false).unwrap();
    designer.press(Modifiers::COMMAND, Key::M);
    designer.wait_for_batch();
    let mut fitted = batch(Bot::Priority);
    fitted.skill = 0.625;
    let figure = format!("Players win {}", rate(fitted.run(designer.level()).unwrap().win_rate()));
    assert!(designer.sees(&figure) && !designer.sees("uncalibrated"));

    designer.enter(Role::SpinButton, "Skill", "1");
    designer.wait_for("Bot wins, uncalibrated");
    designer.click("Bot");
    designer.click("as calibrated");
    designer.wait_for(&figure);
}

#[test]
fn the_boosters_page_shows_each_boosters_worth_and_follows_an_edit() {
    let mut designer = Designer::on_page("Boosters");
    for is_edited in [false, true] {
        if is_edited {
            designer.paint("Stone", "b3", "e3");
            designer.wait_for_batch();
        }
        designer.wait_for("games with each booster");
        let all =
            batch(Bot::Greedy).booster_worth(designer.level(), &AtomicBool::new(false), |_| {}).unwrap();
        assert_eq!(all.len(), 6);
        for worth in &all {
            let [without, with] = [worth.win_rate_without(), worth.win_rate_with()].map(rate);
            assert!(designer.sees(&format!("With {}, {without} becomes {with}", worth.title)), "{worth:?}");
        }
        let change = all[4].change;
        assert!(designer.sees(&format!(
            "+5 moves: {:+.1} points ({})",
            change.difference * 100.0,
            interval(change)
        )));
    }
}

const TWO_BOARDS: &str = r#"Match3(format: 2, name: "Two", rules: "collapse", limit: Moves(9), goals: [Collect(Red, 4)],
    colors: {Red: 1, Blue: 1, Yellow: 1, Green: 1}, board: [". . . .", ". . . .", ". . . .", "x1 . . ."],
    later_boards: [(goals: [Collect(Blue, 5), Clear(Crate)],
        board: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . x2 ."])])"#;

#[test]
fn losses_name_their_board_and_the_maps_are_of_the_shown_board() {
    let mut designer = Designer::with_file("two.ron", TWO_BOARDS);
    designer.enter(Role::SpinButton, "Runs", &RUNS.to_string());
    designer.wait_for_batch();
    let report = report(designer.level());
    designer.click("Batch");
    designer.click("Losses");
    let second = &report.boards[1];
    assert!(designer.sees(&format!("Lost on board 2: {} (", second.losses)));
    assert!(designer.sees(&format!("Board 2: collect 5 blue: {} (", second.held_back_by[0])));

    designer.click("What if");
    designer.wait_for("Obstacles measured: 2 of 2");
    assert!(designer.sees("Crate at a4 on board 1") && !designer.sees("Crate at e5"));
    designer.click("Board 2 of 2");
    assert!(designer.sees("Crate at e5 on board 2") && !designer.sees("Crate at a4"));

    designer.click("Heat maps");
    let (cell, &count) =
        second.heat.as_ref().unwrap().matches.iter().max_by_key(|(_, count)| **count).unwrap();
    assert!(designer.sees(&format!("Cell {cell}: {}", percent(count as f64 / second.moves as f64))));
}
