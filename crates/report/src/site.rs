//! From run files to the bytes of every other file in a report.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use countout_results::Judged;

use crate::chart;
use crate::document::Block;
use crate::export;
use crate::format::{html, markdown};
use crate::model::{Contents, Dataset, StudyView, sources};
use crate::pages::{self, Drawing};

pub(crate) const PAGES: [&str; 2] = ["README.md", "index.html"];
pub(crate) const HEADLINE: &str = "headline.md";
/// Each holds a bitmap of about 40 MB.
const MOST_THREADS: usize = 4;

/// Paths within a report, with `/` between their parts, and the files' contents.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// A report whose charts are laid out but not yet painted, which is the slow part.
#[derive(Default)]
pub(crate) struct Site {
    pub(crate) texts: BTreeMap<String, String>,
    pub(crate) figures: Vec<Drawing>,
}

impl Site {
    pub(crate) fn of_studies(contents: &Contents) -> Result<Self> {
        let dataset = Dataset::of(contents);
        let views = StudyView::all(&dataset);
        let mut site = Self::default();
        let mut parts = vec![pages::overview::page(&dataset, &views)];
        for view in &views {
            let page = pages::study::page(view);
            site.texts.insert(
                format!("{}/{}", view.folder, PAGES[0]),
                markdown::page(&page.blocks, view.folder),
            );
            site.figures.extend(page.figures);
            parts.push(page.blocks);
        }
        site.add_pages(&parts)?;
        let source = format!("Source: {}.", sources(&views).citation());
        let mut headline = pages::headline::tables(&views);
        headline.push(Block::Paragraph(source.into()));
        site.texts.insert(HEADLINE.into(), markdown::page(&headline, ""));
        let names = export::names(&dataset).iter().map(|&name| name.into());
        site.texts.extend(names.zip(export::files(&dataset)?));
        Ok(site)
    }

    pub(crate) fn of_judged(judged: &Judged, is_in_a_report: bool) -> Result<Self> {
        let contents =
            Contents { judged: vec![(String::new(), judged.clone())], ..Contents::default() };
        let dataset = Dataset::of(&contents);
        let page = pages::judged::page(&dataset, &dataset.programs[0], is_in_a_report);
        let mut site = Self { figures: page.figures, ..Self::default() };
        site.add_pages(&[page.blocks])?;
        site.texts.insert(export::JUDGED.into(), export::judged(&dataset)?);
        Ok(site)
    }

    fn add_pages(&mut self, parts: &[Vec<Block>]) -> Result<()> {
        self.texts.extend(
            PAGES
                .map(String::from)
                .into_iter()
                .zip([markdown::page(&parts[0], ""), html::page(parts)?]),
        );
        Ok(())
    }

    pub(crate) fn into_files(self) -> Result<Files> {
        let paint = |figure: &Drawing| {
            let scene = figure.chart.scene();
            Ok(paths(&figure.path)
                .into_iter()
                .zip([chart::svg(&scene)?.into_bytes(), chart::png(&scene)?]))
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let mut files: Files =
            self.texts.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
        std::thread::scope(|scope| {
            let shares = self.figures.chunks(self.figures.len().div_ceil(threads).max(1));
            let painters: Vec<_> = shares
                .map(|share| scope.spawn(|| share.iter().map(paint).collect::<Result<Vec<_>>>()))
                .collect();
            for painter in painters {
                files.extend(
                    painter
                        .join()
                        .map_err(|_| anyhow!("drawing a chart failed"))??
                        .into_iter()
                        .flatten(),
                );
            }
            Ok(files)
        })
    }
}

pub(crate) fn paths(chart: &str) -> [String; 2] {
    ["svg", "png"].map(|extension| format!("{chart}.{extension}"))
}
