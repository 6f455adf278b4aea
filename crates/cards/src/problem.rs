use std::io::{self, Write};

use countout_study::{Axis, Change, Claim, Contender, InputError, Limit, Numbers, Problem};
use countout_study::{Shape, Story, Variety, Workload, sizes_up_to};

use crate::boj::{Cards, MAX_N, SECONDS};

impl Problem for Cards {
    type Input = u64;
    type Answer = u64;

    const NAME: &str = "cards";
    const STATEMENT: &str = "Cards 1 to N lie in a deck, 1 on top. Discard the top card, move the \
        next one to the bottom, and repeat. Print the card that is left.";
    const CONTENDERS: &[Contender<Self>] = crate::contenders::ALL;
    const BYTES_PER_ELEMENT: Option<u64> = Some(4);
    const DEFAULT: &str = "closed-form";
    const SAMPLES: &[&str] = &["6\n"];
    const PROGRAMS: &[(&str, &str)] = &[
        ("java-stack-insert", include_str!("contenders/StackInsert.java")),
        ("java-halving", include_str!("contenders/Halving.java")),
    ];

    fn limits() -> Vec<Limit> {
        let problem = "BOJ 2164".into();
        vec![Limit { problem, max_n: MAX_N, seconds: SECONDS, extra_time: false, megabytes: 128 }]
    }

    fn workloads() -> Vec<Workload<u64>> {
        vec![Workload {
            name: "deck",
            summary: "a deck of N cards",
            axis: Axis::N,
            variety: Variety::One,
            min_size: 1,
            sizes: sizes_up_to(MAX_N, 1_000_000),
            make: |n, _| n.into(),
        }]
    }

    fn tiny_inputs() -> Vec<u64> {
        (1..=66).collect()
    }

    fn changes() -> Vec<Change> {
        vec![
            Change::new("stack-insert", "halving", "Halving the deck in passes"),
            Change::new("stack-insert", "queue", "Swapping the stack for a queue"),
            Change::new("queue", "closed-form", "Replacing the simulation by a formula"),
        ]
    }

    fn claims() -> Vec<Claim> {
        crate::claims::all()
    }

    fn story() -> Option<Story> {
        Some(crate::story::story(Self::PROGRAMS))
    }

    fn read(numbers: &mut Numbers<'_>) -> Result<u64, InputError> {
        numbers.count("N", u64::MAX)
    }

    fn shape(&n: &u64) -> Shape {
        Shape { n, k: None }
    }

    /// After one turn, the deck is one card shorter and starts two cards further on.
    fn reference(&n: &u64) -> u64 {
        (2..=n).fold(0, |place, len| if place == len - 2 { 1 } else { place + 2 }) + 1
    }

    fn write_input(n: &u64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{n}")
    }

    fn write_answer(card: &u64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{card}")
    }
}
