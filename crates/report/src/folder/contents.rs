//! Finds the run files in a report's folder.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use countout_results::{RUN_FILE, RunFile, sort_with};
use countout_study::InputError;

use super::archive::ARCHIVE;
use super::signature::start_of;
use crate::lists::ToList;
use crate::names::{hashed, readable, told_apart, within};
use crate::rows::Contents;
use crate::site::PAGES;
use crate::text::SIGNATURE;

/// Within a report, the folder of the judged programs' folders.
pub const JUDGED: &str = "judged";

/// Within a report, the report of the runs that must not replace its own.
pub const SCRATCH: &str = "scratch";

/// A report's folders that hold no study.
pub const RESERVED_FOLDERS: [&str; 3] = [ARCHIVE, JUDGED, SCRATCH];

type OnBad<'a> = &'a mut dyn FnMut(anyhow::Error) -> Result<()>;

/// A missing or damaged run file is bad input, and no failure to write.
pub(super) fn bad(error: anyhow::Error) -> anyhow::Error {
    InputError::new(error).into()
}

/// The runs of any kind at a path: a run file, the folder of one, or a report's.
pub(crate) fn load(path: &Path) -> Result<Contents<'static>> {
    load_past(path, &mut Err)
}

/// As [`load`]. A run file in a report that cannot be read is left out if `on_bad` lets it pass.
pub(crate) fn load_past(path: &Path, on_bad: OnBad<'_>) -> Result<Contents<'static>> {
    let file = if path.is_dir() { path.join(RUN_FILE) } else { path.to_owned() };
    let mut contents = Contents::default();
    if path.is_dir() && !file.exists() {
        // It may be a report's folder of judged programs.
        let judged = if path.join(JUDGED).is_dir() { JUDGED } else { "" };
        contents = read_past(path, &[], judged, on_bad)?;
    } else {
        match RunFile::load(&file).map_err(bad)? {
            RunFile::Bench(run) => {
                contents.studies.push((readable(&run.study.name), Cow::Owned(*run)))
            }
            RunFile::Judged(judged) => contents.judged.push((String::new(), *judged)),
        }
    }
    if contents.is_empty() {
        return Err(no_run_file(path));
    }
    Ok(contents)
}

pub(super) fn no_run_file(path: &Path) -> anyhow::Error {
    bad(anyhow!(
        "{} holds no run file (STUDY/{RUN_FILE}); `countout bench` makes them",
        path.display()
    ))
}

/// Each study's folder. Of two names that would give the same, the later gets a hash.
pub(super) fn homes(report: &Path, studies: &[&str]) -> Vec<String> {
    let wanted = studies.iter().map(|&study| (study, home(report, study)));
    told_apart(wanted)
}

/// A study's folder: its name in lower case, with a hash if that is another's.
fn home(report: &Path, study: &str) -> String {
    let holder = |folder: &str| match RunFile::load(&report.join(folder).join(RUN_FILE)) {
        Ok(RunFile::Bench(run)) => Some(run.study.name),
        _ => None,
    };
    let plain = readable(study);
    let unique = hashed(&plain, study);
    let is_free = match holder(&plain) {
        Some(name) => name == study,
        None => holder(&unique).is_none() && !RESERVED_FOLDERS.contains(&&*plain),
    };
    if is_free { plain } else { unique }
}

/// Every run file but those in the folders to be `replaced`.
pub(super) fn read(report: &Path, replaced: &[String]) -> Result<Contents<'static>> {
    read_past(report, replaced, JUDGED, &mut Err)
}

/// Whether the folder's run file is another program's, and not a damaged one of ours.
pub(super) fn is_stray(folder: &Path) -> bool {
    let has = |file, words| start_of(&folder.join(file)).is_ok_and(|start| start.contains(words));
    let is_unreadable =
        || folder.join(RUN_FILE).is_file() && RunFile::load(&folder.join(RUN_FILE)).is_err();
    !has(RUN_FILE, "\"format\"") && !has(PAGES[0], SIGNATURE) && is_unreadable()
}

fn read_run(folder: &Path, on_bad: OnBad<'_>) -> Result<Option<RunFile>> {
    match RunFile::load(&folder.join(RUN_FILE)) {
        Err(error) if is_stray(folder) => {
            let _ = on_bad(bad(error));
            Ok(None)
        }
        loaded => loaded.map(Some).or_else(|error| on_bad(bad(error)).map(|()| None)),
    }
}

fn read_past(
    report: &Path,
    replaced: &[String],
    judged: &str,
    on_bad: OnBad<'_>,
) -> Result<Contents<'static>> {
    let mut contents = Contents::default();
    for folder in folders_with_runs(report)?.into_iter().filter(|folder| !replaced.contains(folder))
    {
        if let Some(RunFile::Bench(run)) = read_run(&report.join(&folder), on_bad)? {
            // Someone's copy of a study, kept beside it, is not part of the report.
            let name = &run.study.name;
            let home = if folder == readable(name) { folder.clone() } else { home(report, name) };
            if folder == home
                || !(replaced.contains(&home) || report.join(home).join(RUN_FILE).exists())
            {
                contents.studies.push((folder, Cow::Owned(*run)));
            }
        }
    }
    for name in folders_with_runs(&report.join(judged))? {
        let folder = within(judged, &name);
        if let Some(RunFile::Judged(judged)) = read_run(&report.join(&folder), on_bad)? {
            contents.judged.push((folder, *judged));
        }
    }
    Ok(contents)
}

pub(super) fn folders_with_runs(parent: &Path) -> Result<Vec<String>> {
    if !parent.is_dir() {
        return Ok(Vec::new());
    }
    let entries =
        fs::read_dir(parent).with_context(|| format!("cannot read {}", parent.display()))?;
    let with_runs = entries.flatten().filter(|entry| entry.path().join(RUN_FILE).is_file());
    let mut names: Vec<String> =
        with_runs.filter_map(|entry| entry.file_name().into_string().ok()).to_list();
    sort_with(&mut names, String::cmp);
    Ok(names)
}
