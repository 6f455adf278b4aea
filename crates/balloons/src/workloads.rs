use countout_study::{Axis, Random, Variety, Workload, sizes_up_to};

use crate::boj::MAX_N;

pub(crate) fn all() -> Vec<Workload<Vec<i32>>> {
    let fixed = |name, summary, min_size, make| {
        let sizes = sizes_up_to(MAX_N, MAX_N);
        Workload { name, summary, axis: Axis::N, variety: Variety::One, min_size, sizes, make }
    };
    vec![
        Workload {
            name: "random",
            summary: "uniformly random moves",
            axis: Axis::N,
            variety: Variety::Endless,
            min_size: 1,
            sizes: sizes_up_to(MAX_N, 1_000_000),
            make: uniform,
        },
        fixed("far-left", "every move is −N", 1, far_left),
        fixed("modulo-worst", "each move is as long as the circle that is left", 2, modulo_worst),
    ]
}

pub(crate) fn uniform(n: u32, random: &mut Random) -> Vec<i32> {
    let draw = |_| random.below(2 * n) as i32 - n as i32;
    (0..n).map(draw).map(|by| by + i32::from(by >= 0)).collect()
}

pub(crate) fn far_left(n: u32, _: &mut Random) -> Vec<i32> {
    vec![-(n as i32); n as usize]
}

pub(crate) fn modulo_worst(n: u32, _: &mut Random) -> Vec<i32> {
    let n = n as i32;
    [n - 1, 1].into_iter().chain(1..=n - 2).collect()
}

/// Mixes of signs, repeats and extreme moves.
pub(crate) fn edge_cases(n: u32, random: &mut Random) -> Vec<Vec<i32>> {
    let far = n as i32;
    let (any, other) = (uniform(n, random), uniform(n, random));
    let repeating = |moves: &[i32]| moves.iter().copied().cycle().take(n as usize).collect();
    let mut drawn_from = |lengths: &[i32]| {
        let draw = |_| {
            let length = lengths[random.below(lengths.len() as u32) as usize].clamp(1, far);
            if random.below(2) == 0 { length } else { -length }
        };
        (0..n).map(draw).collect()
    };
    vec![
        repeating(&[1]),
        repeating(&[-1]),
        repeating(&[far]),
        repeating(&[-far]),
        repeating(&[-1, 1]),
        repeating(&[far, -far]),
        repeating(&other[..1]),
        drawn_from(&[1, 2, 3]),
        drawn_from(&[1, far - 1, far]),
        drawn_from(&[any[0].abs(), other[0].abs()]),
        other.iter().map(|by| by.abs()).collect(),
        other.iter().map(|by| -by.abs()).collect(),
        any,
    ]
}
