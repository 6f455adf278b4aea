//! Text with its styles and links, free of any markup.

use crate::text::one_line;

#[derive(Debug, Clone, Default)]
pub(crate) struct Line(pub(crate) Vec<Span>);

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Span {
    Text(String),
    Code(String),
    Strong(String),
    Link(String, Target),
    /// The space between a figure and its band, which is the one place where a cell may wrap.
    Gap,
    Mark(Footnote),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Footnote {
    LongCall,
    OrderOfMagnitude,
    PageFaults,
}

impl Footnote {
    pub(crate) const ALL: [Self; 3] = [Self::LongCall, Self::OrderOfMagnitude, Self::PageFaults];

    /// Its mark, its word in a CSV, and what it says of a figure.
    pub(crate) fn forms(self) -> [&'static str; 3] {
        match self {
            Self::LongCall => [
                " †",
                "long-call",
                "rests on a call of over a second, whose time is probably overestimated",
            ],
            Self::OrderOfMagnitude => [
                " ‡",
                "order-of-magnitude",
                "an order of magnitude only: the faster time is mostly the overhead of a call",
            ],
            Self::PageFaults => [
                " §",
                "page-faults",
                "includes page faults, since the allocator gives freed memory back between calls",
            ],
        }
    }
}

/// Paths are relative to the report's folder.
#[derive(Debug, Clone, PartialEq)]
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

/// Joins strings, spans and lines into a line.
macro_rules! spans {
    ($($part:expr),* $(,)?) => {
        $crate::line::Line([$($crate::line::Line::from($part).0),*].concat())
    };
}
pub(crate) use spans;

pub(crate) fn code(text: &str) -> Span {
    Span::Code(text.into())
}

pub(crate) fn file_link(path: &str) -> Span {
    Span::Link(path.into(), Target::File(path.into()))
}

pub(crate) fn strong(text: &str) -> Span {
    Span::Strong(text.into())
}

impl Span {
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Strong(text) | Self::Link(text, _) => text,
            Self::Gap => " ",
            Self::Mark(footnote) => footnote.forms()[0],
        }
    }
}

impl Line {
    pub(crate) fn plain(&self) -> String {
        one_line(&self.0.iter().map(Span::text).collect::<String>())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|span| span.text().is_empty())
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

impl<T: Into<Self>> From<Option<T>> for Line {
    fn from(part: Option<T>) -> Self {
        part.map(Into::into).unwrap_or_default()
    }
}
