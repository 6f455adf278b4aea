//! Charts and tables on demand.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use countout_study::Outline;

use crate::chart::scene::Scene;
use crate::chart::{self, Chart, Face, Look};
use crate::format::{csv, latex, markdown};
use crate::lists::distinct;
use crate::rows::{Contents, Dataset};
use crate::selection::Selection;
use crate::text::SIGNATURE_ON_DEMAND;
use crate::{folder, table};

/// A longer text would leave no room for the figures.
const LONGEST_TEXT: usize = 300;

/// The run files of one or more reports, from which any selection can be drawn.
#[derive(Debug)]
pub struct Reports {
    loaded: Vec<(String, Contents<'static>)>,
    warnings: Vec<String>,
}

/// The markup of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
        let mut loaded = Vec::new();
        let mut warnings = Vec::new();
        for path in distinct(paths.iter().map(AsRef::as_ref)) {
            let mut faults = Vec::new();
            let contents = folder::load_past(path, &mut |fault| {
                faults.push(fault);
                Ok(())
            });
            loaded.push((
                path.display().to_string(),
                contents.map_err(|error| faults.pop().unwrap_or(error))?,
            ));
            warnings.extend(faults.iter().map(|fault| format!("{fault:#}")));
        }
        Ok(Self { loaded, warnings: distinct(warnings) })
    }

    /// Why any run file was left out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The studies that were measured.
    pub fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.loaded.iter().flat_map(|(_, contents)| &contents.studies).map(|(_, run)| &run.study)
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
        let of = |metric| {
            dataset.select(&Selection { metric, is_for_a_table: true, ..selection.clone() })
        };
        let mut first = of(selection.metric)?;
        // A study that is told around its default solver has more contenders than a post has room for.
        let all = first.by_interest.clone();
        if selection.studies.len() == 1
            && first.entries.iter().any(|entry| entry.series.is_default())
        {
            first = first.main_part();
        }
        let left_out =
            Vec::from_iter(all.into_iter().filter(|name| !first.by_interest.contains(name)));
        let mut metrics = vec![first];
        for &metric in &selection.more_metrics {
            metrics.push(of(metric)?.part(|entry| !left_out.contains(&entry.name())));
        }
        let table = table::of(&metrics, title);
        match format {
            TableFormat::Markdown => Ok(markdown::quoted_table(&table)),
            TableFormat::Csv => csv::write(table.data),
            TableFormat::Latex => Ok(latex::table(&table)),
        }
    }

    fn dataset(&self) -> Dataset<'_> {
        Dataset::of_reports(&Vec::from_iter(
            self.loaded.iter().map(|(name, contents)| (&**name, contents)),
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
        ensure!(
            selection.more_metrics.is_empty(),
            "a chart shows one metric; a table can show several"
        );
        let dataset = self.dataset();
        let selected = dataset.select(selection)?;
        for (name, _) in &look.colors {
            let shown = &selected.by_interest;
            ensure!(
                shown.contains(&&**name),
                "--color: the chart has no {name:?}; choose from {}",
                shown.join(", ")
            );
        }
        let mut scene = Chart::of(&selected, look, font).scene();
        scene.signature = SIGNATURE_ON_DEMAND;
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
