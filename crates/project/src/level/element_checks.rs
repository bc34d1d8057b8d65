//! Checks definitions for what loads, but is probably not meant.

use std::sync::Arc;

use cluefall_art::match3::picture_names;
use cluefall_core::Problem;
use cluefall_core::match3::{Element, Rules};
use cluefall_files::suggest;

/// Returns the warnings about these elements' definitions.
pub fn element_problems(elements: &[Arc<Element>]) -> Vec<Problem> {
    elements
        .iter()
        .flat_map(|element| [missing_picture(element), missing_library(element)])
        .flatten()
        .collect()
}

fn missing_picture(element: &Element) -> Option<Problem> {
    let picture = element.picture.trim();
    if picture.is_empty() || picture_names().any(|name| name.eq_ignore_ascii_case(picture)) {
        return None;
    }
    let message = format!("there is no picture {picture:?}, so `{}` gets a default one", element.name);
    Some(Problem::warning("missing-picture", message, suggest(picture, &Vec::from_iter(picture_names()))))
}

/// Finds an entry that was meant to change an element of the library, which its file does not take.
fn missing_library(element: &Element) -> Option<Problem> {
    let name = element.name;
    let is_bare =
        element.extends.is_none() && element.picture.is_empty() && element.all_effects().next().is_none();
    (is_bare && Rules::library().element(name).is_some_and(|it| !it.picture.is_empty())).then(|| {
        let message =
            format!("`{name}` is defined from nothing, and has none of the traits of the library's `{name}`");
        let help =
            format!("add `library: [\"{name}\"]` to start from that one, or give this one a `picture`");
        Problem::warning("not-from-library", message, help)
    })
}
