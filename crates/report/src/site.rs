//! From run files to the bytes of every other file in a report.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use countout_results::{Judged, Run};

use crate::chart::{self, Chart};
use crate::document::Block;
use crate::export;
use crate::format::{html, markdown};
use crate::pages::{self, StudyView};

pub(crate) const PAGES: [&str; 2] = ["README.md", "index.html"];
pub(crate) const HEADLINE: &str = "headline.md";
/// Each holds a bitmap of about 40 MB.
const MOST_THREADS: usize = 4;

/// Paths within a report, with `/` between their parts, and the files' contents.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// The run files of a report, each with its folder.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) studies: Vec<(String, Run)>,
    pub(crate) judged: Vec<(String, Judged)>,
}

/// A report whose charts are laid out but not yet painted, which is the slow part.
#[derive(Default)]
pub(crate) struct Site {
    pub(crate) texts: BTreeMap<String, String>,
    pub(crate) charts: Vec<Chart>,
}

impl Site {
    pub(crate) fn of_studies(contents: &Contents) -> Result<Self> {
        let views: Vec<StudyView<'_>> = contents
            .studies
            .iter()
            .map(|(folder, run)| StudyView::new(folder, run, &contents.judged))
            .collect();
        let mut site = Self::default();
        let mut parts = vec![pages::overview::page(&views)];
        for view in &views {
            let page = pages::study::page(view);
            site.texts.insert(
                format!("{}/{}", view.folder, PAGES[0]),
                markdown::page(&page.blocks, view.folder),
            );
            site.charts.extend(page.charts);
            parts.push(page.blocks);
        }
        site.add_pages(&parts)?;
        let source =
            Block::Paragraph(format!("Source: {}.", pages::overview::sources(&views)).into());
        let headline: Vec<Block> =
            pages::overview::headline(&views).into_iter().chain([source]).collect();
        site.texts.insert(HEADLINE.into(), markdown::page(&headline, ""));
        let exports = export::files(&views.iter().map(|view| &view.summary).collect::<Vec<_>>())?;
        site.texts.extend(export::NAMES.map(String::from).into_iter().zip(exports));
        Ok(site)
    }

    pub(crate) fn of_judged(judged: &Judged) -> Result<Self> {
        let page = pages::judged::page(judged);
        let mut site = Self { charts: page.charts, ..Self::default() };
        site.add_pages(&[page.blocks])?;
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

    pub(crate) fn chart_paths(&self) -> impl Iterator<Item = String> {
        self.charts.iter().flat_map(paths)
    }

    pub(crate) fn into_files(self) -> Result<Files> {
        let paint = |chart: &Chart| {
            let scene = chart.scene();
            Ok(paths(chart)
                .into_iter()
                .zip([chart::svg(&scene)?.into_bytes(), chart::png(&scene)?]))
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let mut files: Files =
            self.texts.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
        std::thread::scope(|scope| {
            let shares = self.charts.chunks(self.charts.len().div_ceil(threads).max(1));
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

fn paths(chart: &Chart) -> [String; 2] {
    ["svg", "png"].map(|extension| format!("{}.{extension}", chart.path))
}
