//! Where a point's time goes, as `--asm` found it.

use serde::{Deserialize, Serialize};

/// A loop, some other instructions, or a function outside the executable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HotSpot {
    /// Its function or library. `None` for the timing loop, into which the contender was inlined.
    pub function: Option<String>,
    /// Its share of the calls' time.
    pub share: f64,
    /// The instructions of the loop that it is, of which `lines` may be only the hottest part.
    pub loop_length: Option<usize>,
    /// Empty outside the executable.
    pub lines: Vec<HotLine>,
}

/// One instruction.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HotLine {
    /// From the start of its function, as the targets of its jumps are.
    pub offset: u64,
    /// The share of the samples that found the CPU here.
    pub share: f64,
    /// In assembly.
    pub text: String,
}
