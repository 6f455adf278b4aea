use countout_study::Threshold::{Above, Below};
use countout_study::{Metric, Outcome, Sentence, Story};

use crate::boj::{MAX_N, SECONDS};

const LIMIT_NS: f64 = SECONDS * 1e9;

pub(crate) fn story(programs: &[(&str, &str)]) -> Story {
    let story = Story::new(
        "Discard a deck's top card, move the next to the bottom, and repeat: which is left?",
        "Of 6 cards, 1, 3, 5, 2 and 6 are discarded in that order, and card 4 is left.",
        "The article first keeps the cards in a Java Stack, and moves a card to the bottom by \
         inserting it at index 0. It reports that this ran out of time, and fixes it by going \
         through the deck in passes that each drop every second card.",
    );
    let story = story
        .titled(
            "[알고리즘/자바] 백준 2164번 - 카드2",
            "Algorithms in Java: Baekjoon no. 2164, Card 2",
        )
        .java("stack-insert", "Stack", programs[0])
        .java("halving", "ArrayList, halved", programs[1]);
    reasons(conclusions(story))
}

fn conclusions(story: Story) -> Story {
    let time = |contender| Metric::Time.of(contender, "deck", MAX_N);
    let against_the_limit = |contender, start: &str| {
        let sentence =
            |side| Sentence::new(&format!("{start} takes {{0}}, {side} the time limit."));
        (sentence("over").when(time(contender), Above(LIMIT_NS)))
            .or(sentence("within").when(time(contender), Below(LIMIT_NS)))
            .or(sentence("close to").with(time(contender)))
    };
    let in_java = |program| {
        let sentence = |text, outcome| Sentence::new(text).judged(program, "deck", outcome);
        sentence("The Java program runs out of time.", Outcome::TimeLimit).or(sentence(
            "The Java program is accepted, and takes {time} with its start-up.",
            Outcome::Accepted,
        ))
    };
    let shifts = Sentence::new("Every insertion shifts the whole stack: {0} shifts in all.");
    let formula = Sentence::new(
        "A formula (closed-form) gives the last card with no deck at all: in Rust it allocates nothing.",
    );
    story
        .lesson(against_the_limit("stack-insert", "In Rust, on 500,000 cards, the article's stack (stack-insert)"))
        .lesson(
            Sentence::new("In Rust, on 500,000 cards, the article's fix of halving the deck in passes (halving) takes {0}, and a plain queue (queue) takes {1}.")
                .with(time("halving"))
                .with(time("queue")),
        )
        .lesson(formula.when(Metric::Allocations.of("closed-form", "deck", MAX_N), Below(1.0)))
        .verdict(
            "stack-times-out",
            against_the_limit("stack-insert", "On 500,000 cards in Rust, it"),
        )
        .verdict("stack-times-out", shifts.with(Metric::Steps.of("stack-insert", "deck", MAX_N)))
        .verdict("stack-times-out", in_java("java-stack-insert"))
        .verdict("halving-fixes-it", against_the_limit("halving", "On 500,000 cards in Rust, it"))
        .verdict("halving-fixes-it", in_java("java-halving"))
}

fn reasons(story: Story) -> Story {
    story
        .reason(
            "stack-insert",
            "The bottom of the deck is the start of an array. Each card that goes there shifts \
             all the others, so twice the cards take four times the work.",
        )
        .reason(
            "halving",
            "One trip through the deck discards every second card, so a pass can copy the others \
             to a new list. Each pass is half as long as the last, so they visit about 2·N cards in all.",
        )
        .reason(
            "queue",
            "A queue on a ring buffer takes from the top and adds to the bottom without shifting \
             anything. The simulation stays as it was, and each turn takes constant time.",
        )
        .reason(
            "closed-form",
            "If the deck's size is a power of two, its bottom card survives. Any other deck gets \
             to such a size after M turns, when card 2·M has just gone to the bottom. So the \
             answer is twice the distance from N down to the highest power of two below it.",
        )
}
