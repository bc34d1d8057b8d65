//! Checks for goals that can never be met.

use super::amount::Amount;
use super::causes::{
    match_noun, no_special, out_of_reach, places, plurals, suppliers, things_at, with_article,
};
use super::cells::Cells;
use super::matching::smallest_match;
use super::reach::{Reachability, blasts_the_board};
use super::routes::never_home;
use super::source::{Origin, Source};
use crate::match3::{Color, Effect, Goal, Hit, Input, Level, Name, Onto, Role, Slot, Thing, Zone};
use crate::problem::cell_list;
use crate::{Cell, Problem, Severity};

/// The problem with a board that has no goal, which is the one at `index` of a level's `count`.
pub(super) fn no_goal(board: &Level, index: usize, count: usize) -> Option<Problem> {
    let help = "add a goal";
    board.goals.is_empty().then(|| match count {
        1 => Problem::warning("no-goal", "the level has no goal, so it is never won", help),
        _ if index + 1 == count => {
            Problem::warning("no-goal", "it has no goal, so the level is never won", help)
        }
        _ => Problem::error(
            "no-goal",
            format!("it has no goal, so board {} is never reached", index + 2),
            help,
        ),
    })
}

pub(super) fn problems(reach: &Reachability<'_>) -> Vec<Problem> {
    let level = reach.level;
    let problem_of = |&goal: &Goal| {
        let mut problem = match goal {
            Goal::Collect(color, count) => {
                too_few_pieces(reach, color, count).or_else(|| unmatchable(reach, color, count))
            }
            Goal::Clear(name) => clear(reach, name),
            Goal::Treasures => treasures(reach),
            Goal::Deliver(name, count) => deliver(reach, name, count),
            Goal::Score(points) => score(reach, points),
            Goal::Break(name, count) | Goal::Fire(name, count) => {
                too_few(reach, goal, name, count).or_else(|| unbroken(reach, name, count))
            }
            Goal::Cover(count) => cover(reach, count),
        }?;
        problem.message = format!("{}: {}", level.describe_goal(goal), problem.message);
        Some(problem)
    };
    level.goals.iter().filter_map(problem_of).collect()
}

fn too_few_pieces(reach: &Reachability<'_>, color: Color, needed: u32) -> Option<Problem> {
    let name = color.name();
    let message = match reach.pieces(color).short_of(needed)? {
        0 => format!("{name} never appears"),
        most => format!("at most {most} {name} can ever appear"),
    };
    Some(Problem::error("missing-color", message, format!("give {name} a weight, or change the goal")))
}

fn unmatchable(reach: &Reachability<'_>, color: Color, needed: u32) -> Option<Problem> {
    let goes_without_a_blast = |(index, source): (usize, &Source)| {
        let has_other_hit = source.element.hurt_by.iter().any(|hit| !matches!(hit, Hit::Match | Hit::Blast));
        let is_damaged = reach.last_round.damage.get(index).is_some_and(|damage| damage.any());
        source.colors.contains(color) && source.is_removed() && (has_other_hit || is_damaged)
    };
    if needed == 0
        || reach.matchable_colors().contains(color)
        || reach.sources.iter().enumerate().filter(|(_, it)| reach.is_collected(it)).any(goes_without_a_blast)
    {
        return None;
    }
    let name = color.name();
    let least = smallest_match(&reach.level.rules);
    let cause = match reach.level.rules.input {
        Input::Swap => format!("there are never three {name} pieces to match"),
        Input::Collapse | Input::Link => format!("there are never {least} {name} pieces to join"),
    };
    let help = format!("give {name} a weight, or paint or drop more of it");
    Some(if reach.has_blasts() {
        Problem::warning("hard-to-reach", format!("{cause}, so only a blast can collect them"), help)
    } else {
        Problem::error("no-blast", format!("{cause}, and {}", no_special(reach.level)), help)
    })
}

fn clear(reach: &Reachability<'_>, name: Name) -> Option<Problem> {
    let level = reach.level;
    let painted: Vec<&Source> = reach.called(name).filter(|it| it.origin == Origin::Painted).collect();
    let is_stranded = |it: &&Source| it.element.role == Role::Deliverable && !it.can_go();
    let stranded: Vec<&Source> = painted.iter().copied().filter(is_stranded).collect();
    if !stranded.is_empty() {
        return undelivered(reach, name, &stranded);
    }
    let comes_back = |source: &&Source| {
        let is_alike = |thing: &Thing| thing.element() == Some(source.item.element);
        source.element.on_removed.iter().any(|effect| {
            matches!(effect, Effect::Put { things, area: Zone::Here, only_needed: false, .. } if things.iter().all(is_alike))
        })
    };
    all_must_go(reach, &painted, |cells| things_at(level, name, cells)).or_else(|| {
        let cells = places(painted.iter().copied().filter(comes_back));
        let message = format!("removing {} puts another in its place", things_at(level, name, &cells));
        let problem = if keeps_its_place(level, name) { Problem::error } else { Problem::warning };
        (!cells.is_empty()).then(|| problem("comes-back", message, "ask for a number of them").at(cells))
    })
}

/// Whether the things called `name` are blockers, and nothing in play can replace or cover one, or fill its empty cell.
fn keeps_its_place(level: &Level, name: Name) -> bool {
    let elements = level.elements_in_play();
    let is_harmless = |effect: &Effect, owner: Option<Name>| match effect {
        Effect::Put { things, area: Zone::Here, onto: Onto::Free, count: 0, .. } => {
            things.iter().all(|thing| thing.element() == owner && owner.is_some())
        }
        Effect::Put { area, onto, .. } | Effect::Move { area, onto } => {
            *area != Zone::Here && *onto == Onto::Plain
        }
        _ => true,
    };
    level.rules.combinations.iter().flat_map(|it| &it.effects).all(|effect| is_harmless(effect, None))
        && elements.iter().all(|it| {
            it.slot != Slot::Over
                && (!it.is_called(name) || (it.slot, it.role) == (Slot::Middle, Role::Obstacle))
                && it.all_effects().all(|effect| is_harmless(effect, Some(it.name)))
                && !(it.is_called(name)
                    && it.all_effects().any(|effect| matches!(effect, Effect::Move { .. })))
        })
}

fn treasures(reach: &Reachability<'_>) -> Option<Problem> {
    let buried: Cells = reach.level.treasures.iter().flat_map(|area| area.cells()).collect();
    let hides = |it: &&Source| {
        it.origin == Origin::Painted && it.element.slot == Slot::Under && it.start.overlaps(buried)
    };
    let place = |cells: &[Cell]| {
        format!("the treasure{} at {}", if cells.len() == 1 { "" } else { "s" }, cell_list(cells))
    };
    all_must_go(reach, &reach.sources.iter().filter(hides).collect::<Vec<_>>(), place)
}

/// The problem with painted things that must all leave the board. `place` names those at some cells.
fn all_must_go(
    reach: &Reachability<'_>,
    sources: &[&Source],
    place: impl Fn(&[Cell]) -> String,
) -> Option<Problem> {
    let stuck: Vec<&Source> = sources.iter().copied().filter(|source| !source.can_go()).collect();
    if !stuck.is_empty() {
        let cells = places(stuck.iter().copied());
        return Some(out_of_reach(reach, &stuck, &place(&cells)).at(cells));
    }
    let cells = places(sources.iter().copied().filter(|source| !source.is_in_easy_reach));
    if cells.is_empty() {
        return None;
    }
    let means = rare_move(reach)?;
    let message = format!("only {means} can reach {}", place(&cells));
    let help = match reach.level.rules.input {
        Input::Swap | Input::Collapse => "move it nearer to the pieces",
        Input::Link => "move it nearer to the pieces, or paint or drop some specials",
    };
    Some(Problem::warning("hard-to-reach", message, help).at(cells))
}

/// Names the rare move that the level has: a combination that blasts the board, or else a loop that encloses a piece.
fn rare_move(reach: &Reachability<'_>) -> Option<String> {
    let level = reach.level;
    let is_there = |name| reach.called(name).next().is_some();
    let mut combinations = level.rules.combinations.iter();
    let Some(pair) =
        combinations.find(|it| blasts_the_board(it) && is_there(it.first) && is_there(it.second))
    else {
        let enclosed = level.rules.enclosed.filter(|_| level.rules.input == Input::Link)?;
        return Some(format!("{} from inside a loop", with_article(&level.title(enclosed, false))));
    };
    let specials = match pair.first == pair.second {
        true => format!("two {}", level.title(pair.first, true)),
        false => [pair.first, pair.second].map(|name| with_article(&level.title(name, false))).join(" and "),
    };
    Some(format!(
        "{specials} {} together",
        if level.rules.input == Input::Swap { "swapped" } else { "fired" }
    ))
}

/// How many of what a name means can be counted: those of the chosen sources, and all that effects credit.
fn supply(reach: &Reachability<'_>, name: Name, is_chosen: impl Fn(&Source) -> bool) -> Amount {
    let is_meant = |target| reach.level.element(target).is_some_and(|element| element.is_called(name));
    let credits = reach.last_round.credits.iter().filter(|(target, _)| is_meant(*target)).map(|it| it.1);
    reach.called(name).filter(|source| is_chosen(source)).map(|source| source.count).chain(credits).sum()
}

fn too_few(reach: &Reachability<'_>, goal: Goal, name: Name, needed: u32) -> Option<Problem> {
    let level = reach.level;
    let count = supply(reach, name, |_| true).short_of(needed)?;
    let plural = level.title(name, true);
    let suppliers = plurals(level, &suppliers(level, name), " or ");
    let has_only = format!("the level has only {count}");
    let (message, help) = match goal {
        Goal::Fire(..) => (
            format!("no {} on this board makes one, and the level has {count}", match_noun(level)),
            format!(
                "choose rules that make {}, or paint or drop more",
                with_article(&level.title(name, false))
            ),
        ),
        _ if !suppliers.is_empty() => (
            format!("{has_only}, counting what {suppliers} can give"),
            format!("add {plural} or {suppliers}, or lower the goal"),
        ),
        Goal::Deliver(..) => {
            (has_only, format!("paint more {plural}, let a spawner drop them, or lower the goal"))
        }
        _ => (has_only, format!("add {plural}, or lower the goal")),
    };
    Some(Problem::error("too-few", message, help))
}

/// The error for a goal that has enough things, of which too few can be removed.
fn unbroken(reach: &Reachability<'_>, name: Name, needed: u32) -> Option<Problem> {
    supply(reach, name, Source::is_removed).short_of(needed)?;
    let stuck: Vec<&Source> = reach.called(name).filter(|source| !source.is_removed()).collect();
    let cells = places(stuck.iter().copied());
    let place = format!("the {} at {}", reach.level.title(name, true), cell_list(&cells));
    Some(out_of_reach(reach, &stuck, &place).at(cells))
}

fn deliver(reach: &Reachability<'_>, name: Name, needed: u32) -> Option<Problem> {
    too_few(reach, Goal::Deliver(name, needed), name, needed).or_else(|| {
        let is_short = supply(reach, name, |source| source.is_delivered).short_of(needed).is_some();
        let is_stranded =
            |it: &&Source| !it.is_delivered && (is_short || it.element.role == Role::Deliverable);
        let problem = undelivered(reach, name, &Vec::from_iter(reach.called(name).filter(is_stranded)))?;
        Some(if is_short { problem } else { Problem { severity: Severity::Warning, ..problem } })
    })
}

/// The error for things that never reach an exit or a home, if there are any.
fn undelivered(reach: &Reachability<'_>, name: Name, stranded: &[&Source]) -> Option<Problem> {
    let (walkers, others): (Vec<&Source>, Vec<&Source>) = stranded.iter().partition(|it| it.element.walks);
    let cells = places(others);
    if cells.is_empty() {
        return never_home(reach, &walkers);
    }
    let thing = with_article(&reach.level.title(name, false));
    let way = if reach.level.rules.input == Input::Swap { "has no way" } else { "cannot fall" };
    let message = format!("{thing} {way} from {} to an exit", cell_list(&cells));
    Some(Problem::error("no-exit", message, "add an exit where it comes to rest, or clear its way").at(cells))
}

fn score(reach: &Reachability<'_>, points: u32) -> Option<Problem> {
    let score = reach.level.rules.score;
    let is_scoreless = points > 0 && [score.piece, score.layer, score.ingredient] == [0; 3];
    is_scoreless.then(|| {
        Problem::error(
            "no-score",
            "under these rules nothing scores",
            "give the rules scores, or change the goal",
        )
    })
}

fn cover(reach: &Reachability<'_>, needed: u32) -> Option<Problem> {
    let carpet: Cells = reach.level.cells().filter(|&cell| reach.level.tiles[cell].carpet).collect();
    if needed > 0 && !carpet.any() {
        return Some(Problem::error(
            "no-carpet",
            "there is no carpet to spread",
            "paint carpet under some pieces",
        ));
    }
    let blasted = reach.last_round.blasted - reach.covered - reach.blocked;
    let most = ((reach.matched | blasted) - carpet).count();
    (most < needed)
        .then(|| Problem::error("too-few", format!("only {most} more can be carpeted"), "lower the goal"))
}
