//! Names what a worker was running when it crashed, and how to get that input.

use anyhow::{Error, anyhow};
use countout_study::{Random, gen_line};
use countout_system::Crashed;

use super::plan::Plan;
use crate::worker::{Case, Place, Step};

impl Plan {
    pub(super) fn blame(&self, error: Error, place: Option<Place>) -> Error {
        let (Some(crash), Some(Place { case, step, input })) =
            (error.downcast_ref::<Crashed>(), place)
        else {
            return error;
        };
        let (description, Case { size, seed, .. }) = (&self.studies[case.study], case);
        let outline = &description.outline;
        let (study, workload) = (&outline.name, &outline.workloads[case.workload].name);
        let name = match step {
            Step::Make => "making the input",
            Step::Solve(index) => {
                outline.contenders.get(index).map_or("the reference", |c| &c.name)
            }
        };
        let place = match (description.has_text_form, input) {
            (true, Some(input)) => format!(
                "on input {input} of {study}/{workload}/{name}/{size}\n  which this prints: {}",
                gen_line(study, workload, size, seed, input)
            ),
            _ => format!(
                "on {study}/{workload} at {} = {size}{}",
                description.size_name.as_deref().unwrap_or("N"),
                input.map_or(String::new(), |input| format!(
                    ", with the seed {}",
                    Random::input_seed(seed, size, input)
                ))
            ),
        };
        match crash {
            Crashed::Killed | Crashed::OutOfMemory => {
                anyhow!("the measuring process {crash}\n  It was at {name}, {place}")
            }
            _ => anyhow!("{name} {crash}\n  {place}"),
        }
    }
}
