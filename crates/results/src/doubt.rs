//! Whether a run is fit to cite: it is, unless there is one of these doubts.

use countout_study::Outcome;

use crate::{Build, FEWEST_CITABLE_ROUNDS, Judged, Method, Run, best_sample};

/// A reason not to cite a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "`cause` says what each is")]
pub enum Doubt {
    Unoptimized,
    Unaligned,
    Quick,
    Interrupted,
    FewRounds,
    Noisy,
    FailedProgram,
}

impl Doubt {
    /// What the run comes from, in a few words.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Unoptimized => "an unoptimized build",
            Self::Unaligned => "a build without function alignment",
            Self::Quick => "a quick run",
            Self::Interrupted => "an interrupted run",
            Self::FewRounds => "a run of few rounds",
            Self::Noisy => "a noisy run",
            Self::FailedProgram => "a program that failed",
        }
    }

    /// What to do about it, in whole sentences.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Unoptimized => {
                "Use cargo bench, or build with --release, and set no lower opt-level."
            }
            Self::Unaligned => {
                "Without it, a short call's time can differ by a fifth between two builds of the \
                 same code. Build with -Cllvm-args=-align-all-functions=6 in RUSTFLAGS."
            }
            Self::Quick => "Run again without --quick.",
            Self::Interrupted => "Let a run finish.",
            Self::FewRounds => "Run again without --rounds.",
            Self::Noisy => {
                "Close other programs, or wait until the machine is quiet, and run again. If the \
                 noise comes and goes, try --rounds 90."
            }
            Self::FailedProgram => "Mend it, and judge it again.",
        }
    }
}

impl Build {
    /// Why no run of this build is for citing.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        if !self.optimized {
            doubts.push(Doubt::Unoptimized);
        }
        if self.lacks_alignment {
            doubts.push(Doubt::Unaligned);
        }
        doubts
    }
}

impl Run {
    /// Every reason not to cite it, but for those that follow from another.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = self.provenance.build.doubts();
        if self.settings.interrupted {
            doubts.insert(0, Doubt::Interrupted);
        } else if self.settings.quick {
            doubts.insert(0, Doubt::Quick);
        } else if self.settings.rounds < FEWEST_CITABLE_ROUNDS {
            doubts.insert(0, Doubt::FewRounds);
        } else if self.was_noisy() {
            doubts.push(Doubt::Noisy);
        }
        doubts
    }

    /// A few points without calm turns show that in their own bands, and leave the run its mark.
    fn was_noisy(&self) -> bool {
        if self.method == Method::BestSample {
            return best_sample::was_noisy(self, self.median_half_width());
        }
        let timings = Vec::from_iter(self.timings().into_iter().flatten());
        let disturbed = timings.iter().filter(|timing| timing.is_disturbed).count();
        2 * disturbed > timings.len()
    }
}

impl Judged {
    /// Why the program's figures are not for citing.
    pub fn doubts(&self) -> Vec<Doubt> {
        if self.verdict() >= Outcome::RuntimeError {
            vec![Doubt::FailedProgram]
        } else {
            Vec::new()
        }
    }
}
