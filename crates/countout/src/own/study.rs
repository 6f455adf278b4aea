//! A `Bench` as the `Study` that all measuring takes.

use std::fmt::Debug;
use std::io::Read;

use countout_study::{Axis, Complexity, ContenderInfo, InputError, Inputs, Kind, Outline};
use countout_study::{Own, Random, Study, WorkloadInfo};

use super::pool::OwnPool;
use super::{Bench, Named};

impl<I, A: Debug> Study for Bench<'_, I, A> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn outline(&self) -> Outline {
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
        Outline {
            name: self.name.into(),
            statement: self.about.clone(),
            limits: Vec::new(),
            contenders: contenders.collect(),
            default_contender: self.contenders.last().map(|c| c.name.clone()).unwrap_or_default(),
            workloads: workloads.collect(),
            changes: Vec::new(),
            claims: Vec::new(),
        }
    }

    fn own(&self) -> Option<Own> {
        Some(Own {
            size_name: self.axis.clone(),
            longest_call: self.longest_call,
            has_reference: self.reference.is_some(),
            // All values of such a type are equal.
            has_answers: size_of::<A>() > 0,
        })
    }

    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Inputs + '_> {
        let seeds = (0..count).map(|index| Random::input_seed(seed, size, index));
        Box::new(OwnPool::new(self, workload, size, seeds.collect()))
    }

    // The rest serves `solve`, `gen` and `judge`, which never get such a study.

    fn generate(&self, _: usize, _: u32, _: u64, _: &[u64]) -> Box<dyn Inputs> {
        self.tiny_inputs()
    }

    fn read(&self, _: &mut dyn Read) -> Result<Box<dyn Inputs>, InputError> {
        Ok(self.tiny_inputs())
    }

    fn samples(&self) -> &'static [&'static str] {
        &[]
    }

    fn tiny_inputs(&self) -> Box<dyn Inputs> {
        unreachable!("only `bench` runs a study of the user's own")
    }
}
