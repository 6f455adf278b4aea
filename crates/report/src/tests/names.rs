//! What a user's names become on the disk.

use std::fs;

use countout_results::{Run, RunFile};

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
fn a_chart_has_a_hash_only_on_a_clash_or_if_it_always_had_one() {
    let run = users(&["Cargo.lock", "a_b", "a-c", "A c"], |name| Some(name.size as f64));
    let names = time_charts(run.clone());
    assert_eq!(names[..3], ["cargo-lock", "a_b", "a-c"]);
    assert!(names[3].starts_with("a-c_"), "{names:?}");

    let json = String::from_utf8(RunFile::Bench(run.into()).to_json().unwrap()).unwrap();
    let older = RunFile::parse(json.replace(r#""format":4"#, r#""format":2"#).as_bytes());
    let Ok(RunFile::Bench(older)) = older else { panic!("{older:?}") };
    assert!(time_charts(*older)[0].starts_with("argolock_"));
}

#[test]
fn a_study_keeps_the_folder_that_it_has() {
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
    let released = crate::text::slug("Sort");
    fs::rename(here.path().join("sort"), here.path().join(&released)).unwrap();
    assert_eq!(folders_after("Sort"), [&*released]);
    assert_eq!(folders_after("sort"), [&*released, "sort"]);
    assert!(folders_after("SORT")[2].starts_with("sort_"));
}
