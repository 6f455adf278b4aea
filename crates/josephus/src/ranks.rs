use std::hint::select_unpredictable;

use crate::circle::Circle;

/// The ranks of those who leave. They do not depend on who left before, and mostly need no division.
pub(crate) struct Ranks {
    rank: u32,
    skip: u64,
    /// `skip / left`. While it holds, one person fewer adds it to the remainder.
    quotient: i64,
    /// `skip % left`: the step to the next rank.
    forward: i64,
    /// The same step less a lap, which is negative while the quotient holds.
    backward: i64,
}

impl Ranks {
    /// Counts from the person of rank `start`, which is below `circle.n`.
    #[inline(always)]
    pub(crate) fn new(circle: &Circle, start: u32) -> Self {
        let forward = circle.n.into();
        Self { rank: start, skip: circle.k - 1, quotient: 0, forward, backward: 0 }
    }

    /// The next rank. Someone must be left.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> u32 {
        if self.backward >= 0 {
            let left = self.forward - self.backward;
            // Any quotient above `left` fails at the next step, so a cap changes nothing.
            self.quotient = (self.skip / left as u64).min(u32::MAX.into()) as i64;
            self.forward = (self.skip % left as u64) as i64;
            self.backward = self.forward - left;
        }
        // Both sums start at once, so each rank waits only two cycles for the last.
        let (wrapped, passes_the_end) = self.rank.overflowing_add(self.backward as u32);
        self.rank = select_unpredictable(passes_the_end, wrapped, self.rank + self.forward as u32);
        self.forward += self.quotient;
        self.backward += self.quotient + 1;
        self.rank
    }
}
