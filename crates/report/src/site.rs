//! Drawing: from run files to the bytes of every other file in a report. It touches no disk.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use countout_results::Judged;

use crate::chart::Chart;
use crate::document::{Block, Drawing};
use crate::format::{html, markdown};
use crate::lists::{AddAll, list_of};
use crate::rows::{Contents, Dataset, StudyView, sources};
use crate::{chart, export, pages};

pub(crate) const PAGES: [&str; 2] = ["README.md", "index.html"];
pub(crate) const HEADLINE: &str = "headline.md";
/// Each holds a bitmap of about 40 MB.
const MOST_THREADS: usize = 4;

/// Paths within a report, with `/` between their parts, and the files' contents.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// A whole report: its studies' pages, and each judged program's.
#[cfg(feature = "commands")]
pub(crate) fn draw_all(contents: &Contents<'_>) -> Result<Files> {
    let has_studies = !contents.studies.is_empty();
    let mut files = if has_studies {
        Site::of_studies(contents)?.into_files()?
    } else {
        [(export::JUDGED.into(), export::judged(&Dataset::of(contents))?.into())].into()
    };
    for (folder, judged) in &contents.judged {
        let page = Site::of_judged(judged, has_studies)?.into_files()?;
        files.extend(page.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
    }
    Ok(files)
}

/// A report whose charts are laid out but not yet painted, which is the slow part.
#[derive(Default)]
pub(crate) struct Site {
    pub(crate) texts: BTreeMap<String, String>,
    pub(crate) figures: Vec<Drawing>,
}

impl Site {
    pub(crate) fn of_studies(contents: &Contents<'_>) -> Result<Self> {
        let dataset = Dataset::of(contents);
        let views = StudyView::all(&dataset);
        let (comparisons, texts) = pages::against::comparisons(contents)?;
        let mut site = Self::default();
        site.texts.extend(texts);
        let mut parts = vec![pages::overview::page(&dataset, &views, comparisons)];
        for view in &views {
            let page = pages::study::page(view);
            site.texts.insert(
                format!("{}/{}", view.folder, PAGES[0]),
                markdown::page(&page, view.folder),
            );
            parts.push(page);
        }
        site.add_pages(parts)?;
        let source = format!("Source: {}.", sources(&views).citation());
        let mut headline = pages::headline::tables(&views);
        headline.push(Block::Paragraph(source.into()));
        site.texts.insert(HEADLINE.into(), markdown::page(&headline, ""));
        site.texts.extend(
            export::names(&dataset).iter().map(|&name| name.into()).zip(export::files(&dataset)?),
        );
        Ok(site)
    }

    pub(crate) fn of_judged(judged: &Judged, is_in_a_report: bool) -> Result<Self> {
        let contents =
            Contents { judged: vec![(String::new(), judged.clone())], ..Contents::default() };
        let dataset = Dataset::of(&contents);
        let page = pages::judged::page(&dataset, &dataset.programs[0], is_in_a_report);
        let mut site = Self::default();
        site.add_pages(vec![page])?;
        site.texts.insert(export::JUDGED.into(), export::judged(&dataset)?);
        Ok(site)
    }

    /// The first part is the folder's own page. It may show the others' charts too.
    fn add_pages(&mut self, mut parts: Vec<Vec<Block>>) -> Result<()> {
        self.texts.insert(PAGES[0].into(), markdown::page(&parts[0], ""));
        self.texts.insert(PAGES[1].into(), html::page(&parts)?);
        self.figures = list_of(parts.remove(0).into_iter().filter_map(drawing));
        let others = list_of(parts.into_iter().flatten().filter_map(drawing));
        self.figures.retain(|shown| others.iter().all(|other| other.path != shown.path));
        self.figures.add_all(others);
        Ok(())
    }

    pub(crate) fn into_files(self) -> Result<Files> {
        let mut files = Files::new();
        for (path, text) in self.texts {
            files.insert(path, text.into_bytes());
        }
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let shares = self.figures.chunks(self.figures.len().div_ceil(threads).max(1));
        std::thread::scope(|scope| {
            let painters = list_of(shares.map(|share| scope.spawn(|| paint_all(share))));
            for painter in painters {
                files.extend(painter.join().map_err(|_| anyhow!("drawing a chart failed"))??);
            }
            Ok(files)
        })
    }
}

fn drawing(block: Block) -> Option<Drawing> {
    if let Block::Chart(drawing) = block { Some(*drawing) } else { None }
}

fn paint_all(drawings: &[Drawing]) -> Result<Files> {
    let mut files = Files::new();
    for drawing in drawings {
        files.extend(paint(&drawing.path, &drawing.chart)?);
    }
    Ok(files)
}

/// A chart's two files.
fn paint(path: &str, chart: &Chart) -> Result<[(String, Vec<u8>); 2]> {
    let scene = chart.scene();
    let [svg, png] = paths(path);
    Ok([(svg, chart::svg(&scene)?.into_bytes()), (png, chart::png(&scene)?)])
}

pub(crate) fn paths(chart: &str) -> [String; 2] {
    ["svg", "png"].map(|extension| format!("{chart}.{extension}"))
}
