//! Writes Rules files.

use cluefall_core::match3::{ElementPatch, Rules, RulesFile};

use crate::FileKind;
use crate::format_1::{self, lowest_format};
use crate::ron_file::write::{FileFields, RonWriter, quoted, record, spelling};

/// The text of a Rules file that needs no other file.
///
/// It has only what differs from `classic` or, if it needs format 2, from the built-in set of its input that gives
/// the shortest text.
pub fn write_rules(rules: &Rules) -> String {
    let from_classic = file_of(&RulesFile::between(&Rules::default(), rules), rules).finish();
    if format_1::holds_rules(rules) {
        return from_classic;
    }
    let bases = Rules::BUILT_IN.iter().filter_map(|&name| Some((name, Rules::built_in(name)?)));
    let bases = bases.filter(|(_, base)| base.input == rules.input);
    let others = bases.map(|(name, base)| extending(rules, name, &base));
    others.fold(from_classic, |shortest, text| if text.len() < shortest.len() { text } else { shortest })
}

/// The text of a Rules file that says `extends`, and has only what differs from `base`, which are the rules of that
/// name.
///
/// No file can take away or reorder the elements that it extends. Rules that do are written as by [`write_rules`].
pub fn write_rules_extending(rules: &Rules, extends: &str, base: &Rules) -> String {
    let names = |rules: &Rules| Vec::from_iter(rules.elements.iter().map(|element| element.name));
    if names(rules).starts_with(&names(base)) { extending(rules, extends, base) } else { write_rules(rules) }
}

fn extending(rules: &Rules, extends: &str, base: &Rules) -> String {
    let mut changes = RulesFile::between(base, rules);
    changes.extends = Some(extends.into());
    file_of(&changes, rules).finish()
}

/// A Rules file to go inside another file. It takes nothing from the library, which a later release may change.
pub(crate) fn whole_rules_file(rules: &Rules) -> RonWriter {
    file_of(&RulesFile::without_library(&Rules::default(), rules), rules)
}

/// Some traits of an element on one line, as a Rules file spells them: `(layers: 2, falls: true)`.
pub fn traits_text(traits: &ElementPatch) -> String {
    spelling(traits)
}

/// Each element is a field of its own, such as `elements.pot`.
impl FileFields for Rules {
    fn file_fields(&self) -> Vec<(String, String)> {
        let mut changes = RulesFile::between(&Self::default(), self);
        let elements = std::mem::take(&mut changes.elements);
        let mut fields = file_of(&changes, self).into_fields();
        fields.extend(elements.iter().map(|(name, patch)| (format!("elements.{name}"), spelling(patch))));
        fields
    }
}

/// The file with `changes`, which give `rules`.
fn file_of(changes: &RulesFile, rules: &Rules) -> RonWriter {
    let mut file = RonWriter::new(FileKind::Rules);
    file.require_format(lowest_format(changes.extends.is_none() && format_1::holds_rules(rules)));
    if let Some(extends) = &changes.extends {
        file.field("extends", quoted(extends));
    }
    if let Some(input) = changes.input {
        file.field("input", spelling(&input));
    }
    file.list("library", changes.library.iter().map(quoted));
    let elements =
        changes.elements.iter().map(|(name, patch)| format!("{}: {}", quoted(name), spelling(patch)));
    file.wrapped("elements", ['{', '}'], elements);
    if let Some(shapes) = &changes.shapes {
        file.list_or_empty("shapes", shapes.iter().map(spelling));
    }
    file.wrapped("rewards", ['[', ']'], changes.rewards.iter().flatten().map(spelling));
    file.wrapped("combinations", ['[', ']'], changes.combinations.iter().map(spelling));
    match changes.boosters.as_deref() {
        Some([]) => file.field("boosters", "[]"),
        boosters => file.wrapped("boosters", ['[', ']'], boosters.unwrap_or_default().iter().map(spelling)),
    }
    if let Some(cells) = changes.min_group {
        file.field("min_group", cells);
    }
    if let Some(enclosed) = changes.enclosed {
        file.field("enclosed", enclosed.map_or_else(|| "None".into(), quoted));
    }
    for (name, value) in changes.switches() {
        if let Some(value) = value {
            file.field(name, value);
        }
        // Format 1 has `bomb` here, and a file is saved again byte for byte.
        if let ("tap", Some(bomb)) = (name, changes.bomb) {
            file.field("bomb", spelling(&bomb));
        }
    }
    let scores = changes.scores().map(|(name, points)| (name, points.map(|points| points.to_string())));
    if scores.iter().any(|(_, points)| points.is_some()) {
        file.field("score", record(scores));
    }
    file
}
