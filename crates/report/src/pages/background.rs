//! What pages say of the judge and of the articles, beside a limit, a claim or a story.

pub(super) const TERMS: &str = "BOJ is the Baekjoon Online Judge. Each solution here is a contender: the \
    article's own code, a baseline (what a competent programmer would write or install), or an \
    optimized solver. A workload is a kind of input.";

pub(super) const LIMIT_LINES: &str = "A vertical dashed line is the largest N that a BOJ problem allows. A \
    horizontal one is its time limit, which is drawn only if a contender comes near it. A line of \
    times ends where one call would take too long to measure. The floor, where one is shown, is no \
    solver: it is work that no solver can avoid.";

pub(super) const LIMIT_LINES_IN_BRIEF: &str = "Dashed lines mark the judge's limits: the largest N that a \
    problem allows, its time limit, or the memory that it leaves a Java program.";

pub(super) const VERDICTS: &str = "The verdict in Rust rests on the Rust contenders, and says nothing of \
    what the judge would make of Java. The verdict in Java rests on the study's own Java programs, \
    run under countout judge, and is an estimate for the machine that ran them.";

pub(super) const JAVA_MEMORY: &str = "The judge allowed Java twice a problem's stated memory, and 16 MB \
    more for the JVM itself. Today's JVM is larger, so the bars leave out idle: the peak of a Java \
    program that does nothing. That leaves twice the stated limit, so where the problem states 4 MB, \
    the dashed line is at 8 MiB.";

pub(super) const CACHES: &str = "Time per element is flat for code that takes linear time. It rises where \
    the work grows faster than N, and where the data no longer fits a cache. A dashed line marks \
    where N numbers of 4 bytes fill one. A contender that keeps more than that per element leaves \
    the cache sooner.";

/// Opens a report with this many stories.
pub(super) fn introduction(stories: usize) -> Option<String> {
    let articles = match stories {
        0 => return None,
        1 => "A blog article solves".into(),
        2 => "Two blog articles each solve".into(),
        3 => "Three blog articles each solve".into(),
        count => format!("{count} blog articles each solve"),
    };
    Some(format!(
        "{articles} a counting-out problem from the Baekjoon Online Judge (BOJ) in Java. Here each is \
         solved in Rust in several ways, and timed: as in the article, as a competent programmer \
         would (the baselines), and with optimized code."
    ))
}
