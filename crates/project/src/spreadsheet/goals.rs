//! A level's goals as words: "collect 20 red; clear all jelly".

use cluefall_core::match3::built_in::{INGREDIENT, PIECE};
use cluefall_core::match3::{Element, Goal, Item, Level, Name, Role};
use cluefall_files::csv::whole_number;
use cluefall_files::game::GameConfig;

use super::boards::SEPARATOR;
use super::colors::color;
use super::game_words::{is_same_word, keys_named};
use super::value_error::ValueError;
use super::words::{entries, joined};

const HELP: &str = "write goals like `collect 20 red; clear all jelly; break 5 crates; deliver 2; score 5000; \
                    carpet 10; fire 3 bombs`, with the title, the name or the id of an element of the level's rules";
/// A count has at most ten digits.
const MOST_DIGIT_GROUPS: usize = 4;

/// Returns words that [`parse_goals`] reads as the goals of a level's first board.
pub(crate) fn goals_text(level: &Level) -> String {
    let text = |&goal: &Goal| {
        let words = level.describe_goal(goal);
        // A title may have a comma or a bar in it, or be that of a colour or of another element.
        let reads_back = || {
            !words.contains(SEPARATOR) && parse_goals(&words, level, &GameConfig::default()) == Ok(vec![goal])
        };
        match goal {
            _ if goal.target().is_none() || reads_back() => words,
            Goal::Clear(name) => format!("clear all {name}"),
            Goal::Deliver(name, count) => format!("deliver {count} {name}"),
            Goal::Break(name, count) => format!("break {count} {name}"),
            Goal::Fire(name, count) => format!("fire {count} {name}"),
            Goal::Collect(..) | Goal::Treasures | Goal::Score(_) | Goal::Cover(_) => words,
        }
    };
    joined(level.goals.iter().map(text), "; ")
}

pub(crate) fn parse_goals(text: &str, level: &Level, game: &GameConfig) -> Result<Vec<Goal>, ValueError> {
    // A comma before a digit stands between thousands, since no goal starts with one.
    let is_between_goals = |comma: usize| !text[comma + 1..].starts_with(|c: char| c.is_ascii_digit());
    let text: String =
        text.char_indices().map(|(at, c)| if c == ',' && is_between_goals(at) { ';' } else { c }).collect();
    let reader = GoalReader { level, game };
    entries(&text)
        .map(|text| reader.goal(text).ok_or_else(|| ValueError::new(format!("`{text}` is no goal"), HELP)))
        .collect()
}

/// Reads goals in the words of a level's elements and of its Game file.
struct GoalReader<'a> {
    level: &'a Level,
    game: &'a GameConfig,
}

impl GoalReader<'_> {
    fn goal(&self, text: &str) -> Option<Goal> {
        let words: Vec<_> = text.split_whitespace().collect();
        let (verb, rest) = words.split_first()?;
        let verb = verb.to_lowercase();
        if verb == "clear" {
            let is_all = rest.first()?.eq_ignore_ascii_case("all");
            let target = rest[is_all.into()..].join(" ");
            let is_treasure = is_among(&target, &["treasure"]);
            // An element may be called so too, and is meant if the level has no treasures.
            return match self.element(&target) {
                Some(name) if !is_treasure || self.level.treasures.is_empty() => Some(Goal::Clear(name)),
                _ => is_treasure.then_some(Goal::Treasures),
            };
        }
        // The count may have spaces between its thousands, and the target may be an id in digits.
        (1..=rest.len().min(MOST_DIGIT_GROUPS)).find_map(|words| {
            let count = whole_number(&rest[..words].join(" "))?.try_into().ok()?;
            self.counted_goal(&verb, count, &rest[words..].join(" "))
        })
    }

    fn counted_goal(&self, verb: &str, count: u32, target: &str) -> Option<Goal> {
        let to_break = || self.element(target).map(|name| Goal::Break(name, count));
        match verb {
            "collect" => color(target, self.game).map(|color| Goal::Collect(color, count)).or_else(to_break),
            "break" => to_break(),
            "deliver" if target.is_empty() => Some(Goal::Deliver(self.only_deliverable(), count)),
            "deliver" => self.element(target).map(|name| Goal::Deliver(name, count)),
            "lead" => {
                let without_home =
                    target.rsplit_once(' ').filter(|(_, last)| last.eq_ignore_ascii_case("home"));
                self.element(without_home.map_or(target, |(walker, _)| walker))
                    .map(|name| Goal::Deliver(name, count))
            }
            "fire" => self.element(target).map(|name| Goal::Fire(name, count)),
            "score" if is_among(target, &["", "point"]) => Some(Goal::Score(count)),
            "carpet" | "cover" if is_among(target, &["", "cell", "more cell"]) => Some(Goal::Cover(count)),
            _ => None,
        }
    }

    /// The one deliverable of the rules that the level has in play, or else the built-in one.
    fn only_deliverable(&self) -> Name {
        let in_play = self.level.elements_in_play();
        let deliverables: Vec<_> = in_play.iter().filter(|it| it.role == Role::Deliverable).collect();
        match deliverables[..] {
            [only] if self.level.rules.element(only.name).is_some() => only.name,
            _ => INGREDIENT,
        }
    }

    /// The element or the group that some words mean. The rules' own words come first, since tables are written with
    /// them.
    fn element(&self, words: &str) -> Option<Name> {
        let elements = &self.level.rules.elements;
        let groups = elements.iter().flat_map(|element| element.counts_as.iter().copied());
        let mut names = elements.iter().map(|element| element.name).chain(groups);
        let has_title = |element: &Element| {
            [element.shown_title(), element.shown_plural()].iter().any(|title| is_same_word(title, words))
        };
        (names.clone().find(|name| is_same_word(name.as_str(), words)))
            .or_else(|| elements.iter().find(|element| has_title(element)).map(|element| element.name))
            .or_else(|| names.find(|&name| has_title(&Element::new(name))))
            .or_else(|| self.element_in_game(words))
            .or_else(|| self.custom_thing(words))
    }

    /// The one element that the Game file has this id or name for.
    fn element_in_game(&self, words: &str) -> Option<Name> {
        let keys = keys_named(words, self.level, self.game);
        let mut names = keys.iter().filter_map(|key| key.element()).filter(|&name| name != PIECE);
        let first = names.next()?;
        names.all(|name| name == first).then_some(first)
    }

    fn custom_thing(&self, words: &str) -> Option<Name> {
        let is_meant = |&name: &Name| {
            let token = self.level.token(Item::new(name).into());
            let appearance = self.game.custom_thing(&token).map(|custom| &custom.appearance);
            let own_words = appearance.into_iter().flat_map(|it| [it.id.clone(), it.name.clone()]);
            let ours = [name.to_string(), self.level.title(name, false), self.level.title(name, true)];
            ours.into_iter().chain(own_words).any(|known| is_same_word(&known, words))
        };
        self.level.customs.keys().copied().find(is_meant)
    }
}

fn is_among(words: &str, singulars: &[&str]) -> bool {
    singulars.contains(&words.to_lowercase().trim_end_matches('s'))
}

#[cfg(test)]
mod tests {
    use cluefall_core::match3::{Color, Custom, Rules};

    use super::*;

    fn parse(text: &str, level: &Level) -> Result<Vec<Goal>, ValueError> {
        parse_goals(text, level, &GameConfig::default())
    }

    #[test]
    fn every_goal_reads_back_from_its_words() {
        let mut level = Level::new(1, 1);
        level.rules = Rules::library().clone();
        for (name, title) in [
            ("a", "red"),
            ("b_1", "crate"),
            ("c_1", "salt, pepper; 3"),
            ("d", "treasure"),
            ("e_1", "this | that"),
        ] {
            let mut element = Element::new(Name::new(name));
            element.title = title.into();
            element.role = Role::Piece;
            level.rules.set_element(element);
        }
        for token in ["stone", "clam"] {
            level.add_custom(Custom::new(token, "x2".parse().unwrap())).unwrap();
        }
        level.treasures.push("a1".parse().unwrap());
        for count in [1, 20] {
            level.goals = vec![Goal::Treasures, Goal::Score(count), Goal::Cover(count)];
            level.goals.extend(Color::ALL.map(|color| Goal::Collect(color, count)));
            for name in level.elements().iter().map(|element| element.name).chain([Name::new("line")]) {
                let counted = [Goal::Break, Goal::Fire, Goal::Deliver].map(|goal| goal(name, count));
                level.goals.extend(counted.into_iter().chain([Goal::Clear(name)]));
            }
            assert_eq!(parse(&goals_text(&level), &level).as_ref(), Ok(&level.goals));
        }
    }

    #[test]
    fn goals_are_read_as_people_type_them() {
        let mut level = Level::new(1, 1);
        for count in ["5,000", "5 000", "5.000", "5e3", "5000.0"] {
            let goals = parse(&format!("score {count},collect {count} red"), &level);
            assert_eq!(goals, Ok(vec![Goal::Score(5000), Goal::Collect(Color::Red, 5000)]), "{count}");
        }
        for text in
            ["collect red", "score 1,5", "score 10 00", "break 2 honey", "deliver 2 red", "clear", "win"]
        {
            assert!(parse(text, &level).is_err(), "{text}");
        }
        assert_eq!(parse("deliver 2", &level), Ok(vec![Goal::Deliver(INGREDIENT, 2)]));

        level.rules = Rules::library().clone();
        level.tiles[cluefall_core::Cell::new(0, 0)].thing = "acorn".parse().unwrap();
        let [acorn, honey] = ["acorn", "honey"].map(Name::new);
        let goals = parse("Deliver 2; break 3 Drops  of Honey, BREAK 1 honey", &level);
        assert_eq!(goals, Ok(vec![Goal::Deliver(acorn, 2), Goal::Break(honey, 3), Goal::Break(honey, 1)]));
    }
}
