//! Each mechanic of the library on a painted board, with the result written out. A test's name has the number of its
//! sample in `levels/mechanics`.

mod bench;
mod blockers;
mod boards;
mod boosters;
mod classic;
mod flaws;
mod generators;
mod gestures;
mod hints;
mod inputs;
mod layers;
mod losses;
mod pieces;
mod released;
mod samples;
mod specials;
