//! A machine with a clock of its own, and a study whose work only moves that clock.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use countout_study::{
    Axis, Complexity, ContenderInfo, Kind, Outline, Shape, Variety, WorkloadInfo,
};
use countout_system::os::Counters;

use crate::benchmark::{Answers, Benchmark, Calls, Description, Fixture, Needs, Survey, Watch};
use crate::measure::runner::{JobRunner, OnEvent};
use crate::timing::clock::Clock;
use crate::worker::{Job, Worker, sampler};

pub(super) const WITNESS_NS: u64 = 5000;
const READING_NS: u64 = 20;
const START_NS: u64 = 1_000_000;

/// What else goes on on the machine.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    /// How much longer all work takes, by the second at which it starts.
    pub(super) slowdown: fn(f64) -> f64,
    /// For what share of the time other programs have the CPU, by the second.
    pub(super) preempted: fn(f64) -> f64,
    pub(super) tick_ns: u64,
}

pub(super) const QUIET: Conditions =
    Conditions { slowdown: |_| 1.0, preempted: |_| 0.0, tick_ns: 1 };

/// What a contender knows when it is called.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) size: u64,
    pub(super) index: u64,
    /// The calls that this process has made before.
    pub(super) earlier: u64,
    /// Whether the CPU was made to forget since the last call.
    pub(super) is_forgotten: bool,
}

#[derive(Default)]
struct Machine {
    wall_ns: Cell<u64>,
    cpu_ns: Cell<u64>,
    waits: Cell<u64>,
    page_faults: Cell<u64>,
    calls: Cell<u64>,
    is_forgotten: Cell<bool>,
    /// For each turn: its round, its contender, and the inputs that it made.
    turns: RefCell<Vec<(u32, usize, Vec<u64>)>>,
}

thread_local! {
    static CONDITIONS: Cell<Conditions> = const { Cell::new(QUIET) };
    static MACHINE: Machine = Machine::default();
}

fn add(count: &Cell<u64>, more: u64) {
    count.set(count.get() + more);
}

pub(super) fn seconds_passed() -> f64 {
    MACHINE.with(|machine| machine.wall_ns.get()) as f64 / 1e9
}

pub(super) fn inputs_by_turn() -> Vec<(u32, usize, Vec<u64>)> {
    MACHINE.with(|machine| machine.turns.take())
}

/// Returns the time on the CPU.
pub(super) fn work(ns: u64) -> u64 {
    let (Conditions { slowdown, preempted, .. }, now) = (CONDITIONS.get(), seconds_passed());
    let ns = (ns as f64 * slowdown(now)).round();
    MACHINE.with(|machine| {
        add(&machine.cpu_ns, ns as u64);
        add(&machine.wall_ns, (ns / (1.0 - preempted(now))) as u64);
    });
    ns as u64
}

pub(super) fn sleep(ns: u64) {
    MACHINE.with(|machine| {
        add(&machine.waits, 1);
        add(&machine.wall_ns, ns);
    });
}

pub(super) fn fault(pages: u64) {
    MACHINE.with(|machine| add(&machine.page_faults, pages));
}

pub(super) struct Fake<'a>(&'a Toy);

impl<'a> Fake<'a> {
    pub(super) fn new(study: &'a Toy, conditions: Conditions) -> Self {
        CONDITIONS.set(conditions);
        MACHINE.with(|machine| machine.wall_ns.set(0));
        inputs_by_turn();
        Self(study)
    }
}

impl Clock for Fake<'_> {
    fn wall(&self) -> Duration {
        work(READING_NS);
        let tick_ns = CONDITIONS.get().tick_ns;
        Duration::from_nanos(MACHINE.with(|machine| machine.wall_ns.get()) / tick_ns * tick_ns)
    }

    fn counters(&self) -> Counters {
        MACHINE.with(|machine| Counters {
            cpu: Some((Duration::from_nanos(machine.cpu_ns.get()), machine.waits.get())),
            page_faults: machine.page_faults.get(),
        })
    }

    fn witness_ns(&self) -> u64 {
        work(WITNESS_NS)
    }

    fn forget(&self, branches: u32) {
        work(2 * u64::from(branches));
        MACHINE.with(|machine| machine.is_forgotten.set(true));
    }

    fn enough_forgetting(&self) -> u32 {
        100_000
    }
}

impl JobRunner for Fake<'_> {
    fn run(&self, _: u32, job: &Job, on_event: OnEvent<'_>) -> Result<()> {
        sleep(START_NS);
        MACHINE.with(|machine| {
            machine.calls.set(0);
            if let Job::Time(task) = job {
                machine.turns.borrow_mut().push((task.round, task.contender, Vec::new()));
            }
        });
        let send = &mut |event| _ = on_event(event, false);
        Worker { studies: &[self.0], clock: self, send }.work(job, sampler::without_criterion);
        Ok(())
    }

    fn layouts(&self) -> u32 {
        64
    }

    fn clock(&self) -> &dyn Clock {
        self
    }
}

/// One workload, `inputs`, whose contenders are called `0`, `1` and so on.
pub(super) struct Toy {
    pub(super) sizes: Vec<u64>,
    pub(super) contenders: Vec<fn(Call)>,
    pub(super) variety: Variety,
    /// Makes an input of a size.
    pub(super) make: fn(u64),
    pub(super) needs: Needs,
    /// The digest of an input's answer, from its size and index.
    pub(super) digest: fn(u64, u64) -> u64,
    /// Whether a call handles as many bytes as the size.
    pub(super) counts_bytes: bool,
}

impl Toy {
    pub(super) fn new(sizes: &[u64], contenders: &[fn(Call)]) -> Self {
        Self {
            sizes: sizes.into(),
            contenders: contenders.into(),
            variety: Variety::Endless,
            make: |_| _ = work(500),
            needs: Needs { may_reuse: true, input_bytes: 8, ..Needs::default() },
            digest: |_, index| index + 1,
            counts_bytes: false,
        }
    }
}

impl Benchmark for Toy {
    fn description(&self) -> Description {
        let contender = |position: usize| ContenderInfo {
            name: position.to_string(),
            kind: Kind::Baseline,
            summary: String::new(),
            complexity: Complexity::UNDECLARED,
            steps: None,
            source: String::new(),
            is_unprepared: false,
            rebuilt: None,
        };
        let workload = WorkloadInfo {
            name: "inputs".into(),
            summary: String::new(),
            axis: Axis::N,
            random: self.variety != Variety::One,
            min_size: 1,
            sizes: self.sizes.clone(),
            ..WorkloadInfo::default()
        };
        let outline = Outline {
            name: "toy".into(),
            contenders: (0..self.contenders.len()).map(contender).collect(),
            workloads: vec![workload],
            ..Outline::default()
        };
        Description {
            outline,
            largest_size: u64::MAX,
            longest_call: Duration::from_secs(1),
            varieties: vec![self.variety],
            answers: Answers::EachOther,
            is_exact: true,
            has_text_form: false,
        }
    }

    fn fixture(&self, _: usize, size: u64, _: u64, _: u64) -> Box<dyn Fixture + '_> {
        Box::new(AtSize { toy: self, size, contender: 0, batch: 0..0 })
    }
}

#[derive(Clone)]
struct AtSize<'a> {
    toy: &'a Toy,
    size: u64,
    contender: usize,
    batch: Range<u64>,
}

impl Fixture for AtSize<'_> {
    fn survey(&self, inputs: u64, _: &mut dyn FnMut(u64)) -> Result<Survey, String> {
        (0..inputs).for_each(|_| (self.toy.make)(self.size));
        let handled = self.toy.counts_bytes.then_some(self.size as f64);
        Ok(Survey { shape: Shape { n: self.size, k: None }, handled, differ: None })
    }

    fn calls(&self, contender: usize) -> Box<dyn Calls + '_> {
        Box::new(Self { contender, ..self.clone() })
    }

    fn empty_calls(&self) -> Box<dyn Calls + '_> {
        self.calls(0)
    }

    /// An input takes as many steps as its index.
    fn steps(&self, _: usize, index: u64, _: Watch<'_>) -> Result<Option<u64>, String> {
        Ok(Some(index))
    }

    fn digests(&self) -> Vec<u64> {
        (0..2).map(|index| (self.toy.digest)(self.size, index)).collect()
    }

    fn first_answer(&self) -> Option<String> {
        Some("Err".into())
    }
}

impl Calls for AtSize<'_> {
    fn needs(&self) -> Needs {
        self.toy.needs
    }

    fn load(&mut self, indices: Range<u64>, _: u64) {
        if indices != self.batch {
            indices.clone().for_each(|_| (self.toy.make)(self.size));
            MACHINE.with(|machine| {
                if let Some((.., inputs)) = machine.turns.borrow_mut().last_mut() {
                    inputs.extend(indices.clone());
                }
            });
        }
        self.batch = indices;
    }

    fn run(&mut self, passes: u64) {
        for index in (0..passes).flat_map(|_| self.batch.clone()) {
            let (earlier, is_forgotten) = MACHINE.with(|machine| {
                (machine.calls.replace(machine.calls.get() + 1), machine.is_forgotten.take())
            });
            self.toy.contenders[self.contender](Call {
                size: self.size,
                index,
                earlier,
                is_forgotten,
            });
        }
    }

    fn check(&mut self, watch: Watch<'_>) -> Result<(), String> {
        watch(&mut || self.run(1));
        Ok(())
    }
}
