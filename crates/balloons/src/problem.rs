use std::io::{self, Write};

use countout_circle::CountTree;
use countout_study::{Change, Claim, Contender, Floor, InputError, Limit, MAX_ELEMENTS, Numbers};
use countout_study::{Problem, Random, Shape, Story, Workload, write_list};

use crate::boj::{Balloons, MAX_N, MEGABYTES};

impl Problem for Balloons {
    type Input = Vec<i32>;
    type Answer = Vec<u32>;

    const NAME: &str = "balloons";
    const STATEMENT: &str = "Balloons 1 to N stand in a circle, each holding a non-zero move from \
        −N to N. Pop balloon 1, go that many unpopped balloons to the right (left if negative), \
        pop, and repeat. Print the order.";
    const CONTENDERS: &[Contender<Self>] = crate::contenders::ALL;
    const BYTES_PER_ELEMENT: Option<u64> = Some(4);
    const DEFAULT: &str = "wide-tree";
    const SAMPLES: &[&str] = &["5\n3 2 1 -3 -1\n"];
    const FLOOR: Option<Floor> = Some(crate::floor::POINTER_CHASE);
    const PROGRAMS: &[(&str, &str)] = &[
        ("java-full-rotation", include_str!("contenders/FullRotation.java")),
        ("java-modulo-rotation", include_str!("contenders/ModuloRotation.java")),
        ("java-ring-buffer", include_str!("contenders/RingBuffer.java")),
    ];

    fn limits() -> Vec<Limit> {
        let problem = "BOJ 2346".into();
        vec![Limit { problem, max_n: MAX_N, seconds: 2.0, extra_time: true, megabytes: MEGABYTES }]
    }

    fn workloads() -> Vec<Workload<Vec<i32>>> {
        crate::workloads::all()
    }

    fn tiny_inputs() -> Vec<Vec<i32>> {
        (1..=3).flat_map(every_input).collect()
    }

    fn edge_cases(n: u32, random: &mut Random) -> Vec<Vec<i32>> {
        crate::workloads::edge_cases(n, random)
    }

    fn changes() -> Vec<Change> {
        vec![
            Change::new("full-rotation", "modulo-rotation", "The modulo alone"),
            Change::new("full-rotation", "ring-buffer", "The container alone"),
            Change::new("ring-buffer", "deque-rotate", "Rotating in one call"),
            Change::new("ring-buffer", "vec-remove", "Computing the index instead of rotating"),
            Change::new("vec-remove", "fenwick", "Counting in a tree instead of shifting"),
            Change::new("fenwick", "blocked-tree", "Descending without branches, to blocks"),
            Change::new("blocked-tree", "packed-tree", "Sixteen children per node"),
            Change::new("packed-tree", "wide-tree", "Vector instructions and guessing ahead"),
            Change::new("fenwick", "wide-tree", "Widening the tree"),
        ]
    }

    fn claims() -> Vec<Claim> {
        crate::claims::all()
    }

    fn story() -> Option<Story> {
        Some(crate::story::story(Self::PROGRAMS))
    }

    fn read(numbers: &mut Numbers<'_>) -> Result<Vec<i32>, InputError> {
        let n = numbers.count("N", MAX_ELEMENTS)?;
        // Do not preallocate from an untrusted N.
        let mut moves = Vec::new();
        for index in 1..=n {
            let Some(by) = numbers.integer()? else {
                return Err(numbers.too_few(&format!("N is {n}, but move {index} is missing")));
            };
            if by == 0 || by.unsigned_abs() > n.into() {
                let cause = format!("move {index} is {by}, but must be in -{n}..{n} and not 0");
                return Err(numbers.error(&cause));
            }
            moves.push(by as i32);
        }
        Ok(moves)
    }

    fn shape(moves: &Vec<i32>) -> Shape {
        Shape { n: moves.len() as u64, k: None }
    }

    fn reference(moves: &Vec<i32>) -> Vec<u32> {
        let mut circle = CountTree::new(moves.len() as u32);
        let mut order = Vec::new();
        let mut target = 0i64;
        for left in (1..=moves.len() as i64).rev() {
            let rank = target.rem_euclid(left);
            let number = circle.remove(rank as u32);
            order.push(number);
            let by = i64::from(moves[number as usize - 1]);
            target = if by > 0 { rank - 1 + by } else { rank + by };
        }
        order
    }

    fn write_input(moves: &Vec<i32>, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", moves.len())?;
        for (index, by) in moves.iter().enumerate() {
            write!(out, "{}{by}", if index == 0 { "" } else { " " })?;
        }
        writeln!(out)
    }

    fn write_answer(order: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        write_list(order, b" ", out)?;
        writeln!(out)
    }
}

/// All (2N)^N inputs of one size.
pub(crate) fn every_input(n: i32) -> Vec<Vec<i32>> {
    let choices: Vec<i32> = (1..=n).flat_map(|by| [by, -by]).collect();
    (0..n).fold(vec![Vec::new()], |starts, _| {
        let longer =
            starts.iter().flat_map(|start| choices.iter().map(|&by| [&start[..], &[by]].concat()));
        longer.collect()
    })
}
