//! The stages of judging, and the one verdict that they add up to.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use countout_results::{Judged, Provenance, Style, assign_styles};
use countout_study::{Limit, Outcome, Study};
use countout_system::{Interrupted, command_for};

use super::inputs::Maker;
use super::runner::{Launch, Runner};
use super::sweep::{Sweep, keep_gravest};
use super::{Entry, answers};
use crate::studies::STUDIES;

/// What came of judging.
#[derive(Debug)]
pub(crate) struct Judgement {
    /// The run file's content.
    pub(crate) judged: Judged,
    /// Both ends of the failing run's standard error.
    pub(crate) said: String,
}

/// What a program is judged against.
pub(crate) struct Session<'a> {
    /// The study whose problem the program solves.
    pub(crate) study: &'a dyn Study,
    /// One of the study's.
    pub(crate) limit: &'a Limit,
    /// Whether to leave out the runs that only a chart needs.
    pub(crate) verdict_only: bool,
    /// Once there is a verdict, setting this ends the judging early, but is no error.
    pub(crate) stop: &'a AtomicBool,
}

impl Session<'_> {
    /// `progress` gets each stage's name, runs done and total.
    pub(crate) fn judge(
        &self,
        name: &str,
        entry: &Entry,
        provenance: Provenance,
        progress: &mut dyn FnMut(&str, usize, usize),
    ) -> Result<Judgement> {
        let study = self.study;
        let outline = self.study.outline();
        let allowed = entry.runtime.allowance(self.limit);
        let runner = Runner { allowed, retries: true, stop: self.stop };
        let workloads = &outline.workloads[..];
        let max_n = self.limit.max_n;
        let maker = Maker { study, workloads, max_n, seed: provenance.seed };
        let checked = maker.checked()?;
        let timed = maker.timed()?;
        let smallest = checked.first().context("the study has no input")?;

        runner.warm_up(&entry.launch, smallest)?;
        let mut count = |done| progress("Checking answers", done, checked.len());
        let answers = answers::check(runner, &entry.launch, &maker, &checked, &mut count)?;
        let mut sweep = Sweep::new(runner, &entry.launch, workloads, smallest, &timed);
        let mut empty_bytes = None;
        if answers.is_worth_timing {
            sweep.decide(&mut |done, all| progress("Checking time and memory", done, all))?;
            empty_bytes = entry.empty_bytes(self.stop)?;
            for index in answers.extremes(sweep.idle_bytes(empty_bytes) + allowed.extra_bytes) {
                sweep.add_other(&checked[index], Outcome::Accepted)?;
            }
            if let Some(fault) = &answers.fault {
                sweep.add_other(&checked[answers.passed.len()], fault.failure.outcome)?;
            }
        }

        let mut solvers = Vec::new();
        let mut time_for_charts = || {
            sweep.refine(&mut |done, all| progress(&format!("Timing {name}"), done, all))?;
            let runner = Runner { retries: false, ..runner };
            for (name, style, launch) in self.our_solvers()? {
                let mut ours = Sweep::new(runner, &launch, workloads, smallest, &timed);
                ours.refine(&mut |done, all| progress(&format!("Timing our {name}"), done, all))?;
                solvers.push(ours.finish(&name, style, None).0);
            }
            anyhow::Ok(())
        };
        if answers.is_worth_timing && !self.verdict_only {
            time_for_charts().or_else(|error| error.downcast::<Interrupted>().map(drop))?;
        }

        let own = entry
            .name_in(study)
            .filter(|&own| own == name)
            .and_then(|own| self.style_of_its_contender(own));
        let (program, other_inputs, later) =
            sweep.finish(name, own.unwrap_or(Style::JUDGED), empty_bytes);
        let mut fault = answers.fault;
        later.into_iter().for_each(|later| keep_gravest(&mut fault, later));
        let (failure, errors) = fault.map(|fault| (fault.failure, fault.errors)).unzip();
        let is_evidence = study.programs().is_empty() || entry.name_in(study) == Some(name);
        let note = study.limit_notes().iter().find(|(problem, _)| *problem == self.limit.problem);
        let judged = Judged {
            provenance: Provenance { allocator: "each program's own".into(), ..provenance },
            runtime: entry.version.clone(),
            study: outline.name.clone(),
            limit: self.limit.clone(),
            language: entry.runtime.name().into(),
            allowed,
            workloads: workloads.to_vec(),
            inputs_tried: answers.inputs_tried,
            failure,
            program,
            beside: solvers,
            source: entry.built.as_ref().map(|built| built.source.clone()),
            is_studys_own: is_evidence && outline.limits.first() == Some(self.limit),
            empty_bytes,
            limit_note: note.map(|&(_, note)| note.into()),
            other_inputs,
            has_other_layout: answers.passed.iter().any(|run| run.has_other_layout),
        };
        Ok(Judgement { judged, said: entry.in_users_terms(&errors.unwrap_or_default()) })
    }

    fn styles(&self) -> BTreeMap<String, Style> {
        assign_styles(&Vec::from_iter(STUDIES.iter().map(|study| study.outline())))
    }

    /// A contender looks the same in every language.
    fn style_of_its_contender(&self, program: &str) -> Option<Style> {
        let mut listings = self.study.outline().story?.listings.into_iter();
        self.styles().remove(
            &listings.find(|listing| listing.program.as_deref() == Some(program))?.contender,
        )
    }

    /// The naive contender and the default one, as whole processes.
    fn our_solvers(&self) -> Result<Vec<(String, Style, Launch)>> {
        let styles = self.styles();
        let outline = self.study.outline();
        let countout = command_for(&std::env::current_exe()?);
        let solver = |name: &String| {
            let arguments = ["solve", self.study.name(), "--with", name].map(OsStr::new);
            let start = [countout.get_program()].into_iter().chain(countout.get_args());
            let launch = Launch::new(start.chain(arguments));
            (name.clone(), styles.get(name).copied().unwrap_or(Style::FLOOR), launch)
        };
        let naive = outline.naive().map(|naive| &naive.name);
        Ok(naive.into_iter().chain([&outline.default_contender]).map(solver).collect())
    }
}
