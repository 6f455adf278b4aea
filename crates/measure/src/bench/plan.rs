//! Which points a run has, and which of them may be skipped.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use countout_study::{Outline, PointName, Study, WorkloadInfo};
use regex::Regex;

use crate::worker::Case;

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
const DEFAULT_ROUNDS: u32 = 30;
const QUICK_ROUNDS: u32 = 3;
/// A machine's slow phases last seconds, so a run of a few points must not fit inside one.
const SHORTEST_ROUND: Duration = Duration::from_secs(1);
/// Elements in a pool: more than a branch predictor can learn.
const POOL_ELEMENTS: u64 = 20_000;
const QUICK_POOL_ELEMENTS: u64 = 4_000;
/// Predicted time per call, over which a point past the judge's limit is skipped.
const BUDGET_NS: f64 = 350e6;
const QUICK_BUDGET_NS: f64 = 50e6;

/// What the user asked for.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// A regex over `study/workload/contender/size`.
    pub filter: Option<String>,
    /// Fewer rounds, smaller pools, no slow calls.
    pub quick: bool,
    /// In place of each workload's own.
    pub sizes: Option<Vec<u64>>,
    /// In place of the default.
    pub rounds: Option<u32>,
    /// In place of [`DEFAULT_SEED`].
    pub seed: Option<u64>,
}

/// The points of a run.
pub struct Plan {
    pub(crate) options: Options,
    pub(crate) outlines: Vec<Outline>,
    pub(crate) points: Vec<Planned>,
}

#[derive(Debug, Clone)]
pub(crate) struct Planned {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) name: PointName,
    pub(crate) budget_ns: Option<f64>,
}

impl Options {
    /// The rounds to run.
    pub fn rounds(&self) -> u32 {
        self.rounds.unwrap_or(if self.quick { QUICK_ROUNDS } else { DEFAULT_ROUNDS })
    }

    /// The seed to use.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    /// Whoever chooses the rounds, or a quick run, is not kept waiting.
    pub(super) fn shortest_round(&self) -> Duration {
        if self.quick || self.rounds.is_some() { Duration::ZERO } else { SHORTEST_ROUND }
    }

    fn sizes(&self, workload: &WorkloadInfo) -> Vec<u64> {
        let mut sizes = self.sizes.as_ref().unwrap_or(&workload.sizes).clone();
        sizes.retain(|&size| size >= workload.min_size);
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    fn pool(&self, workload: &WorkloadInfo, size: u64) -> u64 {
        let elements = if self.quick { QUICK_POOL_ELEMENTS } else { POOL_ELEMENTS };
        if workload.random { elements.div_ceil(size) } else { 1 }
    }

    fn budget_ns(&self, outline: &Outline, contender: usize, size: u64) -> Option<f64> {
        if self.quick {
            return Some(QUICK_BUDGET_NS);
        }
        // Those that scale are what the large sizes are there to compare.
        (size > outline.max_n() && !outline.contenders[contender].complexity.scales())
            .then_some(BUDGET_NS)
    }
}

impl Plan {
    /// Selects the points. It is an error if there are none.
    pub fn new(studies: &[&dyn Study], options: Options) -> Result<Self> {
        let pattern = options.filter.as_deref().unwrap_or("");
        let filter = Regex::new(pattern).context("the filter is no valid regex")?;
        let outlines: Vec<Outline> = studies.iter().map(|study| study.outline()).collect();
        let mut points = every_point(&outlines, &options);
        points.retain(|point| filter.is_match(&id(&outlines, point)));
        if points.is_empty() {
            let names: Vec<&str> = studies.iter().map(|study| study.name()).collect();
            bail!(
                "no point matches {pattern:?}. A filter is a regex over study/workload/contender/size, \
                 and the studies are {}; `countout bench --list` shows every point",
                names.join(", ")
            );
        }
        Ok(Self { options, outlines, points })
    }

    /// Each point's `study/workload/contender/size`.
    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.points.iter().map(|point| id(&self.outlines, point))
    }

    /// The names of the studies that have points.
    pub fn studies(&self) -> Vec<&str> {
        let mut names: Vec<&str> =
            self.points.iter().map(|p| &*self.outlines[p.case.study].name).collect();
        names.dedup();
        names
    }

    /// Whether it measures whole studies with the default settings.
    pub fn is_standard(&self) -> bool {
        let (options, selected) = (&self.options, self.studies());
        let whole = every_point(&self.outlines, &Options::default());
        let whole = whole.iter().filter(|p| selected.contains(&&*self.outlines[p.case.study].name));
        !options.quick
            && options.rounds() == DEFAULT_ROUNDS
            && whole
                .map(|p| (p.case, p.contender))
                .eq(self.points.iter().map(|p| (p.case, p.contender)))
    }
}

pub(super) fn id(outlines: &[Outline], point: &Planned) -> String {
    format!("{}/{}", outlines[point.case.study].name, point.name)
}

fn every_point(outlines: &[Outline], options: &Options) -> Vec<Planned> {
    let mut points = Vec::new();
    for (study, outline) in outlines.iter().enumerate() {
        for (workload, info) in outline.workloads.iter().enumerate() {
            for size in options.sizes(info) {
                let case = Case {
                    study,
                    workload,
                    size,
                    seed: options.seed(),
                    pool: options.pool(info, size),
                };
                points.extend(outline.contenders.iter().enumerate().map(|(contender, about)| {
                    Planned {
                        case,
                        contender,
                        name: PointName::new(&info.name, &about.name, size),
                        budget_ns: options.budget_ns(outline, contender, size),
                    }
                }));
            }
        }
    }
    points
}
