//! A page of 100 levels is small enough for a mail.

use std::path::Path;

use cluefall_core::Random;
use cluefall_project::pack::Pack;

use super::{SAMPLE_FOLDERS, export, ids_in, repository};
use crate::TestDir;

#[track_caller]
fn assert_small(page: &str) {
    println!("{} bytes", page.len());
    assert_eq!(ids_in(page).len(), 100);
    assert!(page.len() < 1_500_000);
}

#[test]
fn a_hundred_samples_take_under_one_and_a_half_megabytes() {
    let mut pack = Pack::new(Path::new("pack.ron"));
    for folder in SAMPLE_FOLDERS {
        pack.entries.extend(Pack::open(&repository(folder)).unwrap().entries);
    }
    pack.entries.truncate(100);
    assert_small(&export(&pack, false).unwrap());
}

#[test]
fn so_do_a_hundred_levels_that_each_have_mechanics_of_their_own() {
    let pictures = ["pot", "gift", "mole", "hive", "anvil", "oyster", "catapult"];
    let mut files = Vec::new();
    for number in 0..100 {
        let random = Random::new(number);
        let picture = |stream| pictures[random.at(stream) as usize % pictures.len()];
        let rules = format!(
            r##"Rules(format: 2, elements: {{
                "blocker{number}": (picture: "{}", tint: "#{:06x}", layers: 4, on_removed: [Blast(area: Row)]),
                "timer{number}": (extends: "piece", role: Piece, picture: "{}", every: 20, on_timer: [Lose()]),
            }})"##,
            picture(0),
            random.at(1) % 0x100_0000,
            picture(2),
        );
        let token = |cell: u64| match random.stream(1).at(cell) % 12 {
            0 => "#".into(),
            1 => format!("blocker{number}"),
            2 => format!("timer{number}"),
            _ => ".".into(),
        };
        let row =
            |y: u64| format!("{:?}", (0..9).map(|x| token(y * 9 + x)).collect::<Vec<String>>().join(" "));
        let level = format!(
            r#"Match3(format: 2, rules: "rules/{number}.ron", limit: Moves(25), goals: [Collect(Red, 20)],
                colors: {{Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1, Orange: 1}}, board: [{}])"#,
            (0..9).map(row).collect::<Vec<_>>().join(", "),
        );
        files.extend([(format!("p/rules/{number}.ron"), rules), (format!("p/{number}.ron"), level)]);
    }
    let dir = TestDir::with(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
    dir.output("export p --format playtest --out page.html");
    assert_small(&dir.text("page.html"));
}
