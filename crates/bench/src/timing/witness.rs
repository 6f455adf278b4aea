//! Evidence of noise that does not depend on the contender: the time of some fixed work.

use std::hint::black_box;
use std::time::Instant;

/// About 3 µs of work.
const LAPS: u64 = 400;

/// The quicker of two tries, since the first may find the code cold, or meet an interrupt.
pub(super) fn read_ns() -> u64 {
    let once = || {
        let start = Instant::now();
        fill_the_ports();
        start.elapsed().as_nanos() as u64
    };
    once().min(once()).max(1)
}

/// Eleven chains of cheap instructions keep the core as busy as it can be. So a lower clock shows, and
/// a busy sibling thread doubles the time. Each reads its neighbour, so the compiler cannot pack them
/// into vectors. The loop is long and stores nothing, so neither its address nor the stack's counts.
#[inline(never)]
fn fill_the_ports() {
    let mut chains = black_box([1u64, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
    let step = black_box(3);
    for _ in 0..black_box(LAPS) {
        for _ in 0..4 {
            for chain in 0..chains.len() {
                let neighbour = chains[(chain + 1) % chains.len()];
                chains[chain] = (chains[chain] ^ neighbour).wrapping_add(step) ^ 0x55;
            }
        }
    }
    black_box(chains);
}
