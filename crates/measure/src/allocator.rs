use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The system allocator, which counts only inside [`watch`](Self::watch). Otherwise it costs one
/// predicted branch per call.
#[derive(Debug)]
pub struct CountingAllocator;

/// What a call did on the heap, in bytes asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct HeapUsage {
    /// The most held at once.
    pub peak_bytes: u64,
    /// Still held at the end.
    pub live_bytes: u64,
    /// Calls that allocated or reallocated.
    pub allocations: u64,
}

thread_local! {
    // Constant and without a destructor, so using it never allocates.
    static USAGE: Cell<Option<HeapUsage>> = const { Cell::new(None) };
}

/// The threads that are inside `watch`.
static WATCHING: AtomicUsize = AtomicUsize::new(0);
static ANOTHER_THREAD_ALLOCATED: AtomicBool = AtomicBool::new(false);

impl CountingAllocator {
    /// Counts what `call` allocates on this thread. All zero unless this is the global allocator.
    pub fn watch(call: &mut dyn FnMut()) -> HeapUsage {
        USAGE.set(Some(HeapUsage::default()));
        WATCHING.fetch_add(1, Relaxed);
        call();
        WATCHING.fetch_sub(1, Relaxed);
        USAGE.take().unwrap_or_default()
    }

    /// Whether this is the global allocator.
    pub(crate) fn is_in_use() -> bool {
        Self::watch(&mut || drop(black_box(Box::new(0u8)))).allocations > 0
    }

    /// As `watch`, but `None` where that would miss something.
    pub(crate) fn count(call: &mut dyn FnMut()) -> Option<HeapUsage> {
        ANOTHER_THREAD_ALLOCATED.store(false, Relaxed);
        let usage = Self::watch(call);
        (!ANOTHER_THREAD_ALLOCATED.load(Relaxed) && Self::is_in_use()).then_some(usage)
    }
}

#[inline(always)]
fn record(freed: usize, allocated: usize) {
    if WATCHING.load(Relaxed) > 0 {
        std::hint::cold_path();
        let Some(usage) = USAGE.get() else {
            return ANOTHER_THREAD_ALLOCATED.store(true, Relaxed);
        };
        let live_bytes = usage.live_bytes.saturating_sub(freed as u64) + allocated as u64;
        let allocations = usage.allocations + u64::from(allocated > 0);
        USAGE.set(Some(HeapUsage {
            peak_bytes: usage.peak_bytes.max(live_bytes),
            live_bytes,
            allocations,
        }));
    }
}

// SAFETY: every call goes to `System` unchanged, and `record` neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(0, layout.size());
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(0, layout.size());
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(layout.size(), size);
        // SAFETY: as above, and `block` came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(layout.size(), 0);
        // SAFETY: as above, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
