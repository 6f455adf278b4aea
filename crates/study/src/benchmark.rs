//! The one kind of study that is measured. `Bench` builds one, and a problem is adapted to one.

use std::time::Duration;

use crate::{Facets, Outline, Shape, Story, Wording};

/// A study as measuring sees it. Workloads and contenders go by their positions in the [`Outline`].
pub trait Benchmark {
    /// All that can be said of it without running its code.
    fn description(&self) -> Description;
    /// The first `count` inputs of a workload at one size.
    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Pool + '_>;
    /// What each contender's call is expected to take on those inputs, if the study can tell.
    fn estimates_ns(&self, _workload: usize, _size: u64, _seed: u64, _count: u64) -> Vec<f64> {
        Vec::new()
    }
}

/// A study without its code.
#[derive(Debug, Clone)]
pub struct Description {
    /// Its workloads and contenders, and any limits and claims.
    pub outline: Outline,
    /// What its author explains.
    pub story: Option<Story>,
    /// What its pages say of its background.
    pub wording: Wording,
    /// What its sizes, workloads and calls stand for.
    pub facets: Facets,
    /// What its size is called, unless that is a number of elements.
    pub size_name: Option<String>,
    /// The largest size that it can make an input of.
    pub largest_size: u64,
    /// A point whose calls would take longer is skipped, unless the study needs it.
    pub longest_call: Duration,
    /// By workload, the fewest inputs that a pool should have.
    pub fewest_inputs: Vec<u64>,
    /// Whether pools are the same on every machine, however slow a contender is.
    pub has_fixed_pools: bool,
    /// What an answer is compared with.
    pub answers: Answers,
    /// Whether answers agree only if they are equal.
    pub is_exact: bool,
    /// Whether `countout gen` can print its inputs.
    pub has_text_form: bool,
}

/// What a contender's answer is compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    /// The right one, which the pool knows at every size.
    Known,
    /// That of a reference, which goes by the position after the last contender's.
    Reference,
    /// The first that any contender gave.
    EachOther,
    /// Nothing, since no two could differ.
    Empty,
}

/// The inputs of one workload at one size.
pub trait Pool {
    /// Their N, and their mean K.
    fn shape(&self) -> Shape;
    /// Makes one call under `watch`. Returns its steps if they are `counted`, or else what is
    /// wrong with its answer, worded to follow the contender's name.
    fn call(&self, contender: usize, input: usize, counted: bool, watch: Watch<'_>) -> Called;
    /// The work to time.
    fn passes(&self, contender: usize) -> Passes<'_>;
    /// Likewise, but with as little as can be outside the watch, for a profiler.
    fn passes_to_profile(&self, contender: usize) -> Passes<'_> {
        self.passes(contender)
    }
    /// The bytes or items that a call handles on average, if the study says. An error is what is
    /// wrong with the pool, worded to follow "making the input".
    fn handled(&self) -> Result<Option<f64>, String> {
        Ok(None)
    }
    /// Whether the contender uses up its inputs, so that each pass makes them again.
    fn is_remade_for(&self, _contender: usize) -> bool {
        false
    }
    /// A hash of each input's answer, unless the right ones are known. It is 0 for an answer that
    /// says nothing of the work: an empty one, or the size.
    fn digests(&self) -> Vec<u64> {
        Vec::new()
    }
}

/// A call's steps, or what is wrong with its answer.
pub type Called = Result<u64, String>;

/// Makes that many passes over a pool. Only what it hands to the watch, once, is timed.
pub type Passes<'a> = Box<dyn FnMut(u64, Watch<'_>) + 'a>;

/// Runs the call that it is given, once, and may measure it.
pub type Watch<'a> = &'a mut dyn FnMut(&mut dyn FnMut());
