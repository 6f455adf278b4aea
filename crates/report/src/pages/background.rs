//! What pages say of the judge and of the articles, beside a limit, a claim or a story.

pub(super) const TERMS: &str = "BOJ is the Baekjoon Online Judge. Each solution here is a contender: the \
    article's algorithm, a baseline (what a competent programmer would write or install), or an \
    optimized solver. The code in Rust and in Java is this study's own, written from the article's \
    description. A workload is a kind of input.";

pub(super) const VERDICTS: &str = "The verdict in Rust rests on the Rust contenders, and says nothing of \
    what the judge would make of Java. The verdict in Java rests on the study's own Java programs, \
    run under countout judge, and is an estimate for the machine that ran them.";

pub(super) const JAVA_MEMORY: &str = "The judge allowed Java twice a problem's stated memory, and 16 MB \
    more for the JVM itself. Today's JVM is larger, so here the JVM's own part, called idle, is left out. That \
    leaves twice the stated limit: where the problem states 4 MB, the dashed line is at 8 MiB.";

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
