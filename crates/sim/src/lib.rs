//! Cluefall's bots, batches and statistics.
