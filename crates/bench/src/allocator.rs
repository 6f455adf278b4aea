use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// An allocator, which counts only while countout checks a call. Otherwise that costs
/// one predicted branch per call.
///
/// ```
/// # use {countout_bench::Counting, std::alloc::System as MiMalloc};
/// #[global_allocator]
/// static ALLOCATOR: Counting<MiMalloc> = Counting(MiMalloc);
/// ```
#[derive(Debug)]
pub struct Counting<A>(pub A);

/// The system allocator, counted.
pub type CountingAllocator = Counting<System>;
/// The system allocator, counted.
#[allow(non_upper_case_globals, reason = "it stands for a unit struct of that name")]
pub const CountingAllocator: CountingAllocator = Counting(System);

/// What a call did on the heap, in bytes asked for, and above what the heap held as it began. So
/// freeing a part of the input makes room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct HeapUsage {
    /// The most held at once.
    pub(crate) peak_bytes: u64,
    /// Still held at the end.
    pub(crate) live_bytes: u64,
    /// Calls that allocated or reallocated.
    pub(crate) allocations: u64,
}

/// The heap during a call. Its level falls below 0 if the call frees what it was given.
#[derive(Clone, Copy, Default)]
struct Heap {
    level: i64,
    peak: i64,
    allocations: u64,
}

thread_local! {
    // Constant and without a destructor, so using it never allocates.
    static HEAP: Cell<Option<Heap>> = const { Cell::new(None) };
    static COUNTED: Cell<&'static str> = const { Cell::new("") };
}

/// The threads that are inside `watch`.
static WATCHING: AtomicUsize = AtomicUsize::new(0);
static ANOTHER_THREAD_ALLOCATED: AtomicBool = AtomicBool::new(false);

impl CountingAllocator {
    /// Counts what `call` allocates on this thread. All zero unless the global allocator counts.
    pub(crate) fn watch(call: &mut dyn FnMut()) -> HeapUsage {
        HEAP.set(Some(Heap::default()));
        WATCHING.fetch_add(1, Relaxed);
        call();
        WATCHING.fetch_sub(1, Relaxed);
        let Heap { level, peak, allocations } = HEAP.take().unwrap_or_default();
        HeapUsage { peak_bytes: peak as u64, live_bytes: level.max(0) as u64, allocations }
    }

    /// The type of the global allocator, if it is counted.
    pub(crate) fn counted() -> Option<&'static str> {
        let probe = Self::watch(&mut || drop(black_box(Box::new(0u8))));
        if probe.allocations > 0 { Some(COUNTED.get()) } else { None }
    }

    /// As `watch`, but `None` where that would miss something.
    pub(crate) fn count(call: &mut dyn FnMut()) -> Option<HeapUsage> {
        ANOTHER_THREAD_ALLOCATED.store(false, Relaxed);
        let usage = Self::watch(call);
        let may_have_missed = ANOTHER_THREAD_ALLOCATED.load(Relaxed) || Self::counted().is_none();
        if may_have_missed { None } else { Some(usage) }
    }
}

#[inline(always)]
fn record<A>(freed: usize, allocated: usize) {
    if WATCHING.load(Relaxed) > 0 {
        count(std::any::type_name::<A>(), freed, allocated);
    }
}

#[cold]
fn count(allocator: &'static str, freed: usize, allocated: usize) {
    let Some(heap) = HEAP.get() else { return ANOTHER_THREAD_ALLOCATED.store(true, Relaxed) };
    COUNTED.set(allocator);
    let level = heap.level.saturating_sub(freed as i64).saturating_add(allocated as i64);
    let allocations = heap.allocations + u64::from(allocated > 0);
    HEAP.set(Some(Heap { level, peak: heap.peak.max(level), allocations }));
}

// SAFETY: every call goes to `A` unchanged, and `record` neither allocates nor unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counting<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record::<A>(0, layout.size());
        // SAFETY: the caller's promises are those that `A` asks for.
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record::<A>(0, layout.size());
        // SAFETY: as above.
        unsafe { self.0.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record::<A>(layout.size(), size);
        // SAFETY: as above.
        unsafe { self.0.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record::<A>(layout.size(), 0);
        // SAFETY: as above.
        unsafe { self.0.dealloc(block, layout) }
    }
}
