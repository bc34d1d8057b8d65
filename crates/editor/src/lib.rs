//! Cluefall's editor window.
