//! The order of the tests, and the one verdict that they add up to.

use std::ffi::OsString;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use countout_results::{Allowance, Judged, JudgedPoint, Program, Provenance, Style, assign_styles};
use countout_study::{Outcome, Outline, Study};

use super::Language;
use super::runner::{Fault, Runner, Test};
use crate::gen_line;

/// Runs per measured input. Its time is their best, its memory their median.
const ROUNDS: usize = 7;
/// Once an input's runs have taken this long together, it gets no more.
const ENOUGH_NS: u64 = 3_000_000_000;
const MOST_TINY_INPUTS: usize = 300;

/// A program to judge.
#[derive(Debug)]
pub struct Submission {
    /// What pages call it.
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// Whose allowances it gets.
    pub language: Language,
}

/// What came of judging.
#[derive(Debug)]
pub struct Judgement {
    /// The run file's content.
    pub judged: Judged,
    /// The start of the failing run's standard error.
    pub said: String,
}

/// Runs a program on the samples, the tiny inputs and every workload up to the limit, then our
/// naive and fastest contenders likewise. `progress` gets each stage's name, runs done and total.
pub fn judge(
    studies: &[&dyn Study],
    study: &dyn Study,
    submission: &Submission,
    provenance: Provenance,
    stop: &AtomicBool,
    progress: &mut dyn FnMut(&str, usize, usize),
) -> Result<Judgement> {
    let outline = study.outline();
    let limit = outline.limits.first().context("the study has no limit")?.clone();
    let allowed = submission.language.allowance(&limit);
    let runner = Runner::new(allowed, stop)?;
    let interpreter =
        submission.command.first().filter(|word| Language::of_interpreter(word).is_some());
    let runtime =
        interpreter.map(|interpreter| runner.version_of(interpreter)).transpose()?.flatten();
    let mut session =
        Session { study, outline: &outline, seed: provenance.seed, allowed, runner, progress };

    let mut entrant = Entrant::new(&submission.name, Style::JUDGED, submission.command.clone());
    session.small_inputs(&mut entrant)?;
    let mut beside = Vec::new();
    if entrant.fault.is_none() {
        session.sweep(&mut entrant)?;
    }
    if entrant.program.points.iter().any(|point| point.time().is_some()) {
        let styles =
            assign_styles(&studies.iter().map(|study| study.outline()).collect::<Vec<_>>());
        let naive = outline.naive().map(|naive| &naive.name);
        for name in naive.into_iter().chain([&outline.default_contender]) {
            let mut command = vec![std::env::current_exe()?.into()];
            command.extend(["solve", study.name(), "--with", name].map(OsString::from));
            let style = styles.get(name).copied().unwrap_or(Style::FLOOR);
            let mut ours = Entrant::new(name, style, command);
            session.sweep(&mut ours)?;
            beside.push(ours.program);
        }
    }
    let (failure, said) = entrant.fault.map(|fault| (fault.failure, fault.said)).unzip();
    let judged = Judged {
        provenance: Provenance { allocator: "each program's own".into(), ..provenance },
        runtime,
        study: outline.name.clone(),
        limit,
        language: submission.language.name().into(),
        allowed,
        workloads: outline.workloads.clone(),
        inputs_tried: entrant.inputs_tried,
        failure,
        program: entrant.program,
        beside,
    };
    Ok(Judgement { judged, said: said.unwrap_or_default() })
}

struct Entrant {
    command: Vec<OsString>,
    program: Program,
    inputs_tried: u64,
    fault: Option<Box<Fault>>,
}

impl Entrant {
    fn new(name: &str, style: Style, command: Vec<OsString>) -> Self {
        let program = Program { name: name.into(), style, idle_bytes: 0, points: Vec::new() };
        Self { command, program, inputs_tried: 0, fault: None }
    }

    /// Inputs come smallest first, so only a graver fault replaces an earlier one.
    fn note(&mut self, fault: Box<Fault>) {
        if self.fault.as_ref().is_none_or(|known| fault.failure.outcome > known.failure.outcome) {
            self.fault = Some(fault);
        }
    }
}

struct Session<'a> {
    study: &'a dyn Study,
    outline: &'a Outline,
    seed: u64,
    allowed: Allowance,
    runner: Runner<'a>,
    progress: &'a mut dyn FnMut(&str, usize, usize),
}

impl Session<'_> {
    /// The samples, then the tiny inputs. After a wrong sample, a tiny input may show it better.
    fn small_inputs(&mut self, entrant: &mut Entrant) -> Result<()> {
        let mut samples = Vec::new();
        for sample in self.study.samples() {
            samples.push(Test::new(&*self.study.read(&mut sample.as_bytes())?, 0, None)?);
        }
        let tiny = self.study.tiny_inputs();
        let tiny =
            (0..tiny.count().min(MOST_TINY_INPUTS)).map(|index| Test::new(&*tiny, index, None));
        for (stage, tests) in [
            ("Running the samples", samples),
            ("Running tiny inputs", tiny.collect::<Result<_>>()?),
        ] {
            for (done, test) in tests.iter().enumerate() {
                (self.progress)(stage, done, tests.len());
                entrant.inputs_tried += 1;
                if let Err(fault) = self.runner.attempt(&entrant.command, test)? {
                    let is_wrong = fault.failure.outcome >= Outcome::RuntimeError;
                    let is_smaller =
                        |known: &Fault| test.input.len() <= known.failure.input.len() + 1;
                    if entrant.fault.as_deref().is_none_or(|known| is_wrong && is_smaller(known)) {
                        entrant.fault = Some(fault);
                    }
                    if !is_wrong {
                        return Ok(());
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    /// Every workload up to the limit, in rounds, smallest sizes first.
    fn sweep(&mut self, entrant: &mut Entrant) -> Result<()> {
        let mut cases = Vec::new();
        for (workload, info) in self.outline.workloads.iter().enumerate() {
            let sizes = info.sizes.iter().filter(|&&size| size <= self.outline.max_n());
            cases.extend(sizes.map(|&size| (size, workload)));
        }
        cases.sort_unstable();
        let stage = format!("Measuring {}", entrant.program.name);
        let smallest = Test::new(&*self.study.tiny_inputs(), 0, None)?;
        let mut idle = point("", 0);
        let mut points: Vec<(usize, Test, JudgedPoint)> = Vec::new();
        'rounds: for round in 0..ROUNDS {
            self.add_run(entrant, &smallest, &mut idle)?;
            for (done, &(size, workload)) in cases.iter().enumerate() {
                (self.progress)(&stage, round * cases.len() + done, ROUNDS * cases.len());
                let mut own = points.iter().filter(|(of, ..)| *of == workload);
                if round == 0 && own.all(|(.., point)| point.outcome == Outcome::Accepted) {
                    let name = &self.outline.workloads[workload].name;
                    points.push((workload, self.generate(workload, size)?, point(name, size)));
                    entrant.inputs_tried += 1;
                }
                let found =
                    points.iter_mut().find(|(of, _, point)| (*of, point.size) == (workload, size));
                let Some((_, test, point)) = found else { continue };
                self.add_run(entrant, test, point)?;
                if point.outcome >= Outcome::RuntimeError {
                    let smaller =
                        cases.iter().rfind(|&&(other, of)| of == workload && other < size);
                    self.shrink(entrant, workload, smaller.map(|&(size, _)| size), size)?;
                    break 'rounds;
                }
            }
        }
        entrant.program.idle_bytes = idle.median_peak().unwrap_or_default();
        for (_, test, mut point) in points {
            let extra = point.extra_bytes(entrant.program.idle_bytes).unwrap_or_default();
            if point.outcome == Outcome::Accepted && extra > self.allowed.extra_bytes {
                point.outcome = Outcome::MemoryLimit;
                let [extra, allowed] = [extra, self.allowed.extra_bytes]
                    .map(|bytes| bytes as f64 / f64::from(1 << 20));
                let detail =
                    format!("its memory grew by {extra:.1} MiB, and {allowed} MiB are allowed");
                entrant.note(test.fault(Outcome::MemoryLimit, detail));
            }
            entrant.program.points.push(point);
        }
        Ok(())
    }

    fn add_run(&self, entrant: &mut Entrant, test: &Test, point: &mut JudgedPoint) -> Result<()> {
        if point.outcome != Outcome::Accepted || point.elapsed_ns.iter().sum::<u64>() > ENOUGH_NS {
            return Ok(());
        }
        match self.runner.attempt(&entrant.command, test)? {
            Ok(usage) => {
                point.elapsed_ns.push(usage.elapsed_ns.max(1));
                point.peak_bytes.push(usage.peak_bytes.max(1));
            }
            // An input's time is its best run's, and an earlier one was in time.
            Err(fault) if fault.failure.outcome == Outcome::TimeLimit && point.time().is_some() => {
            }
            Err(fault) => {
                point.outcome = fault.failure.outcome;
                entrant.note(fault);
            }
        }
        Ok(())
    }

    /// Bisects between a size that passed and one that failed, for a smaller failing input.
    fn shrink(
        &self,
        entrant: &mut Entrant,
        workload: usize,
        passed: Option<u64>,
        mut failed: u64,
    ) -> Result<()> {
        let mut passed =
            passed.unwrap_or(self.outline.workloads[workload].min_size.saturating_sub(1));
        while passed + 1 < failed {
            let size = passed.midpoint(failed);
            entrant.inputs_tried += 1;
            match self.runner.attempt(&entrant.command, &self.generate(workload, size)?)? {
                Err(fault) if fault.failure.outcome >= Outcome::RuntimeError => {
                    (failed, entrant.fault) = (size, Some(fault));
                }
                _ => passed = size,
            }
        }
        Ok(())
    }

    fn generate(&self, workload: usize, size: u64) -> Result<Test> {
        let name = &self.outline.workloads[workload].name;
        let inputs = self.study.generate(workload, size as u32, self.seed, &[0]);
        Test::new(&*inputs, 0, Some(gen_line(self.study.name(), name, size, self.seed, 0)))
    }
}

fn point(workload: &str, size: u64) -> JudgedPoint {
    let (elapsed_ns, peak_bytes) = (Vec::new(), Vec::new());
    JudgedPoint {
        workload: workload.into(),
        size,
        outcome: Outcome::Accepted,
        elapsed_ns,
        peak_bytes,
    }
}
