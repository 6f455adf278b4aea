//! What several contenders share.

/// Pops every balloon, given a way to remove the one that has `rank` unpopped ones before it.
#[inline(always)]
pub(crate) fn pop_all(moves: &[i32], mut remove: impl FnMut(u32) -> u32) -> Vec<u32> {
    let mut rank: i32 = 0;
    let pop = |left: i32| {
        let number = remove(rank as u32);
        if left > 0 {
            // The balloon to the right has taken the popped one's rank.
            let by = moves[number as usize - 1];
            rank = (rank + by - i32::from(by > 0)).rem_euclid(left);
        }
        number
    };
    (0..moves.len() as i32).rev().map(pop).collect()
}

/// The length of all moves together.
pub(crate) fn total_distance(moves: &[i32]) -> f64 {
    moves.iter().map(|by| f64::from(by.unsigned_abs())).sum()
}
