use crate::estimate::quantile;
use crate::{Estimate, Summary};

const FEWEST_CITABLE_ROUNDS: u32 = 13;
const WIDEST_CITABLE_GAP: f64 = 0.1;
const WIDEST_CITABLE_BAND: f64 = 0.1;

/// How far one contender, measured twice in a run, lies from itself.
#[derive(Debug, Clone, Copy)]
pub struct Noise<'a> {
    /// The contender.
    pub contender: &'a str,
    /// The points measured twice.
    pub pairs: usize,
    /// The median gap, as a share.
    pub median: f64,
    /// The gap that nine pairs in ten stay within.
    pub nine_in_ten: f64,
}

/// Why a run should not be cited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unfit {
    /// It was built without optimization.
    Unoptimized,
    /// It is a quick run.
    Quick,
    /// It was stopped early.
    Interrupted,
    /// It has too few rounds for its bands to hold.
    FewRounds,
    /// Its twins disagree, or its bands are wide.
    Noisy,
}

impl Unfit {
    /// The cause, in a few words.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Unoptimized => "an unoptimized build",
            Self::Quick => "a quick run",
            Self::Interrupted => "an interrupted run",
            Self::FewRounds => "a run of few rounds",
            Self::Noisy => "a noisy run",
        }
    }

    /// What to do about it.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Unoptimized => "Use cargo bench, or build with --release.",
            Self::Quick => "Run again without --quick.",
            Self::Interrupted => "Let a run finish.",
            Self::FewRounds => "Run again without --rounds.",
            Self::Noisy => "Close other programs and run again, or raise --rounds.",
        }
    }
}

impl<'a> Summary<'a> {
    /// The run's noise floor, if it has twins.
    pub fn noise(&self) -> Option<Noise<'a>> {
        let gaps: Vec<f64> = (self.run.twins.iter())
            .filter_map(|twin| {
                Some(Estimate::from_rounds(&twin.round_bests())?.gap(self.point(&twin.name)?.time))
            })
            .collect();
        Some(Noise {
            contender: &self.run.twins.first()?.name.contender,
            pairs: gaps.len(),
            median: quantile(&gaps, 0.5)?,
            nine_in_ten: quantile(&gaps, 0.9)?,
        })
    }

    /// The median half-width of the times' bands.
    pub fn median_half_width(&self) -> Option<f64> {
        quantile(&self.all().map(|measured| measured.time.half_width()).collect::<Vec<f64>>(), 0.5)
    }

    /// The first reason not to cite this run, if there is one.
    pub fn unfit(&self) -> Option<Unfit> {
        let settings = &self.run.settings;
        let noisy = self.noise().is_some_and(|noise| noise.nine_in_ten > WIDEST_CITABLE_GAP)
            || self.median_half_width().is_some_and(|width| width > WIDEST_CITABLE_BAND);
        [
            (settings.interrupted, Unfit::Interrupted),
            (settings.quick, Unfit::Quick),
            (!self.run.provenance.build.optimized, Unfit::Unoptimized),
            (settings.rounds < FEWEST_CITABLE_ROUNDS, Unfit::FewRounds),
            (noisy, Unfit::Noisy),
        ]
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some(reason))
    }
}
