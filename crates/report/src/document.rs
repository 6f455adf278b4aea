//! A page's content, free of any markup: the one source of its Markdown and its HTML.

use crate::chart::Chart;
use crate::line::{Footnote, Line, Span};
use crate::model::Sources;
use crate::text::capitalized;

#[derive(Debug, Clone)]
pub(crate) enum Block {
    /// Level 1 is the page's title.
    Heading {
        level: u8,
        anchor: String,
        text: String,
        /// Whether HTML folds its section away.
        is_folded: bool,
    },
    Paragraph(Line),
    Warning(Line),
    Findings(Vec<Citable>),
    /// Invisible. They keep links alive to findings that this page does not make.
    Anchors(Vec<String>),
    Table(Table),
    /// `path` lacks the extension.
    Chart {
        path: String,
        chart: Box<Chart>,
        /// The command line that draws it.
        command: String,
    },
    /// With a label, the code is folded away under it.
    Code {
        label: Option<String>,
        language: String,
        text: String,
    },
}

/// A finding in words.
#[derive(Debug, Clone)]
pub(crate) struct Citable {
    pub(crate) anchor: String,
    pub(crate) sentence: Line,
    /// Names the run.
    pub(crate) source: String,
    /// The same in a few words, for Markdown, which has no button to copy it with.
    pub(crate) source_in_brief: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// Its title, then any further sentences.
    pub(crate) caption: Vec<String>,
    /// Names the runs.
    pub(crate) source: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Line>>,
    /// The same figures as plain numbers, under a header.
    pub(crate) data: Option<Vec<Vec<String>>>,
}

impl Table {
    /// Every row has the same columns. Adds to the caption what the cells' marks mean, and whether
    /// the runs differ in kind.
    pub(crate) fn new(
        mut caption: Vec<String>,
        sources: &Sources<'_>,
        rows: Vec<Vec<Cell>>,
    ) -> Self {
        let is_used =
            |mark| rows.iter().flatten().any(|(_, line)| line.0.contains(&Span::Mark(mark)));
        let footnotes =
            Footnote::ALL.into_iter().filter(|&mark| is_used(mark)).map(Footnote::forms);
        let footnotes =
            footnotes.map(|[mark, _, words]| format!("{} {}.", mark.trim(), capitalized(words)));
        caption.extend(footnotes.chain(sources.mixing()));
        let columns = rows.iter().take(1).flatten().map(|(column, _)| column.clone()).collect();
        let rows = rows.into_iter().map(|row| row.into_iter().map(|(_, line)| line).collect());
        Self { caption, source: sources.citation(), columns, rows: rows.collect(), data: None }
    }

    pub(crate) fn without_empty_columns(mut self) -> Self {
        for index in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[index].is_empty()) {
                self.columns.remove(index);
                self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        self
    }

    /// `None` without rows.
    pub(crate) fn block(self) -> Option<Block> {
        (!self.rows.is_empty()).then_some(Block::Table(self))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub(crate) title: String,
    pub(crate) is_figure: bool,
}

pub(crate) type Cell = (Column, Line);

pub(crate) fn words(title: &str, content: impl Into<Line>) -> Cell {
    (Column { title: title.into(), is_figure: false }, content.into())
}

pub(crate) fn figure(title: &str, content: impl Into<Line>) -> Cell {
    (Column { title: title.into(), is_figure: true }, content.into())
}

pub(crate) fn heading(level: u8, anchor: String, text: &str) -> Block {
    Block::Heading { level, anchor, text: text.into(), is_folded: false }
}

/// Heads a section of an appendix.
pub(crate) fn folded(anchor: String, text: &str) -> Block {
    Block::Heading { level: 3, anchor, text: text.into(), is_folded: true }
}

pub(crate) fn paragraph(line: impl Into<Line>) -> Block {
    Block::Paragraph(line.into())
}

/// `None` for blank text.
pub(crate) fn prose(text: &str) -> Option<Block> {
    (!text.trim().is_empty()).then(|| paragraph(text))
}
