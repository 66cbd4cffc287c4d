//! Counts each thread's use of the heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Debug, Clone, Copy, Default)]
pub struct Use {
    /// Allocations and frees.
    pub calls: isize,
    pub allocated: isize,
    /// The bytes allocated less those freed.
    pub kept: isize,
}

thread_local! {
    static USE: Cell<Use> = const { Cell::new(Use { calls: 0, allocated: 0, kept: 0 }) };
}

fn count(bytes: isize) {
    USE.with(|total| {
        total.update(|old| Use {
            calls: old.calls + 1,
            allocated: old.allocated + bytes.max(0),
            kept: old.kept + bytes,
        })
    });
}

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the pointer came from the system's allocator, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn used_by(work: impl FnOnce()) -> Use {
    let before = USE.get();
    work();
    let after = USE.get();
    Use {
        calls: after.calls - before.calls,
        allocated: after.allocated - before.allocated,
        kept: after.kept - before.kept,
    }
}

#[test]
fn allocations_and_frees_are_seen() {
    let used = used_by(|| drop(std::hint::black_box(Box::new(0_u64))));
    assert_eq!((used.calls, used.allocated, used.kept), (2, 8, 0));
}
