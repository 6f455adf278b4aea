//! Keeps large freed blocks for the next call, where the system's allocator would unmap them.
//!
//! Otherwise a call that takes 0.3 ms on a warm heap can spend ten times as long on fresh pages.

use std::alloc::Layout;
use std::cell::Cell;

use countout_system::os;

use crate::CountingAllocator;

/// No system's allocator maps a smaller block by itself.
const LARGE: usize = 16 << 10;
const MOST_BLOCKS: usize = 64;

type Slot = Cell<Option<(*mut u8, Layout)>>;

thread_local! {
    // Constant and without destructors, so using them never allocates.
    static BLOCKS: [Slot; MOST_BLOCKS] = const { [const { Cell::new(None) }; MOST_BLOCKS] };
    /// The bytes that may still be kept. `None` while blocks are not kept.
    static ROOM: Cell<Option<usize>> = const { Cell::new(None) };
}

/// This thread's blocks are kept until it is dropped.
pub(crate) struct KeptBlocks(());

impl KeptBlocks {
    /// Another allocator is the user's choice, and is measured as it is.
    pub(crate) fn where_needed(peak_bytes: u64) -> Option<Self> {
        let is_needed = !os::HEAP_SETTLES && peak_bytes >= LARGE as u64;
        // A list that doubles frees twice its peak, and inputs may need blocks of several sizes.
        (is_needed && CountingAllocator::is_global())
            .then(|| Self::up_to(4 * peak_bytes as usize + (16 << 20)))
    }

    fn up_to(bytes: usize) -> Self {
        ROOM.set(Some(bytes));
        Self(())
    }
}

impl Drop for KeptBlocks {
    fn drop(&mut self) {
        ROOM.set(None);
        BLOCKS.with(|slots| {
            for (block, layout) in slots.iter().filter_map(Cell::take) {
                // SAFETY: the global allocator gave it with this layout, and its owner has freed it.
                unsafe { std::alloc::dealloc(block, layout) };
            }
        });
    }
}

/// Whether blocks of this size are being kept.
#[inline(always)]
pub(crate) fn applies_to(size: usize) -> bool {
    (cfg!(test) || !os::HEAP_SETTLES) && size >= LARGE && ROOM.get().is_some()
}

#[inline(always)]
pub(crate) fn take(layout: Layout) -> Option<*mut u8> {
    applies_to(layout.size()).then_some(())?;
    let fits = |slot: &&Slot| slot.get().is_some_and(|(_, kept)| kept == layout);
    let (block, _) = BLOCKS.with(|slots| slots.iter().find(fits)?.take())?;
    ROOM.set(ROOM.get().map(|room| room + layout.size()));
    Some(block)
}

/// `None` if the block must be freed after all.
#[inline(always)]
pub(crate) fn keep(block: *mut u8, layout: Layout) -> Option<()> {
    applies_to(layout.size()).then_some(())?;
    let room = ROOM.get()?.checked_sub(layout.size())?;
    BLOCKS.with(|slots| {
        slots.iter().find(|slot| slot.get().is_none())?.set(Some((block, layout)));
        ROOM.set(Some(room));
        Some(())
    })
}

#[cfg(test)]
mod tests {
    use std::alloc::{GlobalAlloc, System};
    use std::hint::black_box;

    use super::*;
    use crate::Counting;

    thread_local!(static LARGE_CALLS: Cell<[usize; 2]> = const { Cell::new([0; 2]) });

    /// Counts the large blocks that it hands out, and those that it gets back.
    struct Spy;

    fn count(side: usize, layout: Layout) {
        let mut calls = LARGE_CALLS.get();
        calls[side] += usize::from(layout.size() >= LARGE);
        LARGE_CALLS.set(calls);
    }

    // SAFETY: every call goes to `System` unchanged.
    unsafe impl GlobalAlloc for Spy {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            count(0, layout);
            // SAFETY: as above.
            unsafe { System.alloc(layout) }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            count(1, layout);
            // SAFETY: as above.
            unsafe { System.dealloc(block, layout) }
        }
    }

    #[global_allocator]
    static ALLOCATOR: Counting<Spy> = Counting(Spy);

    #[test]
    fn a_second_call_gets_the_first_ones_blocks_and_all_go_back_in_the_end() {
        let call = || {
            let mut zeroed = black_box(vec![0u8; 1 << 20]);
            assert!(zeroed.iter().all(|&byte| byte == 0));
            zeroed.fill(7);
            let mut grown = Vec::new();
            (0..100_000u32).for_each(|number| black_box(&mut grown).push(number));
            grown.truncate(5000);
            grown.shrink_to_fit();
            assert!(black_box(grown).into_iter().eq(0..5000));
        };
        let kept = KeptBlocks::up_to(3 << 20);
        call();
        let first = LARGE_CALLS.get();
        call();
        assert_eq!((LARGE_CALLS.get(), first[1]), (first, 0));
        drop(black_box(vec![1u8; 4 << 20]));
        assert_eq!(LARGE_CALLS.get()[1], 1, "there is no room for it");
        drop(kept);
        assert_eq!(LARGE_CALLS.get(), [first[0] + 1; 2]);
    }
}
