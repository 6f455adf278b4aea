//! Measures another revision's build in the same rounds as this one, on the same inputs.

use std::collections::HashMap;
use std::hint::black_box;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use countout_results::{Provenance, Run};
use countout_study::{ContenderInfo, InputError, Outline, WorkloadInfo};

use super::Plan;
use super::planned::Planned;
use super::progress::Progress;
use super::rounds::take_rounds;
use super::runner::{JobRunner, Workers};
use super::side::Side;
use super::tally::Tally;
use crate::benchmark::{Answers, Description};
use crate::worker::{Case, Event, Job, Names, VERSION};

/// Two paces within this factor may be those of the same code.
const ALIKE: f64 = 3.0;

/// A build of another revision.
#[derive(Debug)]
pub(crate) struct Revision {
    /// What the user called it.
    pub(crate) name: String,
    /// One or more layouts of it.
    pub(crate) executables: Vec<PathBuf>,
    /// Where its runs come from.
    pub(crate) provenance: Provenance,
}

/// The runs of two builds.
#[derive(Debug)]
pub(crate) struct Compared {
    /// The other revision's.
    pub(crate) old: Vec<Run>,
    /// This build's.
    pub(crate) new: Vec<Run>,
    /// Where the answers print differently, though they may agree.
    pub(crate) unsure_answers: Option<String>,
}

impl Plan {
    /// As [`measure`](Self::measure), with the rounds of `other` between these. It is an error if
    /// the two give different answers.
    pub(crate) fn measure_against(
        &self,
        other: &Revision,
        provenance: &Provenance,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Compared> {
        let (runner, name) = (&Workers(stop), &other.name);
        let names = other.names(runner)?;
        let ours = self.check(runner, progress)?;
        let plan = self.counterpart(other, &names)?;
        let mut theirs = plan.check(runner, progress).with_context(|| format!("in {name}"))?;

        let mut unsure_answers = None;
        let differing = self.differences(&ours.tallies, &plan, &theirs.tallies);
        if let Some(first) = differing.first() {
            // A hash map, for one, prints differently in every process.
            let unsteady =
                self.differences(&ours.tallies, self, &self.check(runner, progress)?.tallies);
            let is_sure = |tally: &&&Tally<'_>| {
                self.studies[tally.planned.case.study].is_exact
                    && unsteady.iter().all(|other| other.planned.case != tally.planned.case)
            };
            let place = |tally: &Tally<'_>| {
                let study = &self.studies[tally.planned.case.study].outline.name;
                format!(
                    "on {study}/{} at size {}",
                    tally.planned.name.workload, tally.planned.case.size
                )
            };
            if let Some(tally) = differing.iter().find(is_sure) {
                bail!(
                    "{name} gives other answers {}: the work or its input has changed, so the times cannot be compared",
                    place(tally)
                );
            }
            unsure_answers = Some(place(first));
        }

        share_recipes((self, &ours.tallies), (&plan, &mut theirs.tallies));
        let effort = ours.effort(self)?;
        theirs.effort(&plan).with_context(|| format!("in {name}"))?;
        let mut sides = [Side::new(self, ours, &effort), Side::new(&plan, theirs, &effort)];
        take_rounds(&mut sides, effort, runner, progress, &mut |_| {})?;
        Ok(Compared {
            old: sides[1].runs(&other.provenance),
            new: sides[0].runs(provenance),
            unsure_answers,
        })
    }

    /// The points that the other build has too, by its numbers.
    fn counterpart(&self, other: &Revision, names: &[Names]) -> Result<Self> {
        let like = |name: &str| self.studies.iter().find(|study| study.outline.name == name);
        let studies: Vec<Description> = names
            .iter()
            .map(|names| renamed(like(&names.0).unwrap_or(&self.studies[0]), names))
            .collect();
        let renumbered = |planned: &Planned| {
            let case = planned.case;
            let study =
                names.iter().position(|names| names.0 == self.studies[case.study].outline.name)?;
            let workload = studies[study].outline.workload_index(&planned.name.workload)?;
            let contender = studies[study].outline.contender_index(&planned.name.contender)?;
            Some(Planned { case: Case { study, workload, ..case }, contender, ..planned.clone() })
        };
        let points: Vec<Planned> = self.points.iter().filter_map(renumbered).collect();
        let known = names
            .iter()
            .map(|(study, _, contenders)| format!("{study} ({})", contenders.join(", ")));
        let (ours, theirs) = (self.studies().join(", "), Vec::from_iter(known).join(", "));
        let lacking =
            format!("{} has none of the selected points of {ours}; it has {theirs}", other.name);
        ensure!(!points.is_empty(), InputError::new(lacking));
        Ok(Self { studies, points, layouts: other.executables.clone(), ..self.clone() })
    }

    /// Those of `ours` whose answers to the same inputs print differently in `theirs`.
    fn differences<'t, 'p>(
        &self,
        ours: &'t [Tally<'p>],
        other: &Self,
        theirs: &[Tally<'_>],
    ) -> Vec<&'t Tally<'p>> {
        let theirs = other.by_name(theirs);
        let differs = |tally: &&Tally<'_>| {
            let Some(other) = theirs.get(&self.full_name(tally.planned)) else { return false };
            tally.facts.digests.iter().zip(&other.facts.digests).any(|(a, b)| a != b)
        };
        ours.iter().filter(differs).collect()
    }

    fn by_name<'t, 'p>(&self, tallies: &'t [Tally<'p>]) -> HashMap<String, &'t Tally<'p>> {
        tallies.iter().map(|tally| (self.full_name(tally.planned), tally)).collect()
    }
}

/// Two sides whose paces are alike get one recipe. Otherwise noise could put them on either side of
/// a threshold, and the change of recipe would pass for one of the code.
fn share_recipes(
    (ours, leading): (&Plan, &[Tally<'_>]),
    (theirs, following): (&Plan, &mut [Tally<'_>]),
) {
    let leading = ours.by_name(leading);
    for tally in following {
        let leader = leading.get(&theirs.full_name(tally.planned)).and_then(|tally| tally.checked);
        let (Some(leader), Some(checked)) = (leader, &mut tally.checked) else { continue };
        let factor = checked.pace.call_ns / leader.pace.call_ns;
        if (1.0 / ALIKE..=ALIKE).contains(&factor) && checked.pace.needs == leader.pace.needs {
            checked.pace = leader.pace;
        }
    }
}

impl Revision {
    fn names(&self, runner: &dyn JobRunner) -> Result<Vec<Names>> {
        // It is read and not asked, since another kind of bench would simply start to run.
        let (executable, version) = (&self.executables[0], black_box(VERSION).as_bytes());
        ensure!(
            std::fs::read(executable)?.windows(version.len()).any(|part| part == version),
            InputError::new(format!(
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
        story: None,
        ..outline.clone()
    };
    // It may have no reference. Its answers are compared with this build's, which has.
    let answers =
        if ours.answers == Answers::Reference { Answers::EachOther } else { ours.answers };
    let variety = |name: &String| ours.varieties[ours.outline.workload_index(name).unwrap_or(0)];
    let varieties = workloads.iter().map(variety).collect();
    Description { outline, varieties, answers, ..ours.clone() }
}
