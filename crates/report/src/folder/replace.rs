//! Draws a report with new runs in place of old ones.

use std::fs;

use anyhow::{Context, Result, anyhow};
use countout_results::{Judged, RUN_FILE, Run, RunFile};

use super::contents::{self, JUDGED};
use super::lock::Folder;
use super::staging::Changes;
use super::{archive, bounds, signature};
use crate::export;
use crate::model::Dataset;
use crate::site::{self, Site};
use crate::text::{url, within};

impl Folder {
    /// Stages the report with these runs in place of their studies' old ones, which are archived.
    /// Without `keep_replaced`, the archive keeps only the last few of each study.
    pub fn stage_runs(&self, runs: &[Run], keep_replaced: bool) -> Result<()> {
        let names = Vec::from_iter(runs.iter().map(|run| &*run.study.name));
        let folders = contents::homes(self.path(), &names);
        let mut runs = runs.to_vec();
        for (folder, run) in folders.iter().zip(&mut runs) {
            // Its charts keep their names, so that links to them keep working.
            let old = RunFile::load(&self.path().join(folder).join(RUN_FILE));
            run.hashes_names |= matches!(old, Ok(RunFile::Bench(old)) if old.hashes_names);
        }
        let mut contents = contents::read(self.path(), &folders)?;
        contents.studies.extend(folders.iter().cloned().zip(runs.iter().cloned()));
        contents.studies.sort_by(|a, b| a.0.cmp(&b.0));
        let mut changes = Changes::writing(Site::of_studies(&contents)?.into_files()?);
        for (folder, run) in folders.iter().zip(runs) {
            self.replace_run_file(folder, &RunFile::Bench(Box::new(run)), &mut changes)?;
            if !keep_replaced {
                changes.removals.extend(archive::all_but_the_latest(self.path(), folder));
            }
        }
        self.stage(changes)
    }

    /// Stages a judged program's page, in place of the folder's old one, whose run is archived.
    #[cfg(feature = "commands")]
    pub fn stage_judged(&self, judged: &Judged) -> Result<()> {
        let mut changes =
            Changes::writing(Site::of_judged(judged, self.is_in_a_report())?.into_files()?);
        self.replace_run_file("", &RunFile::Judged(Box::new(judged.clone())), &mut changes)?;
        self.stage(changes)
    }

    /// Stages everything drawn again from the folder's run files.
    #[cfg(feature = "commands")]
    pub fn stage_redraw(&self) -> Result<()> {
        let at_top = self.path().join(RUN_FILE);
        if at_top.exists() {
            let RunFile::Judged(judged) = RunFile::load(&at_top).map_err(contents::bad)? else {
                return Err(contents::bad(anyhow!(
                    "{} is one study's folder; name the report's folder, above it",
                    self.path().display()
                )));
            };
            let files = Site::of_judged(&judged, self.is_in_a_report())?.into_files()?;
            return self.stage(Changes { files, removals: self.charts_on_page("") });
        }
        self.lock_judged()?;
        let contents = contents::read(self.path(), &[])?;
        let mut files = match (&contents.studies[..], &contents.judged[..]) {
            ([], []) => return Err(contents::no_run_file(self.path())),
            ([], _) => {
                [(export::JUDGED.into(), export::judged(&Dataset::of(&contents))?.into())].into()
            }
            _ => Site::of_studies(&contents)?.into_files()?,
        };
        for (folder, judged) in &contents.judged {
            let page = Site::of_judged(judged, !contents.studies.is_empty())?.into_files()?;
            files.extend(page.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
        }
        let folders = contents
            .studies
            .iter()
            .map(|(at, _)| at)
            .chain(contents.judged.iter().map(|(at, _)| at));
        self.stage(Changes {
            files,
            removals: folders.flat_map(|at| self.charts_on_page(at)).collect(),
        })
    }

    fn stage(&self, mut changes: Changes) -> Result<()> {
        let is_users = |path: &String| signature::is_users_chart(&self.path().join(path));
        changes.removals.retain(|path| !is_users(path));
        for path in Vec::from_iter(changes.files.keys().filter(|path| is_users(path)).cloned()) {
            changes.files.remove(&path);
            self.staged().notices.push(format!(
                "Kept your chart {}. It has the name of one of the report's own; move it to get that one back.",
                self.path().join(path).display()
            ));
        }
        changes.stage(self.path())
    }

    /// The charts that a folder's page shows now. Any other file there is not the report's to remove.
    fn charts_on_page(&self, folder: &str) -> Vec<String> {
        let page = fs::read_to_string(self.path().join(within(folder, site::PAGES[0])))
            .unwrap_or_default();
        let files = fs::read_dir(self.path().join(folder)).into_iter().flatten().flatten();
        let charts = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".svg")?.to_owned()));
        let shown = charts.filter(|chart| page.contains(&format!("]({}.svg)", url(chart))));
        shown.flat_map(|chart| site::paths(&within(folder, &chart))).collect()
    }

    /// Whether this is `judged/NAME` in a report with a page to link back to.
    fn is_in_a_report(&self) -> bool {
        let above =
            self.path().canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        above.is_some_and(|path| {
            path.ends_with(JUDGED) && path.with_file_name(export::NAMES[0]).exists()
        })
    }

    /// `countout judge` locks only its program's folder.
    fn lock_judged(&self) -> Result<()> {
        self.staged().also_locked.clear();
        for name in contents::folders_with_runs(&self.path().join(JUDGED))? {
            bounds::expect_inside(self.path(), &format!("{JUDGED}/{name}/{RUN_FILE}"))?;
            let folder = Self::open(&self.path().join(JUDGED).join(name))?;
            self.staged().also_locked.push(folder);
        }
        Ok(())
    }

    /// Adds a run file, archives the old one, and removes the old one's charts.
    fn replace_run_file(&self, folder: &str, new: &RunFile, changes: &mut Changes) -> Result<()> {
        let path = within(folder, RUN_FILE);
        let file = self.path().join(&path);
        changes.files.insert(path, new.to_json()?);
        if !file.exists() {
            return Ok(());
        }
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let old = RunFile::parse(&bytes).ok();
        let place = archive::place(self.path(), folder, old.as_ref());
        self.staged().notices.push(archive::notice(
            &file,
            old.as_ref(),
            new,
            &self.path().join(&place),
        ));
        changes.files.insert(place, bytes);
        changes.removals.extend(self.charts_on_page(folder));
        Ok(())
    }
}
