//! A frame's line in the event log.

use cluefall_core::match3::{Action, BoosterUse, Event, Frame, Group, Level, Motion, Outcome, Phase};

use crate::match3::labels::{self, list};

pub(in crate::match3) fn summary(level: &Level, frame: &Frame) -> String {
    let swapped = labels::swapped(frame).unwrap_or("two pieces".into());
    let booster = |used| {
        let name =
            frame.booster.filter(|&name| level.rules.booster(name).is_some_and(|it| it.used == used))?;
        Some(labels::booster(level, name))
    };
    let parts: Vec<String> = match frame.phase {
        Phase::Deal => vec!["the board as it was dealt".into()],
        Phase::Board => vec![format!("the goals are met, so board {} is dealt", frame.position.board + 1)],
        Phase::Swap if let Some(booster) = booster(BoosterUse::AsSwap) => {
            vec![format!("{booster} exchanges the pieces at {swapped}")]
        }
        Phase::Swap => vec![format!("the pieces at {swapped} change places")],
        Phase::SwapBack => vec![format!("the swap does nothing, so {swapped} go back")],
        Phase::Shuffle if let Some(booster) = booster(BoosterUse::AsShuffle) => {
            vec![format!("{booster} shuffles the pieces")]
        }
        Phase::Shuffle => vec!["no move is legal, so the pieces are shuffled".into()],
        Phase::Idle if frame.position.outcome == Outcome::Playing => vec!["the player's turn".into()],
        Phase::Idle => vec![format!("the game is over: {}", frame.position.outcome)],
        Phase::Match => frame.groups.iter().map(|group| group_summary(level, frame, group)).collect(),
        Phase::Blast => blast_summary(level, frame),
        Phase::Effect => Action::all_in(level, frame).iter().map(|action| action.in_words(level)).collect(),
        Phase::Clear | Phase::Fall | Phase::Walk | Phase::Conveyor | Phase::Hazard => tally(level, frame),
    };
    if parts.is_empty() { "nothing changes".into() } else { parts.join("; ") }
}

fn group_summary(level: &Level, frame: &Frame, group: &Group) -> String {
    let shape = group.shapes.first().map_or(String::new(), |&shape| format!(", a {}", shape.words()));
    let pieces = format!("{} {}", group.cells.len(), labels::group_kind(level, frame, group));
    match group.is_loop {
        true => format!("a loop takes all {pieces}{shape}"),
        false => format!("{pieces} at {}{shape}", labels::place(level, group)),
    }
}

fn blast_summary(level: &Level, frame: &Frame) -> Vec<String> {
    let mut blasts: Vec<String> = frame.blasts.iter().map(|blast| labels::blast(level, blast)).collect();
    // A thing with several zones has a blast for each.
    blasts.dedup();
    let verb = if blasts.len() == 1 { "fires" } else { "fire" };
    let fired = (!blasts.is_empty()).then(|| format!("{} {verb}", list(blasts)));
    tally(level, frame).into_iter().chain(fired).collect()
}

/// Counts the common events, and names the rare ones.
fn tally(level: &Level, frame: &Frame) -> Vec<String> {
    let Frame { events, position, .. } = frame;
    let surface = position.tiles.height() - position.liquid;
    let falls = |event: &Event, is_submerged: bool| {
        matches!(event, Event::Moved { to, motion: Motion::Fall, .. } if (to.y >= surface) == is_submerged)
            .into()
    };
    let total = |amount: &dyn Fn(&Event) -> u32, one: &str, many: &str| {
        let total: u32 = events.iter().map(amount).sum();
        (total > 0).then(|| format!("{total} {}", if total == 1 { one } else { many }))
    };
    let layers = |event: &Event| match *event {
        Event::Damaged { before, after, .. } => {
            before.layer_count().saturating_sub(after.map_or(0, |item| item.layer_count())).into()
        }
        _ => 0,
    };
    let counts = [
        total(&|it| falls(it, false), "falls", "fall"),
        total(&|it| falls(it, true), "rises", "rise"),
        total(
            &|it| matches!(it, Event::Moved { motion: Motion::Conveyor, .. }).into(),
            "is carried on",
            "are carried on",
        ),
        total(&|it| matches!(it, Event::Spawned { .. }).into(), "new one enters", "new ones enter"),
        total(
            &|it| matches!(it, Event::Converted { .. }).into(),
            "piece is converted",
            "pieces are converted",
        ),
        total(&|it| matches!(it, Event::Removed { .. }).into(), "piece is removed", "pieces are removed"),
        total(&layers, "layer breaks", "layers break"),
        total(&|it| matches!(it, Event::Carpeted { .. }).into(), "cell is carpeted", "cells are carpeted"),
    ];
    let named = events.iter().map(|event| match *event {
        Event::Moved { from, to, motion: Motion::Slide } => Some(format!("one slides from {from} to {to}")),
        Event::Moved { from, to, motion: Motion::Portal } => {
            Some(format!("one takes the portal from {from} to {to}"))
        }
        Event::Moved { from, to, motion: Motion::Walk } => {
            Some(format!("the {} walks from {from} to {to}", labels::title(level, position.tiles[to].thing)))
        }
        Event::Made { cell, thing, .. } => Some(format!("{} made at {cell}", level.describe(thing))),
        Event::Delivered { cell, item } => {
            Some(format!("{} delivered at {cell}", level.describe(item.into())))
        }
        Event::Layered { cell, item, .. } => {
            Some(format!("{} comes with it at {cell}", level.describe(item.into())))
        }
        Event::Unearthed { area } => Some(format!("treasure found at {area}")),
        Event::Struck { cell, .. } => Some(format!("the hazard strikes {cell}")),
        _ => None,
    });
    counts.into_iter().chain(named).flatten().collect()
}
