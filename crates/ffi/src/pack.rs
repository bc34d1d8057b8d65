//! The calls on a pack.

use std::ffi::c_char;

use cluefall_runtime::Pack;

use crate::boundary::{List, file_text, free, give_handle, give_list, handle};
use crate::{CluefallCode, CluefallEntry, CluefallLevel};

/// The levels of an export.
pub struct CluefallPack {
    pack: Pack,
    entries: List<CluefallEntry>,
}

/// Reads an export in one file, the `pack.json` of a split one, or one level's file as a pack of one. It keeps no
/// pointer to `text`, which needs no NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_pack_read(
    text: *const c_char,
    length: usize,
    pack: *mut *mut CluefallPack,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_handle(pack, "pack", || {
            Ok(CluefallPack { pack: Pack::read(file_text(text, length)?)?, entries: List::default() })
        })
    }
}

/// Lists a pack's levels, in the order of play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_pack_entries(
    pack: *mut CluefallPack,
    items: *mut *const CluefallEntry,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_list((pack, "pack"), items, count, |pack| Ok(pack.entries())) }
}

/// Loads the level at an index. In a split pack, `text` is the contents of its entry's `file`; otherwise pass null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_pack_level(
    pack: *mut CluefallPack,
    index: usize,
    text: *const c_char,
    length: usize,
    level: *mut *mut CluefallLevel,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_handle(level, "level", || {
            let pack = &handle(pack, "pack")?.pack;
            let loaded = if text.is_null() {
                pack.level(index)
            } else {
                pack.level_from(index, file_text(text, length)?)
            };
            Ok(CluefallLevel::new(loaded?))
        })
    }
}

/// Frees a pack, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_pack_free(pack: *mut CluefallPack) {
    // SAFETY: the crate's rule for pointers.
    unsafe { free(pack) }
}

impl CluefallPack {
    fn entries(&mut self) -> &[CluefallEntry] {
        self.entries.refill(|items, texts| {
            items.extend(self.pack.entries().iter().map(|entry| CluefallEntry {
                id: texts.keep(&entry.id),
                name: texts.keep(&entry.name),
                kind: texts.keep(&entry.kind),
                file: texts.keep(entry.file.as_deref().unwrap_or_default()),
            }));
        })
    }
}
