//! A study of the user's own functions, from a few closures.

mod benchmark;
mod contender;
mod mistakes;
mod pool;

use std::fmt::Debug;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use contender::Solver;

use crate::code::{Code, package_folder};
use crate::{cargo_bench, exit};

const MOST_SIZES: usize = 200;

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
/// Every round of timing starts the executable again, so whatever `main` does before
/// [`run`](Self::run) is done many times.
#[must_use = "nothing is measured until `run` is called"]
pub struct Bench<'a, I, A> {
    name: &'static str,
    about: String,
    axis: String,
    sizes: Vec<u64>,
    workloads: Vec<Named<Make<'a, I>>>,
    contenders: Vec<Named<Mutex<Solver<'a, I, A>>>>,
    reference: Option<Mutex<Solver<'a, I, A>>>,
    baseline: Option<String>,
    agree: Option<Agree<'a, A>>,
    longest_call: Duration,
    keeps_answers: bool,
    latest: Latest,
}

type Make<'a, I> = Box<dyn Fn(u64, u64) -> I + Sync + 'a>;
type Agree<'a, A> = Box<dyn Fn(&A, &A) -> bool + Sync + 'a>;

struct Named<T> {
    name: String,
    about: String,
    code: T,
}

/// What `about` describes.
enum Latest {
    Study,
    Workload,
    Contender,
}

impl<'a, I: 'a, A: Debug + PartialEq + 'a> Bench<'a, I, A> {
    /// Starts a study. Its folder in the report is named after it.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            about: String::new(),
            axis: "N".into(),
            sizes: Vec::new(),
            workloads: Vec::new(),
            contenders: Vec::new(),
            reference: None,
            baseline: None,
            agree: None,
            longest_call: Duration::from_secs(1),
            keeps_answers: false,
            latest: Latest::Study,
        }
    }

    /// The sizes to measure, each from 1 to 10<sup>18</sup>.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u64>) -> Self {
        // One more than is allowed, so that an endless list is refused and not collected.
        self.sizes.extend(sizes.into_iter().take(MOST_SIZES + 1));
        self
    }

    /// What charts and findings call the size, in place of `N`.
    pub fn axis(self, name: &str) -> Self {
        Self { axis: name.into(), ..self }
    }

    /// How to make an input from a size and a seed. The same two must give the same input.
    pub fn input(self, make: impl Fn(u64, u64) -> I + Sync + 'a) -> Self {
        self.workload("default", make)
    }

    /// As [`input`](Self::input), for one of several kinds of input.
    pub fn workload(mut self, name: &str, make: impl Fn(u64, u64) -> I + Sync + 'a) -> Self {
        self.workloads.push(Named::new(name, Box::new(make)));
        Self { latest: Latest::Workload, ..self }
    }

    /// Adds a contender that only reads its input.
    pub fn contender(self, name: &str, solve: impl FnMut(&I) -> A + Send + 'a) -> Self {
        self.add(name, Solver::reading(solve))
    }

    /// Adds a contender that consumes its input. Each call gets a fresh one, made off the clock.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// countout::Bench::new("sort")
    ///     .sizes([100, 10_000])
    ///     .workload("reversed", |n, _seed| Vec::from_iter((0..n).rev()))
    ///     .consuming("stable", |mut numbers| {
    ///         numbers.sort();
    ///         numbers
    ///     })
    ///     .untimed_drop()
    ///     .reference(|numbers| Vec::from_iter(0..numbers.len() as u64))
    ///     .run();
    /// ```
    pub fn consuming(self, name: &str, solve: impl FnMut(I) -> A + Send + 'a) -> Self {
        self.add(name, Solver::consuming(solve))
    }

    /// Adds a contender that changes its input. Each call gets a fresh one, made and dropped off
    /// the clock. Only what it returns is compared.
    pub fn changing(self, name: &str, solve: impl FnMut(&mut I) -> A + Send + 'a) -> Self {
        self.add(name, Solver::changing(solve))
    }

    /// A line on the workload or contender that was added last, or before any, on the study.
    pub fn about(mut self, text: &str) -> Self {
        let about = match self.latest {
            Latest::Study => Some(&mut self.about),
            Latest::Workload => self.workloads.last_mut().map(|named| &mut named.about),
            Latest::Contender => self.contenders.last_mut().map(|named| &mut named.about),
        };
        about.into_iter().for_each(|about| text.clone_into(about));
        self
    }

    /// The contender that speedups are taken against, in place of the first.
    pub fn baseline(self, name: &str) -> Self {
        Self { baseline: Some(name.into()), ..self }
    }

    /// The right answers. It is not timed, and is left out at sizes where it is too slow.
    pub fn reference(self, solve: impl FnMut(&I) -> A + Send + 'a) -> Self {
        Self { reference: Some(Mutex::new(Solver::reading(solve))), ..self }
    }

    /// When two answers agree, in place of `==`: for floats, say.
    pub fn agree_if(self, agree: impl Fn(&A, &A) -> bool + Sync + 'a) -> Self {
        Self { agree: Some(Box::new(agree)), ..self }
    }

    /// Drops every contender's answers off the clock. Use it where an answer is the consumed input,
    /// as for a sort: freeing a list of strings can take longer than sorting it.
    pub fn untimed_drop(self) -> Self {
        Self { keeps_answers: true, ..self }
    }

    /// Skips a size where a call takes longer than this, in place of one second.
    pub fn longest_call(self, time: Duration) -> Self {
        Self { longest_call: time, ..self }
    }

    /// Does what the command line of `cargo bench` asks. Return the status from `main`.
    pub fn run(self) -> ExitCode {
        if let Err(mistake) = mistakes::check(&self) {
            return exit::status(Err(exit::usage(mistake)));
        }
        let smallest = self.sizes.iter().copied().min().unwrap_or(1);
        cargo_bench::main(&[&self], Code::of_the_package, &package_folder(), smallest, false)
    }

    fn add(mut self, name: &str, code: Solver<'a, I, A>) -> Self {
        self.contenders.push(Named::new(name, Mutex::new(code)));
        Self { latest: Latest::Contender, ..self }
    }
}

impl<T> Named<T> {
    fn new(name: &str, code: T) -> Self {
        Self { name: name.into(), about: String::new(), code }
    }
}
