//! Which folder a benchmark's runs go to.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use countout_report::{Folder, RESERVED_FOLDERS, SCRATCH, may_replace};
use countout_results::{RUN_FILE, Run};

use super::publish::publish;
use super::unfinished;
use crate::measure::Plan;

pub(crate) struct Destination {
    /// A scratch run locks this too, which keeps two runs from sharing the machine.
    main: Folder,
    scratch: Option<Folder>,
    /// Whether the user named the folder.
    is_chosen: bool,
}

impl Destination {
    pub(crate) fn open(reports: &Path, out: Option<&Path>) -> Result<Self> {
        let main = Folder::open(out.unwrap_or(reports))?;
        unfinished::recover_unfinished(&main)?;
        Ok(Self { main, scratch: None, is_chosen: out.is_some() })
    }

    /// Only a standard run of the usual code replaces the studies in `reports`.
    pub(crate) fn settle(&mut self, plan: &Plan, is_standard: bool) -> Result<()> {
        if is_standard || self.is_chosen {
            self.scratch = None;
        } else {
            self.turn_to_scratch()?;
        }
        self.folder().expect_studies(&plan.studies())
    }

    pub(crate) fn expect_comparison(&self, commit: &str) -> Result<()> {
        self.folder().expect_comparison(commit)
    }

    pub(crate) fn keep_unfinished(&self, runs: &[Run]) {
        unfinished::keep(&self.main, runs);
    }

    /// Draws the report, and returns its page.
    pub(crate) fn save(&mut self, runs: &[Run]) -> Result<PathBuf> {
        let mut write = || {
            if runs.iter().any(|run| run.settings.interrupted) {
                self.turn_to_scratch()?;
            }
            let staged = self.folder().stage_runs(runs, self.scratch.is_none())?;
            // From here on, the next command would finish the move.
            unfinished::forget(&self.main);
            publish(self.folder(), &staged).map(|()| self.folder().page())
        };
        let saved = write().map_err(|error| rescue(runs, error));
        unfinished::forget(&self.main);
        saved
    }

    fn folder(&self) -> &Folder {
        self.scratch.as_ref().unwrap_or(&self.main)
    }

    fn turn_to_scratch(&mut self) -> Result<()> {
        if self.scratch.is_none() {
            self.scratch = Some(Folder::open(&self.main.path().join(SCRATCH))?);
        }
        Ok(())
    }
}

/// A crate may have had a `reports/` long before it met countout.
pub(crate) fn expect_no_files_of_the_users(reports: &Path) -> Result<()> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let is_report = |folder: &Path| entries(folder).any(|e| e.path().join(RUN_FILE).is_file());
    if is_report(reports) || is_report(&reports.join(SCRATCH)) {
        return Ok(());
    }
    for entry in entries(reports).filter(|e| !e.file_name().as_encoded_bytes().starts_with(b".")) {
        let is_ours = RESERVED_FOLDERS.iter().any(|folder| entry.file_name() == *folder);
        ensure!(
            is_ours || may_replace(&entry.path())?,
            "{} was not written by countout, so that folder seems to be your own; move it, or \
             write elsewhere with --out DIR",
            entry.path().display()
        );
    }
    Ok(())
}

/// Minutes of measuring are not lost to a folder that went bad meanwhile.
fn rescue(runs: &[Run], error: Error) -> Error {
    let save = || {
        let folder = countout_system::new_temporary_folder()?;
        for run in runs {
            let study = folder.join(&run.study.name);
            fs::create_dir(&study)?;
            fs::write(study.join(RUN_FILE), run.to_json()?)?;
        }
        anyhow::Ok(folder)
    };
    match save() {
        Ok(folder) => anyhow!(
            "{error:#}\nThe measurements are safe; to draw them: countout report {}",
            folder.display()
        ),
        Err(_) => error,
    }
}

#[test]
fn only_a_standard_run_of_the_usual_code_goes_to_the_report_itself() {
    use crate::measure::Options;

    let cards = crate::Bench::new("cards").sizes([10, 20]).input(|n, _| n);
    let cards = cards.contender("queue", |&n| n).contender("stack", |&n| n);
    let here = tempfile::tempdir().unwrap();
    let reports = here.path().join("reports");
    let out = here.path().join("out");
    let goes_to = |options: Options, out: Option<&Path>, is_usual_code| {
        let plan = Plan::new(&[&cards], options).unwrap();
        let mut destination = Destination::open(&reports, out).unwrap();
        destination.settle(&plan, plan.is_standard() && is_usual_code).unwrap();
        destination.folder().path().to_owned()
    };
    let only = |filter: &str| Options { filter: Some(filter.into()), ..Options::default() };
    for standard in [Options::default(), only("cards")] {
        assert_eq!(goes_to(standard.clone(), None, true), reports);
        assert_eq!(goes_to(standard, None, false), reports.join(SCRATCH));
    }
    for narrow in [
        only("queue"),
        Options { quick: true, ..only("cards") },
        Options { rounds: Some(3), ..only("cards") },
        Options { sizes: Some(vec![10]), ..only("cards") },
    ] {
        assert_eq!(goes_to(narrow.clone(), None, true), reports.join(SCRATCH));
        assert_eq!(goes_to(narrow, Some(&out), true), out);
    }
}
