//! A ceiling on what one thread may allocate, for a library that has no limit of its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What is left to allocate, and what to do when it is gone. An allocator cannot unwind, so that must end the process.
type Ceiling = (isize, fn() -> !);

thread_local! {
    static CEILING: Cell<Option<Ceiling>> = const { Cell::new(None) };
}

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

#[inline]
fn charge(bytes: isize) {
    if let Some((left, give_up)) = CEILING.get() {
        CEILING.set((left >= bytes).then_some((left - bytes, give_up)));
        if left < bytes {
            give_up();
        }
    }
}

// SAFETY: every call goes to the system's allocator with its arguments unchanged.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        charge(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        charge(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        charge(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Holds until it is dropped.
pub struct Limit;

impl Limit {
    pub fn of(bytes: isize, give_up: fn() -> !) -> Self {
        CEILING.set(Some((bytes, give_up)));
        Self
    }
}

impl Drop for Limit {
    fn drop(&mut self) {
        CEILING.set(None);
    }
}
