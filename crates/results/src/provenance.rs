use serde::{Deserialize, Serialize};

/// Where a run comes from. It holds no host name, user name or absolute path.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// The instruction set that the wide tree used.
    pub vector_path: String,
    /// The allocator and its settings.
    pub allocator: String,
}

/// How countout was built.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// countout's version.
    pub version: String,
    /// The commit, or `unknown`: of the package if there is one, else of countout.
    pub commit: String,
    /// Whether the source differed from the commit.
    pub modified: bool,
    /// The compiler's version.
    pub rustc: String,
    /// Cargo's profile and optimization level.
    pub profile: String,
    /// Whether that profile is fit for timing.
    pub optimized: bool,
    /// Extra compiler flags.
    pub flags: String,
    /// The user's crate, if its functions were measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<Package>,
}

/// A crate that uses countout.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Package {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: String,
}

/// The hardware and system.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// The CPU's model.
    pub cpu: String,
    /// The threads that can run at once.
    pub cores: usize,
    /// The data caches' sizes.
    pub caches: String,
    /// System, release and architecture.
    pub os: String,
    /// What made its speed unsteady, as far as the system told.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
}

/// A state of the machine that bears on its times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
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

    /// Every field, labelled.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let (build, machine) = (&self.build, &self.machine);
        let mut fields = vec![
            ("Date", self.date.clone()),
            ("Command", self.command.clone()),
            ("Seed", self.seed.to_string()),
            ("Version", build.version.clone()),
            ("Commit", self.revision()),
            ("Compiler", build.rustc.clone()),
            ("Profile", build.profile.clone()),
            ("Flags", if build.flags.is_empty() { "none".into() } else { build.flags.clone() }),
            ("CPU", machine.cpu.clone()),
            ("Cores", machine.cores.to_string()),
            ("Caches", machine.caches.clone()),
            ("Vector path", self.vector_path.clone()),
            ("System", machine.os.clone()),
            ("Allocator", self.allocator.clone()),
        ];
        let conditions = Vec::from_iter(machine.conditions.iter().map(|each| each.words()));
        fields.push((
            "Conditions",
            if conditions.is_empty() { "none known".into() } else { conditions.join(", ") },
        ));
        if let Some(Package { name, version }) = &build.package {
            fields.retain(|(label, _)| !["Version", "Vector path"].contains(label));
            fields.insert(3, ("Crate", format!("{name} {version}")));
            fields.insert(5, ("Measured with", format!("countout {}", build.version)));
        }
        fields
    }
}

impl Machine {
    /// Each data cache's name and bytes.
    pub fn cache_sizes(&self) -> Vec<(&str, u64)> {
        let each =
            self.caches.split(", ").filter_map(
                |cache| match Vec::from_iter(cache.split(' '))[..] {
                    [name, count, "KiB"] => {
                        Some((name, count.parse::<u64>().ok()?.checked_mul(1 << 10)?))
                    }
                    [name, count, "MiB"] => {
                        Some((name, count.parse::<u64>().ok()?.checked_mul(1 << 20)?))
                    }
                    _ => None,
                },
            );
        each.collect()
    }

    /// Whether times on the two can be compared. A system update makes no other machine.
    pub fn same_hardware(&self, other: &Self) -> bool {
        (&self.cpu, self.cores, &self.caches) == (&other.cpu, other.cores, &other.caches)
    }
}
