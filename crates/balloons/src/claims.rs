use countout_study::Threshold::Above;
use countout_study::{Claim, Metric, Outcome};

use crate::boj::{MAX_N, MEGABYTES};

const LIMIT_BYTES: f64 = (MEGABYTES << 20) as f64;
/// How many 24-byte nodes fill Java's doubled limit if none is collected.
pub(crate) const JAVA_NODES: f64 = (2 * (MEGABYTES << 20) / 24) as f64;

pub(crate) fn all() -> Vec<Claim> {
    let allocations = |contender, workload| Metric::Allocations.of(contender, workload, MAX_N);
    let rotations_kept =
        |workload| Metric::Steps.of("modulo-rotation", workload, MAX_N).over("full-rotation");
    vec![
        Claim::new(
            "rotations-exceed-memory",
            "Long rotations exceed the memory limit.",
            "A linked deque allocates a 24-byte node per rotation. Under the judge's flags Java \
             collects none of them; Rust frees each at once, so there they show as allocations, \
             not as peak bytes. The ring buffer makes the same rotations, which tells the \
             rotations apart from the container.",
        )
        .check(
            "The linked deque holds more than the limit at once",
            Metric::PeakBytes.of("full-rotation", "random", MAX_N),
            Above(LIMIT_BYTES),
        )
        .show("The linked deque's allocations", allocations("full-rotation", "random"))
        .show("The ring buffer's allocations", allocations("ring-buffer", "random"))
        .judged("java-full-rotation", "random", Outcome::MemoryLimit)
        .judged("java-ring-buffer", "random", Outcome::MemoryLimit),
        Claim::new(
            "modulo-fixes-it",
            "Taking each move modulo the balloons left fixes it.",
            "The modulo shortens only moves longer than the circle. In modulo-worst, a valid \
             input, no move is. In Rust there is no garbage, and so nothing to fix.",
        )
        .show("The share of the rotations that is left, on random moves", rotations_kept("random"))
        .show("That share on its worst input", rotations_kept("modulo-worst"))
        .show("Its allocations on random moves", allocations("modulo-rotation", "random"))
        .show("Its allocations on its worst input", allocations("modulo-rotation", "modulo-worst"))
        .judged("java-modulo-rotation", "random", Outcome::Accepted)
        .judged("java-modulo-rotation", "modulo-worst", Outcome::Accepted),
    ]
}
