//! A machine with a clock of its own, and a study whose work only moves that clock.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use countout_study::{About, Axis, Complexity, Contender, InputError, Kind, Limit, Numbers};
use countout_study::{Benchmark, Description, Pool, Problem, Random, Shape, Study, Workload};
use countout_study::{Called, Passes, Watch};
use countout_system::os::Counters;

use crate::bench::runner::{JobRunner, OnEvent};
use crate::clock::Clock;
use crate::worker::{Job, Worker, sampler};

/// What else goes on on the machine.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    /// How much longer work takes, by the second at which it starts and the round that it is in.
    pub(super) slowdown: fn(f64, u32) -> f64,
    /// After each such stretch of one sample, other programs get the CPU for twice as long.
    pub(super) time_slice_ns: Option<u64>,
    pub(super) tick_ns: u64,
    /// Added to the first work in each job.
    pub(super) first_call_ns: u64,
    /// What a timing job takes beside its calls, which decides how many turns fit in a round.
    pub(super) job_ns: u64,
    pub(super) counts_waits: bool,
    /// How many fresh pages a call of so many nanoseconds gets.
    pub(super) page_faults: fn(u64) -> u64,
}

pub(super) const QUIET: Conditions = Conditions {
    slowdown: |_, _| 1.0,
    time_slice_ns: None,
    tick_ns: 1,
    first_call_ns: 0,
    job_ns: 500_000_000,
    counts_waits: true,
    page_faults: |_| 0,
};

thread_local! {
    static CONDITIONS: Cell<Conditions> = const { Cell::new(QUIET) };
    static WALL_NS: Cell<u64> = const { Cell::new(0) };
    static CPU_NS: Cell<u64> = const { Cell::new(0) };
    static PAGE_FAULTS: Cell<u64> = const { Cell::new(0) };
    static WAITS: Cell<u64> = const { Cell::new(0) };
    static FIRST_CALL_NS: Cell<u64> = const { Cell::new(0) };
    static ROUND: Cell<u32> = const { Cell::new(0) };
}

fn work(ns: u64) {
    let Conditions { slowdown, time_slice_ns, page_faults, .. } = CONDITIONS.get();
    PAGE_FAULTS.set(PAGE_FAULTS.get() + page_faults(ns));
    let ns =
        (ns as f64 * slowdown(seconds_passed(), ROUND.get())).round() as u64 + FIRST_CALL_NS.take();
    let preempted = time_slice_ns.map_or(0, |slice| ns / slice * 2 * slice);
    CPU_NS.set(CPU_NS.get() + ns);
    WALL_NS.set(WALL_NS.get() + ns + preempted);
}

fn sleep(ns: u64) {
    WAITS.set(WAITS.get() + 1);
    WALL_NS.set(WALL_NS.get() + ns);
}

pub(super) struct Fake(&'static dyn Benchmark);

pub(super) const TOY: &dyn Benchmark = &(&Toy as &dyn Study);

pub(super) fn seconds_passed() -> f64 {
    WALL_NS.get() as f64 / 1e9
}

impl Fake {
    pub(super) fn new(study: &'static dyn Benchmark, conditions: Conditions) -> Self {
        CONDITIONS.set(conditions);
        WALL_NS.set(0);
        ROUND.set(0);
        Self(study)
    }
}

impl Clock for Fake {
    fn wall(&self) -> Duration {
        Duration::from_nanos(WALL_NS.get() / self.tick_ns() * self.tick_ns())
    }

    fn tick_ns(&self) -> u64 {
        CONDITIONS.get().tick_ns
    }

    fn counters(&self) -> Counters {
        let cpu = (Duration::from_nanos(CPU_NS.get()), WAITS.get());
        Counters {
            cpu: CONDITIONS.get().counts_waits.then_some(cpu),
            page_faults: PAGE_FAULTS.get(),
        }
    }
}

impl JobRunner for Fake {
    fn run(&self, _: Option<&std::path::Path>, job: &Job, on_event: OnEvent<'_>) -> Result<()> {
        FIRST_CALL_NS.set(CONDITIONS.get().first_call_ns);
        if let Job::Time(task) = job {
            ROUND.set(task.round);
            sleep(CONDITIONS.get().job_ns);
        }
        let send = &mut |event| _ = on_event(event, false);
        Worker { studies: &[self.0], clock: self, send }.work(job, || sampler::on(self));
        Ok(())
    }

    fn clock(&self) -> &dyn Clock {
        self
    }

    fn wait_until(&self, moment: Duration) {
        WALL_NS.set(WALL_NS.get().max(moment.as_nanos() as u64));
    }
}

/// `linear` takes N ns, `quadratic` N² ns, `sleeper` waits N ns, and `by-k` takes K ns.
pub(super) struct Toy;

macro_rules! contender {
    ($name:literal, $kind:ident, $complexity:expr, $spend:ident, $cost:expr) => {{
        const COST: fn(&Shape) -> u64 = $cost;
        Contender {
            about: About {
                name: $name,
                kind: Kind::$kind,
                summary: "",
                complexity: $complexity,
                steps: None,
                rough_ns: |shape| COST(shape) as f64,
            },
            source: "",
            solve: |shape| $spend(COST(shape)),
            count: |shape, _| $spend(COST(shape)),
        }
    }};
}

impl Problem for Toy {
    type Input = Shape;
    type Answer = ();

    const NAME: &str = "toy";
    const STATEMENT: &str = "Take a known time.";
    const CONTENDERS: &[Contender<Self>] = &[
        contender!("quadratic", Naive, Complexity::QUADRATIC, work, |shape| shape.n * shape.n),
        contender!("sleeper", Baseline, Complexity::LINEAR, sleep, |shape| shape.n),
        contender!("by-k", Baseline, Complexity::LINEAR, work, |shape| shape.k.unwrap_or(1)),
        contender!("linear", Optimized, Complexity::LINEAR, work, |shape| shape.n),
    ];
    const DEFAULT: &str = "linear";
    const SAMPLES: &[&str] = &[];

    fn limits() -> Vec<Limit> {
        let problem = "Toy 1".into();
        vec![Limit { problem, max_n: 100_000, seconds: 1.0, extra_time: true, megabytes: 1 }]
    }

    fn workloads() -> Vec<Workload<Shape>> {
        let workload = |name, random, make| Workload {
            name,
            summary: "",
            axis: Axis::N,
            random,
            min_size: 1,
            sizes: vec![100, 3000, 100_000, 1_000_000],
            make,
        };
        vec![
            workload("fixed", false, |n, _| Shape { n: n.into(), k: None }),
            workload("drawn", true, |n, random: &mut Random| Shape {
                n: n.into(),
                k: Some(u64::from(random.below(n)) + 1),
            }),
        ]
    }

    fn tiny_inputs() -> Vec<Shape> {
        Vec::new()
    }

    fn read(numbers: &mut Numbers<'_>) -> Result<Shape, InputError> {
        Ok(Shape { n: numbers.count("N", u64::MAX)?, k: None })
    }

    fn shape(shape: &Shape) -> Shape {
        *shape
    }

    fn reference(_: &Shape) {}

    fn write_input(shape: &Shape, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", shape.n)
    }

    fn write_answer((): &(), out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)
    }
}

/// The toy as `Bench` would state it: with no limit, estimates or fixed pools.
pub(super) struct Plain;

impl Benchmark for Plain {
    fn description(&self) -> Description {
        let mut study = TOY.description();
        study.outline.limits.clear();
        study.outline.contenders.iter_mut().for_each(|c| c.complexity = Complexity::UNDECLARED);
        Description { has_fixed_pools: false, longest_call: Duration::from_secs(1), ..study }
    }

    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Pool + '_> {
        TOY.pool(workload, size, seed, count)
    }
}

/// The toy, with answers whose digest is this function of the size.
pub(super) struct Answering(pub(super) fn(u64) -> u64);

impl Benchmark for Answering {
    fn description(&self) -> Description {
        Plain.description()
    }

    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Pool + '_> {
        Box::new(WithDigest(TOY.pool(workload, size, seed, count), self.0(size)))
    }
}

struct WithDigest(Box<dyn Pool>, u64);

impl Pool for WithDigest {
    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn call(&self, contender: usize, input: usize, counted: bool, watch: Watch<'_>) -> Called {
        self.0.call(contender, input, counted, watch)
    }

    fn passes(&self, contender: usize) -> Passes<'_> {
        self.0.passes(contender)
    }

    fn digests(&self) -> Vec<u64> {
        vec![self.1]
    }
}
