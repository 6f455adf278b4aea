use std::fmt::Debug;
use std::io::{self, Write};

use crate::{About, Axis, Change, Claim, Complexity, Floor, InputError, Limit, Numbers, Random};
use crate::{MAX_ELEMENTS, Shape, StepCount, Story, Workload};

/// One counting-out problem. Implementing this is all that a new study takes.
pub trait Problem: Sized + Sync + 'static {
    /// A parsed, valid input.
    type Input;
    /// An answer in memory.
    type Answer: PartialEq + Debug;

    /// Lower case, with hyphens. It names the study's folder in a report.
    const NAME: &str;
    /// The problem, in a few sentences.
    const STATEMENT: &str;
    /// The naive one first.
    const CONTENDERS: &[Contender<Self>];
    /// The name of the fastest contender.
    const DEFAULT: &str;
    /// The judge's sample inputs.
    const SAMPLES: &[&str];
    /// What one of the N elements occupies. With it, a chart marks the caches.
    const BYTES_PER_ELEMENT: Option<u64> = None;
    /// Work that no solver can avoid.
    const FLOOR: Option<Floor> = None;
    /// The name and the source text of each program that a claim's judged tests name. Where there
    /// are any, no other program decides those tests.
    const PROGRAMS: &[(&str, &str)] = &[];
    /// A limit's problem, and a sentence on what is not known of that limit.
    const LIMIT_NOTES: &[(&str, &str)] = &[];

    /// The study's own limit, then any larger ones.
    fn limits() -> Vec<Limit>;
    /// The headline workload first.
    fn workloads() -> Vec<Workload<Self::Input>>;
    /// Every input up to some small size, smallest first: a few hundred at most.
    fn tiny_inputs() -> Vec<Self::Input>;
    /// Inputs of `n` elements on which programs tend to go wrong, for judging. Give the same kinds
    /// in the same order for every `n`. By default, there is one of each workload.
    fn edge_cases(n: u32, random: &mut Random) -> Vec<Self::Input> {
        let workloads = Self::workloads().into_iter();
        let fitting = workloads.filter(|w| w.axis == Axis::N && w.min_size <= n.into());
        fitting.map(|workload| (workload.make)(n, random)).collect()
    }
    /// Pairs of contenders that differ in one thing.
    fn changes() -> Vec<Change> {
        Vec::new()
    }
    /// What the articles say.
    fn claims() -> Vec<Claim> {
        Vec::new()
    }
    /// The prose of its pages. Without it, they are made of the findings alone.
    fn story() -> Option<Story> {
        None
    }

    /// Reads one input; the caller checks that nothing follows.
    fn read(numbers: &mut Numbers<'_>) -> Result<Self::Input, InputError>;
    /// An input's parameters.
    fn shape(input: &Self::Input) -> Shape;
    /// The right answer, by code that no contender shares, in about O(N log N).
    fn reference(input: &Self::Input) -> Self::Answer;
    /// Writes an input in the judge's format.
    fn write_input(input: &Self::Input, out: &mut dyn Write) -> io::Result<()>;
    /// Writes an answer in the judge's format.
    fn write_answer(answer: &Self::Answer, out: &mut dyn Write) -> io::Result<()>;
}

/// One solver, as [`contenders!`](crate::contenders) registers it.
pub struct Contender<P: Problem> {
    /// Its description.
    pub about: About<P::Input>,
    /// The text of its file.
    pub source: &'static str,
    /// The solver as it is timed.
    pub solve: fn(&P::Input) -> P::Answer,
    /// The same code, counting its steps.
    pub count: fn(&P::Input, &mut StepCount) -> P::Answer,
}

impl<P: Problem> Contender<P> {
    /// Roughly how long a call takes; infinite if it cannot hold the input.
    pub fn rough_ns(&self, input: &P::Input) -> f64 {
        let holds_the_elements = self.about.complexity != Complexity::CONSTANT;
        if holds_the_elements && P::shape(input).n > MAX_ELEMENTS {
            return f64::INFINITY;
        }
        (self.about.rough_ns)(input)
    }
}
