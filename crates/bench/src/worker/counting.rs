//! The counts of some calls, and their means.

use countout_results::Counts;

use crate::allocator::HeapUsage;

/// One call on one input.
#[derive(Clone, Copy, Default)]
pub(super) struct Counted {
    /// `None` where the heap could not be counted.
    pub(super) heap: Option<HeapUsage>,
    pub(super) steps: Option<u64>,
}

/// A figure is given only if every call has it.
pub(super) fn means(calls: &[Counted]) -> Counts {
    let mean = |of: fn(&Counted) -> Option<u64>| {
        let total: Option<f64> = calls.iter().map(|call| of(call).map(|count| count as f64)).sum();
        total.map(|total| total / calls.len() as f64)
    };
    let bytes = |mean: f64| mean.round() as u64;
    // A mean of many has no use for a fraction.
    let count = |mean: f64| if mean < 100.0 { (mean * 1e3).round() / 1e3 } else { mean.round() };
    Counts {
        peak_bytes: mean(|call| Some(call.heap?.peak_bytes)).map(bytes),
        answer_bytes: mean(|call| Some(call.heap?.live_bytes)).map(bytes),
        allocations: mean(|call| Some(call.heap?.allocations)).map(count),
        steps: mean(|call| call.steps).map(count),
        executed: None,
    }
}
