//! What a `Bench` tells measuring of itself.

use std::fmt::Debug;

use countout_study::{Answers, Axis, Benchmark, Complexity, ContenderInfo, Description, Kind};
use countout_study::{Outline, Pool, Random, Role, Wording, WorkloadInfo};

use super::pool::{InputPool, Seeded};
use super::query_pools::{BuildPool, QueryPool};
use super::{Asks, Bench, Contender};

/// An input this small is a few numbers, whatever its size, so a pool can hold many.
const TINY_INPUT_BYTES: usize = 64;
const TINY_INPUTS: u64 = 256;
/// Each sample has other queries. Of this many, the best sample's are hardly easier than any.
const QUERIES: u64 = 8192;

impl<I, A: Debug + PartialEq, Q: Debug + PartialEq> Benchmark for Bench<'_, I, A, Q> {
    fn description(&self) -> Description {
        let (settings, mut facets) = (&self.settings, self.settings.facets.clone());
        let baseline =
            settings.baseline.as_ref().or(self.contenders.first().map(|first| &first.name));
        let contenders =
            self.contenders.iter().map(|Contender { name, about, steps, .. }| ContenderInfo {
                name: name.clone(),
                kind: if Some(name) == baseline { Kind::Baseline } else { Kind::Optimized },
                summary: about.clone(),
                complexity: Complexity::UNDECLARED,
                steps: steps.as_ref().map(|(name, _)| name.clone()),
                source: String::new(),
            });
        let mut workloads = Vec::from_iter(settings.workloads.iter().map(|workload| {
            WorkloadInfo {
                name: workload.name.clone(),
                summary: workload.about.trim().trim_end_matches('.').into(),
                axis: Axis::N,
                random: !facets.is_fixed(&workload.name),
                min_size: 1,
                sizes: if workload.sizes.is_empty() { &settings.sizes } else { &workload.sizes }
                    .clone(),
            }
        }));
        if matches!(self.asks, Asks::Queries(_)) && facets.unprepared.len() < self.contenders.len()
        {
            for queried in workloads.clone() {
                let name = format!("{} build", queried.name).replace("default build", "build");
                facets.roles.insert(name.clone(), Role::Build { of: queried.name.clone() });
                workloads.push(WorkloadInfo {
                    name,
                    summary: "building each structure".into(),
                    ..queried
                });
            }
        }
        // By type, since a pool that went by the time to make an input would differ between runs.
        let is_tiny = !std::mem::needs_drop::<I>() && size_of::<I>() <= TINY_INPUT_BYTES;
        let fewest_inputs =
            workloads.iter().map(|workload| match facets.has_queries(&workload.name) {
                true => QUERIES,
                false if is_tiny && workload.random => TINY_INPUTS,
                false => 1,
            });
        let fewest_inputs = fewest_inputs.collect();
        let outline = Outline {
            name: settings.name.into(),
            statement: settings.about.clone(),
            limits: Vec::new(),
            contenders: contenders.collect(),
            default_contender: String::new(),
            workloads,
            changes: Vec::new(),
            claims: Vec::new(),
        };
        let mut wording = Wording::default();
        wording
            .untimed
            .extend(settings.keeps_answers.then_some("Dropping the answers is not timed."));
        Description {
            outline,
            story: None,
            wording,
            facets,
            size_name: Some(settings.axis.clone()),
            largest_size: crate::size::LARGEST,
            longest_call: settings.longest_call,
            fewest_inputs,
            has_fixed_pools: false,
            is_exact: settings.agree.is_none(),
            answers: match self.reference {
                _ if size_of::<A>() == 0 => Answers::Empty,
                Some(_) => Answers::Reference,
                None => Answers::EachOther,
            },
            has_text_form: false,
        }
    }

    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Pool + '_> {
        let seeds = (0..count).map(|index| Random::input_seed(seed, size, index)).collect();
        // Those that build come after the others, in the same order.
        let stated = self.settings.workloads.len();
        let of = Seeded { bench: self, workload: workload % stated, size, seeds };
        match &self.asks {
            Asks::Nothing(no_query) => Box::new(InputPool::new(of, no_query)),
            Asks::Queries(make) if workload < stated => Box::new(QueryPool::new(of, &**make)),
            Asks::Queries(_) => Box::new(BuildPool::new(of)),
        }
    }
}
