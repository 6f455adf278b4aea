//! Measures another revision's build in the same rounds as this one, on the same inputs.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use countout_results::{Provenance, Run};
use countout_study::{Answers, ContenderInfo, Description, Message, Outline, WorkloadInfo};

use super::plan::{Plan, Planned};
use super::progress::Progress;
use super::rounds::{Timing, take_rounds};
use super::runner::{JobRunner, Workers};
use super::tally::Tally;
use crate::worker::{Case, Event, Job, Names, VERSION};

/// A build of another revision.
#[derive(Debug)]
pub struct Revision {
    /// What the user called it.
    pub name: String,
    /// One or more layouts of it.
    pub executables: Vec<PathBuf>,
    /// Where its runs come from.
    pub provenance: Provenance,
}

/// A revision lacks what a comparison needs.
pub type Incomparable = Message<Revision>;

/// The runs of two builds.
#[derive(Debug)]
pub struct Compared {
    /// The other revision's.
    pub old: Vec<Run>,
    /// This build's.
    pub new: Vec<Run>,
    /// Where the answers print differently, though they may agree.
    pub unsure_answers: Option<String>,
}

impl Plan {
    /// As [`measure`](Self::measure), with the rounds of `other` between these. It is an error if
    /// the two give different answers.
    #[doc(hidden)]
    pub fn measure_against(
        &self,
        other: &Revision,
        provenance: &Provenance,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Compared> {
        let (runner, name) = (&Workers(stop), &other.name);
        let names = other.names(runner)?;
        let ours = self.check(runner, progress)?;
        let plan = self.counterpart(other, &names, &ours)?;
        let theirs = plan.check(runner, progress).with_context(|| format!("in {name}"))?;

        let mut unsure_answers = None;
        let differing = self.differences(&ours, &plan, &theirs);
        if let Some(first) = differing.first() {
            // A hash map, for one, prints differently in every process.
            let unsteady = self.differences(&ours, self, &self.check(runner, progress)?);
            let is_sure = |tally: &&&Tally<'_>| {
                self.studies[tally.case.study].is_exact
                    && unsteady.iter().all(|other| other.case != tally.case)
            };
            let place = |tally: &Tally<'_>| {
                let study = &self.studies[tally.case.study].outline.name;
                format!("on {study}/{} at size {}", tally.planned.name.workload, tally.case.size)
            };
            if let Some(tally) = differing.iter().find(is_sure) {
                bail!(
                    "{name} gives other answers {}: the work or its input has changed, so the times cannot be compared",
                    place(tally)
                );
            }
            unsure_answers = Some(place(first));
        }

        let old = Timing::new(&plan, theirs, runner).with_context(|| format!("in {name}"))?;
        let mut sides = [Timing::new(self, ours, runner)?, old];
        take_rounds(&mut sides, runner, progress, &mut |_| {})?;
        Ok(Compared {
            old: sides[1].runs(&other.provenance),
            new: sides[0].runs(provenance),
            unsure_answers,
        })
    }

    /// The points that the other build has too, by its numbers and with the pools that these got.
    fn counterpart(&self, other: &Revision, names: &[Names], ours: &[Tally<'_>]) -> Result<Self> {
        let like = |name: &str| self.studies.iter().find(|study| study.outline.name == name);
        let studies: Vec<Description> = names
            .iter()
            .map(|names| renamed(like(&names.0).unwrap_or(&self.studies[0]), names))
            .collect();
        let renumbered = |Tally { planned, case, .. }: &Tally<'_>| {
            let study =
                names.iter().position(|names| names.0 == self.studies[case.study].outline.name)?;
            let workload = studies[study].outline.workload_index(&planned.name.workload)?;
            let contender = studies[study].outline.contender_index(&planned.name.contender)?;
            Some(Planned {
                case: Case { study, workload, ..*case },
                contender,
                ..(*planned).clone()
            })
        };
        let points: Vec<Planned> = ours.iter().filter_map(renumbered).collect();
        let known = names
            .iter()
            .map(|(study, _, contenders)| format!("{study} ({})", contenders.join(", ")));
        let (ours, theirs) = (self.studies().join(", "), Vec::from_iter(known).join(", "));
        let lacking =
            format!("{} has none of the selected points of {ours}; it has {theirs}", other.name);
        ensure!(!points.is_empty(), Incomparable::new(lacking));
        Ok(Self { studies, points, layouts: other.executables.clone(), ..self.clone() })
    }

    /// Those of `ours` whose answers to the same inputs print differently in `theirs`.
    fn differences<'t, 'p>(
        &self,
        ours: &'t [Tally<'p>],
        other: &Self,
        theirs: &[Tally<'_>],
    ) -> Vec<&'t Tally<'p>> {
        let differs = |a: &Tally<'_>, b: &Tally<'_>| {
            a.planned.name == b.planned.name
                && self.studies[a.case.study].outline.name
                    == other.studies[b.case.study].outline.name
                && a.digests.iter().zip(&*b.digests).any(|(a, b)| a != b)
        };
        ours.iter().filter(|a| theirs.iter().any(|b| differs(a, b))).collect()
    }
}

impl Revision {
    fn names(&self, runner: &dyn JobRunner) -> Result<Vec<Names>> {
        // It is read and not asked, since another kind of bench would simply start to run.
        let (executable, version) = (&self.executables[0], black_box(VERSION).as_bytes());
        ensure!(
            std::fs::read(executable)?.windows(version.len()).any(|part| part == version),
            Incomparable::new(format!(
                "the bench of {} does not use this version of countout, so the two cannot share \
                 their rounds. Measure it by itself, and compare the reports with countout diff",
                self.name
            ))
        );
        let mut names = Vec::new();
        let listed = runner.run(Some(executable), &Job::Names, &mut |event, _| {
            if let Event::Names(all) = event {
                names = all;
            }
            None
        });
        listed.with_context(|| format!("the bench of {} does not start", self.name)).map(|()| names)
    }
}

/// The other build's study, described as far as this build's study of that name can tell.
fn renamed(ours: &Description, (name, workloads, contenders): &Names) -> Description {
    let outline = &ours.outline;
    let workload = |name: &String| WorkloadInfo {
        name: name.clone(),
        ..outline.workloads[outline.workload_index(name).unwrap_or(0)].clone()
    };
    let contender = |name: &String| ContenderInfo {
        name: name.clone(),
        source: String::new(),
        ..outline.contenders[outline.contender_index(name).unwrap_or(0)].clone()
    };
    let outline = Outline {
        name: name.clone(),
        workloads: workloads.iter().map(workload).collect(),
        contenders: contenders.iter().map(contender).collect(),
        changes: Vec::new(),
        claims: Vec::new(),
        ..outline.clone()
    };
    // It may have no reference. Its answers are compared with this build's, which has.
    let answers =
        if ours.answers == Answers::Reference { Answers::EachOther } else { ours.answers };
    Description { outline, story: None, has_fixed_pools: true, answers, ..ours.clone() }
}
