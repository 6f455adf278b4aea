//! What a `Bench` tells measuring of itself.

use std::cell::OnceCell;
use std::fmt::Debug;
use std::path::PathBuf;

use countout_study::{
    Axis, Complexity, ContenderInfo, Handled, Kind, MAX_ELEMENTS, Outline, QuerySeeds, Random,
    Study, Variety, WorkloadInfo,
};

use super::answers::Ledger;
use super::fixture::AtSize;
use super::stated::{Bench, Origin};
use super::supply::Supply;
use crate::benchmark::{Answers, Benchmark, Description, Fixture};
use crate::cli::size;

/// What each unit of the size is taken to occupy, where the study does not say.
const USUAL_BYTES_PER_SIZE: u64 = 8;

impl<I, A: Debug + PartialEq, Q: Debug + PartialEq> Benchmark for Bench<'_, I, A, Q> {
    fn description(&self) -> Description {
        let setup = &self.setup;
        let outline = setup.problem.map_or_else(|| self.outline(), Study::outline);
        let variety = |(position, workload): (usize, &WorkloadInfo)| {
            // Queries differ, even on a fixed input.
            if outline.has_queries(workload) {
                Variety::Endless
            } else {
                setup.stated(position).variety
            }
        };
        let mut description = Description {
            largest_size: size::LARGEST,
            longest_call: setup.longest_call,
            varieties: outline.workloads.iter().enumerate().map(variety).collect(),
            is_exact: setup.agree.is_none(),
            answers: match self.reference {
                _ if size_of::<A>() == 0 => Answers::Empty,
                Some(_) => Answers::Reference,
                None => Answers::EachOther,
            },
            has_text_form: setup.problem.is_some(),
            outline,
        };
        if setup.problem.is_some() {
            // A problem's reference scales, and its inputs count their elements in 32 bits.
            let sizes = description.outline.workloads.iter().flat_map(|workload| &workload.sizes);
            description.largest_size =
                sizes.copied().fold(MAX_ELEMENTS, u64::max).min(u32::MAX.into());
            description.answers = Answers::Known;
        }
        description
    }

    fn checksum(&self, workload: usize) -> Option<u32> {
        match &self.setup.stated(workload).origin {
            Origin::Fixed(input) => Some(input.checksum()),
            _ => None,
        }
    }

    fn files(&self) -> Vec<PathBuf> {
        let paths = self.setup.workloads.iter().filter_map(|workload| match &workload.origin {
            Origin::Fixed(input) => input.path(),
            _ => None,
        });
        paths.map(PathBuf::from).collect()
    }

    fn fixture(
        &self,
        workload: usize,
        size: u64,
        seed: u64,
        queried: u64,
    ) -> Box<dyn Fixture + '_> {
        let setup = &self.setup;
        let stated = self.setup.stated(workload);
        let is_build = workload >= setup.workloads.len();
        let contenders = Vec::from_iter(self.contenders.iter().chain(&self.reference));
        let names = contenders.iter().map(|contender| &*contender.name).collect();
        let is_in_bytes = setup.axis == Axis::Bytes || matches!(stated.origin, Origin::Fixed(_));
        let per_size = setup.bytes_per_size.unwrap_or(USUAL_BYTES_PER_SIZE);
        let supply = Supply {
            make_input: &*stated.make,
            make_query: &*self.make_query,
            shape_of: setup.shape_of,
            size,
            seed,
            query_seeds: QuerySeeds::new(seed, size),
            held_bytes: if is_in_bytes { size } else { size.saturating_mul(per_size) },
            keeps_answers: setup.keeps_answers,
            is_build,
            queried: (OnceCell::new(), queried),
            ledger: Ledger::new(names, setup.agree.as_deref()),
        };
        let count = setup.count.as_deref();
        let has_queries = self.has_queries() && !is_build;
        Box::new(AtSize { supply, contenders, count, has_queries })
    }

    fn estimates_ns(&self, workload: usize, size: u64, seed: u64) -> Vec<f64> {
        let estimates = Vec::from_iter(self.contenders.iter().filter_map(|c| c.rough_ns.as_ref()));
        if estimates.is_empty() {
            return Vec::new();
        }
        let workload = self.setup.stated(workload);
        let count = if workload.variety == Variety::Stratified { 2 } else { 1 };
        let make = |index| (workload.make)(size, &mut Random::new(seed, size, index));
        let inputs = Vec::from_iter((0..count).map(make));
        estimates.iter().map(|ns| inputs.iter().map(ns).sum::<f64>() / count as f64).collect()
    }
}

impl<I, A, Q> Bench<'_, I, A, Q> {
    fn has_queries(&self) -> bool {
        self.setup.handled == Some(Handled::Queries)
    }

    fn outline(&self) -> Outline {
        let setup = &self.setup;
        let stated = setup.workloads.iter();
        let mut workloads =
            Vec::from_iter(stated.map(|workload| workload.info(&setup.sizes, &setup.axis)));
        if self.has_queries() && self.contenders.iter().any(|contender| !contender.is_unprepared) {
            add_builds(&mut workloads);
        }
        Outline {
            name: setup.name.into(),
            statement: setup.about.clone(),
            contenders: self.contender_infos(),
            workloads,
            handled: setup.handled,
            bytes_per_size: setup.bytes_per_size,
            keeps_answers: setup.keeps_answers,
            ..Outline::default()
        }
    }

    fn contender_infos(&self) -> Vec<ContenderInfo> {
        let first = self.contenders.first().map(|first| &first.name);
        let baseline = self.setup.baseline.as_ref().or(first);
        let each = self.contenders.iter().map(|contender| ContenderInfo {
            name: contender.name.clone(),
            kind: if Some(&contender.name) == baseline { Kind::Baseline } else { Kind::Challenger },
            summary: contender.about.clone(),
            complexity: Complexity::UNDECLARED,
            steps: contender.steps.as_ref().map(|(name, _)| name.clone()),
            source: String::new(),
            is_unprepared: contender.is_unprepared,
            rebuilt: None,
        });
        each.collect()
    }
}

/// Those that build come after the others, in the same order. Their names yield to the user's.
fn add_builds(workloads: &mut Vec<WorkloadInfo>) {
    for queried in workloads.clone() {
        let mut name = match &*queried.name {
            "default" => "build".into(),
            other => format!("{other} build"),
        };
        let is_taken =
            |name: &str| workloads.iter().any(|other| other.name == name || other.group() == name);
        while is_taken(&name) {
            name += " step";
        }
        workloads.push(WorkloadInfo {
            name,
            summary: "building each structure".into(),
            builds_for: Some(queried.name.clone()),
            parameter: None,
            ..queried
        });
    }
}
