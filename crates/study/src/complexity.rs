use std::fmt;

use crate::Shape;

/// A declared running time: N, K and log N, each to a power.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Complexity {
    n: u8,
    k: u8,
    log_n: u8,
    /// Whether it has a further factor of √N.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    root_n: bool,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    undeclared: bool,
}

impl Complexity {
    /// O(1).
    pub const CONSTANT: Self = Self::new(0, 0, 0);
    /// O(log N).
    pub const LOG_N: Self = Self::new(0, 0, 1);
    /// O(√N).
    pub const SQRT_N: Self = Self { root_n: true, ..Self::CONSTANT };
    /// O(N).
    pub const LINEAR: Self = Self::new(1, 0, 0);
    /// O(N·log N).
    pub const N_LOG_N: Self = Self::new(1, 0, 1);
    /// O(N·√N).
    pub const N_SQRT_N: Self = Self { root_n: true, ..Self::LINEAR };
    /// Left to the measurements to tell.
    pub const UNDECLARED: Self = Self { undeclared: true, ..Self::CONSTANT };
    /// O(N²).
    pub const QUADRATIC: Self = Self::new(2, 0, 0);

    /// From the powers of N, of K and of log N.
    pub const fn new(n: u8, k: u8, log_n: u8) -> Self {
        Self { n, k, log_n, root_n: false, undeclared: false }
    }

    /// Whether it is O(N·log N) or better, whatever K is.
    pub fn scales(self) -> bool {
        self.power_of_n() <= 1.0 && self.k == 0 && !self.undeclared
    }

    fn power_of_n(self) -> f64 {
        f64::from(self.n) + if self.root_n { 0.5 } else { 0.0 }
    }

    /// The natural logarithm of its value for an input.
    pub fn ln_at(self, shape: Shape) -> f64 {
        let ln_n = (shape.n.max(2) as f64).ln();
        let ln_k = (shape.k.unwrap_or(1).max(1) as f64).ln();
        self.power_of_n() * ln_n + f64::from(self.k) * ln_k + f64::from(self.log_n) * ln_n.ln()
    }
}

impl fmt::Display for Complexity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.undeclared {
            return f.write_str("undeclared");
        }
        let factors: Vec<String> =
            [("N", self.n), ("√N", self.root_n.into()), ("K", self.k), ("log N", self.log_n)]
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
