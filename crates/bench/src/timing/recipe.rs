//! How a point's calls are put into stretches. A stretch is what lies between two readings of the
//! clock, and its inputs are made just before it.

use countout_results::{FEWEST_READINGS, LEARNED_NS};
use countout_study::Variety;
use serde::{Deserialize, Serialize};

use crate::benchmark::Needs;

/// In a stretch this long, neither the clock nor the first and last calls' lack of overlap count.
const STRETCH_NS: f64 = 20e3;
/// A stretch's inputs fit in the first cache, with room to spare, as one that was just made does.
const BATCH_BYTES: f64 = 24.0 * 1024.0;
/// Nothing writes faster, so a quick making or a quick call bounds the bytes that it can give.
const MOST_BYTES_PER_NS: f64 = 64.0;
/// What a stretch's inputs may take to make, unless there is only one.
const LONGEST_MAKING_NS: f64 = 2e6;
/// An input that takes longer than that, and this many times as long as its call, is used again.
const FAR_SLOWER: f64 = 50.0;
/// Forgetting also clears what a loop over new inputs would have kept, which costs some code
/// half a microsecond. So a call must take this long as it is, or else show much learning.
pub(crate) const SHORTEST_TO_FORGET_NS: f64 = 3000.0;

/// Roughly what a point's calls take.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Pace {
    pub(crate) call_ns: f64,
    /// That of a call after the CPU was made to forget. It is found only for a short call.
    pub(crate) forgotten_ns: f64,
    pub(crate) making_ns: f64,
    pub(crate) clock_ns: f64,
    pub(crate) needs: Needs,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// The inputs of a stretch, and its passes over them.
    pub(crate) batch: u64,
    pub(crate) passes: u64,
    /// Whether every stretch has the same batch.
    pub(crate) reuses: bool,
    /// After so many calls the inputs come round again, so the CPU is made to forget them.
    pub(crate) forgets_after: Option<u64>,
    /// Whether they come round again too soon for that.
    pub(crate) is_repeated: bool,
}

impl Recipe {
    pub(crate) fn new(pace: Pace, variety: Variety, size: u64) -> Self {
        let call_ns = pace.call_ns.max(0.1);
        let making_ns = pace.making_ns.max(0.1);
        let fitting =
            |bytes: u64, ns: f64| BATCH_BYTES / (bytes as f64).min(ns * MOST_BYTES_PER_NS);
        let calls = (STRETCH_NS / call_ns).min(fitting(pace.needs.kept_bytes(), call_ns));
        let inputs = fitting(pace.needs.input_bytes, making_ns).min(LONGEST_MAKING_NS / making_ns);
        let batch = (calls.min(inputs) as u64).max(1);

        // The margin keeps a point whose pace was misjudged from ending up with only a bound.
        let shortest_stretch_ns = 2.0 * FEWEST_READINGS * pace.clock_ns;
        let is_too_short = batch as f64 * call_ns < shortest_stretch_ns;
        let is_slow_to_make = making_ns > LONGEST_MAKING_NS.max(FAR_SLOWER * call_ns);
        let reuses = pace.needs.may_reuse && (is_too_short || is_slow_to_make);

        let fresh = Self { batch, passes: 1, reuses, forgets_after: None, is_repeated: false };
        let (different, group) = match variety {
            _ if reuses => (1, 1),
            Variety::One => (1, 1),
            // Its inputs have the right mean in pairs.
            Variety::Stratified => (size, 2),
            Variety::Endless => return fresh,
        };
        let is_long_enough = different as f64 * call_ns >= SHORTEST_TO_FORGET_NS
            || pace.forgotten_ns - call_ns >= LEARNED_NS / 2.0;
        if is_long_enough {
            let batch = batch.min(different).next_multiple_of(group);
            Self { batch, forgets_after: Some(different), ..fresh }
        } else if reuses {
            Self { batch: 1, passes: (calls as u64).max(1), is_repeated: true, ..fresh }
        } else {
            Self { batch: batch.next_multiple_of(group), is_repeated: true, ..fresh }
        }
    }

    /// The calls in a stretch.
    pub(crate) fn calls(self) -> u64 {
        self.batch * self.passes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recipe(call_ns: f64, making_ns: f64, needs: Needs, variety: Variety) -> Recipe {
        Recipe::new(
            Pace { call_ns, forgotten_ns: 0.0, making_ns, clock_ns: 25.0, needs },
            variety,
            1000,
        )
    }

    fn read(input_bytes: u64) -> Needs {
        Needs { may_reuse: true, input_bytes, ..Needs::default() }
    }

    #[test]
    fn a_batch_fits_in_the_first_cache() {
        let dot_product = recipe(100.0, 2e3, read(4096), Variety::Endless);
        assert_eq!((dot_product.batch, dot_product.reuses), (6, false));
        let push = |bytes| Needs { may_reuse: false, ..read(bytes) };
        assert_eq!(
            [80, 800_000].map(|b| recipe(1.1, 1e6, push(b), Variety::Endless).calls()),
            [2, 1]
        );
        assert_eq!(recipe(1.1, 40.0, push(96), Variety::Endless).calls(), 256);
    }

    #[test]
    fn few_large_answers_are_kept_at_once() {
        let table = Needs { answer_bytes: 1 << 27, keeps_answers: true, ..read(8) };
        assert_eq!(recipe(5e3, 30.0, table, Variety::Endless).calls(), 1);
    }

    #[test]
    fn an_input_that_is_not_new_is_forgotten_or_else_said_to_be_repeated() {
        let treatment = |recipe: Recipe| (recipe.forgets_after, recipe.is_repeated);
        assert_eq!(treatment(recipe(3e3, 30.0, read(16), Variety::One)), (Some(1), false));
        assert_eq!(treatment(recipe(2.9e3, 30.0, read(16), Variety::One)), (None, true));
        assert_eq!(treatment(recipe(5e3, 1e8, read(1 << 20), Variety::Endless)), (Some(1), false));
        assert_eq!(treatment(recipe(50.0, 1e6, read(1 << 20), Variety::Endless)), (None, true));
        let drawn = recipe(1e6, 30.0, read(16), Variety::Stratified);
        assert_eq!((drawn.batch, drawn.forgets_after), (2, Some(1000)));
    }
}
