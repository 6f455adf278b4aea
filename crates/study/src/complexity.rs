use std::fmt;

use crate::Shape;

/// A declared running time: N, K and log N, each to a power.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Complexity {
    n: u8,
    k: u8,
    log_n: u8,
}

impl Complexity {
    /// O(1).
    pub const CONSTANT: Self = Self::new(0, 0, 0);
    /// O(N).
    pub const LINEAR: Self = Self::new(1, 0, 0);
    /// O(N·log N).
    pub const N_LOG_N: Self = Self::new(1, 0, 1);
    /// O(N²).
    pub const QUADRATIC: Self = Self::new(2, 0, 0);

    /// From the powers of N, of K and of log N.
    pub const fn new(n: u8, k: u8, log_n: u8) -> Self {
        Self { n, k, log_n }
    }

    /// Whether it is O(N·log N) or better, whatever K is.
    pub fn scales(self) -> bool {
        self.n <= 1 && self.k == 0
    }

    /// The natural logarithm of its value for an input.
    pub fn ln_at(self, shape: Shape) -> f64 {
        let ln_n = (shape.n.max(2) as f64).ln();
        let ln_k = (shape.k.unwrap_or(1).max(1) as f64).ln();
        f64::from(self.n) * ln_n + f64::from(self.k) * ln_k + f64::from(self.log_n) * ln_n.ln()
    }
}

impl fmt::Display for Complexity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let factors: Vec<String> = [("N", self.n), ("K", self.k), ("log N", self.log_n)]
            .into_iter()
            .filter_map(|(base, power)| match power {
                0 => None,
                1 => Some(base.to_owned()),
                2 if base.len() == 1 => Some(format!("{base}²")),
                _ => Some(format!("({base})^{power}")),
            })
            .collect();
        write!(f, "O({})", if factors.is_empty() { "1".into() } else { factors.join("·") })
    }
}
