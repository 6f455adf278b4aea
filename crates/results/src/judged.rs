use countout_study::{Limit, Outcome, WorkloadInfo};
use serde::{Deserialize, Serialize};

use crate::{Estimate, Provenance, Style};

/// One program as `countout judge` ran it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    /// Where it comes from; its command holds the program's.
    pub provenance: Provenance,
    /// The study's name.
    pub study: String,
    /// The judge's limits.
    pub limit: Limit,
    /// `java`, `python`, `pypy`, `node` or `native`.
    pub language: String,
    /// The name and version of its interpreter or compiler, if that is known.
    pub runtime: Option<String>,
    /// The limits with that language's allowances.
    pub allowed: Allowance,
    /// The study's workloads.
    pub workloads: Vec<WorkloadInfo>,
    /// The different inputs that the program got.
    pub inputs_tried: u64,
    /// The gravest failure, on the smallest input found for it. None means accepted.
    pub failure: Option<Failure>,
    /// The judged program.
    pub program: Program,
    /// countout's own contenders, run the same way.
    pub beside: Vec<Program>,
    /// The program's source, if countout compiled it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceFile>,
    /// Whether it is the program of this name that the study's claims mean.
    pub is_studys_own: bool,
    /// The peak resident memory of an empty program in its language, if one was run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub empty_bytes: Option<u64>,
    /// What is not known of the limits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit_note: Option<String>,
    /// The inputs outside the workloads that came nearest to a limit, or exceeded one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_inputs: Vec<JudgedPoint>,
    /// Whether its output had other lines than the answer, and passed by its words alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_other_layout: bool,
}

/// A judged program's source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// The file's name, without its folder.
    pub name: String,
    /// Its text.
    pub text: String,
    /// The commands that compiled it and ran it.
    pub commands: Vec<String>,
}

/// What a program may use.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    /// Wall-clock time of the whole process.
    pub time_ns: u64,
    /// Peak resident memory above its idle size.
    pub extra_bytes: u64,
}

/// An input that a program failed on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// How it failed.
    pub outcome: Outcome,
    /// What was seen.
    pub detail: String,
    /// The input.
    pub input: String,
    /// Whether that is only its start, as older files have it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_input_cut: bool,
    /// The command that prints the input, if a workload made it.
    pub made_by: Option<String>,
    /// The right output; of a long one, the part around the first difference.
    pub expected: String,
    /// The program's output, likewise.
    pub actual: String,
}

/// One command's whole-process measurements.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// Its name.
    pub name: String,
    /// Its colour and marker.
    pub style: Style,
    /// The memory that does not count: its peak on the smallest input, or an empty program's
    /// if that is less.
    pub idle_bytes: u64,
    /// The sizes that it was run on.
    pub points: Vec<JudgedPoint>,
}

/// A program on one input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct JudgedPoint {
    /// The workload's name.
    pub workload: String,
    /// The input's size.
    pub size: u64,
    /// The verdict on this input.
    pub outcome: Outcome,
    /// The time of each run that ended with the right answer.
    pub elapsed_ns: Vec<u64>,
    /// Those runs' peak resident memory.
    pub peak_bytes: Vec<u64>,
}

impl Judged {
    /// Its language, as prose has it.
    pub fn language_in_prose(&self) -> &str {
        match &*self.language {
            "java" => "Java",
            "python" => "Python",
            "pypy" => "PyPy",
            "node" => "Node.js",
            "native" => "native code",
            other => other,
        }
    }

    /// The one verdict.
    pub fn verdict(&self) -> Outcome {
        self.failure.as_ref().map_or(Outcome::Accepted, |failure| failure.outcome)
    }

    /// The judged program, then ours.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        [&self.program].into_iter().chain(&self.beside)
    }

    /// The point that decides a workload: the largest with its gravest outcome. `None` if judging
    /// ended before the workload was decided.
    pub fn deciding_point(&self, workload: &str) -> Option<&JudgedPoint> {
        let points = self.program.points.iter().filter(|point| point.workload == workload);
        let gravest = points.max_by_key(|point| (point.outcome, point.size))?;
        let sizes = &self.workloads.iter().find(|known| known.name == workload)?.sizes;
        let last = sizes.iter().filter(|&&size| size <= self.limit.max_n).max();
        let finished = Some(&gravest.size) >= last && self.verdict() < Outcome::RuntimeError;
        if gravest.outcome != Outcome::Accepted || finished { Some(gravest) } else { None }
    }
}

impl JudgedPoint {
    /// The best run's time, with its band.
    pub fn time(&self) -> Option<Estimate> {
        Estimate::from_bests(&self.elapsed_ns.iter().map(|&ns| ns as f64).collect::<Vec<f64>>())
    }

    /// The median of the runs' peak memory.
    pub fn median_peak(&self) -> Option<u64> {
        let mut peaks = self.peak_bytes.clone();
        crate::sort_with(&mut peaks, u64::cmp);
        peaks.get(peaks.len() / 2).copied()
    }

    /// That median above an idle program's.
    pub fn extra_bytes(&self, idle_bytes: u64) -> Option<u64> {
        Some(self.median_peak()?.saturating_sub(idle_bytes))
    }
}
