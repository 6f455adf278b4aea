//! Charts, in three steps: what to show (`Chart`), where each shape goes (`Scene`), and plotters.
//!
//! The layout is countout's own, because plotters' log axes hang or lose their ticks on ordinary
//! ranges and its legends sit inside the plot.

mod bitmap;
mod compose;
mod content;
mod font;
mod frame;
mod inline;
mod key;
mod limits;
mod lines;
mod look;
mod paint;
mod panels;
mod png_file;
mod rows;
mod scale;
pub(crate) mod scene;
mod svg;
mod title;
mod tracer;

pub(crate) use bitmap::png;
pub(crate) use content::Chart;
use content::{Bar, Body, Curve, Dot, Group, Level, Lines, Pen, Ruler};
pub(crate) use font::Face;
pub use font::default_font_has;
pub use look::Look;
pub(crate) use svg::svg;
