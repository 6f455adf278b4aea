use countout_study::{About, Complexity, Kind, Steps};

pub(crate) const ABOUT: About<u64> = About {
    name: "stack-insert",
    kind: Kind::Naive,
    summary: "A growable array as a stack: pop, pop, insert the second card at index 0.",
    complexity: Complexity::QUADRATIC,
    steps: Some("element shifts"),
    rough_ns: |&n| 0.04 * (n as f64).powi(2),
};

pub(crate) fn solve(&n: &u64, steps: &mut impl Steps) -> u64 {
    let mut stack: Vec<u32> = (1..=n as u32).rev().collect();
    while let [.., kept, _discarded] = stack[..] {
        stack.truncate(stack.len() - 2);
        steps.add(stack.len() as u64);
        stack.insert(0, kept);
    }
    stack[0].into()
}
