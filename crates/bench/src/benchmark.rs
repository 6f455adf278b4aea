//! A study as measuring sees it. `Bench` is the one way to state one.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use countout_study::{Outline, Shape, Variety, WorkloadInfo};
use serde::{Deserialize, Serialize};

/// Workloads and contenders go by their positions in the [`Outline`].
pub trait Benchmark {
    /// All that can be said of it without running its code. This reads every fixed input.
    fn description(&self) -> Description;
    /// The CRC-32 of a fixed input, as this process finds it.
    fn checksum(&self, _workload: usize) -> Option<u32> {
        None
    }
    /// The paths of the files that it reads.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }
    /// A workload at one size. Queries are asked of the input with the index `queried`.
    fn fixture(&self, workload: usize, size: u64, seed: u64, queried: u64)
    -> Box<dyn Fixture + '_>;
    /// What each contender's call is expected to take there, if the study can tell.
    fn estimates_ns(&self, _workload: usize, _size: u64, _seed: u64) -> Vec<f64> {
        Vec::new()
    }
}

/// A study without its code.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Description {
    /// Its workloads and contenders, and any limits and claims.
    #[serde(deserialize_with = "countout_results::embedded::outline")]
    pub outline: Outline,
    /// The largest size that it can make an input of.
    pub largest_size: u64,
    /// A point whose calls would take longer is skipped, unless the study needs it.
    pub longest_call: Duration,
    /// By workload, how many different inputs the study says that a size has.
    pub varieties: Vec<Variety>,
    /// What an answer is compared with.
    pub answers: Answers,
    /// Whether answers agree only if they are equal.
    pub is_exact: bool,
    /// Whether `countout gen` can print its inputs.
    pub has_text_form: bool,
}

impl Description {
    pub(crate) fn workload(&self, position: usize) -> &WorkloadInfo {
        &self.outline.workloads[position]
    }

    /// Whether each call on the workload at this position is one query.
    pub(crate) fn has_queries(&self, workload: usize) -> bool {
        self.outline.has_queries(self.workload(workload))
    }
}

/// What a contender's answer is compared with. A reference goes by the position after the last
/// contender's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answers {
    /// That of a reference which is quick enough for every size.
    Known,
    /// That of a reference, where it is not too slow.
    Reference,
    /// The first that any contender gave.
    EachOther,
    /// Nothing, since no two could differ.
    Empty,
}

/// A workload at one size. It has an input for every index, or in a study of queries, a query.
///
/// An error is worded to follow the name of the contender, or else "making the input".
pub trait Fixture {
    /// Makes the first so many inputs, and says what they are like. `announce` is told of each
    /// further one before it is made.
    fn survey(&self, inputs: u64, announce: &mut dyn FnMut(u64)) -> Result<Survey, String>;
    /// Readies a contender, which builds any structure that it answers from.
    fn calls(&self, contender: usize) -> Box<dyn Calls + '_>;
    /// Calls that do nothing, in a loop like a contender's.
    fn empty_calls(&self) -> Box<dyn Calls + '_>;
    /// Calls the contender's counting copy under `watch`, if it has one, and checks the answer.
    fn steps(&self, contender: usize, index: u64, watch: Watch<'_>) -> Result<Option<u64>, String>;
    /// A hash of each checked input's answer. It is 0 for an answer that says nothing of the work:
    /// an empty one, or the size.
    fn digests(&self) -> Vec<u64>;
    /// How the first answer begins when it is printed.
    fn first_answer(&self) -> Option<String>;
}

/// What some inputs are like.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Survey {
    /// Their N, and their mean K.
    pub shape: Shape,
    /// The bytes or items that a call handles on average, if the study says.
    pub handled: Option<f64>,
    /// Whether any two differ. `None` if their type cannot be compared.
    pub differ: Option<bool>,
}

/// One contender, with room for a batch of inputs.
pub trait Calls {
    /// What timing must know of its inputs and answers.
    fn needs(&self) -> Needs;
    /// Drops the last batch and any answers that were kept, and makes these inputs. There will be
    /// that many passes over them.
    fn load(&mut self, indices: Range<u64>, passes: u64);
    /// The work to time: that many passes over the batch, each of which calls it on every input.
    fn run(&mut self, passes: u64);
    /// Calls it under `watch` on a batch of one, drops that, and compares the answer with the first one given.
    fn check(&mut self, watch: Watch<'_>) -> Result<(), String>;
}

/// What a contender's calls need. Bytes are rough, and only decide how long a batch may be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Needs {
    /// Whether an input may serve several calls. One that is changed may not, and nor may a query,
    /// whose part of the structure would stay in the caches.
    pub may_reuse: bool,
    /// The bytes of an input.
    pub input_bytes: u64,
    /// The bytes of an answer.
    pub answer_bytes: u64,
    /// Whether answers are kept until the clock has stopped.
    pub keeps_answers: bool,
}

impl Needs {
    /// The bytes that each call adds to those of its batch.
    pub fn kept_bytes(self) -> u64 {
        if self.keeps_answers { self.answer_bytes } else { 0 }
    }
}

/// Runs the call that it is given, once, and may measure it.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&mut dyn FnMut());
