//! The problem's type and its limits on BOJ, which the other modules share.

pub(crate) const MAX_N: u64 = 1000;
pub(crate) const SECONDS: f64 = 2.0;

#[derive(Debug)]
pub struct Josephus;
