//! What a `Bench` tells measuring of itself.

use std::cell::OnceCell;
use std::fmt::Debug;

use countout_study::{Answers, Axis, Benchmark, Complexity, ContenderInfo, Description, Facets};
use countout_study::{
    Fixture, Handled, Kind, Outline, Random, Role, Variety, Wording, WorkloadInfo,
};

use super::Bench;
use super::answers::Ledger;
use super::fixture::AtSize;
use super::supply::Supply;
use super::workloads::Origin;

/// What each unit of the size is taken to occupy, where the study does not say.
const USUAL_BYTES_PER_SIZE: u64 = 8;

impl<I, A: Debug + PartialEq, Q: Debug + PartialEq> Benchmark for Bench<'_, I, A, Q> {
    fn description(&self) -> Description {
        let (settings, mut facets) = (&self.settings, self.settings.facets.clone());
        let (mut workloads, mut varieties) = (Vec::new(), Vec::new());
        for workload in &settings.workloads {
            facets.roles.extend(workload.role().map(|role| (workload.name.clone(), role)));
            varieties.push(workload.variety);
            workloads.push(WorkloadInfo {
                name: workload.name.clone(),
                summary: workload.about.trim().trim_end_matches('.').into(),
                axis: Axis::N,
                random: workload.variety != Variety::One,
                min_size: 1,
                sizes: workload.sizes(&settings.sizes),
            });
        }
        if self.has_queries() {
            // Queries differ, even on a fixed input.
            let of_builds =
                std::mem::replace(&mut varieties, vec![Variety::Endless; workloads.len()]);
            if facets.unprepared.len() < self.contenders.len() {
                add_builds(&mut workloads, &mut facets);
                varieties.extend(of_builds);
            }
        }
        let outline = Outline {
            name: settings.name.into(),
            statement: settings.about.clone(),
            limits: Vec::new(),
            contenders: self.contender_infos(),
            default_contender: String::new(),
            workloads,
            changes: Vec::new(),
            claims: Vec::new(),
        };
        let mut wording = Wording::default();
        if settings.keeps_answers {
            wording.untimed = "Dropping the answers is not timed.".into();
        }
        let description = Description {
            outline,
            story: None,
            wording,
            facets,
            size_name: Some(settings.axis.clone()),
            largest_size: crate::size::LARGEST,
            longest_call: settings.longest_call,
            varieties,
            is_exact: settings.agree.is_none(),
            answers: match self.reference {
                _ if size_of::<A>() == 0 => Answers::Empty,
                Some(_) => Answers::Reference,
                None => Answers::EachOther,
            },
            has_text_form: false,
        };
        match &settings.add_background {
            Some(add_background) => add_background(description),
            None => description,
        }
    }

    fn checksum(&self, workload: usize) -> Option<u32> {
        match self.settings.stated(workload).role()? {
            Role::Fixed { crc32, .. } => Some(crc32),
            _ => None,
        }
    }

    fn fixture(
        &self,
        workload: usize,
        size: u64,
        seed: u64,
        queried: u64,
    ) -> Box<dyn Fixture + '_> {
        let (settings, stated) = (&self.settings, self.settings.stated(workload));
        let is_build = workload >= settings.workloads.len();
        let contenders = Vec::from_iter(self.contenders.iter().chain(&self.reference));
        let names = contenders.iter().map(|contender| &*contender.name).collect();
        let is_in_bytes = settings.axis == "bytes" || matches!(stated.origin, Origin::Fixed(_));
        let per_size = settings.facets.bytes_per_size.unwrap_or(USUAL_BYTES_PER_SIZE);
        let supply = Supply {
            make_input: &*stated.make,
            make_query: &*self.make_query,
            shape_of: settings.shape_of,
            size,
            seed,
            query_seed: Random::new(seed, size, 0).any(),
            held_bytes: if is_in_bytes { size } else { size.saturating_mul(per_size) },
            keeps_answers: settings.keeps_answers,
            is_build,
            queried: (OnceCell::new(), queried),
            ledger: Ledger::new(names, settings.agree.as_deref()),
        };
        let (count, has_queries) = (settings.count.as_deref(), self.has_queries() && !is_build);
        Box::new(AtSize { supply, contenders, count, has_queries })
    }

    fn estimates_ns(&self, workload: usize, size: u64, seed: u64) -> Vec<f64> {
        let estimates = Vec::from_iter(self.contenders.iter().filter_map(|c| c.rough_ns.as_ref()));
        if estimates.is_empty() {
            return Vec::new();
        }
        let workload = self.settings.stated(workload);
        let count = if workload.variety == Variety::Stratified { 2 } else { 1 };
        let make = |index| (workload.make)(size, &mut Random::new(seed, size, index));
        let inputs = Vec::from_iter((0..count).map(make));
        estimates.iter().map(|ns| inputs.iter().map(ns).sum::<f64>() / count as f64).collect()
    }
}

impl<I, A, Q> Bench<'_, I, A, Q> {
    fn has_queries(&self) -> bool {
        self.settings.facets.handled == Some(Handled::Queries)
    }

    fn contender_infos(&self) -> Vec<ContenderInfo> {
        let first = self.contenders.first().map(|first| &first.name);
        let baseline = self.settings.baseline.as_ref().or(first);
        let each = self.contenders.iter().map(|contender| ContenderInfo {
            name: contender.name.clone(),
            kind: if Some(&contender.name) == baseline { Kind::Baseline } else { Kind::Optimized },
            summary: contender.about.clone(),
            complexity: Complexity::UNDECLARED,
            steps: contender.steps.as_ref().map(|(name, _)| name.clone()),
            source: String::new(),
        });
        each.collect()
    }
}

/// Those that build come after the others, in the same order. Their names yield to the user's.
fn add_builds(workloads: &mut Vec<WorkloadInfo>, facets: &mut Facets) {
    for queried in workloads.clone() {
        let mut name = match &*queried.name {
            "default" => "build".into(),
            other => format!("{other} build"),
        };
        let is_taken = |name: &str| {
            workloads.iter().any(|other| other.name == name || facets.group(&other.name) == name)
        };
        while is_taken(&name) {
            name += " step";
        }
        facets.roles.insert(name.clone(), Role::Build { of: queried.name.clone() });
        workloads.push(WorkloadInfo { name, summary: "building each structure".into(), ..queried });
    }
}
