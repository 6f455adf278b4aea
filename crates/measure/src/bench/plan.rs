//! Which points a run has, and which of them may be skipped.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use countout_results::FEWEST_CITABLE_ROUNDS;
use countout_study::{Benchmark, Description, Message, Outline, PointName, WorkloadInfo};
#[cfg(feature = "criterion")]
use regex::{Captures, Regex};
#[cfg(not(feature = "criterion"))]
use regex_lite::{Captures, Regex};

use super::skipping;
use crate::worker::Case;

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
/// Six times a default run. More would take hours, and is most likely a mistake.
const MOST_POINTS: usize = 5000;
/// One for each layout.
const DEFAULT_ROUNDS: u32 = 16;
const QUICK_ROUNDS: u32 = 5;
/// A machine's slow phases last seconds, so a run of a few points must not fit inside one.
const SHORTEST_ROUND: Duration = Duration::from_secs(1);
/// Sizes this near share their estimates, since making a large input takes a while.
const NEAR: f64 = 1.1;

/// The filter matches no point.
pub type NoMatch = Message<Plan>;

/// What the user asked for.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// A regex over `study/workload/contender/size`.
    pub filter: Option<String>,
    /// Fewer rounds, and no slow calls.
    pub quick: bool,
    /// In place of each workload's own.
    pub sizes: Option<Vec<u64>>,
    /// In place of the default.
    pub rounds: Option<u32>,
    /// In place of [`DEFAULT_SEED`].
    pub seed: Option<u64>,
}

/// The points of a run.
#[derive(Clone)]
pub struct Plan {
    pub(crate) options: Options,
    pub(crate) studies: Vec<Description>,
    pub(crate) points: Vec<Planned>,
    /// Whether its studies have their default points, and all of them.
    pub(super) is_whole: bool,
    /// Executables of this code, which take turns at the rounds. Without any, this one takes all.
    pub(super) layouts: Vec<PathBuf>,
}

#[derive(Debug, Clone)]
pub(crate) struct Planned {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) name: PointName,
    /// `None` if it is measured however slow it is.
    pub(crate) longest_call: Option<Duration>,
    pub(crate) estimate_ns: Option<f64>,
}

impl Options {
    /// The rounds that are planned.
    pub fn rounds(&self) -> u32 {
        self.rounds.unwrap_or(if self.quick { QUICK_ROUNDS } else { DEFAULT_ROUNDS })
    }

    /// The seed to use.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    /// Whether neither `quick` nor `rounds` keeps the run from being fit to cite.
    pub fn is_long_enough_to_cite(&self) -> bool {
        !self.quick && self.rounds() >= FEWEST_CITABLE_ROUNDS
    }

    /// A run that is too short to cite anyway keeps no one waiting.
    pub(super) fn shortest_round(&self) -> Duration {
        if self.is_long_enough_to_cite() { SHORTEST_ROUND } else { Duration::ZERO }
    }

    fn sizes(&self, study: &Description, workload: &WorkloadInfo) -> Vec<u64> {
        let chosen = self.sizes.as_ref().filter(|_| !study.facets.is_fixed(&workload.name));
        let mut sizes = chosen.unwrap_or(&workload.sizes).clone();
        sizes.retain(|&size| size >= workload.min_size);
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }
}

impl Plan {
    /// Selects the points. It is an error if there are none.
    pub fn new(benchmarks: &[&dyn Benchmark], options: Options) -> Result<Self> {
        let pattern = options.filter.as_deref().unwrap_or("");
        let studies: Vec<Description> = benchmarks.iter().map(|each| each.description()).collect();
        let outlines: Vec<&Outline> = studies.iter().map(|study| &study.outline).collect();
        let filter = filter(pattern, &outlines)?;
        studies.iter().try_for_each(|study| expect_sizes_fit(study, &options))?;
        let mut points = every_point(&studies, &options);
        points.retain(|point| filter.is_match(&id(&studies, point)));
        ensure!(
            points.len() <= MOST_POINTS,
            "a run has at most {MOST_POINTS} points, and this has {}; give fewer sizes, or a filter",
            points.len()
        );
        if points.is_empty() {
            expect_sizes_reach(&outlines, &options, &filter)?;
            let names: Vec<&str> = outlines.iter().map(|outline| &*outline.name).collect();
            bail!(NoMatch::new(format!(
                "no point matches {pattern:?}. A filter is a regex over study/workload/contender/size, \
                 and the studies are {}; --list shows every point",
                names.join(", ")
            )));
        }
        let selected = BTreeSet::from_iter(points.iter().map(|point| point.case.study));
        let mut whole = every_point(&studies, &Options::default());
        whole.retain(|point| selected.contains(&point.case.study));
        let key = |point: &Planned| (point.case, point.contender);
        let is_whole = whole.iter().map(key).eq(points.iter().map(key));
        add_estimates(&mut points, benchmarks);
        Ok(Self { options, studies, points, is_whole, layouts: Vec::new() })
    }

    /// Leaves only each workload's smallest size, unless that would leave nothing.
    pub fn smallest(mut self) -> Option<Self> {
        self.points.retain(|Planned { case, .. }| {
            self.studies[case.study].outline.workloads[case.workload].sizes.iter().min()
                == Some(&case.size)
        });
        (!self.points.is_empty()).then_some(self)
    }

    /// Spreads the rounds over these executables, which are this one in other layouts.
    pub fn time_in(&mut self, layouts: &[PathBuf]) {
        self.layouts = layouts.into();
    }

    /// The executable for a round, unless that is this one.
    pub(super) fn layout(&self, round: u32) -> Option<&Path> {
        self.layouts.iter().cycle().nth(round as usize).map(|path| &**path)
    }

    /// Whether every point is estimated to take too long, which leaves nothing to measure.
    pub fn skips_everything(&self) -> bool {
        self.points.iter().all(Planned::is_estimated_too_slow)
    }

    /// Each point's `study/workload/contender/size`.
    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.points.iter().map(|point| self.full_name(point))
    }

    pub(super) fn full_name(&self, point: &Planned) -> String {
        id(&self.studies, point)
    }

    /// The names of the studies that have points.
    pub fn studies(&self) -> Vec<&str> {
        let mut names: Vec<&str> =
            self.points.iter().map(|p| &*self.studies[p.case.study].outline.name).collect();
        names.dedup();
        names
    }

    /// Whether it measures whole studies with the default settings.
    pub fn is_standard(&self) -> bool {
        self.is_whole && !self.options.quick && self.options.rounds.is_none()
    }
}

impl Planned {
    pub(crate) fn is_estimated_too_slow(&self) -> bool {
        self.estimate_ns.is_some_and(|ns| skipping::is_too_slow(ns, self.longest_call))
    }
}

fn expect_sizes_fit(study: &Description, options: &Options) -> Result<()> {
    let (outline, most) = (&study.outline, study.largest_size);
    let mut sizes = outline.workloads.iter().flat_map(|workload| options.sizes(study, workload));
    match sizes.find(|&size| size > most) {
        Some(size) => bail!("a size of {} is from 1 to {most}, and {size} is not", outline.name),
        None => Ok(()),
    }
}

/// Names a workload that the filter selects, but that has no input as small as those asked for.
fn expect_sizes_reach(outlines: &[&Outline], options: &Options, filter: &Regex) -> Result<()> {
    for outline in outlines {
        for WorkloadInfo { name, min_size, .. } in &outline.workloads {
            let id = |contender: &str, size| format!("{}/{name}/{contender}/{size}", outline.name);
            let mut too_small = options.sizes.iter().flatten().filter(|&size| size < min_size);
            ensure!(
                !too_small.any(|size| outline
                    .contenders
                    .iter()
                    .any(|c| filter.is_match(&id(&c.name, size)))),
                "{}/{name} starts at size {min_size}; choose larger sizes",
                outline.name
            );
        }
    }
    Ok(())
}

/// In it, a problem's number also matches its study's name.
fn filter(pattern: &str, outlines: &[&Outline]) -> Result<Regex> {
    let as_typed = Regex::new(pattern).context("the filter is no valid regex")?;
    let widened = Regex::new(r"\d+")?.replace_all(pattern, |digits: &Captures<'_>| {
        let number = &digits[0];
        let has_it = |study: &&&Outline| study.limits.iter().any(|l| l.number() == Some(number));
        let study = outlines.iter().find(has_it);
        study.map_or(number.into(), |study| format!("(?:{number}|{})", study.name))
    });
    // The digits may have been a count of repeats.
    Ok(Regex::new(&widened).unwrap_or(as_typed))
}

fn id(studies: &[Description], point: &Planned) -> String {
    format!("{}/{}", studies[point.case.study].outline.name, point.name)
}

fn every_point(studies: &[Description], options: &Options) -> Vec<Planned> {
    let mut points = Vec::new();
    for (study, description) in studies.iter().enumerate() {
        for (workload, info) in description.outline.workloads.iter().enumerate() {
            let facets = &description.facets;
            let sits_out =
                |name| facets.built_for(&info.name).is_some() && facets.unprepared.contains(name);
            for size in options.sizes(description, info) {
                let checksum = facets.checksum(&info.name);
                let case = Case { study, workload, size, seed: options.seed(), checksum };
                let contenders = description.outline.contenders.iter().enumerate();
                let contenders = contenders.filter(|(_, about)| !sits_out(&about.name));
                points.extend(contenders.map(|(contender, about)| Planned {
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
                }));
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
