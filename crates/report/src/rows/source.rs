//! Where figures come from, and how that is said.

use countout_results::{
    Build, Cache, Doubt, Judged, Machine, Method, Package, Provenance, Run, Variant,
};

use super::cpu;
use crate::lists::{AddAll, ToList, list_of};
use crate::text::listed;

/// One run, as the source of some series.
#[derive(Debug, Clone)]
pub(crate) struct Source<'a> {
    pub(crate) provenance: &'a Provenance,
    /// The study or the program that was run.
    pub(crate) subject: &'a str,
    /// The report that holds it, as the user named that.
    pub(crate) report: &'a str,
    /// The compiler or runtime of a judged program. Without one, what was timed is of the run's build.
    runtime: Option<String>,
    /// The other builds that some of its contenders are of.
    variants: &'a [Variant],
    /// Only calls that were timed in process have one.
    pub(crate) method: Option<Method>,
    /// Each reason not to cite it.
    pub(crate) doubts: Vec<Doubt>,
}

impl<'a> Source<'a> {
    pub(super) fn of_study(run: &'a Run, report: &'a str) -> Self {
        let provenance = &run.provenance;
        let subject = &*run.study.name;
        let method = Some(run.method);
        Self {
            provenance,
            subject,
            report,
            runtime: None,
            variants: &run.variants,
            method,
            doubts: run.doubts(),
        }
    }

    pub(super) fn of_program(judged: &'a Judged, report: &'a str) -> Self {
        Self {
            provenance: &judged.provenance,
            subject: &judged.program.name,
            report,
            runtime: judged.runtime.clone().or(Some(format!("{} code", judged.language))),
            variants: &[],
            method: None,
            doubts: judged.doubts(),
        }
    }

    /// For countout's own solvers, timed as whole processes in the same run as a program. Alignment
    /// makes no difference to those.
    pub(super) fn of_solvers(judged: &'a Judged, report: &'a str) -> Self {
        let mut doubts = judged.provenance.build.doubts();
        doubts.retain(|&doubt| doubt != Doubt::Unaligned);
        Self {
            subject: "countout's solvers",
            runtime: None,
            doubts,
            ..Self::of_program(judged, report)
        }
    }

    /// `Zen 4`, or else what the CPU reports.
    pub(crate) fn machine_in_brief(&self) -> String {
        self.generation().map_or_else(|| self.cpu(), String::from)
    }

    /// `Zen 4, AMD EPYC (family 25, model 17)`.
    pub(crate) fn machine(&self) -> String {
        match self.generation() {
            Some(generation) => format!("{generation}, {}", self.cpu()),
            None => self.cpu(),
        }
    }

    fn generation(&self) -> Option<&'static str> {
        let machine = &self.provenance.machine;
        cpu::generation(&machine.cpu, machine.family_and_model?)
    }

    fn cpu(&self) -> String {
        let Machine { cpu, family_and_model, .. } = &self.provenance.machine;
        match family_and_model {
            Some((family, model)) => format!("{cpu} (family {family}, model {model})"),
            None => cpu.clone(),
        }
    }

    fn caches(&self) -> String {
        let describe = |&Cache { level, bytes }| match bytes % (1 << 20) {
            0 => format!("L{level} {} MiB", bytes >> 20),
            _ => format!("L{level} {} KiB", bytes >> 10),
        };
        let caches = list_of(self.provenance.machine.caches.iter().map(describe));
        if caches.is_empty() { "unknown".into() } else { caches.join(", ") }
    }

    pub(super) fn system(&self) -> String {
        let machine = &self.provenance.machine;
        machine.conditions.iter().fold(machine.os.clone(), |text, each| text + ", " + each.words())
    }

    pub(crate) fn shares_machine_with(&self, other: &Source<'_>) -> bool {
        self.provenance.machine.same_hardware(&other.provenance.machine)
    }

    /// The instruction set that the timed code chose, if it has a choice.
    pub(crate) fn vector_path(&self) -> Option<&'a str> {
        let path = &self.provenance.vector_path;
        if self.runtime.is_some() || path.is_empty() { None } else { Some(path) }
    }

    fn toolchain(&self) -> &str {
        self.runtime.as_ref().unwrap_or(&self.provenance.build.rustc)
    }

    /// Without what the tool prints in brackets after its version.
    pub(crate) fn toolchain_in_brief(&self) -> &str {
        without_brackets(self.toolchain())
    }

    /// The flags that are not the default. A judged program has its own.
    pub(crate) fn flags(&self) -> String {
        if self.runtime.is_some() {
            String::new()
        } else {
            self.provenance.build.unusual_flags().join(" ")
        }
    }

    /// `memchr 2.7.4, hashbrown 0.15.2`.
    pub(crate) fn crates(&self) -> String {
        crates_of(&self.provenance.build)
    }

    /// What a variant has that the usual build has not.
    pub(crate) fn variant(&self, name: &str) -> Option<String> {
        let usual = &self.provenance.build;
        let build = self.build_of(name)?;
        let known = usual.unusual_flags();
        let mut parts = Vec::new();
        if build.rustc != usual.rustc {
            parts.push(without_brackets(&build.rustc).into());
        }
        let flags = build.unusual_flags();
        parts.push(flags.strip_prefix(&known[..]).unwrap_or(&flags).join(" "));
        if build.crates != usual.crates {
            parts.push(crates_of(build));
        }
        parts.retain(|part| !part.is_empty());
        Some(if parts.is_empty() { "the same flags".into() } else { parts.join(", ") })
    }

    pub(crate) fn build_of(&self, variant: &str) -> Option<&'a Build> {
        Some(&self.variants.iter().find(|known| known.name == variant)?.build)
    }

    /// The flags, then each variant's.
    pub(crate) fn all_flags(&self) -> Vec<String> {
        let variants = self
            .variants
            .iter()
            .filter_map(|Variant { name, .. }| Some(format!("@{name}: {}", self.variant(name)?)));
        [self.flags()].into_iter().chain(variants).filter(|part| !part.is_empty()).to_list()
    }

    /// All that every source line says of the build beside its compiler.
    pub(super) fn build_details(&self) -> Vec<String> {
        self.all_flags()
            .into_iter()
            .chain([self.crates()])
            .filter(|part| !part.is_empty())
            .to_list()
    }

    pub(super) fn code(&self) -> String {
        let build = &self.provenance.build;
        let commit = self.provenance.revision();
        let countout = format!("countout {}", build.version);
        match &build.package {
            Some(Package { name, version }) => {
                format!("{name} {version}, commit {commit}, measured with {countout}")
            }
            None => format!("{countout}, commit {commit}"),
        }
    }

    /// What every copy of its figures must say, if they are not today's kind of time.
    pub(super) fn label(&self) -> Option<&'static str> {
        if self.method == Some(Method::BestSample) { Some("best-sample times") } else { None }
    }

    /// Whether it had enough calm rounds for its bands to hold.
    pub(crate) fn is_steady(&self) -> bool {
        self.doubts.iter().all(|doubt| matches!(doubt, Doubt::Unoptimized | Doubt::Unaligned))
    }

    /// What the run comes from, if that makes it unfit to cite.
    pub(crate) fn unfit(&self) -> Option<String> {
        let causes = list_of(self.doubts.iter().map(|doubt| doubt.cause().into()));
        if causes.is_empty() { None } else { Some(listed(&causes)) }
    }

    /// What tells two runs apart: `Zen 4, commit 0123456789`.
    pub(crate) fn in_brief(&self) -> String {
        let label = self.label().map(|label| format!(", {label}")).unwrap_or_default();
        let flags = String::from_iter(self.all_flags().iter().map(|flags| format!(", {flags}")));
        format!("{}, commit {}{flags}{label}", self.machine_in_brief(), self.provenance.revision())
    }

    /// One line, for under a chart or a finding.
    pub(crate) fn footer(&self) -> String {
        let build = &self.provenance.build;
        let commit = self.provenance.revision();
        let mut parts = vec![self.machine()];
        parts.add_all(self.vector_path().map(String::from));
        parts.push(self.toolchain_in_brief().into());
        parts.add_all(self.build_details());
        parts.push(self.provenance.day().into());
        parts.push(match &build.package {
            Some(Package { name, .. }) => {
                format!("{name}, commit {commit} · countout {}", build.version)
            }
            None => format!("countout, commit {commit}"),
        });
        parts.add_all(self.label().map(String::from));
        if !self.doubts.is_empty() {
            parts.push("not for citing".into());
        }
        parts.join(" · ")
    }

    pub(crate) fn citation(&self) -> String {
        let Provenance { build, date, .. } = self.provenance;
        let mut setting = vec![self.machine(), format!("caches {}", self.caches()), self.system()];
        setting.add_all(self.vector_path().map(|path| format!("{path} path")));
        setting.push(self.toolchain().into());
        if self.runtime.is_none() {
            setting.push(format!("opt-level {}", build.opt_level));
        }
        setting.add_all(self.build_details());
        setting.add_all(self.label().map(String::from));
        let doubts = self.unfit().map(|causes| format!("; {causes}, not for citing"));
        format!(
            "{}, run of {date} on {}{}",
            self.code(),
            setting.join(", "),
            doubts.unwrap_or_default()
        )
    }

    /// All of its provenance, labelled.
    pub(crate) fn fields(&self) -> Vec<(&'static str, String)> {
        let Provenance { date, command, seed, build, machine, vector_path, allocator } =
            self.provenance;
        let or = |text: String, absent: &str| if text.is_empty() { absent.into() } else { text };
        let conditions = list_of(machine.conditions.iter().map(|each| each.words()));
        let mut fields =
            vec![("Date", date.clone()), ("Command", command.clone()), ("Seed", seed.to_string())];
        let commit = ("Commit", self.provenance.revision());
        match &build.package {
            Some(Package { name, version }) => fields.add_all([
                ("Crate", format!("{name} {version}")),
                commit,
                ("Measured with", format!("countout {}", build.version)),
            ]),
            None => fields.add_all([("Version", build.version.clone()), commit]),
        }
        fields.add_all([
            ("Compiler", build.rustc.clone()),
            ("Profile", format!("{}, opt-level {}", build.profile, build.opt_level)),
            ("Flags", or([&*build.flags, &build.cargo_flags].join(" ").trim().into(), "none")),
            ("CPU", self.machine()),
            ("Cores", machine.cores.to_string()),
            ("Caches", self.caches()),
        ]);
        if !vector_path.is_empty() {
            fields.push(("Vector path", vector_path.clone()));
        }
        fields.add_all([
            ("System", machine.os.clone()),
            ("Allocator", allocator.clone()),
            ("Conditions", or(conditions.join(", "), "none known")),
        ]);
        if !build.crates.is_empty() {
            fields.push(("Crates", self.crates()));
        }
        for Variant { name, .. } in self.variants {
            fields.add_all(self.variant(name).map(|flags| ("Variant", format!("{name}: {flags}"))));
        }
        fields.add_all(
            self.runtime.clone().map(|runtime| ("Program's compiler or runtime", runtime)),
        );
        fields
    }
}

pub(crate) fn without_brackets(version: &str) -> &str {
    version.split(" (").next().unwrap_or_default()
}

pub(crate) fn crates_of(build: &Build) -> String {
    list_of(build.crates.iter().map(|Package { name, version }| format!("{name} {version}")))
        .join(", ")
}
