//! Which points a run has, and which of them may be skipped.

use anyhow::{Result, bail, ensure};
use countout_study::{Outline, PointName};

use serde::{Deserialize, Serialize};

use super::filter::{self, NoMatch};
use super::planned::Planned;
use super::{Options, skipping};
use crate::benchmark::{Benchmark, Description};
use crate::worker::Case;

/// Six times a default run. More would take hours, and is most likely a mistake.
const MOST_POINTS: usize = 5000;
/// Sizes this near share their estimates, since making a large input takes a while.
const NEAR: f64 = 1.1;

/// The points of a run.
#[derive(Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) options: Options,
    pub(crate) studies: Vec<Description>,
    pub(crate) points: Vec<Planned>,
    /// Whether its studies have their default points, and all of them.
    pub(super) is_whole: bool,
}

impl Plan {
    /// Selects the points. It is an error if there are none.
    pub(crate) fn new(benchmarks: &[&dyn Benchmark], options: Options) -> Result<Self> {
        let pattern = options.filter.as_deref().unwrap_or("");
        let studies: Vec<Description> = benchmarks.iter().map(|each| each.description()).collect();
        let outlines: Vec<&Outline> = studies.iter().map(|study| &study.outline).collect();
        let filter = filter::compile(pattern, &outlines)?;
        studies.iter().try_for_each(|study| expect_sizes_fit(study, &options))?;
        let mut points = every_point(&studies, &options);
        points.retain(|point| filter.is_match(&id(&studies, point)));
        ensure!(
            points.len() <= MOST_POINTS,
            "a run has at most {MOST_POINTS} points, and this has {}; give fewer sizes, or a filter",
            points.len()
        );
        if points.is_empty() {
            filter::expect_sizes_reach(&outlines, &options, &filter)?;
            let names: Vec<&str> = outlines.iter().map(|outline| &*outline.name).collect();
            bail!(NoMatch(format!(
                "no point matches {pattern:?}. A filter is a regex over study/workload/contender/size, \
                 and the studies are {}; --list shows every point",
                names.join(", ")
            )));
        }
        let mut selected = Vec::from_iter(points.iter().map(|point| point.case.study));
        selected.dedup();
        let mut whole = every_point(&studies, &Options::default());
        whole.retain(|point| selected.contains(&point.case.study));
        let key = |point: &Planned| (point.case, point.contender);
        let is_whole = whole.iter().map(key).eq(points.iter().map(key));
        add_estimates(&mut points, benchmarks);
        Ok(Self { options, studies, points, is_whole })
    }

    /// Leaves only each workload's smallest size, unless that would leave nothing.
    pub(crate) fn smallest(mut self) -> Option<Self> {
        self.points.retain(|Planned { case, .. }| {
            let workload = &self.studies[case.study].outline.workloads[case.workload];
            workload.sizes.iter().min() == Some(&case.size)
        });
        if self.points.is_empty() { None } else { Some(self) }
    }

    /// With every contender of each of its cases, since an answer is checked against the others'.
    pub(crate) fn with_all_contenders(self, benchmarks: &[&dyn Benchmark]) -> Self {
        let mut points = every_point(&self.studies, &self.options);
        points.retain(|point| self.points.iter().any(|selected| selected.case == point.case));
        add_estimates(&mut points, benchmarks);
        Self { points, ..self }
    }

    /// Whether every point is estimated to take too long, which leaves nothing to measure.
    pub(crate) fn skips_everything(&self) -> bool {
        self.points.iter().all(Planned::is_estimated_too_slow)
    }

    /// Each point's `study/workload/contender/size`.
    pub(crate) fn ids(&self) -> impl Iterator<Item = String> {
        self.points.iter().map(|point| self.full_name(point))
    }

    pub(super) fn full_name(&self, point: &Planned) -> String {
        id(&self.studies, point)
    }

    /// `on sort/default at size 100`.
    pub(super) fn place(&self, point: &Planned) -> String {
        let study = &self.studies[point.case.study].outline.name;
        format!("on {study}/{} at size {}", point.name.workload, point.case.size)
    }

    /// The names of the studies that have points.
    pub(crate) fn studies(&self) -> Vec<&str> {
        let mut names: Vec<&str> =
            self.points.iter().map(|p| &*self.studies[p.case.study].outline.name).collect();
        names.dedup();
        names
    }

    /// Whether it measures whole studies with the default settings.
    pub(crate) fn is_standard(&self) -> bool {
        self.is_whole && !self.options.quick && self.options.rounds.is_none()
    }
}

fn expect_sizes_fit(study: &Description, options: &Options) -> Result<()> {
    let outline = &study.outline;
    let most = study.largest_size;
    let mut sizes = outline.workloads.iter().flat_map(|workload| options.sizes(workload));
    match sizes.find(|&size| size > most) {
        Some(size) => bail!("a size of {} is from 1 to {most}, and {size} is not", outline.name),
        None => Ok(()),
    }
}

fn id(studies: &[Description], point: &Planned) -> String {
    format!("{}/{}", studies[point.case.study].outline.name, point.name)
}

fn every_point(studies: &[Description], options: &Options) -> Vec<Planned> {
    let mut points = Vec::new();
    for (study, description) in studies.iter().enumerate() {
        for (workload, info) in description.outline.workloads.iter().enumerate() {
            let checksum = info.fixed.as_ref().map(|input| input.crc32);
            for size in options.sizes(info) {
                let case = Case { study, workload, size, seed: options.seed(), checksum };
                for (contender, about) in description.outline.contenders.iter().enumerate() {
                    if info.is_build() && about.is_unprepared {
                        continue;
                    }
                    points.push(Planned {
                        case,
                        contender,
                        name: PointName::new(&info.name, &about.name, size),
                        longest_call: skipping::longest_call(
                            description,
                            contender,
                            case,
                            options.quick,
                        ),
                        estimate_ns: None,
                    });
                }
            }
        }
    }
    points
}

fn add_estimates(points: &mut [Planned], benchmarks: &[&dyn Benchmark]) {
    let mut known = None::<(Case, Vec<f64>)>;
    for point in points {
        let case @ Case { study, workload, size, seed, .. } = point.case;
        known.take_if(|(near, _)| {
            near.sweep() != case.sweep() || size as f64 > near.size as f64 * NEAR
        });
        let estimate = || (case, benchmarks[study].estimates_ns(workload, size, seed));
        point.estimate_ns = known.get_or_insert_with(estimate).1.get(point.contender).copied();
    }
}
