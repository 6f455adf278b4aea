//! A study of the user's own functions, from a few closures.

mod answers;
mod batch;
mod benchmark;
mod contender;
mod fixed;
mod fixture;
mod mistakes;
#[cfg(feature = "problem")]
mod problem;
mod queries;
mod sameness;
mod supply;
mod workloads;

use std::cell::RefCell;
use std::fmt::Debug;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use contender::{Changing, Code, Consuming, Reading};
use countout_study::{Benchmark, Description, Facets, Handled, Shape, StepCount};
use mistakes::Stated;
#[cfg(feature = "problem")]
pub use problem::bench_of;
pub use queries::Query;
use workloads::Workload;

use crate::{cargo_bench, code, exit};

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
/// Every point is timed in fresh processes of the executable, so whatever `main` does before
/// [`run`](Self::run) is done hundreds of times.
#[must_use = "nothing is measured until `run` is called"]
pub struct Bench<'a, I, A, Q = ()> {
    settings: Settings<'a, I, A>,
    contenders: Vec<Contender<'a, I, A, Q>>,
    reference: Option<Contender<'a, I, A, Q>>,
    /// Without queries, it makes the `()` that stands in for one.
    make_query: Box<MakeQuery<'a, I, Q>>,
}

/// All that does not depend on the type of a query.
struct Settings<'a, I, A> {
    name: &'static str,
    about: String,
    axis: String,
    sizes: Vec<u64>,
    workloads: Vec<Workload<'a, I>>,
    facets: Facets,
    count: Option<Box<Count<'a, I>>>,
    baseline: Option<String>,
    agree: Option<Box<Agree<'a, A>>>,
    longest_call: Duration,
    keeps_answers: bool,
    latest: Latest,
    others: Vec<Box<dyn Stated + 'a>>,
    /// A problem's inputs have a K as well as an N.
    shape_of: Option<fn(&I) -> Shape>,
    /// A problem has limits, claims and a story too.
    add_background: Option<Box<dyn Fn(Description) -> Description + 'a>>,
    /// Those that were plain as the study was stated.
    mistakes: Vec<String>,
}

type MakeQuery<'a, I, Q> = dyn Fn(&I, u64) -> Q + 'a;
type Count<'a, I> = dyn Fn(&I) -> usize + 'a;
type Estimate<'a, I> = dyn Fn(&I) -> f64 + 'a;
type Agree<'a, A> = dyn Fn(&A, &A) -> bool + 'a;
/// Counts the steps of a call on an input, and on a query if the study has them.
type Counter<'a, I, A, Q> = Box<dyn Fn(&I, &Q, &mut StepCount) -> A + 'a>;

struct Contender<'a, I, A, Q> {
    name: String,
    about: String,
    code: Box<dyn Code<I, A, Q> + 'a>,
    steps: Option<(String, Counter<'a, I, A, Q>)>,
    /// What the study expects a call to take.
    rough_ns: Option<Box<Estimate<'a, I>>>,
}

/// What `about` describes.
enum Latest {
    Study,
    /// All from this position on.
    Workloads(usize),
    Contender,
}

impl<'a, I: 'a, A: Debug + PartialEq + 'a> Bench<'a, I, A> {
    /// Starts a study. Its folder in the report is named after it.
    pub fn new(name: &'static str) -> Self {
        let settings = Settings {
            name,
            about: String::new(),
            axis: "N".into(),
            sizes: Vec::new(),
            workloads: Vec::new(),
            facets: Facets::default(),
            count: None,
            baseline: None,
            agree: None,
            longest_call: Duration::from_secs(1),
            keeps_answers: false,
            latest: Latest::Study,
            others: Vec::new(),
            shape_of: None,
            add_background: None,
            mistakes: Vec::new(),
        };
        Self { settings, contenders: Vec::new(), reference: None, make_query: Box::new(|_, _| ()) }
    }

    /// Adds a contender that only reads its input.
    pub fn contender(self, name: &str, solve: impl FnMut(&I) -> A + 'a) -> Self {
        self.add(name, Reading(RefCell::new(solve)))
    }

    /// Adds a contender that consumes its input.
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
    pub fn consuming(self, name: &str, solve: impl FnMut(I) -> A + 'a) -> Self {
        self.add(name, Consuming(RefCell::new(solve)))
    }

    /// Adds a contender that changes its input. That is dropped off the clock, and only what it returns is compared.
    pub fn changing(self, name: &str, solve: impl FnMut(&mut I) -> A + 'a) -> Self {
        self.add(name, Changing(RefCell::new(solve)))
    }

    /// The last contender again, counting its steps. It is never timed, and must give the same answer.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// use countout::{Steps, Uncounted};
    ///
    /// fn find(list: &[u64], steps: &mut impl Steps) -> Option<usize> {
    ///     list.iter().inspect(|_| steps.add(1)).position(|&number| number == 0)
    /// }
    ///
    /// countout::Bench::new("find")
    ///     .sizes([100, 10_000])
    ///     .input(|n, seed| Vec::from_iter((0..n).map(|i| i ^ (seed % n))))
    ///     .contender("scan", |list| find(list, &mut Uncounted))
    ///     .steps("comparisons", |list, steps| find(list, steps))
    ///     .run();
    /// ```
    pub fn steps(self, name: &str, solve: impl Fn(&I, &mut StepCount) -> A + 'a) -> Self {
        self.add_steps(name, Box::new(move |input, (), steps| solve(input, steps)))
    }

    /// The right answers. It is not timed, and is left out at sizes where it is too slow.
    pub fn reference(self, solve: impl FnMut(&I) -> A + 'a) -> Self {
        self.add_reference(Reading(RefCell::new(solve)))
    }

    /// How many bytes a call on an input handles. The report then leads with GB/s.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// countout::Bench::new("ascii")
    ///     .axis("bytes")
    ///     .sizes([1 << 10, 1 << 20])
    ///     .input(|bytes, seed| vec![seed as u8 % 128; bytes as usize])
    ///     .bytes(Vec::len)
    ///     .contender("is_ascii", |text| text.is_ascii())
    ///     .run();
    /// ```
    pub fn bytes(self, count: impl Fn(&I) -> usize + 'a) -> Self {
        self.handling(Handled::Bytes, Some(Box::new(count)))
    }

    /// As [`bytes`](Self::bytes), for items per second.
    pub fn items(self, count: impl Fn(&I) -> usize + 'a) -> Self {
        self.handling(Handled::Items, Some(Box::new(count)))
    }

    fn handling(mut self, what: Handled, count: Option<Box<Count<'a, I>>>) -> Self {
        let is_first = self.settings.facets.handled.replace(what).is_none();
        self.settings.count = count;
        self.expect(is_first, "a study counts one thing: give one of .bytes, .items and .queries")
    }
}

impl<'a, I: 'a, A: Debug + PartialEq + 'a, Q: Debug + PartialEq + 'a> Bench<'a, I, A, Q> {
    /// What charts and findings call the size, in place of `N`. With `"bytes"`, they show it in KiB
    /// and MiB, and mark the caches.
    pub fn axis(mut self, name: &str) -> Self {
        self.settings.axis = name.into();
        self
    }

    /// What each unit of the size occupies, such as 4 for a list of `u32`. Charts then mark the caches.
    pub fn bytes_per_size(mut self, bytes: u64) -> Self {
        self.settings.facets.bytes_per_size = Some(bytes);
        self.expect(bytes > 0, ".bytes_per_size takes a count from 1 up")
    }

    /// A line on the workload or contender that was added last, or before any, on the study.
    pub fn about(mut self, text: &str) -> Self {
        let abouts: Vec<&mut String> = match self.settings.latest {
            Latest::Study => vec![&mut self.settings.about],
            Latest::Workloads(first) => {
                self.settings.workloads[first..].iter_mut().map(|w| &mut w.about).collect()
            }
            Latest::Contender => {
                Vec::from_iter(self.contenders.last_mut().map(|last| &mut last.about))
            }
        };
        abouts.into_iter().for_each(|about| text.clone_into(about));
        self
    }

    /// The contender that speedups are taken against, in place of the first.
    pub fn baseline(mut self, name: &str) -> Self {
        self.settings.baseline = Some(name.into());
        self
    }

    /// When two answers agree, in place of `==`: for floats, say.
    pub fn agree_if(mut self, agree: impl Fn(&A, &A) -> bool + 'a) -> Self {
        self.settings.agree = Some(Box::new(agree));
        self
    }

    /// Drops every contender's answers off the clock. Use it where an answer is the consumed input,
    /// as for a sort: freeing a list of strings can take longer than sorting it.
    pub fn untimed_drop(mut self) -> Self {
        self.settings.keeps_answers = true;
        self
    }

    /// Skips a size where a call takes longer than this, in place of one second.
    pub fn longest_call(mut self, time: Duration) -> Self {
        self.settings.longest_call = time;
        self
    }

    /// Adds another study, of any types, to be measured in the same rounds.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// let start = |name| countout::Bench::new(name).sizes([10, 1000]);
    /// let numbers = start("numbers").input(|n, _| n).contender("log", |n| n.ilog10());
    /// let texts = countout::Bench::new("texts").sizes([10]).input(|n, _| n.to_string());
    /// numbers.and(texts.contender("length", String::len)).run();
    /// ```
    pub fn and<J: 'a, B: Debug + PartialEq + 'a, R: Debug + PartialEq + 'a>(
        mut self,
        mut other: Bench<'a, J, B, R>,
    ) -> Self {
        let others = std::mem::take(&mut other.settings.others);
        self.settings.others.push(Box::new(other));
        self.settings.others.extend(others);
        self
    }

    /// Does what the command line of `cargo bench` asks. Call it once, and return its status from `main`.
    pub fn run(self) -> ExitCode {
        static FIRST: OnceLock<&str> = OnceLock::new();
        let name = self.settings.name;
        if FIRST.set(name).is_err() {
            // The first check meets this in its worker, before anything is timed.
            let first = FIRST.get().unwrap_or(&name);
            crate::console::note(&format!(
                "error: .run() is called for {first} and again for {name}; join them with .and(…), and call it once"
            ));
            std::process::exit(exit::USAGE.into());
        }
        let others = self.settings.others.iter().map(|other| &**other);
        let stated = Vec::from_iter([&self as &dyn Stated].into_iter().chain(others));
        let studies = Vec::from_iter(stated.iter().map(|&study| study as &dyn Benchmark));
        // A worker starts for every turn, and has no use for a check of the whole study.
        if let Some(status) = cargo_bench::serve_if_helper(&studies) {
            return status;
        }
        if let Err(mistake) = mistakes::check(&stated) {
            return exit::status(Err(exit::usage(mistake)));
        }
        cargo_bench::main(&studies, code::Code::of_the_package, &code::package_folder(), false)
    }

    fn add(mut self, name: &str, code: impl Code<I, A, Q> + 'a) -> Self {
        self.contenders.push(Contender::new(name, code));
        self.settings.latest = Latest::Contender;
        self
    }

    fn add_reference(self, code: impl Code<I, A, Q> + 'a) -> Self {
        Self { reference: Some(Contender::new("the reference", code)), ..self }
    }

    fn add_steps(mut self, name: &str, counter: Counter<'a, I, A, Q>) -> Self {
        let added =
            self.contenders.last_mut().map(|last| last.steps = Some((name.into(), counter)));
        self.expect(added.is_some(), ".steps(…) comes after the contender that it counts")
    }

    fn expect(mut self, holds: bool, mistake: &str) -> Self {
        if !holds {
            self.settings.mistakes.push(mistake.into());
        }
        self
    }
}

impl<'a, I, A> Settings<'a, I, A> {
    /// The workload at a position, or the one that it builds the structures for.
    fn stated(&self, workload: usize) -> &Workload<'a, I> {
        &self.workloads[workload % self.workloads.len()]
    }
}

impl<'a, I, A, Q> Contender<'a, I, A, Q> {
    fn new(name: &str, code: impl Code<I, A, Q> + 'a) -> Self {
        let (name, about) = (name.into(), String::new());
        Self { name, about, code: Box::new(code), steps: None, rough_ns: None }
    }
}
