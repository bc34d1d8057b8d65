//! The header that is committed.

use std::fs;

use crate::repository;

#[test]
fn the_header_is_what_cbindgen_writes() {
    let config = cbindgen::Config::from_file(repository("crates/ffi/cbindgen.toml")).unwrap();
    let source = cbindgen::Builder::new().with_config(config).with_src(repository("crates/ffi/src/lib.rs"));
    let mut header = Vec::new();
    source.generate().unwrap().write(&mut header);
    let header = String::from_utf8(header).unwrap();
    let path = repository("crates/ffi/include/cluefall.h");
    if std::env::var_os("CLUEFALL_UPDATE").is_some() {
        fs::write(&path, &header).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == header, "run `CLUEFALL_UPDATE=1 cargo test the_header`");
}
