//! What a `Bench` has been told.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use countout_study::{
    Axis, FixedInput, Handled, Random, Shape, StepCount, Study, Variety, WorkloadInfo,
};

use super::answers::Agree;
use super::closure::Closure;
use super::fixed::Fixed;
use crate::benchmark::Benchmark;

pub(super) const MOST_SIZES: usize = 200;

/// A benchmark of your own functions, which take an `I` and answer with an `A`.
///
/// Use it as the `main` of a `[[bench]]` target with `harness = false`. `cargo bench` then compares
/// the contenders' answers, times them at every size, and writes a report to your crate's `reports/`.
///
/// ```no_run
/// # use countout_bench as countout;
/// fn main() -> std::process::ExitCode {
///     countout::Bench::new("sum")
///         .sizes([10, 1_000, 100_000])
///         .input(|n, seed| Vec::from_iter((0..n).map(|i| (seed ^ i) % 100)))
///         .contender("iterator", |numbers| numbers.iter().sum::<u64>())
///         .contender("backwards", |numbers| numbers.iter().rev().sum())
///         .run()
/// }
/// ```
///
/// Every point is timed in fresh processes of the executable, so whatever `main` does before
/// [`run`](Self::run) is done hundreds of times.
#[must_use = "nothing is measured until `run` is called"]
pub struct Bench<'a, I, A, Q = ()> {
    pub(super) setup: Setup<'a, I, A>,
    pub(super) contenders: Vec<StatedContender<'a, I, A, Q>>,
    pub(super) reference: Option<StatedContender<'a, I, A, Q>>,
    /// Without queries, it makes the `()` that stands in for one.
    pub(super) make_query: Box<MakeQuery<'a, I, Q>>,
}

/// All that does not depend on the type of a query.
pub(super) struct Setup<'a, I, A> {
    pub(super) name: &'static str,
    pub(super) about: String,
    pub(super) axis: Axis,
    pub(super) sizes: Vec<u64>,
    pub(super) workloads: Vec<StatedWorkload<'a, I>>,
    pub(super) handled: Option<Handled>,
    pub(super) bytes_per_size: Option<u64>,
    pub(super) count: Option<Box<Count<'a, I>>>,
    pub(super) baseline: Option<String>,
    pub(super) agree: Option<Box<Agree<'a, A>>>,
    pub(super) longest_call: Duration,
    pub(super) keeps_answers: bool,
    pub(super) latest: Latest,
    pub(super) others: Vec<Box<dyn Stated + 'a>>,
    /// A problem's inputs have a K as well as an N.
    pub(super) shape_of: Option<fn(&I) -> Shape>,
    /// A problem has limits, claims and a story too.
    pub(super) problem: Option<&'static dyn Study>,
    /// Those that were plain as the study was stated.
    pub(super) mistakes: Vec<String>,
}

pub(super) type MakeQuery<'a, I, Q> = dyn Fn(&I, u64) -> Q + 'a;
pub(super) type Count<'a, I> = dyn Fn(&I) -> usize + 'a;
pub(super) type RoughTime<'a, I> = dyn Fn(&I) -> f64 + 'a;
/// Counts the steps of a call on an input, and on a query if the study has them.
pub(super) type Counter<'a, I, A, Q> = Box<dyn Fn(&I, &Q, &mut StepCount) -> A + 'a>;

pub(super) struct StatedContender<'a, I, A, Q> {
    pub(super) name: String,
    pub(super) about: String,
    pub(super) code: Box<dyn Closure<I, A, Q> + 'a>,
    pub(super) steps: Option<(String, Counter<'a, I, A, Q>)>,
    pub(super) is_unprepared: bool,
    /// What the study expects a call to take.
    pub(super) rough_ns: Option<Box<RoughTime<'a, I>>>,
}

/// What `about` describes.
pub(super) enum Latest {
    Study,
    /// All from this position on.
    Workloads(usize),
    Contender,
}

pub(super) struct StatedWorkload<'a, I> {
    pub(super) name: String,
    pub(super) about: String,
    /// Without any, it has the study's.
    pub(super) own_sizes: Vec<u64>,
    pub(super) make: Box<Make<'a, I>>,
    pub(super) variety: Variety,
    pub(super) origin: Origin,
}

pub(super) type Make<'a, I> = dyn Fn(u64, &mut Random) -> I + 'a;

pub(super) enum Origin {
    Sweep,
    /// A sweep at one value of the parameter of this name.
    Value(String, f64),
    Fixed(Rc<Fixed>),
}

impl<'a, I, A> Setup<'a, I, A> {
    /// The workload at a position, or the one that it builds the structures for.
    pub(super) fn stated(&self, workload: usize) -> &StatedWorkload<'a, I> {
        &self.workloads[workload % self.workloads.len()]
    }
}

impl<'a, I, A, Q> StatedContender<'a, I, A, Q> {
    pub(super) fn new(name: &str, code: impl Closure<I, A, Q> + 'a) -> Self {
        let name = name.into();
        let about = String::new();
        Self {
            name,
            about,
            code: Box::new(code),
            steps: None,
            is_unprepared: false,
            rough_ns: None,
        }
    }
}

impl<'a, I> StatedWorkload<'a, I> {
    pub(super) fn new(name: &str, make: impl Fn(u64, &mut Random) -> I + 'a) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            own_sizes: Vec::new(),
            make: Box::new(make),
            variety: Variety::Endless,
            origin: Origin::Sweep,
        }
    }

    /// Its description. This reads a fixed input.
    pub(super) fn info(&self, sizes_of_the_study: &[u64], axis: &Axis) -> WorkloadInfo {
        let mut info = WorkloadInfo {
            name: self.name.clone(),
            summary: self.about.trim().trim_end_matches('.').into(),
            axis: axis.clone(),
            random: self.variety != Variety::One,
            min_size: 1,
            sizes: if self.own_sizes.is_empty() { sizes_of_the_study } else { &self.own_sizes }
                .into(),
            ..WorkloadInfo::default()
        };
        match &self.origin {
            Origin::Sweep => {}
            Origin::Value(name, value) => info.parameter = Some((name.clone(), *value)),
            Origin::Fixed(input) => {
                info.axis = Axis::Bytes;
                info.sizes = vec![input.bytes().len() as u64];
                info.fixed = Some(FixedInput { set: input.set.clone(), crc32: input.checksum() });
            }
        }
        info
    }
}

/// A `Bench` of any types.
pub(super) trait Stated: Benchmark {
    fn name(&self) -> &str;
    fn expect_no_mistake(&self) -> Result<()>;
}
