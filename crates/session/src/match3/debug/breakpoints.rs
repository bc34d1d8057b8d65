//! Breakpoints, the search for a game that meets one, and a bot to watch.

use std::sync::Arc;

use cluefall_core::Random;
use cluefall_core::match3::{Game, Level};
use cluefall_project::ids::Revision;
use cluefall_sim::match3::Player;
use cluefall_sim::{Bot, Breakpoint, BreakpointHit, SeedSearch};

use crate::jobs::{Job, Wake, on_spare_cores, with_game_context};
use crate::playback::Playback;

/// Makes playback pause at each frame that meets one of these.
pub fn set_breakpoints(playback: &mut Playback<Game>, breakpoints: Vec<Breakpoint>) {
    let level = playback.latest_game().level().clone();
    playback.set_breakpoint_test(Box::new(move |before, frame| {
        breakpoints.iter().find_map(|it| it.describe_hit(&level, before, frame))
    }));
}

/// Starts a search for a game that hits a breakpoint. The job's value is the number of games tried and, at
/// the end, the hit.
pub fn find_game(
    level: Level,
    search: SeedSearch,
    revision: Revision,
    wake: Wake,
) -> Job<(u64, Option<BreakpointHit>)> {
    Job::spawn(revision, wake, move |progress| {
        let mut tried = 0;
        let run = || {
            search.run(&level, progress.cancel_flag(), |count| {
                tried = count;
                progress.report((count, None));
            })
        };
        let found = with_game_context(
            || format!("a search from seed {}", search.seeds.start()),
            || on_spare_cores(run),
        );
        Ok((tried, found?))
    })
}

/// Lets a bot play on from the current turn. The same bot and seed make the same choices.
pub fn watch_bot(playback: &mut Playback<Game>, bot: Bot, seed: u64, wake: Wake) {
    let player = Player::from(bot);
    let choose = move |game: &Game| {
        let mut random = Random::new(seed).stream(u64::MAX).stream(game.totals().moves);
        with_game_context(|| format!("the game with seed {seed}"), || player.choose(game.view(), &mut random))
    };
    playback.start_bot(Arc::new(choose), wake);
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use cluefall_core::Cell;
    use cluefall_core::match3::Weights;

    use super::*;
    use crate::match3::debug::bookmark::Bookmark;
    use crate::playback::Seek;

    #[test]
    fn playback_pauses_at_the_very_frame_that_a_search_names() {
        use Breakpoint::*;
        let mut endless = Level::new(3, 3);
        endless.colors = Weights::even(1);
        let open = Level::new(5, 5);
        let cramped = Level::from_rows(&["r g", "b y"]).unwrap();
        let common = [Changes(Cell::new(0, 4)), Made(None), Fired(None), Cascade(4), Shuffle];
        for (level, breakpoint) in
            common.map(|it| (&open, it)).into_iter().chain([(&cramped, Stuck), (&endless, Runaway)])
        {
            let search = SeedSearch::new(vec![breakpoint], Bot::Random, 0..=999);
            let found = search.run(level, &AtomicBool::new(false), |_| {}).unwrap().unwrap();
            let mut playback =
                Bookmark::new(level.clone(), found.seed, found.moves, Seek::Start).open().unwrap();
            set_breakpoints(&mut playback, vec![breakpoint]);
            playback.set_paused(false);
            playback.advance(1e5);
            assert_eq!(playback.timeline().cursor(), found.frame, "{breakpoint:?}");
            assert_eq!(playback.breakpoint_at(found.frame), Some(found.description));
        }
    }
}
