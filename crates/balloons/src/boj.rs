//! The problem's type and its limits on BOJ, which the other modules share.

pub(crate) const MAX_N: u64 = 1000;
pub(crate) const MEGABYTES: u64 = 4;

#[derive(Debug)]
pub struct Balloons;
