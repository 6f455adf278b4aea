//! A page's content, free of any markup: the one source of its Markdown and its HTML.

use crate::chart::Chart;
use crate::line::Line;
use crate::table::Table;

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
    /// Where a judged program's page leads back to.
    Anchor(&'static str),
    Table(Table),
    /// JSON, from which a page's script answers a reader's choice of two contenders.
    Lookup(String),
    Chart(Box<Drawing>),
    /// Where there is room.
    SideBySide(Vec<Block>),
    /// With a label, the code is folded away under it.
    Code {
        label: Option<String>,
        language: String,
        text: String,
    },
}

/// A chart, and where it lies in a report.
pub(crate) struct Drawing {
    /// Without the extension.
    pub(crate) path: String,
    pub(crate) chart: Chart,
    /// The command line that draws it.
    pub(crate) command: String,
}

/// A finding, a conclusion or a verdict, in words.
pub(crate) struct Citable {
    pub(crate) anchor: String,
    /// What a copy starts with, where the sentence leans on the heading above it.
    pub(crate) context: String,
    pub(crate) sentence: Line,
    /// Names the run.
    pub(crate) source: String,
    /// The same in a few words, for Markdown, which has no button to copy it with.
    pub(crate) source_in_brief: String,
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

impl Table {
    /// `None` without rows.
    pub(crate) fn block(self) -> Option<Block> {
        if self.rows.is_empty() { None } else { Some(Block::Table(self)) }
    }
}

/// `None` for blank text.
pub(crate) fn prose(text: &str) -> Option<Block> {
    if text.trim().is_empty() { None } else { Some(paragraph(text)) }
}
