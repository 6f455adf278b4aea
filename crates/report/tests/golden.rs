//! Fixed run files give the very pages, CSVs and charts that are kept in `golden/`.
//!
//! After a change that is meant, `UPDATE_GOLDEN=1 cargo test --test golden` rewrites them.

use std::fs;
use std::path::Path;

use countout_report::{Folder, finish_publishing};

const BUILT_IN: (&str, &str) = ("cards", "cards.json");
const JUDGED: (&str, &str) = ("judged/java-stack-insert", "java-stack-insert.json");
const MEANS: (&str, &str) = ("cards", "../../../../results/tests/fixtures/format-4-bench.json");
const USERS: (&str, &str) = ("distinct", "distinct.json");

/// Every file below a folder, by its path from there.
fn files(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => found.extend(files(&entry.path()).iter().map(|file| format!("{name}/{file}"))),
            false => found.push(name),
        }
    }
    found.sort();
    found
}

/// Compares the list of files, every page and CSV, and one chart.
fn assert_golden(name: &str, runs: &[(&str, &str)], chart: &str) {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let report = tempfile::tempdir().unwrap();
    for (folder, run) in runs {
        let folder = report.path().join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::copy(golden.join("runs").join(run), folder.join("run.json")).unwrap();
    }
    Folder::open(report.path()).unwrap().stage_redraw().unwrap();
    finish_publishing(report.path()).unwrap();

    let mut drawn = files(report.path());
    drawn.retain(|file| !file.ends_with(".countout-lock"));
    fs::write(report.path().join("files.txt"), drawn.join("\n") + "\n").unwrap();
    drawn.retain(|file| [".md", ".html", ".csv"].iter().any(|end| file.ends_with(end)));
    for file in drawn.iter().map(String::as_str).chain(["files.txt", chart]) {
        let (actual, expected) = (report.path().join(file), golden.join(name).join(file));
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            fs::create_dir_all(expected.parent().unwrap()).unwrap();
            fs::copy(&actual, &expected).unwrap();
        }
        let is_same = fs::read(&actual).unwrap() == fs::read(&expected).unwrap();
        assert!(is_same, "{expected:?} differs from {:?}", report.keep().join(file));
    }
}

#[test]
fn a_built_in_study() {
    assert_golden("built-in", &[BUILT_IN], "cards/lead.svg");
}

#[test]
fn a_run_of_means() {
    assert_golden("means", &[MEANS], "cards/lead.svg");
}

#[test]
fn a_judged_program() {
    assert_golden("judged", &[("", JUDGED.1)], "deck-time.svg");
}

#[test]
fn a_users_study() {
    assert_golden("users", &[USERS], "distinct/random-speedup.svg");
}

#[test]
fn a_folder_with_all_three() {
    assert_golden("all", &[BUILT_IN, JUDGED, USERS], "distinct/limit-time.svg");
}
