//! What a `Bench` tells measuring of itself.

use std::fmt::Debug;

use countout_study::{Answers, Axis, Benchmark, Complexity, ContenderInfo, Description, Kind};
use countout_study::{Outline, Pool, Random, Wording, WorkloadInfo};

use super::pool::SeededPool;
use super::{Bench, Named};

/// An input this small is a few numbers, whatever its size, so a pool can hold many.
const TINY_INPUT_BYTES: usize = 64;
const TINY_INPUTS: u64 = 256;

impl<I, A: Debug + PartialEq> Benchmark for Bench<'_, I, A> {
    fn description(&self) -> Description {
        let baseline = self.baseline.as_ref().or(self.contenders.first().map(|first| &first.name));
        let contenders = self.contenders.iter().map(|Named { name, about, .. }| ContenderInfo {
            name: name.clone(),
            kind: if Some(name) == baseline { Kind::Baseline } else { Kind::Optimized },
            summary: about.clone(),
            complexity: Complexity::UNDECLARED,
            steps: None,
            source: String::new(),
        });
        let workloads = self.workloads.iter().map(|Named { name, about, .. }| WorkloadInfo {
            name: name.clone(),
            summary: about.trim().trim_end_matches('.').into(),
            axis: Axis::N,
            random: true,
            min_size: 1,
            sizes: self.sizes.clone(),
        });
        let outline = Outline {
            name: self.name.into(),
            statement: self.about.clone(),
            limits: Vec::new(),
            contenders: contenders.collect(),
            default_contender: String::new(),
            workloads: workloads.collect(),
            changes: Vec::new(),
            claims: Vec::new(),
        };
        // By type, since a pool that went by the time to make an input would differ between runs.
        let is_tiny = !std::mem::needs_drop::<I>() && size_of::<I>() <= TINY_INPUT_BYTES;
        let mut wording = Wording::default();
        wording.untimed.extend(self.keeps_answers.then_some("Dropping the answers is not timed."));
        Description {
            outline,
            story: None,
            wording,
            size_name: Some(self.axis.clone()),
            largest_size: crate::size::LARGEST,
            longest_call: self.longest_call,
            fewest_inputs: vec![if is_tiny { TINY_INPUTS } else { 1 }; self.workloads.len()],
            has_fixed_pools: false,
            is_exact: self.agree.is_none(),
            answers: match self.reference {
                _ if size_of::<A>() == 0 => Answers::Empty,
                Some(_) => Answers::Reference,
                None => Answers::EachOther,
            },
            has_text_form: false,
        }
    }

    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Pool + '_> {
        let seeds = (0..count).map(|index| Random::input_seed(seed, size, index));
        Box::new(SeededPool::new(self, workload, size, seeds.collect()))
    }
}
