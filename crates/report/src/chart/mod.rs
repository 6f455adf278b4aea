//! Charts, in three steps: what to show (`Chart`), where each shape goes (`Scene`), and plotters.
//!
//! The layout is countout's own, because plotters' log axes hang or lose their ticks on ordinary
//! ranges and its legends sit inside the plot.

mod compose;
mod font;
mod frame;
mod inline;
mod key;
mod limits;
mod lines;
mod look;
mod paint;
mod rows;
mod scale;
pub(crate) mod scene;
mod title;

use countout_results::{Estimate, Style};

pub(crate) use font::Face;
pub use font::default_font_has;
pub use look::Look;
pub(crate) use paint::{png, svg};

use crate::units::Unit;

#[derive(Debug, Clone)]
pub(crate) struct Chart {
    pub(crate) title: String,
    subtitle: String,
    warning: Option<String>,
    notes: Option<Vec<String>>,
    footer: Vec<String>,
    figures: Ruler,
    levels: Vec<Level>,
    body: Body,
    width: f64,
    is_dark: bool,
    font: Option<&'static Face>,
}

#[derive(Debug, Clone)]
struct Ruler {
    label: String,
    unit: Unit,
    is_log: bool,
}

#[derive(Debug, Clone)]
enum Body {
    /// Figures against size.
    Lines(Lines),
    /// Figures at one size.
    Rows(Vec<Group>),
}

#[derive(Debug, Clone)]
struct Lines {
    sizes: Ruler,
    lines: Vec<Curve>,
    /// Sizes to mark, with their labels.
    marks: Vec<(u64, String)>,
}

/// A figure to compare the others with, such as a limit.
#[derive(Debug, Clone)]
struct Level {
    label: String,
    value: f64,
    /// The sizes for which it holds.
    span: (u64, u64),
}

/// How one series is drawn.
#[derive(Debug, Clone, Copy)]
struct Pen {
    style: Style,
    /// Tells apart the series of one contender. 0 is a solid line with filled markers.
    variant: usize,
    is_floor: bool,
}

#[derive(Debug, Clone)]
struct Curve {
    label: String,
    /// A second line under the label.
    remark: String,
    pen: Pen,
    dots: Vec<Dot>,
}

#[derive(Debug, Clone)]
struct Dot {
    size: u64,
    figure: Estimate,
    /// Whose it is, its size and its figure.
    words: String,
    /// The notes say what that means.
    ringed: bool,
}

#[derive(Debug, Clone)]
struct Group {
    label: String,
    rows: Vec<Row>,
}

#[derive(Debug, Clone)]
struct Row {
    label: String,
    pen: Pen,
    figure: Option<Estimate>,
    /// The figure in words, or why there is none.
    text: String,
}
