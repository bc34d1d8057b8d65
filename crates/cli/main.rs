//! The `cluefall` command.

fn main() {}
