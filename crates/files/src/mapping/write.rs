//! Writes Mapping files.

use super::model::{Mapping, ValueSource};
use super::section::{EntryField, Section, SectionKind};
use crate::FileKind;
use crate::ron_file::write::{RonWriter, inline_list, quoted, record};

/// The text of a Mapping file.
pub fn write_mapping(mapping: &Mapping) -> String {
    let usual = Mapping::default();
    let mut file = RonWriter::new(FileKind::Mapping);
    file.field("files", quoted(&mapping.files));
    file.list("except", mapping.except.iter().map(quoted));
    for (name, path) in [("levels", &mapping.levels), ("boards", &mapping.boards)] {
        path.iter().for_each(|path| file.field(name, quoted(path)));
    }
    file.field("rules", quoted(&mapping.rules));
    file.field("corner", format_args!("{:?}", mapping.corner));
    file.field("order", format_args!("{:?}", mapping.order));
    if mapping.first != usual.first {
        file.field("first", mapping.first);
    }
    for (name, text, usual) in [
        ("fill", &mapping.fill, usual.fill),
        ("palette", &mapping.palette, usual.palette),
        ("hazard_leaves", &mapping.hazard_leaves, usual.hazard_leaves),
    ] {
        if *text != usual {
            file.field(name, quoted(text));
        }
    }
    for (value, source) in &mapping.values {
        match source {
            ValueSource::At(path) => file.field(value.name(), quoted(path)),
            ValueSource::Fixed(number) => file.field(value.name(), number),
        }
    }
    file.list("stars", mapping.stars.iter().map(quoted));
    file.map("properties", mapping.properties.iter().map(|(name, path)| (quoted(name), quoted(path))));
    for kind in SectionKind::ALL {
        let sections = mapping.sections_of(kind).map(|(_, section)| section_text(section));
        if matches!(kind, SectionKind::Layers | SectionKind::Goals) {
            file.wrapped(kind.name(), ['[', ']'], sections);
        } else {
            sections.for_each(|text| file.wrapped_field(kind.name(), &text));
        }
    }
    file.finish()
}

fn one_or_list(values: &[impl ToString]) -> Option<String> {
    match values {
        [] => None,
        [one] => Some(quoted(one.to_string())),
        _ => Some(inline_list(values.iter().map(|it| quoted(it.to_string())))),
    }
}

fn section_text(section: &Section) -> String {
    let has_no_id = section.fields.get(&EntryField::Id).is_some_and(Vec::is_empty);
    let ids = section.ids.as_ref().map(|ids| match &ids[..] {
        [(_, meaning)] if has_no_id => ("means", Some(quoted(meaning))),
        _ => {
            let entries = ids.iter().map(|(id, meaning)| format!("{}: {}", quoted(id), quoted(meaning)));
            ("ids", Some(format!("{{{}}}", Vec::from_iter(entries).join(", "))))
        }
    });
    let at = one_or_list(&section.at).filter(|text| text != "\"\"");
    let rest = [
        ("out_of", (section.out_of != 1.0).then(|| section.out_of.to_string())),
        ("property", section.property.as_ref().map(quoted)),
        ("layer", section.layer.as_ref().map(quoted)),
        ("cells", section.cells.as_deref().map(section_text)),
        ("things", section.things.as_deref().map(section_text)),
    ];
    let fields = section.fields.iter().map(|(field, paths)| (field.name(), one_or_list(paths)));
    record(
        [("at", at), ("split", one_or_list(&section.split))].into_iter().chain(fields).chain(rest).chain(ids),
    )
}
