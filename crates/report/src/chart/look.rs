use std::ops::RangeInclusive;
use std::path::PathBuf;

/// A chart's own words and its appearance. Whatever is not set is chosen from the figures.
#[derive(Debug, Clone, Default)]
pub struct Look {
    /// The title.
    pub title: Option<String>,
    /// The line under it.
    pub subtitle: Option<String>,
    /// What the horizontal axis is called.
    pub x_label: Option<String>,
    /// What the vertical axis is called.
    pub y_label: Option<String>,
    /// Whether the notes are left out. The sources never are.
    pub no_notes: bool,
    /// Whether the axes are linear, from zero.
    pub linear: bool,
    /// Whether it is light on dark.
    pub dark: bool,
    /// Names of contenders, each with the red, green and blue to draw it in.
    pub colors: Vec<(String, [u8; 3])>,
    /// Pixels, within [`Look::WIDTHS`]. A PNG has twice as many.
    pub width: Option<u32>,
    /// A TrueType or OpenType font. Characters that it lacks come from the built-in one.
    pub font: Option<PathBuf>,
}

impl Look {
    /// The widths that a chart can be laid out for.
    pub const WIDTHS: RangeInclusive<u32> = 360..=2400;
}
