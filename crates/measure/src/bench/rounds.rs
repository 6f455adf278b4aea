//! Checks a plan's points, then times them in shuffled rounds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Error, Result, anyhow, ensure};
use countout_results::{Point, Provenance, Round, Run, Settings, assign_styles};
use countout_study::Kind;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::plan::{Plan, Planned, id};
use crate::worker::{self, CheckGroup, Checked, Crashed, Event, Job, TimeTask};
use crate::{Interrupted, gen_line};

/// A pass longer than this is timed in only `LONG_PASS_ROUNDS` rounds, and gets no twin.
const LONG_PASS_NS: f64 = 1e9;
const LONG_PASS_ROUNDS: u32 = 5;

/// How far a run has come.
#[derive(Debug, Clone, Copy)]
pub enum Progress {
    /// Answers are being checked.
    Checking {
        /// The points checked so far.
        done: usize,
        /// All points.
        total: usize,
    },
    /// Points are being timed.
    Timing {
        /// Counted from 0.
        round: u32,
        /// The predicted seconds of the work done so far.
        done: f64,
        /// The predicted seconds of all rounds.
        total: f64,
    },
}

/// A point, or a point's twin, and its samples so far.
struct Entry<'a> {
    planned: &'a Planned,
    checked: Checked,
    is_twin: bool,
    rounds: Vec<Round>,
}

impl Plan {
    /// Checks every answer without timing. Returns how many points were not skipped.
    pub fn check_only(
        &self,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<usize> {
        Ok(self
            .check(stop, progress)?
            .iter()
            .filter(|entry| entry.checked.pass_ns.is_some())
            .count())
    }

    /// Checks and times; returns one run per study. Once `stop` is set, it returns the finished
    /// rounds, marked as interrupted, or [`Interrupted`] if there are none.
    pub fn measure(
        &self,
        provenance: &Provenance,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Run>> {
        let mut entries = self.check(stop, progress)?;
        self.add_twins(&mut entries);
        let rounds = self.options.rounds();
        let shortest = self.options.shortest_round();
        let seconds_in = |round| {
            let tasks = entries.iter().filter_map(|entry| entry.task(round, rounds));
            tasks
                .map(|task| worker::seconds_for(task.pass_ns))
                .sum::<f64>()
                .max(shortest.as_secs_f64())
        };
        let predicted: Vec<f64> = (0..rounds).map(seconds_in).collect();
        let (total, mut finished) = (predicted.iter().sum(), 0);
        while finished < rounds {
            let began = Instant::now();
            let mut done: f64 = predicted[..finished as usize].iter().sum();
            let mut advance = |seconds| {
                done += seconds;
                progress(Progress::Timing { round: finished, done, total });
            };
            match self.time_round(finished, &mut entries, stop, &mut advance) {
                Err(error) if error.is::<Interrupted>() && finished > 0 => break,
                other => other?,
            }
            finished += 1;
            // Busy, as in a full run: an idle CPU would lower its clock before the next round.
            while began.elapsed() < shortest && !stop.load(Ordering::Relaxed) {
                std::hint::spin_loop();
            }
        }
        Ok(self.runs(provenance, finished, &entries))
    }

    fn check(
        &self,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Entry<'_>>> {
        let groups = self.points.chunk_by(|a, b| a.case == b.case).map(|points| CheckGroup {
            case: points[0].case,
            contenders: points.iter().map(|point| (point.contender, point.budget_ns)).collect(),
        });
        let (mut entries, mut current_input) = (Vec::new(), 0);
        progress(Progress::Checking { done: 0, total: self.points.len() });
        let ended = worker::run(&Job::Check(groups.collect()), stop, &mut |event| match event {
            Event::Trying { input } => current_input = input,
            Event::Checked(checked) => {
                let planned = &self.points[entries.len()];
                entries.push(Entry { planned, checked, is_twin: false, rounds: Vec::new() });
                current_input = 0;
                progress(Progress::Checking { done: entries.len(), total: self.points.len() });
            }
            _ => {}
        });
        ended.map_err(|error| self.blame(error, self.points.get(entries.len()), current_input))?;
        ensure!(entries.len() == self.points.len(), "the checking process ended early");
        Ok(entries)
    }

    /// Per study, one contender is measured twice on one workload: the last baseline, if selected.
    fn add_twins<'a>(&self, entries: &mut Vec<Entry<'a>>) {
        for (study, outline) in self.outlines.iter().enumerate() {
            let affordable = entries.iter().filter(|entry| {
                entry.planned.case.study == study
                    && entry.checked.pass_ns.is_some_and(|ns| ns <= LONG_PASS_NS)
            });
            let series = |entry: &Entry<'_>| (entry.planned.case.workload, entry.planned.contender);
            let chosen = affordable.clone().map(series).min_by_key(|&(workload, contender)| {
                let kind = outline.contenders[contender].kind;
                (
                    kind == Kind::Floor,
                    workload,
                    kind != Kind::Baseline,
                    std::cmp::Reverse(contender),
                )
            });
            let twins: Vec<Entry<'a>> = (affordable.filter(|entry| Some(series(entry)) == chosen))
                .map(|entry| Entry { is_twin: true, rounds: Vec::new(), ..*entry })
                .collect();
            entries.extend(twins);
        }
    }

    /// Adds a round to each entry, or to none if the round is not finished.
    fn time_round(
        &self,
        round: u32,
        entries: &mut [Entry<'_>],
        stop: &AtomicBool,
        advance: &mut dyn FnMut(f64),
    ) -> Result<()> {
        let due = |(index, entry): (usize, &Entry<'_>)| {
            Some((index, entry.task(round, self.options.rounds())?))
        };
        let mut order: Vec<(usize, TimeTask)> =
            entries.iter().enumerate().filter_map(due).collect();
        order.shuffle(&mut Pcg64::seed_from_u64(self.options.seed() ^ u64::from(round) << 32));
        advance(0.0);
        let mut timed = Vec::new();
        let job = Job::Time(order.iter().map(|&(_, task)| task).collect());
        let ended = worker::run(&job, stop, &mut |event| {
            if let Event::Timed { passes, elapsed_ns } = event {
                advance(worker::seconds_for(order[timed.len()].1.pass_ns));
                timed.push(Round { round, passes, elapsed_ns });
            }
        });
        let culprit = order.get(timed.len()).map(|&(index, _)| entries[index].planned);
        ended.map_err(|error| self.blame(error, culprit, 0))?;
        ensure!(timed.len() == order.len(), "the process of round {} ended early", round + 1);
        for ((index, _), samples) in order.into_iter().zip(timed) {
            entries[index].rounds.push(samples);
        }
        Ok(())
    }

    fn blame(&self, error: Error, point: Option<&Planned>, input: u64) -> Error {
        let Some(point) = point.filter(|_| error.is::<Crashed>()) else { return error };
        let (name, study) = (&point.name, &self.outlines[point.case.study].name);
        anyhow!(
            "{} {error}\n  on input {input} of {}\n  which this prints: {}",
            name.contender,
            id(&self.outlines, point),
            gen_line(study, &name.workload, name.size, point.case.seed, input),
        )
    }

    fn runs(&self, provenance: &Provenance, rounds: u32, entries: &[Entry<'_>]) -> Vec<Run> {
        let options = &self.options;
        let settings = Settings {
            rounds,
            quick: options.quick,
            interrupted: rounds < options.rounds(),
            filter: options.filter.clone(),
            sizes: options.sizes.clone(),
        };
        let runs = self.outlines.iter().enumerate().map(|(index, study)| {
            let points = |twins| {
                let own =
                    entries.iter().filter(|e| e.planned.case.study == index && e.is_twin == twins);
                own.map(Entry::to_point).collect()
            };
            let mut styles = assign_styles(&self.outlines);
            styles.retain(|name, _| study.contender_index(name).is_some());
            let (provenance, settings, study) =
                (provenance.clone(), settings.clone(), study.clone());
            Run { provenance, settings, study, styles, points: points(false), twins: points(true) }
        });
        runs.filter(|run| !run.points.is_empty()).collect()
    }
}

impl Entry<'_> {
    /// A long pass gets the first round and a few more, spread evenly.
    fn task(&self, round: u32, rounds: u32) -> Option<TimeTask> {
        let pass_ns = self.checked.pass_ns?;
        let due = pass_ns <= LONG_PASS_NS || round * LONG_PASS_ROUNDS % rounds < LONG_PASS_ROUNDS;
        let Planned { case, contender, .. } = *self.planned;
        // A floor is not counted; it holds at most one 32-bit number per element.
        let peak_bytes =
            self.checked.counts.map_or(4 * self.checked.shape.n, |counts| counts.peak_bytes);
        due.then_some(TimeTask { case, contender, pass_ns, peak_bytes, round })
    }

    fn to_point(&self) -> Point {
        Point {
            name: self.planned.name.clone(),
            shape: self.checked.shape,
            pool: self.planned.case.pool,
            counts: self.checked.counts,
            rounds: self.rounds.clone(),
        }
    }
}
