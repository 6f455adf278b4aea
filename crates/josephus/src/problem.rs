use std::hint::black_box;
use std::io::{self, Write};

use countout_circle::CountTree;
use countout_study::{Axis, Change, Claim, Contender, Floor, InputError, Limit, MAX_ELEMENTS};
use countout_study::{
    Numbers, Problem, Random, Shape, Story, Variety, Workload, sizes_up_to, write_list,
};

use crate::boj::{Josephus, MAX_N, SECONDS};
use crate::circle::Circle;

impl Problem for Josephus {
    type Input = Circle;
    type Answer = Vec<u32>;

    const NAME: &str = "josephus";
    const STATEMENT: &str = "People 1 to N sit in a circle, and every K-th leaves until none is \
        left. Print the order.";
    const CONTENDERS: &[Contender<Self>] = crate::contenders::ALL;
    const BYTES_PER_ELEMENT: Option<u64> = Some(4);
    const DEFAULT: &str = "tuned";
    const SAMPLES: &[&str] = &["7 3\n"];
    const FLOOR: Option<Floor> = Some(Floor {
        summary: "writing N numbers",
        prepare: |n| Box::new(move || drop(black_box(Vec::from_iter(1..black_box(n) + 1)))),
    });
    const PROGRAMS: &[(&str, &str)] =
        &[("java-alive-scan", include_str!("contenders/AliveScan.java"))];
    const LIMIT_NOTES: &[(&str, &str)] = &[(
        "BOJ 1168",
        "BOJ 1168 gave some languages a longer time limit of their own. Those limits are not \
         known, so none is applied here.",
    )];

    fn limits() -> Vec<Limit> {
        let limit = |problem: &str, max_n, seconds, extra_time, megabytes| Limit {
            problem: problem.into(),
            max_n,
            seconds,
            extra_time,
            megabytes,
        };
        vec![
            limit("BOJ 11866", MAX_N, SECONDS, true, 512),
            limit("BOJ 1158", 5000, 2.0, true, 256),
            limit("BOJ 1168", 100_000, 0.15, false, 128),
        ]
    }

    fn workloads() -> Vec<Workload<Circle>> {
        let over_n = |name, summary, min_size, make| {
            let sizes = sizes_up_to(MAX_N, 1_000_000);
            Workload { name, summary, axis: Axis::N, variety: Variety::One, min_size, sizes, make }
        };
        vec![
            Workload {
                variety: Variety::Stratified,
                ..over_n("k-random", "K uniformly random from 1 to N", 1, |n, random| Circle {
                    n,
                    k: u64::from(random.stratified(n)) + 1,
                })
            },
            over_n("k-n", "K = N", 1, |n, _| Circle { n, k: n.into() }),
            over_n("k-3", "K = 3", 3, |n, _| Circle { n, k: 3 }),
            Workload {
                name: "vary-k",
                summary: "N = 1,000 and K varies",
                axis: Axis::K,
                variety: Variety::One,
                min_size: 1,
                sizes: [vec![1, 2, 5], sizes_up_to(MAX_N, MAX_N)].concat(),
                make: |k, _| Circle { n: MAX_N as u32, k: k.into() },
            },
        ]
    }

    fn tiny_inputs() -> Vec<Circle> {
        (1..=12).flat_map(|n| (1..=n.into()).map(move |k| Circle { n, k })).collect()
    }

    /// K near 1, near N, near half of N, at divisors of N, and at random.
    fn edge_cases(n: u32, random: &mut Random) -> Vec<Circle> {
        let least_factor = (2..=n.isqrt()).find(|&k| n.is_multiple_of(k)).unwrap_or(n);
        let middle_factor = (1..=n.isqrt()).rfind(|&k| n.is_multiple_of(k)).unwrap_or(n);
        let near_an_end = [1, 2, 3, n.saturating_sub(2), n - 1, n];
        let dividing = [n / 2, n / 2 + 1, n / least_factor, middle_factor];
        let drawn = [n.isqrt(), n].map(|most| random.below(most) + 1);
        let all = near_an_end.into_iter().chain(dividing).chain(drawn);
        all.map(|k| Circle { n, k: k.clamp(1, n).into() }).collect()
    }

    fn changes() -> Vec<Change> {
        vec![
            Change::new("alive-scan", "queue", "Dropping the dead from the circle"),
            Change::new("queue", "deque-rotate", "Rotating in one call"),
            Change::new("queue", "vec-remove", "Computing the index instead of rotating"),
            Change::new("vec-remove", "fenwick", "Counting in a tree instead of shifting"),
            Change::new("fenwick", "blocked-tree", "Descending without branches, to blocks"),
            Change::new("blocked-tree", "packed-tree", "Sixteen children per node, in batches"),
            Change::new("blocked-tree", "wide-tree", "Vector instructions and one bit per person"),
            Change::new("fenwick", "wide-tree", "Widening the tree"),
            Change::new("wide-tree", "tuned", "Picking the method from N and K"),
        ]
    }

    fn claims() -> Vec<Claim> {
        crate::claims::all()
    }

    fn story() -> Option<Story> {
        Some(crate::story::story(Self::PROGRAMS))
    }

    fn read(numbers: &mut Numbers<'_>) -> Result<Circle, InputError> {
        Ok(Circle { n: numbers.count("N", MAX_ELEMENTS)? as u32, k: numbers.count("K", u64::MAX)? })
    }

    fn shape(circle: &Circle) -> Shape {
        Shape { n: circle.n.into(), k: Some(circle.k) }
    }

    fn reference(&Circle { n, k }: &Circle) -> Vec<u32> {
        let mut people = CountTree::new(n);
        let mut rank = 0;
        let leave = |left| {
            rank = (rank + u128::from(k) - 1) % u128::from(left);
            people.remove(rank as u32)
        };
        (1..=n).rev().map(leave).collect()
    }

    fn write_input(circle: &Circle, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {}", circle.n, circle.k)
    }

    fn write_answer(order: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"<")?;
        write_list(order, b", ", out)?;
        out.write_all(b">\n")
    }
}
