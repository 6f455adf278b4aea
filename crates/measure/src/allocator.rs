use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::kept;

/// An allocator, which counts only inside [`watch`](CountingAllocator::watch). Otherwise that costs
/// one predicted branch per call.
///
/// ```
/// # use {countout_measure::Counting, std::alloc::System as MiMalloc};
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
    static COUNTED: Cell<&'static str> = const { Cell::new("") };
}

/// The threads that are inside `watch`.
static WATCHING: AtomicUsize = AtomicUsize::new(0);
static ANOTHER_THREAD_ALLOCATED: AtomicBool = AtomicBool::new(false);

impl CountingAllocator {
    /// Counts what `call` allocates on this thread. All zero unless the global allocator counts.
    pub fn watch(call: &mut dyn FnMut()) -> HeapUsage {
        USAGE.set(Some(HeapUsage::default()));
        WATCHING.fetch_add(1, Relaxed);
        call();
        WATCHING.fetch_sub(1, Relaxed);
        USAGE.take().unwrap_or_default()
    }

    /// The type of the global allocator, if it is counted.
    pub(crate) fn counted() -> Option<&'static str> {
        (Self::watch(&mut || drop(black_box(Box::new(0u8)))).allocations > 0).then(|| COUNTED.get())
    }

    /// Whether it counts the system's allocator, and no other.
    pub(crate) fn is_global() -> bool {
        Self::counted() == Some(std::any::type_name::<System>())
    }

    /// As `watch`, but `None` where that would miss something.
    pub(crate) fn count(call: &mut dyn FnMut()) -> Option<HeapUsage> {
        ANOTHER_THREAD_ALLOCATED.store(false, Relaxed);
        let usage = Self::watch(call);
        (!ANOTHER_THREAD_ALLOCATED.load(Relaxed) && Self::counted().is_some()).then_some(usage)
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
    let Some(usage) = USAGE.get() else { return ANOTHER_THREAD_ALLOCATED.store(true, Relaxed) };
    COUNTED.set(allocator);
    let live_bytes = usage.live_bytes.saturating_sub(freed as u64) + allocated as u64;
    let allocations = usage.allocations + u64::from(allocated > 0);
    USAGE.set(Some(HeapUsage {
        peak_bytes: usage.peak_bytes.max(live_bytes),
        live_bytes,
        allocations,
    }));
}

// SAFETY: every block comes from `A` with the layout that it is used with. One that is kept is
// handed out again only after it was freed. Neither `record` nor `kept` allocates or unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counting<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record::<A>(0, layout.size());
        // SAFETY: the caller's promises are those that `A` asks for.
        kept::take(layout).unwrap_or_else(|| unsafe { self.0.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record::<A>(0, layout.size());
        // SAFETY: as above, and a kept block has this size.
        unsafe {
            let zeroed = kept::take(layout).inspect(|block| block.write_bytes(0, layout.size()));
            zeroed.unwrap_or_else(|| self.0.alloc_zeroed(layout))
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record::<A>(layout.size(), size);
        // SAFETY: as above. The caller promises that the new size makes a layout, and the copy is
        // between two blocks that both hold it.
        unsafe {
            if !kept::applies_to(layout.size().max(size)) {
                return self.0.realloc(block, layout, size);
            }
            let new_layout = Layout::from_size_align_unchecked(size, layout.align());
            let new = kept::take(new_layout).unwrap_or_else(|| self.0.alloc(new_layout));
            if !new.is_null() {
                new.copy_from_nonoverlapping(block, layout.size().min(size));
                kept::keep(block, layout).unwrap_or_else(|| self.0.dealloc(block, layout));
            }
            new
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record::<A>(layout.size(), 0);
        // SAFETY: as above, and `block` came from `A`.
        kept::keep(block, layout).unwrap_or_else(|| unsafe { self.0.dealloc(block, layout) })
    }
}
