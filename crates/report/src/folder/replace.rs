//! Decides what a new run or a new drawing replaces in a report.

use std::borrow::Cow;
use std::fs;

use anyhow::{Context, Result, anyhow};
use countout_results::{Judged, RUN_FILE, Run, RunFile, sort_with};

use super::contents::{self, JUDGED};
use super::lock::Folder;
use super::staging::Update;
use super::{archive, bounds, signature};
use crate::export;
use crate::lists::{AddAll, ToList, list_of};
use crate::names::{url, within};
use crate::site::{self, Files, Site};

/// Files that wait for [`finish_publishing`](super::finish_publishing).
#[derive(Debug)]
pub struct Staged {
    /// Sentences on what they replace, and where that is kept.
    pub notices: Vec<String>,
    /// Judged programs' folders have locks of their own, which must be held until then.
    _also_locked: Vec<Folder>,
}

impl Folder {
    /// Stages the report with these runs in place of their studies' old ones, which are archived.
    /// Without `keep_replaced`, the archive keeps only the last few of each study.
    pub fn stage_runs(&self, runs: &[Run], keep_replaced: bool) -> Result<Staged> {
        let names = list_of(runs.iter().map(|run| &*run.study.name));
        let folders = contents::homes(self.path(), &names);
        let mut contents = contents::read(self.path(), &folders)?;
        contents.studies.add_all(folders.iter().cloned().zip(runs.iter().map(Cow::Borrowed)));
        sort_with(&mut contents.studies, |a, b| a.0.cmp(&b.0));

        let mut update =
            Update { files: Site::of_studies(&contents)?.into_files()?, ..Update::default() };
        let mut notices = Vec::new();
        for (folder, run) in folders.iter().zip(runs) {
            let bytes = run.to_json()?;
            let what = archive::describe_run(run);
            notices.add_all(self.replace_run_file(folder, bytes, &what, &mut update)?);
            if !keep_replaced {
                update.removals.add_all(archive::all_but_the_latest(self.path(), folder));
            }
        }
        self.stage(update, notices)
    }

    /// Stages a judged program's page, in place of the folder's old one, whose run is archived.
    #[cfg(feature = "commands")]
    pub fn stage_judged(&self, judged: &Judged) -> Result<Staged> {
        let mut update = Update { files: self.judged_page(judged)?, ..Update::default() };
        let notice =
            self.replace_run_file("", judged.to_json()?, archive::A_PROGRAM, &mut update)?;
        self.stage(update, list_of(notice))
    }

    /// Stages everything drawn again from the folder's run files.
    #[cfg(feature = "commands")]
    pub fn stage_redraw(&self) -> Result<Staged> {
        let at_top = self.path().join(RUN_FILE);
        if at_top.exists() {
            let RunFile::Judged(judged) = RunFile::load(&at_top).map_err(contents::bad)? else {
                return Err(contents::bad(anyhow!(
                    "{} is one study's folder; name the report's folder, above it",
                    self.path().display()
                )));
            };
            let update =
                Update { files: self.judged_page(&judged)?, removals: self.charts_on_page("") };
            return self.stage(update, Vec::new());
        }
        let also_locked = self.lock_judged()?;
        let contents = contents::read(self.path(), &[])?;
        if contents.is_empty() {
            return Err(contents::no_run_file(self.path()));
        }
        let removals = contents.folders().flat_map(|folder| self.charts_on_page(folder)).to_list();
        let staged =
            self.stage(Update { files: site::draw_all(&contents)?, removals }, Vec::new())?;
        Ok(Staged { _also_locked: also_locked, ..staged })
    }

    /// A chart that the user drew is neither replaced nor removed.
    fn stage(&self, mut update: Update, mut notices: Vec<String>) -> Result<Staged> {
        let is_users = |path: &String| signature::is_users_chart(&self.path().join(path));
        update.removals.retain(|path| !is_users(path));
        for path in list_of(update.files.keys().filter(|path| is_users(path)).cloned()) {
            update.files.remove(&path);
            notices.push(format!(
                "Kept your chart {}. It has the name of one of the report's own; move it to get that one back.",
                self.path().join(path).display()
            ));
        }
        update.stage(self.path())?;
        Ok(Staged { notices, _also_locked: Vec::new() })
    }

    /// Adds a run file, archives the old one, and removes the old one's charts. Returns a notice of that,
    /// which calls the new one `what`.
    fn replace_run_file(
        &self,
        folder: &str,
        new: Vec<u8>,
        what: &str,
        update: &mut Update,
    ) -> Result<Option<String>> {
        let path = within(folder, RUN_FILE);
        let file = self.path().join(&path);
        update.files.insert(path, new);
        if !file.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let old = RunFile::parse(&bytes).ok();
        let place = archive::place(self.path(), folder, old.as_ref());
        let notice = archive::notice(&file, old.as_ref(), what, &self.path().join(&place));
        update.files.insert(place, bytes);
        update.removals.add_all(self.charts_on_page(folder));
        Ok(Some(notice))
    }

    /// The charts that a folder's page shows now. Any other, such as the user's copy of one, is not
    /// the report's to remove.
    fn charts_on_page(&self, folder: &str) -> Vec<String> {
        let page = fs::read_to_string(self.path().join(within(folder, site::PAGES[0])))
            .unwrap_or_default();
        let files = fs::read_dir(self.path().join(folder)).into_iter().flatten().flatten();
        let charts = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".svg")?.to_owned()));
        let shown = charts.filter(|chart| page.contains(&format!("]({}.svg)", url(chart))));
        shown.flat_map(|chart| site::paths(&within(folder, &chart))).to_list()
    }

    /// It links back if this is `judged/NAME` in a report with a page.
    fn judged_page(&self, judged: &Judged) -> Result<Files> {
        let above =
            self.path().canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        let is_in_a_report = above.is_some_and(|path| {
            path.ends_with(JUDGED) && path.with_file_name(export::RESULTS).exists()
        });
        Site::of_judged(judged, is_in_a_report)?.into_files()
    }

    /// `countout judge` locks only its program's folder.
    fn lock_judged(&self) -> Result<Vec<Self>> {
        let mut locked = Vec::new();
        for name in contents::folders_with_runs(&self.path().join(JUDGED))? {
            bounds::expect_inside(self.path(), &format!("{JUDGED}/{name}/{RUN_FILE}"))?;
            locked.push(Self::open(&self.path().join(JUDGED).join(name))?);
        }
        Ok(locked)
    }
}
