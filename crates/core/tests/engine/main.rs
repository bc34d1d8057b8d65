//! Checks the match-3 engine against a naive one that is written from the rules alone.

mod check_errors;
mod comparison;
mod coverage;
mod effects;
mod event_replay;
mod generator;
mod joined_properties;
mod lockstep;
mod mechanics;
mod naive;
mod node_counts;
mod playthroughs;
mod previews;
mod properties;
mod random_games;
mod random_levels;
mod random_moves;
mod random_rules;
mod runaways;
mod sandbox;
mod screen;
mod statistics;
mod wild_rules;
