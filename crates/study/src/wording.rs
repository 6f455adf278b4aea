//! What a study's pages say of its background, so that the report need not know it.

/// Words that travel in a run file. A study with no such background leaves them empty.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Wording {
    /// Opens a report of one such study, or of `{count}`.
    pub introductions: [String; 2],
    /// Explains the terms on the study's page.
    pub terms: String,
    /// What the study's own limit is called.
    pub limit: String,
    /// Explains the limits in the study's charts, and more briefly in the overview's.
    pub limit_lines: [String; 2],
    /// Heads the study's claims, and those of all studies.
    pub claims_titles: [String; 2],
    /// Sentences on what the verdicts on claims rest on.
    pub claims_caveat: [String; 2],
    /// The language of the programs that claims are tested on.
    pub language: String,
    /// Explains the chart of those programs' memory.
    pub memory_chart: String,
    /// Explains the chart of time per element.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "String::is_empty"))]
    pub caches: String,
    /// What a [fix](crate::Kind::Fix) is called.
    pub fix: String,
    /// Heads the findings on where a fix wins.
    pub fix_title: String,
    /// What its times leave out, if that is unusual.
    pub untimed: String,
}

impl Wording {
    /// For a problem from BOJ that a blog article solves in Java.
    pub fn of_an_article() -> Self {
        let introduction = |articles| {
            format!(
                "{articles} a counting-out problem from the Baekjoon Online Judge (BOJ) in Java. \
                 Here each is solved in Rust in several ways, and timed: as in the article, as a \
                 competent programmer would (the baselines), and with optimized code."
            )
        };
        let terms = "BOJ is the Baekjoon Online Judge. Each solution here is a contender: the \
            article's own code, a baseline (what a competent programmer would write or install), or an \
            optimized solver. A workload is a kind of input.";
        let limit_lines = [
            "A vertical dashed line is the largest N that a BOJ problem allows. A horizontal one is \
             its time limit, which is drawn only if a contender comes near it. A line of times ends \
             where one call would take too long to measure. The \
             floor, where one is shown, is no solver: it is work that no solver can avoid.",
            "Dashed lines mark the judge's limits: the largest N that a problem allows, its time \
             limit, or the memory that it leaves a Java program.",
        ];
        let claims_caveat = [
            "The verdict in Rust rests on the Rust contenders, and says nothing of what the judge \
             would make of Java.",
            "The verdict in Java rests on the study's own Java programs, run under countout judge, \
             and is an estimate for the machine that ran them.",
        ];
        let memory_chart = "The judge allowed Java twice a problem's stated memory, and 16 MB more for the \
            JVM itself. Today's JVM is larger, so the bars leave out idle: the peak of a Java program that does \
            nothing. That leaves twice the stated limit, so where the problem states 4 MB, the dashed line is at 8 MiB.";
        Self {
            introductions: ["A blog article solves", "{count} blog articles each solve"]
                .map(introduction),
            terms: terms.into(),
            limit: "the judge's limit".into(),
            limit_lines: limit_lines.map(String::from),
            claims_titles: ["The article's claims", "The articles' claims"].map(String::from),
            claims_caveat: claims_caveat.map(String::from),
            language: "Java".into(),
            memory_chart: memory_chart.into(),
            caches: "Time per element is flat for code that takes linear time. It rises where the work grows \
                faster than N, and where the data no longer fits a cache. A dashed line marks where N numbers of 4 \
                bytes fill one. A contender that keeps more than that per element leaves the cache sooner."
                .into(),
            fix: "the article's own fix".into(),
            fix_title: "Where an article's fix wins".into(),
            untimed: String::new(),
        }
    }
}
