//! A designer's work in Cluefall, with no UI.
