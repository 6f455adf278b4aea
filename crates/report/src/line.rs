//! Text with its styles and links, free of any markup.

use countout_results::Estimate;

use crate::lists::{ToList, list_of};
use crate::text::{capitalized, one_line};
use crate::units::Unit;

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
    Amount(Amount),
}

/// A number that a table can put into its column's unit, and into a CSV.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Amount {
    pub(crate) estimate: Estimate,
    pub(crate) unit: Unit,
    pub(crate) form: Form,
    /// How it reads by itself.
    pub(crate) text: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Bare,
    Banded,
    /// Its text stands as it is, as `a tie` does.
    Words,
}

impl Amount {
    pub(crate) fn new(estimate: Estimate, unit: Unit, with_band: bool) -> Self {
        if with_band && estimate.hi > estimate.lo {
            Self { estimate, unit, form: Form::Banded, text: unit.banded(estimate) }
        } else {
            Self { estimate, unit, form: Form::Bare, text: unit.value(estimate) }
        }
    }

    pub(crate) fn exact(value: f64, unit: Unit) -> Self {
        Self::new(Estimate::exact(value), unit, false)
    }

    pub(crate) fn in_words(self, text: String) -> Self {
        Self { form: Form::Words, text, ..self }
    }
}

impl From<Amount> for Line {
    fn from(figure: Amount) -> Self {
        Span::Amount(figure).into()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Footnote {
    LongCall,
    OrderOfMagnitude,
    PageFaults,
    Repeated,
}

impl Footnote {
    pub(crate) const ALL: [Self; 4] =
        [Self::LongCall, Self::OrderOfMagnitude, Self::PageFaults, Self::Repeated];

    /// Those that any of these lines has.
    pub(crate) fn used_in<'a>(
        lines: impl Iterator<Item = &'a Line> + Clone,
    ) -> impl Iterator<Item = Self> {
        Self::ALL
            .into_iter()
            .filter(move |&mark| lines.clone().any(|line| line.0.contains(&Span::Mark(mark))))
    }

    /// `† Rests on a call of over a second…`.
    pub(crate) fn explained(self) -> String {
        format!("{} {}.", self.mark().trim(), capitalized(self.meaning()))
    }

    pub(crate) fn mark(self) -> &'static str {
        match self {
            Self::LongCall => " †",
            Self::OrderOfMagnitude => " ‡",
            Self::Repeated => " *",
            Self::PageFaults => " §",
        }
    }

    /// As a CSV has it.
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::LongCall => "long-call",
            Self::OrderOfMagnitude => "order-of-magnitude",
            Self::Repeated => "same-input-repeated",
            Self::PageFaults => "page-faults",
        }
    }

    /// What it says of a figure.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::LongCall => {
                "rests on a call of over a second, whose time is probably overestimated"
            }
            Self::OrderOfMagnitude => {
                "an order of magnitude only: the faster time is mostly the overhead of a call"
            }
            Self::Repeated => {
                "rests on the same input repeated, whose branches the CPU may have learned"
            }
            Self::PageFaults => {
                "includes page faults, since each call gets fresh memory from the system"
            }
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
    /// An anchor on the overview, from a judged program's page.
    Overview(&'static str),
}

/// Joins strings, spans and lines into a line.
macro_rules! spans {
    ($($part:expr),* $(,)?) => {
        $crate::line::Line::default()$(.then($part))*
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
            Self::Amount(figure) => &figure.text,
            Self::Gap => " ",
            Self::Mark(footnote) => footnote.mark(),
        }
    }
}

impl Line {
    /// Not inlined, since its hundreds of uses would make the build much longer.
    #[inline(never)]
    pub(crate) fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.append(&mut next.into().0);
        self
    }

    pub(crate) fn plain(&self) -> String {
        one_line(&self.0.iter().map(Span::text).collect::<String>())
    }

    /// As plain text that can stand alone: with words in place of its marks.
    pub(crate) fn in_full(&self) -> String {
        let words =
            Self(self.0.iter().filter(|span| !matches!(span, Span::Mark(_))).cloned().to_list());
        let caveats = Footnote::used_in([self].into_iter()).map(|footnote| match footnote {
            Footnote::OrderOfMagnitude => format!(" This is {}.", footnote.meaning()),
            _ => format!(" This {}.", footnote.meaning()),
        });
        words.plain() + &String::from_iter(caveats)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|span| span.text().is_empty())
    }

    pub(crate) fn join(lines: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        lines.into_iter().reduce(|joined, next| spans![joined, separator, next]).unwrap_or_default()
    }

    /// `a, b and c`, with the given last word between.
    pub(crate) fn listed(lines: impl IntoIterator<Item = Self>, word: &str) -> Self {
        let mut lines = list_of(lines);
        let last = lines.pop().unwrap_or_default();
        if lines.is_empty() {
            return last;
        }
        spans![Self::join(lines, ", "), format!(" {word} "), last]
    }
}

impl From<Span> for Line {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::default() } else { Span::Text(text).into() }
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
