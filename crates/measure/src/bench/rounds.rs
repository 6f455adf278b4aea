//! Times a plan's points in shuffled rounds.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Error, Result, ensure};
use countout_results::{NoTime, Provenance, Round, Run};
use countout_system::Interrupted;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::plan::Plan;
use super::progress::Progress;
use super::runner::{JobRunner, Workers};
use super::schedule::Schedule;
use super::tally::Tally;
use crate::worker::{Case, Event, Job, Place, RoundTask, Step, seconds_for};

/// A point has hung once it takes this many times as long as expected, and this much more.
const PATIENCE: (f64, Duration) = (10.0, Duration::from_secs(5));
/// So many inputs are checked again after a round, at a size up to this or else the smallest.
const RECHECKED_INPUTS: u64 = 8;
const LARGEST_RECHECKED_SIZE: u64 = 1000;
/// A round calls a slower contender no more often than the first check did.
const LONGEST_RECHECKED_PASS_NS: f64 = 100e6;
/// A round that ends early is repeated within its second, up to so many times in all.
const MOST_TURNS: u32 = 50;

/// A round failed after others had been finished.
#[derive(Debug)]
pub struct Unfinished {
    /// The finished rounds, marked as interrupted.
    pub runs: Vec<Run>,
    /// Why the next one failed.
    pub cause: Error,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.cause)
    }
}

impl std::error::Error for Unfinished {}

impl Plan {
    /// Checks and times; returns one run per study. Once `stop` is set, it returns the finished
    /// rounds, marked as interrupted, or [`Interrupted`] if there are none.
    pub fn measure(
        &self,
        provenance: &Provenance,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Run>> {
        self.measure_keeping(provenance, stop, progress, &mut |_| {})
    }

    /// As [`measure`](Self::measure). Before the first round and after each, `keep` gets the runs so far.
    #[doc(hidden)]
    pub fn measure_keeping(
        &self,
        provenance: &Provenance,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
        keep: &mut dyn FnMut(Vec<Run>),
    ) -> Result<Vec<Run>> {
        self.measure_on(&Workers(stop), provenance, progress, keep)
    }

    pub(super) fn measure_on(
        &self,
        runner: &dyn JobRunner,
        provenance: &Provenance,
        progress: &mut dyn FnMut(Progress),
        keep: &mut dyn FnMut(Vec<Run>),
    ) -> Result<Vec<Run>> {
        let mut sides = [Timing::new(self, self.check(runner, progress)?, runner)?];
        keep(sides[0].runs(provenance));
        match take_rounds(&mut sides, runner, progress, &mut |side| keep(side.runs(provenance))) {
            Err(cause) if sides[0].finished == 0 => Err(cause),
            Err(cause) if !cause.is::<Interrupted>() => {
                Err(Unfinished { runs: sides[0].runs(provenance), cause }.into())
            }
            _ => Ok(sides[0].runs(provenance)),
        }
    }
}

/// One build's points, while they are being timed.
pub(super) struct Timing<'a> {
    plan: &'a Plan,
    tallies: Vec<Tally<'a>>,
    /// Each measured tally's position, and the seconds that a round spends on it.
    schedules: Vec<(usize, f64, Schedule)>,
    tick_ns: u64,
    finished: u32,
}

/// The builds take turns, and each time the other goes first.
pub(super) fn take_rounds(
    sides: &mut [Timing<'_>],
    runner: &dyn JobRunner,
    progress: &mut dyn FnMut(Progress),
    after_round: &mut dyn FnMut(&Timing<'_>),
) -> Result<()> {
    let options = &sides[0].plan.options;
    let (rounds, shortest, mut done) = (options.rounds(), options.shortest_round(), 0.0);
    let has_partner = sides.len() > 1;
    for round in 0..rounds {
        let (began, done_before) = (runner.clock().wall(), done);
        let to_come: f64 = sides.iter().map(Timing::seconds_to_come).sum();
        let total = done + to_come.max((shortest * (rounds - round)).as_secs_f64());
        let mut advance = |seconds| {
            done += seconds;
            progress(Progress::Timing { round, done, total });
        };
        advance(0.0);
        let mut turn_began = began;
        for turn in 0..MOST_TURNS {
            for side in 0..sides.len() {
                let side = &mut sides[(side + (round + turn) as usize) % sides.len()];
                side.time_turn(round, turn, has_partner, runner, &mut advance)?;
            }
            let now = runner.clock().wall();
            if now + (now - turn_began) >= began + shortest {
                break;
            }
            turn_began = now;
        }
        after_round(&sides[0]);
        runner.wait_until(began + shortest);
        done = done.max(done_before + shortest.as_secs_f64());
    }
    Ok(())
}

impl<'a> Timing<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        mut tallies: Vec<Tally<'a>>,
        runner: &dyn JobRunner,
    ) -> Result<Self> {
        plan.add_twins(&mut tallies);
        let effort =
            plan.options.effort(tallies.iter().filter(|tally| tally.checked.is_some()).count());
        let schedules: Vec<(usize, f64, Schedule)> = (tallies.iter().enumerate())
            .filter_map(|(index, tally)| {
                let pass_ns = tally.cost_ns()?;
                Some((index, seconds_for(pass_ns), Schedule::new(effort, pass_ns, index)))
            })
            .collect();
        ensure!(
            !schedules.is_empty() || plan.skips_everything(&[]),
            "nothing can be measured: even at the smallest size, {}; choose smaller sizes, or allow \
             more with .longest_call(…){}",
            match tallies[0].no_time {
                Some(NoTime::SlowInput) => "making the input takes too long",
                Some(NoTime::OutOfMemory) => "memory runs out",
                _ => "a call takes too long",
            },
            if plan.options.quick { " and without --quick" } else { "" }
        );
        Ok(Self { plan, tallies, schedules, tick_ns: runner.clock().tick_ns(), finished: 0 })
    }

    pub(super) fn runs(&self, provenance: &Provenance) -> Vec<Run> {
        self.plan.runs(provenance, self.finished, self.tick_ns, &self.tallies)
    }

    fn seconds_to_come(&self) -> f64 {
        let each = self.schedules.iter().map(|(index, seconds, schedule)| {
            seconds * schedule.rounds_to_come(self.finished, &self.tallies[*index].rounds) as f64
        });
        each.sum()
    }

    /// Times the points that are due in a fresh process. Each keeps the round's best turn.
    fn time_turn(
        &mut self,
        round: u32,
        turn: u32,
        has_partner: bool,
        runner: &dyn JobRunner,
        advance: &mut dyn FnMut(f64),
    ) -> Result<()> {
        let Self { plan, ref tallies, tick_ns, .. } = *self;
        let due = self.schedules.iter().filter(|(index, _, schedule)| {
            let done = &tallies[*index].rounds;
            done.last().is_some_and(|last| last.round == round) || schedule.is_due(round, done)
        });
        let mut order: Vec<(usize, f64)> =
            due.map(|&(index, seconds, _)| (index, seconds)).collect();
        let seed = plan.options.seed() ^ u64::from(round) << 32 ^ u64::from(turn) << 48;
        order.shuffle(&mut Pcg64::seed_from_u64(seed));
        let points = order.iter().filter_map(|&(index, _)| tallies[index].task()).collect();
        let job =
            Job::Time(RoundTask { round, tick_ns, points, rechecks: rechecks(tallies, round) });
        let mut timed = Vec::new();
        let ended = runner.trace(plan.layout(round), &job, &mut |event, _| match event {
            Event::Begins(place) => Some(patience(tallies, place)),
            Event::Timed(samples) => {
                advance(if turn == 0 { order[timed.len()].1 } else { 0.0 });
                timed.push(samples);
                None
            }
            _ => None,
        });
        ended.map_err(|(error, place)| plan.blame(error, place))?;
        for ((index, _), samples) in order.into_iter().zip(timed) {
            let rounds = &mut self.tallies[index].rounds;
            let mut earlier = rounds.pop_if(|last| last.round == round);
            let mut turns_ps = earlier
                .as_mut()
                .map(|earlier| std::mem::take(&mut earlier.turns_ps))
                .unwrap_or_default();
            turns_ps.extend(
                samples.best_pass_ns().filter(|_| has_partner).map(|ns| (ns * 1e3).ceil() as u64),
            );
            let better = earlier.filter(|earlier| earlier.best_pass_ns() <= samples.best_pass_ns());
            rounds.push(Round { turns_ps, ..better.unwrap_or(samples) });
        }
        self.finished = round + 1;
        Ok(())
    }
}

/// For each contender and workload, a few small inputs. Their size changes with the round.
fn rechecks(tallies: &[Tally<'_>], round: u32) -> Vec<(Case, usize)> {
    let series = |tally: &Tally<'_>| (tally.case.sweep(), tally.planned.contender);
    let mut cheap: Vec<&Tally<'_>> = tallies.iter().filter(|tally| tally.is_solver).collect();
    cheap.retain(|tally| tally.cost_ns().is_some_and(|ns| ns < LONGEST_RECHECKED_PASS_NS));
    let mut chosen = Vec::new();
    while let Some(&smallest) = cheap.first() {
        let mut sizes =
            Vec::from_iter(cheap.extract_if(.., |tally| series(tally) == series(smallest)));
        sizes.retain(|tally| tally.case.size <= smallest.case.size.max(LARGEST_RECHECKED_SIZE));
        let Tally { case, planned, .. } = sizes[round as usize % sizes.len()];
        chosen.push((Case { pool: case.pool.min(RECHECKED_INPUTS), ..*case }, planned.contender));
    }
    chosen
}

fn patience(tallies: &[Tally<'_>], Place { case, step, .. }: Place) -> Duration {
    let there = tallies.iter().filter(|tally| {
        (tally.case.sweep(), tally.case.size) == (case.sweep(), case.size)
            && [Step::Make, Step::Solve(tally.planned.contender)].contains(&step)
    });
    let expected = there.filter_map(|tally| {
        Some(seconds_for(tally.cost_ns()?) + tally.checked?.first_call_ns.unwrap_or(0.0) / 1e9)
    });
    PATIENCE.1 + Duration::from_secs_f64(PATIENCE.0 * expected.fold(0.0, f64::max))
}
