//! Cluefall's file formats.
