use serde::{Deserialize, Serialize};

/// Where a run comes from. It holds no host name, user name or absolute path.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// When it began: RFC 3339, in UTC.
    pub date: String,
    /// The command that repeats it.
    pub command: String,
    /// The seed of its random inputs.
    pub seed: u64,
    /// The program that measured.
    pub build: Build,
    /// What it ran on.
    pub machine: Machine,
    /// The instruction set that the measured code chose; empty if it has no choice.
    pub vector_path: String,
    /// The allocator and its settings.
    pub allocator: String,
}

/// How countout was built.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// countout's version.
    pub version: String,
    /// The commit, or `unknown`: of the package if there is one, else of countout.
    pub commit: String,
    /// Whether the source differed from the commit.
    pub modified: bool,
    /// The compiler's version.
    pub rustc: String,
    /// Cargo's profile.
    pub profile: String,
    /// Its optimization level.
    pub opt_level: String,
    /// Whether that profile is fit for timing.
    pub optimized: bool,
    /// Extra compiler flags.
    pub flags: String,
    /// Cargo's flags that change the code, such as features.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cargo_flags: String,
    /// The dependencies that the bench's source names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crates: Vec<Package>,
    /// Whether the code is meant to be built with its functions aligned, and was not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_alignment: bool,
    /// The user's crate, if its functions were measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<Package>,
}

/// A crate that uses countout.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Package {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: String,
}

/// The hardware and system.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// The name that the CPU reports.
    pub cpu: String,
    /// Its family and model numbers, where it has such.
    pub family_and_model: Option<(u32, u32)>,
    /// The threads that can run at once.
    pub cores: usize,
    /// The data caches, smallest first.
    pub caches: Vec<Cache>,
    /// System, release and architecture.
    pub os: String,
    /// What made its speed unsteady, as far as the system told.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
}

/// One of a CPU's data caches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cache {
    /// 1 for L1.
    pub level: u32,
    /// Its size.
    pub bytes: u64,
}

/// A state of the machine that bears on its times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Condition {
    Battery,
    LowPower,
    MixedCores,
}

impl Condition {
    /// As a citation has it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Battery => "on battery",
            Self::LowPower => "in a low-power mode",
            Self::MixedCores => "with fast and slow cores",
        }
    }

    /// What it means for the figures, in whole sentences.
    pub fn warning(self) -> String {
        let effect = match self {
            Self::Battery => "It may be faster when it is plugged in.",
            Self::LowPower => "It is faster without that.",
            Self::MixedCores => "A time is most likely that of a fast core.",
        };
        format!("The machine ran {}. {effect}", self.words())
    }
}

impl Build {
    /// What countout's own workspace is built with.
    pub const ALIGNMENT: &str = "-Cllvm-args=-align-all-functions=6";

    /// The flags and the opt-level, as far as they are not the default.
    pub fn unusual_flags(&self) -> Vec<String> {
        let given = self.flags.split_whitespace().chain(self.cargo_flags.split_whitespace());
        let is_usual = |word: &str| word == Self::ALIGNMENT && self.package.is_none();
        let mut words = Vec::from_iter(given.filter(|word| !is_usual(word)).map(String::from));
        let level = self.opt_level.split(' ').next().unwrap_or_default();
        if !["", "3", "unknown"].contains(&level) && !self.flags.contains("opt-level") {
            words.push(format!("opt-level={level}"));
        }
        words
    }
}

impl Provenance {
    /// The date without the time.
    pub fn day(&self) -> &str {
        self.date.split('T').next().unwrap_or_default()
    }

    /// The short commit, marked if the source was modified.
    pub fn revision(&self) -> String {
        let short: String = self.build.commit.chars().take(10).collect();
        if self.build.modified { format!("{short} (modified)") } else { short }
    }
}

impl Machine {
    /// Whether times on the two can be compared. A system update makes no other machine.
    pub fn same_hardware(&self, other: &Self) -> bool {
        (&self.cpu, self.family_and_model) == (&other.cpu, other.family_and_model)
            && (self.cores, &self.caches) == (other.cores, &other.caches)
    }
}
