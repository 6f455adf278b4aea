use countout_study::{Claim, Metric, Outcome, Threshold};

use crate::boj::{MAX_N, SECONDS};

pub(crate) fn all() -> Vec<Claim> {
    let scan = |metric: Metric| metric.of("alive-scan", "k-n", MAX_N);
    vec![
        Claim::new(
            "scan-suffices",
            "Scanning an array of flags does the job without a queue.",
            "The claim is about BOJ 11866's limit. The scan also visits the dead, so it takes \
             about ln N times the queue's steps.",
        )
        .check("It takes less than the limit", scan(Metric::Time), Threshold::Below(SECONDS * 1e9))
        .show("Its steps against the queue's", scan(Metric::Steps).over("queue"))
        .judged("java-alive-scan", "k-n", Outcome::Accepted),
    ]
}
