//! The help for a name that no element has.

use std::sync::Arc;

use cluefall_core::match3::{Element, Name, Rules};

use crate::error::nearest;

/// A shorter word is more likely a mistyped short token than a mistyped name.
const SHORTEST_NAME: usize = 3;

/// Returns what would most likely fix a name that none of `known` has, if anything is likely.
pub(super) fn unknown_element_help(name: Name, known: &[Arc<Element>]) -> Option<String> {
    let add = |name: &str| format!("add it to `library` in the Rules file: `library: [\"{name}\"],`");
    let library = &Rules::library().elements;
    if Rules::library().element(name).is_some() {
        return Some(add(name.as_str()));
    }
    let near = |elements: &[Arc<Element>]| {
        let names = elements.iter().flat_map(|it| [&it.name].into_iter().chain(&it.counts_as));
        let names: Vec<&str> = names.map(Name::as_str).collect();
        nearest(name.as_str(), &names).filter(|_| name.as_str().len() >= SHORTEST_NAME).map(String::from)
    };
    let in_library = || near(library).map(|near| format!("did you mean `{near}`? If so, {}", add(&near)));
    near(known).map(|near| format!("did you mean `{near}`?")).or_else(in_library)
}
