//! Lets a WebAssembly host reserve the module's memory for its arguments.

use std::alloc::{self, Layout};
use std::ptr;

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), align_of::<u64>()).ok()
}

/// Returns room for `size` bytes, or null.
#[unsafe(no_mangle)]
extern "C" fn cluefall_allocate(size: usize) -> *mut u8 {
    // SAFETY: the layout is never empty.
    layout(size).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc(layout) })
}

/// Frees what `cluefall_allocate` returned for the same size.
#[unsafe(no_mangle)]
unsafe extern "C" fn cluefall_deallocate(bytes: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !bytes.is_null()) {
        // SAFETY: the caller got `bytes` with this layout.
        unsafe { alloc::dealloc(bytes, layout) }
    }
}
