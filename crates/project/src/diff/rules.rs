//! The parts of two rule sets, as texts to compare.

use std::collections::BTreeSet;

use cluefall_core::match3::{ElementPatch, Name, Rules};
use cluefall_files::FileFields;
use cluefall_files::match3::traits_text;

/// The name and the text of each part of both rule sets, with the definitions of the `wanted` elements.
///
/// An element is its sentence. If both sets have it, the traits in which they differ come before that.
pub(super) fn rule_fields(both: [&Rules; 2], wanted: &BTreeSet<Name>) -> [Vec<(String, String)>; 2] {
    let [old, new] = both;
    let has_short_rewards =
        both.iter().flat_map(|it| &it.rewards).all(|reward| reward.short_name().is_some());
    [(old, new), (new, old)].map(|(rules, other)| {
        let mut fields = rules.file_fields();
        // `shapes` is a short way to write `rewards`, so the two are compared as one field.
        for (name, _) in fields.iter_mut().filter(|(name, _)| name == "shapes" && !has_short_rewards) {
            *name = "rewards".into();
        }
        fields.retain(|(name, _)| name != "library" && !name.starts_with("elements."));
        let mut order = Vec::new();
        for element in rules.elements.iter().filter(|element| wanted.contains(&element.name)) {
            let name = element.name;
            if let Some(theirs) = other.element(name) {
                order.push(name.as_str().to_owned());
                // Another element's title can change the sentence, but is no change to this definition.
                let traits = ElementPatch::between(theirs, element);
                if traits == ElementPatch::default() {
                    continue;
                }
                fields.push((format!("elements.{name}.traits"), traits_text(&traits)));
            }
            fields.push((format!("elements.{name}"), rules.explain_element(element)));
        }
        // Timers run out in this order.
        fields.push(("element_order".into(), order.join(" ")));
        fields
    })
}
