//! Names what a worker was running when it crashed, and how to get that input.

use std::fmt;
use std::time::Duration;

use anyhow::{Error, anyhow};
use countout_study::{QuerySeeds, Random, gen_line};
use countout_system::Crashed;

use super::plan::Plan;
use super::runner::{Breakdown, JobRunner};
use crate::timing::pacing;
use crate::worker::{Case, Job, Place, RetraceTask, Step, first_inputs};

/// What one call may take while a crash is retraced.
const PATIENCE: Duration = Duration::from_secs(30);

/// A study's own code was wrong, or crashed.
#[derive(Debug)]
pub(crate) struct Blamed(String);

impl fmt::Display for Blamed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Blamed {}

impl Plan {
    /// `round` is that of a turn, or `None` for a check.
    pub(super) fn blame(
        &self,
        runner: &dyn JobRunner,
        case: Case,
        round: Option<u32>,
        failure: Breakdown,
    ) -> Error {
        let (error, place) = self.retrace(runner, case, round, &failure).unwrap_or(failure);
        let (Some(crash), Some(Place { step, input })) = (error.downcast_ref::<Crashed>(), place)
        else {
            return error;
        };
        let description = &self.studies[case.study];
        let Case { size, seed, .. } = case;
        let outline = &description.outline;
        let study = &outline.name;
        let workload = &outline.workloads[case.workload].name;
        let name = match step {
            Step::Make => "making the input",
            Step::Solve(index) => {
                outline.contenders.get(index).map_or("the reference", |c| &c.name)
            }
        };
        let axis = description.workload(case.workload).axis.name();
        let at_size = format!("on {study}/{workload} at {axis} = {size}");
        let seed_of = |input| Random::new(seed, size, input).any();
        let place = match input {
            None => at_size,
            Some(input) if description.has_text_form => format!(
                "on input {input} of {study}/{workload}/{name}/{size}\n  which this prints: {}",
                gen_line(study, workload, size, seed, input)
            ),
            Some(query) if description.has_queries(case.workload) => format!(
                "{at_size}, with the seed {} for the input and {} for the query",
                seed_of(queried_input(round)),
                QuerySeeds::new(seed, size).get(query)
            ),
            Some(input) => format!("{at_size}, with the seed {}", seed_of(input)),
        };
        match crash {
            Crashed::Killed | Crashed::OutOfMemory => {
                anyhow!("the measuring process {crash}\n  It was at {name}, {place}")
            }
            _ => Blamed(format!("{name} {crash}\n  {place}")).into(),
        }
    }

    /// The same crash with its input, if it came on one of many and comes again.
    fn retrace(
        &self,
        runner: &dyn JobRunner,
        case: Case,
        round: Option<u32>,
        (error, place): &Breakdown,
    ) -> Option<Breakdown> {
        let (Some(Crashed::Fault(_)), Some(Place { step: Step::Solve(contender), input: None })) =
            (error.downcast_ref(), *place)
        else {
            return None;
        };
        let queried = queried_input(round);
        let firsts = match round {
            Some(round) => first_inputs(round).into(),
            None => pacing::STEP_INPUTS.into(),
        };
        let job = Job::Retrace(RetraceTask { case, contender, queried, firsts });
        let again = runner.trace(round.unwrap_or(0), &job, &mut |_, _| Some(PATIENCE));
        again.err().filter(|(error, place)| error.is::<Crashed>() && place.is_some())
    }
}

/// The index of the input that a turn's queries are asked of, or else a check's.
fn queried_input(round: Option<u32>) -> u64 {
    round.map_or(0, |round| first_inputs(round)[0])
}
