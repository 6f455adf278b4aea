//! Whether a run is fit to cite: it is, unless there is one of these doubts.

use crate::{Build, Method, Summary, best_sample};

/// The fewest rounds of a run that is fit to cite.
#[doc(hidden)]
pub const FEWEST_CITABLE_ROUNDS: u32 = 13;
const ALIGNMENT_FLAG: &str = "align-all-functions=6";

/// The kinds of reason not to cite a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unfit {
    /// It was built without optimization, or without function alignment.
    Unoptimized,
    /// It is a quick run.
    Quick,
    /// It was stopped early.
    Interrupted,
    /// It has too few rounds for its bands to hold.
    FewRounds,
    /// The machine was too seldom calm.
    Noisy,
}

/// One reason not to cite a run.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// Its kind.
    pub kind: Unfit,
    /// What the run comes from, in a few words.
    pub cause: &'static str,
    /// Any evidence, then what to do about it, in whole sentences.
    pub advice: String,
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
            Self::Unoptimized => {
                "Use cargo bench, or build with --release, and set no lower opt-level."
            }
            Self::Quick => "Run again without --quick.",
            Self::Interrupted => "Let a run finish.",
            Self::FewRounds => "Run again without --rounds.",
            Self::Noisy => {
                "Close other programs, or wait until the machine is quiet, and run again. If the \
                 noise comes and goes, try --rounds 90."
            }
        }
    }

    fn doubt(self) -> Doubt {
        Doubt { kind: self, cause: self.cause(), advice: self.remedy().into() }
    }
}

impl Build {
    /// Why no run of this build is for citing.
    pub fn doubts(&self) -> Vec<Doubt> {
        let unaligned = || Doubt {
            kind: Unfit::Unoptimized,
            cause: "a build without function alignment",
            advice: format!(
                "Without it, a short call's time can differ by a fifth between two builds of the \
                 same code. Build with -Cllvm-args=-{ALIGNMENT_FLAG} in RUSTFLAGS."
            ),
        };
        let unoptimized = (!self.optimized).then(|| Unfit::Unoptimized.doubt());
        // A user's crate is measured as that user builds it.
        let is_aligned = self.flags.contains(ALIGNMENT_FLAG) || self.package.is_some();
        let unaligned = (!is_aligned).then(unaligned);
        unoptimized.into_iter().chain(unaligned).collect()
    }
}

impl Summary<'_> {
    /// Every reason not to cite this run, but for those that follow from another.
    pub fn doubts(&self) -> Vec<Doubt> {
        let settings = &self.run.settings;
        let too_short = [
            (settings.interrupted, Unfit::Interrupted),
            (settings.quick, Unfit::Quick),
            (settings.rounds < FEWEST_CITABLE_ROUNDS, Unfit::FewRounds),
        ];
        let too_short = too_short.into_iter().find(|(applies, _)| *applies);
        let mut doubts = Vec::from_iter(too_short.map(|(_, kind)| kind.doubt()));
        doubts.extend(self.run.provenance.build.doubts());
        let is_noisy = match self.run.method {
            Method::Mean => self.lacks_calm_time(),
            Method::BestSample => best_sample::was_noisy(self),
        };
        if is_noisy && too_short.is_none() {
            doubts.push(Unfit::Noisy.doubt());
        }
        doubts
    }

    /// The kind of the first reason not to cite this run, if there is one.
    pub fn unfit(&self) -> Option<Unfit> {
        self.doubts().first().map(|doubt| doubt.kind)
    }

    /// A few points without calm turns show that in their own bands.
    fn lacks_calm_time(&self) -> bool {
        let disturbed = self.all().filter(|measured| measured.is_disturbed()).count();
        2 * disturbed > self.all().count()
    }
}
