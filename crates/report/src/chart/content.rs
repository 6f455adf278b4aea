//! What a chart shows, before it is laid out.

use countout_results::{Estimate, Style};

use super::font::Face;
use crate::units::Unit;

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(super) subtitle: String,
    pub(super) warning: Option<String>,
    pub(super) notes: Option<Vec<String>>,
    pub(super) footer: Vec<String>,
    pub(super) figures: Ruler,
    pub(super) levels: Vec<Level>,
    pub(super) body: Body,
    pub(super) width: f64,
    pub(super) is_dark: bool,
    pub(super) font: Option<&'static Face>,
}

pub(super) struct Ruler {
    pub(super) label: String,
    pub(super) unit: Unit,
    pub(super) is_log: bool,
}

pub(super) enum Body {
    /// Figures against size, or against a second parameter.
    Lines(Lines),
    /// Figures at one size.
    Rows(Vec<Group>),
}

pub(super) struct Lines {
    pub(super) sizes: Ruler,
    /// One under another, on the same axes. Each has a title, which may be empty.
    pub(super) panels: Vec<(String, Vec<Curve>)>,
    /// Sizes to mark, with their labels.
    pub(super) marks: Vec<(f64, String)>,
}

/// A figure to compare the others with, such as a limit.
pub(super) struct Level {
    pub(super) label: String,
    pub(super) value: f64,
    /// The sizes for which it holds.
    pub(super) span: (u64, u64),
}

/// How one series is drawn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pen {
    pub(super) style: Style,
    /// Whether the user chose the colour, which is then the same on any page.
    pub(super) is_colour_chosen: bool,
    /// Tells apart the series of one contender. 0 is a solid line with filled markers.
    pub(super) variant: usize,
    pub(super) is_floor: bool,
}

pub(super) struct Curve {
    pub(super) label: String,
    /// A second line under the label.
    pub(super) remark: String,
    pub(super) pen: Pen,
    pub(super) dots: Vec<Dot>,
}

pub(super) struct Dot {
    pub(super) x: f64,
    pub(super) figure: Estimate,
    /// Whose it is, its size and its figure.
    pub(super) words: String,
    /// The notes say what that means.
    pub(super) ringed: bool,
}

pub(super) struct Group {
    pub(super) label: String,
    pub(super) rows: Vec<Bar>,
}

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) pen: Pen,
    pub(super) figure: Option<Estimate>,
    /// The figure in words, or why there is none.
    pub(super) text: String,
}
