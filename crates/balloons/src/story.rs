use countout_study::Outcome::{Accepted, MemoryLimit};
use countout_study::Threshold::Above;
use countout_study::{Figure, Metric, Sentence, Story};

use crate::boj::MAX_N;
use crate::claims::JAVA_NODES;

pub(crate) fn story(programs: &[(&str, &str)]) -> Story {
    let story = Story::new(
        "Each balloon in a circle says how far to move to the next one to pop.",
        "With the moves 3, 2, 1, −3 and −1, balloon 1 sends us three to the right, to balloon 4. \
         That one sends us three to the left, past 3 and 2 to 5. The order is 1, 4, 5, 3, 2.",
        "The article keeps the balloons in a Java LinkedList. It makes a move by rotating the \
         list: one rotation takes a balloon from one end and adds it to the other. It reports \
         that this exceeded the memory limit, blames the long rotations, and fixes it by taking \
         each move modulo the balloons left.",
    );
    let story = story
        .titled("[백준 2346 / JAVA] 풍선 터뜨리기", "Baekjoon 2346 in Java: Popping Balloons")
        .java("full-rotation", "LinkedList", programs[0])
        .java("modulo-rotation", "LinkedList with the modulo", programs[1])
        .java("ring-buffer", "ArrayDeque", programs[2]);
    let story = (countout_circle::LISTINGS.into_iter())
        .fold(story, |story, (contender, title, text)| story.rust(contender, title, text));
    reasons(verdicts(lessons(story)))
}

fn allocations(contender: &str) -> Figure {
    Metric::Allocations.of(contender, "random", MAX_N)
}

fn lessons(story: Story) -> Story {
    let garbage = Sentence::new(
        "In Java, the article's linked list (java-full-rotation) exceeds the memory limit: it takes \
         {memory} on 1,000 random moves, where {allowed memory} are allowed. Every rotation leaves a \
         dead node, and the judge's settings let that garbage go uncollected.",
    );
    let not_enough = Sentence::new(
        "In Java, the article's fix of leaving out whole laps (java-modulo-rotation) passes on \
         random moves, but is not enough. On an input whose moves hold no whole lap, it still takes \
         {memory}, where {allowed memory} are allowed.",
    );
    let not_enough = (not_enough.when(kept("modulo-worst"), Above(0.999)))
        .judged("java-modulo-rotation", "modulo-worst", MemoryLimit)
        .judged("java-modulo-rotation", "random", Accepted);
    let nodes = Sentence::new(
        "In Rust, on 1,000 random moves, the article's linked list (full-rotation) allocates {0} times.",
    );
    let container = array_deque_passes(
        "In Java, the real fix is ArrayDeque in place of the linked list (java-ring-buffer). It makes \
         no nodes, takes {memory} on random moves, and is accepted on every workload.",
    );
    story
        .lesson(
            (garbage.when(allocations("full-rotation"), Above(JAVA_NODES)))
                .judged("java-full-rotation", "random", MemoryLimit)
                .or(nodes.with(allocations("full-rotation"))),
        )
        .lesson(not_enough.or(what_the_modulo_saves(
            "In Rust, the article's fix of leaving out whole laps (modulo-rotation)",
        )))
        .lesson(container.or(ring_buffer_allocations()))
}

fn verdicts(story: Story) -> Story {
    let (rotations, modulo) = ("rotations-exceed-memory", "modulo-fixes-it");
    let nodes = Sentence::new(
        "The linked list allocates a node per rotation: {0} allocations on 1,000 random moves. \
         Rust frees each node at once, and never holds more than {1}.",
    );
    let garbage = Sentence::new(
        "The judge starts Java with a heap of 1 GB, so the garbage collector has no reason to \
         run, and the dead nodes pile up: {memory}, where {allowed memory} are allowed.",
    );
    let fits = Sentence::new("In Java it takes {memory}, within the {allowed memory} allowed.");
    let container = array_deque_passes(
        "But the rotations alone are not the cause. ArrayDeque makes the very same ones without \
         nodes, takes {memory}, and is accepted on every workload: that is the fix.",
    );
    let linked =
        |sentence: Sentence, outcome| sentence.judged("java-full-rotation", "random", outcome);
    let with_modulo = |text, on_random, on_worst| {
        (Sentence::new(text).judged("java-modulo-rotation", "modulo-worst", on_worst)).judged(
            "java-modulo-rotation",
            "random",
            on_random,
        )
    };
    let by_luck = "So the Java program passes on random moves, but takes {memory} and exceeds the \
        limit on that input, which is valid and was constructed for this study.";
    story
        .verdict(
            rotations,
            (nodes.with(allocations("full-rotation"))).with(Metric::PeakBytes.of(
                "full-rotation",
                "random",
                MAX_N,
            )),
        )
        .verdict(rotations, linked(garbage, MemoryLimit).or(linked(fits, Accepted)))
        .verdict(rotations, container.or(ring_buffer_allocations()))
        .verdict(modulo, Sentence::new("Rust leaves no garbage, so there is nothing to fix."))
        .verdict(modulo, what_the_modulo_saves("With the modulo, the list"))
        .verdict(
            modulo,
            with_modulo(by_luck, Accepted, MemoryLimit)
                .or(with_modulo("The Java program passes on both.", Accepted, Accepted))
                .or(with_modulo("The Java program fails on both.", MemoryLimit, MemoryLimit)),
        )
}

/// The share of the rotations that the modulo leaves.
fn kept(workload: &str) -> Figure {
    Metric::Steps.of("modulo-rotation", workload, MAX_N).over("full-rotation")
}

fn what_the_modulo_saves(subject: &str) -> Sentence {
    let sentence = |ending| {
        let text = format!(
            "{subject} makes {{0}} rotations on 1,000 random moves, in place of {{1}}{ending}."
        );
        (Sentence::new(&text).with(Metric::Steps.of("modulo-rotation", "random", MAX_N)))
            .with(Metric::Steps.of("full-rotation", "random", MAX_N))
    };
    let all = ". But on an input whose moves hold no whole lap, it makes them all";
    sentence(all).when(kept("modulo-worst"), Above(0.999)).or(sentence(""))
}

fn array_deque_passes(text: &str) -> Sentence {
    let workloads = ["random", "far-left", "modulo-worst"].into_iter();
    workloads
        .fold(Sentence::new(text), |sentence, on| sentence.judged("java-ring-buffer", on, Accepted))
}

fn ring_buffer_allocations() -> Sentence {
    Sentence::new(
        "In Rust, a ring buffer like Java's ArrayDeque (ring-buffer) makes the same moves with {0} allocations.",
    )
    .with(allocations("ring-buffer"))
}

fn reasons(story: Story) -> Story {
    story
        .reason(
            "full-rotation",
            "A move of m takes about m rotations, and each frees one node and allocates another. \
             Random moves make about N²/2 rotations in all.",
        )
        .reason(
            "modulo-rotation",
            "A whole lap of the circle changes nothing, so it can be left out. That shortens only \
             the moves that are longer than the circle, and the work stays quadratic.",
        )
        .reason(
            "ring-buffer",
            "Back to the full rotations, but in a ring buffer: an array whose ends wrap round, as \
             in Rust's VecDeque and Java's ArrayDeque. A rotation copies one slot, and allocates \
             nothing.",
        )
        .reason(
            "deque-rotate",
            "The library can make a whole move at once. It copies blocks of memory, and goes the \
             shorter way round.",
        )
        .reason(
            "vec-remove",
            "The next balloon's index is a sum and a modulo, so nothing has to go round. What is \
             left is to close the gap in the array, with one block copy per balloon.",
        )
        .reason(
            "fenwick",
            "A Fenwick tree (binary indexed tree) counts the balloons left in ranges of the circle. \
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
            "With 16 children per node the tree is a quarter as deep, and the compiler turns each \
             node's loop into vector instructions, which work on many counts at once. That takes \
             more instructions than the binary tree on a small circle, and pays on a large one.",
        )
        .reason(
            "wide-tree",
            "A balloon takes one bit, and a node one cache line, which explicit vector \
             instructions search and update. On a large circle the wait is for the next balloon's \
             move, so its place is estimated and fetched early. The tree's code is in \
             countout's source, under crates/circle/src/wide.",
        )
}
