//! The embedded font's measures. Sizes are pixels per em.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use plotters::style::{FontStyle, register_font};

use crate::text::one_line;

/// Also the SVG's `font-family`. The fallbacks are no wider, so the layout holds with them.
pub(super) const FAMILY: &str = "DejaVu Sans, Helvetica, Arial, sans-serif";

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())].map(
        |(style, bytes)| {
            let registered = register_font(FAMILY, style, bytes).ok();
            registered.and(FontRef::try_from_slice(bytes).ok()).expect("the embedded font is valid")
        },
    )
});

#[derive(Debug, Clone, Copy)]
pub(crate) struct Type {
    pub(crate) size: f64,
    pub(super) bold: bool,
}

impl Type {
    pub(super) const TITLE: Self = Self { size: 20.0, bold: true };
    pub(super) const STRONG: Self = Self { size: 14.0, bold: true };
    pub(super) const BODY: Self = Self { size: 14.0, bold: false };
    pub(super) const SMALL: Self = Self { size: 12.0, bold: false };

    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.bold)]
    }

    fn pixels(self, units: f32) -> f64 {
        f64::from(units / self.face().units_per_em().unwrap_or(2048.0)) * self.size
    }

    /// From the lowest descender to the highest ascender, which is what plotters calls the size.
    pub(super) fn height(self) -> f64 {
        self.pixels(self.face().height_unscaled())
    }

    /// The gap to a character's left, and how far it moves the pen.
    pub(super) fn bearing_and_advance(self, c: char) -> (f64, f64) {
        let glyph = self.face().glyph_id(c);
        (
            self.pixels(self.face().h_side_bearing_unscaled(glyph)),
            self.pixels(self.face().h_advance_unscaled(glyph)),
        )
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.bearing_and_advance(c).1).sum()
    }

    /// The font has no Hangul, for one.
    pub(super) fn can_draw(self, text: &str) -> bool {
        text.chars().all(|c| self.face().glyph_id(c).0 != 0)
    }

    /// Cuts text that is too wide.
    pub(super) fn fit(self, text: &str, width: f64) -> String {
        let text = one_line(text);
        if self.width(&text) <= width {
            return text;
        }
        let mut used = self.width("…");
        let fits = |&c: &char| {
            used += self.bearing_and_advance(c).1;
            used <= width
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }

    /// Breaks text into at most a few lines.
    pub(super) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        const MOST_LINES: usize = 5;
        let mut lines: Vec<String> = Vec::new();
        for word in one_line(text).split(' ').filter(|word| !word.is_empty()) {
            let is_full = lines.len() == MOST_LINES;
            match lines.last_mut() {
                Some(line)
                    if is_full
                        || self.width(line) + self.width(" ") + self.width(word) <= width =>
                {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.into()),
            }
        }
        lines.iter().map(|line| self.fit(line, width)).collect()
    }
}
