//! Where a replaced run file goes.

use std::fs;
use std::path::Path;

use countout_results::{RUN_FILE, Run, RunFile, sort_with};

use crate::lists::ToList;
use crate::names::within;

pub(super) const ARCHIVE: &str = "archive";
pub(super) const A_PROGRAM: &str = "a judged program";
/// How many replaced runs of a study are kept, where not all are.
const LATEST: usize = 10;

/// A free path within the report for the run file of `folder`, named after the run's date.
pub(super) fn place(report: &Path, folder: &str, run: Option<&RunFile>) -> String {
    let date = run.map_or("unreadable", date).chars().filter(char::is_ascii_alphanumeric);
    let date: String = date.take(20).collect();
    let places = [date.clone()].into_iter().chain((2..).map(|n| format!("{date}-{n}")));
    places
        .map(|name| path(&name, folder))
        .find(|path| !report.join(path).exists())
        .unwrap_or_default()
}

/// The archived runs of a study that must go to make room for one more.
pub(super) fn all_but_the_latest(report: &Path, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(report.join(ARCHIVE)).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).to_list();
    // A folder that someone renamed is theirs to keep.
    names.retain(|name| is_a_date(name) && report.join(path(name, folder)).is_file());
    sort_with(&mut names, String::cmp);
    names.iter().rev().skip(LATEST - 1).map(|name| path(name, folder)).to_list()
}

pub(super) fn describe_run(run: &Run) -> String {
    match run.points.len() {
        1 => "a run of 1 point".into(),
        count => format!("a run of {count} points"),
    }
}

pub(super) fn notice(file: &Path, old: Option<&RunFile>, new: &str, kept: &Path) -> String {
    let old = match old {
        Some(old @ RunFile::Bench(run)) => format!("{}, from {}", describe_run(run), date(old)),
        Some(old) => format!("{A_PROGRAM}, from {}", date(old)),
        None => "unreadable".into(),
    };
    format!("Replaced {} ({old}) with {new}. The old one is now {}", file.display(), kept.display())
}

fn path(name: &str, folder: &str) -> String {
    format!("{ARCHIVE}/{name}/{}", within(folder, RUN_FILE))
}

fn date(run: &RunFile) -> &str {
    &run.provenance().date
}

fn is_a_date(name: &str) -> bool {
    name.contains('Z') && name.chars().all(|c| c.is_ascii_digit() || "TZ-".contains(c))
}
