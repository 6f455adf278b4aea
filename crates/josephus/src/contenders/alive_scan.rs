use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "alive-scan",
    kind: Kind::Naive,
    summary: "An array of flags, scanned one slot per loop turn, dead slots included.",
    complexity: Complexity::new(1, 1, 1),
    steps: Some("loop turns"),
    rough_ns: |circle| 1.2 * circle.counts() * (f64::from(circle.n).ln() + 1.0),
};

pub(crate) fn solve(&Circle { n, k }: &Circle, steps: &mut impl Steps) -> Vec<u32> {
    // Slot 0 stands for person N.
    let mut alive = vec![1u32; n as usize];
    let mut order = Vec::with_capacity(n as usize);
    let (mut slot, mut countdown) = (0, k);
    while order.len() < n as usize {
        steps.add(1);
        if alive[slot as usize] == 0 {
            slot = if slot == n - 1 { 0 } else { slot + 1 };
            continue;
        }
        if countdown == 0 {
            alive[slot as usize] = 0;
            order.push(if slot == 0 { n } else { slot });
            countdown = k;
        }
        slot = (slot + 1) % n;
        countdown -= 1;
    }
    order
}
