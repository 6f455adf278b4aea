use crate::Complexity;

/// A contender's part in its study.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Kind {
    /// An article's first attempt, which speedups are taken against.
    Naive,
    /// An article's own fix.
    Fix,
    /// What a competent person writes or installs.
    Baseline,
    /// As fast as we can make it.
    Optimized,
    /// Compared with the baseline, with no claim that it is better.
    Challenger,
    /// No solver: work that none can avoid.
    Floor,
}

impl Kind {
    /// The kind as lists and pages name it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Naive => "article, naive",
            Self::Fix => "article's fix",
            Self::Baseline => "baseline",
            Self::Optimized => "optimized",
            Self::Challenger => "challenger",
            Self::Floor => "floor",
        }
    }
}

/// What a contender's file says of itself, as its `ABOUT`.
#[derive(Debug)]
pub struct About<Input> {
    /// Lower case, with hyphens.
    pub name: &'static str,
    /// Its part in the study.
    pub kind: Kind,
    /// How it works, in one plain sentence.
    pub summary: &'static str,
    /// Its running time, which the report compares with the measured growth.
    pub complexity: Complexity,
    /// What its steps are, in the plural, if it counts any.
    pub steps: Option<&'static str>,
    /// Nanoseconds for one call, within a factor of about two. It decides what is too slow to
    /// try, the same way on every machine, and is never reported.
    pub rough_ns: fn(&Input) -> f64,
}

/// Where a contender reports its steps.
pub trait Steps {
    /// Counts this many more.
    fn add(&mut self, steps: u64);
}

/// For timed calls: the counting compiles away.
#[derive(Debug)]
pub struct Uncounted;

impl Steps for Uncounted {
    #[inline(always)]
    fn add(&mut self, _: u64) {}
}

/// For the untimed pass.
#[derive(Debug, Default)]
pub struct StepCount(pub u64);

impl StepCount {
    /// Counts this many more. A closure can call it without importing [`Steps`].
    #[inline(always)]
    pub fn add(&mut self, steps: u64) {
        self.0 += steps;
    }
}

impl Steps for StepCount {
    #[inline(always)]
    fn add(&mut self, steps: u64) {
        Self::add(self, steps);
    }
}

/// Work that no solver can avoid, timed beside them under the name `floor`.
#[derive(Debug)]
pub struct Floor {
    /// The work, in a few words.
    pub summary: &'static str,
    /// Sets up for N elements, untimed, and returns the work to time.
    pub prepare: fn(u32) -> Box<dyn FnMut()>,
}

/// Declares one module per contender, each with an `ABOUT` and a `solve`, and lists them as `ALL`.
#[macro_export]
macro_rules! contenders {
    ($problem:ty: $($module:ident),+ $(,)?) => {
        $(pub(crate) mod $module;)+

        pub(crate) const ALL: &[$crate::Contender<$problem>] = &[$($crate::Contender {
            about: $module::ABOUT,
            source: include_str!(concat!(stringify!($module), ".rs")),
            solve: |input| $module::solve(input, &mut $crate::Uncounted),
            count: |input, steps| $module::solve(input, steps),
        }),+];
    };
}
