use countout_study::Threshold::{Above, Below};
use countout_study::{Claim, Metric, Outcome};

use crate::boj::{MAX_N, SECONDS};

pub(crate) fn all() -> Vec<Claim> {
    let time = |contender| Metric::Time.of(contender, "deck", MAX_N);
    let limit_ns = SECONDS * 1e9;
    vec![
        Claim::new(
            "stack-times-out",
            "The stack solution exceeds the time limit.",
            "Each insertion at index 0 shifts the whole stack: (N−1)(N−2)/2 elements in all.",
        )
        .check("It takes longer than the limit", time("stack-insert"), Above(limit_ns))
        .show("Element shifts", Metric::Steps.of("stack-insert", "deck", MAX_N))
        .judged("java-stack-insert", "deck", Outcome::TimeLimit),
        Claim::new(
            "halving-fixes-it",
            "Halving the deck in passes brings it within the time limit.",
            "Each pass is half as long as the one before, so the work is linear.",
        )
        .check("It takes less than the limit", time("halving"), Below(limit_ns))
        .judged("java-halving", "deck", Outcome::Accepted),
    ]
}
