//! JavaScript cannot point at its own memory, so it borrows some of the module's for arguments.

use std::alloc::{self, Layout};

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), 16).ok()
}

/// Null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn tw_wasm_alloc(bytes: usize) -> *mut u8 {
    // SAFETY: the size is not zero.
    layout(bytes).map_or(std::ptr::null_mut(), |layout| unsafe { alloc::alloc(layout) })
}

/// `block` must have come from `tw_wasm_alloc(bytes)`.
#[unsafe(no_mangle)]
unsafe extern "C" fn tw_wasm_free(block: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller gives back a block with the size that it was made with.
        unsafe { alloc::dealloc(block, layout) }
    }
}
