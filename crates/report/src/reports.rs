//! Charts and tables on demand.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::chart::scene::Scene;
use crate::chart::{self, Chart, Face, Look};
use crate::format::{csv, latex, markdown};
use crate::model::{Contents, Dataset, Selection};
use crate::text::distinct;
use crate::{folder, table};

/// A longer text would leave no room for the figures.
const LONGEST_TEXT: usize = 300;

/// The run files of one or more reports, from which any selection can be drawn.
///
/// ```no_run
/// use countout_report::{Look, Reports, Selection};
///
/// let reports = Reports::load(&["reports"])?;
/// let svg = reports.svg(&Selection::of("josephus").at(1000), &Look::default())?;
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Debug)]
pub struct Reports(Vec<(String, Contents)>);

/// The markup of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// With units and bands, and the citation below.
    Markdown,
    /// One row per figure, with plain numbers and its citation.
    Csv,
    /// As Markdown, in floats that fit an article's page.
    Latex,
}

impl Reports {
    /// Each path is a report's folder, a folder with one run file, or a run file.
    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let load = |path: &Path| Ok((path.display().to_string(), folder::load(path)?));
        let paths = distinct(paths.iter().map(AsRef::as_ref));
        paths.into_iter().map(load).collect::<Result<_>>().map(Self)
    }

    /// A chart as SVG.
    pub fn svg(&self, selection: &Selection, look: &Look) -> Result<String> {
        chart::svg(&self.scene(selection, look)?)
    }

    /// A chart as PNG, at twice its size.
    pub fn png(&self, selection: &Selection, look: &Look) -> Result<Vec<u8>> {
        chart::png(&self.scene(selection, look)?)
    }

    /// A table with its citation.
    pub fn table(
        &self,
        selection: &Selection,
        title: Option<&str>,
        format: TableFormat,
    ) -> Result<String> {
        expect_short(selection, &[title])?;
        let dataset = self.dataset();
        let selected = dataset.select(selection)?;
        // A study that is told around its default solver has more contenders than a page has room for.
        let is_told = selected.entries.iter().any(|entry| entry.series.is_default());
        let table = table::of(&if is_told { selected.main_part() } else { selected }, title);
        match format {
            TableFormat::Markdown => Ok(markdown::quoted_table(&table)),
            TableFormat::Csv => csv::table(&table),
            TableFormat::Latex => Ok(latex::table(&table)),
        }
    }

    fn dataset(&self) -> Dataset<'_> {
        Dataset::of_reports(&Vec::from_iter(
            self.0.iter().map(|(name, contents)| (&**name, contents)),
        ))
    }

    fn scene(&self, selection: &Selection, look: &Look) -> Result<Scene> {
        let texts = [&look.title, &look.subtitle, &look.x_label, &look.y_label];
        expect_short(selection, &texts.map(Option::as_deref))?;
        let widths = Look::WIDTHS;
        ensure!(
            look.width.is_none_or(|width| widths.contains(&width)),
            "--width is from {} to {} pixels",
            widths.start(),
            widths.end()
        );
        let font = look.font.as_deref().map(Face::load).transpose()?;
        let scene = Chart::of(&self.dataset().select(selection)?, look, font).scene();
        if let Some(missing) = scene.missing_character() {
            let name = look.font.as_ref().map(|path| path.display().to_string());
            bail!(
                "{} has no {missing:?} (U+{:04X}); name a font that has it with --font FILE",
                name.as_deref().unwrap_or("the built-in font"),
                u32::from(missing)
            );
        }
        Ok(scene)
    }
}

fn expect_short(selection: &Selection, texts: &[Option<&str>]) -> Result<()> {
    let labels = selection.labels.iter().map(|(_, text)| &**text);
    let longest = texts.iter().flatten().copied().chain(labels).map(|t| t.chars().count()).max();
    ensure!(
        longest <= Some(LONGEST_TEXT),
        "a title or label has at most {LONGEST_TEXT} characters"
    );
    Ok(())
}
