//! A page's content, free of any markup: the one source of its Markdown and its HTML.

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
        title: String,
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
    /// Whether the overview repeats it.
    pub(crate) is_key: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Table {
    pub(crate) caption: String,
    /// Names the run.
    pub(crate) source: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Line>>,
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
    Block::Heading { level, anchor, text: text.into() }
}

impl Line {
    pub(crate) fn plain(&self) -> String {
        let texts = self.0.iter().map(|span| match span {
            Span::Text(text) | Span::Code(text) | Span::Strong(text) | Span::Link(text, _) => {
                text.as_str()
            }
        });
        one_line(&texts.collect::<String>())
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
