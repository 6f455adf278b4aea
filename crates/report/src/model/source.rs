//! Where figures come from, and how that is said.

use std::rc::Rc;

use countout_results::{Judged, Method, Package, Provenance, Summary, Unfit};
use countout_study::Outcome;

use super::cpu;
use crate::text::{distinct, listed};

/// One run, as the source of some series.
#[derive(Debug, Clone)]
pub(crate) struct Source<'a> {
    pub(crate) provenance: &'a Provenance,
    /// The study or the program that was run.
    pub(crate) subject: &'a str,
    /// The report that holds it, as the user named that.
    pub(crate) report: &'a str,
    /// The compiler or the runtime of what was timed.
    pub(crate) toolchain: String,
    /// Only countout's own solvers have one.
    pub(crate) vector_path: Option<&'a str>,
    /// Only calls that were timed in process have one.
    pub(crate) method: Option<Method>,
    /// Each reason not to cite it: the cause, and what to do.
    pub(crate) doubts: Vec<(&'static str, String)>,
}

impl<'a> Source<'a> {
    pub(super) fn of_study(summary: &Summary<'a>, report: &'a str) -> Self {
        let doubts = summary.doubts().into_iter().map(|doubt| (doubt.cause, doubt.advice));
        let run = summary.run;
        Self {
            doubts: doubts.collect(),
            method: Some(run.method),
            ..Self::of_countout(&run.provenance, &run.study.name, report)
        }
    }

    pub(super) fn of_program(judged: &'a Judged, report: &'a str) -> Self {
        let is_faulty = judged.verdict() >= Outcome::RuntimeError;
        let faulty = ("a program that failed", "Mend it, and judge it again.".into());
        Self {
            provenance: &judged.provenance,
            subject: &judged.program.name,
            report,
            toolchain: judged.runtime.clone().unwrap_or(format!("{} code", judged.language)),
            vector_path: None,
            method: None,
            doubts: Vec::from_iter(is_faulty.then_some(faulty)),
        }
    }

    /// For countout's own solvers, timed as whole processes in the same run as this program.
    pub(super) fn of_solvers(&self) -> Self {
        let unoptimized = (Unfit::Unoptimized.cause(), Unfit::Unoptimized.remedy().into());
        let doubts = Vec::from_iter((!self.provenance.build.optimized).then_some(unoptimized));
        Self { doubts, ..Self::of_countout(self.provenance, "countout's solvers", self.report) }
    }

    fn of_countout(provenance: &'a Provenance, subject: &'a str, report: &'a str) -> Self {
        let (toolchain, vector_path) =
            (provenance.build.rustc.clone(), Some(&*provenance.vector_path));
        let vector_path = vector_path.filter(|_| provenance.build.package.is_none());
        Self {
            provenance,
            subject,
            report,
            toolchain,
            vector_path,
            method: None,
            doubts: Vec::new(),
        }
    }

    /// `Zen 4`, or else what the CPU reports.
    pub(crate) fn machine_in_brief(&self) -> &'a str {
        let cpu = &self.provenance.machine.cpu;
        cpu::generation(cpu).unwrap_or(cpu)
    }

    /// `Zen 4, AMD EPYC (family 25, model 17)`.
    pub(crate) fn machine(&self) -> String {
        let cpu = &self.provenance.machine.cpu;
        cpu::generation(cpu).map_or(cpu.clone(), |generation| format!("{generation}, {cpu}"))
    }

    /// `Zen 4, commit 0123456789`.
    pub(crate) fn in_brief(&self) -> String {
        let label = self.label().map(|label| format!(", {label}")).unwrap_or_default();
        format!("{}, commit {}{label}", self.machine_in_brief(), self.provenance.revision())
    }

    /// `countout, commit 0123456789, 2026-01-31, Zen 4`.
    pub(crate) fn short_citation(&self) -> String {
        let provenance = self.provenance;
        let code = provenance.build.package.as_ref().map_or("countout", |package| &package.name);
        let doubt = if self.doubts.is_empty() { "" } else { "; not for citing" };
        let (commit, day) = (provenance.revision(), provenance.day());
        let label = self.label().map(|label| format!(", {label}")).unwrap_or_default();
        format!("{code}, commit {commit}, {day}, {}{label}{doubt}", self.machine_in_brief())
    }

    /// What every copy of its figures must say, if they are not today's kind of time.
    fn label(&self) -> Option<&'static str> {
        (self.method == Some(Method::BestSample)).then_some("best-sample times")
    }

    pub(crate) fn caches(&self) -> Vec<(&'a str, u64)> {
        self.provenance.machine.cache_sizes()
    }

    pub(crate) fn toolchain_in_brief(&self) -> &str {
        self.toolchain.split(" (").next().unwrap_or_default()
    }

    pub(crate) fn shares_machine_with(&self, other: &Source<'_>) -> bool {
        self.provenance.machine.same_hardware(&other.provenance.machine)
    }

    /// Every field, labelled.
    pub(crate) fn fields(&self) -> Vec<(&'static str, String)> {
        let mut provenance = self.provenance.clone();
        provenance.machine.cpu = self.machine();
        let mut fields = provenance.fields();
        if self.vector_path.is_none() && self.provenance.build.package.is_none() {
            fields.push(("Program's compiler or runtime", self.toolchain.clone()));
        }
        fields
    }

    /// What the run comes from, if that makes it unfit to cite.
    pub(crate) fn unfit(&self) -> Option<String> {
        let causes: Vec<String> = self.doubts.iter().map(|&(cause, _)| cause.into()).collect();
        (!causes.is_empty()).then(|| listed(&causes))
    }

    fn code(&self) -> String {
        let (build, commit) = (&self.provenance.build, self.provenance.revision());
        let countout = format!("countout {}", build.version);
        match &build.package {
            Some(Package { name, version }) => {
                format!("{name} {version}, commit {commit}, measured with {countout}")
            }
            None => format!("{countout}, commit {commit}"),
        }
    }

    fn system(&self) -> String {
        let machine = &self.provenance.machine;
        machine.conditions.iter().fold(machine.os.clone(), |text, each| text + ", " + each.words())
    }

    pub(crate) fn citation(&self) -> String {
        let (Provenance { build, date, machine, .. }, code) = (self.provenance, self.code());
        let mut setting = vec![self.machine(), format!("caches {}", machine.caches), self.system()];
        setting.extend(self.vector_path.map(|path| format!("{path} path")));
        setting.push(self.toolchain.clone());
        let is_ours = self.toolchain == build.rustc;
        setting.extend(
            build.profile.split_once(", ").filter(|_| is_ours).map(|(_, level)| level.into()),
        );
        setting.extend(self.label().map(String::from));
        let doubts = self.unfit().map(|causes| format!("; {causes}, not for citing"));
        format!("{code}, run of {date} on {}{}", setting.join(", "), doubts.unwrap_or_default())
    }

    fn footer(&self) -> String {
        let (build, commit) = (&self.provenance.build, self.provenance.revision());
        let commit = match &build.package {
            Some(Package { name, .. }) => {
                format!("{name}, commit {commit} · countout {}", build.version)
            }
            None => format!("countout, commit {commit}"),
        };
        let machine = self.machine();
        let start = [Some(&*machine), self.vector_path].into_iter().flatten();
        let rest = [self.toolchain_in_brief(), self.provenance.day(), &commit];
        let doubt = (!self.doubts.is_empty()).then_some("not for citing");
        start.chain(rest).chain(self.label()).chain(doubt).collect::<Vec<&str>>().join(" · ")
    }
}

/// The sources of what one chart, table or page shows, each with the name that it goes by there,
/// unless its citation says as much.
#[derive(Default)]
pub(crate) struct Sources<'a>(pub(super) Vec<(Option<String>, Rc<Source<'a>>)>);

impl<'a, 'b> FromIterator<&'b Rc<Source<'a>>> for Sources<'a> {
    fn from_iter<I: IntoIterator<Item = &'b Rc<Source<'a>>>>(sources: I) -> Self {
        Self(
            sources
                .into_iter()
                .map(|source| (Some(source.subject.into()), source.clone()))
                .collect(),
        )
    }
}

impl Sources<'_> {
    pub(crate) fn citation(&self) -> String {
        self.described(|source| source.citation()).join("; and ")
    }

    /// A line or two, for under a table. What the runs share is said once.
    pub(crate) fn in_brief(&self) -> String {
        let parts: [fn(&Source<'_>) -> String; 5] = [
            |source| source.code(),
            |source| source.provenance.day().into(),
            |source| source.machine(),
            |source| source.system(),
            |source| source.toolchain_in_brief().into(),
        ];
        let parts =
            parts.map(|part| listed(&distinct(self.0.iter().map(|(_, source)| part(source)))));
        let label = self.0.iter().find_map(|(_, source)| source.label());
        parts.join("; ")
            + &label.map(|label| format!("; {label}")).unwrap_or_default()
            + &self.unfit().map(|causes| format!("; {causes}, not for citing")).unwrap_or_default()
    }

    /// One line per source.
    pub(crate) fn footer(&self) -> Vec<String> {
        self.described(|source| source.footer())
    }

    /// What any of them comes from, if that makes it unfit to cite.
    pub(crate) fn unfit(&self) -> Option<String> {
        let doubts = self.0.iter().flat_map(|(_, source)| &source.doubts);
        let causes = distinct(doubts.map(|&(cause, _)| cause.to_owned()));
        (!causes.is_empty()).then(|| listed(&causes))
    }

    /// `different machines and commits`, if they are from such.
    pub(crate) fn difference(&self) -> Option<&'static str> {
        let (_, first) = self.0.first()?;
        let machines = self.0.iter().any(|(_, other)| !other.shares_machine_with(first));
        let revision = first.provenance.revision();
        let commits = self.0.iter().any(|(_, other)| other.provenance.revision() != revision);
        let methods = distinct(self.0.iter().filter_map(|(_, source)| source.method));
        match (machines, commits) {
            _ if methods.len() > 1 => Some("different methods, whose times cannot be compared"),
            (true, true) => Some("different machines and commits"),
            (true, false) => Some("different machines"),
            (false, true) => Some("different commits"),
            (false, false) => None,
        }
    }

    /// A sentence that says so, and which is which.
    pub(crate) fn mixing(&self) -> Option<String> {
        let which = self.described(|source| source.in_brief());
        Some(format!("These runs are of {} ({}).", self.difference()?, which.join("; ")))
    }

    /// Each different description once. If there are several, each starts with whose it is.
    fn described(&self, describe: fn(&Source<'_>) -> String) -> Vec<String> {
        let texts = distinct(self.0.iter().map(|(_, source)| describe(source)));
        if texts.len() == 1 {
            return texts;
        }
        let with_names = |text: &String| {
            let sharing = self.0.iter().filter(|(_, source)| describe(source) == *text);
            let names = listed(&distinct(sharing.filter_map(|(name, _)| name.clone())));
            if names.is_empty() { text.clone() } else { format!("{names}: {text}") }
        };
        texts.iter().map(with_names).collect()
    }
}
