//! One point's turn in a round. It has the process to itself, so the heap is as the point's own
//! calls leave it, whichever points ran before.

use std::hint::black_box;
use std::time::Duration;

use countout_results::Turn;
use countout_study::BLOCK;

use super::Worker;
use super::protocol::{Sampling, Step, TurnTask};
use super::sampler::{Request, SAMPLES, Sampler};
use crate::benchmark::Calls;
use crate::timing::timer::{Sample, Timer};

/// The sampler's warm-up takes from this share of a short turn to three times as much, by the round. So a
/// contender's rare slow call does not fall at the same place in every turn.
const LEAST_WARM_UP_SHARE: f64 = 0.1;

/// A sample, and the witness' time just before it.
type Witnessed = (Sample, u64);

impl Worker<'_> {
    pub(super) fn take_turn(&mut self, task: &TurnTask, sampler: Sampler) -> Result<Turn, String> {
        self.begin(Step::Solve(task.contender), None);
        let witness_at_start = self.clock.witness_ns();
        let _before_all = spacer(task.round);
        let [timed_inputs, _] = first_inputs(task.round);
        let fixture = self.fixture(task.case, timed_inputs)?;
        let mut calls = fixture.calls(task.contender);
        if task.rechecks {
            check_first_input(&mut *calls)?;
        }

        let _after_what_the_contender_keeps = spacer(3 * task.round);

        let timer = Timer::new(&mut *calls, self.clock, task.recipe, task.forgetting, timed_inputs);
        let samples = self.take_samples(timer, task, sampler);
        let witness_at_end = self.clock.witness_ns();

        if task.rechecks {
            self.begin(Step::Solve(task.contender), Some(0));
            check_first_input(&mut *calls)
                .map_err(|wrong| format!("was right before it was timed, but then {wrong}"))?;
        }
        // A contender's own sleep or threads may slow the witness, so its start must speak for it.
        let witness_ns = if samples.iter().any(|(sample, _)| sample.whole.waited) {
            witness_at_start
        } else {
            let before_each: u64 = samples.iter().map(|(_, witness_ns)| witness_ns).sum();
            (before_each + witness_at_end) / (samples.len() as u64 + 1)
        };
        Ok(turn(task.round, &samples, witness_ns))
    }

    fn take_samples(
        &self,
        mut timer: Timer<'_>,
        task: &TurnTask,
        sampler: Sampler,
    ) -> Vec<Witnessed> {
        let mut samples = Vec::with_capacity(4 * SAMPLES);
        let mut sample = |request| match request {
            // Contenders warm up for different lengths, and must then get the same inputs.
            Request::Ready => timer.warm_up(task.warm_ups, first_inputs(task.round)[1]),
            Request::Stretches(count) => {
                let witness_ns = self.clock.witness_ns();
                samples.push((timer.sample(count), witness_ns));
            }
        };
        match task.sampling {
            Sampling::Long(count) => {
                sample(Request::Ready);
                (0..count).for_each(|_| sample(Request::Stretches(1)));
            }
            Sampling::Short(time) => {
                let share = LEAST_WARM_UP_SHARE * (1.0 + f64::from(task.round * 5 % 16) / 8.0);
                sampler(self.clock, [time.mul_f64(share), time], &mut sample);
                // criterion returns no results; the calls before its last ones were warm-up. Between
                // the two it prints and allocates, which can cost the next sample a page fault.
                samples.drain(..samples.len() - (SAMPLES - 1));
            }
        }
        samples
    }
}

/// Where a round's block of inputs to time begins, and where its block to warm up does.
pub(crate) fn first_inputs(round: u32) -> [u64; 2] {
    [1, 2].map(|block| (2 * u64::from(round) + block) * BLOCK)
}

fn check_first_input(calls: &mut dyn Calls) -> Result<(), String> {
    calls.load(0..1, 1);
    calls.check(&mut |call| call())
}

fn turn(round: u32, witnessed: &[Witnessed], witness_ns: u64) -> Turn {
    let samples = || witnessed.iter().map(|(sample, _)| sample);
    let calls = witnessed[0].0.calls;
    assert!(samples().all(|sample| sample.calls == calls), "criterion's samples differ in size");
    let wall: Duration = samples().map(|sample| sample.whole.wall).sum();
    let preempted: Duration = samples().map(|sample| sample.whole.preempted()).sum();
    let preempted = preempted.div_duration_f64(wall.max(Duration::from_nanos(1)));
    Turn {
        round,
        calls,
        elapsed_ns: samples().map(|sample| sample.elapsed_ns).collect(),
        clock_ns: samples().map(|sample| sample.clock_ns).sum(),
        witness_ns,
        preempted: (preempted * 1e3).floor().min(999.0) / 1e3,
        page_faults: samples().map(|sample| sample.page_faults).sum(),
    }
}

/// A program's blocks lie anywhere within their cache lines and pages, and that can double the time
/// of a copy. In a fresh process they would lie alike every time, so this block moves the later ones.
fn spacer(steps: u32) -> Vec<u8> {
    black_box(Vec::with_capacity(16 * 1024 + (steps as usize % 17) * 240))
}
