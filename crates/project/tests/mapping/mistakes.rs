//! An id that is not mapped, or a mapping that does not fit, writes nothing and names the place.

use cluefall_core::Random;

use super::*;

#[test]
fn each_mistake_names_its_file_and_its_place() {
    let cases = [
        (
            "level_2.json",
            "8, 8, 8, 8",
            "8, 9, 9, 8",
            "the id \"9\" on `tiles` is not mapped (2 in all)|level_2.json: d6 e6",
        ),
        ("level_2.json", "\"Box\"", "\"Shell\"", "the id \"Shell\" on `targets`|level_2.json"),
        (
            "level_2.json",
            "8, 8, 8, 8",
            "8, 8, 8",
            "level_2.json:9:12: `tiles` has 55 entries, and the board is 8 x 7",
        ),
        (
            "level_2.json",
            "\"x\": 7",
            "\"x\": 8",
            "level_2.json:22:5: this entry of `ice` is off the board of 8 x 7",
        ),
        ("level_2.json", "\"x\": 7", "\"x\": 6.5", "level_2.json:22:5: `6.5` is no whole number"),
        ("level_2.json", "18,", "\"many\",", "level_2.json:6:16: `moves` is `many`"),
        ("level_2.json", "\"width\": 8", "\"width\": 4000000000", "the board is 4000000000 x 7"),
        ("level_2.json", "18,", "18", "level_2.json:6:"),
        ("level_2.json", "  \"id", "<<<<<<< HEAD\n  \"id", "merge-conflict"),
        ("mapping.ron", "at: \"ice\"", "at: \"frost\"", "mapping.ron: no level has `frost`"),
        ("mapping.ron", "\"x2\"", "\"barrel\"", "mapping.ron: for the id \"8\" of `tiles`|barrel"),
        ("mapping.ron", "\"Red\": \"r\"", "\"Red\": \"x1\"", "`x1` is no colour"),
        ("mapping.ron", "count: ", "weight: ", "mapping.ron:23:13: `goals` has no field `weight`"),
        ("mapping.ron", "theme.sky", "theme..sky", "`theme..sky` is no path"),
        ("mapping.ron", "level_*", "stage_*", "no file here is called `stage_*.json`"),
    ];
    for (file, old, new, expected) in cases {
        let studio = Studio::sample();
        studio.replace(file, old, new);
        let error = studio.try_import("").unwrap_err();
        assert!(expected.split('|').all(|part| error.contains(part)), "{expected}\n{error}");
    }
}

#[test]
fn damaged_files_never_panic_and_whatever_loads_goes_back_unchanged() {
    let [mut accepted, mut refused] = [0, 0];
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let studio = Studio::sample();
        let name = ["level_1.json", "level_3.json", "mapping.ron"][random.below(3)];
        let mut text = studio.read(name);
        let at = random.below(text.len());
        let new = ["", "0", "-1", "99", "1e99", "[", "]", "\"\"", "null", ",", "{}", "[]", "#key"]
            [random.below(13)];
        text.replace_range(at..text.len().min(at + random.below(4)), new);
        studio.write(name, &text);
        match studio.try_import("") {
            Ok(pack) => {
                assert_eq!(export(&pack).files.written, 0, "seed {seed}");
                accepted += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(accepted > 20 && refused > 20, "{accepted} and {refused}");
}
