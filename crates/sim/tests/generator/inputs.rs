//! Generating levels that are played by taps or paths.

use cluefall_core::match3::{Goal, Level, Rules};

use crate::elements::{HALF, candidates, dropped, generated, name, template, using};
use crate::settings;

const JOINED: [&str; 2] = ["collapse", "link"];

fn played_by(rules: &str) -> Level {
    let mut level = template();
    let library = std::mem::replace(&mut level.rules, Rules::built_in(rules).unwrap());
    level.rules.elements = library.elements;
    level
}

#[test]
fn levels_of_each_input_reach_their_target() {
    for rules in JOINED {
        assert_eq!(generated(&played_by(rules), "crate").goals, [Goal::Clear(name("crate"))]);
    }
}

#[test]
fn what_only_a_blast_hurts_comes_with_specials_if_no_move_earns_one() {
    for (rules, drops) in [("collapse", vec![]), ("link", vec![name("bomb")])] {
        let template = played_by(rules);
        let levels = candidates(&template, using(&template, "stone"));
        assert!(!levels.is_empty(), "{rules}");
        for level in levels {
            assert_eq!((dropped(&level), level.problems()), (drops.clone(), vec![]), "{rules}");
        }
    }
}

#[test]
fn a_goal_to_fire_what_no_move_earns_gives_way_to_colours() {
    let mut template = played_by("collapse");
    template.goals = vec![Goal::Fire(name("flyer"), 3)];
    let levels = candidates(&template, settings(&template, HALF));
    assert!(!levels.is_empty());
    for level in levels {
        assert!(matches!(level.goals[..], [Goal::Collect(..), Goal::Collect(..)]), "{:?}", level.goals);
    }
}
