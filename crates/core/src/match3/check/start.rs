//! Checks the first moves of a few trial games.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::causes::{places, plurals, with_article};
use super::no_move::no_move;
use super::reach::Reachability;
use super::source::Origin;
use crate::match3::{Color, Effect, Game, Goal, Input, Level, Limit, Name, Outcome, Thing, Trigger};
use crate::problem::cell_list;
use crate::{Cell, Problem, Random};

const TRIAL_GAMES: u64 = 4;
const TRIAL_MOVES: u32 = 12;
/// The average number of waves a move above which cascades count as running away.
const RUNAWAY_WAVES_PER_MOVE: u64 = 40;

/// What happened in the trial games.
struct Trials {
    last: Game,
    are_stuck_at_once: bool,
    run_away: bool,
    /// For each game that an effect lost by its first move, the element that had it.
    lost_at_once: Vec<Name>,
}

impl Trials {
    fn play(level: &Level) -> Option<Self> {
        // Under a move limit, a game goes on for as long as effects give it moves.
        let (limit, most_moves) = match level.limit {
            Limit::Moves(_) => (Limit::Moves(TRIAL_MOVES), u64::MAX),
            Limit::Seconds(_) => (Limit::Seconds(Limit::MAX), TRIAL_MOVES.into()),
        };
        // With no goal a trial game is never cut short by a win.
        let mut game = Game::new(&Level { goals: Vec::new(), limit, ..level.clone() }, 0).ok()?;
        let mut are_stuck_at_once = true;
        let mut run_away = false;
        let mut lost_at_once = Vec::new();
        let mut moves = 0;
        let mut waves = 0;
        for seed in 0..TRIAL_GAMES {
            game.restart(seed);
            are_stuck_at_once &= game.outcome() == Outcome::Stuck && game.waves_in_turn() == 0;
            let mut random = Random::new(seed);
            while game.totals().moves < most_moves
                && let Some(chosen) = game.view().random_move(&mut random)
            {
                game.play(chosen);
            }
            run_away |= game.outcome() == Outcome::Runaway;
            lost_at_once.extend(game.lost_to().filter(|_| game.totals().moves <= 1));
            moves += game.totals().moves + 1;
            waves += game.totals().waves;
        }
        run_away |= waves > moves * RUNAWAY_WAVES_PER_MOVE;
        Some(Self { last: game, are_stuck_at_once, run_away, lost_at_once })
    }
}

pub(super) fn problems(reach: &Reachability<'_>) -> Vec<Problem> {
    let level = reach.level;
    let Some(trials) = Trials::play(level) else { return Vec::new() };
    let Ok(game) = Game::new(level, 0) else { return Vec::new() };
    let mut problems = met_goals(reach, &game);
    if trials.are_stuck_at_once && game.outcome() != Outcome::Won {
        problems.push(no_move(level, &trials.last.position()));
    }
    if trials.lost_at_once.len() as u64 * 2 >= TRIAL_GAMES {
        problems.push(early_loss(reach, trials.lost_at_once[0]));
    }
    if trials.run_away {
        problems.push(runaway(level));
    } else if game.waves_in_turn() > 0 {
        problems.extend(painted_match(level));
    }
    problems
}

fn met_goals(reach: &Reachability<'_>, game: &Game) -> Vec<Problem> {
    let level = reach.level;
    // A goal to clear what has yet to appear counts from then on, unless the level is won before.
    let counts_later = |goal: Goal| {
        let appears = |name| reach.called(name).any(|source| source.origin != Origin::Painted);
        matches!(goal, Goal::Clear(name) if appears(name)) && game.outcome() != Outcome::Won
    };
    let met = level
        .goals
        .iter()
        .enumerate()
        .filter(|&(index, &goal)| game.remaining(index) == 0 && !counts_later(goal));
    let warning = |(_, &goal): (usize, &Goal)| {
        Problem::warning(
            "goal-met",
            format!("{}: this is met before the first move", level.describe_goal(goal)),
            "paint what it asks for, ask for more, or remove it",
        )
    };
    if game.outcome() == Outcome::Runaway { Vec::new() } else { met.map(warning).collect() }
}

fn early_loss(reach: &Reachability<'_>, name: Name) -> Problem {
    let is_due = |timer: Option<u8>| timer.is_none_or(|moves| moves <= 1);
    let cells = places(reach.called(name).filter(|it| it.origin == Origin::Painted && is_due(it.item.timer)));
    let thing = with_article(&reach.level.title(name, false));
    let place = if cells.is_empty() { String::new() } else { format!(" at {}", cell_list(&cells)) };
    let message = format!("{thing}{place} loses most games by the first move");
    Problem::warning("early-loss", message, "give it a longer timer, or move it").at(cells)
}

/// The warning for games that run away. It blames the elements without whose later effects they do not.
fn runaway(level: &Level) -> Problem {
    let ends_without = |names: &[Name]| {
        let mut level = level.clone();
        for element in level.rules.elements.iter_mut().filter(|element| names.contains(&element.name)) {
            for trigger in Trigger::ALL {
                Arc::make_mut(element).effects_mut(trigger).retain(Effect::is_hit);
            }
        }
        Trials::play(&level).is_some_and(|trials| !trials.run_away)
    };
    let in_play = level.elements_in_play();
    let mut blamed: Vec<Name> =
        in_play.iter().filter(|it| !it.all_effects().all(Effect::is_hit)).map(|it| it.name).collect();
    if blamed.is_empty() || !ends_without(&blamed) {
        if level.rules.input != Input::Swap {
            let message = "new things start waves as soon as they enter, so games run away";
            return Problem::warning("runaway", message, "give their drop a lower chance");
        }
        let message = "there are so few colours that cascades run away";
        return Problem::warning("runaway", message, "add a colour, or even out the weights");
    }
    let needed: Vec<Name> = blamed.iter().copied().filter(|&name| ends_without(&[name])).collect();
    if !needed.is_empty() {
        blamed = needed;
    }
    let message =
        format!("the effects of {} go on without end, so games run away", plurals(level, &blamed, " and "));
    Problem::warning(
        "runaway",
        message,
        "let them put fewer things or give fewer moves, or have fewer of them",
    )
}

/// The cells of a deal's first matches before any move, in the colours that are painted or queued or in none.
fn opening_matches(level: &Level, seed: u64) -> BTreeSet<(Cell, Option<Color>)> {
    let painted = level.tiles.iter().map(|(_, tile)| &tile.thing);
    let matches = |thing: &&Thing| level.element_of(**thing).is_some_and(|element| element.matches);
    let given = painted.chain(level.queues.values().flatten()).filter(matches);
    let colors: Vec<Color> = given.filter_map(|&thing| level.complete(thing).color()).collect();
    let frames = Game::new_recorded(level, seed).map_or(Vec::new(), |(_, frames)| frames);
    let first_wave = frames.iter().find(|frame| !frame.groups.is_empty());
    let groups = first_wave.into_iter().flat_map(|frame| &frame.groups);
    let groups = groups.filter(|group| group.color.is_none_or(|color| colors.contains(&color)));
    groups.flat_map(|group| group.cells.iter().map(|&cell| (cell, group.color))).collect()
}

/// Reports a match that every trial deal opens with. One deal is not enough: random pieces can match too, as after a
/// delivery at the start.
fn painted_match(level: &Level) -> Option<Problem> {
    let common = (0..TRIAL_GAMES).map(|seed| opening_matches(level, seed)).reduce(|all, one| &all & &one)?;
    let cells: Vec<Cell> = common.into_iter().map(|(cell, _)| cell).collect();
    if cells.len() < 3 {
        return None;
    }
    let message = format!("the pieces at {} match before the first move", cell_list(&cells));
    Some(
        Problem::warning(
            "painted-match",
            message,
            "change one of them, unless the level should open with a cascade",
        )
        .at(cells),
    )
}
