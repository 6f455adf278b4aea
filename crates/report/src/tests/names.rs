//! What a user's names become on the disk.

use std::fs;

use countout_results::Run;

use super::{site, users};
use crate::{Folder, finish_publishing};

fn run(workloads: &[&str]) -> Run {
    users(workloads, |name| (name.contender == "c0" && name.size == 10).then_some(50.0))
}

fn time_charts(run: Run) -> Vec<String> {
    let paths = site(run).figures.into_iter().map(|figure| figure.path);
    let names = paths.filter_map(|path| Some(path.strip_suffix("-time")?[6..].to_owned()));
    names.filter(|name| name != "limit").collect()
}

#[test]
fn a_chart_has_a_hash_only_on_a_clash() {
    let run = users(&["Cargo.lock", "a_b", "a-c", "A c"], |name| Some(name.size as f64));
    let names = time_charts(run);
    assert_eq!(names[..3], ["cargo-lock", "a_b", "a-c"]);
    assert!(names[3].starts_with("a-c_"), "{names:?}");
}

#[test]
fn studies_whose_names_differ_in_case_keep_a_folder_each() {
    let here = tempfile::tempdir().unwrap();
    let folders_after = |name: &str| {
        let mut run = run(&["default"]);
        run.study.name = name.into();
        Folder::open(here.path()).unwrap().stage_runs(&[run], false).unwrap();
        finish_publishing(here.path()).unwrap();
        let entries = fs::read_dir(here.path()).unwrap().map(Result::unwrap);
        let studies = entries.filter(|entry| entry.path().join("run.json").exists());
        let mut names = Vec::from_iter(studies.map(|e| e.file_name().into_string().unwrap()));
        names.sort();
        names
    };
    assert_eq!(folders_after("Sort"), ["sort"]);
    let both = folders_after("sort");
    assert!(both.len() == 2 && both[1].starts_with("sort_"), "{both:?}");
    assert_eq!([folders_after("Sort"), folders_after("sort")], [both.clone(), both]);
}
