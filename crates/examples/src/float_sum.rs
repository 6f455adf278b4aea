//! Why does this float sum not vectorize, and what makes it?

/// Float additions may not be reordered, so each must wait for the one before.
fn in_order(numbers: &[f32]) -> f32 {
    numbers.iter().sum()
}

/// Many sums side by side are another order, and one that vectors can follow.
fn in_lanes(numbers: &[f32]) -> f32 {
    let (chunks, rest) = numbers.as_chunks::<32>();
    let mut sums = [0.0; 32];
    for chunk in chunks {
        for (sum, number) in sums.iter_mut().zip(chunk) {
            *sum += number;
        }
    }
    sums.iter().chain(rest).sum()
}

fn numbers(bytes: u64, mut state: u64) -> Vec<f32> {
    let next = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    (0..bytes.div_ceil(4)).map(next).collect()
}

fn main() -> std::process::ExitCode {
    countout::Bench::new("float-sum")
        .about("Adds up 32-bit floats.")
        .axis("bytes")
        .sizes((5..=9).map(|power| 4u64.pow(power)))
        .input(numbers)
        .bytes(|numbers| 4 * numbers.len())
        .contender("in-order", |numbers| in_order(numbers))
        .contender("in-lanes", |numbers| in_lanes(numbers))
        // Another order rounds otherwise.
        .agree_if(|a, b| (a - b).abs() <= 1e-3 * a.abs())
        .run()
}
