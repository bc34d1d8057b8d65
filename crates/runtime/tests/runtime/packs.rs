//! Loading the levels of each kind of export.

use std::fs;

use cluefall_runtime::{Error, Pack};

fn released(name: &str) -> String {
    fs::read_to_string(format!("{}/../../tests/released/format-1/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn a_released_export_has_the_same_levels_split_or_whole() {
    let whole = Pack::read(&released("export.json")).unwrap();
    let split = Pack::read(&released("split/pack.json")).unwrap();
    assert!(whole.entries().len() > 1);
    for (index, entry) in split.entries().iter().enumerate() {
        let file = entry.file.clone().unwrap();
        let level = split.level_from(index, &released(&format!("split/{file}"))).unwrap();
        assert_eq!(whole.index_of(level.id()), Some(index));
        assert_eq!(whole.level(index).unwrap().hash(), level.hash());
        assert_eq!(split.level(index).unwrap_err(), Error::InOwnFile(file));
        level.start(0).unwrap();
    }
}

#[test]
fn a_wrong_index_or_file_is_refused() {
    let split = Pack::read(&released("split/pack.json")).unwrap();
    let count = split.entries().len();
    assert_eq!(split.level(count).unwrap_err(), Error::NoSuchLevel { index: count, count });
    let first = released(&format!("split/{}", split.entries()[0].file.as_ref().unwrap()));
    assert!(matches!(split.level_from(1, &first), Err(Error::OtherLevel { .. })));
}

#[test]
fn a_level_that_needs_more_is_refused_by_name_and_the_others_load() {
    let text = released("export.json").replace("\"notes\":", "\"music\": {\"track\": 3}, \"notes\":");
    let pack = Pack::read(&text.replacen("\"kind\": \"piece\"", "\"kind\": \"ghost\"", 1)).unwrap();
    let failures: Vec<_> = (0..pack.entries().len()).filter_map(|index| pack.level(index).err()).collect();
    assert!(matches!(&failures[..], [Error::Unsupported { needs, .. }] if needs == "ghost"), "{failures:?}");
}
