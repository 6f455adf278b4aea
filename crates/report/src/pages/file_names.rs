//! What a chart's file is called. These names are public.

use countout_study::Outline;

use crate::lists::distinct;
use crate::names::{hashed, readable};

/// The names of a study's own charts, which a workload's must not get.
const OF_A_STUDY: [&str; 6] =
    ["lead", "limit-time", "allocations", "java-memory", "per-element", "all-studies"];

/// For a chart of a workload, a parameter or a set. Of names that would give the same file, all but
/// the plain one get a hash.
pub(crate) fn file_name(outline: &Outline, name: &str, chart: &str) -> String {
    let plain = readable(name);
    let names = outline.workloads.iter().flat_map(|workload| [&*workload.name, workload.group()]);
    let alike = distinct(names.filter(|other| readable(other) == plain));
    let start = if alike.len() > 1 && plain != name { hashed(&plain, name) } else { plain };
    let file = format!("{start}-{chart}");
    if OF_A_STUDY.contains(&&*file) { format!("workload_{file}") } else { file }
}
