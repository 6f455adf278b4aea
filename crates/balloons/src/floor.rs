use std::hint::black_box;

use countout_study::{Floor, Random};

/// Each pop must read a move before it knows where the next one is.
pub(crate) const POINTER_CHASE: Floor = Floor {
    summary: "a dependent pointer chase over N slots",
    prepare: |n| {
        let next = single_cycle(n);
        let mut slot = 0;
        // Each call goes on from the last, or the CPU would overlap short chases.
        Box::new(move || slot = black_box((0..n).fold(slot, |slot, _| next[slot as usize])))
    },
};

/// Sattolo's shuffle.
fn single_cycle(n: u32) -> Vec<u32> {
    let mut random = Random::new(0, n.into(), 0);
    let mut next: Vec<u32> = (0..n).collect();
    for last in (1..n).rev() {
        next.swap(last as usize, random.below(last) as usize);
    }
    next
}

#[test]
fn the_chase_visits_every_slot() {
    let next = single_cycle(1000);
    let visits = std::iter::successors(Some(next[0]), |&slot| Some(next[slot as usize]));
    assert_eq!(visits.take_while(|&slot| slot != 0).count(), 999);
}
