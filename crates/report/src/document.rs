//! A page's content, free of any markup: the one source of its Markdown and its HTML.

use crate::chart::Chart;
use crate::model::{Race, Sources};
use crate::text::one_line;

#[derive(Debug, Clone, Default)]
pub(crate) struct Line(pub(crate) Vec<Span>);

#[derive(Debug, Clone)]
pub(crate) enum Span {
    Text(String),
    Code(String),
    Strong(String),
    Link(String, Target),
}

/// Paths are relative to the report's folder.
#[derive(Debug, Clone)]
pub(crate) enum Target {
    File(String),
    /// An anchor on a study's page. In HTML, all studies share the overview's page.
    Study {
        folder: String,
        anchor: String,
    },
    /// A folder with a page of its own in both forms.
    Page(String),
}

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
    Findings(Vec<Finding>),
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
        language: &'static str,
        text: String,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Finding {
    pub(crate) anchor: String,
    pub(crate) sentence: Line,
    /// Names the run.
    pub(crate) source: String,
    /// The same in a few words, for Markdown, which has no button to copy it with.
    pub(crate) source_in_brief: String,
    /// Whether the overview repeats it.
    pub(crate) is_key: bool,
    pub(crate) races: Vec<Race>,
}

#[derive(Debug, Clone)]
pub(crate) struct Table {
    pub(crate) caption: String,
    /// Names the runs.
    pub(crate) source: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Line>>,
    /// The same figures as plain numbers, under a header.
    pub(crate) data: Option<Vec<Vec<String>>>,
}

impl Table {
    /// Adds to the caption what the cells' marks mean, and whether the runs differ in kind.
    pub(crate) fn new(
        mut caption: String,
        sources: &Sources<'_>,
        columns: Vec<Column>,
        rows: Vec<Vec<Line>>,
    ) -> Self {
        const FOOTNOTES: [(&str, &str); 2] = [
            (" †", "Rests on a call of over a second, whose time is probably overestimated."),
            (" ‡", "An order of magnitude only: the faster time is mostly the overhead of a call."),
        ];
        for (mark, note) in FOOTNOTES {
            if rows.iter().flatten().any(|cell| cell.plain().contains(mark)) {
                caption += &format!("{mark} {note}");
            }
        }
        caption.extend(sources.mixing().map(|sentence| format!(" {sentence}")));
        Self { caption, source: sources.citation(), columns, rows, data: None }
    }

    /// Drops the columns of these titles, and any in which every cell is empty.
    pub(crate) fn without(mut self, titles: &[&str]) -> Self {
        for index in (0..self.columns.len()).rev() {
            let is_empty = self.rows.iter().all(|row| row[index].plain().is_empty());
            if is_empty || titles.contains(&&*self.columns[index].title) {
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

/// Joins strings, spans and lines into a line.
macro_rules! spans {
    ($($part:expr),* $(,)?) => {
        $crate::document::Line([$($crate::document::Line::from($part).0),*].concat())
    };
}
pub(crate) use spans;

pub(crate) fn code(text: &str) -> Span {
    Span::Code(text.into())
}

pub(crate) fn words(title: &str) -> Column {
    Column { title: title.into(), is_figure: false }
}

pub(crate) fn figures(title: &str) -> Column {
    Column { title: title.into(), is_figure: true }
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

pub(crate) fn strong(text: &str) -> Span {
    Span::Strong(text.into())
}

impl Span {
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Strong(text) | Self::Link(text, _) => text,
        }
    }
}

impl Line {
    pub(crate) fn plain(&self) -> String {
        one_line(&self.0.iter().map(Span::text).collect::<String>())
    }

    pub(crate) fn join(lines: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        lines.into_iter().reduce(|joined, next| spans![joined, separator, next]).unwrap_or_default()
    }
}

impl From<Span> for Line {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Span::Text(text).into()
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
