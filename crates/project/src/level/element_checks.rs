//! Checks the names of the elements' pictures.

use std::sync::Arc;

use cluefall_art::match3::picture_names;
use cluefall_core::Problem;
use cluefall_core::match3::Element;
use cluefall_files::suggest;

/// Returns a warning for each element whose `picture` is the name of no picture.
pub fn missing_pictures(elements: &[Arc<Element>]) -> Vec<Problem> {
    let names: Vec<_> = picture_names().collect();
    let warning = |element: &Arc<Element>| {
        let picture = element.picture.trim();
        if picture.is_empty() || names.iter().any(|name| name.eq_ignore_ascii_case(picture)) {
            return None;
        }
        let message = format!("there is no picture {picture:?}, so `{}` gets a default one", element.name);
        Some(Problem::warning("missing-picture", message, suggest(picture, &names)))
    };
    elements.iter().filter_map(warning).collect()
}
