use crate::circle::Circle;

/// The ranks of those who leave. They do not depend on who left before, and mostly need no division.
pub(crate) struct Ranks {
    rank: u32,
    left: u32,
    skip: u64,
    /// `skip / left` and `skip % left`. While the quotient holds, one person fewer adds the
    /// quotient to the remainder.
    quotient: u64,
    remainder: u64,
}

impl Ranks {
    /// Counts from the person of rank `start`, which is below `circle.n`.
    #[inline(always)]
    pub(crate) fn new(circle: &Circle, start: u32) -> Self {
        Self { rank: start, left: circle.n, skip: circle.k - 1, quotient: 0, remainder: u64::MAX }
    }

    /// The next rank. Someone must be left.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> u32 {
        let left = u64::from(self.left);
        if self.remainder >= left {
            (self.quotient, self.remainder) = (self.skip / left, self.skip % left);
        }
        let unwrapped = self.rank + self.remainder as u32;
        self.rank = unwrapped.min(unwrapped.wrapping_sub(self.left));
        self.left -= 1;
        self.remainder += self.quotient;
        self.rank
    }
}
