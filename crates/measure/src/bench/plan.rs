//! Which points a run has, and which of them may be skipped.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use countout_study::{MAX_ELEMENTS, Outline, Own, PointName, Story, Study, WorkloadInfo};
use regex::{Captures, Regex};

use super::schedule::Effort;
use crate::worker::{Budget, Case};

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
/// Six times a default run. More would take hours, and is most likely a mistake.
const MOST_POINTS: usize = 5000;
const DEFAULT_ROUNDS: u32 = 30;
const QUICK_ROUNDS: u32 = 5;
/// A machine's slow phases last seconds, so a run of a few points must not fit inside one.
const SHORTEST_ROUND: Duration = Duration::from_secs(1);
/// Elements in a pool: more than a branch predictor can learn.
const POOL_ELEMENTS: u64 = 20_000;
/// Newer predictors learn more, so the pool is doubled up to this size, where that is cheap.
const LARGEST_CHEAP_SIZE: u64 = 100;
/// Where K is drawn at random, one draw would stand for the whole range.
const FEWEST_DRAWS: u64 = 4;
/// Predicted time per pass, over which a point past the judge's limit is skipped.
const BUDGET_NS: f64 = 500e6;
const QUICK_BUDGET_NS: f64 = 50e6;
/// The time that one point gets, over all its rounds.
const POINT_SECONDS: f64 = 2.0;
const QUICK_POINT_SECONDS: f64 = 0.05;
/// A run of few points shares this among them instead.
const NARROW_RUN_SECONDS: f64 = 60.0;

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
    pub(crate) outlines: Vec<Outline>,
    /// By study.
    pub(crate) own: Vec<Option<Own>>,
    /// By study.
    pub(crate) stories: Vec<Option<Story>>,
    pub(crate) points: Vec<Planned>,
    /// Whether its studies have their default points, and all of them.
    is_whole: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Planned {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) name: PointName,
    pub(crate) budget: Budget,
    /// The reference of a study of the user's own, if it can afford this size.
    pub(crate) reference: Option<usize>,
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

    pub(super) fn effort(&self, points: usize) -> Effort {
        let seconds = match self.quick {
            true => QUICK_POINT_SECONDS,
            false => POINT_SECONDS.max(NARROW_RUN_SECONDS / points as f64),
        };
        Effort { rounds: self.rounds(), point_seconds: self.rounds.is_none().then_some(seconds) }
    }

    fn budget(&self, outline: &Outline, contender: usize, case: Case) -> Budget {
        let per_call = |pass_ns: f64| Budget::Nanoseconds(pass_ns / case.pool as f64);
        match (self.quick, case.size > outline.max_n()) {
            (true, false) => Budget::Nanoseconds(QUICK_BUDGET_NS),
            (true, true) => per_call(QUICK_BUDGET_NS),
            // Those that scale are what the large sizes are there to compare.
            (false, true) if !outline.contenders[contender].complexity.scales() => {
                per_call(BUDGET_NS)
            }
            (false, _) => Budget::Unlimited,
        }
    }
}

impl Plan {
    /// Selects the points. It is an error if there are none.
    pub fn new(studies: &[&dyn Study], options: Options) -> Result<Self> {
        let pattern = options.filter.as_deref().unwrap_or("");
        let outlines: Vec<Outline> = studies.iter().map(|study| study.outline()).collect();
        let filter = filter(pattern, &outlines)?;
        let own: Vec<Option<Own>> = studies.iter().map(|study| study.own()).collect();
        for (outline, _) in outlines.iter().zip(&own).filter(|(_, own)| own.is_none()) {
            expect_sizes_fit(outline, &options)?;
        }
        let mut points = every_point(studies, &outlines, &options);
        points.retain(|point| filter.is_match(&id(&outlines, point)));
        ensure!(
            points.len() <= MOST_POINTS,
            "a run has at most {MOST_POINTS} points, and this has {}; give fewer sizes, or a filter",
            points.len()
        );
        if points.is_empty() {
            expect_sizes_reach(&outlines, &options, &filter)?;
            let names: Vec<&str> = studies.iter().map(|study| study.name()).collect();
            bail!(
                "no point matches {pattern:?}. A filter is a regex over study/workload/contender/size, \
                 and the studies are {}; --list shows every point",
                names.join(", ")
            );
        }
        let mut whole = every_point(studies, &outlines, &Options::default());
        whole.retain(|point| points.iter().any(|own| own.case.study == point.case.study));
        let key = |point: &Planned| (point.case, point.contender);
        let is_whole = whole.iter().map(key).eq(points.iter().map(key));
        let stories = studies.iter().map(|study| study.story()).collect();
        Ok(Self { options, outlines, own, stories, points, is_whole })
    }

    /// Whether every point is over its time budget, which leaves nothing to measure.
    pub fn skips_everything(&self, studies: &[&dyn Study]) -> bool {
        self.points.chunk_by(|a, b| a.case == b.case).all(|points| {
            if self.own[points[0].case.study].is_some() {
                return false;
            }
            let inputs = points[0].case.inputs(studies);
            points.iter().all(|point| !point.budget.allows(&*inputs, point.contender))
        })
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
        self.is_whole && !self.options.quick && self.options.rounds() == DEFAULT_ROUNDS
    }
}

/// A `Problem` makes its inputs from 32-bit sizes.
fn expect_sizes_fit(outline: &Outline, options: &Options) -> Result<()> {
    let most = if options.sizes.is_some() { MAX_ELEMENTS } else { u32::MAX.into() };
    let mut sizes = outline.workloads.iter().flat_map(|workload| options.sizes(workload));
    match sizes.find(|&size| size > most) {
        Some(size) => bail!("a size of {} is from 1 to {most}, and {size} is not", outline.name),
        None => Ok(()),
    }
}

/// Names a workload that the filter selects, but that has no input as small as those asked for.
fn expect_sizes_reach(outlines: &[Outline], options: &Options, filter: &Regex) -> Result<()> {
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
fn filter(pattern: &str, outlines: &[Outline]) -> Result<Regex> {
    let as_typed = Regex::new(pattern).context("the filter is no valid regex")?;
    let widened = Regex::new(r"\d+")?.replace_all(pattern, |digits: &Captures<'_>| {
        let number = &digits[0];
        let has_it = |study: &&Outline| study.limits.iter().any(|l| l.number() == Some(number));
        let study = outlines.iter().find(has_it);
        study.map_or(number.into(), |study| format!("(?:{number}|{})", study.name))
    });
    // The digits may have been a count of repeats.
    Ok(Regex::new(&widened).unwrap_or(as_typed))
}

fn id(outlines: &[Outline], point: &Planned) -> String {
    format!("{}/{}", outlines[point.case.study].name, point.name)
}

fn every_point(studies: &[&dyn Study], outlines: &[Outline], options: &Options) -> Vec<Planned> {
    let mut points = Vec::new();
    for (study, outline) in outlines.iter().enumerate() {
        for (workload, info) in outline.workloads.iter().enumerate() {
            // What such a study skips is known only after its survey.
            let is_own = studies[study].own().is_some();
            let draws_k = !is_own && draws_k(studies[study], workload, info);
            let fewest = if draws_k { FEWEST_DRAWS } else { 1 };
            for size in options.sizes(info) {
                let pool = if info.random { pool(size).max(fewest) } else { 1 };
                let case = Case { study, workload, size, seed: options.seed(), pool };
                points.extend(outline.contenders.iter().enumerate().map(|(contender, about)| {
                    Planned {
                        case,
                        contender,
                        name: PointName::new(&info.name, &about.name, size),
                        budget: match is_own {
                            true => Budget::Unlimited,
                            false => options.budget(outline, contender, case),
                        },
                        reference: None,
                    }
                }));
            }
        }
    }
    points
}

fn pool(size: u64) -> u64 {
    (POOL_ELEMENTS * if size <= LARGEST_CHEAP_SIZE { 2 } else { 1 }).div_ceil(size)
}

/// Whether a workload's inputs of one size differ in K.
fn draws_k(study: &dyn Study, workload: usize, info: &WorkloadInfo) -> bool {
    let Some(&size) = info.sizes.first().filter(|_| info.random) else { return false };
    let inputs = study.pool(workload, size, DEFAULT_SEED, 16);
    (1..inputs.count()).any(|input| inputs.shape(input).k != inputs.shape(0).k)
}
