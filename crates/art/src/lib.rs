//! How Cluefall's pieces look, as vector shapes.
