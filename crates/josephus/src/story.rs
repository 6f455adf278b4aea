use countout_study::Threshold::{Above, Below};
use countout_study::{Metric, Outcome, Sentence, Story};

use crate::boj::{MAX_N, SECONDS};

pub(crate) fn story(programs: &[(&str, &str)]) -> Story {
    let story = Story::new(
        "Every K-th person leaves a circle: in which order?",
        "With N = 7 and K = 3, persons 3 and 6 leave first. The count goes on with 7, 1 and 2, so \
         2 is next. The order is 3, 6, 2, 7, 5, 1, 4.",
        "The article keeps a flag per person in a Java array, and walks round it, counting those \
         who are still there. It mentions that a queue would work too, but does without one.",
    );
    let story = story
        .titled("[백준] 요세푸스 문제 0 (JAVA)", "Baekjoon: Josephus Problem 0, in Java")
        .java("alive-scan", "an int array", programs[0]);
    let story = (countout_circle::LISTINGS.into_iter())
        .fold(story, |story, (contender, title, text)| story.rust(contender, title, text));
    reasons(conclusions(story))
}

fn conclusions(story: Story) -> Story {
    let scan = |metric: Metric| metric.of("alive-scan", "k-n", MAX_N);
    let against_the_limit = |subject: &str| {
        let sentence = |side| {
            let text = format!(
                "In Rust, with N = K = 1,000, {subject} takes {{0}}, {side} the time limit."
            );
            Sentence::new(&text)
        };
        (sentence("within").when(scan(Metric::Time), Below(SECONDS * 1e9)))
            .or(sentence("over").when(scan(Metric::Time), Above(SECONDS * 1e9)))
            .or(sentence("close to").with(scan(Metric::Time)))
    };
    let wasted = Sentence::new(
        "But the scan also visits those who have left, so it takes {0} as many steps as a queue.",
    );
    let in_java = |text, outcome| Sentence::new(text).judged("java-alive-scan", "k-n", outcome);
    let tree = Sentence::new(
        "In Rust, with N = K = 1,000, a short baseline that counts those who are left in a tree (blocked-tree) takes {0}.",
    );
    story
        .lesson(against_the_limit("the article's scan of an array (alive-scan)"))
        .lesson(tree.with(Metric::Time.of("blocked-tree", "k-n", MAX_N)))
        .verdict("scan-suffices", against_the_limit("the scan"))
        .verdict(
            "scan-suffices",
            in_java(
                "The Java program is accepted, and takes {time} with its start-up.",
                Outcome::Accepted,
            )
            .or(in_java("The Java program runs out of time.", Outcome::TimeLimit)),
        )
        .verdict("scan-suffices", wasted.when(scan(Metric::Steps).over("queue"), Above(1.0)))
}

fn reasons(story: Story) -> Story {
    story
        .reason(
            "alive-scan",
            "Each removal counts K people who are still there, and steps over all who have left. \
             As the circle empties, nearly every slot that it visits is such a gap.",
        )
        .reason(
            "queue",
            "A queue holds only those who are still there, so each removal takes K steps, however \
             many have left.",
        )
        .reason(
            "deque-rotate",
            "Whole laps are left out, and the library makes the rest of the count at once. It \
             copies blocks of memory, and goes the shorter way round.",
        )
        .reason(
            "vec-remove",
            "The next person's index is a sum and a modulo, so nothing has to go round. What is \
             left is to close the gap in the array, with one block copy per person.",
        )
        .reason(
            "fenwick",
            "A Fenwick tree (binary indexed tree) counts the people left in ranges of the circle. \
             Finding and removing one takes log₂ N steps, and nothing is shifted. But each step \
             is a branch that the CPU may guess wrongly, so it pays only on large circles.",
        )
        .reason(
            "blocked-tree",
            "Each step picks its child by arithmetic, so there is no branch to guess. The tree \
             ends six levels early, at blocks of 64 that close a gap with one short copy.",
        )
        .reason(
            "packed-tree",
            "With 16 children per node the tree is a quarter as deep. The places of those who \
             leave follow from N and K alone, so 256 searches go down it together, and the CPU \
             overlaps them. That takes more instructions than the binary tree on a small circle, and \
             pays on a large one.",
        )
        .reason(
            "wide-tree",
            "A person takes one bit, and a node one cache line. One vector instruction, which \
             works on many counts at once, searches it. The searches are made one at a time here. \
             The tree's code is in countout's source, under crates/circle/src/wide.",
        )
        .reason(
            "tuned",
            "The wide tree's searches now go in overlapping batches. For a small K no tree is \
             needed: it goes round an array, and copies the survivors forward.",
        )
}
