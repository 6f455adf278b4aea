//! A problem with its types erased, so that one list can hold them all, and its text form.

use std::io::{self, Read, Write};

use crate::{InputError, Outline, Random, Shape, Story, Watch};

/// A problem of any type. Workloads and contenders go by their positions in the [`Outline`].
pub trait Study: Sync {
    /// The study's name.
    fn name(&self) -> &'static str;
    /// Its description.
    fn outline(&self) -> Outline;
    /// A workload's inputs of one size, with these indices in its pool.
    fn generate(&self, workload: usize, size: u32, seed: u64, indices: &[u64]) -> Box<dyn Inputs>;
    /// Reads one input in the judge's format.
    fn read(&self, source: &mut dyn Read) -> Result<Box<dyn Inputs>, InputError>;
    /// The judge's samples, as text.
    fn samples(&self) -> &'static [&'static str];
    /// Every input up to some small size, smallest first.
    fn tiny_inputs(&self) -> Box<dyn Inputs>;
    /// See `Problem::edge_cases`.
    fn edge_cases(&self, n: u32, _random: &mut Random) -> Box<dyn Inputs> {
        self.generate(0, n, 0, &[])
    }
    /// See `Problem::PROGRAMS`.
    fn programs(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
    /// See `Problem::LIMIT_NOTES`.
    fn limit_notes(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
    /// See `Problem::BYTES_PER_ELEMENT`.
    fn bytes_per_element(&self) -> Option<u64> {
        None
    }
    /// See `Problem::story`.
    fn story(&self) -> Option<Story> {
        None
    }
}

/// Some inputs of one study.
pub trait Inputs {
    /// How many there are.
    fn count(&self) -> usize;
    /// One input's parameters.
    fn shape(&self, input: usize) -> Shape;
    /// Roughly how long a contender needs per input; infinite if it cannot hold one.
    fn rough_ns(&self, contender: usize) -> f64;
    /// Writes one input in the judge's format.
    fn write_input(&self, input: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Writes the reference answer to one input in the judge's format.
    fn write_expected(&self, input: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Writes a contender's answer to the first input in the judge's format.
    fn solve(&self, contender: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Compares a solver's answer with the reference; `watch` sees the call and nothing else.
    fn try_out(&self, contender: usize, input: usize, counted: bool, watch: Watch<'_>) -> Trial;
    /// The work to time: that many passes of a contender or the floor over all the inputs.
    fn passes(&self, contender: usize) -> Box<dyn FnMut(u64) + '_>;
}

/// How one call went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Trial {
    /// Whether the answer was the reference's.
    pub right: bool,
    /// The steps reported, if they were counted.
    pub steps: u64,
}

/// The command line that prints one input.
pub fn gen_line(study: &str, workload: &str, size: u64, seed: u64, index: u64) -> String {
    format!("countout gen {study} {workload} {size} --seed {seed} --index {index}")
}
