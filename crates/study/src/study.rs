//! A problem's text form, with its types erased, for `solve`, `gen` and `judge`.

use std::io::{self, Read, Write};

use crate::{InputError, Outline, Random, Shape};

/// A problem of any type. Workloads and contenders go by their positions in the [`Outline`].
pub trait Study: Sync {
    /// The study's name.
    fn name(&self) -> &'static str;
    /// Its description.
    fn outline(&self) -> Outline;
    /// A workload's inputs of one size, by their indices.
    fn generate(&self, workload: usize, size: u32, seed: u64, indices: &[u64]) -> Box<dyn Inputs>;
    /// Reads one input in the judge's format.
    fn read(&self, source: &mut dyn Read) -> Result<Box<dyn Inputs>, InputError>;
    /// The judge's samples, as text.
    fn samples(&self) -> &'static [&'static str];
    /// Every input up to some small size, smallest first.
    fn tiny_inputs(&self) -> Box<dyn Inputs>;
    /// See `Problem::edge_cases`.
    fn edge_cases(&self, n: u32, random: &mut Random) -> Box<dyn Inputs>;
    /// See `Problem::PROGRAMS`.
    fn programs(&self) -> &'static [(&'static str, &'static str)];
    /// See `Problem::LIMIT_NOTES`.
    fn limit_notes(&self) -> &'static [(&'static str, &'static str)];
}

/// Some inputs of one study.
pub trait Inputs {
    /// How many there are.
    fn count(&self) -> usize;
    /// One input's parameters.
    fn shape(&self, input: usize) -> Shape;
    /// Roughly how long a contender needs for the first input; infinite if it cannot hold it.
    fn rough_ns(&self, contender: usize) -> f64;
    /// Writes one input in the judge's format.
    fn write_input(&self, input: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Writes the reference answer to one input in the judge's format.
    fn write_expected(&self, input: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Writes a contender's answer to the first input in the judge's format.
    fn solve(&self, contender: usize, out: &mut dyn Write) -> io::Result<()>;
}

/// The command line that prints one input.
pub fn gen_line(study: &str, workload: &str, size: u64, seed: u64, index: u64) -> String {
    format!("countout gen {study} {workload} {size} --seed {seed} --index {index}")
}
