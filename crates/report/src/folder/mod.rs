//! A report on disk: who may write it, and what a new run replaces.

mod archive;
mod contents;
mod signature;
mod staging;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail, ensure};
use countout_results::{Judged, RUN_FILE, Run, RunFile};

pub(crate) use contents::load;
pub use contents::{BadRunFiles, JUDGED, load_runs};
pub use signature::may_replace;
pub use staging::finish_publishing;

use archive::ARCHIVE;

use crate::export;
use crate::model::{Contents, Dataset};
use crate::site::{Files, HEADLINE, PAGES, Site};
use crate::text::slug;

const LOCK: &str = ".countout-lock";

/// A report's folder, locked against other writers.
///
/// The `stage_` methods change nothing that a reader sees; [`finish_publishing`] then does.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    lock: File,
    notices: Mutex<Vec<String>>,
}

impl Folder {
    /// Makes the folder if need be, proves it writable, and finishes what a killed run left.
    pub fn open(path: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::options().append(true).create(true).open(path.join(LOCK)));
        let lock = lock.with_context(|| format!("cannot write to {}", path.display()))?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "another countout is using {}; wait for it, since two at once spoil each other's times",
                path.display()
            );
        }
        staging::probe(path).with_context(|| format!("cannot write to {}", path.display()))?;
        finish_publishing(path)?;
        Ok(Self { path: path.to_owned(), lock, notices: Mutex::default() })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The page to open.
    pub fn page(&self) -> PathBuf {
        self.path.join(PAGES[1])
    }

    /// Sentences on what the staged files replace, and where that is kept.
    pub fn notices(&self) -> Vec<String> {
        self.notices.lock().map(|notices| notices.clone()).unwrap_or_default()
    }

    /// A handle that keeps the folder locked for as long as any process has it.
    pub fn share_lock(&self) -> std::io::Result<File> {
        self.lock.try_clone()
    }

    /// Finds, before anything is measured, what would stop these studies from being written.
    pub fn expect_studies(&self, names: &[&str]) -> Result<()> {
        ensure!(
            !self.path.join(RUN_FILE).exists(),
            "{} holds one study or program; choose another folder",
            self.path.display()
        );
        let folders: Vec<String> = names.iter().map(|name| slug(name)).collect();
        for folder in
            folders.iter().map(String::as_str).chain([ARCHIVE]).map(|folder| self.path.join(folder))
        {
            if folder.exists() {
                staging::probe(&folder)
                    .with_context(|| format!("cannot write to {}", folder.display()))?;
            }
        }
        contents::read(&self.path, &folders)?;
        let pages = folders.iter().map(|folder| format!("{folder}/{}", PAGES[0]));
        let fixed = PAGES.into_iter().chain(export::NAMES).chain([HEADLINE]).map(String::from);
        fixed.chain(pages).try_for_each(|path| self.expect_ours(&path))
    }

    /// As [`expect_studies`](Self::expect_studies), for a judged program's page.
    pub fn expect_judged(&self) -> Result<()> {
        let holds_a_benchmark = self.path.join(export::NAMES[0]).exists()
            || matches!(RunFile::load(&self.path.join(RUN_FILE)), Ok(RunFile::Bench(_)));
        ensure!(
            !holds_a_benchmark,
            "{} holds a benchmark's report; choose another folder",
            self.path.display()
        );
        PAGES.into_iter().chain([export::JUDGED]).try_for_each(|path| self.expect_ours(path))
    }

    /// Stages the report with these runs in place of their studies' old ones.
    pub fn stage_runs(&self, runs: &[Run], keep_replaced: bool) -> Result<()> {
        let folders: Vec<String> = runs.iter().map(|run| slug(&run.study.name)).collect();
        let mut contents = contents::read(&self.path, &folders)?;
        contents.studies.extend(folders.iter().cloned().zip(runs.iter().cloned()));
        contents.studies.sort_by(|a, b| a.0.cmp(&b.0));
        let mut files = Site::of_studies(&contents)?.into_files()?;
        let mut old_charts = Vec::new();
        for (folder, run) in folders.iter().zip(runs) {
            let new = RunFile::Bench(Box::new(run.clone()));
            old_charts.extend(self.replace_run_file(folder, &new, keep_replaced, &mut files)?);
        }
        self.stage(files, old_charts)
    }

    /// Stages a judged program's page, in place of the folder's old one, whose run is archived.
    pub fn stage_judged(&self, judged: &Judged) -> Result<()> {
        let mut files = Site::of_judged(judged)?.into_files()?;
        let old_charts = self.replace_run_file(
            "",
            &RunFile::Judged(Box::new(judged.clone())),
            true,
            &mut files,
        )?;
        self.stage(files, old_charts)
    }

    /// Stages everything drawn again from the folder's run files.
    pub fn stage_redraw(&self) -> Result<()> {
        let own = self.path.join(RUN_FILE);
        if own.exists() {
            let RunFile::Judged(judged) = RunFile::load(&own).map_err(contents::bad)? else {
                let problem = anyhow!(
                    "{} is one study's folder; name the report's folder, above it",
                    self.path.display()
                );
                return Err(contents::bad(problem));
            };
            return self.stage(Site::of_judged(&judged)?.into_files()?, Vec::new());
        }
        let contents = contents::read(&self.path, &[])?;
        let mut files = match (&contents.studies[..], &contents.judged[..]) {
            ([], []) => return Err(contents::no_run_file(&self.path)),
            ([], _) => {
                [(export::JUDGED.into(), export::judged(&Dataset::of(&contents))?.into())].into()
            }
            _ => Site::of_studies(&contents)?.into_files()?,
        };
        for (folder, judged) in &contents.judged {
            let own = Site::of_judged(judged)?.into_files()?;
            files.extend(own.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
        }
        self.stage(files, Vec::new())
    }

    /// Adds a run file, and archives the old one if asked to or if it cannot be read. Returns the
    /// paths of the old one's charts.
    fn replace_run_file(
        &self,
        folder: &str,
        new: &RunFile,
        keep: bool,
        files: &mut Files,
    ) -> Result<Vec<String>> {
        let path = format!("{folder}/{RUN_FILE}").trim_start_matches('/').to_owned();
        let file = self.path.join(&path);
        files.insert(path, new.to_json()?);
        if !file.exists() {
            return Ok(Vec::new());
        }
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let (date, site) = match RunFile::parse(&bytes) {
            Ok(RunFile::Bench(run)) => {
                let date = run.provenance.date.clone();
                (
                    Some(date),
                    Site::of_studies(&Contents {
                        studies: vec![(folder.into(), *run)],
                        judged: Vec::new(),
                    })?,
                )
            }
            Ok(RunFile::Judged(judged)) => {
                (Some(judged.provenance.date.clone()), Site::of_judged(&judged)?)
            }
            Err(_) => (None, Site::default()),
        };
        if keep || date.is_none() {
            let place = archive::place(&self.path, folder, date.as_deref());
            let kept = self.path.join(&place);
            let notice =
                format!("The run that was in {} is now {}", file.display(), kept.display());
            self.notices.lock().iter_mut().for_each(|notices| notices.push(notice.clone()));
            files.insert(place, bytes);
        }
        Ok(site.chart_paths().collect())
    }

    fn stage(&self, files: Files, mut old_charts: Vec<String>) -> Result<()> {
        files
            .keys()
            .filter(|path| !path.ends_with(RUN_FILE))
            .try_for_each(|path| self.expect_ours(path))?;
        old_charts.retain(|path| !files.contains_key(path) && self.expect_ours(path).is_ok());
        staging::stage(&self.path, files, old_charts)
    }

    fn expect_ours(&self, path: &str) -> Result<()> {
        let path = self.path.join(path);
        ensure!(
            may_replace(&path)?,
            "{} was not written by countout and will not be replaced; move it, or choose another folder",
            path.display()
        );
        Ok(())
    }
}
