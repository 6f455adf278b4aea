use countout_circle::WideTree;
use countout_study::{About, Complexity, Kind, Steps};

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "wide-tree",
    kind: Kind::Optimized,
    summary: "One bit per balloon under wide vector-searched nodes, with the next move prefetched.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |moves| 40.0 * moves.len() as f64,
};

pub(crate) fn solve(moves: &[i32], _: &mut impl Steps) -> Vec<u32> {
    let n = moves.len() as u32;
    let mut rank = 0;
    WideTree::new(n).drain_chained(moves, move |popped, left| {
        let Some(popped) = popped else { return 0 };
        // Lemire's fast remainder: value × 2^64 / left, wrapped, is the fractional part of the
        // quotient, and that times `left` is the remainder. The division does not wait for the move.
        let reciprocal = (u64::MAX / u64::from(left)).wrapping_add(1);
        let modulo_left = |value: u32| {
            let fraction = reciprocal.wrapping_mul(value.into());
            ((u128::from(fraction) * u128::from(left)) >> 64) as u32
        };
        // Add a multiple of `left`, so that the sum stays positive.
        let start = rank + n - modulo_left(n) + left - 1;
        let by = moves[popped as usize - 1];
        rank = modulo_left(start.wrapping_add_signed(by + i32::from(by < 0)));
        rank
    })
}
